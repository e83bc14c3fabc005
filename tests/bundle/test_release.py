"""What a release is made of besides Python: the plugin's PHP and the workflows."""

import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PLUGIN = ROOT / "site/wordpress/pydwz.php"


def test_the_plugin_has_the_version_of_the_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert f" * Version: {project['version']}\n" in PLUGIN.read_text(encoding="utf-8")


def test_the_workflow_fetches_the_commits_that_the_upgrade_tests_build():
    workflow = (ROOT / ".github/workflows/checks.yml").read_text(encoding="utf-8")
    assert "fetch-depth: 0" in workflow and "safe.directory" in workflow


@pytest.mark.parametrize(
    "command",
    [
        *(["php", "-l", file] for file in sorted(PLUGIN.parent.glob("*.php"))),
        ["actionlint", *sorted(ROOT.glob(".github/workflows/*.yml"))],
    ],
    ids=lambda command: command[0],
)
def test_the_linter_finds_nothing(command):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
