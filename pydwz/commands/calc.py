"""One player's new DWZ or Elo. Without --dwz and --elo: the first DWZ."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from datetime import date

from pydwz.calculator import calculate, calculate_elo
from pydwz.dwz import OldScaleError, PlayerResult
from pydwz.notation.carried import read_earlier
from pydwz.notation.link import check_entry, from_link
from pydwz.text import ENGLISH, InputError, Text, refusal

OPTIONS = {
    "dwz": "the DWZ with its index, such as 1600-20; 0 for none",
    "born": "year of birth (default: adult)",
    "end": "the event's last day (default: today)",
    "carried": 'games carried towards a first DWZ, such as "2025-11-02: 1500r 1400v"',
    "elo": "the FIDE Elo; 0 for none",
    "k": "the Elo's K (default: derived)",
    "peak": "the highest Elo ever published, which K depends on",
    "played": "Elo games played so far, which K depends on",
}
# The option after --official, the field of `Official` that it fills, and its help.
OFFICIAL = {
    "": ("new", "the official new DWZ, such as 1625-21: explain the difference"),
    "-old": ("old", "its old DWZ"),
    "-k": ("factor", "its K, or E before June 2026"),
    "-we": ("expected", "its expectation We"),
    "-points": ("points", "its points"),
    "-count": ("games", "its number of games"),
    "-average": ("average", "its opponents' average"),
    "-games": ("sheet", "the games of its score sheet, written like your own"),
    "-end": ("end", "its end date"),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "games",
        nargs="*",
        help="opponents and results: 1750g won, 1750r drawn, 1750v lost, og unrated, 1750k "
        "forfeit; with both --dwz and --elo, write DWZ/Elo: 1750/1800g",
    )
    for name, purpose in OPTIONS.items():
        parser.add_argument(f"--{name}", default="", help=purpose)
    official = parser.add_argument_group("the official evaluation, as far as known")
    for suffix, (field, purpose) in OFFICIAL.items():
        official.add_argument(
            f"--official{suffix}", dest=f"official_{field}", metavar=field.upper(), help=purpose
        )
    parser.add_argument(
        "--answer", action="append", default=[], metavar="KEY=CHOICE", help="answer a question"
    )
    parser.add_argument("--json", action="store_true", help="print the player record")


def _left_out(result: PlayerResult, carried: str) -> list[str]:
    earlier = [
        f"Carried game {number} is left out: {reason}."
        for number, each in enumerate(read_earlier(carried), 1)
        if (
            reason := "it counts only towards a first DWZ"
            if result.old
            else each.obstacle and each.obstacle.value
        )
    ]
    return earlier + [
        f"{f'Game {number}' if line.game else 'A game'} is left out: {line.status.value}."
        for number, line in enumerate(result.lines, 1)
        if line.left_out
    ]


def run(arguments: Namespace) -> None:
    keys = {name: getattr(arguments, name) for name in OPTIONS}
    answers = (answer.partition("=")[::2] for answer in arguments.answer)
    entry, today = from_link(keys | {"games": " ".join(arguments.games)}, *answers), date.today()
    check_entry(entry, today)
    records, lines = [], []
    typed = {field: getattr(arguments, f"official_{field}") for field, _ in OFFICIAL.values()}
    official = {field: text for field, text in typed.items() if text}
    if official and entry.elo_only:
        raise refusal("--official gilt nur für die DWZ.", "--official explains a DWZ, not an Elo.")
    if not entry.elo_only:
        try:
            result = calculate(entry, today)
        except OldScaleError as error:
            if error.is_likely_a_typo:
                raise
            hint = f"{error} For an event before the uplift, give --end."
            raise InputError(Text(error.text.de, hint)) from None
        left_out = _left_out(result, arguments.carried)
        records.append(result.record() | {"left_out": left_out})
        lines += [result.caption, result.figures, *left_out]
        lines += map(ENGLISH.text, result.problems)
        if official:
            # Imported late, so that a plain calculation starts no slower.
            from pydwz.difference import Official, explain_difference

            difference = explain_difference(entry, Official.typed(official), today)
            records[0]["official"] = difference.record()
            lines.append(str(difference))
    if elo := calculate_elo(entry, today):
        records.append(elo.record())
        lines += [elo.caption, elo.figures, *map(ENGLISH.text, elo.problems)]
    record = records[0] | {"elo": records[1]} if len(records) > 1 else records[0]
    print(json.dumps(record, indent=2) if arguments.json else "\n".join(lines))
