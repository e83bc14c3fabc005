"""What is simulated: the people, their tournaments and the rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from pydwz.dwz.rules import RULES_2026, RULES_BEFORE_2026, Rules
from pydwz.dwz.solver import SIMULATION, Arithmetic
from pydwz.sim.settings import RULE_SET, SETTINGS, read_all
from pydwz.text import InputError, Text

COUNTERMEASURES = ("bonus_a", "brake_b", "first_lift_r", "floor", "special")
SWITCHES = (*COUNTERMEASURES, "first_floor")
CONSTANTS = ("r", "t", "u", "a", "k_max", "lowest", "special_margin", "fixed_k")
RULE_KEYS = ("edition", *SWITCHES, *CONSTANTS, "printed_table", "half_even")

_OFF = dict.fromkeys(COUNTERMEASURES, False)
RULE_SETS: dict[str, dict[str, Any]] = {
    "all": {},
    "old": {"edition": "old"},
    "none": _OFF | {"fixed_k": 28},
    "bare": _OFF | {"fixed_k": 28, "first_floor": False},
    "k_only": {**_OFF},
    "k_a": _OFF | {"bonus_a": True},
    "k_b": _OFF | {"brake_b": True},
    "k_r": _OFF | {"first_lift_r": True},
    "k_floor": _OFF | {"floor": True},
    "k_special": _OFF | {"special": True},
    "all_but_a": {"bonus_a": False},
}


@dataclass(frozen=True)
class Scenario:
    """All settings of a simulation; `settings.SETTINGS` has their meanings and limits.

    >>> Scenario.from_dict({"gap": "350", "rules": "all_but_a"}).changes()
    {'gap': 350.0, 'bonus_a': False}
    """

    players: int = 60
    warmup: int = 8
    seasons: int = 40
    spread: float = 200
    turnover: float = 0.15
    leavers: Literal["random", "weakest"] = "random"
    gap: float = 0
    catch_up: float = 0.12
    trend: float = 0
    age_mix: bool = False

    schedule: Literal["everyone", "activity"] = "everyone"
    rounds: int = 9
    team_rounds: int = 7
    draw_rate: float = 1.2
    uplift_after: int | None = None
    anchor_after: int | None = None

    edition: Literal["2026", "old"] = "2026"
    bonus_a: bool = True
    brake_b: bool = True
    first_lift_r: bool = True
    floor: bool = True
    special: bool = True
    first_floor: bool = True
    fixed_k: float | None = None
    r: float = RULES_2026.r
    t: float = RULES_2026.t
    u: float = RULES_2026.u
    a: float = RULES_2026.a
    k_max: float = RULES_2026.k_max
    lowest: int = RULES_2026.lowest
    special_margin: int = RULES_2026.special_margin
    printed_table: bool = False
    half_even: bool = False

    def __post_init__(self) -> None:
        for key, setting in SETTINGS.items():
            object.__setattr__(self, key, setting.read(key, getattr(self, key)))
        for key in ("uplift_after", "anchor_after"):
            if (getattr(self, key) or 0) >= self.seasons:
                label, last = SETTINGS[key].label, self.seasons - 1
                raise InputError(
                    Text(
                        f"{label.de}: höchstens {last}, denn es gibt {self.seasons} Saisons.",
                        f"{label.en} ({key}): at most {last}, as there are {self.seasons} seasons.",
                    ),
                    key,
                )

    @classmethod
    def from_dict(cls, values: Mapping[str, object]) -> Scenario:
        """From values, or their text as in a link. `rules` names one of `RULE_SETS` to start from.

        Raises `InputError` for an unknown key or a value beyond its limits.
        """
        own = {key: value for key, value in values.items() if key != "rules"}
        return cls(**RULE_SETS[RULE_SET.read("rules", values.get("rules", "all"))] | read_all(own))

    def changes(self) -> dict[str, Any]:
        """The settings that differ from the defaults."""
        return {
            key: value for key, value in asdict(self).items() if value != getattr(Scenario, key)
        }

    def under(self, rule_set: str) -> Scenario:
        """The same people and games under one of `RULE_SETS`."""
        kept = {key: value for key, value in self.changes().items() if key not in RULE_KEYS}
        return Scenario.from_dict(kept | {"rules": rule_set})

    @property
    def rule_set(self) -> str | None:
        """The name of these rules, if they have one."""
        own = {key: value for key, value in self.changes().items() if key in RULE_KEYS}
        return next((name for name, values in RULE_SETS.items() if values == own), None)

    @property
    def rules(self) -> Rules:
        """A switch can only turn off a rule that the edition has."""
        edition = RULES_BEFORE_2026 if self.edition == "old" else RULES_2026
        switches = {key: getattr(edition, key) and getattr(self, key) for key in SWITCHES}
        return replace(edition, **switches, **{key: getattr(self, key) for key in CONSTANTS})

    @property
    def arithmetic(self) -> Arithmetic:
        return replace(SIMULATION, three_decimals=self.printed_table, half_even=self.half_even)

    @property
    def departures(self) -> int:
        """How many leave after each season. A half goes to the even number."""
        return round(round(self.turnover * self.players, 9))

    @property
    def games(self) -> int:
        """The games of one run if everybody plays every round: the measure of its cost."""
        rounds = 2 * self.rounds + self.team_rounds * (self.schedule == "activity")
        return (self.warmup + self.seasons) * rounds * (self.players // 2)
