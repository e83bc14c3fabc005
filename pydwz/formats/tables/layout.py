"""Finds the tables among a source's rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from pydwz.formats.tables.account import Account
from pydwz.formats.tables.context import put_in_context
from pydwz.formats.tables.list_days import date_lists, return_feet
from pydwz.formats.tables.rows import grid
from pydwz.formats.tables.table import Line, Table, has_letters, is_rating
from pydwz.notation import cells, results, titles
from pydwz.notation.account import Reason
from pydwz.notation.captions import are_clubs
from pydwz.notation.headings import NAMES, heading, is_header, is_total, role

_DECIMALS = {"", "0", "00", "5", "25", "50", "75"}


def tables_in(rows: list[Line], account: Account) -> list[Table]:
    """Rows under no known header form tables too, with an empty `printed_header`."""
    return_feet(blocks := list(_blocks(rows, account)))
    parts = [table for block in blocks for table in _side_by_side(block)]
    for table in parts:
        if not table.has("evaluated"):
            _widen(table)
        grid.check_cells(len(table.header) * len(table.rows))
    date_lists(parts)
    tables: list[Table] = []
    for table in parts:
        if tables and _continues(tables[-1], table):
            account.note(table.header, Reason.HEADING)
            tables[-1].rows += table.rows
        else:
            tables.append(table)
    put_in_context(tables)
    return tables


def _blocks(rows: list[Line], account: Account) -> Iterator[Table]:
    table: Table | None = None
    last_table: Table | None = None
    above: list[Line] = []
    facts: dict[str, str] = {}
    is_list = begins_sheet = False

    def start(header: Line) -> Table:
        nonlocal above, facts, begins_sheet
        for line in above:
            account.pass_over(line)
            facts.update(_facts(line))
        found = Table(header, above[-200:], facts=facts, begins_sheet=begins_sheet)
        above, facts, begins_sheet = [], {}, False
        return found

    for row in rows:
        if not row:
            if table:
                # The last lines of a page's table or a sheet are its own, and head no other.
                part = table.header.part
                own = [line for line in above if part and line.part is part]
                table.rows += own
                above, last_table = above[len(own) :], table
                yield table
            table, is_list, begins_sheet = None, False, begins_sheet or bool(row.part)
        elif table and is_list:
            table.rows.append(row)
        elif row.is_caption:
            # A card's result may fall onto a line of its own, and a rating may lack its result.
            text = row.text
            is_cell = is_rating(text) or (len(text) < 6 and results.own_score(text))
            is_footnote = text.startswith("*") and not text.endswith("*")
            (table.rows if table and (is_cell or is_footnote) and not above else above).append(row)
        elif table and not table.rows and not above and (both := _two_rows(table.header, row)):
            account.note(row, Reason.HEADING)
            table.set_header(both)
        elif is_header(row) and not _is_fact(row):
            grid.check_columns(len(row))
            if table and table.rows and _is_a_heading(table.rows[-1]):
                last = table.rows.pop()
                above.insert(0, last.holding([" | ".join(filter(None, last))]))
            if table and (table.rows or table.printed_header is None):
                yield table
            table = start(_spread(row))
            is_list = table.has("evaluated")
        elif table and above and any(_starts_anew(line.text) for line in above):
            yield table
            earlier, table = table, start(table.header.holding(table.header))
            table.printed_header, table.rows = earlier.printed_header, [row]
            table.is_understood = earlier.is_understood
        elif table:
            table.rows += [*above, row]
            above = []
        elif _is_fact(row) or is_total(row.text):
            above.append(row)
        else:
            table = start(row.holding([]))
            table.printed_header, table.rows = (), [row]
    if last_table := table or last_table:
        last_table.below = above
    if table:
        yield table
    start(Line())


def _is_a_heading(row: Line) -> bool:
    """A round, with a date or a remark in another cell."""
    first, *others = filter(None, row)
    is_short = len(others) == 1 and not (is_rating(others[0]) or row.tells_of_a_game())
    return is_short and bool(titles.round_in(first))


def _spread(header: Line) -> Line:
    """nuLiga heads three columns with one cell, whose span is lost in text."""
    if "Tag Datum Zeit" in header:
        at = header.index("Tag Datum Zeit")
        header[at : at + (1 if any(header[at + 1 : at + 3]) else 3)] = header[at].split()
    return header


def _starts_anew(line: str) -> bool:
    name = titles.name_in(line)
    return titles.names_an_event(name) or titles.names_a_group(name) or bool(titles.leg_in(line))


def _is_fact(row: Line) -> bool:
    filled = list(filter(None, row))
    if all(label.endswith(":") for label in filled[::2]):
        return not all(value.endswith(":") for value in filled[1::2])
    if all(map(titles.round_in, filled)):
        return True
    if len(filled) != 2 or role(filled[1]) or not has_letters(filled[0]) or are_clubs(*filled):
        return False
    is_label = role(filled[0]) or filled[0].lower().startswith(("rating", "year of", "elo"))
    return bool(is_label) or not (row.tells_of_a_game() or is_rating(filled[1]))


def _facts(line: Line) -> Iterator[tuple[str, str]]:
    filled = line.text.split(":", 1) if line.is_caption else list(filter(None, line))
    for label, value in zip(filled[::2], filled[1::2], strict=False):
        yield label.lower().rstrip(": "), value.strip()


def _two_rows(upper: Line, lower: Line) -> list[str] | None:
    """One header from two: rounds' numbers under "Runde", or "Name" and "DWZ" under "Weiß"."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    numbers = [cells.whole(cell) for cell in lower if cell]
    is_count = numbers == list(range(1, len(numbers) + 1))
    if is_count and not any(below for top, below in pairs if role(top) in NAMES):
        return [below or top for top, below in pairs]
    if "" not in upper or upper == lower or not is_header(lower):
        return None
    header, side = [], ""
    for top, below in pairs:
        side = (top if heading(top).role == "side" else "") if top else side
        header.append(f"{below} {side}".strip() if below else top)
    return header


def _side_by_side(table: Table) -> list[Table]:
    header = table.header
    first = next(filter(None, header), "")
    starts = [at for at, cell in enumerate(header) if cell == first]
    if len(starts) < 2:
        return [table]
    parts = []
    for start, stop in pairwise([0, *starts[1:], None]):
        part = replace(table, header=header.holding(header[start:stop]), meanings={})
        names = len(part.all(*NAMES))
        if not (names > 1 or (names and part.has("game", "rank"))):
            return [table]
        parts.append((part, start, stop))
    for part, start, stop in parts:
        part.rows = [row.holding(row[start:stop]) for row in table.rows if any(row[start:stop])]
        own = (line.holding(line[start:stop]) for line in table.above if not line.is_caption)
        part.above = [*(line for line in table.above if line.is_caption), *filter(any, own)]
    return [part for part, _, _ in parts]


def _widen(table: Table) -> None:
    """Give a blank heading to each column that has none. A stray cell makes no column."""
    width = len(table.header)
    rows = [row for row in table.rows if not row.is_caption]
    if table.printed_header == () and not width:
        table.set_header([""] * max(map(len, rows), default=0))
        table.is_understood = False
        top = table.rows[0]
        is_worded = all(has_letters(c) or len(c) < 3 for c in top) and not top.tells_of_a_game()
        if (
            len(rows) > 1
            and is_worded
            and has_letters(next(filter(None, top)))
            and not _is_a_pairing(top, rows[1:])
        ):
            table.printed_header = tuple(table.rows.pop(0))
            table.set_header([*top, *table.header[len(top) :]])
        return
    last = max((at for at, text in enumerate(table.header) if text), default=width - 1)
    if last < width - 1 and len(rows) > 2 and table.roles[last] != "game":
        strays = [row for row in rows if any(row[last + 1 : width])]
        if len(strays) == 1 and results.own_score(strays[0][last + 1]) and not table.has("board"):
            table.set_header(table.header[: (width := last + 1)])
    wider = [row for row in rows if len(row) > width]
    if len(wider) > 1 and 2 * len(wider) > len(rows):
        usual = Counter(map(len, wider)).most_common(1)[0][0]
        if not all(row[-1] in _DECIMALS for row in wider):
            table.set_header([*table.header, *[""] * (usual - width)])


def _is_a_pairing(row: Line, below: list[Line]) -> bool:
    """Whether a first row without a result is a game or match to come, and no unknown header."""
    names = list(filter(has_letters, row))
    if len(names) != 2 or any(map(role, names)):
        return False
    is_open = any(
        not cell.strip("-:*") and results.is_result_or_score(other)
        for line in below[:20]
        for cell, other in zip_longest(row, line, fillvalue="")
    )
    return is_open or "-" in row or ":" in row or are_clubs(*names)


def _continues(earlier: Table, table: Table) -> bool:
    """A header that is repeated on each printed page starts no new table."""
    if table.fault or earlier.fault:
        return False
    if table.header != earlier.header or not table.is_understood or table.printed_header == ():
        return False
    if len(table.all(*NAMES)) != 1 or not (table.rows and earlier.rows):
        return not table.above and not earlier.rows
    if numbers := table.all("rank", "number", "round"):
        at = numbers[0]
        first, own = ("".join(found.rows[0][at : at + 1]) for found in (earlier, table))
        return own != first and cells.whole(own) != 1
    # Only a cross table's first row has the diagonal in its first column.
    if any(table.rows[0][at : at + 1] in (["x"], ["X"], ["*"]) for at in table.all("game")[:1]):
        return False
    if earlier.day != table.day:
        return False
    return not any(titles.name_in(line.text) or titles.leg_in(line.text) for line in table.above)
