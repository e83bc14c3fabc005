"""What two phones made apart of one evening, or of two, comes together."""

from datetime import date

from pydwz.club import Club
from pydwz.club.storage.first_release import with_old_record
from pydwz.formats import saved
from tests.club.random_edits import TODAY, preview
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
