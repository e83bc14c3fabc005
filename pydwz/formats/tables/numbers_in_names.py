"""A number behind a name may be a rating, a year of birth, or the points before the round."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pydwz.formats.tables.account import Account
from pydwz.formats.tables.players import with_rating
from pydwz.formats.tables.table import Line, Table
from pydwz.notation.account import Reason, ask
from pydwz.notation.headings import NAMES, RATINGS
from pydwz.notation.names import possible_birth_years
from pydwz.text import Text

_POINTS = re.compile(r" ?\((?:\d\d?(?:[.,]\d| ?½)?|½)\)$")
_CHOICES = {
    "born": Text("Der Jahrgang", "The year of birth"),
    "rating": Text("Eine Wertungszahl", "A rating"),
}


def drop_points(table: Table, names: list[int]) -> None:
    """In "Adler (3) - Brandt (2½)" the brackets change from round to round."""
    for row in table.rows if any(map(_POINTS.search, table.cells(names[0]))) else ():
        if len(row) > max(names) and all(_POINTS.search(row[at]) for at in names):
            for at in names:
                row[at] = _POINTS.sub("", row[at])


def are_years(tables: list[Table]) -> bool:
    """Whether all the source's numbers behind names may be years of birth."""
    years = possible_birth_years()
    return all(
        not found[2] and found[3].isdigit() and int(found[3]) in years
        for table in tables
        for _, _, found in _numbered(table)
    )


def settle(table: Table, may_be_years: bool, account: Account) -> None:
    """Beside a column of ratings they are years, if all can be. Without one, the user says."""
    if not (numbered := list(_numbered(table))):
        return
    if table.has(*RATINGS):
        for row, at, found in () if may_be_years else numbered:
            if "(" not in row[at]:
                continue
            account.note(row.holding([row[at].removeprefix(found[1])]), Reason.DETAIL)
            row[at] = found[1]
    elif may_be_years and not account.is_lenient:
        row, _, found = numbered[0]
        cause = Text(
            f"Was ist die Zahl hinter den Namen, wie hier {found[3]}?",
            f"What is the number behind the names, such as {found[3]} here?",
        )
        if ask(account.answers, "number-in-name", row.error(cause).text, _CHOICES) == "born":
            for row, at, found in numbered:
                row[at] = f"{found[1]} (*{found[3]})"


def _numbered(table: Table) -> Iterator[tuple[Line, int, re.Match[str]]]:
    columns = table.all(*NAMES, "forename") or table.all("")
    for row in () if table.has("evaluated") else table.rows:
        for at in columns:
            is_numbered = at < len(row) and row[at].rstrip(")")[-3:].isdigit()
            if is_numbered and not row.is_caption and (found := with_rating(row[at])):
                yield row, at, found
