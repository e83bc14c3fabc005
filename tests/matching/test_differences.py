"""What a merge takes and shows, and what it leaves to the user's own edits."""

from dataclasses import replace

import pytest

from pydwz.matching.facts import completed, with_end
from pydwz.matching.merge import NOTHING, Merge
from pydwz.matching.questions import Change, Choices
from pydwz.model import Fixture, Plan, Player, System, Tournament
from pydwz.model.renaming import renumbered
from tests.matching.made import asked, day, event, games, merged, shown

UNKNOWN, DWZ = {"dwz_unknown": True}, {"dwz": 1500}


def with_b(**details):
    return event("AB1:0@1", B=details)


def with_game(**details):
    return replace(with_b(), games=(replace(with_b().games[0], **details),))


def league(*matches):
    """Each is home, away, round, day and score."""
    fixtures = (Fixture(h, a, round_, day(when), score) for h, a, round_, when, score in matches)
    return Tournament((), fixtures=tuple(fixtures))


def titled(name, *days, text="AB1:0@1", **fields):
    return event(text, name, days or (0, 0), **fields)


# What the sources had told, what the user made of it (None: nothing), what is told now.
NEWER = {
    "an initial": (with_b(name="Brandt, Ben"), None, with_b(name="Brandt, B."), []),
    "an index": (with_b(**DWZ), None, with_b(**DWZ, index=7), ["Brandt, DWZ: 1500 → 1500-7"]),
    "no index": (with_b(**DWZ, index=7), None, with_b(**DWZ), []),
    "an index for a typed DWZ": (
        with_b(),
        with_b(**DWZ),
        with_b(**DWZ, index=7),
        ["Brandt, DWZ: 1500 → 1500-7"],
    ),
    "against a typed DWZ": (
        with_b(),
        with_b(**DWZ),
        with_b(dwz=1510),
        ["(!Brandt, DWZ: 1500 → 1510)"],
    ),
    "that he has none": (with_b(**UNKNOWN), None, with_b(), ["Brandt, DWZ: ? → –"]),
    "no word of his DWZ": (with_b(**DWZ), None, with_b(**UNKNOWN), []),
    "a year": (with_b(), None, with_b(born=1980), ["Brandt, year of birth: – → 1980"]),
    "a board": (with_b(), None, with_game(board=2), []),
    "another board": (
        with_game(board=1),
        None,
        with_game(board=2),
        ["Round 1: Adler – Brandt, board: 1 → 2"],
    ),
    "a board that he removed": (
        with_game(board=2),
        with_b(),
        with_game(board=2),
        ["(!Round 1: Adler – Brandt, board: – → 2)"],
    ),
    "colours that he turned": (with_b(), event("BA0:1@1"), with_b(), []),
    "a game that he removed": (
        event("AB1:0@1 BA1:0@2"),
        with_b(),
        event("BA1:0@2"),
        ["(!Round 2: Brandt – Adler 1:0)"],
    ),
    "a player whom he removed": (
        event("AB1:0@1 CA1:0@2"),
        with_b(),
        event("CA1:0@2"),
        ["(!Round 2: Celik – Adler 1:0)", "(!Celik)"],
    ),
    "against a game that he typed": (
        event(more="ABC"),
        event("AB1:0@1", more="C"),
        event("AC1:0@1", more="B"),
        ["(!Round 1: Adler – Brandt 1:0)"],
    ),
    "against a pairing that he typed": (
        event(more="ABC"),
        event("AB@1", more="C"),
        event("AC1:0@1", more="B"),
        ["Round 1: Adler – Brandt", "Round 1: Adler – Celik 1:0"],
    ),
    "beside a game that he typed": (
        event("AB1:0@1", more="CD"),
        event("AB1:0@1 CD1:0@1"),
        event("AB1:0@1", more="CD"),
        [],
    ),
    "a played game as a PGN shows a forfeit": (
        with_game(unplayed=True),
        None,
        event("AB+:-@1"),
        [],
    ),
    "a list of those present": (with_b(), None, event(more="C"), ["(Celik)"]),
    "a start list": (event(more="A"), None, event(more="C"), ["Celik"]),
    "a squad with the fixtures": (
        with_b(),
        None,
        replace(league(("Au", "Ulm", 1, 0, None)), players=(Player("C", "Celik"),)),
        ["Celik", "Au – Ulm"],
    ),
    "a heading for no title": (titled(""), None, titled("Runde 1"), ["name: – → Runde 1"]),
    "a heading for a title": (titled("Open"), None, titled("Runde 1"), []),
    "a title for a heading": (
        titled("Runde 1"),
        None,
        titled("Open", text="AB@2"),
        ["Round 2: Adler – Brandt", "name: Runde 1 → Open"],
    ),
    "another title on a part": (titled("Open", text="AB1:0@1 BA1:0@2"), None, titled("Pokal"), []),
    "against a typed title": (
        titled("Open"),
        titled("Unser"),
        titled("Open"),
        ["(!name: Unser → Open)"],
    ),
    "a group": (titled("Open, Gruppe A"), None, titled("Open, Gruppe A, Runde 1"), []),
    "a stated end for the day of a typed game": (
        titled("", 0, 1, text="AB1:0@1~1"),
        titled("", 0, 2, text="AB1:0@1~1 BA1:0@2~2"),
        titled("", 0, 5, text="AB1:0@1~1"),
        ["end: 3 September 2026 → 6 September 2026"],
    ),
    "another title on the pairings": (
        titled("Open", text="AB@1"),
        None,
        titled("Pokal", text="AB@1"),
        [],
    ),
    "no days": (titled("", 1, 3), None, titled(""), []),
    "the same days": (titled("", 1, 3), None, titled("", 1, 3), []),
    "against a typed end": (
        titled("", 0, 3),
        titled("", 0, 4),
        titled("", 0, 5),
        ["(!end: 5 September 2026 → 6 September 2026)"],
    ),
    "a plan": (
        titled(""),
        None,
        titled("", plan=Plan(penalties={"A": 1}, annulled=("B",))),
        ["annulled: – → B", "points deducted: – → A 1"],
    ),
    "a score": (
        league(("Au", "Ulm", 1, 0, None)),
        None,
        league(("Ulm", "Au", 1, 0, (3, 5))),
        ["Au – Ulm, score: – → 2½:1½"],
    ),
    "a score from the other side": (
        NOTHING,
        league(("Au", "Ulm", 1, 0, (5, 3))),
        league(("Ulm", "Au", 1, 0, (3, 5))),
        [],
    ),
    "a home team for a draft": (
        NOTHING,
        league(("Au", "Ulm", 1, 0, None)),
        league(("Ulm", "Au", 1, 0, None)),
        ["Ulm – Au, home team: Au → Ulm"],
    ),
    "a match that he moved": (
        league(("Au", "Ulm", 1, 1, None)),
        league(("Au", "Ulm", 1, 2, None)),
        league(("Au", "Ulm", 1, 1, None)),
        ["(!Au – Ulm, date: 3 September 2026 → 2 September 2026)"],
    ),
    "a match that he moved is played": (
        league(("Au", "Ulm", 1, 1, None)),
        league(("Au", "Ulm", 1, 2, None)),
        league(("Au", "Ulm", 1, 1, (5, 3))),
        ["Au – Ulm, date: 3 September 2026 → 2 September 2026", "Au – Ulm, score: – → 2½:1½"],
    ),
    "a stale day of a match": (
        league(("Au", "Ulm", 1, 2, (5, 3))),
        None,
        league(("Au", "Ulm", 1, 1, None)),
        [],
    ),
    "against a typed score": (
        NOTHING,
        league(("Au", "Ulm", 1, 0, (5, 3))),
        league(("Au", "Ulm", 1, 0, (4, 4))),
        ["(!Au – Ulm, score: 2½:1½ → 2:2)"],
    ),
}


@pytest.mark.parametrize("case", NEWER)
def test_what_a_newer_source_changes(case):
    base, own, told, differences = NEWER[case]
    found, choices = merged(own or base, told, base)
    assert (shown(choices), asked(choices)) == (differences, [])
    assert (found == (own or base)) == (case != "a board" and all("(" in d for d in differences))


def tried(text):
    found = event(text)
    return replace(found, games=tuple(replace(game, tried=True) for game in found.games))


TOGETHER = {
    "a year": (with_b(born=1980), with_b(born=1980, **DWZ), with_b(born=1980, **DWZ)),
    "another board": (with_game(board=1), with_game(board=2), None),
    "another rating": (with_b(**DWZ), with_b(dwz=1510), None),
    "colours for a table": (event("AB1:0?"), event("BA0:1"), event("BA0:1")),
    "a last game's day": (event("AB1:0@1"), *2 * [titled("", 0, 3, text="AB1:0@1~3")]),
    "other colours": (with_b(), event("BA0:1@1"), None),
    "colours for a pairing": (event("AB@1"), event("BA0:1@1"), event("BA0:1@1")),
    "a forfeit": (with_b(), *2 * [with_game(result="+:-", unplayed=True)]),
    "a tried result for a pairing": (event("AB@1"), tried("AB1:0@1"), tried("AB1:0@1")),
    "a second tried result": (tried("AB1:0@1"), tried("AB0:1@1"), None),
    "a pairing against a bye": (event("A_+:-@1", more="B"), event("AB@1"), None),
    "a pairing against a pairing": (
        event("AB@1", more="C"),
        event("AC@1", more="B"),
        event("AC@1", more="B"),
    ),
    "a round without one game": (event("AB1:0@1 AC1:0@1"), with_b(), None),
    "further players": (
        with_b(),
        event(more="C"),
        renumbered(event("AB1:0@1", more="C"), {"C": "+C"}),
    ),
    "other days": (titled("", 1, 5), titled("", 2, 3), None),
    "another group": (titled("Open, Gruppe A"), titled("Open, Gruppe B"), titled("Open")),
    "one group twice": (titled("Open, Gruppe A"), titled("Open, Gruppe A"), None),
    "a group's list": (titled("Open, Gruppe A"), event(name="Open", more="A"), None),
    "a score": (league(("Au", "Ulm", 1, 0, None)), *2 * [league(("Au", "Ulm", 1, 0, (5, 3)))]),
}


@pytest.mark.parametrize("case", TOGETHER)
def test_a_source_that_is_not_newer_only_fills_gaps_and_shows_nothing(case):
    own, told, result = TOGETHER[case]
    found, choices = merged(own, told, newer=False)
    assert (found, shown(choices), asked(choices)) == (result or own, [], [])


@pytest.mark.parametrize(
    ("known", "told", "result"),
    [
        ({"name": "Adler"}, {"name": "Adler, Mia"}, {"name": "Adler, Mia"}),
        ({"name": "Adler, Mia"}, {"name": "Adler"}, {"name": "Adler, Mia"}),
        (DWZ, DWZ | {"index": 7}, DWZ | {"index": 7}),
        (DWZ, {"dwz": 1510, "index": 7}, DWZ),
        (UNKNOWN, DWZ, DWZ),
        (UNKNOWN, UNKNOWN, UNKNOWN),
        ({}, UNKNOWN, {}),
    ],
)
def test_a_player_is_completed_and_an_index_belongs_to_its_dwz(known, told, result):
    assert completed(Player("1", **known), Player("2", **told)) == Player("1", **result)


def test_an_elo_is_a_rating_and_a_date_is_written_in_each_language():
    _, choices = merged(with_b(), event("AB1:0@1", days=(0, 3), B={"elo": 1700}))
    assert [(each.change, each.text.de) for each in choices.differences] == [
        (Change.RATING, "Brandt, Elo: – → 1700"),
        (Change.DETAIL, "Ende: – → 04.09.2026"),
    ]


@pytest.mark.parametrize("newer", [True, False])
def test_a_correction_and_a_later_rating_are_shown_for_a_newer_source(newer):
    renamed = merged(with_b(), with_b(name="Zorn"), newer=newer, renamed="correction")
    rated = merged(with_b(**DWZ), event("BA@2", B={"dwz": 2100}), newer=newer, player="last")
    assert ("Brandt → Zorn" in shown(renamed[1])) == newer
    assert ("Brandt, DWZ: 1500 → 2100" in shown(rated[1])) == newer


@pytest.mark.parametrize("newer", [True, False])
def test_the_user_says_whose_rating_holds(newer):
    own, told = with_b(dwz=1500), event("BA1:0@2", B={"dwz": 2100})
    found = [merged(own, told, newer=newer, player=choice)[0] for choice in ("first", "last")]
    assert [each.by_id["B"].dwz for each in found] == [1500, 2100]


def test_who_loses_his_only_game_leaves_the_event_and_its_plan_unless_the_source_has_him():
    own = event("AB@1", more="C", plan=Plan(penalties={"B": 1}))
    found, _ = merged(own, event("AC1:0@1"))
    assert (list(found.by_id), found.plan.penalties) == (["A", "C"], {})
    assert "B" in merged(own, event("AC1:0@1", more="B"))[0].by_id


def test_only_in_a_round_robin_a_pairing_that_gives_way_is_still_owed():
    def after(text, system):
        own = event(text, more="ABC", plan=Plan(system))
        return merged(own, event("AC1:0@1"))[0].games

    assert after("AB@1 C_@1", System.ROUND_ROBIN) == games("AC1:0@1 AB")
    assert after("AB@1 BC@2 AC@3", System.SWISS) == games("AC1:0@1 BC@2")


def test_a_new_player_who_is_declined_brings_no_game():
    assert merged(with_b(), event("CA1:0@2 AC1:0@3"), **{"player:+C": "keep"})[0] == with_b()


def test_of_two_files_neither_wins_a_round():
    assert asked(
        merged(event("AB1:0@1", more="C"), event("AC1:0@1", more="B"), newer=False)[1]
    ) == ["round"]


def test_an_end_is_stated_by_whoever_gave_it():
    played, later = titled("", 0, 1, text="AB1:0@1~1"), titled("", 0, 3, text="BA1:0@2~3")
    stated = with_end(later, day(3))
    assert [merged(played, told)[0].stated_end for told in (later, stated)] == [None, day(3)]
    assert with_end(later, None) is later


def test_the_source_keeps_the_name_that_the_user_did_not_take():
    own, told = event("AB1:0@1"), renumbered(event("BA1:0@2", B={"name": "Brand"}), {"B": "1"})
    merge = Merge(own, own, Choices({"player": "first"}), None)
    assert merge.source_after(merge.of(told)).by_id["B"].name == "Brand"


def test_an_end_on_a_games_day_is_stated_and_a_stated_one_stays_as_it_is():
    stated = with_end(titled("", text="AB1:0@1~3"), day(3))
    assert merged(with_b(), stated)[0].stated_end == day(3)
    typed = titled("", 0, 3, plan=Plan(end_stated=True))
    assert merged(typed, with_b())[0] == typed


def test_a_detail_is_declined_for_one_player():
    told = event("AB1:0@1", A={"born": 1970}, B={"born": 1980})
    found, _ = merged(with_b(), told, **{"born:B": "keep"})
    assert [player.born for player in found.players] == [1970, None]


def test_a_first_result_is_a_new_game_and_a_player_without_a_name_has_his_number():
    own, told = event("AB@1", B={"name": ""}), with_b(name="", born=1980)
    _, choices = merged(own, told)
    label = own.by_id["B"].label
    assert shown(choices) == [
        f"Round 1: Adler – {label}: – → 1:0",
        f"{label}, year of birth: – → 1980",
    ]
    assert choices.differences[0].change is Change.NEW_GAME


def test_a_second_result_is_a_changed_one():
    _, choices = merged(event("AB1:0@1"), event("AB0:1@1"))
    assert [each.change for each in choices.differences] == [Change.RESULT]


def test_a_pairing_that_gives_way_among_files_is_noted_and_a_bye_is_no_pair_of_a_round_robin():
    own = event("AB@1 C_@1 BC@2 AC@3")
    found, choices = merged(own, event("AC1:0@1"), newer=False)
    assert found.games == games("AC1:0@1 BC@2 AB")
    assert [note.en for note in choices.notes] == ["Paired otherwise, and dropped: Round 1: Celik."]


def test_matches_keep_their_order_where_nothing_is_new():
    own = league(("Au", "Ulm", 2, 0, None), ("Ulm", "Au", 1, 0, None))
    assert merged(own, own)[0] == own


def test_a_played_match_keeps_its_round():
    own = league(("Au", "Ulm", 1, 0, (5, 3)))
    assert merged(own, league(("Au", "Zell", 1, 0, None)))[0].fixtures[0] == own.fixtures[0]


def test_two_matches_of_one_pair_are_declined_one_by_one():
    for when in ((1, 0), (2, 0)), ((None, 1), (None, 2)):
        told = league(*(("Au", "Ulm", *each, None) for each in when))
        assert len({each.key for each in merged(NOTHING, told)[1].differences}) == 2


def test_a_typed_game_goes_if_the_user_says_that_the_sources_round_holds():
    own, told = event("AB1:0@1~1", more="C"), event("AC1:0@1~2", more="B")
    assert merged(own, told, event(more="ABC"), round="last")[0].games == told.games


def test_only_results_that_we_had_are_repeats():
    own, told = event("AB1:0@1 AB@2 AB1:0@3"), event("AB1:0@1 AB1:0@2 AB@3")
    assert Merge(own, own, Choices(), None).of(told).repeats == [told.games[0]]


@pytest.mark.parametrize("owner", [None, "A"])
def test_the_source_has_all_that_was_told_and_none_of_the_users_edits(owner):
    base, typed, told = with_b(**DWZ), with_b(**DWZ, born=1980), with_b(dwz=1510)
    for own, earlier, answer in (
        (base, base, "keep"),
        (typed, base, "take"),
        (typed, NOTHING, "take"),
    ):
        merge = Merge(own, earlier, Choices({"dwz:B": answer}), None, owner=owner)
        assert merge.source_after(merge.of(told)) == told
