"""Poor hosts work, and broken ones get a message with the remedy. 1620 is the DSB's figure."""

import re

import pytest
from playwright.sync_api import expect

from pydwz.bundle.shell import SHELL
from tests.browser import harness
from tests.browser.harness import CALCULATION, RecordingHandler

WAIT = {"timeout": 60_000}


class Untyped(RecordingHandler):
    def guess_type(self, path):
        known = path.endswith((".html", ".css", ".js", ".svg"))
        return super().guess_type(path) if known else "application/octet-stream"


def with_policy(policy):
    class Strict(RecordingHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", policy)
            super().end_headers()

    return Strict


def breaking(name, content):
    """A host that has `content` for the file `name`, or for None has no such file."""

    class Broken(RecordingHandler):
        def do_GET(self):
            if name not in self.path or getattr(self.server, "mended", False):
                return super().do_GET()
            if content is None:
                return self.send_error(404)
            self.send_response(200)
            self.end_headers()
            return self.wfile.write(content)

    return Broken


def forgive(page):
    """Ends a page on which the browser's own complaints are expected."""
    page.close()
    page.problems.clear()


def failure_of(page):
    """What the page says went wrong."""
    expect(page.locator("#status [role=alert]")).to_be_visible(**WAIT)
    text = page.locator("#status").inner_text()
    assert not [each for each in page.problems if each.startswith("outside")]
    forgive(page)
    return text


def test_plain_http_in_a_subfolder_with_unknown_types(site, open_page):
    with harness.serve(site.parent, Untyped) as host:
        base = host.url.replace("127.0.0.1", harness.PLAIN_HOST)
        page = open_page(url=f"{base}{site.name}/#{CALCULATION}", allow=[base])
        expect(page.get_by_test_id("new-rating")).to_have_text("1620", **WAIT)
        assert not page.evaluate("isSecureContext")
        assert sum(size for _, size in host.sent) < 7e6
        assert not [path for path, _ in host.sent if re.search("spare|common|panel", path)]
        page.get_by_role("button", name="Menü").click()
        page.get_by_role("button", name="Link kopieren").click()
        expect(page.locator("#notices")).to_have_text("Kopiert")
        # The menu is still fetching its parts, which must not outlive the host.
        page.close()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("parts/wasm", None, "fehlt"),
        ("parts/numpy", None, "fehlt"),
        ("parts/wasm", b"<html>Willkommen</html>", "beschädigt"),
        ("parts/core", b"\x1f\x8b\x08\0\0\0\0\0\0\x03", "beschädigt"),
        ("js/runtime/manifest.js", None, "fehlt"),
        ("js/main.js", None, "fehlt"),
    ],
)
def test_a_missing_or_damaged_file_is_named(site, open_page, name, content, words):
    with harness.serve(site, breaking(name, content)) as host:
        message = failure_of(open_page(url=host.url, allow=[host.url]))
    assert words in message
    assert host.url + name in message
    assert "hochgeladen" in message


def test_a_view_that_failed_to_load_can_be_opened_again(site, open_page):
    with harness.serve(site, breaking("parts/pydwz-ui-people", None)) as host:
        page = open_page(url=f"{host.url}#view=season&lang=en", allow=[host.url])
        expect(page.locator("#status")).to_contain_text("A file is missing", **WAIT)
        host.mended = True
        page.get_by_role("link", name="Calculator").click()
        page.get_by_role("link", name="People").click()
        expect(page.locator("#season .stage").get_by_role("button").first).to_be_visible(**WAIT)
        expect(page.locator("#status")).to_be_empty()
        forgive(page)


@pytest.mark.parametrize(
    "policy", ["default-src 'self'", "script-src 'self' blob:", "connect-src 'none'"]
)
def test_a_blocking_policy_is_named(site, open_page, policy):
    with harness.serve(site, with_policy(policy)) as host:
        page = open_page(url=host.url, allow=[host.url])
        expect(page.locator("#status")).to_contain_text("Content-Security-Policy", **WAIT)
        assert "'wasm-unsafe-eval'" in failure_of(page)


def test_the_policy_that_the_message_asks_for_is_enough(site, open_page):
    asked = re.search(
        r'POLICY =\s+"(.*)"', (SHELL / "js/runtime/status.js").read_text(encoding="utf-8")
    )[1]
    with harness.serve(site, with_policy(f"default-src 'self'; {asked}")) as host:
        page = open_page(url=f"{host.url}#{CALCULATION}", allow=[host.url])
        expect(page.get_by_test_id("new-rating")).to_have_text("1620", **WAIT)
        page.get_by_role("link", name="Personen").click()
        expect(page.locator("#season .stage").get_by_role("button").first).to_be_visible(**WAIT)
        # Only the import map is refused, and the page does without it.
        assert all("inline script" in each for each in page.problems)
        forgive(page)


def test_scripts_and_styles_are_fetched_with_their_version(open_page):
    page = open_page(CALCULATION)
    page.get_by_test_id("new-rating").wait_for()
    page.get_by_role("button", name="Teilen").click()
    page.get_by_role("button", name="Schließen").click()
    page.get_by_role("link", name="Personen").click()
    expect(page.locator("#season .stage").get_by_role("button").first).to_be_visible(**WAIT)
    urls = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert any("/js/views/morph.js?" in url for url in urls)
    assert [url for url in urls if url.endswith((".js", ".css"))] == []


def test_a_policy_against_all_scripts_is_named(site, open_page):
    with harness.serve(site, with_policy("script-src 'none'")) as host:
        page = open_page(url=host.url, allow=[host.url])
        expect(page.get_by_text("Content-Security-Policy")).to_be_visible()
        forgive(page)


def test_a_missing_script_of_the_views_is_reported(site, open_page):
    with harness.serve(site, breaking("js/views/morph.js", None)) as host:
        assert "fehlt" in failure_of(open_page(url=f"{host.url}#view=season", allow=[host.url]))


def test_opened_as_a_file(site, open_page):
    page = open_page(url=(site / "index.html").as_uri(), allow=["file:"])
    assert "Webserver" in failure_of(page)


def test_an_old_browser(open_page):
    message = failure_of(open_page(before="delete window.DecompressionStream"))
    assert "zu alt" in message and "Aktualisiere iOS auf 16.4" in message


def test_a_stalled_download_is_reported(open_page, server):
    page = open_page(url="about:blank")
    page.clock.install()
    page.route("**/parts/*", lambda route: None)
    with page.expect_request("**/parts/wasm*"):
        page.goto(server.url)
    expect(page.locator("#status progress")).to_be_attached()
    page.clock.fast_forward(21_000)
    assert "kommt nicht voran" in failure_of(page)


def test_the_policy_keeps_page_and_worker_from_other_hosts(site, open_page):
    with harness.serve(site) as other:
        page = open_page()
        attempt = "(url) => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'blocked')"
        assert page.evaluate(attempt, other.url) == "blocked"
        harness.run_python(page, "")
        assert page.workers[0].evaluate(attempt, other.url) == "blocked"
        assert other.sent == []
        forgive(page)


def test_the_tests_own_guard_sees_an_outside_request(site, open_page):
    with harness.serve(site) as other:
        page = open_page(url=f"{other.url}{harness.BLANK}")
        assert f"outside request: {other.url}{harness.BLANK}" in page.problems
        forgive(page)
