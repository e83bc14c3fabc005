"""The guides and the site's help quote only what the screens say."""

import ast
import re
from functools import cache
from html import unescape
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

ROOT = Path(__file__).parent.parent


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def plain(label):
    """A round's number is a placeholder in the source, and apostrophes come in two shapes."""
    return re.sub(r"\d+|%d", "0", label).replace("\u2019", "'").strip()


def said():
    """The texts of templates' calls, of Python's `say` and `Text`, of scripts and of the pages."""
    for path in ROOT.glob("pydwz/ui/**/*.html"):
        for call in Environment().parse(read(path)).find_all(nodes.Call):
            yield from (str(each.value) for each in call.args if isinstance(each, nodes.Const))
    for path in ROOT.glob("pydwz/ui/**/*.py"):
        for call in ast.walk(ast.parse(read(path))):
            if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(("say", "Text")):
                yield from (each.value for each in call.args if isinstance(each, ast.Constant))
    for path in ROOT.glob("site/**/*.js"):
        yield from re.findall(r'"([^"\n]*)"', re.sub(r"(?m)^\s*(//|/?\*).*", "", read(path)))
    for page in ("site/index.html", "site/embed.html"):
        for german, english in re.findall(r'>([^<>]+)<|data-en="([^"]+)"', read(page)):
            yield unescape(german or english)


@cache
def labels():
    return {plain(text) for text in said()}


def quoted(path):
    if path.endswith(".html"):
        return [de or en for de, en in re.findall("„([^“]+)“|“([^”]+)”", unescape(read(path)))]
    prose = re.sub(r"(?s)```.*?```|`[^`]*`|<img [^>]*>", "", read(path))
    return [" ".join(label.split()) for label in re.findall(r'"([^"]+)"', prose)]


@pytest.mark.parametrize(
    ("path", "at_least"), [("site/help.html", 150), ("docs/guide.md", 80), ("docs/embedding.md", 2)]
)
def test_every_quoted_label_is_on_a_screen(path, at_least):
    assert len(quoted(path)) >= at_least
    assert [label for label in quoted(path) if plain(label) not in labels()] == []


def test_the_manual_stays_short():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    assert sum(len(read(page).split()) for page in pages) <= 18_000


def test_a_label_must_be_whole():
    assert plain("Runde 3 paaren") in labels()
    assert plain("Turnier anleg") not in labels()


def test_every_picture_is_shown_and_exists():
    shown = {
        (page.parent / source).resolve()
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for source in re.findall(r'<img src="([^"]+)"', read(page))
    }
    assert shown == set(ROOT.resolve().glob("docs/pictures/*"))


@pytest.mark.parametrize(
    "path", ["docs/guide.md", "site/help.html", "site/js/guard.js", "site/js/runtime/status.js"]
)
def test_the_oldest_browsers_are_the_same_everywhere(path):
    named = re.findall(r"(Edge|Firefox|Safari|iOS) (?:ab |auf |to )?(\d+(?:\.\d)?)", read(path))
    assert set(named) == {("Edge", "105"), ("Firefox", "114"), ("Safari", "16.4"), ("iOS", "16.4")}
