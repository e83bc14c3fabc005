"""The simulator's actions, which need neither Panel nor a browser."""

import asyncio

import pytest

from pydwz.sim import Federation, Scenario, simulate
from pydwz.sim.studies.sweep import Sweep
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


def test_a_second_finding_leaves_the_first_running():
    async def use():
        actions = await opened({"page": "findings"})
        for question in ("rules", "entry"):
            await actions.perform("choose_question", value=question)
            await actions.perform("experiment", name="")
        assert actions.state.shares.keys() == {"rules", "entry"}
        await actions.perform("choose_question", value="rules")
        await actions.perform("experiment", name="")
        assert actions.state.shares.keys() == {"entry"}
        await rested(actions)
        return actions.spreadsheet("findings").decode()

    assert "entry/500/hurdle" in finish(use())


def test_what_is_typed_for_a_sweep_outlives_a_change_of_language():
    async def use():
        first = await opened(SMALL)
        await first.perform("choose_sweep", value="k_max")
        assert first.state.sweep_values(ENGLISH) == "40; 60; 80; 120"
        await first.perform("type_sweep", value="30; 50")
        first.page.close()
        second = await opened(SMALL, GERMAN, first.page.memory)
        await second.perform("experiment", name="sweep")
        assert [each.k_max for each in (await rested(second)).swept] == [30, 50]
        await second.perform("change_setting", key="rules", value="old")
        return await rested(second)

    state = finish(use())
    assert (state.sweep_key, state.sweep_values(ENGLISH)) == ("spread", "100; 150; 200; 300")


@pytest.mark.parametrize("keys", [{"seasons": "5"}, {"model": "federation", "players": "500"}])
def test_every_suggested_sweep_can_be_run_and_keeps_its_reform(keys):
    form = Form(keys)
    for key in form.sweepable:
        sweep = Sweep.read(form.job, f"{key}={form.suggestion(key, GERMAN)}")
        assert key != "reform_after" or "drift_since_reform" in sweep.outcomes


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


def test_a_list_that_is_being_read_says_so():
    async def use():
        actions = await opened(SMALL)
        rows = "Name;DWZ;Index;Born\n" + "".join(f"P{n}, A;1500;20;{1960 + n}\n" for n in range(12))
        taking = asyncio.create_task(
            actions.perform("take_files", files=[File("a.csv", rows.encode())])
        )
        await asyncio.sleep(0)
        assert actions.state.notes["list"].en == "Reading the list …"
        await taking
        return await rested(actions)

    state = finish(use())
    assert (state.notes, len(state.roster), state.roster.notes) == ({}, 12, ())


def test_a_folders_hidden_files_are_no_part_of_its_list():
    def listed(prefix):
        rows = "".join(f"{prefix}{n}, A;1500;20;{1960 + n}\n" for n in range(12))
        return f"Name;DWZ;Index;Born\n{rows}".encode()

    async def use():
        actions = await opened(SMALL)
        files = [File("club/a.csv", listed("P")), File("club/.old.csv", listed("Q"))]
        await actions.perform("take_files", files=files)
        return await rested(actions)

    assert len(finish(use()).roster) == 12


def test_rows_with_only_a_name_are_not_left_out_in_silence():
    rows = "".join(f"P{n}, A;1500;20;{1960 + n}\n" for n in range(12))
    text = f"Name;DWZ;Index;Born\n{rows}Adler, Anna;;;\n"

    async def use():
        actions = await opened(SMALL)
        await actions.perform("take_files", files=[File("a.csv", text.encode())])
        return await rested(actions)

    (note,) = finish(use()).roster.notes
    assert "do not count: 1 (" in note.en
    assert "14" in note.en


def test_a_refused_list_is_told_once_and_in_view():
    async def use():
        actions = await opened(SMALL)
        await actions.perform("take_files", files=[File("a.csv", b"Name;DWZ\nA, B;1500\n")])
        await rested(actions)
        return actions

    actions = finish(use())
    assert "at least 10" in actions.state.notes["list"].en
    assert [o for o in actions.page.orders if o[0] in ("notify", "reveal")] == [
        ("reveal", "sim-list")
    ]


def test_a_list_starts_a_federation_that_can_be_searched():
    rows = "".join(f"P{n}, A;{1200 + 20 * n};{1960 + n}\n" for n in range(40))
    keys = SMALL | {"start": "list"}

    async def use():
        actions = await opened(keys)
        assert (actions.state.phase, actions.state.unfolded) == ("refused", {"list"})
        file = File("a.csv", f"Name;DWZ;Geburtsjahr\n{rows}".encode())
        await actions.perform("take_files", files=[file])
        await actions.perform("experiment", name="search")
        await actions.perform("measure_gaps")
        state = await rested(actions)
        assert b"List of 40 players" in actions.spreadsheet("groups")
        return state

    state = finish(use())
    assert state.results[0].scenario.players == 40
    assert state.confirmation.start.scenario == state.form.job.scenario
    assert "No DWZ-rated event" in render_part("gaps", ENGLISH, state=state, left_out={})


def test_a_pasted_list_starts_a_federation():
    rows = "".join(f"P{n}, A\t{1200 + 20 * n}\t{1960 + n}\n" for n in range(20))

    async def use():
        actions = await opened(SMALL | {"start": "list"})
        text = f"Name\tDWZ\tGeburtsjahr\n{rows}"
        await actions.perform("take_paste", text=text, html=f"<pre>{text}</pre>")
        return await rested(actions)

    ratings = finish(use()).results[0].scenario.start.spread_over(20)[0]
    assert ratings.tolist() == list(range(1200, 1600, 20))


def test_a_file_that_is_no_list_is_refused_with_a_word_on_lists():
    async def use():
        actions = await opened(SMALL)
        await actions.perform("take_files", files=[File("a.txt", b"Dear members,\nsee you.\n")])
        return await rested(actions)

    assert "player list is recognised" in finish(use()).notes["list"].en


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
        await german.perform("choose_page", name="findings")
        german.page.cancel("run")
        assert german.state.phase == "running"
        english = await opened({"page": "findings"}, ENGLISH, memory)
        await english.perform("choose_page", name="club")
        return (await rested(english)).results[0].scenario

    assert finish(use()) == Scenario(gap=350, seasons=3, warmup=1, players=20)


def test_a_corrected_list_keeps_what_was_typed():
    async def paste(actions, players):
        rows = "".join(f"P{n}, A\t{1200 + 2 * n}\t1980\n" for n in range(players))
        await actions.perform("take_paste", text=f"Name\tDWZ\tGeburtsjahr\n{rows}")
        actions.page.cancel("run")
        job = actions.state.form.job
        return job.scenario.players, job.scenario.rules.t, job.runs

    async def use():
        actions = await opened(SMALL)
        await paste(actions, 20)
        await actions.perform("change_setting", key="t", value="15")
        longer = await paste(actions, 300)
        await actions.perform("change_setting", key="runs", value="7")
        return longer, await paste(actions, 200)

    # Until the runs are typed, they follow the list: 6,000 seats in all.
    assert finish(use()) == ((300, 15, 20), (200, 15, 7))
