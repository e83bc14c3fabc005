"""One setting at several values, with the same people and the same luck."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydwz.sim.analysis import report
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.result import Result
from pydwz.sim.model.job import Job
from pydwz.sim.model.relevance import idle
from pydwz.sim.model.scenario import Scenario
from pydwz.sim.model.settings import RULE_SET, read_all, spelled
from pydwz.text import Language, refusal

MOST_VALUES = 100


@dataclass(frozen=True)
class Point:
    """The `measures` at one value. `against_first` is taken run by run: shared luck cancels."""

    value: Any
    result: Result
    measures: dict[str, Estimate]
    against_first: dict[str, Estimate]


@dataclass(frozen=True)
class Sweep:
    job: Job
    key: str
    scenarios: Mapping[Any, Scenario]

    @classmethod
    def of(cls, job: Job, key: str, values: Sequence[object]) -> Sweep:
        """`key` is any setting of the job's model, or `rules`. Values may be text."""
        base = job.scenario
        if key == "rules":
            names = [RULE_SET.read(key, value) for value in values]
            scenarios = {name: base.under(name) for name in names}
        else:
            changes = [read_all({key: value}, base.model) for value in values]
            scenarios = {change[key]: replace(base, **change) for change in changes}
        if not 2 <= len(scenarios) == len(values) <= MOST_VALUES:
            raise refusal(
                f"Nenne 2 bis {MOST_VALUES} verschiedene Werte.",
                f"A sweep takes 2 to {MOST_VALUES} different values, as in {key}=A,B,C.",
                "sweep",
            )
        if reason := idle(base).get("edition" if key == "rules" else key):
            raise refusal(
                f"„{key}“ wirkt hier nicht. {reason.de}",
                f"“{key}” has no effect here. {reason.en}",
                "sweep",
            )
        return cls(job, key, scenarios)

    @classmethod
    def read(cls, job: Job, text: str) -> Sweep:
        """From KEY=A,B,C. With semicolons between them, values may have decimal commas."""
        key, _, values = text.partition("=")
        words = [word for word in values.split(";" if ";" in values else ",") if word.strip()]
        return cls.of(job, key.strip(), words)

    @property
    def outcomes(self) -> tuple[str, ...]:
        """The measures worth a chart, the main one first."""
        reforms = all(scenario.reforms for scenario in self.scenarios.values())
        history = ("drift_since_reform", "calibration_before", "calibration_after") * reforms
        return (*history, "drift", "calibration", "median", "slope")

    def points(self, results: Mapping[Scenario, Result]) -> list[Point]:
        """Of the values that have a result, so it can be drawn while the others are played."""
        done = {
            value: result
            for value, scenario in self.scenarios.items()
            if (result := results.get(scenario))
            and (result.runs, result.played) == (self.job.runs, scenario.seasons)
        }
        points, first = [], done.get(next(iter(self.scenarios)))
        for value, result in done.items():
            own, base = result.by_run(), first.by_run() if first else {}
            gaps = {name: Estimate.of(own[name] - base[name]) for name in own if name in base}
            points.append(Point(value, result, result.summary(), gaps))
        return points

    def record(self, results: Mapping[Scenario, Result]) -> list[dict[str, Any]]:
        """Each value's whole record."""
        return [
            {"key": self.key, "value": point.value}
            | report.record(point.result)
            | {
                "against_first": {
                    k: report.estimate_record(v) for k, v in point.against_first.items()
                }
            }
            for point in self.points(results)
        ]

    def spreadsheet(self, results: Mapping[Scenario, Result], say: Language) -> str:
        """Each outcome is followed by its 95 % margin."""
        titles = [title for name in self.outcomes for title in (say.text(report.LABELS[name]), "±")]
        rows: list[Sequence[str | float]] = [(self.key, *titles, say("Einstellungen", "settings"))]
        for point in self.points(results):
            found = [point.measures[name] for name in self.outcomes]
            value = point.value if isinstance(point.value, float) else spelled(point.value)
            settings = replace(self.job, scenario=point.result.scenario).description(say)
            rows.append((value, *(x for each in found for x in (each.mean, each.margin)), settings))
        return report.table(rows, say)
