"""What the user can change about official figures."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from pydwz.club.edits.people import edit_person
from pydwz.club.event import gone
from pydwz.club.figure import Figure
from pydwz.club.record import Club
from pydwz.difference import Official
from pydwz.dwz import REFORM, rules_for, uplift
from pydwz.dwz.event import check_scale


def set_figure(club: Club, person: str, figure: Figure, instead_of: Figure | None = None) -> Club:
    """An official figure from its day, or his start if it has none."""
    if instead_of is not None:
        club = remove_figure(club, person, instead_of)
    return club.having(club.person(person).with_figure(figure))


def remove_figure(club: Club, person: str, figure: Figure) -> Club:
    figures = tuple(other for other in club.person(person).figures if other != figure)
    return edit_person(club, person, figures=figures)


def looks_uplifted(club: Club, person: str, event: str, dwz: int, today: date) -> bool:
    """Whether a DWZ that is typed for an event before the uplift is rather today's."""
    step = club.ratings(today).course(person).events[event]
    if not step.day < REFORM <= today or not step.ours.dwz:
        return False
    return abs(dwz - uplift(step.ours.dwz)[0]) < abs(dwz - step.ours.dwz)


def set_official(
    club: Club, person: str, event: str, figure: Figure, today: date, uplifted: bool | None = None
) -> Club:
    """The figure that was published for an event; an empty one removes it.

    One that is `uplifted` already, by default if it `looks_uplifted`, holds from the uplift.
    """
    known = club.event(event)
    if person not in known.player_of:
        raise gone()
    end, figure = known.tournament.end or today, Figure(figure.dwz, figure.index, figure.elo)
    if figure.dwz and uplifted is None:
        uplifted = looks_uplifted(club, person, event, figure.dwz, today)
    if figure.dwz and uplifted and end < REFORM:
        club = set_figure(club, person, Figure(figure.dwz, figure.index, day=REFORM))
        figure = Figure(elo=figure.elo)
    check_scale(figure.dwz, rules_for(end))
    official = {**known.official, known.player_of[person]: figure}
    return club.having(replace(known, official={id_: f for id_, f in official.items() if f}))


def set_sheet(club: Club, person: str, event: str, sheet: Official | None) -> Club:
    """Keep the official steps of his event, which `Course.difference` compares ours with."""
    known = club.event(event)
    if person not in known.player_of:
        raise gone()
    sheets = {**known.sheets, known.player_of[person]: sheet}
    return club.having(replace(known, sheets={id_: s for id_, s in sheets.items() if s}))
