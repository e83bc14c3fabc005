"""Each promise of the store, by example."""

import asyncio
import json
import random
import subprocess
import sys

import pytest

from pydwz.text import InputError, refusal
from pydwz.ui.kit.store import Collection, differences, messages, undo_log
from tests.ui.kit.store.browsers import Browser, in_loop, label, put


def season(*names, version=1):
    return json.dumps({"version": version, "data": names})


OLD = Collection(
    "club", converters={"season": lambda found, old: dict.fromkeys(old.data, old.again)}
)


def test_the_store_needs_neither_panel_nor_the_club():
    code = "import sys, pydwz.ui.kit.store; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pydwz.ui.kit.store" in loaded and not {"panel", "param", "pydwz.club"} & set(loaded)


def test_differences_are_what_was_added_changed_or_removed():
    before, after = {"a": [1], "b": [2], "c": [3]}, {"a": [1], "b": [0], "d": [4]}
    assert differences(before, after) == {"b": [0], "c": None, "d": [4]}


@in_loop
async def test_only_what_differs_is_written_and_read_and_looking_writes_nothing():
    browser = Browser()
    first = await browser.tab(OLD)
    assert await put(first, nobody=None) and await first.side_document("list") is None
    assert browser.rows_written == []
    everyone = {f"person {number}": {"dwz": number} for number in range(3000)}
    await put(first, **everyone)
    second, heard = await browser.tab(), []
    second.watch(lambda: heard.append(second.documents["person 7"]))
    untouched = second.documents["person 8"]
    browser.rows_read, browser.rows_written = [], []
    await put(first, **everyone | {"person 7": {"dwz": 950}})
    await second.refresh()
    await second.refresh()
    assert browser.rows_written == browser.rows_read == ["person 7", "!ledger"]
    assert heard == [{"dwz": 950}] and second.documents["person 8"] is untouched


@in_loop
async def test_undo_outlives_a_reload_and_refuses_what_the_user_has_not_seen():
    browser = Browser()
    first, second = await browser.tab(), await browser.tab()
    await put(first, "Mia", mia=1)
    seen = first.last_step.id
    await put(second, "Ben", ben=1)
    with pytest.raises(InputError, match="no longer the latest"):
        await first.undo(seen)
    assert first.documents == {"mia": 1, "ben": 1} and first.last_step.label.en == "Ben"
    reloaded = await browser.tab()
    taps = [reloaded.undo(reloaded.last_step.id) for _ in range(2)]
    done, refused = await asyncio.gather(*taps, return_exceptions=True)
    assert done is True and isinstance(refused, InputError) and reloaded.documents == {"mia": 1}


@in_loop
async def test_typing_ends_the_undo_of_its_own_document_only_and_the_bin_still_has_it():
    store = await Browser().tab()
    await put(store, entries="mine")
    await store.change(lambda found: {"entries": ""}, label("Leeren"), to_bin=True)
    await put(store, "other", other=1)
    await store.change(lambda found: {"entries": "new"})
    assert [step.label.en for step in store.undo_log.steps] == ["other"]
    await store.restore(store.undo_log.bin[0].id)
    assert store.documents["entries"] == "mine"
    await store.restore(store.undo_log.bin[0].id)
    assert store.documents["entries"] == "new"


@in_loop
async def test_restoring_is_refused_where_the_documents_would_not_fit():
    def take_back(documents, before, after):
        if "cup" in before and "mia" not in documents:
            raise refusal("Mia fehlt", "Mia is missing")
        assert after == dict.fromkeys(before)
        return before

    store = await Browser().tab(Collection("club", take_back=take_back))
    for changes in ({"mia": 1, "cup": 1}, {"cup": None}, {"mia": None}):
        await put(store, **changes)
    mia, cup = store.undo_log.bin
    with pytest.raises(InputError, match="Mia is missing"):
        await store.restore(cup.id)
    assert await store.restore(mia.id) and await store.restore(cup.id)


@in_loop
async def test_bin_and_undo_keep_to_their_bounds_and_emptying_leaves_no_trace(monkeypatch):
    browser = Browser()
    store = await browser.tab()
    for number in range(105):
        await put(store, child="Mia")
        await put(store, str(number), child=None)
    assert [entry.label.en for entry in store.undo_log.bin] == [str(n) for n in range(104, 4, -1)]
    assert len(store.undo_log.steps) == 30 and len(browser.aside["club"]) == 130
    monkeypatch.setattr(undo_log, "CHARACTERS", 1)
    await put(store, other=1)
    assert len(store.undo_log.bin) == len(store.undo_log.steps) == 1
    await store.empty_bin(store.undo_log.bin[0].id)
    assert "Mia" not in str(vars(browser))


@in_loop
async def test_a_change_is_stored_even_if_its_view_closes():
    browser = Browser(chance=random.Random(0))
    handler = asyncio.ensure_future(put(store := await browser.tab(), mia=1))
    await asyncio.sleep(0)
    handler.cancel()
    await store.refresh()
    assert (await browser.tab()).documents == {"mia": 1}


@in_loop
async def test_a_note_is_taken_once_before_the_next_change_and_not_across_an_erasure():
    browser = Browser()
    store, note = await browser.tab(), {"entries": '[1, 0, "16"]'}
    browser.notes["club"] |= note
    await store.change(lambda found: {"entries": found["entries"] + "00"})
    assert browser.notes["club"] == {}
    browser.notes["club"] |= note
    assert (await browser.tab()).documents == {"entries": "1600"}
    browser.erase_all()
    browser.notes["club"] |= note
    assert (await browser.tab()).documents == {}


@in_loop
async def test_notes_under_ever_new_keys_do_not_grow_the_undo_log():
    browser, sizes = Browser(), []
    store = await browser.tab()
    for number in range(300):
        browser.notes["club"][f"aside {number}"] = "[1, 0, 1]"
        await store.refresh()
        sizes.append(len(store.undo_log.taken))
    assert len(store.documents) == 300 and sizes[150] == sizes[-1]


@in_loop
async def test_side_documents_are_read_on_demand_and_are_no_edit():
    browser = Browser()
    assert await (await browser.tab()).change(
        lambda _: {}, aside=lambda _: {"list": [["Mia", 950]]}
    )
    store = await browser.tab()
    assert not store.documents and not store.last_step and store.undo_log.edits == 0
    assert await store.side_document("list") == [["Mia", 950]]


@pytest.mark.parametrize("key", ["mia", "!ledger"])
@in_loop
async def test_damaged_rows_are_kept_until_they_are_discarded(key):
    browser = Browser()
    await put(await browser.tab(), mia=1, ben=1)
    browser.damage(key, '{"cut')
    store = await browser.tab()
    assert store.documents["ben"] == 1 and store.unreadable == {key: '{"cut'}
    assert await put(store, mia=2)
    store = await browser.tab()
    assert store.documents == {"mia": 2, "ben": 1} and [*store.unreadable.values()] == ['{"cut']
    await store.discard_unreadable()
    assert not store.unreadable and not (await browser.tab()).unreadable


@in_loop
async def test_a_newer_versions_data_is_left_alone():
    browser = Browser()
    await put(early := await browser.tab(), mia=1)
    await put(await browser.tab(Collection("club", version=2)), mia="newer")
    browser.rows_written = []
    for store in (early, await browser.tab()):
        assert not await put(store, mia=2)
        assert store.trouble is messages.NEWER and store.documents == {"mia": 2}
    assert browser.rows_written == []


@in_loop
async def test_what_the_browser_clears_stays_in_the_open_tab():
    browser = Browser()
    await put(store := await browser.tab(), mia=1)
    browser.__init__()
    assert not await put(store, ben=1)
    assert store.trouble is messages.VANISHED and store.documents == {"mia": 1, "ben": 1}


@in_loop
async def test_after_an_erasure_no_tab_brings_anything_back():
    browser = Browser({"season": season("mia")})
    store = await browser.tab(OLD)
    await put(store, mia=None)
    step, entry = store.last_step, store.undo_log.bin[0]
    browser.erase_all()
    browser.old["season"] = season("mia", "ben")
    for late in (store.undo(step.id), store.restore(entry.id), put(store, mia=1)):
        with pytest.raises(InputError, match="erased"):
            await late
    assert not store.undo_log.bin and not (await browser.tab(OLD)).documents


@pytest.mark.parametrize("seed", range(10))
@in_loop
async def test_two_tabs_that_start_at_once_convert_once(seed):
    browser = Browser({"season": season()}, random.Random(seed))
    counting = Collection(
        "club", converters={"season": lambda found, old: {"n": found.get("n", 0) + 1}}
    )
    await asyncio.gather(browser.tab(counting), browser.tab(counting))
    assert (await browser.tab(counting)).documents == {"n": 1}


@in_loop
async def test_an_old_tabs_later_write_is_taken_and_bins_what_it_replaces():
    browser = Browser({"season": season("mia")})
    await put(store := await browser.tab(OLD), mia="edited")
    browser.old["season"] = season("mia", "ben")
    await store.open()
    assert store.documents == {"mia": True, "ben": True}
    await store.restore(store.undo_log.bin[0].id)
    assert store.documents == {"mia": "edited", "ben": True}


@pytest.mark.parametrize(
    "old", [{"season": "{"}, {"season": season("mia", version=2)}, {"season-damaged": "Mia"}]
)
@in_loop
async def test_an_old_record_that_does_not_convert_is_offered_and_tried_again(old):
    browser = Browser(old)
    assert (await browser.tab(OLD)).unreadable == old and browser.rows_written == []
    wiser = Collection("club", converters=dict.fromkeys(old, lambda found, record: {"mia": 1}))
    assert (await browser.tab(wiser)).documents == {"mia": 1} and browser.old == old
