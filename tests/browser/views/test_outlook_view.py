"""The outlook below the calculator, in the built site."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import harness

ADULT = "lang=en&dwz=1600-20&born=1980&end=2026-12-01"


@pytest.fixture(scope="module")
def page(open_shared_page):
    page = open_shared_page(f"{ADULT}&games=1750", viewport=harness.PHONE)
    page.locator("#ahead > summary").click()
    page.get_by_test_id("prospects").wait_for()
    return page


def go(page, fragment):
    page.evaluate("fragment => { location.hash = fragment }", fragment)


def ratings(page):
    return page.get_by_test_id("prospects").locator("b")


def test_each_score_has_its_rating_and_the_target_is_answered(page, axe):
    expect(ratings(page)).to_have_text(["1620", "1606", "1592"])
    expect(page.locator("#outlook").get_by_text("Belgian league games")).to_be_visible()
    target, goal = page.get_by_label("Your target"), page.locator("#goal-dwz")
    target.press_sequentially("1610")
    # By hand from the model's constants: 1 / (1 + exp(0.496 + 1.065)).
    expect(goal).to_contain_text("need a win, which gives 1620. Chance: 17%")
    expect(target).to_be_focused()
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    target.fill("<b>x")
    expect(goal).to_contain_text('"<b>x"')
    target.fill("1700")
    expect(goal).to_contain_text("out of reach")
    target.fill("")


def test_a_colour_is_kept_in_the_link(page):
    page.get_by_label("Your target").fill("1610")
    page.get_by_text("White or Black?").click()
    page.get_by_label("Game 1 against 1750").select_option("White")
    expect(page.locator("#goal-dwz")).to_contain_text("Chance: 19%")
    expect(page).to_have_url(re.compile("outlook-colours=1750w"))


def test_it_follows_the_typing_in_the_calculator(page):
    page.locator("#games textarea").first.fill("1600")
    expect(ratings(page)).to_have_text(["1614", "1600", "1586"])


def test_with_nothing_pending_there_are_the_rounds_and_the_next_opponent(page):
    go(page, f"{ADULT}&games=1750g")
    expect(page.get_by_text("Enter your next opponents")).to_be_visible()
    expect(page.get_by_role("img", name="Round by round")).to_be_visible(timeout=60_000)
    expect(page.get_by_role("img", name="By the next opponent's strength")).to_be_visible()
    expect(page.get_by_test_id("prospects")).to_be_hidden()


def test_a_newcomer_learns_what_a_first_dwz_takes(page):
    go(page, "lang=en&first=1&end=2026-12-01&games=1500v,1500v,1500v,1500v,1500")
    expect(page.locator("#goal-dwz")).to_contain_text("For a first DWZ you still need a draw")


def test_45_pending_games_have_their_outlook(page):
    go(page, f"{ADULT}&games={'1600,' * 44}?")
    expect(page.locator("#goal-dwz")).to_contain_text("you still need 22½ of 45")
    expect(ratings(page)).to_have_count(81)


def test_the_elo_has_its_own_outlook(page):
    go(page, f"{ADULT}&elo=1600&k=20&games=1750/1700")
    page.locator("#scales").get_by_role("button", name="Elo").click()
    expect(ratings(page)).to_have_text(["1613", "1603", "1593"])
    go(page, "lang=en&elo=1600&end=2023-01-01&games=1700")
    expect(page.locator("#outlook").get_by_text("no FIDE rules from before")).to_be_visible()
