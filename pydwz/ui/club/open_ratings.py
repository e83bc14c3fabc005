"""What an event leaves open about its players' ratings, and the answers that settle it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from pydwz.club import Club, Origin, change_event, edit_event
from pydwz.dwz import OldScaleError
from pydwz.formats import settle
from pydwz.model import Tournament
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


class OpenRatings:
    def __init__(self, club: Club, id_: str, today: date) -> None:
        self.club, self.event = club, club.event(id_)
        rated, tournament = club.ratings(today).events[id_], self.event.tournament
        people = [p for p in tournament.players if self.event.rated and not p.computer]
        # Those whose DWZ neither the event nor the rest of the record tells.
        self.unknown = [player for player in people if rated.origin[player.id] is Origin.UNKNOWN]
        self.is_everybody = len(self.unknown) == len(tournament.players)
        self.examples = [player for player in self.unknown if player.rating or player.elo][:2]
        # The heading of a column that may hold their DWZ.
        self.column = settle.open_column(tournament) if self.examples else None
        self.old_scale = rated.error.text if isinstance(rated.error, OldScaleError) else None
        is_whole = self.event.rated and not self.event.partial
        self.cautions = settle.cautions(tournament) if is_whole else []

    def answered(self, answer: str) -> Club:
        event, unknown = self.event, {player.id for player in self.unknown}
        settled = ANSWERS[answer][0](event.tournament)
        # A blank takes no DWZ from somebody whom the record knows to have one.
        players = tuple(
            new if new.dwz or new.dwz_unknown or new.id in unknown else event.players[new.id]
            for new in settled.players
        )
        club = change_event(self.club, event.id, partial(replace, players=players))
        if answer == "elo" and self.is_everybody:
            return edit_event(club, event.id, elo_rated=True)
        is_no_elo = answer == "dwz" and self.column == "Elo"
        return edit_event(club, event.id, elo_rated=False) if is_no_elo else club
