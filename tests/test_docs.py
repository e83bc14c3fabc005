"""The examples in the manual and in docstrings run as printed, and the manual's links hold."""

import doctest
import re
import shlex
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pytest

from pydwz.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def with_examples(paths):
    chosen = [path for path in paths if ">>> " in path.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("path", [path.relative_to(ROOT).as_posix() for path in chosen])


@with_examples(PAGES)
def test_python_examples(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert attempted and not failed


@with_examples(sorted((ROOT / "pydwz").rglob("*.py")))
def test_docstring_examples(path):
    module = import_module(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_command_examples(capsys):
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    examples = re.findall(r"^\$ pydwz (.*)\n((?:[^$`].*\n)+)", manual, re.MULTILINE)
    assert examples
    for command, output in examples:
        main(shlex.split(command))
        assert capsys.readouterr().out == output


def help_of(capsys, *command):
    with suppress(SystemExit):
        main([*command, "--help"])
    return capsys.readouterr().out


def test_every_command_is_shown_with_options_that_it_has(capsys):
    page = (ROOT / "docs/interface.md").read_text(encoding="utf-8")
    shown = dict(re.findall(r"^\| `pydwz (\w+)(.*?)`", page, re.MULTILINE))
    assert set(shown) == set(re.search(r"\{(.*?)\}", help_of(capsys))[1].split(","))
    for command, arguments in shown.items():
        options = set(re.findall(r"--[\w-]+", help_of(capsys, command)))
        assert set(re.findall(r"--[\w-]+", arguments)) <= options


def test_the_code_names_only_pages_that_exist():
    sources = [*ROOT.glob("pydwz/**/*.py"), *ROOT.glob("site/*.html")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    assert [name for name in re.findall(r"docs/\w+\.md", text) if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        text = (page.parent / file if file else page).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings
        ]
