"""Simulate a player's future, a federation, or clubs as in dwz-demo by Sebastian Hanisch."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from dataclasses import replace
from datetime import date
from pathlib import Path

from pydwz.commands import inputs, player_future, studies
from pydwz.commands.cores import available_cores, simulate_all
from pydwz.commands.outputs import writing
from pydwz.commands.studies import Answer, line
from pydwz.sim import Estimate, Federation, Scenario, difference, without_each_rule
from pydwz.sim.analysis import report
from pydwz.sim.analysis.facts import against_facts
from pydwz.sim.analysis.groups import groups
from pydwz.sim.analysis.points_balance import ITEMS
from pydwz.sim.model.job import JOB_SETTINGS, Job
from pydwz.sim.model.settings import MODEL, MODEL_SETTINGS, RULE_SET, SETTINGS, Number, spelled
from pydwz.text import ENGLISH, InputError, Text, refusal

ANY_MODEL = replace(MODEL, options={**MODEL.options, "player": Text("Spieler", "Player")})
CORES = Number(Text("Kerne", "Cores"), 1, 256, whole=True)


def configure(parser: ArgumentParser) -> None:
    parser.formatter_class = RawDescriptionHelpFormatter
    club = Scenario().values() | {"rules": "all", "model": "club"}
    own = {key: v for key, v in Federation().values().items() if key not in club or club[key] != v}
    settings = MODEL_SETTINGS["federation"] | SETTINGS | {"rules": RULE_SET, "model": ANY_MODEL}
    parser.epilog = "\n\n".join(
        f"{title}:\n"
        + "\n".join(
            f"  {f'{key}={spelled(v)}':<22}{settings[key].label}: {settings[key].allowed(ENGLISH)}"
            for key, v in defaults.items()
        )
        for title, defaults in (("settings, with their defaults", club), ("model=federation", own))
    )
    parser.epilog += f"\n\n{player_future.described()}"
    add = parser.add_argument
    add("settings", nargs="*", metavar="KEY=VALUE", help="such as gap=350 or rules=old")
    add("--runs", help="how many (default: 60 clubs, 4 federations or 4000 futures)")
    add("--seed", help="fixes the result (default: 1)")
    add("--compare", metavar="RULES", help="another rule set, on the same games")
    add("--from", dest="list", metavar="LIST", help="start a federation from a player list")
    inputs.add_answer_option(parser)
    question = parser.add_mutually_exclusive_group().add_argument
    question("--sweep", metavar="KEY=A,B,C", help="run each value on the same games")
    question("--search", action="store_true", help="find the constants that best hold the scale")
    question("--fit-level", action="store_true", help="find the peak that gives the real median")
    question("--assumptions", action="store_true", help="vary each assumption of the federation")
    question("--contributions", action="store_true", help="what each rule adds to the drift")
    question(
        "--findings",
        nargs="?",
        const="all",
        metavar="QUESTION",
        help="compute the published findings, or those of one question, as a Markdown table",
    )
    add(
        "--csv",
        type=Path,
        metavar="FILE",
        help="also save the means by season, the sweep or the findings",
    )
    add("--cores", help="use no more than this many (default: all)")
    add("--json", action="store_true", help="print the whole record")


def _keys(arguments: Namespace) -> dict[str, str]:
    keys = {}
    for word in arguments.settings:
        key, equals, value = word.partition("=")
        if not equals:
            raise InputError(Text(f"„{word}“: Schreibe NAME=WERT.", f"“{word}”: write KEY=VALUE."))
        keys[key] = value
    options = {key: value for key in JOB_SETTINGS if (value := getattr(arguments, key)) is not None}
    return keys | options


def _job(keys: dict[str, str], arguments: Namespace) -> Job:
    if not arguments.list:
        return Job.from_dict(keys)
    from pydwz.formats import parse
    from pydwz.sim.model.player_lists import roster_of

    parts = parse(inputs.sources(arguments.list), dict(arguments.answer))
    return Job.from_dict(keys, roster_of(parts, date.today().year, dict(arguments.answer)))


def _experiment(job: Job, arguments: Namespace, cores: int) -> Answer:
    without = without_each_rule(job.scenario) if arguments.contributions else {}
    results = simulate_all([*job.scenarios, *without.values()], job.runs, job.seed, cores)
    result, other = results[job.scenario], results[job.scenarios[1]] if job.compare else None
    record = report.record(result)
    lines = [" ".join(map("=".join, job.link().items())), *record["problems"]]
    lines += ["", *record["verdict"], "", "Means over the runs, with their 95 % margins"]
    lines += [line(report.LABELS[name], found, name) for name, found in result.summary().items()]
    lines += ["", "Points balance per place"]
    lines += [
        line(ITEMS[name], each) for name, each in result.balance_per_player().items() if each.mean
    ]
    if facts := against_facts(result):
        record["facts"] = [
            {"measure": fact.measure, "real": fact.real, "ours": ours.mean, "met": fact.met(ours)}
            | {"fitted": fact.fitted}
            for fact, ours in facts
            if ours.runs
        ]
        lines += ["", "Against the real scale"]
        for fact, ours in facts:
            outcome = (
                "fitted"
                if fact.fitted and fact.met(ours)
                else "met"
                if fact.met(ours)
                else "missed"
            )
            own = line(report.LABELS[fact.measure], ours, fact.measure)
            lines.append(f"{own:<58}real {fact.real:g}: {outcome}")
    for by in ("age", "rating") if job.scenario.model == "federation" else ():
        lines += ["", f"Rating minus strength at the end, against the average, by {by}"]
        lines += [line(g.label, g.against_average) for g in groups(result.groups["end"], by)]
    if other:
        record["comparison"] = {"rules": job.compare} | report.comparison_record(result, other)
        lines += [
            "",
            f"Compared with rules={job.compare}",
            line("Its drift", Estimate.of(other.drift)),
        ]
        lines.append(line("Difference", difference(result, other)))
    if arguments.contributions:
        gains = {key: difference(result, results[scenario]) for key, scenario in without.items()}
        record["contributions"] = {key: report.estimate_record(gain) for key, gain in gains.items()}
        lines += ["", "Drift with a rule minus drift without it"]
        lines += [line(SETTINGS[key].label, gain) for key, gain in gains.items()]
    return Answer(record, lines, report.spreadsheet(result, ENGLISH, other))


def _findings(job: Job, arguments: Namespace, cores: int) -> Answer:
    from pydwz.sim.model.settings import Choice
    from pydwz.sim.studies.findings import MEASURES, QUESTIONS, findings, scenarios_of, spreadsheet

    if job.scenario != Scenario() or job.compare:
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
    results = simulate_all(scenarios_of(wanted), job.runs, job.seed, cores)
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
    return Answer(records, lines, spreadsheet(wanted, results, ENGLISH))


STUDIES = {
    "sweep": studies.sweep,
    "search": studies.search,
    "fit_level": studies.level,
    "assumptions": studies.assumptions,
}


def run(arguments: Namespace) -> None:
    with writing(arguments, "csv", inputs=filter(None, [arguments.list])) as files:
        record, lines, spreadsheet = _answer(arguments)
        files["csv"] = spreadsheet.encode()
    print(json.dumps(record, indent=2) if arguments.json else "\n".join(lines))


def _answer(arguments: Namespace) -> Answer:
    keys, cores = _keys(arguments), available_cores()
    if arguments.cores is not None:
        cores = min(cores, CORES.read("--cores", arguments.cores))
    if ANY_MODEL.read("model", keys.get("model", "club")) == "player":
        return player_future.answer(keys, arguments)
    if "dwz" in keys:
        raise refusal("dwz geht nur mit „model=player“.", "dwz needs model=player.")
    job = _job(keys, arguments)
    answer = _findings if arguments.findings else _experiment
    for name, study in STUDIES.items():
        if getattr(arguments, name) not in (None, False):
            answer, option = study, f"--{name.replace('_', '-')}"
            if job.compare or (arguments.csv and name != "sweep"):
                other = "--compare" if job.compare else "--csv"
                raise refusal(f"{option} geht nicht mit {other}.", f"{option} takes no {other}.")
    return answer(job, arguments, cores)
