"""Build the static site: a folder for any web host, in any subfolder. Needs Node.js."""

from __future__ import annotations

import argparse
from pathlib import Path

from pydwz.archives import PLUGIN_ZIP
from pydwz.bundle.assemble import build
from pydwz.bundle.server import SiteServer


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "out", nargs="?", type=Path, default=Path("_site"), help="where to put it (default: _site)"
    )
    parser.add_argument("--serve", action="store_true", help="then serve it on this computer")
    parser.add_argument("--port", type=port, help="for --serve (default: 8000, or any free one)")


def port(word: str) -> int:
    if not 0 <= int(word) < 2**16:
        raise ValueError(word)
    return int(word)


def run(options: argparse.Namespace) -> None:
    archive = build(options.out)
    how = f"Unpack {archive} on the host, or upload {options.out / PLUGIN_ZIP} to WordPress."
    print(f"Built {options.out}. {how}", flush=True)
    if options.serve:
        with open_server(options.out, options.port) as server:
            print(f"Serving {server.url} (Ctrl+C stops)", flush=True)
            server.serve_forever()


def open_server(folder: Path, port: int | None) -> SiteServer:
    if port is not None:
        return SiteServer(folder, port)
    try:
        return SiteServer(folder, 8000)
    except OSError:
        return SiteServer(folder)
