"""Two copies of a club join to the club with both edits, and ask only where both changed a fact."""

import json
from base64 import urlsafe_b64encode
from dataclasses import replace
from datetime import date
from hashlib import blake2b
from itertools import combinations, permutations

import pytest

from pydwz import club as clubs
from pydwz.cli import main
from pydwz.club import Change, Club, Figure, Incoming, Person, Preview
from pydwz.club.edits.people import without_person
from pydwz.club.edits.plan import with_average
from pydwz.model import Game
from pydwz.notation.account import QuestionError
from tests.club.clubs import CROSS, imported
from tests.club.random_edits import TODAY, boards_of, edited, enter_match, preview, small_club

BASE = small_club()
VM, LEAGUE, OWN = BASE.events
ID = {person.name: person.id for person in BASE.people.values()}
ANNA, ADLER, MIA = ID["Adler, Anna"], ID["Adler, A."], ID["Mia"]


def joined(ours, theirs, **answers):
    return preview(ours, theirs, **answers).result


def content(club):
    """All that it holds, less the order of games, which two devices' entries have none of."""

    def unordered(event):
        told = event.tournament
        lists = {
            name: tuple(sorted(getattr(told, name), key=repr)) for name in ("games", "fixtures")
        }
        return replace(event, tournament=replace(told, **lists))

    people = {id_: replace(p, merged=tuple(sorted(p.merged))) for id_, p in club.people.items()}
    return people, {id_: unordered(event) for id_, event in club.events.items()}, club.answers


def game(club, pair, event=VM):
    return next(g for g in club.events[event].tournament.games if {g.white, g.black} == set(pair))


def scored(club, pair, result, event=VM):
    """The result is from the side of the first of the pair."""
    old = game(club, pair, event)
    return clubs.edit_game(
        club, event, old, result=result if old.white == pair[0] else result[::-1]
    )


def fixture(club, round_):
    return next(f for f in club.events[LEAGUE].tournament.fixtures if f.round == round_)


def new_event(club, person):
    told = replace(BASE.events[OWN].tournament, name="Pokal", end=date(2026, 11, 8))
    return clubs.add_own_event(club, next(p for p in (person, ANNA) if p in club.people), told)[0]


EDITS = {
    "correct a result": lambda c: scored(c, "16", "0:1"),
    "swap its colours": lambda c: clubs.swap_colours(c, VM, game(c, "16")),
    "enter the next": lambda c: scored(c, "13", "½:½"),
    "date a round": lambda c: clubs.date_round(c, VM, 3, date(2026, 11, 3)),
    "postpone that": lambda c: clubs.edit_game(c, VM, game(c, "13"), round=6),
    "remove a game": lambda c: clubs.remove_game(c, VM, game(c, "25")),
    "rename": lambda c: clubs.edit_person(c, ANNA, name="Adler-Roth, Anna"),
    "correct a DWZ": lambda c: clubs.edit_player(c, VM, "3", dwz=1700),
    "add its index": lambda c: clubs.edit_player(c, VM, "3", index=7),
    "start numbers": lambda c: clubs.move_player(c, VM, "4", 0),
    "a late entrant": lambda c: clubs.add_player(c, VM, name="Zorn, Zoe", dwz=1500)[0],
    "official figure": lambda c: clubs.set_official(c, MIA, OWN, Figure(1320, 6), TODAY),
    "correct a start": lambda c: clubs.set_figure(c, MIA, Figure(1310, 5)),
    "tie-breaks": lambda c: clubs.edit_plan(c, VM, tie_breaks=["DE", "SB"]),
    "scoring": lambda c: clubs.edit_plan(c, VM, game_points=(3, 1, 0)),
    "prizes": lambda c: clubs.set_setting(c, VM, "prizes", [{"name": "U14"}]),
    "unrate": lambda c: clubs.edit_event(c, VM, rated=False),
    "merge people": lambda c: clubs.merge_people(c, ANNA, ADLER),
    "his new event": lambda c: new_event(c, ADLER),
    "enter a match": lambda c: enter_match(c, LEAGUE, fixture(c, 2)),
    "move that match": lambda c: clubs.edit_fixture(c, LEAGUE, fixture(c, 2), date=TODAY),
    "rename its team": lambda c: clubs.rename_team(c, LEAGUE, "West", "West II"),
    "type an average": lambda c: with_average(c, LEAGUE, fixture(c, 2).home, 1850),
    "and another": lambda c: with_average(c, LEAGUE, fixture(c, 2).away, 1700),
    "rename the other": lambda c: clubs.rename_team(c, LEAGUE, "Süd", "Süd I"),
}


def by_name(club):
    """An event that is added after a merger has another id than the same one before it."""
    people, events, _ = content(club)
    return people, {e.tournament.name: replace(e, id="") for e in events.values()}


@pytest.mark.parametrize("first", EDITS)
def test_ordinary_edits_on_two_copies_join_to_the_club_with_both(first):
    ours = EDITS[first](BASE)
    assert joined(BASE, ours) == ours == joined(ours, BASE)
    for _, second in (pair for pair in combinations(EDITS, 2) if pair[0] == first):
        theirs, both = EDITS[second](BASE), EDITS[second](ours)
        for one, other in permutations((ours, theirs)):
            assert by_name(joined(one, other)) == by_name(both), second


def settled(ours, theirs):
    """Whichever device asks, the user gives the same answers."""
    shown = preview(ours, theirs)
    while shown.open_questions:
        question = shown.open_questions[0]
        values = {key: text.en.partition(": ")[2] for key, text in question.choices.items()}
        shown = shown.answered(
            question.key, "new" if "new" in values else min(values, key=values.get)
        )
    return shown.result


@pytest.mark.parametrize("seed", range(30))
def test_any_edits_join_the_same_either_way_round_and_twice_over(seed):
    start, _ = edited(BASE, f"start {seed}", seed % 4)
    (ours, _), (theirs, _) = (edited(start, f"{side} {seed}", 4) for side in "ab")
    assert content(joined(start, ours)) == content(ours) == content(joined(ours, start))
    both = settled(ours, theirs)
    assert content(both) == content(settled(theirs, ours))
    for behind in (ours, theirs, start):
        assert content(joined(both, behind)) == content(both) == content(joined(behind, both))


@pytest.mark.parametrize("seed", range(30))
def test_three_copies_join_the_same_in_any_order(seed):
    copies = [edited(BASE, f"{side} {seed}", 2)[0] for side in "abc"]
    results = [content(settled(settled(a, b), c)) for a, b, c in permutations(copies)]
    assert results == [results[0]] * 6


def test_the_random_edits_are_every_edit():
    names = {name for seed in range(60) for name in edited(BASE, seed, 12)[1]}
    edits = {n for n in clubs.__all__ if ".edits." in getattr(getattr(clubs, n), "__module__", "")}
    assert edits - names == {"doubts", "with_ours"}


def test_a_fact_that_both_changed_is_asked_with_both_values_and_then_never_again():
    ours, theirs = scored(BASE, "16", "0:1"), scored(BASE, "16", "½:½")
    (question,) = (shown := preview(ours, theirs)).open_questions
    assert str(question.text) == (
        "VM (1 December 2026) · round 1: Adler, Anna – Falk, Fiona · result: which holds?"
    )
    assert list(map(str, question.choices.values())) == ["as here: 0:1", "as received: ½:½"]
    with pytest.raises(QuestionError, match=f"--answer {question.key}=theirs"):
        shown.apply(ours)
    for answer, expected in (("ours", ours), ("theirs", theirs)):
        both = shown.answered(question.key, answer).result
        assert both == expected == joined(theirs, both) == joined(both, theirs)


def test_the_same_correction_on_both_is_no_conflict_and_opposite_ones_are():
    ours, theirs = scored(BASE, "13", "1:0"), scored(BASE, "13", "0:1")
    assert joined(scored(ours, "13", "½:½"), scored(theirs, "13", "½:½"))
    assert len(preview(scored(ours, "13", "0:1"), scored(theirs, "13", "1:0")).open_questions) == 1


def test_going_back_to_an_earlier_value_is_a_later_edit():
    wrong = scored(BASE, "16", "0:1")
    assert joined(wrong, scored(wrong, "16", "1:0")) == BASE


def test_one_answer_can_hold_for_all_conflicts():
    ours, theirs = (scored(scored(BASE, "13", r), "24", r) for r in ("1:0", "0:1"))
    assert len(preview(ours, theirs).open_questions) == 2
    assert joined(ours, theirs, conflicts="theirs") == theirs


def test_what_was_deleted_stays_deleted_and_can_be_had_from_an_older_file():
    ours = clubs.delete_event(BASE, LEAGUE)
    assert joined(BASE, ours) == ours == joined(ours, BASE)
    assert Change.REMOVED in {each.change for each in preview(BASE, ours).differences}
    shown = preview(ours, BASE)
    (league,) = (each for each in shown.differences if "Liga" in str(each.text))
    assert not league.taken
    assert (back := shown.answered(league.key, clubs.TAKE).result) == BASE == joined(ours, back)


def test_a_declined_addition_is_offered_again_and_deletes_nothing_over_there():
    theirs = scored(new_event(BASE, MIA), "13", "1:0")
    shown = preview(BASE, theirs)
    assert len(shown.differences) == 2
    for difference in shown.differences:
        shown = shown.answered(difference.key, clubs.KEEP)
    assert shown.result == BASE
    assert joined(shown.result, theirs) == theirs == joined(theirs, shown.result)


@pytest.mark.parametrize(
    "remove",
    [
        lambda club: clubs.delete_event(club, VM),
        lambda club: clubs.remove_player(club, VM, "3"),
        lambda club: clubs.remove_game(club, VM, game(club, "13")),
    ],
)
def test_removing_what_the_other_edited_is_one_question(remove):
    ours, theirs = remove(BASE), scored(BASE, "13", "1:0")
    assert len(preview(ours, theirs).open_questions) == 1
    assert joined(ours, theirs, conflicts="ours") == ours
    assert content(joined(ours, theirs, conflicts="theirs")) == content(theirs)


def test_a_deleted_person_who_is_kept_has_her_events_again():
    ours, theirs = clubs.delete_person(BASE, MIA), clubs.edit_person(BASE, MIA, born=2014)
    assert joined(ours, theirs, conflicts="theirs") == theirs
    ours, theirs = without_person(BASE, ANNA), clubs.set_group(BASE, ANNA, "Erste")
    assert joined(ours, theirs, conflicts="theirs") == theirs
    both = joined(clubs.delete_person(BASE, ANNA, TODAY), theirs, conflicts="theirs")
    assert [row["new"] for row in both.records(TODAY)] == [r["new"] for r in theirs.records(TODAY)]


def test_a_trace_holds_no_personal_data():
    club = clubs.edit_person(BASE, MIA, name="Mia Roth", born=2014)
    text = clubs.dumps(clubs.delete_person(club, MIA))
    assert not any(word in text for word in ("Mia", "Roth", "2014", "2015", "1300", MIA, OWN))


def test_what_is_entered_for_a_merged_person_goes_to_the_one_he_is_now():
    ours = clubs.merge_people(BASE, ANNA, ADLER)
    theirs = clubs.edit_person(new_event(BASE, ADLER), ADLER, born=1982)
    for both in (joined(ours, theirs), joined(theirs, ours)):
        assert ADLER not in both.people and both.people[ANNA].born == 1982
        assert len(both.events_of(ANNA)) == 3


def test_opposite_mergers_leave_one_person_with_all_events():
    start = new_event(BASE, ADLER)
    ours, theirs = clubs.merge_people(start, ANNA, ADLER), clubs.merge_people(start, ADLER, ANNA)
    both = settled(ours, theirs)
    (kept,) = both.people.keys() & {ANNA, ADLER}
    assert len(both.events_of(kept)) == 3 and both == settled(theirs, ours)


def test_two_who_met_in_a_deleted_event_stay_merged_and_two_who_met_since_are_two():
    met = clubs.add_player(BASE, VM, ADLER)[0]
    ours = clubs.merge_people(clubs.delete_event(met, VM), ANNA, ADLER)
    assert joined(met, ours) == ours == joined(ours, met)
    both = joined(clubs.merge_people(BASE, ANNA, ADLER), met)
    assert (both.events, both.people[ADLER], both.survivors) == (met.events, met.people[ADLER], {})


def test_late_entrants_are_two_unless_they_are_one_person():
    ours, theirs = (clubs.add_player(BASE, VM, name=name)[0] for name in ("Zorn, Z.", "Yon, Y."))
    assert len(joined(ours, theirs).events[VM].players) == 8
    ours, theirs = (clubs.add_player(BASE, VM, MIA, name=name)[0] for name in ("Mia", "Mia R."))
    assert len(joined(ours, theirs, conflicts="ours").events[VM].players) == 7


def test_nobody_gets_two_games_in_a_round_unasked():
    ours, theirs = (clubs.add_game(BASE, VM, Game("1", other, "1:0", 6)) for other in "23")
    (question,) = preview(ours, theirs).open_questions
    assert list(question.choices) == ["ours", "theirs", "both"]
    assert content(joined(ours, theirs, conflicts="theirs")) == content(theirs)
    paired = clubs.add_game(BASE, VM, Game("1", "4", None, 6))
    assert content(joined(paired, ours)) == content(ours)


def test_a_meeting_without_a_round_is_not_counted_twice_unasked():
    ours, theirs = (clubs.add_game(BASE, VM, Game(*pair, "½:½")) for pair in ("12", "21"))
    (question,) = (shown := preview(ours, theirs)).open_questions
    assert len(shown.answered(question.key, "both").result.events[VM].tournament.games) == 17


def test_a_game_keeps_its_identity_when_an_equal_pairing_before_it_goes():
    start = BASE
    for result in ("1:0", "0:1", "½:½"):
        start = clubs.add_game(start, VM, Game("1", "2", result))
    first, _, third = start.events[VM].tournament.games[-3:]
    ours, theirs = clubs.remove_game(start, VM, first), clubs.edit_game(start, VM, third, board=3)
    assert joined(ours, theirs) == clubs.remove_game(theirs, VM, first)


def as_version_1(club):
    document = json.loads(clubs.dumps(club))
    document.pop("history", None)
    return Incoming.read(json.dumps(document | {"version": 1}))


def test_each_difference_from_a_copy_of_version_1_is_asked():
    corrected = scored(BASE, "16", "0:1")
    unrated = clubs.edit_event(BASE, VM, rated=False)
    deleted = clubs.remove_game(BASE, VM, game(BASE, "16"))
    for ours, old in ((corrected, BASE), (BASE, corrected), (unrated, BASE), (deleted, BASE)):
        assert len(Preview(ours, as_version_1(old), TODAY).open_questions) == 1
    assert Preview(BASE, as_version_1(BASE), TODAY).nothing_new
    assert Preview(Club(), as_version_1(corrected), TODAY).result == corrected


def test_an_event_that_two_devices_read_apart_becomes_one_on_both():
    ours = imported(Club(), f"Open\n{CROSS}", end=date(2026, 12, 1))
    theirs = imported(Club(), f"Open\n{CROSS}".replace("Adler, Anna", "Anna Adler"))
    assert ours.events.keys() != theirs.events.keys()
    here, there = settled(ours, theirs), settled(theirs, ours)
    for club in (here, there, settled(theirs, here), settled(here, there), settled(here, theirs)):
        assert (len(club.events), len(club.people)) == (1, 6)
        assert [row["new"] for row in club.records(TODAY)] == [
            r["new"] for r in ours.records(TODAY)
        ]


def test_one_events_file_loses_nothing_rates_alike_and_brings_back_only_the_edits():
    club = clubs.edit_player(BASE, LEAGUE, "1", dwz=None, dwz_unknown=True)
    club = clubs.edit_plan(club, LEAGUE, tie_breaks=["BW"])
    club = clubs.set_setting(club, LEAGUE, "report", {"uuid": "0815"})
    club = clubs.set_setting(club, LEAGUE, "prizes", [{"name": "U14"}])

    def new_ratings(club):
        return club.ratings(TODAY).events[LEAGUE].evaluation.records()

    helper = joined(Club(), clubs.excerpt(club, LEAGUE, TODAY))
    event = helper.events[LEAGUE]
    assert list(helper.events) == [LEAGUE] and new_ratings(helper) == new_ratings(club)
    assert event.settings == club.events[LEAGUE].settings
    assert event.tournament.plan.tie_breaks == ("BW",)

    helper = enter_match(helper, LEAGUE, fixture(helper, 2))
    club = scored(club, "16", "0:1")
    both = enter_match(club, LEAGUE, fixture(club, 2))
    assert joined(club, helper) == both
    assert new_ratings(joined(helper, clubs.excerpt(club, LEAGUE, TODAY))) == new_ratings(both)
    assert joined(helper, club) == both


def test_versions_are_the_same_in_every_release():
    """A release that computes others could not join the files of this one."""

    def digest(text, digits=6):
        return urlsafe_b64encode(blake2b(text.encode(), digest_size=9).digest()).decode()[:digits]

    old = Club({MIA: Person(MIA, "Mia", 2015)})
    subject, path = f'"person/{MIA}"', '[["born"]]'
    history = json.loads(clubs.dumps(clubs.edit_person(old, MIA, born=2014)))["history"]
    entry = history[digest(f"[{subject}]", 10)]
    assert entry["replaced"] == digest(f'[{subject},{path},2015,"..."]')
    assert list(entry["current"]) == [digest(f"[{subject},{path}]")]


def test_what_one_device_took_back_is_not_the_equal_entry_of_another():
    taken_back = clubs.edit_game(
        wrong := scored(BASE, "13", "1:0"), VM, game(wrong, "13"), result=None
    )
    assert joined(wrong, taken_back) == BASE
    assert len(preview(scored(BASE, "13", "1:0"), taken_back).open_questions) == 1
    back = scored(scored(BASE, "16", "0:1"), "16", "1:0")
    assert len(preview(scored(BASE, "16", "0:1"), back).open_questions) == 1


def test_an_event_that_one_device_read_and_deleted_is_not_taken_from_another_that_read_it():
    ours, theirs = (imported(Club(), f"Open\n{CROSS}", end=TODAY) for _ in range(2))
    assert joined(ours, theirs) == ours
    deleted = clubs.delete_event(theirs, *theirs.events)
    assert len(preview(ours, deleted).open_questions) == 1
    assert joined(ours, deleted, conflicts="ours") == ours
    assert (
        joined(joined(ours, theirs), clubs.delete_event(joined(theirs, ours), *ours.events))
        == Club()
    )


def with_own_games(club, *games):
    for rating, result in games:
        club, opponent = clubs.add_player(club, OWN, dwz=rating)
        club = clubs.add_game(club, OWN, Game("me", opponent, result))
    return club


def test_games_that_two_parents_add_to_an_own_list_count_once_each():
    def opponents(club):
        event = club.events[OWN]
        assert len(event.players) == len(event.tournament.games) + 1
        return sorted(event.players[game.black].dwz for game in event.tournament.games[2:])

    ours = with_own_games(BASE, (1300, "1:0"))
    assert opponents(joined(ours, with_own_games(BASE, (1350, "0:1"), (1300, "1:0")))) == [
        1300,
        1350,
    ]
    (question,) = (shown := preview(ours, with_own_games(BASE, (1310, "1:0")))).open_questions
    for answer, expected in (("ours", [1300]), ("theirs", [1310]), ("both", [1300, 1310])):
        assert opponents(shown.answered(question.key, answer).result) == expected


def test_a_list_that_went_on_while_its_whole_event_came_is_no_question():
    rounds = "Open\nRunde;Datum;Weiß;DWZ;Schwarz;DWZ;Ergebnis\n" + "".join(
        f"{n};04.10.2026;Mia;1300;{name};{dwz};{result}\n"
        for n, (name, dwz, result) in enumerate(
            [("Xaver, X.", 1400, "1-0"), ("Yon, Y.", 1250, "0-1"), ("Zorn, Z.", 1300, "1-0")], 1
        )
    )
    start = clubs.edit_game(BASE, OWN, BASE.events[OWN].tournament.games[1], result="0:1")
    whole = imported(start, rounds)
    assert OWN not in whole.events
    went_on = with_own_games(start, (1300, "1:0"))
    assert joined(whole, went_on).events.keys() == whole.events.keys()
    assert joined(went_on, whole).events.keys() == whole.events.keys()


def test_a_board_has_one_game_of_which_each_captain_may_name_his_side():
    match = fixture(BASE, 2)
    first, second = boards_of(BASE.events[LEAGUE].tournament, match)
    ours, theirs = (clubs.add_game(BASE, LEAGUE, g) for g in (first, replace(second, board=1)))
    assert len(preview(ours, theirs).open_questions) == 1
    open_ = replace(first, result=None)
    ours, theirs = (
        clubs.add_game(BASE, LEAGUE, replace(open_, **{s: None})) for s in ("white", "black")
    )
    assert content(joined(ours, theirs)) == content(clubs.add_game(BASE, LEAGUE, open_))


def test_a_merged_persons_year_does_not_replace_a_corrected_one_unasked():
    ours = clubs.edit_person(clubs.merge_people(BASE, ANNA, ADLER), ANNA, born=1985)
    theirs = clubs.edit_person(BASE, ADLER, born=1970)
    assert (
        len(preview(ours, theirs).open_questions) == len(preview(theirs, ours).open_questions) == 1
    )


def test_two_teams_that_got_one_name_stay_two():
    ours, theirs = (clubs.rename_team(BASE, LEAGUE, team, "Neu") for team in ("Ost", "West"))
    assert len(joined(ours, theirs).events[LEAGUE].tournament.teams()) == 4


def test_the_day_of_the_last_game_so_far_is_no_conflict():
    def round_file(number, day, pairs):
        rows = "".join(f"{number};{day};{a};{b};1-0\n" for a, b in pairs)
        return f"Meisterschaft\nRunde;Datum;Weiß;Schwarz;Ergebnis\n{rows}"

    a, b, c, d = "Adler, Anna", "Brand, Bernd", "Celik, Cem", "Dorn, Dana"
    start = imported(Club(), round_file(1, "02.10.2026", [(a, b), (c, d)]))
    ours = imported(start, second := round_file(2, "09.10.2026", [(a, c), (b, d)]))
    theirs = imported(start, third := round_file(3, "16.10.2026", [(d, a), (b, c)]))
    expected = imported(imported(start, second), third)
    assert joined(ours, theirs).events == joined(theirs, ours).events == expected.events


def test_a_helper_who_deletes_the_event_that_he_was_sent_deletes_nothing_else():
    helper = clubs.delete_event(joined(Club(), sent := clubs.excerpt(BASE, VM, TODAY)), VM)
    assert joined(BASE, helper) == BASE
    assert list(joined(helper, sent).events) == [VM]


def test_a_removed_player_is_in_no_file_and_the_next_one_does_not_bring_him_back():
    club = imported(Club(), source := f"Open\n{CROSS}", end=TODAY)
    club = clubs.remove_player(club, *club.events, "5")
    assert not any(word in clubs.dumps(club) for word in ("Eich", "Emil", "2012", "1400"))
    assert imported(club, source, end=TODAY) == club
    assert "Eich" not in clubs.dumps(imported(club, source.replace("1850", "1851"), end=TODAY))


def test_the_commands_about_one_event_read_its_file_and_publish_nobody_unasked(tmp_path, capsys):
    club = clubs.edit_person(BASE, ANNA, unpublished=True)
    (file := tmp_path / "vm.json").write_text(clubs.dumps(clubs.excerpt(club, VM, TODAY)), "utf-8")
    main(["rate", str(file), "--json", "--page", str(page := tmp_path / "vm.html")])
    printed = {row["name"]: row["new"] for row in json.loads(capsys.readouterr().out)["players"]}
    rated = club.ratings(TODAY).events[VM].evaluation.records()
    assert printed == {row["name"]: row["new"] for row in rated}
    assert "Brand" in page.read_text("utf-8") and "Adler" not in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("answer", "words"),
    [("b", "not Adler, Mia B."), ("0a1b", "not the like entry"), ("=0a1b", "in the player list")],
)
def test_an_answer_about_who_is_who_is_told_in_words(answer, words):
    mia = Person("a", "Adler, Mia")
    ours = Club().having(mia, Person("b", "Adler, Mia B."))
    theirs = ours.having(replace(mia, declined=(answer,)))
    (difference,) = preview(ours, theirs).differences
    assert difference.text.en.endswith(words)
