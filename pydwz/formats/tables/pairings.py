"""Tables with a row for each game: pairing lists, match reports and one player's card."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from pydwz.formats.reading import Kind, Reading, check_games, check_players, within
from pydwz.formats.tables.columns import RATINGS, Row, Table
from pydwz.formats.tables.players import player_in
from pydwz.model import RESULTS, ROUNDS, Game, Player, Score, Tournament
from pydwz.notation import results
from pydwz.notation.cells import whole
from pydwz.notation.names import is_bye, name_key
from pydwz.notation.values import shortened
from pydwz.text import InputError

_ROUND = re.compile(
    r"\b([0-9]{1,3})\. ?(?:Runde|Spieltag|Round)|(?:Runde|Spieltag|Round):? ([0-9]{1,3})\b",
    re.IGNORECASE,
)
_CARD_RESULT = re.compile(r"(?:[wsb□■-] ?(?=.))?(.+?) ?(k?)")
_OPPOSITE = {
    **dict(RESULTS[result] for result in ("1:0", "½:½", "0:1")),
    **dict(RESULTS[result] for result in ("+:-", "-:+")),
}
# The lines above a card that describe its owner.
_OWNER = {
    "name": ("name", "spieler", "spielername"),
    "dwz": ("dwz alt", "alte dwz", "dwz"),
    "elo": ("rating international", "elo international", "elo intnational"),
    "rating": ("rating", "elo", "rating national", "elo national"),
    "born": ("year of birth", "geburtsjahr"),
}


def sides_of(table: Table) -> tuple[dict[str, int], dict[str, int]] | None:
    """The columns of the left and the right player, if the table has two players a row."""
    left, right = table.columns(0), table.columns(1)
    if "name" not in right:
        # A match report has the teams' names, or nothing, above the players.
        ratings = next((at for role in RATINGS if len(at := table.all(role)) == 2), None)
        if ratings is None:
            return None
        for columns, start, stop in ((left, 0, ratings[0]), (right, ratings[0] + 1, ratings[1])):
            letters = {at: _letters(table, at) for at in range(start, stop)}
            if not any(letters.values()):
                return None
            columns["name"] = max(letters, key=letters.__getitem__)
            columns["heading"] = next(
                (at for at in range(columns["name"], start - 1, -1) if table.header[at]), stop
            )
    for role in left.keys() - right.keys():
        del left[role]
    return left, right


def _letters(table: Table, column: int) -> int:
    cells = (row[column][:40] for row in table.entries() if row[column] != "Gesamt")
    return sum(sum(map(str.isalpha, cell)) for cell in cells)


def round_in(line: str) -> int | None:
    found = _ROUND.search(line)
    return (int(found[1] or found[2]) or None) if found else None


def read_pairings(table: Table, left: dict[str, int], right: dict[str, int]) -> Reading:
    check_games(len(table.rows))
    columns = table.columns()
    round_ = next(filter(None, map(round_in, reversed(table.above))), None)
    # In a match report a number is the place in the team's line-up, which both teams use.
    is_numbered = "number" in left and "heading" not in left and "team" not in left
    players: dict[str, Player] = {}
    games = []

    def enrol(row: Row, side: dict[str, int]) -> str | None:
        name = row[side["name"]]
        if is_bye(name):
            return None
        team = ""
        if "heading" in side and not table.roles[side["heading"]]:
            team = table.header[side["heading"]]
        number = whole(row[side["number"]]) if is_numbered else None
        key = f"{number or ''} {name_key(name)} {team}"
        if key not in players:
            player = player_in(row, side, str(number or f"p{len(players) + 1}"))
            players[key] = replace(player, team=team) if team else player
            check_players(len(players))
        return players[key].id

    for row in table.rows:
        row = row + [""] * (len(table.header) - len(row))
        names = [row[side["name"]] for side in (left, right)]
        filled = list(filter(None, row))
        if len(filled) == 1:
            round_ = round_in(filled[0]) or round_
            continue
        if not any(sign.isalpha() for sign in "".join(names)) or _is_total(row, columns, names):
            continue
        try:
            white, black = enrol(row, left), enrol(row, right)
            cell = row[columns["result"]]
            if "round" in columns:
                round_ = whole(row[columns["round"]]) or round_
            if white and black:
                games.append(Game(white, black, results.result(cell), round_))
            elif (white or black) and (bye := _bye(cell, is_white=bool(white))):
                games.append(Game(white or black, None, bye, round_))
        except InputError as error:
            raise within(shortened(" – ".join(names)), error) from None
    event = Tournament(
        tuple(players.values()), tuple(games), name=table.title, rating_label=table.rating_label
    )
    return Reading(event, kind=Kind.PAIRINGS)


def _is_total(row: Row, columns: dict[str, int], names: list[str]) -> bool:
    """A match report closes with the teams' score, in a row that has no board."""
    if "board" in columns and whole(row[columns["board"]]) is not None:
        return False
    result = row[columns["result"]]
    has_total = re.search(r"[2-9](?<![.,]5)(?<!/2)|1[.,]5|1½", result)
    return bool(has_total) or ("board" in columns and not all(names))


def _bye(cell: str, is_white: bool) -> str | None:
    own = results.score(cell)
    if own is None and (result := results.result(cell)):
        own = RESULTS[result][not is_white]
    return None if own is None else {2: "+:-", 1: "½:-"}.get(own.halves)


def read_card(table: Table, facts: dict[str, str]) -> Reading:
    """One player's games. `facts` are the pairs such as `Name: Adler, Mia` above the table."""
    check_players(len(table.rows))
    columns = table.columns()
    columns["name"] = columns.get("opponent", columns.get("name", 0))
    owner = {
        role: next(facts[label] for label in labels if label in facts)
        for role, labels in _OWNER.items()
        if not facts.keys().isdisjoint(labels)
    }
    owner.setdefault("name", "")
    if "rating" not in columns and (own_rating := owner.pop("rating", "")) and "elo" in columns:
        owner["elo"] = own_rating
    players = [player_in(list(owner.values()), {role: at for at, role in enumerate(owner)}, "0")]
    games = []
    _rejoin_results(table, columns["result"])
    for row in table.entries():
        name = row[columns["name"]]
        if is_bye(name) or ("round" in columns and not whole(row[columns["round"]])):
            continue
        opponent = player_in(row, columns, str(len(players)))
        players.append(opponent)
        number = whole(row[columns["round"]]) if "round" in columns else None
        try:
            result = _own_result(row[columns["result"]])
        except InputError as error:
            raise within(opponent.label, error) from None
        games.append(Game("0", opponent.id, result, number if number in ROUNDS else None))
    event = Tournament(
        tuple(players), tuple(games), name=table.title, rating_label=table.rating_label
    )
    return Reading(event, kind=Kind.CARD)


def _rejoin_results(table: Table, column: int) -> None:
    """Pasted as plain text, a result in a nested table lands on a line of its own."""
    for row, below in pairwise(table.rows):
        alone = list(filter(None, below))
        if len(alone) == 1 and len(alone[0]) < 6 and not "".join(row[column:]):
            row[:] = [*row, *[""] * column][:column] + alone


def _own_result(cell: str) -> str | None:
    text = cell.lower()
    if text in ("", "w", "s", "b"):
        return None
    own: Score | None = results.score(text)
    if own is None and (found := _CARD_RESULT.fullmatch(text)):
        own = results.score(found[1])
        own = results.forfeited(own) if own and found[2] else own
    return results.result(cell) if own is None else results.joined(own, _OPPOSITE[own])
