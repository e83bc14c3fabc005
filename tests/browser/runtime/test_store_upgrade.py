"""What earlier builds really store reaches the converters, and opens whole."""

import json

import pytest

from tests.browser import first_club, harness, version_1

CONVERT = """
import os
from pydwz.ui.kit.store import Collection, open_store
def convert(documents, old):
    return {old.name: old.data, f"turn {os.urandom(4).hex()}": old.name}
async def main():
    names = ["season", "tournament", "pydwz-calculator"]
    store = await open_store(Collection("test", converters=dict.fromkeys(names, convert)))
    await store.open()
    return dict(store.documents)
result = main()
"""


def turns(documents):
    return sorted(name for key, name in documents.items() if key.startswith("turn "))


def test_each_record_is_converted_once_and_left_in_place(upgrade):
    upgrade.fill()
    held = upgrade.records()

    assert held.keys() == version_1.RECORDED.keys()
    tabs = upgrade.new(), upgrade.new(in_new_tab=True)
    documents, seen_later = (harness.run_python(tab, CONVERT) for tab in tabs)
    assert documents == seen_later
    assert turns(documents) == ["pydwz-calculator", "season", "tournament"]
    assert documents["pydwz-calculator"]["fields"]["born"] == "1980"
    assert json.loads(documents["season"])["players"][0]["name"] == "Papa"
    assert "Turm, Timo" in json.dumps(documents["tournament"])
    assert upgrade.records().items() >= held.items()

    upgrade.records({"season": held["season"].replace("Papa", "Opa")})
    documents = harness.run_python(tabs[0], CONVERT)
    assert "Opa" in documents["season"] and turns(documents).count("season") == 2


def test_a_club_of_format_1_opens_whole_and_its_old_tab_cannot_harm_it(upgrade):
    old = upgrade.old(commit=version_1.FIRST_CLUB)
    shown = first_club.in_old_build(old, first_club.FILL)
    assert shown == json.loads(first_club.RECORDING.read_bytes())["shown"]

    new = upgrade.new("view=season", in_new_tab=True)
    new.get_by_text("Koch, Mia").first.wait_for()
    held = new.evaluate(first_club.STORED)
    stored, trouble = first_club.in_old_build(old, first_club.MEDDLE)
    assert not any(stored) and "newer version" in trouble
    assert new.evaluate(first_club.STORED) == held
    assert first_club.in_new_build(new) == shown


def test_without_history_the_recording_stands_in_with_a_warning(upgrade, monkeypatch):
    monkeypatch.setattr(version_1, "COMMIT", "0" * 40)
    with pytest.warns(UserWarning, match="recorded storage stands in"):
        upgrade.fill()
    assert "Papa" in upgrade.records()["season"]
