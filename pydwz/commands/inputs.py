"""What the commands that read files share: their sources, the answers, and sparing the inputs."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from pydwz.formats.files import Source, files_in
from pydwz.formats.reading import MAX_BYTES
from pydwz.text import Text, refusal


def sources(name: str) -> list[Source]:
    """A file, a folder's files, or for `-` the standard input."""
    if name == "-":
        return [Source("", sys.stdin.buffer.read(MAX_BYTES + 1))]
    return Source.of_path(name)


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


def check_outputs(inputs: Iterable[str | Path], outputs: Mapping[str, Path | None]) -> None:
    """Refuse an output, given by its option, that is an input, in an input folder, or another."""
    taken: dict[object, str] = {}
    for name in inputs:
        if name == "-":
            with suppress(OSError, ValueError):
                status = os.fstat(sys.stdin.fileno())
                taken[status.st_dev, status.st_ino] = ""
        else:
            path = Path(name)
            files = files_in(path) if path.is_dir() else []
            taken |= dict.fromkeys(map(_identity, (path, *files)), "")
    for option, output in outputs.items():
        if output is None or output.is_char_device() or output.is_fifo():
            continue
        own = _identity(output)
        if other := taken.get(own):
            raise refusal(
                f"{option} und {other} nennen dieselbe Datei: {output}",
                f"{option} and {other} name the same file: {output}",
            )
        if own in taken:
            raise refusal(
                f"{option} würde die Eingabe {output} überschreiben. Wähle einen anderen Namen.",
                f"{option} would overwrite the input {output}. Choose another name.",
            )
        if any(_identity(folder) in taken for folder in Path(os.path.realpath(output)).parents):
            raise refusal(
                f"{option}: {output} liegt im Eingabeordner. Wähle einen Ort außerhalb.",
                f"{option}: {output} is inside an input folder. Choose a place outside it.",
            )
        taken[own] = option


def _identity(path: Path) -> object:
    """The same for every spelling of a path, and for links to it."""
    try:
        status = path.stat()
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    return status.st_dev, status.st_ino
