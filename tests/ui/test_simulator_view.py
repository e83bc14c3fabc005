"""The simulator's actions, which need neither Panel nor a browser."""

import asyncio
import random
import re

import pytest
from markupsafe import Markup

from pydwz.sim import Federation, Scenario, simulate
from pydwz.sim.work import Work, plan
from pydwz.text import ENGLISH, GERMAN
from pydwz.ui.kit.page import Page
from pydwz.ui.simulator import opening
from pydwz.ui.simulator.curve import curve
from pydwz.ui.simulator.figures import variation_in_words
from pydwz.ui.simulator.form import GROUPS, Form
from pydwz.ui.simulator.state import State
from pydwz.ui.simulator.view import create, first_drawing
from tests.sim.test_lab import finish

SMALL = {"gap": "350", "seasons": "3", "warmup": "1", "runs": "3"}
SHORT = {"model": "federation", "players": "200", "seasons": "4", "reform_after": "2", "runs": "2"}
ROWS = "Name\tDWZ\tGeburtsjahr\n" + "".join(f"P{n}, A\t{1200 + 20 * n}\t1980\n" for n in range(20))


async def opened(keys, say=ENGLISH, memory=None):
    actions = create(Page(say, keys, memory)).actions
    await actions.perform("follow_link", keys=keys)
    return actions


async def rested(actions):
    while actions.lasting._tasks:
        await asyncio.sleep(0)
    assert not [order for order in actions.page.orders if order[0] == "fail"]
    return actions.state


def html_of(actions):
    return create(actions.page).html()


def shown(keys, say=GERMAN):
    async def use():
        actions = await opened(keys, say)
        await rested(actions)
        return html_of(actions)

    return finish(use())


def above_the_folds(html):
    return Markup(html.partition('class="sim-folds"')[0] + ">").striptags()


def drift_in(html):
    return re.search(r'data-testid="drift">(?:<span>)?(.*?\d+)<', html)[1].replace("</span>", "")


@pytest.fixture(scope="module")
def story():
    return shown({})


def test_the_story_speaks_a_players_words(story):
    words = above_the_folds(story)
    for wanted in ("Juni 2026", "Jugendliche", "aber langsamer", "kleinen Verein", "43 von 45"):
        assert wanted in words
    assert not re.search(r"Kalibrierung|\bc\b|Skala|Deflation|Startwert", words)
    assert words.count("bei gleicher Spielstärke") == 1
    assert "c unter 0,85" in story and "verfehlt" in story


def test_the_build_draws_what_python_would_without_running_anything(story, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "FILE", tmp_path / "opening.json")
    opening.FILE.write_text(opening.computed())
    assert first_drawing(GERMAN) == story
    assert opening.stored(Form({"model": "federation", "players": "2000", "runs": "4"}).job) == []


def test_other_settings_get_no_claim_that_was_made_for_the_usual_ones():
    words = above_the_folds(shown(SHORT | {"gap": "0"}))
    assert not re.search("Varianten|kleinen Verein|Jugendliche werden", words)


def test_the_club_points_back():
    html = shown(SMALL)
    assert '<a href="#view=simulator">Zur Reform</a>' in html
    assert "je niedriger die DWZ ist" in html
    assert "je niedriger die DWZ ist" not in shown(SMALL | {"rules": "bare"})


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("players=100000", "Grenze bei 200000"),
        ("gaps=1", "Meinst du gap?"),
        ("turnover=1&seasons=2&runs=2&uplift_after=1&compare=old", "weniger als 10 Spieler"),
        ("turnover=0&rules=none&seasons=3&runs=10", "Keine Drift zu erkennen"),
        ("seasons=1&warmup=0&runs=1", "Ein einzelner Lauf sagt wenig"),
        ("seasons=3&reform_after=0&runs=1", "Ein einzelner Lauf sagt wenig"),
        ("seasons=3&runs=2&compare=old", "Beide werten dieselben Partien"),
        ("turnover=1&seasons=3&runs=2&reform_after=1", "weniger als 10 Spieler"),
        ("start=list", "Liste wählen"),
    ],
)
def test_the_verdict_says_what_it_can_and_cannot(keys, words):
    assert words in above_the_folds(shown(dict(pair.split("=") for pair in keys.split("&"))))


def test_the_curve_stays_in_its_box_and_jumps_by_the_uplift():
    chance = random.Random(1)
    for seed in range(12):
        seasons = chance.randint(1, 6)
        event = {chance.choice(["reform_after", "uplift_after"]): chance.randrange(seasons)}
        result = simulate(Scenario(gap=chance.choice([0, 600]), seasons=seasons, **event), 2, seed)
        drawn = curve([result])
        numbers = re.split("[ ,]", f"{drawn.lines[0].points} {drawn.lines[0].band}")
        assert all(0 <= float(number) <= 100 for number in numbers)
        (level, low), *_, (top, high) = drawn.levels
        points = [tuple(map(float, each.split(","))) for each in drawn.lines[0].points.split()]
        (season,) = event.values()
        (x, before), (same_x, after) = points[season : season + 2]
        jump = (result.after_uplift["rating"] - result.seasons["rating"][:, season]).mean()
        assert x == same_x
        if not result.scenario.gap:
            assert (before - after) * (top - level) / (low - high) == pytest.approx(jump, abs=15)


def test_exceptions_are_told_in_german():
    assert not re.search("pair_by|strength", variation_in_words("pair_by=strength", GERMAN))
    assert variation_in_words("", GERMAN) == "Vorgabe"


def test_runs_that_take_turns_are_counted_and_not_their_seasons():
    form = Form({"players": "2000", "runs": "100", "seasons": "2", "warmup": "0", "rounds": "1"})
    work = Work(plan(form.job.scenarios, 100, 1), live=True)
    while not work.finished:
        work.step(0)
    state = State(form=form, results=[*work.so_far().values()])
    assert state.progress.en == f"{work.finished[0].runs} of 100 runs done"
    assert (
        State(
            form=Form(SMALL), results=[simulate(Form(SMALL).job.scenario, 3).up_to(2)]
        ).progress.en
        == "Season 2 of 3"
    )


def test_a_cancelled_run_leaves_no_chart():
    async def use():
        actions = await opened(SMALL)
        actions.state.results = [simulate(actions.state.form.job.scenario, 1)]
        running = html_of(actions)
        for _ in range(2):
            await actions.perform("take_next_step", seen="running")
        return running, html_of(actions)

    running, cancelled = finish(use())
    assert "sim-curve sim-pending" in running and "Cancel" in running
    assert not re.search('sim-curve|slot-charts|"drift"', cancelled)


def test_a_run_and_an_experiment_go_on_in_another_language():
    async def use():
        german = await opened(SMALL, GERMAN)
        await german.perform("restart", name="gains")
        tasks = dict(german.lasting._tasks)
        german.page.close()
        english = await opened(SMALL, ENGLISH, german.page.memory)
        assert english.lasting._tasks == tasks and len(tasks) == 2
        return await rested(english), english.page.orders

    state, orders = finish(use())
    assert state.phase == "finished" and "floor" in state.gains
    assert ("announce", "The figures are ready.") in orders


def test_before_the_reform_the_old_rules_contribute():
    async def use():
        actions = await opened(SHORT | {"reform_after": "32"})
        await actions.perform("restart", name="gains")
        return (await rested(actions)).gains

    old = Federation(players=200, seasons=4, reform_after=None, edition="old")
    without = Federation(players=200, seasons=4, reform_after=None, edition="old", bonus_a=False)
    gain = (simulate(old, 2).drift - simulate(without, 2).drift).mean()
    gains = finish(use())
    assert gains["bonus_a"].mean == pytest.approx(gain) and gain > 1
    assert "floor" not in gains


def test_a_typo_is_undone_alone():
    async def use():
        actions = await opened(SMALL)
        await actions.perform("take_paste", text=ROWS)
        for key, value in (("t", "15"), ("seasons", "2"), ("t", "x"), ("k_max", "60")):
            await actions.perform("change_setting", key=key, value=value)
        assert actions.state.phase == "refused"
        await actions.perform("take_next_step")
        return (await rested(actions)).results[0].scenario

    scenario = finish(use())
    assert (len(scenario.start), scenario.t, scenario.seasons, scenario.k_max) == (20, 15, 2, 60)


@pytest.mark.parametrize("wrong", [{"players": "100000"}, {"gaps": "1"}, {"t": "x", "u": "y"}])
def test_a_wrong_link_loses_only_what_is_wrong(wrong):
    form = Form(SMALL | wrong)
    for _ in wrong:
        assert not form.job
        form = form.repaired()
    assert form.job == Form(SMALL).job


def test_a_setting_that_clashes_with_another_is_the_one_undone():
    sound = Form(SMALL | {"uplift_after": "2"})
    assert sound.changed("seasons", "1").repaired().job == sound.job


def test_each_model_keeps_its_settings_and_its_list():
    async def use():
        actions = await opened(SMALL)
        await actions.perform("take_paste", text=ROWS)
        await actions.perform("change_setting", key="seasons", value="2")
        tab = re.search(r'sim-tab-federation" href="#view=simulator&amp;(.*?)"', html_of(actions))
        await actions.perform("choose_page", name="club")
        club = (await rested(actions)).results[0].scenario
        await actions.perform("follow_link", keys=dict(re.findall(r"(\w+)=(\w+)", tab[1])))
        listed = (await rested(actions)).results[0].scenario
        await actions.perform("reset")
        return club, listed, actions.state.form.job.scenario

    club, listed, reset = finish(use())
    assert club == Scenario(gap=350, seasons=3, warmup=1)
    assert (len(listed.start), listed.seasons) == (20, 2)
    assert (len(reset.start), reset.seasons) == (20, 15)


def test_every_setting_has_a_control():
    assert {*" ".join(GROUPS.values()).split()} >= {*Scenario().settings, *Federation().settings}


def test_idle_settings_are_known_and_not_printed():
    form = Form({"rules": "old", "t": "15"})
    assert "t" in form.idle
    assert form.rule_set == "old"
    assert "15" not in form.job.description(ENGLISH)


@pytest.mark.parametrize("keys", [SHORT, SMALL | {"rules": "bare"}])
def test_scripts_can_read_the_whole_drift(keys):
    job, html = Form(keys).job, shown(keys)
    assert drift_in(html) == f"{round(simulate(job.scenario, job.runs).drift.mean()):+}"
    assert ('data-testid="story"' in html) == job.scenario.reforms


def test_a_cancelled_run_stays_so_in_another_language():
    async def use():
        first = await opened(SMALL)
        await first.perform("take_next_step")
        first.page.close()
        return await rested(await opened(SMALL, GERMAN, first.page.memory))

    assert finish(use()).phase == "cancelled"


def test_choosing_the_same_settings_again_keeps_an_experiment():
    async def use():
        actions = await opened(SMALL)
        await actions.perform("restart", name="gains")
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


def test_the_mark_of_an_uplift_at_the_start_leaves_the_axis_readable():
    drawn = curve([simulate(Scenario(seasons=3, warmup=1, reform_after=0), 2)])
    # On a phone the plot is 250 px wide. A mark has a radius of 11, and the figures end at -6.
    assert (drawn.reform, len(drawn.steps)) == (0, 2)
    assert 2.5 * drawn.steps[0][0] - 11 > -6


def test_a_small_drift_and_its_margin_are_both_whole():
    keys = SMALL | {"seasons": "1", "rules": "k_only", "seed": "74"}
    words = above_the_folds(shown(keys))
    assert re.search(r"[+-]1 Punkt ± \d+ ", words)
