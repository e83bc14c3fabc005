"""Events that go on after the day that was their end, and a list that comes after them."""

from datetime import date

import pytest

from pydwz.ui.kit.actions import File
from tests.ui.events.director import NAMES, TODAY, Director

FIRST_DAY = date(2026, 9, 20)
ROUNDS = (
    ("Adler, Mia;1600;Brandt, Ben;1750", "Celik, Can;1700;Dorn, Dana;1400"),
    ("Adler, Mia;1600;Celik, Can;1700", "Brandt, Ben;1750;Dorn, Dana;1400"),
    ("Adler, Mia;1600;Dorn, Dana;1400", "Brandt, Ben;1750;Celik, Can;1700"),
)
OPPONENTS = ("Brandt, Ben;1750", "Celik, Can;1700", "Dorn, Dana;1400")
LISTED = "Spielername;Geburtsjahr;Letzte-Auswertung;DWZ;Index\nAdler, Mia;1980"
INCLUDING = f"{LISTED};202640;1650;21"


def table(*rounds, day="", title="Vereinsmeisterschaft"):
    rows = (f"{n};{day};{pair};1:0" for n in rounds for pair in ROUNDS[n - 1])
    return "\n".join((title, "Runde;Datum;Weiß;DWZ;Schwarz;DWZ;Ergebnis", *rows))


def card(games):
    rows = (f"{n};{other};w;1" for n, other in enumerate(OPPONENTS[:games], 1))
    head = "Vereinsmeisterschaft\nName: Adler, Mia\nDWZ: 1600\nRunde;Gegner;DWZ;Farbe;Ergebnis"
    return "\n".join((head, *rows))


def preview(director, text, today=TODAY):
    director.state.today = today
    return director("take_files", files=[File("table.csv", text.encode())])


def accept(director, *choices):
    pending = director.state.importing
    for question, choice in zip(pending.preview.open_questions, choices, strict=True):
        director("import_choose", pending=pending.id, field=question.key, value=choice)
    director("import_apply", pending=pending.id, fields={})


def take(director, text, *choices, today=TODAY):
    preview(director, text, today)
    accept(director, *choices)


def end(director):
    (rated,) = director.state.club.ratings(TODAY).events.values()
    return rated.end


def test_the_first_rounds_day_does_not_end_the_undated_ones():
    take(director := Director(), table(1, day="20.09.2026"))
    take(director, table(2, 3))
    assert end(director) == TODAY


def test_an_earlier_round_that_comes_last_does_not_date_the_event():
    take(director := Director(), table(2, 3))
    take(director, table(1, day="20.09.2026"))
    assert end(director) == TODAY


def test_a_dated_last_round_still_ends_it():
    take(director := Director(), table(1, 2))
    take(director, table(3, day="22.11.2026"))
    assert end(director) == date(2026, 11, 22)


def test_a_swiss_that_gets_an_undated_round_loses_its_last_day():
    (director := Director()).create("swiss", f"{NAMES}\nEck, Eva 1300\nFink, Flo 1900", rounds="1")
    for round_ in (1, 2):
        director("save_regulations", fields={"rounds": str(round_)})
        if round_ > director.tables.owed.last_round:
            director("swiss.pair", round=round_)
        director("date_round", round="1", date=str(FIRST_DAY))
        for game in director.tables.tournament.games[-3:]:
            director("set_result", game=director.tables.key(game), result="1:0")
        assert end(director) == (FIRST_DAY, TODAY)[round_ - 1]


@pytest.mark.parametrize(("choice", "day"), [("today", TODAY), ("same", FIRST_DAY)])
@pytest.mark.parametrize(
    ("first", "later"),
    [(table(1, title="Vereinsmeisterschaft, 20.09.2026"), table(2, 3)), (card(1), card(3))],
    ids=["whole", "own"],
)
def test_games_after_a_stated_end_are_asked_about(first, later, choice, day):
    take(director := Director(), first, today=FIRST_DAY)
    take(director, later, choice)
    assert end(director) == day


def test_the_day_of_a_later_game_is_offered_as_the_end():
    take(director := Director(), table(1, title="Vereinsmeisterschaft, 20.09.2026"))
    take(director, table(2, 3, day="18.10.2026"), "last")
    assert end(director) == date(2026, 10, 18)


@pytest.mark.parametrize(
    ("games", "hint", "day"), [(1, "heute", TODAY), (3, "der 20.09.2026", FIRST_DAY)]
)
def test_only_a_full_own_list_gives_the_whole_event_its_end(games, hint, day):
    take(director := Director(), card(games), today=FIRST_DAY)
    assert f"Leer: Es gilt {hint}." in preview(director, table(1, 2, 3))
    accept(director)
    assert end(director) == day


# Three wins from 1650 against 1750, 1700 and 1400: 1650 + 28 * (3 - 0.362 - 0.430 - 0.812).
@pytest.mark.parametrize(("choice", "now"), [("yes", (1650, 21)), ("no", (1689, 22))])
@pytest.mark.parametrize(
    "texts",
    [
        (table(1, 2, 3), f"{LISTED};202630;1600;20", INCLUDING),
        (INCLUDING, table(1, 2, 3)),
        (table(1, 2, 3), f"{INCLUDING}\nBrandt, Ben;1970;202610;1760;31"),
        (table(1, day="20.09.2026"), table(2, 3), f"{INCLUDING}\nBrandt, Ben;1970;202630;1760;31"),
    ],
    ids=["list last", "event last", "one from before the uplift", "one from before a game"],
)
def test_a_list_may_include_an_event_without_an_end(texts, choice, now):
    director = Director()
    for text in texts[:-1]:
        take(director, text)
    take(director, texts[-1], choice)
    take(director, texts[-1])
    (mia,) = (p for p in director.state.club.people.values() if p.name == "Adler, Mia")
    assert director.state.ratings.course(mia.id).now[:2] == now
    assert end(director) == (date(2026, 10, 4) if choice == "yes" else TODAY)


# The uplift turns 1313 into 1600. An event that began in March is on the old scale itself.
@pytest.mark.parametrize(("first_day", "listed"), [("", 1313), ("01.03.2026", 1600)])
def test_an_old_list_with_the_events_own_figures_does_not_include_it(first_day, listed):
    take(director := Director(), table(1, day=first_day))
    take(director, table(2, 3))
    take(director, f"Stand: 15.05.2026\nName;DWZ;Jahrgang\nAdler, Mia;{listed}-19;1980")
    assert end(director) == TODAY
