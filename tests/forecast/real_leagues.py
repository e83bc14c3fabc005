"""Real seasons: the Belgian interclubs of 2016–18, as published by the Belgian chess federation and
collected in MaddensProgramming/InterclubPoging2, with their ratings put through the DSB's uplift.

The file is no part of the project. Its columns are league, round, home, guest, board, the home
player and his rating, the guest and his, and the result. The home team has White on odd boards.
"""

import csv
import gzip
from collections import defaultdict
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from pydwz.model import Fixture, Game, Player, Tournament

SAMPLE = Path(__file__).parents[3] / "shared/samples/leagues.csv.gz"
ON_TODAYS_SCALE = date(2027, 4, 30)


def rows_by_season(path=SAMPLE):
    seasons = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for league, *row in list(csv.reader(file, delimiter=";"))[1:]:
            seasons[league].append(row)
    return seasons


def season_of(rows):
    players, games, fixtures = {}, [], {}
    for round_, home, away, board, host, host_dwz, guest, guest_dwz, result in rows:
        fixtures[Fixture(home, away, int(round_))] = None
        players.setdefault(host, Player(host, host, int(host_dwz)))
        players.setdefault(guest, Player(guest, guest, int(guest_dwz)))
        step = 1 if int(board) % 2 else -1
        white_team, black_team = (home, away)[::step]
        game = Game(*(host, guest)[::step], ":".join(result.split(":")[::step]), int(round_))
        games.append(replace(game, board=int(board), white_team=white_team, black_team=black_team))
    return Tournament(
        tuple(players.values()), tuple(games), ON_TODAYS_SCALE, fixtures=tuple(fixtures)
    )


def after_round(season, last):
    """Only what was known then: the fixtures, and the games and players so far."""
    games = tuple(game for game in season.games if game.round <= last)
    seen = {side for game in games for side in (game.white, game.black)}
    return replace(season, games=games, players=tuple(p for p in season.players if p.id in seen))


def scores_only(season):
    """As a list of results gives it, without any player."""
    fixtures = []
    for fixture, games in season.boards().items():
        sides = (game.scores[:: 1 if game.white_team == fixture.home else -1] for game in games)
        score = tuple(sum(each.halves for each in side) for side in zip(*sides, strict=True))
        fixtures.append(replace(fixture, score=score or None))
    return replace(season, players=(), games=(), fixtures=tuple(fixtures))


def line_up_averages(season):
    """Each team's average rating in each of its matches."""
    dwz, averages = {player.id: player.dwz for player in season.players}, defaultdict(list)
    for fixture, boards in season.boards().items():
        for team in (fixture.home, fixture.away) if boards else ():
            own = [dwz[g.white if g.white_team == team else g.black] for g in boards]
            averages[team].append(np.mean(own))
    return averages


def averages(season):
    """Of the line-ups so far."""
    return {team: round(np.mean(own)) for team, own in line_up_averages(season).items()}


def final_places(rows):
    """Each team's chance of each place or better, in hindsight. Level teams share their places."""
    matches = defaultdict(lambda: np.zeros(2))
    for _, home, away, *_, result in rows:
        matches[home, away] += [{"1": 1, "+": 1, "½": 0.5}.get(s, 0) for s in result.split(":")]
    points = defaultdict(lambda: np.zeros(2))
    for teams, scores in matches.items():
        for team, own, theirs in zip(teams, scores, scores[::-1], strict=True):
            points[team] += 1 + np.sign(own - theirs), own
    return shared_places({team: tuple(key) for team, key in points.items()})


def shared_places(points):
    keys = list(points.values())
    places = np.arange(1, len(keys) + 1)
    return {
        team: np.clip((places - sum(other > key for other in keys)) / keys.count(key), 0, 1)
        for team, key in zip(points, keys, strict=True)
    }


def ranked_probability_score(chances, truth):
    """`chances` are each team's of place 1, 2, …"""
    misses = [np.cumsum(chances[team]) - reached for team, reached in truth.items()]
    return float(np.square(misses).sum(axis=1).mean() / (len(truth) - 1))
