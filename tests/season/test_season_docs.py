"""The examples in the manual pages run as printed."""

import doctest
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["docs/elo.md", "docs/season.md"])
def test_examples(page, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    failed, attempted = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert attempted and not failed
