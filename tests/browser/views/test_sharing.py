"""The device's share sheet, of which a stand-in records what it is given, and what replaces it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser import harness

SHARE_SHEET = """
window.shared = [];
navigator.canShare = () => !window.cannot;
navigator.share = async (data) => {
  if (window.failure) throw new DOMException("", window.failure);
  const [file] = data.files ?? [];
  const picture = file?.type === "image/png" && (await createImageBitmap(file));
  shared.push({ text: data.text, name: file?.name, width: picture && picture.width });
};
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def handed_over(page):
    page.wait_for_function("() => shared.length")
    return page.evaluate("shared.pop()")


def share_link(page):
    button(page, "Menü").click()
    button(page, "Als Link weitergeben").click()
    expect(page.locator("#event-link-holds")).to_contain_text("Geburtsjahre")
    button(page, "Link teilen").click()
    link = handed_over(page)["text"].split()[-1]
    page.keyboard.press("Escape")
    return link


def test_a_director_shares_the_table_and_a_helper_sends_a_result_back(open_page, axe):
    phone = {"viewport": harness.PHONE, "before": SHARE_SHEET}
    page = open_page("view=tournament&new=1", **phone)
    page.fill("#new-names", "Adler, Mia 1600-20 1980\nBrandt, Ben 1750-30 1970")
    button(page, "Turnier anlegen").click()
    expect(page.locator("#notices")).to_contain_text("nur in diesem Browser")
    assert page.evaluate("""() => notices.getBoundingClientRect().bottom
        <= document.querySelector(".dock").getBoundingClientRect().top""")
    page.click("#tab-table")
    button(page, "Stand teilen").click()
    whole = handed_over(page)
    assert "Adler, Mia" in whole["text"] and whole["name"].endswith(".png")
    assert whole["width"] == 1160
    expect(page.locator("#share")).to_have_count(0)
    button(page, "Lieber als Text?").click()
    assert axe(page) == []
    button(page, "Text teilen").click()
    assert handed_over(page) == {"text": whole["text"], "name": None, "width": False}
    page.keyboard.press("Escape")

    page.evaluate("failure = 'AbortError'")
    button(page, "Stand teilen").click()
    expect(button(page, "Lieber als Text?")).to_be_visible()
    expect(page.locator("#share")).to_be_hidden()
    page.click("#tab-rounds")
    assert button(page, "Lieber als Text?").count() == 0
    page.evaluate("failure = 'NotAllowedError'")
    button(page, "Stand teilen").click()
    expect(page.locator("#share canvas")).to_be_visible()
    page.evaluate("failure = null")
    button(page, "Teilen").click()
    assert handed_over(page) == whole
    page.keyboard.press("Escape")

    page.evaluate("cannot = true")
    button(page, "Stand teilen").click()
    button(page, "Text kopieren").click()
    expect(page.locator("#notices")).to_contain_text("Kopiert")
    expect(button(page, "Teilen")).to_have_count(0)
    with page.expect_download() as download:
        button(page, "Bild speichern").click()
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")
    page.keyboard.press("Escape")
    page.evaluate("cannot = false")

    helper = open_page(url=share_link(page), **phone)
    helper.click("#import-apply")
    helper.click("#tab-rounds")
    assert "copy=" not in helper.url
    helper.locator("#round [data-result='½:½']").check()
    expect(helper.locator(".undo")).to_contain_text("½")
    page.evaluate(harness.PASTE, share_link(helper))
    page.click("#import-apply")
    page.click("#tab-ratings")
    # We is 0.298 and K is 28.
    expect(page.get_by_test_id("tournament-table")).to_contain_text("1606")
    assert "copy=" not in page.url
    helper.go_back()
    assert "copy=" not in helper.url
