"""One player's games: chess-results' card, the portal's score sheet, or a sheet of his own."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from pydwz.formats.reading import Kind, PortalFigures, Reading, check_players, within
from pydwz.formats.tables import assign
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.players import DETAILS, player_in
from pydwz.formats.tables.portal import figure
from pydwz.formats.tables.remarks import GameRemarks
from pydwz.formats.tables.table import Line, Table, has_letters, is_rating, mostly
from pydwz.model import RESULTS, ROUNDS, Game, Player, Score
from pydwz.notation import cells, results
from pydwz.notation.account import QuestionError, Reason, ask
from pydwz.notation.headings import NAMES, RATINGS, is_sum, is_total
from pydwz.notation.lines import own_side_first
from pydwz.notation.names import is_bye
from pydwz.notation.values import UNRATED
from pydwz.text import ENGLISH, GERMAN, InputError, Text, refusal

# The lines above a card that describe its owner.
_OWNER = {
    "name": ("name", "spieler", "spielername"),
    "dwz": ("dwz alt", "alte dwz", "dwz", "meine dwz", "eigene dwz"),
    "index": ("index",),
    "elo": ("rating international", "elo international", "elo intnational"),
    "rating": ("rating", "elo", "rating national", "elo national"),
    "born": ("year of birth", "geburtsjahr", "jahrgang"),
}
_SHEET_OF = re.compile(
    r"(?:Spielberichtsbogen:? (?:von |für )?|(?:Partien|Ergebnisse) von (?=.*DWZ))"
    r"([^/]+?)(?: ?[/(,] ?DWZ:? ?([^)]*)\)?)?"
)


def read_card(table: Table, account: Account) -> Reading:
    check_players(len(table.rows))
    columns, own_columns = _columns(table)
    used = {*columns.values(), *own_columns.values()}
    assign.check_unknown(table, used, lacks_rating=columns.keys().isdisjoint(RATINGS))
    account.note_columns(table, used)
    _mend_results(table, columns["result"], account.is_lenient)
    signs_forfeit = results.signs_are_forfeits(table.cells(columns["result"]))
    table.spell_out_initials([columns["result"]])
    _spell_out_wins(table, columns["result"], account)
    remarks = GameRemarks(table, used, account)
    players, games, expectations = [_owner(table, columns, own_columns)], [], []
    seen: dict[tuple[str, ...], Line] = {}
    sums = []
    for row in account.entries(table):
        told = {role: row[at] for role, at in columns.items()}
        if is_total(label := next(filter(None, row))) and not _is_a_name(label, told):
            account.note(row, Reason.TOTAL)
            sums += [row] * is_sum(label)
        elif not _is_entry(row, told):
            account.pass_over(row)
        elif (told.get("round") or told.get("date")) and seen.setdefault(
            tuple(row), row
        ) is not row:
            account.repeat(row, seen[tuple(row)])
        else:
            try:
                opponent = player_in(row, columns, str(len(players)))
                game = _game(row, told, opponent, signs_forfeit, account)
                if game.result and remarks.say_forfeit(row, told["result"]):
                    game = replace(game, result=results.as_forfeit(game.result))
            except InputError as error:
                account.fail(row, error)
                continue
            if game.black:
                players.append(opponent)
            games.append(game)
            expectations.append(figure(told.get("expected", "")))
    printed = PortalFigures(players[0].dwz, players[0].index, expectations=tuple(expectations))
    for row in sums[-1:]:
        total = results.points(row[columns["result"]].partition("/")[0])
        expected = figure(row[columns["expected"]]) if "expected" in columns else None
        printed = replace(printed, points=total, expected=expected)
        if len(sums) == 1 and total is not None:
            _check_total(row, total, games, account)
    kept = [(game, we) for game, we in zip(games, expectations, strict=True) if game.black]
    printed = replace(printed, expectations=tuple(we for _, we in kept))
    event = table.title.event(players, (game for game, _ in kept), table.rating_label)
    problems, set_aside = account.close()
    figures = {"0": printed} if "expected" in columns else {}
    return Reading(event, problems, Kind.CARD, set_aside, figures)


def _columns(table: Table) -> tuple[dict[str, int], dict[str, int]]:
    """The columns that tell of the opponent and the game, and those that tell of the owner."""
    wanted = (*DETAILS, "round", "date", "colour", "result", "expected")
    columns = {role: at for role, at in table.columns().items() if role in wanted}
    if "result" not in columns:
        columns["result"] = table.all("points")[0]
    name = next(iter(table.all("opponent") or table.all(*NAMES)), None)
    if name is None:
        name = next((at for at in table.all("") if mostly(has_letters, table.cells(at))), None)
    own: dict[str, int] = {}
    for roles in (("dwz", "old_dwz"), ("elo",), ("rating",)):
        found = table.all(*roles)
        theirs = [at for at in found if table.sides[at] == "opponent"]
        theirs = theirs or [at for at in found if table.sides[at] != "own"]
        if len(theirs) == 2 and name is not None and theirs[0] < name < theirs[1]:
            theirs = theirs[1:]
        if len(theirs) > 1:
            raise assign.ColumnsQuestionError(table, assign.SEVERAL)
        for role in roles:
            columns.pop(role, None)
        columns.update((roles[0], at) for at in theirs)
        copies = [table.cells(at) for at in theirs if len(table.cells(at)) > 1]
        own.update(
            (roles[0], at) for at in found if at not in theirs and table.cells(at) not in copies
        )
    if name is not None and mostly(is_rating, table.cells(name)):
        # The opponent is known by his rating alone, so any other rating is the owner's.
        own |= {role: columns.pop(role) for role in RATINGS if role in columns}
        columns["rating"], name = name, None
    columns.pop("name", None)
    return columns | ({} if name is None else {"name": name}), own


def _owner(table: Table, columns: dict[str, int], own_columns: dict[str, int]) -> Player:
    told = {role: "".join(table.cells(at)[:1]) for role, at in own_columns.items()}
    for role, labels in _OWNER.items():
        if label := next((label for label in labels if label in table.facts), None):
            told[role] = table.facts[label]
    for line in table.above:
        if len(line.text) < 200 and (found := _SHEET_OF.fullmatch(line.text)):
            told |= {"name": found[1]} | ({} if found[2] is None else {"dwz": found[2]})
    if "rating" not in columns and "rating" in told and "elo" in columns:
        told["elo"] = told.pop("rating")
    return player_in(list(told.values()), {role: at for at, role in enumerate(told)}, "0")


def _mend_results(table: Table, column: int, may_guess: bool) -> None:
    """Pasted as text, a result in a nested table lands on a line of its own."""
    for row, below in pairwise(table.rows):
        if below.is_caption and results.own_score(below.text) and not "".join(row[column:]):
            row[:] = [*[*row, *[""] * column][:column], below.text]
            below.clear()
    table.rows = [row for row in table.rows if row]
    for row in table.rows if may_guess and column == len(table.header) - 1 else ():
        if row[column:] == ["0", "5"]:
            row[column:] = ["0,5"]


def _spell_out_wins(table: Table, column: int, account: Account) -> None:
    """Nothing but S, or nothing but W, is as likely a row of wins as of colours."""
    letters = {cell.upper() for cell in table.cells(column) if cell.isalpha()}
    rows = [row for row in table.rows if len(row) > column and not row.is_caption]
    games = (row for row in rows if not is_total(next(filter(None, row), "")))
    if letters not in ({"S"}, {"W"}) or any(results.score(row[column]) for row in games):
        return
    (letter,) = letters
    de, en = ("Schwarz", "Black") if letter == "S" else ("Weiß", "White")
    text = Text(f"Was heißt „{letter}“ als Ergebnis?", f'What does "{letter}" mean as a result?')
    meanings = {
        "win": Text("Sieg", "A win"),
        "colour": Text(f"Offene Partie mit {de}", f"A pending game with {en}"),
    }
    if ask(account.answers, "result-letter", text, meanings) == "win":
        for row in rows:
            if row[column].upper() == letter:
                row[column] = Score.WIN.value


def _is_a_name(label: str, told: dict[str, str]) -> bool:
    return label == told.get("name") and "," in label


def _is_entry(row: Line, told: dict[str, str]) -> bool:
    """Whether the row is a game, however little it tells, and no note below the table."""
    if any(is_rating(told.get(role, "")) for role in RATINGS) or results.own_score(told["result"]):
        return True
    is_numbered = cells.whole(told.get("round", "")) or cells.day(told.get("date", ""))
    return not row.is_caption and bool(told["result"] or is_numbered or any(map(is_rating, row)))


def _game(
    row: Line, told: dict[str, str], opponent: Player, signs_forfeit: bool, account: Account
) -> Game:
    """Without a black side for a bye. The owner is always named first."""
    name = told.get("name", "")
    if name and not has_letters(name) and name not in UNRATED:
        raise refusal(f"„{name[:40]}“ ist kein Name.", f'"{name[:40]}" is no name.')
    colour = results.COLOURS.get(told.get("colour", "").lower(), "")
    try:
        own, colour = _own_result(told["result"], colour, signs_forfeit, account)
    except QuestionError as question:
        raise within(row.place, question) from None
    if own is None and row.text.endswith(" 0") and "0" in (told.get(role) for role in RATINGS):
        raise refusal(
            "Die 0 steht unter der Wertungszahl, und das Ergebnis fehlt.",
            "The 0 stands under the rating, and the result is missing.",
        )
    result = results.joined(own, results.OPPOSITE[own]) if own else None
    number = cells.whole(told.get("round", ""))
    round_, day = number if number and number in ROUNDS else None, cells.day(told.get("date", ""))
    is_rated = opponent.dwz or opponent.elo or opponent.rating
    is_nobody = is_bye(name) and (name.upper().strip(". ") not in ("", "NN", "N.N") or not own)
    if not is_rated and is_nobody:
        account.note(row, Reason.BYE)
        return Game("0", None, result)
    return Game("0", opponent.id, result, round_, date=day, colours_unknown=colour != "white")


def _own_result(
    cell: str, colour: str, signs_forfeit: bool, account: Account
) -> tuple[Score | None, str]:
    if cell.lower() in results.COLOURS:
        return None, results.COLOURS[cell.lower()]
    if found := results.own_score(cell, signs_forfeit):
        return found[0], found[1] or colour
    try:
        result = results.result(cell)
    except InputError:
        raise results.no_result(cell, "1, ½, 0") from None
    if result is None:
        return None, colour
    first, second = RESULTS[result]
    if first is not second and colour != "white":
        order = own_side_first(account.answers, cell, has_colours=bool(colour))
        first = first if order == "own" else second
    return first, colour


def _check_total(row: Line, total: float, games: list[Game], account: Account) -> None:
    """The sum may or may not count forfeits and byes."""
    scores = [(own, game.played) for game in games if (own := game.scores[0])]
    played = sum(own.halves for own, is_played in scores if is_played) / 2
    unplayed = sum(own.halves for own, is_played in scores if not is_played) / 2
    if not played <= total <= played + unplayed and not account.unread:
        cause = Text(
            f"Die gelesenen Partien ergeben {GERMAN.number(played, 1)} Punkte.",
            f"The games that were read give {ENGLISH.number(played, 1)} points.",
        )
        if account.is_lenient:
            account.set_aside = [e for e in account.set_aside if e.place != row.place]
            account.fail(row, InputError(cause))
        else:
            account.remark(row, cause)
