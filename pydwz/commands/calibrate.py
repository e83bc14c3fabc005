"""Are the gaps right? Compares what the ratings expected in your events with what was scored."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from pydwz import formats
from pydwz.commands import inputs
from pydwz.formats import settle
from pydwz.sim.analysis.report import plain
from pydwz.sim.real_games import LEFT_OUT, calibrate_read


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="events, player lists or folders; - is stdin")
    add("--rating-as", choices=("dwz",), help="what a TWZ, Rtg or Elo column holds")
    inputs.add_answer_option(parser)
    add("--json", action="store_true", help="print the whole record")


def run(arguments: Namespace) -> None:
    sources = [source for name in arguments.files for source in inputs.sources(name)]
    events = formats.read_events(*sources, answers=dict(arguments.answer))
    found = calibrate_read(events, bool(arguments.rating_as))
    problems = [problem.en for problem in found.problems]
    if not arguments.rating_as and any(settle.open_column(event.tournament) for event in events):
        problems.append("If the other rating column holds the DWZ, use --rating-as dwz.")
    if arguments.json:
        figures = {"factor": plain(found.factor), "margin": plain(found.margin)}
        words = {"verdict": found.sentence.en, "problems": problems}
        print(json.dumps(asdict(found) | figures | words, indent=2))
        return
    print(found.sentence.en, *problems, sep="\n")
    if plain(found.factor) is not None:
        print(f"c = {found.factor:.2f} ± {found.margin:.2f} (95 %)")
    print(f"{found.games} games of {found.players} players")
    for event in found.events:
        print(f"  {event.games:>5} in {event.name or 'an event with no name'} {event.end}".rstrip())
    for reason, games in found.left_out.items():
        print(f"Left out: {games}. {LEFT_OUT[reason]}.")
    print(f"\n{'Gap':<10}{'Games':>7}{'Expected':>10}{'Scored':>9}")
    for band in found.bands:
        gap = f"{band.low}–{band.high - 1}" if band.high else f"≥ {band.low}"
        shares = f"{band.expected:>10.1%}{band.scored:>9.1%} ± {100 * band.margin:.1f}"
        print(f"{gap:<10}{band.games:>7}{shares}")
