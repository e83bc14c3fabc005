"""The simulator's four tabs. Each is a link, which leads back to what its tab last showed."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import urlencode

from pydwz.ui.kit.page import Page

OPENINGS: dict[str, dict[str, str]] = {
    "player": {"model": "player"},
    "federation": {},
    "club": {"gap": "350"},
    "laboratory": {"page": "laboratory"},
}


def tab_of(keys: Mapping[str, str]) -> str:
    """Settings that name no model are the club's, as on the command line."""
    model = keys.get("model", "").strip().lower()
    if model == "player":
        return "player"
    if "page" in keys:
        return "laboratory"
    is_federation = not keys or model == "federation" or keys.get("start") == "list"
    return "federation" if is_federation else "club"


class Tabs:
    """For tabs.html. The views of one place share their page's memory, and so these links."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._keys: dict[str, dict[str, str]] = page.memory.setdefault(Tabs, dict(OPENINGS))
        page.add_styles("simulator")

    @property
    def shown(self) -> str:
        return tab_of(self._page.keys)

    def links(self) -> dict[str, str]:
        self._keys[self.shown] = self._page.keys
        return {
            tab: "#" + urlencode({"view": "simulator"} | keys, safe=",/:;")
            for tab, keys in self._keys.items()
        }
