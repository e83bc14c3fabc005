"""The one way in which a command writes its files: whole, and over nothing that would be lost."""

from __future__ import annotations

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from pydwz.formats.files import Source, files_in, saved_kind
from pydwz.text import refusal

PATIENCE_SECONDS = 60


@contextmanager
def writing(
    arguments: Namespace,
    *options: str,
    inputs: Iterable[str | Path],
    club: str = "",
    updating: Sequence[Path] = (),
) -> Iterator[dict[str, bytes]]:
    """Check the files that these options name, then write what the block puts under each option.

    Read and work inside the block. The option `club` saves a club: its file is locked meanwhile,
    and may be a saved club among the inputs `updating`.
    """
    paths = {option: path for option in options if (path := getattr(arguments, option))}
    files = {option: path for option, path in paths.items() if not _is_stream(path)}
    for path in files.values():
        _check_writable(path)
    with ExitStack() as stack:
        if club in files:
            stack.enter_context(_locked(files[club]))
        saved = {option: _saved(path) for option, path in files.items()}
        is_update = saved.get(club, ("",))[0] == "club" and _is_among(files[club], updating)
        _check_names(files, inputs, club if is_update else "")
        for option, path in files.items():
            if saved[option][0] and not (is_update and option == club):
                raise refusal(
                    f"--{option}: {path} ist ein gespeicherter Verein oder eine Saison "
                    "und ginge verloren.",
                    f"--{option}: {path} is a saved club or season that would be lost. Choose "
                    f'another name, or update a club with "pydwz club {path} ... --save {path}".',
                )

        contents: dict[str, bytes] = {}
        yield contents

        drafts = {o: stack.enter_context(_draft(path, contents[o])) for o, path in files.items()}
        for option, path in files.items():
            # An editor or a folder's synchronisation knows nothing of the lock.
            if _saved(path) != saved[option]:
                raise refusal(
                    f"{path} wurde inzwischen geändert. Nichts ist geschrieben.",
                    f"{path} was changed meanwhile, so nothing is written. Try again.",
                )
        for option, path in paths.items():
            with _naming(path):
                if option in drafts:
                    drafts[option].replace(_real(path))
                else:
                    path.write_bytes(contents[option])


def _is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


def _real(path: Path) -> Path:
    """A link stays a link, and its target is written."""
    return Path(os.path.realpath(path))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The user knows the file by this name, and nothing of its draft or lock."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OSError(f"{path.absolute()}: {error.strerror or error}.") from error


def _check_writable(path: Path) -> None:
    # Renaming would also replace a file that is write-protected, or open in Excel on some systems.
    with _naming(path), suppress(FileNotFoundError):
        path.open("r+b").close()
    with _draft(path, b""):
        pass


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """A whole file on the disk beside `path`, with its rights. It is gone afterwards."""
    target = _real(path)
    draft = target.with_name(f".pydwz-{token_hex(8)}")
    try:
        with _naming(path), draft.open("xb") as file:
            # Not every file system has rights, and only root may give a file away.
            with suppress(OSError):
                shutil.copymode(target, draft)
                if sys.platform != "win32":
                    status = target.stat()
                    os.chown(draft, -1, status.st_gid)
                    os.chown(draft, status.st_uid, -1)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    target = _real(path)
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    with _naming(path):
        try:
            held = lock.acquire(PATIENCE_SECONDS)
        except Timeout:
            raise refusal(
                f"Ein anderes „pydwz club“ speichert gerade {path}. Nichts ist geschrieben.",
                f'Another "pydwz club" is still saving {path}, so nothing is written. Try again.',
            ) from None
    with held:
        yield


def _saved(path: Path) -> tuple[str, bytes | str]:
    """The kind and content of a saved club or season, and two blanks for anything else."""
    if not path.is_file():
        return "", ""
    content = Source.of_file(path).content
    return (kind, content) if (kind := saved_kind(content)) else ("", "")


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    return _identity(path) in map(_identity, others)


def _check_names(files: Mapping[str, Path], inputs: Iterable[str | Path], update: str) -> None:
    """Refuse a file that is named twice, is an input, or lies in an input folder."""
    read = set(_identities(inputs))
    written: dict[object, str] = {}
    for option, path in files.items():
        own = _identity(path)
        if (other := written.setdefault(own, option)) != option:
            raise refusal(
                f"--{option} und --{other} nennen dieselbe Datei: {path}",
                f"--{option} and --{other} name the same file: {path}",
            )
        if option == update:
            continue
        if own in read:
            raise refusal(
                f"--{option} würde die Eingabe {path} überschreiben. Wähle einen anderen Namen.",
                f"--{option} would overwrite the input {path}. Choose another name.",
            )
        if not read.isdisjoint(map(_identity, _real(path).parents)):
            raise refusal(
                f"--{option}: {path} liegt im Eingabeordner. Wähle einen Ort außerhalb.",
                f"--{option}: {path} is inside an input folder. Choose a place outside it.",
            )


def _identities(inputs: Iterable[str | Path]) -> Iterator[object]:
    for name in inputs:
        if name == "-":
            with suppress(OSError, ValueError):
                status = os.fstat(sys.stdin.fileno())
                yield status.st_dev, status.st_ino
        else:
            path = Path(name)
            yield from map(_identity, (path, *(files_in(path) if path.is_dir() else ())))


def _identity(path: Path) -> object:
    """The same for every spelling of a path, and for links to it."""
    try:
        status = path.stat()
    except OSError:
        # On Windows and macOS two names that differ in case would become one file.
        return str(_real(path)).casefold()
    return status.st_dev, status.st_ino
