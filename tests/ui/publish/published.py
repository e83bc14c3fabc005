"""Events with names and years as a club has them, and their pages."""

import random
from dataclasses import replace
from datetime import date

from pydwz.club.edits.events import add_event
from pydwz.club.schedule import round_robin
from pydwz.ui.publish.options import Options
from pydwz.ui.publish.page import club_of, page
from tests.club import random_events

TODAY = date(2026, 12, 1)
CALCULATOR = "https://schachfreunde.example.org/pydwz/"
FAMILIES = ["Adler", "Brandt", "Çelik", "Dörfler", "Eisenhauer", "Fuchs", "Großmann", "Hoffmann"]
GIVEN = ["Mia", "Benedikt", "Katharina", "Jonas", "Ulrike"]


def named(event):
    """Years of birth lie from 1901 to 1930 or after 2010, ratings from 1300 to 1899."""
    players = tuple(
        replace(
            player,
            name=f"{FAMILIES[n % 8]}, {GIVEN[n % 5]}" + f" {n // 40}" * (n >= 40),
            dwz=1850 - 17 * (n % 30),
            born=1901 + n % 30 if n % 3 else 2011 + n % 7,
            dsb_id=f"NU41{n:05}",
            fide_id=f"2467{n:04}",
        )
        for n, player in enumerate(event.players)
    )
    return replace(event, players=players, name="Vereinsmeisterschaft 2026")


def all_play_all(count, until=1000):
    event, rng = round_robin(random_events.field(count)), random.Random(count)
    return named(random_events.finished(event, rng, until=until))


def swiss(count, rounds=7):
    return named(random_events.swiss(1, count, rounds))


def event_page(tournament, **options):
    club, event = club_of(tournament)
    return page(club, TODAY, Options(**{"calculator": CALCULATOR} | options), event)


def with_sequel(club, event):
    """The same people play once more, a month later."""
    first = club.event(event)
    sequel = replace(first.tournament, name="Winterpokal", end=date(2026, 11, 20))
    return add_event(club, sequel, people=first.people)[0]


def shared(tab):
    """What was last handed to the share sheet."""
    return [order for order in tab.page.orders if order[0] == "share"][-1][1]
