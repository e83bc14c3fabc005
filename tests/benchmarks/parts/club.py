"""The club's record, natively and in processor time: opening it, and an edit to its first event."""

import gc
import json
from statistics import median
from time import process_time

from pydwz.club import edit_game, from_documents, to_documents
from pydwz.ui.people.state import ROWS
from tests.club.random_club import TODAY, random_club


def listed(club):
    """All that the list of people shows."""
    ratings = club.ratings(TODAY)
    courses = ratings.courses()
    return [course.figures() for course in courses], ratings.progress(courses[:ROWS])


def milliseconds(action, repeat):
    times = []
    for number in range(repeat):
        start = process_time()
        action(number)
        times.append(1000 * (process_time() - start))
    return median(times)


def measure(scale):
    text = json.dumps(to_documents(random_club(300 * scale, 60 * scale, 6000 * scale, seed=7)))
    clubs = []

    def open_(_):
        clubs[:] = [from_documents(json.loads(text))]
        listed(clubs[0])

    def edit(number):
        game = clubs[0].events["e0"].tournament.games[number]
        result = "0:1" if game.result == "1:0" else "1:0"
        documents = to_documents(edited := edit_game(clubs[0], "e0", game, result=result))
        clubs[0] = from_documents(documents, like=edited)
        listed(clubs[0])

    return milliseconds(open_, 5), milliseconds(edit, 11)


def run(bench):
    # As the command line and the page set it. With Python's own, the large club takes a third more.
    gc.set_threshold(100_000)
    (opening, edit), (large_opening, large_edit) = measure(1), measure(10)
    bench.report("open 300 people, 60 events, 6,000 games", opening, "ms", at_most=150)
    # 51 ms on an idle machine, and 60 beside other work.
    bench.report("edit the earliest event", edit, "ms", at_most=65)
    bench.report("open ten times that", large_opening / opening, "×", at_most=12)
    bench.report("edit ten times that", large_edit / edit, "×", at_most=12)
