"""A running copy hands on the site and the plugin as they were built."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser import harness


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: hash(archive.read(name)) for name in archive.namelist()}


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value.path()


@pytest.fixture
def host(tmp_path):
    with harness.serve(tmp_path) as running:
        yield running


def test_a_copy_of_a_copy_calculates_and_is_handed_on(host, open_page, server, site, tmp_path):
    first = download(open_page(url=f"{server.url}embed.html"), "Ordner herunterladen")
    assert contents(first) == contents(site / "pydwz-site.zip")
    with zipfile.ZipFile(first) as archive:
        archive.extractall(tmp_path)
    index, script = tmp_path / "pydwz/index.html", tmp_path / "pydwz/js/main.js"
    index.write_bytes(index.read_bytes().replace(b"</footer>", b"<p>Impressum</p></footer>"))
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))

    url = f"{host.url}pydwz/#{harness.CALCULATION}&lang=en"
    page = open_page(url=url, allow=[host.url], service_workers="allow")
    expect(page.get_by_test_id("new-rating")).to_have_text("1620", timeout=60_000)
    expect(page.get_by_test_id("offline-ready")).to_be_visible(timeout=60_000)
    harness.from_menu(page, "Embed on a club site")
    assert contents(download(page, "Download the folder")) == contents(first)
    plugin = download(page, "Download the WordPress plugin")
    assert contents(plugin) == contents(site / "pydwz-wordpress.zip")

    (tmp_path / "pydwz/icon-512.png").write_bytes(b"half an upload")
    page.get_by_role("button", name="Download the folder").click()
    expect(page.locator("#packing")).to_contain_text("icon-512.png is missing", timeout=60_000)
