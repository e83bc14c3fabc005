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
    return page.replace(PLACE, _sprite([page.partition(b"</main>")[0]]).encode())


def script(sources: Iterable[bytes]) -> bytes:
    """A module that adds all of them to its page."""
    sprite = json.dumps(_sprite(sources))
    return f'document.body.insertAdjacentHTML("afterbegin", {sprite}); export {{}};'.encode()


def _sprite(sources: Iterable[bytes]) -> str:
    names = sorted({name.decode() for source in sources for name in NAMED.findall(source)})
    return f"<svg hidden>{''.join(map(_symbol, names))}</svg>"


def _symbol(name: str) -> str:
    drawing = (fetch.npm_package(LUCIDE) / f"icons/{name}.svg").read_text(encoding="utf-8")
    shapes = "".join(re.findall(r"<(?!svg)\w[^>]*/>", drawing)).replace(" />", "/>")
    return f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>'
