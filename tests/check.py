"""Runs every check, after installing what is missing: `python3 tests/check.py [PYTEST ARGS]`.

Tools go into .venv, those for JavaScript and a Python for Panel too.
Browsers come from apt, which needs root or sudo. So does WordPress, but only where $CI
is set, as its package brings a web server along.
"""

import os
import shutil
import subprocess
import sys
import threading
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NODE_TOOLS = {"@biomejs/biome": "2.6.12", "typescript": "7.1.2"}
NODE_BIN = VENV / "js/node_modules/.bin"
PANEL_PYTHON = VENV / "panel" / PYTHON.relative_to(VENV)
SITE = VENV / "site"
NOTEBOOK_TOOLS = ["nbclient==0.11.0", "ipykernel==7.4.0"]
# Program: the Debian package that has it.
BROWSERS = {
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
NEED_DEBIAN = ["tests/bundle/test_release.py", "tests/browser"]
sys.path.insert(0, str(ROOT))


def run(*command):
    print("$", *command, flush=True)
    return subprocess.run(command, cwd=ROOT).returncode == 0


def run_quietly(command):
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def install_tools():
    from pydwz.bundle.pins import WHEELS

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    tools = project["project"]["dependencies"] + project["dependency-groups"]["check"]
    # Only for mypy to read: the browser's versions, which need not run on this Python.
    typed = [f"{p.name}=={p.version}" for p in WHEELS if p.name in ("panel", "bokeh", "param")]
    stamp = VENV / "installed.txt"
    if stamp.exists() and stamp.read_text().splitlines() == tools + typed:
        return
    if not (VENV / PYTHON.parent.name / "pip").exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    unchecked = ["--no-deps", "--no-compile", "--ignore-requires-python"]
    if not (run(*pip, *tools) and run(*pip, *unchecked, *typed)):
        sys.exit("The tools could not be installed.")
    stamp.write_text("\n".join(tools + typed))


def install_node_tools():
    wanted = [f"{name}@{version}" for name, version in NODE_TOOLS.items()]
    options = ["--prefix", VENV / "js", "--no-package-lock", "--ignore-scripts", "--silent"]
    stamp = VENV / "js/installed.txt"
    if stamp.exists() and stamp.read_text().split() == wanted:
        return
    if not run(shutil.which("npm") or "npm", "install", *options, *wanted):
        sys.exit("The tools for JavaScript could not be installed.")
    stamp.write_text(" ".join(wanted))


def install_panel():
    """An environment with the package's extra, which needs Python 3.12 or newer."""
    from pydwz.bundle.pins import WHEELS

    wanted = [f"{p.name}=={p.version}" for p in WHEELS if p.name in ("panel", "bokeh")]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted += NOTEBOOK_TOOLS + project["project"]["dependencies"]
    folder = VENV / "panel"
    stamp = folder / "installed.txt"
    if stamp.exists() and stamp.read_text().splitlines() == wanted:
        return
    newer = [sys.executable] if sys.version_info >= (3, 12) else []
    newer += filter(None, (shutil.which(f"python3.{minor}") for minor in (14, 13, 12)))
    attempts = [[python, "-m", "venv", "--clear", folder] for python in newer]
    if shutil.which("micromamba"):
        attempts.append(
            ["micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "python=3.13", "pip"]
        )
    pip = [PANEL_PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if any(run(*attempt) for attempt in attempts) and run(*pip, ".[panel]", *wanted):
        stamp.write_text("\n".join(wanted))


def apt_install(*packages):
    if shutil.which("apt-get"):
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        apt = apt if os.geteuid() == 0 else ["sudo", *apt]
        run(*apt, "update")
        run(*apt, "install", "--no-install-recommends", *packages)


def install_debian_packages():
    from tests.browser import wordpress

    absent = [package for program, package in BROWSERS.items() if not shutil.which(program)]
    if os.environ.get("CI") and not wordpress.IS_INSTALLED:
        absent += wordpress.PACKAGES.split()
    if absent:
        apt_install("fonts-dejavu-core", *absent)


def main():
    # apt takes minutes, and only the last tests need it.
    debian = threading.Thread(target=install_debian_packages)
    debian.start()
    install_tools()
    install_node_tools()
    install_panel()
    checks = {
        "lint": [PYTHON, "-m", "ruff", "check"],
        "format": [PYTHON, "-m", "ruff", "format", "--check"],
        "types": [PYTHON, "-m", "mypy"],
        "templates' format": [PYTHON, "-m", "djlint", "--check", "--quiet", "pydwz", "site"],
        "JavaScript and CSS": [NODE_BIN / "biome", "check", "--error-on-warnings"],
        "JavaScript types": [NODE_BIN / "tsc", "-p", "tests/js"],
        "workers' types": [NODE_BIN / "tsc", "-p", "tests/js/workers.json"],
    }
    pytest = [PYTHON, "-m", "pytest", "-q", "-rs"]
    # A file's tests stay together, as many share a page or a WordPress.
    side_by_side = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *NEED_DEBIAN]
    if not sys.argv[1:]:
        checks["native tests"] = [*pytest, *(f"--ignore={path}" for path in NEED_DEBIAN)]
    with ThreadPoolExecutor(1) as beside:
        outcomes = beside.map(run_quietly, checks.values())
        if not (sys.argv[1:] or "PYDWZ_SITE" in os.environ):
            # One build for all processes. If it fails, no test may find an earlier one.
            shutil.rmtree(SITE, ignore_errors=True)
            run(PYTHON, "build.py", SITE)
            os.environ["PYDWZ_SITE"] = str(SITE)
        debian.join()
        if not (os.environ.get("CHROMIUM") or shutil.which("chromium")):
            run(PYTHON, "-m", "playwright", "install", "chromium")
        failed = [] if run(*pytest, *sys.argv[1:] or side_by_side) else ["tests"]
        for name, outcome in zip(checks, outcomes, strict=True):
            print("$", *outcome.args, flush=True)
            sys.stdout.buffer.write(outcome.stdout)
            failed += [name] if outcome.returncode else []
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
