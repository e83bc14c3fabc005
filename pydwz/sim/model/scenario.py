"""What is simulated: the people, their tournaments and the rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

from pydwz.dwz.rules import RULES_2026, RULES_BEFORE_2026, Rules
from pydwz.dwz.solver import SIMULATION, Arithmetic
from pydwz.sim.model.roster import Roster
from pydwz.sim.model.settings import (
    CLUB_ONLY,
    MODEL,
    MODEL_SETTINGS,
    RULE_SET,
    SETTINGS,
    Setting,
    read_all,
)
from pydwz.text import InputError, Text, refusal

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
    """All settings of a simulated club; `settings.SETTINGS` has their meanings and limits.

    >>> Scenario.from_dict({"gap": "350", "rules": "all_but_a"}).changes()
    {'gap': 350.0, 'bonus_a': False}
    """

    model: ClassVar[str] = "club"
    usual_runs: ClassVar[int] = 60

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
    reform_after: int | None = None

    def __post_init__(self) -> None:
        for key, setting in self.settings.items():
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
        if None not in (self.uplift_after, self.reform_after):
            raise refusal(
                "Die Reform enthält die Anhebung schon. Setze nur eine von beiden.",
                "The reform includes the uplift: set reform_after or uplift_after, not both.",
                "uplift_after",
            )

    @classmethod
    def from_dict(cls, values: Mapping[str, object], roster: Roster | None = None) -> Scenario:
        """From values, or their text as in a link. `rules` names one of `RULE_SETS` to start from.

        `model=federation` gives a `Federation`, and so does a `roster` to start from.
        Raises `InputError` for an unknown key or a value beyond its limits.
        """
        model = MODEL.read("model", values.get("model", "federation" if roster else cls.model))
        own = {key: value for key, value in values.items() if key not in ("rules", "model")}
        keys = RULE_SETS[RULE_SET.read("rules", values.get("rules", "all"))] | read_all(own, model)
        if model == "federation":
            return Federation(**_usual_with(roster) | keys, roster=roster)
        if roster:
            raise refusal(
                "Von einer Spielerliste kann nur der Verband ausgehen.",
                "Only model=federation can start from a player list.",
                "model",
            )
        return Scenario(**keys)

    @property
    def settings(self) -> Mapping[str, Setting]:
        """Those that this model has."""
        return MODEL_SETTINGS[self.model]

    @property
    def start(self) -> Roster | None:
        """The player list that it starts from, if any."""
        return None

    def values(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.settings}

    def changes(self) -> dict[str, Any]:
        """The fewest keys from which `from_dict` gives this scenario, given its player list."""
        usual = {key: getattr(type(self), key) for key in self.settings} | _usual_with(self.start)
        own = {key: value for key, value in self.values().items() if value != usual[key]}
        return own if self.model == "club" else {"model": self.model} | own

    def under(self, rule_set: str) -> Scenario:
        """The same people and luck under one of `RULE_SETS`; with a reform, from then on."""
        usual = {key: getattr(Scenario, key) for key in RULE_KEYS}
        return replace(self, **usual | RULE_SETS[RULE_SET.read("rules", rule_set)])

    @property
    def reforms(self) -> bool:
        """Whether the reform comes before the last season is over."""
        return self.reform_after is not None and self.reform_after < self.seasons

    @property
    def uplifts(self) -> bool:
        return self.reforms or self.uplift_after is not None

    @property
    def rule_set(self) -> str | None:
        """The name of these rules, if they have one."""
        usual = {key: getattr(Scenario, key) for key in RULE_KEYS}
        own = {key: getattr(self, key) for key in RULE_KEYS}
        return next((name for name, values in RULE_SETS.items() if usual | values == own), None)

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


@dataclass(frozen=True)
class Federation(Scenario):
    """Members of all ages, who meet players of their own class in leagues and Swiss events.

    By default it plays the real history: the old rules, the uplift, the new rules. Only `peak` is
    fitted (`level.fit_level`); the other defaults are assumptions.
    """

    model: ClassVar[str] = "federation"
    usual_runs: ClassVar[int] = 4

    players: int = 10_000
    warmup: int = 0
    seasons: int = 47
    reform_after: int | None = 32
    spread: float = 230
    gap: float = 700
    catch_up: float = 0.18
    rounds: int = 7

    peak: float = 1980
    child_share: float = 0.7
    adult_lag: float = 0.33
    decline: float = 5
    decline_from: int = 45
    leave_young: float = 0.18
    leave_adult: float = 0.04
    leave_old: float = 0.15
    activity: float = 1
    opens: int = 2
    leagues: int = 1
    field_size: int = 64
    pairing_noise: float = 300
    pair_by: Literal["rating", "strength"] = "rating"
    game_model: Literal["curve", "fitted"] = "curve"
    roster: Roster | None = None

    def __post_init__(self) -> None:
        changed = [key for key in CLUB_ONLY if getattr(self, key) != getattr(Scenario, key)]
        read_all(dict.fromkeys(changed), self.model)
        super().__post_init__()
        if not self.opens + self.leagues:
            raise refusal(
                "Ohne Open und ohne Liga spielt niemand.",
                "With opens=0 and leagues=0 nobody plays.",
                "opens",
            )

    @property
    def start(self) -> Roster | None:
        return self.roster

    @property
    def games(self) -> int:
        rounds = self.opens * self.rounds + self.leagues * self.team_rounds
        return (self.warmup + self.seasons) * rounds * (self.players // 2)


def _usual_with(roster: Roster | None) -> dict[str, Any]:
    """A list has its history behind it: what remains is the future, and perhaps the uplift."""
    if not roster:
        return {}
    future = Federation.seasons - (Federation.reform_after or 0)
    return {
        "players": len(roster),
        "seasons": future,
        "reform_after": 0 if roster.old_scale else None,
    }
