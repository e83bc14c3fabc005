"""The registry of formats. Content tells the format, and only its reader is loaded."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from pydwz.formats import unread
from pydwz.formats.dsb import clubs as dsb_clubs
from pydwz.formats.files import Source, is_zip, unpack
from pydwz.formats.parts import Parts
from pydwz.formats.reading import Reading, within
from pydwz.formats.unread import NothingThereError, UnknownFormatError, UnreadFormatError
from pydwz.notation.account import Answers, QuestionError, Reason, SetAside
from pydwz.notation.values import plain, shortened
from pydwz.text import InputError, Text

__all__ = ["BINARY_FORMATS", "TEXT_FORMATS", "UnknownFormatError", "libraries", "parse"]

_HEAD = 200_000
_DOS_LIST = r"^\w{0,12}\|\w{5}\|\w{0,4}\|[AP]?\|[^|\n]{3,60}\|[MWD]?\|\w?\|\d{4}\|"
# The formats of DOS programs: SWI, whose signature is its ruler, and spieler.txt.
_IS_DOS = re.compile(rb"ttt\.\W{1,9}rrr|" + _DOS_LIST.encode(), re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Format:
    """`reader` is a function under `pydwz.formats`, and `libraries` are those that it imports.

    It takes the content, and the answers too if it `asks`. It returns readings or `Parts`.
    `verbatim` text keeps its typography.
    """

    name: str
    recognises: Callable[[Any], object]
    reader: str
    libraries: tuple[str, ...] = ()
    asks: bool = False
    verbatim: bool = False

    def read(self, content: bytes | str, answers: Answers) -> Parts:
        module, _, function = self.reader.rpartition(".")
        reader = getattr(import_module(f"pydwz.formats.{module}"), function)
        found = reader(content, answers) if self.asks else reader(content)
        if isinstance(found, Parts):
            return found
        return Parts([found] if isinstance(found, Reading) else found)


def _has(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern, re.MULTILINE | re.IGNORECASE).search


def _is_swt(data: bytes) -> bool:
    """It has no signature, but begins with small numbers and states a version."""
    rounds, players, version = (int.from_bytes(data[at : at + 2], "little") for at in (1, 7, 609))
    is_plausible = 0 < rounds < 256 and players > 0 and 100 <= version < 2000
    return is_plausible and b"\0\0\0\0" in data[:1000]


def _is_xlsx(data: bytes) -> bool:
    return is_zip(data) and b"xl/workbook.xml" in data


BINARY_FORMATS = (
    Format("Swiss-Manager", re.compile(rb"\x93\xff\x89\x44").match, "programs.swissmanager.read"),
    Format("xlsx", _is_xlsx, "tables.reader.read_workbook", ("openpyxl",), asks=True),
    Format("ods", is_zip, "tables.reader.read_workbook", asks=True),
    Format("SWT", _is_swt, "programs.swisschess.read_swt"),
)
TEXT_FORMATS = (
    Format(
        "PGN",
        _has(r'^[^\w\n]{0,9}\[ {0,9}(?:Event|White|Black)\s{0,9}["„“]'),
        "programs.pgn.read",
        asks=True,
    ),
    Format(
        "JSON",
        _has(
            r"\A\s*(?:\{(?![%{])|\[(?![\w ]+\]\())"
            r'|"format"\s{0,9}:\s{0,9}"pydwz|"spieler"\s{0,9}:\s{0,9}\['
        ),
        "json_files.read",
        asks=True,
        verbatim=True,
    ),
    Format("SWI", _has(r"^ {0,9}ttt\. {1,9}rrr {1,9}nnn"), "programs.swisschess.read_swi"),
    Format(
        "TRF", _has(r"^ {0,9}001 [ \d]{3}\d .{20}|\A\s*012 (?s:.*?)^001\s"), "programs.trf.read"
    ),
    Format("DSB report", _has(r"<(?:\w{1,20}:)?DSB_DWZ_TournamentReport"), "dsb.xml_report.read"),
    Format("DSB list for DOS", _has(_DOS_LIST), "dsb.dos_list.read", asks=True),
    Format("DSB clubs", dsb_clubs.header, "dsb.clubs.read"),
    Format(
        "DSB federations",
        _has(r"\A\s*\W?Verband.{0,80}Verbands?name"),
        "dsb.clubs.read_federations",
    ),
    Format("tables", bool, "tables.reader.read_text", asks=True),
)


def libraries(sources: Iterable[Source]) -> set[str]:
    """The modules that reading these will import, for a browser to fetch beforehand."""
    needed: set[str] = set()
    for source in unpack(sources):
        if isinstance(source.content, bytes) and not unread.refusal_of(source.content):
            found = _first(BINARY_FORMATS, source.content)
            needed.update(found.libraries if found else ("charset_normalizer",))
    return needed


def parse(sources: Iterable[Source], answers: Answers | None = None) -> Parts:
    """Files that hold nothing are set aside by name, unless all do."""
    unpacked = unpack(sources)
    parts = Parts()
    left_out: list[tuple[Source, InputError]] = []
    for number, source in enumerate(unpacked, 1):
        try:
            found = _read(source.content, answers or {})
        except InputError as error:
            if not (
                isinstance(error, NothingThereError) or (source.from_archive and _is_unread(error))
            ):
                raise within(source.name, error) from None
            left_out.append((replace(source, name=source.name or f"#{number}"), error))
        else:
            parts.add(_of_file(found, source.name or f"#{number}") if unpacked[1:] else found)
    if not (parts.readings or parts.lists or parts.histories or parts.clubs):
        left_out.sort(key=lambda pair: not _is_unread(pair[1]))
        for source, cause in left_out:
            if len(unpacked) == 1 or _is_unread(cause):
                raise within(source.name if unpacked[1:] else unpacked[0].name, cause)
        raise UnknownFormatError
    _account_for(left_out, parts)
    return parts


def _is_unread(error: InputError) -> bool:
    """A format or a layout that is not known, unlike a damaged file, need not stop a folder."""
    is_layout = isinstance(error, QuestionError) and error.key.startswith("columns")
    return is_layout or isinstance(error, UnreadFormatError)


def _first(formats: Iterable[Format], content: bytes | str) -> Format | None:
    return next((found for found in formats if found.recognises(content)), None)


def _read(content: bytes | str, answers: Answers) -> Parts:
    if isinstance(content, bytes):
        if error := unread.refusal_of(content):
            raise error
        if found := _first(BINARY_FORMATS, content):
            return _something(found.read(content, answers))
        content = _decoded(content, "cp850" if _IS_DOS.search(content, 0, 2000) else "cp1252")
    text = content.lstrip("\ufeff")
    if not text.strip():
        raise NothingThereError(Text("Die Datei ist leer.", "The file is empty."))
    unread.check_not_an_address(text)
    if not (found := _first(TEXT_FORMATS, plain(text[:_HEAD]))):
        raise UnknownFormatError
    parts = found.read(text if found.verbatim else plain(text), answers)
    return parts if found.name == "DSB federations" else _something(parts)


def _something(parts: Parts) -> Parts:
    if not (parts.readings or parts.lists or parts.histories or parts.clubs):
        raise UnknownFormatError
    return parts


def _decoded(data: bytes, code_page: str) -> str:
    from charset_normalizer import from_bytes

    # Tables are no prose: its statistics would make the library misread ½, so they are off.
    best = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", code_page],
        steps=1,
        chunk_size=1,
        threshold=9,
        language_threshold=2,
        preemptive_behaviour=False,
    ).best()
    if best is None:
        raise UnknownFormatError
    return str(best)


def _of_file(parts: Parts, name: str) -> Parts:
    """With the file's name before each place, since there are several files."""

    def placed(items: Iterable[SetAside]) -> list[SetAside]:
        return [
            replace(item, place=Text(f"{name}, {item.place.de}", f"{name}, {item.place.en}"))
            for item in items
        ]

    readings = [
        replace(reading, set_aside=tuple(placed(reading.set_aside)), source=name)
        for reading in parts.readings
    ]
    return replace(parts, readings=readings, set_aside=placed(parts.set_aside))


def _account_for(left_out: list[tuple[Source, InputError]], parts: Parts) -> None:
    unknown = []
    for source, error in left_out:
        name, is_unread = source.name[:100], _is_unread(error)
        reason = Reason.UNREAD if is_unread else Reason.NO_GAMES
        parts.set_aside.append(SetAside(Text(name, name), "", reason))
        if is_unread:
            parts.problems.append(
                within(Text(f"{name} nicht gelesen", f"{name} not read"), error).text
            )
        elif not (source.from_archive and parts.lists):
            unknown.append(shortened(name))
    if unknown:
        names = ", ".join(unknown[:5]) + " …" * (len(unknown) > 5)
        parts.problems.append(
            Text(
                f"Weder Spieler noch Partien gefunden in: {names}",
                f"Neither players nor games were found in: {names}",
            )
        )
