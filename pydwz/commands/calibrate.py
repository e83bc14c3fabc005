"""Are the gaps right? Compares what the ratings expected in your events with what was scored."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from pydwz import formats
from pydwz.commands import inputs
from pydwz.formats import settle
from pydwz.sim.analysis.report import plain
from pydwz.sim.real_games import LEFT_OUT, calibrate


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="events, player lists or folders; - is stdin")
    add("--rating-as", choices=("dwz",), help="what a TWZ, Rtg or Elo column holds")
    inputs.add_answer_option(parser)
    add("--json", action="store_true", help="print the whole record")


def run(arguments: Namespace) -> None:
    sources = [source for name in arguments.files for source in inputs.sources(name)]
    events = formats.read_events(*sources, answers=dict(arguments.answer))
    tournaments = [event.tournament for event in events if not event.tournament.pace]
    problems = list(dict.fromkeys(problem.en for event in events for problem in event.problems))
    if quick := len(events) - len(tournaments):
        problems.append(f"Rapid or blitz events, left out: {quick}.")
    if arguments.rating_as:
        tournaments = [settle.rating_as_dwz(t) if settle.open_column(t) else t for t in tournaments]
    if any(player.dwz_unknown for event in tournaments for player in event.players):
        problems.append("Some DWZ are not known. Add a player list, or use --rating-as dwz.")
    found = calibrate(tournaments)
    problems += [problem.en for problem in found.problems]
    if arguments.json:
        figures = {"factor": plain(found.factor), "margin": plain(found.margin)}
        words = {"verdict": found.sentence.en, "problems": problems}
        print(json.dumps(asdict(found) | figures | words, indent=2))
        return
    print(found.sentence.en, *problems, sep="\n")
    if plain(found.factor) is not None:
        print(f"c = {found.factor:.2f} ± {found.margin:.2f} (95 %)")
    print(f"{found.games} games of {found.players} players")
    for reason, games in found.left_out.items():
        print(f"Left out: {games}. {LEFT_OUT[reason]}.")
    print(f"\n{'Gap':<10}{'Games':>7}{'Expected':>10}{'Scored':>9}")
    for band in found.bands:
        gap = f"{band.low}–{band.high - 1}" if band.high else f"≥ {band.low}"
        shares = f"{band.expected:>10.1%}{band.scored:>9.1%} ± {100 * band.margin:.1f}"
        print(f"{gap:<10}{band.games:>7}{shares}")
