"""The DSB portal's official figures: an event's evaluation, and a player's history."""

from __future__ import annotations

import re
from contextlib import suppress

from pydwz.formats.reading import History, HistoryRow, Kind, PortalFigures, Reading, check_players
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.by_player.standings import entries_of, players_in
from pydwz.formats.tables.players import DETAILS
from pydwz.formats.tables.table import Line, Table
from pydwz.notation import cells, results
from pydwz.notation.account import Reason
from pydwz.notation.headings import is_total
from pydwz.text import InputError

_FIGURES = (
    *("old_dwz", "new_dwz", "result", "points", "games"),
    *("expected", "factor", "average", "performance"),
)
_HISTORY_OF = re.compile(r"(?:DWZ-)?Karteikarte:?(?: von| für)? (.+)")


def figure(cell: str) -> float | None:
    is_number = re.fullmatch(r"[0-9]{0,4}[.,]?[0-9]{1,4}", cell)
    return float(cell.replace(",", ".")) if is_number else None


def _printed(row: Line, columns: dict[str, int]) -> PortalFigures:
    told = dict.fromkeys(_FIGURES, "") | {role: row[at] for role, at in columns.items()}
    points, _, games = (told["result"] or told["points"]).partition("/")
    try:
        old, new = (cells.rating_and_index(told[role]) for role in ("old_dwz", "new_dwz"))
    except InputError as error:
        raise row.error(error.text) from None
    return PortalFigures(
        *old,
        *new,
        points=results.points(points),
        games=cells.whole(games or told["games"]),
        expected=figure(told["expected"]),
        factor=figure(told["factor"]),
        average=cells.whole(told["average"]) or None,
        performance=cells.whole(told["performance"]) or None,
    )


def read_evaluation(table: Table, account: Account) -> Reading:
    """Turnierauswertung: the players as before the event, and what it made of each."""
    columns = table.columns()
    account.note_columns(table, table.all(*DETAILS, *_FIGURES))
    rows = [entry[0] for entry in entries_of(table, account, [])]
    check_players(len(rows))
    # The portal's numbers are no start numbers.
    ids = [f"p{number}" for number in range(1, len(rows) + 1)]
    event = table.title.event(players_in(rows, columns, ids))
    printed = {id_: _printed(row, columns) for id_, row in zip(ids, rows, strict=True)}
    problems, set_aside = account.close()
    return Reading(event, problems, Kind.PARTICIPANTS, set_aside, printed)


def read_history(table: Table, account: Account) -> History:
    """Karteikarte, which prints the newest evaluation first."""
    columns = table.columns()
    account.note_columns(table, table.all("number", "year", "event", *_FIGURES))
    for row in table.rows:
        # Copied as text, the uplift's row loses the cells that its name spans.
        if 2 < len(row) < len(table.header) and "Umstufung" in row.text:
            with suppress(InputError):
                last = next(filter(None, reversed(row)))
                if cells.rating(last):
                    name = next(cell for cell in row if "Umstufung" in cell)
                    row[:] = [*row[: row.index(name)], *[""] * len(table.header)][
                        : len(table.header)
                    ]
                    row[columns["event"]], row[columns["new_dwz"]] = name, last
    found: list[tuple[int | None, HistoryRow]] = []
    seen: dict[tuple[str, ...], Line] = {}
    for row in account.entries(table):
        is_note = row.is_caption or not any(map(str.isdigit, row.text))
        if is_note and "Umstufung" not in row.text:
            account.pass_over(row)
        elif is_total(row.text):
            account.note(row, Reason.TOTAL)
        elif seen.setdefault(tuple(row), row) is not row:
            account.repeat(row, seen[tuple(row)])
        else:
            name = row[columns["event"]] or next((c for c in row if "Umstufung" in c), "")
            day = cells.day(name) if "Umstufung" in name else None
            year = cells.whole(row[columns["year"]]) if "year" in columns else None
            entry = HistoryRow(name[:200], day.year if day else year, _printed(row, columns), day)
            found.append(
                (cells.whole(row[columns["number"]]) if "number" in columns else None, entry)
            )
    order = [number for number, _ in found if number] or [row.year for _, row in found if row.year]
    is_oldest_first = len(order) > 1 and order[0] < order[-1]
    rows = tuple(row for _, row in (found if is_oldest_first else reversed(found)))
    titled = (of[1] for line in table.above if (of := _HISTORY_OF.fullmatch(line.text)))
    name = table.facts.get("name") or next(titled, table.title.name)
    return History(name[:100], rows)
