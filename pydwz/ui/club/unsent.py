"""Forms of release 0.1's season that were filled in and never sent."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from zlib import crc32

from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.notation.games import read_games
from pydwz.notation.values import read_date
from pydwz.text import Text
from pydwz.ui.club.hand_over import PERSON, HandOver
from pydwz.ui.club.pending import Pending

_LABELS = {
    "name": Text("Name", "Name"),
    "end": Text("Turnierende", "End date"),
    "games": Text("Partien", "Games"),
    "dwz": Text("DWZ", "DWZ"),
    "elo": Text("Elo", "Elo"),
    "born": Text("Geburtsjahr", "Year of birth"),
    "k": Text("K-Faktor", "K factor"),
    "carried": Text("Restpartien", "Carried games"),
    "first": Text("Elo statt DWZ", "Elo for the DWZ"),
    "old_scale": Text("Vor der Anhebung", "Before the uplift"),
}


@dataclass(frozen=True)
class Unsent:
    """`key` ends with the kind of form, a colon, and the checksum of its player's name."""

    club: Club
    key: str
    fields: Mapping[str, str]

    @property
    def person(self) -> Person | None:
        checksum = self.key.partition(":")[2].partition("-")[0]
        people = self.club.people.values()
        return next((p for p in people if f"{crc32(p.name.encode()):x}" == checksum), None)

    @property
    def lines(self) -> list[tuple[Text | str, str]]:
        return [(_LABELS.get(name, name), text) for name, text in self.fields.items()]

    def offered(self, today: date) -> Pending:
        """Its games as an event of its person's. One with an official figure stays in view."""
        assert self.person
        end = read_date(self.fields.get("end", ""), "end")
        entry = self.club.ratings(today).course(self.person.id).next_entry(end)
        games = read_games(self.fields["games"], "elo" if entry.elo_only else "dwz")
        is_all = self.fields.keys() <= {"name", "end", "games"}
        title = self.fields.get("name", "")
        offer = HandOver(replace(entry, games=games), title, unsent=self.key if is_all else "")
        return Pending.offering(offer, self.club, today, {PERSON: self.person.id})
