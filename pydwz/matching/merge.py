"""The one merge: a source laid over an event, whether it comes later or is opened with it.

A newer source wins over the older, and the user's own edits over both, unless he chooses otherwise.
Of sources that are opened together none is newer: they fill each other's gaps, or he is asked.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from pydwz.matching.entrants import Aligned, Entrants, FreeId
from pydwz.matching.facts import Facts, completed, told_of
from pydwz.matching.merge_fixtures import with_fixtures
from pydwz.matching.merge_games import GameMerge
from pydwz.matching.own_lists import as_update
from pydwz.matching.people import DRIFT_AND_UPLIFT, FIRST, LAST
from pydwz.matching.questions import CORRECTION, SUBSTITUTE, Change, Choices
from pydwz.matching.spelling import resembles
from pydwz.model import Game, Player, Tournament
from pydwz.text import Text

NOTHING = Tournament(())


class Merged(NamedTuple):
    """The `event` with the `source`, whose games that we had are its `repeats`."""

    event: Tournament
    source: Aligned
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
    leeway: int = DRIFT_AND_UPLIFT

    def aligned(self, told: Tournament) -> Aligned:
        if self.owner:
            return as_update(told, self.own, self.owner, self.choices, self.free_id, self.is_edit)
        return Entrants(told, self.own, self.base).aligned(self.choices, self.leeway, self.free_id)

    def of(self, told: Tournament) -> Merged:
        return self._with(self.aligned(told))

    def source_after(self, merged: Merged) -> Tournament:
        """What the sources have told by now, whatever the user declined."""
        if self.base is NOTHING:
            return merged.source.told
        if self.base == self.own and all(each.taken for each in self.choices.differences):
            return merged.event
        again = replace(self, own=self.base, choices=self.choices.unseen())
        if self.owner:
            return again.of(merged.source.told).event
        said = {id_: how for id_, how in merged.source.said.items() if how != FIRST}
        return again._with(merged.source._replace(said=said)).event

    def _with(self, source: Aligned) -> Merged:
        own, told, facts = self.own, source.told, Facts(self.choices, self.newer)
        taken = GameMerge(own, self.base, told, facts, self.owner)
        if source.twins is None:
            taken.take()
        else:
            taken.take_list(source.twins, source.replaces)
        players = dict(own.by_id)
        for player in told.players:
            if player.id in players:
                players[player.id] = self._player(player, source.said.get(player.id), facts)
            elif self._takes_player(player, told):
                players[player.id] = player
        declined = told.by_id.keys() - players.keys()
        games = [g for g in taken.games() if g.white not in declined and g.black not in declined]
        playing = {game.white for game in games} | {game.black for game in games}
        left = (players.keys() & own.games_of.keys()) - playing - told.by_id.keys()
        entrants = tuple(player for player in players.values() if player.id not in left)
        fixtures, games = with_fixtures(own, self.base, told, games, facts)
        merged = replace(own, players=entrants, games=tuple(games), fixtures=fixtures)
        merged = facts.event(merged, own, self.base, told, taken.is_whole)
        plan = merged.plan.renamed(dict.fromkeys(left))
        return Merged(replace(merged, plan=plan) if left else merged, source, taken.repeats)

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
        elif said == FIRST:
            told = completed(replace(own, name=told.name), told)
        base = self.base.by_id.get(own.id)
        if base and base.name and own.name == told.name and not resembles(own.name, base.name):
            # It now names the substitute whom the user typed, and has told nothing of him so far.
            base = None
        if self.is_edit and told.id != self.owner:
            own = self._erased(own, told)
        return facts.player(own, base, told, self._who(own), is_picked=said == FIRST)

    def _erased(self, own: Player, told: Player) -> Player:
        """An opponent without the name or the DWZ that the user has taken out of his list."""
        who = self._who(own)
        if own.name and not told.name:
            text = told_of("name", None, own.name, None)
            if self.choices.takes(f"name:{own.id}", Change.RENAMED, text):
                own = replace(own, name="")
        if told.dwz_unknown and not own.dwz_unknown:
            text = told_of("dwz", who, own.dwz, "?")
            if self.choices.takes(f"dwz:{own.id}", Change.RATING, text):
                own = replace(told, name=own.name)
        return own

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
        place = list(self.own.by_id).index(player.id)
        own = Text("Eigene Angaben", "Own details")
        return Text(f"Gegner {place}", f"Opponent {place}") if place else own
