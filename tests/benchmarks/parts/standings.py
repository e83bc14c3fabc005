"""Standings with the default tie-breaks, natively."""

from pydwz.club.standings import standings
from tests.benchmarks.bench import best
from tests.club.random_events import swiss


def milliseconds(players, rounds):
    event = swiss(1, players, rounds)
    return 1000 * best(lambda: standings(event), times=5)


def run(bench):
    medium, large = milliseconds(500, 9), milliseconds(5000, 9)
    bench.report("20 players, 7 rounds", milliseconds(20, 7), "ms")
    bench.report("5,000 players, 9 rounds", large, "ms")
    bench.report("Ten times the players cost", large / medium, "×", at_most=15)
