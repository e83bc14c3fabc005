"""What is still to be played in an event, in the form that a forecast draws from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from pydwz.club.matches import Match
from pydwz.club.regulations import TieBreak
from pydwz.dwz.arrays import Ints
from pydwz.forecast.draws import Draws
from pydwz.forecast.form import Form
from pydwz.forecast.places import Season
from pydwz.formats.reading import check_count
from pydwz.model import Fixture
from pydwz.text import Text

MAX_ENTRANTS = 1000
MAX_OPEN = 2500
MAX_BOARDS = 20
MAX_ROUND_ROBIN = 20_000
ONLY_PAIRED = Text(
    "Die Prognose reicht bis zur letzten Runde, die schon gepaart ist.",
    "The forecast reaches as far as the last round that is paired.",
)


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


@dataclass(frozen=True)
class OpenGames:
    """`seats(random, runs)` says who plays the games to come, as sides × games × runs.

    `colours` are those of the first side, and `strengths` are the players', form included.
    `fixed` has the first side's half points in those games that a what-if decides.
    """

    seats: Callable[[np.random.Generator, int], Ints]
    colours: Ints
    strengths: Form
    fixed: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Race:
    """`offsets` has the tie-breaks to apply, and `unit` is the worth of a season's point."""

    season: Season
    draws: Draws
    offsets: dict[TieBreak, Ints]
    unit: float


@dataclass(frozen=True)
class Prospect:
    """Without a `race`, today's table is final. A cup has no table, and so no `entrants`."""

    entrants: tuple[Entrant, ...]
    contests: tuple[OpenContest, ...]
    games: OpenGames
    problems: tuple[Text, ...]
    race: Race | None = None


def assumed_round_robin(legs: int, added: int) -> Text:
    de, en = {1: ("einmal", "once"), 2: ("zweimal", "twice")}.get(
        legs, (f"{legs}-mal", f"{legs} times")
    )
    return Text(
        f"Angenommen: Jeder spielt {de} gegen jeden. Dafür ergänzte Paarungen: {added}.",
        f"Assumed: all play all {en}. Pairings added for that: {added}.",
    )


def still_owed(
    entrants: Sequence[str], paired: Iterable[tuple[str, str]], legs: int
) -> Iterator[tuple[str, str, bool]]:
    """A round robin's pairings that are not listed, and whether their order is known.

    It is for a return leg, which turns the first leg round.
    """
    check_open(legs * len(entrants) * (len(entrants) - 1) // 2, MAX_ROUND_ROBIN)
    met = Counter(paired)
    for one, other in combinations(entrants, 2):
        known = bool(met[one, other] + met[other, one])
        while met[one, other] + met[other, one] < legs:
            pair = (other, one) if met[one, other] > met[other, one] else (one, other)
            met[pair] += 1
            yield *pair, known or legs % 2 == 0


def check_open(count: int, limit: int = MAX_OPEN) -> None:
    check_count(count, limit, "Paarungen für eine Prognose", "pairings for a forecast")


def check_entrants(count: int) -> None:
    check_count(count, MAX_ENTRANTS, "Teilnehmer für eine Prognose", "entrants for a forecast")
