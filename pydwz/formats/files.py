"""Files and pasted texts as they arrive, with archives unpacked and sizes checked."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from pydwz.formats.reading import MAX_BYTES, MAX_FILES, check_count, check_size, within
from pydwz.text import InputError, Text, refusal

ONLY_A_PATH = Text(
    "Das ist der Name einer Datei, nicht ihr Inhalt. Öffne die Datei; in Python mit `read_files`.",
    "This is a file's name, not its content. Open the file; in Python, use `read_files`.",
)
_SAVED = re.compile(r'"format"\s*:\s*"pydwz-(club|season)"')
# Workbooks and word processors' files are archives too.
_DOCUMENTS = {
    "xl/workbook.xml",
    "xl/workbook.bin",
    "word/document.xml",
    "Index/Document.iwa",
    "mimetype",
}


@dataclass(frozen=True)
class Source:
    """A file's bytes or pasted text. The name appears in messages and never decides the format.

    `from_archive` says that the user did not pick it: it was in a ZIP or a folder.
    """

    name: str
    content: bytes | str
    from_archive: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.content, PathLike):
            raise InputError(ONLY_A_PATH)

    @classmethod
    def of_paste(cls, text: str, html: str) -> Source:
        # Copied source code or preformatted text comes with HTML that holds no table.
        has_table = re.search(r"<t(?:able|r|d)\b", html, re.IGNORECASE)
        return cls("", html if has_table or not text else text)

    @classmethod
    def of_file(cls, path: str | PathLike[str]) -> Source:
        try:
            with Path(path).open("rb") as file:
                return cls(Path(path).name, file.read(MAX_BYTES + 1))
        except IsADirectoryError:
            error = refusal(
                "Das ist ein Ordner. Nenne die Dateien darin.",
                "This is a folder. Name the files in it.",
            )
        except FileNotFoundError:
            error = refusal("Diese Datei gibt es nicht.", "There is no such file.")
        raise within(str(path), error)

    @classmethod
    def of_path(cls, path: str | PathLike[str]) -> list[Source]:
        """A file, or the files in a folder and its subfolders but for the hidden ones."""
        if not (folder := Path(path)).is_dir():
            return [cls.of_file(path)]
        sources: list[Source] = []
        size = 0
        try:
            for file in files_in(folder):
                content = cls.of_file(file).content
                check_size(size := size + len(content))
                sources.append(cls(file.relative_to(folder).as_posix(), content, True))
            if not sources:
                raise refusal("Der Ordner ist leer.", "The folder is empty.")
        except InputError as error:
            raise within(str(path), error) from None
        return sources


def files_in(folder: Path) -> list[Path]:
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths = (Path(parent, name) for name in names if not name.startswith((".", "~$")))
        files += filter(Path.is_file, paths)
        check_count(len(files), MAX_FILES, "Dateien", "files")
    return sorted(files)


def unpack(sources: Iterable[Source]) -> list[Source]:
    unpacked: list[Source] = []
    size = 0
    for source in sources:
        try:
            if isinstance(source.content, bytes) and is_zip(source.content):
                members, size = _members(source, source.content, size)
            else:
                members, size = [source], size + len(source.content)
            check_size(size)
        except InputError as error:
            raise within(source.name, error) from None
        unpacked += members
        check_count(len(unpacked), MAX_FILES, "Dateien", "files")
    return unpacked


def _members(source: Source, data: bytes, size: int, depth: int = 0) -> tuple[list[Source], int]:
    """The files in a ZIP, or the source itself if it is a document, and the size so far."""
    import zipfile

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        entries = archive.infolist()
        size += sum(entry.file_size for entry in entries)
        check_size(size)
        if not _DOCUMENTS.isdisjoint(archive.namelist()):
            return [source], size
        if depth > 1:
            raise refusal(
                f"{source.name} steckt in zwei weiteren Archiven. Entpacke sie zuerst.",
                f"{source.name} is inside two other archives. Unpack them first.",
            )
        check_count(len(entries), MAX_FILES, "Dateien", "files")
        members = []
        for entry in sorted(entries, key=lambda entry: entry.filename):
            hidden = ("__MACOSX", ".DS_Store", "._", "~$")
            if entry.is_dir() or any(part.startswith(hidden) for part in entry.filename.split("/")):
                continue
            with archive.open(entry) as packed:
                # Reading no more than the stated size keeps a false statement harmless.
                content = packed.read(entry.file_size)
            member = Source(entry.filename, content, from_archive=True)
            if is_zip(content):
                inner, size = _members(member, content, size, depth + 1)
                members += inner
            else:
                members.append(member)
            check_count(len(members), MAX_FILES, "Dateien", "files")
    except InputError:
        raise
    except Exception as error:  # zipfile raises whatever its decompressors do.
        raise refusal(
            "Das ZIP-Archiv ist beschädigt oder verschlüsselt.",
            "The ZIP archive is damaged or encrypted.",
        ) from error
    return members, size


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def saved_kind(content: str | bytes) -> str | None:
    """ "club" or "season", if it is such a file."""
    # Dropping the zeros is enough to see these ASCII words in UTF-16 too.
    text = content if isinstance(content, str) else content.replace(b"\0", b"").decode("latin-1")
    found = _SAVED.search(text)
    return found[1] if found else None
