"""What the last old edition of the Wertungsordnung says, and since when."""

import tracemalloc
from dataclasses import replace
from datetime import date

import pytest

from pydwz import dwz, elo
from pydwz.calculator import Entry, OwnGame, calculate, compare
from pydwz.model import Game, Player, Score, Tournament
from pydwz.text import ENGLISH, GERMAN
from pydwz.ui.calculator.steps import explain
from tests.rules.official_cases import END, OLD_END, rate_solo, solo


def test_a_start_from_an_elo_computes_e_with_index_1():
    old = rate_solo(None, [1800] * 5, [1, 1, 1, 1, 0], end=OLD_END, elo=1800)
    assert (old.new, old.index, old.follow_up.value) == (1920, 7, 5)
    assert "index 1 (as E takes it for a start from an Elo" in explain(old, ENGLISH).striptags()
    new = rate_solo(None, [1800] * 5, [1, 1, 1, 1, 0], elo=1800)
    assert (new.new, new.index, new.k) == (1857, 7, 38)


def draw(strong, end=OLD_END, result="½:½"):
    players = (Player("a", dwz=strong, index=50, born=1980, elo=2500), Player("b", dwz=2200))
    return dwz.evaluate(Tournament(players, (Game("a", "b", result),), end)).players.values()


def test_a_player_from_2400_enters_with_the_elo():
    strong, other = draw(2450)
    assert (strong.old, strong.new, strong.index, other.new) == (2500, 2491, 51, 2209)
    assert (other.lines[0].rating, other.lines[0].basis) == (2500, dwz.Basis.ELO)
    assert "2500 is taken in place of 2450" in strong.problems[0].en
    assert "2500 statt 2450" in explain(strong, GERMAN)
    assert "or one from 2400, counts at the Elo" in explain(other, ENGLISH).striptags()


@pytest.mark.parametrize(
    ("strong", "end", "old"), [(2400, OLD_END, 2500), (2399, OLD_END, 2399), (2450, END, 2450)]
)
def test_where_the_elo_takes_the_place_of_a_dwz(strong, end, old):
    player, other = draw(strong, end)
    assert (player.old, other.lines[0].rating, player.from_elo) == (old, old, old == 2500)


def test_without_a_game_a_strong_player_keeps_the_dwz():
    strong, _ = draw(2450, result="+:-")
    assert (strong.old, strong.new, strong.index, strong.problems) == (2450, 2450, 50, ())


@pytest.mark.parametrize(("end", "special"), [(date(2016, 7, 31), False), (date(2016, 8, 1), True)])
def test_the_sonderwertung_came_in_august_2016(end, special):
    me, opponent, *_ = dwz.evaluate(solo(1400, [1800] * 5, [0.5] * 5, end=end)).players.values()
    assert (me.special, opponent.lines[0].rating) == (special, 1800 if special else 1400)
    assert ("came only on 1 August 2016" in explain(me, ENGLISH)) != special
    entry = Entry(1400, end=end, games=(OwnGame(1800, score=Score.DRAW),) * 5)
    assert compare(entry).old.special == calculate(entry).special == special


def test_an_elo_is_in_force_from_the_next_list():
    days = [date(2026, 10, 1), date(2026, 10, 31), date(2026, 11, 2), date(2026, 12, 31)]
    assert [str(elo.in_force_from(day)) for day in days] == [
        *("2026-11-01", "2026-11-01", "2026-12-01", "2027-01-01")
    ]


def test_one_busy_player_costs_no_memory_for_the_others():
    players = tuple(Player(str(n), dwz=1500) for n in range(20_000))
    busy = Tournament(players, tuple(Game("0", str(n), "½:½") for n in range(1, 501)), END)

    def peak(event):
        tracemalloc.start()
        try:
            return dwz.evaluate(event).player("0").games, tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    (games, memory), (_, least) = peak(busy), peak(replace(busy, games=busy.games[:1]))
    assert games == 500 and memory < 1.5 * least
