"""What the user can change about official figures."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from pydwz.club.edits.people import edit_person
from pydwz.club.event import gone
from pydwz.club.figure import Figure
from pydwz.club.ratings.steps import Step
from pydwz.club.record import Club
from pydwz.difference import Official
from pydwz.dwz import LOWEST_DWZ, REFORM, Scale, uplift
from pydwz.dwz.event import check_on
from pydwz.dwz.scale import stated_scale
from pydwz.formats.settle import with_scale
from pydwz.text import refusal


def set_figure(club: Club, person: str, figure: Figure, instead_of: Figure | None = None) -> Club:
    """An official figure from its day, or his start if it has none."""
    if instead_of is not None:
        club = remove_figure(club, person, instead_of)
    return club.having(club.person(person).with_figure(figure))


def remove_figure(club: Club, person: str, figure: Figure) -> Club:
    figures = tuple(other for other in club.person(person).figures if other != figure)
    return edit_person(club, person, figures=figures)


def set_scale(club: Club, event: str, scale: Scale, players: Collection[str] | None = None) -> Club:
    """Say which scale the event's DWZ are on, or those of these players. No figure changes."""
    known = club.event(event)
    ids = known.players.keys() if players is None else set(players)
    tournament, source = with_scale(known.tournament, scale, ids), known.source
    if source:
        # It is a fact about the source, and no edit of it.
        same = {p.id for p in source.players if p.id in ids and known.players[p.id].dwz == p.dwz}
        source = with_scale(source, scale, same)
    return club.having(replace(known, tournament=tournament, source=source))


def with_low_ones_old(club: Club, event: str, only: bool) -> Club:
    """For an event after the reform with DWZ below 1100: the others are old too, or `only` they."""
    told = [player for player in club.event(event).tournament.players if player.dwz]
    low = [player for player in told if (player.dwz or 0) < LOWEST_DWZ]
    # Where a DWZ is known to be uplifted it stays so, unless that was said of a low one too.
    is_refuted = not only and any(player.uplifted for player in low)
    others = [player.id for player in told if is_refuted or not stated_scale(player)]
    club = set_scale(club, event, Scale.NEW if only else Scale.OLD, others)
    return set_scale(club, event, Scale.OLD, [player.id for player in low])


def _is_uplifted(figure: Figure, step: Step) -> bool:
    """Of a DWZ that is typed for an event before the reform, where its values tell."""
    dwz, ours = figure.dwz or 0, step.ours
    if dwz < LOWEST_DWZ or (step.official and step.official.dwz == dwz):
        return False
    # The uplift raised every index.
    if figure.index and ours.index and figure.index <= ours.index:
        return False
    if uplift(dwz, figure.index) == (dwz, figure.index):
        return False
    is_old, is_new = dwz == ours.dwz, bool(ours.dwz and dwz == uplift(ours.dwz)[0])
    if is_old != is_new:
        return is_new
    raise refusal(
        f"Ist {dwz} die Zahl von damals oder schon angehoben? Wähle eins von beiden.",
        f"Is {dwz} the figure of that time, or uplifted already? Choose one.",
        "uplifted",
    )


def set_official(
    club: Club, person: str, event: str, figure: Figure, today: date, uplifted: bool | None = None
) -> Club:
    """The figure that was published for an event; an empty one removes it.

    For an event before the reform, one that is `uplifted` already holds from the uplift. Unless
    that is said or the values settle it, the figure is refused with that question.
    """
    known = club.event(event)
    if person not in known.player_of:
        raise gone()
    step = club.ratings(today).course(person).events[event]
    figure = Figure(figure.dwz, figure.index, figure.elo)
    if figure.dwz and step.day < REFORM:
        if uplifted is None:
            uplifted = today >= REFORM and _is_uplifted(figure, step)
        if uplifted:
            club = set_figure(club, person, Figure(figure.dwz, figure.index, day=REFORM))
            figure = Figure(elo=figure.elo)
    check_on(step.day, figure.dwz)
    official = {**known.official, known.player_of[person]: figure}
    return club.having(replace(known, official={id_: f for id_, f in official.items() if f}))


def set_sheet(club: Club, person: str, event: str, sheet: Official | None) -> Club:
    """Keep the official steps of his event, which `Course.difference` compares ours with."""
    known = club.event(event)
    if person not in known.player_of:
        raise gone()
    sheets = {**known.sheets, known.player_of[person]: sheet}
    return club.having(replace(known, sheets={id_: s for id_, s in sheets.items() if s}))
