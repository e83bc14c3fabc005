"""What an event leaves open about its players' ratings, and the answers that settle it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from pydwz.club import Club, Origin, change_event, edit_event, set_scale
from pydwz.club.edits.figures import with_low_ones_old
from pydwz.dwz import OldScaleError, Scale, scale_on
from pydwz.dwz.scale import stated_scale
from pydwz.formats import settle
from pydwz.model import Tournament
from pydwz.text import Text

SETTLING: dict[str, Callable[[Tournament], Tournament]] = {
    "dwz": settle.rating_as_dwz,
    "elo": settle.rating_as_elo,
    "none": settle.unknown_as_none,
}
_OLD = Text("DWZ als von vor der Anhebung vermerkt", "DWZ marked as from before the uplift")
_NEW = Text("DWZ als schon angehoben vermerkt", "DWZ marked as uplifted already")
# What each answer is called where it can be undone.
ANSWERS = {
    "dwz": Text("Spalte als DWZ genommen", "Column taken as the DWZ"),
    "elo": Text("Spalte als Elo genommen", "Column taken as the Elo"),
    "none": Text("Als ohne DWZ vermerkt", "Marked as having no DWZ"),
    "uplift": Text("Alle DWZ angehoben", "Every DWZ uplifted"),
    "low": Text("DWZ unter 1100 angehoben", "Every DWZ below 1100 uplifted"),
    "old": _OLD,
    "new": _NEW,
    "all old": _OLD,
    "all new": _NEW,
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
        self.told = [player for player in people if player.dwz]
        self.unstated = [player for player in self.told if not stated_scale(player)]
        self.scales = Counter(stated_scale(p) or rated.finding.scale for p in self.told)
        self.ground = rated.finding.ground.value if self.unstated else None
        self.rated_on = scale_on(rated.end)
        self.scale_question = None
        if rated.scale_is_open and not self.old_scale:
            self.scale_question = settle.scale_question(self.event.label, self.unstated)
        is_whole = self.event.rated and not self.event.partial
        self.cautions = settle.cautions(tournament) if is_whole else []

    def answered(self, answer: str) -> Club:
        return self._settled(answer) if answer in SETTLING else self._with_scale(answer)

    def _with_scale(self, answer: str) -> Club:
        if answer in ("uplift", "low"):
            return with_low_ones_old(self.club, self.event.id, only=answer == "low")
        players = self.told if answer.startswith("all ") else self.unstated
        scale = Scale(answer.removeprefix("all "))
        return set_scale(self.club, self.event.id, scale, [player.id for player in players])

    def _settled(self, answer: str) -> Club:
        event, unknown = self.event, {player.id for player in self.unknown}
        settled = SETTLING[answer](event.tournament)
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
