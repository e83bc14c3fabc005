"""A result in words, as a record and as a spreadsheet."""

from __future__ import annotations

from dataclasses import asdict
from math import isnan
from typing import Any

from pydwz.sim.comparison import difference
from pydwz.sim.measures import FEWEST_RATED, Estimate
from pydwz.sim.result import DRIFT_REPORTED_AFTER, Result
from pydwz.text import Language, Text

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
    "entry_error": Text("Fehler beim Einstieg", "Entry error"),
    "leave_error": Text("Fehler beim Abgang", "Leave error"),
}


def figure(value: float, name: str, say: Language, decimals: int = 0) -> str:
    """A value of the measure `name`: slopes and counts have no sign, and NaN is a dash."""
    if isnan(value):
        return "–"
    if name.startswith(("slope", "share")):
        return say.number(value, decimals + 2)
    unsigned = name in ("special_cases", "run_spread")
    return say.number(value, decimals) if unsigned else say.signed(value, decimals).lstrip("±")


def margin(estimate: Estimate, name: str, say: Language, decimals: int = 0) -> str:
    """Such as "± 7", or nothing for a single run."""
    digits = decimals + 2 * name.startswith(("slope", "share"))
    if isnan(estimate.margin):
        return ""
    return f"± {say.number(estimate.margin, digits + (0 < estimate.margin < 10**-digits))}"


def problems(result: Result) -> list[Text]:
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
    names = ("rating", "strength", "slope", "position", "anchor", "rated")
    series = {"drift": result.drifts} | {name: result.seasons[name] for name in names}
    return {name: Estimate.of_columns(values) for name, values in series.items()}


def record(result: Result) -> dict[str, Any]:
    """For JSON. What is undefined is None."""
    summary, balance = result.summary(), result.balance_per_player()
    return {
        "scenario": asdict(result.scenario),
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
        "problems": [problem.en for problem in problems(result)],
    }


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
    rows = [[say("Saison", "season"), *columns]]
    for season, values in enumerate(zip(*columns.values(), strict=True)):
        cells = ("" if isnan(value) else say.number(value, 3).replace("−", "-") for value in values)
        rows.append([str(season), *cells])
    return "".join(say(";", ",").join(row) + "\r\n" for row in rows)


def comparison_record(result: Result, other: Result) -> dict[str, Any]:
    return {
        "drift": estimate_record(Estimate.of(other.drift)),
        "difference": estimate_record(difference(result, other)),
    }
