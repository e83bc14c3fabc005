"""Which games and entrants of two sources are the same, and what the one merge makes of them."""

import random
from dataclasses import MISSING, fields, replace

import pytest

from pydwz.club.schedule import league, round_robin
from pydwz.matching.games import turned
from pydwz.matching.merge import NOTHING
from pydwz.matching.questions import Change
from pydwz.model import Fixture, Game, Plan, Player, System, Tournament
from pydwz.model.renaming import renumbered
from tests.formats import event_files
from tests.matching.made import asked, day, event, games, merged

GAMES = {
    "unchanged": ("AB1:0", "AB1:0", "AB1:0"),
    "a table gets its round and colours": ("AB1:0?", "BA0:1@3", "BA0:1@3"),
    "a table's two games by their results": (
        "AB1:0@1 BA1:0@4",
        "AB0:1/1? AB1:0/2?",
        "AB1:0@1/2 BA1:0@4/1",
    ),
    "another round": ("AB1:0@1", "AB1:0@2", "AB1:0@1 AB1:0@2"),
    "another day": ("AB1:0~2", "AB1:0~1", "AB1:0~1 AB1:0~2"),
    "another leg": ("AB1:0?", "AB1:0/2?", "AB1:0? AB1:0/2?"),
    "corrected in its round": ("AB1:0@1 CD1:0@2", "BA1:0@1", "BA1:0@1 CD1:0@2"),
    "corrected on its day": ("AB1:0~1 CD1:0~2", "AB0:1~1", "AB0:1~1 CD1:0~2"),
    "corrected by a table": ("AB1:0@1 CD1:0@1", "AB0:1?", "AB0:1@1 CD1:0@1"),
    "corrected in a list of the same pairings": ("AB1:0 CD1:0", "AB0:1 CD1:0", "AB0:1 CD1:0"),
    "a pairing does not undo its result": ("AB1:0 CD1:0", "AB", "AB1:0 CD1:0"),
    "played later": ("AB@1~1", "AB1:0@1~5", "AB1:0@1~5"),
    "played in another round": ("AB@1", "AB1:0@3", "AB1:0@3"),
    "played with other colours": ("AB", "BA1:0", "BA1:0"),
    "the return game leaves the first owed": ("AB@1", "BA1:0@4", "AB@1 BA1:0@4"),
    "a bye is not owed": ("A_@1", "A_+:-@2", "A_@1 A_+:-@2"),
    "paired anew": ("AB@1 CD@1", "AC@1 BD@1", "AC@1 BD@1"),
    "a bye gives way": ("A_+:-@1 BC@2", "AB1:0@1", "AB1:0@1 BC@2"),
    "an outdated pairing": ("AB1:0@1 CD1:0@1", "AC@1 BD@1", "AB1:0@1 CD1:0@1"),
    "a corrected pairing": ("AB1:0@1 CD1:0@1", "AC1:0@1 BD1:0@1", "AC1:0@1 BD1:0@1"),
    "a forfeit that was played after all": ("AB+:- CD1:0", "AB1:0", "AB1:0 CD1:0"),
    "a second game in the round": ("AB1:0@1", "BA1:0@1/2", "AB1:0@1 BA1:0@1/2"),
    "the second leg's round": ("AB1:0@1 CD1:0@1", "AC1:0@1/2", "AB1:0@1 CD1:0@1 AC1:0@1/2"),
    "the first leg stays owed": ("AB/1", "AB1:0/2", "AB/1 AB1:0/2"),
    "a stale pairing of its round": ("AB1:0@1~5", "BA@1~1", "AB1:0@1~5"),
    "the right one of two pairings": ("AB BA", "BA1:0", "AB BA1:0"),
    "beside a repeat, another result": (
        "AB1:0~1 CD1:0~2",
        "AB1:0~1 CD0:1~3",
        "AB1:0~1 CD1:0~2 CD0:1~3",
    ),
    "beside a repeat, other colours": (
        "AB1:0~1 CD1:0~2",
        "AB1:0~1 DC0:1~3",
        "AB1:0~1 CD1:0~2 DC0:1~3",
    ),
    "beside a repeat, another leg": (
        "AB1:0/1 CD1:0/1",
        "AB1:0/1 CD1:0/2",
        "AB1:0/1 CD1:0/1 CD1:0/2",
    ),
    "beside a filled pairing": ("AB~3 CD1:0~2", "AB1:0~3 CD1:0~3", "CD1:0~2 AB1:0~3 CD1:0~3"),
    "a round in which most results differ": (
        "AB1:0@1 CD1:0@1",
        "AB0:1@1 CD0:1@1",
        "AB0:1@1 CD0:1@1",
    ),
    "a table for pairings": ("AB? CD?", "AB0:1? CD0:1?", "AB0:1? CD0:1?"),
    "pairings for a table": ("AB0:1? CD0:1?", "AB? CD?", "AB0:1? CD0:1?"),
    "a pairing's day is no other game": ("AB@1~1", "BA1:0@1~5", "BA1:0@1~5"),
    "a pairing beside a repeat": ("AB1:0~1 CD1:0~2", "AB1:0~1 CD~3", "AB1:0~1 CD1:0~2 CD~3"),
    "a result for a bye": ("A_@1", "A_+:-@1", "A_+:-@1"),
    "a bye against a pairing": ("A_+:-@1 CD@2", "AB@1", "AB@1 CD@2"),
    "a forfeit that it omits": (
        "AB+:-@1 CD1:0@1 AC1:0@2",
        "CD1:0@1 AC1:0@2",
        "AB+:-@1 CD1:0@1 AC1:0@2",
    ),
    "a pairing that it repeats": ("AB@1 CD1:0@1 AC1:0@2", "AB@1 AC1:0@2", "AB@1 CD1:0@1 AC1:0@2"),
    "a list that lacks a game": ("AB1:0 AC1:0", "AB1:0", "AB1:0 AC1:0"),
    "a table with other games": ("AB1:0? AC1:0?", "AB1:0? BD1:0?", "AB1:0? AC1:0? BD1:0?"),
    "pairings come last": ("AB CD1:0@2", "AC1:0@1", "AC1:0@1 CD1:0@2 AB"),
    "a round robin's pairing waits": (
        "AB@1 CD@1 AC@2 BD@2 AD@3 BC@3",
        "AC1:0@1 BD1:0@1",
        "AC1:0@1 BD1:0@1 AD@3 BC@3 AB CD",
    ),
    "two byes in a round": ("A_+:-@1", "B_+:-@1", "A_+:-@1 B_+:-@1"),
    "a second bye beside a repeat": (
        "AB1:0@1 A_+:-@2",
        "AB1:0@1 A_+:-@3",
        "AB1:0@1 A_+:-@2 A_+:-@3",
    ),
    "a bye as Black is no game": ("_A-:+@1", "AB1:0@1", "AB1:0@1"),
    "a stale pairing without a round": ("AB1:0", "AB", "AB1:0"),
    "nothing new leaves the order": ("AB1:0@2 CD1:0@1", "CD1:0@1", "AB1:0@2 CD1:0@1"),
    "the first leg, stated or not": ("AB1:0@1/1", "AB0:1@1", "AB0:1@1/1"),
    "a second leg in a round": ("AB1:0@1/1", "AB1:0/2?", "AB1:0@1/1 AB1:0/2?"),
    "a second leg's table for a round": ("AB1:0/2?", "AB1:0@4", "AB1:0@4/2"),
    "a first leg's round, stated later": ("AB1:0@1", "AB0:1@1/1", "AB0:1@1/1"),
    "the pairing of its day, not of its round": ("AB@1 AB~2", "AB1:0@2~2", "AB@1 AB1:0@2~2"),
    "corrected in the second leg": ("AB1:0@1/2", "AB0:1@1/2", "AB0:1@1/2"),
    "the first leg after the second": ("AB1:0/2?", "AB0:1/1?", "AB1:0/2? AB0:1/1?"),
    "an older copy": ("AB1:0@1 AC1:0@2", "AB1:0@1", "AB1:0@1 AC1:0@2"),
    "another match of the round": ("AB1:0@1 CD1:0@1", "AB1:0@1", "AB1:0@1 CD1:0@1"),
    "a forfeit that a PGN showed as played": ("AB1:0@1", "AB+:-@1", "AB+:-@1"),
}
DOUBTS = {
    "the return game is paired": ("AB1:0", "BA", "games", {"further": "AB1:0 BA"}),
    "swapped on one day": ("AB1:0~1", "BA1:0~1", "games", {"further": "AB1:0~1 BA1:0~1"}),
    "another list of as many": (
        "AB1:0 CD1:0",
        "AB0:1 AC1:0",
        "games",
        {"same": "AB0:1 CD1:0 AC1:0"},
    ),
    "a dated result against a table": (
        "AB1:0? CD1:0?",
        "AB0:1~1?",
        "games",
        {"same": "AB0:1~1? CD1:0?"},
    ),
    "swapped": ("AB1:0", "BA0:1", "games", {"same": "BA0:1", "further": "AB1:0 BA0:1"}),
    "another result": (
        "AB1:0 CD1:0",
        "AB0:1",
        "games",
        {"same": "AB0:1 CD1:0", "further": "AB1:0 CD1:0 AB0:1"},
    ),
    "one round on two days": (
        "AB1:0@1~1 CD1:0@2~2",
        "AB0:1@1~5",
        "games",
        {"same": "AB0:1@1~5 CD1:0@2~2"},
    ),
    "a table in which most results differ": (
        "AB1:0? AC1:0? BC1:0?",
        "AB1:0? AC0:1? BC0:1?",
        "games",
        {"same": "AB1:0? AC0:1? BC0:1?", "further": "AB1:0? AC1:0? BC1:0? AB1:0? AC0:1? BC0:1?"},
    ),
    "moved, beside a filled pairing": (
        "AB1:0~1 EF~2 CD1:0~2",
        "AB1:0~1 EF1:0~2 CD1:0~3",
        "games",
        {},
    ),
    "the same pairing twice": ("AB1:0", "AB0:1 AB½:½", "games", {"same": "AB0:1 AB½:½"}),
    "a doubt is no repeat": ("AB1:0 AB1:0 CD1:0~1", "AB0:1 CD1:0~2", "games", {}),
    "moved": ("AB1:0~1 CD1:0~2", "AB1:0~1 CD1:0~3", "games", {"same": "AB1:0~1 CD1:0~3"}),
    "missing": (
        "AB1:0@1 CD1:0@1 AC1:0@2",
        "AB1:0@1 AC1:0@2",
        "missing",
        {"drop": "AB1:0@1 AC1:0@2", "stay": "AB1:0@1 CD1:0@1 AC1:0@2"},
    ),
    "missing on its day": ("AB1:0~1 AC1:0~1", "AB1:0~1", "missing", {"drop": "AB1:0~1"}),
    "missing in a table": (
        "AB1:0? AC1:0? BC1:0?",
        "AB1:0? AC1:0?",
        "missing",
        {"drop": "AB1:0? AC1:0?"},
    ),
    "another opponent on another day": (
        "AB1:0@1~1 CD1:0@1~1",
        "AC1:0@1~5 BD1:0@1~5",
        "round",
        {"first": "AB1:0@1~1 CD1:0@1~1", "last": "AC1:0@1~5 BD1:0@1~5"},
    ),
}


@pytest.mark.parametrize("case", GAMES)
def test_which_game_it_is(case):
    own, told, result = GAMES[case]
    found, choices = merged(event(own, more="ABCD"), event(told))
    assert (found.games, asked(choices)) == (games(result), [])


@pytest.mark.parametrize("case", DOUBTS)
def test_a_game_in_doubt_is_asked_about(case):
    own, told, topic, results = DOUBTS[case]
    assert asked(merged(event(own), event(told))[1]) == [topic]
    for choice, result in results.items():
        assert merged(event(own), event(told), **{topic: choice})[0].games == games(result)


def test_each_kind_of_doubt_has_a_question_of_its_own():
    _, choices = merged(event("AB1:0 CD1:0 EF1:0 GH1:0"), event("AB0:1 DC0:1 FE0:1"))
    assert [str(question.text) for question in choices.open] == [
        "Adler – Brandt 0:1: This is there already, with another result or day.",
        "Dorn – Celik 0:1 (+1): This is there already, with the sides swapped.",
    ]


def test_a_board_is_found_again_in_its_report_and_from_the_other_side_in_its_round():
    board = Game("A", "B", "1:0", colours_unknown=True, white_team="Au", black_team="Ulm")
    for own, told in (
        (board, board),
        (board, replace(turned(board), round=1)),
        (replace(board, round=1), turned(board)),
        (board, games("BA0:1?")[0]),
        (games("BA0:1?")[0], board),
    ):
        found, _ = merged(*(replace(event(more="AB"), games=(game,)) for game in (own, told)))
        assert len(found.games) == 1


@pytest.mark.parametrize("has_boards", [False, True])
def test_a_match_that_was_played_is_not_taken_for_a_later_one(has_boards):
    def match(round_):
        board = Game("A", "B", "1:0", round_, white_team="Au", black_team="Ulm")
        fixture = Fixture("Au", "Ulm", round_, score=None if has_boards else (2, 0))
        return replace(event(more="AB"), games=(board,) * has_boards, fixtures=(fixture,))

    assert [fixture.round for fixture in merged(match(1), match(3))[0].fixtures] == [1, 3]


def test_a_like_name_that_plays_in_the_same_round_is_somebody_else():
    own, told = (
        event("AB1:0@1", more="C"),
        renumbered(event("CB1:0@1", B={"name": "Brand"}), {"B": "1"}),
    )
    found, choices = merged(own, told)
    assert (len(found.players), asked(choices)) == (4, [])


def test_players_without_names_are_known_by_their_ids():
    nameless = {"A": {"name": ""}, "B": {"name": ""}}
    assert len(merged(event("AB1:0@1", **nameless), event("BA1:0@2", **nameless))[0].players) == 2
    for own, told in (
        (event("AB1:0@1"), event("AB1:0@2", **nameless)),
        (event("AB1:0@1", **nameless), event("AB1:0@2")),
    ):
        assert len(merged(own, told)[0].players) == 4


def test_without_rounds_the_other_teams_home_match_is_the_return_match():
    first = Game("A", "B", "1:0", colours_unknown=True, white_team="Au", black_team="Ulm")
    second = Game("B", "A", "0:1", colours_unknown=True, white_team="Ulm", black_team="Au")
    found, choices = merged(*(replace(event(more="AB"), games=(game,)) for game in (first, second)))
    assert (found.games, asked(choices)) == ((first, second), [])


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_real_rounds_fill_a_completed_schedule_and_never_double_it(seed, legs):
    rng, field = random.Random(seed), event(more="ABCDEF")
    own = round_robin(field, legs)
    real = round_robin(replace(field, players=tuple(rng.sample(field.players, 6))), legs)
    played = [replace(game, result="1:0") for game in real.games]
    for round_ in rng.sample(range(1, 5 * legs + 1), 5 * legs):
        told = replace(field, games=tuple(game for game in played if game.round == round_))
        own, choices = merged(
            own, told, base=replace(own, games=tuple(g for g in own.games if g.result))
        )
        slots = [(g.round, side) for g in own.games if g.round for side in (g.white, g.black)]
        assert (len(own.games), len(set(slots)), asked(choices)) == (15 * legs, len(slots), [])
    assert set(own.games) == set(played)


def test_real_matches_fill_a_completed_league():
    own = league(NOTHING, ["Au", "Bad", "Celle", "Dorf"])
    real = Fixture("Celle", "Au", 1, day(1), (5, 3))
    found, _ = merged(own, Tournament((), fixtures=(real,)), base=Tournament((Player("x"),)))
    assert real in found.fixtures and len(found.fixtures) == 6
    assert [fixture for fixture in found.fixtures if fixture.round == 1] == [real]


def test_boards_come_later_for_a_match_that_had_only_a_score():
    own = Tournament((), fixtures=(Fixture("Au II", "Ulm", 1, day(1), (2, 0)),))
    board = Game("B", "A", "0:1", 1, board=1, white_team="Ulm", black_team="Au 2")
    told = replace(event(more="AB"), games=(board,), fixtures=(Fixture("Ulm", "Au 2", 1),))
    for newer in (True, False):
        found, choices = merged(own, told, newer=newer)
        assert (found.fixtures, asked(choices)) == (own.fixtures, [])
        assert found.boards()[own.fixtures[0]] == list(found.games) != []


def test_a_match_gets_its_score_and_day_and_a_corrected_score():
    own = Tournament((), fixtures=(Fixture("Au", "Ulm", 1, day(1)), Fixture("Ulm", "Au", 2)))
    for score in ((5, 3), (4, 4)):
        own, _ = merged(own, Tournament((), fixtures=(Fixture("Au", "Ulm", 1, day(2), score),)))
        assert own.fixtures == (Fixture("Au", "Ulm", 1, day(2), score), Fixture("Ulm", "Au", 2))


def test_every_field_of_a_player_a_game_and_a_plan_is_taken():
    player = Player(
        "A", "Adler", 1600, 5, 1980, 1700, (), False, True, True, "Au", "SC Au", 1650, 20, True
    )
    player = replace(player, dsb_id="1", fide_id="2", club_code="3", member_no="4")
    game = Game("A", "B", "+:-", 1, True, False, 2, day(1), 1, False, "Au", "Ulm", True)
    plan = Plan("swiss", rounds=7, penalties={"A": 1}, annulled=("B",), up=2)
    told = Tournament(
        (player, Player("B", "Brandt")),
        (game,),
        day(3),
        "Open",
        True,
        "TWZ",
        day(1),
        (),
        "90+30",
        plan=plan,
    )
    for newer in (True, False):
        assert merged(event("AB"), renumbered(told, {"A": "7", "B": "8"}), newer=newer)[0] == told
    unset = {
        f.name
        for f in fields(Game)
        if f.default is not MISSING and getattr(game, f.name) == f.default
    }
    assert unset == {"tried", "colours_unknown"}


@pytest.mark.parametrize(
    ("own", "told", "days"),
    [
        (event("AB1:0@1", days=(1, 1)), event("AB1:0@2", days=(8, 8)), (1, 8)),
        (event("AB1:0@2", days=(8, 8)), event("AB1:0@1", days=(1, 1)), (1, 8)),
        (event("AB1:0@1", days=(1, 8)), event("AB1:0@1", days=(2, 5)), (2, 5)),
        (event("AB1:0@1~1", days=(1, 5)), event("AB1:0@1~1 AB1:0@2~7", days=(1, 7)), (1, 5)),
        (event("AB1:0@1~1", days=(1, 1)), event("AB1:0@2~7", days=(7, 7)), (1, 7)),
        (event("AB1:0@2~7", days=(7, 7)), event("AB1:0@1~1", days=(1, 5)), (1, 5)),
    ],
    ids=["later", "earlier", "corrected", "stated", "last game", "stated at last"],
)
def test_a_round_widens_the_days_and_a_last_games_day_is_no_end(own, told, days):
    found, _ = merged(own, told)
    assert (found.start, found.end) == tuple(map(day, days))


def test_a_stated_end_stays_stated_when_a_game_falls_on_it():
    found, _ = merged(event("AB1:0@1~1", days=(1, 5)), event("AB1:0@2~5", days=(5, 5)))
    assert found.stated_end == day(5)


def test_only_a_whole_version_renames_the_event():
    own = event("AB1:0@1", "Open")
    told = event("AB1:0@2", "Pokal"), event("AB1:0@1", "Open, Runde 1"), event("AB1:0@1", "Pokal")
    assert [merged(own, each)[0].name for each in told] == ["Open", "Open", "Pokal"]


ROUND = "AB1:0@1 CD1:0@1"


def names(found):
    return [player.name for player in found.players]


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        *((old, new, new) for old, new in [("Meier", "Mayer"), ("Brand, T.", "Brandt, Tom")]),
        ("Müller, Jan", "Jan Muller", "Jan Muller"),
        ("Brandt, Tom", "T. Brandt", "Brandt, Tom"),
    ],
)
def test_the_same_games_under_another_spelling_are_the_same_entrant(old, new, kept):
    found, choices = merged(event(ROUND, B={"name": old}), event(ROUND, B={"name": new}))
    assert (names(found), asked(choices)) == (["Adler", kept, "Celik", "Dorn"], [])


@pytest.mark.parametrize("name", ["Brandt, Tim", "Brandt, Toma", "Zeisig, Quirin"])
def test_under_another_name_it_is_a_correction_a_substitute_or_a_further_player(name):
    own = event(ROUND, B={"name": "Brandt, Tom", "born": 1980})
    told = event(ROUND, B={"name": name})
    assert asked(merged(own, told)[1]) == ["renamed"]
    for newer in (True, False):
        for choice, born in (("correction", 1980), ("substitute", None)):
            found, _ = merged(own, told, newer=newer, renamed=choice)
            assert (found.players[1], found.games) == (Player("B", name, born=born), own.games)
    assert "+B" in merged(own, told, renamed="new")[0].by_id


@pytest.mark.parametrize(
    ("own", "told"),
    [
        ("AB@1", "AB@1"),
        ("AB1:0@1", "AB1:0@2"),
        ("AB1:0", "AB0:1"),
        ("AB1:0@1 CB1:0@2 AD1:0@2", "AB1:0@1 DB1:0@2 AC1:0@2"),
    ],
    ids=["a pairing", "another round", "another result and no round", "another opponent"],
)
def test_whoever_has_not_his_games_is_a_further_player(own, told):
    found, choices = merged(event(own), event(told, B={"name": "Zeisig"}))
    assert "+B" in found.by_id and "renamed" not in asked(choices)


@pytest.mark.parametrize(
    ("details", "is_asked"),
    [
        ({"name": "Brand", "dwz": 1700}, True),
        ({"name": "Brant", "dwz": 1600}, True),
        ({"name": "Brendt", "dwz": 1600}, True),
        ({"name": "Brendt", "dwz": 1700}, False),
        ({"born": 2012}, True),
        ({"dwz": 2101}, True),
        ({"dwz": 1700, "team": "Zell"}, False),
    ],
)
def test_a_like_entrant_in_a_further_round(details, is_asked):
    own = event(ROUND, B={"dwz": 1600, "born": 1980, "team": "Au"})
    told = renumbered(event("CB1:0@2", B=details), {"B": "1", "C": "2"})
    assert asked(merged(own, told)[1]) == ["player"] * is_asked
    assert len(merged(own, told, player="two")[0].players) == 5
    assert len(merged(own, told, player="first")[0].players) == 5 - is_asked


@pytest.mark.parametrize(("name", "kept"), [("Brand", "Brandt"), ("Brandt, Ben", "Brandt, Ben")])
def test_who_is_picked_by_his_name_keeps_it_unless_the_source_has_more_of_it(name, kept):
    own, told = event(ROUND), renumbered(event("CB1:0@2", B={"name": name}), {"B": "1"})
    assert merged(own, told, player="first")[0].by_id["B"].name == kept
    assert merged(own, told, player="first", **{"name:B": "take"})[0].by_id["B"].name == name


def test_far_ratings_are_no_doubt_where_the_games_or_the_team_tell():
    own = event(ROUND, B={"dwz": 1600, "team": "Au"})
    for told in (
        event(ROUND, B={"dwz": 2600}),
        event("CB1:0@2", B={"dwz": 2600, "team": "Au"}),
        event("CB1:0@2", B={"dwz": 2100}),
    ):
        found, choices = merged(own, told)
        assert (found.by_id["B"].dwz, asked(choices)) == (told.by_id["B"].dwz, [])
    far = event("CB1:0@2", B={"dwz": 2600})
    assert [merged(own, far, player=c)[0].by_id["B"].dwz for c in ("first", "last")] == [1600, 2600]


def board(white, black, home, away, round_=None):
    game = Game(white, black, "1:0", round_, white_team=home, black_team=away)
    return replace(event(more=white + black), games=(game,))


def test_a_game_of_another_match_is_not_his():
    own = board("A", "B", "Au", "Ulm", 1)
    for away, topics in (("Zell", []), ("Ulm", ["renamed"])):
        assert asked(merged(own, board("A", "C", "Au", away))[1]) == topics


@pytest.mark.parametrize(("ours", "theirs"), [("SC Ulm II", "Ulm 2"), ("Ulm 2", "SC Ulm II")])
def test_a_team_under_a_shorter_name_is_asked_about(ours, theirs):
    own, told = board("A", "B", "Au", ours, 1), board("C", "D", theirs, "Ulm 3", 2)
    (question,) = merged(own, told)[1].open
    for choice, team in zip(question.choices, (ours, theirs), strict=True):
        assert merged(own, told, team=choice)[0].games[1].white_team == team


def test_a_game_without_teams_may_be_of_any_match():
    assert asked(merged(board("A", "B", "Au", "Ulm", 1), event("AC1:0@1"))[1]) == ["renamed"]


@pytest.mark.parametrize(("own", "told"), [("AB1:0@1", "AC0:1"), ("AB1:0", "AC0:1@1")])
def test_another_result_is_his_only_where_both_have_a_round(own, told):
    assert not asked(merged(event(own), event(told))[1])


def test_his_games_are_asked_about_before_a_name_that_is_only_like():
    own = event("AC1:0@1 BD1:0@2")
    assert asked(merged(own, event("AE1:0@1", E={"name": "Brendt"}))[1]) == ["renamed"]


def test_a_start_number_tells_only_where_the_games_do_not():
    own = event("AB1:0@1", more="C", B={"name": "Meier"}, C={"name": "Maier"})
    found, _ = merged(own, event("AC1:0@1", C={"name": "Mayer"}))
    assert (names(found), found.games) == (["Adler", "Mayer", "Maier"], own.games)


def test_a_start_number_tells_although_another_source_numbers_the_others_anew():
    own, told = event("AB1:0@1", B={"name": "Meier"}), event("BA1:0@2", B={"name": "Mayer"})
    assert not asked(merged(own, renumbered(told, {"A": "7"}))[1])


def test_a_player_without_a_name_is_not_one_with_another_id():
    own, told = (event("AB1:0@1", B={"name": "", "fide_id": id_}) for id_ in "12")
    assert asked(merged(own, told)[1]) == ["renamed"]
    assert "+C" in merged(own, event("AC1:0@2", C={"name": ""}))[0].by_id


def test_two_players_never_become_the_one_whom_the_user_renamed():
    base, own = event("AB1:0@1"), event("AB1:0@1", B={"name": "Celik"})
    assert len(merged(own, event("BC1:0@2"), base)[0].players) == 3


def test_a_board_without_colours_is_no_cross_table():
    own, told = (seated(text) for text in ("AB1:0? CD1:0?", "AB0:1?"))
    assert asked(merged(own, told)[1]) == ["games"]


def test_boards_without_a_round_or_teams_are_not_one_board():
    for own, told, details in ("AB", "CD1:0", {}), ("AB@1", "CD1:0@1", {"white_team": ""}):
        found, _ = merged(seated(own, **details), seated(told, **details))
        assert len(found.games) == 2


def test_a_board_of_another_round_is_another_board():
    told = replace(event("EF1:0@1", more="CD"), games=games("EF1:0@1") + seated("CD1:0@2").games)
    assert len(merged(seated("AB@1"), told)[0].games) == 3


def test_start_numbers_that_are_kept_tell_a_spelling():
    own, told = event("AB1:0@1", B={"name": "Meier"}), event("BA1:0@2", B={"name": "Mayer"})
    assert not asked(merged(own, told)[1])


@pytest.mark.parametrize("bye", ["A_+:-@1", "_A-:+@1"])
def test_a_bye_on_either_side_gives_way_to_a_game_unasked(bye):
    found, choices = merged(event(bye, more="B"), event("AB1:0@1"), newer=False)
    assert found.games == games("AB1:0@1") and not asked(choices)


def test_a_removed_player_stays_removed_under_another_rating():
    base, told = (event("AB1:0@1 AC1:0@2", B={"dwz": dwz}) for dwz in (1200, 2200))
    found, choices = merged(event("AC1:0@2"), told, base)
    assert found.games == games("AC1:0@2") and not asked(choices)


def seated(text, **details):
    found = event(text, more="ABCD")
    teams = {"board": 1, "white_team": "Au", "black_team": "Ulm"} | details
    return replace(found, games=tuple(replace(game, **teams) for game in found.games))


@pytest.mark.parametrize(
    ("own", "details", "stays", "is_shown"),
    [
        ("AB@1", {}, False, True),
        ("A_@1", {}, False, False),
        ("A_+:-@1", {}, False, True),
        ("AB1:0@1", {}, True, False),
        ("AB@1", {"board": None}, True, False),
        ("AB@1", {"white_team": ""}, True, False),
        ("AB@1/2", {}, True, False),
    ],
)
def test_a_line_up_gives_way_to_those_who_played_on_its_board(own, details, stays, is_shown):
    own = replace(seated(own, **details), plan=Plan(System.ROUND_ROBIN))
    found, choices = merged(own, seated("CD1:0@1", **details))
    dropped = [each for each in choices.differences if each.change is Change.DROPPED_GAME]
    assert (len(found.games), bool(dropped), choices.notes) == (1 + stays, is_shown, [])


def test_his_name_is_asked_about_before_a_result_that_is_anothers():
    own = event("AB1:0@1 CD1:0@1", C={"name": "Celik, Cem"})
    told = renumbered(event("AC1:0", C={"name": "Cem"}), {"C": "1"})
    (question,) = merged(own, told)[1].open
    assert str(question.choices["first"]) == "Celik, Cem"


def test_namesakes_are_told_by_their_results_or_their_start_numbers():
    twins = {"B": {"name": "Roth"}, "C": {"name": "Roth"}}
    table, swapped = event("AB1:0? AC0:1?", **twins), {"A": "A", "B": "C", "C": "B"}
    assert merged(table, renumbered(table, swapped))[0] == table
    own, told = event(ROUND, **twins), event("AC1:0@2 DB1:0@2", **twins)
    assert merged(own, told)[0].games == (*own.games, *told.games)
    assert "player" in asked(merged(own, renumbered(told, {"A": "D", "D": "A"}))[1])


@pytest.mark.parametrize("seed", range(10))
def test_the_same_games_make_the_same_player_whatever_was_corrected(seed):
    rng, own = random.Random(seed), event_files.swiss(20)
    ids = list(own.by_id)
    corrections = [{"name": "Zeisig, Quirin"}, {"born": 1931}, {"dwz": 2900}]
    corrected = dict(zip(rng.sample(ids, 3), corrections, strict=True))
    right = replace(own, players=tuple(replace(p, **corrected.get(p.id, {})) for p in own.players))
    told = renumbered(right, dict(zip(ids, rng.sample(ids, len(ids)), strict=True)))
    assert asked(merged(own, told)[1]) == ["renamed"]
    assert merged(own, told, renamed="correction")[0] == right


def test_in_a_round_his_opponent_tells_who_he_is_although_the_result_is_corrected():
    own, respelt = event(ROUND, B={"name": "Meier"}), {"name": "Mayer"}
    found, choices = merged(own, renumbered(event("AB0:1@1", B=respelt), {"B": "7"}))
    assert (names(found), asked(choices)) == (["Adler", "Mayer", "Celik", "Dorn"], [])
    paired = event("AB@1", B={"name": "Zeisig"})
    assert "renamed" not in asked(merged(paired, event("AB1:0@1"))[1])


def test_a_team_that_was_renamed_here_is_asked_about():
    ours = Tournament((), fixtures=(Fixture("Leuben", "Aue", 1), Fixture("Bonn", "Celle", 1)))
    scored = Fixture("SV Dresden-Leuben 4", "Aue", 1, score=(10, 6))
    theirs = Tournament((), fixtures=(scored,))
    assert asked(merged(ours, theirs)[1]) == ["team"]
    joined, _ = merged(ours, theirs, team="leuben")
    assert joined.fixtures == (replace(scored, home="Leuben"), ours.fixtures[1])
