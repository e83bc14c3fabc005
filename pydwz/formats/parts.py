"""What sources hold before it is combined into events."""

from __future__ import annotations

from dataclasses import dataclass, field

from pydwz.formats.player_list import PlayerList
from pydwz.formats.reading import History, Reading
from pydwz.formats.tables.shown import TableReading
from pydwz.notation.account import SetAside
from pydwz.text import Text


@dataclass
class Parts:
    """`clubs` are the DSB's names by club code. `set_aside` is what belongs to no reading.

    `tables` show how the columns of each kind of table were read.
    """

    readings: list[Reading] = field(default_factory=list)
    lists: list[PlayerList] = field(default_factory=list)
    histories: list[History] = field(default_factory=list)
    clubs: dict[str, str] = field(default_factory=dict)
    problems: list[Text] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)
    tables: list[TableReading] = field(default_factory=list)

    def add(self, other: Parts) -> None:
        self.readings += other.readings
        self.lists += other.lists
        self.histories += other.histories
        self.clubs |= other.clubs
        self.problems += other.problems
        self.set_aside += other.set_aside
        self.tables += other.tables
