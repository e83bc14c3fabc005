"""A question whose field lies in a closed fold."""

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.views.test_people_page import add_person, button


def test_a_refusal_opens_the_fold_of_its_field(open_page):
    page = open_page("view=season", viewport=harness.PHONE)
    add_person(page, "Mia", "1400-20")
    page.locator("#add-event").click()
    page.locator("#form-end").fill("2026-03-15")
    page.locator("#form-games").fill("1400r")
    button(page, "Speichern").click()
    expect(page.locator(".refusal", has_text="entspräche ihr 1656")).to_be_in_viewport()
    page.locator("#form-old_start").select_option("yes")
    button(page, "Speichern").click()
    expect(page.get_by_test_id("season-dwz")).to_have_text("1656")
