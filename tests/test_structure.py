"""The source stays easy to find one's way in: small folders, and imports that point one way."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULES = [*(ROOT / "pydwz").rglob("*.py"), *(ROOT / "site").rglob("*.js")]
# Also `import("./a.js")`, whether it is run or names a type in a comment.
JS_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.[^"']+)["']""")


def file_of(module):
    path = ROOT / module.replace(".", "/")
    return next((p for p in (path / "__init__.py", path.with_suffix(".py")) if p.exists()), None)


def imports_of(path):
    """The files that a file names, also within a function or for the type checker alone."""
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        yield from ((path.parent / name).resolve() for name in JS_IMPORT.findall(source))
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (file_of(alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for alias in node.names:
                yield file_of(f"{node.module}.{alias.name}") or file_of(node.module)


def test_no_folder_has_more_than_twenty_modules():
    sizes = Counter(path.parent for path in [*MODULES, *(ROOT / "tests").rglob("*.py")])
    assert not {folder: size for folder, size in sizes.items() if size > 20}


def test_no_files_import_each_other_in_a_circle():
    graph = {path: set(imports_of(path)) - {None} for path in MODULES}
    assert ROOT / "site/js/storage/afresh.js" in graph[ROOT / "site/js/storage/storage.js"]
    assert ROOT / "pydwz/club/importing/preview.py" in graph[ROOT / "pydwz/club/__init__.py"]
    TopologicalSorter(graph).prepare()
