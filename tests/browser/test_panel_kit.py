"""The Panel kit, through sample_view.py in the built site."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import run_python

INSTALL = """
import sys, types
sys.modules["sample"] = types.ModuleType("sample")
exec(source, vars(sys.modules["sample"]))
"""
SHOW = """async (options) => {
    const { show } = await import("./js/views.js");
    await show(document.getElementById("sample"), "sample:create", options);
}"""
NEW_PLACE = """() => {
    document.getElementById("sample")?.remove();
    const place = Object.assign(document.createElement("div"), { id: "sample" });
    place.addEventListener("pydwz-link", ({ detail }) => (window.link = detail));
    document.querySelector("main").append(place);
}"""


@pytest.fixture(scope="module")
def loaded(open_shared_page):
    page = open_shared_page(permissions=["clipboard-read"])
    source = Path(__file__).with_name("sample_view.py").read_text(encoding="utf-8")
    run_python(page, INSTALL, source=source)
    return page


@pytest.fixture
def page(loaded):
    loaded.evaluate(NEW_PLACE)
    loaded.evaluate(SHOW, {"lang": "de"})
    return loaded


def press(page, name):
    page.locator("#sample").get_by_role("button", name=name, exact=True).click()


def test_a_redraw_keeps_focus_typing_and_open_details(page):
    view = page.locator("#sample")
    view.get_by_text("Mehr").click()
    view.get_by_label("Ort").fill("Ulm")
    view.get_by_label("Name").press_sequentially("<b>Mia</b>")
    expect(view.get_by_test_id("state")).to_have_text("0 <b>Mia</b>")
    view.get_by_text("Zählen").press("Enter")
    expect(view.get_by_test_id("state")).to_have_text("1 <b>Mia</b>")
    expect(view.get_by_text("Zählen")).to_be_focused()
    expect(view.locator("details")).to_have_attribute("open", "")
    view.get_by_label("Ort").press("Enter")
    expect(view.get_by_test_id("heard")).to_have_text("{'place': 'Ulm'}")
    assert page.evaluate("link") == {"name": "<b>Mia</b>"}


def test_another_language_keeps_the_memory_and_leaves_nothing_behind(page):
    count = """
import gc
from bokeh.document import Document
from bokeh.model import Model
from pydwz.ui.panel_kit import Html
gc.collect(); gc.collect()
kinds = [type(each) for each in gc.get_objects()]
result = [sum(issubclass(each, kind) for each in kinds) for kind in (Document, Model, Html)]
"""
    press(page, "Zählen")
    before = run_python(page, count), page.evaluate("Bokeh.index.roots.length")
    for lang in ("en", "de", "en"):
        page.evaluate(SHOW, {"lang": lang, "params": {"name": lang}})
    expect(page.get_by_role("button", name="Count", exact=True)).to_be_visible()
    expect(page.get_by_test_id("state")).to_have_text("1 en")
    assert (run_python(page, count), page.evaluate("Bokeh.index.roots.length")) == before


def test_files_and_pastes_arrive(page):
    heard = page.get_by_test_id("heard")
    files = [{"name": n, "mimeType": "text/plain", "buffer": b"\xff\0"} for n in ("a", "b")]
    page.get_by_label("Datei", exact=True).set_input_files(files)
    expect(heard).to_have_text(r"[('a', b'\xff\x00'), ('b', b'\xff\x00')]")
    page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["x"], "c"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(heard).to_have_text("[('c', b'x')]")
    press(page, "copy")
    expect(page.locator(".panel-notice")).to_have_text("Kopiert")
    page.keyboard.press("Control+V")
    expect(heard).to_contain_text("rich</b>")
    expect(heard).to_contain_text("'plain')")


def test_storage_holds_more_than_local_storage_and_names_its_failures(page):
    heard = page.get_by_test_id("heard")
    press(page, "save")
    expect(heard).to_have_text("saved")
    press(page, "load")
    expect(heard).to_have_text("(1, 8000000)")
    put = "(raw) => import('./js/device.js').then(({ save }) => save('sample', raw))"
    for raw, words in (("{", "damaged"), (json.dumps({"version": 2, "data": 0}), "newer")):
        page.evaluate(put, raw)
        press(page, "load")
        expect(heard).to_contain_text(words)
    page.evaluate("""() => {
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    press(page, "save")
    expect(page.locator(".panel-notice")).to_contain_text("voll")


def test_charts_follow_the_theme_and_can_be_saved(page, axe):
    colours = """(shapes) => shapes.flatMap((shape) =>
        [getComputedStyle(shape).fill, getComputedStyle(shape).stroke])"""
    shapes = page.locator("#sample svg :is(path, text, rect)")
    expect(page.locator("#sample svg text", has_text="0,6").first).to_be_attached()
    light = set(shapes.evaluate_all(colours))
    page.emulate_media(color_scheme="dark")
    dark = set(shapes.evaluate_all(colours))
    assert axe(page) == []
    page.emulate_media(color_scheme="light")
    assert len(light - dark) >= 5
    assert not [each for each in light if each.startswith("rgb(0, 0, ") and each != "rgb(0, 0, 0)"]
    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        with page.expect_download() as download:
            press(page, f"Verlauf als {kind} speichern")
        assert download.value.path().read_bytes().startswith(start)


def test_a_download_keeps_its_name_and_bytes(page):
    with page.expect_download() as download:
        press(page, "download")
    assert download.value.path().read_bytes() == "ä;1".encode()
    assert download.value.suggested_filename.endswith(".csv")


def test_errors_in_handlers_are_shown(page):
    press(page, "refuse")
    expect(page.locator(".panel-notice")).to_have_text("So nicht")
    press(page, "crash")
    expect(page.locator("#status")).to_contain_text("ZeroDivisionError")
    assert "ZeroDivisionError" in page.problems.pop()
