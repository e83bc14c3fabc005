"""One person's course and events, as plain data for course.html."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from pydwz.club.figure import Figure
from pydwz.club.ratings.course import UNKNOWN, Course, own_games
from pydwz.club.ratings.rated_event import OPEN_SCALE
from pydwz.club.ratings.steps import Step
from pydwz.dwz import records
from pydwz.dwz.records import PlayerResult, whole
from pydwz.model import RatingResult, SheetLine
from pydwz.text import Language, Text
from pydwz.ui.calculator.steps import explain, score_sheet

START = Text("Start", "Start")
UPLIFT = Text("Anhebung", "Uplift")
OFFICIAL = Text("Offizielle Zahl", "Official figure")
LISTED = Text("Aus Liste oder Portal", "From a list or the portal")
BEFORE_START = Text(
    "Die DWZ von damals fehlt. Trag sie unter „Turnier ändern“ als „DWZ vor dem Turnier“ ein. "
    "Ist die DWZ zu Beginn von vor der Anhebung, genügt es, das dort anzugeben.",
    'The DWZ of that time is missing. Enter it under "Edit event" as "DWZ before the event". '
    "If the starting DWZ is from before the uplift, just say so there.",
)


class Line(NamedTuple):
    """A step of the course. `kind` is start, event, uplift or figure.

    `ours` is our result where the official figure is another. `note` says why nothing was rated.
    """

    kind: str
    key: str
    title: Text
    day: date | None
    before: int | None
    dwz: int | None
    is_official: bool
    ours: int | None = None
    games: int = 0
    elo: int | None = None
    note: Text | None = None

    @property
    def change(self) -> int | None:
        is_idle = self.note or not (self.games or self.is_official or self.kind == "uplift")
        return self.dwz - self.before if self.dwz and self.before and not is_idle else None


class Played(NamedTuple):
    """One of his games. `rating` is the opponent's, as it counted; `note` says what is unusual."""

    round: int | None
    opponent: str
    rating: int | None
    result: str
    note: Text | None


class Report(NamedTuple):
    """One person's event. `systems` has each result with its sheet and its steps."""

    systems: list[tuple[RatingResult, Markup, Markup]]
    games: list[Played]
    remarks: list[Text]


def figure_key(figure: Figure) -> str:
    return f"{figure.day or 'start'}{'-listed' * figure.listed}"


def lines(course: Course) -> list[Line]:
    """Oldest first."""
    return [
        _event(course, step, step.event) if step.event else _figure(step) for step in course.steps
    ]


def _figure(step: Step) -> Line:
    standing = step.before.dwz, step.after.dwz
    if not (figure := step.official):
        return Line("uplift", "uplift", UPLIFT, step.day, *standing, False)
    kind = "figure" if figure.day or figure.listed else "start"
    title = LISTED if figure.listed else OFFICIAL if figure.day else START
    return Line(kind, figure_key(figure), title, figure.day, *standing, True, elo=figure.elo)


def _event(course: Course, step: Step, id_: str) -> Line:
    rated, note = course.chain.events[id_], None
    elo = course.chain.elo.track(course.person.id).steps.get(id_)
    is_official = bool(step.official and step.official.dwz)
    if not rated.event.rated:
        note = Text("nicht gewertet", "not rated")
    elif rated.error:
        note = rated.error.text
    elif not (step.before.known or elo or is_official):
        note = Text("DWZ davor nicht bekannt", "DWZ before it not known")
    return Line(
        "event",
        id_,
        rated.event.label if rated.event.tournament.name else Text("Turnier", "Event"),
        None if rated.ends_today else rated.end,
        step.before.dwz,
        step.after.dwz,
        is_official,
        step.ours.dwz if step.games and step.ours.dwz != step.after.dwz else None,
        step.games,
        elo.after.elo if elo else None,
        note,
    )


def results_of(course: Course, event: str) -> list[RatingResult]:
    """His DWZ's and his Elo's, as far as the event gives them."""
    results: list[RatingResult] = []
    if (result := course.result(event)) and course.events[event].before.known:
        results.append(result)
    if course.chain.events[event].event.elo_rated and course.elo:
        results.append(course.elo_result(event))
    return results


def games_of(course: Course, event: str, results: list[RatingResult]) -> list[Played]:
    """Rated or not. The opponents stand at their ratings in the first of the `results`."""
    rated = course.chain.events[event]
    counted = {line.game: line for line in (results[0].lines if results else ())}
    tournament = rated.tournament if rated.evaluation else rated.event.tournament
    games = []
    for game, other, score in own_games(tournament, course.player(event)):
        line = counted.get(game)
        rating = whole(line.rating) if line and line.rating else other.dwz or other.elo
        # In a typed list, a forfeit does not say who came.
        is_typed_forfeit = rated.event.partial and score and not score.played
        result = "k" if is_typed_forfeit else score.value if score else ""
        games.append(Played(game.round, other.name, rating, result, _unusual(line)))
    return games


def _unusual(line: SheetLine | None) -> Text | None:
    if line and line.left_out:
        return line.reason
    basis = line.basis if isinstance(line, records.Line) else None
    return basis.value if basis and basis is not records.Basis.DWZ else None


def report(course: Course, event: str, say: Language) -> Report:
    rated, results = course.chain.events[event], results_of(course, event)
    remarks = [rated.remark(course.player(event))] if rated.event.rated else []
    remarks += [OPEN_SCALE] * rated.scale_is_open
    if results and isinstance(result := results[0], PlayerResult):
        # What is missing today stands with the person.
        outdated = result.shortfall and result.shortfall.text
        remarks += [problem for problem in result.problems if problem != outdated]
    elif rated.evaluation and not rated.event.elo_rated:
        remarks.append(BEFORE_START if rated.event.partial else UNKNOWN)
    games = games_of(course, event, results)
    return Report(
        [(each, score_sheet(each, say), explain(each, say)) for each in results if games],
        games,
        [remark for remark in remarks if remark],
    )
