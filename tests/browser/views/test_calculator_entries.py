"""The calculator's entries over links, reloads, tabs and releases."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.views.test_calculator import from_menu, opponent, rating, remove, rows

FRIEND = "dwz=2000-50&born=1970&end=2026-12-01&games=2000r"
STORED = "async () => JSON.stringify([{...localStorage}, await indexedDB.databases()])"
HAS_RESULT = "Object.entries(localStorage).some(([k, v]) => /result/.test(k) && v.includes('1614'))"
IS_STORED = "!Object.keys(localStorage).some((key) => key.includes(' calculator '))"
# From here on the database answers only after `release()`, or never.
HOLD = """() => {
  const { transaction } = IDBDatabase.prototype;
  const released = new Promise((resolve) => (window.release = resolve));
  IDBDatabase.prototype.transaction = function (...given) {
    window.held = true;
    return Object.defineProperty(transaction.apply(this, given), "oncomplete", {
      set(done) { this.addEventListener("complete", () => released.then(done)); },
    });
  };
}"""
KEPT = "import('./js/calculator/entries.js')"
# The calculator has had all its answers from the database.
SETTLED = f"{KEPT}.then(async (kept) => {{ for (const _ of [1, 2, 3]) await kept.lastResult(); }})"
NEWS = "dispatchEvent(new StorageEvent('storage', { key: 'pydwz-note calculator entries' }))"
EDITED = "Zuletzt geänderten Link öffnen"


def button(page, name):
    return page.locator("#calculator").get_by_role("button", name=name)


def open_bin(page, entries=1):
    page.locator("#calculator [data-opens=menu]").click()
    page.get_by_text(f"Papierkorb ({entries})").click()
    return page.locator("#bin")


def without_python(page):
    page.context.route("**/parts/wasm*", lambda route: None)


@pytest.fixture
def page(open_page):
    """A player who has typed three games, which give 1614."""
    page = open_page()
    page.get_by_label("Deine DWZ").focus()
    page.keyboard.type("1600\n20\n1980\n1750\n11620\n51800\n0")
    expect(rating(page)).to_have_text("1614")
    page.wait_for_url("**games=1750g,1620r,1800v")
    page.wait_for_function(f"() => {HAS_RESULT}")
    page.wait_for_function(f"() => {IS_STORED}")
    return page


def test_a_link_is_somebodys_until_it_is_taken_over(page):
    expect(page.locator("#linked")).to_be_hidden()
    harness.until_python_rests(page)
    stored = page.evaluate(STORED)
    page.evaluate(f"location.hash = '{FRIEND}'")
    expect(rating(page)).to_have_text("2000")
    assert page.evaluate(STORED) == stored

    page.get_by_label("Geburtsjahr").fill("1971")
    harness.reload(page)
    expect(page.get_by_label("Geburtsjahr")).to_have_value("1971")
    from_menu(page, "Leeren")
    button(page, "Zu meinen Eingaben").click()
    expect(rating(page)).to_have_text("1614")
    expect(page.locator("#linked")).to_be_hidden()

    page.evaluate(f"location.hash = '{FRIEND}'")
    button(page, "Als meine speichern").click()
    expect(page.locator("#linked")).to_be_hidden()
    page.goto(page.url.partition("#")[0])
    expect(rating(page)).to_have_text("2000")
    from_menu(page, "Rückgängig")
    expect(rating(page)).to_have_text("1614")


def test_news_of_ones_own_entries_never_puts_earlier_edits_in_the_place_of_a_link(page):
    page.evaluate(f"location.hash = '{FRIEND}'")
    button(page, "Als meine speichern").wait_for()
    from_menu(page, "Leeren")
    button(page, "Zu meinen Eingaben").click()
    expect(rating(page)).to_have_text("1614")
    harness.until_python_rests(page)

    # The news comes while the link is being opened, as Python's late answer does on a slow device.
    page.evaluate(HOLD)
    page.evaluate(f"location.hash = '{FRIEND}'")
    page.wait_for_function("() => window.held")
    page.evaluate(f"{NEWS}; release()")
    page.evaluate(SETTLED)
    expect(page.get_by_label("Geburtsjahr")).to_have_value("1970")

    # The tap counts at once, even if the page is left before the database has said a word.
    page.evaluate(HOLD)
    button(page, "Als meine speichern").click()
    page.goto(page.url.partition("#")[0])
    expect(rating(page)).to_have_text("2000")

    # Before the entries are open, the same news must not pass for typing and double their games.
    page.route(
        "**/js/calculator/calculator.js",
        lambda route: route.fulfill(
            content_type="text/javascript", body=f"{route.fetch().text()};{NEWS}"
        ),
    )
    harness.reload(page)
    expect(rating(page)).to_have_text("2000")
    assert rows(page) == ["2000r", ""]


def test_what_a_newcomer_types_into_a_link_is_his_and_looking_is_nothing(open_page, server):
    page = open_page(f"{FRIEND},1700", viewport=harness.PHONE)
    page.get_by_text("Ausblick: Was").click()
    page.get_by_test_id("prospects").wait_for()
    page.locator("#calculator [data-opens=menu]").click()
    page.get_by_text("Gesicherte Datei öffnen").wait_for()
    harness.until_python_rests(page)
    # The shell notes which view was in use.
    page.evaluate("localStorage.removeItem('pydwz-place')")
    assert page.evaluate(STORED) == "[{},[]]"

    without_python(page)
    harness.reload(page)
    button(page, "Als meine speichern").wait_for()
    born = page.get_by_label("Geburtsjahr")
    born.focus()
    place = born.bounding_box()
    page.evaluate(HOLD)
    born.fill("1971")
    expect(page.get_by_text("Das sind jetzt deine eigenen Eingaben")).to_be_visible()
    assert born.bounding_box() == place
    later = page.context.new_page()
    page.close()
    later.goto(f"{server.url}index.html")
    expect(later.get_by_label("Geburtsjahr")).to_have_value("1971")
    expect(later.get_by_label("Deine DWZ")).to_have_value("2000-50")
    expect(later.locator("#linked")).to_be_hidden()
    later.evaluate(f"location.hash = '{FRIEND},1700'")
    expect(later.get_by_label("Geburtsjahr")).to_have_value("1970")


def test_edits_to_links_lie_apart_and_are_found_again(page, server):
    home, born = f"{server.url}index.html", page.get_by_label("Geburtsjahr")

    def visit(fragment, year):
        page.goto(f"{server.url}{harness.BLANK}")
        page.goto(f"{home}#{fragment}")
        page.wait_for_function("() => history.state?.entries")
        expect(born).to_have_value(year)

    without_python(page)
    visit(FRIEND, "1970")
    expect(button(page, EDITED)).to_have_count(0)
    born.fill("1971")
    visit(FRIEND, "1970")
    button(page, EDITED).click()
    expect(born).to_have_value("1971")

    visit("dwz=1234&born=2001", "2001")
    born.fill("2002")
    page.context.unroute("**/parts/wasm*")
    visit(FRIEND, "1970")
    # Opening the bin has Python store the other link's edits, which are not this link's.
    binned = open_bin(page)
    harness.until_python_rests(page)
    page.evaluate(SETTLED)
    expect(born).to_have_value("1970")
    binned.get_by_role("button", name="Überschrieben: Rechner (DWZ 2000-50").click()
    expect(born).to_have_value("1971")

    visit("", "1980")
    from_menu(page, EDITED)
    expect(born).to_have_value("1971")
    harness.reload(page)
    expect(born).to_have_value("1971")
    page.go_back()
    expect(born).to_have_value("1980")


def test_a_tab_that_missed_ones_entries_puts_them_into_the_bin(page, server):
    # Its database fails while it opens, so it takes the visitor for a newcomer.
    other = page.context.new_page()
    other.add_init_script(
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'UnknownError') }"
    )
    other.route("**/parts/wasm*", lambda route: None)
    other.goto(f"{server.url}index.html#{FRIEND}")
    button(other, "Als meine speichern").wait_for()
    other.get_by_label("Geburtsjahr").fill("1971")
    other.close()
    expect(page.get_by_label("Geburtsjahr")).to_have_value("1971")
    expect(open_bin(page)).to_contain_text("Überschrieben: Rechner (DWZ 1600, 3 Partien")


def test_a_newcomer_who_clears_a_link_types_his_own_entries(open_page, server):
    page = open_page(FRIEND)
    expect(page.locator("#linked")).to_be_visible()
    from_menu(page, "Leeren")
    expect(page.get_by_label("Deine DWZ")).to_be_empty()
    page.get_by_label("Deine DWZ").fill("1500")
    expect(rating(page)).to_have_text("1500")
    page.goto(f"{server.url}index.html")
    expect(page.get_by_label("Deine DWZ")).to_have_value("1500")


def test_undo_outlives_a_reload_and_a_step_needs_no_python(page):
    remove(page, 0).click()
    page.wait_for_function(f"() => {HAS_RESULT.replace('1614', '1594')}")
    without_python(page)
    harness.reload(page)
    expect(page.locator("#games li")).to_have_count(3)
    from_menu(page, "Leeren")
    expect(page.locator("#games li")).to_have_count(1)
    page.context.unroute("**/parts/wasm*")
    harness.reload(page)
    for expected in (["1620r", "1800v", ""], ["1750g", "1620r", "1800v", ""]):
        from_menu(page, f"Rückgängig {'Geleert' if len(expected) == 3 else 'Partie gelöscht'}")
        expect(page.locator("#games li")).to_have_count(len(expected))
        assert rows(page) == expected
    expect(page.locator("#last-step")).to_have_count(0)


def test_a_menu_that_was_opened_before_the_calculator_had_loaded_gets_its_undo(page):
    remove(page, 0).click()
    held = []
    page.route("**/calculator/calculator.js*", lambda route: held.append(route))
    page.reload(wait_until="domcontentloaded")
    menu = harness.open_menu(page)
    page.unroute_all()
    expect(menu.get_by_role("button", name="Rückgängig Partie gelöscht")).to_be_visible()


def test_two_tabs_show_and_keep_each_others_typing(page, server):
    page.get_by_label("Geburtsjahr").focus()
    other = page.context.new_page()
    other.goto(f"{server.url}index.html")
    expect(other.locator("#games li")).to_have_count(4)
    opponent(other, 3).fill("1500g")
    expect(opponent(page, 3)).to_have_value("1500")
    expect(rating(other)).to_have_text(rating(page).inner_text())
    expect(opponent(other, 3)).to_have_value("1500g")
    page.wait_for_url(lambda url: "games=" not in url)
    page.get_by_label("Geburtsjahr").fill("1981")
    expect(other.get_by_label("Geburtsjahr")).to_have_value("1981")
    assert rows(other) == ["1750g", "1620r", "1800v", "1500g", ""]


def test_a_tab_goes_on_from_the_others_last_key_however_slow_the_database(page, server):
    other = page.context.new_page()
    without_python(other)
    other.goto(f"{server.url}index.html")
    expect(other.locator("#games li")).to_have_count(4)
    other.evaluate(HOLD)
    opponent(page, 0).fill("1751")
    expect(opponent(other, 0)).to_have_value("1751")
    opponent(other, 1).fill("1621")
    expect(opponent(page, 1)).to_have_value("1621")
    assert rows(page) == ["1751g", "1621r", "1800v", ""]


def test_the_last_result_shows_before_python_and_only_where_it_belongs(page, server):
    home = f"{server.url}index.html"

    def returns(fragment=""):
        page.goto(f"{server.url}{harness.BLANK}")
        page.goto(f"{home}#{fragment}")
        page.wait_for_function("() => history.state?.entries")
        # The page has had its answer by the time that this second question has one.
        page.evaluate("import('./js/calculator/entries.js').then((kept) => kept.lastResult())")
        return rating(page).all_text_contents()

    without_python(page)
    assert returns() == ["1614"]
    expect(page.locator(".more b").first).to_have_text("+20")
    assert returns(FRIEND) == []
    assert returns("lang=en") == []

    page.route(
        home,
        lambda route: route.fulfill(
            content_type="text/html",
            body=route.fetch().text().replace('"pydwz-page" content="', '"pydwz-page" content="2'),
        ),
        times=1,
    )
    assert returns() == []
    assert returns() == ["1614"]
    page.get_by_label("Geburtsjahr").fill("2015")
    expect(rating(page)).to_have_count(0)
    page.get_by_label("Geburtsjahr").fill("1980")
    assert returns() == ["1614"]
    page.clock.set_fixed_time("2040-01-01")
    assert returns() == []
    expect(page.get_by_text("Trag deine DWZ und deine Partien ein.")).to_be_hidden()

    page.locator("#calculator [data-opens=menu]").click()
    page.get_by_role("button", name="Alle Daten löschen").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Endgültig löschen").click()
    assert not page.evaluate(HAS_RESULT)
    assert rows(page) == [""]


def test_entries_of_version_1_open_whole(upgrade):
    upgrade.fill()
    page = upgrade.new()
    expect(rating(page)).to_have_text("1620")
    expect(page.locator("#linked")).to_be_hidden()
    # Shown once they are in the store. Until then this tab's own entries would beat the next ones.
    page.locator("#calculator [data-opens=menu]").click()
    expect(page.locator("#save-file")).to_be_visible()

    old = json.loads(upgrade.records()["pydwz-calculator"])
    old["fields"] |= {"first": "1", "carried": "1.3.2026: 1500g 1500v", "next": "1700"}
    old["rows"] = [{"dwz": "1500", "elo": "", "result": "r"}] * 3
    upgrade.records({"pydwz-calculator": json.dumps(old)})
    page = upgrade.new(in_new_tab=True)
    expect(rating(page)).to_have_text("1620")
    expect(page.get_by_label("Gespielt bis").first).to_have_value("2026-03-01")
    expect(opponent(page, 3)).to_have_value("1700")


def test_cleared_entries_come_back_from_the_bin_and_can_be_saved(page):
    from_menu(page, "Leeren")
    page.get_by_label("Deine DWZ").fill("1234")
    harness.reload(page)
    open_bin(page).get_by_role("button", name="Geleert: Rechner (DWZ 1600, 3 Partien)").click()
    expect(rating(page)).to_have_text("1614")
    page.get_by_label("Geburtsjahr").fill("198x")
    with page.expect_download() as download:
        from_menu(page, "Als Datei sichern")
    expect(page.get_by_test_id("persistence")).to_contain_text("Letzte Datei")
    page.locator("#calculator [data-opens=menu]").click()
    page.locator("#clear").click()
    page.get_by_label("Gesicherte Datei öffnen").set_input_files(download.value.path())
    expect(page.get_by_label("Geburtsjahr")).to_have_value("198x")
    assert rows(page) == ["1750g", "1620r", "1800v", ""]


def test_a_first_visit_stores_entries_and_asks_to_keep_them(open_page, server):
    page = open_page(before="navigator.storage.persist = async () => (window.asked = true)")
    server.sent.clear()
    page.get_by_label("Deine DWZ").fill("1600")
    page.wait_for_function("() => window.asked && !localStorage['pydwz-note calculator entries']")
    assert not [path for path, _ in server.sent if "common" in path or "param" in path]
    harness.reload(page)
    expect(page.get_by_label("Deine DWZ")).to_have_value("1600")


def test_the_outlook_says_why_it_is_empty_and_keeps_its_target(page):
    opponent(page, 3).fill("1700")
    fold, why = page.get_by_text("Ausblick: Was"), page.locator("#outlook-why")
    page.context.route("**/parts/pydwz-ui-outlook*", lambda route: route.abort(), times=1)
    fold.click()
    expect(why).to_contain_text("Prüf die Verbindung")
    page.problems.clear()
    fold.click()
    fold.click()
    page.get_by_label("Dein Ziel").fill("1630")
    expect(page.locator("#goal-dwz")).to_contain_text("1630")
    expect(page.get_by_test_id("prospects")).to_contain_text("Ziel")
    page.get_by_label("Index").fill("x")
    expect(why).to_have_text("Prüf bitte die markierte Eingabe.")
    page.get_by_label("Index").fill("20")
    harness.reload(page)
    expect(page.get_by_label("Dein Ziel")).to_have_value("1630")


def test_entries_that_this_tab_slept_through_are_put_aside(page):
    # In one go: given a moment, the tab would wake up and show the other entries.
    page.get_by_label("Geburtsjahr").evaluate("""async (field) => {
        const { saveDraft } = await import("./js/storage/storage.js");
        saveDraft("calculator", "entries", { fields: { dwz: "1987" }, rows: [] });
        field.value = "1981";
        field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
    }""")
    expect(open_bin(page)).to_contain_text("Überschrieben: Rechner (DWZ 1987")
    expect(page.get_by_label("Deine DWZ")).to_have_value("1600")


def test_undo_works_where_the_browser_stores_nothing(open_page):
    refuse = "() => { throw new DOMException('no', 'SecurityError') }"
    page = open_page(before=f"Storage.prototype.setItem = IDBFactory.prototype.open = {refuse}")
    page.get_by_label("Deine DWZ").fill("1600")
    from_menu(page, "Leeren")
    from_menu(page, "Rückgängig")
    expect(rating(page)).to_have_text("1600")
