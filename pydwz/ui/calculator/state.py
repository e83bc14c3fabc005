"""What a form says: the entry and its results, or every mistake at its field."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TypeVar

from pydwz import calculator
from pydwz.calculator import Entry, OwnGame
from pydwz.dwz import REFORM, OldScaleError, PlayerResult, rules_for, uplift
from pydwz.dwz.event import check_carried, check_on
from pydwz.dwz.scale import LOWEST_LIKELY_DWZ
from pydwz.elo import EloRecord
from pydwz.model import RatingResult
from pydwz.notation.account import QuestionError
from pydwz.notation.carried import EarlierGame, carried_of, check_earlier
from pydwz.notation.link import YearAsIndexError, check_elo, missing_digit, named, read_player
from pydwz.notation.values import read_rating, write_rating
from pydwz.text import InputError, Text
from pydwz.ui.calculator.form import Form, Row, Table, is_lifted, read_earlier_row, read_row, spread

T = TypeVar("T")


@dataclass(frozen=True)
class Mistake:
    """A message for a field, or a row's field, with the uplift to `offer` or a `question`.

    `after` is the event's end, for carried games that were played after it.
    """

    text: Text
    field: str
    table: Table | None = None
    row: int | None = None
    offer: str | None = None
    question: QuestionError | None = None
    is_year: bool = False
    after: date | None = None


@dataclass
class State:
    """`entry` is None if a mistake touches the result. `games` and `earlier` go by the rows.

    `dwz` and `elo` are empty, or hold the result and perhaps those after a win, a draw and a loss
    in `next_game`, the first pending game that can count, whose opponent may be assumed.
    """

    form: Form
    today: date
    entry: Entry | None = None
    games: list[tuple[OwnGame, ...]] = field(default_factory=list)
    earlier: list[tuple[EarlierGame, ...]] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    next_game: tuple[int, OwnGame] | None = None
    dwz: list[PlayerResult] = field(default_factory=list)
    elo: list[EloRecord] = field(default_factory=list)
    converted: str | None = None

    def refuse(self, error: InputError, field: str | None = None) -> None:
        place, is_year = field or error.field or "dwz", isinstance(error, YearAsIndexError)
        self.mistakes.append(Mistake(error.text, place, is_year=is_year))

    @property
    def end(self) -> date:
        return (self.entry and self.entry.end) or self.today

    @property
    def results(self) -> list[RatingResult]:
        return [*self.dwz[:1], *self.elo[:1]]

    @property
    def without_elo(self) -> list[int]:
        """Where only the Elo is asked for, the opponents' ratings that were typed as a DWZ."""
        games = self.entry.games if self.entry and self.entry.elo_only else ()
        return [game.dwz for game in games if game.dwz and not game.elo]

    @property
    def needs_own_elo(self) -> int | None:
        """The DWZ from which the old rules took the Elo, if that applies and none is given."""
        least = rules_for(self.end).elo_from
        entry = self.entry
        return least if least and entry and not entry.elo and (entry.dwz or 0) >= least else None

    @property
    def unlifted(self) -> list[int]:
        """After one DWZ was uplifted, the others that would change if they were old too."""
        lifted = self.form["fields"].get("lifted")
        if not (lifted and self.entry) or self.end < REFORM:
            return []
        rows = zip(self.form["rows"], self.games, strict=False)
        ratings = [game.dwz for row, games in rows for game in games if not is_lifted(row, game)]
        own = [] if lifted == "own" else [self.entry.dwz]
        return [rating for rating in own + ratings if rating and uplift(rating)[0] != rating]


def _check_scale(dwz: int | None, end: date) -> None:
    try:
        check_on(end, dwz)
    except OldScaleError:
        if dwz and dwz < LOWEST_LIKELY_DWZ:
            raise missing_digit(dwz, "dwz") from None
        raise


def _read_rows(
    state: State, table: Table, rows: list[Row], read: Callable[[Row], tuple[T, ...]]
) -> list[tuple[T, ...]]:
    found: list[tuple[T, ...]] = [()] * len(rows)
    for number, row in enumerate(rows):
        try:
            found[number] = read(row)
        except InputError as error:
            place = error.field if error.field in ("elo", "end") else "dwz"
            question = error if isinstance(error, QuestionError) else None
            state.mistakes.append(Mistake(error.text, place, table, number, question=question))
    return found


def is_after(games: tuple[EarlierGame, ...], end: date) -> bool:
    return bool(games) and all(game.end and game.end > end for game in games)


def _check(state: State, entry: Entry) -> None:
    """Adds the mistakes that depend on the event's end."""
    end = entry.end or state.today
    floor = rules_for(end).floor and not entry.elo_only

    def check(games: tuple[OwnGame, ...], table: Table | None, row: int | None) -> None:
        try:
            for game in games:
                check_elo(game.elo, end, stands_in=not (game.dwz or entry.elo_only))
                if floor and game.dwz:
                    _check_scale(game.dwz, end)
        except InputError as error:
            old = isinstance(error, OldScaleError) and len(games) == 1 and games[0].dwz
            offer = write_rating(*uplift(old, None if table else entry.index)) if old else None
            state.mistakes.append(Mistake(error.text, error.field or "dwz", table, row, offer))

    check((OwnGame(entry.dwz, entry.elo.elo if entry.elo else None),), None, None)
    for number, games in enumerate(state.games):
        check(games, "rows", number)
    for number, earlier in enumerate(() if entry.dwz else state.earlier):
        try:
            for each in earlier:
                check_earlier(each.end, end)
                if each.game.dwz and each.game.dwz < LOWEST_LIKELY_DWZ:
                    raise missing_digit(each.game.dwz, "dwz")
            for carried in carried_of(earlier):
                check_carried(carried)
        except InputError as error:
            place = "end" if error.field == "carried" and not earlier[1:] else "dwz"
            after = end if is_after(earlier, end) else None
            state.mistakes.append(Mistake(error.text, place, "earlier", number, after=after))


def _is_unfinished(row: Row) -> bool:
    """A rating that is still being typed, with no result yet, cannot change the result."""
    texts = (row["dwz"].strip(), row["elo"].strip())
    return not row["result"] and all(re.fullmatch(r"\d{0,3}", text) for text in texts)


def _read_entry(state: State) -> Entry | None:
    rows = state.form["rows"]
    for number in range(len(rows)):
        rows = spread(rows, number)
    tables = {"rows": rows, "earlier": state.form["earlier"]}
    state.games = _read_rows(state, "rows", rows, read_row)
    state.earlier = _read_rows(state, "earlier", tables["earlier"], read_earlier_row)
    try:
        entry = read_player(state.form["fields"], ())
    except ExceptionGroup as group:
        for error in group.exceptions:
            if isinstance(error, InputError):
                state.refuse(error)
        return None
    _check(state, entry)
    for each in state.mistakes:
        if not each.table or each.row is None or not _is_unfinished(tables[each.table][each.row]):
            return None
        (state.games if each.table == "rows" else state.earlier)[each.row] = ()
    carried = () if entry.dwz else carried_of(each for row in state.earlier for each in row)
    games = tuple(game for games in state.games for game in games)
    try:
        games = named(games, state.form["fields"].get("names", ""))
    except InputError as error:
        state.refuse(error, "games")
    return replace(entry, games=games, carried=carried + entry.carried)


def _calculate(state: State, entry: Entry) -> None:
    pending = (
        (number, game)
        for number, game in enumerate(calculator.paired(entry).games)
        if game.score is None and (game.elo or (game.dwz and not entry.elo_only))
    )
    state.next_game, entries = next(pending, None), [entry]
    if state.next_game:
        number, game = state.next_game
        others = replace(entry, games=entry.games[:number] + entry.games[number + 1 :])
        entries += calculator.after_next_game(others, game)
    dwz = [] if entry.elo_only else calculator.calculate_many(entries, state.today)
    elo = [record for each in entries if (record := calculator.calculate_elo(each, state.today))]
    state.dwz, state.elo = dwz, elo


def read(form: Form, today: date) -> State:
    """Finds every mistake at once, so that each can be marked at its field."""
    state = State(form, today)
    state.entry = entry = _read_entry(state)
    if entry and (entry.dwz or entry.size or entry.elo or form["fields"].get("first")):
        try:
            _calculate(state, entry)
        except InputError as error:
            state.entry = None
            state.refuse(error)
    try:
        dwz, index = read_rating(form["fields"].get("old", ""), "old")
        state.converted = write_rating(*uplift(dwz, index)) if dwz else None
    except InputError as error:
        state.refuse(error, "old")
    return state
