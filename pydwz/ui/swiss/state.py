"""What the screens of a Swiss remember beside the Events view's state."""

from __future__ import annotations

from typing import NamedTuple

import param

from pydwz.text import Text


class Question(NamedTuple):
    """`option` waits to be confirmed, after those in `confirmed`."""

    option: str
    round: int
    text: Text | None = None
    confirmed: str = ""


class SwissState(param.Parameterized):
    """It returns to its defaults when another event is shown."""

    event: str = param.String()  # type: ignore[assignment]
    question: Question | None = param.Parameter()  # type: ignore[assignment]
    # The round that was last paired here, and what that assumed.
    remarks: tuple[int, tuple[Text, ...]] = param.Parameter((0, ()))  # type: ignore[assignment]
    top_has_white: bool = param.Boolean(True)  # type: ignore[assignment]
    # Whose further choices are unfolded in the list of who is here.
    opened: str = param.String()  # type: ignore[assignment]
    # Whose opponent is predicted, and the search for him.
    player: str = param.String()  # type: ignore[assignment]
    query: str = param.String()  # type: ignore[assignment]
    # Who is to be left out of a predicted round, by its number, once the user has said so.
    absent: dict[int, frozenset[str]] = param.Parameter({})  # type: ignore[assignment]

    def turn_to(self, event: str) -> None:
        if event != self.event:
            own = set(self.param) - {"name"}
            self.param.update({name: self.param[name].default for name in own}, event=event)
