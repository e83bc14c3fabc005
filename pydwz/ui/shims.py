"""Keeps what a page never uses out of the libraries' imports.

The build runs this file too, when it traces those imports; so it needs nothing else of ours.
"""

from __future__ import annotations

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class Deferred(ModuleType):
    """Stands in for a module until something in it is used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def defer(*names: str) -> None:
    for name in names:
        sys.modules.setdefault(name, Deferred(name))


def slim_numpy() -> None:
    """Docstrings and LAPACK are a fifth of what `import numpy` loads."""
    defer(
        "numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars", "numpy.linalg._umath_linalg"
    )


def slim_panel() -> None:
    """Panel's own link to Pyodide needs `eval`, which the page's policy forbids."""
    link = sys.modules["panel.io.pyodide"] = ModuleType("panel.io.pyodide")
    vars(link)["serve"] = None
