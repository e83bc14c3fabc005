"""The rows of the ratings table, for the DWZ and the Elo alike."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pydwz.dwz.records import PlayerResult
from pydwz.model import MAX_PLAYERS, Game, Player, RatingResult
from pydwz.notation.names import name_words
from pydwz.text import Text

if TYPE_CHECKING:
    from pydwz.ui.events.tables import EventTables

FIGURES = ("old", "new", "change", "points", "expected", "k", "performance")


class RatingRow(NamedTuple):
    """`result` is None if the event does not rate him. `old` is known even then."""

    player: Player
    old: int | None
    result: RatingResult | None


def rating_rows(tables: EventTables, system: str, ids: Iterable[str]) -> list[RatingRow]:
    results, owner = tables.results(system), tables.event.owner
    rows = []
    for player in map(tables.players.__getitem__, ids):
        result = results.player(player.id) if results is not None else None
        old = result.old if result else player.dwz
        rows.append(RatingRow(player, old, result if owner in (None, player.id) else None))
    return rows


def carrying(tables: EventTables, ids: Iterable[str]) -> list[PlayerResult]:
    """Those who take games along towards a first DWZ."""
    unrated = (id_ for id_ in ids if not tables.players[id_].dwz)
    results = (row.result for row in rating_rows(tables, "DWZ", unrated))
    return [each for each in results if isinstance(each, PlayerResult) and each.carried]


@lru_cache(maxsize=2 * MAX_PLAYERS)
def _searchable(text: str) -> str:
    """Müller is found by mueller, and by muller too."""
    words = " ".join(name_words(text))
    return f"{words} {words.replace('ae', 'a').replace('oe', 'o').replace('ue', 'u')}"


def has_words(text: str, words: Iterable[str]) -> bool:
    return all(word in _searchable(text) for word in words)


def found(tables: EventTables, query: str) -> list[str]:
    """The players whose name, club or team has every word of the query."""
    words = name_words(query)
    if not words:
        return list(tables.players)
    players = tables.players.values()
    return [p.id for p in players if has_words(f"{tables.names[p.id]} {p.club} {p.team}", words)]


def ordered(
    tables: EventTables, system: str, ids: list[str], sort: str, descending: bool
) -> list[str]:
    """Those without the figure come last either way."""
    if sort == "name":
        return sorted(ids, key=lambda id_: _searchable(tables.names[id_]), reverse=descending)
    if sort not in FIGURES:
        return ids
    figures = {
        row.player.id: row.old if sort == "old" else getattr(row.result, sort, None)
        for row in rating_rows(tables, system, ids)
    }
    sign = -1 if descending else 1
    return sorted(ids, key=lambda id_: (figures[id_] is None, sign * (figures[id_] or 0)))


def assumptions(tables: EventTables, system: str) -> dict[str, list[str]]:
    """The names of those who have played, for each of "index", "born" and "k" that they lack."""
    if tables.results(system) is None:
        return {}
    owner, games = tables.event.owner, tables.tournament.games
    played = {side for game in games if game.played for side in (game.white, game.black)}
    players = [p for p in tables.players.values() if p.id in played and owner in (None, p.id)]
    if system == "Elo":
        lacking = {"k": [p for p in players if "k" in tables.rated.elos[p.id].assumed]}
    else:
        lacking = {
            "index": [p for p in players if p.dwz and p.index is None],
            "born": [p for p in players if (p.dwz or p.elo) and not (p.born or p.dwz_unknown)],
        }
    return {what: [p.label for p in those] for what, those in lacking.items() if those}


def left_out(rows: Iterable[RatingRow]) -> list[tuple[Game, dict[str, Text]]]:
    """By round, each with the reasons by the ids of those for whom it does not count.

    A game without a result is not yet left out.
    """
    games: dict[Game, dict[str, Text]] = {}
    for player, _, result in rows:
        for line in result.lines if result else ():
            if line.left_out and line.game and line.game.result:
                games.setdefault(line.game, {})[player.id] = line.reason
    return sorted(games.items(), key=lambda each: each[0].round or 0)
