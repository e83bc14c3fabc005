"""Games from earlier events that count towards a first DWZ (Restpartien), as people note them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from pydwz.calculator import OwnGame
from pydwz.dwz import Status
from pydwz.dwz.records import score_of
from pydwz.model import CarriedGame
from pydwz.notation.games import read_games
from pydwz.notation.headings import is_header
from pydwz.notation.paste import MAX_CHARACTERS, account_for, may_be_a_table
from pydwz.notation.results import own_score
from pydwz.notation.shorthand import write_shorthand
from pydwz.notation.values import DATE, plain, read_date, shortened
from pydwz.text import ENGLISH, GERMAN, InputError, refusal

# What `write_carried` writes. Only there does a semicolon end a date's reach.
_EVENT = r"(?:\d{4}-\d\d-\d\d:)?\d+[grv](?:,\d+[grv])*"
_WRITTEN = re.compile(rf"{_EVENT}(?:;{_EVENT})*")
_NAME_WORD = re.compile(r"\W*(?:[^\W\d_][^\s\d]*\d{0,2}|\d\d?\.|20\d\d(?:/\d\d(?:\d\d)?)?|)\W*")
_LETTERS = re.compile(r"[^\W\d_]{2}|u\d", re.IGNORECASE)


@dataclass(frozen=True)
class EarlierGame:
    """A game with its event's last day, whether or not it can be carried."""

    game: OwnGame
    end: date | None = None

    @property
    def obstacle(self) -> Status | None:
        if self.game.score is None:
            return Status.PENDING
        if not self.game.score.played:
            return Status.FORFEIT
        return None if self.game.dwz or self.game.elo else Status.OPPONENT_UNRATED


def _without_name(text: str) -> str:
    """Drops an event's name, such as "3. Jugend-Open U12 2025:", from the front."""
    words = re.findall(r"[^\s:]*:|[^\s:]+", text)
    length = 0
    for word, following in zip(words, [*words[1:], ""], strict=False):
        bare, after = (each.lower().strip(" ,.!()") for each in (word, following))
        opponent = re.fullmatch(r"o[grvk]|ohne", bare) or (
            re.fullmatch(r"\d+|o", bare) and own_score(after) and after != "-"
        )
        if opponent or (bare != "-" and own_score(bare)) or not _NAME_WORD.fullmatch(word):
            break
        length += 1
    if not any(map(_LETTERS.search, words[:length])):
        return text
    return " ".join(words[length:])


def _games(parts: list[str]) -> tuple[OwnGame, ...]:
    text = ";".join(map(_without_name, parts)).strip(" \t:,;")
    return read_games(text) if text else ()


def _line(text: str) -> list[tuple[date | None, tuple[OwnGame, ...]]]:
    """A line's events. A date holds for all its games, and of several each for those after it."""
    dates = list(DATE.finditer(text))
    if len(dates) < 2:
        end = read_date(dates[0][0], "carried") if dates else None
        before, after = (text[: dates[0].start()], text[dates[0].end() :]) if dates else (text, "")
        parts = [*before.rstrip("( ").split(";"), *after.lstrip("): -").split(";")]
        return [(end, _games(parts))]
    events: list[str] = []
    for part in text.split(";"):
        if len(list(DATE.finditer(part))) > 1:
            raise refusal(
                "Schreib jedes Turnier mit seinem Datum in eine eigene Zeile.",
                "Put each event with its date on a line of its own.",
            )
        if DATE.search(part) or not events:
            events.append(part)
        else:
            events[-1] += f";{part}"
    return [event for each in events for event in _line(each)]


def _dated(lines: list[str]) -> list[EarlierGame]:
    """A date on a line of its own heads the games below it or, if one comes last, ends them."""
    events = [event for line in lines for event in _line(line) if any(event)]
    backwards = bool(events) and not events[-1][1]
    earlier: list[EarlierGame] = []
    heading, waiting = None, False
    for end, games in reversed(events) if backwards else events:
        if end and waiting:
            break
        found = [EarlierGame(game, end or heading) for game in games]
        earlier += reversed(found) if backwards else found
        if end:
            # A line with a date and one game opens a list of one game a line.
            heading = end if len(games) < 2 and not (backwards and games) else None
        waiting = not games
    if waiting and heading:
        raise refusal(
            f"Zum {GERMAN.date(heading)} steht keine Partie da. Schreib jedes Datum vor seine "
            "Partien: 2.11.2025: 1500r 1400v",
            f"No game goes with {ENGLISH.date(heading)}. Put each date before its games: "
            "2025-11-02: 1500r 1400v",
        )
    return earlier[::-1] if backwards else earlier


def _tabled(text: str) -> list[EarlierGame]:
    """A table with other columns. Its games have a date each, or one for all, or none."""
    paste, unread = account_for(text, "dwz", {})
    if unread:
        place, cause = unread[0][0].place, unread[0][1].text
        raise refusal(f"{place.de}: {cause.de}", f"{place.en}: {cause.en}")
    ends = [read_date(found[0], "carried") for found in DATE.finditer(text)]
    dated_lines = sum(bool(DATE.search(line)) for line in text.splitlines())
    if not len(ends) == dated_lines == len(paste.games):
        if len(set(ends)) > 1 and not (paste.end and paste.owner):
            raise refusal(
                "Nicht jede Partie der Tabelle hat genau ein Datum. Füg jedes Turnier einzeln ein.",
                "Not every game of the table has exactly one date. Paste each event on its own.",
            )
        ends = [paste.end or next(iter(ends), None)] * len(paste.games)
    return list(map(EarlierGame, paste.games, ends))


def _listed(text: str) -> list[EarlierGame]:
    """The table reader takes over where there are headings, or columns that a list lacks."""
    lines = text.split("\n")
    if not may_be_a_table(text):
        return _dated(lines)
    if not any(is_header(re.split(r"[\s;,|]+", line)) for line in lines):
        with suppress(InputError):
            return _dated(lines)
    return _tabled(text)


def read_earlier(text: str) -> tuple[EarlierGame, ...]:
    """Every game in the text. Events may be named, and dated before, after or above their games.

    >>> [str(each.end) for each in read_earlier("Herbst-Open 2.11.2023: 1300 0,5; og")]
    ['2023-11-02', '2023-11-02']
    """
    try:
        if len(text) > MAX_CHARACTERS:
            read_games(text)  # refuses it
        typed = plain(text).strip()
        if _WRITTEN.fullmatch(typed):
            return tuple(game for line in typed.split(";") for game in _dated([line]))
        earlier = _listed(typed)
        if typed and not earlier:
            earlier = [EarlierGame(game) for game in read_games(typed)]
    except InputError as error:
        raise InputError(error.text, "carried") from None
    return tuple(earlier)


def carried_of(earlier: Iterable[EarlierGame]) -> tuple[CarriedGame, ...]:
    """Those that can be carried: played, and against a rated opponent (3.4.2)."""
    return tuple(
        CarriedGame(rating, each.game.score.halves / 2, each.end)
        for each in earlier
        if (rating := each.game.dwz or each.game.elo) and each.game.score and not each.obstacle
    )


def read_carried(text: str) -> tuple[CarriedGame, ...]:
    """Like `read_earlier`, without the games that no rule carries. Each needs its result.

    >>> write_carried(read_carried("2.11.2025: 1500r og 1400v"))
    '2025-11-02:1500r,1400v'
    """
    earlier = read_earlier(text)
    for each in earlier:
        if each.obstacle is Status.PENDING:
            opponent = shortened(write_shorthand([each.game]))
            raise refusal(
                f"Der Restpartie gegen {opponent} fehlt das Ergebnis, etwa 1500r.",
                f"The carried game against {opponent} has no result, such as 1500r.",
                "carried",
            )
    return carried_of(earlier)


def check_earlier(played: date | None, end: date) -> None:
    if played and played > end:
        raise refusal(
            f"Der {GERMAN.date(played)} liegt nach dem Turnierende am {GERMAN.date(end)}. "
            "Restpartien stammen aus früheren Turnieren.",
            f"{ENGLISH.date(played)} is after the event's end on {ENGLISH.date(end)}. "
            "Carried games come from earlier events.",
            "carried",
        )


def write_carried(carried: Iterable[CarriedGame]) -> str:
    return ";".join(
        (f"{end}:" if end else "")
        + write_shorthand(OwnGame(game.rating, score=score_of(game)) for game in games)
        for end, games in groupby(carried, key=lambda game: game.end)
    )
