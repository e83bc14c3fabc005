"""Pairing a Swiss of 200, natively and in the browser."""

import inspect
from time import perf_counter, process_time

from tests.browser import harness


def play(players, rounds, timer, draws=0.25):
    """The seconds that each round's pairing takes. The stronger player tends to win."""
    import random
    from dataclasses import replace

    from pydwz.club.swiss.next_round import next_round
    from pydwz.model import Plan, Player, Tournament

    rng, seconds = random.Random(1), []
    field = tuple(Player(str(n), dwz=2400 - 1200 * n // players) for n in range(players))
    event = Tournament(field, plan=Plan(rounds=rounds))

    def result(game):
        lead = event.by_id[game.white].dwz - event.by_id[game.black].dwz
        return "½:½" if rng.random() < draws else "1:0" if rng.gauss(lead, 280) > 0 else "0:1"

    for _ in range(rounds):
        absent = [player.id for player in field if rng.random() < 0.03]
        start = timer()
        games = next_round(event, absent).games
        seconds.append(timer() - start)
        games = tuple(replace(game, result=game.result or result(game)) for game in games)
        event = replace(event, games=event.games + games)
    return seconds


def run(bench):
    play(2, 1, process_time)
    seconds = play(200, 9, process_time)
    bench.report("200 players, natively: the mean of 9 rounds", sum(seconds) / 9, "s")
    bench.report("200 players, natively: the slowest round", max(seconds), "s")
    with bench.page(harness.CALCULATION) as page:
        page.get_by_test_id("new-rating").wait_for()
        # As the Events view has them.
        harness.run_python(page, "import pydwz.club.edits.swiss, pydwz.ui.events.view")
        harness.until_python_rests(page)
        session = bench.browser.new_browser_cdp_session()

        def busy():
            processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
            return sum(process["cpuTime"] for process in processes)

        def timed(players, rounds):
            """Python has no processor time there, so the browser's is shared out by the clock."""
            code = f"{inspect.getsource(play)}\nfrom time import perf_counter as clock\n"
            code += f"start = clock()\nresult = play({players}, {rounds}, clock), clock() - start"
            before = busy()
            seconds, whole = harness.run_python(page, code)
            share = min((busy() - before) / whole, 1)
            return [share * each for each in seconds]

        start = perf_counter()
        (first,) = timed(2, 1)
        bench.report("First use in the browser, with the download", first, "s", at_most=1)
        bench.report("The same by the clock", perf_counter() - start, "s")
        # Just after the start, the browser is still optimising Python's WebAssembly.
        cold = timed(200, 9)
        bench.report("200 players in a page just opened: the slowest round", max(cold), "s")
        seconds = timed(200, 9)
        bench.report("200 players in the browser: the mean of 9 rounds", sum(seconds) / 9, "s")
        bench.report("200 players in the browser: the slowest", max(seconds), "s", at_most=1)
