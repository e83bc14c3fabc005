"""Everybody's figures as a table for others to read, without years of birth."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date

from pydwz.club.person import Person
from pydwz.club.ratings.course import Course
from pydwz.club.record import Club
from pydwz.formats.export import Cell, Column, Report
from pydwz.text import Language


def people_report(
    club: Club, today: date, say: Language, people: Iterable[Person] | None = None
) -> Report:
    """Of these people, or of all. Its `csv()` is safe to open in a spreadsheet."""
    columns = [
        Column("Name", is_text=True),
        Column(say("DWZ alt", "Old DWZ")),
        Column(say("DWZ neu", "New DWZ")),
        Column("Index"),
        Column(say("Differenz", "Change"), signed=True),
        Column(say("Partien", "Games")),
        Column(say("Turniere", "Events")),
        Column(say("Hinweis", "Note"), is_text=True),
    ]
    rows: list[list[Cell]] = []
    ids = club.people if people is None else {person.id for person in people}
    for course in (c for c in club.ratings(today).courses() if c.person.id in ids):
        figures = course.figures()
        keys = ("name", "old", "new", "index", "change", "games", "events")
        rows.append([*(figures[key] for key in keys), _note(course, figures["new"], say)])
    footnote = say(
        "Inoffiziell, mit pydwz berechnet. Verbindlich ist nur die offizielle Auswertung.",
        "Unofficial, computed by pydwz. Only the official evaluation binds.",
    )
    title = club.name or say("Vorläufige DWZ", "Provisional DWZ")
    return Report(title, columns, rows, footnote, say)


def _note(course: Course, new: int | None, say: Language) -> str:
    now = course.now
    if course.missing:
        return say.text(course.missing.text)
    if not now.known:
        return say("DWZ nicht bekannt", "DWZ not known")
    return "" if now.dwz == new else say(f"inzwischen {now.dwz}", f"{now.dwz} by now")
