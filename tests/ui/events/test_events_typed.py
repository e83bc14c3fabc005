from datetime import date

import pytest

from pydwz.text import InputError
from pydwz.ui.events.typed import read_entrants, read_teams

END = date(2026, 12, 1)
CLEAN = [("Adler, Mia", 1650, 12, 2012), ("Brandt, Ben", 1980, None, 1975)]


def read(text):
    return [(e["name"], e["dwz"], e["index"], e["born"]) for e in read_entrants(text, END)]


@pytest.mark.parametrize(
    "text",
    [
        "Adler, Mia 1650-12 2012\nBrandt, Ben 1980 1975",
        "\ufeff1.\tAdler,Mia\t1650 – 12\t2012\r\n\r\n2.\tBrandt, Ben\t1.980\t1975\r\n",
        "Nr;Name;DWZ;Jahrgang\n1;Adler, Mia;1650-12;12\n;;;\n2;Brandt, Ben;1980;3.4.1975",
        "Name;Jahrgang;DWZ\nAdler, Mia;2012;1650-12\nBrandt, Ben;1975;1980",
        "- Adler, Mia (1650-12) *2012\n- Brandt, Ben, Jg. 1975, DWZ 1980",
        '"Adler, Mia",1650-12,2012\n"Brandt, Ben",1980,1975',
        "Adler, Mia 1650/12 2012\n-----\nBrandt, Ben 1980 1975",
        "```csv\nName,Vorname,DWZ,Jahrgang\nAdler,Mia,1650-12,2012\nBrandt,Ben,1980,1975\n```",
        "Pokal 2026\nIndex;DWZ;Name;Verein;Jg.\n12;1650;Adler, Mia;SC;2012\n;1980;Brandt, Ben;;75",
    ],
)
def test_a_list_reads_alike_however_it_is_typed(text):
    assert read(text) == CLEAN


def test_a_name_alone_leaves_the_dwz_open_and_zero_says_there_is_none():
    assert [e["dwz_unknown"] for e in read_entrants("Mia\nBen 0", END)] == [True, False]


def test_a_lone_number_is_a_dwz_if_its_column_shows_it():
    assert read("Mia 1980\nBen 1500")[0] == ("Mia", 1980, None, None)
    assert read("Name DWZ\nMia 2026\nBen 2012")[1] == ("Ben", 2012, None, None)
    assert read("Mia DWZ 2026\nBen 1500")[0] == ("Mia", 2026, None, None)


@pytest.mark.parametrize("gap", [";;", ",,", ";-;", "\t–\t"])
def test_a_year_after_an_empty_cell_is_no_dwz(gap):
    assert read(f"Mia{gap}2012\nBen;1500;")[0] == ("Mia", None, None, 2012)


def test_an_elo_column_is_no_dwz():
    (mia,) = read_entrants("Name\tElo\nMia\t1700", END)
    assert (mia["name"], mia["dwz"], mia["elo"]) == ("Mia", None, 1700)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("VM 2026\nAdler 1500", "title"),
        ("VM 2026/27\nAdler 1500", "title"),
        ("Pokal 2027\nAdler\nBrandt", "title"),
        ("Mia\nmia", "twice"),
        ("Mia 1500 SC Ost", "gives the name"),
        ("Mia Adler, Ben Brandt, Can Celik", "gives the name"),
        ("Name;TWZ\nMia;1500", "Head the column"),
        ("Name,DWZ\nAdler,Mia,1500", "does not fit"),
        ("Mia 950-3", "950"),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause) as refused:
        read(text)
    assert refused.value.field == "names"


def test_one_answer_tells_the_years_of_a_whole_list():
    text = "Koch, Ida 2012\nAdler, Mia (2014)\nBrandt, Ben DWZ 2001\nDorn, Uwe 1650"
    with pytest.raises(InputError, match="born 2012") as asked:
        read_entrants(text, END)
    assert asked.value.field == "lone"
    told = {
        lone: [(each["born"], each["dwz"]) for each in read_entrants(text, END, lone=lone)]
        for lone in ("born", "dwz")
    }
    assert told["born"] == [(2012, None), (2014, None), (None, 2001), (None, 1650)]
    assert told["dwz"] == [(None, 2012), (None, 2014), (None, 2001), (None, 1650)]


def test_a_team_keeps_a_number_that_is_part_of_its_name():
    assert read_teams("1. SC Anhalt\nSF Ost 2") == ["1. SC Anhalt", "SF Ost 2"]
    assert read_teams("1. West\n2. Ost") == ["West", "Ost"]
