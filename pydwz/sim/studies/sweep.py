"""One setting at several values, with the same people and the same luck."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydwz.dwz.arrays import Floats
from pydwz.sim.analysis import report
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.result import Result
from pydwz.sim.model.job import Job
from pydwz.sim.model.relevance import idle
from pydwz.sim.model.scenario import RULE_KEYS, Scenario
from pydwz.sim.model.settings import RULE_SET, Number, Setting, read_all, shown
from pydwz.sim.studies.aim import Ranking, rank
from pydwz.sim.studies.typed_values import split_values
from pydwz.text import Language, Text, refusal

MOST_VALUES = 100
STEADY = Text(
    "Das Ziel ist 0: Dieselbe Stärke behält dann dieselbe DWZ.",
    "The aim is 0: the same strength then keeps the same rating.",
)
TRUE_GAPS = Text(
    "Das Ziel ist 1: Ein Vorsprung in der DWZ zeigt sich dann ganz am Brett.",
    "The aim is 1: a lead in rating then shows in full at the board.",
)
TRUE_SLOPE = Text(
    "Das Ziel ist 1: Ein Punkt Stärke bringt dann einen Punkt DWZ.",
    "The aim is 1: a point of strength then earns a point of rating.",
)
NO_AIM = Text(
    "Dieser Messwert hat kein Ziel, also auch keinen besten Wert.",
    "This measure has no aim, and so no best value.",
)
WITH_UPLIFT = Text("Drift samt Anhebung", "Drift including the uplift")
# They decide for how many seasons a drift adds up.
DURATIONS = ("seasons", "reform_after", "uplift_after")


def sweepable(scenario: Scenario) -> dict[str, Setting]:
    """The settings that have an effect, those of the rules first."""
    every, unused = {"rules": RULE_SET, **scenario.settings}, idle(scenario)
    keys = [key for key in every if ("edition" if key == "rules" else key) not in unused]
    keys.sort(key=lambda key: key not in ("rules", *RULE_KEYS))
    if scenario.uplifts:
        # The reform includes the uplift, so a scenario cannot have both.
        excluded = "uplift_after" if scenario.reforms else "reform_after"
        keys = [key for key in keys if key != excluded]
    return {key: every[key] for key in keys}


def suggestion(scenario: Scenario, key: str, say: Language) -> str:
    """Values worth a sweep: all of a choice or a switch, and a number's around its own."""
    setting = sweepable(scenario)[key]
    values: Sequence[object] = [*getattr(setting, "options", (True, False))]
    if key == "rules":
        values = ("all", "old", "none", "bare")
    elif isinstance(setting, Number):
        # What happens after a season must happen before the last.
        high = scenario.seasons - 1 if key.endswith("_after") else setting.high
        own = getattr(scenario, key) or min(high / 4, 20)
        tried = (min(max(own * share, setting.low), high) for share in (0.5, 0.75, 1, 1.5))
        values = sorted({round(value, None if setting.whole else 4) for value in tried})
    return "; ".join(shown(setting, value, say) for value in values)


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
                "values",
            )
        if reason := idle(base).get("edition" if key == "rules" else key):
            raise refusal(
                f"„{key}“ wirkt hier nicht. {reason.de}",
                f"“{key}” has no effect here. {reason.en}",
                "values",
            )
        return cls(job.alone, key, scenarios)

    @classmethod
    def read(cls, job: Job, text: str, commas_separate: bool = True) -> Sweep:
        """From KEY=A,B,C. With semicolons or blanks between them, values may have decimal commas.

        Raises `InputError` where a comma could be either.
        """
        key, _, values = (part.strip() for part in text.partition("="))
        setting = job.scenario.settings.get(key, RULE_SET)
        return cls.of(job, key, split_values(values, setting, commas_separate))

    @property
    def setting(self) -> Setting:
        return self.job.scenario.settings.get(self.key, RULE_SET)

    def shown(self, value: object, say: Language) -> str:
        return shown(self.setting, value, say)

    def description(self, say: Language) -> str:
        """What all its values have in common."""
        return self.job.description(say, varied=self.key)

    @property
    def outcomes(self) -> dict[str, Text]:
        """The measures worth a chart, with their labels. The first leaves out any uplift."""
        main = report.own_drift([*self.scenarios.values()])
        history = ("calibration_before", "calibration_after") * (main == "drift_since_reform")
        names = (main, *history, "drift", "calibration", "median", "slope")
        labels = report.LABELS | ({} if main == "drift" else {"drift": WITH_UPLIFT})
        return {name: labels[name] for name in names}

    @property
    def main(self) -> str:
        return next(iter(self.outcomes))

    def aim(self, measure: str) -> tuple[int | None, Text]:
        """What the measure would be on a steady scale, and that in words."""
        if measure == self.main:
            return 0, STEADY
        if measure.startswith("calibration"):
            return 1, TRUE_GAPS
        return (1, TRUE_SLOPE) if measure == "slope" else (None, NO_AIM)

    def ranking(self, results: Mapping[Scenario, Result], measure: str) -> Ranking | None:
        """None without an aim, and until every value has its result."""
        points, (aim, _) = self.points(results), self.aim(measure)
        if aim is None or len(points) < len(self.scenarios):
            return None
        return rank({point.value: self._by_run(point.result)[measure] - aim for point in points})

    def verdict(self, ranking: Ranking, measure: str, say: Language) -> list[str]:
        """The best value, and then how far to trust that."""

        def named(*values: object) -> str:
            return "; ".join(self.shown(value, say) for value in values)

        best, tied = named(ranking.best), named(*ranking.tied)
        if len(ranking.tied) == len(self.scenarios) - 1:
            lines = [
                say("Kein Wert ist sicher der beste.", "No value is surely the best."),
                say(
                    f"Am nächsten liegt {best}, doch das kann Zufall sein. Mehr Läufe sagen mehr.",
                    f"{best} comes nearest, but that may be luck. More runs tell more.",
                ),
            ]
        else:
            lines = [say(f"Dem Ziel am nächsten: {best}.", f"Nearest to the aim: {best}.")]
            if tied:
                also = say("Bis auf den Zufall ebenso nah", "As near, but for chance")
                lines.append(f"{also}: {tied}.")
        if ranking.between:
            low, high = map(named, ranking.between)
            lines.append(
                say(
                    f"Das Ziel liegt zwischen {low} und {high}.",
                    f"The aim lies between {low} and {high}.",
                )
            )
        elif ranking.is_off:
            lines.append(say("Erreicht ist das Ziel damit nicht.", "That still misses the aim."))
        if self.key in DURATIONS and measure == self.main:
            lines.append(
                say(
                    "Die Drift läuft hier verschieden lange: Weniger Saisons sind im Vorteil.",
                    "The drift adds up for different spans here, which favours fewer seasons.",
                )
            )
        return lines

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
            own, base = self._by_run(result), self._by_run(first) if first else {}
            gaps = {name: Estimate.of(own[name] - base[name]) for name in own if name in base}
            measures = result.summary() | {self.main: Estimate.of(own[self.main])}
            points.append(Point(value, result, measures, gaps))
        return points

    def _by_run(self, result: Result) -> dict[str, Floats]:
        return result.by_run() | {self.main: result.drift_under_rules}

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
        titles = [title for label in self.outcomes.values() for title in (say.text(label), "±")]
        rows: list[Sequence[str | float]] = [(self.key, *titles, say("Einstellungen", "settings"))]
        for point in self.points(results):
            found = [point.measures[name] for name in self.outcomes]
            value = self.shown(point.value, say).replace("−", "-")
            settings = replace(self.job, scenario=point.result.scenario).description(say)
            rows.append((value, *(x for each in found for x in (each.mean, each.margin)), settings))
        return report.table(rows, say)
