"""Every change to the insides of Pyodide and the Python libraries. Check each with a new pin.

The browser's Python runs this file as its `sitecustomize`, before Pyodide's own modules. What is
lazy or deferred here is still imported in full the moment something asks for it. A short cut
stays only if it saves 3 % of a start. These are the processor times that each saves in Pyodide
under Node, where the libraries take 580 ms for the calculator and 1,800 ms for a Panel app:

     30 ms  lazy numpy
     25 ms  the deferred library of numpy.linalg
     35 ms  lazy asyncio, with socket and subprocess deferred
     24 ms  no package installer and lazy jinja2, which share most imports
     70 ms  the first answer's dataclasses and regular expressions, compiled by the build
     35 ms  deferred _colorize and numpy's docstrings
    450 ms  lazy panel and numpy.random, in a Panel app
"""

from __future__ import annotations

import gc
import marshal
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourcelessFileLoader
from types import ModuleType, SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# Packages whose __init__ only gathers names from many modules.
LAZY = (
    "asyncio",
    "jinja2",
    "numpy",
    "numpy.lib",
    "numpy.random",
    "panel",
    "panel.io",
    "panel.layout",
    "panel.models",
    "panel.pane",
    "panel.theme",
    "panel.widgets",
)
# In each such package: for every name, the module that defines it. The build writes it.
EXPORTS = "exports.marshal"
# Modules that are imported as a whole and then not used.
DEFERRED = (
    "_colorize",
    "numpy._core._add_newdocs",
    "numpy._core._add_newdocs_scalars",
    "numpy.linalg._umath_linalg",
    "socket",
    "subprocess",
)


class Deferred(ModuleType):
    """Stands in for a module until something in it is used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in ("__path__", "__all__", "__version__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


class LazyPackage(ModuleType):
    """Imports only the module that defines a name. For any other name it runs its __init__."""

    _exports: dict[str, str]
    _loader: SourcelessFileLoader

    def __getattr__(self, name: str) -> Any:
        submodule = f"{self.__name__}.{name}"
        if home := self._exports.get(name):
            value = getattr(import_module(home), name)
            setattr(self, name, value)
            return value
        if name.startswith("__") and name != "__all__":
            raise AttributeError(name)
        if PathFinder.find_spec(submodule, self.__path__):
            return import_module(submodule)
        self.__class__ = ModuleType  # type: ignore[assignment]
        self._loader.exec_module(self)
        return getattr(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        # Importing the module panel.io.state must not hide the object panel.io.state.
        if not (isinstance(value, ModuleType) and self._exports.get(name) == value.__name__):
            super().__setattr__(name, value)


class LazyLoader(SourcelessFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        exports = marshal.loads(self.get_data(f"{module.__path__[0]}/{EXPORTS}"))
        vars(module).update(_exports=exports, _loader=SourcelessFileLoader(self.name, self.path))
        module.__class__ = LazyPackage


class LazyFinder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in LAZY else None
        if spec and spec.origin:
            spec.loader = LazyLoader(name, spec.origin)
        return spec


def replace(name: str, **contents: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(contents)


def leave_out() -> None:
    """Panel's own link to Pyodide needs `eval`, which the page's policy forbids."""
    replace("panel.io.pyodide", serve=None)


def leave_out_stylesheets() -> None:
    """Panel's own would come from its CDN. patches.js applies the site's instead."""
    from panel.reactive import Reactive

    def drop(_: Reactive, properties: dict[str, Any], doc: object) -> None:
        properties.pop("stylesheets", None)

    Reactive._resolve_stylesheets = drop  # type: ignore[method-assign, assignment]


def forget(document: Any) -> None:
    """Panel lets go of a document only when a server's session ends."""
    from panel.io.document import _cleanup_doc
    from panel.io.state import state

    _cleanup_doc(document, destroy=False)  # type: ignore[no-untyped-call]
    document.clear()
    state._stylesheets.pop(document, None)


def reuse_compiled(classes: dict[str, CodeType], patterns: dict[Any, Any]) -> None:
    """Dataclasses and regular expressions are compiled at every start. The build has done ours."""
    compiler = import_module("re._compiler")
    compile_pattern = compiler.compile

    def run(source: str, *scopes: dict[str, Any]) -> None:
        exec(classes.pop(source, source), *scopes)

    def look_up(pattern: Any, flags: int = 0) -> Any:
        known = patterns.pop((pattern, flags), None)
        return compiler._sre.compile(*known) if known else compile_pattern(pattern, flags)

    vars(import_module("dataclasses"))["exec"] = run
    vars(compiler)["compile"] = look_up


def slim() -> None:
    # Imports allocate much and free nothing, so collecting every 2,000 objects is wasted.
    gc.set_threshold(100_000)
    sys.meta_path.insert(0, LazyFinder)
    sys.modules.update({name: Deferred(name) for name in DEFERRED})
    # asyncio's default arguments.
    vars(sys.modules["socket"]).update(AF_UNSPEC=0, AI_PASSIVE=1)
    vars(sys.modules["subprocess"]).update(PIPE=-1)
    leave_out()
    # Pyodide's installer, which brings shutil, zipfile and three compressors with it.
    folder = SimpleNamespace(__str__=lambda: "/lib")
    unused = {"SITE_PACKAGES": folder, "DSO_DIR": folder, "init_loaded_packages": lambda: None}
    replace("pyodide._package_loader", **unused)
    # Pyodide replaces these two. Merely naming them would import the Unix loop and TLS.
    vars(import_module("asyncio")).update(
        DefaultEventLoopPolicy=import_module("asyncio.events")._BaseDefaultEventLoopPolicy,
        run=lambda *given, **named: import_module("asyncio.runners").run(*given, **named),
    )


if __name__ == "sitecustomize":
    slim()
