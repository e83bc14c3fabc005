"""A club as the last build of club format 1 stores it, and what any later build must make of it.

`python -m tests.browser.first_club` records it anew in first_club.json.
"""

import inspect
import json
from pathlib import Path

from tests.browser import harness, version_1

RECORDING = Path(__file__).with_suffix(".json")

# These run in that build, and so use its names. A site's Python skips `assert`.
OPEN = """
from datetime import date
from types import SimpleNamespace
import pydwz.club as clubs
from pydwz.club.prizes import PrizeGroup
from pydwz.club.regulations import Regulations
from pydwz.notation.link import from_link
from pydwz.text import Language, Text
from pydwz.ui.club.player_list import ListActions
from pydwz.ui.club.publishing import PublishActions
from pydwz.ui.club.state import ClubState
from pydwz.ui.tournament.settings import regulations_of

class Tab(ListActions, PublishActions):
    pass

today, nothing = date(2027, 1, 2), lambda *_: None
page = SimpleNamespace(say=Language("de"), on_close=nothing, notify=nothing)
opened = lambda: Tab.open(page, ClubState(today=today))
"""
FILL = '''
CROSS = """Nr;Name;DWZ;Jahrgang;1;2;3;4;5;6
1;Adler, Anna;1850-30;1980;*;1;½;1;1;1
2;Brand, Bernd;1700-20;1975;0;*;1;½;1;0
3;Celik, Cem;1650-12;2008;½;0;*;1;0;1
4;Dorn, Dana;1500-8;1990;0;½;0;*;1;½
5;Eich, Emil;1400-5;2012;0;0;1;0;*;1
6;Falk, Fiona;1300-4;2013;0;1;0;½;0;*"""
LEAGUE = """Runde;Heim;Gast;Brett;Heimspieler;DWZ;Gastspieler;DWZ;Ergebnis
1;Aue;Berg;1;Adler, Anna;1850;Graf, Gero;1700;1:0
1;Aue;Berg;2;Brand, Bernd;1700;Horn, Hanna;1600;1:0
2;Celle;Aue;1;Imhof, Ida;1800;Adler, Anna;1850;½:½
2;Celle;Aue;2;Jung, Jan;1700;Brand, Bernd;1700;½:½
3;Berg;Celle;;;;;;"""
LIST = "Spielername;DWZ;Geburtsjahr\\nAdler, Anna;1850-30;1980\\nZander, Zoe;1234-5;2011"
OWN = {"dwz": "1480-12", "born": "2014", "end": "2026-11-08", "games": "1500g,1620r,1400g"}

def named(club, name):
    return next(person.id for person in club.people.values() if person.name == name)

def event(club, name):
    return next(each for each in club.events.values() if each.tournament.name == name)

def with_table(club, text, name, end, **settings):
    more = clubs.Preview(club, clubs.Incoming.read(text, end=end), today).result
    (new,) = more.events.keys() - club.events.keys()
    more = clubs.edit_event(more, new, name=name)
    for setting, value in settings.items():
        more = clubs.set_setting(more, new, setting, value)
    return more

def filled(club):
    club = with_table(
        club, CROSS, "Herbst", date(2026, 10, 4),
        regulations=Regulations(tie_breaks=("WIN", "DE", "SB")).record(),
        prizes=[PrizeGroup(max_age=14).record(), PrizeGroup(max_rating=1699, prizes=2).record()],
    )
    rules = Regulations(match_points=(3, 2, 1)).record()
    club = with_table(club, LEAGUE, "Liga", date(2026, 12, 6), regulations=rules)
    own = clubs.Incoming.of_entry(from_link(OWN), "Jugend")
    more = clubs.Preview(club, own, today).result
    (child,) = more.people.keys() - club.people.keys()
    club = clubs.edit_person(more, child, name="Koch, Mia")
    figure = clubs.Figure(1520, 9, 1600, date(2026, 11, 1))
    club = clubs.set_figure(club, named(club, "Dorn, Dana"), figure)
    cem, autumn = named(club, "Celik, Cem"), event(club, "Herbst").id
    return clubs.set_official(club, cem, autumn, clubs.Figure(1641, 13), today)

def corrected(club):
    autumn = event(club, "Herbst")
    return clubs.edit_game(club, autumn.id, autumn.tournament.games[0], result="0:1")

async def main():
    tab, shown = await opened(), {}
    listing = clubs.Listing(tuple(clubs.Incoming.read(LIST).parts.lists), today)
    await tab.keep_listing(listing, "", "")
    for name, edit, to_bin in (
        ("restored", filled, False),
        ("undone", lambda club: clubs.delete_person(club, named(club, "Falk, Fiona")), True),
        ("opened", corrected, False),
    ):
        await tab.edit(edit, Text(name, name), to_bin=to_bin)
        shown[name] = summary(tab.state.club, regulations_of)
    await tab.choose_publishing("", {"without": [named(tab.state.club, "Eich, Emil")]})
    return shown | {
        "left out": [person.name for person, is_out in tab.state.publishable() if is_out],
        "listed": len(await tab.kept_listing()),
        "troubles": [],
    }
result = main()
'''
MEDDLE = """
async def main():
    tab = await opened()
    stored = [
        await tab.edit(lambda club: clubs.add_person(club, "Neu, Nina")[0], Text("new", "new")),
        await tab.edit(lambda club: clubs.Club(), Text("all", "all")),
        await tab.store.empty_bin(tab.store.ledger.bin[0].id),
        await tab.store.keep_side_document("device/list", None),
    ]
    return stored, tab.store.trouble.en
result = main()
"""
STORED = """async () => {
    const done = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("pydwz-store"));
    const transaction = database.transaction(["rows", "aside"]);
    const [table, aside] = ["rows", "aside"].map((name) => transaction.objectStore(name));
    const asked = [table.getAll(), aside.getAllKeys(), aside.getAll()];
    const [rows, keys, texts] = await Promise.all(asked.map(done));
    database.close();
    const ofClub = (all) =>
        Object.fromEntries(all.filter(([shelf]) => shelf === "club").map((row) => row.slice(1)));
    return {
        rows: ofClub(rows.map(({ shelf, key, text }) => [shelf, key, text])),
        aside: ofClub(keys.map((key, place) => [...key, texts[place]])),
    };
}"""


def summary(club, regulations_of=lambda event: None):
    """What a user sees of a club, in names that both builds know."""
    import json
    from datetime import date

    from pydwz.club.prizes import PrizeGroup, prize_lists
    from pydwz.club.standings import standings
    from pydwz.club.team_table import team_table

    def tables(event):
        given = event.tournament, regulations_of(event)
        if event.tournament.teams():
            return [(row.team, row.match_points, row.figures) for row in team_table(*given).rows]
        if event.owner:
            return len(event.tournament.games)
        table = standings(*given)
        groups = [PrizeGroup.from_record(each) for each in event.settings["prizes"]]
        prizes = prize_lists(table, groups, 2026)
        winners = [[r.standing.player.name for r in p.rows if r.wins_prize] for p in prizes]
        return [(row.player.name, row.points, row.figures) for row in table.rows], winners

    keys = "old", "new", "index", "games"
    seen = {
        "ratings": {r["name"]: [r[key] for key in keys] for r in club.records(date(2027, 1, 2))},
        "people": {
            person.name: [person.born, [(f.dwz, f.index, f.elo, f.day) for f in person.figures]]
            for person in club.people.values()
        },
        "events": {event.tournament.name: tables(event) for event in club.events.values()},
    }
    return json.loads(json.dumps(seen, default=str))


async def reopened(store):
    """The club in this build: as it opens, after an undo, and with the bin's entry restored."""
    from types import SimpleNamespace

    from pydwz.text import Language
    from pydwz.ui.club.player_list import ListActions
    from pydwz.ui.club.state import ClubState

    page = SimpleNamespace(say=Language("de"), on_close=lambda _: None)
    tab = await ListActions.open(page, ClubState(), store)
    shown = {"opened": summary(tab.state.club)}
    await store.undo(store.last_step.id)
    shown["undone"] = summary(tab.state.club)
    (binned,) = store.undo_log.bin
    await store.restore(binned.id)
    shown["restored"] = summary(tab.state.club)

    club = tab.state.club
    return shown | {
        "left out": [person.name for person in club.people.values() if person.unpublished],
        "listed": len(await tab.kept_listing()),
        "troubles": [*filter(None, [str(store.trouble or "")]), *store.unreadable, *club.unread],
    }


def in_old_build(page, code):
    return harness.run_python(page, f"{inspect.getsource(summary)}{OPEN}{code}")


def in_new_build(page):
    code = """
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.kit.store import open_store
async def main():
    return await reopened(await open_store(COLLECTION))
result = main()
"""
    return harness.run_python(page, "".join(map(inspect.getsource, (summary, reopened))) + code)


if __name__ == "__main__":
    site = version_1.built(version_1.FIRST_CLUB)
    with harness.serve(site) as server, harness.chromium() as browser:
        tab = browser.new_context(service_workers="block").new_page()
        tab.goto(server.url)
        recording = {"shown": in_old_build(tab, FILL)} | tab.evaluate(STORED)
    RECORDING.write_text(json.dumps(recording, ensure_ascii=False) + "\n", encoding="utf-8")
