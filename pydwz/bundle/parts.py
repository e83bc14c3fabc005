"""Splits all Python code into the parts that the page downloads, each when it is first needed.

What goes where follows from our source and from tracing its imports in Pyodide. Library modules
that no trace reached go into spare parts, which the worker fetches if a rare path imports one.
Those that no path can import are left out.

| Parts | Are loaded |
|---|---|
| wasm, emscripten, pyodide, core | First: what Python needs to start |
| numpy, pydwz | While Python starts: the rules, the calculator and the store |
| common, param, pydwz.ui.kit | With the first view |
| panel, bokehjs, support | With a view's first Panel part |
| Our other packages | With whatever imports them at module level |
| charset_normalizer, openpyxl, gacrux | When a file or a pairing needs them |
"""

from __future__ import annotations

import json
import struct
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from pydwz.bundle import bytecode, cache, reach
from pydwz.bundle.imports import imported, module_name
from pydwz.ui.patches import EXPORTS, LAZY
from pydwz.ui.publish import compact

PACKAGE = Path(__file__).parent.parent
NOT_FOR_THE_BROWSER = ("bundle/", "commands/", "cli.py", "app.py", "__main__.py")
FIRST_STAGE = {
    "pydwz",
    "pydwz.ui",
    "pydwz.dwz",
    "pydwz.elo",
    "pydwz.model",
    "pydwz.notation",
    "pydwz.ui.calculator",
}
KIT, PUBLISH = "pydwz.ui.kit", "pydwz.ui.publish"
TRACED_BY = (Path(__file__), bytecode.STARTUP)
# CORE starts Python; NUMPY and APP answer the calculator; COMMON serves the rest of our code, and
# SUPPORT has what only other libraries need of the standard library and numpy.
CORE, NUMPY, APP, COMMON, SUPPORT = "core", "numpy", "pydwz", "common", "support"
NEEDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((CORE, NUMPY, COMMON), ()),
    **dict.fromkeys((SUPPORT, "param", "gacrux", "numpy.random", "numpy.linalg"), (COMMON,)),
    "panel": (SUPPORT, "param"),
}

# For each stage, what makes the libraries import the modules that they need only at work.
WARM_UP = {
    CORE: ["import json, encodings.ascii, encodings.latin_1, _colorize; _colorize.can_colorize"],
    NUMPY: [
        "import numpy as np; repr(np.arange(3.0).mean()); np.finfo(float)",
        "import numpy as np; np.interp([0.5], [0, 1], [0, 1])",
    ],
    COMMON: [
        "import _strptime, encodings.cp437, encodings.cp850, encodings.cp1252, encodings.utf_8_sig",
        "import encodings.utf_16, encodings.utf_16_le, encodings.utf_16_be",
        "import asyncio.locks, asyncio.queues, numpy as np; np.ma, np.unique([0]), np.median([0])",
    ],
    SUPPORT: [
        """
import panel, bokeh.plotting, bokeh.document
figure = bokeh.plotting.figure(x_range=["a"], tools="")
figure.line([0], [0], color="red")
widgets = panel.widgets
kinds = widgets.Button, widgets.TextInput, widgets.Checkbox, widgets.Select, widgets.IntSlider
layout = panel.Column(panel.pane.HTML(""), panel.Row(panel.pane.Bokeh(figure)))
layout.extend(kind() for kind in kinds)
document = bokeh.document.Document()
document.add_root(layout.get_root(document, preprocess=False))
layout[0].object = "x"
layout.objects = layout.objects[::-1]
document.to_json(deferred=False)
""",
        "import numpy as np; np.__all__",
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


def own_files(pattern: str) -> dict[str, bytes]:
    names = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob(pattern))
    return {
        f"pydwz/{name}": (PACKAGE / name).read_bytes()
        for name in names
        if not name.startswith(NOT_FOR_THE_BROWSER)
    }


def own_part(file: str) -> str:
    """Each package outside the first stage is a part, named after it; so is each view."""
    folders = file.split("/")[:-1]
    package = ".".join(folders[: 3 if folders[1:2] == ["ui"] else 2])
    is_shared_markup = package == KIT and file.endswith(".htmlc")
    return APP if package in FIRST_STAGE or is_shared_markup else package


def own_parts(imports: dict[str, set[str]]) -> dict[str, str]:
    """Each file's part. Of the kit, the first stage takes just the modules that it imports."""
    parts = {file: own_part(file) for file in imports}
    kit = {module_name(file): file for file, part in parts.items() if part == KIT}
    wanted = {KIT, f"{KIT}.templates"}.union(*(imports[f] for f in parts if parts[f] == APP))
    while reached := wanted & kit.keys():
        for module in reached:
            file = kit.pop(module)
            parts[file] = APP
            wanted |= imports[file] | {module.rpartition(".")[0]}
    return parts


def library_part(file: str, origin: str, loaded: dict[str, set[str]]) -> str:
    module = module_name(file)
    if origin == "panel":
        is_data = not file.endswith(".pyc")
        return origin if is_data or module in loaded[SUPPORT] else "spare-panel"
    if origin == "jinja2":
        return NUMPY if module in loaded[NUMPY] else "panel"
    if origin not in ("stdlib", "numpy"):
        return origin
    if module.startswith("numpy.linalg") and file.endswith(".so"):
        return "numpy.linalg"
    if module in loaded[NUMPY]:
        return CORE if module in loaded[CORE] else NUMPY
    if module not in loaded[SUPPORT]:
        return f"spare-{origin}"
    if module.startswith("numpy.random"):
        return "numpy.random"
    return COMMON if module in loaded[COMMON] else SUPPORT


def library_parts(library: Path, first: set[str], later: set[str]) -> Path:
    """The cached folder with the libraries' parts, and `modules.json` with each module's part."""
    origins: dict[str, str] = json.loads((library / "origins.json").read_bytes())
    origin_of = {module_name(file): origin for file, origin in origins.items()}
    first = {name for name in first if origin_of.get(name) in ("stdlib", "numpy", "jinja2")}
    ours = {name for name in later if origin_of.get(name) in ("stdlib", "numpy", "param", "gacrux")}
    stages = {
        stage: [*(f"import {name}" for name in sorted(names & origin_of.keys())), *WARM_UP[stage]]
        for stage, names in ((CORE, set()), (NUMPY, first), (COMMON, ours), (SUPPORT, later))
    }

    def fill(draft: Path) -> None:
        loaded = bytecode.trace(stages, library / "lib")
        contents: dict[str, dict[str, bytes]] = defaultdict(dict)
        startup = {"sitecustomize.py": bytecode.STARTUP.read_bytes()}
        contents[CORE] = bytecode.compile_own(startup, library / "lib")
        modules = {}
        placed = {file: library_part(file, origins[file], loaded) for file in sorted(origins)}
        used = {module_name(file) for file, part in placed.items() if not part.startswith("spare")}
        imports = json.loads((library / "imports.json").read_bytes())
        shipped = reach.reachable(used | {"builtins"}, imports)
        for file, part in placed.items():
            if module_name(file) not in shipped:
                continue
            contents[part][file] = (library / "lib" / file).read_bytes()
            if file.endswith((".pyc", ".so")):
                modules[module_name(file)] = part
            if module_name(file) in LAZY:
                table = file.replace("__init__.pyc", EXPORTS)
                contents[part][table] = (library / "lib" / table).read_bytes()
        cache.write_tree(draft / "parts", {name: pack(files) for name, files in contents.items()})
        (draft / "modules.json").write_text(json.dumps(modules))

    key = cache.digest(library.name, stages, *map(Path.read_bytes, TRACED_BY))
    return cache.folder(f"parts-{key}", fill, "Tracing imports")


def compiled_files(library: Path) -> dict[str, bytes]:
    """Our modules, templates and data, as the browser gets them."""
    compiled = bytecode.compile_own(own_files("*.py"), library / "lib")
    compiled |= bytecode.compile_templates(own_files("*.html"), library / "lib")
    return compiled | own_files("*.json")


def python_parts(library: Path, compiled: dict[str, bytes]) -> dict[str, Part]:
    sources = own_files("*.py")
    homes: dict[str, str] = json.loads((library / "exports.json").read_bytes())
    imports: dict[str, set[str]] = {}
    at_all: set[str] = set()
    for file, source in sources.items():
        certain, possible = imported(file, source)
        imports[file] = {homes.get(name, name) for name in certain}
        at_all |= {homes.get(name, name) for name in possible}
    placed = own_parts(imports)
    on_load: dict[str, set[str]] = defaultdict(set)
    for file, part in placed.items():
        on_load[part] |= imports[file]

    folder = library_parts(library, on_load[APP], at_all)
    part_of: dict[str, str] = json.loads((folder / "modules.json").read_bytes())
    part_of |= {module_name(file): part for file, part in placed.items()}
    parts = {
        name: Part(data, NEEDS.get(name, (SUPPORT,)))
        for name, data in cache.read_tree(folder / "parts").items()
    }

    contents: dict[str, dict[str, bytes]] = defaultdict(dict)
    for file, data in compiled.items():
        contents[placed.get(file.removesuffix("c")) or own_part(file)][file] = data
    at_start = bytecode.compiled_at_start(contents[APP], library / "lib")
    contents[APP]["pydwz/ui/compiled.marshal"] = at_start
    for name in (*compact.STYLES, compact.OWN_STYLE, compact.SCRIPT):
        contents[PUBLISH][f"pydwz/bundle/site/{name}"] = compact.site_file(name).encode()
    deferred = {module: part for module, part in part_of.items() if part not in (CORE, NUMPY, APP)}
    contents[APP]["pydwz/ui/parts.json"] = json.dumps(deferred).encode()
    for name, files in contents.items():
        needs = {part_of[module] for module in on_load[name] if module in part_of}
        # Panel comes when the page first shows a slot.
        needs = {NUMPY} if name == APP else needs - {name, CORE, "panel"} | {COMMON}
        parts[name] = Part(pack(files), tuple(sorted(needs)))
    return parts
