"""Invented names in layouts that clubs really use. Each file stands for a kind."""

from datetime import date
from pathlib import Path

import pytest

from pydwz import dwz, formats
from pydwz.notation.account import QuestionError, Reason
from pydwz.text import InputError

FOLDER = Path(__file__).parent / "more_inputs"
END = date(2026, 12, 1)


def parsed(content, **answers):
    return formats.parse([formats.Source("", content)], answers)


def event_in(content, **answers):
    (reading,) = parsed(content, **answers).readings
    return reading.tournament


def event_of(name):
    return event_in((FOLDER / name).read_bytes())


def games_of(event):
    names = {player.id: player.name for player in event.players}
    return [(g.round, names.get(g.white), names.get(g.black), g.result) for g in event.games]


def question_of(content, **answers):
    with pytest.raises(QuestionError) as raised:
        parsed(content, **answers)
    return raised.value


@pytest.mark.parametrize(
    ("name", "players", "played", "teams"),
    [
        ("round-and-teams-colon.tsv", 12, 10, 6),
        ("round-and-teams-dashes.tsv", 12, 10, 6),
        ("reports-under-round.tsv", 8, 8, 4),
        ("lone-half-lines.txt", 6, 3, 0),
        ("one-move.pgn", 4, 1, 0),
        ("league-round-no-header.tsv", 12, 6, 4),
        ("roster-beside-matches.html", 7, 4, 3),
        ("footer-row-as-name.html", 8, 4, 0),
        ("colon-cells.tsv", 4, 4, 0),
        ("hyphen-without-spaces.txt", 6, 3, 0),
        ("points-in-brackets.txt", 6, 3, 0),
        ("swiss-chess-pairings-no-header.tsv", 5, 2, 0),
        ("pending-without-header.html", 5, 3, 0),
        ("cup-paarung-heading.html", 4, 2, 0),
    ],
)
def test_players_games_and_teams(name, players, played, teams):
    event = event_of(name)
    assert (len(event.players), sum(game.played for game in event.games)) == (players, played)
    assert len(event.teams()) == teams


@pytest.mark.parametrize("name", ["round-and-teams-colon.tsv", "round-and-teams-dashes.tsv"])
def test_one_heading_gives_round_teams_and_score(name):
    event = formats.read_files(FOLDER / name, end=END).tournament
    second = event.fixtures[1]
    assert (second.home, second.away, second.round) == ("Erlau", "SC Auental", 2)
    assert second.score == (1, 3)
    (brandt,) = (player.id for player in event.players if player.name == "Brandt")
    assert dwz.evaluate(event).players[brandt].new == 1476


def test_a_round_holds_until_the_next():
    fixtures = event_of("reports-under-round.tsv").fixtures
    assert [(f.round, f.date.day) for f in fixtures] == [(1, 20), (1, 20), (2, 11), (2, 11)]
    assert {game.round for game in event_of("round-far-above.md").games} == {2}


TABLE = "Weiß;Schwarz;Ergebnis\n{};1:0\n"


@pytest.mark.parametrize(
    ("between", "round_"),
    [
        ("Zum Ergebnisdienst", 2),
        ("Gruppe B", 2),
        ("Nachholpartien", None),
        ("Letzte Runde", None),
        ("Pokal 2026", None),
        ("Pokal, 3. und 4. Runde", None),
        ("3. Runde\nIn der 2. Runde gab es viele Remisen", 3),
        ("3. Runde\nRunde 1\nRunde 2\nRunde 3\nRunde 4", 3),
    ],
)
def test_what_ends_a_round(between, round_):
    text = f"Open 2026\n2. Runde\n{TABLE.format('Adler;Brandt')}{between}\n"
    readings = parsed(text + TABLE.format("Cramer;Dorn")).readings
    assert readings[-1].tournament.games[-1].round == round_


def test_cells_and_lines_in_other_spellings():
    points = {}
    for _, white, black, result in games_of(event_of("colon-cells.tsv")):
        for name, score in zip((white, black), result.split(":"), strict=True):
            points[name[0]] = points.get(name[0], 0) + "0½1".index(score) / 2
    assert points == {"A": 2, "B": 0.5, "C": 0, "D": 1.5}
    assert [game.result for game in event_of("lone-half-lines.txt").games] == ["½:½", "0:1", "½:½"]
    dorn = event_of("dash-in-brackets.txt").players[-1]
    assert (dorn.name, dorn.rating) == ("Dorn", None)
    assert not any(player.rating for player in event_of("points-in-brackets.txt").players)
    assert games_of(event_of("swiss-chess-pairings-no-header.tsv"))[-1][2:] == (None, "+:-")
    assert (2, "Brandt", "Cramer", None) in games_of(event_of("pending-without-header.html"))


def test_points_behind_names_make_no_new_players():
    text = "Runde;Weiß;Schwarz;Ergebnis\n1;Adler (0);Brandt (0);1:0\n2;Brandt (0);Adler (1);0:1"
    assert [player.name for player in event_in(text).players] == ["Adler", "Brandt"]


def test_a_line_without_a_result_is_a_game_to_come():
    text = (
        "Herbst - Open\nRunde 1\nAdler - Brandt 1:0\nRunde 2\nCramer - Adler\nDorn - Falk verlegt"
    )
    assert games_of(event_in(text))[1:] == [(2, "Cramer", "Adler", None), (2, "Dorn", "Falk", None)]


def test_two_hyphens_leave_the_names_open():
    assert question_of("Adler-Brandt 1:0\nMeier-Lang-Dorn 0:1").key.startswith("lines")


def test_a_placeholder_is_no_person():
    event = event_in("Weiß;Schwarz;Ergebnis\nAdler;No Player;1:0\nCramer;Dorn;0:1")
    assert [player.name for player in event.players] == ["Adler", "Cramer", "Dorn"]


def test_the_list_for_dos():
    (listed,) = parsed((FOLDER / "spieler.txt").read_bytes()).lists
    assert len(listed) == 3
    table = "Weiß;Schwarz;Ergebnis\nAdler, Mia;Dörr, Dana;1:0"
    adler, doerr = formats.read(table, (FOLDER / "spieler.txt").read_bytes()).tournament.players
    assert (adler.dwz, adler.index, adler.born) == (1650, 4, 2012)
    assert (doerr.dwz, doerr.dwz_unknown, doerr.born) == (None, False, 2014)


def test_a_column_of_years_is_read_or_asked_about():
    event = formats.read_files(FOLDER / "born-abbreviated.csv", end=END).tournament
    assert dwz.evaluate(event).players["1"].new == 1674
    text = (FOLDER / "born-abbreviated.csv").read_text(encoding="utf-8").replace("Jahrg.", "Né")
    assert "column 4" in question_of(text).text.en


def test_a_year_in_a_name_beside_a_rating():
    adler = event_of("year-in-name.csv").players[0]
    assert (adler.name, adler.born, adler.dwz) == ("Adler, Mia", 2014, 1857)
    text = "Weiß;DWZ;Schwarz;DWZ;Ergebnis\nAdler (2014);1857;Claus (1620);1500;1:0"
    assert [(p.name, p.born) for p in event_in(text).players] == [("Adler", None), ("Claus", None)]
    pgn = '[White "Adler, Mia (2014)"]\n[Black "Claus"]\n[Result "1-0"]\n1-0'
    assert (event_in(pgn).players[0].name, event_in(pgn).players[0].born) == ("Adler, Mia", 2014)


@pytest.mark.parametrize(
    "text",
    [
        "Weiß;Schwarz;Ergebnis\nKoch, Ida 2012;Adler, Mia (2014);1:0",
        "Koch, Ida (2012) - Adler, Mia (2014) 1:0",
        "Nr;Name;1;2\n1;Koch, Ida 2012;*;1\n2;Adler, Mia 2014;0;*",
    ],
)
def test_one_question_tells_years_from_ratings(text):
    key = question_of(text).key
    for answer, told in (("born", (2012, None)), ("rating", (None, 2012))):
        koch, adler = event_in(text, **{key: answer}).players
        assert (koch.name, adler.name) == ("Koch, Ida", "Adler, Mia")
        assert (koch.born, koch.rating) == told
    assert event_in(text.replace("2014", "1614")).players[0].rating == 2012


def test_a_table_without_opponents_is_set_aside_by_name():
    (reading,) = parsed((FOLDER / "roster-beside-matches.html").read_bytes()).readings
    (aside,) = (each for each in reading.set_aside if each.place.en.startswith("table 1"))
    assert aside.reason is Reason.UNREAD
    assert "names no opponents" in reading.problems[0].en


def test_a_faulty_table_among_others_is_asked_about():
    faulty = "2. Runde\nWeiß;Schwarz;Ergebnis\nAdler;Cramer;1:7x\n"
    text = f"1. Runde\n{TABLE.format('Adler;Brandt')}{faulty}3. Runde\n{TABLE.format('Dorn;Adler')}"
    question = question_of(text)
    assert "1:7x" in question.text.en
    (reading,) = parsed(text, **{question.key: "skip"}).readings
    assert [game.round for game in reading.tournament.games] == [1, 3]
    assert "left out" in reading.problems[0].en
    with pytest.raises(InputError) as raised:
        parsed(faulty)
    assert not isinstance(raised.value, QuestionError)


def test_a_series_is_two_events():
    events = formats.read_events((FOLDER / "series-of-cross-tables.html").read_bytes())
    assert [len(event.tournament.games) for event in events] == [3, 3]


def test_an_initial_makes_no_name_alike():
    assert not formats.read_files(FOLDER / "false-like-initial.tsv").problems


def test_no_line_of_games_is_said_to_be_a_header():
    assert not formats.read_files(FOLDER / "lone-half-lines.txt").set_aside


def test_only_a_source_states_the_end():
    games = "Datum;Weiß;Schwarz;Ergebnis\n4.10.2026;Adler;Brandt;1:0"
    assert not event_in(games).plan.end_stated
    assert event_in(f"Open, 2.-4.10.2026\n{games}").plan.end_stated


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("Herbst 2026\nPaarungsliste der 2. Runde", "Herbst 2026"),
        ("Aufstellungen und Einzelergebnisse:", ""),
        ("3. und 4. Runde der Oberliga", "Oberliga"),
        ("Ulm 3 - Au 1 (1 - 3)", ""),
        ("Halbfinale", ""),
    ],
)
def test_words_about_the_table_are_no_name(lines, name):
    assert event_in(f"{lines}\n{TABLE.format('Adler;Brandt')}").name == name


def test_a_report_without_boards_or_ratings():
    event = event_in("Ulm 1;Ulm 2;Ergebnis\nJonas;Mia;0,5:0,5\nRobin;Ben;1:0")
    assert [player.team for player in event.players] == ["Ulm 1", "Ulm 2"] * 2


@pytest.mark.parametrize("path", ["a/path.csv", "C:\\Schach\\Open 2026.SWT", "export/", Path("a")])
def test_a_path_in_place_of_a_text_points_to_read_files(path):
    with pytest.raises(InputError, match="read_files"):
        formats.read(path)


@pytest.mark.parametrize("none", ["?", "o. DWZ", "k.A.", " - ", ""])
@pytest.mark.parametrize("layout", ["Weiß;Schwarz;Ergebnis\n{};{};1:0", "{} - {} 1:0"])
def test_no_rating_in_brackets(layout, none):
    event = event_in(layout.format("Adler (1700)", f"Dorn ({none})"))
    assert [(p.name, p.rating) for p in event.players] == [("Adler", 1700), ("Dorn", None)]


def test_both_names_in_one_cell_without_a_header():
    text = "Adler – Brandt | 1 – 0 |\nCramer – Dorn | 0 – 1 |\nBlitzturnier\n1. | Dorn | 6 aus 7"
    assert games_of(event_in(text)) == [
        *((None, "Adler", "Brandt", "1:0"), (None, "Cramer", "Dorn", "0:1"))
    ]


def test_a_table_that_lost_its_blanks_does_not_refuse_the_next():
    text = (
        "Nr. Teilnehmer TWZ 1 2 3 Punkte\n"
        "1. Adler, Mia 1700 ** 1 1.0\n2. Brandt, Ole 1600 0 ** 0.0\n"
        "Nr. Teilnehmer NWZ 1 2 Punkte\n"
        "1. Adler, Mia 1700 2w/1 + 2.0\n2. Brandt, Ole 1600 1s/0 + 1.0"
    )
    question = question_of(text)
    assert "empty cells were lost" in question.text.en
    assert games_of(event_in(text, **{question.key: "skip"}))[0][1:] == (
        "Adler, Mia",
        "Brandt, Ole",
        "1:0",
    )


def test_two_events_without_a_header():
    readings = parsed("Open\n1;Adler;Brandt;1:0\nPokal\n1;Cramer;Dorn;0:1").readings
    assert [reading.tournament.name for reading in readings] == ["Open", "Pokal"]
