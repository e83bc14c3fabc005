"""nuLiga's fixtures with the tabs lost, so that only a space stands between the two teams."""

from __future__ import annotations

import re

from pydwz.formats.tables.rows.spaced import unclear
from pydwz.formats.tables.table import Line

_HEADER = re.compile(
    r"Tag Datum Zeit(?: \w+)??(?P<round> Runde)?(?P<number> Nr\.?)? Heimmannschaft Gastmannschaft"
    r"(?: .{1,60})?"
)
_WHEN = r"(?:\w\w\.?,? )?(?:(?P<day>\d\d?\.\d\d?\.\d{2,4}) )?(?:\d\d?:\d\d(?: [a-z/]{1,3})? )?"
_POINTS = r"(?:\d\d?(?:[.,]\d|½)?|½)"
_TEAMS = rf"(?P<teams>.+?)(?: (?P<score>{_POINTS} ?: ?{_POINTS}|[+-] ?: ?[+-])(?: \D*)?)?"


def rows(source: list[Line]) -> list[Line]:
    """[] if there is no such header. A line that is no match stays whole."""
    lines = [" ".join(row[0][:300].split()) for row in source]
    headers = ((at, _HEADER.fullmatch(line)) for at, line in enumerate(lines))
    top, header = next((each for each in headers if each[1]), (0, None))
    if not header:
        return []
    numbers = r"(?P<round>\d\d?) " if header["round"] else "(?P<round>)"
    numbers += r"\d{1,4} " if header["number"] else ""
    pattern = re.compile(rf"{_WHEN}(?:\(\w{{1,3}}\) )?{numbers}{_TEAMS}")
    found = {at: pattern.fullmatch(lines[at]) for at in range(top + 1, len(lines))}
    matches = {at: match for at, match in found.items() if match and match.start("teams")}
    splits = {at: _splits(match["teams"]) for at, match in matches.items()}
    pairs = [pair for each in splits.values() for pair in each]
    teams = {home for home, _ in pairs} & {away for _, away in pairs}
    cells = {top: ["Datum", "Runde", "Heimmannschaft", "Gastmannschaft", "Brettpunkte"]}
    for at, match in matches.items():
        if not (pair := _told_apart(splits[at], teams)):
            raise unclear(lines[at])
        cells[at] = [match["day"] or "", match["round"], *pair, match["score"] or ""]
    return [row.holding(cells.get(at, [lines[at]])) for at, row in enumerate(source)]


def _splits(text: str) -> list[tuple[str, str]]:
    """A team's number never begins the other's name."""
    gaps = re.finditer(r" (?!(?:\d\d?|[IV]{1,4})(?: |$))", text)
    return [(text[: gap.start()], text[gap.end() :]) for gap in gaps]


def _told_apart(splits: list[tuple[str, str]], teams: set[str]) -> tuple[str, str] | None:
    """`teams` begin one row and end another. On a team's own page, only that team does."""
    both = [pair for pair in splits if teams.issuperset(pair)]
    fitting = both or [pair for pair in splits if not teams.isdisjoint(pair)]
    return fitting[0] if len(fitting) == 1 else None
