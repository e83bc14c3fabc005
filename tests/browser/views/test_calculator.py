"""The calculator as a player uses it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.rules import official_cases

ADULT = "dwz=1600-20&born=1980&end=2026-12-01"
AFTER_A_DOUBLE_TAP = 500


def rating(page):
    return page.get_by_test_id("new-rating")


def opponent(page, number):
    return page.get_by_label("DWZ des Gegners").nth(number)


def rows(page):
    return page.locator("#games li").evaluate_all(
        """rows => rows.map(row => row.querySelector("textarea").value +
            (row.querySelector('[aria-pressed="true"]')?.value ?? ""))"""
    )


def from_menu(page, name):
    page.locator("#calculator [data-opens=menu]").click()
    page.locator("#menu").get_by_role("button", name=name).first.click()


def remove(page, number):
    row = page.locator("#games li").nth(number)
    row.get_by_role("button", name="Mehr zur Partie").click()
    return row.get_by_role("button", name="Löschen")


def paste(field, text):
    field.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.focus()
    field.page.keyboard.press("Control+v")


@pytest.fixture(scope="module")
def phone(open_shared_page):
    permissions = ["clipboard-read", "clipboard-write"]
    return open_shared_page(viewport=harness.PHONE, has_touch=True, permissions=permissions)


@pytest.fixture
def page(phone):
    """The shared page with an adult of 1600 and no games."""
    phone.evaluate("location.hash = 'dwz=1111&lang=de'")
    expect(rating(phone)).to_have_text("1111")
    phone.evaluate(f"location.hash = '{ADULT}'")
    expect(rating(phone)).to_have_text("1600")
    return phone


def test_rating_enter_result_and_on_to_the_next_row(page):
    opponent(page, 0).focus()
    page.keyboard.type("1750\n11500\n01600\n51400\nk1800\n\n")
    expect(opponent(page, 5)).to_be_focused()
    assert rows(page) == ["1750g", "1500v", "1600r", "1400k", "1800", ""]
    expect(rating(page)).to_have_text("1602")
    expect(page.locator("#games .more b")).to_have_text(["+20", "−18", "±0", "", "", ""])
    expect(page.locator(".why").first).to_have_text("0,298 Punkte erwartet")


def test_a_draw_may_be_typed_as_a_fraction(page):
    opponent(page, 0).focus()
    page.keyboard.type("1750\n0,51620\n0.51800\n1/21500\n1,01400\n01555\n5")
    assert rows(page) == ["1750r", "1620r", "1800r", "1500g", "1400v", "1555r", ""]


def test_an_unrated_opponent_has_a_button(page):
    page.get_by_role("button", name="Gegner ohne DWZ").tap()
    page.keyboard.type("1")
    expect(page.locator(".why").first).to_have_text("zählt nicht: Gegner ohne DWZ")
    page.emulate_media(media="print")
    printed = page.locator("#games .results button:visible").all_inner_texts()
    page.emulate_media(media="screen")
    assert printed == ["1"]


def test_tapping_results_keeps_the_number_pad(page):
    opponent(page, 0).tap()
    page.keyboard.type("1750")
    page.get_by_role("button", name="1, Sieg").first.tap()
    expect(opponent(page, 1)).to_be_focused()
    expect(opponent(page, 1)).to_have_attribute("inputmode", "numeric")
    expect(rating(page)).to_have_text("1620")
    page.wait_for_timeout(AFTER_A_DOUBLE_TAP)
    page.get_by_role("button", name="1, Sieg").first.tap()
    expect(rating(page)).to_have_text("1600")


def test_a_double_tap_sets_a_result_and_leaves_the_keyboard_working(page):
    opponent(page, 0).fill("1750")
    page.get_by_role("button", name="1, Sieg").first.dblclick()
    # The new row comes to lie under the finger.
    page.get_by_role("button", name="Gegner ohne DWZ").dblclick()
    page.keyboard.type("0")
    assert rows(page) == ["1750g", "ov", ""]


def test_slips_at_the_keyboard_and_on_the_screen_do_no_harm(page):
    page.get_by_label("Deine DWZ").fill("1600-30")
    page.keyboard.type("\n")
    expect(page.get_by_label("Geburtsjahr")).to_be_focused()
    page.get_by_role("button", name="1, Sieg").first.tap()
    expect(page.locator(".why").first).to_contain_text("Gegner ohne DWZ")
    opponent(page, 0).tap()
    page.keyboard.type("1750\n1\n1500g")
    page.get_by_role("button", name="0, Niederlage").nth(1).tap()
    expect(rating(page)).to_have_text("1602")
    expect(opponent(page, 1)).to_have_value("1500")
    assert rows(page) == ["1750g", "1500v", ""]


def test_typed_shorthand_counts_at_once_and_becomes_rows_on_enter(page):
    opponent(page, 0).focus()
    page.keyboard.type("1750g og 1500k", delay=20)
    expect(rating(page)).to_have_text("1620")
    expect(opponent(page, 0)).to_have_value("1750g og 1500k")
    page.keyboard.press("Enter")
    expect(opponent(page, 3)).to_be_focused()
    assert rows(page) == ["1750g", "og", "1500k", ""]


@pytest.mark.parametrize(
    "text", ["2344 g, 2238 r, ov, 1949 v", "DWZ\tErgebnis\n2344\t1\n2238\t0,5\n\t0\n1949\t0\n"]
)
def test_pasting_fills_the_rows(page, text):
    paste(opponent(page, 0), text)
    expect(page.locator("#games li")).to_have_count(5)
    assert rows(page) == ["2344g", "2238r", "ov", "1949v", ""]
    expect(page.locator("#pasted")).to_contain_text("4 Partien gelesen.")
    expect(page.get_by_label("Eingefügter Text")).to_have_value(text)
    page.locator(".undo", has_text="Eingefügt").get_by_role("button").click()
    expect(rating(page)).to_have_text("1600")
    assert rows(page) == [""]


def test_the_same_paste_twice_is_named_and_taken_back_once(page):
    step = ""
    for row in (0, 2):
        paste(opponent(page, row), "1750g 1500v")
        expect(page.locator("#games li")).to_have_count(row + 3)
        step = page.locator(f".undo:not([data-step='{step}'])").get_attribute("data-step")
    expect(page.locator("#pasted")).to_contain_text("Jetzt zählen sie doppelt")
    page.locator(".undo").get_by_role("button").dblclick()
    expect(page.locator("#pasted")).not_to_contain_text("doppelt")
    assert rows(page) == ["1750g", "1500v", ""]


def test_a_pasted_column_of_elos_goes_beside_the_games(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate(f"location.hash = '{ADULT}&elo=1600&games=1750g,1620r,1800v'")
    expect(page.locator("#games li")).to_have_count(4)
    elos = page.get_by_label("Elo des Gegners")
    paste(elos.first, "2088\n1700\n1905\n")
    expect(elos.nth(2)).to_have_value("1905")
    assert rows(page) == ["1750g", "1620r", "1800v", ""]
    fits = (
        "all => all.every(f => f.scrollHeight <= f.clientHeight && f.scrollWidth <= f.clientWidth)"
    )
    assert page.locator("#games textarea").evaluate_all(fits)
    assert not harness.scrolls_sideways(page)
    page.set_viewport_size(harness.PHONE)


def test_a_bad_entry_is_marked_and_kept(page):
    opponent(page, 0).fill("17<b>0g")
    expect(opponent(page, 0)).to_have_accessible_description(
        "„17<b>0g“ ist weder eine Wertungszahl noch ein Ergebnis. Beispiel: 1750g 1620r 1800v"
    )
    expect(opponent(page, 0)).to_have_value("17<b>0g")
    expect(rating(page)).to_have_count(0)
    opponent(page, 0).fill("1750g")
    expect(rating(page)).to_have_text("1620")
    expect(page.locator("p.error")).to_have_count(0)


def test_an_old_dwz_is_refused_and_its_uplift_offered(page):
    page.get_by_label("Deine DWZ").fill("900")
    page.get_by_role("button", name="1300-21 übernehmen").click()
    expect(rating(page)).to_have_text("1300")
    expect(page.get_by_label("Index")).to_have_value("21")
    expect(page.locator("p.error")).to_have_count(0)


def test_the_offer_follows_the_index(page):
    page.get_by_label("Index").fill("")
    page.get_by_label("Deine DWZ").fill("950")
    expect(page.get_by_role("button", name="1350 übernehmen")).to_be_visible()
    page.get_by_label("Index").fill("2")
    page.get_by_role("button", name="1350-3 übernehmen").click()
    expect(rating(page)).to_have_text("1350")
    expect(page.get_by_label("Index")).to_have_value("3")


def test_an_elo_typed_into_an_uplifted_row_leaves_it_uplifted(page):
    page.get_by_label("Deine DWZ").fill("2200-30")
    opponent(page, 0).fill("950g")
    page.get_by_role("button", name="1350 übernehmen").click()
    expect(opponent(page, 0)).to_have_value("1350")
    opponent(page, 0).fill("1350/1500v")
    expect(rating(page)).to_have_text("2175")
    expect(page.locator("#unlifted")).to_be_empty()


def test_first_dwz_with_carried_games(page):
    page.get_by_label("Deine DWZ").fill("")
    expect(page.get_by_role("button", name="Frühere Partien")).to_be_visible()
    page.get_by_label("Noch keine DWZ").check()
    opponent(page, 0).fill("1500r 1500r 1500r")
    expect(page.locator("#headline")).to_contain_text("2 Partien gegen Gegner mit DWZ")
    page.get_by_label("Restpartien: DWZ").fill("1.3.2026: 1500g 1500v")
    expect(rating(page)).to_have_text("1620")
    page.keyboard.press("Enter")
    dates = page.get_by_label("Gespielt bis")
    expect(dates).to_have_count(3)
    dates.first.fill("2023-11-02")
    expect(page.locator("#earlier .why").nth(1)).to_contain_text("älter als zwei Jahre")
    expect(rating(page)).to_have_count(0)


def test_the_example_is_ones_own_to_type_over_and_the_look_up_a_plain_link(open_page):
    page = open_page(ADULT)
    expect(page.locator("#linked")).to_be_visible()
    look_up = page.get_by_role("link", name="Beim DSB nachschlagen")
    expect(look_up).to_be_hidden()
    from_menu(page, "Leeren")
    expect(look_up).to_have_attribute("href", "https://www.schachbund.de/dwz-spieler.html")
    page.get_by_role("button", name="Beispiel laden").click()
    expect(page.locator("#games li")).to_have_count(8)
    expect(rating(page)).to_be_visible()
    expect(page.locator("#linked")).to_be_hidden()
    expect(page.locator(".remark").first).to_have_text("Adler")
    from_menu(page, "Was zählt?")
    expect(page.locator("#guide")).to_contain_text("90 Minuten")


def test_an_assumption_stands_beside_the_result_and_leads_to_its_field(page):
    page.get_by_label("Geburtsjahr").fill("")
    expect(page.locator("#heading")).to_contain_text("Annahme: erwachsen")
    page.evaluate(f"location.hash = '{ADULT}&elo=1600&games=/1700g'")
    page.get_by_role("button", name="Elo-K 20").click()
    expect(page.get_by_label("K", exact=True)).to_be_focused()


def test_a_row_without_a_result_is_the_next_game(page):
    page.get_by_role("button", name="Gegner noch offen").click()
    win = page.get_by_role("button", name="1, Sieg").first
    expect(win).to_have_attribute("data-outcome", "+14")
    opponent(page, 0).tap()
    page.keyboard.type("1750")
    expect(win).to_have_attribute("data-outcome", "+20")
    assert rows(page) == ["1750", ""]
    page.get_by_label("Dein Ziel").fill("1610")
    expect(page.locator("#goal-dwz")).to_contain_text("einen Sieg")
    page.evaluate(f"location.hash = '{ADULT}&next=1750'")
    expect(page.locator("#goal-dwz")).to_contain_text("Für DWZ 1600 brauchst du noch ein Remis")
    assert rows(page) == ["1750", ""]


def test_elo_beside_the_dwz_and_alone(page):
    from_menu(page, "Elo mitrechnen")
    page.keyboard.type("1600")
    opponent(page, 0).focus()
    page.keyboard.type("1750\n1700\n1")
    expect(rating(page)).to_have_text("1620")
    expect(page.get_by_test_id("new-elo")).to_have_text("1613")
    page.evaluate("location.hash = 'elo=1600&k=20&games=1700v'")
    expect(rating(page)).to_have_text("1593")


def test_copy_link_remove_clear_and_undo(page, server):
    opponent(page, 0).fill("1750g 1500v")
    from_menu(page, "Link kopieren")
    expect(page.locator("#notices")).to_contain_text("Kopiert")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{server.url}index.html#{ADULT}&games=1750g,1500v&result=DWZ_1602_2_")
    remove(page, 1).click()
    expect(rating(page)).to_have_text("1620")
    from_menu(page, "Leeren")
    expect(rating(page)).to_have_count(0)
    assert rows(page) == [""]
    page.locator(".undo", has_text="Geleert").get_by_role("button").click()
    expect(rating(page)).to_have_text("1620")


def test_a_shared_link_shows_the_senders_figure_only_for_the_senders_inputs(
    page, open_page, server
):
    opponent(page, 0).fill("1750v")
    page.get_by_role("button", name="Teilen").click()
    expect(page.locator("#share canvas")).to_be_visible()
    link = page.locator(".share-preview p").inner_text().split()[-1]
    page.keyboard.press("Escape")

    friend = open_page(url=f"{server.url}{harness.BLANK}")
    friend.context.route("**/parts/wasm*", lambda route: None)
    sent = friend.get_by_test_id("sent-rating")

    def shows(address):
        friend.goto(f"{server.url}{harness.BLANK}")
        friend.goto(address)
        friend.wait_for_function("() => history.state?.entries")
        return sent.all_text_contents()

    for old, new in [
        ("1750v", "1750g"),
        ("_1592", "_1992"),
        ("born=1980&", ""),
        ("#", "#first=1&"),
    ]:
        assert shows(link.replace(old, new)) == []
    assert shows(f"{link}&theme=dark") == ["1592"]
    expect(friend.locator("#calculator .band")).to_contain_text("laut Absender")
    expect(friend.get_by_role("button", name="Beispiel laden")).to_be_hidden()
    expect(friend.locator("#headline .change")).to_have_text("−8")
    friend.get_by_label("Geburtsjahr").fill("2015")
    expect(sent).to_have_count(0)
    assert shows(link) == ["1592"]
    friend.context.unroute("**/parts/wasm*")
    expect(rating(friend)).to_have_text("1592")
    expect(friend.locator("#calculator .band")).not_to_contain_text("laut Absender")


def test_a_double_tap_removes_one_game_and_undo_goes_back_step_by_step(page):
    page.evaluate(f"location.hash = '{ADULT}&games=1750g,1620r,1800v'")
    expect(rating(page)).to_have_text("1614")
    remove(page, 0).dblclick()
    assert rows(page) == ["1620r", "1800v", ""]
    from_menu(page, "Leeren")
    for expected, step in ((3, "Geleert"), (4, "Partie gelöscht")):
        from_menu(page, f"Rückgängig {step}")
        expect(page.locator("#games li")).to_have_count(expected)
    expect(rating(page)).to_have_text("1614")


def test_the_official_dwz_is_explained_once_the_fold_is_opened(page, server):
    page.evaluate(f"location.hash = '{ADULT}&games=1750g'")
    expect(rating(page)).to_have_text("1620")
    assert not [path for path, _ in server.sent if "difference" in path]
    fold = page.get_by_text("Warum ist die offizielle DWZ anders?")
    fold.click()
    page.get_by_label("Offiziell neu").fill("1629")
    expect(page.get_by_test_id("difference")).to_contain_text("1629 liegt 9 über 1620")
    # A win against 1570 gives 1613.
    page.get_by_label("Offiziell neu").fill("1613")
    expect(page.locator("#difference ol")).to_contain_text("1570")
    expect(page.locator("#difference ol")).not_to_contain_text("Juni 2026")
    page.get_by_label("Offiziell neu").fill("1629")
    page.get_by_label("Offiziell alt").fill("16x")
    expect(page.get_by_label("Offiziell alt")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Offiziell alt").fill("1610")
    expect(page.locator("#difference tr").last.locator("td")).to_have_text(["+9", "1629"])
    page.get_by_label("Geburtsjahr").fill("x")
    expect(page.locator("#difference-why")).to_have_text("Prüf bitte die markierte Eingabe.")
    expect(page.get_by_test_id("difference")).to_be_hidden()
    fold.click()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_accessible_and_in_view_on_a_phone(page, axe, scheme):
    page.emulate_media(color_scheme=scheme)
    page.evaluate(f"location.hash = 'dwz=1500&elo=1600&games={'1750/1700g,1400v,og,' * 5}1500k'")
    expect(page.locator("#announcement")).to_contain_text("Neue Elo 1664, +64.")
    page.locator("#calculator .fold:not(#ahead)").evaluate_all("all => all.map(d => d.open = 1)")
    from_menu(page, "Alte und neue Regeln")
    expect(page.locator("#comparison")).to_contain_text("Näherung")
    assert axe(page) == []
    page.keyboard.press("Escape")
    remove(page, 0)
    opponent(page, 15).focus()
    expect(rating(page)).to_be_in_viewport()
    assert not harness.scrolls_sideways(page)
    page.evaluate("scrollTo(0, 0)")
    assert axe(page) == []


def test_english_keeps_the_input(page):
    opponent(page, 0).fill("1750g")
    from_menu(page, "English")
    expect(page.locator(".why").first).to_have_text("0.298 points expected")
    expect(page.get_by_label("Opponent's DWZ").nth(0)).to_have_value("1750")
    expect(page.get_by_label("Your DWZ")).to_have_value("1600")
    from_menu(page, "Deutsch")
    expect(page.get_by_label("DWZ des Gegners")).to_have_count(2)


def test_undo_outlives_a_change_of_language(page):
    from_menu(page, "Leeren")
    expect(page.locator(".undo")).to_be_visible()
    from_menu(page, "English")
    from_menu(page, "Undo")
    expect(rating(page)).to_have_text("1600")


def test_nothing_typed_during_loading_or_before_a_reload_is_lost(open_page, server):
    page = open_page(url=f"{server.url}{harness.BLANK}")
    held = []
    page.context.route("**/parts/wasm*", lambda route: held.append(route))
    page.goto(f"{server.url}index.html")
    page.get_by_label("Deine DWZ").focus()
    page.keyboard.type("1600\n20\n1980\n1750\n11500k og\n17")
    expect(page.locator("#status progress")).to_be_visible()
    expect(rating(page)).to_have_count(0)
    page.context.unroute("**/parts/wasm*")
    expect(rating(page)).to_have_text("1620")
    expect(page.locator("#games li")).to_have_count(5)
    page.keyboard.type("x")
    harness.reload(page)
    expect(page.locator("p.error")).to_contain_text("17x")
    assert rows(page) == ["1750g", "1500k", "og", "17x", ""]
    expect(page.get_by_label("Geburtsjahr")).to_have_value("1980")


def test_the_official_cases_hold_in_the_built_site(phone):
    names = ("wo2026_example", "official_2026", "official_pre2026")
    passed = harness.run_python(
        phone,
        "scope = {'__file__': 'tests/rules/official_cases.py'}\n"
        "exec(compile(source, 'cases', 'exec', optimize=0), scope)\n"
        "scope['load'] = lambda name: __import__('json').loads(cases[name])\n"
        "result = [case() or case.__name__ for case in scope['ALL']]",
        source=Path(official_cases.__file__).read_text(encoding="utf-8"),
        cases={name: json.dumps(official_cases.load(name)) for name in names},
    )
    assert passed == [case.__name__ for case in official_cases.ALL]
