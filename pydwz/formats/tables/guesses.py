"""Tables whose headings do not tell, where their cells show the columns."""

from __future__ import annotations

from pydwz.formats.tables.assign import SEVERAL, ColumnsQuestionError
from pydwz.formats.tables.table import Line, Table, has_letters, mostly
from pydwz.notation import results
from pydwz.notation.captions import are_clubs
from pydwz.notation.headings import NAMES

_HEADINGS = {"text": "Name", "rating": "Rating", "result": "Ergebnis", "date": "Datum"}


def guess_pairings(table: Table, earlier: list[str] | None) -> bool:
    """Head a table that has two names, a result, and a rating for both names or for neither.

    A round that is still to play has no result, and goes by the `earlier` one's header.
    """
    matches = [row for row in table.rows if _may_name_teams(row)]
    boards = [row for row in table.rows if not _may_name_teams(row)]
    has_teams = any(
        any(map(results.match_score, row)) or are_clubs(*_texts(row)) for row in matches
    )
    if not (has_teams and any(row[0].isdigit() and not row.is_caption for row in boards)):
        matches, boards = [], table.rows
    width = max((len(row) for row in boards if not row.is_caption), default=0)
    rest = Table(Line([""] * width), rows=boards)
    kinds = _with_split_result(rest, rest.kinds())
    telling = [kind for kind in kinds if kind in ("text", "rating")]
    is_one_column = telling == ["text"] and mostly(_is_a_pair, rest.cells(kinds.index("text")))
    if is_one_column and kinds.count("result") == 1:
        table.set_header("Ergebnis" if kind == "result" else "" for kind in kinds)
        return True
    if telling not in (["text"] * 2, ["text", "rating"] * 2):
        return False
    header = [_HEADINGS.get(kind, "") for kind in kinds]
    names = [at for at, kind in enumerate(kinds) if kind == "text"]
    if "result" not in kinds:
        is_alike = earlier and [at for at, text in enumerate(earlier) if text == "Name"] == names
        if earlier and is_alike:
            header = earlier
        elif not all(are_clubs(*rest.cells(at)) for at in names):
            return False
    elif rest.kinds().count("result") > 1:
        return False
    if kinds[0] in ("number", "score") and (matches or rest.cells(0)[0].rstrip(".") == "1"):
        header[0] = "Brett"
    if matches and "Ergebnis" in header:
        header[names[0]], header[names[1]] = "Heim", "Gast"
        for row in matches:
            _align(row, header)
    table.set_header(header)
    return True


def _with_split_result(table: Table, kinds: list[str]) -> list[str]:
    """Swiss-Chess gives each side's score a cell, and the dash between them too."""
    if "result" in kinds:
        return kinds
    for at in range(len(kinds) - 2):
        joined = ["".join(row[at : at + 3]) for row in table.rows[:300] if any(row[at : at + 1])]
        is_parted = set(table.cells(at + 1)) in ({"-"}, {":"})
        if is_parted and mostly(results.is_result_or_score, joined):
            return [*kinds[:at], "result", "", "result", *kinds[at + 3 :]]
    return kinds


def _texts(row: Line) -> list[str]:
    return [cell for cell in row if len(cell) > 2 and has_letters(cell)]


def _may_name_teams(row: Line) -> bool:
    """Two teams above their boards, as in `SC Ulm | 1915 | 4 : 4 | SV Au | 1890`."""
    return not row[0].isdigit() and len(_texts(row)) == 2 and not any(map(results.is_result, row))


def _align(row: Line, header: list[str]) -> None:
    """A team's name spans the columns of board and player, or has lost that span."""
    home, away = _texts(row)
    told = {"Heim": home, "Gast": away, "Ergebnis": next(filter(results.match_score, row), "")}
    row[:] = [told.get(heading, "") for heading in header]


def guess_cross_table(table: Table) -> bool:
    """Head the names of a table that has them above its columns too."""
    header = list(table.header)
    for at, heading in enumerate(header[:3]):
        listed = table.cells(at)
        if not heading and len(listed) > 1 and set(listed) <= set(filter(has_letters, header)):
            table.set_header([*header[:at], "Name", *header[at + 1 :]])
            return True
    return False


def is_report(table: Table) -> bool:
    """Whether two teams and "Ergebnis" are all its headings."""
    others = [table.header[at] for at in table.all("") if table.header[at]]
    return table.has("result") and len(others) == 2 and are_clubs(*others)


def _is_a_pair(cell: str) -> bool:
    return cell.count(" - ") == 1 and has_letters(cell)


def split_pairs(table: Table) -> None:
    """A column of cells such as "Adler - Brandt" becomes two. "Paarung" may span the two."""
    if table.has(*NAMES) or not table.has("result"):
        return
    for at in table.all("", "board"):
        if mostly(_is_a_pair, table.cells(at)):
            for row in table.rows:
                if len(row) > at and not row.is_caption:
                    row[at : at + 1] = row[at].partition(" - ")[::2]
            if table.printed_header != ():
                table.printed_header = (*table.header[: at + 1], *table.header[at:])
            table.set_header([*table.header[:at], "Name", "Name", *table.header[at + 1 :]])
            return
    texts = [at for at, kind in enumerate(table.kinds()) if kind == "text"][:2]
    if len(texts) == 2 and table.roles[texts[0]] == "board" and not table.header[texts[1]]:
        table.printed_header = tuple(table.header)
        table.set_header("Name" if at in texts else text for at, text in enumerate(table.header))


def guess_own_games(table: Table) -> bool:
    """Head a table that has one column of ratings and one of a player's results."""
    kinds = table.kinds()
    ratings = [at for at, kind in enumerate(kinds) if kind == "rating"]
    scores = [at for at, kind in enumerate(kinds) if kind in ("score", "result")]
    # Cells such as "1750 1" are shorthand.
    if not ratings or not scores or sum(not row.is_caption for row in table.rows) < 2:
        return False
    if len(ratings) == 1:
        scores = [at for at in scores if at > ratings[0]] or scores
    if len(ratings) > 1 or len(scores) > 1:
        raise ColumnsQuestionError(table, SEVERAL)
    header = [{"colour": "Farbe", "date": "Datum"}.get(kind, "") for kind in kinds]
    header[ratings[0]], header[scores[0]] = "Rating", "Ergebnis"
    table.set_header(header)
    return True
