"""One person's way along the chain: figures, the uplift, and what each event starts from."""

from __future__ import annotations

from collections import Counter
from datetime import date, timedelta
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from pydwz import dwz
from pydwz.club.figure import Figure
from pydwz.club.person import Person
from pydwz.dwz import REFORM
from pydwz.model import CarriedGame, Player
from pydwz.text import Text

_FRESH = timedelta(weeks=4)
_uplift = lru_cache(maxsize=None)(dwz.uplift)


class RatingState(NamedTuple):
    """A person's DWZ at some time. Unless it is `known`, a `dwz` of None does not mean none.

    `elo` is the one that stands in for a missing DWZ (2.2.4).
    """

    dwz: int | None = None
    index: int | None = None  # type: ignore[assignment]
    known: bool = False
    carried: tuple[CarriedGame, ...] = ()
    elo: int | None = None

    @classmethod
    def of(cls, player: Player) -> RatingState:
        return cls(player.dwz, player.index, not player.dwz_unknown, player.carried, player.elo)

    def with_figure(self, figure: Figure) -> RatingState:
        elo = figure.elo or self.elo
        if figure.dwz:
            is_first = self.known and self.dwz is None and not figure.listed
            index = figure.index or (1 if is_first else self.index)
            return RatingState(figure.dwz, index, True, (), elo)
        index = figure.index or self.index if self.dwz else None
        return RatingState(self.dwz, index, self.known or figure.unrated, self.carried, elo)


class Origin(Enum):
    """Where the DWZ that an event starts from was taken."""

    FILE = Text("aus dem Turnier", "from the event")
    CHAIN = Text("aus dem vorigen Turnier", "from the previous event")
    OFFICIAL = Text("offizielle Zahl", "official figure")
    ELSEWHERE = Text("aus dem Turnier: anderswo gespielt", "from the event: played elsewhere")
    PINNED = Text("selbst eingetragen", "entered by you")
    LATER = Text("aus einer jüngeren Zahl", "from a later figure")
    ALONGSIDE = Text("aus einem gleichzeitigen Turnier", "from an event of the same time")
    UNKNOWN = Text("nicht bekannt", "not known")


class Step(NamedTuple):
    """An event (by its id), a person's figure (`official` alone) or the uplift (neither).

    `ours` is our result, and `after` the same with the official figure put in.
    """

    day: date
    before: RatingState
    ours: RatingState
    after: RatingState
    official: Figure | None = None
    event: str | None = None
    origin: Origin = Origin.CHAIN
    games: int = 0

    @property
    def is_uplift(self) -> bool:
        return self.event is None and self.official is None


class RatingCursor:
    """Is moved forward in time by the chain, and leaves the `steps`."""

    def __init__(self, person: Person) -> None:
        self.born = person.born
        self.steps: list[Step] = []
        start = person.start
        self.now = RatingState(carried=person.carried, elo=start.elo if start else None)
        self._ahead = list(reversed(person.figures))
        self._had: dict[int, int | None] = {}
        self._origin = Origin.CHAIN
        self._lifted = False
        # Before this day, `advance` has nothing to do.
        self.due = date.min

    def advance(self, day: date) -> None:
        """Take the figures that hold by that day and, if it is on the way, the uplift."""
        if not self._lifted and day >= REFORM:
            while self._ahead and self._ahead[-1].since < REFORM:
                self._take(self._ahead.pop())
            self._lift()
        while self._ahead and self._ahead[-1].since <= day:
            self._take(self._ahead.pop())
        next_figure = self._ahead[-1].since if self._ahead else date.max
        self.due = next_figure if self._lifted else min(next_figure, REFORM)

    def finish(self, today: date) -> None:
        self.advance(today)
        if self._ahead:
            self.advance(self._ahead[0].since)

    def start(
        self, player: Player, end: date, pinned: bool, partial: bool
    ) -> tuple[RatingState, Origin]:
        """What he starts an event from, whose file says `player` of him."""
        now, told = self.now, player.dwz
        if pinned and not player.dwz_unknown:
            return self._filed(player, end), Origin.PINNED
        if now.dwz:
            if told == now.dwz and (player.index or 0) > (now.index or 0):
                return now._replace(index=player.index), self._origin
            is_official = self._origin is Origin.OFFICIAL
            is_stale = told is None or told in self._had
            if is_stale or (is_official and not self._is_newer(player, end, partial)):
                return now, self._origin
            return self._filed(player, end), Origin.ELSEWHERE
        if told or now.known or not player.dwz_unknown:
            return self._filed(player, end), Origin.FILE if told or not now.known else Origin.CHAIN
        for figure in self._later(end):
            if figure.listed or not partial:
                untold = self._filed(player, end)._replace(known=False)
                return untold.with_figure(figure), Origin.LATER
        return now, Origin.UNKNOWN

    def add(self, step: Step) -> None:
        self.steps.append(step)
        self.now = after = step.after
        if after.dwz:
            self._had[after.dwz] = after.index
        if step.ours is not after:
            self.remember(step.ours)
        if step.official and step.official.dwz:
            # A start has no date, so a file with another DWZ may well be the newer.
            is_dated = step.official.day or step.event
            self._origin = Origin.OFFICIAL if is_dated else Origin.CHAIN
        elif step.games:
            self._origin = Origin.CHAIN

    def remember(self, state: RatingState) -> None:
        """A file that tells this DWZ later on is stale."""
        if state.dwz:
            self._had[state.dwz] = state.index

    def _is_newer(self, player: Player, end: date, partial: bool) -> bool:
        """Whether a DWZ that he never had with us came after his last official figure."""
        step = next(step for step in reversed(self.steps) if step.official and step.official.dwz)
        if player.index and step.official and step.official.index:
            return player.index > (self.now.index or 0)
        # A whole event's file may be from its first round, months ago. What he types is of today.
        return partial and end - step.day > _FRESH

    def _filed(self, player: Player, end: date) -> RatingState:
        elo = player.elo or self.now.elo
        if player.dwz is None:
            return RatingState(None, None, True, self._carried(player), elo)
        later = (figure.index for figure in self._later(end) if figure.dwz == player.dwz)
        return RatingState(
            player.dwz, player.index or self.now.index or next(later, None), True, (), elo
        )

    def _carried(self, player: Player) -> tuple[CarriedGame, ...]:
        """Ours, and those of the file's that we do not have and that no event of ours gave."""
        carried = self.now.carried
        if player.carried:
            ours = Counter((game.rating, game.score) for game in carried)
            ends = {step.day for step in self.steps if step.event}
            for game in player.carried:
                ours[game.rating, game.score] -= 1
                if ours[game.rating, game.score] < 0 and game.end not in ends:
                    carried += (game,)
        return carried

    def _later(self, end: date) -> list[Figure]:
        """The figures to come that are on the scale of that day."""
        return [
            figure
            for figure in reversed(self._ahead)
            if figure.unrated or (figure.dwz and (figure.since < REFORM) == (end < REFORM))
        ]

    def _take(self, figure: Figure) -> None:
        if figure.listed and self._lags(figure):
            if figure.dwz == self.now.dwz and not self.now.index:
                self.now = self.now._replace(index=figure.index)
            return
        after = self.now.with_figure(figure)
        self.add(Step(figure.since, self.now, self.now, after, figure))

    def _lags(self, figure: Figure) -> bool:
        """Whether a list shows what he had before an event that we have rated since."""
        if figure.dwz is None:
            return self.now.dwz is not None
        if figure.dwz == self.now.dwz or figure.dwz not in self._had:
            return False
        index = self._had[figure.dwz]
        return not (index and figure.index and figure.index > index)

    def _lift(self) -> None:
        self._lifted = True
        if (before := self.now).dwz:
            # A file that is stale after the uplift shows an earlier DWZ uplifted.
            self._had |= dict(_uplift(*had) for had in self._had.items())
            lifted, index = _uplift(before.dwz, before.index)
            after = before._replace(dwz=lifted, index=index)
            self.add(Step(REFORM, before, after, after))
