"""A tournament under other ids and team names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydwz.model.tournament import Tournament


def renumbered(tournament: Tournament, ids: Mapping[str, str]) -> Tournament:
    if all(old == new for old, new in ids.items()):
        return tournament
    return replace(
        tournament,
        players=_renamed(tournament.players, ids, "id"),
        games=_renamed(tournament.games, ids, "white", "black"),
        plan=tournament.plan.renamed(ids),
    )


def with_team_names(tournament: Tournament, names: Mapping[str, str]) -> Tournament:
    if not names:
        return tournament
    return replace(
        tournament,
        players=_renamed(tournament.players, names, "team"),
        games=_renamed(tournament.games, names, "white_team", "black_team"),
        fixtures=_renamed(tournament.fixtures, names, "home", "away"),
        plan=tournament.plan.renamed(names),
    )


def team_names(tournament: Tournament) -> set[str]:
    names = {player.team for player in tournament.players}
    names.update(game.white_team for game in tournament.games)
    names.update(game.black_team for game in tournament.games)
    names.update(side for fixture in tournament.fixtures for side in (fixture.home, fixture.away))
    return names - {""}


def _renamed(items: Sequence[Any], names: Mapping[str, str], *fields: str) -> tuple[Any, ...]:
    def one(item: Any) -> Any:
        changed = {field: names[old] for field in fields if (old := getattr(item, field)) in names}
        return replace(item, **changed) if changed else item

    return tuple(map(one, items))
