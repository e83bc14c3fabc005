"""The options of `--page`, which `rate` and `club` share."""

from __future__ import annotations

import argparse
import sys
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from pydwz.formats.export import printable
from pydwz.text import Language, refusal

if TYPE_CHECKING:
    from pydwz.club import Club

OPTIONS = ("title", "initials", "without", "accent", "forecast", "calculator")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("a page to publish").add_argument
    add("--page", type=Path, metavar="FILE", help="write one self-contained HTML page")
    add("--title", default="", metavar="TEXT", help="its heading (default: the name)")
    add("--initials", action="store_true", help="cut names to initials")
    add("--without", action="append", default=[], metavar="NAME", help="leave this person out")
    add("--accent", default="", metavar="HEX", help="the club's colour, such as 1d6a54")
    add("--forecast", action="store_true", help="with the chances of each place")
    add("--calculator", default="", metavar="URL", help="link each player to this copy of pydwz")


def check(arguments: argparse.Namespace) -> None:
    """Nobody should take a CSV for one that leaves people out."""
    for name in OPTIONS:
        if getattr(arguments, name) and not arguments.page:
            raise refusal(f"--{name} gilt nur für --page.", f"--{name} applies only to --page.")


def content(
    arguments: argparse.Namespace, club: Club, today: date, event: str = "", guests: bool = False
) -> bytes:
    from pydwz.ui.publish.options import Options
    from pydwz.ui.publish.page import page
    from pydwz.ui.publish.privacy import left_out, people_named

    chosen = {name: getattr(arguments, name) for name in OPTIONS}
    chosen["without"] = people_named(club, arguments.without)
    options = Options(Language(arguments.lang), guests=guests, **chosen)
    for id_, like in left_out(club, options.without).items():
        if id_ != like:
            names = f"{club.people[id_].name}, who may be {club.people[like].name}"
            print(printable(f"Also left out of the page: {names}."), file=sys.stderr)
    return page(club, today, options, event).encode(errors="replace")
