"""The settings as the user has them, right or wrong."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict

from pydwz.sim.job import JOB_SETTINGS, Job
from pydwz.sim.scenario import CONSTANTS, RULE_KEYS, RULE_SETS, SWITCHES, Scenario
from pydwz.sim.settings import SETTINGS, Choice, Switch, spelled, written
from pydwz.text import InputError, Language, Text
from pydwz.ui.simulator import lab

ALL_SETTINGS = SETTINGS | JOB_SETTINGS
DEFAULTS = {
    key: spelled(value)
    for key, value in (
        asdict(Scenario()) | {"runs": Job.runs, "seed": Job.seed, "compare": None}
    ).items()
}
GROUPS = {
    Text("Experiment", "Experiment"): "runs seed seasons warmup uplift_after anchor_after",
    Text("Verein", "Club"): "players spread turnover leavers gap catch_up trend age_mix",
    Text("Turniere", "Tournaments"): "schedule rounds team_rounds draw_rate",
    Text("Korrekturen", "Corrections"): " ".join(("edition", *SWITCHES)),
    Text("Konstanten", "Constants"): " ".join(CONSTANTS),
    Text("Rundung", "Rounding"): "printed_table half_even",
}


class Form:
    """`job` is None while `error` says what is wrong. What was typed stays either way."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        self.keys = dict(keys)
        self.job: Job | None = None
        self.error: InputError | None = None
        try:
            job = Job.from_dict(keys)
            lab.check(job.scenarios, job.runs)
            self.job = job
        except InputError as error:
            self.error = error

    @property
    def values(self) -> dict[str, str]:
        """Every setting's text."""
        named = RULE_SETS.get(self.keys.get("rules", "all").strip().lower(), {})
        own = {key: value for key, value in self.keys.items() if key in ALL_SETTINGS}
        return DEFAULTS | {key: spelled(value) for key, value in named.items()} | own

    def link(self) -> dict[str, str]:
        return self.job.link() if self.job else self.keys

    def changed(self, key: str, value: str) -> Form:
        values = self.values
        if key == "rules":
            values |= {key: DEFAULTS[key] for key in RULE_KEYS}
        keys = {
            name: text
            for name, text in (values | {key: value}).items()
            if text != DEFAULTS.get(name)
        }
        return Form(keys)

    def preset(self, keys: Mapping[str, str]) -> Form:
        """Keeps the runs and the seed, if the preset can have them."""
        kept = Form({**keys, "runs": self.values["runs"], "seed": self.values["seed"]})
        return kept if kept.job else Form(keys)

    def shown(self, say: Language) -> dict[str, str]:
        values = self.values
        for key, setting in ALL_SETTINGS.items():
            try:
                value = setting.read(key, values[key])
            except InputError:
                continue
            values[key] = written(value, say) if isinstance(value, float) else spelled(value)
        return values

    @property
    def rule_set(self) -> str:
        """The name of the rules, or "" if they are the user's own."""
        job = Form({key: value for key, value in self.values.items() if key in RULE_KEYS}).job
        return (job and job.scenario.rule_set) or ""

    def number(self, key: str) -> float:
        try:
            return float(SETTINGS[key].read(key, self.values[key]))
        except InputError:
            return float(DEFAULTS[key])


def description(job: Job, say: Language) -> str:
    """The settings in one line, for the printed page."""
    words = []
    for key, value in Form(job.link()).shown(say).items():
        setting = ALL_SETTINGS[key]
        if (
            key in ("runs", "seed", "players", "seasons")
            or value.replace(",", ".") != DEFAULTS[key]
        ):
            if isinstance(setting, Choice):
                value = say.text(setting.options[value])
            elif isinstance(setting, Switch):
                value = say("an", "on") if value == "on" else say("aus", "off")
            words.append(f"{say.text(setting.label)}: {value}")
    return " · ".join(words)
