"""A seeded club of any size, for property tests and for the native and browser benchmarks."""

import random
from datetime import date, timedelta

from pydwz.club import Club, Event, Person
from pydwz.dwz import REFORM, uplift
from pydwz.model import Game, Player, Tournament

TODAY = date(2027, 6, 1)
FIRST_END = date(2025, 9, 1)
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstw" for vowel in "aeiou"]


def random_people(rng, count):
    """As before the first event. One in ten has no DWZ."""
    names = set()
    while len(names) < count:
        surname, forename = ("".join(rng.choices(SYLLABLES, k=k)).title() for k in (4, 3))
        names.add(f"{surname}, {forename}")
    people = []
    for number, name in enumerate(sorted(names)):
        dwz = None if rng.random() < 0.1 else round(min(max(rng.gauss(1500, 300), 750), 2350))
        index = dwz and rng.randint(1, 60)
        people.append(Player(f"p{number}", name, dwz, index, rng.randint(1945, 2018)))
    return people


def random_tournaments(people=300, events=60, games=6000, seed=1):
    """Events of five rounds across the uplift, whose files all give the DWZ of the first day."""
    rng = random.Random(seed)
    everybody = random_people(rng, people)
    strength = {player.id: (player.dwz or 1200) + rng.gauss(0, 100) for player in everybody}
    size = min(2 * max(round(games / events / 5), 1), people - people % 2)
    tournaments = []
    for number in range(events):
        end = FIRST_END + timedelta(days=number * 600 // events)
        players, played = rng.sample(everybody, size), []
        for round_ in range(1, 6):
            ids = rng.sample([player.id for player in players], size)
            for white, black in zip(ids[::2], ids[1::2], strict=True):
                lead = strength[white] - strength[black] + rng.gauss(0, 280)
                result = "1:0" if lead > 70 else "0:1" if lead < -70 else "½:½"
                played.append(Game(white, black, result, round_))
        if end >= REFORM:
            players = [_uplifted(player) for player in players]
        tournaments.append(Tournament(tuple(players), tuple(played), end, f"Turnier {number + 1}"))
    return tournaments


def _uplifted(player):
    dwz, index = uplift(player.dwz, player.index) if player.dwz else (None, None)
    return Player(player.id, player.name, dwz, index, player.born)


def random_club(people=300, events=60, games=6000, seed=1):
    """Its earliest event has the id "e0"."""
    tournaments = random_tournaments(people, events, games, seed)
    everybody = {p.id: Person(p.id, p.name, p.born) for t in tournaments for p in t.players}
    held = (
        Event(f"e{number}", told, {p.id: p.id for p in told.players}, source=told)
        for number, told in enumerate(tournaments)
    )
    return Club(everybody, {event.id: event for event in held})
