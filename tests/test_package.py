"""`import pydwz`, and the notebook that shows it."""

import ast
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pydwz

ROOT = Path(__file__).parent.parent


def test_programs_and_type_checkers_see_the_same_names():
    source = ast.parse(Path(pydwz.__file__).read_text(encoding="utf-8"))
    typed = {
        alias.asname: node.module
        for node in ast.walk(source)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.asname
    }
    assert set(typed) == set(pydwz.__all__) <= set(dir(pydwz))
    for name, module in typed.items():
        assert getattr(pydwz, name) is getattr(import_module(module), name)
    assert not hasattr(pydwz, "evalute")


def loaded_by(code):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    return set(subprocess.check_output(command, cwd=ROOT, text=True).split())


def test_nothing_is_imported_before_it_is_needed():
    assert {name for name in loaded_by("import pydwz") if "pydwz" in name} == {"pydwz"}
    calc = loaded_by("from pydwz.cli import main; main(['calc', '--dwz', '1600', '1750g'])")
    assert "pydwz.dwz" in calc
    assert not calc & {"pydwz.formats", "pydwz.sim", "pydwz.difference", "pydwz.club", "xml"}
    assert "pydwz.club" not in loaded_by("import pydwz.commands.rate")


def display(source, names):
    """What a notebook shows for a cell that ends in an expression."""
    *statements, last = ast.parse(source).body
    exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    return eval(ast.unparse(last), names)._repr_html_()


def test_the_notebook_runs_as_saved():
    notebook = json.loads((ROOT / "docs/example.ipynb").read_text(encoding="utf-8"))
    cells, names = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"], {}
    assert len(cells) >= 5
    for cell in cells:
        (output,) = cell["outputs"]
        assert display("".join(cell["source"]), names) == "".join(output["data"]["text/html"])
