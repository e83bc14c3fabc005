import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pydwz import dwz, formats
from pydwz.cli import main
from pydwz.formats import dsb_report, saved
from pydwz.formats.dsb.earlier_report import earlier_report
from pydwz.model import RESULTS, Game, Player
from tests.club.random_events import all_play_all, field, swiss

SCHEMA = Path(__file__).parents[3] / "shared" / "samples" / "dsb-report-2.5.xsd"
DETAILS = dsb_report.Details("123e4567-e89b-42d3-a456-426614174000", "SW", "90+30", "Köln")
OPTIONS = ["--timecontrol", "90+30", "--location", "Köln", "--start", "1.10.2026"]


def awkward():
    """Every result, played and unplayed, a computer, and text and ids that XML cannot take."""
    event = field(6)
    players = (
        replace(event.players[0], name="<Ä&>\x01, Zoë", club_code="1", member_no="0", fide_id="x"),
        replace(event.players[1], club_code="C0327", member_no="0042", fide_id="46", elo=1900),
        replace(event.players[2], name="Anna Lena von der Au", dsb_id="NU1", club="SK A"),
        *event.players[3:],
        Player("machine", "Fritz", computer=True),
        Player("reserve"),
    )
    games = [Game("1", "machine", "1:0", 1), Game(None, "2", "-:½", 1), Game("3", None)]
    for round_, result in enumerate(RESULTS, 2):
        games += [Game("1", "2", result, round_), Game("3", "4", result, round_, unplayed=True)]
    return replace(event, players=players, games=tuple(games))


def without_rounds(event):
    games = sorted(event.games, key=lambda game: (game.white, game.black))
    return replace(event, games=tuple(replace(game, round=None) for game in games))


EVENTS = [awkward(), without_rounds(all_play_all(1, 10)), *(swiss(n, 15, 5) for n in range(6))]


def texts(document, tag):
    return [element.text for element in ElementTree.fromstring(document).iterfind(f".//{{*}}{tag}")]


@pytest.mark.skipif(not SCHEMA.exists(), reason="no schema")
def test_valid_against_the_schema():
    import xmlschema

    schema = xmlschema.XMLSchema(SCHEMA)
    details = replace(DETAILS, url="https://example.org", notes="Hinweis", age_class="U14")
    for event in EVENTS:
        assert not list(schema.iter_errors(dsb_report.write(event, details).decode()))


@pytest.mark.parametrize("event", EVENTS)
def test_it_reads_back_to_the_same_ratings(event):
    back = formats.read(dsb_report.write(event, DETAILS)).tournament
    # The report holds no DWZ: the DSB adds them.
    players = [
        replace(read, dwz=own.dwz, index=own.index, dwz_unknown=False)
        for read, own in zip(back.players, event.players, strict=False)
    ]
    ours, theirs = (
        [(result.new, result.games) for result in dwz.evaluate(e).players.values()]
        for e in (event, replace(back, players=tuple(players)))
    )
    assert theirs == ours[: len(theirs)] and len(theirs) >= len(ours) - 1
    assert (back.name, back.end) == (event.name, event.end)


def test_names_ids_and_remarks():
    document = dsb_report.write(awkward(), DETAILS)
    assert texts(document, "surname")[:3] == ["<Ä&>", "Spieler", "von der Au"]
    assert texts(document, "forename")[-1] == "###COMPUTER###"
    assert (texts(document, "vkz"), texts(document, "fideId")) == (["C0327"], ["46"])
    assert [(remark.field, remark.player) for remark in dsb_report.remarks(awkward())] == [
        ("club_code", None),
        ("club_code", "1"),
        ("member_no", "1"),
        ("fide_id", "1"),
        ("name", "3"),
        ("games", None),
    ]


def test_a_cross_table_gets_as_many_rounds_as_it_had():
    assert texts(dsb_report.write(EVENTS[1], DETAILS), "rounds") == ["9"]
    assert [remark.field for remark in dsb_report.remarks(EVENTS[1])] == ["club_code", "round"]


def test_everything_missing_is_listed_at_once():
    event = replace(
        field(2),
        name=" ",
        start=None,
        players=(Player("1", "Adler, Mia"), Player("2", born=2000)),
        games=(Game("1", "2", "1:0", tried=True), Game("2", "1")),
    )
    with pytest.raises(dsb_report.IncompleteReportError) as caught:
        dsb_report.write(event, dsb_report.Details())
    own = ["uuid", "name", "kind", "time_control", "start", "location"]
    assert [(f.field, f.player, f.game) for f in caught.value.findings] == [
        *((name, None, None) for name in own),
        ("born", "1", None),
        ("name", "2", None),
        ("result", None, 0),
        ("result", None, 1),
    ]


@pytest.mark.parametrize("data", [b"", b"<a/>", b"\xff\x00", b'<!DOCTYPE a [<!ENTITY b "c">]><a/>'])
def test_other_files_are_no_earlier_report(data):
    assert earlier_report(data) is None


def rate(folder, event, *options):
    (folder / "event.json").write_text(saved.dumps(event), encoding="utf-8")
    main(["rate", str(folder / "event.json"), "--xml", str(folder / "out.xml"), *options])
    return (folder / "out.xml").read_bytes()


def test_the_command_keeps_the_uuid_over_corrections(tmp_path):
    event = all_play_all(1, 6)
    first = rate(tmp_path, event, *OPTIONS)
    assert texts(first, "tournamentType") == ["SR"]
    corrected = rate(tmp_path, all_play_all(2, 6))
    assert corrected != first
    assert earlier_report(corrected) == earlier_report(first)
    main(["rate", str(tmp_path / "out.xml"), "--xml", str(tmp_path / "copy.xml")])
    assert (tmp_path / "copy.xml").read_bytes() == corrected
    (tmp_path / "out.xml").unlink()
    fresh = rate(tmp_path, event, *OPTIONS)
    assert texts(fresh, "tournamentUUID") != texts(first, "tournamentUUID")


def test_the_command_leaves_another_events_report_alone(tmp_path, capsys):
    event = all_play_all(1, 6)
    first = rate(tmp_path, event, *OPTIONS)
    others = tuple(replace(player, name=f"Gast, {player.id}") for player in event.players)
    with pytest.raises(SystemExit):
        rate(tmp_path, replace(event, players=others), *OPTIONS)
    assert "another event" in capsys.readouterr().err
    assert (tmp_path / "out.xml").read_bytes() == first


def test_the_command_names_the_options_that_are_missing(tmp_path, capsys):
    with pytest.raises(SystemExit):
        rate(tmp_path, all_play_all(1, 4), "--start", "1.10.2026")
    assert re.findall(r"--\w+", capsys.readouterr().err) == ["--timecontrol", "--location"]
    assert not (tmp_path / "out.xml").exists()


def test_the_reports_options_are_not_ignored_without_it(tmp_path, capsys):
    (tmp_path / "event.json").write_text(saved.dumps(all_play_all(1, 4)), encoding="utf-8")
    with pytest.raises(SystemExit):
        main(["rate", str(tmp_path / "event.json"), "--location", "Köln"])
    assert "--location needs --xml" in capsys.readouterr().err
