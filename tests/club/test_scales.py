"""One source is on one scale. The uplift turns 1400 into 1656, and 1500 into 1720."""

import json
from datetime import date
from pathlib import Path

import pytest

from pydwz import club as clubs
from pydwz import dwz
from pydwz.cli import main
from pydwz.club import Club, Figure
from pydwz.club.storage.version_1 import with_typed_starts_pinned
from pydwz.dwz import Scale
from pydwz.formats import saved
from pydwz.model import Game, Player, Tournament
from pydwz.notation.account import QuestionError
from pydwz.notation.link import from_link
from pydwz.text import ENGLISH
from pydwz.ui.club.open_ratings import OpenRatings
from pydwz.ui.kit.templates import macros
from tests.club.clubs import TODAY, course, duel, entered, imported, now, only, previewed

CASES = Path(__file__).parents[1] / "cases/club"
BEFORE, SPANNING = (
    (CASES / f"scale-{name}.csv").read_text("utf-8") for name in ("before", "spanning")
)


def today_of(club):
    return {row["name"].split(",")[0]: row["now"] for row in club.records(TODAY)}


def answered(preview, choice):
    (question,) = preview.open_questions
    return preview.answered(question.key, choice).result


def page(club, event):
    show, open_ = macros("club/ratings.html", ENGLISH), OpenRatings(club, event, TODAY)
    return " ".join(f"{show.questions(None, event, open_)}{show.scale(event, open_)}".split())


def draws(name, start, end, **ratings):
    """A file in which the first player draws with each of the others."""
    players = tuple(Player(n, f"{n}, {n[0]}elix", value) for n, value in ratings.items())
    games = tuple(Game(players[0].id, other.id, "½:½", n) for n, other in enumerate(players[1:], 1))
    start, end = (day and date.fromisoformat(day) for day in (start, end))
    return Tournament(players, games, end, name, start=start)


def test_carried_games_cross_the_reform_in_either_order(capsys):
    for names in (("may", "july"), ("july", "may")):
        assert main(["club", *(str(CASES / f"carried-{n}.csv") for n in names), "--json"]) == 0
        people = json.loads(capsys.readouterr().out)["people"]
        assert [person["new"] for person in people if person["name"] == "Kind, Kai"] == [1310]


def test_known_old_figures_settle_it_and_that_is_stored():
    club = imported(imported(Club(), BEFORE), SPANNING)
    assert today_of(club) == {"Alt": 1656, "Bauer": 1656, "Celik": 1656}
    may = next(event for event in club.events.values() if "Stadt" in event.tournament.name)
    reopened = clubs.loads(clubs.dumps(clubs.delete_event(club, may.id)))
    assert set(today_of(reopened).values()) == {1656}
    assert previewed(club, SPANNING).nothing_new


@pytest.mark.parametrize(("choice", "rating"), [("old", 1656), ("new", 1400)])
def test_else_it_is_asked_once(choice, rating):
    preview = previewed(Club(), SPANNING)
    with pytest.raises(QuestionError, match="1400 becomes 1656"):
        preview.result  # noqa: B018
    club = answered(preview, choice)
    assert set(today_of(club).values()) == {rating}
    assert previewed(club, SPANNING).nothing_new
    more = SPANNING + "3;15.07.2026;Alt, Anna;1400;Bauer, Bo;1400;½:½\n"
    assert set(today_of(imported(club, more)).values()) == {rating}


def test_rate_asks_too(capsys):
    path = str(CASES / "scale-spanning.csv")
    with pytest.raises(SystemExit, match="2"):
        main(["rate", path])
    assert "--answer scale=old" in capsys.readouterr().err
    assert main(["rate", path, "--answer", "scale=old", "--json"]) == 0
    assert {player["new"] for player in json.loads(capsys.readouterr().out)["players"]} == {1656}


def test_a_value_below_1100_settles_it_for_all():
    club = imported(
        Club(), saved.dumps(draws("VM", "2026-03-01", "2026-07-01", Alt=1400, Kurz=900))
    )
    assert [step.before.dwz for name in ("Alt", "Kurz") for step in course(club, name).rated] == [
        1656,
        1300,
    ]


def test_known_new_figures_settle_it_and_figures_of_both_do_not():
    club = imported(Club(), BEFORE)
    new = SPANNING.replace("1400", "1656")
    assert set(today_of(imported(club, new)).values()) == {1656}
    assert previewed(club, SPANNING.replace("Bo;1400", "Bo;1656")).open_questions


@pytest.mark.parametrize(
    ("start", "end", "ratings"),
    [
        ("2026-06-08", "2026-06-10", {"Alt": 1400, "Neu": 1500}),
        ("2026-10-09", "2027-05-28", {"Alt": 1400, "Neu": 1500}),
        (None, "2026-12-12", {"Alt": 1400, "Neu": 1500}),
        (None, None, {"Alt": 1400, "Neu": 1500}),
        ("2025-10-01", "2026-06-07", {"Alt": 1400, "Neu": 1500}),
        ("2026-03-01", "2026-07-01", {"Alt": 2200, "Neu": 2300}),
        ("2026-03-01", "2026-07-01", {"Alt": None, "Neu": None}),
    ],
)
def test_nothing_is_asked_where_it_is_certain_or_changes_nothing(start, end, ratings):
    club = imported(Club(), saved.dumps(draws("Open", start, end, **ratings)))
    assert "import-scale" not in page(club, only(club).id)


def test_a_later_event_is_asked_about_only_if_it_repeats_everybodys_old_figure():
    club = imported(Club(), BEFORE)
    stale = SPANNING.replace("01.03.", "20.06.")
    assert set(today_of(answered(previewed(club, stale), "old")).values()) == {1656}
    assert not previewed(club, stale.replace("Bo;1400", "Bo;1700")).open_questions


def test_an_event_that_grows_past_the_reform_keeps_the_scale_of_its_first_source():
    march = SPANNING.rsplit("2;", 1)[0]
    club = imported(Club(), march)
    preview = previewed(club, SPANNING.replace("Bo;1400", "Bo;1656"))
    assert set(today_of(answered(preview, "new")).values()) == {1656}


def test_an_old_value_never_overrides_a_result_on_the_new_scale():
    club, _ = duel(None, "2026-07-01", "1:0", 1750, dwz=1600, index=20)
    club, late = duel(club, "2026-09-01", dwz=1400)
    club = clubs.set_scale(club, late, Scale.OLD)
    assert course(club).events[late].before.dwz == 1620


def test_the_page_asks_about_an_event_that_was_stored_without_and_changes_it():
    club, id_ = clubs.add_event(Club(), draws("VM", "2026-03-01", "2026-07-01", Alt=1400, Neu=1400))
    club = imported(Club(), clubs.dumps(club))
    assert "Old or new scale?" in page(club, id_)
    assert "is open" in course(club, "Alt").problems[0].en
    club = OpenRatings(club, id_, TODAY).answered("old")
    assert "Scale of the DWZ: old" in page(club, id_) and now(club, "Alt")[0] == 1656
    club = OpenRatings(club, id_, TODAY).answered("all new")
    assert "Scale of the DWZ: new" in page(club, id_) and now(club, "Alt")[0] == 1400


def test_a_corrected_dwz_is_a_source_of_its_own():
    club = answered(previewed(Club(), SPANNING), "old")
    event = only(club)
    club = clubs.edit_player(club, event.id, event.tournament.players[0].id, dwz=1660)
    assert "1660 becomes" in page(club, event.id)
    club = OpenRatings(club, event.id, TODAY).answered("new")
    assert sorted(course(club, name).old for name in ("Alt", "Bauer")) == [1656, 1660]


@pytest.mark.parametrize(
    ("end", "players", "both"),
    [
        (date(2026, 7, 1), (Player("1", dwz=1400, old_scale=True), Player("2", dwz=1656)), 1656),
        (date(2026, 5, 1), (Player("1", dwz=1400), Player("2", dwz=1656, uplifted=True)), 1400),
    ],
)
def test_two_scales_never_meet_in_an_evaluation(end, players, both):
    told = saved.loads(saved.dumps(Tournament(players, (Game("1", "2", "½:½"),), end)))
    assert [result.new for result in dwz.evaluate(told).players.values()] == [both, both]


@pytest.mark.parametrize("day", [date(2026, 7, 1), date(2026, 12, 28)])
@pytest.mark.parametrize(("choice", "start"), [("entered", 1600), ("official", 1500)])
def test_no_number_of_weeks_decides_between_a_typed_and_an_official_dwz(day, choice, start):
    club, mia = clubs.add_person(Club(), "Mia", Figure(1450), born=1980, mine=True)
    club = clubs.set_figure(club, mia, Figure(1500, day=day))
    preview = entered(club, {"1:person": mia}, dwz="1600", end="2027-01-02", games="1750g")
    assert course(answered(preview, choice)).old == start


@pytest.mark.parametrize(("day", "start"), [(date(2026, 12, 4), 1600), (date(2026, 12, 5), 1500)])
def test_a_list_of_format_1_keeps_the_start_that_it_had(day, start):
    club, mia = clubs.add_person(Club(), "Mia", Figure(1500, day=day), born=1980)
    games = from_link({"dwz": "1600", "end": "2027-01-02", "games": "1750g"}).tournament()
    assert course(with_typed_starts_pinned(clubs.add_own_event(club, mia, games)[0])).old == start


@pytest.mark.parametrize(("choice", "start"), [("old", 1656), ("low", 1400), ("later", None)])
def test_a_dwz_below_1100_after_the_reform_is_asked_about_at_once(choice, start):
    told = saved.dumps(draws("Open", "2026-10-01", "2026-10-04", Alt=1400, Kurz=900))
    club = answered(previewed(Club(), told), choice)
    step = course(club, "Alt").rated[0]
    assert (step.before.dwz if step.games else None) == start
    assert previewed(club, told).nothing_new


@pytest.mark.parametrize(("start", "other"), [("2026-03-01", 1400), ("2026-06-20", 1000)])
def test_the_command_answers_what_a_saved_club_left_open(start, other, tmp_path, capsys):
    club, id_ = clubs.add_event(Club(), draws("VM", start, "2026-07-01", Alt=1400, Neu=other))
    (path := tmp_path / "club.json").write_text(clubs.dumps(club), "utf-8")
    assert main(["club", str(path)]) == 0
    assert f"--answer scale:{id_}=old" in capsys.readouterr().out
    assert main(["club", str(path), "--answer", f"scale:{id_}=old", "--save", str(path)]) == 0
    assert "--answer" not in capsys.readouterr().out.replace("--answer ours", "")
    assert course(clubs.loads(path.read_text("utf-8")), "Alt").old == 1656


OWING = """Runde;Datum;Weiß;DWZ;Schwarz;DWZ;Ergebnis
1;01.03.2026;Alt, Anna;1400;Bauer, Bo;1400;½:½
2;01.04.2026;Alt, Anna;1400;Celik, Cem;1400;½:½
3;{};Bauer, Bo;1400;Celik, Cem;1400;
"""


def test_an_owed_game_without_a_day_leaves_the_scale_of_the_played_ones():
    assert set(today_of(previewed(Club(), OWING.format("")).result).values()) == {1656}


def test_rate_says_where_an_owed_game_makes_it_differ_from_club(tmp_path, capsys):
    (path := tmp_path / "owing.csv").write_text(OWING.format("20.04.2026"), "utf-8")
    ratings = []
    for command, people in (("rate", "players"), ("club", "people")):
        main([command, str(path), "--json"])
        ratings.append({p["name"]: p["new"] for p in json.loads(capsys.readouterr().out)[people]})
    assert ratings[0] == ratings[1]
    autumn = OWING.format("20.04.2026").replace(".04.", ".11.").replace(".03.", ".10.")
    path.write_text(autumn, "utf-8")
    main(["rate", str(path)])
    assert "Games are still owed" in capsys.readouterr().out
    main(["rate", str(path), "--end", "2026-11-20"])
    assert "Games are still owed" not in capsys.readouterr().out


LOW_LIST = "Spielername;DWZ;Geburtsjahr\nAdler, Mia;1500-10;2012\nRoth, Paul;940-3;2015\n"


@pytest.mark.parametrize(("choice", "mia"), [("old", (1720, 11)), ("low", (1500, 10))])
def test_one_low_dwz_does_not_make_a_list_an_old_one_unasked(choice, mia):
    preview = previewed(Club(), LOW_LIST).answered("1:members", "yes").answered("2:members", "yes")
    assert "Roth, Paul (940)" in preview.open_questions[0].text.en
    club = answered(preview, choice)
    assert (now(club, "Adler"), now(club, "Roth")) == (mia, (1340, 4))


def test_a_list_of_a_day_before_the_uplift_raises_no_question():
    assert not previewed(Club(), LOW_LIST, list_day=date(2026, 5, 1)).open_questions


def test_a_list_that_was_kept_with_one_day_keeps_its_answer():
    lists = previewed(Club(), LOW_LIST).answered("scale", "low").listing.to_document()["lists"]
    document = {"lists": lists, "day": "2027-01-02", "clubs": {}, "old": []}
    club = Club().having(clubs.Person("m", "Adler, Mia", born=2012))
    kept = clubs.DatedPlayerList.from_document(document)
    assert now(clubs.with_listing(club, kept), "Adler")[0] == 1500


@pytest.mark.parametrize(("stored", "mia"), [("old", 1720), ("low", 1500), ("unasked", 1720)])
def test_a_kept_list_keeps_its_scale(stored, mia):
    document = previewed(Club(), LOW_LIST).answered("scale", stored).listing.to_document()
    if stored == "unasked":
        document = {"lists": document["lists"], "day": "2027-01-02", "clubs": {}}
    kept = clubs.DatedPlayerList.from_document(json.loads(json.dumps(document)))
    club = Club().having(clubs.Person("m", "Adler, Mia", born=2012))
    assert now(clubs.with_listing(club, kept), "Adler")[0] == mia
