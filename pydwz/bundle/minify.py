"""Shortens scripts and stylesheets with esbuild. An embed must cost its host page little."""

from __future__ import annotations

import json
from pathlib import Path

from pydwz.bundle import cache, fetch
from pydwz.bundle.pins import ESBUILD

SCRIPT = Path(__file__).with_name("minify.mjs")


def minified(files: dict[str, bytes]) -> dict[str, bytes]:
    def fill(draft: Path) -> None:
        texts = {name: data.decode() for name, data in files.items()}
        (draft / "files.json").write_text(json.dumps(texts))
        arguments = [SCRIPT, fetch.npm_package(ESBUILD), draft / "files.json"]
        fetch.run([fetch.node_tool("node"), *map(str, arguments)], "minify the scripts")

    folder = cache.folder(f"minified/{cache.digest(ESBUILD, SCRIPT.read_bytes(), files)}", fill)
    texts: dict[str, str] = json.loads((folder / "files.json").read_bytes())
    return {name: text.encode() for name, text in texts.items()}
