"""What the commands that read files share: their sources, and the answers."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Mapping

from pydwz.commands.event_file import as_tournament
from pydwz.formats.files import Source
from pydwz.formats.reading import MAX_BYTES
from pydwz.text import Text


def sources(name: str) -> list[Source]:
    """A file, a folder's files, or for `-` the standard input."""
    if name == "-":
        return [as_tournament(Source("", sys.stdin.buffer.read(MAX_BYTES + 1)))]
    return list(map(as_tournament, Source.of_path(name)))


def add_answer_option(parser: argparse.ArgumentParser) -> None:
    """`dict(arguments.answer)` are then the answers."""
    parser.add_argument(
        "--answer",
        action="append",
        default=[],
        type=_answer,
        metavar="KEY=CHOICE",
        help="settle a question about the input; the refusal names key and choices",
    )


class AnswerSheet(Mapping[str, str]):
    """The given answers, which note the keys that are looked up in `asked`."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._given, self.asked = given, set[str]()

    def __getitem__(self, key: str) -> str:
        self.asked.add(key)
        return self._given[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._given)

    def __len__(self) -> int:
        return len(self._given)


def unasked(key: str) -> Text:
    return Text(
        f"--answer {key} bleibt ohne Wirkung: Die Eingabe stellt diese Frage nicht.",
        f"--answer {key} has no effect: the input raises no such question.",
    )


def _answer(text: str) -> tuple[str, str]:
    key, _, choice = text.partition("=")
    if not (key and choice):
        raise argparse.ArgumentTypeError(f'"{text}" is not KEY=CHOICE, such as event=2')
    return key.strip(), choice.strip()
