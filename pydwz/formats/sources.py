"""Tells a format by its content, and loads only the reader and the library that it needs."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydwz.formats import values
from pydwz.formats.reading import (
    MAX_BYTES,
    MAX_FILES,
    Reading,
    check_count,
    check_size,
    refusal,
    within,
)
from pydwz.text import InputError, Text

if TYPE_CHECKING:
    from pydwz.formats.tables.columns import Row
    from pydwz.formats.tables.player_list import PlayerList

_HEAD = 200_000
_PGN = re.compile(r'^[^\w\n]{0,3}\[(?:Event|White|Black) {0,3}"', re.MULTILINE)
_TRF = re.compile(r"^ {0,9}001 [ \d]{3}\d .{20}", re.MULTILINE)
_SWI = re.compile(r"^ {0,9}ttt\. {1,9}rrr {1,9}nnn", re.MULTILINE | re.IGNORECASE)
_HTML = re.compile(r"<(?:table|tr|td|html|body|pre|div|meta|span|p)[\s>]", re.IGNORECASE)
_JSON_HEADINGS = {
    **{key: key for key in ("id", "nachname", "vorname", "geburtsjahr", "dwz", "fideId", "elo")},
    "mitgliedsnummer": "Mgl-Nr",
    "vkz": "ZPS",
    "dwzIndex": "Index",
}


@dataclass(frozen=True)
class Source:
    """A file's bytes or pasted text. The name appears in messages and never decides the format."""

    name: str
    content: bytes | str
    from_archive: bool = False

    @classmethod
    def of_file(cls, path: str | PathLike[str]) -> Source:
        with Path(path).open("rb") as file:
            return cls(Path(path).name, file.read(MAX_BYTES + 1))


@dataclass
class Parts:
    """What the sources hold, not yet combined. `clubs` are the DSB's names by club code."""

    readings: list[Reading] = field(default_factory=list)
    lists: list[PlayerList] = field(default_factory=list)
    clubs: dict[str, str] = field(default_factory=dict)
    problems: list[Text] = field(default_factory=list)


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
    for source in _unpacked(sources):
        content = source.content
        if isinstance(content, bytes):
            if _is_zip(content):
                needed.add("openpyxl")
                continue
            if _is_swt(content):
                continue
            needed.add("charset_normalizer")
            content = _peek(content)
        if _PGN.search(values.plain(content[:_HEAD])):
            needed.add("pgn_read")
    return needed


def parse(sources: Iterable[Source]) -> Parts:
    parts = Parts()
    skipped = []
    for source in _unpacked(sources):
        try:
            _parse(source, parts)
        except InputError as error:
            if not (source.from_archive and isinstance(error, UnknownFormatError)):
                raise within(source.name, error) from None
            skipped.append(source.name)
    if not (parts.readings or parts.lists):
        raise UnknownFormatError
    if skipped and parts.readings and not parts.lists:
        names = ", ".join(map(values.short, skipped[:5]))
        parts.problems.append(
            Text(f"Im Archiv übergangen: {names}", f"Skipped in the archive: {names}")
        )
    return parts


def _unpacked(sources: Iterable[Source]) -> list[Source]:
    unpacked: list[Source] = []
    size = 0
    for source in sources:
        try:
            if isinstance(source.content, bytes) and _is_zip(source.content):
                members, size = _members(source, source.content, size)
            else:
                members, size = [source], size + len(source.content)
            check_size(size)
        except InputError as error:
            raise within(source.name, error) from None
        unpacked += members
        check_count(len(unpacked), MAX_FILES, "Dateien", "files")
    return unpacked


def _members(source: Source, data: bytes, size: int) -> tuple[list[Source], int]:
    """The files in a ZIP, or the source itself if it is a workbook, and the size so far."""
    import zipfile

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        entries = archive.infolist()
        size += sum(entry.file_size for entry in entries)
        check_size(size)
        if "xl/workbook.xml" in archive.namelist():
            return [source], size
        check_count(len(entries), MAX_FILES, "Dateien", "files")
        members = []
        for entry in () if source.from_archive else entries:
            if entry.is_dir() or entry.filename.startswith("__MACOSX"):
                continue
            with archive.open(entry) as packed:
                # Reading no more than the stated size keeps a false statement harmless.
                content = packed.read(entry.file_size)
            member = Source(entry.filename, content, from_archive=True)
            inner, size = _members(member, content, size) if _is_zip(content) else ([member], size)
            members += inner
    except InputError:
        raise
    except Exception as error:  # zipfile raises whatever its decompressors do.
        raise refusal(
            "Das ZIP-Archiv ist beschädigt oder verschlüsselt.",
            "The ZIP archive is damaged or encrypted.",
        ) from error
    return members, size


def _is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _is_swt(data: bytes) -> bool:
    """It has no signature, but begins with small numbers and states a version."""
    rounds, players, version = (int.from_bytes(data[at : at + 2], "little") for at in (1, 7, 609))
    is_plausible = 0 < rounds < 256 and players > 0 and 100 <= version < 2000
    return is_plausible and len(data) > 3894 and b"\0\0\0\0" in data[:1000]


def _peek(data: bytes) -> str:
    """The ASCII signs at the start, which are enough to tell a format in any encoding."""
    return data[: 2 * _HEAD].replace(b"\0", b"").decode("ascii", "ignore")


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    legacy = "cp850" if _SWI.search(values.plain(_peek(data[:2000]))) else "cp1252"
    # Tables are no prose: its statistics would make the library misread ½, so they are off.
    encodings = ["utf_8", "utf_16", legacy]
    best = from_bytes(
        data,
        cp_isolation=encodings,
        steps=1,
        chunk_size=1,
        threshold=9,
        language_threshold=2,
        preemptive_behaviour=False,
    ).best()
    if best is None:
        raise UnknownFormatError
    return str(best)


def _parse(source: Source, parts: Parts) -> None:
    content = source.content
    if not content and not source.from_archive:
        raise refusal("Die Datei ist leer.", "The file is empty.")
    if isinstance(content, bytes):
        if _is_swt(content):
            from pydwz.formats import swisschess

            parts.readings.append(swisschess.read_swt(content))
            return
        if _is_zip(content):
            from pydwz.formats.tables import grid

            _add_tables(grid.from_xlsx(content), parts)
            return
        content = _decoded(content)
    if content.lstrip("\ufeff \t\r\n").startswith(("{", "[")) and not _PGN.search(content[:_HEAD]):
        _parse_json(content.lstrip("\ufeff"), parts)
    else:
        _parse_text(values.plain(content), parts)


def _parse_text(text: str, parts: Parts) -> None:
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
        from pydwz.formats.tables import grid

        is_html = head.lstrip().startswith("<") or re.search("<table", head, re.IGNORECASE)
        is_html = is_html and _HTML.search(head)
        _add_tables(grid.from_html(text) if is_html else grid.from_text(text), parts)


def _clubs(text: str) -> Iterator[tuple[str, str]]:
    """The DSB's vereine.csv: the code comes first and the name last."""
    from pydwz.formats.tables import grid

    return ((values.identifier(row[0]), row[-1]) for row in grid.split(text, ","))


def _parse_json(text: str, parts: Parts) -> None:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise refusal(
            f"Die JSON-Datei ist beschädigt ({error}).", f"The JSON file is damaged ({error})."
        ) from None
    if isinstance(document, dict) and document.get("format") == "pydwz":
        from pydwz.formats import saved

        parts.readings.append(saved.read(document))
        return
    members: Any = document.get("spieler") if isinstance(document, dict) else document
    if not isinstance(members, list) or not all(
        isinstance(m, dict) and "nachname" in m for m in members
    ):
        raise refusal(
            'Die JSON-Datei ist weder ein gespeichertes Turnier ("format": "pydwz") '
            "noch eine Spielerliste des DSB.",
            'The JSON file is neither a saved tournament ("format": "pydwz") '
            "nor a player list of the DSB.",
        )
    keys = [key for key in _JSON_HEADINGS if any(key in member for member in members)]
    rows = [[_json_cell(member.get(key)) for key in keys] for member in members]
    _add_tables([[_JSON_HEADINGS[key] for key in keys], *rows], parts)


def _json_cell(value: object) -> str:
    return (
        "" if value is None else values.plain(str(value).encode(errors="replace").decode()).strip()
    )


def _add_tables(rows: list[Row], parts: Parts) -> None:
    from pydwz.formats import tables

    if not (found := tables.read(rows)):
        raise UnknownFormatError
    for part in found:
        if isinstance(part, Reading):
            parts.readings.append(part)
        else:
            parts.lists.append(part)
