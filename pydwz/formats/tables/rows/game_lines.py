"""Games and matches one to a line: `1. Adler (1600) - Brandt (1750) 1:0`, `Ulm - Au 5:3`."""

from __future__ import annotations

import re
from itertools import pairwise

from pydwz.formats.tables.table import Line, SuppliedHeader, Table
from pydwz.notation import results, titles
from pydwz.notation.account import Answers, ask
from pydwz.notation.captions import (
    MatchScore,
    are_clubs,
    read_caption,
    team_and_average,
    with_averages_in_brackets,
)
from pydwz.notation.headings import NAMES, is_header
from pydwz.notation.names import is_bye, possible_birth_years
from pydwz.notation.values import NO_RATING
from pydwz.text import Text


def _side(name: str) -> str:
    """A number before a name is his place in the line-up, and a small one behind it his points."""
    return (
        rf"(?:\d{{1,4}} )??(?P<{name}>[^\W\d_][^\d()]{{1,50}}?)"
        rf"(?:,? \(?(?:(?P<{name}_label>DWZ|Elo):? )?(?P<{name}_rating>\d{{3,4}}(?:-\d+)?|-+|0)\)?"
        rf"| \({NO_RATING}\))?(?: \((?:\d\d?(?:[.,]\d| ?½)?|½)?\))?"
    )


_LEFT, _RIGHT = _side("left"), _side("right")
_RESULT = (
    rf"(?P<result>(?:{results.IN_TEXT.pattern}|[Rr]emis|½|1/2|0[.,]5|=)"
    rf"(?: ?\(?(?:{results.FORFEIT})\)?)?)"
)
_BOARD = r"(?:[•*-] )?(?:(?:Brett |Br\. ?)?(?P<board>\d\d?)[.:)]? )?"
_AGAINST = r" (?:-|:|gegen|vs\.?) "
_GAMES = tuple(
    map(
        re.compile,
        (
            rf"{_BOARD}{_LEFT}{_AGAINST}{_RIGHT}:? {_RESULT}",
            rf"{_BOARD}{_LEFT}(?:(?<=\d{{3}})|(?<=\d{{3}}\))) {_RIGHT}"
            rf"(?:(?<=\d{{3}})|(?<=\d{{3}}\))) {_RESULT}",
            rf"{_BOARD}{_LEFT} {_RESULT} {_RIGHT}",
            # With a second hyphen, nothing tells which one parts the names.
            rf"(?![^\d]*-[^\d]*-[^\W\d]){_BOARD}{_LEFT}-(?=[A-ZÄÖÜ]){_RIGHT}:? {_RESULT}",
        ),
    )
)
_HAS_TWO_SIDES = re.compile(r"[-:/]|gegen|vs|remis|½", re.IGNORECASE)
_NUMBER = re.compile(r"^\d\d?[.)]? (?=\D|1\. )")
_PENDING = re.compile(
    rf"{_BOARD}{_LEFT} - {_RIGHT}(?P<word>:? \(?(?:offen|verlegt|verschoben|\*)\)?)?(?P<result>)"
)


_OF_MATCHES = ["Runde", "Datum", "Heimmannschaft", "Gastmannschaft", "Ergebnis"]
_WHO = Text("Sind das Spieler oder Mannschaften?", "Are these players or teams?")
_PLAYERS_OR_TEAMS = {
    "players": Text("Spieler", "Players"),
    "teams": Text("Mannschaften", "Teams"),
    "skip": Text("Das sind keine Paarungen", "These are no pairings"),
}
_SEVERAL_GAMES = Text(
    "Das ist der Stand nach mehreren Partien. Schreibe jede Partie in eine eigene Zeile.",
    "This is the score of several games. Give each game a line of its own.",
)
# A header, and the cells of each line, which has none unless it is a game or match.
_Cells = tuple[list[str], list[list[str]]]


def split(rows: list[Line], answers: Answers | None = None) -> list[Line]:
    """Where no table has the games, lines of text may. They come first, under a header of ours.

    Without `answers`, nothing is asked.
    """
    source = [row for row in rows if row.is_caption]
    lines = [" ".join(row.text.split()) if len(row.text) < 200 else "" for row in source]
    if not any(map(_HAS_TWO_SIDES.search, lines)) or _have_games(rows):
        return rows
    is_text = len(source) == sum(map(bool, rows))
    header, found = _games(lines) or _matches(lines)
    if header == _OF_MATCHES and _is_title(lines, found, is_text and answers is not None):
        found = [[] for _ in lines]
    if answers is not None and (at := _undecided(lines, header, found, is_text)) is not None:
        who = "players" if lines[at].count(", ") == 2 else ""
        who = who or ask(answers, "pairs", source[at].error(_WHO).text, _PLAYERS_OR_TEAMS)
        if who == "skip":
            return rows
        if who == "players" and read_caption(lines[at]).score:
            raise source[at].error(_SEVERAL_GAMES)
        header, found = (who == "players" and _games(lines, True)) or _matches(lines, True)
    if not any(found):
        return rows
    table: list[Line] = []
    for row, cells in zip(source, found, strict=True):
        if cells and header:
            table.append(SuppliedHeader(header, row.number, row.part))
            header = []
        table.append(row.holding(cells) if cells else row)
    return [*table, Line(), *(row for row in rows if not row.is_caption)]


def _is_title(lines: list[str], matches: list[list[str]], is_text: bool) -> bool:
    """A lone match is a title if it has no score, or if anything else has cells or results."""
    others = [line for line, cells in zip(lines, matches, strict=True) if not cells]
    scores = [cells[-1] for cells in matches if cells]
    stands_alone = is_text and all(scores) and not any(map(results.IN_TEXT.search, others))
    return len(scores) == 1 and not stands_alone


def _undecided(
    lines: list[str], header: list[str], found: list[list[str]], is_text: bool
) -> int | None:
    """The first of several pairs of whom neither a name nor a result tells what they are."""
    if pairs := [at for at, cells in enumerate(found) if cells]:
        captions = (read_caption(lines[at]) for at in pairs)
        # Two players may well have a match of two games.
        told = (
            sum(each.score or ()) > 2 or any(map(are_clubs, each.teams or ())) for each in captions
        )
        return None if header != _OF_MATCHES or any(told) else pairs[0]
    are_pairs = [is_text and _is_two_names(line) for line in lines]
    return next((at for at, both in enumerate(pairwise(are_pairs)) if all(both)), None)


def _is_two_names(line: str) -> bool:
    is_title = titles.names_an_event(line) or titles.round_in(line) or titles.is_prose(line)
    return bool(_first_match(line, _PENDING)) and line.count(" - ") == 1 and not is_title


def _have_games(rows: list[Line]) -> bool:
    is_ranking = False
    for row in rows:
        if len(row) > 1 and is_header(row):
            table = Table(row)
            is_ranking = not table.has(*NAMES) and table.has("rank")
            if not is_ranking and (table.has("game", "result", "board") or table.all(*NAMES)[1:]):
                return True
        elif not (is_ranking or row.is_caption) and any(map(results.is_result_or_score, row)):
            return True
    return False


def _games(lines: list[str], are_players: bool = False) -> _Cells | None:
    games = [
        _first_match(line, _PENDING)
        if are_players and _is_two_names(line)
        else _first_match(line, *_GAMES)
        for line in lines
    ]
    known = {game[side] for game in games if game for side in ("left", "right")}
    # A match is forfeited with the same signs as a game.
    if not known or are_clubs(*known):
        return None
    games = [game or _pending(line, known) for game, line in zip(games, lines, strict=True)]
    rated = [
        (game[f"{side}_label"] or "Rating", game[f"{side}_rating"])
        for game in filter(None, games)
        for side in ("left", "right")
        if game[f"{side}_rating"]
    ]
    labels, years = {label for label, _ in rated}, set(map(str, possible_birth_years()))
    # What may as well be a year of birth stays with the name, where it is asked about.
    stays = labels <= {"Rating"} and all(value in years for _, value in rated)
    rating = "" if stays else labels.pop() if len(labels) == 1 else "Rating"

    def cells(game: re.Match[str], side: str) -> list[str]:
        name, value = game[side], game[f"{side}_rating"] or ""
        return [f"{name} ({value})", ""] if stays and value else [name, value]

    return ["Brett", "Name", rating, "Name", rating, "Ergebnis"], [
        [game["board"] or "", *cells(game, "left"), *cells(game, "right"), game["result"]]
        if game
        else []
        for game in games
    ]


def _first_match(line: str, *patterns: re.Pattern[str]) -> re.Match[str] | None:
    found = next(filter(None, (pattern.fullmatch(line) for pattern in patterns)), None)
    is_prose = found and max(found["left"].count(" "), found["right"].count(" ")) > 4
    return None if is_prose else found


def _pending(line: str, known: set[str]) -> re.Match[str] | None:
    """Two names and a dash are as likely a title, unless more than that says so."""
    if not (found := _first_match(line, _PENDING)) or read_caption(line).is_match:
        return None
    is_rated = found["left_rating"] and found["right_rating"]
    is_known = found["left"] in known or found["right"] in known
    is_numbered = found["board"] and not titles.round_in(line) and not titles.names_an_event(line)
    return found if found["word"] or is_rated or is_known or is_numbered else None


def _matches(lines: list[str], are_teams: bool = False) -> _Cells:
    """A league's fixtures. One that is still to play names clubs, or a team that has played."""
    lines = with_averages_in_brackets(lines)
    captions = [read_caption(line) for line in lines]
    listed = [line for line, caption in zip(lines, captions, strict=True) if caption.is_match]
    # "1. SC Anhalt" has a number too, but not every team has.
    if all(map(_NUMBER.match, listed)) and not any(map(titles.round_in, listed)):
        captions = [
            read_caption(_NUMBER.sub("", line)) if caption.teams else caption
            for line, caption in zip(lines, captions, strict=True)
        ]
    known = {
        team_and_average(name)[0]
        for line, caption in zip(lines, captions, strict=True)
        if caption.is_match or (are_teams and _is_two_names(line))
        for name in caption.teams or ()
    }

    def is_known(name: str) -> bool:
        return team_and_average(name)[0] in known and not is_bye(name)

    return _OF_MATCHES, [
        [
            str(caption.round or ""),
            str(caption.day or ""),
            *caption.teams,
            _score(caption.score, line),
        ]
        if caption.teams and any(map(is_known, caption.teams))
        else []
        for line, caption in zip(lines, captions, strict=True)
    ]


def _score(score: MatchScore | None, line: str) -> str:
    if score:
        return f"{score[0]:g}:{score[1]:g}"
    return "".join(results.IN_TEXT.findall(line)[-1:])
