"""Work that outlives its view."""

import asyncio

from pydwz.text import ENGLISH, GERMAN, refusal
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator.lasting import end_work_with, lasting


def test_work_goes_on_and_speaks_through_the_new_page():
    async def use():
        go_on = asyncio.Event()

        async def work():
            await go_on.wait()
            raise refusal("Nein.", "No.")

        first = Page(GERMAN)
        task = lasting(first).spawn(work(), "search")
        first.close()
        second = Page(ENGLISH, memory=first.memory)
        lasting(second)
        go_on.set()
        await asyncio.wait([task])
        return first.orders, second.orders

    assert asyncio.run(use()) == ([], [("notify", "No.")])


def test_a_sessions_work_ends_with_it():
    async def use():
        page = Page(GERMAN)
        end_work_with(page)
        task = lasting(page).spawn(asyncio.Event().wait())
        page.close()
        await asyncio.wait([task])
        return task.cancelled()

    assert asyncio.run(use())
