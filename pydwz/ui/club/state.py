"""What both views know of the club."""

from __future__ import annotations

import re
from datetime import date
from typing import TYPE_CHECKING, Any

import param

import pydwz.club
from pydwz.club import Club, Event, Person, Question, Ratings, doubts
from pydwz.club.edits import membership
from pydwz.club.ratings.progress import MONTHS
from pydwz.text import Text
from pydwz.ui import worker
from pydwz.ui.club.collection import (
    DAMAGED_SEASON,
    FORMER_LIST,
    PLAYER_LIST,
    PUBLISHING,
    UNSENT,
    rows_key,
)
from pydwz.ui.club.open_ratings import OpenRatings
from pydwz.ui.club.pending import Pending
from pydwz.ui.club.unsent import Unsent
from pydwz.ui.kit.persistent import PersistentState

if TYPE_CHECKING:
    from pydwz.ui.publish.event_link import EventLink


def public_address() -> str:
    """This copy's, unless only this computer can reach it."""
    address = worker.site_address()
    return "" if re.match(r"https?://(localhost|127(\.\d+){3}|\[::1\])[:/]", address) else address


class ClubState(PersistentState):
    club: Club = param.Parameter(Club())  # type: ignore[assignment]
    today: date = param.Parameter()  # type: ignore[assignment]
    importing: Pending | None = param.Parameter()  # type: ignore[assignment]
    # The id of the sheet for sharing that was last opened, and its event.
    sharing: tuple[str, str] = param.Parameter(("", ""))  # type: ignore[assignment]
    # What the address held of an event, and the id of the import that came of it.
    linked_import: tuple[str, str] = param.Parameter(("", ""))  # type: ignore[assignment]
    # The period of the people's figures, in their list and on the club's page.
    months: int = param.Integer(MONTHS)  # type: ignore[assignment]
    # What was found in the kept list.
    list_search: Any = param.Parameter()

    _link: EventLink | None = None

    @property
    def ratings(self) -> Ratings:
        return self.club.ratings(self.today)

    @property
    def kept_list(self) -> dict[str, Any] | None:
        return self._list_note(PLAYER_LIST)

    @property
    def former_list(self) -> dict[str, Any] | None:
        """The one that was last replaced or removed. It is too large for the bin."""
        return self._list_note(FORMER_LIST)

    def _list_note(self, key: str) -> dict[str, Any] | None:
        note = self.store.documents.get(key)
        return note and {**note, "rows": rows_key(note), "day": date.fromisoformat(note["day"])}

    @property
    def season_problems(self) -> list[Text]:
        """Why players of a season that release 0.1 stored did not open."""
        damaged = self.store.documents.get(DAMAGED_SEASON)
        return [Text(*problem) for problem in damaged["problems"]] if damaged else []

    @property
    def unsent_forms(self) -> list[Unsent]:
        documents = self.store.documents
        return [Unsent(self.club, k, documents[k]) for k in documents if k.startswith(UNSENT)]

    @property
    def publishing_choices(self) -> dict[str, Any]:
        usual = {"title": "", "lang": "", "accent": "#1d6a54", "calculator": public_address()}
        usual_switches = {"initials": False, "forecast": False, "guests": False}
        return {**usual, **usual_switches, **self.store.documents.get(PUBLISHING, {})}

    @property
    def can_be_reached(self) -> bool:
        return bool(public_address())

    def event_link(self, event: str) -> EventLink:
        from pydwz.ui.publish.event_link import EventLink

        if not (self._link and self._link.club is self.club and self._link.event == event):
            self._link = EventLink(self.club, event, self.today, worker.site_address())
        return self._link

    def publishable(self, event: str = "") -> list[Person]:
        ids = self.club.event(event).player_of if event else self.club.people
        return sorted(map(self.club.person, ids), key=lambda person: person.name.casefold())

    def tried_in(self, event: str = "") -> list[Event]:
        """The events whose tried results the app's figures hold, and those of a page do not."""
        order = list(self.ratings.events)
        people = self.club.event(event).player_of if event else self.club.people
        events = map(self.club.event, order[: order.index(event) + 1] if event else order)
        return [
            each
            for each in events
            if any(game.tried for game in each.tournament.games)
            and (each.id == event or not people.keys().isdisjoint(each.player_of))
        ]

    def also_left_out(self, event: str = "") -> list[tuple[Person, Person, bool]]:
        """Each with the person whom he may be, and whether saying that he is not would help."""
        from pydwz.ui.publish.privacy import are_namesakes, left_out

        people = self.club.people
        shown = self.club.event(event).player_of if event else people
        pairs = [(people[i], people[like]) for i, like in left_out(self.club).items() if i != like]
        return [(*pair, not are_namesakes(*pair)) for pair in pairs if pair[0].id in shown]

    def open_circles(self, preview: pydwz.club.Preview | None = None) -> list[membership.Circle]:
        """The choices for who belongs to the club, while that is open: in all, or in an import."""
        if not preview:
            return membership.offered(self.club)
        if membership.is_personal(preview.draft):
            return []
        return membership.offered(preview.draft, membership.brought(preview.club, preview.draft))

    def all_circles(self) -> tuple[list[membership.Circle], set[str]]:
        """With the keys of those that are ours."""
        circles = membership.circles(self.club)
        return circles, {c.key for c in circles if membership.is_ours(self.club, c.key)}

    def doubts_about(self, event: str | None = None, person: str | None = None) -> list[Question]:
        """Who may be who: in the whole club, or in one event, or for one person."""
        if not any(each.maybe or each.candidates for each in self.club.people.values()):
            return []
        people = {person} if person else self.club.event(event).player_of if event else None
        return [
            doubt
            for doubt in doubts(self.club)
            if people is None or doubt.key.split(":")[1] in people or person in doubt.choices
        ]

    def open_ratings(self, event: str) -> OpenRatings:
        return OpenRatings(self.club, event, self.today)
