"""Each format gives back the event that was written into it."""

import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from datetime import date
from pathlib import Path

import event_files as files
import pytest

from pydwz import dwz, formats
from pydwz.formats import saved
from pydwz.model import CarriedGame, Game, Player, Tournament
from pydwz.notation import cells
from pydwz.text import InputError

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT.parent / "shared" / "samples"
EVENT = files.swiss()
FILES = files.every_format(EVENT)


def ratings(event):
    return {player.name: player.dwz for player in event.players}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files of other programs are absent")
@pytest.mark.parametrize(
    ("pattern", "players", "played"),
    [
        ("individual.swt", 24, 108),
        ("team.swt", 83, 279),
        ("club.swi", 12, 41),
        ("unfinished-trfx.trf", 52, 89),
        ("trf26.trf", 16, 34),
        ("team-trf25.trf", 249, 1030),
        ("swisschess/*.html", 9, 20),
        ("swisschess/paar*.html", 9, 20),
        ("chess-results-swiss.html", 38, 83),
        ("chess-results-round-robin.html", 9, 35),
    ],
)
def test_files_of_other_programs(pattern, players, played):
    event = formats.read_files(*SAMPLES.glob(pattern)).tournament
    assert (len(event.players), sum(game.played for game in event.games)) == (players, played)
    assert formats.read(saved.dumps(event)).tournament == event
    if pattern == "swisschess/*.html":
        mickey = next(player for player in event.players if player.name == "Mickey Mouse")
        assert (mickey.dwz, mickey.rating, mickey.born) == (1478, 1632, 1928)
    if pattern.startswith("team"):
        assert len({player.team for player in event.players}) in (10, 50)


@pytest.mark.parametrize("seed", range(12))
def test_every_format_tells_the_same_event(seed):
    event = files.pending(files.swiss(8 + seed, 3 + seed % 4, seed), from_round=3 + seed % 5)
    for name, content in files.every_format(event).items():
        read = formats.read(content).tournament
        expected = files.outcomes(event)
        if name.startswith("cross"):
            expected = [game for game in expected if game[0][1] != "?"]
        assert files.outcomes(read) == expected, name
        assert ratings(read) == ratings(event), name
        assert not any(player.dwz_unknown for player in read.players), name


@pytest.mark.parametrize("name", ["event.trf", "event.swi", "event.swt"])
def test_files_tell_date_name_and_years_of_birth(name):
    read = formats.read(FILES[name]).tournament
    assert (read.end, read.name) == (files.END, EVENT.name)
    assert [player.born for player in read.players] == [player.born for player in EVENT.players]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("size", [2, 3, 4, 9, 60])
def test_accents_survive_each_encoding(encoding, size):
    event = files.swiss(size, 1 + size // 3 % 5)
    table = files.progress(event)
    spaced = [[cell.replace(" ", "\xa0") or "\xa0" for cell in row] for row in table]
    for text in (
        files.delimited(table),
        files.delimited(spaced),
        files.html(table),
        files.trf(event),
    ):
        assert files.outcomes(formats.read(text.encode(encoding)).tournament) == files.outcomes(
            event
        )


def test_swt_with_a_spare_slot_is_read_and_a_cut_one_refused():
    assert files.outcomes(formats.read(files.swt(EVENT, 1)).tournament) == files.outcomes(EVENT)
    with pytest.raises(InputError, match="incomplete"):
        formats.read(FILES["event.swt"][:-100])


@pytest.mark.parametrize("bye", ["0000 - F", "0000 - U", "0000 - +", "     - U", "0000 - h"])
def test_trf_byes_load_and_never_count(bye):
    lines = files.trf(EVENT).replace("0000 - U", bye).split("\n")
    lines[2] += "  0000 - Z"
    read = formats.read("\n".join(["162  W 3.0    D 1.0    L 0.0", "XXR 9", *lines])).tournament
    assert files.outcomes(read) == files.outcomes(EVENT)
    assert sum(game.played for game in read.games) == sum(game.played for game in EVENT.games)


def test_trf_games_of_under_one_move_are_not_rated():
    two = Tournament(EVENT.players[:2], (Game("1", "2", "1:0", 1),), files.END)
    text = files.trf(two).replace("2 w 1", "2 w W").replace("1 b 0", "1 b l")
    assert not formats.read(text).tournament.games[0].played


def test_trf_without_german_lines_has_no_dwz():
    text = files.trf(EVENT).replace("\nGER ", "\nFRA ")
    assert all(player.dwz_unknown for player in formats.read(text).tournament.players)


@pytest.mark.parametrize(
    ("start", "end", "expected", "remarks"),
    [
        ("24/09/2010", "02/10/2010", date(2010, 10, 2), 0),
        ("09/24/2010", "10/02/2010", date(2010, 10, 2), 0),
        ("", "02/10/2010", date(2010, 10, 2), 1),
        ("", "28. 07. 2005", date(2005, 7, 28), 0),
        ("", "May 29, 2020", date(2020, 5, 29), 0),
        ("", "3. März 2026", date(2026, 3, 3), 0),
        ("", "soon", None, 1),
    ],
)
def test_trf_dates(start, end, expected, remarks):
    found = formats.read(files.trf(EVENT).replace("052 2026/12/01", f"042 {start}\n052 {end}"))
    assert (found.tournament.end, len(found.problems)) == (expected, remarks)


def test_pgn_results_without_moves_are_likely_forfeits():
    read = formats.read(files.pgn(EVENT).encode("latin-1")).tournament
    assert ratings(read) == ratings(EVENT)
    assert [game.played for game in read.games] == [g.played for g in EVENT.games if g.black]
    assert any(game.unplayed for game in read.games)
    only_tags = formats.read(files.pgn(EVENT).replace("1. e4 {a [White] note} e5 2. Nf3", ""))
    assert all(game.played for game in only_tags.tournament.games)


def test_xml_has_no_dwz_and_keeps_one_result_per_side():
    event = replace(EVENT, games=(*EVENT.games, Game("1", "2", "0:-", 6), Game("3", "4", "½:0", 6)))
    read = formats.read(files.xml(event).encode()).tournament
    assert (read.games, read.end) == (event.games, event.end)
    assert all(player.dwz_unknown for player in read.players)
    computer = files.xml(event).replace("Müller", "###COMPUTER###")
    assert formats.read(computer).tournament.players[0].computer
    with pytest.raises(InputError, match="entities"):
        formats.read('<!DOCTYPE a [<!ENTITY b "c">]><DSB_DWZ_TournamentReport/>')


def test_saved_file_is_lossless():
    full = Player(
        *(
            "A",
            "MÃ¼ller <b>=1+1\u00a0– x",
            1850,
            12,
            1986,
            1902,
            (CarriedGame(1500, 0.5, date(2025, 11, 2)),),
        ),
        *(True, True, True, "Team", "Club", 1700, 20, True, "NU1", "7", "12345", "67"),
    )
    games = (Game("A", "B", "0:-", 1, True, True), Game(None, "B", "-:+"), Game("B", "A"))
    event = Tournament((full, Player("B")), games, files.END, "Open", True, "TWZ")
    assert formats.read(saved.dumps(event)).tournament == event
    assert formats.read(saved.dumps(event).encode()).tournament == event


VERSION_1 = """{"format": "pydwz", "version": 1, "name": "Open", "end": "2026-07-19",
 "players": [{"id": "A", "name": "Adler, Mia", "dwz": 1800, "index": 20, "born": 1980},
             {"id": "B", "dwz": 1800, "index": 20, "born": 1980},
             {"id": "C", "carried": [{"rating": 1500, "score": 0.5, "end": "2025-11-02"}]}],
 "games": [{"round": 1, "white": "A", "black": "B", "result": "0:-"}]}"""


def test_version_1_opens_and_rates_each_side_on_its_own():
    players = dwz.evaluate(formats.read(VERSION_1).tournament).players
    assert [result.new for result in players.values()] == [1786, 1800, None]
    assert players["C"].carried == (CarriedGame(1500, 0.5, date(2025, 11, 2)),)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ('"id": "B", ', "", r'players\[1\].*"id" is missing'),
        ('"born": 1980},', '"born": [1]},', r'players\[0\].*"born"'),
        ('"0:-"', '"1:1"', r"games\[0\].*1:1"),
        ('"black": "B"', '"black": "Z"', "unknown player Z"),
        ('"2026-07-19"', '"07/06/2026"', '"end"'),
        ("}]}", "}]", "damaged"),
    ],
)
def test_a_bad_saved_file_names_the_place(old, new, message):
    with pytest.raises(InputError, match=message):
        formats.read(VERSION_1.replace(old, new))


def test_a_misspelt_field_is_reported():
    assert "birth" in str(formats.read(VERSION_1.replace("born", "birth")).problems[0])


@pytest.mark.parametrize("blank", ["", "0", "-", "?", "–", "Restp."])
def test_a_blank_rating_means_unrated(blank):
    table = f"Nr;Name;DWZ;Elo;1;2\n1;Adler;{blank};{blank};*;1\n2;Brandt;1.700;1800;0;*"
    players = formats.read(table).tournament.players
    assert [(p.dwz, p.elo) for p in players] == [(None, None), (1700, 1800)]


@pytest.mark.parametrize(
    ("cell", "year"),
    [("1978", 1978), ("1969.12.06", 1969), ("19860101", 1986), ("24122011", 2011), ("010112", 2012),
     ("010160", 1960), ("000000", None), ("0000/00/00", None), ("6.12.1969", 1969)],
)  # fmt: skip
def test_years_of_birth(cell, year):
    assert cells.birth_year(cell, 2026) == year


def test_an_archive_is_unpacked_and_names_what_it_skips():
    found = formats.read(zipped({"a/open.swt": FILES["event.swt"], "readme.txt": "Hallo"}))
    assert files.outcomes(found.tournament) == files.outcomes(EVENT)
    assert "readme.txt" in str(found.problems[0])


def test_limits_are_refused():
    with pytest.raises(InputError, match="50 MB"):
        formats.read(zipped({"spieler.csv": bytes(50_000_001)}))
    with pytest.raises(InputError, match="50 MB"):
        formats.read(bytes(50_000_001))
    with pytest.raises(InputError, match="20000"):
        formats.read("Nr;Name;DWZ;1\n" + "1;A;1500;2w1\n" * 20_001)
    with pytest.raises(InputError, match="20000"):
        formats.read(json.dumps({"format": "pydwz", "version": 1, "players": [{}] * 20_001}))


@pytest.mark.parametrize(
    ("content", "needed"),
    [
        (FILES["event.swt"], set()),
        (files.html(files.progress(EVENT)), set()),
        (FILES["progress.xlsx"], {"openpyxl"}),
        (FILES["event.swi"], {"charset_normalizer"}),
        (zipped({"a.pgn": files.pgn(EVENT).encode("utf-16")}), {"charset_normalizer"}),
    ],
    ids=["swt", "paste", "xlsx", "swi", "zip"],
)
def test_only_the_announced_libraries_are_imported(content, needed):
    assert formats.libraries([formats.Source("", content)]) == needed
    script = (
        f"import sys; from pydwz import formats; formats.read({content!r}); "
        "print(*{'openpyxl', 'charset_normalizer'} & sys.modules.keys())"
    )
    run = subprocess.run(
        [sys.executable, "-"], input=script.encode(), capture_output=True, cwd=ROOT, check=True
    )
    assert set(run.stdout.decode().split()) == needed
