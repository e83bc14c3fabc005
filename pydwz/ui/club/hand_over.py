"""The calculator's entry on its way into the club."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

import pydwz.club
from pydwz.calculator import Entry
from pydwz.notation.account import Answers
from pydwz.notation.link import check_entry

PERSON, NAME, TO = "1:person", "1:name", "1:to"


@dataclass(frozen=True)
class HandOver:
    """`link` has the keys that it came by, or `unsent` the document of the form that it was."""

    entry: Entry
    title: str = ""
    link: Mapping[str, str] | None = None
    unsent: str = ""

    def ending(self, end: date | None) -> HandOver:
        return replace(self, entry=replace(self.entry, end=end))

    def preview(self, club: pydwz.club.Club, today: date, answers: Answers) -> pydwz.club.Preview:
        check_entry(self.entry, today)
        incoming = pydwz.club.Incoming.of_entry(self.entry, self.title, *self._origin(club))
        return pydwz.club.Preview(club, incoming, today, answers)

    def _origin(self, club: pydwz.club.Club) -> tuple[str, str]:
        """The link's `from` has the ids of the person and the event opened in the calculator."""
        ids = re.findall(r"[^\W_]+", (self.link or {}).get("from", ""))
        if not (person := next((id_ for id_ in ids if id_ in club.people), "")):
            return "", ""
        # The calculator may have been used for a sibling since.
        born, mine = self.entry.born, (each for each in club.people.values() if each.mine)
        if born and club.people[person].born != born and any(each.born == born for each in mine):
            return "", ""
        # An event that is gone may live on in the whole one that took its place.
        return person, next((id_ for id_ in ids if id_ != person), "")
