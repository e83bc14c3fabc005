import json
from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest

from pydwz import dwz
from pydwz.club.prizes import PrizeGroup, best_gains, prize_lists
from pydwz.club.standings import standings
from pydwz.model import Game, Player, Tournament
from pydwz.text import InputError

PLAYERS = (
    Player("a", dwz=1601, born=2011),
    Player("b", dwz=1600, born=2012),
    Player("c", dwz=1300),
    Player("d", born=2013),
    Player("e", dwz_unknown=True, born=1966),
    Player("f", dwz=1900, born=1967),
)
GAMES = tuple(Game(white, black, "1:0") for white, black in combinations("abcdef", 2))
EVENT = Tournament(PLAYERS, GAMES, date(2026, 11, 1))


def members(*groups, event=EVENT, **options):
    return [
        (
            "".join(row.standing.player.id for row in found.rows),
            "".join(standing.player.id for standing, _ in found.doubts),
            found.certain,
        )
        for found in prize_lists(standings(event), groups, **options)
    ]


def test_ages_go_by_the_year_of_birth():
    assert members(PrizeGroup(max_age=14)) == [("bd", "c", True)]
    assert members(PrizeGroup(max_age=14), year=2027) == [("d", "c", False)]
    assert members(PrizeGroup(min_age=60)) == [("e", "c", False)]
    assert members(PrizeGroup(max_age=14), event=replace(EVENT, end=None)) == [
        ("", "abcdef", False)
    ]


def test_no_rating_is_not_an_unknown_rating():
    assert members(PrizeGroup(max_rating=1600)) == [("bc", "e", True)]
    assert members(PrizeGroup(max_rating=1600, unrated=True, prizes=4)) == [("bcd", "e", False)]


def test_one_prize_each():
    groups = PrizeGroup(prizes=2), PrizeGroup(max_rating=1700)
    assert members(*groups)[1][0] == "abc"
    assert members(*groups, one_each=True)[1][0] == "c"


def test_a_group_survives_json_and_names_itself():
    group = PrizeGroup(max_age=14, max_rating=1400)
    assert PrizeGroup.from_record(json.loads(json.dumps(group.record()))) == group
    assert group.label.de == "U14, DWZ bis 1400"
    records = prize_lists(standings(EVENT), [group])[0].records()
    assert [(r["id"], r["doubt"]) for r in records] == [("c", "year of birth not known")]


@pytest.mark.parametrize("record", [{"min_age": 9, "max_age": 8}, {"prizes": 0}, {"x": 1}])
def test_a_bad_group_is_refused(record):
    with pytest.raises(InputError):
        PrizeGroup.from_record(record)


def test_best_gains_leave_out_losses_and_first_ratings():
    evaluation = dwz.evaluate(EVENT)
    records = best_gains(evaluation).records()
    assert {record["id"] for record in records} == {"a", "b", "c"}
    changes = [record["new"] - record["old"] for record in records]
    assert changes == sorted(changes, reverse=True)
    assert not best_gains(evaluation, min_games=6).rows
