"""Lucide's icons: the site holds those that our markup names, and no others."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from pydwz.bundle import fetch
from pydwz.bundle.pins import LUCIDE

PLACE = b"<!-- icons -->"
# As `href="#icon-trophy"` in a page, or `icon("trophy")` and `icon="trophy"` in a template.
NAMED = re.compile(rb"""(?:#icon-|\bicon[(=]["'])([a-z\d-]+)["']""")


def licence() -> bytes:
    return (fetch.npm_package(LUCIDE) / "LICENSE").read_bytes()


def with_first_icons(page: bytes) -> bytes:
    """The page with the icons up to the end of its <main>, which a waiting embed shows."""
    return page.replace(PLACE, _sprite(_first(page)).encode())


def script(page: bytes, sources: Iterable[bytes]) -> bytes:
    """A module that adds the others to that page."""
    sprite = json.dumps(_sprite(_named(b"".join(sources)) - _first(page)))
    return f'document.body.insertAdjacentHTML("afterbegin", {sprite}); export {{}};'.encode()


def _named(source: bytes) -> set[str]:
    return {name.decode() for name in NAMED.findall(source)}


def _first(page: bytes) -> set[str]:
    return _named(page.partition(b"</main>")[0])


def _sprite(names: set[str]) -> str:
    return f"<svg hidden>{''.join(map(_symbol, sorted(names)))}</svg>"


def _symbol(name: str) -> str:
    drawing = (fetch.npm_package(LUCIDE) / f"icons/{name}.svg").read_text(encoding="utf-8")
    shapes = "".join(re.findall(r"<(?!svg)\w[^>]*/>", drawing)).replace(" />", "/>")
    return f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>'
