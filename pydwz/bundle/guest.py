"""Tasks that run inside Pyodide at build time. They read /job/in and write /job/out."""

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType


def _without_lines(code: "CodeType") -> "CodeType":
    """Puts every instruction on its function's first line, which saves a seventh of a download."""
    # An entry of the table is 0xE7 + the count of up to 8 instructions, and the step in lines.
    full, rest = divmod(len(code.co_code) // 2, 8)
    table = bytes([0xE7 + 8, 0] * full + [0xE7 + rest, 0] * bool(rest))
    inner = (_without_lines(c) if isinstance(c, type(code)) else c for c in code.co_consts)
    return code.replace(co_linetable=table, co_consts=tuple(inner))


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
        code = _without_lines(code) if level == 2 else code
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


def _mentioned(code: "CodeType", package: list[str]) -> "Iterator[str]":
    """The names in its import statements, and the dotted strings that `import_module` may get."""
    import dis

    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from _mentioned(constant, package)
        elif isinstance(constant, str) and "." in constant:
            yield constant
    if dis.opmap["IMPORT_NAME"] not in code.co_code[::2]:
        return
    steps = [s for s in dis.get_instructions(code) if s.opname not in ("EXTENDED_ARG", "TO_BOOL")]
    typing_until = 0
    for earlier, last, step in zip(steps, steps[1:], steps[2:], strict=False):
        if last.argval == "TYPE_CHECKING" and step.opname == "POP_JUMP_IF_FALSE":
            typing_until = max(typing_until, step.argval)
        elif step.opname == "IMPORT_NAME" and step.offset >= typing_until:
            level, names = earlier.argval, last.argval or ()
            above = package[: len(package) - level + 1] if level else []
            parent = ".".join(filter(None, [*above, step.argval]))
            yield from (parent, *(f"{parent}.{name}" for name in names))


def list_imports() -> None:
    """For each module that loads without a package that we lack, the modules that it names."""
    import marshal
    import runpy
    from importlib import import_module
    from pathlib import Path
    from warnings import simplefilter

    simplefilter("ignore")
    runpy.run_path("/job/in/sitecustomize.py")["leave_out"]()
    files = json.loads(Path("/job/in/modules.json").read_bytes())
    imports: dict[str, list[str]] = {}
    for module, file in files.items():
        try:
            import_module(module)
        except ModuleNotFoundError:
            continue
        except ImportError:
            pass  # Perhaps only in this order, as in a circle of imports.
        imports[module] = []
        if file.endswith(".pyc"):
            code = marshal.loads(Path("/library", file).read_bytes()[16:])
            imports[module] = sorted(files.keys() & set(_mentioned(code, file.split("/")[:-1])))
    Path("/job/out/imports.json").write_text(json.dumps(imports))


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


def tell_story() -> None:
    """Computes the simulator's default story and draws it. Lists the files that this took."""
    from pathlib import Path

    read: set[str] = set()

    def note(event: str, given: tuple[object, ...]) -> None:
        if event == "open":
            read.add(str(given[0]).removeprefix("/job/in/"))

    sys.addaudithook(note)
    sys.path.insert(0, "/job/in")
    from pydwz.text import ENGLISH, GERMAN
    from pydwz.ui.simulator import opening, view

    result = opening.computed()
    for file in (opening.FILE, Path("/job/out/result.json")):
        file.write_text(result)
    for say in (GERMAN, ENGLISH):
        Path(f"/job/out/{say.code}.html").write_text(view.first_drawing(say), "utf-8")
    Path("/job/out/read.json").write_text(json.dumps(sorted(read)))
