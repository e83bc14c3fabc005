"""The simulator's actions, which need neither Panel nor a browser."""

import asyncio

from pydwz.sim import Federation, Scenario, simulate
from pydwz.text import ENGLISH, GERMAN
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator.figures import render_part
from pydwz.ui.simulator.form import GROUPS, Form
from pydwz.ui.simulator.view import create
from tests.sim.test_lab import finish

SMALL = {"gap": "350", "seasons": "3", "warmup": "1", "runs": "3"}


async def opened(keys, say=ENGLISH, memory=None):
    actions = create(Page(say, memory=memory)).actions
    await actions.perform("follow_link", keys=keys)
    return actions


async def rested(actions):
    while actions.lasting._tasks:
        await asyncio.sleep(0)
    assert not [order for order in actions.page.orders if order[0] == "fail"]
    return actions.state


def test_the_first_answer_does_not_wait_for_panel():
    async def use():
        view = create(Page(ENGLISH))
        await view.actions.perform("follow_link", keys=SMALL)
        running = view.html()
        await rested(view.actions)
        return running, view.html()

    running, finished = finish(use())
    assert "data-slot" not in running and "Cancel" in running
    assert "data-slot" in finished and 'data-testid="drift"' in finished


def test_every_setting_has_a_control():
    assert {*" ".join(GROUPS.values()).split()} >= {*Scenario().settings, *Federation().settings}


def test_idle_settings_are_known_and_not_printed():
    form = Form({"rules": "old", "t": "15"})
    assert "t" in form.idle
    assert form.rule_set == "old"
    assert "15" not in form.job.description(ENGLISH)


def test_scripts_can_read_the_whole_drift_of_a_story():
    keys = {"model": "federation", "players": "200", "seasons": "4", "reform_after": "2"}

    async def use():
        return await rested(await opened(keys | {"runs": "2"}))

    html = render_part("verdict", ENGLISH, state=finish(use()))
    drift = simulate(Scenario.from_dict(keys), 2, 1).drift.mean()
    assert 'data-testid="story"' in html
    assert f'data-testid="drift">{round(drift):+}<' in html


def test_a_cancelled_run_stays_so_in_another_language():
    async def use():
        first = await opened(SMALL)
        await first.perform("cancel_or_start")
        first.page.close()
        return await rested(await opened(SMALL, GERMAN, first.page.memory))

    assert finish(use()).phase == "cancelled"


def test_choosing_the_same_settings_again_keeps_an_experiment():
    async def use():
        actions = await opened(SMALL)
        await actions.perform("experiment", name="gains")
        await actions.perform("change_setting", key="runs", value=SMALL["runs"])
        kept = (await rested(actions)).gains
        await actions.perform("change_setting", key="seed", value="9")
        return kept, (await rested(actions)).gains

    kept, after_a_change = finish(use())
    assert "floor" in kept
    assert after_a_change is None


def test_the_button_of_the_model_in_use_keeps_its_settings():
    async def use():
        actions = await opened(SMALL | {"players": "5"})
        await actions.perform("choose_page", name="club")
        refused = actions.state.form.values["players"]
        await actions.perform("change_setting", key="players", value="20")
        await actions.perform("choose_page", name="club")
        return refused, (await rested(actions)).results[0].scenario

    assert finish(use()) == ("5", Scenario(gap=350, seasons=3, warmup=1, players=20))


def test_settings_outlive_a_change_of_language_among_the_findings():
    async def use():
        memory = {}
        german = await opened(SMALL | {"players": "20"}, GERMAN, memory)
        await german.perform("choose_page", name="lab")
        german.page.close()
        assert german.state.phase == "running"
        english = await opened({"page": "findings"}, ENGLISH, memory)
        await english.perform("choose_page", name="club")
        return (await rested(english)).results[0].scenario

    assert finish(use()) == Scenario(gap=350, seasons=3, warmup=1, players=20)
