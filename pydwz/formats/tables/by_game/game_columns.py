"""Which columns of a table of games belong to the left player, the right one, and the result."""

from __future__ import annotations

from dataclasses import dataclass, field

from pydwz.formats.tables import assign
from pydwz.formats.tables.players import DETAILS
from pydwz.formats.tables.table import Line, Table, has_letters, mostly
from pydwz.notation import results
from pydwz.notation.captions import are_clubs
from pydwz.notation.headings import NAMES, RATINGS, UNTOLD, Heading, is_total
from pydwz.text import refusal

_FIRST = ("white", "home", "own")
_SECOND = ("black", "away", "opponent")


@dataclass
class GameColumns:
    """`left` and `right` give each role's column. `result` is one column, or one for each side.

    `teams` are the names that head the players' columns, and `score` the heading that holds
    their result. With `team_rows`, teams and players share the columns.
    """

    left: dict[str, int]
    right: dict[str, int]
    result: list[int] = field(default_factory=list)
    teams: tuple[str, str] | None = None
    score: tuple[float, float] | None = None
    team_rows: bool = False
    sides: tuple[str, str] = ("", "")

    def result_in(self, row: Line) -> str:
        if len(self.result) == 1:
            return row[self.result[0]]
        both = [row[at] for at in self.result]
        return ":".join(both) if any(both) else ""

    def meanings(self, are_teams: bool) -> dict[int, Heading]:
        places = ("home", "away") if self.teams else ("left", "right")
        found = {at: Heading("result") for at in self.result}
        for own, side, place in zip((self.left, self.right), self.sides, places, strict=True):
            found.update((at, Heading(role, side or place)) for role, at in own.items())
            if are_teams:
                found[own["name"]] = Heading("team", side or place)
        return found


def game_columns_of(table: Table) -> GameColumns | None:
    """None unless the table has two players, or two teams, to a row."""
    split = _split_result(table)
    names = [at for at in table.all(*NAMES) if at not in split]
    teams, team_rows = None, False
    if len(names) != 2:
        if len(names) > 2:
            raise assign.ColumnsQuestionError(table)
        if team_rows := not names and len(table.all("team")) == 2:
            names = table.all("team")
        elif names or not (names := _under_teams(table)):
            return None
        else:
            teams = _teams(table, names)
    pair = GameColumns({"name": names[0]}, {"name": names[1]}, teams=teams, team_rows=team_rows)
    pair.sides = table.sides[names[0]], table.sides[names[1]]
    for role in (*DETAILS, "number"):
        if columns := [at for at in table.all(role) if at not in names and at not in split]:
            _share(table, pair, role, columns)
    headed = table.all("result") or table.all("board_points", *["points"] * team_rows)
    if not split and sorted(table.sides[at] for at in headed) == ["away", "home"]:
        split = headed
    pair.result = split or headed[:1] or _unheaded_result(table) or _stand_in(table)
    if len(pair.result) == 2 and _is_of(table, pair.result[0], names[1], names[0]):
        pair.result.reverse()
    pair.score = results.match_score(":".join(table.header[at] for at in pair.result))
    return pair


def check_columns(table: Table, pair: GameColumns, used: set[int], spare: list[int]) -> None:
    """Ask about a column that would be passed over although it may hold ratings or results."""
    lacks_rating = any(side.keys().isdisjoint(RATINGS) for side in (pair.left, pair.right))
    assign.check_unknown(table, used, lacks_rating)
    for at in () if pair.result or table.is_assigned else spare:
        if mostly(results.own_score, column := table.cells(at)) and set(column) != {"-"}:
            raise assign.unknown_column(table, at)
    if not (pair.result or table.is_assigned) and (points := _points_of_a_game(table)):
        raise assign.unknown_column(table, points[0])


def _is_of(table: Table, column: int, name: int, other: int) -> bool:
    """Whether the column's heading gives it to that name rather than to the other."""
    side = table.sides[column]
    own = "opponent" if table.roles[name] == "opponent" else table.sides[name]
    theirs = "opponent" if table.roles[other] == "opponent" else table.sides[other]
    if not side or side == theirs:
        return False
    if side == own:
        return True
    for group in (_FIRST, _SECOND):
        if own or theirs:
            if side in group and (own in group or (not own and theirs not in group)):
                return True
        elif side in group:
            return (name < other) == (group is _FIRST)
    return False


def _share(table: Table, pair: GameColumns, role: str, columns: list[int]) -> None:
    left, right = pair.left["name"], pair.right["name"]
    free = []
    for at in columns:
        if _is_of(table, at, left, right):
            pair.left.setdefault(role, at)
        elif _is_of(table, at, right, left):
            pair.right.setdefault(role, at)
        else:
            free.append(at)
    sides = [side for side in (pair.left, pair.right) if role not in side]
    if len(free) == len(sides):
        for side, at in zip(sides, free, strict=True):
            side[role] = at
    elif role in RATINGS and free:
        if len(free) == 1 and sides and left < free[0] < right:
            pair.left[role] = free[0]
        elif len(free) == 1 and sides and table.has("colour", "opponent") and free[0] > right:
            pair.right[role] = free[0]
        else:
            raise assign.unknown_column(table, free[-1])


def _split_result(table: Table) -> list[int]:
    """Two columns that each hold one side's score, perhaps with a colon between them."""

    def holds_scores(at: int) -> bool:
        column = table.cells(at)
        is_score = mostly(lambda cell: results.score(cell) or results.points(cell), column)
        return is_score and set(column) != {"-"}

    headed = table.all("result")
    if len(headed) > 1 and not any(mostly(results.is_result, table.cells(at)) for at in headed):
        return [headed[0], headed[-1]]
    width = len(table.header)
    starts = headed or [
        at
        for at, heading in enumerate(table.header)
        if heading.lower() in (*results.COLOURS, "heim")
        or (table.has("board") and results.points(heading) is not None)
    ]
    for at in starts:
        other = at + 1
        if other < width - 1 and set(table.cells(other)) in ({":"}, {"-"}, set()):
            other += 1
        is_free = other < width and (table.roles[other] in ("", "game") or table.sides[other])
        if is_free and holds_scores(at) and holds_scores(other):
            return [at, other]
    return []


def _unheaded_result(table: Table) -> list[int]:
    found = [at for at in table.all(*UNTOLD) if mostly(results.is_result_or_score, table.cells(at))]
    scored = [at for at in table.all("") if results.match_score(table.header[at])]
    return found if len(found) == 1 else scored[-1:]


def _stand_in(table: Table) -> list[int]:
    """The winner's column, or the points of White and of Black if they are a game's."""
    points = _points_of_a_game(table)
    return points if points and all(table.sides[at] for at in points) else table.all("winner")[:1]


def _points_of_a_game(table: Table) -> list[int]:
    """Two columns of points are those before the round, unless they add up like a game's."""
    if len(points := table.all("points")) != 2:
        return []
    pairs = zip(*map(table.cells, points), strict=False)
    return points if mostly(results.is_result, [":".join(pair) for pair in pairs]) else []


def _under_teams(table: Table) -> list[int]:
    """A match report has the teams' names, or nothing, above the players."""
    ratings = next((at for role in RATINGS if len(at := table.all(role)) == 2), None)
    if not (table.has("board", "result") or any(map(results.match_score, table.header))):
        return []
    if ratings and "opponent" in (table.sides[at] for at in ratings) and not table.has("board"):
        return []
    if ratings is None:
        texts = [at for at in table.all("") if mostly(_is_a_word, table.cells(at))]
        is_report = table.has("board") or are_clubs(*(table.header[at] for at in texts))
        return texts if len(texts) == 2 and is_report else []
    names = []
    for start, stop in ((0, ratings[0]), (ratings[0] + 1, ratings[1])):
        letters = {at: _letters(table, at) for at in range(start, stop) if not table.roles[at]}
        if not any(letters.values()):
            if not any(_letters(table, at) for at in table.all("")):
                return []
            raise table.header.error(
                refusal(
                    "Im Spielbericht steht nicht vor jeder Wertungszahl ein Name. Ordne die "
                    "Spalten so: Brett, Heim, DWZ, Gast, DWZ, Ergebnis.",
                    "The match report lacks a name before each rating. Order the columns like "
                    "this: Board, White, DWZ, Black, DWZ, Result.",
                ).text
            )
        names.append(max(letters, key=letters.__getitem__))
    return names


def _is_a_word(cell: str) -> bool:
    return len(cell) > 2 and has_letters(cell) and not cell.isupper()


def _letters(table: Table, column: int) -> int:
    cells = (cell[:40] for cell in table.cells(column) if not is_total(cell))
    return sum(sum(map(str.isalpha, cell)) for cell in cells)


def _teams(table: Table, names: list[int]) -> tuple[str, str] | None:
    found = []
    for name in names:
        before = (at for at in (name, name - 1, name - 2) if at >= 0 and not table.roles[at])
        found.append(next((table.header[at] for at in before if has_letters(table.header[at])), ""))
    return (found[0], found[1]) if all(found) and found[0] != found[1] else None
