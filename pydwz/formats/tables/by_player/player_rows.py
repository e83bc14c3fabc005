"""The games in each player's row of a progress or cross table, and their check by his points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from pydwz.formats import sides
from pydwz.formats.sides import Side
from pydwz.formats.tables.by_player import game_cells
from pydwz.formats.tables.table import Line
from pydwz.model import Player, Score
from pydwz.notation import names, results
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text

# A player's row, and the rows below it that hold his further legs.
Entry = list[Line]
# The number that heads a round or an opponent, and the columns under it.
Groups = list[tuple[int, list[int]]]


def sides_by_round(players: list[Player], entries: list[Entry], groups: Groups) -> list[Side]:
    def cell(row: Line, group: list[int]) -> str:
        return (
            row[group[0]]
            if len(group) == 1
            else " ".join(row[at].removesuffix(".0") for at in group)
        )

    # A round that heads two columns has two games, unless one column is a copy of the other.
    rounds: list[tuple[int, int, list[int]]] = []
    for number, group in groups:
        twins = [other for round_, _, other in rounds if round_ == number]
        if not any(all(cell(e[0], group) == cell(e[0], twin) for e in entries) for twin in twins):
            rounds.append((number, len(twins), group))
    sample = [cell(entry[0], group) for entry in entries[:30] for _, group in groups]
    style = game_cells.style_of(sample)
    told = []
    for player, entry in zip(players, entries, strict=True):
        for extra, row in enumerate(entry):
            for number, leg, group in rounds:
                text = cell(row, group)
                if (found := game_cells.round_cell(text, style)) is None:
                    raise _unreadable(row, player, text, number, "9w1, 3s½, 8/+")
                told.append(Side(player.id, found[0], found[1], number, found[2], leg + extra))
    return told


def sides_by_opponent(players: list[Player], entries: list[Entry], groups: Groups) -> list[Side]:
    """A table that is filled on one side of its diagonal tells each game once."""
    told = [
        side
        for player, entry in zip(players, entries, strict=True)
        for side in _cross_row(player, entry, groups)
    ]
    ids = {player.id for player in players}
    is_square = {str(number) for number, _ in groups} == ids and len(ids) > 2
    if is_square and len({int(side.player) < int(side.opponent or 0) for side in told}) == 1:
        told += [
            Side(side.opponent, side.player, results.OPPOSITE[side.score], leg=side.leg)
            for side in told
            if side.opponent and side.score
        ]
    return told


def _cross_row(player: Player, entry: Entry, groups: Groups) -> Iterator[Side]:
    """A double round robin has two results in a cell, two rows a player or each column twice."""
    legs: Counter[int] = Counter()
    for row in entry:
        for opponent, group in groups:
            is_own = str(opponent) == player.id
            for cell in (row[at] for at in group):
                if cell in ("", ".") or (is_own and game_cells.is_diagonal(cell)):
                    legs[opponent] += 1
                    continue
                if is_own or (scores := game_cells.cross_scores(cell)) is None:
                    raise _unreadable(
                        row, player, cell, opponent, "*" if is_own else "1, ½, 0, +, -"
                    )
                for score in scores:
                    yield Side(player.id, str(opponent), score, leg=legs[opponent])
                    legs[opponent] += 1


def signs_are_results(rows: list[Line], groups: Groups, told: list[Side]) -> bool:
    """A table that writes +, = and - throughout has no forfeits in mind."""
    if any(side.opponent and side.score in (Score.WIN, Score.LOSS) for side in told):
        return False
    return any("=" in row[at] for row in rows for _, group in groups for at in group)


def check_points(
    players: list[Player], entries: list[Entry], told: list[Side], column: int, is_swiss: bool
) -> tuple[Text, ...]:
    """Some events give three points for a win, and some print each leg's points in its row."""
    if not is_swiss:
        # A bye has no cell in a cross table.
        games = Counter(side.player for side in told)
        most = max(games.values(), default=0)
        most += len(players) % 2 * (most == len(players) - 1)
        told = told + [
            Side(p.id, None, Score.WIN) for p in players for _ in range(most - games[p.id])
        ]
    printed = {
        player.id: points
        for player, entry in zip(players, entries, strict=True)
        if (
            points := [
                p
                for row in entry
                if (p := results.points(row[column].partition("/")[0])) is not None
            ]
        )
    }
    real = [player for player in players if not names.is_bye(player.name)]
    remarks = []
    for total, worth in ((sum, (0, 0.5, 1)), (max, (0, 0.5, 1)), (sum, (0, 1, 3))):
        totals = {id_: total(points) for id_, points in printed.items()}
        remarks.append(sides.check_points(real, told, totals, worth))
        if not remarks[-1]:
            return ()
    return remarks[0]


def _unreadable(row: Line, player: Player, cell: str, column: int, examples: str) -> InputError:
    name, shown = shortened(player.name), shortened(cell)
    return row.error(
        Text(
            f"Nr. {player.id} ({name}) hat „{shown}“ in Spalte {column}. Erwartet wird: {examples}",
            f'Row {player.id} ({name}) has "{shown}" in column {column}. Expected is: {examples}',
        )
    )
