"""The tabs' links."""

import pytest

from pydwz.text import Language
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.tabs import Tabs, tab_of
from pydwz.ui.kit.templates import macros


@pytest.mark.parametrize(
    ("keys", "tab"),
    [
        ({}, "federation"),
        ({"model": " Federation", "players": "500"}, "federation"),
        ({"start": "list"}, "federation"),
        ({"gap": "350"}, "club"),
        ({"model": "player", "dwz": "1600"}, "player"),
        ({"page": "findings"}, "laboratory"),
    ],
)
def test_a_link_names_its_tab(keys, tab):
    assert tab_of(keys) == tab


def test_a_tab_leads_back_to_what_another_view_showed():
    say, memory = Language("de"), {}
    Tabs(Page(say, {"gap": "200", "trend": "3,5"}, memory)).links()
    tabs = Tabs(Page(say, {"model": "player"}, memory))
    html = macros("kit/tabs.html", say).header(tabs)
    assert 'href="#view=simulator&amp;gap=200&amp;trend=3,5"' in html
    assert 'aria-current="page">Meine DWZ' in html
