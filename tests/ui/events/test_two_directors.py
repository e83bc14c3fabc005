"""What two phones made apart of one evening, or of two, comes together."""

import random
from datetime import date

import pytest

from pydwz import club as clubs
from pydwz.club import Club
from pydwz.club.edits.swiss import Attendance, set_attendance
from pydwz.club.storage.first_release import with_old_record
from pydwz.formats import saved
from tests.club.random_edits import TODAY, preview
from tests.club.swiss import directing
from tests.ui.events.director import Director


def typed(end):
    (director := Director()).create(end=end)
    return director.state.club


def ends(club):
    return sorted(event.tournament.end.day for event in club.events.values())


def test_typed_events_that_differ_in_their_ends_alone_may_be_two():
    asked = preview(typed("2026-12-05"), typed("2026-12-19"))
    (question,) = asked.open_questions
    assert question.choices["new"].en == "No, another event"
    assert ends(asked.answered(question.key, "new").result) == [5, 19]
    same = asked.answered(question.key, "same").answered("1:conflicts", "theirs")
    assert ends(same.result) == [19]
    assert ends(preview(typed("2026-12-05"), typed("2026-12-05")).result) == [5]


def test_an_old_tab_that_corrects_the_end_makes_no_second_event():
    club = Club()
    for end in (date(2026, 12, 5), date(2026, 12, 19)):
        (event,) = typed(str(end)).events.values()
        data = {"tournament": saved.dumps(event.tournament), "edited": True}
        club = with_old_record(club, "tournament", data | {"notes": [], "doubts": []}, TODAY)
    assert ends(club) == [19]


def paired_without(club, event, round_, absent):
    for player in absent:
        club = set_attendance(club, event, round_, player, Attendance.ABSENT)
    return directing.paired(club, event)


def games(club, event):
    return sorted(directing.of(club, event).games, key=repr)


@pytest.mark.parametrize("seed", range(8))
def test_a_round_that_both_have_paired_is_one_question(seed):
    rng, (club, event) = random.Random(seed), directing.field(12 + seed % 2)
    if (round_ := 1 + seed // 4) == 2:
        club = directing.scored(directing.paired(club, event), event)
    absent = rng.sample(list(club.events[event].players), 3)
    ours, theirs = (paired_without(club, event, round_, part) for part in (absent[:1], absent[1:]))
    asked = preview(ours, theirs)
    (question,) = asked.open_questions
    assert f"round {round_} is paired in two ways" in question.text.en
    for choice, holding, other in (("ours", ours, theirs), ("theirs", theirs, ours)):
        both = asked.answered(question.key, choice).result
        assert games(both, event) == games(holding, event)
        assert games(preview(other, both).result, event) == games(holding, event)
    assert not asked.answered(question.key, "ours").differences


def test_the_question_tells_of_results_that_would_be_lost():
    club, event = directing.field(4)
    ours, theirs = directing.paired(club, event), paired_without(club, event, 1, "13")
    ours = clubs.edit_game(ours, event, directing.of(ours, event).games[0], result="1:0")
    (question,) = preview(ours, theirs).open_questions
    assert question.choices["ours"].en.endswith("results: 1")
    assert "results" not in question.choices["theirs"].en


def test_an_absence_is_not_called_a_bye():
    club, event = directing.field(4)
    theirs = set_attendance(club, event, 1, "3", Attendance.ABSENT)
    (told,) = preview(club, theirs).differences
    assert told.text.de.endswith("Runde 1: Spieler Acö – fehlt")
