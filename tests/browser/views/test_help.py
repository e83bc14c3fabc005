"""The help is reached from each view. tests/test_manual.py checks its words."""

from playwright.sync_api import expect

from tests.browser import harness


def test_it_opens_beside_an_embed_in_its_language_and_leads_to_the_views(open_page, axe):
    embed = open_page("view=season&lang=en&embed=1", viewport=harness.PHONE)
    expect(embed.locator("#help")).to_have_attribute("target", "_blank")
    with embed.context.expect_page() as opened:
        harness.from_menu(embed, "Help")
    page = opened.value
    embed.close()
    expect(page.get_by_role("heading", name="Follow a league")).to_be_visible()
    page.get_by_text("Plan the line-up").click()
    expect(page.get_by_text("“Field it” puts the plan into the round.")).to_be_visible()
    assert axe(page) == []
    assert not harness.scrolls_sideways(page)
    page.get_by_role("button", name="Deutsch").click()
    page.get_by_role("link", name="Zu den Turnieren").first.click()
    expect(page.get_by_role("link", name="Turniere")).to_have_attribute("aria-current", "page")
