"""The files of site/, made ready to ship."""

from __future__ import annotations

import hashlib
import json
import re
from base64 import b64encode

from pydwz.bundle import cache, fetch, icons
from pydwz.bundle.minify import minified
from pydwz.bundle.parts import PACKAGE, own_files
from pydwz.bundle.pins import IDIOMORPH

# A wheel carries the shell inside the package; a checkout has it at the top.
SHELL = next(path for path in (PACKAGE / "bundle/site", PACKAGE.parent / "site") if path.is_dir())
SERVICE_WORKER = "sw.js"

# Scripts and the worker start from blobs: that way they travel compressed from any host, and
# the worker is bound by the page's policy. Bokeh styles its elements inline.
POLICY = (
    "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval' 'sha256-{import_map}'; "
    "worker-src 'self' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)
PATCHES_IMPORT = re.compile(rb'^import .* from "./patches.js";$', re.MULTILINE)
SIDE_HEADING = re.compile(rb"<!-- side-header.html, around: -->\s*(<h1.*</h1>)")
STAMP = re.compile(rb'<meta name="pydwz-page" content="(\w+)">')


def shell_files() -> dict[str, bytes]:
    files = cache.read_tree(SHELL)
    idiomorph = fetch.npm_package(IDIOMORPH)
    files["js/views/idiomorph.js"] = (idiomorph / "dist/idiomorph.esm.js").read_bytes()
    files["licences/idiomorph-LICENSE.txt"] = (idiomorph / "LICENSE").read_bytes()
    files["licences/lucide-LICENSE.txt"] = icons.licence()
    for name, data in files.items():
        files[name] = data if name.endswith(".png") else data.replace(b"\r\n", b"\n")
    side_header = files.pop("side-header.html").replace(b"<!-- heading -->", rb"\1")
    for name in [name for name in files if name.endswith(".html")]:
        page = SIDE_HEADING.sub(side_header, files[name])
        files[name] = re.sub(rb"\n\s+", b"\n", icons.with_first_icons(page))
    markup = [*own_files("*.html").values(), *files.values()]
    files["js/icons.js"] = icons.script(files["index.html"], markup)
    worker = files["js/runtime/worker.js"]
    files["js/runtime/worker.js"] = PATCHES_IMPORT.sub(
        lambda _: files["js/runtime/patches.js"], worker
    )
    code = {name: data for name, data in files.items() if name.endswith((".js", ".css"))}
    # The service worker's list of files is filled in later, where its source says so.
    del code[SERVICE_WORKER]
    return files | minified(code)


def addresses(files: dict[str, bytes]) -> dict[str, str]:
    return {
        name: f"{name}?{cache.digest(data)[:6]}"
        for name, data in sorted(files.items())
        if name.startswith(("js/", "css/"))
    }


def finished_page(page: bytes, files: dict[str, bytes]) -> bytes:
    """A page with its policy, and with a version in the address of each script and stylesheet.

    Without those, a browser's cache could mix an updated page with old scripts.
    """
    versioned = addresses(files)
    text = page.decode()
    for name, address in versioned.items():
        text = text.replace(f'="{name}"', f'="{address}"')
    # The views' stylesheets are in the manifest, for which a waiting embed does not pay.
    scripts = b"".join(files[name] for name in versioned if name.startswith("js/"))
    imported = [n for n in versioned if n.startswith("js/") or f'"{n}"'.encode() in scripts]
    imports = {f"./{name}": f"./{versioned[name]}" for name in imported}
    import_map = json.dumps({"imports": imports}, separators=(",", ":"))
    allowed = b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY.format(import_map=allowed)}">'
        f'<meta name="pydwz-page" content="{cache.digest(page, import_map, POLICY)}">'
        f'<script type="importmap">{import_map}</script>'
    )
    return text.replace("<!-- policy -->", head).encode()


def service_worker(files: dict[str, bytes]) -> bytes:
    """sw.js with the list of all that it is to keep, which also makes it new when they are."""
    kept = {
        name: _fingerprint(name, data)
        for name, data in sorted(files.items())
        if name != SERVICE_WORKER and not name.startswith("wordpress/")
    }
    listing = f"const FILES = {json.dumps(kept)};".encode()
    return files[SERVICE_WORKER].replace(b"const FILES = {};", listing)


def _fingerprint(name: str, data: bytes) -> str:
    stamp = STAMP.search(data) if name.endswith(".html") else None
    return stamp[1].decode() if stamp else hashlib.sha256(data).hexdigest()
