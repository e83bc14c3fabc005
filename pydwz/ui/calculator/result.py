"""The result beside the form: the large number, what was assumed, and the figures."""

from __future__ import annotations

from pydwz.calculator import Entry
from pydwz.dwz import REFORM, Basis, Line, PlayerResult, Status
from pydwz.elo import EloGame, EloRecord
from pydwz.text import Language
from pydwz.ui.calculator import markup


def _tile(label: str, number: str, beside: str = "", below: str = "") -> str:
    figure = f'<p class="number">{number}{beside}</p>' if number else ""
    note = f'<p class="note">{below}</p>' if below else ""
    return f'<div class="tile"><h2>{label}</h2>{figure}{note}</div>'


def no_result(reason: str, say: Language) -> str:
    return _tile(say("Neue DWZ", "New DWZ"), "", below=reason)


def _dwz_tile(result: PlayerResult, say: Language) -> str:
    label = say("Neue DWZ", "New DWZ")
    if result.player.dwz is None:
        label = say("Erste DWZ", "First DWZ")
    if result.rules.start < REFORM:
        label += say(" · alte Regeln", " · old rules")
    if result.new is None:
        needed = say("Eine gewertete Partie genügt.", "One counted game is enough.")
        return _tile(
            label, "", below=say.text(result.shortfall.text) if result.shortfall else needed
        )
    index = f'<span class="index">-{result.index}</span>' if result.index else ""
    number = f'<span><strong data-testid="new-rating">{result.new}</strong>{index}</span> '
    return _tile(label, number, markup.change(result.change, say))


def _elo_tile(record: EloRecord, alone: bool, say: Language) -> str:
    label = say("Neue Elo", "New Elo") if record.old else say("Erste Elo", "First Elo")
    if reason := record.no_rating:
        return _tile(label, "", below=say.text(reason))
    number = f'<strong data-testid="{"new-rating" if alone else "new-elo"}">{record.new}</strong> '
    return _tile(label, number, markup.change(record.change, say))


def headline(result: PlayerResult | None, elo: EloRecord | None, say: Language) -> str:
    dwz_tile = _dwz_tile(result, say) if result else ""
    return dwz_tile + (_elo_tile(elo, result is None, say) if elo else "")


def announcement(result: PlayerResult | None, elo: EloRecord | None, say: Language) -> str:
    """The headline as a sentence for screen readers."""
    sentences = []
    for name, record, none in (
        ("DWZ", result, result.shortfall.text if result and result.shortfall else None),
        ("Elo", elo, elo.no_rating if elo else None),
    ):
        if none:
            sentences.append(say.text(none))
        elif record and record.new:
            change = "" if record.change is None else f", {say.signed(record.change)}"
            sentences.append(f"{say('Neue', 'New')} {name} {record.new}{change}.")
    return " ".join(sentences)


def assumptions(
    entry: Entry, result: PlayerResult | None, elo: EloRecord | None, say: Language
) -> str:
    """Each assumption as a button that leads to its field."""
    words = {"index": "Index 11+", "born": say("erwachsen", "adult")}
    assumed: dict[str, str] = {name: words[name] for name in (result.assumed if result else ())}
    if result and result.carried_unlifted:
        assumed["carried"] = say("Restpartien nicht angehoben", "carried games not uplifted")
    if entry.end is None:
        assumed["end"] = say("Ende heute", "ends today")
    if elo and elo.factor and elo.factor.assumed:
        assumed["k"] = say(f"Elo-K {elo.factor.listed}", f"Elo K {elo.factor.listed}")
    buttons = "".join(
        f'<button type="button" class="chip" data-focus="{name}">{text}</button>'
        for name, text in assumed.items()
    )
    if not buttons:
        return say("Gerechnet mit deinen Angaben, ohne Annahmen.", "From your entries alone.")
    return f"<span>{say('Angenommen', 'Assumed')}:</span>{buttons}"


def figures(result: PlayerResult | None, elo: EloRecord | None, say: Language) -> str:
    html = ""
    if result and result.games:
        html += "<h3>DWZ</h3>" * bool(elo) + markup.dwz_facts(result, say)
    if result and (expired := sum(line.status is Status.EXPIRED for line in result.lines)):
        reason = say.text(Status.EXPIRED.value)
        html += f'<p class="hint">{say("Nicht gewertet", "Left out")}: {expired} × {reason}.</p>'
    if elo and elo.counted:
        expected = None if elo.expected is None else say.number(elo.expected, 2)
        html += "<h3>Elo</h3>" * bool(result) + markup.facts(
            [
                (say("Punkte", "Points"), f"{say.points(elo.halves)} / {elo.counted}"),
                (say("Erwartet", "Expected"), expected),
                ("K", elo.k),
                (say("Leistung", "Performance"), elo.performance),
            ]
        )
    return html


def game_note(line: Line | None, game: EloGame | None, say: Language) -> str:
    """What stands under a row: P(D), or why the game was left out."""
    notes = []
    if line and line.expected is not None:
        basis = say(" (nach Elo)", " (by Elo)") if line.basis is Basis.ELO else ""
        notes.append(f"P(D) {say.number(line.expected, 3)}{basis}")
    elif line:
        left_out = line.left_out and line.status is not Status.PENDING
        notes.append(say("zählt nicht: ", "left out: ") * left_out + say.text(line.status.value))
    if game and game.counted:
        chance = say.text(game.reason.value)
        if game.expected is not None:
            chance = say.number(game.expected / 100, 2)
        notes.append(f"Elo: {chance}")
    elif game and (line is None or (game.score and game.score.played)):
        notes.append(f"Elo: {say.text(game.reason.value)}")
    return " · ".join(notes)
