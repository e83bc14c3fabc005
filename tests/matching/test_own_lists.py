"""Whether one player's list of games is an event of his."""

import pytest

from pydwz.matching.events import Verdict
from pydwz.matching.own_lists import OwnGames, Side, same_list
from pydwz.model import Player, Score
from tests.matching.made import day

SAME, ASK, OTHER = Verdict.SAME, Verdict.ASK, Verdict.OTHER
ROTH, ZORN = {"name": "Roth", "dwz": 1500}, {"name": "Zorn", "dwz": 1600}
RATED, UNRATED, UNKNOWN = {"dwz": 1500}, {}, {"dwz_unknown": True}


def listed(*games, end=0, is_list=True):
    sides = [
        Side(n, Player(str(n), **who), sign and Score(sign)) for n, (who, sign) in enumerate(games)
    ]
    return OwnGames(sides, frozenset(), day(end), is_list)


def whole(*games, end=1):
    return listed(*games, end=end, is_list=False)


CASES = {
    "by name, whatever the rating": (listed((ROTH | {"dwz": 1510}, "1")), whole((ROTH, "1")), SAME),
    "another name with that rating": (listed((ZORN | RATED, "1")), whole((ROTH, "1")), OTHER),
    "by rating": (listed((RATED, "1")), whole((ZORN, "0"), (ROTH, "1")), SAME),
    "a name against a rating": (listed((ROTH, "1")), whole((RATED, "1")), SAME),
    "by a rating of no stated kind": (
        listed((RATED, "1")),
        whole((UNKNOWN | {"rating": 1500}, "1")),
        SAME,
    ),
    "an Elo against a DWZ and an Elo": (
        listed(({"elo": 1700}, "1")),
        whole((ROTH | {"elo": 1700}, "1")),
        SAME,
    ),
    "a game that was pending": (listed((RATED, "1")), listed((RATED, None)), SAME),
    "a forfeit either way": (listed((RATED, "+")), whole((ROTH, "-")), SAME),
    "nothing but the result": (listed((RATED, "1")), whole((UNKNOWN, "1")), ASK),
    "the result and the end": (listed((RATED, "1"), end=1), whole((UNKNOWN, "1")), SAME),
    "unrated opponents": (listed((UNRATED, "1")), whole((UNRATED, "1")), ASK),
    "more games than the whole event": (listed((RATED, "1"), (ZORN, "0")), whole((ROTH, "1")), ASK),
    "no games, the same end": (listed(end=1), whole((ROTH, "1")), ASK),
    "an empty list of the same end": (listed((RATED, "1"), end=1), listed(end=1), SAME),
}


@pytest.mark.parametrize("case", CASES)
def test_the_evidence(case):
    told, known, verdict = CASES[case]
    assert same_list(told, known, lambda: True) is verdict


def test_a_whole_events_title_need_not_be_the_one_that_he_typed():
    told, known = listed((RATED, "1"), end=1), whole((ROTH, "1"))
    titled = told._replace(title=frozenset(["ulm"])), known._replace(title=frozenset(["open"]))
    assert same_list(*titled, lambda: False) is SAME


@pytest.mark.parametrize(
    ("told", "known", "same_start", "verdict"),
    [
        (listed((RATED, "1")), listed((RATED, "1")), True, SAME),
        (listed((RATED, "1")), listed((RATED, "1")), False, ASK),
        (listed((RATED, "1"), (ZORN, "0")), listed((RATED, "1")), True, ASK),
        (listed((RATED, "1")), listed((RATED, "1"), (ZORN, "0")), True, ASK),
        (listed((RATED, "1")), listed((RATED, "1"), (ZORN, "0")), False, OTHER),
        (listed((RATED, "1"), end=9), listed((RATED, "1"), end=1), False, OTHER),
        (listed((UNRATED, "1")), listed((UNRATED, "1")), False, OTHER),
        (listed((ZORN, "1"), end=1), listed((RATED, "1"), end=1), True, OTHER),
    ],
)
def test_the_next_event_is_new_unless_it_repeats_a_list(told, known, same_start, verdict):
    assert same_list(told, known, lambda: same_start, is_next=True) is verdict
