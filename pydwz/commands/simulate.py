"""Simulate how the scale drifts in many clubs. The model follows dwz-demo by Sebastian Hanisch."""

from __future__ import annotations

import json
import os
import signal
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pydwz.sim import Estimate, Result, Scenario, Simulation, difference, report, without_each_rule
from pydwz.sim.job import JOB_SETTINGS, Job
from pydwz.sim.ledger import ITEMS
from pydwz.sim.settings import RULE_SET, SETTINGS, Number, spelled
from pydwz.sim.simulation import batches, check_size
from pydwz.text import ENGLISH, InputError, Text

# Starting other processes takes about as long as this many games.
PARALLEL_FROM_GAMES = 8_000_000
CORES = Number(Text("Kerne", "Cores"), 1, 256, whole=True)
BAR = "{l_bar}{bar}| {remaining_s:.0f} s left"

Task = tuple[Scenario, range, int]
_games_played: Any = None


def configure(parser: ArgumentParser) -> None:
    parser.formatter_class = RawDescriptionHelpFormatter
    defaults = asdict(Scenario()) | {"rules": "all"}
    parser.epilog = "settings, with their defaults:\n" + "\n".join(
        f"  {f'{key}={spelled(defaults[key])}':<22}{setting.label}: {setting.allowed(ENGLISH)}"
        for key, setting in (SETTINGS | {"rules": RULE_SET}).items()
    )
    add = parser.add_argument
    add("settings", nargs="*", metavar="KEY=VALUE", help="such as gap=350 or rules=old")
    add("--runs", help="how many clubs (default: 60)")
    add("--seed", help="fixes the result (default: 1)")
    add("--compare", metavar="RULES", help="another rule set, on the same games")
    add("--contributions", action="store_true", help="what each rule adds to the drift")
    add(
        "--findings",
        nargs="?",
        const="all",
        metavar="QUESTION",
        help="compute the published findings, or those of one question, as a Markdown table",
    )
    add("--csv", type=Path, metavar="FILE", help="also save the means by season")
    add("--cores", help="use no more than this many (default: all)")
    add("--json", action="store_true", help="print the whole record")


def _job(arguments: Namespace) -> Job:
    keys = {}
    for word in arguments.settings:
        key, equals, value = word.partition("=")
        if not equals:
            raise InputError(Text(f"„{word}“: Schreibe NAME=WERT.", f"“{word}”: write KEY=VALUE."))
        keys[key] = value
    options = {key: value for key in JOB_SETTINGS if (value := getattr(arguments, key)) is not None}
    return Job.from_dict(keys | options)


def _play(task: Task, played: Callable[[int], None]) -> Result:
    scenario, runs, _ = task
    simulation = Simulation(*task)
    for _ in simulation.play():
        played(len(runs) * scenario.games // (scenario.warmup + scenario.seasons))
    return simulation.result()


def _join_pool(counter: Any) -> None:
    global _games_played
    _games_played = counter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and ends the pool


def _count(games: int) -> None:
    with _games_played.get_lock():
        _games_played.value += games


def _play_in_pool(task: Task) -> Result:
    return _play(task, _count)


def _in_parallel(tasks: list[Task], cores: int, bar: tqdm) -> list[Result]:
    from multiprocessing import get_context

    context = get_context("spawn")
    counter = context.Value("q", 0)
    with context.Pool(min(cores, len(tasks)), _join_pool, [counter]) as pool:
        pending = pool.map_async(_play_in_pool, tasks, chunksize=1)
        while not pending.ready():
            pending.wait(0.1)
            bar.update(counter.value - bar.n)
        return pending.get()


def simulate_all(scenarios: Sequence[Scenario], job: Job, cores: int) -> dict[Scenario, Result]:
    distinct = list(dict.fromkeys(scenarios))
    games = job.runs * sum(scenario.games for scenario in distinct)
    check_size(games)
    cores = cores if games >= PARALLEL_FROM_GAMES else 1
    cores_each = 1 if len(distinct) >= 2 * cores else cores
    plan = {scenario: batches(scenario, job.runs, cores_each) for scenario in distinct}
    tasks = [(scenario, runs, job.seed) for scenario in plan for runs in plan[scenario]]
    # On a terminal only, so that logs and pipes stay clean.
    with tqdm(total=games, disable=None, leave=False, bar_format=BAR) as bar:
        if cores > 1 and len(tasks) > 1:
            parts = iter(_in_parallel(tasks, cores, bar))
        else:
            parts = iter([_play(task, bar.update) for task in tasks])
    return {scenario: Result.join(list(islice(parts, len(plan[scenario])))) for scenario in plan}


def _line(label: object, estimate: Estimate, name: str = "drift") -> str:
    value, margin = (
        report.figure(estimate.mean, name, ENGLISH, 1),
        report.margin(estimate, name, ENGLISH, 1),
    )
    return f"  {label!s:<36}{value:>9} {margin}".rstrip().replace("−", "-")


def _experiment(job: Job, arguments: Namespace, cores: int) -> tuple[object, list[str]]:
    without = without_each_rule(job.scenario) if arguments.contributions else {}
    if arguments.csv:
        arguments.csv.parent.resolve(strict=True)  # a mistyped folder fails before the work
    results = simulate_all([*job.scenarios, *without.values()], job, cores)
    result, other = results[job.scenario], results[job.scenarios[1]] if job.compare else None
    record = report.record(result)
    lines = [" ".join(map("=".join, job.link().items())), *record["problems"]]
    lines += ["", "Means over the runs, with their 95 % margins"]
    lines += [_line(report.LABELS[name], found, name) for name, found in result.summary().items()]
    lines += ["", "Points balance per place"]
    lines += [
        _line(ITEMS[name], each) for name, each in result.balance_per_player().items() if each.mean
    ]
    if other:
        record["comparison"] = {"rules": job.compare} | report.comparison_record(result, other)
        lines += [
            "",
            f"Compared with rules={job.compare}",
            _line("Its drift", Estimate.of(other.drift)),
        ]
        lines.append(_line("Difference", difference(result, other)))
    if arguments.contributions:
        gains = {key: difference(result, results[scenario]) for key, scenario in without.items()}
        record["contributions"] = {key: report.estimate_record(gain) for key, gain in gains.items()}
        lines += ["", "Drift with a rule minus drift without it"]
        lines += [_line(SETTINGS[key].label, gain) for key, gain in gains.items()]
    if arguments.csv:
        arguments.csv.write_bytes(report.spreadsheet(result, ENGLISH, other).encode())
    return record, lines


def _findings(job: Job, arguments: Namespace, cores: int) -> tuple[object, list[str]]:
    from pydwz.sim.findings import MEASURES, QUESTIONS, findings, scenarios_of
    from pydwz.sim.settings import Choice

    if job.scenario != Scenario() or job.compare or arguments.contributions or arguments.csv:
        words = Text(
            "--findings kennt nur --runs und --seed.", "--findings takes only --runs and --seed."
        )
        raise InputError(words)
    label = Text("Frage", "The question")
    asked = Choice(label, {"all": label} | QUESTIONS).read("--findings", arguments.findings)
    questions = QUESTIONS if asked == "all" else [asked]
    wanted = [
        finding for question in questions for finding in findings(question) if finding.headline
    ]
    results = simulate_all(scenarios_of(wanted), job, cores)
    records, lines = (
        [],
        ["| Experiment | Measure | Published | Ours | Agrees |", "|---|---|--:|--:|---|"],
    )
    for finding in wanted:
        ours, name = finding.ours(results), finding.measure
        theirs = {"published": finding.published, "mean": finding.mean, "sd": finding.sd}
        found = {"ours": report.estimate_record(ours), "agrees": finding.agrees(ours)}
        records.append({"id": finding.id, "measure": name} | theirs | found)
        figure = " ".join(finding.written(ours, ENGLISH))
        cells = (
            finding.id,
            MEASURES[name],
            finding.reference(ENGLISH),
            figure,
            "yes" if found["agrees"] else "NO",
        )
        lines.append(f"| {' | '.join(map(str, cells))} |".replace("−", "-"))
    return records, lines


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(arguments: Namespace) -> None:
    job = _job(arguments)
    cores = available_cores()
    if arguments.cores is not None:
        cores = min(cores, CORES.read("--cores", arguments.cores))
    record, lines = (_findings if arguments.findings else _experiment)(job, arguments, cores)
    print(json.dumps(record, indent=2) if arguments.json else "\n".join(lines))
