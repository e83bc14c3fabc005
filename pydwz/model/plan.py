"""What an event is meant to be, as far as the user or a file has stated it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from pydwz.model.game import Score
from pydwz.model.limits import AVERAGES, BOARDS, MAX_PLAYERS, RATING, RATINGS, ROUNDS, check_range
from pydwz.model.tie_break import TieBreak, Unplayed
from pydwz.text import Text, refusal

GAME_POINTS, MATCH_POINTS = (1, 0.5, 0), (2, 1, 0)
LEG_COUNTS, PLACES, MOST_POINTS = range(1, 5), range(MAX_PLAYERS + 1), 100
COUNTS = {
    "rounds": (ROUNDS, Text("Die Rundenzahl", "The number of rounds")),
    "legs": (LEG_COUNTS, Text("Die Zahl der Durchgänge", "The number of legs")),
    "boards": (BOARDS, Text("Die Brettzahl", "The number of boards")),
    "up": (PLACES, Text("Die Zahl der Aufsteiger", "The number of places up")),
    "down": (PLACES, Text("Die Zahl der Absteiger", "The number of places down")),
    "unrated_as": (RATINGS, RATING),
}
AVERAGE = Text("Der DWZ-Schnitt", "The average DWZ")
_SETS, _PENALTIES = ("annulled", "withdrawn"), ("penalties", "board_penalties")


class System(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    CUP = "cup"

    @property
    def label(self) -> Text:
        return {
            System.ROUND_ROBIN: Text("Rundenturnier", "round robin"),
            System.SWISS: Text("Schweizer System", "Swiss"),
            System.CUP: Text("K.-o.-System", "cup"),
        }[self]


@dataclass(frozen=True)
class Plan:
    """The announcement (Ausschreibung). An item at its default is not stated, and so is assumed.

    Entrants are named by a player's id, or in a team event by the team's name. The results of the
    `annulled` do not count for the table, the `withdrawn` owe no more games, and `penalties` are
    the points, or match points, that are taken off. A negative one is a bonus.
    `game_points` and `match_points` are those for a win, a draw and a loss, and `bye_points` those
    for a player's bye that counts as won. With `majority`, winning a match takes more than half of
    the `boards`, and a draw half of them, whatever the other team scored.
    `unrated_as` is the rating of an unrated player in an average of ratings.
    `end_stated` says that the event's `end` is more than the day of its last game so far.
    `averages` are teams' average DWZ, as printed or typed. Only a forecast uses them.
    """

    system: System | None = None
    tie_breaks: tuple[TieBreak, ...] | None = None
    unplayed: Unplayed | None = None
    annulled: tuple[str, ...] = ()
    unrated_as: int | None = None
    match_points: tuple[float, ...] | None = None
    boards: int | None = None
    majority: bool = False
    rounds: int | None = None
    legs: int | None = None
    game_points: tuple[float, ...] | None = None
    bye_points: float | None = None
    penalties: Mapping[str, float] = field(default_factory=dict, hash=False)
    board_penalties: Mapping[str, float] = field(default_factory=dict, hash=False)
    withdrawn: tuple[str, ...] = ()
    up: int | None = None
    down: int | None = None
    end_stated: bool = False
    averages: Mapping[str, int] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        # Plain words and lists, as JSON has them, are as good as the members and tuples.
        for name, value in list(vars(self).items()):
            if value is not None or getattr(Plan, name, True) is not None:
                object.__setattr__(self, name, _checked(name, value))

    def __or__(self, other: Plan | None) -> Plan:
        """With the items that `other` states in the place of its own."""
        return replace(self, **other.record()) if other else self

    def points_for(self, score: Score, is_bye: bool = False) -> float:
        """A player's points in the table. Staying away earns none, whatever a loss does."""
        if is_bye and score.halves == 2 and self.bye_points is not None:
            return self.bye_points
        if score is Score.FORFEIT_LOSS:
            return 0
        return (self.game_points or GAME_POINTS)[2 - score.halves]

    def places_up_and_down(self, teams: int) -> tuple[int, int]:
        """As stated, or else as is usual in a league of this size."""
        up = min(1 if self.up is None else self.up, teams)
        usual = 2 if teams >= 8 else 1 if teams >= 4 else 0
        return up, min(usual if self.down is None else self.down, teams - up)

    def renamed(self, entrants: Mapping[str, str | None]) -> Plan:
        """With other ids or names for these entrants. None stands for one who has left."""
        changed: dict[str, Any] = {}
        for name in _SETS:
            changed[name] = [new for old in getattr(self, name) if (new := entrants.get(old, old))]
        for name in _PENALTIES:
            sums = changed[name] = {}
            for old, points in getattr(self, name).items():
                if new := entrants.get(old, old):
                    sums[new] = sums.get(new, 0) + points
        averages = ((entrants.get(old, old), dwz) for old, dwz in self.averages.items())
        return replace(self, **changed, averages={new: dwz for new, dwz in averages if new})

    def record(self) -> dict[str, Any]:
        """The stated items, as JSON data."""
        return {name: value for name, value in vars(self).items() if value != vars(NO_PLAN)[name]}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Plan:
        try:
            return cls(**record)
        except TypeError as error:
            raise refusal(
                f"Die Tabellenregeln sind beschädigt ({error}).",
                f"The table's regulations are damaged ({error}).",
            ) from None


def _checked(name: str, value: Any) -> Any:
    match name, value:
        case _ if name in COUNTS:
            check_range(value, *COUNTS[name], name)
            return value
        case "system" | "unplayed", _:
            return _member(System if name == "system" else Unplayed, value, name) if value else None
        case "tie_breaks", [*words]:
            return tuple(dict.fromkeys(_member(TieBreak, word, name) for word in words))
        case "game_points" | "match_points", _:
            return _scoring(value, name)
        case "bye_points", _:
            return _points(value, name)
        case "majority" | "end_stated", bool():
            return value
        case _, list() | tuple() | set() | frozenset() if name in _SETS:
            if all(isinstance(entrant, str) for entrant in value):
                return tuple(sorted(set(value)))
        case _, Mapping() if name in _PENALTIES:
            return {who: n for who in value if (n := _points(value[who], name, -MOST_POINTS))}
        case "averages", Mapping():
            for team, average in value.items():
                check_range(average, AVERAGES, AVERAGE, name, team)
            return {team: average for team, average in value.items() if average}
    shown = repr(value)[:60]
    raise refusal(f"{shown} passt nicht zu „{name}“.", f'{shown} does not fit "{name}".', name)


def _points(value: Any, name: str, least: int = 0) -> float:
    """Halves add up exactly, so that equal scores stay equal."""
    if type(value) not in (int, float) or not least <= value <= MOST_POINTS or 2 * value % 1:
        raise refusal(
            f"Punkte sind ganze oder halbe Zahlen von {least} bis {MOST_POINTS}.",
            f"Points are whole or half numbers from {least} to {MOST_POINTS}.",
            name,
        )
    return float(value) if value % 1 else int(value)


def _scoring(values: Any, name: str) -> tuple[float, ...]:
    points = tuple(_points(n, name) for n in values) if isinstance(values, list | tuple) else ()
    if len(points) != 3 or not points[0] > points[1] >= points[2]:
        what = ("Mannschaftspunkte", "Match points") if "match" in name else ("Punkte", "Points")
        raise refusal(
            f"{what[0]} sind drei Zahlen für Sieg, Remis und Niederlage, etwa 3-1-0.",
            f"{what[1]} are three numbers for a win, a draw and a loss, such as 3-1-0.",
            name,
        )
    return points


def _member(members: type[StrEnum], word: str, name: str) -> StrEnum:
    try:
        return members(word)
    except ValueError:
        known = ", ".join(members)
        raise refusal(
            f"„{word}“ ist unbekannt. Möglich sind: {known}.",
            f'"{word}" is not known. Possible are: {known}.',
            name,
        ) from None


NO_PLAN = Plan()
