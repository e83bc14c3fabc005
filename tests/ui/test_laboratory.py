"""The laboratory's actions, which need neither Panel nor a browser."""

import asyncio
import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from pydwz.sim.model.job import Job
from pydwz.text import ENGLISH, GERMAN, InputError
from pydwz.ui.kit.actions import File
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator.laboratory.state import SCREENS
from pydwz.ui.simulator.view import create
from tests.sim.test_lab import finish

SMALL = {"gap": "350", "seasons": "3", "warmup": "1", "runs": "3"}


async def opened(keys, say=ENGLISH, memory=None):
    """The laboratory of a simulator that has followed the link."""
    host = create(Page(say, memory=memory)).actions
    await host.perform("follow_link", keys=keys)
    return host.laboratory


async def rested(lab):
    while lab.page._tasks or lab.lasting._tasks:
        await asyncio.sleep(0)
    assert not [order for order in lab.page.orders if order[0] == "fail"]
    return lab.state


def test_a_second_finding_leaves_the_first_running():
    async def use():
        actions = await opened({"page": "findings"})
        for question in ("rules", "entry"):
            await actions.perform("choose_question", value=question)
            await actions.perform("restart", name=question)
        assert actions.state.shares.keys() == {"rules", "entry"}
        await actions.perform("choose_question", value="rules")
        await actions.perform("cancel", name="rules")
        assert actions.state.shares.keys() == {"entry"}
        await rested(actions)
        return actions.spreadsheet("findings").decode()

    assert "entry/500/hurdle" in finish(use())


def test_what_is_typed_for_a_sweep_outlives_a_change_of_language():
    async def use():
        first = await opened(SMALL)
        await first.perform("choose_sweep", value="k_max")
        assert first.sweep_values == "40; 60; 80; 120"
        await first.perform("type_sweep", value="30; 50")
        first.page.close()
        second = await opened(SMALL, GERMAN, first.page.memory)
        await second.perform("start_sweep")
        assert [each.k_max for each in (await rested(second)).swept] == [30, 50]
        second._host.open_link(SMALL | {"rules": "old"})
        await rested(second)
        return second

    lab = finish(use())
    assert (lab.sweep_key, lab.sweep_values) == ("spread", "100; 150; 200; 300")


def test_a_list_that_is_being_read_says_so():
    async def use():
        actions = await opened(SMALL)
        rows = "Name;DWZ;Index;Born\n" + "".join(f"P{n}, A;1500;20;{1960 + n}\n" for n in range(12))
        taking = asyncio.create_task(
            actions.perform("take_files", files=[File("a.csv", rows.encode())])
        )
        await asyncio.sleep(0)
        assert actions.state.notes["list"].en == "Reading …"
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
    assert actions.html().count("at least 10") == 1
    assert actions.page.keys == {"page": "lab", "ask": "list"}
    assert not [order for order in actions.page.orders if order[0] == "notify"]


def test_a_list_starts_a_federation_that_can_be_searched():
    rows = "".join(f"P{n}, A;{1200 + 20 * n};{1960 + n}\n" for n in range(40))
    keys = SMALL | {"start": "list"}

    async def use():
        actions = await opened(keys)
        assert not actions._host.form_of("federation").job
        file = File("a.csv", f"Name;DWZ;Geburtsjahr\n{rows}".encode())
        await actions.perform("take_files", files=[file])
        await actions.perform("restart", name="search")
        await actions.perform("follow_store")
        state = await rested(actions)
        assert "List of 40 players" in actions.form.job.description(ENGLISH)
        assert actions.form.job.scenario.players == 40
        assert state.confirmation.start.scenario == actions.form.job.scenario
        assert "No DWZ-rated event" in actions.part("gaps")

    finish(use())


def test_a_pasted_list_starts_a_federation():
    rows = "".join(f"P{n}, A\t{1200 + 20 * n}\t{1960 + n}\n" for n in range(20))

    async def use():
        actions = await opened(SMALL | {"start": "list"})
        text = f"Name\tDWZ\tGeburtsjahr\n{rows}"
        await actions.perform("take_paste", text=text, html=f"<pre>{text}</pre>")
        await rested(actions)
        return actions.form.job

    ratings = finish(use()).scenario.start.spread_over(20)[0]
    assert ratings.tolist() == list(range(1200, 1600, 20))


def test_a_file_that_is_no_list_is_refused_with_a_word_on_lists():
    async def use():
        actions = await opened(SMALL)
        await actions.perform("take_files", files=[File("a.txt", b"Dear members,\nsee you.\n")])
        return await rested(actions)

    assert "player list is recognised" in finish(use()).notes["list"].en


def test_a_corrected_list_keeps_what_was_typed():
    async def paste(actions, players):
        rows = "".join(f"P{n}, A\t{1200 + 2 * n}\t1980\n" for n in range(players))
        await actions.perform("take_paste", text=f"Name\tDWZ\tGeburtsjahr\n{rows}")
        actions.lasting.cancel("run")
        job = actions.form.job
        return job.scenario.players, job.scenario.rules.t, job.runs

    async def use():
        actions = await opened(SMALL)
        await paste(actions, 20)
        actions._host.open_link(actions.form.changed("t", "15").link())
        longer = await paste(actions, 300)
        actions._host.open_link(actions.form.changed("runs", "7").link())
        return longer, await paste(actions, 200)

    # Until the runs are typed, they follow the list: 6,000 seats in all.
    assert finish(use()) == ((300, 15, 20), (200, 15, 7))


REFORM = {"model": "federation", "players": "100", "seasons": "4", "reform_after": "1", "runs": "2"}


def test_each_sweep_opens_on_the_drift_without_the_uplift():
    async def use():
        lab = await opened(SMALL)
        await lab.perform("start_sweep", values="15, 22,5, 30")
        assert [each.t for each in (await rested(lab)).swept] == [15, 22.5, 30]
        assert "t: Drift</h3>" in lab.part("sweep")
        lab._host.open_link(REFORM)
        assert "belongs to other settings" in lab.part("sweep")
        await lab.perform("start_sweep")
        await rested(lab)
        since = lab.part("sweep")
        await lab.perform("choose_measure", value="drift")
        return since, lab.part("sweep")

    since, whole = finish(use())
    assert "t: Drift since the reform</h3>" in since and "other settings" not in since
    assert "The aim is 0" in since and 'data-testid="best"' in since
    assert "including the uplift</h3>" in whole and 'data-testid="best"' not in whole


def test_unclear_values_are_refused_and_a_cancelled_sweep_names_no_best():
    async def use():
        lab = await opened(SMALL, GERMAN)
        with pytest.raises(InputError, match="unclear"):
            await lab.perform("start_sweep", values="15,22,5,30")
        await lab.perform("start_sweep", values="15; 30")
        await lab.perform("cancel", name="sweep")
        await rested(lab)
        return lab.part("sweep")

    html = finish(use())
    assert "Abgebrochen" in html
    assert 'data-testid="best"' not in html and "data-save-chart" not in html


def test_a_search_outlives_a_change_of_language_and_its_constants_are_taken_over():
    async def use():
        german = await opened(SMALL | {"players": "20"}, GERMAN)
        await german.perform("restart", name="search")
        await asyncio.sleep(0)
        german.page.close()
        english = await opened({"page": "lab", "ask": "search"}, ENGLISH, german.page.memory)
        state = await rested(english)
        english.page.in_site = True
        assert "Use these constants" in english.html()
        await english.perform("take_constants")
        await rested(english)
        return state.confirmation, english.form.job.scenario, english.page.keys

    found, taken, keys = finish(use())
    assert taken == found.best.scenario != found.start.scenario
    assert found.changes.items() <= keys.items()


def test_the_findings_link_keeps_its_question():
    async def use():
        first = await opened({"page": "findings"})
        assert first.state.question == "rules"
        await first.perform("choose_question", value="anchor")
        return (await opened(first.page.keys)).html()

    assert "Does an anchor reveal the drift?\n</h2>" in finish(use())


@pytest.mark.parametrize("say", [GERMAN, ENGLISH])
@pytest.mark.parametrize("screen", ["nonsense", *SCREENS])
def test_every_screen_can_be_drawn_with_wrong_settings(screen, say):
    async def use():
        lab = await opened({"players": "3"}, say)
        lab.page.in_site = True
        lab._host.open_link({"page": "lab", "ask": screen, "question": "<b>"})
        await rested(lab)
        return lab.html()

    html = finish(use())
    assert html.count('id="lab-title"') == 1
    assert ("„3“" in html or "“3”" in html) == (screen in ("sweep", "search"))


@pytest.mark.parametrize(("choice", "reform"), [("new", None), ("old", 0)])
def test_a_mistyped_rating_is_asked_about(choice, reform):
    rows = "".join(f"P{n}, A\t{1200 + 20 * n}\t1980\n" for n in range(20))

    async def use():
        lab = await opened(SMALL)
        await lab.perform("take_paste", text=f"Name\tDWZ\tGeburtsjahr\n{rows}Tipp, Tom\t175\t1990")
        assert "Tipp, Tom (175)" in lab.html() and not lab.state.roster
        for _ in range(2):
            await lab.perform("answer", key="scale", choice=choice)
        await rested(lab)
        return lab.form.job.scenario

    scenario = finish(use())
    assert (scenario.players, scenario.reform_after) == (21, reform)


@pytest.mark.parametrize("keys", [SMALL, REFORM | {"t": "45"}])
@pytest.mark.parametrize("screen", ["sweep", "search"])
def test_a_link_opens_on_the_question_that_was_sent(keys, screen):
    async def use():
        sender = await opened(keys)
        await sender.perform("open", screen=screen)
        if screen == "sweep":
            await sender.perform("choose_sweep", value="k_max")
            await sender.perform("type_sweep", value="30; 52,5")
        await rested(sender)
        return sender, await opened(sender.page.keys)

    sender, receiver = finish(use())
    assert receiver.form.job == Job.from_dict(keys)
    assert receiver.state.screen == screen and receiver.html() == sender.html()
    if screen == "sweep":
        assert (receiver.sweep_key, receiver.sweep_values) == ("k_max", "30; 52,5")


def test_no_tab_leads_back_to_earlier_settings():
    def link(view, tab):
        found = re.search(rf'href="#view=simulator([^"]*)"[^>]*>\s*{tab}\b', view.html())
        return dict(parse_qsl(unescape(found[1])))

    async def use():
        view = create(Page(ENGLISH))
        view.actions.open_link({"page": "lab", "ask": "sweep"} | SMALL)
        view.actions.open_link(link(view, "Club"))
        assert view.actions.state.form.job == Job.from_dict(SMALL)
        await view.actions.perform("change_setting", key="gap", value="200")
        view.actions.open_link(link(view, "Lab"))
        await rested(view.actions.laboratory)
        return view.actions.laboratory

    lab = finish(use())
    assert (lab.state.screen, lab.form.job.scenario.gap, lab.page.keys["gap"]) == (
        "sweep",
        200,
        "200",
    )


def test_cancelling_is_its_own_action_and_leaves_a_finished_search_alone():
    def offered(lab):
        (button,) = re.findall(r'<button[^>]*id="lab-start-search"[^>]*>', lab.html())
        return re.search(r'data-action="lab\.(\w+)"', button)[1]

    async def use():
        lab = await opened({"page": "lab", "ask": "search", "players": "20"} | SMALL)
        lab.page.in_site = True
        await lab.perform(start := offered(lab), name="search")
        cancel = offered(lab)
        assert cancel != start
        found = (await rested(lab)).confirmation
        await lab.perform(cancel, name="search")
        assert found and (lab.state.confirmation, lab.state.shares) == (found, {})

    finish(use())
