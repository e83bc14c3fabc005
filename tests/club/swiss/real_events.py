"""How many boards of real events the prediction gets right.

python -m tests.club.swiss.real_events PATH/swiss-events.csv.gz
"""

import csv
import gzip
import sys
from collections import Counter, defaultdict
from dataclasses import replace

from pydwz.club.swiss.cards import last_paired
from pydwz.club.swiss.prediction import predicted_round
from pydwz.model import Game, Plan, Player, Tournament


def events(path):
    """Players are listed by falling points, as a progress table has them, and not by start rank."""
    games, ratings = defaultdict(list), defaultdict(dict)
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for event, round_, white, one, black, other, result in [*csv.reader(file, delimiter=";")][
            1:
        ]:
            black = None if black == "spielfrei" else black
            games[event].append(Game(white, black, result, int(round_)))
            ratings[event] |= {white: one, black: other}
    for event, own in games.items():
        halves = Counter()
        for game in own:
            halves.update({game.white: game.scores[0].halves, game.black: game.scores[1].halves})
        names = sorted(filter(None, ratings[event]), key=lambda name: -halves[name])
        players = (Player(n, n, elo=int(ratings[event][n] or 0) or None) for n in names)
        yield event, Tournament(tuple(players), tuple(own))


def hits(event, is_told=True):
    """Of the boards from round 2 on: all, those with the right pair, and with the colours too."""
    rounds, count = last_paired(event), Counter()
    for round_ in range(2, rounds + 1):
        own = [g for g in event.games if g.round == round_ and (g.black or g.result == "+:-")]
        absent = event.by_id.keys() - {side for game in own for side in (game.white, game.black)}
        before = replace(event, games=tuple(g for g in event.games if g.round < round_))
        if not is_told:
            before = replace(
                before, players=tuple(p for p in event.players if p.id in before.games_of)
            )
        before = replace(before, plan=Plan(rounds=rounds))
        guessed = predicted_round(before, absent if is_told else None).games
        pairs = {(game.white, game.black) for game in guessed}
        for pair in ((game.white, game.black) for game in own if game.black):
            count.update(boards=1, pairs=bool({pair, pair[::-1]} & pairs), colours=pair in pairs)
    return count


if __name__ == "__main__":
    for is_told in (True, False):
        total = Counter()
        for name, event in events(sys.argv[1]):
            total += (count := hits(event, is_told))
            print(name, len(event.players), "players", dict(count), flush=True)
        shares = {key: f"{total[key] / total['boards']:.1%}" for key in ("pairs", "colours")}
        print("Told who played:" if is_told else "Not told:", dict(total), shares)
