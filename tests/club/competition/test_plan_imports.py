"""The plan through a season of imports."""

from dataclasses import replace
from datetime import date

import pytest

from pydwz import club as clubs
from pydwz.club import Club
from pydwz.club.edits.plan import edit_plan
from pydwz.club.kind import kind_of
from pydwz.club.line_up import line_up
from pydwz.club.matches import matches
from pydwz.club.owed import owed, with_all_listed
from pydwz.club.schedule import berger, league, round_robin
from pydwz.club.standings import standings
from pydwz.forecast import forecast
from pydwz.model import Fixture
from tests.club.clubs import TODAY, imported, only
from tests.club.competition.test_plan import CASES
from tests.forecast.real_leagues import SAMPLE, after_round, rows_by_season, season_of

NAMES = ("Ulm", "Aalen", "Biberach", "Ehingen", "Laupheim", "Riedlingen")
# The organiser plays Berger's rounds in an order of his own.
ROUNDS = [berger(6)[number] for number in (0, 1, 4, 2, 3)]


def reports(first, last):
    lines = ["Bezirksliga 2026/27", "Runde;Datum;Heim;Gast;Brett;Weiß;DWZ;Schwarz;DWZ;Ergebnis"]
    for round_ in range(first, last + 1):
        for home, away in ((NAMES[a - 1], NAMES[b - 1]) for a, b in ROUNDS[round_ - 1]):
            for board, name in enumerate(("Anna", "Ben"), 1):
                sides = f"{home}er, {name};1600;{away}er, {name};1600"
                lines.append(f"{round_};0{round_}.10.2026;{home};{away};{board};{sides};1:0")
    return "\n".join(lines)


def pairings(first, last):
    lines = ["Vereinsmeisterschaft 2026/27", "Runde;Datum;Weiß;DWZ;Schwarz;DWZ;Ergebnis"]
    for round_ in range(first, last + 1):
        for a, b in ROUNDS[round_ - 1]:
            sides = f"{NAMES[a - 1]}er, Jo;1600;{NAMES[b - 1]}er, Jo;1600"
            lines.append(f"{round_};0{round_}.10.2026;{sides};1:0")
    return "\n".join(lines)


@pytest.mark.parametrize("whole_files", [True, False])
@pytest.mark.parametrize(
    ("table", "complete"),
    [
        (reports, with_all_listed),
        (reports, league),
        (pairings, with_all_listed),
        (pairings, round_robin),
    ],
)
def test_real_rounds_fill_a_completed_schedule(table, complete, whole_files):
    club = imported(Club(), table(1, 2))
    club = edit_plan(club, only(club).id, system="round-robin")
    club = clubs.change_event(club, only(club).id, complete)
    for round_ in (3, 4, 5):
        club = imported(club, table(1 if whole_files else round_, round_))
        event = only(club)
        due = owed(event.tournament)
        assert (len(due.listed), len(due.open), due.kind.legs) == (15, 15 - 3 * round_, 1)
        assert event.running(TODAY) is (round_ < 5)
        ends = forecast(event.tournament, TODAY, runs=100).placings
        assert sum(each.expected_points for each in ends) == pytest.approx(
            15 * (1 + due.kind.teams)
        )


def test_a_later_file_leaves_what_the_user_stated():
    club = imported(Club(), reports(1, 2))
    id_ = only(club).id
    club = clubs.edit_event(edit_plan(club, id_, legs=2), id_, end=date(2027, 4, 30))
    event = only(imported(club, reports(1, 3))).tournament
    assert (event.plan.legs, event.stated_end) == (2, date(2027, 4, 30))


def test_a_later_trf_brings_its_penalty_to_the_right_player():
    first = (CASES / "three-points-a-win.trf").read_text("utf-8")
    club = imported(Club(), first)
    club = edit_plan(club, only(club).id, tie_breaks=["WIN"])
    event = only(imported(club, first + "299          -2.0    3    2\n")).tournament
    points = {row.player.name: row.points for row in standings(event).rows}
    assert (points["Brandt, Ole"], points["Dorn, Uwe"], event.plan.tie_breaks) == (2, 4, ("WIN",))


@pytest.mark.skipif(not SAMPLE.exists(), reason="needs the samples")
def test_real_leagues_are_known_from_their_first_rounds():
    for rows in rows_by_season().values():
        season = season_of(rows)
        for last in (2, 3, 4):
            fixtures = tuple(fixture for fixture in season.fixtures if fixture.round <= last)
            so_far = replace(after_round(season, last), fixtures=fixtures)
            assert kind_of(so_far).system == "round-robin"


@pytest.mark.parametrize("guests", [[], ["Lang, Lea", "Berg, Ida"], ["Lang, Lea", "Ulmer, Ben"]])
def test_a_match_report_replaces_a_line_up_that_was_not_fielded(guests):
    club = imported(Club(), reports(1, 1))
    id_, (home, away) = only(club).id, (NAMES[n - 1] for n in ROUNDS[1][0])
    club = edit_plan(club, id_, system="round-robin")
    sides = []
    for names in ([f"{home}er, Anna", "Roth, Rita"], guests):
        sides.append([])
        for name in names:
            known = [p.id for p in only(club).tournament.players if p.name == name]
            club, player = (club, *known) if known else clubs.add_player(club, id_, name=name)
            sides[-1].append(player)
    fixture = Fixture(home, away, 2)
    club = clubs.change_event(club, id_, lambda told: line_up(told, fixture, *sides))
    told = only(imported(club, reports(2, 2))).tournament
    assert [(match.finished, len(match.boards)) for match in matches(told)] == [(True, 2)] * 6
    assert len(told.games) == 12
