"""Carried games across the reform. The expected first DWZ come from `first_dwz` below."""

from datetime import date
from statistics import NormalDist

import pytest

from pydwz.calculator import Entry, OwnGame, calculate, compare
from pydwz.cli import main
from pydwz.difference import Cause, Official, explain_difference
from pydwz.dwz.scale import undo_uplift, uplift
from pydwz.model import CarriedGame, Score
from pydwz.notation.link import from_link
from pydwz.text import InputError

KIND = {"first": "1", "end": "2026-07-04", "games": "1250r"}
MAY = "800g,850v,900g,850v"


def first_dwz(opponents, points):
    expected = NormalDist(0, 200 * 2**0.5).cdf
    found = min(range(3000), key=lambda r: abs(sum(expected(r - o) for o in opponents) - points))
    return round(found + 0.08 * (2000 - found) if found >= 1100 else 1100 + 0.72 * found / 11)


@pytest.mark.parametrize("carried", [f"2026-05-02:{MAY}", MAY])
def test_they_are_uplifted(carried):
    result = calculate(from_link(KIND | {"carried": carried}))
    assert result.new == first_dwz([1250, 1200, 1250, 1300, 1250], 2.5) == 1310
    assert [line.rating for line in result.lines] == [1250, 1200, 1250, 1300, 1250]
    assert any("uplifted" in problem.en for problem in result.problems)


def test_an_undated_list_is_on_one_scale():
    old = calculate(from_link(KIND | {"carried": "900g,1500v,1500v,900g"}))
    assert old.new == first_dwz([1250, 1300, 1720, 1720, 1300], 2.5)
    new = calculate(from_link(KIND | {"carried": "1200g,1500v,1500v,1200g"}))
    assert new.new == first_dwz([1250, 1200, 1500, 1500, 1200], 2.5)


def test_they_are_handed_on_as_noted_and_so_uplifted_once():
    july = calculate(from_link(KIND | {"carried": "2026-05-02:800g,850v"}))
    draws = (OwnGame(1400, score=Score.DRAW),) * 2
    autumn = calculate(Entry(end=date(2026, 10, 1), games=draws, carried=july.carried))
    assert autumn.new == first_dwz([1200, 1250, 1250, 1400, 1400], 2.5)


def test_before_the_reform_they_stay_and_the_comparison_uplifts_all_or_none():
    keys = {"first": "1", "end": "2026-06-01", "games": "1200r"}
    same = compare(from_link(keys | {"carried": "2026-05-02:1200g,1200v,1200g,1200v"}))
    assert (same.old.new, same.new.new, same.uplifted) == (1200, first_dwz([1200] * 5, 2.5), False)
    low = compare(from_link(keys | {"carried": f"2026-05-02:{MAY}"}))
    assert (low.new.new, low.uplifted) == (first_dwz([1528, 1200, 1250, 1300, 1250], 2.5), True)


def test_one_below_1100_with_a_later_date_is_refused(capsys):
    late = CarriedGame(1099, 1, date(2026, 6, 8))
    with pytest.raises(InputError, match="does not fit 8 June 2026") as refused:
        calculate(Entry(end=date(2026, 12, 1), carried=(late,)))
    assert refused.value.field == "carried"
    with pytest.raises(SystemExit, match="2"):
        main(["calc", "--end", "2026-12-01", "--carried", "1.7.2026: 950g", "1500r"])
    assert "does not fit" in capsys.readouterr().err


def test_the_other_reading_is_a_guess():
    official = Official(first_dwz([1250, 800, 850, 900, 850], 2.5))
    entry = from_link(KIND | {"carried": f"2026-05-02:{MAY}"})
    guess = explain_difference(entry, official).guesses[0]
    assert (official.new, guess.cause) == (1160, Cause.UPLIFT) and "not uplifted" in guess.text.en


def test_undoing_the_uplift_is_off_by_at_most_one():
    for old in range(700, 3000):
        back = undo_uplift(*uplift(old, 7))
        assert abs(back[0] - old) <= 1 and uplift(*back) == uplift(old, 7)
