"""Tables whose headings do not tell: their cells show the columns, or the user names them."""

from __future__ import annotations

from itertools import count

from pydwz.formats.tables.table import Table, has_letters, is_rating, mostly
from pydwz.notation import cells, results
from pydwz.notation.account import Answers, QuestionError, key_for
from pydwz.notation.headings import NAMES
from pydwz.notation.values import UNRATED, shortened
from pydwz.text import Text

# The German name of each role is also a heading that means it.
ROLES = {
    "ignore": Text("nicht lesen", "do not read"),
    "number": Text("Startnummer", "Start number"),
    "name": Text("Name", "Name"),
    "forename": Text("Vorname", "Forename"),
    "dwz": Text("DWZ", "DWZ"),
    "index": Text("Index", "Index"),
    "elo": Text("Elo", "Elo"),
    "rating": Text("Wertungszahl", "Other rating"),
    "born": Text("Geburtsjahr", "Year of birth"),
    "club": Text("Verein", "Club"),
    "game": Text("Partie (9w1, oder Feld der Kreuztabelle)", "Game (9w1, or a cross table's cell)"),
    "points": Text("Punkte", "Points"),
    "round": Text("Runde", "Round"),
    "board": Text("Brett", "Board"),
    "date": Text("Datum", "Date"),
    "white": Text("Weiß", "White"),
    "white_dwz": Text("DWZ Weiß", "White's DWZ"),
    "black": Text("Schwarz", "Black"),
    "black_dwz": Text("DWZ Schwarz", "Black's DWZ"),
    "home": Text("Heimmannschaft", "Home team"),
    "away": Text("Gastmannschaft", "Away team"),
    "opponent": Text("Gegner", "Opponent"),
    "opponent_dwz": Text("DWZ des Gegners", "Opponent's DWZ"),
    "colour": Text("Farbe", "Colour"),
    "result": Text("Ergebnis", "Result"),
}
SKIP = "skip"
NOT_UNDERSTOOD = Text(
    "Die Spalten dieser Tabelle sind nicht zu erkennen. Kopiere die Fortschrittstabelle oder "
    "Kreuztabelle samt Kopfzeile, oder ordne die Spalten zu.",
    "The columns of this table are not recognised. Copy the progress table or the cross table "
    "with its header row, or say what each column holds.",
)
SEVERAL = Text(
    "Mehrere Spalten kommen als Gegner oder Ergebnis in Frage. Kopier eine Kopfzeile "
    "mit „DWZ“ und „Ergebnis“ mit, oder nur diese beiden Spalten.",
    "Several columns may be the opponent or the result. Include a header with "
    '"DWZ" and "Result", or copy only those two columns.',
)


class ColumnsQuestionError(QuestionError):
    """The answer is one key of `roles` for each of `header`, joined by commas, or `skip`.

    `header` has blanks if the table has none, `sample` is its first rows, and `suggested` the
    roles that the headings do tell. `key` is the same whenever the header is.
    """

    def __init__(self, table: Table, cause: Text = NOT_UNDERSTOOD) -> None:
        printed = table.header if table.printed_header is None else table.printed_header
        width = len(table.header)
        self.header = (*printed, *[""] * width)[:width]
        rows = [row for row in table.rows[:50] if not row.is_caption][:4]
        self.sample = tuple(tuple(map(shortened, (*row, *[""] * width)[:width])) for row in rows)
        self.roles = ROLES
        self.suggested = tuple(map(_offered, table.roles, table.sides))
        text = table.header.holding(printed or rows[0]).error(cause).text
        skip = {SKIP: Text("Diese Tabelle auslassen", "Leave this table out")}
        super().__init__(text, _key(table), skip)

    def __str__(self) -> str:
        return (
            f"{self.text.en} Give {len(self.header)} roles: --answer {self.key}=ROLE,ROLE,… "
            f"from {' '.join(ROLES)}; or --answer {self.key}={SKIP}."
        )


def _offered(role: str, side: str) -> str:
    names = (side if role in ("name", "team") else f"{side}_{role}", role)
    return next((name for name in names if name in ROLES), "ignore")


def _key(table: Table) -> str:
    printed = table.header if table.printed_header is None else table.printed_header
    shape = (_kind(table.cells(at)) for at in range(len(table.header)))
    return key_for("columns", *(printed or shape))


def is_answered(table: Table, answers: Answers) -> bool:
    return bool(answers) and _key(table) in answers


def is_skipped(table: Table, answers: Answers) -> bool:
    return bool(answers) and answers.get(_key(table)) == SKIP


def apply_answer(table: Table, answers: Answers) -> None:
    """Give the table the header that the user has chosen for it, if any."""
    if not answers or (answer := answers.get(_key(table), SKIP)) == SKIP:
        return
    roles = [role.strip() or "ignore" for role in answer.lower().split(",")]
    if len(roles) != len(table.header) or not ROLES.keys() >= set(roles):
        width = len(table.header)
        cause = Text(
            f"„{shortened(answer)}“ nennt nicht für jede der {width} Spalten eine Rolle.",
            f'"{shortened(answer)}" does not give each of the {width} columns a role.',
        )
        raise ColumnsQuestionError(table, cause)
    numbers = count(1)
    if table.printed_header is None:
        table.printed_header = tuple(table.header)
    table.set_header(str(next(numbers)) if role == "game" else ROLES[role].de for role in roles)
    table.is_assigned = table.is_understood = True


def _kind(column: list[str]) -> str:
    rated = [cell for cell in column if cell.lower() not in UNRATED]
    # A draw is often written as one sign.
    decided = [cell for cell in column if cell.lower() not in ("½", "1/2", "0,5", "0.5", "remis")]
    if mostly(lambda cell: results.is_result(cell) or results.match_score(cell), decided):
        return "result"
    if mostly(is_rating, rated):
        return "rating"
    if mostly(cells.day, column):
        return "date"
    if column and all(cell.lower() in results.COLOURS for cell in column):
        return "colour"
    if mostly(results.own_score, column) and not mostly("-".__eq__, column):
        is_count = [cells.whole(cell) for cell in column] == list(range(1, len(column) + 1))
        return "number" if is_count and len(column) > 1 else "score"
    if mostly(cells.whole, column):
        return "number"
    is_text = mostly(lambda cell: has_letters(cell) and not cell[-3:].isupper(), column)
    return "text" if is_text and not mostly(("gegen", "vs", "vs.").__contains__, column) else ""


def guess_pairings(table: Table) -> bool:
    """Head a table that has two names, a result, and a rating for both names or for neither."""
    kinds = [_kind(table.cells(at)) for at in range(len(table.header))]
    telling = [kind for kind in kinds if kind in ("text", "rating")]
    if kinds.count("result") != 1 or telling not in (["text"] * 2, ["text", "rating"] * 2):
        return False
    headings = {"text": "Name", "rating": "Rating", "result": "Ergebnis", "date": "Datum"}
    header = [headings.get(kind, "") for kind in kinds]
    if kinds[0] in ("number", "score") and table.cells(0)[0].rstrip(".") == "1":
        header[0] = "Brett"
    table.set_header(header)
    return True


def guess_cross_table(table: Table) -> bool:
    """Head the names of a table that has them above its columns too."""
    header = list(table.header)
    for at, heading in enumerate(header[:3]):
        listed = table.cells(at)
        if not heading and len(listed) > 1 and set(listed) <= set(filter(has_letters, header)):
            table.set_header([*header[:at], "Name", *header[at + 1 :]])
            return True
    return False


def split_pairs(table: Table) -> None:
    """A column of cells such as "Adler - Brandt" becomes two."""
    if table.has(*NAMES) or not table.has("result"):
        return
    for at in table.all("", "board"):
        if mostly(lambda cell: cell.count(" - ") == 1 and has_letters(cell), table.cells(at)):
            for row in table.rows:
                if len(row) > at and not row.is_caption:
                    row[at : at + 1] = row[at].partition(" - ")[::2]
            table.printed_header = (*table.header[: at + 1], *table.header[at:])
            table.set_header([*table.header[:at], "Name", "Name", *table.header[at + 1 :]])
            return


def guess_own_games(table: Table) -> bool:
    """Head a table that has one column of ratings and one of a player's results."""
    kinds = [_kind(table.cells(at)) for at in range(len(table.header))]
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


def check_unknown(table: Table, used: set[int], lacks_rating: bool) -> None:
    """Ask about a column that was not read but holds results, or ratings that are missed."""
    for at in () if table.is_assigned else table.all("", "result", "return"):
        if at in used:
            continue
        column = table.cells(at)
        rated = [cell for cell in column if cell.lower() not in UNRATED]
        if mostly(results.is_result, column) or (lacks_rating and mostly(is_rating, rated)):
            raise unknown_column(table, at)


def unknown_column(table: Table, at: int) -> ColumnsQuestionError:
    shown = shortened(table.header[at] or "".join(table.cells(at)[:1]))
    cause = Text(
        f"Was steht in Spalte {at + 1} („{shown}“)? Ordne die Spalten zu.",
        f'What does column {at + 1} ("{shown}") hold? Say what each column holds.',
    )
    return ColumnsQuestionError(table, cause)
