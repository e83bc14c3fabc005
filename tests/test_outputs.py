"""Every command writes its files in one way, which loses nothing."""

import json
import os
import re
import subprocess
import sys
import threading
from datetime import date
from pathlib import Path

import pytest

from pydwz.cli import main
from pydwz.club import loads
from pydwz.commands import club, outputs, rate, simulate
from pydwz.formats import saved
from pydwz.model import Game, Player, Tournament

ROOT = Path(__file__).parent.parent
SMALL = "simulate --runs 2 seasons=2"
WRITERS = [
    *(f"rate may --{option}" for option in ("save", "csv", "html", "page")),
    "rate may --timecontrol 90 --location Ulm --start 1.5.2026 --xml",
    *(f"club may --{option}" for option in ("save", "csv", "page")),
    f"{SMALL} --csv",
    f"{SMALL} --sweep gap=300,400 --csv",
]
on_unix = pytest.mark.skipif(os.name == "nt", reason="needs Unix's rights, limits or pipes")


@pytest.fixture(autouse=True)
def events(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for month, name in enumerate(("may", "june", "july", "august"), 5):
        players = [
            Player(str(n), f"{name.title()}mann, {first}", 1500 + n, index=9, born=1980)
            for n, first in enumerate(("Mia", "Tom"), 1)
        ]
        game = Game("1", "2", "1:0", round=1)
        event = Tournament(tuple(players), (game,), date(2026, month, 20), name)
        Path(name).write_text(saved.dumps(event), "utf-8")


def run(words):
    assert main(words.split()) == 0


def refused(capsys, words):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    return capsys.readouterr().err


def folder():
    return {p.name: p.read_bytes() for p in Path().iterdir() if p.is_file() and p.suffix != ".lock"}


def saved_events():
    return {event.tournament.name for event in loads(Path("club").read_bytes()).events.values()}


@pytest.fixture
def no_work(monkeypatch):
    def forbid():
        for module, name in ((rate, "_rate"), (club, "_read"), (simulate, "_answer")):
            monkeypatch.setattr(module, name, lambda *_: pytest.fail("The work began."))

    return forbid


@pytest.mark.parametrize("writer", WRITERS)
def test_a_saved_club_or_season_is_spared_before_any_work(writer, capsys, no_work):
    run("club june --save club")
    no_work()
    text = Path("club").read_text("utf-8")
    Path("season").write_text(json.dumps({"format": "pydwz-season", "version": 1, "players": []}))
    Path("soft").symlink_to("club")
    Path("hard").hardlink_to("club")
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
        Path(encoding).write_text(text, encoding)
    before = folder()
    for name in before.keys() - {"may", "june", "july", "august"}:
        assert "saved club or season that would be lost" in refused(capsys, f"{writer} {name}")
    assert folder() == before


@pytest.mark.parametrize("writer", WRITERS)
def test_a_place_that_takes_no_file_is_refused_before_any_work(writer, capsys, no_work):
    no_work()
    Path("folder").mkdir()
    Path("loop").symlink_to("loop")
    for name in ("nowhere/out", "folder", "may/out", "loop"):
        assert f"{Path(name).absolute()}: " in refused(capsys, f"{writer} {name}")
    assert not Path("nowhere").exists()


@on_unix
@pytest.mark.parametrize("writer", WRITERS)
def test_a_write_that_fails_leaves_the_old_file(writer, capsys):
    import resource

    Path("out").write_text("old")
    before, limits = folder(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    try:
        message = refused(capsys, f"{writer} out")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "out: File too large" in message
    assert folder() == before
    run(f"{writer} out")
    assert len(folder().pop("out")) > 20


def test_a_refusal_of_one_file_writes_no_other(capsys):
    before = folder()
    assert "--timecontrol" in refused(capsys, "rate may --page a --csv b --xml c")
    assert "same file" in refused(capsys, "club may --save a --csv A")
    assert folder() == before


def test_a_disk_that_fills_at_the_second_file_changes_neither(capsys, monkeypatch):
    def fsync(descriptor):
        if os.fstat(descriptor).st_size > 2000:
            raise OSError(28, "No space left on device")

    run("club may --save club")
    before = folder()
    monkeypatch.setattr(os, "fsync", fsync)
    assert "page: No space" in refused(capsys, "club club june --save club --page page")
    assert folder() == before


@on_unix
def test_a_link_and_the_rights_outlive_an_update():
    run("club may --save club")
    Path("club").write_text(Path("club").read_text("utf-8"), "utf-16")
    Path("club").chmod(0o600)
    Path("link").symlink_to("club")
    run("club club june --save link")
    assert Path("link").is_symlink()
    assert Path("club").stat().st_mode & 0o777 == 0o600
    assert saved_events() == {"may", "june"}


def test_only_a_club_among_the_events_is_updated(capsys):
    run("club may --save club")
    Path("season").write_text(json.dumps({"format": "pydwz-season", "version": 1, "players": []}))
    for words in ("june --players club --save club", "season june --save season"):
        assert "overwrite the input" in refused(capsys, f"club {words}")


@on_unix
def test_a_pipe_is_written_and_not_replaced():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    run(f"club may --csv pipe --save {os.devnull}")
    assert b"Maymann" in os.read(reader, 4096)
    os.close(reader)


def test_saves_at_once_keep_every_event():
    run("club may --save club")
    Path("link").symlink_to("club")
    # Each dawdles between reading and writing, so that all would start from the same club.
    code = (
        "import sys, time; from pydwz.cli import main; from pydwz.commands import club; "
        "dumps = club.dumps; club.dumps = lambda c: time.sleep(0.5) or dumps(c); sys.exit(main())"
    )
    commands = [
        subprocess.Popen(
            [sys.executable, "-c", code, "club", name, event, "--save", name],
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.DEVNULL,
        )
        for event, name in (("june", "club"), ("july", "link"), ("august", "club"))
    ]
    assert [command.wait() for command in commands] == [0, 0, 0]
    assert saved_events() == {"may", "june", "july", "august"}


def test_a_save_that_waits_too_long_says_so(capsys, monkeypatch):
    run("club may --save club")
    monkeypatch.setattr(outputs, "PATIENCE_SECONDS", 0.1)
    held, done = threading.Event(), threading.Event()

    def hold():
        with outputs._locked(Path("club")):
            held.set()
            done.wait(30)

    (other := threading.Thread(target=hold)).start()
    held.wait(30)
    try:
        assert "is still saving club" in refused(capsys, "club club june --save club")
    finally:
        done.set()
        other.join()
    assert saved_events() == {"may"}


@pytest.mark.parametrize("words", ["club club june --save club", "club june --csv new"])
def test_a_club_that_another_program_saves_meanwhile_stays(words, capsys, monkeypatch):
    run("club may --save club")
    run("club july --save other")
    read, target, other = club._read, Path(words.split()[-1]), Path("other").read_bytes()
    monkeypatch.setattr(club, "_read", lambda *given: (read(*given), target.write_bytes(other))[0])
    assert "was changed meanwhile" in refused(capsys, words)
    assert target.read_bytes() == other


def test_no_command_writes_by_itself():
    writes = re.compile(r"\.write_(bytes|text)\(|\bopen\(")
    modules = (ROOT / "pydwz/commands").glob("*.py")
    assert [p.name for p in modules if writes.search(p.read_text("utf-8"))] == ["outputs.py"]
