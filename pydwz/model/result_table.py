"""Lets anything that has records print as a table, in a terminal and in a notebook."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

Record = dict[str, Any]
MOST_ROWS_SHOWN = 200


class Tabular(ABC):
    """Give it `records()` and a `caption`. A dataclass needs `repr=False` to keep this `repr`."""

    @abstractmethod
    def records(self) -> list[Record]:
        """Flat dicts of text, numbers and None, as `pandas.DataFrame` and `json` take them."""

    @property
    @abstractmethod
    def caption(self) -> str:
        """What this is, in one line."""

    @property
    def footnotes(self) -> list[str]:
        """What to know besides, shown under the table."""
        return []

    def shown_records(self) -> list[Record]:
        """The rows to display, where a reader wants others than a program does."""
        return self.records()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {_cell(self.caption)}>"

    def __str__(self) -> str:
        rows, is_text, notes = self._display()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = (
            "  ".join(
                cell.ljust(width) if left else cell.rjust(width)
                for cell, width, left in zip(row, widths, is_text, strict=True)
            ).rstrip()
            for row in rows
        )
        return "\n".join((_cell(self.caption), *lines, *notes))

    def _repr_html_(self) -> str:
        # Imported late: the browser's calculator starts without it.
        from xml.etree.ElementTree import Element, SubElement, tostring

        rows, is_text, notes = self._display()
        whole = Element("div")
        table = SubElement(whole, "table")
        SubElement(table, "caption").text = _cell(self.caption)
        for part, tag, part_rows in (("thead", "th", rows[:1]), ("tbody", "td", rows[1:])):
            group = SubElement(table, part)
            for row in part_rows:
                line = SubElement(group, "tr")
                for cell, left in zip(row, is_text, strict=True):
                    style = "text-align:left" if left else "text-align:right"
                    SubElement(line, tag, style=style).text = cell
        for note in notes:
            SubElement(whole, "p").text = note
        return tostring(whole, encoding="unicode", method="html")

    def _display(self) -> tuple[list[list[str]], list[bool], list[str]]:
        """The rows under their headings, which columns hold text, and the notes."""
        records = self.shown_records()
        shown, hidden = records[:MOST_ROWS_SHOWN], len(records) - MOST_ROWS_SHOWN
        columns = {
            name: [record.get(name) for record in shown]
            for name in dict.fromkeys(name for record in shown for name in record)
        }
        filled = {name: values for name, values in columns.items() if any(map(_cell, values))}
        cells = ([_cell(name), *_cells(values)] for name, values in filled.items())
        is_text = [any(isinstance(value, str) for value in values) for values in filled.values()]
        notes = [f"... and {hidden} more in records()"] * (hidden > 0) + self.footnotes
        return [list(row) for row in zip(*cells, strict=True)], is_text, list(map(_cell, notes))


def _cells(values: list[Any]) -> list[str]:
    """A column's fractions share their number of decimals: as few as will do, at most three."""
    fractions = [value for value in values if isinstance(value, float)]
    decimals = next((n for n in range(3) if all(round(v, n) == round(v, 3) for v in fractions)), 3)
    return [f"{v:z.{decimals}f}" if isinstance(v, float) else _cell(v) for v in values]


def _cell(value: object) -> str:
    """Names must not steer a terminal."""
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return "".join(letter if letter.isprintable() else " " for letter in str(value))
