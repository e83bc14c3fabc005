"""The season's forms: what their fields hold at first, and what submitting them does."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from pydwz.club.edit_people import tidy_name
from pydwz.model import ELO, NO_END
from pydwz.notation.games import read_games
from pydwz.notation.link import from_link, to_link
from pydwz.notation.shorthand import Scale, write_shorthand
from pydwz.notation.values import read_date, read_rating, write_rating
from pydwz.season import Career, Event, Figure, Season
from pydwz.text import InputError, Text
from pydwz.ui.season import keys

Fields = Mapping[str, str]


@dataclass
class Draft:
    """An open form. `key` is that of what it edits; a new event has its player's."""

    kind: Literal["player", "event", "uplift"]
    key: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    error: InputError | None = None
    scale: Scale = "dwz"

    @property
    def is_new(self) -> bool:
        return "-" not in self.key if self.kind == "event" else not self.key

    @classmethod
    def of(cls, season: Season, kind: str, key: str) -> Draft:
        if not key:
            return cls("player")
        career = keys.career_of(season, key)
        if kind == "player":
            scale = {"old_scale": "1"} if career.old_scale else {}
            return cls("player", key, to_link(career.start) | scale | {"name": career.name})
        if kind == "uplift":
            return cls("uplift", key, _figure_fields(career.official_uplift))
        draft = cls("event", key, scale=_scale_of(career))
        if not draft.is_new:
            event = career.events[keys.event_of(career, key)]
            games = write_shorthand(event.games, draft.scale).replace(",", " ")
            draft.fields = {"name": event.name, "end": str(event.end), "games": games}
            draft.fields |= _figure_fields(event.official)
        return draft

    def applied(self, season: Season) -> Season:
        if self.kind == "player":
            old = None if self.is_new else keys.career_of(season, self.key)
            return season.with_career(_career(self.fields, old), old.name if old else None)
        career = keys.career_of(season, self.key)
        if self.kind == "uplift":
            career = replace(career, official_uplift=_figure(self.fields))
        else:
            number = None if self.is_new else keys.event_of(career, self.key)
            career = career.with_event(_event(self.fields, self.scale), number)
        return season.with_career(career, career.name)

    def deleted(self, season: Season) -> Season:
        career = keys.career_of(season, self.key)
        if self.kind == "player":
            return season.without(career.name)
        number = keys.event_of(career, self.key)
        return season.with_career(career.without_event(number), career.name)


def _scale_of(career: Career) -> Scale:
    """A single rating in a list of games is an Elo only for a player who has nothing else."""
    has_dwz = any(event.official.dwz for event in career.events)
    return "elo" if career.start.elo_only and not has_dwz else "dwz"


def rating_text(dwz: int | None, index: int | None) -> str:
    return write_rating(dwz, index) if dwz else ""


def read_end(fields: Fields) -> date:
    if end := read_date(fields.get("end", ""), "end"):
        return end
    raise InputError(NO_END, "end")


def _figure_fields(figure: Figure) -> dict[str, str]:
    return {"dwz": rating_text(figure.dwz, figure.index), "elo": str(figure.elo or "")}


def _figure(fields: Fields) -> Figure:
    dwz, index = read_rating(fields.get("dwz", ""), "dwz")
    return Figure(dwz, index, read_rating(fields.get("elo", ""), "elo", ELO)[0])


def _event(fields: Fields, scale: Scale) -> Event:
    end, games = read_end(fields), read_games(fields.get("games", ""), scale)
    event = Event(end, games, tidy_name(fields.get("name", "")), _figure(fields))
    if not games and not event.official:
        raise InputError(
            Text(
                "Trag die Partien oder die offizielle Zahl ein.",
                "Enter the games or the official figure.",
            ),
            "games",
        )
    return event


def _career(fields: Fields, old: Career | None) -> Career:
    without_field = {
        key: value
        for key, value in (to_link(old.start) if old else {}).items()
        if key in ("peak", "played")
    }
    has_dwz = read_rating(fields.get("dwz", ""), "dwz")[0] is not None
    if has_dwz and fields.get("carried", "").strip():
        raise InputError(
            Text(
                "Restpartien gibt es nur ohne DWZ.", "Only a player with no DWZ has carried games."
            ),
            "carried",
        )
    start = from_link({**without_field, **fields, **({"first": ""} if has_dwz else {})})
    career = Career(tidy_name(fields.get("name", "")), start, bool(fields.get("old_scale")))
    if old is None:
        return career
    return replace(career, events=old.events, official_uplift=old.official_uplift)
