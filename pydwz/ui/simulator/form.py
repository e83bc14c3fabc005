"""The settings as the user has them, right or wrong, and their controls."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from html import escape

from pydwz.sim.job import COMPARE, JOB_SETTINGS, Job
from pydwz.sim.scenario import CONSTANTS, RULE_KEYS, RULE_SETS, SWITCHES, Scenario
from pydwz.sim.settings import RULE_SET, SETTINGS, Choice, Number, Switch, spelled, written
from pydwz.text import InputError, Language, Text
from pydwz.ui.retired import controls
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
SLIDER_GAP, SLIDER_PERCENT = 600, 50


class Form:
    """`job` is None while `error` says what is wrong. What was typed stays either way."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        self._keys = dict(keys)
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
        named = RULE_SETS.get(self._keys.get("rules", "all").strip().lower(), {})
        own = {key: value for key, value in self._keys.items() if key in ALL_SETTINGS}
        return DEFAULTS | {key: spelled(value) for key, value in named.items()} | own

    def link(self) -> dict[str, str]:
        return self.job.link() if self.job else self._keys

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

    def markup(self, say: Language) -> str:
        values = self._shown(say)
        groups = "".join(
            f"<fieldset><legend>{say.text(title)}</legend><div class='sim-grid'>"
            + "".join(self._control(key, values[key], say) for key in keys.split())
            + "</div></fieldset>"
            for title, keys in GROUPS.items()
        )
        return (
            f"<h2>{say('Selbst drehen', 'Try it yourself')}</h2>"
            f'<div class="sim-main">{self._main_controls(say)}</div>'
            f'<details id="all-settings"><summary>{say("Alle Einstellungen", "All settings")}'
            f"</summary>{self._general_error(say)}{groups}</details>"
        )

    def _shown(self, say: Language) -> dict[str, str]:
        values = self.values
        for key, setting in ALL_SETTINGS.items():
            try:
                value = setting.read(key, values[key])
            except InputError:
                continue
            values[key] = written(value, say) if isinstance(value, float) else spelled(value)
        return values

    def _general_error(self, say: Language) -> str:
        if not self.error or self.error.field in ALL_SETTINGS:
            return ""
        return f'<p class="error">{escape(say.text(self.error.text))}</p>'

    def _control(self, key: str, value: str, say: Language) -> str:
        setting = ALL_SETTINGS[key]
        label = say.text(setting.label)
        if isinstance(setting, Switch):
            return controls.checkbox(label, key, value == "on", "switch")
        if isinstance(setting, Choice):
            options = {name: say.text(text) for name, text in setting.options.items()}
            return controls.select(label, key, options, value, "set")
        assert isinstance(setting, Number)
        low, high = written(setting.low, say), written(setting.high, say)
        return controls.field(
            label,
            key,
            value,
            "set",
            hint=say(f"{low} bis {high}", f"{low} to {high}"),
            error=say.text(self.error.text) if self.error and self.error.field == key else "",
            # A phone's number pad has no minus sign.
            inputmode=None if setting.low < 0 else "numeric" if setting.whole else "decimal",
            placeholder=say("aus", "off") if setting.optional else None,
        )

    def _main_controls(self, say: Language) -> str:
        names = {name: say.text(text) for name, text in RULE_SET.options.items()}
        own = Form({key: value for key, value in self.values.items() if key in RULE_KEYS}).job
        current = (own and own.scenario.rule_set) or ""
        rules = names if current else {"": say("Eigene Regeln", "Your own rules")} | names
        others = {"": say("Kein Vergleich", "Nothing")} | names
        gap, turnover = (self._number(key) for key in ("gap", "turnover"))
        return (
            controls.select(say.text(RULE_SET.label), "rules", rules, current, "set")
            + controls.select(
                say.text(COMPARE.label), "compare", others, self.values["compare"], "set"
            )
            + _slider(say, "gap", gap, SLIDER_GAP, 10, written(gap, say))
            + _slider(
                say,
                "turnover",
                100 * turnover,
                SLIDER_PERCENT,
                1,
                f"{written(100 * turnover, say)} %",
            )
        )

    def _number(self, key: str) -> float:
        try:
            return float(SETTINGS[key].read(key, self.values[key]))
        except InputError:
            return float(DEFAULTS[key])


def _slider(say: Language, key: str, value: float, top: int, step: int, text: str) -> str:
    attributes = controls.attributes(
        type="range",
        id=f"slide-{key}",
        name=key,
        min=0,
        max=max(top, round(value)),
        step=step,
        value=round(value),
        aria_valuetext=text,
        data_action="slide",
        data_live=True,
        data_unit="%" if key == "turnover" else "",
    )
    label = f"<span>{escape(say.text(SETTINGS[key].label))} <b>{text}</b></span>"
    return f'<div class="field"><label for="slide-{key}">{label}</label><input{attributes}></div>'


def description(job: Job, say: Language) -> str:
    """The settings in one line, for the printed page."""
    words = []
    for key, value in Form(job.link())._shown(say).items():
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
    return escape(" · ".join(words))
