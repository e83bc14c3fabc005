"""What the Events view shows: the list, the form for a new event, or one event."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import param

from pydwz.club.event import Event
from pydwz.ui.club.state import ClubState
from pydwz.ui.events.rating_list import found, ordered

if TYPE_CHECKING:
    from pydwz.ui.events.tables import EventTables

BAND_TABS = ("rounds", "table", "ratings", "forecast")
# The others are pages behind the menu.
TABS = (*BAND_TABS, "prizes", "more", "report")
FIRST_ROWS, MORE_ROWS = 60, 200


class EventsState(ClubState):
    """Its own parameters return to their defaults when the user turns to another event."""

    event: str = param.String()  # type: ignore[assignment]
    # While the form for a new event is open: its unsent fields when it opened, and its system now.
    form: Mapping[str, Any] | None = param.Parameter()  # type: ignore[assignment]
    tab: str = param.String()  # type: ignore[assignment]
    # Where a page behind the menu leads back to.
    band_tab: str = param.String()  # type: ignore[assignment]
    # The one row that is unfolded: a player's id, or the key of a game or a match.
    opened: str = param.String()  # type: ignore[assignment]
    # The folds whose content is drawn only while they are open.
    unfolded: frozenset[str] = param.Parameter(frozenset())  # type: ignore[assignment]
    # "export" or "import", while that sheet is open.
    sheet: str = param.String()  # type: ignore[assignment]
    searching: bool = param.Boolean()  # type: ignore[assignment]
    query: str = param.String()  # type: ignore[assignment]
    sort: str = param.String()  # type: ignore[assignment]
    descending: bool = param.Boolean()  # type: ignore[assignment]
    rating: str = param.String()  # type: ignore[assignment]
    grid: bool = param.Boolean()  # type: ignore[assignment]
    all_columns: bool = param.Boolean()  # type: ignore[assignment]
    # None until the rounds are first shown. From then on no result moves it.
    round: int | None = param.Parameter()  # type: ignore[assignment]
    # The keys of the games just scored. They keep their place and their buttons, to be mended.
    scored: frozenset[str] = param.Parameter(frozenset())  # type: ignore[assignment]
    rows: int = param.Integer(FIRST_ROWS)  # type: ignore[assignment]
    # How much is shown of each list below the ratings.
    entries: int = param.Integer(20)  # type: ignore[assignment]

    _tables: EventTables | None = None

    @property
    def shown(self) -> Event | None:
        return self.club.events.get(self.event)

    @property
    def tables(self) -> EventTables:
        """Those of the open event. The list of events loads none of their code."""
        from pydwz.ui.events.tables import EventTables

        event, known = self.club.event(self.event), self._tables
        if known is None or known.club is not self.club or known.event is not event:
            known = self._tables = EventTables(self.club, event, self.today, may_name_years=True)
        return known

    @property
    def shown_rating(self) -> str:
        systems = self.tables.systems
        return self.rating if self.rating in systems else systems[0]

    @property
    def shows_a_sheet(self) -> bool:
        """Whether a player's row is open in the ratings table, and the search has left it there."""
        is_open = self.tab == "ratings" and self.opened in self.tables.players
        return is_open and (not self.query or self.opened in found(self.tables, self.query))

    def listed_players(self) -> list[str]:
        """Those of the ratings table, after its search and in its order."""
        ids = found(self.tables, self.query)
        return ordered(self.tables, self.shown_rating, ids, self.sort, self.descending)
