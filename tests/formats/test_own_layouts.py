"""Layouts and slips of tables that no program wrote."""

import io

import openpyxl
import pytest

from pydwz import formats
from pydwz.cli import main
from pydwz.notation.account import QuestionError
from pydwz.text import InputError

GAMES = "Runde;Weiß;DWZ;Schwarz;DWZ;Ergebnis\n1;Kraus;1712;Otto;1544;1-0\n"
CROSS = "Nr;Name;DWZ;1;2\n1;Kraus;1712;X;1\n2;Otto;1544;0;X\n"
OTHERS = "Nr;Name;DWZ;1;2\n1;Lind;1893;X;½\n2;Vogt;1388;½;X\n"
RATINGS = {"Kraus": 1712, "Otto": 1544, "Lind": 1893, "Vogt": 1388}


def played(*sources, **answers):
    """Each game as its winner's and its loser's initial; a draw in small letters."""
    event = formats.read(*sources, answers=answers).tournament
    assert all((p.dwz or p.rating) == RATINGS[p.name] for p in event.players)
    initial = {player.id: player.name[0] for player in event.players}
    found = []
    for game in (game for game in event.games if game.played):
        pair = initial[game.white] + initial[game.black]
        found.append(
            {"1:0": pair, "0:1": pair[::-1]}.get(game.result, "".join(sorted(pair.lower())))
        )
    return " ".join(sorted(found))


def problems(*sources):
    return " ".join(map(str, formats.read(*sources).problems))


@pytest.mark.parametrize(
    ("table", "games"),
    [
        (
            "Nr;Name;DWZ;Gegner 1;Erg 1;Gegner 2;Erg 2;Punkte / 1;Kraus;1712;2;1;3;0,5;1,5 / "
            "2;Otto;1544;1;0;frei;+;1 / 3;Lind;1893;;;1;0,5;0,5",
            "KO kl",
        ),
        (
            "Nr;Name;DWZ;Farbe;Gegner;Erg;Farbe;Gegner;Erg / 3;Kraus;1712;w;Otto;1;s;Lind;½ / "
            "1;Otto;1544;s;Kraus;0;;spielfrei;1 / 2;Lind;1893;;;;w;Kraus;remis",
            "KO kl",
        ),
        (
            "Nr;Name;DWZ;1;2 / 1;Kraus;1712;w2 1;s3 ½ / 2;Otto;1544;s1 0 / 3;Lind;1893;;w1 ½",
            "KO kl",
        ),
        ("Nr;Name;DWZ;1 / 1;Kraus;1712;2w (1) / 2;Otto;1544;1s (0)", "KO"),
        ("Weiß \\ Schwarz;DWZ;Kraus;Otto / Kraus;1712;X;1-0 / Otto;1544;1-0;X", "KO OK"),
        ("WEISS \\ SCHWARZ\tDWZ\tKRAUS\tOTTO / Kraus\t1712\tX\t1 / Otto\t1544\t½\tX", "KO ko"),
        (
            "Name;DWZ;Erg 1;Gegner 1;Erg 2;Gegner 2 / Kraus;1712;1;2;0;2 / Otto;1544;0;1;1;1",
            "KO OK",
        ),
        ("Nr;Weiß/Schwarz;DWZ;1;2 / 2;Kraus;1712;1; / 1;Otto;1544;;½", "KO ko"),
        ("Nr;Name;DWZ;1;2 / 1;Kraus;1712;;S / 2;Otto;1544;N;", "KO"),
        ("Nr;Name;DWZ;1;2 / 1;Kraus;1712;♚;1w / 2;Otto;1544;0s;♚", "KO"),
        ("Nr;Name;DWZ;1a;1b;2a;2b / 1;Kraus;1712;-;-;1;½ / 2;Otto;1544;0;½;-;-", "KO ko"),
        (
            "Nr;Name;DWZ;1;2 / 1;Kraus;1712;X;1 / 1;Kraus;1712;X;½ / "
            "2;Otto;1544;0;X / 2;Otto;1544;½;X",
            "KO ko",
        ),
        (f"First leg / {CROSS} / Second leg / {CROSS}", "KO KO"),
        (f"{CROSS} / Rückspiele / {CROSS}", "KO KO"),
        (
            "Name;DWZ;1;2;Name;DWZ;1;2 / Kraus;1712;x;1;Lind;1893;x;½ / "
            "Otto;1544;0;x;Vogt;1388;½;x",
            "KO lv",
        ),
        ("Weiß - Schwarz;Ergebnis / Kraus (1712) - Otto (1544);1-0", "KO"),
        ("Weiß;Schwarz;Ergebnis / Kraus 1712;Otto 1544;1-0", "KO"),
        ("Kraus;1712;Otto;1544;1-0 / Lind;1893;Vogt;1388;1/2", "KO lv"),
        ("• Kraus (DWZ 1712) gegen Otto (DWZ 1544): 1-0", "KO"),
        ("SK Au;DWZ;SF Ulm;DWZ;2:0 / Kraus;1712;Otto;1544;1:0 / Lind;1893;Vogt;1388;1:0", "KO LV"),
        ("Player;Player DWZ;Opponent;Opponent DWZ;Score / Kraus;1712;Otto;1544;1", "KO"),
        ("Name: Kraus / DWZ: 1712 / |Gegner|DWZ|Ergebnis| / |:-|:-|-:| / |Otto|1544|1|", "KO"),
        (f"{GAMES}1;Lind;1893;Vogt;1388;1-0 (w.o.)", "KO"),
        (f"{GAMES}2;Lind;1893;Kraus;k.A.;1-0", "KO LK"),
    ],
)
def test_layout(table, games):
    assert played(table.replace(" / ", "\n")) == games


def test_a_sheet_names_its_leg():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Rückrunde")):
        for row in CROSS.split():
            sheet.append(row.split(";"))
    book.save(file)
    assert played(file.getvalue()) == "KO KO"


def test_a_date_may_stand_for_the_round():
    days = (GAMES.replace("\n1;", f"\nFr, {day}.26;") for day in ("4.9", "9.10"))
    assert played(*days) == "KO KO"


@pytest.mark.parametrize(
    "table",
    [
        f"{GAMES}1;Otto;1544;Kraus;1712;0-1",
        "Weiß \\ Schwarz;DWZ;Kraus;Otto\nKraus;1712;X;1\nOtto;1544;0;X",
    ],
)
def test_a_mirror_image_may_be_the_same_game(table):
    with pytest.raises(QuestionError) as raised:
        played(table)
    assert played(table, **{raised.value.key: "once"}) == "KO"
    assert played(table, **{raised.value.key: "each"}) == "KO KO"


def test_doubtful_rounds_are_named():
    assert "game in this round already" in problems(f"{GAMES}1;Otto;1544;Kraus;1712;1-0")
    assert '"2?" is no round' in problems(f"{GAMES}2?;Lind;1893;Kraus;1712;1-0")
    assert not problems(f"{GAMES}Finale;Lind;1893;Kraus;1712;1-0")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (f'{GAMES}1;Lind;1893;"Vogt, Pia;1388;½-½', "line 3.*quotation mark"),
        ("Name;DWZ;Gegner 1;Gegner 2\nKraus;1712;2;2\nOtto;1544;1;1", "column 3"),
        (GAMES.replace("1-0", "01. Feb"), "is a date"),
        ("Name;DWZ;Gegner 1;Erg 1;Gegner 2;Erg 2\nKraus;1712;Oto;1\nOtto;1544;Kraus;0", '"Oto"'),
        ("Weiß/Schwarz;Kraus;Otto;Lind\nKraus;X;1;0\nOtto;½;X;1\nLind", "column|table"),
    ],
)
def test_the_cause_is_named(table, cause):
    with pytest.raises(InputError, match=cause):
        formats.read(table)


def test_a_missing_digit_is_not_blamed_on_the_old_scale(tmp_path, capsys):
    (tmp_path / "games").write_text(GAMES.replace("1712", "171"), "utf-8")
    with pytest.raises(SystemExit):
        main(["rate", str(tmp_path / "games"), "--end", "2026-12-01"])
    assert capsys.readouterr().err.endswith("Is DWZ 171 missing a digit? None is below 1100.\n")


def test_strangers_are_not_merged_in_silence():
    for whole in (OTHERS, f"Open 2026\n{OTHERS}"):
        with pytest.raises(QuestionError, match="several events"):
            formats.read(whole, GAMES)
    assert "side by side" in problems(GAMES, GAMES.replace("Kraus", "Au").replace("Otto", "Ei"))


def test_joined_groups_have_the_name_of_their_event():
    found = formats.read(f"Pokal 2026\nGruppe A\n{CROSS}Gruppe B\n{OTHERS}")
    assert found.tournament.name == "Pokal 2026"
