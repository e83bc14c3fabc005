"""gacrux pairs in the browser, with the little of networkx that is shipped."""

from playwright.sync_api import expect

from tests.browser import harness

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


def test_a_director_pairs_on_a_phone_without_a_connection(site, open_page, axe):
    with harness.serve(site) as host:
        options = {"viewport": harness.PHONE, "service_workers": "allow", "allow": [host.url]}
        page = open_page(url=f"{host.url}index.html#view=tournament&new=1", **options)
        page.locator("#new-system").select_option("swiss")
        page.get_by_test_id("offline-ready").wait_for(state="attached")
    page.context.set_offline(True)
    page.locator("#new-names").fill("Anna 1600\nBen 1500\nCem 1400\nDora 1300")
    page.get_by_role("button", name="Turnier anlegen").click()
    page.get_by_role("checkbox", name="Ben").click()
    page.get_by_text("3 von 4 sind da").wait_for()
    assert axe(page) == []
    loaded = "import sys; result = bool({'gacrux', 'networkx'} & sys.modules.keys())"
    assert harness.run_python(page, loaded) is False
    page.get_by_role("button", name="Runde 1 paaren").dblclick()
    expect(page.locator(".pairing .sides")).to_have_text(
        ["Anna Cem", "Dora spielfrei", "Ben fehlt"], use_inner_text=True
    )
    page.get_by_role("button", name="Runde 2 vorbereiten").click()
    page.get_by_role("button", name="Runde 2 paaren").click()
    page.get_by_role("button", name="Verlegen und paaren").click()
    expect(page.locator(".stepper h2")).to_have_text("Runde 2")
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert not harness.scrolls_sideways(page)
