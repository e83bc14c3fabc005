"""All that the outlook shows."""

from __future__ import annotations

from typing import Any

import param

from pydwz.notation.values import read_rating
from pydwz.outlook import Outlook
from pydwz.text import InputError, Text

ANY_RATING = 1
TARGET = Text("Das Ziel", "The target")


class State(param.Parameterized):
    outlooks: Any = param.List()
    # Why the calculator's entries have no outlook.
    refusal: Any = param.ClassSelector(class_=Text, default=None)
    scale: Any = param.String("dwz")
    # For each scale, the target as it was typed.
    targets: Any = param.Dict(default={})

    @property
    def chosen(self) -> Outlook | None:
        on_scale = (each for each in self.outlooks if each.scale == self.scale)
        return next(on_scale, self.outlooks[0] if self.outlooks else None)

    @property
    def outlook(self) -> Outlook | None:
        """The chosen one, if it can be worked out."""
        return self.chosen if self.chosen and not self.chosen.obstacle else None

    def target(self, outlook: Outlook) -> tuple[int, Text | None]:
        """The typed target, or else to hold one's rating or to get one; and what is wrong."""
        usual = outlook.old or ANY_RATING
        try:
            typed = read_rating(self.targets.get(outlook.scale, ""), "target", TARGET)[0]
        except InputError as error:
            return usual, error.text
        return typed or usual, None
