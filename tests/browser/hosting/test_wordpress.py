"""The plugin in a real WordPress: uploaded, activated and used as a club would."""

import json
import os
import re
import zipfile
from html import unescape
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tests.browser import wordpress
from tests.ui.publish.published import all_play_all, event_page

pytestmark = pytest.mark.skipif(
    not wordpress.IS_INSTALLED and not os.environ.get("CI"),
    reason=f"needs Debian's {wordpress.PACKAGES}",
)
WAIT = {"timeout": 60_000}
TOOLS = "wp-admin/tools.php?page=pydwz"
PAGE = """<!doctype html><html lang="de"><meta charset="utf-8"><title>VM</title>
<h1>Müller &lt;b&gt; "1" -- [pydwz] :-) C:\\neu</h1><a href="#end">Ende</a>

<div style="height:1500px"></div><p id="end"></p>
<script>document.getElementById("end").textContent = self.origin</script>"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with wordpress.running(tmp_path_factory.mktemp("wp")) as running:
        yield running
        assert running.plugin_complaints() == []


@pytest.fixture(scope="module")
def log_in(club, open_shared_page):
    def as_role(role):
        page = open_shared_page(url=f"{club.url}wp-login.php", allow=[club.url])
        form = {"log": role, "pwd": wordpress.PASSWORD}
        assert page.request.post(page.url, form=form, max_redirects=0).status == 302
        return page

    return as_role


@pytest.fixture(scope="module", autouse=True)
def admin(club, log_in, site):
    page = log_in("administrator")
    page.goto(f"{club.url}wp-admin/plugin-install.php?tab=upload")
    page.locator("#pluginzip").set_input_files(site / "pydwz-wordpress.zip")
    page.get_by_role("button", name="Install Now").click()
    page.get_by_role("link", name="Activate Plugin").click()
    expect(page.get_by_text("Plugin activated.")).to_be_visible(**WAIT)
    return page


@pytest.fixture
def visit(club, open_page):
    return lambda content, **who: open_page(url=club.post(content, **who), allow=[club.url])


def as_file(html):
    return {"name": "vm.html", "mimeType": "text/html", "buffer": html.encode()}


def upload(page, club, name, html, replace=False):
    page.goto(club.url + TOOLS)
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("HTML file").set_input_files(as_file(html))
    page.get_by_label("Replace the page").set_checked(replace)
    page.get_by_role("button", name="Upload").click()
    return page.locator(".wrap [role=status]").inner_text()


def stored(club, name):
    return club.php("echo get_option('pydwz_page_' . $argv[1]);", name)


def sender(admin, club):
    """Sends the form without drawing the answer, and returns its notice."""
    nonce = re.search(r'name="_wpnonce" value="(\w+)', admin.request.get(club.url + TOOLS).text())

    def send(url=club.url, **form):
        answer = admin.request.post(url + TOOLS, multipart=form | {"_wpnonce": nonce[1]})
        return re.search('role="status"><p>(.*?)</p>', answer.text())[1]

    return send


def pages_in(admin, post):
    frames = re.findall('srcdoc="([^"]*)"', admin.request.get(post).text())
    return [unescape(frame).partition("</script>")[2] for frame in frames]


def options(club):
    query = "SELECT option_name FROM wp_options WHERE option_name LIKE '%pydwz%'"
    return set(club.php("echo implode(' ', $wpdb->get_col($argv[1]));", query).split())


def test_a_dwz_is_calculated_in_a_post(visit, open_page, club):
    maker = open_page(url=f"{club.url}wp-content/plugins/pydwz/embed.html", allow=[club.url])
    maker.get_by_text("Werte vorbelegen").click()
    maker.get_by_label("DWZ mit Index").fill("1600-20")
    maker.get_by_label("Turnierende").fill("2026-12-01")
    maker.get_by_label("Partien").fill("1750g")
    shortcode = maker.locator("#shortcode").input_value()
    page = visit(f"<!-- wp:shortcode -->\n{shortcode}\n<!-- /wp:shortcode -->", by="author")
    frame = page.frame_locator("iframe")
    frame.get_by_label("Geburtsjahr").fill("1980")
    expect(frame.get_by_test_id("new-rating")).to_have_text("1620", **WAIT)
    expect(page.locator("iframe")).not_to_have_css("height", "900px")


def test_the_plugin_offers_itself(open_page, club, site):
    page = open_page(url=f"{club.url}wp-content/plugins/pydwz/embed.html", allow=[club.url])
    with page.expect_download() as download:
        page.get_by_role("button", name="Plugin herunterladen").click()
    got, built = (
        {entry.filename: entry.CRC for entry in zipfile.ZipFile(path).infolist()}
        for path in (download.value.path(), site / "pydwz-wordpress.zip")
    )
    assert got == built


def test_each_view_has_its_shortcode(visit):
    views = ["calculator", "tournament", "season", "simulator"]
    page = visit("\n\n".join(f'[pydwz view="{view}" lang="en" theme="dark"]' for view in views))
    for number, view in enumerate(views):
        frame = page.frame_locator("iframe").nth(number)
        expect(frame.locator(f"section#{view}")).to_be_visible(**WAIT)
        expect(frame.locator("html")).to_have_attribute("lang", "en")
        expect(frame.locator("html")).to_have_css("color-scheme", "dark")


def test_attributes_stay_text(visit):
    odd = 'SC "Turm" & Co" id="x'
    page = visit(f"[pydwz title='{odd}' games='{odd}' height='{odd}' link='a=\"']", by="author")
    attributes = page.locator("iframe").evaluate(
        "(frame) => Object.fromEntries([...frame.attributes].map((a) => [a.name, a.value]))"
    )
    assert attributes.keys() - {"loading"} == {"title", "style", "src", "allow", "data-pydwz"}
    assert attributes["title"] == odd
    assert dict(parse_qsl(attributes["src"].split("#")[1])) == {
        "a": '"',
        "embed": "1",
        "games": odd,
    }


def test_an_editors_page_is_shown_whole_and_apart_from_the_site(club, log_in, visit):
    editor = log_in("editor")
    assert upload(editor, club, "VM 2027", PAGE) == "Saved."
    expect(editor.get_by_text('[pydwz page="vm-2027"]')).to_be_visible()
    page = visit('[pydwz page="vm-2027"] [pydwz page="other"]')
    frame = page.frame_locator("iframe")
    expect(frame.locator("h1")).to_have_text('Müller <b> "1" -- [pydwz] :-) C:\\neu')
    page.wait_for_function("document.querySelector('iframe').offsetHeight > 1500")
    frame.get_by_role("link", name="Ende").click()
    expect(frame.locator(":target")).to_have_text("null")
    expect(page.get_by_text("There is no page “other”")).to_be_visible()


def test_a_page_that_loads_late_and_off_the_screen_is_fitted(club, admin, visit):
    assert upload(admin, club, "far", PAGE) == "Saved."
    page = visit('<div style="height:9000px"></div>[pydwz page="far"]')
    page.locator("iframe").evaluate("""async (frame) => {
        const late = frame.cloneNode();
        const html = late.srcdoc;
        late.srcdoc = "";
        late.style.height = "900px";
        frame.replaceWith(late);
        await new Promise((loaded) => (late.onload = loaded));
        for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
        late.srcdoc = html;
    }""")
    page.wait_for_function("document.querySelector('iframe').offsetHeight > 1500")


def test_a_page_below_a_calculator_is_fitted_on_every_visit(club, admin):
    assert upload(admin, club, "below", PAGE) == "Saved."
    post = club.post('[pydwz] [pydwz page="below"]')
    # In about two visits of five, it has loaded before it has a layout.
    for _ in range(10):
        admin.goto(club.url + TOOLS)
        admin.goto(post)
        admin.wait_for_function("document.querySelector('[data-pydwz-page]').offsetHeight > 1500")


def test_a_page_that_pydwz_made_sorts_and_unfolds_in_a_post(club, admin, visit):
    assert upload(admin, club, "vm", event_page(all_play_all(12))) == "Saved."
    page = visit('[pydwz page="vm"]')
    frame = page.frame_locator("iframe")
    page.wait_for_function("document.querySelector('iframe').offsetHeight > 1500")
    frame.get_by_role("button", name="Name").click()
    frame.get_by_role("link", name="Adler, Jonas").click()
    expect(frame.locator("#sheets [open] > summary")).to_have_text("Adler, Jonas")
    expect(frame.locator("#sheets [open] > summary")).to_be_in_viewport()


def test_a_page_is_replaced_or_deleted_only_when_asked(club, admin):
    assert upload(admin, club, "cup", PAGE) == "Saved."
    assert "name is taken" in upload(admin, club, "cup", PAGE + "2")
    assert "an HTML page" in upload(admin, club, "cup", "Nr;Name", replace=True)
    assert "no page of that name" in upload(admin, club, "cpu", PAGE + "2", replace=True)
    assert (stored(club, "cup"), stored(club, "cpu")) == (PAGE, "")
    assert upload(admin, club, "cup", PAGE + "2", replace=True) == "Saved."
    assert stored(club, "cup") == PAGE + "2"
    admin.once("dialog", lambda dialog: dialog.accept())
    with admin.expect_navigation():
        admin.locator("button[value=cup]").click()
    assert stored(club, "cup") == ""


@pytest.mark.parametrize("role", ["author", "contributor"])
def test_those_who_may_not_publish_html_cannot_open_the_form(club, log_in, role):
    assert log_in(role).request.get(club.url + TOOLS).status == 403


def test_a_form_counts_only_with_its_nonce_and_the_capability(club, admin):
    admin.goto(club.url + TOOLS)
    form = {"name": "late", "html": as_file(PAGE)}
    signed = form | {"_wpnonce": admin.locator("[name=_wpnonce]").first.input_value()}
    assert "has expired" in admin.request.post(club.url + TOOLS, multipart=form).text()
    # This leaves an administrator as he is on a multisite: with all but unfiltered_html.
    rule = club.folder / "wp-content/mu-plugins/no-html.php"
    rule.write_text("<?php define('DISALLOW_UNFILTERED_HTML', true);")
    refused = admin.request.post(club.url + TOOLS, multipart=signed).status
    rule.unlink()
    assert (refused, stored(club, "late")) == (403, "")
    admin.request.post(club.url + TOOLS, multipart=signed)
    assert stored(club, "late") == PAGE


@pytest.mark.parametrize("setting", ["upload_max_filesize", "post_max_size"])
def test_too_large_a_file_is_told_the_limit(club, admin, setting):
    with club.serving(wordpress.free_address(), f"{setting}=8K") as url:
        notice = sender(admin, club)(url, name="large", html=as_file(PAGE + "x" * 9000))
    assert f"too large. Your server takes up to 8 KB ({setting})" in notice


def test_pages_outgrow_a_packet_together_and_a_refused_one_loses_nothing(club, admin):
    send, large = sender(admin, club), PAGE + "<p>1 - 0 ½ :-)" * 40_000
    assert [send(name=name, html=as_file(large)) for name in ("a", "b")] == ["Saved."] * 2
    assert "database refuses" in send(name="a", html=as_file(2 * large), replace="on")
    assert "up to 2 MB" in send(name="a", html=as_file(4 * large), replace="on")
    assert stored(club, "a") == stored(club, "b") == large
    post = club.post('<!-- wp:pydwz/page {"page":"a"} /-->[pydwz page="b"]', by="author")
    assert [page == large for page in pages_in(admin, post)] == [True, True]


def test_the_pages_of_the_first_release_move_whole_or_stay(club, admin):
    pages = {"vm-2025": PAGE, "2026": PAGE + "♞😀", "x" * 200: PAGE + "3", "stuck": PAGE + "4"}
    refusing = club.folder / "wp-content/mu-plugins/refusing.php"
    refusing.write_text("<?php add_filter('pre_update_option_pydwz_page_stuck', '__return_false');")
    club.php("update_option('pydwz_pages', json_decode($argv[1], true), false);", json.dumps(pages))
    post = club.post("".join(f'[pydwz page="{name}"]' for name in pages))

    assert pages_in(admin, post) == list(pages.values())
    assert '[pydwz page="stuck"]' in admin.request.get(club.url + TOOLS).text()
    refusing.unlink()
    assert club.php("echo implode(array_keys(get_option('pydwz_pages')));") == "stuck"
    assert pages_in(admin, post) == list(pages.values())
    admin.request.get(club.url + TOOLS)
    assert "pydwz_pages" not in options(club)
    assert pages_in(admin, post) == list(pages.values())


def test_a_changed_page_purges_the_posts_that_show_it(club, admin):
    make = """$add = fn ($content, $more = []) =>
        wp_insert_post(wp_slash($more + ['post_content' => $content, 'post_status' => 'publish']));
    $block = '<!-- wp:pydwz/page {"page":"liga-1"} /-->';
    $pattern = $add($block, ['post_type' => 'wp_block']);
    $add('[pydwz page="liga-10"] [pydwz] liga-1');
    echo json_encode([
        $pattern, $add($block), $add("<!-- wp:block {\\"ref\\":$pattern} /-->"),
        $add("[pydwz title=x page='Liga 1']", ['post_type' => 'page']),
        $add('Built', ['meta_input' => ['builder' => '{"code":"[pydwz page=liga-1]"}']]),
    ]);"""
    posts, log = json.loads(club.php(make)), club.folder / "purged.log"
    cache = club.folder / "wp-content/mu-plugins/cache.php"
    cache.write_text("""<?php foreach (['clean_post_cache', 'edit_post', 'save_post'] as $hook) {
        add_action($hook, fn ($id) => error_log("$id ", 3, ABSPATH . 'purged.log'));
    }""")
    send, new = sender(admin, club), {"name": "liga-1", "html": as_file(PAGE)}
    for form in (new, new | {"html": as_file(PAGE + "2"), "replace": "on"}, {"delete": "liga-1"}):
        log.write_text("")
        assert send(**form) == "Saved."
        assert sorted(map(int, log.read_text().split())) == sorted(3 * posts)
    cache.unlink()


def test_an_author_adds_both_blocks(club, admin, log_in):
    assert sender(admin, club)(name="pokal", html=as_file(PAGE)) == "Saved."
    page = log_in("author")
    page.goto(f"{club.url}wp-admin/post-new.php")
    page.get_by_role("textbox", name="Add title").fill("Pokal")
    for block, label, value in (
        ("calculator", "Language", "en"),
        ("published page", "Page", "pokal"),
    ):
        page.get_by_role("button", name="Toggle block inserter").click()
        page.get_by_role("searchbox").fill("pydwz")
        page.get_by_role("option", name=f"DWZ {block}").click()
        page.get_by_role("button", name="Toggle block inserter").click()
        page.get_by_role("region", name="Editor top bar").get_by_label("Settings").click()
        page.get_by_role("combobox", name=label, exact=True).select_option(value)
    preview = page.frame_locator("[data-pydwz-page]")
    expect(preview.locator("h1")).to_contain_text("Müller <b>", **WAIT)
    page.evaluate("""async () => {
        wp.data.dispatch("core/editor").editPost({ status: "publish" });
        await wp.data.dispatch("core/editor").savePost();
    }""")
    page.goto(page.evaluate("wp.data.select('core/editor').getPermalink()"))
    expect(page.frame_locator("[data-pydwz]").locator("html")).to_have_attribute("lang", "en")
    expect(preview.locator("h1")).to_have_text('Müller <b> "1" -- [pydwz] :-) C:\\neu')
    page.wait_for_function("document.querySelector('[data-pydwz-page]').offsetHeight > 1500")
    expect(page.locator("[data-pydwz]")).not_to_have_css("height", "900px")


def test_uninstalling_leaves_nothing_behind(club, admin):
    assert sender(admin, club)(name="last", html=as_file(PAGE)) == "Saved."
    plugin = "require ABSPATH . 'wp-admin/includes/admin.php'; $plugin = 'pydwz/pydwz.php';"
    club.php(plugin + "add_option('pydwz_pages', ['old' => 'x']); deactivate_plugins($plugin);")
    assert options(club) >= {"pydwz_pages", "pydwz_page_last"}
    club.php(plugin + "uninstall_plugin($plugin);")
    left = options(club)
    club.php(plugin + "activate_plugin($plugin);")
    assert left == set()
