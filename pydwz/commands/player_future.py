"""What `pydwz simulate model=player` answers."""

from __future__ import annotations

import csv
from argparse import Namespace
from collections.abc import Mapping
from io import StringIO

from pydwz.commands.studies import Answer
from pydwz.sim.analysis import future_words as words
from pydwz.sim.analysis.future import Future, Range, simulate_player, steady
from pydwz.sim.model.player import LIMITS, PlayerScenario
from pydwz.text import ENGLISH, refusal

# By their names among the arguments. Any other option is about the drift.
TAKES = ("settings", "runs", "seed", "csv", "json", "cores")
UNLIMITED = {
    "dwz": "DWZ and index, such as 1600-20, or 0 for none yet (required)",
    "born": "Year of birth (default: adult)",
    "carried": "Games towards a first DWZ, such as 2026-10-01:1300r,1250v",
    "recent": "The last games, such as 1750g,1620r; they suggest the strength",
    "before": "The DWZ before those games or before a dip",
    "start": "The day on which the first season begins (default: today)",
}


def described() -> str:
    """For the command's help."""
    defaults = {"strength": "as suggested", "target": "a round number ahead"}
    rows = dict(UNLIMITED)
    for key in (key for key in LIMITS if key not in TAKES):
        limit, default = LIMITS[key], defaults.get(key, getattr(PlayerScenario, key))
        rows[key] = f"{limit.label}: {limit.allowed(ENGLISH)} (default: {default})"
    return "model=player:\n" + "\n".join(f"  {key:<22}{text}" for key, text in rows.items())


def _spreadsheet(future: Future, settings: str) -> str:
    file, rows = StringIO(), [row | {"settings": settings} for row in future.records()]
    sheet = csv.DictWriter(file, list(rows[0]))
    sheet.writeheader()
    sheet.writerows(rows)
    return file.getvalue()


def _check_options(arguments: Namespace) -> None:
    for name, value in vars(arguments).items():
        if name not in TAKES and value not in (None, False, []):
            option = "--from" if name == "list" else f"--{name.replace('_', '-')}"
            raise refusal(
                f"{option} geht nicht für einen Spieler.", f"model=player takes no {option}."
            )


def answer(keys: Mapping[str, str], arguments: Namespace) -> Answer:
    _check_options(arguments)
    scenario = PlayerScenario.from_dict(keys)
    future, calm = simulate_player(scenario), simulate_player(steady(scenario))
    score, end, rows = words.recent_score(scenario), calm.fan[-1], future.records()
    settings = " ".join(map("=".join, scenario.link().items()))
    problems = future.footnotes
    suggested = [words.suggestion(scenario, ENGLISH)] * (
        bool(scenario.evidence) or "strength" not in keys
    )
    verdict = [] if scenario.dwz else [*words.first_dwz(future, ENGLISH)]
    verdict += words.reaching(future, ENGLISH)
    wander = [*words.exactness(calm, ENGLISH), words.usual_fall(calm, ENGLISH)] if end else []
    wander += words.dip(scenario, calm, ENGLISH) or ()
    wander += words.recent_results(score, ENGLISH) if score else ()
    numbers = {key: getattr(scenario, key) for key in ("dwz", "index", "born", "before", *LIMITS)}
    record = {
        "scenario": scenario.link() | numbers,
        "runs": scenario.runs,
        "seed": scenario.seed,
        "verdict": verdict,
        "problems": problems,
        "by_season": {name: [row[name] for row in rows] for name in rows[0]},
        "target": {"dwz": scenario.target, "held": future.held, "months": future.target._asdict()},
        "first_dwz": None,
        "suggestion": scenario.suggestion._asdict(),
        "steady": {"dwz": end and end.record(), "fall": Range.of(calm.falls).record()},
        "recent": None,
    }
    if not scenario.dwz:
        where = future.first_dwz
        record["first_dwz"] = {"dwz": where and where.record(), "months": future.first._asdict()}
    if score:
        points = {name: getattr(score, name) / 2 for name in ("expected", "low", "high")}
        record["recent"] = {
            "games": score.games,
            "points": score.halves / 2,
            "rarity": score.rarity,
        } | points
    lines = [settings, *suggested, "", *verdict, "", str(future), ""]
    lines += ["How exact is the DWZ?", *wander, ""] * bool(wander)
    return Answer(record, [*lines, words.WHOSE.en], _spreadsheet(future, settings))
