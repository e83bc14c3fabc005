"""A whole request, as a link or a command line states it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pydwz.sim.scenario import Scenario
from pydwz.sim.settings import RULE_SET, RUNS, SEED, spelled
from pydwz.text import Text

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
    def from_dict(cls, values: Mapping[str, object]) -> Job:
        own = {
            key: setting.read(key, values[key])
            for key, setting in JOB_SETTINGS.items()
            if key in values and (key != "compare" or values[key])
        }
        return cls(
            Scenario.from_dict({k: values[k] for k in values if k not in JOB_SETTINGS}), **own
        )

    @property
    def scenarios(self) -> list[Scenario]:
        """Its own, and then the one compared."""
        return [self.scenario, *([self.scenario.under(self.compare)] if self.compare else [])]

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
