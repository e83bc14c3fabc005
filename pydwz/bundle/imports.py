"""Reads which modules our own source imports."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pydwz.bundle import BuildError

# numpy imports these when the attribute is first touched.
LAZY_IN_NUMPY = {"random", "ma", "polynomial", "fft", "strings", "char", "rec"}


def module_name(file: str) -> str:
    """`numpy.lib` for `numpy/lib/__init__.pyc`."""
    return file.partition(".")[0].replace("/", ".").removesuffix(".__init__")


def imported(file: str, source: bytes) -> tuple[set[str], set[str]]:
    """What is imported on loading the file, and what may be imported at all.

    `from a import b` yields both `a` and `a.b`, since `b` may be a module.
    """
    try:
        tree = ast.parse(source, file)
    except SyntaxError as error:
        raise BuildError(f"{file}, line {error.lineno}: {error.msg}") from error
    found = list(_walk(tree, file.split("/")[:-1], on_load=True))
    return {name for name, on_load in found if on_load}, {name for name, _ in found}


def _walk(node: ast.AST, package: list[str], on_load: bool) -> Iterator[tuple[str, bool]]:
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return
        case ast.Import(names=names):
            yield from ((alias.name, on_load) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            above = package[: len(package) - level + 1] if level else []
            parent = ".".join([*above, module] if module else above)
            yield parent, on_load
            yield from ((f"{parent}.{alias.name}", on_load) for alias in names)
        case ast.Attribute(value=ast.Name(id="np"), attr=name) if name in LAZY_IN_NUMPY:
            yield f"numpy.{name}", True
        case ast.Attribute(value=ast.Name(id="np"), attr="linalg"):
            yield "numpy.linalg._umath_linalg", False
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            on_load = False
    for child in ast.iter_child_nodes(node):
        yield from _walk(child, package, on_load)
