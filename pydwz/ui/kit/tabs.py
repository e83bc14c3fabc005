"""The simulator's four tabs. Each is a link, which leads back to what its tab last showed."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import urlencode

from pydwz.ui.kit.page import Page

OPENINGS: dict[str, dict[str, str]] = {
    "player": {"model": "player"},
    "federation": {},
    "club": {"gap": "350"},
    "laboratory": {"page": "lab"},
}
# The player's view has a place of its own in the site, and with it another memory.
_IN_SITE = dict(OPENINGS)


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
    """For tabs.html. The simulator's views share these links."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._keys = _IN_SITE if page.in_site else page.memory.setdefault(Tabs, dict(OPENINGS))

    @property
    def shown(self) -> str:
        return tab_of(self._page.keys)

    def links(self) -> dict[str, str]:
        # The player's view finds its own way back: a hidden view's link to it would be out of date.
        if self.shown != "player":
            self._keys[self.shown] = self._page.keys
        return {
            tab: "#" + urlencode({"view": "simulator"} | keys, safe=",/:;")
            for tab, keys in self._keys.items()
        }
