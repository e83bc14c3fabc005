"""Compiles for the browser's Python, and asks it what it imports."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydwz.bundle import cache, fetch
from pydwz.bundle.pins import PYODIDE

HERE = Path(__file__).parent
STARTUP = HERE.parent / "ui/patches.py"
# All that decides what a source is compiled to.
COMPILER = PYODIDE, cache.digest(*((HERE / f).read_bytes() for f in ("guest.py", "pyodide.mjs")))


def run_task(task: str, inputs: dict[str, bytes], library: Path | None) -> dict[str, bytes]:
    """The files that a function of guest.py writes. With `library`, Pyodide starts from that."""
    with tempfile.TemporaryDirectory(prefix="pydwz-") as scratch:
        job = Path(scratch)
        cache.write_tree(job / "in", inputs)
        (job / "out").mkdir()
        (job / "empty").touch()
        arguments = [HERE / "pyodide.mjs", fetch.npm_package(PYODIDE), library or "", job, task]
        fetch.run([fetch.node_tool("node"), *map(str, arguments)], task.replace("_", " "))
        return cache.read_tree(job / "out")


def compile_files(
    sources: dict[str, bytes], levels: dict[str, int], library: Path | None = None
) -> dict[str, bytes]:
    """`x.pyc` for each `x.py`, optimised as by `python -O` as often as `levels` says.

    At level 2 a traceback also names only the first line of each function.
    """
    inputs = {**sources, "levels.json": json.dumps(levels).encode()}
    return run_task("compile_sources", inputs, library)


def compile_own(sources: dict[str, bytes], library: Path) -> dict[str, bytes]:
    """Our own modules, with docstrings, assertions and line numbers."""
    return _cached(
        sources, COMPILER, lambda new: compile_files(new, dict.fromkeys(new, 0), library)
    )


def compile_templates(sources: dict[str, bytes], library: Path) -> dict[str, bytes]:
    """`x.htmlc` for each `x.html`, so that the browser need not parse any."""
    needed = ("pydwz/text.py", "pydwz/ui/kit/templates.py")
    kit = {name: (HERE.parent.parent / name).read_bytes() for name in needed}
    return _cached(
        sources,
        (library.parent.name, kit),
        lambda new: run_task("compile_templates", new | kit, library),
    )


def _cached(
    sources: dict[str, bytes],
    compiler: object,
    translate: Callable[[dict[str, bytes]], dict[str, bytes]],
) -> dict[str, bytes]:
    """Only changed files are compiled anew."""
    keys = {name: f"own/{cache.digest(compiler, name, data)}" for name, data in sources.items()}
    changed = {name: sources[name] for name in keys if not (cache.root() / keys[name]).is_dir()}
    if changed:
        fresh = translate(changed)
        for name in changed:
            cache.folder(keys[name], partial(cache.write_tree, files={"code": fresh[name + "c"]}))
    return {name + "c": (cache.root() / key / "code").read_bytes() for name, key in keys.items()}


def compiled_at_start(first_stage: dict[str, bytes], library: Path) -> bytes:
    """What Python would compile while it imports these files and gives its first answer."""
    inputs = first_stage | {"startup/sitecustomize.py": STARTUP.read_bytes()}
    key = cache.digest(library.parent.name, inputs)

    def fill(draft: Path) -> None:
        cache.write_tree(draft, run_task("record_compiling", inputs, library))

    return (cache.folder(f"own/{key}", fill) / "compiled.marshal").read_bytes()


def exports(library: Path) -> dict[str, dict[str, str]]:
    """For each lazy package, the module that defines each of its names."""
    found = run_task("list_exports", {"sitecustomize.py": STARTUP.read_bytes()}, library)
    tables: dict[str, dict[str, str]] = json.loads(found["exports.json"])
    return tables


def imports(files: dict[str, str], library: Path) -> dict[str, list[str]]:
    """Given each module's file: for each that loads, the modules that it may import."""
    inputs = {"sitecustomize.py": STARTUP.read_bytes(), "modules.json": json.dumps(files).encode()}
    found = run_task("list_imports", inputs, library)
    graph: dict[str, list[str]] = json.loads(found["imports.json"])
    return graph


def trace(stages: dict[str, list[str]], library: Path) -> dict[str, set[str]]:
    """For each stage, the modules loaded once its statements and all earlier ones have run."""
    inputs = {
        "stages.json": json.dumps(stages).encode(),
        "startup/sitecustomize.py": STARTUP.read_bytes(),
    }
    loaded = json.loads(run_task("trace_imports", inputs, library)["loaded.json"])
    return {stage: set(modules) for stage, modules in loaded.items()}
