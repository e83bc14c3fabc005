"""Reads which modules our own source imports."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pydwz.bundle import BuildError


def module_name(file: str) -> str:
    """`numpy.lib` for `numpy/lib/__init__.pyc`."""
    return file.partition(".")[0].replace("/", ".").removesuffix(".__init__")


def imported(file: str, source: bytes) -> tuple[set[str], set[str]]:
    """The dotted names that the file imports on loading, and those it may import at all.

    Besides modules these are the names taken from them, as in `from a import b` or `np.unique`.
    """
    try:
        tree = ast.parse(source, file)
    except SyntaxError as error:
        raise BuildError(f"{file}, line {error.lineno}: {error.msg}") from error
    found = list(_walk(tree, file.split("/")[:-1], {}, on_load=True))
    return {name for name, on_load in found if on_load}, {name for name, _ in found}


def _walk(
    node: ast.AST, package: list[str], aliases: dict[str, tuple[str, bool]], on_load: bool
) -> Iterator[tuple[str, bool]]:
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return
        case ast.Import(names=names):
            for alias in names:
                aliases[alias.asname or alias.name] = alias.name, on_load
                yield alias.name, on_load
        case ast.ImportFrom(module=module, names=names, level=level):
            above = package[: len(package) - level + 1] if level else []
            parent = ".".join([*above, module] if module else above)
            yield parent, on_load
            yield from ((f"{parent}.{alias.name}", on_load) for alias in names)
        case ast.Attribute():
            name, _, attributes = ast.unparse(node).partition(".")
            if name in aliases:
                yield f"{aliases[name][0]}.{attributes}", aliases[name][1]
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            on_load = False
    for child in ast.iter_child_nodes(node):
        yield from _walk(child, package, aliases, on_load)
