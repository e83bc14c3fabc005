"""Installed outside the checkout, from a wheel or a git URL, `pydwz site OUT --serve` works."""

import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).resolve().parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository with the sources as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("pydwz", "site"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", "build.py", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Sources"]):
        subprocess.run([*git, *command], check=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_builds_and_serves(repository, tmp_path, source):
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        subprocess.run([*PIP, "wheel", "--no-deps", "-w", tmp_path, repository], check=True)
        (package,) = tmp_path.glob("*.whl")
        with zipfile.ZipFile(package) as wheel:
            (metadata,) = (wheel.read(n) for n in wheel.namelist() if n.endswith("/METADATA"))
        assert b"License-Expression: MIT\nLicense-File: LICENSE" in metadata
    # Without pip and without numpy: building needs neither in this environment.
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    install = ["--python", tmp_path / "env", "install", "--no-deps", package]
    subprocess.run([*PIP, *install], check=True)

    command = [programs / "pydwz", "site", "out", "--serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as serving:
        try:
            url = re.search(r"http\S+", serving.stdout.readline() + serving.stdout.readline())[0]
            get = build_opener(ProxyHandler({})).open
            assert b"Content-Security-Policy" in get(url).read()
            parts = re.findall(
                r'"(parts/.*?)"', get(url + "js/runtime/manifest.js").read().decode()
            )
            assert all(get(url + part).read().startswith(b"\x1f\x8b") for part in parts)
            assert any("pydwz-formats" in part for part in parts)
        finally:
            serving.terminate()
