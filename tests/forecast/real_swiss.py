"""Ten real Swiss events, from the test files of echecsjs/tunx, echecsjs/trf, sklangen/TRF,
sanichi/icu_tournament and markjonleonard/chess-results, with their names replaced.

The file is no part of the project. Its columns are event, round, White and his rating, Black and
his, and the result.
"""

from collections import Counter
from dataclasses import replace

from pydwz.model import Game, Plan, Player, Tournament
from tests.forecast import real_leagues

SAMPLE = real_leagues.SAMPLE.with_name("swiss-events.csv.gz")
BYE = "spielfrei"


def events(path=SAMPLE):
    return [event_of(rows) for rows in real_leagues.rows_by_season(path).values()]


def event_of(rows):
    players, games = {}, []
    for round_, white, white_elo, black, black_elo, result in rows:
        for name, elo in ((white, white_elo), (black, black_elo)):
            if name != BYE:
                players.setdefault(name, Player(name, name, elo=int(elo) if elo else None))
        games.append(Game(white, None if black == BYE else black, result, int(round_)))
    rounds = max(game.round for game in games if game.black)
    games = tuple(game for game in games if game.round <= rounds)
    plan = Plan("swiss", rounds=rounds)
    return Tournament(tuple(players.values()), games, real_leagues.ON_TODAYS_SCALE, plan=plan)


def points(event):
    found = Counter()
    for game in event.games:
        for side, score in zip((game.white, game.black), game.scores, strict=True):
            found[side] += score.halves / 2
    return {player.id: found[player.id] for player in event.players}


def cut(event, last):
    """The event after that round, and the final places of its players by points."""
    so_far = real_leagues.after_round(event, last)
    final = points(event)
    truth = real_leagues.shared_places({player.id: final[player.id] for player in so_far.players})
    return so_far, truth


def by_points(event):
    return replace(event, plan=replace(event.plan, tie_breaks=()))
