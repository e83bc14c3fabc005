"""What an import leaves open about the DWZ it gives: their scale, and whether they are newest."""

from __future__ import annotations

from datetime import date
from functools import partial

from pydwz.club.edits.events import pin
from pydwz.club.edits.figures import set_scale, with_low_ones_old
from pydwz.club.edits.own_start import rival_of_start
from pydwz.club.edits.start_scale import has_old_start, with_old_starts
from pydwz.club.event import Event
from pydwz.club.ratings.scales import Ground
from pydwz.club.ratings.sources import scale_by_date
from pydwz.club.record import Club
from pydwz.dwz import LOWEST_DWZ, OldScaleError, Scale
from pydwz.dwz.scale import proves_old_scale, stated_scale
from pydwz.formats.settle import SCALES, scale_question
from pydwz.matching.questions import Choices
from pydwz.model import Player
from pydwz.text import Text

_WHICH_ARE_OLD = {
    "old": Text("Alle in diesem Turnier", "All in this event"),
    "low": Text(f"Nur die unter {LOWEST_DWZ}", f"Only those below {LOWEST_DWZ}"),
    "later": Text("Weiß ich nicht: noch nicht werten", "I do not know: do not rate it yet"),
}


def with_scales(before: Club, after: Club, choices: Choices, today: date) -> Club:
    """With the scale stated of each DWZ that has come in, wherever its dates do not settle it."""
    after = with_outgrown_scales(before, after)
    for event, earlier in _changed(before, after):
        fresh = [p for p in event.tournament.players if p.dwz and _is_fresh(p, earlier)]
        if fresh and event.rated:
            after = _with_scale(after, event.id, choices, today)
        if event.rated and any(player.id == event.owner for player in fresh):
            after = _with_own_start(after, event.id, choices, today)
    old = (
        person
        for person in dict.fromkeys(p for e, _ in _changed(before, after) for p in e.player_of)
        if has_old_start(before, after, person, today, partial(_is_old, person, choices))
    )
    return with_old_starts(after, old, today)


def with_open_scales(club: Club, choices: Choices, today: date) -> Club:
    """With the answers to what the record has left open. The rest stays in `choices.open`."""
    for id_, rated in club.ratings(today).events.items():
        if rated.scale_is_open or rated.error:
            club = _with_scale(club, id_, choices, today)
    return club


def with_outgrown_scales(before: Club, after: Club) -> Club:
    """Once an event has grown past the reform, its dates no longer tell what they told."""
    for event, earlier in _changed(before, after):
        if earlier and scale_by_date(earlier) is Scale.OLD and not scale_by_date(event):
            kept = (p for p in event.tournament.players if not (p.dwz and _is_fresh(p, earlier)))
            after = set_scale(
                after, event.id, Scale.OLD, [p.id for p in kept if not stated_scale(p)]
            )
    return after


def _is_old(person: str, choices: Choices, question: Text) -> bool:
    return choices.ask(f"start-scale:{person}", question, SCALES) == Scale.OLD.value


def _changed(before: Club, after: Club) -> list[tuple[Event, Event | None]]:
    known = before.events
    return [(new, old) for id_, new in after.events.items() if new is not (old := known.get(id_))]


def _is_fresh(player: Player, earlier: Event | None) -> bool:
    known = earlier and earlier.players.get(player.id)
    return not known or known.dwz != player.dwz


def _with_scale(club: Club, id_: str, choices: Choices, today: date) -> Club:
    rated = club.ratings(today).events[id_]
    event, (scale, ground) = rated.event, rated.finding
    unstated = [p for p in event.tournament.players if p.dwz and not stated_scale(p)]
    if isinstance(error := rated.error, OldScaleError):
        if error.is_likely_a_typo or not any(proves_old_scale(p.dwz) for p in unstated):
            return club
        text = Text(
            f"{event.label.de}: {error.text.de} Welche DWZ sind von vor der Anhebung?",
            f"{event.label.en}: {error.text.en} Which DWZ are from before the uplift?",
        )
        chosen = choices.ask(f"scale:{id_}", text, _WHICH_ARE_OLD)
        return with_low_ones_old(club, id_, chosen == "low") if chosen in ("old", "low") else club
    if ground is Ground.OPEN:
        chosen = choices.ask(f"scale:{id_}", scale_question(event.label, unstated), SCALES)
        return set_scale(club, id_, Scale(chosen), [p.id for p in unstated]) if chosen else club
    return (
        set_scale(club, id_, scale, [p.id for p in unstated]) if ground is Ground.VALUES else club
    )


def _with_own_start(club: Club, id_: str, choices: Choices, today: date) -> Club:
    if not rival_of_start(club, id_, today):
        return club
    event = club.events[id_]
    me = event.players[event.owner or ""]
    course = club.ratings(today).course(event.people[me.id])
    name, official = course.person.name, course.events[id_].before.dwz
    text = Text(f"Mit welcher DWZ beginnt {name}?", f"Which DWZ does {name} start from?")
    offered = {
        "entered": Text(f"{me.dwz}, wie eingetragen", f"{me.dwz}, as entered"),
        "official": Text(
            f"{official}, die letzte offizielle", f"{official}, the last official one"
        ),
    }
    is_entered = choices.ask(f"start:{id_}", text, offered) == "entered"
    return pin(club, id_, me.id) if is_entered else club
