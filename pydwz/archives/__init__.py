"""The site and the WordPress plugin as zips, for the build and for a running copy alike.

A zip cannot hold itself, so a copy that was unpacked from one packs its own files again, in the
visitor's browser. Only the standard library is imported, so that a bare Python can build.
"""

from __future__ import annotations

import hashlib
import io
import json
import re
import zipfile
from base64 import b64encode
from typing import Any

INVENTORY = "files.json"
SITE_ZIP, PLUGIN_ZIP = "pydwz-site.zip", "pydwz-wordpress.zip"


def with_php_as_text(files: dict[str, bytes]) -> dict[str, bytes]:
    """A host would run a file with .php anywhere in its name, where it has to send it."""
    return {re.sub(r"\.php$", ".txt", name): data for name, data in files.items()}


def inventory(files: dict[str, bytes]) -> bytes:
    """Each file's SHA-256, and the pages as they were built: webmasters and hosts add to those."""
    names = sorted(files)
    listing = {
        "format": "pydwz-site",
        "files": {name: hashlib.sha256(files[name]).hexdigest() for name in names},
        "pages": {name: files[name].decode() for name in names if name.endswith(".html")},
    }
    return json.dumps(listing, indent=1).encode()


def pack(name: str, files: dict[str, bytes]) -> bytes:
    """The zip of that name. The plugin is the site with its PHP at the top."""
    texts = (re.fullmatch(r"wordpress/(\w+)\.txt", file) for file in files if name == PLUGIN_ZIP)
    plugin = {f"{text[1]}.php": files[text[0]] for text in texts if text}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file, data in sorted((files | plugin).items()):
            entry = zipfile.ZipInfo(f"pydwz/{file}", date_time=(2026, 6, 8, 0, 0, 0))
            entry.external_attr = 0o100644 << 16
            method = zipfile.ZIP_STORED if file.endswith(".bin") else zipfile.ZIP_DEFLATED
            archive.writestr(entry, data, method)
    return buffer.getvalue()


def repack(request: dict[str, Any], *served: bytes) -> dict[str, str]:
    """The `zip` in base64, or the first `damaged` file.

    `request` has the zip's `name`, the `inventory`, and the names of the `served` files.
    """
    listing = request["inventory"]
    files = dict(zip(request["served"], served, strict=True))
    files |= {name: page.encode() for name, page in listing["pages"].items()}
    for name, digest in listing["files"].items():
        # FTP programs change the line endings of text.
        if not name.endswith((".bin", ".png")):
            files[name] = files[name].replace(b"\r\n", b"\n")
        if hashlib.sha256(files[name]).hexdigest() != digest:
            return {"damaged": name}
    files[INVENTORY] = inventory(files)
    return {"zip": b64encode(pack(request["name"], files)).decode()}
