"""Seeded events to forecast."""

import random
from dataclasses import replace
from datetime import date

from pydwz.club.line_up import line_up
from pydwz.club.schedule import league, round_robin
from pydwz.model import Game, Plan, Player, Tournament

END = date(2027, 4, 30)
RESULTS = ("1:0", "½:½", "0:1")


def field(count, chance, prefix="P", team=""):
    return tuple(
        Player(f"{prefix}{n}", f"{prefix}{n}", chance.randint(1400, 2200), 20, 1980, team=team)
        for n in range(1, count + 1)
    )


def with_results(event, chance, rounds):
    games = (
        replace(game, result=chance.choice(RESULTS)) if game.round <= rounds else game
        for game in event.games
    )
    return replace(event, games=tuple(games))


def all_play_all(players, rounds, seed=1, legs=1):
    """Every pairing is listed; those of the first `rounds` have a result."""
    chance = random.Random(seed)
    event = round_robin(Tournament(field(players, chance), end=END), legs)
    return with_results(event, chance, rounds)


def swiss(players, rounds, seed=1):
    """Paired by score without repeats where that is easy. The last round has no results."""
    chance = random.Random(seed)
    people, games, met = field(players, chance), [], set()
    points = dict.fromkeys((player.id for player in people), 0)
    for round_ in range(1, rounds + 1):
        waiting = sorted(points, key=lambda id_: (points[id_], chance.random()))
        while len(waiting) > 1:
            white = waiting.pop()
            black = next((id_ for id_ in waiting[::-1] if (white, id_) not in met), waiting[-1])
            waiting.remove(black)
            met |= {(white, black), (black, white)}
            result = chance.choice(RESULTS) if round_ < rounds else None
            games.append(Game(white, black, result, round_))
            for id_, score in zip((white, black), games[-1].scores, strict=True):
                points[id_] += score.halves if score else 0
        games += [Game(id_, None, "+:-", round_) for id_ in waiting]
    return Tournament(people, tuple(games), END)


def running_swiss(players, played, rounds, seed=1):
    """After a round, and before the next is paired."""
    event = swiss(players, played + 1, seed)
    games = tuple(game for game in event.games if game.round <= played)
    return replace(event, games=games, plan=Plan("swiss", rounds=rounds))


def team_league(teams, boards, rounds, seed=1, legs=1):
    """Every fixture is listed, and each team fields some of a squad with two substitutes."""
    chance = random.Random(seed)
    squads = {f"T{n}": field(boards + 2, chance, f"T{n}-", f"T{n}") for n in range(1, teams + 1)}
    event = league(Tournament(sum(squads.values(), ()), end=END), list(squads), legs)
    for fixture in event.fixtures:
        if fixture.round <= rounds:
            sides = (chance.sample(squads[team], boards) for team in (fixture.home, fixture.away))
            ranked = ([p.id for p in sorted(side, key=lambda p: -p.dwz)] for side in sides)
            event = line_up(event, fixture, *ranked)
    return with_results(event, chance, rounds)
