"""The settings as the user has them, right or wrong."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from pydwz.sim.model.job import JOB_SETTINGS, Job, rule_set_in_effect
from pydwz.sim.model.presets import STORY
from pydwz.sim.model.relevance import idle
from pydwz.sim.model.roster import Roster
from pydwz.sim.model.scenario import CONSTANTS, RULE_KEYS, RULE_SETS, SWITCHES, Federation, Scenario
from pydwz.sim.model.settings import Setting, spelled, written
from pydwz.text import InputError, Language, Text, refusal
from pydwz.ui.simulator import lab

GROUPS = {
    Text("Experiment", "Experiment"): (
        "runs seed players seasons warmup reform_after uplift_after anchor_after"
    ),
    Text("Spieler", "Players"): (
        "peak spread turnover leavers gap catch_up trend age_mix child_share adult_lag decline "
        "decline_from leave_young leave_adult leave_old"
    ),
    Text("Turniere", "Tournaments"): (
        "schedule activity opens rounds field_size leagues team_rounds pairing_noise pair_by "
        "game_model draw_rate"
    ),
    Text("Korrekturen", "Corrections"): " ".join(("edition", *SWITCHES)),
    Text("Konstanten", "Constants"): " ".join(CONSTANTS),
    Text("Rundung", "Rounding"): "printed_table half_even",
}
# A link cannot hold a player list. This key says that its figures need one.
FROM_LIST = {"start": "list"}


class Form:
    """`job` is None while `error` says what is wrong. What was typed stays either way."""

    def __init__(self, keys: Mapping[str, str], roster: Roster | None = None) -> None:
        self.keys = dict(keys)
        self.needs_list = FROM_LIST.items() <= self.keys.items()
        self.roster = roster if self.needs_list else None
        is_federation = self.needs_list or keys.get("model", "").strip().lower() == "federation"
        self.model = "federation" if is_federation else "club"
        usual = Scenario.from_dict({"model": self.model}, self.roster)
        self.settings: dict[str, Setting] = {**usual.settings, **JOB_SETTINGS}
        own = {"runs": usual.usual_runs, "seed": Job.seed, "compare": None}
        self._usual = {key: spelled(value) for key, value in (usual.values() | own).items()}
        self.job: Job | None = None
        self.error: InputError | None = None
        # The setting beside which the error stands, and those without effect, with the reason.
        self.blamed: str | None = None
        self.idle: dict[str, Text] = {}
        # The last settings that could be run, from which an error was typed.
        self._sound: Form | None = None
        try:
            self.job = self._read()
            self.idle = idle(self.job.scenario)
        except InputError as error:
            self.error, self.blamed = error, error.field

    @property
    def lacks_list(self) -> bool:
        return self.needs_list and not self.roster

    @property
    def is_story(self) -> bool:
        return self.job == Job.from_dict(STORY)

    @property
    def is_history(self) -> bool:
        """Whether these are the federation's usual assumptions, at any size, runs and seed."""
        usual = Federation()
        return bool(self.job and replace(self.job.scenario, players=usual.players) == usual)

    def _read(self) -> Job:
        if self.lacks_list:
            raise refusal(
                "Dieser Link geht von einer Spielerliste aus. Wähle sie im Labor noch einmal.",
                "This link starts from a player list. Choose it again in the lab.",
            )
        job = Job.from_dict(dict(self.keys.items() - FROM_LIST.items()), self.roster)
        lab.check(job.scenarios, job.runs)
        return job

    @property
    def values(self) -> dict[str, str]:
        """Every setting's text."""
        named = RULE_SETS.get(self.keys.get("rules", "all").strip().lower(), {})
        own = {key: value for key, value in self.keys.items() if key in self.settings}
        return self._usual | {key: spelled(value) for key, value in named.items()} | own

    def link(self) -> dict[str, str]:
        if not self.job:
            return self.keys
        return {key: text or "none" for key, text in self.job.link().items()} | self._start

    def address(self) -> dict[str, str]:
        """Of its tab. Only a link without settings shows the story before Python runs."""
        return {} if self.is_story else self.link()

    @property
    def _start(self) -> dict[str, str]:
        model = {} if self.model == "club" else {"model": self.model}
        return model | (FROM_LIST if self.needs_list else {})

    def changed(self, key: str, value: str) -> Form:
        values = self.values
        if key == "rules":
            values |= {key: self._usual[key] for key in RULE_KEYS}
        keys = {
            name: text
            for name, text in (values | {key: value}).items()
            if text != self._usual.get(name)
        }
        form = Form(self._start | keys, self.roster)
        if form.error:
            form.blamed, form.idle = form.blamed or key, self.idle
            form._sound = self if self.job else self._sound
        return form

    def repaired(self) -> Form:
        """With the one wrong setting as it was before, or dropped if it came with a link."""
        if self.lacks_list:
            return Form(STORY)
        before, now = (self._sound or Form(self._start, self.roster)).values, self.values
        wrong = [key for key in (*now, *self.keys) if now.get(key, "") != before.get(key)]
        tried = {}
        for key in sorted(wrong, key=lambda key: key != self.blamed):
            keys = {name: text for name, text in self.keys.items() if name != key}
            keys |= {key: before[key]} if self._sound and key in before else {}
            tried[key] = Form(keys | self._start, self.roster)
        # Of several mistakes, that on show is undone, and then the next one shows.
        form = next((each for each in tried.values() if each.job), None)
        form = form or tried.get(self.blamed or "") or self._sound or Form(self._start, self.roster)
        form._sound = None if form.job else self._sound
        return form

    def preset(self, keys: Mapping[str, str]) -> Form:
        """Keeps the runs and the seed, if the preset can have them."""
        kept = Form({**keys, "runs": self.values["runs"], "seed": self.values["seed"]})
        return kept if kept.job and kept.model == self.model else Form(keys)

    def shown(self, say: Language) -> dict[str, str]:
        values = self.values
        for key, setting in self.settings.items():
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
        return (job and rule_set_in_effect(job.scenario)) or ""

    def number(self, key: str) -> float:
        """Its default if it is wrong, and 0 if it is off."""
        try:
            return float(self.settings[key].read(key, self.values[key]) or 0)
        except InputError:
            return float(self._usual[key] or 0)
