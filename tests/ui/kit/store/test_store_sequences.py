"""Seeded sequences of what two tabs do at once, against a simple model."""

import asyncio
import json
import random
from functools import partial
from itertools import count

import pytest

from pydwz.text import InputError
from pydwz.ui.kit.store import messages
from pydwz.ui.kit.store.plan import AFTER
from tests.ui.kit.store.browsers import Browser, in_loop, label

KEYS = ["mia", "ben", "ida", "open", "cup"]


class Model:
    """One user with one screen. A step is a whole copy of how things were before it."""

    def __init__(self):
        self.documents, self.bin, self.steps = {}, [], []

    def change(self, changes, binned):
        self.steps = [*self.steps, (self.documents, self.bin)][-30:]
        self.bin = [binned, *self.bin] if binned else self.bin
        merged = self.documents | changes
        self.documents = {key: value for key, value in merged.items() if value is not None}

    def append(self, key, token):
        self.change({key: [*self.documents.get(key, []), token]}, None)

    def remove(self, key):
        if key in self.documents:
            self.change({key: None}, {key: self.documents[key]})

    def undo(self):
        self.documents, self.bin = self.steps.pop()

    def restore(self, contents):
        in_the_way = {key: self.documents[key] for key in contents if key in self.documents}
        self.change(contents, in_the_way)
        self.bin = [each for each in self.bin if each != contents]


def append(store, key, token):
    return store.change(lambda found: {key: [*found.get(key, []), token]}, label(str(token)))


def bin_of(browser, store):
    return [contents_of(browser, entry) for entry in store.undo_log.bin]


def contents_of(browser, entry):
    rows = json.loads(browser.aside["club"][entry.id])
    return {key: json.loads(text) for key, text in rows.items() if key != AFTER}


def unordered(contents):
    return sorted(map(json.dumps, contents))


@pytest.mark.parametrize("seed", range(40))
@in_loop
async def test_two_tabs_do_what_one_user_would(seed):
    chance, tokens = random.Random(seed), count()
    browser, model, done = Browser(chance=chance), Model(), set()

    async def act(store, deed):
        epoch = browser.epoch
        key, token = chance.choice(KEYS), next(tokens)
        if deed == "append":
            stored, follow = await append(store, key, token), partial(model.append, key, token)
        elif deed == "remove":
            stored = await store.change(lambda found: {key: None}, label(key))
            follow = partial(model.remove, key)
        elif deed == "undo" and store.last_step:
            stored, follow = await store.undo(store.last_step.id), model.undo
        elif deed == "restore" and store.undo_log.bin:
            entry = chance.choice(store.undo_log.bin)
            contents = contents_of(browser, entry) if entry.id in browser.aside["club"] else None
            stored, follow = await store.restore(entry.id), partial(model.restore, contents)
        else:
            return
        done.add(deed)
        assert stored
        if browser.epoch == epoch:
            follow()
            assert store.documents == model.documents

    async def use_a_tab():
        store, deeds = await browser.tab(), ["append", "remove", "undo", "restore", "reload"]
        for deed in chance.choices([*deeds, "erase"], [45, 20, 15, 15, 8, 0.5], k=120):
            if deed == "reload" or (store.trouble and chance.random() < 0.3):
                store = await browser.tab()
            elif deed == "erase":
                browser.erase_all()
                model.__init__()
            else:
                try:
                    await act(store, deed)
                except InputError as error:
                    stale = messages.NOT_THE_LATEST, messages.NOT_IN_THE_BIN, messages.ERASED
                    assert error.text in stale
                    assert error.text is not messages.ERASED or not store.documents

    await asyncio.gather(use_a_tab(), use_a_tab())
    store = await browser.tab()
    assert store.documents == model.documents
    assert unordered(bin_of(browser, store)) == unordered(model.bin)
    assert len(store.undo_log.steps) == len(model.steps)
    assert browser.aside["club"].keys() == store.undo_log.ids()
    assert {"append", "remove"} <= done


@pytest.mark.parametrize("seed", range(40))
@in_loop
async def test_a_storage_that_fails_now_and_then_loses_nothing(seed):
    chance, tokens = random.Random(seed), count()
    browser, acknowledged, others = Browser(chance=chance), set(), set()

    async def use_a_tab():
        store = await browser.tab()
        for _ in range(40):
            browser.full, browser.blocked = chance.random() < 0.3, chance.random() < 0.1
            token = next(tokens)
            stored = await append(store, chance.choice(KEYS), token)
            (acknowledged if stored else others).add(token)
            assert stored == (store.trouble is None)
        return store

    tabs = await asyncio.gather(use_a_tab(), use_a_tab())
    browser.full = browser.blocked = False
    for tab in tabs:
        await tab.refresh()
    store = await browser.tab()
    kept = {token for listed in store.documents.values() for token in listed}
    binned = {token for each in bin_of(browser, store) for row in each.values() for token in row}
    assert acknowledged and acknowledged <= kept
    assert others and others <= kept | binned
