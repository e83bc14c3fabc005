"""A connection that breaks after a write has reached the disk, and before anybody has heard so."""

from tests.ui.kit.store.browsers import Browser, in_loop, put


async def in_doubt():
    browser = Browser()
    store = await browser.tab()
    await put(store, mia=1, ben=1)
    browser.denies_writes = True
    assert not await put(store, "remove", mia=2, ben=None)
    browser.denies_writes, browser.blocked = False, True
    assert not await put(store, mia=3)
    browser.blocked = False
    return browser, store


@in_loop
async def test_ones_own_write_is_not_taken_for_another_tabs():
    browser, store = await in_doubt()
    await store.refresh()
    later = await browser.tab()
    assert (later.documents, store.trouble) == ({"mia": 3}, None)
    assert [entry.label.en for entry in later.undo_log.bin] == ["remove"]
    await later.restore(later.undo_log.bin[0].id)
    assert later.documents == {"mia": 3, "ben": 1}


@in_loop
async def test_what_another_tab_stores_after_it_still_stands():
    browser, store = await in_doubt()
    await put(await browser.tab(), mia=4)
    await store.refresh()
    assert store.documents == {"mia": 4} and store.overtaken
