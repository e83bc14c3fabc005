"""Tie-breaks (Feinwertungen) of players and teams. Articles are those of FIDE's Handbook C.07."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from pydwz.model import TieBreak, Tournament, Unplayed

CAPS_SINCE = date(2026, 3, 1)

Values = Mapping[str, float | None]


class Encounter(NamedTuple):
    """One side of a game or a match. `points` is None while it is open.

    `halves` is the result whatever it is worth: 2 for a win, or a bye that the pairing gave.
    `berlin` is None for a match whose boards are not known.
    """

    opponent: str | None
    round: int | None
    points: float | None
    played: bool = False
    black: bool | None = None
    halves: int | None = None
    board_points: float | None = None
    berlin: float | None = 0


class Share(NamedTuple):
    """What one round adds to Buchholz. `voluntary` is a voluntary unplayed round (16.1.2)."""

    score: float
    weight: float
    voluntary: bool


def unplayed_rule(tournament: Tournament) -> Unplayed:
    """The edition in force when the event began; the newest if it has no date."""
    day = tournament.start or tournament.end
    return Unplayed.FIDE_2024 if day and day < CAPS_SINCE else Unplayed.FIDE_2026


def less(points: Mapping[str, float], penalties: Mapping[str, float]) -> dict[str, float]:
    return {id_: earned - penalties.get(id_, 0) for id_, earned in points.items()}


@dataclass
class Contest:
    """Everybody's encounters so far. `win` and `draw` are the points that these are worth.

    `points` are those earned: a penalty does not lower the tie-breaks of one's opponents.
    """

    encounters: dict[str, list[Encounter]]
    swiss: bool
    legs: int
    unplayed: Unplayed
    win: float = 1
    draw: float = 0.5
    ratings: Mapping[str, int | None] = field(default_factory=dict)
    board_penalties: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        everything = [e for own in self.encounters.values() for e in own]
        self.numbered = all(e.round for e in everything)
        self.rounds = sorted(
            {e.round for e in everything if e.round and e.opponent and e.points is not None}
        )
        if self.swiss and self.numbered:
            # A round that is only paired has not happened, and neither have its byes.
            last = self.rounds[-1] if self.rounds else 0
            self.encounters = {
                id_: [e for e in own if (e.round or 0) <= last]
                for id_, own in self.encounters.items()
            }
        self.points = self._total(lambda e: e.points or 0)

    def values(self, tie_break: TieBreak) -> Values | None:
        """Everybody's figure, or None if the event does not tell what it takes."""
        match tie_break:
            case TieBreak.BUCHHOLZ:
                return self._buchholz()
            case TieBreak.BUCHHOLZ_CUT_1:
                return self._buchholz(low=1)
            case TieBreak.BUCHHOLZ_CUT_2:
                return self._buchholz(low=2)
            case TieBreak.BUCHHOLZ_MEDIAN:
                return self._buchholz(low=1, high=1)
            case TieBreak.BUCHHOLZ_SUM:
                scores = self._buchholz()
                return self._total(lambda e: scores[e.opponent] if e.opponent and e.played else 0)
            case TieBreak.SONNEBORN_BERGER:  # 9.1, and for teams 13.2.2
                return {
                    id_: sum(share.score * share.weight for share in shares)
                    for id_, shares in self._shares.items()
                }
            case TieBreak.WINS:  # 7.1
                return self._total(lambda e: e.points == self.win)
            case TieBreak.GAMES_WON:  # 7.2
                return self._total(lambda e: e.played and e.points == self.win)
            case TieBreak.BLACK_GAMES:  # 7.3
                return self._with_black(0)
            case TieBreak.BLACK_WINS:  # 7.4
                return self._with_black(self.win)
            case TieBreak.PROGRESSIVE:
                return self._progressive()
            case TieBreak.AVERAGE_RATING:
                return self._average_rating(cut=0)
            case TieBreak.AVERAGE_RATING_CUT_1:
                return self._average_rating(cut=1)
            case TieBreak.KOYA:
                return self._koya()
            case TieBreak.BOARD_POINTS:
                earned = self._total(lambda e: e.board_points or 0)
                return less(earned, self.board_penalties)
            case TieBreak.BERLIN_OVERALL:
                if any(e.berlin is None for own in self.encounters.values() for e in own):
                    return None
                return self._total(lambda e: e.berlin or 0)
        raise ValueError(f"{tie_break} compares the tied with each other and has no figure.")

    def _total(self, value: Callable[[Encounter], float]) -> dict[str, float]:
        return {id_: sum(map(value, own)) for id_, own in self.encounters.items()}

    def _stayed_away(self, encounter: Encounter) -> bool:
        return not (encounter.played or encounter.halves in (2, None))

    @cached_property
    def _length(self) -> int:
        """How many encounters somebody has who never missed a round."""
        if self.numbered:
            return len(self.rounds) * self.legs
        return max(map(len, self.encounters.values()))

    @cached_property
    def _schedules(self) -> dict[str, list[Encounter]]:
        """The encounters by round, with a bye without points for each round that was missed."""
        schedules = {}
        for id_, own in self.encounters.items():
            if self.numbered:
                present = {e.round for e in own}
                missed = [Encounter(None, r, 0, halves=0) for r in self.rounds if r not in present]
                schedules[id_] = sorted(own + missed * self.legs, key=lambda e: e.round or 0)
            else:
                schedules[id_] = own + [Encounter(None, None, 0, halves=0)] * (
                    self._length - len(own)
                )
        return schedules

    def _adjusted_score(self, id_: str) -> float:
        """16.3: for his opponents, the byes of somebody who never came back are draws."""
        score = self.points[id_]
        for encounter in reversed(self._schedules[id_]):
            if not self._stayed_away(encounter):
                break
            if encounter.opponent is None:
                score += self.draw - (encounter.points or 0)
        return score

    @cached_property
    def _shares(self) -> dict[str, list[Share]]:
        def weight(e: Encounter) -> float:
            return (e.points or 0) if e.board_points is None else e.board_points

        if not self.swiss:  # 15.2: with pairings fixed beforehand, a forfeit is a game.
            return {
                id_: [Share(self.points[e.opponent], weight(e), False) for e in own if e.opponent]
                for id_, own in self.encounters.items()
            }
        adjusted = {id_: self._adjusted_score(id_) for id_ in self.encounters}

        def share(id_: str, e: Encounter) -> Share:
            if e.opponent and (e.played or e.points is None):
                return Share(adjusted[e.opponent], weight(e), False)
            # 16.4: an unplayed round is one against a dummy with one's own score.
            score = self.points[id_]
            if self.unplayed is Unplayed.FIDE_2026:
                score = min(score, adjusted[e.opponent] if e.opponent else self.draw * self._length)
            return Share(score, weight(e), self._stayed_away(e))

        return {id_: [share(id_, e) for e in own] for id_, own in self._schedules.items()}

    def _buchholz(self, low: int = 0, high: int = 0) -> dict[str, float]:
        """8.1 and 14. By 16.5, voluntary unplayed rounds are the first to be cut."""
        values = {}
        for id_, shares in self._shares.items():
            ordered = sorted((not share.voluntary, share.score) for share in shares)
            kept = sorted(score for _, score in ordered[low:])
            values[id_] = sum(kept[: max(len(kept) - high, 0)])
        return values

    def _with_black(self, least: float) -> Values | None:
        if any(e.played and e.black is None for own in self.encounters.values() for e in own):
            return None
        return self._total(lambda e: bool(e.played and e.black and (e.points or 0) >= least))

    def _progressive(self) -> Values | None:
        """7.5: the sum of the scores after each round."""
        if not self.numbered:
            return None
        left = {round_: count for count, round_ in enumerate(reversed(self.rounds), 1)}
        return self._total(lambda e: (e.points or 0) * left.get(e.round or 0, 0))

    def _average_rating(self, cut: int) -> Values | None:
        """10.1, over the board and rounded half up. It is dropped if an opponent is unrated."""
        values: dict[str, float | None] = {}
        for id_, own in self.encounters.items():
            met = sorted(self.ratings[e.opponent] or 0 for e in own if e.opponent and e.played)
            if 0 in met:
                return None
            met = met[cut:]
            values[id_] = (2 * sum(met) + len(met)) // (2 * len(met)) if met else None
        return values

    def _koya(self) -> Values:
        """9.2: the points against those with at least half of the possible points."""
        games = max(
            (
                sum(bool(e.opponent) and e.points is not None for e in own)
                for own in self.encounters.values()
            ),
            default=0,
        )
        half = self.win * (self._length if self.swiss else games) / 2
        return self._total(
            lambda e: (e.points or 0) if e.opponent and self.points[e.opponent] >= half else 0
        )
