"""Teams' average DWZ, as league pages print it, and on its way into the record."""

import pytest

import pydwz
from pydwz.club import Club
from pydwz.club.edits.plan import with_average
from tests.club.clubs import imported, only

AVERAGES = {"SC Aach 1": 1900, "SV Bonn 4": 1750, "Ulm 2": 1800, "TuS Coswig 1920": 1700}
A, B, C, D = AVERAGES
MATCHES = f"Runde 1\n{A} - {B} 5:3\n{C} - {D} 4,5:3,5"
ROWS = f"1;{A};1900;{B};1750;5:3\n1;{C};1800;{D};1700;4,5:3,5"
TABLE = f"1\t{A}\t1900\t2\t5\n2\tUlm II\t1800,4\t2\t4,5\n3\t{D}\t1.700\t0\t3,5\n4\t{B}\t1750\t0\t3"
LAYOUTS = {
    "brackets": f"Runde 1\n{A} (1900) - {B} (1750) 5:3\n{C} (Ø 1800) - {D} (DWZ 1700) 4,5:3,5",
    "around the score": f"Runde 1\n{A} (1900) 5:3 {B} (1750)\n{C} (1800) 4,5:3,5 {D} (1700)",
    "bare": f"Runde 1\n{A} 1900 - {B} 1750 5:3\n{C} 1800 - {D} 1700 4,5:3,5",
    "bare around the score": f"Runde 1\n{A} 1900 5:3 {B} 1750\n{C} 1800 4,5:3,5 {D} 1700",
    "in the cells": f"Heim;Gast;Ergebnis\n{A} (1900);{B} (1750);5:3\n{C} (1800);{D} (1700);4,5:3,5",
    "columns": f"Runde;Heim;DWZ;Gast;DWZ;Ergebnis\n{ROWS}",
    "columns of averages": f"Runde;Heim;Ø DWZ;Gast;Ø DWZ;Ergebnis\n{ROWS}",
    "table above": f"Rang\tMannschaft\tDWZ-Schnitt\tMP\tBP\n{TABLE}\n\n{MATCHES}",
    "table below": f"{MATCHES}\n\nPl.\tMannschaft\tDWZ\tMP\tBP\n{TABLE}",
}


def scores(event):
    return [(fixture.home, fixture.away, fixture.score) for fixture in event.fixtures]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_printed_averages_are_read_and_are_no_part_of_the_names(layout):
    event = pydwz.read(LAYOUTS[layout]).tournament
    assert scores(event) == [(A, B, (10, 6)), (C, D, (9, 7))]
    assert event.plan.averages == AVERAGES and not event.players


def test_a_table_that_has_lost_its_tabs():
    table = f"Rang Mannschaft Ø DWZ MP BP\n1 {A} 1900 2 5\n2 {C} 1800 2 4,5\n3 {B} 1750 0 3"
    event = pydwz.read(f"{table}\n\n{MATCHES}").tournament
    assert event.plan.averages == {A: 1900, B: 1750, C: 1800}


def test_line_ups_that_differ_are_one_team_with_their_mean():
    text = f"{LAYOUTS['brackets']}\nRunde 2\n{B} (1790) - {C} (-) 4:4\n{D} - {A} (1860)"
    event = pydwz.read(text).tournament
    assert scores(event)[2:] == [(B, C, (8, 8)), (D, A, None)]
    assert event.plan.averages == AVERAGES | {A: 1880, B: 1770}


def test_a_clubs_year_is_no_average():
    event = pydwz.read(f"Runde 1\nSK Halle 1948 - {D} 5:3\n{A} - {B} 4:4").tournament
    assert scores(event)[0][:2] == ("SK Halle 1948", D) and not event.plan.averages


@pytest.mark.parametrize("text", ["Runde 1\n{} - {} {}", "Heim;Gast;Ergebnis\n{};{};{}"])
def test_team_a_against_team_b_is_a_match_and_no_header(text):
    head, row = text.split("\n")
    rows = row.format("Team A", "Team B", "1:3"), row.format("Team C", "Team D", "4:0")
    event = pydwz.read("\n".join((head, *rows))).tournament
    assert scores(event) == [("Team A", "Team B", (2, 6)), ("Team C", "Team D", (8, 0))]


def test_a_later_page_changes_only_the_teams_that_it_names_and_spares_what_was_typed():
    title = "Bezirksliga 2026/27\n"
    club = imported(Club(), title + LAYOUTS["brackets"])
    club = with_average(club, only(club).id, B, 1600)
    later = f"Runde 1\n{A} (1910) - {B} (1750) 5:3\n{C} - {D} 4,5:3,5\nRunde 2\n{B} - {C} 4:4"
    event = only(imported(club, title + later)).tournament
    assert len(event.fixtures) == 3
    assert event.plan.averages == AVERAGES | {A: 1910, B: 1600}
