"""Which library modules any path can import in a browser. The others are not shipped."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

# Imported by names that are put together at run time, or by Pyodide's JavaScript.
BY_COMPUTED_NAME = ("encodings", "_sysconfigdata", "numpy", "pyodide", "_pyodide")


def named_in(binary: bytes, modules: Iterable[str]) -> set[str]:
    """Those that C code may import, as it does `_strptime`: their names are among its strings.

    So is every public name of the top level, for `sys.stdlib_module_names`. Those tell nothing.
    """
    inner = (module for module in modules if "." in module or module.startswith("_"))
    return {module for module in inner if module.encode() + b"\0" in binary}


def reachable(used: set[str], imports: Mapping[str, Iterable[str]]) -> set[str]:
    """`used`, and all that they may import in turn, on loading or in any function.

    `imports` has every module that loads in a browser. The rest would fail if they were there.
    """
    found = used | {module for module in imports if module.startswith(BY_COMPUTED_NAME)}
    waiting = list(found)
    while waiting:
        module = waiting.pop()
        further = {module.rpartition(".")[0], *imports.get(module, ())} - found
        waiting += (loadable := [name for name in further if name in imports])
        found.update(loadable)
    return found
