"""German and English are both complete, in the package and in the page."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

ROOT = Path(__file__).parent.parent
GERMAN = re.compile(r"[äöüß„]|\b(und|oder|nicht|kein\w*|der|das|ist|für|mit|eine?|Partien?)\b")
ENGLISH = re.compile(r"\b(the|and|not|with|of|is|games?|players?)\b")
SAME_IN_BOTH = {"pydwz", "Simulator", "Index", "Elo", "DWZ"}


def words(node):
    """The fixed words of a string expression, without quoted names and code."""
    if isinstance(node, ast.Constant):
        return re.sub(r'"[^"]*"|„[^“]*“|<[^>]*>|\([^)]*\)|--\S+', "", str(node.value))
    return " ".join(words(part) for part in node.values if isinstance(part, ast.Constant))


def pairs():
    for path in (ROOT / "pydwz").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(node, ast.Call) or len(node.args) < 2:
                continue
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            texts = node.args[:2]
            strings = all(isinstance(text, ast.Constant | ast.JoinedStr) for text in texts)
            if name in ("say", "Text", "_error", "refusal") and strings:
                yield f"{path.name}:{node.lineno}", *map(words, texts)


def template_pairs():
    for path in (ROOT / "pydwz").rglob("*.html"):
        tree = Environment().parse(path.read_text(encoding="utf-8"))
        for call in tree.find_all(nodes.Call):
            if getattr(call.node, "name", "") == "say":
                yield f"{path.name}:{call.lineno}", *(template_words([each]) for each in call.args)
        elifs = {id(each) for choice in tree.find_all(nodes.If) for each in choice.elif_}
        for choice in tree.find_all(nodes.If):
            last = (choice.elif_ or [choice])[-1]
            if getattr(last.test, "name", "") == "german" and id(choice) not in elifs:
                de, en = (
                    template_words(part, nodes.TemplateData) for part in (last.body, choice.else_)
                )
                yield f"{path.name}:{choice.lineno}", de, en


def template_words(parts, kind=nodes.Const):
    found = nodes.Output(parts).find_all(kind)
    return words(ast.Constant(" ".join(str(getattr(each, kind.fields[0])) for each in found)))


def test_every_text_of_the_package_is_in_both_languages():
    found = [*pairs(), *template_pairs()]
    assert len(found) > 300
    assert [place for place, de, en in found if GERMAN.search(en) or ENGLISH.search(de)] == []
    assert [place for place, de, en in found if len(de) > 40 and len(en) < len(de) / 3] == []


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.translated = False
        self.untranslated = []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.translated = bool(attributes.get("data-en")) or tag == "code"
        for name in ("aria-label", "placeholder"):
            if not attributes.get(f"data-en-{name}"):
                self.note(attributes.get(name, ""))

    def handle_endtag(self, tag):
        self.translated = False

    def handle_data(self, text):
        if not self.translated and "JavaScript" not in text:
            self.note(text)

    def note(self, text):
        self.untranslated += set(re.findall(r"[^\W\d]{2,}", text)) - SAME_IN_BOTH


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("site/*.html")))
def test_every_word_of_the_page_has_its_english(name):
    page = Page()
    page.feed((ROOT / "site" / name).read_text(encoding="utf-8"))
    assert page.untranslated == []
