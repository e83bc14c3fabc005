"""Several players, each with a chain of events in which one result starts the next.

>>> from datetime import date
>>> from pydwz.calculator import Entry
>>> from pydwz.notation.games import read_games
>>> mia = Career("Mia", Entry(1600, 20, 1980)).with_event(
...     Event(date(2026, 12, 1), read_games("1750g"))
... )
>>> course(mia)[-1].after.dwz
1620
"""

from pydwz.season.chain import Link, course
from pydwz.season.file import Reading, dumps, loads
from pydwz.season.model import Career, Event, Figure, Season

__all__ = [
    "Career",
    "Event",
    "Figure",
    "Link",
    "Reading",
    "Season",
    "course",
    "dumps",
    "loads",
]
