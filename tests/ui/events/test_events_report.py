"""The DSB's report, as a director gets it."""

import re
from dataclasses import replace

import pytest

from pydwz.formats import saved
from pydwz.model import Game
from pydwz.ui.kit.actions import File
from tests.formats.test_dsb_report import texts
from tests.formats.test_report_rules import (
    BRANDTS,
    CLUBS,
    LIST,
    day,
    event,
    memberships,
    with_brandt,
)
from tests.ui.events.director import Director
from tests.ui.events.test_events_pages import imported

FORM = {"time_control": "90 min", "location": "Ulm"}


def directing(tournament):
    return imported(saved.dumps(tournament).encode())


def report(director, **fields):
    director("show_tab", tab="report")
    assert "report-missing" not in director("write_report", fields=FORM | fields)
    return director.downloaded()


def take_list(director):
    """It is of the director's today, 1 December."""
    files = File("spieler.csv", LIST.encode()), File("vereine.csv", CLUBS.encode())
    html = director("take_files", files=files)
    director("import_apply", pending=re.search('data-pending="([^"]+)"', html)[1], fields={})


def test_a_missing_name_leads_to_its_field():
    director = directing(replace(event(), name=""))
    html = director("show_tab", tab="report")
    button = re.search(r"<button([^>]*)>\s*Der Turniername fehlt", html)[1]
    assert 'data-action="go_to_details"' in button and 'data-control="event-name"' in button
    assert 'id="event-name"' in director("go_to_details", control="event-name")


def test_a_download_writes_nothing():
    director = directing(event(start=None))
    assert "ersten Partie fehlt" in director("show_tab", tab="report")
    director("write_report", fields=FORM)
    director("save_details", fields={"start": "2026-10-01"})
    before = director.state.store.undo_log
    report(director, start="2026-10-01", end="2026-10-20", hybrid=False)
    assert director.state.store.undo_log == before


def test_undo_goes_on_after_a_download_and_the_uuid_outlasts_it():
    director = directing(event())
    director.score("Adler", "Brandt", "0:1")
    first = report(director)
    director.undo()
    director.undo()
    (later := Director(director.backend)).follow(director)
    second = report(later)
    assert (texts(first, "pointWhite")[0], texts(second, "pointWhite")[0]) == ("0", "1")
    assert texts(second, "tournamentUUID") == texts(first, "tournamentUUID")
    assert texts(report(directing(event())), "tournamentUUID") != texts(first, "tournamentUUID")


@pytest.mark.parametrize(("told", "expected"), BRANDTS)
def test_the_list_gives_code_and_number_of_one_membership(told, expected):
    take_list(director := directing(with_brandt(**told)))
    assert memberships(report(director))[:2] == [["C0327", "42", "SC Turm"], expected]


def test_a_person_in_two_clubs_is_reported_for_the_one_he_played_for():
    director = directing(with_brandt(club_code="C0327", dsb_id="NU2"))
    other = with_brandt(club_code="10614", member_no="1033", dsb_id="NU2")
    other = replace(
        other, name="Pokal", start=day(11, 2), end=day(11, 3), games=(Game("2", "1", "1:0", 1),)
    )
    imported(saved.dumps(other).encode(), director=director)
    assert memberships(report(director))[1] == ["10614", "1033", None]
    brandt = director.state.club.people[director.tables.event.people["2"]]
    assert (brandt.club_code, brandt.member_no) == ("C0327", "")


def test_those_typed_after_the_list_came_are_looked_up():
    take_list(director := Director())
    director.create(names="Adler, Mia 1600 1980\nCelik, Can 1500 1990")
    director.score("Adler", "Celik")
    assert "import_from_list" in director("show_tab", tab="report")
    assert "import_from_list" not in director("import_from_list", event=director.state.event)
    document = report(director, start="2026-11-01", end="2026-11-01")
    assert sorted(texts(document, "vkz")) == ["10614", "C0327"]


@pytest.mark.parametrize(("end", "elos"), [(day(12, 1), ["1810", "1905"]), (day(11, 30), [])])
def test_the_elo_is_from_a_list_of_the_last_month(end, elos):
    take_list(director := directing(event(end=end)))
    assert texts(report(director), "fideRating") == elos


def test_the_form_takes_the_actual_days_the_age_class_and_hybrid():
    director = directing(event())
    document = report(director, end="2026-10-27", age_class="U12", hybrid=True)
    assert texts(document, "endDate") + texts(document, "ageClass") == ["2026-10-27", "U12"]
    assert texts(document, "tournamentType")[0].endswith("-H")
    assert len(texts(report(director, hybrid=False), "tournamentType")[0]) == 2
