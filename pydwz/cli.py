"""The command line: picks the subcommand and turns bad input into one line and exit code 2."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from pydwz.text import InputError

COMMANDS = {
    "calc": "one player's new rating",
    "rate": "evaluate a whole tournament",
    "simulate": "simulate how the scale drifts",
    "site": "build the static site",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.splitlines())}\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    overview = Parser(prog="pydwz", description="The German chess rating (DWZ).")
    names = overview.add_subparsers(dest="command", required=True)
    for name, purpose in COMMANDS.items():
        names.add_parser(name, help=purpose)
    name = overview.parse_args(words[:1]).command

    # Only the chosen command is imported: `site` runs without numpy, `calc` without the readers.
    command = import_module(f"pydwz.commands.{name}")
    parser = Parser(prog=f"pydwz {name}", description=command.__doc__)
    command.configure(parser)
    try:
        command.run(parser.parse_intermixed_args(words[1:]))
    except (InputError, OSError) as error:
        if isinstance(error, BrokenPipeError):
            return 0
        parser.error(str(error))
    except KeyboardInterrupt:
        return 130
    return 0
