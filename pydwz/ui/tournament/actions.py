"""What the view's buttons and fields do to the desk. A handler may return an id to focus."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pydwz import formats
from pydwz.dwz import REFORM
from pydwz.formats import settle
from pydwz.model import Tournament
from pydwz.notation.values import read_date
from pydwz.text import InputError
from pydwz.ui.tournament import edits
from pydwz.ui.tournament.desk import PAGE, Desk, Rejected
from pydwz.ui.tournament.work import Work

if TYPE_CHECKING:
    from pydwz.ui.retired import Event

Action = Callable[[Desk, "Event"], str | None]
ACTIONS: dict[str, Action] = {}
ANSWERS: dict[str, Callable[[Tournament], Tournament]] = {
    "dwz": settle.rating_as_dwz,
    "elo": settle.rating_as_elo,
    "none": settle.unknown_as_none,
    "uplift": settle.uplifted,
    "low": partial(settle.uplifted, only_low=True),
}


def action(handler: Action) -> Action:
    """Registers the handler for `data-action`, under its name with hyphens."""
    ACTIONS[handler.__name__.strip("_").replace("_", "-")] = handler
    return handler


def _work(desk: Desk) -> Work:
    return desk.work or Work(desk.event)


def _seat(event: Event, key: str = "seat") -> int:
    return int(event.data[key])


@action
def _example(desk: Desk, event: Event) -> str:
    desk.start(Work(formats.read(edits.EXAMPLE).tournament))
    return "event-title"


@action
def _blank(desk: Desk, event: Event) -> str:
    desk.start(Work(edits.blank_event()))
    desk.sight.unfolded.add("cross")
    return "entry-name-0"


@action
def _close(desk: Desk, event: Event) -> str:
    desk.start(None)
    return "event-title"


@action
def _undo(desk: Desk, event: Event) -> None:
    desk.undo()


@action
def _add(desk: Desk, event: Event) -> str:
    if desk.waiting:
        desk.add(desk.waiting)
    return "event-title"


@action
def _open(desk: Desk, event: Event) -> str:
    if desk.waiting:
        desk.open(desk.waiting)
    return "event-title"


@action
def _dismiss(desk: Desk, event: Event) -> str:
    desk.error = desk.waiting = desk.card = None
    return "event-title"


@action
def _answer(desk: Desk, event: Event) -> str:
    desk.commit(_work(desk).settled(ANSWERS[event.data["answer"]]))
    desk.sight.scale = "elo" if event.data["answer"] == "elo" else "dwz"
    return "event-title"


@action
def _choose(desk: Desk, event: Event) -> None:
    doubt = _work(desk).doubts[_seat(event, "doubt")]
    current = next(player for player in desk.event.players if player.id == doubt.player.id)
    desk.commit(_work(desk).with_player((*doubt.choices, current)[_seat(event, "choice")]))


@action
def _read_notes(desk: Desk, event: Event) -> None:
    desk.commit(replace(_work(desk), notes=()))


@action
def _edit(desk: Desk, event: Event) -> None:
    work, field = _work(desk), event.data["part"]
    try:
        if field == "end":
            desk.commit(work.with_event(end=read_date(event.value, "end")))
        elif field == "title":
            desk.commit(work.with_event(name=" ".join(event.value.split())))
        else:
            is_after_reform = (desk.event.end or desk.today()) >= REFORM
            player = edits.edited(
                desk.event.players[_seat(event)], field, event.value, is_after_reform
            )
            desk.commit_if_ratable(work.with_player(player))
    except InputError as error:
        desk.rejected = Rejected(event.name, event.value, error.text)


@action
def _match(desk: Desk, event: Event) -> None:
    desk.commit(_work(desk).with_event(match=event.checked))


@action
def _try(desk: Desk, event: Event) -> None:
    games = edits.tried(desk.event, _seat(event, "game"), event.data["result"])
    desk.commit(_work(desk).with_event(games=games))


@action
def _untry(desk: Desk, event: Event) -> None:
    desk.commit(_work(desk).with_event(games=edits.untried(desk.event)))


@action
def _cell(desk: Desk, event: Event) -> None:
    own, other = (desk.event.players[_seat(event, key)].id for key in ("seat", "other"))
    games = edits.with_cell(desk.event, own, other, desk.sight.leg, event.value)
    desk.commit(_work(desk).with_event(games=games))


@action
def _newcomer(desk: Desk, event: Event) -> str:
    desk.commit(_work(desk).with_event(players=edits.with_newcomer(desk.event).players))
    return f"entry-name-{len(desk.event.players) - 1}"


@action
def _remove(desk: Desk, event: Event) -> None:
    player = desk.event.players[_seat(event)]
    rest = edits.without(desk.event, player)
    desk.commit(_work(desk).with_player(player).with_event(players=rest.players, games=rest.games))
    desk.sight.seat = None


@action
def _leg(desk: Desk, event: Event) -> None:
    desk.sight.leg = _seat(event, "leg")


@action
def _cross(desk: Desk, event: Event) -> str | None:
    desk.sight.unfolded ^= {"cross"}
    return "cross-0-1" if "cross" in desk.sight.unfolded else None


@action
def _ask_erase(desk: Desk, event: Event) -> None:
    desk.sight.unfolded ^= {"erase"}


@action
def _fold(desk: Desk, event: Event) -> None:
    unfolded = desk.sight.unfolded
    (unfolded.add if event.checked else unfolded.discard)(event.data["key"])


@action
def _player(desk: Desk, event: Event) -> str:
    desk.sight.seat = None if desk.sight.seat == _seat(event) else _seat(event)
    return f"name-{_seat(event)}"


@action
def _sort(desk: Desk, event: Event) -> None:
    sight, key = desk.sight, event.data["key"]
    sight.descending = not sight.descending if key == sight.sort else key != "name"
    sight.sort = key


@action
def _order(desk: Desk, event: Event) -> None:
    desk.sight.sort, desk.sight.descending = event.value, event.value != "name"


@action
def _search(desk: Desk, event: Event) -> None:
    desk.sight.query, desk.sight.rows = event.value, PAGE


@action
def _team(desk: Desk, event: Event) -> None:
    desk.sight.team, desk.sight.rows = event.value, PAGE


@action
def _scale(desk: Desk, event: Event) -> None:
    desk.sight.scale = "elo" if event.data["scale"] == "elo" else "dwz"


@action
def _more(desk: Desk, event: Event) -> None:
    desk.sight.rows += 4 * PAGE
