"""One team's schedule, which names only its opponents: `Datum;Gegner;Ort;Ergebnis`."""

from __future__ import annotations

from pydwz.formats.tables.account import Account
from pydwz.formats.tables.table import Line, Table, mostly
from pydwz.notation import results
from pydwz.notation.account import ask
from pydwz.notation.headings import NAMES, Heading
from pydwz.notation.names import is_bye
from pydwz.text import Text

_IS_AT_HOME = {
    **dict.fromkeys(("h", "heim", "heimspiel", "zuhause", "home"), True),
    **dict.fromkeys(("a", "g", "auswärts", "auswärtsspiel", "gast", "away"), False),
}
_NO_TEAM = Text(
    "Das ist der Spielplan einer Mannschaft. Schreibe ihren Namen darüber, als Zeile wie "
    "„Mannschaft: SC Ulm 2“.",
    'This is one team\'s schedule. Write its name above it, in a line such as "Team: SC Ulm 2".',
)
_NO_VENUE = Text(
    "Das ist der Spielplan einer Mannschaft. Jeder Kampf braucht in einer Spalte H oder A, für "
    "Heim oder auswärts.",
    "This is one team's schedule. Each match needs H or A in a column, for home or away.",
)
_WHOSE = Text(
    "Wessen Punkte stehen bei Auswärtskämpfen vorn?", "Whose points stand first in away matches?"
)


def as_fixtures(table: Table, account: Account) -> dict[int, Heading]:
    """Home and away team take the columns of opponent and venue, whose own meanings it returns."""
    if account.is_lenient or not table.has("opponent") or len(table.all(*NAMES)) != 1:
        return {}
    (opponent,), result = table.all("opponent"), table.columns().get("result")
    venues = (at for at in range(len(table.header)) if mostly(_is_a_venue, table.cells(at)))
    venue = next(venues, None)
    told = [] if result is None else [cell for cell in table.cells(result) if cell.strip("-:* ")]
    team = table.facts.get("mannschaft") or table.facts.get("team")
    if not (mostly(results.match_score, told) if told else team and venue is not None):
        return {}
    if venue is None or not team:
        raise table.header.error(_NO_TEAM if venue is not None else _NO_VENUE)
    for row in table.rows:
        row += [""] * (len(table.header) - len(row))
        if row.is_caption or not row[opponent]:
            continue
        if not (_is_a_venue(row[venue]) or is_bye(row[opponent])):
            raise row.error(_NO_VENUE)
        if _IS_AT_HOME.get(row[venue].lower(), True):
            row[opponent], row[venue] = team, row[opponent]
        else:
            if result is not None:
                row[result] = _from_home(row, row[result], team, account)
            row[venue] = team
    if table.printed_header is None:
        table.printed_header = tuple(table.header)
    sides = {opponent: "Heimmannschaft", venue: "Gastmannschaft"}
    table.set_header(sides.get(at, text) for at, text in enumerate(table.header))
    return {opponent: Heading("team", "opponent"), venue: Heading("venue")}


def _is_a_venue(cell: str) -> bool:
    return cell.lower() in _IS_AT_HOME


def _from_home(row: Line, cell: str, team: str, account: Account) -> str:
    score = results.match_score(cell)
    if not score or score[0] == score[1]:
        return cell
    choices = {
        "own": Text(f"Die von {team}", f"Those of {team}"),
        "home": Text("Die der Heimmannschaft", "The home team's"),
    }
    is_own = ask(account.answers, "score-first", row.error(_WHOSE).text, choices) == "own"
    return f"{score[1]:g}:{score[0]:g}" if is_own else cell
