"""What the view of people shows."""

from __future__ import annotations

import param

from pydwz.club.person import Person
from pydwz.ui.club.state import ClubState
from pydwz.ui.people.forms import Form

ROWS, LINES = 50, 20


class PeopleState(ClubState):
    chosen: str = param.String()  # type: ignore[assignment]
    wants_list: bool = param.Boolean()  # type: ignore[assignment]

    scope: str = param.String("members")  # type: ignore[assignment]
    group: str = param.String()  # type: ignore[assignment]
    query: str = param.String()  # type: ignore[assignment]
    column: str = param.String("name")  # type: ignore[assignment]
    descending: bool = param.Boolean()  # type: ignore[assignment]
    most_rows: int = param.Integer(ROWS)  # type: ignore[assignment]

    most_lines: int = param.Integer(LINES)  # type: ignore[assignment]
    unfolded: frozenset[str] = param.Parameter(frozenset())  # type: ignore[assignment]
    form: Form | None = param.Parameter()  # type: ignore[assignment]
    namesake: str = param.String()  # type: ignore[assignment]

    @property
    def scopes(self) -> dict[str, list[Person]]:
        """Nobody is a guest before that is stated, and whom the user follows stays in view."""
        people = self.club.people.values()
        scopes = {
            "members": [
                person for person in people if person.is_member is not False or person.mine
            ],
            "guests": [person for person in people if person.is_member is False],
        }
        return {scope: found for scope, found in scopes.items() if found}

    @property
    def listed(self) -> list[Person]:
        """Those in the chosen group, guests too; or else those of the chosen scope."""
        in_group = [person for person in self.club.people.values() if self.group in person.groups]
        scopes = self.scopes
        return in_group or scopes.get(self.scope) or next(iter(scopes.values()), [])

    @property
    def followed(self) -> list[Person]:
        return [person for person in self.club.people.values() if person.mine]

    @property
    def person(self) -> Person | None:
        """Whose page shows: the link's, or else that of the one person whom the user follows."""
        if self.chosen in self.club.people:
            return self.club.people[self.chosen]
        likely = self.followed or list(self.club.people.values())
        return likely[0] if len(likely) == 1 and not self.wants_list else None
