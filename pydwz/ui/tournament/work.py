"""The open event with all that is still to be settled, and how the browser stores it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pydwz.formats import Doubt, Import, saved
from pydwz.model import Player, Tournament
from pydwz.text import Text

VERSION = 1


@dataclass(frozen=True)
class Work:
    """`edited` says that opening the same file again would not bring this back."""

    tournament: Tournament
    notes: tuple[Text, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    edited: bool = False

    def extended(self, found: Import) -> Work:
        """With the result of adding files to this event."""
        players = {player.id: player for player in found.tournament.players}
        doubts = {d.player.id: d for d in self.doubts if players.get(d.player.id) == d.player}
        doubts.update((doubt.player.id, doubt) for doubt in found.doubts)
        notes = tuple(dict.fromkeys((*self.notes, *found.problems)))
        return Work(found.tournament, notes, tuple(doubts.values()), edited=True)

    def with_event(self, **changes: Any) -> Work:
        return replace(self, tournament=replace(self.tournament, **changes), edited=True)

    def with_player(self, player: Player) -> Work:
        """What the user says of a player ends any doubt about him."""
        players = tuple(player if p.id == player.id else p for p in self.tournament.players)
        doubts = tuple(doubt for doubt in self.doubts if doubt.player.id != player.id)
        return replace(self.with_event(players=players), doubts=doubts)

    def settled(self, answer: Callable[[Tournament], Tournament]) -> Work:
        """An answer for everyone also holds for what a doubtful player may yet become."""

        def alone(player: Player) -> Player:
            return answer(Tournament((player,))).players[0]

        event = answer(self.tournament)
        players = {player.id: player for player in event.players}
        doubts = tuple(
            Doubt(players[doubt.player.id], doubt.listed, tuple(map(alone, doubt.choices)))
            for doubt in self.doubts
        )
        return Work(event, self.notes, doubts, edited=True)

    def to_data(self) -> dict[str, Any]:
        return {
            "tournament": saved.dumps(self.tournament),
            "notes": [[note.de, note.en] for note in self.notes],
            "doubts": [
                [_packed((doubt.player,)), _packed(doubt.listed), _packed(doubt.choices)]
                for doubt in self.doubts
            ],
            "edited": self.edited,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Work:
        doubts = tuple(
            Doubt(_unpacked(player)[0], _unpacked(listed), _unpacked(choices))
            for player, listed, choices in data["doubts"]
        )
        notes = tuple(Text(*note) for note in data["notes"])
        return cls(saved.loads(data["tournament"]), notes, doubts, data["edited"])


def _packed(players: tuple[Player, ...]) -> list[str]:
    return [saved.dumps(Tournament((player,))) for player in players]


def _unpacked(texts: list[str]) -> tuple[Player, ...]:
    return tuple(saved.loads(text).players[0] for text in texts)
