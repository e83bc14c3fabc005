"""What a source shows of its event, in terms that hold in every source: names, and not ids."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from enum import Enum
from functools import cached_property

from pydwz.matching.games import (
    is_decided,
    is_of_cross_table,
    matches_as_games,
    pair_of,
    share_a_round,
)
from pydwz.matching.spelling import is_like_word, spelled, surname
from pydwz.model import Game, Tournament
from pydwz.model.renaming import team_names
from pydwz.notation.names import name_words, team_key
from pydwz.notation.values import DATE

_SEASON = re.compile(r"\b(?:20)?(\d\d)[/-](?:20)?(\d\d)\b")
_GROUP = re.compile(r"\b(?:gruppe|group|staffel) (\w{1,4})\b|\b(\w)-gruppe\b", re.IGNORECASE)
_PART = r"(?:runden?|rounds?|rd|spieltag|durchgang|legs?|tabelle|sheet|blatt)"
_NUMBERED_PART = re.compile(
    rf"\b\d{{1,2}}(?:\.|st|nd|rd|th) ?{_PART}\b|\b{_PART}\W{{0,2}}\d{{1,2}}\b"
    r"|\b\d\d? (?:runden|rounds)\b|\b\d\d?\.\d\d?\.",
    re.IGNORECASE,
)
# What a title says about its table, and not about the event.
_OF_TABLES = re.compile(
    r"\w*(?:runden?|liste|tabelle|stand)|paarung\w*|pairings?|results?|ergebniss?e?|teilnehmer"
    r"|partien|spiele|games|players|(?:cross)?table|cross|progress|standings|rank(?:ing)?|starting"
    r"|final|board|list|sortiert|alphabet|spielernummer|nach|der|die|von|vom|am|after|on|at|of|the"
)


class Titles(Enum):
    SAME = "same"
    OTHER = "other"
    OPEN = "open"


def title_words(name: str) -> frozenset[str]:
    """The words that name the event. A year alone names none.

    >>> title_words("Open 2026, Stand nach Runde 3") == title_words("3. Runde: Open 2026")
    True
    """
    rest = _NUMBERED_PART.sub(" ", DATE.sub(" ", _GROUP.sub(" ", name[:200])))
    words = name_words(_SEASON.sub(r"20\1 20\2", rest))
    words = [word for word in words if not _OF_TABLES.fullmatch(word)]
    return frozenset(() if all(map(str.isdigit, words)) else words)


def compare_titles(one: frozenset[str], other: frozenset[str]) -> Titles:
    """One that only adds to the other, or may be it mistyped or cut short, leaves it open."""
    if one and one == other:
        return Titles.SAME
    is_like = initials(one) == initials(other) and all(
        any(is_like_word(word, theirs) for theirs in other) for word in one
    )
    return Titles.OPEN if one <= other or other <= one or is_like else Titles.OTHER


def initials(title: frozenset[str]) -> str:
    return " ".join(sorted(word[0] if word.isalpha() else word for word in title))


class Sketch:
    """`name` stands in for a missing title. A report that is headed by its match has none."""

    def __init__(self, event: Tournament, name: str = "") -> None:
        self.event, name = event, event.name or name
        teams = team_names(event)
        self.teams = {team_key(team) for team in teams}
        self.title = title_words(name)
        if self.title <= {word for team in teams for word in name_words(team)} and len(teams) == 2:
            self.title = frozenset()
        self.group = "".join(map("".join, _GROUP.findall(name[:200]))).casefold()
        self.surnames = {spelled(surname(p.name)) or self._ids[p.id] for p in event.players}
        self.has_games = bool(event.games or event.fixtures)
        self.days = {game.date for game in event.games} | {match.date for match in event.fixtures}
        self.first = min(filter(None, (event.start, *self.days)), default=date.min)
        self.last = max(filter(None, (event.end, *self.days)), default=date.max)

    @cached_property
    def _ids(self) -> dict[str, str]:
        """Namesakes are numbered. One without a name is known by his id and rating."""
        ids, seen = {}, Counter[str]()
        for player in sorted(self.event.players, key=lambda p: (p.born or 0, p.dwz or 0)):
            words = sorted(map(spelled, name_words(player.name)))
            key = " ".join(words) or f"#{player.id} {player.dwz}"
            seen[key] += 1
            ids[player.id] = f"{key} {seen[key]}"
        return ids

    @cached_property
    def entrants(self) -> set[str]:
        return {*self._ids.values(), *self.teams}

    @cached_property
    def games(self) -> list[Game]:
        """Between names, without byes, and with the teams' matches."""
        return [*self._between_names(self.event.games), *self._matches]

    @cached_property
    def decided(self) -> list[Game]:
        return list(filter(is_decided, self.games))

    def pairs(self) -> Iterator[tuple[str, bool]]:
        """Who met in `games`, and whether it is decided, without making them."""
        for game in self.event.games:
            if game.white and game.black:
                yield (
                    "|".join(sorted((self._ids[game.white], self._ids[game.black]))),
                    is_decided(game),
                )
        yield from (("|".join(sorted(map(str, pair_of(m)))), is_decided(m)) for m in self._matches)

    @cached_property
    def table_legs(self) -> set[int]:
        """Those of which it is a cross table."""
        return {g.leg or 1 for g in self.event.games if is_of_cross_table(g) and is_decided(g)}

    def meetings(self, game: Game) -> list[Game]:
        """Its own games between the same two."""
        white, black = self._players.get(game.white), self._players.get(game.black)
        own = (g for g in self.event.games_of.get(white, ()) if black in (g.white, g.black))
        return [
            *self._between_names(own),
            *(m for m in self._matches if pair_of(m) == pair_of(game)),
        ]

    def rivals(self, game: Game) -> Iterator[Game]:
        """Its own results of these two in this round."""
        sides = [self._players.get(side) for side in (game.white, game.black) if game.round]
        own = (
            g for id_ in sides for g in self.event.games_of.get(id_, ()) if share_a_round(g, game)
        )
        matches = (
            m for m in self._matches if share_a_round(m, game) and pair_of(m) & pair_of(game)
        )
        return filter(is_decided, (*self._between_names(own), *matches))

    @cached_property
    def _players(self) -> dict[str | None, str]:
        return {name: id_ for id_, name in self._ids.items()}

    def _between_names(self, games: Iterable[Game]) -> Iterator[Game]:
        ids = self._ids
        return (
            replace(g, white=ids[g.white], black=ids[g.black]) for g in games if g.white and g.black
        )

    @cached_property
    def _matches(self) -> list[Game]:
        keyed = (
            (m, team_key(m.white_team), team_key(m.black_team))
            for m in matches_as_games(self.event)
        )
        return [
            replace(m, white=home, black=away)
            for m, home, away in keyed
            if "" != home != away != ""
        ]
