"""Gets the pinned packages through npm and pip, so that the user's mirrors and proxies apply."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path

from pydwz.bundle import BuildError, cache
from pydwz.bundle.pins import PLATFORMS, PYTHON, WHEELS, Pin


def run(command: list[str], doing: str) -> str:
    """The command's output. A failure is reported with the last lines that it printed."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_words = (done.stderr or done.stdout).strip().splitlines()[-6:]
        raise BuildError(f"could not {doing}: " + " ".join(line[:300] for line in last_words))
    return done.stdout


def node_tool(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BuildError(f"{name} was not found. Install Node.js 20 or newer, with npm.")


def npm_package(pin: Pin) -> Path:
    """The folder with the package's files."""

    def fill(draft: Path) -> None:
        package = f"{pin.name}@{pin.version}"
        command = ["pack", package, "--ignore-scripts", "--pack-destination", str(draft)]
        run([node_tool("npm"), *command], f"download {package}")
        (archive,) = draft.iterdir()
        if hashlib.sha256(archive.read_bytes()).hexdigest() != pin.sha256:
            raise BuildError(f"{package} does not have its pinned hash. Check npm's registry.")
        with tarfile.open(archive) as members:
            for member in members:
                if content := members.extractfile(member):
                    cache.write_tree(draft, {member.name.removeprefix("package/"): content.read()})
        archive.unlink()

    return cache.folder(f"{pin.name}-{pin.sha256[:16]}", fill, f"Downloading {pin.name}")


def wheels() -> dict[Pin, Path]:
    """The browser's wheels, whatever Python runs the build."""

    def fill(draft: Path) -> None:
        wanted = draft / "requirements.txt"
        wanted.write_text(
            "".join(f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}\n" for pin in WHEELS)
        )
        options = ["--no-deps", "--only-binary=:all:", "--require-hashes"]
        options += [f"--python-version={PYTHON}", *(f"--platform={each}" for each in PLATFORMS)]
        with tempfile.TemporaryDirectory() as scratch:
            command = [*pip(Path(scratch)), "download", "--disable-pip-version-check", *options]
            run([*command, "-r", str(wanted), "-d", str(draft)], "download the Python packages")

    name = f"wheels-{cache.digest([pin.sha256 for pin in WHEELS])}"
    files = cache.folder(name, fill, "Downloading numpy, Panel and the readers").glob("*.whl")
    by_hash = {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in files}
    return {pin: by_hash[pin.sha256] for pin in WHEELS}


def pip(scratch: Path) -> list[str]:
    """A command that runs pip. Environments made by uv or pipx have none of their own."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if find_spec("ensurepip"):
        venv.create(scratch, with_pip=True, symlinks=sys.platform != "win32")
        return [str(scratch / ("Scripts" if sys.platform == "win32" else "bin") / "pip")]
    if found := shutil.which("pip3"):
        return [found]
    if found := shutil.which("uv"):
        return [found, "tool", "run", "pip"]
    raise BuildError("pip was not found. Install it (Debian, Ubuntu: apt install python3-venv).")
