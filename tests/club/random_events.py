"""Seeded events with forfeits, byes, absences and withdrawals."""

import random
from dataclasses import replace
from datetime import date

from pydwz.club.schedule import round_robin
from pydwz.model import Game, Player, Tournament

RESULTS = ["1:0"] * 8 + ["0:1"] * 7 + ["½:½"] * 5 + ["+:-", "-:+", "-:-"]


def field(count, rng=None):
    rng = rng or random.Random(count)
    ratings = sorted((rng.randrange(1400, 2300) for _ in range(count)), reverse=True)
    players = [
        Player(str(n), f"Spieler, Nr{n}", dwz, 5, rng.randrange(1950, 2018))
        for n, dwz in enumerate(ratings, 1)
    ]
    day = date(2026, 10, 1)
    return Tournament(tuple(players), (), day.replace(day=20), "Herbstturnier", start=day)


def finished(event, rng, results=RESULTS, until=1000):
    games = [
        replace(g, result=rng.choice(results)) if not g.result and g.round <= until else g
        for g in event.games
    ]
    return replace(event, games=tuple(games))


def all_play_all(seed, count, legs=1):
    rng = random.Random(seed)
    return finished(round_robin(field(count, rng), legs), rng)


def swiss(seed, count, rounds):
    rng = random.Random(seed)
    event = field(count, rng)
    points = {player.id: 0 for player in event.players}
    last = {id_: rng.randint(1, rounds) if rng.random() < 0.15 else rounds for id_ in points}
    games, met = [], set()
    for round_ in range(1, rounds + 1):
        waiting, paired = [], []
        for id_ in sorted(points, key=points.get):
            if round_ > last[id_] or (luck := rng.random()) < 0.03:
                continue
            if luck < 0.07:
                paired.append(Game(id_, None, "½:-", round_))
            else:
                waiting.append(id_)
        while waiting:
            own = waiting.pop()
            other = next((o for o in reversed(waiting) if frozenset((own, o)) not in met), None)
            if other is None:
                paired.append(Game(own, None, "+:-", round_))
                continue
            waiting.remove(other)
            met.add(frozenset((own, other)))
            paired.append(Game(*rng.sample((own, other), 2), rng.choice(RESULTS), round_))
        for game in paired:
            for side, score in zip((game.white, game.black), game.scores, strict=True):
                if side:
                    points[side] += score.halves
        games += paired
    return replace(event, games=tuple(games))
