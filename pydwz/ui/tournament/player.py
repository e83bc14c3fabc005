"""One player, unfolded in the table: result, own data, score sheet and explanation."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from pydwz.dwz import PlayerResult
from pydwz.dwz.remarks import ASSUMPTIONS
from pydwz.elo import EloRecord
from pydwz.model import CarriedGame, Player
from pydwz.notation.carried import write_carried
from pydwz.text import Language, Text
from pydwz.ui.calculator import markup as shared
from pydwz.ui.calculator.steps import explain, score_sheet
from pydwz.ui.retired import controls
from pydwz.ui.tournament.desk import Desk
from pydwz.ui.tournament.markup import field, items, trial


def player_card(desk: Desk, say: Language, seat: int) -> str:
    results, player = desk.results, desk.event.players[seat]
    summary = sheet = steps = link = ""
    assumed: Iterable[str] = ()
    if desk.shows_elo:
        record = results.elos[player.id]
        summary, sheet = _elo_summary(record, say), _elo_sheet(desk, player, record, say)
        steps = explain(record, say)
        assumed = ["k"] if record.factor and record.factor.assumed else []
    elif results.dwz:
        result = results.dwz.player(player.id)
        summary, sheet, steps = (
            _dwz_summary(result, say),
            score_sheet(result, say),
            explain(result, say),
        )
        assumed = result.assumed
        if player.dwz:
            label = say("Im Rechner weiterrechnen", "Continue in the calculator")
            link = controls.button(label, "calculate", data_seat=seat, class_="quiet")
    explanation = steps and (
        f'<details id="steps"><summary>{say("So kommt die Zahl zustande", "How this came about")}'
        f"</summary>{steps}</details>"
    )
    return (
        f'<div class="player-card"><div>{summary}{_fields(desk, say, seat, set(assumed))}'
        f"{_trials(desk, say, player)}</div><div>"
        + (sheet and f"<h3>{say('Spielberichtsbogen', 'Score sheet')}</h3>{sheet}")
        + f"{explanation}{link}</div></div>"
    )


def carried(games: Iterable[CarriedGame], say: Language) -> str:
    return ", ".join(
        f"{say.points(int(2 * g.score))} {say('gegen', 'against')} {g.rating}" for g in games
    )


def _headline(
    label: str, new: int | None, index: int | None, change: int | None, say: Language
) -> str:
    if new is None:
        return ""
    suffix = f'<span class="index">-{index}</span>' if index else ""
    return (
        f'<h3 class="hint">{label}</h3><p class="number"><span><b>{new}</b>{suffix}</span>'
        f"{shared.change(change, say)}</p>"
    )


def _notices(texts: Iterable[Text | None], say: Language) -> str:
    return "".join(f'<p class="notice">{escape(say.text(text))}</p>' for text in texts if text)


def _dwz_summary(result: PlayerResult, say: Language) -> str:
    label = say("Erst-DWZ", "First DWZ") if result.first else say("Neue DWZ", "New DWZ")
    problems = [text for text in result.problems if text not in ASSUMPTIONS.values()]
    kept = f"<p>{say('Restpartien', 'Carried forward')}: {carried(result.carried, say)}</p>"
    return (
        _headline(label, result.new, result.index, result.change, say)
        + (shared.dwz_facts(result, say) if result.games else "")
        + _notices(problems, say)
        + (kept if result.carried else "")
    )


def _elo_summary(record: EloRecord, say: Language) -> str:
    expected = None if record.expected is None else say.number(record.expected, 2)
    facts = [
        (say("Punkte W", "Points W"), f"{say.points(record.halves)} / {record.counted}"),
        (say("Erwartet We", "Expected We"), expected),
        ("K", record.k),
        (say("Leistung", "Performance"), record.performance),
    ]
    return (
        _headline(say("Neue Elo", "New Elo"), record.new, None, record.change, say)
        + (shared.facts(facts) if record.counted else "")
        + _notices([record.no_rating], say)
    )


def _elo_sheet(desk: Desk, player: Player, record: EloRecord, say: Language) -> str:
    games = (game for game in desk.event.games if player.id in (game.white, game.black))
    lines = []
    for game, line in zip(games, record.games, strict=True):
        opponent = desk.results.names.get(
            game.black if game.white == player.id else game.white, "–"
        )
        note = "" if line.counted else f"<small>{say.text(line.reason.value)}</small>"
        has_share = line.counted and line.expected is not None
        lines.append(
            [
                (f"{game.round}. " if game.round else "") + escape(opponent) + note,
                line.opponent or "–",
                line.score.value if line.score else "",
                say.number((line.expected or 0) / 100, 2) if has_share else "–",
            ]
        )
    return shared.table([say("Gegner", "Opponent"), "Elo", say("Erg.", "Result"), "PD"], lines)


def _fields(desk: Desk, say: Language, seat: int, assumed: set[str]) -> str:
    player = desk.event.players[seat]
    none = say("keine", "none")
    specs: list[tuple[str, str, object, str]] = []
    if desk.shows_elo:
        factor = desk.results.elos[player.id].factor
        specs += [("elo", say("Elo alt", "Old Elo"), player.elo, none)]
        specs += [("k", "K", player.elo_k, str(factor.listed))] if factor else []
    else:
        specs += [
            ("dwz", say("DWZ alt", "Old DWZ"), player.dwz, "?" if player.dwz_unknown else none)
        ]
        if player.dwz:
            specs += [("index", "Index", player.index, "11+")]
        else:
            specs += [("elo", "Elo", player.elo, none)]
    specs += [("born", say("Jahrgang", "Born"), player.born, say("ab 26", "26+"))]

    def control(key: str, label: str, value: object, placeholder: str, **more: object) -> str:
        style = "assumed" if key in assumed else None
        data = {"data_part": key, "data_seat": seat, "placeholder": placeholder, "class_": style}
        return field(desk, say, label, f"own-{key}-{seat}", value, **data, **more)

    inputs = "".join(control(*spec, inputmode="numeric") for spec in specs)
    note = ""
    if not desk.shows_elo and not (player.dwz or player.elo or player.dwz_unknown):
        label = say("Restpartien aus früheren Turnieren", "Games carried from earlier events")
        kept = control("carried", label, write_carried(player.carried), "1500g, 1620r")
        note = f'<div class="fields">{kept}</div>'
    elif assumed:
        note = say("Gestrichelte Felder sind angenommen.", "Dashed fields are assumed.")
        note = f'<p class="hint">{note}</p>'
    elif player.dwz_unknown and not desk.shows_elo:
        note = f'<p class="hint">{say("0 heißt: keine DWZ.", "0 means: no DWZ.")}</p>'
    return f'<div class="fields own-data">{inputs}</div>{note}'


def _trials(desk: Desk, say: Language, player: Player) -> str:
    games = desk.event.games
    own = [n for n in desk.results.open_games if player.id in (games[n].white, games[n].black)]
    if not own:
        return ""
    lines = [trial(desk, say, number, "own-try", player.id) for number in own]
    title = say("Was wäre, wenn …", "What if …")
    return f"<h3>{title}</h3>{items(lines, len(lines), say, 'trials')}"
