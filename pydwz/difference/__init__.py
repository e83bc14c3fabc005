"""Why is the official DWZ different? Our inputs give way to the official ones, one at a time.

>>> from datetime import date
>>> from pydwz.calculator import Entry
>>> from pydwz.difference import explain_difference
>>> from pydwz.notation.games import read_games
>>> entry = Entry(1600, 20, 1980, date(2026, 12, 1), read_games("1750g"))
>>> found = explain_difference(entry, Official(old=1610, new=1629))
>>> found.ours, [(part.cause.name, part.points) for part in found.parts]
(1620, [('START', 9)])
"""

from typing import TYPE_CHECKING

from pydwz.difference.findings import Cause, Difference, Guess, Part
from pydwz.difference.official import Official, OfficialGame
from pydwz.lazy import lazy_names

if TYPE_CHECKING:
    from pydwz.difference.explain import entry_of, explain_difference, explain_result
else:
    __getattr__ = lazy_names(
        __name__, {"explain": ("entry_of", "explain_difference", "explain_result")}
    )

__all__ = [
    "Cause",
    "Difference",
    "Guess",
    "Official",
    "OfficialGame",
    "Part",
    "entry_of",
    "explain_difference",
    "explain_result",
]
