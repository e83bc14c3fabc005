"""What an event leaves open about its players' ratings, and the answers that settle it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from pydwz.club.chain import RatedEvent
from pydwz.club.edit_events import change_event, edit_event
from pydwz.club.record import Club
from pydwz.club.track import Origin
from pydwz.dwz import OldScaleError
from pydwz.formats import settle
from pydwz.model import Player, Tournament
from pydwz.text import Text

ANSWERS: dict[str, tuple[Callable[[Tournament], Tournament], Text]] = {
    "dwz": (settle.rating_as_dwz, Text("Spalte als DWZ genommen", "Column taken as the DWZ")),
    "elo": (settle.rating_as_elo, Text("Spalte als Elo genommen", "Column taken as the Elo")),
    "none": (settle.unknown_as_none, Text("Als ohne DWZ vermerkt", "Marked as having no DWZ")),
    "uplift": (settle.uplifted, Text("Alle DWZ angehoben", "Every DWZ uplifted")),
    "low": (
        partial(settle.uplifted, only_low=True),
        Text("DWZ unter 1100 angehoben", "Every DWZ below 1100 uplifted"),
    ),
}


@dataclass(frozen=True)
class OpenRatings:
    rated: RatedEvent

    @cached_property
    def unknown(self) -> list[Player]:
        """Those whose DWZ neither the event nor the rest of the record tells."""
        event, origin = self.rated.event, self.rated.origin
        players = event.tournament.players if event.rated else ()
        return [p for p in players if origin[p.id] is Origin.UNKNOWN and not p.computer]

    @property
    def is_everybody(self) -> bool:
        return len(self.unknown) == len(self.rated.event.players)

    @property
    def examples(self) -> list[Player]:
        return [player for player in self.unknown if player.rating or player.elo][:2]

    @property
    def column(self) -> str | None:
        """The heading of a column that may hold their DWZ."""
        return settle.open_column(self.rated.event.tournament) if self.examples else None

    @property
    def has_old_scale(self) -> bool:
        return isinstance(self.rated.error, OldScaleError)

    @property
    def cautions(self) -> list[Text]:
        event = self.rated.event
        return settle.cautions(event.tournament) if event.rated and not event.partial else []

    def answered(self, answer: str) -> Club:
        event, unknown = self.rated.event, {player.id for player in self.unknown}
        settled = ANSWERS[answer][0](event.tournament)
        # A blank takes no DWZ from somebody whom the record knows to have one.
        players = tuple(
            new if new.dwz or new.dwz_unknown or new.id in unknown else event.players[new.id]
            for new in settled.players
        )
        club = change_event(self.rated.ratings.club, event.id, partial(replace, players=players))
        if answer == "elo" and self.is_everybody:
            return edit_event(club, event.id, elo_rated=True)
        is_no_elo = answer == "dwz" and self.column == "Elo"
        return edit_event(club, event.id, elo_rated=False) if is_no_elo else club
