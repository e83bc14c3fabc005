"""The command line: picks the subcommand and turns bad input into one line and exit code 2."""

from __future__ import annotations

import argparse
import codecs
import gc
import io
import sys
import unicodedata
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from pydwz.text import InputError

COMMANDS = {
    "calc": "one player's new rating",
    "rate": "evaluate a whole tournament",
    "club": "rate a club's events in a chain",
    "pair": "pair the next round of a Swiss",
    "forecast": "the chances of each place in a running event",
    "simulate": "simulate how the scale drifts",
    "calibrate": "check the rating gaps against real results",
    "site": "build the static site",
}
SIGNS = {"−": "-", "–": "-", "→": "->", "≥": ">=", "≤": "<=", "±": "+/-", "½": "1/2"}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.splitlines())}\n")


def _print_any_text() -> None:
    """A pipe on Windows is cp1252, which lacks many letters of names, and signs such as −."""
    codecs.register_error("pydwz", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pydwz")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    plain = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return SIGNS.get(letter) or plain or "?", error.start + 1


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command within a program. A process of its own begins in `__main__`."""
    prepare(argv)()
    return 0


def prepare(argv: Sequence[str] | None) -> Callable[[], None]:
    """Imports the command, and returns what runs it."""
    # Reading allocates much and frees little, so frequent collections are wasted.
    gc.set_threshold(100_000)
    _print_any_text()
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

    def run() -> None:
        try:
            command.run(parser.parse_intermixed_args(words[1:]))
        except BrokenPipeError:
            pass
        except (InputError, OSError) as error:
            parser.error(str(error))

    return run
