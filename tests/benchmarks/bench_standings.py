"""Standings with the default tie-breaks, natively."""

from time import process_time
from timeit import repeat

from pydwz.club.standings import standings
from tests.club.random_events import swiss


def milliseconds(players, rounds):
    event = swiss(1, players, rounds)
    return 1000 * min(repeat(lambda: standings(event), timer=process_time, number=1, repeat=5))


def run(bench):
    medium, large = milliseconds(500, 9), milliseconds(5000, 9)
    bench.report("20 players, 7 rounds", milliseconds(20, 7), "ms")
    bench.report("5,000 players, 9 rounds", large, "ms")
    bench.report("Ten times the players cost", large / medium, "×")
