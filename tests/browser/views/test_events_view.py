"""The Events view on a phone, in a font that is wider than any phone's."""

from dataclasses import replace
from datetime import date, timedelta

from playwright.sync_api import expect

from pydwz.club import Club, add_event, dumps
from tests.browser import harness
from tests.forecast.made_up import all_play_all

NAMES = "Adler, Mia 1600-20 1980\nBrandt, Ben 1750-30\nSchimmelpfennig-Großkreutz, Maximilian 1500"


PAGES = {"prizes": ["Preise"], "more": ["Einstellungen"], "report": ["Exportieren", "Bericht"]}
COUNTING = """
window.taps = 0;
addEventListener("touchend", () => taps++, true);
navigator.canShare = () => true;
navigator.share = async (data) => void (window.shared = data);
"""


def wide_font(page):
    page.evaluate("document.documentElement.style.setProperty('--font', 'DejaVu Sans')")


def on_a_phone(open_page, **options):
    page = open_page("view=tournament", viewport=harness.PHONE, has_touch=True, **options)
    page.locator("#event-by-hand").wait_for()
    wide_font(page)
    return page


def button(page, name):
    return page.locator("#tournament").get_by_role("button", name=name).first


def scoring(page, board, words):
    return page.locator("#round .scoring").nth(board).get_by_role("radio", name=words)


def championship():
    """Twelve players with long names, whose third round is today."""
    told, today = all_play_all(12, rounds=2), date.today()
    names = (f"{letter}immelpfennig-Großkreutz, Maximilian" for letter in "BDFGHKLMNPRS")
    players = tuple(replace(p, name=name) for p, name in zip(told.players, names, strict=True))
    games = tuple(replace(g, date=today + timedelta(weeks=g.round - 3)) for g in told.games)
    name = "Vereinsmeisterschaft der Erwachsenen"
    return add_event(Club(), replace(told, name=name, players=players, games=games))[0]


def test_six_results_and_the_shared_standing_take_nine_taps(open_page, axe):
    saved = dumps(championship()).encode()
    page = on_a_phone(open_page, before=COUNTING)
    page.set_input_files("#import-files", {"name": "club.json", "mimeType": "", "buffer": saved})
    page.click("#import-apply")
    page.get_by_test_id("events").wait_for()
    page.get_by_role("link", name="Rechner").click()
    page.goto(page.url.partition("#")[0])

    page.get_by_role("link", name="Turniere").tap()
    page.get_by_role("link", name="Vereinsmeisterschaft").tap()
    expect(page.locator("#round h2").first).to_have_text("Runde 3", timeout=60_000)
    wide_font(page)
    results = enumerate(("1:0", "½", "0:1") * 2)
    boxes = [scoring(page, board, words).bounding_box() for board, words in results]
    assert boxes[-1]["y"] + boxes[-1]["height"] < page.locator(".dock:visible").bounding_box()["y"]
    # As fast as a finger, which does not wait for Python.
    for box in boxes:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert page.locator("#round :checked[type=radio]").count() == 6
    button(page, "Stand teilen").tap()
    page.wait_for_function("() => window.shared")
    assert page.evaluate("[taps, shared.files.length]") == [9, 1]
    assert "Maximilian" in page.evaluate("shared.text")
    expect(page.locator("#round-progress")).to_have_text("heute · 6 von 6")

    scoring(page, 0, "½").dblclick()
    expect(page.locator(".undo")).to_contain_text("½:½")
    page.locator(".undo button").click()
    expect(scoring(page, 0, "1:0")).to_be_checked()
    page.locator("#round .pairing > button").first.click()
    page.locator("#opened").wait_for()
    assert axe(page) == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not harness.scrolls_sideways(page)


def test_a_director_types_a_round_robin_and_corrects_it(open_page, axe):
    page = on_a_phone(open_page)
    button(page, "Neues Turnier").click()
    page.fill("#new-names", NAMES)
    assert axe(page) == []
    button(page, "Turnier anlegen").click()
    page.click("#round-after")
    expect(page.locator("#round .pairing").first).to_contain_text("Adler")
    scoring(page, 0, "1:0").click()
    expect(page.locator("#round-progress")).to_have_text("1 von 1")
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)

    page.click("#tab-ratings")
    expect(page.locator("#player-1")).to_contain_text("1620")
    button(page, "Adler, Mia").click()
    page.locator("#opened").wait_for()
    page.emulate_media(media="print")
    expect(page.get_by_role("heading", name="Adler, Mia")).to_be_visible()
    expect(page.locator("#player-2")).to_be_hidden()
    page.emulate_media(media="screen")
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
    harness.from_menu(page, "Rückgängig")
    expect(page.locator("#player-1")).to_contain_text("Adler")


def test_every_tab_fits_a_phone_and_is_accessible(open_page, axe):
    page = on_a_phone(open_page)
    page.emulate_media(color_scheme="dark")
    button(page, "Beispiel ansehen").click()
    page.wait_for_url("**tab=ratings")
    harness.until_python_rests(page)
    for tab in ("prizes", "more", "report", "table", "rounds", "ratings"):
        if tab in PAGES:
            harness.open_menu(page)
            for words in PAGES[tab]:
                page.locator(".sheet[open] .item", has_text=words).click()
        else:
            page.click(f"#tab-{tab}")
        page.locator(f".content[id$=-{tab}]").wait_for()
        page.evaluate("for (const d of document.querySelectorAll('.event .fold')) d.open = true")
        if tab == "ratings":
            page.locator("#slot-chart svg[version]").first.wait_for()
            expect(page.locator("#status")).to_be_hidden()
        harness.until_python_rests(page)
        assert not harness.scrolls_sideways(page), tab
        assert axe(page) == [], tab
        if tab in PAGES:
            page.get_by_role("link", name="Zurück").click()
            expect(page.locator("#tab-ratings")).to_have_attribute("aria-current", "true")
    page.click("#sort-change")
    assert "Gewinn" in page.evaluate("getComputedStyle(document.activeElement, ':before').content")
    page.get_by_role("link", name="Zurück").click()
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
    button(page, "SF Aalen").click()
    expect(page.locator("#line-up")).to_contain_text("SF Aalen")
    button(page, "SC Ulm").click()
    expect(page.locator("#home1")).to_have_value("Adler, Mia")
    page.fill("#home2", "Adler")
    button(page, "Aufstellung speichern").click()
    expect(page.locator("#line-up .refusal")).to_contain_text("Adler, Mia")
    page.click("#match-details > summary")
    page.fill("#match-score", "1,5:0,5")
    page.press("#match-score", "Enter")
    expect(page.locator("#round .outcome").first).to_have_text("1½ : ½")

    page.click("#tab-table")
    page.click("#to-plan")
    page.fill("#rules-match_points", "3-2-1")
    page.press("#rules-match_points", "Enter")
    page.get_by_role("link", name="Zurück").click()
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
    page.click("#open-import")
    page.fill("#import-text", "Nr;Name;DWZ;1;2\n1;Eck;1750;*;0\n2;Falk;1600;1;*")
    page.get_by_role("button", name="Lesen", exact=True).click()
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


def test_a_refusal_outlasts_a_late_keystroke_and_the_event_opens_at_its_top(open_page):
    page = on_a_phone(open_page)
    page.click("#event-by-hand")
    page.locator("#new-names").evaluate("""(names) => {
        for (names.value of ["Adl", "Adler"])
            names.dispatchEvent(new Event("input", {bubbles: true}));
        names.form.requestSubmit();
    }""")
    # Actions take turns, so the last keystroke has arrived once this one is drawn.
    page.locator(".refusal").wait_for(state="attached")
    page.select_option("#new-system", "swiss")
    page.locator("#new-rounds").wait_for()
    expect(page.locator(".refusal")).to_have_text("Nenne mindestens zwei Spieler.")
    page.fill("#new-names", "\n".join(f"{letter}ahn, Uwe 1500" for letter in "BDFGHKLMNPRS"))
    expect(page.locator(".refusal")).to_have_count(0)
    page.click("#new-further > summary")
    page.locator("#new-rated").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    button(page, "Turnier anlegen").click()
    button(page, "Runde 1 paaren").wait_for()
    page.wait_for_function("scrollY === 0")
