"""What is typed into the view's forms: lists of entrants, a year of birth, a starting DWZ."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import Any

from pydwz.club.edits.people import typed_name
from pydwz.dwz import rules_for
from pydwz.dwz.event import check_scale
from pydwz.formats.reading import check_count
from pydwz.formats.tables.players import name_in
from pydwz.model import BIRTH_YEAR, BIRTH_YEARS, ELO, MAX_PLAYERS, Player
from pydwz.notation import cells
from pydwz.notation.headings import role
from pydwz.notation.names import name_and_year, name_key, person
from pydwz.notation.values import DATE, plain, read_number, read_rating, shortened
from pydwz.text import InputError, refusal

_HEADINGS = {"nr", "no", "name", "spieler", "teilnehmer", "player", "dwz", "jahrgang", "jg", "born"}
_COLUMNS = {"dwz", "born", "elo", "rating", "club"}
# A cell that is empty, or holds a dash.
_GAP = re.compile(r"[;,\t] *[-–]? *[;,\t] *$")
_NUMBERING = re.compile(r"^(?:\d{1,4}[.)]\s*|\d{1,4}[\s;,]+|[-•*]\s+)")
_BORN = re.compile(r"(?:\*|\b(?:jg|jahrgang|geb|born)\b[.:]?) *(\d[\d.]*)", re.IGNORECASE)
_FIGURE = re.compile(
    rf"(?:{DATE.pattern})|\d[\d.]*(?: *[-/] *\d+\+?)?|\b(?:ohne|keine|none|unrated)\b",
    re.IGNORECASE,
)
LONE = "lone"
_OLDEST = 100
# Up to this age the year of birth bears on the rating.
_YOUNG = 25
_SEASON = re.compile(r"\D+(\d{4})(?: *[-/] *(?:\d\d)?(\d\d))?\W*")
# A line, and what reads it.
_Line = tuple[str, Callable[[], dict[str, Any]]]


def read_born(text: str, today: date) -> int | None:
    """
    >>> [read_born(text, date(2027, 1, 1)) for text in ("14", "58", "3.4.2012", "")]
    [2014, 1958, 2012, None]
    """
    typed = text.strip().lstrip("'’")
    if re.fullmatch("[0-9]{2}", typed):
        return today.year - (today.year - int(typed)) % 100
    year = cells.birth_year(typed, today.year) if DATE.fullmatch(typed) else None
    allowed = range(BIRTH_YEARS.start, today.year + 1)
    return read_number(str(year or typed), allowed, BIRTH_YEAR, "born")


def read_start(text: str, end: date) -> dict[str, Any]:
    """The fields of a player. No text leaves the DWZ to the record; 0 says that he has none."""
    dwz, index = read_rating(re.sub(r"(?<=\d) */ *(?=\d)", "-", text), "dwz")
    try:
        check_scale(dwz, rules_for(end))
    except InputError as error:
        raise InputError(error.text, "dwz") from None
    return {"dwz": dwz, "index": index, "dwz_unknown": text.strip() in ("", "?")}


def _lines(text: str, field: str) -> list[str]:
    """Without those that are only rules or a code fence."""
    lines = [line for line in plain(text).split("\n") if re.match(r"(?!\s*```)\W*\w", line)]
    check_count(len(lines), MAX_PLAYERS, "Zeilen", "lines")
    if any(len(line) > 300 for line in lines):
        raise refusal("Schreib jeden Namen in eine eigene Zeile.", "Give each name a line.", field)
    return lines


def read_entrants(
    text: str, end: date, field: str = "names", lone: str = ""
) -> list[dict[str, Any]]:
    """One player's fields for each line: his name, and then perhaps his DWZ and year of birth.

    `lone` answers for all lines whether a number such as 2012 is "born" or "dwz".

    >>> [*read_entrants("1. Adler, Mia 1650-12 2012", date(2027, 1, 1))[0].values()]
    ['Adler, Mia', 2012, 1650, 12, False]
    """
    lines = _lines(text, field)
    entrants: dict[tuple[str, int | None], dict[str, Any]] = {}
    for line, read in list(_table_rows(lines, end)) or _free_lines(lines, end, lone):
        try:
            entrant = read()
            if (
                entrants.setdefault((name_key(entrant["name"]), entrant["born"]), entrant)
                is not entrant
            ):
                raise refusal(
                    "Der Name steht zweimal da. Unterscheide Namensvettern am Jahrgang.",
                    "The name is there twice. Tell namesakes apart by their years of birth.",
                )
        except InputError as error:
            quoted, why = shortened(line), error.text
            field = LONE if error.field == LONE and field == "names" else field
            raise refusal(f"„{quoted}“: {why.de}", f'"{quoted}": {why.en}', field) from None
    return list(entrants.values())


def _table_rows(lines: list[str], end: date) -> Iterator[_Line]:
    """Those below a header with separators, if there is one. Above it stand titles."""
    for place, header in enumerate(lines[:10]):
        separator = max("\t;,|", key=header.count)
        roles = [role(cell) for cell in _cells(header, separator)]
        if (
            {"name", "surname"} & {*roles}
            and _COLUMNS.intersection(roles)
            and not re.search(r"\d", header)
        ):
            for line in lines[place + 1 :]:
                yield line, partial(_row, _cells(line, separator), roles, end)
            return


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]


def _row(row: Sequence[str], roles: Sequence[str], end: date) -> dict[str, Any]:
    if "rating" in roles and "dwz" not in roles:
        raise refusal(
            "Nenne die Spalte mit den Zahlen „DWZ“ oder „Elo“.",
            'Head the column of ratings "DWZ" or "Elo".',
        )
    told = {r: cell for r, cell in zip(roles, row, strict=False) if cell.strip("-–")}
    name, year = name_and_year(
        name_in([*row, *[""] * len(roles)], {r: place for place, r in enumerate(roles)})
    )
    if not name or any(row[len(roles) :]):
        raise refusal("Die Zeile passt nicht zur Kopfzeile.", "The line does not fit the header.")
    dwz = "-".join(told[part] for part in ("dwz", "index") if part in told and "dwz" in told)
    entrant = {
        "name": name,
        "born": read_born(told.get("born", ""), end) or year,
        **read_start(dwz, end),
    }
    return entrant | {
        "elo": read_rating(told.get("elo", ""), "elo", ELO)[0],
        "club": told.get("club", ""),
    }


def _free_lines(lines: list[str], end: date, lone: str) -> list[_Line]:
    lines, order = [_NUMBERING.sub("", line.strip()) for line in lines], []
    if lines and (words := re.findall(r"\w+", lines[0].lower())) and set(words) <= _HEADINGS:
        lines, order = lines[1:], [w for w in words if w in ("dwz", "jahrgang", "jg", "born")]
    firsts = (_FIGURE.search(_BORN.sub("", line)) for line in lines)
    has_dwz = bool(order) or any(first and not _may_be_year(first[0], end) for first in firsts)
    read = partial(_entrant, end=end, has_dwz=has_dwz, order=order, lone=lone)
    found: list[_Line] = [(line, partial(read, line)) for line in lines if line]
    if len(found) > 1 and not order and _may_be_title(found[0][0], end):
        found[0] = found[0][0], _refuse_title
    return found


def _may_be_title(line: str, end: date) -> bool:
    """Words and the event's year or season, as in "VM 2026/27"."""
    if not (found := _SEASON.fullmatch(line)) or re.search(r"\bDWZ\b", line, re.IGNORECASE):
        return False
    year = int(found[1])
    return abs(year - end.year) <= 1 and found[2] in (None, str(year + 1)[2:])


def _refuse_title() -> dict[str, Any]:
    raise refusal(
        "Ist das ein Titel? Dann lösche die Zeile. Sonst schreib „DWZ“ vor die Zahl.",
        'Is this a title? Then remove the line. Otherwise write "DWZ" before the number.',
    )


def like_years(players: Sequence[Player], end: date) -> list[Player]:
    """Those whose only figure was taken as a DWZ, and would also do as a year of birth."""
    return [p for p in players if not (p.born or p.index) and _may_be_year(str(p.dwz), end)]


def _may_be_year(figure: str, end: date) -> bool:
    is_year = figure.isdecimal() and end.year - _OLDEST <= int(figure) <= end.year
    return is_year or bool(DATE.fullmatch(figure))


def _entrant(line: str, end: date, has_dwz: bool, order: list[str], lone: str) -> dict[str, Any]:
    """`order` has the headings of the figures, if there are any."""
    born_first = order[:1] not in ([], ["dwz"])
    told = _BORN.search(line)
    line, says_dwz = re.subn(r"\bDWZ\b:?", " ", _BORN.sub(" ", line), flags=re.IGNORECASE)
    figures = [found[0] for found in _FIGURE.finditer(line)]
    head, *rest = _FIGURE.sub("\0", line).split("\0")
    name = person(re.sub(r"[;\t|(\"]", " ", _GAP.sub("", head)))
    is_one_name = name and name.count(",") < 2
    if not is_one_name or len(figures) + bool(told) > 2 or re.search(r"\w", "".join(rest)):
        raise refusal(
            "Eine Zeile nennt den Namen, dann vielleicht DWZ und Jahrgang.",
            "A line gives the name, then perhaps the DWZ and the year of birth.",
        )
    if told:
        figures = [*(figures or [""]), told[1]]
    elif len(figures) == 2:
        is_swapped = born_first or (
            _may_be_year(figures[0], end)
            and len(figures[1]) > 2
            and not _may_be_year(figures[1], end)
        )
        figures = figures[::-1] if is_swapped else figures
    elif figures and _may_be_year(figures[0], end) and not says_dwz:
        # An empty cell before it shows that it stands in the second column.
        if born_first != bool(_GAP.search(head)) or not figures[0].isdecimal():
            figures = ["", figures[0]]
        elif not has_dwz or (not order and end.year - int(figures[0]) <= _YOUNG):
            figures = ["", figures[0]] if _is_a_year(figures[0], lone) else figures
    dwz, born, *_ = [*figures, "", ""]
    return {"name": name, "born": read_born(born, end), **read_start(dwz, end)}


def _is_a_year(figure: str, lone: str) -> bool:
    if lone not in ("born", "dwz"):
        raise refusal(
            f"Ist {figure} der Jahrgang oder die DWZ? Für eine einzelne Zeile schreib "
            f"„Jg. {figure}“ oder „DWZ {figure}“.",
            f"Is {figure} the year of birth or the DWZ? For a single line, write "
            f'"born {figure}" or "DWZ {figure}".',
            LONE,
        )
    return lone == "born"


def read_teams(text: str) -> list[str]:
    """One name a line. A number before it may be part of it, as in "1. SC Anhalt"."""
    names = [" ".join(line.split()) for line in plain(text).split("\n") if line.strip()]
    if len(names) < 2:
        raise refusal("Nenne mindestens zwei Mannschaften.", "Name at least two teams.")
    if all(re.match(rf"{number}\b", name) for number, name in enumerate(names, 1)):
        names = [_NUMBERING.sub("", name) for name in names]
    return [typed_name(name) for name in names]
