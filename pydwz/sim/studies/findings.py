"""The published findings of dwz-demo by Sebastian Hanisch, and how to compute each afresh."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import nan, sqrt
from pathlib import Path
from typing import Any

import numpy as np

from pydwz.sim.analysis.comparison import difference
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.report import LABELS, figure, margin, table
from pydwz.sim.analysis.result import Result
from pydwz.sim.model.job import Job
from pydwz.sim.model.scenario import Scenario
from pydwz.sim.model.settings import RULE_SET
from pydwz.sim.studies.entry_control import entry_errors
from pydwz.text import Language, Text

PUBLISHED_RUNS = 60
QUESTIONS = {
    "rules": Text("Welche Regel schafft wie viele Punkte?", "Which rule makes how many points?"),
    "balance": Text("Zählt es, wer kommt und wer geht?", "Does it matter who comes and goes?"),
    "uplift": Text("Was bleibt von der Anhebung?", "What remains of the uplift?"),
    "anchor": Text("Verrät ein Anker die Drift?", "Does an anchor reveal the drift?"),
    "entry": Text("Ist eine Erst-DWZ zu hoch?", "Is a first rating too high?"),
    "variant": Text("Ändern Alter und Eifer das Bild?", "Do ages and activity change the picture?"),
    "numerics": Text("Liegt es am Runden?", "Is it down to rounding?"),
    "further": Text("Was übersieht man leicht?", "What is easy to miss?"),
}
WORDS = {
    "closed": Text("Geschlossener Verein", "Closed club"),
    "random": Text("Zufälliger Wechsel", "Random turnover"),
    "weakest": Text("Die Schwächsten gehen", "The weakest leave"),
    "youth": Text("Lernende Jugend", "Learning youth"),
    "trend": Text("Alle werden besser", "Everybody improves"),
    "off": Text("Ohne Anhebung", "Without the uplift"),
    "on": Text("Mit Anhebung", "With the uplift"),
    "base": Text("Grundmodell", "Basic model"),
    "table": Text("Erwartung dreistellig", "Three-decimal expectations"),
    "half_even": Text("Halbe zur geraden Zahl", "Halves to even"),
    "activity": Text("Je nach Eifer", "By activity"),
    "ages": Text("Gemischtes Alter", "Mixed ages"),
    "both": Text("Beides", "Both"),
    **{str(k): Text(f"Ab Saison {k + 1}", f"From season {k + 1}") for k in (2, 15, 30)},
    **RULE_SET.options,
}
MEASURES = LABELS | {
    "bonus_per_player": Text("Aufschlag je Spieler", "Bonus per player"),
    "special_per_player": Text("Sonderwertung je Spieler", "Sonderwertung per player"),
    "uplift_remainder": Text("Rest nach 40 Saisons", "Remainder after 40 seasons"),
    "share_rated": Text("Anteil mit DWZ", "Share rated"),
    "run_spread": Text("Streuung eines Laufs", "Spread of a single run"),
    "difference": Text("Unterschied der Drift", "Difference in drift"),
}


@dataclass(frozen=True)
class Finding:
    """One figure. `compute` takes the results of `scenarios` and gives ours.

    `mean` and `sd` are over dwz-demo's `runs`; `published` is its author's figure, if he gave one.
    """

    id: str
    group: Text
    case: Text
    measure: str
    published: float | None
    mean: float
    sd: float
    scenarios: tuple[Scenario, ...]
    compute: Callable[..., Estimate]
    runs: int = PUBLISHED_RUNS

    @property
    def question(self) -> str:
        return self.id.partition("/")[0]

    @property
    def headline(self) -> bool:
        """Whether it is published, or is what its question asks about."""
        if self.published is not None or self.question == "further":
            return True
        return self.measure == "anchor_reading" or self.question == "uplift"

    def written(self, ours: Estimate, say: Language) -> tuple[str, str]:
        """Our figure and its margin, with the digits of the published one."""
        name, decimals = self.measure, int(self.question == "numerics")
        return figure(ours.mean, name, say, decimals), margin(ours, name, say, decimals)

    def reference(self, say: Language) -> str:
        """The published figure, or in brackets dwz-demo's mean."""
        if self.published is None:
            return f"({figure(self.mean, self.measure, say)})"
        return figure(self.published, self.measure, say, int(self.question == "numerics"))

    def ours(self, results: Mapping[Scenario, Result]) -> Estimate:
        return self.compute(*(results[scenario] for scenario in self.scenarios))

    def tolerance(self, runs: int) -> float:
        """Four standard errors of the difference from `runs` of ours, plus the last digit."""
        printed = 0.005 if self.measure.startswith(("slope", "share")) else 1
        return 4 * self.sd * sqrt(1 / self.runs + 1 / runs) + printed

    def agrees(self, ours: Estimate) -> bool:
        return abs(ours.mean - self.mean) <= self.tolerance(ours.runs)


@cache
def published() -> dict[str, Any]:
    data: dict[str, Any] = json.loads(Path(__file__).with_name("findings.json").read_bytes())
    return data


def _read(measure: str, result: Result) -> Estimate:
    if measure.endswith("_per_player"):
        return result.balance_per_player()[measure.removesuffix("_per_player")]
    return result.summary()[measure]


def _remainder(lifted: Result, plain: Result) -> Estimate:
    return Estimate.of(lifted.seasons["position"][:, -1] - plain.seasons["position"][:, -1])


def _run_spread(result: Result) -> Estimate:
    drift = Estimate.of(result.drift)
    return Estimate(drift.sd, drift.sd / sqrt(2), drift.runs)


def _configurations() -> Iterator[Finding]:
    for entry in published()["configurations"]:
        _, group, case = entry["id"].split("/")
        scenarios = (Scenario.from_dict(entry["params"]),)
        for measure in entry:
            if measure in MEASURES:
                names = (entry["id"], WORDS[group], WORDS[case], measure)
                yield Finding(
                    *names, **entry[measure], scenarios=scenarios, compute=partial(_read, measure)
                )


def _uplift() -> Iterator[Finding]:
    settings = {entry["id"]: entry["params"] for entry in published()["configurations"]}
    for group, figures in published()["uplift"].items():
        lifted, plain = (Scenario.from_dict(settings[f"uplift/{group}/{s}"]) for s in ("on", "off"))
        for key, values in figures.items():
            measure = key if key in MEASURES else f"uplift_{key}"
            names = (f"uplift/{group}/on", WORDS[group], WORDS["on"], measure)
            if key == "remainder":
                yield Finding(*names, **values, scenarios=(lifted, plain), compute=_remainder)
            else:
                yield Finding(
                    *names, **values, scenarios=(lifted,), compute=partial(_read, measure)
                )


def _entry_control(measure: str, below_field: float, hurdle: bool, r: float) -> Estimate:
    errors = entry_errors(below_field, hurdle, r)
    return Estimate.of(errors if measure == "entry_error" else 1.0 - np.isnan(errors))


def _entry() -> Iterator[Finding]:
    for entry in published()["entry_control"]:
        gap, hurdle, r, rated = (entry[k] for k in ("below_field", "hurdle", "r", "rated_of_3000"))
        group = Text(f"{gap} schwächer als das Feld", f"{gap} weaker than the field")
        case = Text("Mit Hürde", "With the hurdle") if hurdle else Text("Ohne Hürde", "No hurdle")
        case = Text("Mit Hürde und Zuschlag", "With hurdle and lift") if r else case
        id_, share = f"entry/{gap}/{'lift' if r else 'hurdle' if hurdle else 'all'}", rated / 3000
        for measure, printed, mean, sd, runs in (
            ("entry_error", "mean", entry["mean"], entry["sd"], rated),
            ("share_rated", "share_rated", share, sqrt(share * (1 - share)), 3000),
        ):
            compute = partial(_entry_control, measure, gap, hurdle, r)
            yield Finding(
                id_, group, case, measure, entry["published"][printed], mean, sd, (), compute, runs
            )


def _further() -> Iterator[Finding]:
    """What the published account misses, each measured with dwz-demo itself."""
    youth, trend = Scenario(gap=350), Scenario(trend=3.5)
    only_special = Scenario.from_dict({"trend": 3.5, "rules": "none", "special": True})
    but_special = Scenario(trend=3.5, special=False)
    bare = Text(
        "Ohne alles, auch ohne Mindest-Erst-DWZ", "Nothing, not even the minimum first rating"
    )
    alone = Text("Nur die Sonderwertung", "The Sonderwertung alone")
    without = Text("Alles außer Sonderwertung", "All but the Sonderwertung")
    against = Text("Gegen den Verein ohne Zuwachs", "Against the club without the gain")
    special_readers: dict[str, Callable[..., Estimate]] = {
        "difference": difference,
        "run_spread": _run_spread,
    }
    for name, group, case, measure, mean, sd, scenarios in (
        ("bare", "youth", bare, "drift", -897, 62.0, (youth.under("bare"),)),
        ("warmup", "youth", WORDS["all"], "warmup_offset", 57, 29, (youth,)),
        ("spread", "youth", WORDS["all"], "run_spread", 26.159, 26.159 / sqrt(2), (youth,)),
        ("only_special", "trend", alone, "drift", -36, 43, (only_special,)),
        ("but_special", "trend", without, "drift", 95, 23, (but_special,)),
        ("trend", "trend", against, "difference", -3.5 * 40, 0, (trend, Scenario())),
    ):
        compute = special_readers.get(measure, partial(_read, measure))
        yield Finding(
            f"further/{name}", WORDS[group], case, measure, None, mean, sd, scenarios, compute
        )


@cache
def findings(question: str | None = None) -> tuple[Finding, ...]:
    """Those of one of `QUESTIONS`, or all. Those of a group stand together."""
    if question is None:
        return (*_configurations(), *_uplift(), *_entry(), *_further())
    asked = [finding for finding in findings() if finding.question == question]
    groups = [finding.group for finding in asked]
    return tuple(sorted(asked, key=lambda finding: groups.index(finding.group)))


def scenarios_of(wanted: tuple[Finding, ...] | list[Finding]) -> list[Scenario]:
    """What must be simulated for them, each once."""
    return list(dict.fromkeys(scenario for finding in wanted for scenario in finding.scenarios))


def _control(finding: Finding, say: Language) -> str:
    """The experiment on the entry rule has no club, no seasons and no runs."""
    name = say("Kontrollversuch zur Erst-DWZ", "Control experiment on the first rating")
    return " · ".join((name, say.text(finding.group), say.text(finding.case)))


def spreadsheet(
    wanted: Iterable[Finding], results: Mapping[Scenario, Result], say: Language
) -> str:
    """CSV with a row per finding, and the settings that it was computed with."""
    titles = say(
        "Versuch;Messwert;Veröffentlicht;dwz-demo;Hier;95 %;Stimmt;Einstellungen",
        "experiment;measure;published;dwz-demo;ours;95 %;agrees;settings",
    )
    rows: list[Sequence[str | float]] = [titles.split(";")]
    for each in wanted:
        ours, played = each.ours(results), [results[scenario] for scenario in each.scenarios]
        settings = (Job(r.scenario, r.runs, r.seed).description(say) for r in played)
        figures = (nan if each.published is None else each.published, each.mean)
        rows.append(
            (
                each.id,
                say.text(MEASURES[each.measure]),
                *map(float, (*figures, ours.mean, ours.margin)),
                say("ja", "yes") if each.agrees(ours) else say("nein", "no"),
                " − ".join(f"({s})" if played[1:] else s for s in settings) or _control(each, say),
            )
        )
    return table(rows, say)
