"""One person's way along the chain: figures, the uplift, and what each event starts from."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import starmap

from pydwz.club.figure import Figure
from pydwz.club.person import Person
from pydwz.club.ratings.sources import Sources
from pydwz.club.ratings.steps import Origin, RatingState, Step
from pydwz.dwz import REFORM, Scale, scale_on, uplift
from pydwz.model import CarriedGame, Player


class RatingCursor:
    """Is moved forward in time by the chain, and leaves the `steps`.

    `had` is each DWZ that he has had with its index, on the scale of now. After the uplift,
    `had_old` keeps them as they were before it.
    """

    def __init__(self, person: Person, sources: Sources) -> None:
        self.born = person.born
        self.steps: list[Step] = []
        self._id, self._start, self._sources = person.id, person.start, sources
        self.now = RatingState(carried=person.carried, elo=self._start.elo if self._start else None)
        self._ahead = list(reversed(person.figures))
        self.had: dict[int, int | None] = {}
        self.had_old: dict[int, int | None] = {}
        self._origin = Origin.CHAIN
        # His DWZ has moved by games that we do not have, and no index has been told since.
        self._has_gap = False
        self._scale = Scale.OLD
        self._steps_until_uplift = 0
        # Before this day, `advance` has nothing to do.
        self.due = date.min

    def advance(self, day: date) -> None:
        """Take the figures that hold by that day and, if it is on the way, the uplift."""
        if self._scale is Scale.OLD and day >= REFORM:
            while self._ahead and self._ahead[-1].since < REFORM:
                self._take(self._ahead.pop())
            if self._ahead and self._is_old_start(self._ahead[-1]):
                self._backdate(self._ahead.pop())
            self._lift()
        while self._ahead and self._ahead[-1].since <= day:
            self._take(self._ahead.pop())
        next_figure = self._ahead[-1].since if self._ahead else date.max
        self.due = next_figure if self._scale is Scale.NEW else min(next_figure, REFORM)

    def finish(self, today: date) -> None:
        self.advance(today)
        if self._ahead:
            self.advance(self._ahead[0].since)

    def start(
        self, player: Player, end: date, pinned: bool, was_old: bool = False, partial: bool = False
    ) -> tuple[RatingState, Origin]:
        """What he starts an event from, whose file says `player` of him.

        That DWZ is on the scale of now, to which it has been uplifted if it `was_old`.
        """
        now, told = self.now, player.dwz
        if pinned and not player.dwz_unknown:
            return self._filed(player), Origin.PINNED
        if now.dwz:
            if told == now.dwz and (player.index or 0) > (now.index or 0):
                return now._replace(index=player.index), self._origin
            if told is None or told in self.had or self._is_outdated(player, was_old):
                return self._with_index(now), self._origin
            return self._filed(player), Origin.ELSEWHERE
        if told or now.known or not player.dwz_unknown:
            return self._filed(player), Origin.FILE if told or not now.known else Origin.CHAIN
        for figure in self._later(end):
            if figure.listed or not partial:
                untold = self._filed(player)._replace(known=False)
                return self._with_index(untold.with_figure(figure)), Origin.LATER
        return now, Origin.UNKNOWN

    def add(self, step: Step) -> None:
        self.steps.append(step)
        if step.official or (step.games and step.before is not self.now):
            self._note_gap(step)
        self.now = after = step.after
        if after.dwz:
            self.had[after.dwz] = after.index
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
            self.had[state.dwz] = state.index

    def scales_with(self, dwz: int) -> set[Scale]:
        """Those on which he is known to have had this DWZ. A start without a date proves none."""
        old, new = (self._sources.figures(self._id, scale) for scale in Scale)
        old |= self.had_old.keys()
        new |= {uplift(each)[0] for each in old}
        new |= self.had.keys() - {self._start.dwz if self._start else None}
        return {scale for scale, known in zip(Scale, (old, new), strict=True) if dwz in known}

    def _is_outdated(self, player: Player, was_old: bool) -> bool:
        """Whether a DWZ that is not among his is from before the one that he has now."""
        if was_old:
            since = self.steps[self._steps_until_uplift :]
            if any(step.games or (step.official and step.official.dwz) for step in since):
                return True
        elif player.dwz in self.had_old:
            return True
        if self._origin is not Origin.OFFICIAL:
            return False
        # Only a higher index proves a DWZ to be newer than the official one.
        figure = next(s.official for s in reversed(self.steps) if s.official and s.official.dwz)
        index = player.index or self._shared_index(player.dwz) or 0
        return not (figure.index and index > (self.now.index or 0))

    def _filed(self, player: Player) -> RatingState:
        elo = player.elo or self.now.elo
        if player.dwz is None:
            return RatingState(None, None, True, self._carried(player), elo)
        index = player.index or self._shared_index(player.dwz) or self.now.index
        return RatingState(player.dwz, index, True, (), elo)

    def _shared_index(self, dwz: int | None) -> int | None:
        """What other sources give with this DWZ. If he had it twice, that of the next time."""
        indexes = self._sources.indexes(self._id, dwz, self._scale) if dwz else []
        ahead = (index for index in indexes if index >= (self.now.index or 0))
        return next(ahead, indexes[-1] if indexes else None)

    def _with_index(self, state: RatingState) -> RatingState:
        """An index that was counted on from a told one stands: he may have this DWZ again later."""
        if state.index and not self._has_gap:
            return state
        shared = self._shared_index(state.dwz) or 0
        return state._replace(index=shared) if shared > (state.index or 0) else state

    def _note_gap(self, step: Step) -> None:
        entered = step.before if step.event else step.after
        if entered.index != self.now.index or (step.official and step.official.index):
            self._has_gap = False
        elif entered.dwz != self.now.dwz:
            self._has_gap = True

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
            if figure.unrated or (figure.dwz and scale_on(figure.since) is scale_on(end))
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
        had = self.had_old | self.had
        if figure.dwz == self.now.dwz or figure.dwz not in had:
            return False
        index = had[figure.dwz]
        return not (index and figure.index and figure.index > index)

    def _is_old_start(self, figure: Figure) -> bool:
        """Whether it is a start that is not marked as old, but equals an old figure of his."""
        if figure.day or not figure.dwz:
            return False
        if figure.dwz not in self.had:
            return figure.dwz in self._sources.figures(self._id, Scale.OLD)
        # The uplift raised every index, so a higher one belongs to another figure.
        index = self.had[figure.dwz]
        return not (index and figure.index and figure.index > index)

    def _backdate(self, start: Figure) -> None:
        """Such a start holds from when he had that DWZ, and does not come back with the uplift."""
        start = replace(start, old_scale=True)
        if not self.now.dwz:
            self._take(start)
            return
        places = (at for at, step in enumerate(self.steps) if step.before.dwz == start.dwz)
        at = next(places, len(self.steps))
        state = self.steps[at].before if at < len(self.steps) else self.now
        if state.dwz == start.dwz:
            last = self.steps[at - 1] if at else None
            day, before = (last.day, last.after) if last else (date.min, RatingState())
            self.steps.insert(at, Step(day, before, before, state, start))

    def _lift(self) -> None:
        if (before := self.now).dwz:
            # A file that is stale after the uplift shows an earlier DWZ uplifted.
            self.had_old, self.had = self.had, dict(starmap(uplift, self.had.items()))
            lifted, index = uplift(before.dwz, before.index)
            after = RatingState(lifted, index, *before[2:])
            self.add(Step(REFORM, before, after, after))
        self._scale, self._steps_until_uplift = Scale.NEW, len(self.steps)
