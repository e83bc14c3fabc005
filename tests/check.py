"""Runs every check, after installing what is missing: `python3 tests/check.py [PYTEST ARGS]`.

Python tools go into .venv. Browsers come from apt, which needs root or sudo.
"""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Program: the Debian package that has it.
BROWSERS = {
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
sys.path.insert(0, str(ROOT))


def run(*command):
    print("$", *command, flush=True)
    return subprocess.run(command, cwd=ROOT).returncode == 0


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


def install_browsers():
    absent = [package for program, package in BROWSERS.items() if not shutil.which(program)]
    if absent and shutil.which("apt-get"):
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        apt = apt if os.geteuid() == 0 else ["sudo", *apt]
        run(*apt, "update")
        run(*apt, "install", "--no-install-recommends", "fonts-dejavu-core", *absent)
    if not (os.environ.get("CHROMIUM") or shutil.which("chromium")):
        run(PYTHON, "-m", "playwright", "install", "chromium")


def main():
    install_tools()
    install_browsers()
    checks = {
        "lint": ["ruff", "check"],
        "format": ["ruff", "format", "--check"],
        "types": ["mypy"],
        "tests": ["pytest", "-q", "-rs", *sys.argv[1:]],
    }
    failed = [name for name, command in checks.items() if not run(PYTHON, "-m", *command)]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
