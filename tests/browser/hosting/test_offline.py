"""One visit is enough for use offline, and an update takes over only when it is whole."""

import shutil

from playwright.sync_api import expect

from pydwz.bundle import assemble, shell
from tests.browser import harness
from tests.browser.harness import CALCULATION

WAIT = {"timeout": 60_000}
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((go) => (worker.onstatechange = go));
    return Boolean(registration.waiting);
}"""
READ = """
import charset_normalizer, openpyxl, statistics
result = [str(charset_normalizer.from_bytes(b"Remis").best()), statistics.fmean([1, 2])]
"""


def test_everything_works_in_a_new_tab_without_the_server(site, open_page):
    with harness.serve(site) as host:
        first = open_page(url=host.url, allow=[host.url], service_workers="allow")
        expect(first.get_by_test_id("offline-ready")).to_be_visible(**WAIT)
        browser = first.context.new_cdp_session(first)
        assert browser.send("Page.getAppManifest")["errors"] == []
        errors = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
    page = first.context.new_page()
    first.close()
    page.goto(f"{host.url}#{CALCULATION}")
    expect(page.get_by_test_id("new-rating")).to_have_text("1620", **WAIT)
    expect(page.get_by_test_id("offline-ready")).to_be_visible()
    for view in ("tournament", "season"):
        page.goto(f"{host.url}#view={view}")
        expect(page.locator(f"#{view} .stage button:visible").first).to_be_visible(**WAIT)
    page.goto(f"{host.url}#{harness.SIMULATION}")
    expect(page.get_by_test_id("drift")).to_be_visible(**WAIT)
    page.goto(f"{host.url}#view=simulator&model=player&dwz=1600")
    expect(page.locator("#future .noUi-handle")).to_have_count(4, **WAIT)
    assert harness.run_python(page, READ) == ["Remis", 1.5]
    harness.from_menu(page, "Hilfe")
    expect(page.get_by_role("heading", name="Eine Liga verfolgen")).to_be_visible()


def test_an_update_is_fetched_whole_and_keeps_stored_data(open_page, tmp_path, monkeypatch):
    source, folder = tmp_path / "source", tmp_path / "site"
    shutil.copytree(shell.SHELL, source)
    monkeypatch.setattr(shell, "SHELL", source)
    assemble.build(folder)
    with harness.serve(folder) as host:
        page = open_page(url=host.url, allow=[host.url], service_workers="allow")
        page.get_by_label("Deine DWZ").fill("1777")
        expect(page.get_by_test_id("offline-ready")).to_be_visible(**WAIT)

        index, styles = source / "index.html", source / "css/base.css"
        index.write_bytes(index.read_bytes().replace(b"<footer>", b"<footer>Ausgabe 2"))
        styles.write_bytes(styles.read_bytes() + b"footer { z-index: 2; }\n")
        old_styles = (folder / "css/base.css").read_bytes()
        assemble.build(folder)
        new_styles = (folder / "css/base.css").read_bytes()

        # The upload breaks off before one file is replaced.
        (folder / "css/base.css").write_bytes(old_styles)
        assert not page.evaluate(UPDATE)
        page.goto(host.url + "index.html")
        expect(page.get_by_test_id("offline-ready")).to_be_visible()
        expect(page.locator("footer")).not_to_contain_text("Ausgabe 2")
        assert not page.evaluate(UPDATE)

        (folder / "css/base.css").write_bytes(new_styles)
        host.sent.clear()
        assert page.evaluate(UPDATE)
        assert {path for path, _ in host.sent} <= {"/sw.js", "/index.html", "/css/base.css"}
        expect(harness.open_menu(page).get_by_text("Neue Version laden")).to_be_visible()
        expect(page.locator("footer")).not_to_contain_text("Ausgabe 2")

    page.reload()
    expect(page.locator("footer")).to_contain_text("Ausgabe 2", **WAIT)
    expect(page.locator("footer")).to_have_css("z-index", "2")
    expect(page.get_by_label("Deine DWZ")).to_have_value("1777")
