"""What is still to be played in an event, in the form that a forecast draws from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pydwz.club.matches import Match
from pydwz.club.owed import Owed
from pydwz.dwz.arrays import Ints
from pydwz.forecast.places import Finish
from pydwz.formats.reading import check_count
from pydwz.model import Fixture, System, TieBreak
from pydwz.text import Text

MAX_ENTRANTS = 1000
MAX_OPEN = 2500
MAX_BOARDS = 20
ONLY_PAIRED = Text(
    "Die Prognose reicht bis zur letzten Runde, die schon gepaart ist.",
    "The forecast reaches as far as the last round that is paired.",
)
TEAMS_UNPAIRED = Text(
    "Mannschaften im Schweizer System paart die Prognose nicht weiter.",
    "The forecast pairs no further rounds of a team Swiss.",
)
_TAKEN_AS = {
    System.SWISS: Text("Angenommen: Schweizer System.", "Assumed: a Swiss."),
    System.CUP: Text("Angenommen: K.-o.-System.", "Assumed: a cup."),
}


@dataclass(frozen=True)
class Entrant:
    """A team or a player in today's table. `points` are match points for a team."""

    id: str
    name: str
    place: int
    points: float


@dataclass(frozen=True)
class OpenContest:
    """A match or game to come, with the chances of the side named first.

    It is `inferred` if the event does not list it, but a round robin still owes it.
    A team's `match` has its size and the boards so far.
    """

    fixture: Fixture
    win: float
    draw: float
    loss: float
    inferred: bool = False
    match: Match | None = None


class DrawnGames(NamedTuple):
    """The games of some runs: each one's run, its players' seats, and the first's half points."""

    run: Ints
    first: Ints
    second: Ints
    halves: Ints


@dataclass(frozen=True)
class OpenGames:
    """`draw(random, runs)` plays the games to come, of which a run has at most `count`."""

    count: int
    draw: Callable[[np.random.Generator, int], DrawnGames]


@dataclass(frozen=True)
class Race:
    """`finish(random, runs)` plays the event to its end, which draws `slots` results a run.

    `best` and `worst` are the places that the points leave open to each entrant.
    """

    finish: Callable[[np.random.Generator, int], Finish]
    slots: int
    tie_breaks: tuple[TieBreak, ...]
    best: Ints
    worst: Ints


@dataclass(frozen=True)
class Prospect:
    """Without a `race`, today's table is final. A cup has no table, and so no `entrants`.

    The runs pair `further_rounds` of a Swiss, whose games are not among the `contests`.
    """

    entrants: tuple[Entrant, ...]
    contests: tuple[OpenContest, ...]
    games: OpenGames | None
    problems: tuple[Text, ...]
    race: Race | None = None
    further_rounds: int = 0


def reach_of(due: Owed) -> list[Text]:
    """What the forecast adds to the listed pairings, or where it stops short of the end."""
    plan, legs, added = due.tournament.plan, due.kind.legs, due.unlisted_count
    if due.kind.system is System.SWISS and plan.rounds and plan.rounds < due.last_round:
        return [
            Text(
                f"Als Rundenzahl ist {plan.rounds} angegeben, aber es gibt Runde {due.last_round}.",
                f"The number of rounds is given as {plan.rounds}, but there is a round "
                f"{due.last_round}.",
            )
        ]
    stop = [ONLY_PAIRED, *[TEAMS_UNPAIRED] * (due.kind.teams and due.kind.system is System.SWISS)]
    if due.kind.system is System.SWISS and (left := due.unpaired_rounds):
        rest = Text(f"Noch nicht gepaarte Runden: {left}.", f"Rounds yet to be paired: {left}.")
        return [*stop, rest]
    if due.kind.system is not System.ROUND_ROBIN:
        guess = [] if due.kind.certain else [_TAKEN_AS[due.kind.system]]
        return [*guess, *stop * (due.unpaired_rounds != 0)]
    de, en = {1: ("einmal", "once"), 2: ("zweimal", "twice")}.get(
        legs, (f"{legs}-mal", f"{legs} times")
    )
    lead = ("", "All") if plan.system and plan.legs else ("Angenommen: ", "Assumed: all")
    remark = Text(
        f"{lead[0]}Jeder spielt {de} gegen jeden. Dafür ergänzte Paarungen: {added}.",
        f"{lead[1]} play all {en}. Pairings added for that: {added}.",
    )
    return [remark] if added else []


def check_open(count: int) -> None:
    check_count(count, MAX_OPEN, "Paarungen für eine Prognose", "pairings for a forecast")


def check_entrants(count: int) -> None:
    check_count(count, MAX_ENTRANTS, "Teilnehmer für eine Prognose", "entrants for a forecast")
