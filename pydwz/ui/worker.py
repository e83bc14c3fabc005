"""Python's end of the line to the page. site/js/runtime/worker.js is the other end."""

from __future__ import annotations

import json
import marshal
import sys
import zlib
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

_encode = json.JSONEncoder(allow_nan=False, ensure_ascii=False).encode


def host() -> Any:
    """The functions that worker.js lends to Python."""
    return sys.modules["pydwz_host"]


def site_address() -> str:
    """The folder that this copy runs from. Outside the browser there is none."""
    return str(host().address()) if sys.platform == "emscripten" else ""


class PartFinder:
    """Installs a module's part on the spot if it is imported before anybody required it."""

    def __init__(self, part_of: dict[str, str]) -> None:
        self.part_of = part_of

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if part := self.part_of.get(name):
            for missing in host().missing(part):
                packed = host().fetchNow(missing).to_bytes()
                host().install(missing, zlib.decompress(packed, wbits=31))


def start() -> None:
    """Reads what the build has found out: each module's part, and what needs no compiling."""
    folder = __file__.rpartition("/")[0]
    with open(f"{folder}/compiled.marshal", "rb") as file:  # noqa: PTH123 (pathlib starts slowly)
        sys.modules["sitecustomize"].reuse_compiled(*marshal.loads(file.read()))
    with open(f"{folder}/parts.json", "rb") as file:  # noqa: PTH123
        part_of = file.read()
    sys.meta_path.insert(0, PartFinder(json.loads(part_of)))


def installed() -> None:
    """Tells the import system that a part has added files."""
    # importlib.invalidate_caches() would import importlib.metadata, and so fetch another part.
    sys.path_importer_cache.clear()


async def require(*parts: str) -> None:
    """Downloads parts without blocking the worker, and shows the progress in the page."""
    if sys.platform == "emscripten":
        await host().require(*parts)


def resolve(target: str) -> Callable[..., Any]:
    """The function that `module:name` stands for."""
    module, _, name = target.partition(":")
    function: Callable[..., Any] = getattr(import_module(module), name)
    return function


def call(target: str, argument: str, *blobs: Any) -> str | Awaitable[str]:
    """Calls a function, plain or async, with JSON for its argument and for its result."""
    contents = (blob.to_bytes() if hasattr(blob, "to_bytes") else None for blob in blobs)
    result = resolve(target)(json.loads(argument), *contents)
    return _later(result) if isinstance(result, Awaitable) else _encode(result)


async def _later(result: Awaitable[Any]) -> str:
    return _encode(await result)
