"""What both views know of the club."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

import param

from pydwz.club.record import Club
from pydwz.ui.kit.keeping import KeepingState

if TYPE_CHECKING:
    from pydwz.club.chain import Ratings


class ClubState(KeepingState):
    club: Club = param.Parameter(Club())  # type: ignore[assignment]
    today: date = param.Parameter()  # type: ignore[assignment]

    @property
    def ratings(self) -> Ratings:
        return self.club.ratings(self.today)
