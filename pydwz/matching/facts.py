"""The fields of players, plans and events as a merge takes them. A default is "not stated"."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, replace
from datetime import date
from functools import cache
from typing import Any, TypeVar

from pydwz.matching.questions import Change, Choices, changed
from pydwz.matching.sketch import title_words
from pydwz.matching.spelling import is_short_for
from pydwz.model import Plan, Player, Tournament
from pydwz.model.labels import FIELDS
from pydwz.notation.names import name_key
from pydwz.notation.titles import without_group
from pydwz.notation.values import write_rating
from pydwz.text import ENGLISH, Text

Record = TypeVar("Record")
# A DWZ's index and scale belong to it alone.
_OF_DWZ = ("dwz", "index", "dwz_unknown", "uplifted", "old_scale")
_NO_FACTS = ("players", "games", "fixtures", "plan", "name", "start", "end")


@cache
def _defaults(kind: type) -> dict[str, object]:
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(kind)
    }


def _news(own: Any, told: Any, but: Collection[str]) -> Iterator[tuple[str, Any, bool]]:
    """Each field that is told and differs, with its value and whether ours is not stated."""
    for name, default in _defaults(type(own)).items():  # type: ignore[arg-type]
        old, new = getattr(own, name), getattr(told, name)
        if new != old and new != default and name not in but:
            yield name, new, old == default


def filled(own: Record, told: Record, but: Collection[str] = ()) -> Record:
    """With what is told in its gaps."""
    gaps = {name: new for name, new, is_gap in _news(own, told, but) if is_gap}
    return replace(own, **gaps) if gaps else own  # type: ignore[type-var]


def completed(known: Player, told: Player) -> Player:
    """With his gaps filled, and under the fuller name."""
    if is_short_for(known.name, told.name):
        known = replace(known, name=told.name)
    if told.dwz_unknown or known.dwz not in (None, told.dwz):
        return filled(known, told, but=_OF_DWZ)
    return filled(replace(known, dwz_unknown=False), told)


def with_end(event: Tournament, end: date | None) -> Tournament:
    """With an end that the user has given, if he has."""
    if end is None:
        return event
    return replace(event, end=end, plan=replace(event.plan, end_stated=end in _days(event)))


def _days(event: Tournament) -> set[date | None]:
    return {game.date for game in event.games} | {match.date for match in event.fixtures}


@dataclass(frozen=True)
class Facts:
    """A `newer` source replaces what an older one told. Otherwise it only fills the gaps."""

    choices: Choices
    newer: bool

    def takes(
        self, key: str, change: Change, text: Text, is_edited: bool, default: bool = True
    ) -> bool:
        """A change that any source may bring. Only those of a newer one are shown."""
        return not self.newer or self.choices.takes(key, change, text, is_edited, default)

    def merged(
        self,
        own: Record,
        base: Record | None,
        told: Record,
        about: tuple[str, Text] | None = None,
        but: Collection[str] = (),
        quietly: bool = False,
    ) -> Record:
        """Every field `but` these. `about` is a key and a label; gaps may be filled `quietly`."""
        if not self.newer:
            return filled(own, told, but)
        taken = {}
        for name, new, is_gap in _news(own, told, but):
            old = getattr(own, name)
            is_edited = old != getattr(base, name) if base else not is_gap
            key = f"{name}:{about[0]}" if about else name
            change = Change.RATING if name in ("elo", "rating") else Change.DETAIL
            text = told_of(name, about[1] if about else None, old, new)
            if (is_gap and quietly and not is_edited) or self.takes(key, change, text, is_edited):
                taken[name] = new
        return replace(own, **taken) if taken else own  # type: ignore[type-var]

    def player(
        self, own: Player, base: Player | None, told: Player, who: Text, is_picked: bool
    ) -> Player:
        """One who `is_picked` by his name keeps it, unless the user ticks the source's."""
        if own == told:
            return own
        if not self.newer:
            return completed(own, told)
        is_renamed = name_key(told.name) not in ("", name_key(own.name))
        if is_renamed and not is_short_for(told.name, own.name):
            text = Text(f"{who.de} → {told.name}", f"{who.en} → {told.name}")
            is_edited = own.name != (base.name if base else "")
            default = not is_picked or is_short_for(own.name, told.name)
            if self.takes(f"name:{own.id}", Change.RENAMED, text, is_edited, default):
                own = replace(own, name=told.name)
        adds_index = (told.dwz, None, False) == (own.dwz, own.index, own.dwz_unknown)
        differs = own.dwz_unknown or told.dwz != own.dwz or told.index not in (None, own.index)
        if differs and not told.dwz_unknown:
            is_edited = _dwz(own) != (_dwz(base) if base else "?") and not adds_index
            text = told_of("dwz", who, _dwz(own), _dwz(told))
            if self.takes(f"dwz:{own.id}", Change.RATING, text, is_edited):
                own = replace(own, **{name: getattr(told, name) for name in _OF_DWZ})
        return self.merged(own, base, told, (own.id, who), ("id", "name", *_OF_DWZ))

    def event(
        self,
        merged: Tournament,
        own: Tournament,
        base: Tournament,
        told: Tournament,
        is_whole: bool,
    ) -> Tournament:
        """Title, days and plan. One round's file, which is not `whole`, has that round's."""
        replaces, stated = is_whole and self.newer, (bool(own.stated_end), bool(told.stated_end))
        is_later = bool(own.end and told.end and told.end > own.end)
        titles = title_words(own.name), title_words(told.name)
        is_retitled = titles[1] and titles[1] != titles[0]
        # A stated end beats a last game's day, and of two that are alike the later holds.
        wanted = {
            "name": not own.name or (is_retitled and (replaces or not titles[0])),
            "start": not own.start or replaces or (told.start or own.start) < own.start,
            "end": not own.end
            or (replaces and stated[1])
            or (stated[1], is_later) > (stated[0], False),
        }
        # The day of a postponed game is not the end of the undated rounds that follow it.
        if not stated[1] and replace(merged, end=told.end).has_outgrown_its_end:
            del wanted["end"]
        taken: dict[str, Any] = {}
        for name in filter(wanted.get, wanted):
            old, new = getattr(own, name), getattr(told, name)
            is_edited = old != getattr(base, name) and (name != "end" or stated[0])
            text = told_of(name, None, old, new)
            if new and new != old and self.takes(name, Change.DETAIL, text, is_edited):
                taken[name] = new
        if not self.newer and told.games and told.name != own.name:
            taken["name"] = without_group(taken.get("name", own.name))
        dated = told if "end" in taken else own
        is_stated = dated.plan.end_stated or (stated["end" in taken] and dated.end in _days(merged))
        plan = self.merged(own.plan, base.plan, told.plan, but=("end_stated", "averages"))
        plan = replace(plan, averages=self._averages(own.plan, base.plan, told.plan))
        merged = replace(merged, **taken, plan=replace(plan, end_stated=is_stated))
        if merged.has_outgrown_its_end and not own.has_outgrown_its_end:
            merged = self._without_end(merged)
        return self.merged(merged, base, told, but=_NO_FACTS)

    def _without_end(self, event: Tournament) -> Tournament:
        text = told_of("end", None, event.end, None)
        is_dropped = self.takes("outgrown-end", Change.DETAIL, text, is_edited=False)
        return replace(event, end=None) if is_dropped else event

    def _averages(self, own: Plan, base: Plan, told: Plan) -> dict[str, int]:
        """Team by team, since a source may name only some of them."""
        averages = dict(own.averages)
        for team, new in told.averages.items():
            old = averages.get(team)
            if new != old and (self.newer or not old):
                text = told_of("averages", Text(team, team), old, new)
                is_edited = old != base.averages.get(team)
                if self.takes(f"averages:{team}", Change.DETAIL, text, is_edited):
                    averages[team] = new
        return averages


def told_of(field: str, whose: Text | None, old: object, new: object) -> Text:
    what = FIELDS.get(field) or Text(field, field.replace("_", " "))
    de, en = (f"{whose.de}, ", f"{whose.en}, ") if whose else ("", "")
    shown = _score if field == "score" else _shown
    return changed(Text(de + what.de, en + what.en), shown(old), shown(new))


def _score(halves: object) -> object:
    return ":".join(map(ENGLISH.points, halves)) if isinstance(halves, tuple) else halves


def _dwz(player: Player) -> str:
    if player.dwz_unknown:
        return "?"
    return write_rating(player.dwz, player.index) if player.dwz else ""


def _shown(value: object) -> object:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {each}" for key, each in value.items())
    if isinstance(value, tuple):
        is_plain = all(isinstance(each, str | float | int) for each in value)
        return ", ".join(map(str, value)) if is_plain else len(value)
    return value
