"""Excel's .xlsx and LibreOffice's .ods as rows of cells. An empty row ends each sheet."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from xml.etree import ElementTree

from pydwz.formats.reading import MAX_COLUMNS
from pydwz.formats.tables import size
from pydwz.formats.tables.rows import grid
from pydwz.formats.tables.table import NO_VALUE, Line
from pydwz.notation import titles
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

Sheet = tuple[str, Iterable[tuple[int, Sequence[object]]]]

# A formula whose value is an empty text has the type "str".
_WITHOUT_VALUE = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_SAMPLE = 10_000
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def from_workbook(data: bytes) -> list[Line]:
    rows: list[Line] = []
    cells = 0
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        with warnings.catch_warnings(action="ignore"):
            is_ods = "content.xml" in archive.namelist()
            sheets = list(_ods(archive) if is_ods else _xlsx(archive, data))
            *_, others, most = 0, 0, *sorted(map(_values_in, _worksheets(archive)))
            for name, sheet in sheets:
                start, filled = len(rows), 0
                shown = shortened(name)
                part = Text(f"Blatt {shown}", f"sheet {shown}") if len(sheets) > 1 else None
                if part and (titles.leg_in(name) or titles.round_in(name)):
                    rows.append(Line([name], 0, part))
                for number, values in sheet:
                    if len(values) > MAX_COLUMNS:
                        beyond = values[MAX_COLUMNS:]
                        grid.check_columns(len(values) * (beyond.count(None) < len(beyond)))
                    row = Line(map(_text, values[:MAX_COLUMNS]), number, part)
                    grid.check_cells(cells := cells + len(row) + len(values) // 20 + 1)
                    while row and not row[-1]:
                        row.pop()
                    if row:
                        rows.append(row)
                    # A sheet that has outgrown all the others is the one with the `most` values.
                    if most and (filled := filled + len(row) - row.count("")) > others + _SAMPLE:
                        size.check_first(rows[start:], most / filled)
                        most = 0
                rows.append(Line(part=part))
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do.
        raise refusal(
            "Die Tabellendatei ist beschädigt.", f"The workbook is damaged ({shortened(error)})."
        ) from error
    return rows


def _text(value: object) -> str:
    if isinstance(value, str):
        return grid.tidy(value)
    if isinstance(value, datetime):
        return str(value.date())
    return "" if value is None else str(value)


def _worksheets(archive: zipfile.ZipFile) -> Iterator[bytes]:
    return (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))


def _values_in(worksheet: bytes) -> int:
    return worksheet.count(b"</v>") + worksheet.count(b"</is>")


def _xlsx(archive: zipfile.ZipFile, data: bytes) -> Iterator[Sheet]:
    import openpyxl

    def sheets(data_only: bool) -> Iterator[tuple[str, Iterator[Sequence[object]]]]:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
        for sheet in book.worksheets:
            # The size that a sheet states is often wrong.
            sheet.reset_dimensions()
            if sheet.sheet_state == "visible":
                yield sheet.title, sheet.iter_rows(values_only=True)

    def marked(values: Sequence[object], formulas: Sequence[object]) -> Sequence[object]:
        return [NO_VALUE if v is None and f else v for v, f in zip(values, formulas, strict=True)]

    if any(b"<f" in file and _WITHOUT_VALUE.search(file) for file in _worksheets(archive)):
        for (name, values), (_, formulas) in zip(sheets(True), sheets(False), strict=True):
            yield name, enumerate(map(marked, values, formulas), 1)
    else:
        yield from ((name, enumerate(values, 1)) for name, values in sheets(True))


def _ods(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    content = archive.read("content.xml")
    if b"<!DOCTYPE" in content[:2000]:
        raise ValueError("DOCTYPE")
    for sheet in ElementTree.fromstring(content).iterfind(f".//{_OFFICE}spreadsheet/{_TABLE}table"):
        yield sheet.get(f"{_TABLE}name", ""), _ods_rows(sheet)


def _ods_rows(sheet: ElementTree.Element) -> Iterator[tuple[int, Sequence[object]]]:
    """Equal neighbours are stored once with their count, which for blanks may be a million."""
    number = 1
    for row in sheet.iter(f"{_TABLE}table-row"):
        values: list[str] = []
        width = 0
        for cell in row:
            count = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if value := _ods_value(cell):
                grid.check_columns(width + count)
                values += [""] * (width - len(values)) + [value] * count
            width += count
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if values:
            grid.check_rows(number + repeats)
            yield from ((number + step, values) for step in range(repeats))
        number += repeats


def _ods_value(cell: ElementTree.Element) -> str:
    if stored := cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}date-value", "")[:10]:
        return stored
    paragraphs = cell.findall(f"{_TEXT}p")
    if not paragraphs and cell.get(f"{_TABLE}formula") and not cell.get(f"{_OFFICE}value-type"):
        return NO_VALUE
    for gap in cell.iter(f"{_TEXT}s"):
        gap.text = " "
    return " ".join("".join(paragraph.itertext()) for paragraph in paragraphs)
