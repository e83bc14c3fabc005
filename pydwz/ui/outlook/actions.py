"""What the user can do in the outlook. Its link has the calculator's keys."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date

from pydwz.calculator import paired
from pydwz.notation.colours import COLOURS_KEY, LETTERS, read_colours, write_colours
from pydwz.notation.link import from_link
from pydwz.outlook import outlooks
from pydwz.text import InputError
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.outlook.state import State

# The calculator stores keys that begin so with its entries: the scale, targets and colours.
KEPT = "outlook-"


class OutlookActions(Actions[State]):
    @action
    def follow_link(self, keys: Mapping[str, str]) -> None:
        kept = {key.removeprefix(KEPT): text for key, text in keys.items() if key.startswith(KEPT)}
        try:
            entry = paired(from_link(keys))
            colours = read_colours(keys.get(COLOURS_KEY, ""), entry.games)
            found, refusal = outlooks(entry, date.today(), colours), None
            for each in found:
                _ = each.now  # What the engine refuses must come up here, not while drawing.
        except InputError as error:
            found, refusal = [], error.text
        scale = kept.pop("scale", "dwz")
        self.state.param.update(outlooks=found, refusal=refusal, scale=scale, targets=kept)

    @action
    def choose_scale(self, scale: str) -> None:
        self.state.scale = scale
        self.page.set_link(self.page.keys | {f"{KEPT}scale": scale})

    @action
    def choose_colour(self, number: int, value: str) -> None:
        if outlook := self.state.outlook:
            colours = [
                LETTERS[value] if n == number else c for n, c in enumerate(outlook.colours, 1)
            ]
            written = write_colours(colours, outlook.entry.games)
            self.page.set_link(self.page.keys | {COLOURS_KEY: written})
            self.follow_link(self.page.keys)
