"""What is known of a person holds in all his events, whichever of them came first."""

import random
from dataclasses import replace
from datetime import date, timedelta
from itertools import permutations
from pathlib import Path

import pytest

from pydwz import club as clubs
from pydwz import dwz
from pydwz.club import Club, Figure
from pydwz.difference import Official
from pydwz.formats import saved
from pydwz.model import CarriedGame, Game, Tournament
from tests.club.clubs import TODAY, course, duel, now, previewed
from tests.club.random_club import random_people

REFORM = date(2026, 6, 8)


def test_an_index_from_a_later_event_holds_in_an_earlier_one():
    case = Path(__file__).parents[1] / "cases/club/index-known-elsewhere.json"
    steps = course(clubs.loads(case.read_text("utf-8")), "Jung").rated
    assert [steps[0].before[:2], *(step.after[:2] for step in steps)] == [
        (1400, 2),
        (1461, 3),
        (1514, 4),
    ]


@pytest.mark.parametrize(
    ("events", "indexes"),
    [
        # The index is told with the DWZ that an event in between starts from.
        ([("10", {"dwz": 1600}), ("11", {}), ("12", {"dwz": 1620, "index": 30})], [None, 30, 31]),
        # He played elsewhere, and a later file that is stale tells how often.
        (
            [
                ("10", {"dwz": 1600, "index": 20}),
                ("11", {"dwz": 1700}),
                ("12", {"dwz": 1700, "index": 25}),
            ],
            [20, 25, 26],
        ),
        # The same across the reform: 1600 became 1784.
        ([("05", {"dwz": 1600}), ("12", {"dwz": 1784, "index": 21})], [20, 22]),
    ],
)
def test_two_sources_with_the_same_dwz_share_the_index(events, indexes):
    for order in permutations(events):
        club = Club()
        for month, told in order:
            club, _ = duel(club, f"2026-{month}-01", "1:0", 1750, **told)
        assert [step.before.index for step in course(club).rated] == indexes


def test_an_index_that_was_counted_stands_when_he_has_that_dwz_again_later():
    club, _ = duel(None, "2026-10-01", dwz=1600, index=3)
    club, _ = duel(club, "2026-11-01", dwz=1600)
    club, _ = duel(club, "2026-12-01", dwz=1600, index=5)
    assert [step.before.index for step in course(club).rated] == [3, 4, 5]


def test_a_start_and_a_score_sheet_share_it_too():
    club, mia = clubs.add_person(Club(), "Mia", Figure(1600), born=1980)
    club, first = duel(club, "2026-10-01", "1:0", 1750)
    # K is 60 at index 2, and W − We is 0.702.
    assert now(clubs.set_sheet(club, mia, first, Official(old=1600, old_index=2))) == (1642, 3)


def lifted(rating):
    return max(1100, rating + 400 if rating <= 1000 else max(rating, int(0.64 * rating + 760.5)))


def uplifted(player):
    if player.dwz:
        return replace(player, dwz=lifted(player.dwz), index=player.index + 1)
    games = (CarriedGame(lifted(game.rating), game.score, REFORM) for game in player.carried)
    return replace(player, carried=tuple(games))


def season(rng):
    """Files that are stale and have gaps, each with its scale; and the truth, by a plain loop."""
    first = {p.id: replace(p, index=p.dwz and rng.randint(1, 8)) for p in random_people(rng, 14)}
    first |= {id_: replace(first[id_], dwz=None, index=None) for id_ in ("p0", "p1", "p2")}
    truth, events, is_lifted = dict(first), [], False
    for number in range(8):
        end = date(2026, 2, 1) + timedelta(days=40 * number)
        if end >= REFORM and not is_lifted:
            truth, is_lifted = {id_: uplifted(player) for id_, player in truth.items()}, True
        ids = rng.sample(sorted(truth), 6)
        games = []
        for round_ in (1, 2, 3):
            seats = rng.sample(ids, 6)
            pairs = zip(seats[::2], seats[1::2], strict=True)
            games += [Game(*pair, rng.choice(["1:0", "½:½", "0:1"]), round_) for pair in pairs]
        start = end - timedelta(days=rng.choice([2, 200]))
        event = Tournament(tuple(truth[id_] for id_ in ids), tuple(games), end, start=start)
        for id_, result in dwz.evaluate(event).players.items():
            truth[id_] = replace(
                truth[id_], dwz=result.new, index=result.index, carried=result.carried
            )
        events.append(event)

    files = {}
    indexed = {id_: rng.choice([e for e in events if id_ in e.by_id] or [None]) for id_ in first}
    for event, name in zip(
        events, ("Adler", "Biber", "Dachs", "Elch", "Fuchs", "Gams", "Hase", "Igel"), strict=True
    ):
        is_old = event.end < REFORM or (event.start < REFORM and rng.random() < 0.5)
        players = []
        for player in event.players:
            told = first[player.id] if is_old else uplifted(first[player.id])
            players.append(told if indexed[player.id] is event else replace(told, index=None))
        text = saved.dumps(replace(event, players=tuple(players), name=f"{name}-Pokal"))
        files[text] = "old" if is_old else "new"
    played = {id_ for event in events for id_ in event.by_id}
    return files, {truth[id_].name: (truth[id_].dwz, truth[id_].index) for id_ in played}


@pytest.mark.parametrize("seed", range(12))
def test_any_order_of_files_gives_what_a_plain_loop_gives(seed):
    rng = random.Random(seed)
    files, truth = season(rng)
    for _ in range(3):
        club = Club()
        for text in rng.sample(list(files), len(files)):
            preview = previewed(club, text, answers={"1:to": "new"})
            for question in preview.open_questions:
                preview = preview.answered(question.key, files[text])
            club = preview.result
        courses = club.ratings(TODAY).courses()
        assert {each.person.name: each.now[:2] for each in courses} == truth
