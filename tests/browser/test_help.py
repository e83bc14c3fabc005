"""The help is reached from each view, also offline, and names only what the site has."""

import re
from html import unescape
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import harness

ROOT = Path(__file__).parents[2]


def test_it_quotes_only_words_that_the_site_shows():
    shown = [ROOT / "site/index.html", *(ROOT / "pydwz/ui").rglob("*.html")]
    shown.append(ROOT / "pydwz/ui/forecast/controls.py")
    site = " ".join(path.read_text(encoding="utf-8") for path in shown)
    text = unescape((ROOT / "site/help.html").read_text(encoding="utf-8"))
    quoted = [de or en for de, en in re.findall("„([^“]+)“|“([^”]+)”", text)]
    assert len(quoted) > 60
    assert [words for words in quoted if not re.search(f'[">]{re.escape(words)}["<]', site)] == []


def test_it_opens_offline_in_the_readers_language_and_leads_back(site, open_page, axe):
    with harness.serve(site) as host:
        options = {"service_workers": "allow", "viewport": harness.PHONE}
        page = open_page(url=f"{host.url}#view=season&lang=en", allow=[host.url], **options)
        expect(page.get_by_test_id("offline-ready")).to_be_visible(timeout=60_000)
        page.reload()
        page.get_by_role("button", name="Add a person").wait_for()
    page.get_by_role("link", name="Help").click()
    expect(page.get_by_role("heading", name="Follow a league")).to_be_visible()
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    page.get_by_role("button", name="Deutsch").click()
    page.get_by_role("link", name="Zu den Turnieren").first.click()
    expect(page.get_by_role("link", name="Turniere")).to_have_attribute("aria-current", "page")
