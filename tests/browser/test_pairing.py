"""gacrux pairs in the browser, with the little of networkx that is shipped."""

# Nine players run out of legal pairings, and need the matching on the way there.
WHOLE_EVENT = """
from dataclasses import replace
from pydwz.club.swiss.next_round import next_round
from pydwz.model import Player, Tournament
event = Tournament(tuple(map(Player, "abcdefghi")))
for _ in range(10):
    games = next_round(event, rematches=True).games
    games = tuple(replace(game, result=game.result or "1:0") for game in games)
    event = replace(event, games=event.games + games)
result = [[game.white, game.black] for game in event.games]
"""


def test_the_browser_pairs_as_the_whole_libraries_do(pyodide, server):
    assert pyodide("import sys, pydwz.club.edits.swiss; result = 'gacrux' in sys.modules") is False
    server.sent.clear()
    native = {}
    exec(WHOLE_EVENT, native)
    assert pyodide(WHOLE_EVENT) == native["result"]
    assert [path for path, _ in server.sent if "spare" in path or "support" in path] == []
