"""The forecast on an event's page, in the built site."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from pydwz.forecast import forecast
from pydwz.model import Plan
from tests.browser import harness
from tests.browser.forecast_page import forecast_in, open_forecast
from tests.forecast.made_up import all_play_all, running_swiss, swiss, team_league

LEAGUE = team_league(12, boards=8, rounds=3)


@pytest.fixture(scope="module")
def page(open_shared_page):
    page = open_shared_page(viewport=harness.PHONE)
    open_forecast(page, LEAGUE, "en")
    return page


@pytest.mark.parametrize("event", [LEAGUE, all_play_all(8, rounds=2), swiss(41, rounds=5)])
def test_a_seed_gives_the_same_figures_as_natively(page, event):
    there = forecast_in(page, event, runs=1500, seed=7, with_ratings=True)
    here = forecast(event, runs=1500, seed=7)
    assert there["places"] == {each.id: list(each.places) for each in here.placings}
    assert there["new"] == {id_: list(three) for id_, three in here.new.items()}


def test_a_captain_fixes_a_match_and_plans_a_line_up_on_a_phone(page, axe):
    page.get_by_label("Forecast for").select_option("T3")
    expect(page.get_by_test_id("forecast")).to_contain_text("T3 is most likely")
    expect(page.get_by_label("Relegated")).to_be_in_viewport()
    page.get_by_label("Relegated").select_option("6")
    expect(page.get_by_test_id("fates")).to_contain_text("7–12")
    page.get_by_role("button", name="Rules of the table").click()
    page.get_by_label("Tie-break 1").wait_for()
    assert axe(page) == []

    page.get_by_role("button", name="What if?").click()
    page.get_by_label("Round 4").select_option("T3 wins")
    answer = page.get_by_test_id("answer")
    expect(answer).to_contain_text("was")
    expect(answer).to_be_in_viewport()
    page.get_by_label("Fix another pairing").select_option(index=1)
    expect(page.locator(".what-ifs select:focus")).to_have_attribute("name", "fix")
    expect(page.locator("#forecast-other option:checked")).to_have_text("choose …")

    page.locator("#forecast-page-line-up").click()
    page.get_by_role("button", name="Compare a second line-up").click()
    page.get_by_label("Line-up B, board 1").select_option(label="A substitute …")
    page.locator("#substitute-name").fill("Zander, Zoe")
    page.get_by_role("button", name="Put in").click()
    expect(page.locator("#substitute-dwz")).to_have_attribute("aria-invalid", "true")
    assert axe(page) == []
    page.locator("#substitute-dwz").fill("2400")
    page.get_by_role("button", name="Put in").click()
    expect(page.locator("#forecast-1-0 option:checked")).to_have_text("2400 Zander, Zoe")
    page.get_by_role("button", name="Forecast with Line-up B").click()
    expect(page.get_by_text("That overrides the line-up")).to_be_visible()
    page.get_by_role("button", name="What if?").click()
    page.get_by_label("Round 4").first.select_option("open")
    expect(page.get_by_text("with your line-up")).to_be_visible()
    page.locator("#forecast-page-line-up").click()
    expect(page.get_by_test_id("line-up-effect")).to_be_visible()
    harness.until_python_rests(page)
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    page.get_by_role("button", name="What if?").click()
    page.get_by_role("button", name="Clear what-ifs").click()
    expect(answer).not_to_contain_text("was")

    page.locator("#forecast-page-line-up").click()
    page.get_by_role("button", name="Field it: Line-up B").click()
    page.get_by_role("button", name="To the round").click()
    expect(page.get_by_role("group", name=re.compile("Zander, Zoe"))).to_be_visible()


def test_a_swiss_asks_for_its_rounds_beside_the_figure(page, axe):
    open_forecast(page, replace(running_swiss(40, 3, 7), name="Open", plan=Plan("swiss")), "en")
    expect(page.get_by_text("How many rounds")).to_be_in_viewport()
    page.get_by_label("Rounds", exact=True).fill("7")
    page.get_by_role("button", name="OK").click()
    expect(page.get_by_test_id("final-points")).to_be_in_viewport()
    expect(page.get_by_text("remaining rounds is approximate")).to_be_in_viewport()
    page.get_by_label("Rounds in all").select_option("9")
    expect(page.get_by_text("Rounds yet to be paired: 6")).to_be_visible()
    assert axe(page) == []
