"""Tables with a row for each player: participants, progress by round, and cross tables."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from pydwz.formats import sides
from pydwz.formats.reading import Kind, Reading, check_players
from pydwz.formats.tables import assign
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.by_player import game_cells
from pydwz.formats.tables.by_player.player_rows import (
    Entry,
    Groups,
    check_points,
    sides_by_opponent,
    sides_by_round,
    signs_are_results,
)
from pydwz.formats.tables.players import DETAILS, name_in, player_in
from pydwz.formats.tables.table import Line, Table, has_letters, is_name, is_rating, mostly
from pydwz.formats.unread import UnreadFormatError
from pydwz.model import Game, Player, Score
from pydwz.notation import names, titles
from pydwz.notation.account import Reason
from pydwz.notation.cells import whole
from pydwz.notation.headings import RATINGS, is_total
from pydwz.text import InputError, Text

_AS_PLAYED = {Score.FORFEIT_WIN: Score.WIN, Score.FORFEIT_LOSS: Score.LOSS}


class NoOpponentsError(UnreadFormatError):
    """Results that name no opponents, as in a team's balance, give no games."""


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
    game_columns = [at for _, group in groups for at in group]
    if len(groups) >= sum(not row.is_caption for row in table.rows):
        table.spell_out_initials(game_columns)
    entries = entries_of(table, account, game_columns)
    rows = [entry[0] for entry in entries]
    numberings = _numberings(rows, columns)
    listed = players_in(rows, columns, numberings[0])
    if not groups:
        real = (player for player in listed if not names.is_bye(player.name))
        problems, set_aside = account.close()
        event = table.title.event(real, rating_label=table.rating_label)
        return Reading(event, problems, Kind.PARTICIPANTS, set_aside, day=table.day)

    sample = (" ".join(row[at] for at in group) for row in rows[:50] for _, group in groups)
    is_swiss = any(map(game_cells.is_round_cell, sample)) and not _has_diagonal(rows, groups)
    errors = []
    # Opponents are named by start number, by rank or by row. Only the right one is consistent.
    for ids in numberings:
        if ids is not numberings[0]:
            listed = [replace(player, id=id_) for player, id_ in zip(listed, ids, strict=True)]
        try:
            told = (sides_by_round if is_swiss else sides_by_opponent)(listed, entries, groups)
            if signs_are_results(rows, groups, told):
                told = [
                    side._replace(score=_AS_PLAYED.get(side.score or Score.DRAW, side.score))
                    for side in told
                ]
            real_, games, remarks = _joined(listed, told)
        except InputError as error:
            errors.append(error)
            continue
        if "points" in columns:
            remarks += check_points(listed, entries, told, columns["points"], is_swiss)
        if leg := next(filter(None, (titles.leg_in(line.text) for line in table.above[-2:])), None):
            games = tuple(replace(game, leg=game.leg or leg) for game in games)
        problems, set_aside = account.close()
        event = table.title.event(real_, games, table.rating_label)
        return Reading(event, (*remarks, *problems), set_aside=set_aside)
    if not is_swiss and len(groups) < len(rows) - 1:
        raise NoOpponentsError(
            Text(
                f"Die Tabelle hat {len(rows)} Spieler und {len(groups)} Ergebnisspalten, nennt "
                "aber keine Gegner. Kopiere die Fortschrittstabelle (Zellen wie 9w1) oder die "
                "Kreuztabelle.",
                f"The table has {len(rows)} players and {len(groups)} columns of results but "
                "names no opponents. Copy the progress table (cells such as 9w1) or the cross "
                "table.",
            )
        )
    raise errors[0]


def _joined(
    listed: list[Player], told: list[sides.Side]
) -> tuple[tuple[Player, ...], tuple[Game, ...], tuple[Text, ...]]:
    """A cell's two results stand in the order of the legs, or else with White's game first."""
    try:
        return sides.join(listed, told)
    except InputError as error:
        if {side.leg for side in told} != {0, 1}:
            raise
        turned = [
            side._replace(leg=1 - side.leg) if int(side.player) > int(side.opponent or 0) else side
            for side in told
        ]
        try:
            return sides.join(listed, turned)
        except InputError:
            raise error from None


def _has_diagonal(rows: list[Line], groups: Groups) -> bool:
    """In a cross table, `1w` is a win with White and no game against number 1."""
    if len(rows) != len(groups):
        return False
    own = (row[group[0]] for row, (_, group) in zip(rows, groups, strict=True))
    return all(map(game_cells.is_diagonal, own))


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
        elif (row.is_caption and not any(row[at] for at in games)) or (
            not is_numbered and _is_a_note(row, table, games)
        ):
            account.pass_over(row)
        elif is_name(name):
            if seen.setdefault(name, row) is not row and seen[name] == row:
                account.repeat(row, seen[name])
            elif (
                is_numbered and games and entries and row[: games[0]] == entries[-1][0][: games[0]]
            ):
                entries[-1].append(row)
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


def _is_a_note(row: Line, table: Table, games: list[int]) -> bool:
    """Such as "Turnierleiter: | Adler" below a table whose players have numbers."""
    told = (row[at] for at in (*games, *table.all(*RATINGS, "points", "born")))
    return table.has("number", "rank") and not any(told)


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
