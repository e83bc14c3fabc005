"""“Meine DWZ” in the browser: routing, Panel's sliders, and what only a page shows."""

import re

from playwright.sync_api import expect

from tests.browser import harness

LINK = "view=simulator&model=player&dwz=1600-20&born=1980&strength=1700&learning=80&target=1800"
REFINED = '[data-testid=future][data-runs="4000"]'


def test_it_answers_before_panel_and_nothing_moves_under_the_finger(open_page, server, axe):
    page, held = open_page(url=f"{server.url}{harness.BLANK}", viewport=harness.PHONE), []
    page.context.route("**/parts/panel-*", lambda route: held.append(route))
    server.sent.clear()
    page.goto(f"{server.url}index.html#{LINK}")
    expect(page.locator(REFINED)).to_contain_text("Die 1800 erreichst du nach etwa")
    assert not [path for path, _ in server.sent if re.search("ui-simulator|club", path)]
    expect(page.locator("#views [aria-current]")).to_have_text("Simulator")
    last, sentence = page.locator("#slot-target"), page.locator("#future-answer")
    place = last.bounding_box()
    page.get_by_role("slider", name="Du spielst heute wie").fill("1200")
    expect(sentence).to_have_text("Die 1800 erreichst du in 3 Jahren kaum.")

    held[0].continue_()
    expect(page.locator(".noUi-handle")).to_have_count(4)
    expect(page.get_by_role("slider", name="Du spielst heute wie")).to_have_attribute(
        "aria-valuetext", "1200"
    )
    games = page.get_by_role("slider", name="Gewertet spielst du je Jahr")
    games.press("ArrowRight")
    expect(games).to_have_attribute("aria-valuetext", "22 Partien")
    expect(page).to_have_url(re.compile("#view=simulator&model=player&.*strength=1200.*games=22"))
    expect(games).to_be_focused()
    assert last.bounding_box() == place
    page.get_by_role("button", name="Stärke 1600 übernehmen").click()
    expect(page.locator(".noUi-handle").first).to_have_attribute("aria-valuenow", "1600.0")

    for fold in page.locator("#future summary").all():
        fold.click()
    assert axe(page) == []
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not harness.scrolls_sideways(page)


def test_the_calculator_leads_there_and_the_navigation_back(open_page):
    page = open_page("", viewport=harness.PHONE)
    page.locator("#calculator [name=dwz]").fill("1600-20")
    page.get_by_label("DWZ des Gegners").first.fill("1750")
    page.get_by_role("button", name="1, Sieg").first.click()
    page.locator("#to-future").click()
    expect(page.locator("#future-who summary")).to_contain_text("DWZ 1620")
    expect(page.locator("#future-who")).to_be_in_viewport()
    page.get_by_role("link", name="Rechner", exact=True).click()
    page.locator("#views").get_by_role("link", name="Simulator").click()
    harness.from_menu(page, "Andere Person")
    offer = page.get_by_role("button", name="Deine Eingabe im Rechner")
    offer.wait_for()
    pressed = page.locator("#future [data-opens=menu]").element_handle()
    offer.click()
    expect(page.locator("#future-answer")).to_contain_text("Die 1700 erreichst du")
    # A tap that spans the redrawing must still end on the menu's button.
    assert pressed.evaluate("button => button.isConnected && button.dataset.opens") == "menu"
    harness.from_menu(page, "English")
    expect(page.locator("#future-answer")).to_contain_text("reach 1700")
    expect(page).to_have_url(
        re.compile("model=player&dwz=1620-21&before=1600&recent=1750g.*lang=en")
    )


def test_a_thumb_that_scrolls_over_a_slider_leaves_it_alone(open_page):
    page = open_page(LINK, viewport=harness.PHONE, has_touch=True)
    handle = page.locator(".noUi-handle").first
    handle.tap()
    track = page.locator(".noUi-target").first.bounding_box()
    page.touchscreen.tap(track["x"] + track["width"] - 20, track["y"] + track["height"] / 2)
    handle.press("ArrowRight")
    expect(page).to_have_url(re.compile("strength=1710"))


def test_an_embed_starts_from_typed_figures(open_page):
    page = open_page("view=simulator&model=player&embed=1", viewport=harness.PHONE)
    page.locator("#wake").click()
    page.locator("#future").get_by_label("Noch keine DWZ").check()
    page.get_by_role("button", name="Zukunft zeigen").click()
    expect(page.locator("#future-answer")).to_contain_text("Erste DWZ im nächsten Turnier")
    expect(page).to_have_url(re.compile("dwz=0.*embed=1"))
    expect(page.locator("#way-back")).to_be_hidden()
