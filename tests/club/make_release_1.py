"""Writes release_1.json: what commit 7abac60 stored, with the ratings that it computed.

Run it with that commit's package: `PYTHONPATH=CHECKOUT python make_release_1.py`.
"""

import json
import random
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from pydwz.ui.events.work import Work

from pydwz import dwz, elo, formats, season
from pydwz.calculator import Entry, OwnGame
from pydwz.formats import saved
from pydwz.model import CarriedGame, Game, Player, Score, Tournament
from pydwz.text import Text

TODAY = date(2027, 1, 2)
rng = random.Random(3)


def career(number):
    born, old_scale = rng.choice([None, 1970, 2014]), number % 2 == 0
    own_elo = elo.EloPlayer(rng.choice([1700, 2290, 2395]), born, None, False, False, 25)
    carried = CarriedGame(1400, 0.5, date(2026, 6, 9)), CarriedGame(1500, 0)
    start = [
        Entry(1650, 7, born),
        Entry(1650, None, born, elo=replace(own_elo, k=20)),
        Entry(born=born, carried=carried),
        Entry(born=born, elo=own_elo, elo_only=True),
        Entry(1900, 30, born, elo=own_elo),
    ][number % 5]
    end, events = date(2026, 3, 1) if old_scale else date(2026, 7, 1), []
    for count in range(6):
        end += timedelta(rng.choice([0, 5, 40, 60]))
        games = tuple(
            OwnGame(
                rng.choice([None, *range(1300, 2100, 37)]),
                rng.randint(1600, 2400) if start.elo else None,
                rng.choice([Score.WIN, Score.DRAW, Score.LOSS] * 3 + [Score.FORFEIT_WIN, None]),
            )
            for _ in range(rng.randint(0, 4))
        )
        figures = [(), (), (), (), (1611,), (1622, 9), (None, None, 1850)]
        events.append(season.Event(end, games, f"T{count}", season.Figure(*rng.choice(figures))))
    lifted = season.Figure(1800, 12) if number % 10 == 0 else season.Figure()
    return season.Career(f"Kind {number}", start, old_scale, tuple(events), lifted)


def figures(entry):
    return [entry.dwz, entry.index, len(entry.carried), entry.elo and entry.elo.elo]


players = (
    Player("1", "König, Karla", 2105, 64, 1979, 2150, elo_k=20, dsb_id="101", fide_id="7"),
    Player("2", "Turm, Timo", 1568, None, 2012, 1700, team="A", club="SC", uplifted=True),
    Player("3", "Dame, Dora", carried=(CarriedGame(1500, 1, date(2026, 7, 1)),) * 2),
    Player("4", "Läufer, Lars", 1790, 88, non_member=True, club_code="123", member_no="4"),
    Player("5", "Springer, Sina", dwz_unknown=True, rating=1655),
    Player("6", "Fritz", computer=True),
    Player("7"),
)
games = [
    Game(white.id, black.id, rng.choice(["1:0", "½:½", "0:1"]), leg)
    for leg in (None, 2)
    for at, white in enumerate(players)
    for black in players[at + 1 :]
]
games[0], games[1] = replace(games[0], tried=True), replace(games[1], result=None)
games[2], games[3] = replace(games[2], unplayed=True), replace(games[3], result="+:-")
event = Tournament(players, tuple(games), date(2026, 12, 1), "Herbst", rating_label="TWZ")
members = (
    "Spielername;DWZ;Geburtsjahr;Mgl-Nr\nSpringer, Sina;1640-9;1990;1\nSpringer, Sina;1660-3;2010;2"
)
doubts = formats.assemble(formats.parse([formats.Source("", members)]), onto=event).doubts
work = Work(event, (Text("Hinweis", "Note"),), doubts, edited=True)
everybody = season.Season(tuple(map(career, range(20))))
document = {
    "tournament": saved.dumps(event),
    "stored_tournament": work.to_data() | {"scale": "elo", "cross": True},
    "tournament_ratings": {
        id_: [result.new, result.index, elo.evaluate(event)[id_].new]
        for id_, result in dwz.evaluate(event).players.items()
    },
    "season": season.dumps(everybody),
    "season_ratings": {
        each.name: [figures(link.after) for link in season.course(each, TODAY)]
        for each in everybody.careers
    },
}
Path(__file__).with_name("release_1.json").write_text(json.dumps(document) + "\n")
