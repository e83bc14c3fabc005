"""The simulator's actions, which need neither Panel nor a browser."""

import asyncio

from pydwz.sim import Federation, Scenario, simulate
from pydwz.text import ENGLISH, GERMAN
from pydwz.ui.kit.actions import File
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
    while actions.page._tasks:
        await asyncio.sleep(0)
    assert not [order for order in actions.page.orders if order[0] == "fail"]
    return actions.state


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


def test_a_second_finding_leaves_the_first_running():
    async def use():
        actions = await opened({"page": "findings"})
        for question in ("rules", "entry"):
            await actions.perform("choose_question", value=question)
            await actions.perform("reproduce_or_cancel")
        assert actions.state.shares.keys() == {"rules", "entry"}
        await actions.perform("choose_question", value="rules")
        await actions.perform("reproduce_or_cancel")
        assert actions.state.shares.keys() == {"entry"}
        await rested(actions)
        return actions.spreadsheet("findings").decode()

    assert "entry/500/hurdle" in finish(use())


def test_a_list_starts_a_federation_that_can_be_searched():
    rows = "".join(f"P{n}, A;{1200 + 20 * n};{1960 + n}\n" for n in range(40))
    keys = SMALL | {"start": "list"}

    async def use():
        actions = await opened(keys)
        assert (actions.state.phase, actions.state.unfolded) == ("refused", {"list"})
        file = File("a.csv", f"Name;DWZ;Geburtsjahr\n{rows}".encode())
        await actions.perform("take_files", files=[file])
        await actions.perform("search_or_cancel")
        await actions.perform("measure_gaps")
        state = await rested(actions)
        assert b"List of 40 players" in actions.spreadsheet("groups")
        return state

    state = finish(use())
    assert state.results[0].scenario.players == 40
    assert state.confirmation.start.scenario == state.form.job.scenario
    assert "No DWZ-rated event" in render_part("gaps", ENGLISH, state=state, left_out={})
