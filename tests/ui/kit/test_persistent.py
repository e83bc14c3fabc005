"""When undo is offered in the band, and when a risk of losing data is mentioned."""

from pydwz.text import ENGLISH, Text
from pydwz.ui.kit.actions import action
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.persistent import ONLY_HERE, PersistentActions, PersistentState
from pydwz.ui.kit.store import Collection, MemoryBackend, Store
from tests.ui.club.tab import in_a_loop


class Notes(PersistentActions):
    @classmethod
    async def on(cls, backend):
        store = await Store(Collection("notes"), backend).open()
        return cls(Page(ENGLISH), PersistentState(), store)

    @property
    def offered(self):
        return self.state.offered_step and self.state.offered_step.label.en

    def saved_file(self):
        return "notes.txt", "", "text/plain"

    @action
    async def write(self, name):
        await self.store.change(lambda _: {name: 1}, Text(name, name))

    @action
    def follow_link(self):
        pass

    @action
    def turn(self, to):
        self.page.set_link({"page": to})


@in_a_loop
async def test_undo_is_offered_only_for_what_was_just_done_here():
    backend = MemoryBackend()
    tab = await Notes.on(backend)
    for leave in ("follow_link", "turn"):
        await tab.perform("write", name=leave)
        assert tab.offered == leave
        await tab.perform(leave, to="another")
        assert tab.offered is None

    await tab.perform("write", name="mine")
    other = await Notes.on(backend)
    assert other.offered is None
    await other.perform("write", name="theirs")
    await tab.perform("save_file")
    assert (tab.offered, other.offered) == (None, "theirs")

    await other.perform("undo", step=other.store.last_step.id)
    assert other.offered is None


@in_a_loop
async def test_an_earlier_offer_that_runs_out_leaves_the_new_one():
    tab = await Notes.on(MemoryBackend())
    await tab.perform("write", name="first")
    first = tab.store.last_step.id
    await tab.perform("write", name="second")
    await tab.perform("dismiss_undo", step=first)
    assert tab.offered == "second"


@in_a_loop
async def test_the_risk_is_told_once_and_marked_until_a_file_is_saved():
    backend = MemoryBackend()
    backend.persistent = False
    tab = await Notes.on(backend)
    assert not tab.state.is_at_risk
    for name in "ab":
        await tab.perform("write", name=name)
    assert tab.page.orders == [("notify", ONLY_HERE.en)]
    assert tab.state.is_at_risk
    await tab.perform("save_file")
    assert not tab.state.is_at_risk

    later = await Notes.on(backend)
    await later.perform("write", name="c")
    assert later.state.is_at_risk and later.page.orders == []
