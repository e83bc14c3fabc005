"""What fits on the one page that is printed for a person."""

from __future__ import annotations

from typing import NamedTuple

from pydwz.club.ratings.course import Course
from pydwz.model import RatingResult
from pydwz.ui.people.chart import Chart, chart
from pydwz.ui.people.course import Line, Played, games_of, lines, results_of

MOST_EVENTS = 8
# Two columns, in which an event's heading takes the room of two games.
GAME_LINES, HEADING = 30, 2


class PaperEvent(NamedTuple):
    """`games` are the last of his games, as far as there is room; `left_out` counts the others."""

    line: Line
    result: RatingResult | None
    games: list[Played]
    left_out: int

    @property
    def halves(self) -> list[int]:
        """Of each game that counted. The result's own sum includes the games carried into it."""
        own = (each for each in (self.result.lines if self.result else ()) if each.game)
        return [each.score.halves for each in own if each.score and not each.left_out]


class Paper(NamedTuple):
    """`events` are his latest, newest first, and `earlier` counts the others."""

    chart: Chart | None
    events: list[PaperEvent]
    earlier: int


def paper(course: Course) -> Paper:
    steps = [line for line in lines(course) if line.kind != "event" or _has_begun(course, line)]
    played = [line for line in reversed(steps) if line.kind == "event"]
    events: list[PaperEvent] = []
    room = GAME_LINES
    for line in played[:MOST_EVENTS]:
        results = results_of(course, line.key)
        games = games_of(course, line.key, results)
        room -= len(games) + HEADING if games else 0
        # Only the latest event is worth a part of its games.
        shown = games if room >= 0 else [] if events else games[-room:]
        events.append(PaperEvent(line, next(iter(results), None), shown, len(games) - len(shown)))
    return Paper(chart(steps), events, len(played) - len(events))


def _has_begun(course: Course, line: Line) -> bool:
    return bool(line.games or line.is_official) or any(
        game.result for game in games_of(course, line.key, [])
    )
