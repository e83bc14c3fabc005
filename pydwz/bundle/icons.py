"""Lucide's icons: a page holds those that our markup names, and no others."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pydwz.bundle import fetch
from pydwz.bundle.pins import LUCIDE

PLACE = b"<!-- icons -->"
# As `href="#icon-trophy"` in a page, or `icon("trophy")` and `icon="trophy"` in a template.
NAMED = re.compile(rb'(?:#icon-|\bicon[(=]")([a-z\d-]+)"')


def licence() -> bytes:
    return (fetch.npm_package(LUCIDE) / "LICENSE").read_bytes()


def sprite(sources: Iterable[bytes]) -> bytes:
    names = sorted({name.decode() for source in sources for name in NAMED.findall(source)})
    return f"<svg hidden>{''.join(map(_symbol, names))}</svg>".encode()


def _symbol(name: str) -> str:
    drawing = (fetch.npm_package(LUCIDE) / f"icons/{name}.svg").read_text(encoding="utf-8")
    shapes = "".join(re.findall(r"<(?!svg)\w[^>]*/>", drawing)).replace(" />", "/>")
    return f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>'
