"""“Meine DWZ” without a browser: its ways in, its sliders and its link."""

import asyncio
import re
from datetime import date, timedelta
from html import unescape
from urllib.parse import parse_qsl

import pytest

from pydwz import InputError
from pydwz.sim import PlayerScenario, simulate_player
from pydwz.text import ENGLISH, GERMAN
from pydwz.ui.calculator.collection import ENTRIES, collection_named
from pydwz.ui.calculator.view import answer
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.future.actions import QUICK_RUNS
from pydwz.ui.future.offers import Stores
from pydwz.ui.future.view import create
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import MemoryBackend, Store
from tests.ui.people.tabs import TODAY, Tab, plain

LINK = "model=player&dwz=1600-20&born=1980&strength=1700&learning=80&games=21&seasons=3&target=1800"


class Visitor:
    def __init__(self, link="model=player", say=GERMAN, people=None, entry=None):
        self.run = people.run if people else asyncio.Runner().run
        backend = people.backend if people else MemoryBackend()
        collections = collection_named("calculator"), COLLECTION
        self.stores = Stores(*(self.run(Store(each, backend).open()) for each in collections))
        if entry:
            self.run(self.stores.calculator.change(lambda _: {ENTRIES: entry}))
        self.page = Page(say, dict(parse_qsl(link)))
        self.view = create(self.page, self.stores)
        self.state = self.view.actions.state
        self.do("follow_link", keys=self.page.keys)

    def do(self, action, **given):
        async def to_the_end():
            await self.view.actions.perform(action, **given)
            await self.view.actions.work

        self.run(to_the_end())
        return self.text

    def describe(self, dwz="", index="", born="", first=False):
        return self.do("describe", dwz=dwz, index=index, born=born, first=first)

    @property
    def text(self):
        return plain(self.view.html())


def form(games, **fields):
    rows = [{"dwz": game[:-1], "elo": "", "result": game[-1]} for game in games.split()]
    return {"fields": fields, "rows": rows}


def from_calculator(games, **fields):
    request = {"lang": "de", "today": "2027-01-02", "unfolded": []}
    return answer(request | form(games, **fields))["future"]


def test_a_link_shows_the_figures_of_the_command_and_stays_as_it_is():
    visitor = Visitor(LINK)
    future = simulate_player(PlayerScenario.from_dict(dict(parse_qsl(LINK))))
    assert (visitor.state.future.ratings == future.ratings).all()
    assert visitor.page.keys == dict(parse_qsl(LINK))
    for words in ("Die 1800 erreichst du nach etwa", "deine Annahme", "Auf etwa ±60 Punkte"):
        assert words in visitor.text
    assert "angenommen" not in visitor.text
    assert "You reach 1800 after about" in Visitor(LINK, ENGLISH).text


def test_a_stream_of_values_gets_one_quick_answer_and_then_the_whole():
    visitor, shown = Visitor(LINK), []
    visitor.state.param.watch(lambda event: shown.append(event.new), "future")

    async def drag():
        for value in range(1710, 1810, 10):
            await visitor.view.actions.perform("slide", key="strength", value=str(value))
        await visitor.view.actions.work

    visitor.run(drag())
    assert [(each.scenario.strength, each.runs) for each in shown] == [
        (1800, QUICK_RUNS),
        (1800, 4000),
    ]
    assert (shown[1].ratings[:, :QUICK_RUNS] == shown[0].ratings).all()
    assert visitor.page.keys["strength"] == "1800"
    visitor.do("slide", key="games", value="35")
    assert (visitor.state.steady.scenario.games, visitor.state.steady.runs) == (35, 4000)
    visitor.do("follow_link", keys={"model": "player"})
    assert (visitor.page.keys["strength"], visitor.page.keys["games"]) == ("1800", "35")
    visitor.do("take_suggestion")
    assert visitor.page.keys["strength"] == "1600"


def test_assumptions_are_shown_and_can_be_changed():
    visitor = Visitor()
    with pytest.raises(InputError, match="Enter your DWZ"):
        visitor.describe()
    assert "angenommen: Index 11+, erwachsen" in visitor.describe("1400")
    visitor.do("slide", key="strength", value="1700")
    adult = visitor.state.future.fan[1].middle
    assert "angenommen" not in visitor.describe("1400", "2", "2014")
    assert visitor.state.future.fan[1].middle > adult + 50
    with pytest.raises(InputError, match="old scale"):
        visitor.describe("950")
    assert (visitor.page.keys["dwz"], visitor.page.keys["strength"]) == ("1400-2", "1700")
    assert "Erste DWZ im nächsten Turnier" in visitor.describe("1400", first=True)
    assert "Erste DWZ nach etwa 2 Jahren" in visitor.do("slide", key="games", value="3")
    assert "lernt meist dazu" not in visitor.text
    assert "lernt meist dazu" in visitor.describe(born="2018", first=True)


def test_a_dip_is_placed_by_the_earlier_dwz_or_by_the_games():
    visitor = Visitor(LINK)
    with pytest.raises(InputError, match="before the dip"):
        visitor.do("tell_past", before="", recent="")
    assert "Das ist kein Tief" in visitor.do("tell_past", before="1550", recent="")
    assert "Ein Tief von 50 Punkten ist normal" in visitor.do("tell_past", before="1650", recent="")
    text = visitor.do("tell_past", before="1680", recent="1680v " * 6)
    assert "ungewöhnlich schwach. 0 aus 6, erwartet waren 3,0" in text
    assert "Auf lange Sicht ist ein Tief von 80 Punkten trotzdem normal" in text
    with pytest.raises(InputError) as refused:
        visitor.do("tell_past", before="1680", recent="x")
    assert refused.value.field == "recent"


def test_a_bad_link_says_why_and_keeps_what_it_said():
    visitor = Visitor("model=player&dwz=1600-20&born=<b>")
    assert "Der Link lässt sich nicht öffnen. Das Geburtsjahr" in visitor.text
    assert 'value="&lt;b&gt;"' in visitor.view.html()
    assert visitor.page.keys["dwz"] == "1600-20"


def test_a_mended_link_keeps_its_good_keys_and_names_each_bad_one():
    visitor = Visitor("model=player&dwz=1600-20&born=80&target=1900&games=0&recent=x")
    for named in ("Partien je Jahr: „0“", "„x“"):
        assert named in visitor.describe("1600", "20", "1980")
    assert "Die 1900 erreichst du" in visitor.describe("1600", "20", "1980")


@pytest.mark.parametrize(
    "keys",
    [
        "dwz=0&games=1",
        "dwz=0&games=5&seasons=1",
        "dwz=0&strength=100&learning=-200&carried=1300r",
        "dwz=1100&strength=100&target=3000&games=1&seasons=20",
        "dwz=3500&target=1100&before=0&recent=3500g",
    ],
)
def test_extremes_can_be_drawn(keys):
    for say in (GERMAN, ENGLISH):
        visitor = Visitor(f"model=player&runs=40&{keys}", say)
        assert visitor.state.future.runs == 40
        assert not re.search(r"None|\bnan\b", visitor.view.html())


def test_the_calculator_hands_over_its_result_and_the_games_that_counted():
    keys = from_calculator("1750g 1500k og", dwz="1600-20", born="1980", names="Adler")
    assert keys == {"dwz": "1620-21", "born": "1980", "before": "1600", "recent": "1750g"}
    child = from_calculator("1300r 1250v", first="1", born="2018", end="2026-12-01")
    assert child == {"dwz": "0", "born": "2018", "carried": "2026-12-01:1300r,1250v"}
    old = from_calculator("1400r", dwz="1400-5", end="2026-01-10")
    assert old == {"dwz": "1656-7", "before": "1656", "recent": "1656r"}
    assert from_calculator("1500r " * 5, first="1")["before"] == "0"


def test_a_persons_page_hands_over_his_last_year_and_no_name():
    people = Tab()
    mia = people.add("Mia Muster")
    people.enter(mia, "1600r", end=str(TODAY - timedelta(190)))
    people.enter(mia, "1750g")

    def link():
        people.visit(person=mia)
        return dict(
            parse_qsl(unescape(re.search(r'"person-future"\s+href="#([^"]*)', people.html)[1]))
        )

    whole = {
        "view": "simulator",
        "model": "player",
        "dwz": "1620-22",
        "born": "1980",
        "before": "1600",
    }
    assert link() == whole | {"recent": "1600r,1750g"}
    people.state.today = date(2027, 10, 1)
    assert link() == whole | {"recent": "1750g"}


def test_opened_bare_it_offers_the_entry_and_the_followed_and_writes_nothing():
    people = Tab()
    for name, is_followed in (("Mia <i>", True), ("Ben", False)):
        people.do("follow", person=people.add(name), value=is_followed)
    visitor = Visitor(people=people, entry=form("1750g", dwz="1500-3"))
    assert re.search(r"Deine Eingabe im Rechner DWZ 15\d\d Mia <i> DWZ 1600", visitor.text)
    assert "Ben" not in visitor.text
    stored = [(dict(store.documents), store.undo_log) for store in visitor.stores]
    visitor.do("choose", number="1")
    visitor.do("slide", key="learning", value="50")
    assert visitor.page.keys["dwz"] == "1600-20"
    assert "Mia" not in str(visitor.page.keys)
    assert "Wohin geht deine DWZ?" in visitor.do("start_over")
    assert [(dict(store.documents), store.undo_log) for store in visitor.stores] == stored
