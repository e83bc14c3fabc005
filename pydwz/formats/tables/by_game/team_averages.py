"""Teams' average DWZ in columns of their own: beside each match, or in a league's table."""

from __future__ import annotations

from collections.abc import Iterable

from pydwz.formats.tables.table import Table
from pydwz.notation.captions import team_and_average
from pydwz.notation.headings import NAMES, is_team_average
from pydwz.notation.names import team_key
from pydwz.notation.values import average_in


def ranks_teams(table: Table) -> bool:
    return table.has("team", "club") and table.has("rank") and not table.has(*NAMES)


def columns_of_matches(table: Table) -> list[int]:
    """The left team's and the right one's, or none."""
    found = _columns(table)
    if len(found) != 2:
        return []
    sides = [table.sides[at] for at in table.all(*NAMES) or table.all("team")]
    is_turned = all(sides) and [table.sides[at] for at in found] == sides[::-1]
    return found[::-1] if is_turned else found


def of_standings(tables: Iterable[Table]) -> dict[str, int]:
    """By `team_key`. Of several tables, such as one for each round, the last holds."""
    averages = {}
    for table in filter(ranks_teams, tables):
        team, columns = (table.all("team") or table.all("club"))[0], _columns(table)
        for row in table.rows:
            if len(row) > max([team, *columns]):
                name, average = team_and_average(row[team])
                if average := average_in(row[columns[0]]) if len(columns) == 1 else average:
                    averages[team_key(name)] = average
    return averages


def _columns(table: Table) -> list[int]:
    return [at for at, label in enumerate(table.header) if is_team_average(label)]
