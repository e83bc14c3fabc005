"""Below the ratings: the games that are left out, and those carried forward."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pydwz.model import CarriedGame, Game, Player
from pydwz.text import Text
from pydwz.ui.tournament.rating_list import rating_rows
from pydwz.ui.tournament.tables import EventTables


class LeftOut(NamedTuple):
    """`reasons` are by the ids of those for whom the game does not count."""

    game: Game
    reasons: dict[str, Text]

    @property
    def common_reason(self) -> Text | None:
        first, *others = self.reasons.values()
        return first if others == [first] or not (self.game.white and self.game.black) else None


def left_out(tables: EventTables, system: str, ids: Iterable[str]) -> list[LeftOut]:
    """By round. A game without a result is not yet left out."""
    found: dict[Game, dict[str, Text]] = {}
    for player, _, result in rating_rows(tables, system, ids):
        for line in result.lines if result else ():
            if line.left_out and line.game and line.game.result:
                found.setdefault(line.game, {})[player.id] = line.reason
    return sorted(map(LeftOut._make, found.items()), key=lambda each: each.game.round or 0)


def carried(
    tables: EventTables, ids: Iterable[str]
) -> list[tuple[Player, tuple[CarriedGame, ...], Text | None]]:
    """Who keeps which games towards a first DWZ, and what he still lacks."""
    if (evaluation := tables.rated.evaluation) is None:
        return []
    results = (evaluation.player(id_) for id_ in ids if tables.event.owner in (None, id_))
    return [
        (result.player, result.carried, result.shortfall.text if result.shortfall else None)
        for result in results
        if result.carried
    ]
