"""An event in the record: a tournament whose players point to people."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from pydwz.club.figure import Figure
from pydwz.difference import Official
from pydwz.model import Player, Tournament
from pydwz.text import Text, refusal

# The setting that holds the day which stood in for an own list's end.
ASSUMED_END = "assumed_end"


@dataclass(frozen=True)
class Event:
    """A tournament in the record. All keys are ids of its players; `people` says who they are.

    `owner` marks one player's own list of games, which rates nobody else.
    `source` is what the files said: where `tournament` differs, that is the user's own edit.
    `pinned` players start from the event's DWZ, whatever the chain has.
    `official` is what was published for a player, and `sheets` how the portal arrived at it.
    `order` decides among events that end on one day. `settings` is plain JSON for prize groups,
    tie-breaks, the report and the like.
    """

    id: str
    tournament: Tournament
    people: Mapping[str, str] = field(default_factory=dict)
    rated: bool = True
    elo_rated: bool = False
    owner: str | None = None
    source: Tournament | None = None
    pinned: tuple[str, ...] = ()
    official: Mapping[str, Figure] = field(default_factory=dict)
    sheets: Mapping[str, Official] = field(default_factory=dict)
    order: int = 0
    notes: tuple[Text, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        named = {*self.people, *self.pinned, *self.official, *self.sheets, self.owner} - {None}
        if not named <= self.players.keys():
            raise gone()
        if len(set(self.people.values())) < len(self.people):
            raise refusal(
                f"In „{self.label.de}“ stünde eine Person zweimal.",
                f'One person would be in "{self.label.en}" twice.',
            )

    @property
    def partial(self) -> bool:
        return self.owner is not None

    @property
    def told_end(self) -> date | None:
        """None where the day of entry stands in for an own list's end."""
        end = self.tournament.end
        return None if self.settings.get(ASSUMED_END) == str(end) else end

    @property
    def label(self) -> Text:
        name, end = self.tournament.name, self.tournament.end
        if name:
            return Text(name, name)
        if end:
            return Text(f"Turnier vom {end:%d.%m.%Y}", f"Event of {end}")
        return Text("Turnier ohne Namen", "Unnamed event")

    def running(self, today: date) -> bool:
        from pydwz.club.owed import is_running

        if (key := f"running {today}") not in self.memo:
            self.memo[key] = is_running(self.tournament, today, self.partial)
        return bool(self.memo[key])

    @property
    def outlasts_its_games(self) -> bool:
        """Whether more is owed after the last game's day, which stands in for its end."""
        end = self.tournament.end
        return bool(end and not self.tournament.stated_end and self.running(end))

    @cached_property
    def players(self) -> dict[str, Player]:
        return {player.id: player for player in self.tournament.players}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(player.name for player in self.tournament.players)

    @cached_property
    def linked_players(self) -> list[tuple[Player, str]]:
        """The players in order, each with his person's id or an empty one."""
        return [(player, self.people.get(player.id, "")) for player in self.tournament.players]

    @cached_property
    def player_of(self) -> dict[str, str]:
        """The players' ids by those of their people."""
        return {person: player for player, person in self.people.items()}

    @cached_property
    def memo(self) -> dict[str, Any]:
        """What was derived from this value, which thereby lasts for as long as it is unchanged."""
        return {}


def gone() -> ValueError:
    return refusal(
        "Diesen Eintrag gibt es nicht oder nicht mehr.", "There is no such entry, or no longer."
    )
