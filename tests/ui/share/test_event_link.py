"""An event as a link between two volunteers."""

import random
import re
import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace
from pathlib import Path

import pytest

from pydwz import club as clubs
from pydwz.text import InputError, Text
from pydwz.ui.publish import event_link
from pydwz.ui.publish.event_link import packed, unpacked
from pydwz.ui.publish.page import club_of
from tests.club import random_edits
from tests.club.random_edits import small_club
from tests.ui.publish.published import swiss
from tests.ui.share.volunteers import Volunteer

RECORDED = Path(__file__).with_name("link_1.txt")
BASE = small_club()
VM, LEAGUE, _ = BASE.events


def scored(event, number, result):
    def change(told):
        games = list(told.games)
        games[number] = replace(games[number], result=result)
        return replace(told, games=tuple(games))

    return lambda club: clubs.change_event(club, event, change)


def results(device, event):
    return sorted(map(repr, device.club.events[event].tournament.games))


def with_sequel():
    """The second event starts from the results of the first, which the link does not hold."""
    first = BASE.event(VM)
    players = (replace(p, dwz=None, index=None, dwz_unknown=True) for p in first.tournament.players)
    told = replace(first.tournament, name="Blitz", players=tuple(players), end=random_edits.TODAY)
    return clubs.add_event(BASE, told, people=first.people)


def test_opening_writes_nothing_and_the_payload_leaves_the_address():
    link, helper = Volunteer(BASE).link(VM), Volunteer()
    assert re.fullmatch(r"#view=tournament&copy=1\.[A-Za-z0-9.-]+z", link)
    assert helper.look_at(link).preview
    assert not helper.actions.store.documents
    # A messenger's own browser needs the address to pass it on to the real one.
    assert "copy" in helper.page.keys
    assert not helper.run(helper.actions.follow_hand_over({}))
    assert helper.state.importing is None
    helper.take(link)
    assert list(helper.club.events) == [VM]
    assert "copy" not in helper.page.keys
    helper.do("import_close", pending=helper.look_at(link).id)
    assert "copy" not in helper.page.keys


def test_back_and_forth_twice_and_an_older_link_after_a_newer():
    club, sequel = with_sequel()
    director, helper = Volunteer(club), Volunteer()
    helper.take(oldest := director.link(sequel))
    assert helper.new_ratings(sequel) == director.new_ratings(sequel)
    before = director.new_ratings(sequel)

    # Nothing in the event itself changes, only what its players start from.
    director.edit(scored(VM, 0, "0:1"))
    assert director.new_ratings(sequel) != before
    helper.edit(scored(sequel, 7, "1:0"))
    (item,) = helper.look_at(newer := director.link(sequel)).preview.items
    assert any("sender's earlier events" in each.text.en for each in item.differences)
    helper.take(newer)
    director.take(back := helper.link(sequel))
    assert director.club.events[sequel].tournament.games[7].result == "1:0"
    settled = director.club
    for device, link in ((helper, newer), (helper, oldest), (director, back), (director, oldest)):
        device.take(link)
        assert helper.new_ratings(sequel) == director.new_ratings(sequel)
        assert results(helper, sequel) == results(director, sequel)
    assert director.club == settled
    assert helper.look_at(newer).preview.items[0].nothing_new


def test_corrections_on_both_sides_are_a_question_that_is_asked_once():
    director, helper = Volunteer(BASE), Volunteer()
    helper.take(director.link(VM))
    director.edit(scored(VM, 0, "½:½"))
    helper.edit(scored(VM, 0, "0:1"))
    with pytest.raises(InputError, match="Answer this first"):
        director.take(helper.link(VM))
    director.take(helper.link(VM), "ours")
    helper.take(director.link(VM))
    assert helper.club.events[VM].tournament.games[0].result == "½:½"


def test_undo_after_sending_reaches_the_other_device():
    director, helper = Volunteer(BASE), Volunteer()
    director.edit(scored(VM, 8, "1:0"), Text("Ergebnis", "Result"))
    helper.take(director.link(VM))
    director.do("undo", step=director.actions.store.last_step.id)
    helper.take(director.link(VM))
    assert helper.club.events[VM].tournament.games[8].result is None


@pytest.mark.parametrize("seed", range(6))
def test_links_in_any_order_end_alike(seed):
    rng, (club, sequel) = random.Random(seed), with_sequel()
    director, helper = devices = Volunteer(club), Volunteer()
    helper.take(director.link(sequel))
    links = []
    for _ in range(8):
        device = rng.choice(devices)
        event = rng.choice([VM, sequel]) if device is director else sequel
        device.edit(scored(event, rng.randrange(15), rng.choice(random_edits.RESULTS)))
        links.append(device.link(sequel))
        rng.choice(devices).take(rng.choice(links), "theirs")
    director.take(helper.link(sequel), "ours")
    helper.take(director.link(sequel))
    for link in rng.sample(links, 3):
        helper.take(link)
    assert results(helper, sequel) == results(director, sequel)
    assert helper.new_ratings(sequel) == director.new_ratings(sequel)


def test_the_sheet_says_what_the_link_holds():
    anna = BASE.events[VM].people["1"]
    director = Volunteer(BASE)
    director.do("share_event", event=VM)
    assert ("openSheet", "event-link") in director.page.orders
    for words in ("Namen (6)", "Ergebnisse (15)", "Geburtsjahre", "Wertungszahlen", "Link teilen"):
        assert words in director.sheets
    assert "FIDE" not in director.sheets and "Adler" not in director.sheets
    director.edit(lambda club: clubs.edit_person(club, anna, fide_id="24670001", unpublished=True))
    assert "FIDE" in director.sheets and "Adler, Anna" in director.sheets
    assert "Mia" not in unpacked(director.link(VM).partition("copy=")[2]).decode()
    director.do("leave_sharing", sheet="event-link")
    assert "Namen" not in director.sheets


def test_an_event_too_large_for_a_link_goes_as_a_file():
    club, event = club_of(swiss(400, 7))
    director = Volunteer(club)
    director.do("share_event", event=event)
    assert "zu groß" in director.sheets and "Link teilen" not in director.sheets
    with pytest.raises(InputError, match="too large for a link"):
        director.link(event)
    file = director.share("send_event_file", event=event)
    assert file["name"] == "Vereinsmeisterschaft-2026.json"
    assert len(clubs.loads(file["content"]).people) == 400


def test_a_link_that_is_cut_or_changed_anywhere_says_so():
    payload = Volunteer(BASE).link(VM).partition("copy=")[2]
    cut = [payload[:length] for length in range(len(payload))]
    holed = [payload[:at] + payload[at + 1 :] for at in range(0, len(payload) - 3, 7)]
    for damaged in (*cut, *holed, payload.replace("A", "ä"), f"{payload[:99]} {payload[99:]}"):
        with pytest.raises(InputError, match="incomplete or damaged"):
            unpacked(damaged)
    helper = Volunteer()
    assert "als Datei" in helper.look_at(f"#copy={cut[500]}").error.de
    assert not helper.actions.store.documents


def test_a_newer_format_too_much_data_and_other_content_are_refused():
    helper = Volunteer()
    assert "newer pydwz" in helper.look_at("#copy=2.abcz").error.en
    assert "more than 2 MB" in helper.look_at(f"#copy={packed(' ' * 2_000_001)}").error.en
    assert len(unpacked(packed(" " * event_link.MOST_UNPACKED))) == 2_000_000
    for content in ("", "[]", '{"format": "pydwz-club", "version": 2, "events": [7]}'):
        assert helper.look_at(f"#copy={packed(content)}").error


def test_the_format_is_as_documented():
    data = urlsafe_b64encode(zlib.compress("Läufer ???>>>".encode() * 9)).decode()
    assert unpacked(f"1.{data.rstrip('=').replace('_', '.')}z") == "Läufer ???>>>".encode() * 9


def test_a_link_of_the_first_format_opens_in_every_release():
    """Adler's earlier event took her from 1600 to 1632."""
    helper = Volunteer()
    helper.take(RECORDED.read_text(encoding="utf-8").strip())
    (event,) = helper.club.events.values()
    assert event.tournament.name == "Rückkampf"
    assert [game.result for game in event.tournament.games] == ["½:½", None]
    assert {p.name: p.born for p in helper.club.people.values()} == {
        "Adler, Mia": 2014,
        "Brandt, Ben": 1970,
    }
    assert helper.new_ratings(event.id)["Adler, Mia"][0] == 1632


def test_a_person_who_was_split_since_the_first_link_stays_two():
    club, sequel = with_sequel()
    director, helper = Volunteer(club), Volunteer()
    helper.take(director.link(sequel))
    anna = club.events[sequel].people["1"]
    director.edit(lambda club: clubs.split_person(club, anna, [sequel])[0])
    helper.take(director.link(sequel))
    director.take(helper.link(sequel))
    assert director.club.events[sequel].people["1"] != anna == director.club.events[VM].people["1"]
