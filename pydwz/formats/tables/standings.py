"""Tables with a row for each player: participants, progress by round, and cross tables."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pydwz.formats import sides
from pydwz.formats.reading import Kind, Reading, check_players
from pydwz.formats.sides import Side
from pydwz.formats.tables import assign, game_cells
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.players import DETAILS, name_in, player_in
from pydwz.formats.tables.table import Line, Table, has_letters, is_name, is_rating, mostly
from pydwz.model import Player, Score
from pydwz.notation import names, results, titles
from pydwz.notation.account import Reason
from pydwz.notation.cells import whole
from pydwz.notation.headings import RATINGS, is_total
from pydwz.notation.values import shortened
from pydwz.text import ENGLISH, GERMAN, InputError, Text, refusal

# A player's row, and the rows below it that hold his further legs.
Entry = list[Line]
# The number that heads a round or an opponent, and the columns under it.
Groups = list[tuple[int, list[int]]]
_AS_PLAYED = {Score.FORFEIT_WIN: Score.WIN, Score.FORFEIT_LOSS: Score.LOSS}


def number_opponents(table: Table) -> None:
    """A home-made cross table may head its columns with the players' names, or their start."""
    if len(found := table.all("name", "surname")) != 1 or len(table.rows) >= len(table.header):
        return
    listed = [name for name in table.cells(found[0]) if not is_total(name)]
    places = {}
    for at in table.all(""):
        heading = table.header[at].rstrip(".")
        fitting = [n for n, name in enumerate(listed, 1) if heading and heading in name]
        places[at] = [n for n in fitting if listed[n - 1] == heading] or fitting
    numbers = {at: str(fitting[0]) for at, fitting in places.items() if len(fitting) == 1}
    if len(set(numbers.values())) == len(listed) > 1:
        table.printed_header = tuple(table.header)
        table.set_header(numbers.get(at, heading) for at, heading in enumerate(table.header))


def read_standings(table: Table, account: Account) -> Reading:
    check_players(sum(not row.is_caption for row in table.rows))
    columns, groups = table.columns(), _groups(table)
    used = {at for role, at in columns.items() if role in (*DETAILS, "number", "rank")}
    used.update(at for _, group in groups for at in group)
    check_columns(table, used)
    account.note_columns(table, used)
    entries = entries_of(table, account, [at for _, group in groups for at in group])
    rows = [entry[0] for entry in entries]
    numberings = _numberings(rows, columns)
    listed = players_in(rows, columns, numberings[0])
    if not groups:
        real = (player for player in listed if not names.is_bye(player.name))
        problems, set_aside = account.close()
        event = table.title.event(real, rating_label=table.rating_label)
        return Reading(event, problems, Kind.PARTICIPANTS, set_aside)

    sample = (" ".join(row[at] for at in group) for row in rows[:50] for _, group in groups)
    is_swiss = any(map(game_cells.is_round_cell, sample))
    errors = []
    # Opponents are named by start number, by rank or by row. Only the right one is consistent.
    for ids in numberings:
        if ids is not numberings[0]:
            listed = [replace(player, id=id_) for player, id_ in zip(listed, ids, strict=True)]
        try:
            told = (_by_round if is_swiss else _by_opponent)(listed, entries, groups)
            if _signs_are_results(rows, groups):
                told = [
                    side._replace(score=_AS_PLAYED.get(side.score or Score.DRAW, side.score))
                    for side in told
                ]
            real_, games, remarks = sides.join(listed, told)
        except InputError as error:
            errors.append(error)
            continue
        if "points" in columns:
            _check_points(listed, entries, told, columns["points"], is_swiss, account)
        if leg := next(filter(None, (titles.leg_in(line.text) for line in table.above[-2:])), None):
            games = tuple(replace(game, leg=game.leg or leg) for game in games)
        problems, set_aside = account.close()
        event = table.title.event(real_, games, table.rating_label)
        return Reading(event, (*remarks, *problems), set_aside=set_aside)
    if not is_swiss and len(groups) < len(rows) - 1:
        raise refusal(
            f"Die Tabelle hat {len(rows)} Spieler und {len(groups)} Ergebnisspalten, nennt aber "
            "keine Gegner. Kopiere die Fortschrittstabelle (Zellen wie 9w1) oder die Kreuztabelle.",
            f"The table has {len(rows)} players and {len(groups)} columns of results but names no "
            "opponents. Copy the progress table (cells such as 9w1) or the cross table.",
        )
    raise errors[0]


def check_columns(table: Table, used: set[int]) -> None:
    """Ask about a column that would be passed over although it holds games or another rating."""
    assign.check_unknown(table, used, lacks_rating=not table.has(*RATINGS))
    for at in () if table.is_assigned else table.all("", "round", *RATINGS):
        if at in used or not (column := table.cells(at)[:20]):
            continue
        if table.roles[at] in RATINGS:
            if column != table.cells(table.roles.index(table.roles[at]))[:20]:
                raise assign.unknown_column(table, at)
        elif mostly(lambda cell: has_letters(cell) and game_cells.is_round_cell(cell), column):
            raise assign.unknown_column(table, at)


def _groups(table: Table) -> Groups:
    """A heading that spans several columns has blanks after it."""
    starts = table.all("game")
    widths = []
    for start, stop in pairwise([*starts, len(table.header)]):
        blanks = next((n for n in range(start + 1, stop) if table.header[n]), stop)
        widths.append(blanks - start)
    width = min(3, *widths) if widths else 0
    groups: Groups = []
    for at in starts:
        number = int(re.findall("[0-9]+", table.header[at])[0])
        groups.append((number, list(range(at, at + width))))
    return groups


def entries_of(table: Table, account: Account, games: list[int]) -> list[Entry]:
    columns = table.columns()
    entries: list[Entry] = []
    seen: dict[str, Line] = {}
    for row in account.entries(table):
        name = name_in(row, columns).strip(", ")
        is_numbered = any(
            whole(row[columns[role]]) for role in ("number", "rank") if role in columns
        )
        if not is_numbered and is_total(row.text) and "," not in name:
            account.note(row, Reason.TOTAL)
        elif row.is_caption and not any(row[at] for at in games):
            account.pass_over(row)
        elif is_name(name):
            if seen.setdefault(name, row) is not row and seen[name] == row:
                account.repeat(row, seen[name])
            else:
                entries.append([row])
        elif any(is_rating(row[at]) for at in table.all(*RATINGS)) or (
            is_numbered and any(row[at] and not game_cells.is_diagonal(row[at]) for at in games)
        ):
            raise row.error(Text("Hier fehlt der Name.", "The name is missing here."))
        elif entries and not is_numbered and not name and any(row[at] for at in games):
            entries[-1].append(row)
        else:
            account.pass_over(row, Reason.NO_GAMES)
    return entries


def players_in(rows: list[Line], columns: dict[str, int], ids: list[str]) -> list[Player]:
    players = []
    for row, id_ in zip(rows, ids, strict=True):
        try:
            players.append(player_in(row, columns, id_))
        except InputError as error:
            raise row.error(error.text) from None
    return players


def _numberings(rows: list[Line], columns: dict[str, int]) -> list[list[str]]:
    found = []
    for role in ("number", "rank"):
        numbers = [whole(row[columns[role]]) for row in rows] if role in columns else [None]
        if all(numbers) and len(set(numbers)) == len(numbers):
            found.append([str(number) for number in numbers])
    by_row = [str(number) for number in range(1, len(rows) + 1)]
    return found if by_row in found else [*found, by_row]


def _by_round(players: list[Player], entries: list[Entry], groups: Groups) -> list[Side]:
    def cell(row: Line, group: list[int]) -> str:
        return row[group[0]] if len(group) == 1 else " ".join(row[at] for at in group)

    # A round that heads two columns has two games, unless one column is a copy of the other.
    rounds: list[tuple[int, int, list[int]]] = []
    for number, group in groups:
        twins = [other for round_, _, other in rounds if round_ == number]
        if not any(all(cell(e[0], group) == cell(e[0], twin) for e in entries) for twin in twins):
            rounds.append((number, len(twins), group))
    sample = [cell(entry[0], group) for entry in entries[:30] for _, group in groups]
    style = max(
        range(len(game_cells.STYLES)),
        key=lambda style: sum(bool(game_cells.round_cell(text, style)) for text in sample),
    )
    told = []
    for player, entry in zip(players, entries, strict=True):
        for extra, row in enumerate(entry):
            for number, leg, group in rounds:
                text = cell(row, group)
                if (found := game_cells.round_cell(text, style)) is None:
                    raise _unreadable(row, player, text, number, "9w1, 3s½, 8/+")
                told.append(Side(player.id, found[0], found[1], number, found[2], leg + extra))
    return told


def _by_opponent(players: list[Player], entries: list[Entry], groups: Groups) -> list[Side]:
    return [
        side
        for player, entry in zip(players, entries, strict=True)
        for side in _cross_row(player, entry, groups)
    ]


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


def _signs_are_results(rows: list[Line], groups: Groups) -> bool:
    """A table that writes +, = and - throughout has no forfeits in mind."""
    ends = {row[group[-1]][-1:] for row in rows[:50] for _, group in groups}
    return "=" in ends and ends.isdisjoint("10½")


def _check_points(
    players: list[Player],
    entries: list[Entry],
    told: list[Side],
    column: int,
    is_swiss: bool,
    account: Account,
) -> None:
    """A bye may give anything up to a win, and in a cross table it has no cell."""
    halves: dict[str, list[int]] = defaultdict(list)
    byes: Counter[str] = Counter()
    for side in told:
        if side.opponent is None:
            byes[side.player] += side.score is not None
        elif side.score:
            halves[side.player].append(side.score.halves)
    most = max(map(len, halves.values()), default=0)
    off = []
    for player, entry in zip(players, entries, strict=True):
        printed = [results.points(row[column].partition("/")[0]) for row in entry]
        if printed[0] is None or names.is_bye(player.name):
            continue
        own = halves[player.id]
        spare = (
            byes[player.id]
            if is_swiss
            else most - len(own) + len(players) % 2 * (most == len(players) - 1)
        )
        totals = {printed[0], sum(filter(None, printed))}
        if not any(0 <= total - sum(own) / 2 <= spare for total in totals):
            off.append((entry[0], printed[0], own))
    # Some events give three points for a win.
    if all(0 <= printed - 3 * own.count(2) - own.count(1) <= 3 for _, printed, own in off) and (
        len(off) > max(2, len(players) // 2)
    ):
        return
    for row, stated, own in off[:10]:
        de, en = ((say.number(stated, 1), say.number(sum(own) / 2, 1)) for say in (GERMAN, ENGLISH))
        cause = Text(
            f"Hier stehen {de[0]} Punkte, die gelesenen Partien ergeben {de[1]}.",
            f"It prints {en[0]} points, but the games that were read give {en[1]}.",
        )
        account.remark(row, cause)


def _unreadable(row: Line, player: Player, cell: str, column: int, examples: str) -> InputError:
    name, shown = shortened(player.name), shortened(cell)
    return row.error(
        Text(
            f"Nr. {player.id} ({name}) hat „{shown}“ in Spalte {column}. Erwartet wird: {examples}",
            f'Row {player.id} ({name}) has "{shown}" in column {column}. Expected is: {examples}',
        )
    )
