"""What the band shows of a result."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

from pydwz.dwz import PlayerResult
from pydwz.dwz.rules import PERFORMANCE_GAMES
from pydwz.elo import EloRecord
from pydwz.progress import computed, points_by_game, provisional_performance
from pydwz.text import Language
from pydwz.ui.calculator.state import State

WIDTH, HEIGHT = 100, 36
# So that a change of two points does not look like a landslide.
LEAST_SPAN = 20


@dataclass(frozen=True)
class Headline:
    """The DWZ, or the Elo if it is alone. `points` go by the result's lines."""

    result: PlayerResult | EloRecord
    points: list[int | None]
    elo: EloRecord | None

    @classmethod
    def of(cls, state: State) -> Headline | None:
        if not state.results:
            return None
        result = state.dwz[0] if state.dwz else state.elo[0]
        return cls(
            result, points_by_game(result), state.elo[0] if state.dwz and state.elo else None
        )

    @property
    def before_floor(self) -> int | None:
        """What the games' points add up to, if that is not the new rating."""
        return None if (summed := computed(self.result)) == self.result.new else summed

    @property
    def course(self) -> str:
        """The running sum of the games' points, as the points of an SVG line."""
        sums = list(accumulate((each for each in self.points if each is not None), initial=0))
        if len(sums) < 3:
            return ""
        middle, span = (max(sums) + min(sums)) / 2, max(max(sums) - min(sums), LEAST_SPAN)
        step, scale = WIDTH / (len(sums) - 1), HEIGHT / span
        return " ".join(
            f"{number * step:.0f},{HEIGHT / 2 - (each - middle) * scale:.0f}"
            for number, each in enumerate(sums)
        )

    @property
    def had_one(self) -> bool:
        """An Elo that stands in for a DWZ is none."""
        result = self.result
        return bool(result.player.dwz if isinstance(result, PlayerResult) else result.old)

    def title(self, say: Language) -> str:
        words = say("Deine neue", "Your new") if self.had_one else say("Deine erste", "Your first")
        return f"{words} {self.result.system}"

    def facts(self, say: Language) -> list[tuple[str, str]]:
        """Each figure with its caption."""
        result, facts = self.result, []
        if games := [line.score for line in result.lines if line.score and not line.left_out]:
            points = say.points(sum(score.halves for score in games))
            facts.append((f"{points} {say('aus', 'of')} {len(games)}", say("Punkte", "points")))
            if result.k and result.expected is not None:
                facts.append((say.number(result.expected, 1), say("erwartet", "expected")))
            facts += self._performance(len(games), say)
        return facts

    def _performance(self, games: int, say: Language) -> list[tuple[str, str]]:
        result, so_far = self.result, self.result.performance
        if so_far and games >= PERFORMANCE_GAMES:
            return [(str(so_far), say("Leistung", "performance"))]
        if isinstance(result, PlayerResult):
            so_far = provisional_performance(result)
        return [(f"≈\xa0{so_far}", say("Leistung bisher", "performance so far"))] if so_far else []
