"""Tells a format by its content, and loads only the reader and the library that it needs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pydwz.formats.files import Source, is_zip, unpack
from pydwz.formats.parts import Parts
from pydwz.formats.reading import (
    Reading,
    within,
)
from pydwz.notation import cells
from pydwz.notation.account import Answers
from pydwz.notation.values import plain, shortened
from pydwz.text import InputError, Text, refusal

if TYPE_CHECKING:
    pass

_HEAD = 200_000
_PGN = re.compile(r'^[^\w\n]{0,3}\[(?:Event|White|Black) {0,3}"', re.MULTILINE)
_MAY_BE_PGN = re.compile(rb"\[\W?[EWB]\W?[vhl]")
_JSON = re.compile(r'\A\s*[{\[]|"format"\s{0,9}:\s{0,9}"pydwz"|"spieler"\s{0,9}:\s{0,9}\[')
_TRF = re.compile(r"^ {0,9}001 [ \d]{3}\d .{20}", re.MULTILINE)
_SWI = re.compile(r"^ {0,9}ttt\. {1,9}rrr {1,9}nnn", re.MULTILINE | re.IGNORECASE)
# SWI is a DOS format, and its ruler is its signature.
_SWI_RULER = re.compile(rb"ttt\.\W{1,9}rrr", re.IGNORECASE)


class UnknownFormatError(InputError):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "Hier ist keine Turniertabelle zu erkennen. Kopiere die Fortschritts- oder "
                "Kreuztabelle samt Kopfzeile, oder nimm eine Datei als SWT, SWI, TRF, PGN, XML, "
                "HTML, CSV oder xlsx.",
                "No tournament table is recognised here. Copy the progress table or the cross "
                "table with its header row, or use an SWT, SWI, TRF, PGN, XML, HTML, CSV or xlsx "
                "file.",
            )
        )


def libraries(sources: Iterable[Source]) -> set[str]:
    """The modules that reading these will import, for a browser to fetch beforehand."""
    needed = set()
    for source in unpack(sources):
        content = source.content
        if isinstance(content, bytes):
            if is_zip(content):
                needed.add("openpyxl")
                continue
            if _is_swt(content):
                continue
            needed.add("charset_normalizer")
            if _MAY_BE_PGN.search(content[: 2 * _HEAD]):
                needed.add("pgn_read")
        elif _PGN.search(plain(content[:_HEAD])):
            needed.add("pgn_read")
    return needed


def parse(sources: Iterable[Source], answers: Answers | None = None) -> Parts:
    parts = Parts()
    skipped = []
    for source in unpack(sources):
        try:
            _parse(source, parts, answers or {})
        except InputError as error:
            if not (source.from_archive and isinstance(error, UnknownFormatError)):
                raise within(source.name, error) from None
            skipped.append(source.name)
    if not (parts.readings or parts.lists):
        raise UnknownFormatError
    if skipped and parts.readings and not parts.lists:
        names = ", ".join(map(shortened, skipped[:5]))
        parts.problems.append(
            Text(f"Im Archiv übergangen: {names}", f"Skipped in the archive: {names}")
        )
    return parts


def _is_swt(data: bytes) -> bool:
    """It has no signature, but begins with small numbers and states a version."""
    rounds, players, version = (int.from_bytes(data[at : at + 2], "little") for at in (1, 7, 609))
    is_plausible = 0 < rounds < 256 and players > 0 and 100 <= version < 2000
    return is_plausible and len(data) > 3894 and b"\0\0\0\0" in data[:1000]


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


def _parse(source: Source, parts: Parts, answers: Answers) -> None:
    content = source.content
    if not content and not source.from_archive:
        raise refusal("Die Datei ist leer.", "The file is empty.")
    if isinstance(content, bytes):
        if _is_swt(content):
            from pydwz.formats import swisschess

            parts.readings.append(swisschess.read_swt(content))
            return
        if is_zip(content):
            from pydwz.formats.tables import reader

            _add(reader.read_workbook(content, answers), parts)
            return
        content = _decoded(content, "cp850" if _SWI_RULER.search(content, 0, 2000) else "cp1252")
    content = content.lstrip("\ufeff")
    if _JSON.search(content[:_HEAD]) and not _PGN.search(content[:_HEAD]):
        _parse_json(content, parts, answers)
    else:
        _parse_text(plain(content), parts, answers)


def _parse_json(text: str, parts: Parts, answers: Answers) -> None:
    from pydwz.formats import json_files

    if isinstance(found := json_files.read(text), Reading):
        parts.readings.append(found)
    else:
        from pydwz.formats.tables import reader

        _add(reader.read_rows(found, answers), parts)


def _parse_text(text: str, parts: Parts, answers: Answers) -> None:
    head = text[:_HEAD]
    if _SWI.search(head):
        from pydwz.formats import swisschess

        parts.readings.append(swisschess.read_swi(text))
    elif _TRF.search(head):
        from pydwz.formats import trf

        parts.readings.append(trf.read(text))
    elif _PGN.search(head):
        from pydwz.formats import pgn

        parts.readings.append(pgn.read(text))
    elif re.search(r"<(?:\w{1,20}:)?DSB_DWZ_TournamentReport", head):
        from pydwz.formats import dsb_xml

        parts.readings.append(dsb_xml.read(text))
    elif re.match(r'"?ZPS\W.{0,40}Vereinn?ame', head):
        parts.clubs.update(_clubs(text))
    elif not re.match(r'"?Verband\W.{0,40}Verbandname', head):
        from pydwz.formats.tables import reader

        _add(reader.read_text(text, answers), parts)


def _clubs(text: str) -> Iterator[tuple[str, str]]:
    """The DSB's vereine.csv: the code comes first and the name last."""
    from pydwz.formats.tables import grid

    return ((cells.identifier(row[0]), row[-1]) for row in grid.split(text, ","))


def _add(found: Parts, parts: Parts) -> None:
    if not (found.readings or found.lists or found.histories):
        raise UnknownFormatError
    parts.add(found)
