"""The kit, through sample_view.py in the built site."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import run_python

INSTALL = """
import marshal, sys, types
from pydwz.text import GERMAN
from pydwz.ui.kit.templates import FOLDER, environment
with open(f"{FOLDER}/sample.htmlc", "wb") as file:
    marshal.dump(environment(GERMAN).compile(template), file)
sys.modules["sample"] = types.ModuleType("sample")
exec(source, vars(sys.modules["sample"]))
"""
SHOW = """async (options) => {
    const { show } = await import("./js/views/views.js");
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
    page = open_shared_page(permissions=["clipboard-read"], has_touch=True)
    source, template = (
        Path(__file__).with_name(f"sample_view.{kind}").read_text("utf-8")
        for kind in ("py", "html")
    )
    run_python(page, INSTALL, source=source, template=template)
    return page


@pytest.fixture
def page(loaded):
    loaded.set_default_timeout(20_000)
    loaded.evaluate(NEW_PLACE)
    loaded.evaluate(SHOW, {"lang": "de"})
    return loaded


def press(page, name):
    page.locator("#sample").get_by_role("button", name=name, exact=True).click()


def open_panel_part(page):
    page.locator("#sample").get_by_text("Mehr").click()
    expect(page.locator("#sample svg text", has_text="0,6").first).to_be_attached(timeout=30_000)


def test_a_view_acts_before_panel_is_loaded(page):
    press(page, "Zählen")
    expect(page.get_by_test_id("state")).to_have_text("1 [1, 2, 3]")
    assert run_python(page, "import sys; result = [*{'panel', 'bokeh'} & {*sys.modules}]") == []
    assert not page.evaluate("'Bokeh' in window")


def test_a_redraw_keeps_focus_typing_and_open_details(page):
    view = page.locator("#sample")
    open_panel_part(page)
    view.get_by_label("Ort", exact=True).fill("Ulm")
    view.get_by_label("Gast").check()
    view.get_by_label("Brett").select_option("2")
    view.get_by_label("Notiz").fill("spät")
    view.get_by_label("Name", exact=True).press_sequentially("<b>Mia</b>")
    expect(view.get_by_test_id("state")).to_contain_text("0 <b>Mia</b>")
    view.get_by_text("Zählen").press("Enter")
    expect(view.get_by_test_id("state")).to_contain_text("1 <b>Mia</b>")
    expect(view.get_by_text("Zählen")).to_be_focused()
    expect(view.get_by_role("img", name="Verlauf")).to_be_visible()
    assert page.evaluate("link") == {"name": "<b>Mia</b>"}
    view.locator("form").evaluate("form => form.requestSubmit()")
    expect(view.get_by_test_id("heard")).to_have_text("(1, 'Ulm', True, '2', 'spät')")
    expect(view.get_by_label("Ort", exact=True)).to_have_value("")
    expect(view.get_by_label("Gast")).not_to_be_checked()


def test_what_was_typed_for_one_person_never_goes_to_another(page):
    page.locator("#place").fill("Ulm")
    press(page, "Ben")
    expect(page.locator("#place")).to_have_value("")


def test_refused_input_stays_beside_its_message_until_it_is_mended(page, axe):
    field = page.locator("#dwz")
    field.fill("950-3")
    field.press("Tab")
    expect(field).to_have_accessible_description("„950-3“ ist keine DWZ.")
    press(page, "Zählen")
    expect(page.get_by_test_id("state")).to_contain_text("1 [")
    expect(field).to_have_value("950-3")
    expect(field).to_have_accessible_description("„950-3“ ist keine DWZ.")
    assert axe(page) == []
    field.fill(" 0950")
    field.press("Tab")
    expect(field).to_have_value("950")
    expect(field).to_have_accessible_description("Vierstellig")
    page.locator("#note").fill("bleibt")
    page.locator("#sample form").evaluate("form => form.requestSubmit()")
    expect(page.locator("#place")).to_have_accessible_description("Der Ort fehlt.")
    expect(page.locator("#place")).to_be_focused()
    expect(page.locator("#note")).to_have_value("bleibt")


def test_a_double_tap_acts_once(page):
    first = page.locator("#sample").get_by_text("Entfernen").first
    first.dblclick(delay=60)
    press(page, "Zählen")
    expect(page.get_by_test_id("state")).to_have_text("1 [2, 3]")
    # As on an iPhone, where each tap counts as the first.
    first.evaluate("""async (button) => {
        for (const _ of [1, 2]) {
            button.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
            button.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }));
            button.dataset.person = 3;
        }
    }""")
    press(page, "Zählen")
    expect(page.get_by_test_id("state")).to_have_text("2 [3]")


def test_what_an_action_causes_comes_into_view(page):
    press(page, "jump")
    expect(page.locator("#far")).to_be_focused()
    expect(page.locator("#far")).to_be_in_viewport()


def test_changes_flow_both_ways_through_panels_widgets(page):
    open_panel_part(page)
    press(page, "Plus")
    page.get_by_label("Rufname").fill("Mia")
    page.get_by_label("Rufname").press("Enter")
    expect(page.get_by_test_id("state")).to_contain_text("1 Mia")
    page.locator("#name").fill("Ben")
    expect(page.get_by_label("Rufname")).to_have_value("Ben")


def test_another_language_keeps_the_memory_and_leaves_nothing_behind(page):
    count = """
import gc
from bokeh.document import Document
from bokeh.model import Model
from pydwz.ui.kit.panes import Html
gc.collect(); gc.collect()
kinds = [type(each) for each in gc.get_objects()]
result = [sum(issubclass(each, kind) for each in kinds) for kind in (Document, Model, Html)]
"""
    open_panel_part(page)
    press(page, "Zählen")
    before = run_python(page, count), page.evaluate("Bokeh.index.roots.length")
    for lang in ("en", "de", "en"):
        page.evaluate(SHOW, {"lang": lang, "params": {"name": lang}})
        expect(page.get_by_label("Rufname")).to_have_value(lang)
    expect(page.get_by_role("button", name="Count", exact=True)).to_be_visible()
    expect(page.get_by_test_id("state")).to_contain_text("1 en")
    assert (run_python(page, count), page.evaluate("Bokeh.index.roots.length")) == before


def test_files_and_pastes_arrive(page, tmp_path):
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
    (tmp_path / "liga/2026").mkdir(parents=True)
    (tmp_path / "liga/2026/d").write_text("y")
    (tmp_path / "liga/e").write_text("z")
    page.get_by_label("Ordner").set_input_files(tmp_path / "liga")
    expect(heard).to_have_text("[('liga/2026/d', b'y'), ('liga/e', b'z')]")
    page.get_by_label("Ordner").scroll_into_view_if_needed()
    data = {"items": [], "files": [str(tmp_path / "liga/2026")], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 5, "y": 5, "data": data})
    expect(heard).to_have_text("[('2026/d', b'y')]")
    press(page, "copy")
    expect(page.locator("#notices > div").last).to_have_text("Kopiert")
    page.keyboard.press("Control+V")
    expect(heard).to_contain_text("rich</b>")
    expect(heard).to_contain_text("'plain')")


def test_charts_follow_the_theme_and_can_be_saved(page, axe):
    colours = """(shapes) => shapes.flatMap((shape) =>
        [getComputedStyle(shape).fill, getComputedStyle(shape).stroke])"""
    shapes = page.locator("#sample svg :is(path, text, rect)")
    open_panel_part(page)
    light = set(shapes.evaluate_all(colours))
    page.emulate_media(color_scheme="dark")
    dark = set(shapes.evaluate_all(colours))
    assert axe(page) == []
    page.emulate_media(color_scheme="light")
    assert len(light - dark) >= 5
    assert light & dark <= {"none", "rgb(0, 0, 0)", "rgb(145, 104, 214)"}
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
    expect(page.locator("#notices > div").last).to_have_text("So nicht")
    press(page, "crash")
    expect(page.locator("#status")).to_contain_text("ZeroDivisionError")
    assert "ZeroDivisionError" in page.problems.pop()
