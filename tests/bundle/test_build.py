"""What the build writes, and what it refuses."""

import os
import subprocess
import venv
import zipfile

import pytest

from pydwz.bundle import BuildError, cache, fetch, reach
from pydwz.bundle.assemble import build
from pydwz.bundle.imports import imported
from pydwz.bundle.parts import PACKAGE
from pydwz.bundle.pins import PYODIDE, WHEELS, Pin


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


def test_the_zip_holds_the_whole_site(built):
    files = cache.read_tree(built)
    del files["pydwz-site.zip"], files["pydwz-wordpress.zip"]
    with zipfile.ZipFile(built / "pydwz-site.zip") as archive:
        zipped = {name.removeprefix("pydwz/"): archive.read(name) for name in archive.namelist()}
    assert zipped == files


def test_the_offline_copy_and_each_zip_take_at_most_14_mb(built):
    sizes = {name: len(data) for name, data in cache.read_tree(built).items()}
    zips = [sizes.pop(name) for name in ("pydwz-site.zip", "pydwz-wordpress.zip")]
    del sizes["files.json"]  # Only whoever packs a zip fetches it.
    assert max(*zips, sum(sizes.values())) <= 14_000_000


def test_a_module_is_shipped_if_a_chain_of_modules_that_load_leads_to_it():
    imports = {"a": ["b.c", "broken"], "b": ["d"], "b.c": ["a"], "d": [], "e": ["a"], "f": []}
    imports |= {"encodings.koi8_r": ["f"]}
    assert reach.reachable({"a"}, imports) == {"a", "b", "b.c", "d", "encodings.koi8_r", "f"}


def test_everything_bundled_has_its_licence(built):
    page = (built / "licences.html").read_text(encoding="utf-8")
    assert "the pydwz contributors\n\nPermission is hereby granted" in page
    for name in ("python", *(pin.name for pin in (PYODIDE, *WHEELS))):
        assert f"<summary>{name}-LICEN" in page, name


def test_a_rebuild_drops_its_own_old_files_and_keeps_others(tmp_path, built):
    inventory = b'{"format": "pydwz-site", "files": ["parts/old.bin", "../neighbour"]}'
    old = {"files.json": inventory, "parts/old.bin": b"", "CNAME": b"x", "../neighbour": b""}
    (tmp_path / "out").mkdir()
    cache.write_tree(tmp_path / "out", old)
    build(tmp_path / "out")
    assert cache.read_tree(tmp_path / "out") == cache.read_tree(built) | {"CNAME": b"x"}
    assert (tmp_path / "neighbour").exists()


def test_a_folder_with_somebody_elses_site_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("Verein")
    with pytest.raises(BuildError, match="new or empty folder"):
        build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "Verein"


def test_a_package_with_another_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("PYDWZ_CACHE", str(tmp_path))
    with pytest.raises(BuildError, match="pinned hash"):
        fetch.npm_package(Pin(PYODIDE.name, PYODIDE.version, "0" * 64))
    assert list(tmp_path.iterdir()) == []


def test_a_missing_node_is_one_clear_line(tmp_path):
    venv.create(tmp_path / "bare", symlinks=os.name != "nt")
    command = [tmp_path / "bare/bin/python", PACKAGE.parent / "build.py", tmp_path / "out"]
    environment = {"PATH": "", "PYDWZ_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.endswith("npm was not found. Install Node.js 20 or newer, with npm.\n")


def test_imports_inside_functions_are_not_loaded_with_the_module():
    source = b"import numpy as np\nfrom . import b\ndef f():\n  import csv\n  np.unique, csv.reader"
    on_load, at_all = imported("pydwz/a/m.py", source)
    assert on_load == {"numpy", "numpy.unique", "pydwz.a", "pydwz.a.b"}
    assert at_all - on_load == {"csv", "csv.reader"}
