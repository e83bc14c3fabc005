"""Years of birth within names, and names that stand for nobody."""

import pytest

from pydwz.notation.names import is_bye, name_and_year


@pytest.mark.parametrize(
    "typed",
    [
        *("Adler, Mia (2014)", "Adler,Mia(2014)", "Adler, Mia [2014]", "Adler, Mia 2014"),
        *("Adler, Mia, 2014", "Adler, Mia *2014", "Adler, Mia (*2014)", "Adler, Mia Jg. 2014"),
        *("Adler, Mia (Jahrgang 2014)", "Adler, Mia, geb. 3.4.2014", "Adler (2014), Mia"),
        *("Adler, Mia Jg 14", "Adler, Mia '14", "2014 Adler, Mia", "Adler, Mia (Jg.14)"),
    ],
)
def test_a_year_of_birth_leaves_the_name(typed):
    assert name_and_year(typed) == ("Adler, Mia", 2014)


@pytest.mark.parametrize(
    "name",
    [
        "Adler, Mia",
        "Adler (1650)",
        "Adler (2099)",
        "Adler (2014-12)",
        "Spieler 2014",
        "Mia Adler 14",
        "(2014)",
    ],
)
def test_other_numbers_stay(name):
    assert name_and_year(name) == (name, None)


def test_a_placeholder_is_nobody():
    nobody = ("No Player", "No, Player", "(spielfrei)", "N.N.", "kein Spieler", "BYE", "Dummy 2")
    assert all(map(is_bye, nobody))
    assert not any(map(is_bye, ("Frei", "Player, Gary", "Ohne, Kai", "Nn, Li")))
