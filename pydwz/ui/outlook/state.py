"""All that the outlook shows."""

from __future__ import annotations

from typing import Any

import param

from pydwz.outlook import Outlook
from pydwz.text import Text
from pydwz.ui.calculator.goal import target_of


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

    def target(self, outlook: Outlook) -> int:
        return target_of(outlook, self.targets.get(outlook.scale, ""))[0]
