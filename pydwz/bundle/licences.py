"""Fills the page of licences: ours, and that of everything the site bundles."""

from __future__ import annotations

from html import escape
from pathlib import Path

from pydwz.bundle import cache
from pydwz.bundle.pins import IDIOMORPH, LUCIDE, PYODIDE, WHEELS
from pydwz.bundle.shell import SHELL

PAGE = "licences.html"
FOLD = '<details><summary>{}</summary><pre lang="en">{}</pre></details>\n'


def with_licences(files: dict[str, bytes], library: Path) -> dict[str, bytes]:
    """`files`, with those under licences/ and the libraries' own moved into the page."""
    others = {name: data for name, data in files.items() if not name.startswith("licences/")}
    texts = {name.removeprefix("licences/"): files[name] for name in files.keys() - others}
    texts |= cache.read_tree(library / "licences")
    folds = (FOLD.format(escape(name), _text(texts[name])) for name in sorted(texts))
    versions = ", ".join(
        f"{pin.name} {pin.version}" for pin in (PYODIDE, IDIOMORPH, LUCIDE, *WHEELS)
    )
    page = (
        files[PAGE]
        .decode()
        .replace("<!-- ours -->", _text((SHELL.parent / "LICENSE").read_bytes()))
        .replace("<!-- versions -->", escape(versions))
        .replace("<!-- theirs -->", "".join(folds))
    )
    return others | {PAGE: page.encode()}


def _text(licence: bytes) -> str:
    return escape("\n".join(licence.decode().splitlines()), quote=False)
