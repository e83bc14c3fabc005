"""How a row becomes a player. `columns` gives the position of each role."""

from __future__ import annotations

import re

from pydwz.formats.reading import within
from pydwz.model import Player
from pydwz.notation import cells, names
from pydwz.notation.headings import RATINGS, heading
from pydwz.notation.values import NO_RATING
from pydwz.text import InputError

_TITLE = re.compile(r"^(?:W?[GIFC]M|A[GIFC]M) ")
_RATED = re.compile(rf"([^()]+?) ?\((?:(DWZ|Elo|TWZ):? ?)?(\d{{3,4}}(?:-\d+)?|{NO_RATING})\)")
_RATED_WITHOUT_BRACKETS = re.compile(
    r"([^\d()]{3,}?),? (?:(DWZ|Elo|TWZ):? ?)?((?:[6-9]|[12]\d)\d\d(?:-\d+)?)"
)
Row = list[str]
# The roles that `player_in` reads.
DETAILS = (
    *("name", "surname", "forename", *RATINGS, "index", "born", "club", "team"),
    *("dsb_id", "fide_id", "club_code", "member_no"),
)


def name_in(row: Row, columns: dict[str, int]) -> str:
    if "surname" in columns and "forename" in columns and "name" not in columns:
        return f"{row[columns['surname']]},{row[columns['forename']]}"
    if "name" not in columns and "surname" not in columns:
        return ""
    name = row[columns["name" if "name" in columns else "surname"]]
    if "forename" in columns and "," not in name:
        return f"{name},{row[columns['forename']]}"
    return name


def membership_in(row: Row, columns: dict[str, int]) -> tuple[str, str]:
    """Club code and member number, which the portal prints in one cell as 12345-0067."""
    code, _, number = (
        row[columns["club_code"]].partition("-") if "club_code" in columns else 3 * ("",)
    )
    if "member_no" in columns:
        number = row[columns["member_no"]]
    return cells.identifier(code), cells.identifier(number)


def with_rating(name: str) -> re.Match[str] | None:
    """In "Spieler 1001" the number is all the name."""
    found = _RATED.fullmatch(name) or _RATED_WITHOUT_BRACKETS.fullmatch(name)
    return found if found and ("(" in name or heading(found[1]).role != "name") else None


def player_in(row: Row, columns: dict[str, int], id_: str) -> Player:
    def cell(found: str) -> str:
        return row[columns[found]] if found in columns else ""

    name = _TITLE.sub("", names.person(name_in(row, columns)))
    if columns.keys().isdisjoint(RATINGS) and (found := with_rating(name)):
        row = [*row, found[1], found[3]]
        role = heading(found[2] or "Rating").role
        return player_in(row, {**columns, "name": len(row) - 2, role: len(row) - 1}, id_)
    name, year = names.name_and_year(name)
    club_code, member_no = membership_in(row, columns)
    try:
        dwz, index = cells.rating_and_index(cell("old_dwz" if "old_dwz" in columns else "dwz"))
        return Player(
            id=id_,
            name=name,
            dwz=dwz,
            index=(index or cells.whole(cell("index")) or None) if dwz else None,
            born=cells.birth_year(cell("born")) or year,
            elo=cells.rating(cell("elo")),
            rating=cells.rating(cell("rating")),
            dwz_unknown="dwz" not in columns and "old_dwz" not in columns,
            club=cell("club"),
            team=cell("team"),
            dsb_id=cells.identifier(cell("dsb_id")),
            fide_id=cells.identifier(cell("fide_id")),
            club_code=club_code,
            member_no=member_no,
        )
    except InputError as error:
        raise within(name or id_, error) from None
