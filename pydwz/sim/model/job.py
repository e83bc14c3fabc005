"""A whole request, as a link or a command line states it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pydwz.sim.model.relevance import idle
from pydwz.sim.model.roster import Roster
from pydwz.sim.model.scenario import RULE_KEYS, RULE_SETS, Scenario
from pydwz.sim.model.settings import MODEL, RULE_SET, RUNS, SEED, shown, spelled
from pydwz.text import Language, Text

COMPARE = replace(RULE_SET, label=Text("Vergleichen mit", "Compare with"))
JOB_SETTINGS = {"runs": RUNS, "seed": SEED, "compare": COMPARE}


@dataclass(frozen=True)
class Job:
    """A scenario, its runs and seed, and perhaps a rule set to `compare` it with."""

    scenario: Scenario
    runs: int = 60
    seed: int = 1
    compare: str | None = None

    @classmethod
    def from_dict(cls, values: Mapping[str, object], roster: Roster | None = None) -> Job:
        scenario = Scenario.from_dict(
            {key: values[key] for key in values if key not in JOB_SETTINGS}, roster
        )
        own = {
            key: setting.read(key, values[key])
            for key, setting in JOB_SETTINGS.items()
            if key in values and (key != "compare" or values[key])
        }
        return replace(cls(scenario, scenario.usual_runs), **own)

    @property
    def scenarios(self) -> list[Scenario]:
        """Its own, and then the one compared."""
        return [self.scenario, *([self.scenario.under(self.compare)] if self.compare else [])]

    @property
    def alone(self) -> Job:
        """Without the comparison, which a sweep and the search do not run."""
        return replace(self, compare=None)

    def link(self) -> dict[str, str]:
        """The fewest keys from which `from_dict` gives this job."""
        scenario, named = self.scenario, self.scenario.rule_set
        keys = scenario.changes()
        if named not in (None, "all"):
            keys = scenario.under("all").changes() | {"rules": named}
        keys |= {"compare": self.compare} if self.compare else {}
        return {
            key: spelled(value)
            for key, value in (keys | {"runs": self.runs, "seed": self.seed}).items()
        }

    def description(self, say: Language, varied: str = "") -> str:
        """Model, rules and settings in one line, for a picture, a printed page or a file.

        It names what differs from the defaults and has an effect, but not the `varied` key.
        """
        scenario, settings = self.scenario, self.scenario.settings
        named = [say.text(MODEL.options[scenario.model])]
        if varied == "rules":
            scenario = scenario.under("all")
        elif varied != "edition":
            named.append(say.text(rules_name(scenario)))
        if varied in RULE_KEYS:
            named[1:] = [say(f"sonst {name}", f"otherwise {name}") for name in named[1:]]
        if self.compare:
            named.append(f"{say.text(COMPARE.label)}: {say.text(RULE_SET.options[self.compare])}")
        if scenario.start:
            listed = len(scenario.start)
            named.append(say(f"Liste mit {listed} Spielern", f"List of {listed} players"))
        told = {"players", "seasons", *scenario.changes()} - set(idle(scenario))
        told -= set(RULE_SETS.get(rule_set_in_effect(scenario) or "", ()))
        told |= {"reform_after"} if scenario.reforms else set()
        told -= {varied}
        pairs = [(settings[key], value) for key, value in scenario.values().items() if key in told]
        pairs += [(RUNS, self.runs), (SEED, self.seed)]
        named += [f"{say.text(each.label)}: {shown(each, value, say)}" for each, value in pairs]
        return " · ".join(named)


def rules_name(scenario: Scenario) -> Text:
    """With a reform, of the rules that follow it."""
    if scenario.reform_after is not None and not scenario.reforms:
        return RULE_SET.options["old"]
    name = rule_set_in_effect(scenario)
    return RULE_SET.options[name] if name else Text("Eigene Regeln", "Your own rules")


def rule_set_in_effect(scenario: Scenario) -> str | None:
    usual = {key: getattr(Scenario, key) for key in idle(scenario) if key in RULE_KEYS}
    return scenario.rule_set or replace(scenario, **usual).rule_set
