"""Splits all Python code into the parts that the page downloads, each when it is first needed.

What goes where follows from our source and from tracing its imports in Pyodide. Library modules
that no trace reached go into spare parts, which the worker fetches if a rare path imports one.
"""

from __future__ import annotations

import json
import struct
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from pydwz.bundle import bytecode, cache
from pydwz.bundle.imports import imported, module_name

PACKAGE = Path(__file__).parent.parent
NOT_FOR_THE_BROWSER = ("bundle/", "commands/", "cli.py", "__main__.py")
FIRST_STAGE = {
    "pydwz",
    "pydwz.ui",
    "pydwz.dwz",
    "pydwz.elo",
    "pydwz.notation",
    "pydwz.ui.calculator",
}
TRACED_BY = (Path(__file__), PACKAGE / "bundle/guest.py")
APP, CORE, COMMON = "pydwz", "core", "common"

# Imports that the libraries make only once they are at work.
WARM_UP = {
    CORE: [
        "import shims; shims.slim_numpy()",
        "import numpy as np; repr(np.unique(np.arange(3.0)).mean()); np.isin([1], [1])",
        "import encodings.ascii, encodings.latin_1",
    ],
    COMMON: [
        "import _strptime, encodings.cp437, encodings.cp850, encodings.cp1252, encodings.utf_8_sig",
        "import encodings.utf_16, encodings.utf_16_le, encodings.utf_16_be",
        "import numpy as np; np.quantile([1.0, 2.0], 0.5); np.median([1.0])",
        "import shims; shims.slim_panel()",
        "import panel, bokeh.plotting",
    ],
}


@dataclass(frozen=True)
class Part:
    """A gzip file, and the parts that must be installed with it."""

    data: bytes
    needs: tuple[str, ...] = ()


def pack(files: dict[str, bytes]) -> bytes:
    """gzip of: the index's length, the index (JSON: names and sizes), and the files in a row."""
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return cache.compressed(b"".join([struct.pack("<I", len(index)), index, *files.values()]))


def own_sources() -> dict[str, bytes]:
    names = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
    return {
        f"pydwz/{name}": (PACKAGE / name).read_bytes()
        for name in names
        if not name.startswith(NOT_FOR_THE_BROWSER)
    }


def own_part(file: str) -> str:
    """Each package outside the first stage is a part, named after it; so is each view."""
    folders = file.split("/")[:-1]
    package = ".".join(folders[: 3 if folders[1:2] == ["ui"] else 2])
    return APP if package in FIRST_STAGE else package


def library_part(file: str, origin: str, loaded: dict[str, set[str]]) -> str:
    module = module_name(file)
    if module in loaded[CORE] and "_umath_linalg" not in module:
        return CORE
    if origin == "panel":
        is_data = not file.endswith(".pyc")
        return origin if is_data or module in loaded[COMMON] else "spare-panel"
    if origin not in ("stdlib", "numpy"):
        return origin
    if module.startswith(("numpy.random", "numpy.linalg")):
        return ".".join(module.split(".")[:2])
    return COMMON if module in loaded[COMMON] else f"spare-{origin}"


def library_parts(library: Path, first: set[str], later: set[str], shims: bytes) -> Path:
    """The cached folder with the libraries' parts, and `modules.json` with each module's part."""
    origins: dict[str, str] = json.loads((library / "origins.json").read_bytes())
    origin_of = {module_name(file): origin for file, origin in origins.items()}
    first = {name for name in first if origin_of.get(name) in ("stdlib", "numpy")}
    stages = {
        stage: [*WARM_UP[stage], *(f"import {name}" for name in sorted(names & origin_of.keys()))]
        for stage, names in ((CORE, first), (COMMON, later))
    }

    def fill(draft: Path) -> None:
        loaded = bytecode.trace(stages, shims, library / "lib")
        contents: dict[str, dict[str, bytes]] = defaultdict(dict)
        modules = {}
        for file, origin in sorted(origins.items()):
            part = library_part(file, origin, loaded)
            contents[part][file] = (library / "lib" / file).read_bytes()
            if file.endswith((".pyc", ".so")):
                modules[module_name(file)] = part
        cache.write_tree(draft / "parts", {name: pack(files) for name, files in contents.items()})
        (draft / "modules.json").write_text(json.dumps(modules))

    key = cache.digest(library.name, stages, shims, *map(Path.read_bytes, TRACED_BY))
    return cache.folder(f"parts-{key}", fill, "Tracing imports")


def python_parts(library: Path) -> dict[str, Part]:
    sources = own_sources()
    on_load: dict[str, set[str]] = defaultdict(set)
    at_all: set[str] = set()
    for file, source in sources.items():
        certain, possible = imported(file, source)
        on_load[own_part(file)] |= certain
        at_all |= possible

    folder = library_parts(library, on_load[APP], at_all, sources["pydwz/ui/shims.py"])
    part_of: dict[str, str] = json.loads((folder / "modules.json").read_bytes())
    part_of |= {module_name(file): own_part(file) for file in sources}
    parts = {
        name: Part(data, () if name in (CORE, COMMON) else (COMMON,))
        for name, data in cache.read_tree(folder / "parts").items()
    }

    contents: dict[str, dict[str, bytes]] = defaultdict(dict)
    for file, code in bytecode.compile_own(sources, library / "lib").items():
        contents[own_part(file)][file] = code
    deferred = {module: part for module, part in part_of.items() if part not in (CORE, APP)}
    contents[APP]["pydwz/ui/parts.json"] = json.dumps(deferred).encode()
    for name, files in contents.items():
        needs = {part_of[module] for module in on_load[name] if module in part_of}
        needs = {CORE} if name == APP else needs - {name} | {COMMON}
        parts[name] = Part(pack(files), tuple(sorted(needs)))
    return parts
