"""Templates escape, speak both languages and need no Panel."""

import subprocess
import sys
from datetime import date

import pytest
from jinja2 import UndefinedError

from pydwz.text import ENGLISH, GERMAN, Text
from pydwz.ui.kit.templates import environment, macros

HOSTILE = '<b>"O\'Neil" & Co</b>'


def written(source, say=GERMAN, **values):
    return environment(say).from_string(source).render(values)


@pytest.mark.parametrize(
    ("source", "german", "english"),
    [
        ("{{ 4.3444|number(3) }}", "4,344", "4.344"),
        ("{{ -8|signed }} {{ 0.25|signed(2) }}", "−8 +0,25", "−8 +0.25"),
        ("{{ 7|points }}", "3½", "3½"),
        ("{{ day|date }}", "08.06.2026", "8 June 2026"),
        ("{{ 0.125|percent(1) }}", "12,5\N{NO-BREAK SPACE}%", "12.5%"),
        ("{{ unknown|number }}{{ unknown }}", "–", "–"),
        ("{{ text }} {{ say('ja', 'yes') }}", "Remis ja", "draw yes"),
    ],
)
def test_figures_and_words_follow_the_language(source, german, english):
    values = {"unknown": None, "day": date(2026, 6, 8), "text": Text("Remis", "draw")}
    assert written(source, GERMAN, **values) == german
    assert written(source, ENGLISH, **values) == english


def test_every_control_escapes_all_that_it_is_given():
    ui, x = macros("kit/controls.html", GERMAN), HOSTILE
    for html in (
        ui.button(x, x, title=x),
        ui.field(x, x, x, x, hint=x),
        ui.textarea(x, x, x, hint=x),
        ui.select(x, x, {x: x}, x),
        ui.checkbox(x, x, True, x),
        ui.file_picker(x, x),
        ui.notice(Text(x, x)),
        ui.facts([(x, x)]),
        ui.table([x], [[x, x]], caption=x),
    ):
        assert "&lt;b&gt;&#34;O&#39;Neil&#34; &amp; Co" in html
        assert "<b>" not in html
        assert "O'Neil" not in html


def test_a_fields_hint_is_tied_to_it():
    html = macros("kit/controls.html", GERMAN).field("DWZ", "dwz", "95", hint="Tipp")
    assert 'aria-describedby="dwz-note"' in html
    assert '<small id="dwz-note" class="hint">Tipp</small>' in html


def test_a_misspelt_name_is_an_error():
    with pytest.raises(UndefinedError):
        written("{{ ratnig }}", rating=1500)


def test_templates_load_neither_panel_nor_param():
    code = "import sys, pydwz.ui.kit.templates; sys.exit(bool({'panel', 'param'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
