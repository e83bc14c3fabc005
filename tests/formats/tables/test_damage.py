"""Damage, repeat, move or add a row, cell or column: the reading is right, or names the place."""

import csv
import io
import random
import re
from html import escape
from itertools import pairwise, zip_longest

import pytest

from pydwz.formats.tables import reader
from pydwz.notation.account import Reason
from pydwz.text import InputError
from tests.formats.event_files import xlsx

NAMES = ["Amsel, Ida", "Bach, Ole", "Dohle, Pia", "Elster, Udo", "Fink, Eva", "Gans, Jan"]
DWZ = [1810, 1920, 1730, 1640, 1550, 1460]
# Five rounds of three boards: White, Black, White's half points.
ROUNDS = [
    [(0, 5, 2), (1, 4, 1), (2, 3, 0)],
    [(5, 3, 1), (4, 2, 2), (0, 1, 0)],
    [(1, 5, 2), (2, 0, 1), (3, 4, 2)],
    [(5, 4, 0), (0, 3, 2), (1, 2, 2)],
    [(2, 5, 1), (3, 1, 0), (4, 0, 0)],
]
SIGN = "0½1"
PLACE = re.compile(r"\b(?:line|row|column) \d|: \w+, \w+|the row \"", re.IGNORECASE)


def games_of(player):
    for games in ROUNDS:
        for white, black, halves in games:
            if player in (white, black):
                yield (black, "w", halves) if player == white else (white, "s", 2 - halves)


def standings(headings, cells):
    rows = [["Nr", "Name", "DWZ", *headings, "Punkte"]]
    for n, name in enumerate(NAMES):
        points = sum(halves for _, _, halves in games_of(n)) / 2
        rows.append([str(n + 1), name, str(DWZ[n]), *cells(n), str(points)])
    return rows


def progress(cell, width=1):
    headings = [text for n in "12345" for text in (f"{n}.Rd", *[""] * (width - 1))]
    return standings(
        headings,
        lambda n: [text for o, colour, h in games_of(n) for text in cell(o + 1, colour, SIGN[h])],
    )


def cross_row(player):
    signs = {opponent: SIGN[halves] for opponent, _, halves in games_of(player)}
    return [signs.get(n, "*") for n in range(6)]


def pairings(headings, result):
    return [["Runde", "Weiß", "DWZ Weiß", "Schwarz", "DWZ Schwarz", *headings]] + [
        [str(n), NAMES[w], str(DWZ[w]), NAMES[b], str(DWZ[b]), *result(SIGN[h], SIGN[2 - h])]
        for n, games in enumerate(ROUNDS, 1)
        for w, b, h in games
    ]


def boards(first):
    return [
        [*first(n + 1), NAMES[w], str(DWZ[w]), NAMES[b], str(DWZ[b]), f"{SIGN[h]}:{SIGN[2 - h]}"]
        for n, (w, b, h) in enumerate(ROUNDS[0])
    ]


LAYOUTS = {
    "progress": progress(lambda *cell: ["{}{}{}".format(*cell)]),
    "result first": progress(lambda *cell: ["{2} ({0}{1})".format(*cell)]),
    "three cells": progress(lambda *cell: map(str, cell), width=3),
    "letters": progress(lambda o, _, sign: [f"{'LDW'[SIGN.index(sign)]}{o}"]),
    "cross": standings("123456", cross_row),
    "games": pairings(["Ergebnis"], lambda *sides: [":".join(sides)]),
    "split result": pairings(["Erg. Weiß", "Erg. Schwarz"], lambda *sides: sides),
    "match": [["Brett", "SC Ulm", "DWZ", "SV Au", "DWZ", "1½:1½"], *boards(lambda n: [str(n)])],
    "league": [
        [
            "Runde",
            "Heim",
            "Gast",
            "Brett",
            "Heimspieler",
            "DWZ Heim",
            "Gastspieler",
            "DWZ Gast",
            "Ergebnis",
        ],
        *boards(lambda n: ["1", "Ulm", "Au", str(n)]),
    ],
    "card": [["Runde", "Gegner", "DWZ", "Ergebnis"]]
    + [[str(n), NAMES[o], str(DWZ[o]), SIGN[h]] for n, (o, _, h) in enumerate(games_of(0), 1)],
}


def delimited(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


WRITERS = [
    lambda rows: delimited(rows, ";"),
    lambda rows: delimited(rows, "\t"),
    lambda rows: delimited(rows, ","),
    lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in rows),
    lambda rows: "<table>" + "".join("<tr><td>" + "<td>".join(map(escape, row)) for row in rows),
]


def aligned(rows):
    """Columns as a printed page has them."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join("  ".join(map(str.ljust, row, widths)) for row in rows)


def spaced(rows):
    return "\n".join(" ".join(filter(None, row)) for row in rows)


def changed(rows, rng):
    """No change makes another valid table, which no reader could tell from the true one."""
    rows = [list(row) for row in rows]
    row, other = rng.randrange(len(rows)), rng.randrange(len(rows) + 1)
    column, place = rng.randrange(len(rows[0])), rng.randrange(len(rows[0]) + 1)
    is_name = rows[row][column] in NAMES
    change = rng.randrange(10)
    if change == 0 and not is_name:
        rows[row][column] = rng.choice(["#WERT!", "1x7", "17500", "2:2", rows[row][column] + "x"])
    elif change == 1:
        rows.insert(other, rows[row])
    elif change == 2:
        rows.insert(other, rows.pop(row))
    elif change == 3:
        rows.insert(other, rng.choice([["Seite 2"], [""], ["Stand:", "vorläufig"], ["Summe"]]))
    elif change == 4 and row:
        rows[row].insert(column, rows[row][column])
    elif change == 5 and row:
        rows[row].insert(place, rng.choice(["", "1", "1555"]))
    elif change == 6 and row and column < len(rows[0]) - 1:
        del rows[row][column]
    elif change == 7 and rows[0][column] != "DWZ":
        for cells in rows:
            cells.insert(place, cells.pop(column))
    elif change == 8:
        for cells in rows:
            cells.insert(place, cells[column])
    elif change == 9:
        heading, cell = rng.choice([("Notiz", "gut"), ("Startgeld", "15"), ("Bezahlt", "1")])
        for number, cells in enumerate(rows):
            cells.insert(place, cell if number else heading)
    return rows


def facts(parts):
    """Who scored what against whom, with which ratings."""
    found = []
    for reading in parts.readings:
        players = {p.id: (p.name, p.dwz or p.rating or 0) for p in reading.tournament.players}
        for game in reading.tournament.games:
            sides = (players.get(game.white, ("", 0)), players.get(game.black, ("", 0)))
            found.append(sorted(zip(sides, (game.result or "?:?")[::2], strict=True)))
    return sorted(found)


def truth(layout):
    rounds = ROUNDS[:1] if layout in ("match", "league") else ROUNDS
    who = list(zip(NAMES, DWZ, strict=True))
    who[0] = {"card": ("", 0), "score sheet": ("Ida Amsel", 1810)}.get(layout, who[0])
    return sorted(
        sorted([(who[white], SIGN[halves]), (who[black], SIGN[2 - halves])])
        for games in rounds
        for white, black, halves in games
        if layout not in ("card", "score sheet") or 0 in (white, black)
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_undamaged_layouts_are_right(layout):
    for write in WRITERS:
        parts = reader.read_text(write(LAYOUTS[layout]), {})
        assert facts(parts) == truth(layout)
        assert not parts.readings[0].problems


def read(content):
    return (reader.read_text if isinstance(content, str) else reader.read_workbook)(content, {})


def verdict(text, layout):
    try:
        parts = read(text)
    except InputError as error:
        return "named" if PLACE.search(error.text.en) else error.text.en
    if facts(parts) == truth(layout):
        return "right"
    if not any(reading.tournament.games for reading in parts.readings):
        # No event results, so the import is refused as a whole.
        return "named"
    remarks = [*parts.problems, *(text for found in parts.readings for text in found.problems)]
    assert not any(entry.reason is Reason.UNREAD for entry in parts.set_aside)
    return "named" if any(PLACE.search(text.en) for text in remarks) else "wrong"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_changed_table_is_right_or_names_the_place(layout, trials=300):
    rng = random.Random(layout)
    texts = {rng.choice(WRITERS)(changed(LAYOUTS[layout], rng)) for _ in range(trials)}
    verdicts = {text: verdict(text, layout) for text in sorted(texts)}
    assert {text: v for text, v in verdicts.items() if v not in ("right", "named")} == {}
    assert set(verdicts.values()) == {"right", "named"}


def score_sheet(rows):
    top = "<h2>Teich-Open</h2><h2>Spielberichtsbogen Ida Amsel / DWZ 1810</h2>"
    return top + WRITERS[-1](rows)


def is_valid_when_spaced(rows):
    """A word beside a name is part of it, and a row may lack its rating or its name."""
    words = {*NAMES, "gut"}
    ratings = set(map(str, DWZ))
    return any(
        any({*pair} <= words for pair in pairwise(row))
        or set(NAMES).isdisjoint(row) != ratings.isdisjoint(row)
        for row in rows
    )


SPACED = ["progress", "letters", "cross", "games", "card"]
OTHER_WRITERS = [
    *((layout, write, 200) for layout in SPACED for write in (aligned, spaced)),
    *((layout, xlsx, 12) for layout in LAYOUTS),
    ("score sheet", score_sheet, 200),
]
SCORE_SHEET = [
    ["Runde", "Gegner", "Scoresheet", "DWZ", "Ergebnis", "We"],
    *([n, name, "SC", dwz, sign, "0.512"] for n, name, dwz, sign in LAYOUTS["card"][1:]),
    ["Σ", "", "", "1660", "3,5", "2,560"],
]


@pytest.mark.parametrize(("layout", "write", "trials"), OTHER_WRITERS)
def test_so_are_spaced_text_workbooks_and_the_portal(layout, write, trials):
    clean = LAYOUTS.get(layout, SCORE_SHEET)
    assert verdict(write(clean), layout) == "right"
    rng = random.Random(layout)
    tables = [changed(clean, rng) for _ in range(trials)]
    tables = [rows for rows in tables if write is not spaced or not is_valid_when_spaced(rows)]
    verdicts = {aligned(rows): verdict(write(rows), layout) for rows in tables}
    assert {text: v for text, v in verdicts.items() if v not in ("right", "named")} == {}
