"""Below the table: the games that are pending, left out or carried forward."""

from __future__ import annotations

from html import escape

from pydwz.dwz import Evaluation, Status
from pydwz.model import Game
from pydwz.text import Language
from pydwz.ui.retired import controls
from pydwz.ui.tournament import rows
from pydwz.ui.tournament.desk import Desk
from pydwz.ui.tournament.markup import LONGEST_LIST, fold, items, trial
from pydwz.ui.tournament.player import carried


def lists(desk: Desk, say: Language) -> str:
    if not desk.event.games:
        return ""
    folds = []
    if pending := len(desk.results.open_games):
        title = say("Offene Partien ausprobieren", "Try results of pending games")
        folds.append(fold(desk, "pending", f"{title} ({pending})", lambda: _pending(desk, say)))
    evaluation = desk.results.dwz
    if desk.shows_elo or evaluation:
        title = say("Nicht gewertete Partien", "Games left out")
        folds.append(fold(desk, "left-out", title, lambda: _left_out(desk, say)))
    if evaluation and not desk.shows_elo:
        title = say("Restpartien für eine spätere Erst-DWZ", "Games carried forward")
        folds.append(fold(desk, "carried", title, lambda: _carried(desk, evaluation, say)))
    return "".join(folds) and f'<div class="card on-screen">{"".join(folds)}</div>'


def _ids(desk: Desk) -> list[str]:
    return [desk.event.players[seat].id for seat in rows.seats(desk)]


def _pending(desk: Desk, say: Language) -> str:
    ids, games = set(_ids(desk)), desk.event.games
    numbers = [n for n in desk.results.open_games if ids & {games[n].white, games[n].black}]
    lines = [trial(desk, say, number, "try") for number in numbers[:LONGEST_LIST]]
    reset = controls.button(say("Alle zurücksetzen", "Reset all"), "untry", class_="quiet")
    is_tried = any(games[number].tried for number in desk.results.open_games)
    return items(lines, len(numbers), say, "trials") + (reset if is_tried else "")


def _reasons(desk: Desk, say: Language) -> dict[Game, dict[str, str]]:
    """For each game that is left out: the players for whom, and why."""
    results, ids = desk.results, _ids(desk)
    found: dict[Game, dict[str, str]] = {}
    if desk.shows_elo:
        lines = {id_: iter(results.elos[id_].games) for id_ in ids}
        for game in desk.event.games:
            for id_ in (game.white, game.black):
                if id_ in lines and not (line := next(lines[id_])).counted:
                    found.setdefault(game, {})[id_] = say.text(line.reason.value)
    elif results.dwz:
        for id_ in ids:
            for entry in results.dwz.player(id_).lines:
                if entry.game and entry.left_out and entry.status is not Status.PENDING:
                    found.setdefault(entry.game, {})[id_] = say.text(entry.status.value)
    return {game: reasons for game, reasons in found.items() if game.result}


def _left_out(desk: Desk, say: Language) -> str:
    found, names = _reasons(desk, say), desk.results.names
    if not found:
        return f"<p>{say('Keine.', 'None.')}</p>"
    lines = []
    for game in sorted(found, key=lambda game: game.round or 0)[:LONGEST_LIST]:
        sides = [names[id_] for id_ in (game.white, game.black) if id_]
        reasons = found[game]
        why = "; ".join(
            f"{say('für', 'for')} {names[id_]}: {text}" for id_, text in reasons.items()
        )
        if len(reasons) == len(sides) and len(set(reasons.values())) == 1:
            why = next(iter(reasons.values()))
        pairing = f"{' – '.join(sides)} {game.result if len(sides) == 2 else ''}"
        pairing = f"{game.round}. {pairing}" if game.round else pairing
        lines.append(f"{escape(pairing)}<small>{escape(why)}</small>")
    return items(lines, len(found), say)


def _carried(desk: Desk, evaluation: Evaluation, say: Language) -> str:
    results = [result for result in map(evaluation.player, _ids(desk)) if result.carried]
    if not results:
        return f"<p>{say('Keine.', 'None.')}</p>"
    lines = [
        f"{escape(result.player.label)}: {carried(result.carried, say)}"
        + (f"<small>{say.text(result.shortfall.text)}</small>" if result.shortfall else "")
        for result in results[:LONGEST_LIST]
    ]
    return items(lines, len(results), say)
