"""Puts the shell and the parts together into a folder for any static host."""

from __future__ import annotations

import json
from pathlib import Path

from pydwz.archives import INVENTORY, PLUGIN_ZIP, SITE_ZIP, inventory, pack, with_php_as_text
from pydwz.bundle import BuildError, cache, fetch, library, story
from pydwz.bundle.licences import with_licences
from pydwz.bundle.parts import Part, compiled_files, python_parts
from pydwz.bundle.pins import PYODIDE, PYTHON
from pydwz.bundle.shell import SERVICE_WORKER, addresses, finished_page, service_worker, shell_files


def build(out: Path) -> Path:
    """Writes the site into `out` with its zip and the plugin's, and returns the former's path.

    An earlier build there is replaced. Files that no build wrote are never touched.
    """
    earlier = _earlier_files(out)
    files = site_files()
    files |= {name: pack(name, files) for name in (SITE_ZIP, PLUGIN_ZIP)}
    cache.write_tree(out, {INVENTORY: files[INVENTORY]} | files)
    for stale in earlier - files.keys():
        if (out / stale).resolve().is_relative_to(out.resolve()):
            (out / stale).unlink(missing_ok=True)
    return out / SITE_ZIP


def site_files() -> dict[str, bytes]:
    prepared = library.prepare()
    files = with_php_as_text(with_licences(shell_files(), prepared))

    compiled = compiled_files(prepared)
    told = story.told(compiled, prepared / "lib")
    parts = script_parts(prepared) | python_parts(prepared, compiled | {story.RESULT: told.result})
    parts |= {name: Part(cache.compressed(html)) for name, html in told.drawings.items()}
    manifest = {}
    for name, part in parts.items():
        # Not .gz, which some hosts would unpack on the way; no dots, which Apache reads as types.
        file = f"parts/{name.replace('.', '-')}-{cache.digest(part.data)[:10]}.bin"
        files[file] = part.data
        manifest[name] = {"file": file, "size": len(part.data), "needs": part.needs}
    info = json.loads((fetch.npm_package(PYODIDE) / "pyodide-lock.json").read_bytes())["info"]
    styles = {Path(name).stem: at for name, at in addresses(files).items() if ".css" in name}
    exports = {"info": info, "library": f"/lib/python{PYTHON}", "parts": manifest, "styles": styles}
    # As text, since the worker starts from a blob, and a file of its own would cost a round trip.
    exports["workerSource"] = files.pop("js/runtime/worker.js").decode()
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items())
    files["js/runtime/manifest.js"] = "".join(lines).encode()

    files |= {name: finished_page(files[name], files) for name in files if name.endswith(".html")}
    files[SERVICE_WORKER] = service_worker(files)
    files[INVENTORY] = inventory(files)
    return files


def script_parts(prepared: Path) -> dict[str, Part]:
    runtime = fetch.npm_package(PYODIDE)
    loader = (runtime / "pyodide.mjs").read_bytes().partition(b"//# sourceMappingURL")[0]
    bokeh = b"\n;".join((prepared / "scripts" / name).read_bytes() for name in library.SCRIPTS)
    contents = {
        "wasm": (runtime / "pyodide.asm.wasm").read_bytes(),
        "emscripten": (runtime / "pyodide.asm.mjs").read_bytes(),
        "pyodide": loader,
        "bokehjs": bokeh.replace(b"//# sourceMappingURL", b"//"),
    }
    return {name: Part(cache.compressed(data)) for name, data in contents.items()}


def _earlier_files(out: Path) -> set[str]:
    if not out.exists() or all(path.name.startswith(".") for path in out.iterdir()):
        return set()
    try:
        listing = json.loads((out / INVENTORY).read_bytes())
        if listing["format"] == "pydwz-site":
            return set(listing["files"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    raise BuildError(f"{out} holds other files than a pydwz site. Name a new or empty folder.")
