"""The options and the reading that the commands about one event share."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from pydwz import dwz, formats
from pydwz.commands import inputs
from pydwz.dwz.event import Event
from pydwz.formats import settle
from pydwz.model import Tournament
from pydwz.notation.account import Reason, SetAside
from pydwz.notation.values import read_date
from pydwz.text import InputError, Text, refusal

_SHOWN_PER_REASON = 5


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        metavar="FILE",
        help="a tournament file, table, player list or folder; - is stdin",
    )
    add(
        "--end",
        type=day,
        metavar="DATE",
        help="the event's last day (default: the file's, or today)",
    )
    add("--rating-as", choices=("dwz", "elo"), help="what a TWZ, Rtg or Elo column holds")
    add("--no-dwz", action="store_true", help="players whose DWZ is not known have none")
    add("--uplift", action="store_true", help="the DWZ are from before 8 June 2026: convert them")
    add("--uplift-low", action="store_true", help="convert only the DWZ below 1100")
    add("--match", action="store_true", help="rate as a match between two players (Zweikampf)")
    inputs.add_answer_option(parser)


def day(text: str) -> date | None:
    try:
        return read_date(text, "end")
    except InputError as error:
        raise argparse.ArgumentTypeError(error) from None


def read(arguments: argparse.Namespace) -> tuple[list[formats.Source], formats.Reading]:
    """The sources, and their event with its ratings settled as the options say."""
    sources = [source for name in arguments.files for source in inputs.sources(name)]
    answers = inputs.AnswerSheet(dict(arguments.answer))
    found = formats.read(*sources, end=arguments.end, answers=answers)
    unasked = (inputs.unasked(key) for key in answers if key not in answers.asked)
    tournament = _settled(found.tournament, arguments)
    if not (arguments.uplift or arguments.uplift_low):
        tournament = settle.asking_scale(tournament, answers)
    try:
        Event.of(tournament, date.today())
    except dwz.OldScaleError as error:
        if error.is_likely_a_typo:
            raise
        advice = (
            "Convert all the event's DWZ with --uplift or only such ones with --uplift-low, "
            "or give an earlier --end."
        )
        raise refusal(error.text.de, f"{error} {advice}") from None
    return sources, replace(found, tournament=tournament, problems=(*found.problems, *unasked))


def set_aside(items: Sequence[SetAside]) -> Iterator[str]:
    """All that was not read or repeated, and the first few of every other reason."""
    if items:
        yield from ("", "Set aside:")
    for reason in Reason:
        own = [item for item in items if item.reason is reason]
        is_vital = reason in (Reason.UNREAD, Reason.REPEAT, Reason.NO_GAMES)
        shown = own if is_vital else own[:_SHOWN_PER_REASON]
        yield from (f"- {item.described()}" for item in shown)
        if rest := len(own) - len(shown):
            yield f"- and {rest} more ({reason.value}), which --json lists"


def _settled(tournament: Tournament, arguments: argparse.Namespace) -> Tournament:
    if arguments.rating_as == "dwz":
        if any(p.dwz_unknown for p in tournament.players) and not settle.open_column(tournament):
            raise refusal(
                "Es gibt keine Wertungsspalte.", "--rating-as: there is no rating column."
            )
        tournament = settle.rating_as_dwz(tournament)
    elif arguments.rating_as == "elo":
        tournament = settle.rating_as_elo(tournament)
    if arguments.no_dwz:
        tournament = settle.unknown_as_none(tournament)
    if arguments.uplift or arguments.uplift_low:
        if tournament.end and tournament.end < dwz.REFORM:
            raise InputError(
                Text(
                    "Das Turnier endete vor der Anhebung.",
                    f"--uplift: the event ended on {tournament.end}, before the uplift.",
                )
            )
        tournament = settle.uplifted(tournament, only_low=not arguments.uplift)
    return replace(tournament, match=True) if arguments.match else tournament
