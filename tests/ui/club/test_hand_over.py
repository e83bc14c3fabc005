"""From the calculator into the club, and what release 0.1 left in the browser."""

import json
from datetime import date
from zlib import crc32

import pytest

from pydwz.ui.kit.store import MemoryBackend
from tests.browser.version_1 import RECORDED
from tests.ui.club.tab import TODAY, Tab, in_a_loop

MIA = {"dwz": "1450-6", "born": "2014"}


async def with_mia(games, end="2026-10-03"):
    tab = await Tab.on()
    await tab.offer(**MIA, end=end, games=games)
    await tab.accept({"1:name": "Mia", "title": "Open"})
    return tab


@in_a_loop
async def test_a_link_writes_nothing_and_asks_a_new_user_only_for_names_and_a_date():
    tab = await Tab.on()
    await tab.offer(dwz="1600-20", born="1980", games="1750g")
    assert not tab.store.documents
    assert ("focus", "import-preview") in tab.page.orders
    assert "<b>1620</b>" in tab.html()
    assert "<select" not in tab.html()
    await tab.accept({"1:name": "Papa", "title": "", "end": str(TODAY)})
    assert tab.now("Papa") == (1620, 21)
    assert tab.opened == (tab.event.id, tab.person("Papa").id)
    assert ("setLink", {}) in tab.page.orders


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("1500g", "1500g,1600r,1400v"),
        ("og,1500g", "og,1500g,1600r"),
        ("1500g,1610r,1400v", "1500g,1600r,1400v,1550g"),
    ],
)
@in_a_loop
async def test_further_rounds_continue_the_event_and_keep_its_day(first, later):
    tab, at_once = await with_mia(first), await with_mia(later)
    await tab.offer(**MIA, games=later)
    # Only a list that begins with all the earlier games surely continues them.
    assert tab.item.destination.is_open == (not later.startswith(first))
    await tab.choose("1:to", tab.event.id)
    await tab.choose("1:end", "same")
    await tab.accept()
    assert (tab.event.tournament.name, tab.event.tournament.end) == ("Open", date(2026, 10, 3))
    assert tab.now("Mia") == at_once.now("Mia")


@in_a_loop
async def test_a_return_round_is_a_new_event_unless_the_user_says_otherwise():
    tab = await with_mia("1500g,1600r,1400v")
    await tab.offer(**MIA, end="2026-11-07", games="1500v,1600g,1400g")
    assert tab.item.destination.chosen == "new"
    await tab.choose("1:to", tab.event.id)
    await tab.accept({"1:to": tab.event.id})
    assert [game.result for game in tab.event.tournament.games] == ["0:1", "1:0", "1:0"]


@in_a_loop
async def test_the_entry_goes_to_whom_the_form_shows():
    tab = await with_mia("1500g,1600r")
    mias = tab.event
    await tab.offer(dwz="1200-2", born="2017", games="1150g")
    await tab.accept({"1:name": "Ben"})
    await tab.offer(**MIA, games="1500g,1600r,1300g")
    await tab.choose("1:to", mias.id)
    await tab.choose("1:person", tab.person("Ben").id)
    assert mias.id not in tab.html()
    await tab.accept({"1:person": tab.person("Ben").id, "1:to": "new"})
    assert tab.club.events_of(tab.person("Mia").id) == [mias]
    assert len(tab.club.events_of(tab.person("Ben").id)) == 2


@in_a_loop
async def test_an_event_that_was_opened_in_the_calculator_comes_back_corrected():
    tab = await with_mia("1500g,1600r")
    origin = f"{tab.person('Mia').id}-{tab.event.id}"
    await tab.offer(**MIA, end="2026-10-03", games="1700v,1800v", **{"from": origin})
    await tab.choose("1:games", "replace")
    await tab.accept()
    assert [game.result for game in tab.event.tournament.games] == ["0:1", "0:1"]


@in_a_loop
async def test_a_bad_link_says_why_and_leaving_a_link_ends_its_offer():
    tab = await Tab.on()
    await tab.offer(dwz="viel", games="1750g")
    assert "viel" in tab.html()
    await tab.offer(**MIA, games="1750g")
    assert not await tab.follow_hand_over({})
    assert tab.state.importing is None


def record(data):
    return json.dumps({"version": 1, "data": data})


@in_a_loop
async def test_a_stored_season_with_a_damaged_player_opens_in_part_and_says_so():
    season = json.loads(json.loads(RECORDED["season"])["data"])
    season["players"].append({"name": "Oma", "start": {"dwz": "viel"}})
    tab = await Tab.on(MemoryBackend(RECORDED | {"season": record(json.dumps(season))}))
    assert tab.now("Papa") == (1620, 21)
    assert tab.person("König, Karla")
    assert "Player Oma" in tab.html("leftovers")
    await tab.do("import_save_damaged")
    assert tab.page.orders[-1][:2] == ("download", "pydwz-season.json")


@in_a_loop
async def test_unsent_forms_are_shown_until_they_are_taken_or_discarded():
    forms = {
        "player:": {"name": "Ben", "dwz": "12", "elo": ""},
        f"event:{crc32(b'Papa'):x}": {"name": "Pokal", "end": "2026-12-10", "games": "1620r"},
    }
    backend = MemoryBackend(RECORDED | {"season-unsent": record(forms)})
    await Tab.on(backend)
    tab = await Tab.on(backend)
    assert all(text in tab.html("leftovers") for text in ("Ben", "Papa", "Pokal", "1620r"))
    player, event = sorted(tab.state.unsent_forms, key=lambda form: form.key, reverse=True)
    await tab.do("import_unsent", key=event.key)
    await tab.accept()
    assert tab.now("Papa") == (1620, 22)
    await tab.do("import_discard", key=player.key)
    assert not (tab.html() + tab.html("leftovers")).strip()
    assert tab.store.undo_log.bin
