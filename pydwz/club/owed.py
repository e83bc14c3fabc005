"""What an event still owes. The lists, rounds, tables, forecast and published page all ask this."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import chain, combinations
from math import inf
from typing import NamedTuple

from pydwz.club import knockout
from pydwz.club.kind import EventKind, kind_of
from pydwz.club.matches import matches
from pydwz.club.schedule import withdraw
from pydwz.dwz import rules_for
from pydwz.formats.reading import check_count
from pydwz.model import Fixture, Game, System, Tournament

MAX_UNLISTED = 20_000


class Pairing(NamedTuple):
    """A game or a match that the event lists. A result that is only tried leaves it open."""

    first: str
    second: str
    round: int
    date: date | None
    is_open: bool


class Unlisted(NamedTuple):
    """It has no round. Who has White, or plays at home, is known only for a return leg."""

    first: str
    second: str
    order_known: bool


@dataclass(frozen=True)
class Owed:
    tournament: Tournament
    kind: EventKind

    @cached_property
    def entrants(self) -> list[str]:
        """Those who play on."""
        event, plan = self.tournament, self.tournament.plan
        named = sorted(team.name for team in event.teams()) if self.kind.teams else event.by_id
        gone = {*plan.annulled, *plan.withdrawn}
        return [entrant for entrant in named if entrant not in gone]

    @cached_property
    def listed(self) -> list[Pairing]:
        """None of the annulled is open."""
        if self.kind.teams:
            listed = [
                Pairing(f.home, f.away, f.round or 0, f.date, match.tried or not match.finished)
                for match in matches(self.tournament)
                if (f := match.fixture).away
            ]
        else:
            listed = [
                Pairing(game.white, game.black, game.round or 0, game.date, game.is_open)
                for game in self.tournament.games
                if game.white and game.black
            ]
        if annulled := set(self.tournament.plan.annulled):
            return [p._replace(is_open=False) if annulled & {*p[:2]} else p for p in listed]
        return listed

    @cached_property
    def open(self) -> list[Pairing]:
        return [pairing for pairing in self.listed if pairing.is_open]

    @cached_property
    def unlisted_count(self) -> int:
        """The pairings that a round robin needs, and the event does not list."""
        if self.kind.system is not System.ROUND_ROBIN:
            return 0
        legs, entrants = self.kind.legs, set(self.entrants)
        met = Counter(frozenset(pairing[:2]) for pairing in self.listed)
        done = sum(min(count, legs) for pair, count in met.items() if pair <= entrants)
        return legs * len(entrants) * (len(entrants) - 1) // 2 - done

    def unlisted(self) -> list[Unlisted]:
        check_count(self.unlisted_count, MAX_UNLISTED, "fehlende Paarungen", "missing pairings")
        met, legs, found = Counter(pairing[:2] for pairing in self.listed), self.kind.legs, []
        for one, other in combinations(self.entrants, 2) if self.unlisted_count else ():
            known = bool(met[one, other] + met[other, one])
            while met[one, other] + met[other, one] < legs:
                pair = (other, one) if met[one, other] > met[other, one] else (one, other)
                met[pair] += 1
                found.append(Unlisted(*pair, known or legs % 2 == 0))
        return found

    @cached_property
    def unpaired_rounds(self) -> int | None:
        """Those that a Swiss or a cup has yet to pair. None if a Swiss's length is not stated."""
        if self.kind.system is System.ROUND_ROBIN:
            return 0
        if self.kind.system is System.SWISS:
            rounds = self.tournament.plan.rounds
            return rounds and max(rounds - self.last_round, 0)
        event = self.tournament
        met = knockout.of_matches(matches(event)) or knockout.of_games(event.games)
        everybody = {*self.entrants, *(side for meeting in met for side in meeting[:2])}
        stages = knockout.stages(met, everybody, knockout.with_byes(event.games))
        ties = (tie for tie in knockout.ties(met) if not tie.winner)
        undecided = {tie.first for tie in ties if stages[tie.second] == inf}
        left = sum(stages[side] == inf for side in self.entrants if side not in undecided)
        return max(left - 1, 0).bit_length()

    @cached_property
    def is_one_sided(self) -> bool:
        """Whether only one side's pairings are listed, which tell nothing of the rest."""
        sides = Counter(side for pairing in self.listed for side in pairing[:2])
        return len(sides) > 2 and max(sides.values()) == len(self.listed)

    @property
    def _has_played_unreported(self) -> bool:
        """Whether a league has only the results of a few teams, and these have played all.

        Teams play their rounds together, so the other matches are over as well.
        """
        if not (self.kind.teams and self.kind.system is System.ROUND_ROBIN):
            return False
        playing = set(self.entrants)
        decided = [p[:2] for p in self.listed if not p.is_open and playing.issuperset(p[:2])]
        due = self.kind.legs * (len(playing) - 1)
        through = {team for team, n in Counter(chain(*decided)).items() if n >= due}
        return 0 < 3 * len(through) < len(playing) and not any(map(through.isdisjoint, decided))

    @property
    def goes_on(self) -> bool:
        """Whether more is to be played, as far as that is more than a guess.

        Two rounds of a few players fit any system.
        """
        if self._has_played_unreported:
            return False
        is_evident = (self.kind.certain or self.kind.teams) and not self.is_one_sided
        is_known = self.tournament.plan.system or is_evident
        return bool(self.open or (is_known and (self.unlisted_count or self.unpaired_rounds)))

    @property
    def is_complete(self) -> bool:
        """Whether the plan states how long the event is, and all of that has been played."""
        plan = self.tournament.plan
        is_stated = plan.system is System.CUP or plan.rounds or plan.legs
        return bool(is_stated and self.listed) and not (
            self.goes_on or self.unpaired_rounds is None
        )

    @cached_property
    def last_round(self) -> int:
        return max((pairing.round for pairing in self.listed), default=0)

    @property
    def last_day(self) -> date | None:
        """The latest date, if the last round is dated. A postponed game alone does not tell it."""
        last = max((pairing.round for pairing in self.contested), default=0)
        is_dated = all(pairing.date for pairing in self.contested if pairing.round == last)
        return self.tournament.last_day if is_dated else None

    @cached_property
    def contested(self) -> list[Pairing]:
        """Without those settled by a side's leaving, which do not tell how far the event is."""
        playing = set(self.entrants)
        return [p for p in self.listed if p.is_open or playing.issuperset(p[:2])]

    @cached_property
    def current_round(self) -> int:
        """The one that is being played, or is next, or else the last. 0 stands for no round.

        A postponed game does not hold it back, and one that is brought forward does not move it.
        """
        by_round: dict[int, list[Pairing]] = {}
        for pairing in self.contested:
            by_round.setdefault(pairing.round, []).append(pairing)
        rounds = [(number, by_round[number]) for number in sorted(by_round) if number]
        decided = [sum(not p.is_open for p in pairings) for _, pairings in rounds]
        mostly = [at for at, (_, pairings) in enumerate(rounds) if 2 * decided[at] > len(pairings)]
        for at in range(max(mostly, default=0), len(rounds)):
            number, pairings = rounds[at]
            days = [pairing.date for pairing in pairings if pairing.is_open]
            if days and at + 1 < len(rounds):
                # Where rounds have no dates, a game has one because it was moved.
                undated = date.max if any(p.date for p in pairings if not p.is_open) else date.min
                following = min((p.date for p in rounds[at + 1][1] if p.date), default=undated)
                is_postponed = all(day and day >= following for day in days)
                # A Swiss pairs a round only when the one before it is over.
                is_postponed |= self.tournament.plan.system is System.SWISS
                if decided[at] and (decided[at + 1] or is_postponed):
                    continue
            if days:
                return number
        return 0 if any(not pairing.round for pairing in self.open) else self.last_round

    @property
    def postponed(self) -> list[Pairing]:
        """The open pairings of earlier rounds."""
        current = self.current_round or inf
        return [pairing for pairing in self.open if 0 < pairing.round < current]


def owed(tournament: Tournament) -> Owed:
    """By the event's plan, and where that states nothing by what its games suggest."""
    return Owed(tournament, kind_of(tournament))


def is_running(tournament: Tournament, today: date, partial: bool = False) -> bool:
    """After a stated end, only a game without a result is still awaited.

    A `partial` event is one player's list of games, which has no plan.
    """
    end = tournament.end
    if (end and end > today) or awaits_a_game(tournament):
        return True
    if partial or tournament.stated_end:
        return end is None
    due = owed(tournament)
    if end and not (tournament.plan.system or due.open) and rules_for(end) != rules_for(today):
        # An assumed system must not take an old file's games under rules that came after them.
        return False
    return due.goes_on if end else not due.is_complete


def awaits_a_game(tournament: Tournament) -> bool:
    annulled = set(tournament.plan.annulled)
    return any(g.is_open and annulled.isdisjoint((g.white, g.black)) for g in tournament.games)


def with_all_listed(tournament: Tournament, of: str = "") -> Tournament:
    """With the pairings that its round robin, or one side, owes. The organiser has their rounds."""
    due = owed(tournament)
    unlisted = [pairing for pairing in due.unlisted() if not of or of in pairing[:2]]
    if due.kind.teams:
        fixtures = (Fixture(home, away) for home, away, _ in unlisted)
        return replace(tournament, fixtures=(*tournament.fixtures, *fixtures))
    games = (Game(a, b, colours_unknown=not known) for a, b, known in unlisted)
    return replace(tournament, games=(*tournament.games, *games))


def with_withdrawal(tournament: Tournament, player: str) -> Tournament:
    """He also forfeits the games of a round robin that are not listed yet.

    In a Swiss, the byes that he was granted for rounds to come lapse.
    """
    due = owed(tournament)
    kind, last = due.kind, due.last_round
    if kind.system is System.ROUND_ROBIN and kind.certain and not kind.teams:
        stated = replace(tournament, plan=replace(tournament.plan, system=kind.system))
        tournament = with_all_listed(stated, of=player)
    elif kind.system is System.SWISS and not kind.teams:
        kept = (
            g
            for g in tournament.games
            if (g.round or 0) <= last or player not in (g.white, g.black)
        )
        tournament = replace(tournament, games=tuple(kept))
    return withdraw(tournament, player)
