"""A tie-break's row says all that the tables, the forms and the TRF reader need to know of it."""

from pydwz.club.tie_breaks import AMONG_THE_TIED, FIGURES
from pydwz.model import TieBreak


def test_each_is_computed_in_one_way():
    assert sorted([*FIGURES, *AMONG_THE_TIED]) == sorted(TieBreak)


def test_a_place_among_the_tied_is_a_whole_number():
    assert [each.decimals for each in AMONG_THE_TIED] == [0, 0]
