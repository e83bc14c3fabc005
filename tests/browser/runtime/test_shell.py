"""What surrounds the views: navigation, the menu, and going on where one was."""

import re

from playwright.sync_api import expect

from tests.browser import harness

STORED = "Object.keys(localStorage)"
DRAW = """async (markup) => {
    const { morph, parse } = await import("./js/views/morph.js");
    morph(document.body, parse(markup));
    await new Promise(requestAnimationFrame);
}"""


def test_a_visit_without_a_link_goes_on_where_the_last_one_was(open_page, server):
    page = open_page(url=server.url + harness.BLANK, viewport=harness.PHONE)
    page.context.route("**/parts/*", lambda route: None)
    home, shown = f"{server.url}index.html", page.locator("#views [aria-current]")

    def visit(fragment=""):
        page.goto(server.url + harness.BLANK)
        page.goto(home + fragment)

    visit("#view=tournament&event=cup&tab=table&add=1")
    expect(shown).to_have_text("Turniere")
    assert page.evaluate(STORED) == []
    harness.open_menu(page)
    visit()
    expect(page).to_have_url(f"{home}#view=tournament&event=cup&tab=table")

    visit("#dwz=1600")
    expect(shown).to_have_text("Rechner")
    page.get_by_role("link", name="Turniere").click()
    expect(page).to_have_url(re.compile("event=cup"))
    visit("#embed=1")
    expect(page.locator("#calculator")).to_be_visible()
    expect(page.get_by_role("navigation")).to_be_hidden()


def test_the_menu_works_before_python_and_gives_the_keyboard_back(open_page, server, axe):
    page = open_page(url=server.url + harness.BLANK, viewport=harness.PHONE)
    page.context.route("**/parts/*", lambda route: None)
    page.goto(f"{server.url}index.html#view=season")
    box = page.get_by_role("navigation").bounding_box()
    assert box["y"] + box["height"] == harness.PHONE["height"]

    menu = harness.open_menu(page)
    assert axe(page) == []
    page.mouse.click(20, 100)
    expect(menu).to_be_hidden()
    expect(page.get_by_role("button", name="Menü")).to_be_focused()
    harness.from_menu(page, "English")
    expect(page.get_by_role("heading", name="People")).to_be_visible()
    expect(menu).to_be_hidden()


def test_a_redraw_may_move_a_field_with_its_list_and_an_open_sheet(open_page, server):
    page = open_page(url=server.url + harness.BLANK)
    form = '<p id="form"><datalist id="l"><option value="Ulm"></datalist><input id="i" list="l">'
    for outer in ("div", "section"):
        page.evaluate(DRAW, f"<{outer}>{form}")
        assert page.evaluate("i.list.options[0].value") == "Ulm"

    # As in Safari.
    page.evaluate("delete Element.prototype.moveBefore")
    page.evaluate(DRAW, '<div><dialog id="sheet"></dialog></div>')
    page.evaluate("sheet.showModal()")
    page.evaluate(DRAW, '<section><dialog id="sheet"></dialog></section>')
    assert page.evaluate("sheet.matches('section > :modal')")
