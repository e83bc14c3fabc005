"""Who met whom, players and teams alike, and who is still in a cup."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from pydwz.club.matches import Match
from pydwz.model import Game


class Meeting(NamedTuple):
    """A game or a match. `lead` is by how much the first won, and None while it is open."""

    first: str
    second: str
    round: int | None
    lead: float | None
    berlin_lead: float = 0


def of_games(games: Iterable[Game]) -> list[Meeting]:
    meetings = []
    for game in games:
        if game.white and game.black:
            white, black = game.scores
            lead = (white.halves - black.halves) / 2 if white and black else None
            meetings.append(Meeting(game.white, game.black, game.round, lead))
    return meetings


def of_matches(matches: Iterable[Match]) -> list[Meeting]:
    return [
        Meeting(
            match.fixture.home,
            match.fixture.away,
            match.fixture.round,
            match.points[0] - match.points[1] if match.finished else None,
            match.berlin[0] - match.berlin[1] if match.berlin else 0,
        )
        for match in matches
        if match.fixture.away
    ]


@dataclass
class Tie:
    """All the meetings of one pair in a cup: the first game, replays and a decider."""

    first: str
    second: str
    round: int
    lead: float = 0
    berlin_lead: float = 0
    open: bool = False
    for_third_place: bool = False

    @property
    def winner(self) -> str | None:
        lead = self.lead or self.berlin_lead
        return None if self.open or not lead else self.first if lead > 0 else self.second

    @property
    def loser(self) -> str | None:
        return self.winner and (self.second if self.winner == self.first else self.first)


def ties(meetings: Sequence[Meeting]) -> list[Tie]:
    """In the order of their rounds."""
    by_pair: dict[frozenset[str], Tie] = {}
    for first, second, round_, lead, berlin in sorted(meetings, key=lambda m: m.round or 0):
        tie = by_pair.setdefault(frozenset((first, second)), Tie(first, second, round_ or 0))
        sign = 1 if first == tie.first else -1
        tie.lead += sign * (lead or 0)
        tie.berlin_lead += sign * berlin
        tie.open |= lead is None
    found = list(by_pair.values())
    if len(found) >= 4 and found[-3].round < found[-2].round:
        beaten = {tie.loser for tie in found[-4:-2]}
        for tie in found[-2:]:
            tie.for_third_place = {tie.first, tie.second} == beaten
    return found


def last_rounds(found: Iterable[Tie]) -> dict[str, int]:
    """The round of everybody's last tie on the way to the final."""
    return {
        side: tie.round
        for tie in found
        if not tie.for_third_place
        for side in (tie.first, tie.second)
    }


def with_byes(games: Iterable[Game]) -> set[str | None]:
    return {
        game.white or game.black
        for game in games
        if not (game.white and game.black) and any(s and s.halves == 2 for s in game.scores)
    }


def stages(
    meetings: Sequence[Meeting], entrants: Iterable[str], byes: Collection[str | None] = ()
) -> dict[str, float]:
    """The round in which each went out, infinite for those still in. Third place adds a half.

    Somebody with neither a tie nor a bye by the second round never took part.
    """
    found = ties(meetings)
    last = last_rounds(found)
    early = not found or found[0].round == found[-1].round
    reached = {side: inf if early or side in last or side in byes else 0 for side in entrants}
    for tie in found:
        if tie.for_third_place:
            if tie.winner:
                reached[tie.winner] += 0.5
            continue
        for side, other in ((tie.first, tie.second), (tie.second, tie.first)):
            # A decider that is not on record shows in who plays on.
            if last[side] == tie.round and (side == tie.loser or last[other] > tie.round):
                reached[side] = tie.round
    return reached
