"""One self-contained HTML file, from the templates and the styles of the views."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import replace
from datetime import date
from functools import partial
from hashlib import sha256
from urllib.parse import unquote

from markupsafe import Markup

from pydwz.club.edits.events import add_event
from pydwz.club.edits.membership import our_people
from pydwz.club.record import Club
from pydwz.model import Tournament
from pydwz.text import refusal
from pydwz.ui.events.tables import EventTables
from pydwz.ui.kit.templates import render
from pydwz.ui.people.chart import chart
from pydwz.ui.people.rows import ordered
from pydwz.ui.publish.compact import SCRIPT, compact_html, compact_script, site_file, styles_for
from pydwz.ui.publish.content import PublicEvent, steps
from pydwz.ui.publish.options import Options
from pydwz.ui.publish.privacy import NOBODY, left_out, mentions_of, public_club

POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{}'; img-src data:; "
    "form-action 'none'"
)


def club_of(tournament: Tournament, owner: str | None = None) -> tuple[Club, str]:
    """A record of this one event, and its id. Everybody starts from the event's own DWZ."""
    players = tuple(
        player if player.name else replace(player, name=f"#{number}")
        for number, player in enumerate(tournament.players, 1)
    )
    pinned = tuple(player.id for player in players)
    return add_event(Club(), replace(tournament, players=players), pinned=pinned, owner=owner)


def page(club: Club, today: date, options: Options, event: str = "") -> str:
    """The page of one event, or else of the whole club."""
    return titled_page(club, today, options, event)[1]


def titled_page(club: Club, today: date, options: Options, event: str = "") -> tuple[str, str]:
    """The page's title, which is fit to name its file, and the page."""
    hidden, say = set(left_out(club, options.without)), options.say
    mentions = mentions_of(club, hidden)
    if mentions.are_in(unquote(options.calculator.partition("#")[0].partition("//")[2])):
        raise refusal(
            "Die Adresse des Rechners enthält den Namen einer Person, die nicht genannt werden "
            "soll. Gib eine andere an, oder keine.",
            "The calculator's address holds the name of somebody who is left out. "
            "Give another, or none.",
            "calculator",
        )
    heading = mentions.replaced(options.title or ("" if event else club.name), NOBODY)
    listed = (
        [] if event else list(club.people if options.guests else (p.id for p in our_people(club)))
    )
    club = public_club(club, hidden, options.initials, today)
    ratings = club.ratings(today)
    latest_first = reversed(ratings.events)
    ids = (
        [event] if event else [i for i in latest_first if "example" not in club.events[i].settings]
    )
    events = {
        id_: PublicEvent(EventTables(club, club.event(id_), today), hidden, options) for id_ in ids
    }
    is_anybody_hidden = not hidden.isdisjoint(club.event(event).player_of if event else club.people)
    shared = {"options": options, "today": today, "anybody_left_out": is_anybody_hidden}
    if event:
        title = heading or say.text(club.event(event).label)
        body = render("publish/event.html", say, title=title, event=events[event], **shared)
    else:
        title = heading or say("Unser Verein", "Our club")
        # Whom the user follows is his own affair.
        shown = [replace(club.people[id_], mine=False) for id_ in listed if id_ not in hidden]
        people = [ratings.course(p.id) for p in ordered(ratings, shown, "dwz", descending=True)]
        whole = [each for each in events.values() if not each.tables.event.partial]
        shared |= {"people": people, "steps_of": partial(steps, events), "chart_of": chart}
        body = render("publish/club.html", say, title=title, events=whole, **shared)
    compact = compact_html(body)
    script = compact_script(site_file(SCRIPT))
    return title, str(
        render(
            "publish/document.html",
            say,
            title=title,
            accent=options.accent.removeprefix("#"),
            body=Markup(compact),
            styles=Markup(styles_for(compact)),
            script=Markup(script),
            policy=Markup(POLICY.format(b64encode(sha256(script.encode()).digest()).decode())),
        )
    )
