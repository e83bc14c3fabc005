"""Other people's code, unpacked, thinned out and compiled: the browser's library folder."""

from __future__ import annotations

import json
import marshal
import re
import zipfile
from pathlib import Path

from pydwz.bundle import bytecode, cache, fetch, pairing_library, reach
from pydwz.bundle.imports import module_name
from pydwz.bundle.pins import PYODIDE, WHEELS
from pydwz.ui.patches import EXPORTS, LAZY

MADE_BY = (Path(__file__), Path(reach.__file__), Path(pairing_library.__file__))
# Code that cannot run in a page or serves only its package's developers.
UNUSABLE = re.compile(
    r"""(^|/)(tests?|testing|samples|sampledata|sphinxext|f2py|_pyinstaller|cli)/
    | (^|/)(conftest|__main__|mypy_plugin|cyaml)\.py$ | _tests\.cpython | ^[^/]*\.data/ | ^typings/
    | ^(panel/(command|ui)|pydoc_data|_pyrepl|__phello__|multiprocessing)/
    | (^|/)(antigravity|this|__hello__)\.py$ | ^asyncio/windows_ | ^narwhals/_spark_like/
    """,
    re.VERBOSE,
)
CODE = re.compile(r"\.py$|emscripten\.so$")
# Files that Panel and Bokeh read when they are imported.
DATA = re.compile(
    r"(panel|pyviz_comms/labextension)/package\.json|pyviz_comms/notebook\.js"
    r"|(panel|bokeh/core)/_templates/|bokeh/_sri/3\.1"
    r"|panel/(layout|template|theme)/.*\.(html|css|js)$"
)
METADATA = re.compile(r"(panel|bokeh|param|narwhals)-[^/]*\.dist-info/METADATA")
LICENCE = re.compile(r"[^/]*\.dist-info/(licenses/|LICEN[CS]E)")
# Run in the page, in this order.
SCRIPTS = (
    "bokeh/server/static/js/bokeh.min.js",
    "bokeh/server/static/js/bokeh-widgets.min.js",
    "panel/dist/panel.min.js",
)


def prepare() -> Path:
    """The cached folder with `lib/`, `scripts/`, `licences/` and three tables.

    `origins.json` gives, for each file in `lib/`, its wheel's part or "stdlib".
    `exports.json` gives, for each name in a lazy package, the module that defines it.
    `imports.json` gives, for each module that loads in a browser, those that it may import.
    """
    key = cache.digest(bytecode.COMPILER, WHEELS, LAZY, *map(Path.read_bytes, MADE_BY))
    return cache.folder(f"library-{key}", _fill, "Compiling the libraries (once)")


def _fill(draft: Path) -> None:
    archives = [("python", "stdlib", fetch.npm_package(PYODIDE) / "python_stdlib.zip")]
    archives += [(pin.name, pin.part, path) for pin, path in fetch.wheels().items()]
    files: dict[str, bytes] = {}
    origins = {}
    for package, part, path in archives:
        with zipfile.ZipFile(path) as archive:
            for name in (each.filename for each in archive.infolist() if not each.is_dir()):
                if name in SCRIPTS:
                    cache.write_tree(draft / "scripts", {name: archive.read(name)})
                elif LICENCE.match(name):
                    short = name.split("/", 1)[1].removeprefix("licenses/").replace("/", "-")
                    target = f"{package}-{short.removesuffix('.txt')}.txt"
                    cache.write_tree(draft / "licences", {target: archive.read(name)})
                elif (content := _content(archive, name)) is not None:
                    files[name] = content
                    origins[name + "c" if name.endswith(".py") else name] = part

    sources = {name: files.pop(name) for name in list(files) if name.endswith(".py")}
    # Pyodide's C code copies the docstrings of its own Python package, and fails without them.
    levels = {name: 1 if name.startswith("_pyodide/") else 2 for name in sources}
    cache.write_tree(draft / "lib", files | bytecode.compile_files(sources, levels))

    homes: dict[str, str] = {}
    for package, table in bytecode.exports(draft / "lib").items():
        # Version 2 of marshal is the same in every Python.
        (draft / "lib" / package.replace(".", "/") / EXPORTS).write_bytes(marshal.dumps(table, 2))
        homes |= {f"{package}.{name}": module for name, module in table.items()}
    (draft / "exports.json").write_text(json.dumps(homes))
    (draft / "origins.json").write_text(json.dumps(origins))
    (draft / "imports.json").write_text(json.dumps(_imports(draft / "lib", origins)))


def _imports(lib: Path, origins: dict[str, str]) -> dict[str, list[str]]:
    """What the interpreter and numpy import from C is listed under `builtins`."""
    files = {module_name(file): file for file in origins if file.endswith((".pyc", ".so"))}
    binaries = [fetch.npm_package(PYODIDE) / "pyodide.asm.wasm", *lib.rglob("*.so")]
    stdlib = (module for module, file in files.items() if origins[file] == "stdlib")
    from_c = reach.named_in(b"".join(map(Path.read_bytes, binaries)), stdlib)
    return bytecode.imports(files, lib) | {"builtins": sorted(from_c)}


def _content(archive: zipfile.ZipFile, name: str) -> bytes | None:
    if METADATA.match(name):
        return b"".join(archive.read(name).splitlines(keepends=True)[:3])
    if name.startswith(pairing_library.PACKAGES):
        return pairing_library.content(archive, name)
    if UNUSABLE.search(name) or not (CODE.search(name) or DATA.match(name)):
        return None
    return archive.read(name)
