"""A heading above games, read once: `3. Runde am 22.11.2026: SC Ulm - SV Au 4,5:3,5`."""

from __future__ import annotations

import re
from datetime import date
from typing import NamedTuple

from pydwz.notation import results, titles
from pydwz.notation.names import is_bye

Teams = tuple[str, str]
MatchScore = tuple[float, float]

_POINTS = r"(?:\d{1,2}(?:[.,]\d)?(?: ?½)?|½)"
_SCORE = rf"\(?(?P<score>{_POINTS} ?[:-] ?{_POINTS})\)?"
_SCORE_LAST = re.compile(rf"(?P<rest>.+?):? {_SCORE}(?:\*| \(?(?:{results.FORFEIT})\)?)?")
_SCORE_BETWEEN = re.compile(rf"(?P<home>.+?) {_SCORE} (?P<away>[^-].*)")
_NO_SCORE = re.compile(r" \(?(?:verlegt|verschoben|offen|[+-] ?: ?[+-]|:)\)?$")
_BARE_AVERAGES = re.compile(r"(.+) [12]\d{3} - (.+) [12]\d{3}")
_BARE_AVERAGE = re.compile(rf"(?<= )([12]\d{{3}})(?= - | {_SCORE}|$)")
_AVERAGE = re.compile(
    r"(.+?) ?\((?:(?:[Øø⌀∅]|DWZ|TWZ|Schnitt)[ :-]{0,2}){0,2}"
    r"(?:((?:[7-9]|[12]\d)\d\d)(?:[.,]\d\d?)?|-+|0)\)"
)
_LABEL = re.compile(r"^(?:Br\.|Brett|#+|Mannschaftskampf|Spielbericht) |Rangnr\.? ")
_AGAINST = re.compile(r" (?:-|:|gegen|vs\.?) ")
_PARTS = re.compile(r"(?<! )[:,] |\0")
_CLUB = re.compile(
    r"\b(?:[TEBHPU]?S[CKGVFZ]r?|S[pP]?[vV]gg|T[uU]S|Vf[BLR]|FC|TV|Team)\b"
    r"|\bSchach(?:freund|[ck]l|ver|ge[ms]|gr|abt|zen|zw|sch|for|aka|uni|ri|kr|ju|te|sp|[fp][üi])"
    r"|\. Mannschaft$| (?:\d\d?|I{1,3}|IV|VI{0,3})\.?$"
)


class Caption(NamedTuple):
    """`begins_stage` is true for a round, a leg, and a stage such as "Halbfinale"."""

    round: int | None = None
    leg: int | None = None
    day: date | None = None
    teams: Teams | None = None
    score: MatchScore | None = None
    begins_stage: bool = False

    def then(self, later: Caption) -> Caption:
        """What holds below both. A new round ends the match, and the day, of the one before."""
        held = self
        if later.begins_stage and not (later.round and later.round == self.round):
            held = Caption(later.round, None if later.round else later.leg)
        elif later.round:
            held = held._replace(teams=None, score=None)
        if later.teams:
            held = held._replace(teams=later.teams, score=later.score)
        return held._replace(day=later.day or held.day)

    @property
    def is_match(self) -> bool:
        """Whether its two names are teams beyond doubt, and not a title in two parts."""
        return bool(self.teams and (self.score or are_clubs(*self.teams)))


def read_caption(line: str) -> Caption:
    """
    >>> found = read_caption("1. Spieltag am 1.10.26 - SC Ulm II - Au 4½ : 3½")
    >>> found.round, str(found.day), found.teams, found.score
    (1, '2026-10-01', ('SC Ulm II', 'Au'), (4.5, 3.5))
    """
    if len(line) > titles.LONGEST:
        return Caption()
    # A score may have a cell of its own.
    text = re.sub(r" \| (?=[\d½])(?!\d+\.)", " ", _LABEL.sub("", line))
    text = re.sub(r"(?<=[\d½]) zu (?=[\d½])", ":", text)
    round_, leg, (first, last) = titles.round_in(text), titles.leg_in(text), titles.dates_in(text)
    matches = map(_match_in, titles.without_time(text).split(" | "))
    teams, score = next((found for found in matches if found[0]), (None, None))
    is_one_day = first == last and (round_ or teams or not titles.names_an_event(text))
    begins_stage = bool(round_ or leg or titles.heads_a_stage(text))
    return Caption(round_, leg, first if is_one_day else None, teams, score, begins_stage)


def may_be_a_match(line: str) -> bool:
    """Whether it ends in a score, however its teams are written."""
    found = len(line) <= titles.LONGEST and _SCORE_LAST.fullmatch(titles.without_time(line))
    return bool(found and results.match_score(found["score"]) and not titles.is_prose(line))


def team_and_average(name: str) -> tuple[str, int | None]:
    """
    >>> team_and_average("SC Ulm 2 (Ø 1850)"), team_and_average("TuS Coswig 1920")
    (('SC Ulm 2', 1850), ('TuS Coswig 1920', None))
    """
    found = name.endswith(")") and len(name) <= titles.LONGEST and _AVERAGE.fullmatch(name)
    return (found[1], int(found[2]) if found[2] else None) if found else (name, None)


def with_averages_in_brackets(lines: list[str]) -> list[str]:
    """A bare number is a club's year, unless both teams have one in each of several results."""
    marked = [_BARE_AVERAGE.subn(r"(\1)", line) for line in lines]
    counts = [n for line, (_, n) in zip(lines, marked, strict=True) if read_caption(line).score]
    if len(counts) < 2 or set(counts) != {2}:
        return lines
    return [new if n == 2 else line for line, (new, n) in zip(lines, marked, strict=True)]


def are_clubs(*names: str) -> bool:
    real = [team_and_average(name)[0] for name in names if not is_bye(name)]
    return bool(real) and all(map(_CLUB.search, real))


def _match_in(text: str) -> tuple[Teams | None, MatchScore | None]:
    """The part of a line that names two sides. The league's name may stand before them."""
    text, score = _NO_SCORE.sub("", text).strip("\0 ,-:*"), None
    if found := _SCORE_LAST.fullmatch(text):
        if results.is_result(found["score"]):
            return None, None
        text, score = found["rest"], results.match_score(found["score"])
        if score and not _AGAINST.search(text) and text.count("-") == 1:
            text = re.sub("-(?=[A-ZÄÖÜ])", " - ", text)
    elif (found := _SCORE_BETWEEN.fullmatch(text)) and results.match_score(found["score"]):
        text, score = f"{found['home']} - {found['away']}", results.match_score(found["score"])
        text = _BARE_AVERAGES.sub(r"\1 - \2", text) if _BARE_AVERAGES.fullmatch(text) else text
    for part in reversed(_PARTS.split(text)):
        sides = [side.strip(" *") for side in _AGAINST.split(_without_brackets(part))]
        while sides[2:] and titles.names_an_event(sides[0]):
            del sides[0]
        if len(sides) == 2 and all(map(_may_be_a_team, sides)):
            return (sides[0], sides[1]), score
    return None, None


def _without_brackets(part: str) -> str:
    """Those around it all, and not those that belong to the last name."""
    part = part.strip(" -()")
    return part + ")" * (part.rfind("(") > part.rfind(")"))


def _may_be_a_team(name: str) -> bool:
    name = team_and_average(name)[0]
    is_title = titles.names_an_event(name) or titles.names_a_group(name)
    is_worded = 1 < len(name) <= 50 and titles.name_in(name) and not titles.is_prose(name)
    return bool(is_worded and (_CLUB.match(name) or not is_title))
