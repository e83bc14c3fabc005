"""A cross table with White in its rows and Black in its columns, so that each cell is a game."""

from __future__ import annotations

from pydwz.formats.tables.account import Account
from pydwz.formats.tables.by_game.game_list import ONCE_OR_EACH
from pydwz.formats.tables.by_player import game_cells
from pydwz.formats.tables.players import DETAILS
from pydwz.formats.tables.table import Line, Table, has_letters, is_rating, mostly
from pydwz.notation import results
from pydwz.notation.account import ask, key_for
from pydwz.notation.cells import whole
from pydwz.notation.headings import BY_COLOUR, is_total
from pydwz.text import Text

_MIRRORED = Text(
    "Jedes Ergebnis steht gespiegelt auch auf der anderen Seite der Diagonale.",
    "Every result has its mirror image on the other side of the diagonal.",
)


def as_games(table: Table, account: Account) -> None:
    """Turn it into a table with a row for each game."""
    name = next((at for at, cell in enumerate(table.header[:3]) if BY_COLOUR.fullmatch(cell)), None)
    if name is None:
        return
    width = len(table.header)
    rows = [row for row in table.rows if not _is_a_note(row)]
    if not all(name < len(row) <= width for row in rows):
        return
    rows = [row.holding(row + [""] * (width - len(row))) for row in rows]
    columns = _opponents(table, rows, name)
    others = (at for at in table.all("", "game") if at > name and at not in columns)
    if len(columns) < 2 or any(mostly(game_cells.cross_scores, table.cells(at)) for at in others):
        return
    details = [at for at in table.all(*DETAILS) if at != name and at not in columns]
    games = {
        (white, black): _result(row[at])
        for white, row in enumerate(rows)
        for black, at in enumerate(columns)
        if row[at] and not (white == black and game_cells.is_diagonal(row[at]))
    }
    sides = ["Weiß", "Schwarz"]
    if _are_mirrored(games):
        key, text = key_for("repeats", *table.header), table.header.error(_MIRRORED).text
        if ask(account.answers, key, text, ONCE_OR_EACH) == "once":
            games = {pair: result for pair, result in games.items() if pair[0] < pair[1]}
            sides = ["Spieler 1", "Spieler 2"]
    account.note_columns(table, [name, *details, *columns])
    for row in table.rows:
        if _is_a_note(row):
            account.pass_over(row)
    players = [[row[at] for at in (name, *details)] for row in rows]
    headings = [table.header[at] for at in details]
    table.rows = [
        rows[white].holding([*players[white], *players[black], result])
        for (white, black), result in games.items()
    ]
    table.set_header([sides[0], *headings, sides[1], *headings, "Ergebnis"])
    table.printed_header, table.is_understood = (), True


def _is_a_note(row: Line) -> bool:
    return row.is_caption or (is_total(row.text) and not any(map(is_rating, row)))


def _opponents(table: Table, rows: list[Line], name: int) -> list[int]:
    """Each row's own column, which has his number or a part of his name. [] unless all have one."""
    headings = {
        at: table.header[at].casefold().rstrip(".") for at in table.all("", "game") if at > name
    }
    columns = []
    for place, row in enumerate(rows[: len(headings) + 1], 1):
        player = row[name].casefold()
        number = next((whole(row[at]) for at in table.all("number")), None) or place
        same = [at for at, text in headings.items() if text == player or whole(text) == number]
        like = [at for at, text in headings.items() if has_letters(text) and text in player]
        if len(same or like) != 1:
            return []
        columns += same or like
    return columns if len(set(columns)) == len(rows) else []


def _result(cell: str) -> str:
    """A single score is White's."""
    own = results.own_score(cell) if cell not in ("-", "5") else None
    return results.joined(own[0], results.OPPOSITE[own[0]]) if own else cell


def _are_mirrored(games: dict[tuple[int, int], str]) -> bool:
    scores = {pair: game_cells.cross_scores(cell) for pair, cell in games.items()}
    return bool(scores) and all(
        own and scores.get((black, white)) == tuple(map(results.OPPOSITE.get, own))
        for (white, black), own in scores.items()
    )
