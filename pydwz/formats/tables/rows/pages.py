"""HTML as rows of cells. Text outside the tables becomes rows of one cell."""

from __future__ import annotations

from dataclasses import dataclass, field
from html.parser import HTMLParser

from pydwz.formats.reading import MAX_COLUMNS
from pydwz.formats.tables.rows import grid, spaced
from pydwz.formats.tables.rows.grid import tidy
from pydwz.formats.tables.table import Line
from pydwz.notation.cells import whole
from pydwz.notation.headings import is_header
from pydwz.notation.values import plain
from pydwz.text import InputError, Text, refusal

_HEADINGS = {"caption", "h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"p", "div", "br", "li", "title", "dt", "dd", *_HEADINGS}
# Two kinds of white space that mark, within collected text, where a block and a heading begin.
_BLOCK, _HEADING = "\x1e", "\x1f"
_TEXT = Text("Text", "text")


def from_html(text: str) -> list[Line]:
    """An empty row ends each table."""
    parser = _Page()
    try:
        # Never closed: on a tag that does not end, `close` takes quadratic time.
        parser.feed(text + "</pre></table>")
    except InputError:
        raise
    except (AssertionError, ValueError):
        raise refusal("Das HTML ist beschädigt.", "The HTML is damaged.") from None
    while parser.open:
        parser.close_table()
    parser.add_text(parser.prose)
    rows = parser.rows
    if any(map(is_header, rows)):
        return rows
    tables = [row for row in rows if len(row) != 1]
    as_text = spaced.rows([row for row in rows if len(row) == 1])
    return [*as_text, Line(), *tables] if as_text else rows


@dataclass
class _OpenTable:
    part: Text
    rows: list[Line] = field(default_factory=list)
    row: list[str] = field(default_factory=list)
    cell: list[str] | None = None
    span: int = 1
    rowspan: int = 1
    # For each column that a cell from above reaches into, the last row it covers.
    covered: dict[int, int] = field(default_factory=dict)
    number: int = 1
    is_layout: bool = False

    def close_cell(self) -> None:
        if self.cell is None:
            return
        row = self.row
        while self.covered and self.covered.get(len(row), 0) >= self.number:
            row.append("")
        if len(row) > MAX_COLUMNS:
            grid.check_columns(len(row))
        if self.rowspan > 1:
            columns = range(len(row), len(row) + self.span)
            self.covered.update(dict.fromkeys(columns, self.number + self.rowspan - 1))
        row.append(tidy("".join(self.cell)))
        if self.span > 1:
            row += [""] * (self.span - 1)
        self.cell = None

    def close_row(self) -> None:
        if any(self.row):
            self.rows.append(Line(self.row, self.number, self.part))
            grid.check_rows(len(self.rows))
        self.number += bool(self.row)
        self.row = []


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Line] = []
        self.open: list[_OpenTable] = []
        self.prose: list[str] = []
        self.preformatted: list[str] | None = None
        self.tables = self.lines = self.cells = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_cell = tag == "td" or tag == "th"
        # A selection on the clipboard may begin in the middle of a table.
        if tag == "table" or (not self.open and (is_cell or tag == "tr")):
            self.tables += 1
            self.open.append(_OpenTable(Text(f"Tabelle {self.tables}", f"table {self.tables}")))
        if is_cell:
            table = self.open[-1]
            table.close_cell()
            table.cell, table.span, table.rowspan = [], 1, 1
            for name, value in attrs:
                if name == "colspan":
                    table.span = min(whole(value or "") or 1, 50)
                elif name == "rowspan":
                    table.rowspan = whole(value or "") or 1
        elif tag == "tr":
            self.close_row(self.open[-1])
        elif self.preformatted is not None:
            self.preformatted.append("\n" * (tag == "br"))
        elif tag == "pre":
            self.preformatted = []
        elif tag in _BLOCKS:
            self.handle_data(_BLOCK + _HEADING * (tag in _HEADINGS))

    def handle_endtag(self, tag: str) -> None:
        if self.open and (tag == "td" or tag == "th"):
            if self.open[-1].is_layout and self.open[-1].cell:
                self.add_text(self.open[-1].cell)
            self.open[-1].close_cell()
        elif tag in _BLOCKS and self.preformatted is None:
            self.handle_data(_BLOCK)
        elif self.open and tag == "table":
            self.close_table()
        elif tag == "pre" and self.preformatted is not None:
            text, self.preformatted = plain("".join(self.preformatted)), None
            self.tables += 1
            rows = grid.from_text(text)
            for row in rows:
                row.part = Text(f"Tabelle {self.tables}", f"table {self.tables}")
            self.add_table(rows)

    def handle_data(self, data: str) -> None:
        if self.cdata_elem:
            return
        if self.preformatted is not None:
            self.preformatted.append(data)
        elif self.open and (cell := self.open[-1].cell) is not None:
            cell.append(data)
        elif not self.open or data.strip("\r\n\t "):
            self.prose.append(data)

    def add_text(self, pieces: list[str]) -> None:
        for block in "".join(pieces).split(_BLOCK):
            if text := tidy(block):
                self.lines += 1
                self.rows.append(Line([text], self.lines, _TEXT))
                self.rows[-1].is_heading = block.startswith(_HEADING)
        pieces.clear()
        grid.check_rows(self.lines)

    def add_table(self, rows: list[Line]) -> None:
        """What stands before it in the tables that lay out the page comes first."""
        self.add_text(self.prose)
        for outer in self.open[-20:]:
            outer.is_layout = True
            self.rows += outer.rows
            outer.rows = []
            self.add_text([_BLOCK.join(outer.row)])
            outer.row = []
            self.add_text(outer.cell or [])
        self.rows += [*rows, Line()]

    def close_row(self, table: _OpenTable) -> None:
        """Spans make far more cells than the page has tags."""
        table.close_cell()
        self.cells += len(table.row)
        grid.check_cells(self.cells)
        table.close_row()

    def close_table(self) -> None:
        table = self.open.pop()
        self.close_row(table)
        outer = self.open[-1].cell if self.open else None
        if outer is not None and len(table.rows) <= 1 and all(len(row) < 4 for row in table.rows):
            # chess-results wraps a single result or name in a table of its own.
            outer += [row.text[:200] for row in table.rows]
        else:
            self.add_table(table.rows)
