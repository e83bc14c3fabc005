"""A club's page under a second host name, with the snippet that embed.html makes."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser import harness

SANDBOX = "allow-scripts allow-same-origin allow-downloads allow-forms allow-modals"
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
WAIT = {"timeout": 60_000}


@pytest.fixture(scope="module")
def maker(open_shared_page, server):
    return open_shared_page(url=f"{server.url}embed.html", viewport=harness.PHONE)


@pytest.fixture(scope="module")
def snippet(maker):
    maker.get_by_label("Hell oder dunkel").select_option("dark")
    maker.get_by_label("Vereinsfarbe").fill("#ffcc00")
    maker.get_by_text("Werte vorbelegen").click()
    maker.get_by_label("DWZ mit Index").fill("1600-20")
    maker.get_by_label("Turnierende").fill("2026-12-01")
    maker.get_by_label("Partien").fill("1750g")
    expect(maker.frame_locator("iframe").get_by_label("Deine DWZ")).to_have_value("1600-20")
    expect(maker.locator("iframe")).to_have_attribute("src", re.compile("games=1750g"))
    maker.wait_for_load_state("networkidle")
    return maker.get_by_label("HTML-Code").input_value()


def test_the_maker_is_accessible_and_keeps_text_as_text(maker, snippet, axe):
    assert axe(maker) == []
    assert not harness.scrolls_sideways(maker)
    maker.get_by_label("Partien").fill('"><script>')
    assert maker.get_by_label("HTML-Code").input_value().count("<script") == 1


def test_an_embed_costs_little_until_it_is_used(club, snippet, server):
    page = club(snippet)
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("button", name="Starten")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert sum(size for _, size in server.sent) < 50_000
    assert not page.workers

    frame.get_by_label("Geburtsjahr").fill("1980")
    expect(frame.get_by_test_id("new-rating")).to_have_text("1620", **WAIT)
    expect(frame.locator("html")).to_have_css("color-scheme", "dark")
    expect(frame.get_by_role("link", name="pydwz öffnen")).to_have_css("color", "rgb(255, 204, 0)")
    expect(frame.get_by_role("navigation")).to_be_hidden()
    height = frame.locator("body").evaluate(
        "(body) => Math.ceil(body.getBoundingClientRect().height)"
    )
    expect(page.locator("iframe")).to_have_css("height", f"{height}px")
    page.evaluate(
        """new Promise((heard) => {
            addEventListener("message", ({ source }) => source === window && heard());
            postMessage({ pydwz: "height", height: 5 }, "*");
        })"""
    )
    expect(page.locator("iframe")).to_have_css("height", f"{height}px")
    assert not [path for path, _ in server.sent if re.search(r"panel|sim|formats|sw\.js", path)]


def test_twice_on_one_page_sandboxed_and_without_storage(club, snippet):
    sandboxed = snippet.replace("<iframe", f'<iframe sandbox="{SANDBOX}"')
    season = re.sub(r'#[^"]*', "#view=season&embed=1", sandboxed)
    page = club(sandboxed.replace("1750g", "1750v") + season, before=NO_STORAGE)
    first, second = (page.frame_locator("iframe").nth(number) for number in (0, 1))
    first.get_by_role("button", name="Starten").click()
    expect(first.get_by_test_id("new-rating")).to_have_text("1592", **WAIT)
    assert len(page.workers) == 1
    second.get_by_role("button", name="Starten").click()
    expect(second.get_by_text("speichert hier nichts").first).to_be_visible(**WAIT)
    expect(first.get_by_test_id("new-rating")).to_have_text("1592")


@pytest.mark.parametrize(
    "script",
    [
        "<script>{code}</script>",
        '<script defer src="joined.js"></script><script async src="joined.js"></script>',
        '<script type="module" src="joined.js"></script>',
        '<script defer src="data:text/javascript,{quoted}"></script>',
    ],
    ids=["inlined", "joined and twice", "module", "data"],
)
def test_the_script_fits_only_its_frames_wherever_it_is_moved(
    club, snippet, site, tmp_path, script
):
    code = (site / "fit.js").read_text(encoding="utf-8")
    (tmp_path / "joined.js").write_text(f"var before = 1;{code}var after = 2;", encoding="utf-8")
    (tmp_path / "map.html").write_text(
        '<script>onmessage = () => parent.postMessage({ pydwz: "height", height: 5 }, "*")</script>'
    )
    frames = snippet.partition("<script")[0] + '<iframe id="map" src="map.html"></iframe>'
    page = club(script.format(code=code, quoted=quote(code)) + frames)
    expect(page.locator("iframe").first).not_to_have_css("height", "900px", **WAIT)
    page.evaluate(
        """new Promise((heard) => {
            addEventListener("message", ({ source }) => source === frames[1] && heard());
            frames[1].postMessage("", "*");
        })"""
    )
    expect(page.locator("#map")).to_have_css("height", "150px")


def test_too_tight_a_sandbox_is_named(club, snippet):
    page = club(snippet.replace("<iframe", '<iframe sandbox="allow-scripts"'))
    expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("allow-same-origin")
    page.close()
    page.problems.clear()


def test_the_whole_site_opens_with_the_entries_and_language_of_an_embed(club, snippet):
    page = club(snippet.replace("lang=de", "lang=en").replace("1750g", "1750v"))
    frame = page.frame_locator("iframe")
    frame.get_by_label("Year of birth").fill("1980")
    frame.get_by_role("button", name="1, win").first.click()
    expect(frame.get_by_test_id("new-rating")).to_have_text("1620", **WAIT)
    frame.locator("html").evaluate("() => localStorage.setItem('mark', 'in the frame')")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open pydwz").click()
    whole = opened.value
    expect(whole.get_by_test_id("new-rating")).to_have_text("1620", **WAIT)
    expect(whole.get_by_label("Year of birth")).to_have_value("1980")
    expect(whole.get_by_role("navigation")).to_be_visible()
    assert whole.evaluate("localStorage.getItem('mark')") is None


def test_the_licences_leave_the_embed_in_place_and_lead_back(club, snippet, axe):
    page = club(snippet.replace("lang=de", "lang=en"), viewport=harness.PHONE)
    frame = page.frame_locator("iframe")
    expect(frame.locator("#licences")).to_have_attribute("target", "_blank")
    with page.context.expect_page() as opened:
        harness.from_menu(frame, "Licences")
    licences = opened.value
    expect(licences.get_by_text("the pydwz contributors")).to_be_visible()
    expect(frame.get_by_label("Year of birth")).to_be_visible()
    assert axe(licences) == []
    assert not harness.scrolls_sideways(licences)
    licences.get_by_role("link", name="Back").click()
    expect(licences.get_by_label("Year of birth")).to_be_visible()


def test_a_frame_without_the_mark_is_fitted_only_from_a_known_host(club, snippet, site):
    frame, script = snippet.replace(' data-pydwz=""', "").split("\n")
    page = club(f"<script>{(site / 'fit.js').read_text(encoding='utf-8')}</script>{frame}")
    page.evaluate(
        """new Promise((heard) => {
            addEventListener("message", heard);
            setInterval(() => frames[0].postMessage("pydwz-height?", "*"), 50);
        })"""
    )
    expect(page.locator("iframe")).to_have_css("height", "900px")
    page.add_script_tag(url=re.search('src="(.*?)"', script)[1])
    expect(page.locator("iframe")).not_to_have_css("height", "900px")
