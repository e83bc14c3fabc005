"""Actions, and a whole view driven without a browser."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import param
import pytest

from pydwz.text import ENGLISH
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.kit.page import Page
from pydwz.ui.outlook import view as outlook


class Log(Actions):
    @action
    async def slow(self, person: int):
        await asyncio.sleep(0)
        self.page.announce(person)

    @action
    def quick(self, place):
        self.page.announce(place)

    def helper(self):
        raise AssertionError


def perform(actions, *calls):
    """In a thread of its own, since Playwright may hold this one's event loop."""

    async def together():
        await asyncio.gather(*(actions.perform(name, **given) for name, given in calls))

    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, together()).result()


def test_actions_run_in_turn_with_the_arguments_that_they_name():
    log = Log(Page(ENGLISH), param.Parameterized())
    perform(log, ("slow", {"person": "7", "value": "x"}), ("quick", {"fields": {"place": "Ulm"}}))
    assert log.page.orders == [("announce", 7), ("announce", "Ulm")]


def test_a_part_may_wait_for_the_actions_of_its_view():
    log = Log(Page(ENGLISH), param.Parameterized())
    log.parts["part"] = Log(log.page, log.state, in_turn_with=log)
    perform(log, ("slow", {"person": "7"}), ("part.quick", {"place": "Ulm"}))
    assert log.page.orders == [("announce", 7), ("announce", "Ulm")]


def test_only_marked_methods_are_actions():
    with pytest.raises(LookupError, match="no @action helper"):
        perform(Log(Page(ENGLISH), param.Parameterized()), ("helper", {}))


def test_a_view_acts_and_draws_natively():
    view = outlook.create(Page(ENGLISH))
    keys = {"dwz": "1600-20", "born": "1980", "end": "2026-12-01", "games": "1750"}
    view.actions.page.keys = keys
    white = {"number": "1", "value": "w"}
    perform(view.actions, ("follow_link", {"keys": keys}), ("choose_colour", white))
    assert '<option value="w" selected>' in view.html()
