"""What clubs type themselves, read from end to end."""

import json
from pathlib import Path

import pytest

from pydwz import formats
from pydwz.cli import main
from pydwz.club.team_table import team_table
from pydwz.model import Fixture, Plan
from pydwz.notation.account import QuestionError

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
GAMES = "Runde;Weiß;DWZ;Schwarz;DWZ;Ergebnis\n"
LEAGUE = "Runde;Heim;Gast;Brett;Heimspieler;DWZ;Gastspieler;DWZ;Ergebnis\n"
ROUNDS = "Nr;Name;DWZ;R1;R2\n1;Adler;1600;{};{}\n2;Brandt;1750;{};\n3;Claus;1500;;{}"


def scores(*sources, **options):
    """Each player's DWZ, and his half points in each game."""
    event = formats.read(*sources, **options).tournament
    found = {player.id: (player.name, player.dwz, []) for player in event.players}
    for game in event.games:
        for id_, score in zip((game.white, game.black), game.scores, strict=True):
            if game.played:
                found[id_][2].append(score.halves)
    return sorted(found.values())


def problems(*sources):
    return " ".join(map(str, formats.read(*sources).problems))


@pytest.mark.parametrize(
    "table",
    [
        ROUNDS.format("W2", "D3", "L1", "D1"),
        ROUNDS.format("W2 (w)", "D3 (b)", "L1 (b)", "D1 (w)"),
        ROUNDS.format("S2", "R3", "N1", "R1"),
        ROUNDS.format("+2", "=3", "-1", "=1"),
        ROUNDS.format("+W2", "=B3", "-B1", "=W1"),
        "No Name DWZ R1 R2\n1 Adler 1600 W2 D3\n2 Brandt 1750 L1 B\n3 Claus 1500 U D1",
        "Nr;Name;DWZ;1;2;3\n1;Adler;1600;x;1;½\n2;Brandt;1750;;x;\n3;Claus;1500;;;x",
        "Nr;Name;DWZ (Stand 1.9.);1;2;3\n1;Adler;1600;x\n2;Brandt;1750;0;x\n3;Claus;1500;½;;x",
        ";DWZ;Adler;Brandt;Claus\nAdler;1600;;1;0,5\nBrandt;1750;0;;\nClaus;1500;0,5;;",
        "Weiß;DWZ;Schwarz;DWZ;Sieger\nBrandt;1750;Adler;1600;Adler\nClaus;1500;Adler;1600;Remis",
        "Weiß;DWZ;Schwarz;DWZ;Pkt W;Pkt S\nAdler;1600;Brandt;1750;1;0\nClaus;1500;Adler;1600;½;½",
        "Spieler A;DWZ A;Spieler B;DWZ B;Ausgang\nAdler;1600;Brandt;1750;1-0 n. Z.\n"
        "Claus;1500;Adler;1600;remis",
        "Weiß;Schwarz;Ergebnis\nBrandt (DWZ 1750);Adler (DWZ 1600);Schwarz gewinnt\n"
        "Claus (DWZ 1500);Adler;½",
    ],
)
def test_one_event_in_many_spellings(table):
    assert scores(table) == [("Adler", 1600, [2, 1]), ("Brandt", 1750, [0]), ("Claus", 1500, [1])]


def test_a_cross_table_that_lacks_one_cell_is_no_half_table():
    table = "Nr;Name;DWZ;1;2;3\n1;Adler;1600;x;1;½\n2;Brandt;1750;0;x;1\n3;Claus;1500;;0;x"
    with pytest.raises(ValueError, match="Contradiction"):
        formats.read(table)


def test_a_line_of_a_report_may_say_that_there_is_no_dwz():
    assert scores("Adler (DWZ 1600) - Dorn (ohne DWZ) 1:0") == [
        ("Adler", 1600, [2]),
        ("Dorn", None, [0]),
    ]


def test_a_sheet_names_its_owner_in_its_title():
    sheet = "Partien von Mia Adler (DWZ 1600)\nGegner;DWZ;Ergebnis\nBrandt;1750;1"
    assert ("Mia Adler", 1600, [2]) in scores(sheet)


def test_rounds_in_other_digits():
    table = GAMES + "1E+00;Adler;1600;Brandt;1750;1:0\n\uff12;Adler;1600;Brandt;1750;1:0"
    assert [game.round for game in formats.read(table).tournament.games] == [1, 2]


def as_pgn(*rows):
    tags = ("Round", "White", "WhiteDWZ", "Black", "BlackDWZ", "Result")
    games = (zip(tags, row.split(";"), strict=True) for row in rows)
    return ["".join("".join(f'[{t} "{v}"]\n' for t, v in g) + "\n1. e4 *\n\n" for g in games)]


@pytest.mark.parametrize(
    "write",
    [lambda *rows: [GAMES + "\n".join(rows)], lambda *rows: [GAMES + row for row in rows], as_pgn],
)
def test_one_rule_for_namesakes(write):
    def sources(dwz):
        return write("1;Adler;1600;Brandt;1750;1-0", f"2;Claus;1500;Adler;{dwz};0-1")

    assert scores(*sources(1700))[0] == ("Adler", 1600, [2, 2])
    assert "Adler" in problems(*sources(1700))
    with pytest.raises(QuestionError, match="1701 here but 1600") as asked:
        formats.read(*sources(1701))
    key = asked.value.key
    assert scores(*sources(1900), answers={key: "first"})[0] == ("Adler", 1600, [2, 2])
    assert scores(*sources(1900), answers={key: "last"})[0] == ("Adler", 1900, [2, 2])
    assert len(scores(*sources(1900), answers={key: "two"})) == 4


def test_a_mistyped_name_is_asked_about():
    first = GAMES + "1;Adler, Mia;1600;Brandt, Tom;1750;1:0\n"
    mistyped = first + "2;Brand, Tom;1750;M. Adler;1600;1:0"
    with pytest.raises(QuestionError, match=r"line 3.*Who in the event is Brand, Tom"):
        formats.read(mistyped)
    assert [len(scores(mistyped, answers={"player": c})) for c in ("first", "two")] == [2, 4]
    assert not problems(first + "2;Brandt, Ute;1750;Adler, Max;1600;1:0")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Viel Spaß beim Nachspielen", ""),
        ("Am Freitag haben wir wieder gespielt", ""),
        ("Unser Vereinspokal 2026 ist entschieden", "Vereinspokal 2026"),
        ("Offene bayerische Meisterschaft U12", "Offene bayerische Meisterschaft U12"),
        ("König von Ulm", "König von Ulm"),
    ],
)
def test_a_sentence_is_no_name(line, name):
    assert formats.read(f"{line}\n{GAMES}1;Adler;1600;Brandt;1750;1:0").tournament.name == name


def test_untitled_tables_with_other_games_are_not_joined_in_silence():
    table = "Nr;Name;DWZ;1;2\n1;Adler;1600;*;{}\n2;{};1750;{};*"
    first = table.format(1, "Brandt", 0)
    with pytest.raises(QuestionError, match="several events"):
        formats.read(first, table.format(0, "Claus", 1))
    assert len(scores(first, table.format(0, "Claus", 1), answers={"event": "all"})) == 3
    assert len(scores(first, first)) == 2
    with pytest.raises(ValueError, match="contradict each other"):
        formats.read(first, table.format(0, "Brandt", 1), answers={"event": "all"})


def test_a_team_is_one_in_every_spelling_and_a_bare_row_is_a_fixture():
    first = LEAGUE + "1;SC Ulm 2;Au;1;Adler;1600;Brandt;1750;1:0\n2;Au 1;Berg"
    second = LEAGUE + "3;Berg;SC ULM II;1;Claus;1500;Adler;1600;1:0"
    assert formats.read(first, second).tournament.fixtures == (
        Fixture("SC Ulm 2", "Au", 1),
        Fixture("Au", "Berg", 2),
        Fixture("Berg", "SC Ulm 2", 3),
    )


@pytest.mark.parametrize("command", ["rate", "club"])
def test_an_answer_that_nothing_asks_for_is_named(command, tmp_path, capsys):
    path = tmp_path / "runde.csv"
    path.write_text("Schwarz;DWZ;Weiß;DWZ;Ergebnis\nAdler;1600;Brandt;1750;1:0", encoding="utf-8")
    answers = ["--answer", "black-first=first", "--answer", "evnet=2"]
    assert main([command, str(path), "--json", *answers]) == 0
    unasked = [p for p in json.loads(capsys.readouterr().out)["problems"] if "no effect" in p]
    assert [problem.split()[1] for problem in unasked] == ["evnet"]


def team_trf(*records):
    rounds = ["   3 w 1", "   4 b =", "   1 b 0", "   2 w =", "0000 - -", "0000 - -"]
    lines = [f"001 {n:4}      {'Spieler ' + str(n):75}  {r}" for n, r in enumerate(rounds, 1)]
    teams = enumerate(("Ulm", "Au", "Berg"), 1)
    lines += [f"310 {n:3} {name:65}{2 * n - 1:4} {2 * n:4}" for n, name in teams]
    return "\n".join(["012 Liga", *lines, *records])


def test_a_trf_has_byes_and_forfeited_matches():
    text = team_trf("320  1    1.0   3", "330 -+   2   1   3", "240 F   2    2")
    rows = team_table(formats.read(text).tournament, Plan()).rows
    assert {row.team: (row.match_points, row.board_points) for row in rows} == {
        "Ulm": (2, 1.5),
        "Au": (2, 2.5),
        "Berg": (3, 3),
    }
    with pytest.raises(ValueError, match="no known round, team"):
        formats.read(team_trf("330 +-   2   1   9"))


@pytest.mark.skipif(not SAMPLES.exists(), reason="needs the samples")
def test_fides_team_example_has_the_points_that_it_prints():
    text = (SAMPLES / "team-trf25.trf").read_text(encoding="utf-8")
    teams = (row for row in text.split("\n") if row.startswith("310"))
    printed = {row[8:40].strip(): (float(row[54:60]), float(row[61:67])) for row in teams}
    rows = team_table(formats.read(text).tournament, Plan()).rows
    assert {row.team: (row.match_points, row.board_points) for row in rows} == printed


@pytest.mark.parametrize(
    "table",
    [
        "Weiß;Schwarz;Ergebnis;kampflos\nAdler;Brandt;1:0;x\nAdler;Claus;1:0;",
        "Weiß;Schwarz;Ergebnis;Notiz\nAdler;Brandt;1:0;Brandt nicht erschienen\nAdler;Claus;1:0;",
        "Weiß;Schwarz;Ergebnis\nAdler;Brandt;1:0*\nAdler;Claus;1:0**\n* kampflos\n** verlegt",
        "Weiß;Schwarz;Sieger;Bemerkung\nAdler;Brandt;Adler;kampflos\nAdler;Claus;Adler;",
        "Runde;Gegner;DWZ;Ergebnis;Bemerkung\n1;Brandt;1750;1;kampflos\n2;Claus;1620;1;",
    ],
)
def test_a_forfeit_that_is_noted_beside_the_result(table):
    assert [game.result for game in formats.read(table).tournament.games] == ["+:-", "1:0"]


def test_a_star_without_a_footnote_is_named():
    assert "line 2" in problems(GAMES + "1;Adler;1600;Brandt;1750;1:0*")


def test_teams_that_are_called_like_headings():
    table = "Brett;Team A;DWZ;Team B;DWZ;Ergebnis\n1;Adler;1600;Brandt;1750;1:0"
    assert scores(table) == [("Adler", 1600, [2]), ("Brandt", 1750, [0])]


@pytest.mark.parametrize("first", ["sep=;", "```csv"])
def test_what_programs_add_changes_nothing(first):
    event = formats.read(f"{first}\n{LEAGUE}1.0;Ulm;Au;3.0;Adler;1600;Brandt;1750;1:0").tournament
    assert (event.name, event.games[0].round, event.games[0].board) == ("", 1, 3)
