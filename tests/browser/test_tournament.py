"""The tournament view, used as a player and as a director would."""

import json

import pytest
from playwright.sync_api import expect

from pydwz import dwz, formats
from tests.browser import harness
from tests.formats import event_files as files

# An adult with 1600-20 beats 1750 and has a game pending: 1620 so far.
TABLE = [
    ["Nr.", "Name", "TWZ", "1.Rd", "2.Rd"],
    ["1", "Müller, Mia", "1600", "2w1", "3s"],
    ["2", "<img src=x onerror=alert(1)>", "1750", "1s0", "4w-"],
    ["3", "=1+1", "1500", "4w½", "1w"],
    ["4", "Faber, Ida", "", "3s½", "2s+"],
]
PASTE = """([html, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def shared_page(open_shared_page):
    permissions = ["clipboard-read", "clipboard-write"]
    return open_shared_page(
        "view=tournament&lang=en", viewport=harness.PHONE, permissions=permissions
    )


@pytest.fixture
def page(shared_page):
    shared_page.set_viewport_size(harness.PHONE)
    shared_page.evaluate("location.hash = 'view=tournament&lang=en'")
    press(shared_page, "Erase all data")
    press(shared_page, "Yes, erase all")
    expect(shared_page.locator(".invitation")).to_be_visible()
    expect(shared_page.locator("main").get_by_role("button", name="Erase all data")).to_be_visible()
    return shared_page


def press(page, name):
    page.locator("main").get_by_role("button", name=name, exact=True).click()


def give(page, **contents):
    picked = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        for name, content in contents.items()
    ]
    page.locator("#files").set_input_files(picked)


def enter(page, selector, text):
    page.locator(selector).fill(text)
    page.locator(selector).press("Enter")


def new_rating(page, seat):
    return page.locator(f"#row-{seat} .new")


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path().read_bytes()


def paste_table(page):
    page.evaluate(PASTE, [files.html(TABLE), "the plain text has lost its columns"])
    expect(new_rating(page, 0)).to_have_text("–")
    press(page, "Yes, DWZ")
    expect(new_rating(page, 0)).to_have_text("1620*")


def test_a_player_pastes_taps_and_corrects_what_was_assumed(page, axe):
    assert axe(page) == []
    paste_table(page)
    page.get_by_role("button", name="Müller, Mia").press("Enter")
    card = page.locator(".player-card")
    expect(card).to_contain_text("<img src=x onerror=alert(1)>")
    page.locator("#tournament").get_by_text("How this came about").click()
    expect(card).to_contain_text("R0 = 1600")
    enter(page, "#own-born-0", "20x")
    expect(card.locator(".error")).to_contain_text("whole number")
    enter(page, "#own-born-0", "1980")
    enter(page, "#own-index-0", "1")
    expect(new_rating(page, 0)).to_have_text("1642")  # 1600 + 60 · (1 − 0.298)
    press(page, "Loss")
    expect(new_rating(page, 0)).to_have_text("1604")  # 1600 + 60 · (1 − 0.298 − 0.638)
    expect(page.locator("#row-0")).to_contain_text("tried out")
    page.get_by_text("Games left out").click()
    page.get_by_text("Games carried forward").click()
    expect(page.locator("#fold-left-out")).to_contain_text("forfeit")
    expect(page.locator("#fold-carried")).to_contain_text("Faber, Ida: ½ against 1500")
    expect(page.get_by_role("img", name="Gains and losses")).to_be_visible()
    assert not harness.scrolls_sideways(page)
    assert axe(page) == []
    press(page, "Undo")
    expect(new_rating(page, 0)).to_have_text("1642")


def test_work_survives_a_failed_import_and_a_reload_until_it_is_erased(page):
    paste_table(page)
    give(page, broken=b"Nr;Name;DWZ;1\n1;A;1500;2w1\n2;B;1500;1s1")
    expect(page.locator("#questions")).to_contain_text("Contradiction in round 1")
    page.wait_for_timeout(500)
    page.reload()
    expect(new_rating(page, 0)).to_have_text("1620*", timeout=60_000)
    press(page, "Erase all data")
    press(page, "Yes, erase all")
    expect(page.locator(".panel-notice")).to_have_text("All data is erased.")
    stored = "import(new URL('js/device.js', location)).then((device) => device.load('tournament'))"
    assert page.evaluate(stored) is None


def test_outputs_keep_names_as_text_and_years_of_birth_to_themselves(page):
    paste_table(page)
    page.set_viewport_size(harness.DESKTOP)
    enter(page, "#cell-born-0", "1983")
    press(page, "Müller, Mia")
    expect(page.locator("#own-born-0")).to_have_value("1983")
    table = download(page, "CSV for Excel").decode("utf-8-sig")
    assert "'=1+1;1500;" in table and "1983" not in table
    press(page, "Copy for a club site")
    expect(page.locator(".panel-notice")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "&lt;img" in copied and "1983" not in copied
    page.emulate_media(media="print")
    expect(new_rating(page, 0)).to_be_visible()
    expect(page.locator("#tournament input:visible")).to_have_count(0)
    page.emulate_media(media="screen")
    file = download(page, "Save the event")
    assert json.loads(file)["players"][0]["born"] == 1983
    press(page, "New event")
    expect(page.locator(".invitation")).to_be_visible()
    give(page, saved=file)
    expect(new_rating(page, 0)).to_have_text("1620*")
    assert download(page, "Save the event") == file


def test_every_format_is_read_in_the_browser_as_on_the_command_line(page):
    event = files.swiss()
    contents = files.every_format(event) | {"pgn": files.pgn(event).encode("cp1252")}
    for content in [*contents.values(), files.xml(event).encode()]:
        give(page, one=content, members=files.dsb_list(event))
        read = formats.read(content, files.dsb_list(event)).tournament
        first = next(iter(dwz.evaluate(read, today=files.END).players.values()))
        enter(page, "#end", "2026-12-01")
        expect(new_rating(page, 0)).to_have_text(str(first.new))
        press(page, "New event")
        expect(page.locator(".invitation")).to_be_visible()


def test_doubts_uplift_elo_teams_and_order(page, axe):
    players = [
        {"id": "1", "name": "Adler, Mia", "dwz_unknown": True, "team": "Ulm", "elo": 1600},
        {"id": "2", "name": "Groß, Uwe", "dwz": 900, "team": "Aalen", "elo": 1700},
    ]
    games = [{"white": "1", "black": "2", "result": "1:0"}]
    event = {
        "format": "pydwz",
        "version": 1,
        "end": "2026-12-01",
        "players": players,
        "games": games,
    }
    namesakes = [files.member(f"NU{n}", "Adler, Mia", 1980 + n, 1600 + n, 20) for n in (0, 1)]
    members = files.delimited([files.LIST_HEADER, *namesakes], ",")
    give(page, event=json.dumps(event).encode(), members=members.encode())
    expect(page.locator("#questions")).to_contain_text("1300")
    assert axe(page) == [] and not harness.scrolls_sideways(page)
    press(page, "Adler, Mia · 1980 · 12345 · 1600")
    press(page, "Yes, uplift all")
    expect(page.locator("#row-1 td").first).to_have_text("1300")
    expect(page.locator("#row-0 td").first).to_have_text("1600")
    press(page, "Elo")
    expect(new_rating(page, 0)).to_have_text("1613*")
    press(page, "Adler, Mia")
    expect(page.locator(".player-card")).to_contain_text("New Elo")
    page.locator("#sort-old").click()
    expect(page.locator("[data-action=player]").first).to_contain_text("Groß")
    page.locator("#team").select_option("Ulm")
    expect(page.locator("[data-action=player]")).to_have_count(1)
    page.locator("#search").fill("gross")
    expect(page.get_by_text("Nobody found.")).to_be_visible()


def test_a_club_event_is_typed_into_a_cross_table(page, axe):
    press(page, "Type it in")
    enter(page, "#entry-dwz-0", "1600-20")
    enter(page, "#entry-born-0", "1980")
    enter(page, "#entry-dwz-1", "1750")
    page.locator("#cross-1-0").select_option("0:1")
    expect(page.locator("#cross-0-1")).to_have_value("1:0")
    expect(new_rating(page, 0)).to_have_text("1620")
    for count in range(5, 10):
        press(page, "Add a player")
        expect(page.locator(".entries li")).to_have_count(count)
    assert axe(page) == [] and not harness.scrolls_sideways(page)
    press(page, "Return leg")
    expect(page.locator("#cross-1-0")).to_have_value("")
    page.locator("#cross-0-1").select_option("1:0")
    expect(new_rating(page, 0)).to_have_text("1639")  # 1600 + 28 · 2 · (1 − 0.298)


def test_a_players_card_opens_in_the_calculator(page):
    card = (
        "Name\tAdler, Mia\nRating\t1600\n\nRd.\tName\tRtg\tPts.\tRes.\n1\tGroß, Uwe\t1750\t0\t1\n"
    )
    page.locator("#paste").fill(card)
    press(page, "Yes, DWZ")
    expect(page.get_by_test_id("new-rating")).to_have_text("1620")


def test_damaged_storage_is_reported_and_handed_out(page):
    record = json.dumps({"version": 1, "data": {"tournament": "half a file"}})
    store = (
        "text => import(new URL('js/device.js', location)).then((d) => d.save('tournament', text))"
    )
    page.evaluate(store, record)
    page.reload()
    assert b"half a file" in download(page, "Download what was found")


def test_a_phone_sorts_by_a_figure_and_keeps_numbers_whole(page):
    press(page, "See an example")
    expect(page.locator("#sort-points")).to_be_hidden()
    page.locator("#order").select_option("points")
    expect(page.locator("#sort-points")).to_be_visible()
    expect(page.locator(".everyone > tbody > tr").first).to_contain_text("Turm, Timo")  # 5 of 6
    press(page, "Turm, Timo")
    expect(page.locator(".player-card .figures td").first).to_have_css("white-space", "nowrap")
    assert not harness.scrolls_sideways(page)
