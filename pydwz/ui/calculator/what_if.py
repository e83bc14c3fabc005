"""The next game, the old rules against the new, and the converter."""

from __future__ import annotations

from collections.abc import Sequence

from pydwz.calculator import Comparison, OwnGame
from pydwz.dwz import RULES_2026, PlayerResult, uplift
from pydwz.elo import EloRecord
from pydwz.notation.values import read_rating, write_rating
from pydwz.text import Language
from pydwz.ui.calculator import markup

Record = PlayerResult | EloRecord


def _cell(now: Record, then: Record, say: Language) -> str:
    if then.new is None:
        return "–"
    before = now.new or now.old
    change = markup.change(then.new - before if before else None, say)
    k = ""
    if now.k is not None and then.k is not None and round(then.k, 1) != round(now.k, 1):
        k = f"<small>K {say.number(now.k, 1)} → {say.number(then.k, 1)}</small>"
    return f"<b>{then.new}</b> {change}{k}"


def next_game(
    opponent: OwnGame,
    results: Sequence[PlayerResult],
    elos: Sequence[EloRecord],
    say: Language,
) -> str:
    """Each sequence is empty, or has the record as it stands and after a win, draw and loss."""
    rows = []
    series: list[tuple[str, int | None, Sequence[Record]]] = [
        ("DWZ", opponent.dwz or opponent.elo, results),
        ("Elo", opponent.elo, elos),
    ]
    for name, rating, records in series:
        if records and rating:
            title = f"{name}<small>{say('gegen', 'against')} {rating}</small>"
            rows.append([title, *(_cell(records[0], then, say) for then in records[1:])])
    head = ["", say("Sieg", "Win"), say("Remis", "Draw"), say("Niederlage", "Loss")]
    return markup.table(head, rows) if rows else ""


def comparison(compared: Comparison, say: Language) -> str:
    def row(title: str, note: str, old: int | None, new: int | None) -> list[object]:
        change = markup.change(new - old if old and new else None, say)
        return [f"{title}<small>{note}</small>", old or "–", f"<b>{new or '–'}</b>", change]

    old, new, day = compared.old, compared.new, say.date(RULES_2026.start)
    rows = [
        row(say("Neue Regeln", "New rules"), say(f"ab {day}", f"from {day}"), new.old, new.new),
        row(say("Alte Regeln", "Old rules"), say("bis dahin", "until then"), old.old, old.new),
    ]
    if compared.club is not None:
        note = say("von Vereinsseiten, nie offiziell", "from club pages, never official")
        rows.append(row(say("Näherung", "Approximation"), note, old.old, compared.club))
    if compared.uplifted:
        hint = say(
            f"Unter {RULES_2026.lowest} gibt es keine DWZ mehr. Für die neuen Regeln sind deshalb "
            "alle Zahlen angehoben.",
            f"There is no longer a DWZ below {RULES_2026.lowest}, so all ratings were uplifted "
            "for the new rules.",
        )
    else:
        hint = say(
            "Dieselben Partien und Zahlen; nur die Rechnung ist eine andere.",
            "The same games and ratings; only the formula differs.",
        )
    head = ["", say("Vorher", "Before"), say("Nachher", "After"), "±"]
    return f'{markup.table(head, rows)}<p class="hint">{hint}</p>'


def converted(text: str, usable: bool, say: Language) -> str:
    """An old DWZ and index on the new scale. It is `usable` in an event on that scale."""
    dwz, index = read_rating(text, "old")
    if dwz is None:
        return ""
    new = write_rating(*uplift(dwz, index))
    label = say("Als meine DWZ eintragen", "Enter as my DWZ")
    return (
        f"<span>{say('Auf der neuen Skala', 'On the new scale')}: "
        f'<b data-testid="converted">{new}</b></span>'
    ) + f'<button type="button" data-own-dwz="{new}">{label}</button>' * usable
