"""The help is reached from each view, and names only what the site has."""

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


def test_it_opens_beside_an_embed_in_its_language_and_leads_to_the_views(open_page, axe):
    embed = open_page("view=season&lang=en&embed=1", viewport=harness.PHONE)
    expect(embed.locator("#help")).to_have_attribute("target", "_blank")
    with embed.context.expect_page() as opened:
        harness.from_menu(embed, "Help")
    page = opened.value
    embed.close()
    expect(page.get_by_role("heading", name="Follow a league")).to_be_visible()
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    page.get_by_role("button", name="Deutsch").click()
    page.get_by_role("link", name="Zu den Turnieren").first.click()
    expect(page.get_by_role("link", name="Turniere")).to_have_attribute("aria-current", "page")
