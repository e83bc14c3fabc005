"""The view's state: the work, its evaluation, and what the user is looking at."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

from pydwz import dwz, elo, formats
from pydwz.formats import Parts
from pydwz.formats.combine import combine
from pydwz.formats.reading import Kind, Reading
from pydwz.model import Tournament
from pydwz.text import InputError, Text
from pydwz.ui.tournament.work import Work

PAGE = 100
UNDO_STEPS = 50
LIST_WAITS = Text(
    "Diese Liste nennt Spieler, aber keine Gegner. Kopiere jetzt die Fortschritts- oder "
    "Kreuztabelle oder öffne die Turnierdatei; die Liste ergänzt sie dann.",
    "This list names players but no opponents. Now copy the progress table or the cross table, "
    "or open the event's file; the list will then fill it in.",
)


class Results:
    """An event under both rating systems, each evaluated when first asked for."""

    def __init__(self, event: Tournament, today: date) -> None:
        self.event, self.today = event, today
        self.dwz: dwz.Evaluation | None = None
        self.failure: InputError | None = None
        try:
            self.dwz = dwz.evaluate(event, today=today)
        except InputError as error:
            self.failure = error

    @cached_property
    def has_elos(self) -> bool:
        return any(player.elo for player in self.event.players)

    @cached_property
    def knows_a_dwz(self) -> bool:
        return not all(player.dwz_unknown for player in self.event.players)

    @cached_property
    def elos(self) -> elo.EloEvaluation:
        return elo.evaluate(self.event, today=self.today)

    @cached_property
    def names(self) -> dict[str | None, str]:
        return {player.id: player.label for player in self.event.players}

    @cached_property
    def open_games(self) -> list[int]:
        """The places among the games of those that are pending or tried out."""
        games = enumerate(self.event.games)
        return [at for at, g in games if (g.result is None or g.tried) and g.white and g.black]


class Rejected(NamedTuple):
    """What was typed into the field with this id, and why it was not taken."""

    field: str
    typed: str
    reason: Text


@dataclass
class Sight:
    """What is shown of the event. `seat` is the opened player's place among the players."""

    scale: Literal["dwz", "elo"] = "dwz"
    sort: str = ""
    descending: bool = False
    query: str = ""
    team: str = ""
    rows: int = PAGE
    seat: int | None = None
    leg: int = 1
    unfolded: set[str] = field(default_factory=set)


class Desk:
    """`waiting` holds files until the user says whether they belong to the open event."""

    def __init__(self, today: Callable[[], date] = date.today) -> None:
        self.today = today
        self.work: Work | None = None
        self.history: deque[Work | None] = deque(maxlen=UNDO_STEPS)
        self.sight = Sight()
        self.waiting: Parts | None = None
        self.lists = Parts()
        self.card: Tournament | None = None
        self.draft = ""
        self.error: Text | None = None
        self.rejected: Rejected | None = None
        self.storage_trouble: Text | None = None
        self.unreadable = ""
        self._results: Results | None = None

    @property
    def event(self) -> Tournament:
        return self.work.tournament if self.work else Tournament(())

    @property
    def results(self) -> Results:
        if self._results is None or self._results.event is not self.event:
            self._results = Results(self.event, self.today())
        return self._results

    @property
    def shows_elo(self) -> bool:
        return self.sight.scale == "elo" and self.results.has_elos

    def commit(self, work: Work | None) -> None:
        self.history.append(self.work)
        self.work, self.error, self.rejected = work, None, None

    def commit_if_ratable(self, work: Work) -> None:
        """Refuses a change that would leave an event unratable that could be rated before."""
        results = Results(work.tournament, self.today())
        if results.failure and not self.results.failure:
            raise results.failure
        self.commit(work)
        self._results = results

    def undo(self) -> None:
        if self.history:
            before, self.work = self.event, self.history.pop()
            self.error = self.rejected = None
            if [p.id for p in before.players] != [p.id for p in self.event.players]:
                self.sight = Sight(unfolded=self.sight.unfolded)

    def start(self, work: Work | None) -> None:
        self.commit(work)
        self.sight, self.waiting, self.card = Sight(), None, None

    def take(self, parts: Parts) -> None:
        """Opens or adds what was read, or leaves it `waiting` or as a `card` to be asked about."""
        self.error = self.waiting = self.card = None
        kinds = {reading.kind for reading in parts.readings}
        if Kind.CARD in kinds:
            self.card = combine(parts.readings).tournament
        elif not kinds and self.work is None:
            self.lists.lists += parts.lists
            self.lists.clubs |= parts.clubs
            self.error = LIST_WAITS
        elif self.work is None:
            self.open(parts)
        elif not kinds or (Kind.SAVED not in kinds and self._belongs(parts)):
            self.add(parts)
        elif not self.work.edited and min(kinds) <= Kind.EVENT:
            self.open(parts)
        else:
            self.waiting = parts

    def open(self, parts: Parts) -> None:
        lists, clubs = [*self.lists.lists, *parts.lists], self.lists.clubs | parts.clubs
        found = formats.assemble(Parts(parts.readings, lists, clubs=clubs, problems=parts.problems))
        self.start(Work(found.tournament, found.problems, found.doubts, bool(self.lists.lists)))
        self.lists = Parts()

    def add(self, parts: Parts) -> None:
        if self.work:
            self.commit(self.work.extended(formats.assemble(parts, onto=self.event)))
            self.waiting = None

    def _belongs(self, parts: Parts) -> bool:
        """Whether the parts tell of the open event: the same people, and no other results."""
        own, new = self.event, combine(parts.readings).tournament
        try:
            both = combine([Reading(own, kind=Kind.SAVED), *parts.readings]).tournament
        except InputError:
            return False
        shared_players = len(own.players) + len(new.players) - len(both.players)
        shares_a_game = len(both.games) < len(own.games) + len(new.games)
        is_part = all(reading.kind > Kind.EVENT for reading in parts.readings)
        same_date = None in (own.end, new.end) or own.end == new.end
        is_sequel = shares_a_game or is_part or not own.games
        return 2 * shared_players > len(new.players) and same_date and is_sequel
