import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from pydwz.text import GERMAN, InputError
from pydwz.ui.calculator.collection import ONLY_HERE, collection_named, risk, sweep
from pydwz.ui.calculator.file import read_entries, saved_file
from pydwz.ui.kit.store import MemoryBackend, Store


def run(work):
    """In a thread, because a browser test's event loop may be running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def form(dwz, **more):
    return {"fields": {"dwz": dwz}, "rows": [{"dwz": "1750", "elo": "", "result": "g"}]} | more


async def swept(collection="calculator", old=None, **drafted):
    backend = MemoryBackend({name: json.dumps(data) for name, data in (old or {}).items()})
    for key, document in drafted.items():
        backend.notes[collection][key.replace("_", " ").replace("step", "!step")] = json.dumps(
            [0, 0, document]
        )
    store = await Store(collection_named(collection), backend).open()
    await sweep(store)
    return store


def step(label, seen, after):
    return {"key": "entries", "label": label and [label, label], "seen": seen, "after": after}


def test_drafted_steps_are_undone_by_the_store_the_latest_first():
    blank = {"fields": {"dwz": ""}, "rows": []}

    async def check():
        store = await swept(
            entries=form("1300"),
            step_3=step("Pasted", blank, form("1300")),
            step_2=step("Cleared", form("1100"), blank),
            step_1={"key": "entries", "found": form("1900"), "seen": None},
            step_0="damaged",
        )
        assert [entry.label.en for entry in store.undo_log.bin] == [
            "Cleared: calculator (DWZ 1100, 1 game)",
            "Overwritten: calculator (DWZ 1900, 1 game)",
        ]
        for expected in (blank, form("1100")):
            await store.undo(store.last_step.id)
            assert store.documents == {"entries": expected}
        assert (store.last_step, len(store.undo_log.bin)) == (None, 1)

    run(check())


def test_spelling_out_leaves_the_undo_as_it_is():
    async def check():
        store = await swept(
            entries=form("1200"),
            step_1=step("replaced", form("1100"), form("1200-3")),
            step_2=step(None, form("1200-3"), form("1200")),
        )
        await store.undo(store.last_step.id)
        assert store.documents == {"entries": form("1100")}

    run(check())


def test_typing_after_a_step_stands_and_leaves_the_earlier_entries_in_the_bin():
    async def check():
        store = await swept(entries=form("15"), step_1=step("removed", form("1100"), form("1")))
        assert (store.documents, store.last_step) == ({"entries": form("15")}, None)
        await store.restore(store.undo_log.bin[0].id)
        assert store.documents == {"entries": form("1100")}

    run(check())


@pytest.mark.parametrize(
    ("seen", "binned"), [(form("1100"), 0), (form("1900"), 1), (None, 1)], ids=str
)
def test_entries_that_the_page_writes_over_unseen_go_into_the_bin(seen, binned):
    async def check():
        store = await swept(
            entries=form("1200"),
            step_0={"key": "entries", "seen": None},
            step_1=step(None, form("1100-3"), form("1100")),
            step_2={"key": "entries", "seen": seen},
        )
        assert store.documents == {"entries": form("1200")}
        labels = [entry.label.en for entry in store.undo_log.bin]
        assert labels == ["Overwritten: calculator (DWZ 1100, 1 game)"] * binned

    run(check())


def test_the_notes_of_an_earlier_build_lose_nothing():
    async def check():
        store = await swept(
            entries=form("15"),
            step_1={"key": "entries", "kind": "tab", "seen": None},
            step_2={"key": "entries", "kind": "cleared", "before": form("1100"), "after": form("")},
        )
        assert store.documents == {"entries": form("15")}
        await store.restore(store.undo_log.bin[0].id)
        assert store.documents == {"entries": form("1100")}

    run(check())


def test_the_risk_of_losing_games_is_told_once_and_never_to_one_who_looks():
    async def check():
        store = await swept(entries=form("1600"))
        return [await risk(store, has_new_games) for has_new_games in (False, True, True)]

    assert run(check()) == [None, ONLY_HERE, None]


def test_a_saved_file_opens_whole_even_with_mistakes():
    entries = form(
        "16x",
        rows=[{"dwz": "?", "elo": "", "result": "", "name": "Eva"}],
        earlier=[{"dwz": "1500", "elo": "", "result": "", "end": "2026-03-01"}],
    )
    assert read_entries(saved_file(entries, GERMAN)[1].encode("utf-8-sig")) == entries


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "pydwz"}, "not a file"),
        ({"version": 2}, "newer version"),
        ({"fields": {"dwz": 1600}}, "damaged"),
        ({"rows": [{"dwz": None}]}, "damaged"),
        ({"rows": [{}] * 5001}, "over 5000"),
    ],
)
def test_another_file_is_refused(change, cause):
    saved = json.loads(saved_file(form("1600"), GERMAN)[1])
    with pytest.raises(InputError, match=cause):
        read_entries(json.dumps(saved | change).encode())


def test_entries_of_version_1_are_kept_and_never_replace_newer_ones():
    old = {
        "pydwz-calculator": form("1100", version=1),
        "pydwz-calculator#tab": form("1200", version=1),
        "pydwz-calculator#embed=1": form("1300", version=1),
    }
    store = run(swept(old=old))
    assert store.documents == {"entries": old["pydwz-calculator#tab"]}
    assert len(store.undo_log.bin) == 1
    store = run(swept(old=old, entries=form("1500")))
    assert store.documents == {"entries": form("1500")}
    assert len(store.undo_log.bin) == 1
    store = run(swept("calculator#embed=1", old))
    assert (store.documents, store.undo_log.bin) == (
        {"entries": old["pydwz-calculator#embed=1"]},
        (),
    )
