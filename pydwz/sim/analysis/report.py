"""A result in words, as a record and as a spreadsheet."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from io import StringIO
from math import isnan
from typing import Any

from pydwz.sim.analysis.comparison import difference
from pydwz.sim.analysis.groups import EDGES, MOMENTS, TITLES, Group, groups
from pydwz.sim.analysis.measures import FEWEST_RATED, Estimate
from pydwz.sim.analysis.result import DRIFT_REPORTED_AFTER, Result
from pydwz.sim.analysis.verdict import story
from pydwz.sim.model.job import Job
from pydwz.sim.model.relevance import idle
from pydwz.sim.model.scenario import Scenario
from pydwz.text import ENGLISH, Language, Text

LABELS = {
    "drift": Text("Drift", "Drift"),
    **{
        f"drift_{k}": Text(f"Drift nach {k} Saisons", f"Drift after {k} seasons")
        for k in DRIFT_REPORTED_AFTER
    },
    "warmup_offset": Text("Abstand nach dem Vorlauf", "Offset after the warm-up"),
    "slope": Text("Steigung am Ende", "Final slope"),
    "scale_position": Text("Verschiebung bei Stärke 1500", "Shift at strength 1500"),
    "made_by_rules": Text("Regelpunkte je Platz", "Points made by the rules per place"),
    "special_cases": Text("Sonderwertungen", "Cases of Sonderwertung"),
    "anchor_reading": Text("Anker minus 1500", "Anchor minus 1500"),
    "slope_before": Text("Steigung vor der Anhebung", "Slope before the uplift"),
    "slope_right_after": Text("Steigung direkt danach", "Slope right after it"),
    "slope_end_of_season": Text("Steigung am Saisonende", "Slope at that season's end"),
    "slope_five_seasons_on": Text("Steigung fünf Saisons später", "Slope five seasons on"),
    "uplift_jump": Text("Sprung durch die Anhebung", "Jump at the uplift"),
    "calibration": Text("Kalibrierung am Ende", "Final calibration"),
    "median": Text("Median der DWZ am Ende", "Final median rating"),
    "drift_before_reform": Text("Drift bis zur Reform", "Drift up to the reform"),
    "reform_jump": Text("Anhebung im Mittel", "Mean uplift"),
    "drift_since_reform": Text("Drift seit der Reform", "Drift since the reform"),
    "drift_since_uplift": Text("Drift seit der Anhebung", "Drift since the uplift"),
    "calibration_before": Text("Kalibrierung vor der Reform", "Calibration before the reform"),
    "calibration_after": Text("Kalibrierung danach", "Calibration after it"),
    "compression": Text("Nötige Stauchung bis 2110", "Compression needed up to 2110"),
    "compression_above": Text("Nötige Stauchung darüber", "Compression needed above"),
    "median_after_reform": Text("Median nach der Anhebung", "Median after the uplift"),
    "entry_error": Text("Fehler beim Einstieg", "Entry error"),
    "leave_error": Text("Fehler beim Abgang", "Leave error"),
}
RATIOS = ("slope", "share", "calibration", "compression")
UNSIGNED = ("special_cases", "run_spread", "median", "misfit")


def own_drift(scenarios: Sequence[Scenario]) -> str:
    """The name of `Result.drift_under_rules` in all of these."""
    if all(scenario.reforms for scenario in scenarios):
        return "drift_since_reform"
    return "drift_since_uplift" if any(scenario.uplifts for scenario in scenarios) else "drift"


def figure(value: float, name: str, say: Language, decimals: int = 0) -> str:
    """A value of the measure `name`: slopes and counts have no sign, and NaN is a dash."""
    if isnan(value):
        return "–"
    if name.startswith(RATIOS):
        return say.number(value, decimals + 2)
    unsigned = name.startswith(UNSIGNED)
    return say.number(value, decimals) if unsigned else say.signed(value, decimals).lstrip("±")


def margin(estimate: Estimate, name: str, say: Language, decimals: int = 0) -> str:
    """Such as "± 7", or nothing for a single run."""
    digits = decimals + 2 * name.startswith(RATIOS)
    if isnan(estimate.margin):
        return ""
    return f"± {say.number(estimate.margin, digits + (0 < estimate.margin < 10**-digits))}"


def with_margin(estimate: Estimate, name: str, say: Language) -> str:
    """Such as "+188 ± 9". A drift near 0 has a decimal."""
    decimals = int(name.startswith("drift") and abs(estimate.mean) < 10)
    written = figure(estimate.mean, name, say, decimals), margin(estimate, name, say, decimals)
    return " ".join(written).strip()


def problems(result: Result) -> list[Text]:
    """What was assumed, had no effect, or could not be measured."""
    scenario = result.scenario
    found = [*_too_few(result)]
    if scenario.reform_after is not None and not scenario.reforms:
        found.append(
            Text(
                "Die Simulation endet vor der Reform: Alle Saisons laufen nach den alten Regeln.",
                "The simulation ends before the reform, so all seasons are under the old rules. "
                "Set reform_after lower, or to none.",
            )
        )
    own = Job(scenario).link()
    for key, reason in idle(scenario).items():
        if key in own:
            label = scenario.settings[key].label
            found.append(
                Text(
                    f"{label.de} wirkt nicht. {reason.de}",
                    f"{label.en} ({key}) has no effect. {reason.en}",
                )
            )
    return [*found, *(scenario.start.notes if scenario.start else ())]


def _too_few(result: Result) -> list[Text]:
    missing = result.runs - Estimate.of(result.drift).runs
    if not missing:
        return []
    return [
        Text(
            f"In {missing} von {result.runs} Läufen haben am Ende weniger als {FEWEST_RATED} "
            "Spieler eine DWZ. Dort lässt sich keine Drift messen. Mehr Spieler, mehr Runden "
            "oder weniger Wechsel helfen.",
            f"In {missing} of {result.runs} runs, fewer than {FEWEST_RATED} players are rated at "
            "the end, which is too few to measure a drift. More players, more rounds or less "
            "turnover would help.",
        )
    ]


def plain(value: float) -> float | None:
    return None if isnan(value) else value


def estimate_record(estimate: Estimate) -> dict[str, float | None]:
    mean, sd, error = map(plain, (estimate.mean, estimate.sd, estimate.error))
    return {"mean": mean, "sd": sd, "error": error, "runs": estimate.runs}


def by_season(result: Result) -> dict[str, list[Estimate]]:
    """The drift and each measure over all runs, from the baseline on."""
    names = ("rating", "strength", "slope", "position", "anchor", "rated", "calibration", "median")
    series = {"drift": result.drifts} | {name: result.seasons[name] for name in names}
    return {name: Estimate.of_columns(values) for name, values in series.items()}


def record(result: Result) -> dict[str, Any]:
    """For JSON. What is undefined is None."""
    summary, balance = result.summary(), result.balance_per_player()
    scenario = result.scenario
    return {
        "scenario": {"model": scenario.model} | scenario.values(),
        "rule_set": scenario.rule_set,
        "description": Job(scenario, result.runs, result.seed).description(ENGLISH),
        "verdict": [chapter.sentence.en for chapter in story(result)],
        "runs": result.runs,
        "seed": result.seed,
        "drift": plain(summary["drift"].mean),
        "drift_by_run": [plain(drift) for drift in result.drift.tolist()],
        "measures": {name: estimate_record(found) for name, found in summary.items()},
        "balance_per_player": {name: found.mean for name, found in balance.items()},
        "by_season": {
            name: [plain(found.mean) for found in series]
            for name, series in by_season(result).items()
        },
        "groups": {
            moment: {by: [*map(_group_record, groups(found, by))] for by in EDGES}
            for moment, found in result.groups.items()
        },
        "problems": [problem.en for problem in problems(result)],
    }


def _group_record(group: Group) -> dict[str, Any]:
    errors = {name: estimate_record(getattr(group, name)) for name in ("error", "against_average")}
    return {"group": group.label, "share": group.share} | errors


def table(rows: Sequence[Sequence[str | float]], say: Language, job: Job | None = None) -> str:
    """CSV as a spreadsheet of that language opens it. Each row ends in the `job`'s settings."""

    def cell(value: str | float) -> str:
        if not isinstance(value, float):
            return str(value)
        return "" if isnan(value) else say.number(value, 3).replace("−", "-")

    file, settings = StringIO(), [job.description(say)] if job else []
    sheet = csv.writer(file, delimiter=say(";", ","))
    sheet.writerow([*rows[0], *[say("Einstellungen", "settings")] * len(settings)])
    sheet.writerows([*map(cell, row), *settings] for row in rows[1:])
    return file.getvalue()


def groups_spreadsheet(result: Result, say: Language) -> str:
    """CSV of rating minus strength by age, rating and strength."""
    titles = say(
        "Zeitpunkt;Nach;Gruppe;Anteil;DWZ minus Stärke;Standardfehler;Gegen den Schnitt",
        "moment;by;group;share;rating minus strength;standard error;against the average",
    )
    rows: list[Sequence[str | float]] = [titles.split(";")]
    for moment, found in result.groups.items():
        for by, title in TITLES.items():
            names = say.text(MOMENTS[moment]), say.text(title)
            rows += [
                (*names, g.label, g.share, g.error.mean, g.error.error, g.against_average.mean)
                for g in groups(found, by)
            ]
    return table(rows, say, Job(result.scenario, result.runs, result.seed))


def spreadsheet(result: Result, say: Language, other: Result | None = None) -> str:
    """CSV with a row per season, as a spreadsheet of that language opens it."""
    series = by_season(result)
    means = {
        "drift": say("Drift", "drift"),
        "rating": say("Mittlere DWZ", "mean rating"),
        "strength": say("Mittlere Stärke", "mean strength"),
        "slope": say("Steigung", "slope"),
        "position": say("DWZ bei Stärke 1500", "rating at strength 1500"),
        "anchor": say("Anker", "anchor"),
        "rated": say("Spieler mit DWZ", "rated players"),
    }
    columns = {title: [found.mean for found in series[name]] for name, title in means.items()}
    columns[say("Streuung der Drift", "sd of drift")] = [found.sd for found in series["drift"]]
    columns[say("Standardfehler", "standard error")] = [found.error for found in series["drift"]]
    if other:
        drifts, gaps = map(Estimate.of_columns, (other.drifts, result.drifts - other.drifts))
        columns[say("Drift im Vergleich", "compared drift")] = [found.mean for found in drifts]
        columns[say("Unterschied", "difference")] = [found.mean for found in gaps]
        columns[say("Fehler des Unterschieds", "error of difference")] = [g.error for g in gaps]
    columns[say("Kalibrierung", "calibration")] = [found.mean for found in series["calibration"]]
    columns[say("Median der DWZ", "median rating")] = [found.mean for found in series["median"]]
    rows = [(season, *row) for season, row in enumerate(zip(*columns.values(), strict=True))]
    job = Job(result.scenario, result.runs, result.seed, other.scenario.rule_set if other else None)
    return table([(say("Saison", "season"), *columns), *rows], say, job)


def comparison_record(result: Result, other: Result) -> dict[str, Any]:
    return {
        "drift": estimate_record(Estimate.of(other.drift)),
        "difference": estimate_record(difference(result, other)),
    }
