"""The store in a real browser, with IndexedDB and two tabs."""

import re
import textwrap

import pytest
from playwright.sync_api import expect

from tests.browser import harness

PRELUDE = """
from pydwz.text import InputError, Text
from pydwz.ui.kit.store import Collection, open_store
count = lambda documents: Text(f"{len(documents)} Kinder", f"{len(documents)} children")
async def main():
    store = await open_store(Collection("test", describe=count))
    put = lambda **changes: store.change(lambda documents: changes, Text("Neu", "New"))
"""
PEEK = "import('./js/storage/storage.js').then(({ peek }) => peek('test', 'mia'))"


def run(page, code="", **names):
    """Runs the body of an async function that has `store` and `put`. By default, the documents."""
    body = f"{textwrap.dedent(code)}\nreturn dict(store.documents)"
    return harness.run_python(
        page, f"{PRELUDE}{textwrap.indent(body, '    ')}\nresult = main()", **names
    )


def until_documents(page, wanted):
    code = """
        import asyncio
        seen = asyncio.Event()
        store.watch(seen.set)
        while dict(store.documents) != wanted:
            seen.clear()
            await asyncio.wait_for(seen.wait(), 30)
    """
    run(page, code, wanted=wanted)


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def databases(page):
    return page.evaluate("indexedDB.databases().then((all) => all.map(({ name }) => name))")


def test_two_tabs_lose_nothing_and_hear_of_each_other(open_page):
    first = open_page()
    second = second_tab(first)
    assert run(first) == run(second) == {}
    assert databases(first) == []
    counting = """
        import asyncio, builtins
        add = lambda documents: {"n": documents.get("n", 0) + 1}
        builtins.counting = asyncio.gather(*(store.change(add) for _ in range(40)))
    """
    for tab in (first, second):
        run(tab, counting)
    for tab in (first, second):
        assert run(tab, "return all(await counting)")
    until_documents(first, {"n": 80})

    run(first, "await put(mia='Mia')\nawait put(mia=None)")
    first.close()
    second.reload()
    restored = run(second, "await store.restore(store.undo_log.bin[0].id)")
    assert restored == {"n": 80, "mia": "Mia"}
    assert run(second, "await store.undo(store.last_step.id)") == {"n": 80}


def test_the_last_keystroke_outlives_its_tab_without_python(open_page):
    page = open_page("embed=1")
    page.evaluate(
        "import('./js/storage/storage.js').then((s) => s.saveDraft('test', 'mia', { dwz: '14' }))"
    )
    later = page.context.new_page()
    address = page.url.split("#")[0]
    page.close()
    later.goto(address)
    assert later.evaluate(PEEK) == {"dwz": "14"}
    assert run(later) == {"mia": {"dwz": "14"}}
    assert later.evaluate("Object.keys(localStorage)") == []
    assert later.evaluate(PEEK) == {"dwz": "14"}


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        ("IDBFactory.prototype.open = refuse('SecurityError')", "stores nothing here"),
        ("IDBObjectStore.prototype.put = refuse('QuotaExceededError')", "storage is full"),
        ("indexedDB.open('pydwz-store', 2)", "newer version"),
    ],
)
def test_a_failing_storage_says_so_and_works_in_memory(open_page, failure, words):
    refuse = "const refuse = (name) => () => { throw new DOMException('', name); };"
    page = open_page(before=f"{{ {refuse} {failure}; }}")
    stored, trouble = run(page, "return await put(mia=1), store.trouble.en")
    assert not stored and words in trouble
    assert run(page, "await put(mia=2)\nawait store.undo(store.last_step.id)") == {"mia": 1}


# `failures` spoil next calls. "open" and the two modes throw; "commit" stores and denies it.
FICKLE = """{
  Object.assign(window, { connections: new Set(), failures: [] });
  const failure = (call) => failures[0]?.[0] === call && new DOMException("", failures.shift()[1]);
  const [{ open }, { transaction }] = [IDBFactory.prototype, IDBDatabase.prototype];
  IDBFactory.prototype.open = function (...given) {
    const error = window.isDown ? new DOMException("", "UnknownError") : failure("open");
    if (error) throw error;
    return open.apply(this, given);
  };
  IDBDatabase.prototype.transaction = function (names, mode, options) {
    connections.add(this);
    if ((this.dropped ||= failure(mode))) throw this.dropped;
    const made = transaction.call(this, names, mode, options);
    const error = mode === "readwrite" && failure("commit");
    if (error) {
      made.addEventListener("complete", (event) => {
        event.stopImmediatePropagation();
        Object.defineProperty(made, "error", { value: error });
        made.onabort();
      });
    }
    return made;
  };
}"""
CLOSE = "connections.forEach((connection) => connection.close())"


def test_a_dropped_connection_is_reopened_and_nothing_is_written_twice(open_page):
    page = open_page(before=FICKLE)
    add = "return await store.change(lambda documents: {'mia': documents.get('mia', 0) + 1})"
    assert run(page, add)
    page.evaluate(CLOSE)
    assert page.evaluate(PEEK) == 1
    page.evaluate(CLOSE)
    assert run(page, add)
    count = 2
    for call in ("readonly", "readwrite", "commit"):
        for error in ("InvalidStateError", "UnknownError"):
            page.evaluate("(failure) => failures.push(failure)", [call, error])
            assert run(page, add)
            assert page.evaluate("failures") == []
            count += 1
            assert page.evaluate(PEEK) == count

    # Nobody learns whether the first of these arrived, and the second is made in memory.
    page.evaluate("failures.push(['commit', 'UnknownError'], ['open', 'UnknownError'])")
    assert not run(page, add)
    page.evaluate(f"window.isDown = true; {CLOSE}")
    assert not run(page, add)
    page.evaluate("window.isDown = false")
    until_documents(second_tab(page), {"mia": count + 2})
    assert run(page, "await store.refresh()\nreturn store.trouble, store.undo_log.bin") == [
        None,
        [],
    ]


def test_erasing_names_what_goes_and_nothing_comes_back(open_page, axe):
    first = open_page(harness.CALCULATION, service_workers="allow", viewport=harness.PHONE)
    run(first, "await put(mia=1, ben=2, ida=3)\nawait put(ida=None)")
    run(first, "await store.change(lambda _: {}, aside=lambda _: {'list': ['Mia']})")
    expect(first.get_by_test_id("offline-ready")).to_be_visible(timeout=60_000)
    first.evaluate("localStorage.theirs = 1; caches.open('theirs').then(() => {})")
    second = second_tab(first)
    second.get_by_label("Geburtsjahr").fill("2015")

    harness.from_menu(first, "Alle Daten löschen")
    expect(first.get_by_role("dialog")).to_contain_text("2 Kinder")
    assert axe(first) == [] and not harness.scrolls_sideways(first)
    first.get_by_role("button", name="Abbrechen").click()
    assert run(second) == {"mia": 1, "ben": 2}
    harness.from_menu(first, "Alle Daten löschen")
    first.get_by_role("button", name="Endgültig löschen").click()

    again = "Wieder offline verfügbar machen"
    for tab in (second, first):
        expect(tab.locator("#offline")).to_have_text(again, timeout=60_000)
        expect(tab.get_by_label("Geburtsjahr")).to_have_value("")
        expect(tab).not_to_have_url(re.compile("1600"))
        assert tab.evaluate("Object.keys({ ...localStorage, ...sessionStorage })") == ["theirs"]
    left = (
        "return dict(store.documents), store.undo_log.ids() or 0, await store.side_document('list')"
    )
    assert run(first, left) == [{}, 0, None]
    assert first.evaluate("caches.keys()") == ["theirs"]
    assert first.evaluate("navigator.serviceWorker.getRegistrations().then((r) => r.length)") == 0
    second.close()
    harness.from_menu(first, again)
    expect(first.get_by_test_id("offline-ready")).to_be_visible(timeout=60_000)


def test_an_embed_erases_without_starting_python_first(open_page):
    page = open_page("embed=1&lang=en")
    page.context.route("**/parts/*", lambda route: None)
    page.evaluate(
        "import('./js/storage/storage.js').then(({ saveDraft }) => saveDraft('test', 'mia', 1))"
    )
    harness.from_menu(page, "Erase all data")
    with page.expect_event("load"):
        page.get_by_role("button", name="Erase for good").click()
    assert page.evaluate(PEEK) is None and "embed=1" in page.url
