"""The user says what a table's columns hold: when asked, or to correct the reading."""

from __future__ import annotations

from pydwz.formats.tables.table import Table, is_rating, mostly
from pydwz.notation import cells, results
from pydwz.notation.account import Answers, QuestionError, key_for
from pydwz.notation.names import possible_birth_years
from pydwz.notation.values import DATE, UNRATED, shortened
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
# In place of a role: the column is read as it would be without an answer.
KEEP = "keep"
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
        self.header, self.sample = sample_of(table)
        self.roles = ROLES
        self.suggested = tuple(map(_offered, table.roles, table.sides))
        text = (
            table.header.holding(self.header if any(self.header) else self.sample[0])
            .error(cause)
            .text
        )
        skip = {SKIP: Text("Diese Tabelle auslassen", "Leave this table out")}
        super().__init__(text, key_of(table), skip)

    def __str__(self) -> str:
        return (
            f"{self.text.en} Give {len(self.header)} roles: --answer {self.key}=ROLE,ROLE,… "
            f"from {' '.join(ROLES)}; or --answer {self.key}={SKIP}."
        )


def sample_of(table: Table) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """The header as printed and the first rows, all of one width."""
    printed = table.header if table.printed_header is None else table.printed_header
    blanks = [""] * len(table.header)
    rows = [row for row in table.rows[:50] if not row.is_caption][:4]
    header, *sample = (
        tuple(map(shortened, (*row, *blanks)[: len(blanks)])) for row in (printed, *rows)
    )
    return header, tuple(sample)


def _offered(role: str, side: str) -> str:
    names = (side if role in ("name", "team") else f"{side}_{role}", role)
    return next((name for name in names if name in ROLES), "ignore")


def key_of(table: Table) -> str:
    printed = table.header if table.printed_header is None else table.printed_header
    return key_for("columns", *(printed or table.kinds()))


def is_answered(table: Table, answers: Answers) -> bool:
    return bool(answers) and key_of(table) in answers


def is_skipped(table: Table, answers: Answers) -> bool:
    return bool(answers) and answers.get(key_of(table)) == SKIP


def apply_answer(table: Table, answers: Answers) -> None:
    """Give the table the header that the user has chosen for it, if any."""
    if not answers or (answer := answers.get(key_of(table), SKIP)) == SKIP:
        return
    roles = [role.strip() or "ignore" for role in answer.lower().split(",")]
    if len(roles) != len(table.header) or not {KEEP, *ROLES} >= set(roles):
        width = len(table.header)
        cause = Text(
            f"„{shortened(answer)}“ nennt nicht für jede der {width} Spalten eine Rolle.",
            f'"{shortened(answer)}" does not give each of the {width} columns a role.',
        )
        raise ColumnsQuestionError(table, cause)
    header, games = list(table.header), 0
    for at, role in enumerate(roles):
        games += (table.roles[at] if role == KEEP else role) == "game"
        if role != KEEP:
            header[at] = str(games) if role == "game" else ROLES[role].de
    if table.printed_header is None:
        table.printed_header = tuple(table.header)
    table.set_header(header)
    table.is_assigned = table.is_understood = True


def check_unknown(table: Table, used: set[int], lacks_rating: bool) -> None:
    """Ask about a column that was not read but holds results, ratings or years of birth."""
    for at in () if table.is_assigned else table.all("", "result", "return"):
        if at in used:
            continue
        column = table.cells(at)
        rated = [cell for cell in column if cell.lower() not in UNRATED]
        if mostly(results.is_result, column) or (lacks_rating and mostly(is_rating, rated)):
            raise unknown_column(table, at)
        if rated and not table.has("born") and all(map(_may_be_a_birthday, rated)):
            raise unknown_column(table, at)


def _may_be_a_birthday(cell: str) -> bool:
    is_dated = cell.isdigit() or DATE.fullmatch(cell)
    return bool(is_dated) and (cells.birth_year(cell) or 0) in possible_birth_years()


def unknown_column(table: Table, at: int) -> ColumnsQuestionError:
    shown = shortened(table.header[at] or "".join(table.cells(at)[:1]))
    cause = Text(
        f"Was steht in Spalte {at + 1} („{shown}“)? Ordne die Spalten zu.",
        f'What does column {at + 1} ("{shown}") hold? Say what each column holds.',
    )
    return ColumnsQuestionError(table, cause)
