"""HTML, spreadsheets and delimited text as rows of cells. An empty row ends a table."""

from __future__ import annotations

import csv
import io
import warnings
from dataclasses import dataclass, field
from html.parser import HTMLParser

from pydwz.formats.reading import MAX_COLUMNS, MAX_LIST_ROWS, check_count
from pydwz.formats.tables import spaced
from pydwz.formats.tables.columns import Row, is_header
from pydwz.notation.cells import whole
from pydwz.notation.values import plain, shortened
from pydwz.text import InputError, refusal

_LINES_TO_FIND_A_HEADER = 500
_MAX_CELLS = 6_000_000
_BLOCKS = {"p", "div", "br", "li", "caption", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}


def check_rows(count: int) -> None:
    check_count(count, MAX_LIST_ROWS, "Zeilen", "rows")


def from_text(text: str) -> list[Row]:
    """Split at the delimiter that makes some line a header; failing that, at spaces."""
    top = text.split("\n", _LINES_TO_FIND_A_HEADER)[:-1] or [text]
    for delimiter in "\t;,|":
        lines = (line for line in top if 0 < line.count(delimiter) < MAX_COLUMNS)
        if any(is_header(row) for line in lines for row in split(line, delimiter)):
            return split(text, delimiter)
    lines_of_text = [line for line in text.split("\n") if line.strip()]
    check_rows(len(lines_of_text))
    return spaced.rows(lines_of_text)


def split(text: str, delimiter: str) -> list[Row]:
    rows = []
    try:
        for raw in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
            if any(row := list(map(str.strip, raw))):
                rows.append(row)
                if len(rows) > MAX_LIST_ROWS:
                    check_rows(len(rows))
    except csv.Error as error:
        raise refusal(
            f"Die Tabelle ist nach Zeile {len(rows)} nicht lesbar ({error}).",
            f"The table cannot be read after row {len(rows)} ({error}).",
        ) from None
    return rows


def from_xlsx(data: bytes) -> list[Row]:
    import openpyxl

    rows: list[Row] = []
    cells = 0
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                # The size that a sheet states is often wrong.
                sheet.reset_dimensions()
                for row in (
                    sheet.iter_rows(values_only=True) if sheet.sheet_state == "visible" else ()
                ):
                    cells += len(row) + 1
                    check_count(cells, _MAX_CELLS, "Zellen", "cells")
                    if any(texts := ["" if cell is None else _cell(str(cell)) for cell in row]):
                        rows.append(texts)
                rows.append([])
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do.
        raise refusal(
            "Die Excel-Datei ist beschädigt.", f"The Excel file is damaged ({shortened(error)})."
        ) from error
    return rows


def _cell(text: str) -> str:
    return " ".join((text if text.isascii() else plain(text)).split())


def from_html(text: str) -> list[Row]:
    parser = _Tables()
    try:
        # Never closed: on a tag that does not end, `close` takes quadratic time.
        parser.feed(text + "</table><p>")
    except (AssertionError, ValueError):
        raise refusal("Das HTML ist beschädigt.", "The HTML is damaged.") from None
    while parser.open:
        parser.close_table()
    if any(map(is_header, parser.rows)):
        return parser.rows
    return from_text(plain("".join(parser.prose)))


@dataclass
class _OpenTable:
    rows: list[Row] = field(default_factory=list)
    row: Row = field(default_factory=list)
    cell: list[str] | None = None
    span: int = 1
    rowspan: int = 1
    # For each column that a cell from above reaches into, the last row it covers.
    covered: dict[int, int] = field(default_factory=dict)
    number: int = 0

    def close_cell(self) -> None:
        if self.cell is None:
            return
        while self.covered.get(len(self.row), -1) >= self.number:
            self.row.append("")
        check_count(len(self.row), MAX_COLUMNS, "Spalten", "columns")
        if self.rowspan > 1:
            columns = range(len(self.row), len(self.row) + self.span)
            self.covered.update(dict.fromkeys(columns, self.number + self.rowspan - 1))
        self.row += [_cell("".join(self.cell))] + [""] * (self.span - 1)
        self.cell = None

    def close_row(self) -> None:
        self.close_cell()
        if any(self.row):
            self.rows.append(self.row)
            check_rows(len(self.rows))
        self.number += bool(self.row)
        self.row = []


class _Tables(HTMLParser):
    """Collects all tables, and the text between them as rows of one cell."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.open: list[_OpenTable] = []
        self.prose: list[str] = []
        self.line_start = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # A selection on the clipboard may begin in the middle of a table.
        if tag == "table" or (tag in ("tr", "td", "th") and not self.open):
            self.end_line()
            self.open.append(_OpenTable())
        if tag in ("td", "th"):
            table = self.open[-1]
            table.close_cell()
            table.cell, table.span, table.rowspan = [], 1, 1
            for name, value in attrs:
                if name == "colspan":
                    table.span = min(whole(value or "") or 1, 50)
                elif name == "rowspan":
                    table.rowspan = whole(value or "") or 1
        elif tag == "tr":
            self.end_line()
            self.open[-1].close_row()
        elif tag in _BLOCKS:
            self.end_block()

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_block()
        elif self.open and tag in ("td", "th"):
            self.open[-1].close_cell()
        elif self.open and tag == "table":
            self.close_table()

    def handle_data(self, data: str) -> None:
        if self.cdata_elem:
            return
        if self.open and (cell := self.open[-1].cell) is not None:
            cell.append(data)
        elif not (self.open and data.isspace()):
            self.prose.append(data)

    def end_block(self) -> None:
        if self.open and (cell := self.open[-1].cell) is not None:
            cell.append(" ")
        else:
            self.end_line()

    def end_line(self) -> None:
        if line := _cell("".join(self.prose[self.line_start :])):
            self.rows.append([line])
            self.prose.append("\n")
        self.line_start = len(self.prose)

    def close_table(self) -> None:
        table = self.open.pop()
        table.close_row()
        outer = self.open[-1].cell if self.open else None
        if outer is not None and len(table.rows) <= 1:
            # chess-results wraps a single result in a table of its own.
            outer += [" ".join(row)[:200] for row in table.rows]
        else:
            self.rows += [*table.rows, []]
