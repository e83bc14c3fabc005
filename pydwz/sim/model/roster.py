"""Real players to start from. Only rating, index and age are kept: no name enters a simulation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pydwz.dwz.arrays import Ints
from pydwz.dwz.coefficient import HIGHEST_INDEX
from pydwz.model import Player
from pydwz.text import Text, refusal

UNKNOWN, OLDEST = -1, 100
FEWEST, MOST = 10, 200_000
_OLD = Text("Die Liste ist von vor der Anhebung.", "The list is from before the uplift.")


@dataclass(frozen=True)
class Roster:
    """`people` packs each player's rating (0 for none), index and age; `notes` are assumptions."""

    people: bytes = field(repr=False)
    old_scale: bool
    notes: tuple[Text, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, players: Iterable[Player], year: int, old_scale: bool = False) -> Roster:
        """Of distinct people, with their ages in that year."""
        rows = [
            (p.dwz or 0, p.index or 0, UNKNOWN if p.born is None else max(year - p.born, 0))
            for p in players
        ]
        rating, index, age = np.array(sorted(rows), np.intp).reshape(-1, 3).T
        rated = rating > 0
        if (count := np.count_nonzero(rated)) < FEWEST or len(rows) > MOST:
            raise refusal(
                f"Die Liste hat {len(rows)} Spieler, davon {count} mit DWZ. Nötig sind mindestens "
                f"{FEWEST} mit DWZ, erlaubt höchstens {MOST} Spieler.",
                f"The list has {len(rows)} players, {count} of them with a DWZ. It takes at least "
                f"{FEWEST} with a DWZ, and at most {MOST} players.",
            )
        assumed = (
            (
                age == UNKNOWN,
                "ohne Geburtsjahr: Alter ausgelost",
                "with no year of birth: age drawn",
            ),
            (
                age > OLDEST,
                f"über {OLDEST}: als {OLDEST} gezählt",
                f"above {OLDEST}: taken as that",
            ),
            (rated & (index == 0), "ohne Index: 11+ angenommen", "with no index: taken as 11+"),
            (~rated, "ohne DWZ: Stärke ausgelost", "with no DWZ: strength drawn"),
        )
        notes = tuple(
            Text(f"{cases} Spieler {de}.", f"{cases} player{'s' * (cases > 1)} {en}.")
            for concerned, de, en in assumed
            if (cases := int(np.count_nonzero(concerned)))
        )
        index = np.where(index, np.minimum(index, HIGHEST_INDEX), HIGHEST_INDEX) * rated
        people = np.array([rating, index, np.minimum(age, OLDEST)], "<i2")
        return cls(people.tobytes(), old_scale, (_OLD,) * old_scale + notes)

    def __len__(self) -> int:
        return len(self.people) // 6

    def spread_over(self, seats: int) -> Ints:
        """Rows of ratings, indexes and ages. Fewer seats take a sample, and more repeat people."""
        people = np.frombuffer(self.people, "<i2").reshape(3, -1).astype(np.intp)
        return people[:, (2 * np.arange(seats, dtype=np.int64) + 1) * len(self) // (2 * seats)]

    def record(self) -> dict[str, Any]:
        notes = [[note.de, note.en] for note in self.notes]
        return {"people": self.people.hex(), "old_scale": self.old_scale, "notes": notes}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Roster:
        notes = tuple(Text(*note) for note in record["notes"])
        return cls(bytes.fromhex(record["people"]), record["old_scale"], notes)
