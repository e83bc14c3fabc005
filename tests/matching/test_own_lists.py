"""Whether one player's list of games is an event of his."""

from dataclasses import replace

import pytest

from pydwz.matching.events import Verdict
from pydwz.matching.merge import Merge
from pydwz.matching.own_lists import OwnGames, Side, same_list, sides_of
from pydwz.matching.questions import Choices
from pydwz.model import Player, Score
from tests.matching.made import asked, day, event, games, merged, shown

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
    "an end against none": (listed((RATED, "1"), end=1), listed((RATED, "1")), SAME),
    "a forfeit against a game": (listed((RATED, "+")), whole((ROTH, "1")), OTHER),
    "a game against a forfeit": (listed((RATED, "1")), whole((ROTH, "+")), OTHER),
    "a game that is pending": (listed((RATED, None)), whole((ROTH, "1")), SAME),
    "his DWZ is another's Elo": (listed((RATED, "1")), whole((ZORN | {"elo": 1500}, "1")), OTHER),
    "another name of no rating": (
        listed(({"name": "Zorn"}, "1")),
        whole(({"name": "Roth"}, "1")),
        OTHER,
    ),
    "a name against no rating": (listed((ROTH, "1")), whole((UNKNOWN, "1")), ASK),
    "no rating against a name": (listed((UNKNOWN, "1")), whole((ROTH, "1")), ASK),
    "an unrated one against a rated": (listed((UNRATED, "1")), whole((RATED, "1")), OTHER),
    "a rated one against an unrated": (listed((RATED, "1")), whole((UNRATED, "1")), OTHER),
    "another Elo": (listed((RATED, "1")), whole((UNKNOWN | {"elo": 1700}, "1")), OTHER),
    "no games, the same end": (listed(end=1), whole((ROTH, "1")), ASK),
    "an empty list of the same end": (listed((RATED, "1"), end=1), listed(end=1), SAME),
}


@pytest.mark.parametrize("case", CASES)
def test_the_evidence(case):
    told, known, verdict = CASES[case]
    assert same_list(told, known, lambda: True) is verdict


def test_another_title_and_another_end_outweigh_the_same_games():
    told, known = listed((RATED, "1"), end=9), listed((RATED, "1"), end=1)
    titled = told._replace(title=frozenset(["ulm"])), known._replace(title=frozenset(["open"]))
    assert (same_list(*titled, lambda: True), same_list(told, known, lambda: True)) == (OTHER, ASK)


def test_his_games_are_those_against_somebody_and_a_tried_result_is_none():
    told = event("BA0:1 A_+:- BC1:0")
    assert sides_of(told, "A") == [Side(0, told.by_id["B"], Score.WIN)]
    assert (
        sides_of(replace(told, games=(replace(told.games[0], tried=True),)), "A")[0].score is None
    )


def rated(text, named="", **ratings):
    """A's list, in which only the `named` have names, and B is rated 1502, C 1503 and so on."""
    ids = {side for game in games(text) for side in (game.white, game.black)}
    players = {id_: {"dwz": ratings.get(id_, 1436 + ord(id_))} for id_ in ids}
    return event(
        text, **{id_: p | ({} if id_ in named else {"name": ""}) for id_, p in players.items()}
    )


UPDATES = {
    "a further game": (rated("AB1:0"), rated("AB1:0 AC0:1"), ["1503 0:1"]),
    "a game that it lacks": (rated("AB1:0 AC0:1"), rated("AB1:0"), ["(1503 0:1)"]),
    "nothing": (
        rated("AB1:0"),
        replace(rated("AB1:0"), games=(), players=rated("AB1:0").players[:1]),
        [],
    ),
    "a first game": (event(more="A", A={"name": "", "dwz": 1501}), rated("AB1:0"), ["1502 1:0"]),
    "a result": (rated("AB1:0"), rated("AB0:1"), ["1502: 1:0 → 0:1"]),
    "a rating in its place": (
        rated("AB1:0 AC0:1"),
        rated("AB1:0 AC0:1", C=1600),
        ["Opponent 2, DWZ: 1503 → 1600"],
    ),
    "his own rating": (rated("AB1:0"), rated("AB1:0", A=1600), ["Own details, DWZ: 1501 → 1600"]),
    "a named one's rating": (
        rated("AB1:0", "B"),
        rated("AB1:0", "B", B=1600),
        ["Brandt, DWZ: 1502 → 1600"],
    ),
    "a named one's result, in another place": (
        rated("AB1:0", "BC"),
        rated("AC1:0 AB0:1", "BC"),
        ["Celik 1:0", "Brandt: 1:0 → 0:1"],
    ),
    "the second game against one": (
        rated("AB1:0 AC1:0", "BC"),
        rated("AB1:0 AB1:0", "BC"),
        ["(Celik 1:0)", "Brandt 1:0"],
    ),
    "the second game against one rating": (rated("AB1:0 AB1:0"), rated("AB1:0"), ["(1502 1:0)"]),
}


@pytest.mark.parametrize("case", UPDATES)
def test_what_a_new_version_changes(case):
    own, told, differences = UPDATES[case]
    _, choices = merged(own, told, owner="A")
    assert (shown(choices), asked(choices)) == (differences, [])


@pytest.mark.parametrize(("own", "told"), [("", ""), ("B", ""), ("", "B")])
def test_a_rating_in_another_place_may_be_the_return_game(own, told):
    assert asked(merged(rated("AB1:0", own), rated("AC1:0 AB0:1", told), owner="A")[1]) == ["games"]


@pytest.mark.parametrize(
    ("own", "told", "added"),
    [("AB1:0@1", "AC1:0@1", 2), ("AB1:0@1", "AC1:0@3", 3), ("AB1:0 AD1:0", "AC1:0@1", 1)],
)
def test_further_rounds_that_count_from_1_follow_the_earlier(own, told, added):
    own, told = rated(own), rated(told)
    found, _ = merged(own, told, owner="A", games="add")
    assert found.games == (*own.games, replace(told.games[0], black="+C", round=added))
    assert len(merged(own, told, owner="A", games="replace")[0].games) == 1
    assert merged(own, told, owner="A")[0] == found


def test_a_game_is_one_of_two_like_ones_and_an_edit_may_remove_both():
    own, told = rated("AB1:0@1 AB1:0@2"), rated("AB1:0")
    assert shown(merged(own, told, owner="A")[1]) == ["(Round 2: 1502 1:0)"]
    edit = Merge(own, own, Choices(), None, owner="A", is_edit=True)
    assert not edit.of(replace(told, players=told.players[:1], games=())).event.games


def test_an_opponent_without_a_dwz_is_shown_by_his_elo():
    told = event("AB1:0", A={"name": ""}, B={"name": "", "elo": 1700})
    assert shown(merged(event(more="A", A={"name": ""}), told, owner="A")[1]) == ["1700 1:0"]


def test_the_source_of_a_list_is_paired_by_its_own_places():
    base, own, told = event("AB1:0 AC1:0"), event("AC1:0"), event("AC0:1")
    merge = Merge(own, base, Choices(), None, owner="A")
    assert merge.source_after(merge.of(own)) == base
    assert merge.source_after(merge.of(told)).games == games("AB1:0 AC0:1")


def test_a_whole_events_title_need_not_be_the_one_that_he_typed():
    told, known = listed((RATED, "1"), end=1), whole((ROTH, "1"))
    titled = told._replace(title=frozenset(["ulm"])), known._replace(title=frozenset(["open"]))
    assert same_list(*titled, lambda: False) is SAME


@pytest.mark.parametrize(
    ("told", "known", "same_start", "verdict"),
    [
        (listed((RATED, "1")), listed((RATED, "1")), True, SAME),
        (listed((RATED, "1")), listed((RATED, "1")), False, ASK),
        (listed((RATED, "1"), end=1), listed((RATED, "1"), end=1), False, ASK),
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
