"""Tables with a row for each player: participants, progress by round, and cross tables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from pydwz.formats import sides
from pydwz.formats.reading import Kind, Reading, check_players
from pydwz.formats.sides import Side
from pydwz.formats.tables.columns import Row, Table
from pydwz.formats.tables.players import name_in, player_in
from pydwz.model import Player, Score, Tournament
from pydwz.notation import names
from pydwz.notation.cells import whole
from pydwz.notation.results import forfeited, score
from pydwz.notation.values import shortened
from pydwz.text import InputError, refusal

_GAME = re.compile(r"([0-9]{1,5})(?:([wsb])/?|/|(?=[+-]))(1|0|½|=|r|\+|-|0?[.,]5|1/2|)(k?)")
_BYES = {
    **dict.fromkeys(("+", "-1", "1", "spielfrei", "bye", "freilos", "/+", "+/+"), Score.WIN),
    **dict.fromkeys(("-½", "½", "-0.5", "-0,5", "0.5", "0,5"), Score.DRAW),
    **dict.fromkeys(("", "-", "--", "---", "-0", "0", "/", "/-", "-/-", "*", "**", "."), None),
}
_DIAGONAL = re.compile(r"[*x×#■█\\]+(?: [*x×]+)*", re.IGNORECASE)
_CROSS_SCORE = re.compile(r"0[.,]5|1/2|[10½=r+-]")


def with_numbered_opponents(table: Table) -> Table:
    """A home-made cross table may head its columns with the players' names."""
    if not (found := table.all("name")) or len(table.rows) >= len(table.header):
        return table
    places = {row[found[0]]: str(place) for place, row in enumerate(table.entries(), 1)}
    if len(places) < 2 or not places.keys() <= set(table.header) - {""}:
        return table
    return Table(
        [places.get(heading, heading) for heading in table.header], table.above, table.rows
    )


def read(table: Table) -> Reading:
    columns = table.columns()
    games = table.all("game")
    rows = [
        row
        for row in table.entries()
        if name_in(row, columns).strip(",") and (games or whole(row[columns["number"]]))
    ]
    check_players(len(rows))
    numberings = _numberings(rows, columns)
    if not games:
        players = tuple(
            player_in(row, columns, id_) for row, id_ in zip(rows, numberings[0], strict=True)
        )
        real = tuple(player for player in players if not names.is_bye(player.name))
        event = Tournament(real, name=table.title, rating_label=table.rating_label)
        return Reading(event, kind=Kind.PARTICIPANTS)

    cells = [[row[at] for at in games] for row in rows]
    is_swiss = any(_is_round_cell(cell) for row in cells for cell in row)
    headings = [int(re.findall("[0-9]+", table.header[at])[0]) for at in games]
    errors = []
    # Opponents are named by start number, by rank or by row. Only the right one is consistent.
    for ids in numberings:
        listed = [player_in(row, columns, id_) for row, id_ in zip(rows, ids, strict=True)]
        try:
            told = [
                side
                for player, row in zip(listed, cells, strict=True)
                for side in (_by_round if is_swiss else _by_opponent)(player, headings, row)
            ]
            real, played, problems = sides.join(listed, told)
        except InputError as error:
            errors.append(error)
            continue
        event = Tournament(real, played, name=table.title, rating_label=table.rating_label)
        return Reading(event, problems)
    if not is_swiss and len(games) < len(rows) - 1:
        raise refusal(
            f"Die Tabelle hat {len(rows)} Spieler und {len(games)} Ergebnisspalten, nennt aber "
            "keine Gegner. Kopiere die Fortschrittstabelle (Zellen wie 9w1) oder die Kreuztabelle.",
            f"The table has {len(rows)} players and {len(games)} columns of results but names no "
            "opponents. Copy the progress table (cells such as 9w1) or the cross table.",
        )
    raise errors[0]


def _numberings(rows: list[Row], columns: dict[str, int]) -> list[list[str]]:
    found = []
    for role in ("number", "rank"):
        numbers = [whole(row[columns[role]]) for row in rows] if role in columns else [None]
        if all(numbers) and len(set(numbers)) == len(numbers):
            found.append([str(number) for number in numbers])
    by_row = [str(number) for number in range(1, len(rows) + 1)]
    return found if by_row in found else [*found, by_row]


def _is_round_cell(cell: str) -> bool:
    found = _GAME.fullmatch(cell.replace(" ", "").lower())
    return bool(found and (found[2] or int(found[1]) > 1))


@lru_cache(maxsize=4096)
def _round_cell(cell: str) -> tuple[str | None, Score | None, bool] | None:
    """Opponent, score and whether the player had Black."""
    compact = cell.replace(" ", "").lower()
    if compact in _BYES:
        return None, _BYES[compact], False
    if not (found := _GAME.fullmatch(compact)):
        return None
    own = score(found[3])
    if found[4] and own is not None:
        own = forfeited(own)
    return found[1].lstrip("0") or None, own, found[2] in ("s", "b")


def _by_round(player: Player, rounds: list[int], cells: Row) -> Iterator[Side]:
    for round_, cell in zip(rounds, cells, strict=True):
        if (told := _round_cell(cell)) is None:
            raise _unreadable(player, cell, round_, "9w1, 3s½, 8/+")
        yield Side(player.id, told[0], told[1], round_, told[2])


def _by_opponent(player: Player, opponents: list[int], cells: Row) -> Iterator[Side]:
    legs: dict[int, int] = {}
    for opponent, cell in zip(opponents, cells, strict=True):
        is_own = str(opponent) == player.id
        if (
            not cell
            or cell == "."
            or (is_own and (_DIAGONAL.fullmatch(cell) or not cell.strip("-")))
        ):
            continue
        single = score(cell)
        # A double round robin has two results in a cell, or each column twice.
        signs = [cell] if single else _CROSS_SCORE.findall(cell.lower())
        if is_own or (not single and _CROSS_SCORE.sub("", cell.lower()).strip(" /|,;")):
            raise _unreadable(player, cell, opponent, "*" if is_own else "1, ½, 0, +, -")
        for sign in signs:
            leg = legs[opponent] = legs.get(opponent, -1) + 1
            yield Side(player.id, str(opponent), score(sign), leg=leg)


def _unreadable(player: Player, cell: str, column: int, examples: str) -> InputError:
    name, shown = shortened(player.name), shortened(cell)
    return refusal(
        f"Nr. {player.id} ({name}) hat „{shown}“ in Spalte {column}. Erwartet wird: {examples}",
        f'Row {player.id} ({name}) has "{shown}" in column {column}. Expected is: {examples}',
    )
