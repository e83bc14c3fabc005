"""The offer to take the calculator's event into the season, and what accepting it does."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date

from pydwz.calculator import Entry
from pydwz.club.edit_people import tidy_name
from pydwz.season import Career, Season
from pydwz.text import InputError
from pydwz.ui.season import keys
from pydwz.ui.season.addition import Addition, earlier_version, likely_career, new_career
from pydwz.ui.season.edits import read_end


@dataclass
class Offer:
    """`source` is the link's `from`. `fields` are the form's: `who` (a player's key, or empty for
    a new one called `player`), `name`, `end`, and the ticks `replace` and `adopt`.
    """

    entry: Entry
    source: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    error: InputError | None = None

    def propose(self, season: Season, today: date) -> None:
        career = keys.find_career(season, self.source) or likely_career(season.careers, self.entry)
        who = keys.career_key(career) if career else ""
        self.fields = {"who": who, "end": str(self.entry.end or today)}
        self._propose_ticks(season)

    def update(self, season: Season, changed: str, fields: dict[str, str]) -> None:
        """Takes the form's fields. Another player or place has the ticks proposed anew."""
        self.fields, self.error = fields, None
        if changed == "who":
            self._propose_ticks(season)
        elif changed in ("end", "replace"):
            self._propose_adopting(season)

    def career(self, season: Season) -> Career | None:
        return keys.find_career(season, self.fields.get("who", ""))

    def replaceable(self, season: Season) -> int | None:
        """The event that was opened in the calculator, or one that the entry continues."""
        if (career := self.career(season)) is None:
            return None
        opened = keys.find_event(career, self.source)
        return earlier_version(career, self.entry, self._end) if opened is None else opened

    def addition(self, season: Season) -> Addition | None:
        """None for a new player. Raises `InputError` where a field is bad."""
        if (career := self.career(season)) is None:
            return None
        number = self.replaceable(season) if self.fields.get("replace") else None
        name = tidy_name(self.fields.get("name", ""))
        if number is not None:
            name = name or career.events[number].name
        return Addition(career, self.entry, read_end(self.fields), name, number)

    def preview(self, season: Season) -> Addition | None:
        """The addition, if it can be made."""
        try:
            addition = self.addition(season)
            return addition if addition and addition.appended.events else None
        except InputError:
            return None

    def applied(self, season: Season) -> Season:
        if addition := self.addition(season):
            career = addition.adopted() if self.fields.get("adopt") else addition.appended
            return season.with_career(career, career.name)
        player, name = (tidy_name(self.fields.get(key, "")) for key in ("player", "name"))
        end = read_end(self.fields)
        try:
            return season.with_career(new_career(player, self.entry, end, name))
        except InputError as error:
            raise InputError(error.text, "player" if error.field == "name" else None) from None

    @property
    def _end(self) -> date:
        try:
            return read_end(self.fields)
        except InputError:
            return date.min

    def _propose_ticks(self, season: Season) -> None:
        career, number = self.career(season), self.replaceable(season)
        same = False
        if career and number is not None:
            # The calculator may have been used for another event since this one was opened in it.
            same = career.events[number].end == self._end
            same = same or earlier_version(career, self.entry, self._end) == number
        self.fields["replace"] = "1" * same
        self._propose_adopting(season)

    def _propose_adopting(self, season: Season) -> None:
        addition = self.preview(season)
        self.fields["adopt"] = "1" * bool(
            addition and addition.differs and not addition.contradicts
        )
