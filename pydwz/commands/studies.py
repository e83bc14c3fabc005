"""What `pydwz simulate` asks of many scenarios."""

from __future__ import annotations

import shlex
from argparse import Namespace
from dataclasses import asdict, replace
from functools import partial
from typing import NamedTuple

from pydwz.commands.cores import simulate_all
from pydwz.sim import Estimate, Scenario
from pydwz.sim.analysis import report
from pydwz.sim.analysis.facts import fit_level
from pydwz.sim.model.job import Job
from pydwz.sim.model.settings import spelled
from pydwz.sim.simulation import check_size
from pydwz.sim.studies import assumptions as varied
from pydwz.sim.studies.search import Search
from pydwz.sim.studies.sweep import Sweep
from pydwz.text import ENGLISH, refusal


class Answer(NamedTuple):
    """What `--json` prints, what is printed without it, and what `--csv` saves."""

    record: object
    lines: list[str]
    spreadsheet: str = ""


def line(label: object, estimate: Estimate, name: str = "drift") -> str:
    value, margin = (
        report.figure(estimate.mean, name, ENGLISH, 1),
        report.margin(estimate, name, ENGLISH, 1),
    )
    return f"  {label!s:<36}{value:>9} {margin}".rstrip().replace("−", "-")


def _keys(job: Job, varied: str = "") -> str:
    if varied == "rules":
        job = replace(job, scenario=job.scenario.under("all"))
    return " ".join(f"{key}={value}" for key, value in job.link().items() if key != varied)


def _heading(job: Job, varied: str = "") -> list[str]:
    notes = job.scenario.start.notes if job.scenario.start else ()
    return [_keys(job, varied), *(note.en for note in notes)]


def sweep(job: Job, arguments: Namespace, cores: int) -> Answer:
    swept = Sweep.read(job, arguments.sweep)
    results = simulate_all([*swept.scenarios.values()], job.runs, job.seed, cores)
    points, main = swept.points(results), swept.main
    problems = (problem.en for point in points for problem in report.problems(point.result))
    lines = list(dict.fromkeys([*_heading(job, swept.key), *problems]))
    ranking, (aim, purpose) = swept.ranking(results, main), swept.aim(main)
    verdict = swept.verdict(ranking, main, ENGLISH) if ranking else []
    lines += ["", f"{swept.outcomes[main]}. {purpose}", *verdict]
    names = [f"{swept.key}={spelled(point.value)}" for point in points]
    for name, label in swept.outcomes.items():
        lines += ["", f"{label}, with its 95 % margin"]
        lines += [
            line(n, point.measures[name], name) for n, point in zip(names, points, strict=True)
        ]
    lines += ["", f"{report.LABELS[main]}, minus that with {names[0]}"]
    lines += [line(n, p.against_first[main]) for n, p in zip(names[1:], points[1:], strict=True)]
    record: dict[str, object] = {"key": swept.key, "measure": main, "aim": aim, "verdict": verdict}
    record |= {"ranking": asdict(ranking) if ranking else None, "sweep": swept.record(results)}
    return Answer(record, lines, swept.spreadsheet(results, ENGLISH))


def search(job: Job, arguments: Namespace, cores: int) -> Answer:
    found = Search(job)
    check_size(found.most_scenarios * job.runs * job.scenario.games)
    while not (confirmed := found.confirmation):
        found.tell(simulate_all(found.wanted, found.runs, found.seed, cores))
    lines = [*_heading(job), f"{len(found.trials)} tried; below on the fresh seed {found.seed}"]
    for title, trial in (("Start", confirmed.start), ("Best", confirmed.best)):
        constants = " ".join(f"{key}={spelled(getattr(trial.scenario, key))}" for key in found.keys)
        lines += ["", f"{title}: {constants}", line("Drift under these rules", trial.drift)]
        lines.append(line("Calibration of the last seasons", trial.calibration, "calibration"))
    outcome = "confirmed" if confirmed.holds else "not confirmed"
    lines += ["", f"{line('Points nearer to a steady scale', confirmed.gain)}: {outcome}"]
    best = replace(job, scenario=confirmed.best.scenario)
    if confirmed.changes:
        listed = ["--from", arguments.list] if arguments.list else []
        listed += (f"--answer={key}={choice}" for key, choice in arguments.answer)
        lines.append(
            f"To take them over: pydwz simulate {_keys(best)} {shlex.join(listed)}".strip()
        )
    record = {
        "settings": best.link(),
        "description": job.description(ENGLISH),
        "trials": [trial.record() for trial in found.trials.values()],
        "fresh_seed": found.seed,
        "start": confirmed.start.record(),
        "best": confirmed.best.record(),
        "gain": report.estimate_record(confirmed.gain),
        "confirmed": confirmed.holds,
    }
    return Answer(record, lines)


def level(job: Job, arguments: Namespace, cores: int) -> Answer:
    simulate = partial(simulate_all, runs=job.runs, seed=job.seed, cores=cores)
    fitted = fit_level(job.scenario, simulate)
    median = simulate([fitted])[fitted].summary()["median_after_reform"]
    lines = [*_heading(replace(job, scenario=fitted)), f"peak={spelled(fitted.peak)}"]
    lines.append(line(report.LABELS["median_after_reform"], median, "median"))
    return Answer({"peak": fitted.peak, "median": report.estimate_record(median)}, lines)


def assumptions(job: Job, arguments: Namespace, cores: int) -> Answer:
    if job != Job(Scenario()):
        raise refusal(
            "--assumptions kennt keine Einstellungen.", "--assumptions takes no settings."
        )
    simulate = partial(simulate_all, runs=varied.RUNS, seed=varied.SEED, cores=cores)
    rows = [varied.vary(variation, simulate) for variation in varied.VARIATIONS]
    lines = ["| Conclusion | Holds in | Fails with |", "|---|--:|---|"]
    for name, failing in varied.exceptions(rows).items():
        named = ", ".join(f"`{each}`" if each else "the defaults" for each in failing)
        claim = varied.CONCLUSIONS[name].claim
        lines.append(f"| {claim} | {len(rows) - len(failing)} of {len(rows)} | {named} |")
    return Answer(rows, lines)
