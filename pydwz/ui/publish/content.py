"""What the page shows, as plain data. Numbers take the place of ids, and no remark is passed on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlencode

from pydwz.calculator import Entry, calculate
from pydwz.club.ratings.course import Course
from pydwz.club.standings import Standing
from pydwz.dwz import Basis
from pydwz.model import Player, RatingResult, SheetLine
from pydwz.notation.link import to_link
from pydwz.outlook import Outlook
from pydwz.text import InputError, Text
from pydwz.ui.events.rating_list import RatingRow, assumptions, ordered, rating_rows
from pydwz.ui.events.rounds import Round
from pydwz.ui.events.tables import EventTables
from pydwz.ui.people.course import Line, lines
from pydwz.ui.publish.compact import short_names
from pydwz.ui.publish.options import Options
from pydwz.ui.publish.privacy import NOBODY

if TYPE_CHECKING:
    from pydwz.forecast.result import Forecast
    from pydwz.ui.forecast.figures import HeatMap

TELLS_AGE = ("born", "k")
ASSUMED = {
    "index": Text("Index 11 oder höher", "index 11 or more"),
    "born": Text("erwachsen", "adult"),
    "k": Text("K-Faktor", "K factor"),
}
NOT_RATED = Text("nicht gewertet", "not rated")
# A cross table grows with the square of the players, so a large one must be mostly filled.
SMALL_FIELD, CELLS_PER_GAME = 30, 8
# So do the sheets of a round robin: a longer one has short names and no P(D).
FULL_SHEET = 20
# A larger field gets fewer runs than the app's, which itself stops there when time is up.
FULL_FORECAST, FEWER_RUNS = 60, 10_000


class Sheet(NamedTuple):
    """One player's games. `link` leads to the calculator, or is empty.

    `figure_there` is the calculator's DWZ, where that is not the page's. `entry` is worked out
    only if it is called: a club's page without links needs none.
    """

    result: RatingResult
    lines: list[SheetLine]
    is_brief: bool
    entry: Callable[[], Entry | None]
    link: str
    figure_there: int | None


@dataclass(frozen=True, eq=False)
class PublicEvent:
    """`hidden` are the ids of the people who are left out."""

    tables: EventTables
    hidden: set[str]
    options: Options

    @property
    def system(self) -> str:
        return self.tables.systems[0]

    def is_shown(self, player: str) -> bool:
        return self.tables.event.people.get(player) not in self.hidden

    @cached_property
    def standings(self) -> list[Standing]:
        """Those left out keep their place, so that the table adds up, but not their rating."""
        return [
            row if self.is_shown(row.player.id) else replace(row, player=Player("-", NOBODY))
            for row in self.tables.standings.rows
        ]

    @property
    def has_game_table(self) -> bool:
        games = self.tables.games
        most = max(SMALL_FIELD**2, CELLS_PER_GAME * len(self.tables.tournament.games))
        return bool(self.tables.tournament.games) and len(games.rows) * len(games.columns) <= most

    @property
    def rounds(self) -> list[Round]:
        """All of a league or a cup. Other events have their games in a table: what is next.

        That is the current round, the one after it once it has begun, and any postponed game's.
        """
        tables, due = self.tables, self.tables.owed
        rounds = list(tables.rounds.values())
        if tables.kind.teams or tables.bracket:
            return rounds
        begun = {pairing.round for pairing in due.contested if not pairing.is_open}
        waiting = [each for each in rounds if each.number and each.is_open]
        coming = [r for r in waiting if r.number >= due.current_round and r.number not in begun]
        last = coming[0].number if coming else due.current_round
        return [each for each in waiting if each.number <= last]

    @cached_property
    def latest_round(self) -> Round | None:
        """The one that is unfolded: the current one, or in a league the latest with results."""
        due = self.tables.owed
        shown = [each for each in self.rounds if each.number <= due.current_round]
        begun = {pairing.round for pairing in due.contested if not pairing.is_open}
        if self.tables.kind.teams or self.tables.bracket:
            shown = [
                r for r in shown if r.number in begun or any(m.begun for m in r.matches)
            ] or shown
        return shown[-1] if shown else None

    @cached_property
    def ratings(self) -> list[tuple[RatingRow, Sheet | None]]:
        """The highest new rating first."""
        tables, owner = self.tables, self.tables.event.owner
        ids = [id_ for id_ in tables.players if self.is_shown(id_) and owner in (None, id_)]
        ids = ordered(tables, self.system, ids, "new", descending=True)
        return [
            (row._replace(player=replace(row.player, id=str(number))), self.sheet(row.player.id))
            for number, row in enumerate(rating_rows(tables, self.system, ids), 1)
        ]

    @property
    def has_ratings(self) -> bool:
        """A list of nothing but question marks tells the reader nothing."""
        if self.tables.results(self.system) is None:
            return False
        return any(each.elo or not each.dwz_unknown for each in self.tables.tournament.players)

    @property
    def assumed(self) -> list[str]:
        """All that the app says its figures rest on, without the names."""
        say, rated = self.options.say, self.tables.rated
        lacking = assumptions(self.tables, self.system).items()
        found = [f"{say.text(ASSUMED[what])} ({len(who)}×)" for what, who in lacking]
        if self.has_ratings and rated.ends_today:
            found.append(f"{say('Ende am', 'ends on')} {say.date(rated.end)}")
        if self.has_ratings and rated.scale_is_open:
            found.append(say("die DWZ sind schon angehoben", "the DWZ are uplifted already"))
        return found

    def sheet(self, player: str) -> Sheet | None:
        results = self.tables.results(self.system)
        if results is None or not (result := results.player(player)).lines:
            return None
        entry = cache(partial(self._entry, player, result))
        linked = entry() if self.options.calculator else None
        link = self._link(linked) if linked else ""
        played = [line for line in result.lines if line.score]
        is_brief = len(result.lines) > FULL_SHEET
        shown = list(map(self._brief, played)) if is_brief else played
        there = self._figure_there(linked, result) if linked else None
        return Sheet(result, shown, is_brief, entry, link, there)

    @cached_property
    def _short_names(self) -> dict[str, str]:
        return short_names(player.name for player in self.tables.tournament.players)

    def _brief(self, line: Any) -> Any:
        if not (line.opponent and line.opponent.name in self._short_names):
            return line
        name = self._short_names[line.opponent.name]
        return replace(line, opponent=replace(line.opponent, name=name))

    def _entry(self, player: str, result: RatingResult) -> Entry | None:
        """The calculator on his games, if it would work out the rating that the page shows.

        It is without the Elos that his DWZ does not need.
        """
        event = self.tables.event
        if player not in event.people:
            return None
        course = self.tables.club.ratings(self.tables.today).course(event.people[player])
        entry = course.entry(event.id)
        # The page decides how much of a name is shown, and its links name nobody.
        entry = replace(entry, games=tuple(replace(game, name="") for game in entry.games))
        if self.system == "Elo":
            return entry if entry.elo_only else None
        is_out_of_match = event.tournament.match and not result.old
        if is_out_of_match or not course.events[event.id].before.known:
            return None
        games = tuple(replace(game, elo=None) if game.dwz else game for game in entry.games)
        starts_from_dwz = entry.dwz and entry.dwz == result.old
        return replace(entry, games=games, elo=None if starts_from_dwz else entry.elo)

    def _figure_there(self, entry: Entry, result: Any) -> int | None:
        """A link holds whole ratings, but a Sonderwertung and a first DWZ rest on fractions."""
        if entry.elo_only:
            return None
        if result.old and all(line.basis is not Basis.SPECIAL for line in result.lines):
            return None
        there = calculate(entry, self.tables.today).new
        return there if there != result.new else None

    def course(self, sheet: Sheet) -> list[int | None]:
        """His rating if the event had ended after each game, if that leads to his result."""
        if not (sheet.result.new and sheet.result.counted > 1 and (entry := sheet.entry())):
            return []
        outlook = Outlook(entry, self.tables.today, "elo" if self.system == "Elo" else "dwz")
        ratings = [each.new for each in outlook.rounds]
        return [sheet.result.old, *ratings] if ratings[-1:] == [sheet.result.new] else []

    def _link(self, entry: Entry) -> str:
        """With no year of birth, and no Elo K, which tells who is under 18."""
        address = self.options.calculator.partition("#")[0]
        keys = {key: text for key, text in to_link(entry).items() if key not in TELLS_AGE}
        keys |= {"lang": "en"} if self.options.say.code == "en" else {}
        return f"{address}#{urlencode(keys, safe=',/:;')}"

    @property
    def wants_forecast(self) -> bool:
        tables = self.tables
        return self.options.forecast and tables.event.running(tables.today)

    @cached_property
    def chances(self) -> tuple[Forecast, HeatMap] | None:
        """By its stored rules, without what-ifs. None if nothing is open, and in a cup."""
        from pydwz.forecast.forecaster import RUNS, forecast
        from pydwz.ui.forecast.figures import HeatMap, fates

        with suppress(InputError):
            runs = RUNS if len(self.tables.owed.entrants) <= FULL_FORECAST else FEWER_RUNS
            result = forecast(self.tables.tournament, self.tables.today, runs=runs)
            if result.is_open and result.placings:
                return result, HeatMap(result, fates(result, self.options.say))
        return None


def steps(events: dict[str, PublicEvent], course: Course) -> Iterator[tuple[Line, Sheet | None]]:
    for line in lines(course):
        if line.note:
            # The reason may tell a name or a year of birth.
            yield line._replace(note=NOT_RATED), None
        elif line.kind == "event":
            yield line, events[line.key].sheet(course.player(line.key))
        else:
            yield line, None
