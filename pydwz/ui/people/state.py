"""What the view of people shows."""

from __future__ import annotations

import param

from pydwz.club.edits.people import groups_of
from pydwz.club.person import Person
from pydwz.ui.club.state import ClubState
from pydwz.ui.people.forms import Form
from pydwz.ui.people.rows import matching, ordered

ROWS, LINES = 30, 20
# So few further rows are not worth a tap.
SPARE_ROWS = 20
# In the place of a group's name.
GUESTS = "*guests"
MOST_CHILDREN = 2


class PeopleState(ClubState):
    chosen: str = param.String()  # type: ignore[assignment]
    wants_list: bool = param.Boolean()  # type: ignore[assignment]
    wants_paper: bool = param.Boolean()  # type: ignore[assignment]
    # The open sheet. The others stay undrawn.
    sheet: str = param.String()  # type: ignore[assignment]

    group: str = param.String()  # type: ignore[assignment]
    # Whether the list has ticks that put people into the group.
    gathering: bool = param.Boolean()  # type: ignore[assignment]
    searching: bool = param.Boolean()  # type: ignore[assignment]
    query: str = param.String()  # type: ignore[assignment]
    column: str = param.String("name")  # type: ignore[assignment]
    descending: bool = param.Boolean()  # type: ignore[assignment]
    most_rows: int = param.Integer(ROWS)  # type: ignore[assignment]

    most_lines: int = param.Integer(LINES)  # type: ignore[assignment]
    unfolded: frozenset[str] = param.Parameter(frozenset())  # type: ignore[assignment]
    form: Form | None = param.Parameter()  # type: ignore[assignment]
    namesake: str = param.String()  # type: ignore[assignment]

    @property
    def selections(self) -> dict[str, list[Person]]:
        """What the list can show: the members, under no name, each group, and the guests.

        Nobody is a guest before that is stated, and whom the user follows stays in view.
        """
        people = self.club.people.values()
        selections = {
            "": [person for person in people if person.is_member is not False or person.mine],
            **{group: [p for p in people if group in p.groups] for group in groups_of(self.club)},
            GUESTS: [person for person in people if person.is_member is False],
        }
        return {name: found for name, found in selections.items() if found}

    @property
    def listed(self) -> list[Person]:
        selections = self.selections
        return selections.get(self.group) or next(iter(selections.values()), [])

    @property
    def found(self) -> list[Person]:
        """The search and the ticks for a group go through everybody."""
        if self.query or self.gathering:
            return matching(self.club.people.values(), self.query)
        return self.listed

    @property
    def shown(self) -> list[Person]:
        people = ordered(self.ratings, self.found, self.column, self.descending, self.months)
        if self.gathering:
            people.sort(key=lambda person: person.is_member is False)
        is_whole = self.wants_paper or len(people) <= self.most_rows + SPARE_ROWS
        return people if is_whole else people[: self.most_rows]

    @property
    def list_keys(self) -> dict[str, str]:
        return {"group": self.group} if self.group else {"list": "1"}

    @property
    def followed(self) -> list[Person]:
        mine = (person for person in self.club.people.values() if person.mine)
        return sorted(mine, key=lambda person: (person.name.casefold(), person.id))

    @property
    def person(self) -> Person | None:
        """Whose page shows: the link's, or else the first of a parent's one or two children."""
        people = self.club.people
        if self.chosen in people:
            return people[self.chosen]
        if self.wants_list:
            return None
        likely = self.followed or (list(people.values()) if len(people) == 1 else [])
        return likely[0] if 0 < len(likely) <= MOST_CHILDREN else None
