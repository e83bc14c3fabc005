import pytest

from pydwz.text import InputError
from tests.ui.events.director import Director

TYPED = {"system": "cup", "name": "Herbstpokal", "names": "Zander, Zoe", "end": "2026-11-30"}


def typing():
    director = Director()
    director("start_event")
    director("note_typing", fields=TYPED)
    return director


def test_the_unsent_form_outlives_back_and_a_reload():
    director = typing()
    director("follow_link", keys={})
    for html in (
        director("start_event"),
        Director(director.backend)("follow_link", keys={"new": "1"}),
    ):
        for shown in ('value="Herbstpokal"', "Zander, Zoe", '"cup" selected', '"2026-11-30"'):
            assert shown in html


@pytest.mark.parametrize("leave", [Director.create, lambda director: director("cancel_event")])
def test_a_form_that_was_sent_or_cancelled_opens_empty(leave):
    leave(director := typing())
    director("note_typing", fields=TYPED)
    assert "Zander" not in Director(director.backend)("start_event")


def test_a_dwz_that_might_be_a_year_is_named():
    director = Director()
    director.create(names="Opa 1950\nAdler 1500\nBrandt 1960-40")
    assert ("notify", "Als DWZ gelesen, nicht als Jahrgang: Opa 1950") in director.page.orders


def test_a_league_without_teams_asks_for_them():
    with pytest.raises(InputError, match="at least two teams") as refused:
        Director().create("league", teams="", boards="4")
    assert refused.value.field == "teams"


@pytest.mark.parametrize(("picks", "seed"), [(True, "Zorn"), (False, "Gast")])
def test_a_cups_bye_goes_to_the_first_typed_or_with_picked_people_to_the_strongest(picks, seed):
    director, names = Director(), "Adler 1200\nZorn 1900"
    director.create(names=names, end="2026-11-01")
    if picks:
        director.create("cup", "Gast 1500", people=sorted(director.state.club.people))
    else:
        director.create("cup", f"Gast 1500\n{names}")
    (bye,) = (game for game in director.tables.tournament.games if not game.black)
    assert bye.white == director.id(seed)
