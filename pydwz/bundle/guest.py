"""Tasks that run inside Pyodide at build time. They read /job/in and write /job/out."""

import json
import os
import sys


def compile_sources() -> None:
    """Turns each listed source into a sourceless .pyc, at its level of optimisation."""
    import marshal
    from importlib.util import MAGIC_NUMBER
    from pathlib import Path
    from warnings import simplefilter

    simplefilter("ignore", SyntaxWarning)
    for name, level in json.loads(Path("/job/in/levels.json").read_bytes()).items():
        source = Path("/job/in", name).read_bytes()
        code = compile(source, name, "exec", dont_inherit=True, optimize=level)
        target = Path("/job/out", name + "c")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


def compile_templates() -> None:
    """Turns each template into marshalled code, with the settings of the kit's environment."""
    import marshal
    from pathlib import Path

    sys.path.insert(0, "/job/in")
    from pydwz.text import GERMAN
    from pydwz.ui.kit.templates import FOLDER, environment

    for path in Path(FOLDER).rglob("*.html"):
        name = str(path.relative_to(FOLDER))
        code = environment(GERMAN).compile(path.read_text(), name, name)
        target = Path("/job/out/pydwz/ui", name + "c")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(marshal.dumps(code))


def record_compiling() -> None:
    """Lists the dataclasses and patterns of a first answer, for `reuse_compiled` in patches.py."""
    import marshal
    from importlib import import_module
    from types import SimpleNamespace

    compiler, classes, patterns = import_module("re._compiler"), {}, {}
    compile_pattern, engine = compiler.compile, compiler._sre
    latest: list[object] = []

    def run(source: str, *scopes: dict[str, object]) -> None:
        classes[source] = compile(source, "<string>", "exec")
        exec(classes[source], *scopes)

    def build(pattern: str, flags: int, code: list[int], *groups: object) -> object:
        latest[:] = pattern, int(flags), list(map(int, code)), *groups
        return engine.compile(*latest)

    def record(pattern: str, flags: int = 0) -> object:
        compiled = compile_pattern(pattern, flags)
        patterns[pattern, int(flags)] = tuple(latest)
        return compiled

    vars(import_module("dataclasses"))["exec"] = run
    vars(compiler).update(compile=record, _sre=SimpleNamespace(**vars(engine) | {"compile": build}))
    sys.path.insert(0, "/job/in")
    import_module("pydwz.ui.calculator.view").rehearse(0)
    with open("/job/out/compiled.marshal", "wb") as file:  # noqa: PTH123
        marshal.dump((classes, patterns), file)


def list_exports() -> None:
    """For each lazy package, finds the module that was the first to hold each of its names."""
    import runpy
    from importlib import import_module
    from pathlib import Path

    settings = runpy.run_path("/job/in/sitecustomize.py")
    settings["leave_out"]()
    exports: dict[str, dict[str, str]] = {}
    for package in settings["LAZY"]:
        names = vars(import_module(package))
        # sys.modules is in the order in which imports finished.
        modules = {
            name: vars(module)
            for name, module in sys.modules.items()
            if name.startswith(package.partition(".")[0] + ".") and name not in settings["LAZY"]
        }
        exports[package] = homes = {}
        for name, value in names.items():
            holders = [key for key, held in modules.items() if held.get(name, held) is value]
            is_dunder = name.startswith("__") and name != "__version__"
            if holders and not is_dunder and not isinstance(value, type(sys)):
                homes[name] = holders[0]
    Path("/job/out/exports.json").write_text(json.dumps(exports))


def trace_imports() -> None:
    """Runs each stage's statements in turn, and lists the modules loaded by its end."""
    os.chdir("/job/in")
    with open("stages.json") as file:  # noqa: PTH123 (pathlib would end up in the first stage)
        stages = json.load(file)
    loaded = {}
    sought = set()

    class Recorder:
        """A module whose import fails is needed as well, if only to fail again."""

        @staticmethod
        def find_spec(name: str, path: object = None, target: object = None) -> None:
            sought.add(name)

    sys.meta_path.insert(0, Recorder)
    for stage, statements in stages.items():
        for statement in statements:
            exec(statement, {})
        loaded[stage] = sorted(
            sought | {name for name, each in sys.modules.items() if getattr(each, "__spec__", None)}
        )
    with open("/job/out/loaded.json", "w") as file:  # noqa: PTH123
        json.dump(loaded, file)
