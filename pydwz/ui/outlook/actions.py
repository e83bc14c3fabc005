"""What the user can do in the outlook. Its link has the calculator's keys."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date

from pydwz.notation.link import from_link
from pydwz.outlook import outlooks
from pydwz.text import InputError
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.outlook.state import State


class OutlookActions(Actions[State]):
    @action
    def follow_link(self, keys: Mapping[str, str]) -> None:
        try:
            self.state.param.update(outlooks=outlooks(from_link(keys), date.today()), refusal=None)
        except InputError as error:
            self.state.param.update(outlooks=[], refusal=error.text)

    @action
    def choose_scale(self, scale: str) -> None:
        self.state.scale = scale

    @action
    def aim(self, scale: str, value: str) -> None:
        self.state.targets = self.state.targets | {scale: value}
