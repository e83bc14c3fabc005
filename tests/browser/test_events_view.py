"""The Events view on a phone, in a font that is wider than any phone's."""

from playwright.sync_api import expect

from tests.browser import harness

NAMES = "Adler, Mia 1600-20 1980\nBrandt, Ben 1750-30\nSchimmelpfennig-Großkreutz, Maximilian 1500"


def on_a_phone(open_page):
    page = open_page("view=tournament", viewport=harness.PHONE, has_touch=True)
    page.locator("#event-by-hand").wait_for()
    page.evaluate("document.documentElement.style.setProperty('--font', 'DejaVu Sans')")
    return page


def button(page, name):
    return page.locator("#tournament").get_by_role("button", name=name).first


def test_a_director_types_a_round_robin_and_corrects_it(open_page, axe):
    page = on_a_phone(open_page)
    button(page, "Neues Turnier").click()
    page.fill("#new-names", NAMES)
    assert axe(page) == []
    button(page, "Turnier anlegen").click()
    page.click("#round-after")
    expect(page.locator("#round .pairing")).to_contain_text("Adler")
    page.click("#score-by")
    button(page, "1 : 0").click()
    expect(page.locator("#round .outcome")).to_have_text("1 : 0")
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)

    page.click("#tab-ratings")
    expect(page.locator("#player-1")).to_contain_text("1620")
    button(page, "Adler, Mia").click()
    page.click("#fold-edit-player > summary")
    page.fill("#player-dwz", "950-3")
    page.press("#player-dwz", "Enter")
    expect(page.locator("#player-form .refusal")).to_be_in_viewport()
    page.fill("#player-born", "14")
    expect(page.locator("#player-dwz")).to_have_value("950-3")
    page.fill("#player-dwz", "1600-3")
    page.press("#player-dwz", "Enter")
    expect(page.locator("#player-born")).to_have_value("2014")
    assert axe(page) == []

    page.click("#fold-leaving > summary")
    button(page, "Samt Partien entfernen").dblclick()
    harness.until_python_rests(page)
    page.reload()
    expect(page.get_by_test_id("tournament-table").locator("tbody tr")).to_have_count(
        2, timeout=60_000
    )
    button(page, "Rückgängig").click()
    expect(page.locator("#player-1")).to_contain_text("Adler")


def test_every_tab_fits_a_phone_and_is_accessible(open_page, axe):
    page = on_a_phone(open_page)
    page.emulate_media(color_scheme="dark")
    button(page, "Beispiel ansehen").click()
    for tab in ("table", "rounds", "prizes", "more", "ratings"):
        page.click(f"#tab-{tab}")
        expect(page.locator(f"#tab-{tab}")).to_have_attribute("aria-current", "true")
        page.evaluate(
            "for (const d of document.querySelectorAll('.folds > details')) d.open = true"
        )
        if tab == "ratings":
            page.locator("#slot-chart svg[version]").first.wait_for()
            expect(page.locator("#status")).to_be_hidden()
        harness.until_python_rests(page)
        assert not harness.scrolls_sideways(page), tab
        assert axe(page) == [], tab
    page.click("#tournament .back")
    expect(page.get_by_test_id("events")).to_contain_text("Beispiel-Open")


def test_a_captain_states_a_leagues_plan_and_is_asked_about_half_a_name(open_page, axe):
    page = on_a_phone(open_page)
    button(page, "Neues Turnier").click()
    page.select_option("#new-system", "league")
    page.fill("#new-teams", "SC Ulm\nSF Aalen\nTG Biberach\nSV Ehingen")
    page.fill("#new-boards", "2")
    button(page, "Turnier anlegen").click()
    button(page, "Aufstellung eintragen").click()
    page.fill("#home1", "Adler, Mia 1600")
    button(page, "Aufstellung speichern").click()
    expect(page.locator("#round")).to_contain_text("noch offen")
    button(page, "SC Ulm").click()
    page.fill("#home2", "Adler")
    button(page, "Aufstellung speichern").click()
    expect(page.locator("#line-up .refusal")).to_contain_text("Adler, Mia")
    page.click("#match-details > summary")
    page.fill("#match-score", "1,5:0,5")
    page.press("#match-score", "Enter")
    expect(page.locator("#round .outcome").first).to_have_text("1½ : ½")

    page.click("#tab-table")
    page.click("#fold-regulations > summary")
    page.fill("#rules-match_points", "3-2-1")
    page.press("#rules-match_points", "Enter")
    expect(page.get_by_test_id("team-table").locator("tbody b")).to_have_text(["3", "1", "0", "0"])
    expect(page.get_by_test_id("owed")).to_contain_text("Offene Kämpfe: 5")
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)


def test_back_leads_from_a_new_event_or_its_form_to_the_list(open_page):
    page = on_a_phone(open_page)
    button(page, "Neues Turnier").click()
    page.fill("#new-names", NAMES)
    button(page, "Turnier anlegen").click()
    page.wait_for_url("**tab=rounds")
    page.go_back()
    expect(page.get_by_test_id("events")).to_contain_text("3 Spieler")
    page.fill("#import-text", "Nr;Name;DWZ;1;2\n1;Eck;1750;*;0\n2;Falk;1600;1;*")
    button(page, "Lesen").click()
    page.click("#import-apply")
    page.wait_for_url("**tab=ratings")
    page.go_back()
    expect(page.get_by_test_id("events")).to_contain_text("2 Spieler")


def test_the_readers_load_ahead_of_the_first_file_without_a_download(open_page, server):
    page = on_a_phone(open_page)
    server.sent.clear()
    harness.until_python_rests(page)
    assert harness.run_python(page, "import sys; result = 'pydwz.formats.assembly' in sys.modules")
    assert [path for path, _ in server.sent if "/parts/" in path] == []


def test_the_progress_label_can_be_read_in_the_dark(open_page):
    page = open_page("view=tournament", color_scheme="dark")
    page.locator("#event-by-hand").wait_for()
    colour = page.evaluate("""async () => {
        (await import("./js/runtime/status.js")).draw({ state: "loading", loaded: 1, size: 2 });
        return getComputedStyle(document.querySelector(".status-loading span")).color;
    }""")
    assert colour == page.evaluate(
        "getComputedStyle(Object.assign(document.body.appendChild(document.createElement('p')),"
        " { className: 'primary' })).color"
    )
