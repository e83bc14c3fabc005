"""A column of ages gives years of birth, once the user has said in which year it holds."""

from __future__ import annotations

from datetime import date

from pydwz.formats.tables.account import Account
from pydwz.formats.tables.table import Table, mostly
from pydwz.notation.account import ask
from pydwz.notation.cells import whole
from pydwz.text import Text

_WHICH_YEAR = Text(
    "Die DWZ rechnet mit dem Jahrgang. In welchem Jahr gilt dieses Alter?",
    "The DWZ goes by the year of birth. In which year does this age hold?",
)
_SKIP = {"skip": Text("Das Alter nicht verwenden", "Do not use the ages")}
_BORN = {"white": "Jahrgang Weiß", "black": "Jahrgang Schwarz"}


def as_years_of_birth(table: Table, account: Account) -> None:
    """An opponent's age, as a card has it, changes nothing for its owner."""
    columns = [at for at in table.all("age") if mostly(_age, table.cells(at))]
    if not columns or table.has("born", "opponent") or account.is_lenient:
        return
    aged = [(row, at) for row in table.rows for at in columns if at < len(row) and _age(row[at])]
    row, at = aged[0]
    age, last = _age(row[at]), (table.title.end or table.title.start or date.today()).year
    years = {
        str(year): Text(
            f"{year}: {age} Jahre heißt Jahrgang {year - age}",
            f"{year}: aged {age} means born in {year - age}",
        )
        for year in (last, last - 1)
    }
    answer = ask(account.answers, "age", row.error(_WHICH_YEAR).text, years | _SKIP)
    if answer in _SKIP:
        return
    for row, at in aged:
        row[at] = str(int(answer) - _age(row[at]))
    if table.printed_header is None:
        table.printed_header = tuple(table.header)
    table.set_header(
        _BORN.get(table.sides[at], "Jahrgang") if at in columns else text
        for at, text in enumerate(table.header)
    )


def _age(cell: str) -> int:
    return age if (age := whole(cell)) and age < 120 else 0
