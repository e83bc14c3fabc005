import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from pydwz.ui.entries.state import shelf_named, sweep
from pydwz.ui.kit.store import MemoryBackend, Store


def run(work):
    """In a thread, because a browser test's event loop may be running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def form(dwz, **more):
    return {"fields": {"dwz": dwz}, "rows": [{"dwz": "1750", "elo": "", "result": "g"}]} | more


async def swept(shelf="calculator", old=None, **jotted):
    backend = MemoryBackend({name: json.dumps(data) for name, data in (old or {}).items()})
    for key, document in jotted.items():
        backend.notes[shelf][key.replace("_", " ")] = json.dumps([0, 0, document])
    store = await Store(shelf_named(shelf), backend).open()
    await sweep(store)
    return store


def test_what_undo_no_longer_reaches_goes_into_the_bin_and_comes_back():
    async def check():
        store = await swept(
            entries=form("1500", undo={"key": "aside 3", "kind": "removed"}),
            aside_1=form("1100", kind="cleared"),
            aside_2={"fields": {"dwz": ""}, "rows": [], "kind": "paste"},
            aside_3=form("1300", kind="removed"),
        )
        assert store.documents.keys() == {"entries", "aside 3"}
        [entry] = store.ledger.bin
        assert entry.label.en == "Before clearing: DWZ 1100, 1 game"
        await store.restore(entry.id)
        assert store.documents["entries"] == form("1100", undo=None)
        await store.restore(store.ledger.bin[0].id)
        assert store.documents["entries"]["fields"] == {"dwz": "1500"}

    run(check())


def test_entries_of_version_1_are_kept_and_never_replace_newer_ones():
    old = {
        "pydwz-calculator": form("1100", version=1),
        "pydwz-calculator#tab": form("1200", version=1),
        "pydwz-calculator#embed=1": form("1300", version=1),
    }
    store = run(swept(old=old))
    assert store.documents == {"entries": old["pydwz-calculator#tab"]}
    assert len(store.ledger.bin) == 1
    store = run(swept(old=old, entries=form("1500")))
    assert store.documents == {"entries": form("1500")}
    assert len(store.ledger.bin) == 1
    store = run(swept("calculator#embed=1", old))
    assert (store.documents, store.ledger.bin) == ({"entries": old["pydwz-calculator#embed=1"]}, ())
