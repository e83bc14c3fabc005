"""The simulator's default story, computed and drawn by the very code that the browser gets."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from pydwz.bundle import bytecode, cache

# With a language, the name of the part that site/js/views/views.js shows before Python runs.
DRAWING = "first-simulator-"
RESULT = "pydwz/ui/simulator/opening.json"


@dataclass(frozen=True)
class Story:
    """`result` is the file `RESULT`, and `drawings` has the view's HTML by its part's name."""

    result: bytes
    drawings: dict[str, bytes]


def told(files: dict[str, bytes], library: Path) -> Story:
    """From our compiled `files`. It is told anew only if one that it has read has changed."""
    startup = bytecode.STARTUP.read_bytes()
    shelf = f"story-{cache.digest(library.parent.name, startup)}"

    def entry(read: bytes) -> str:
        return f"{shelf}/{cache.digest(read, *map(files.get, json.loads(read)))}"

    earlier = {path.read_bytes() for path in cache.root().glob(f"{shelf}/*/read.json")}
    folders = (cache.root() / entry(read) for read in earlier)
    if not (folder := next(filter(Path.is_dir, folders), None)):
        inputs = files | {"startup/sitecustomize.py": startup}
        made = bytecode.run_task("tell_story", inputs, library)
        ours = sorted(files.keys() & json.loads(made["read.json"]))
        made["read.json"] = json.dumps(ours).encode()
        folder = cache.folder(entry(made["read.json"]), lambda new: cache.write_tree(new, made))
    drawings = {DRAWING + path.stem: path.read_bytes() for path in sorted(folder.glob("*.html"))}
    return Story((folder / "result.json").read_bytes(), drawings)
