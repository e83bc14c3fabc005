"""The one merge: a source laid over an event, whether it comes later or is opened with it.

A newer source wins over the older, and the user's own edits over both, unless he chooses otherwise.
Of sources that are opened together none is newer: they fill each other's gaps, or he is asked.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydwz.matching.entrants import Entrants, FreeId
from pydwz.matching.facts import Facts, completed
from pydwz.matching.merge_fixtures import with_fixtures
from pydwz.matching.merge_games import GameMerge
from pydwz.matching.own_lists import as_update
from pydwz.matching.people import FAR_APART, LAST
from pydwz.matching.questions import CORRECTION, SUBSTITUTE, Change, Choices
from pydwz.matching.spelling import resembles
from pydwz.model import Game, Player, Tournament
from pydwz.text import Text

NOTHING = Tournament(())


class Renumbering(NamedTuple):
    """`told` is the source with our `ids`. `said` has the user's word on some, as in `Entrants`.

    Of an own list the games are paired too, as `twins`, and it may be that it `replaces` the rest.
    """

    told: Tournament
    ids: Mapping[str, str]
    said: Mapping[str, str]
    twins: Mapping[int, int] | None = None
    replaces: bool = False


class Merged(NamedTuple):
    """The `event` with the source, whose games that we had are its `repeats`."""

    event: Tournament
    told: Tournament
    ids: Mapping[str, str]
    said: Mapping[str, str]
    repeats: list[Game]


@dataclass(frozen=True)
class Merge:
    """`own` is the event as it is, and `base` as its sources had it: the rest is the user's edits.

    `owner` marks one player's own list. He is then the first player of what is told, and if that
    `is_edit` of the list, what he left out is gone. `leeway` is that of `people.is_in_doubt`.
    """

    own: Tournament
    base: Tournament
    choices: Choices
    free_id: FreeId
    newer: bool = True
    owner: str | None = None
    is_edit: bool = False
    leeway: int = FAR_APART

    def renumbering(self, source: Tournament) -> Renumbering:
        if self.owner:
            ids, told, twins, replaces = as_update(
                source, self.own, self.owner, self.choices, self.free_id, self.is_edit
            )
            return Renumbering(told, ids, {}, twins, replaces)
        entrants = Entrants(source, self.own, self.base)
        entrants.settle(self.choices, self.leeway)
        return Renumbering(entrants.renumbered(self.free_id), entrants.ids, entrants.said)

    def of(self, source: Tournament) -> Merged:
        told, ids, said, twins, replaces = self.renumbering(source)
        games = self._games(told)
        if twins is None:
            games.take()
        else:
            games.take_list(twins, replaces)
        return Merged(self._event(told, said, games), told, ids, said, games.repeats)

    def source_after(self, merged: Merged) -> Tournament:
        """What the sources have told by now, whatever the user declined."""
        if self.base is NOTHING:
            return merged.told
        if self.base == self.own and all(each.taken for each in self.choices.differences):
            return merged.event
        again = replace(self, own=self.base, choices=self.choices.unseen())
        if self.owner:
            return again.of(merged.told).event
        (games := again._games(merged.told)).take()
        return again._event(merged.told, merged.said, games)

    def _games(self, told: Tournament) -> GameMerge:
        return GameMerge(self.own, self.base, told, Facts(self.choices, self.newer), self.owner)

    def _event(self, told: Tournament, said: Mapping[str, str], taken: GameMerge) -> Tournament:
        own, facts = self.own, taken.facts
        players = dict(own.by_id)
        for player in told.players:
            if player.id in players:
                players[player.id] = self._player(player, said.get(player.id), facts)
            elif self._takes_player(player, told):
                players[player.id] = player
        games = [
            game for game in taken.games() if {game.white, game.black} - {None} <= players.keys()
        ]
        playing = {side for game in games for side in (game.white, game.black)}
        left = {
            id_: None
            for id_ in own.games_of
            if id_ and id_ not in playing and id_ not in told.by_id
        }
        entrants = tuple(player for player in players.values() if player.id not in left)
        fixtures, games = with_fixtures(own, self.base, told, games, facts)
        merged = replace(own, players=entrants, games=tuple(games), fixtures=fixtures)
        merged = facts.event(merged, own, self.base, told, taken.is_whole)
        return replace(merged, plan=merged.plan.renamed(left)) if left else merged

    def _player(self, told: Player, said: str | None, facts: Facts) -> Player:
        own = self.own.by_id[told.id]
        if said == SUBSTITUTE:
            text = f"{own.label} → {told.label}"
            self.choices.tell(f"substitute:{own.id}", Change.NEW_PLAYER, Text(text, text))
            return told
        if said == CORRECTION and not self.newer:
            own = replace(own, name=told.name)
        elif said == LAST and not self.newer:
            return completed(told, own)
        elif said and said not in (CORRECTION, LAST):
            told = completed(replace(own, name=told.name), told)
        base = self.base.by_id.get(own.id)
        if base and base.name and own.name == told.name and not resembles(own.name, base.name):
            # It now names the substitute whom the user typed, and has told nothing of him so far.
            base = None
        return facts.player(own, base, told, self._who(own))

    def _takes_player(self, player: Player, told: Tournament) -> bool:
        is_removed = player.id in self.base.by_id
        if self.owner or not self.newer:
            return not is_removed
        # A list without games may be of those who were present, or of all members.
        default = bool(told.games or told.fixtures or not self.own.games)
        text = Text(player.label, player.label)
        return self.choices.takes(
            f"player:{player.id}", Change.NEW_PLAYER, text, is_removed, default
        )

    def _who(self, player: Player) -> Text:
        if player.name or not self.owner:
            return Text(player.label, player.label)
        place = self.own.players.index(player)
        return Text(f"Gegner {place}", f"Opponent {place}") if place else Text("Du", "You")
