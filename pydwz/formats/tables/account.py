"""The account that is kept of a source's rows and columns while its tables are read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pydwz.formats.tables.table import Line, Table, has_letters
from pydwz.notation.account import Answers, QuestionError, Reason, SetAside, ask, key_for
from pydwz.notation.headings import Heading, is_total
from pydwz.notation.lines import Unread
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text


class Account:
    """What one source set aside. If `is_lenient`, a faulty row is noted and reading goes on."""

    def __init__(self, answers: Answers, is_lenient: bool = False) -> None:
        self.answers, self.is_lenient = answers, is_lenient
        self.set_aside: list[SetAside] = []
        self.problems: list[Text] = []
        self.unread: Unread = []
        self.strays: list[Line] = []

    def note(self, row: Line, reason: Reason) -> None:
        self.set_aside.append(SetAside(row.place, shortened(row.text[:200]), reason))

    def remark(self, row: Line, cause: Text) -> None:
        self.problems.append(row.error(cause).text)

    def repeat(self, row: Line, first: Line) -> None:
        self.note(row, Reason.REPEAT)
        de, en = first.place.de, first.place.en
        self.remark(
            row, Text(f"wiederholt {de} und zählt einmal.", f"repeats {en} and counts once.")
        )

    def fail(self, row: Line, error: InputError) -> None:
        if isinstance(error, QuestionError):
            raise error
        if not self.is_lenient:
            raise row.error(error.text) from None
        self.unread.append((SetAside(row.place, shortened(row.text), Reason.UNREAD), error))

    def pass_over(self, row: Line, reason: Reason = Reason.TITLE) -> None:
        """For a row that fits no layout. One that tells of a game is asked about in the end."""
        if is_total(row.text):
            self.note(row, Reason.TOTAL)
        elif row.tells_of_a_game():
            self.strays.append(row)
        else:
            self.note(row, reason)

    def leave_out(self, table: Table, cause: Text) -> None:
        table.meanings.clear()
        top = table.header if table.printed_header != () else table.rows[0]
        self.note(top, Reason.UNREAD)
        self.remark(top, cause)

    def entries(self, table: Table) -> Iterator[Line]:
        """The rows, as wide as the header. Captions stay as they are."""
        width = len(table.header)
        for row in table.rows:
            if len(row) > width and not row.is_caption and any(extra := row[width:]):
                if not is_total(row.text) and not all(has_letters(c) or not c for c in extra):
                    self.fail(row, InputError(_too_wide(len(row), width)))
                    continue
                self.note(row.holding(extra), Reason.DETAIL)
            yield row if len(row) >= width else row.holding(row + [""] * (width - len(row)))

    def note_columns(self, table: Table, used: Iterable[int]) -> None:
        """The header, and each column that holds something and was not read."""
        if table.printed_header != ():
            self.note(table.header.holding(table.printed_header or table.header), Reason.HEADING)
        for at in used:
            table.meanings.setdefault(at, Heading(table.roles[at], table.sides[at]))
        where = table.header.place
        for at in sorted(set(range(len(table.header))) - table.meanings.keys()):
            if any(len(row) > at and row[at] for row in table.rows):
                place = Text(f"{where.de}, Spalte {at + 1}", f"{where.en}, column {at + 1}")
                reason = _COLUMN_REASONS.get(table.roles[at], Reason.DETAIL)
                self.set_aside.append(SetAside(place, shortened(table.header[at]), reason))

    def ask_about_strays(self) -> None:
        cause = Text(
            "Das sieht nach einer Partie aus, passt aber in keine Tabelle.",
            "This looks like a game but fits no table.",
        )
        if self.is_lenient:
            for row in self.strays:
                self.fail(row, InputError(cause))
        elif self.strays:
            text, more = self.strays[0].error(cause).text, self.strays[1:]
            if more:
                de = "; ".join(row.place.de for row in more[:4]) + " …" * (len(more) > 4)
                en = "; ".join(row.place.en for row in more[:4]) + " …" * (len(more) > 4)
                text = Text(f"{text.de} Ebenso: {de}.", f"{text.en} Likewise: {en}.")
            skip = {"skip": Text("Ohne diese Zeilen lesen", "Read without these lines")}
            ask(self.answers, key_for("lines", *(row.text for row in self.strays)), text, skip)
            self.problems.append(text)
            for row in self.strays:
                self.note(row, Reason.UNREAD)

    def close(self) -> tuple[tuple[Text, ...], tuple[SetAside, ...]]:
        """The problems and entries since the last call, for the reading that they belong to."""
        found = tuple(self.problems), tuple(self.set_aside)
        self.problems, self.set_aside = [], []
        return found


_COLUMN_REASONS = {"tie_break": Reason.TIE_BREAK, "points": Reason.TOTAL}


def _too_wide(count: int, width: int) -> Text:
    return Text(
        f"Die Zeile hat {count} Zellen, die Kopfzeile nur {width}. Zwischen Kommas gehört 0,5 in "
        "Anführungszeichen.",
        f"The row has {count} cells but there are only {width} headings. Between commas, 0,5 "
        "needs quotation marks.",
    )
