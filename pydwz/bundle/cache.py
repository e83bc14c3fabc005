"""The build's cache. Entries appear by an atomic rename, so builds may run side by side."""

from __future__ import annotations

import gzip
import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path


def root() -> Path:
    """$PYDWZ_CACHE, or pydwz in the user's cache folder. It may be deleted at any time."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = Path(os.environ.get("PYDWZ_CACHE") or home / "pydwz").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def digest(*inputs: object) -> str:
    """A short name that changes whenever an input does."""
    data = (each if isinstance(each, bytes) else repr(each).encode() for each in inputs)
    return hashlib.sha256(b"\0".join(data)).hexdigest()[:16]


def folder(name: str, fill: Callable[[Path], object], doing: str = "") -> Path:
    """The cached folder `name`, which `fill` writes if it is absent. `doing` is then printed."""
    target = root() / name
    if not target.is_dir():
        if doing:
            print(f"{doing} ...", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(dir=root(), prefix="unfinished-") as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            target.parent.mkdir(exist_ok=True)
            try:
                draft.rename(target)
            except OSError:
                if not target.is_dir():
                    raise
    return target


def compressed(data: bytes) -> bytes:
    """`data` as gzip, the same bytes on every build."""

    def fill(draft: Path) -> None:
        (draft / "data").write_bytes(gzip.compress(data, 9, mtime=0))

    return (folder(f"gzip/{digest(data)}", fill) / "data").read_bytes()


def read_tree(top: Path) -> dict[str, bytes]:
    files = sorted(path for path in top.rglob("*") if path.is_file())
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in files}


def write_tree(top: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_bytes(data)
