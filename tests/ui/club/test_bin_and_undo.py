"""The bin and undo take back one change and nothing else, also for a copy on another device."""

import asyncio
import json

import pytest

from pydwz import club as clubs
from pydwz.club.edits.people import without_person
from pydwz.model import Game
from pydwz.text import GERMAN, InputError, Text
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.club.record import RecordActions
from pydwz.ui.club.state import ClubState
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import MemoryBackend, Store
from pydwz.ui.kit.store.plan import AFTER
from tests.club.random_edits import TODAY, edited
from tests.club.test_copies import ADLER, ANNA, BASE, LEAGUE, VM, content, game, joined, scored


class Device:
    def __init__(self, club=BASE):
        self.backend = MemoryBackend()
        self.reload()
        self.edit(lambda _: club)

    def reload(self):
        self.store = asyncio.run(Store(COLLECTION, self.backend).open())
        self.actions = RecordActions(Page(GERMAN), ClubState(), self.store)

    @property
    def club(self):
        return self.actions.state.club

    def edit(self, edit, *arguments, **options):
        label = Text("Schritt", "Step")
        asyncio.run(self.actions.edit(lambda club: edit(club, *arguments), label, **options))

    def remove(self, edit, *arguments):
        """The id of its entry in the bin."""
        self.edit(edit, *arguments, to_bin=True)
        return self.store.undo_log.bin[0].id

    def restore(self, entry):
        self.reload()
        asyncio.run(self.store.restore(entry))

    def undo(self):
        asyncio.run(self.store.undo(self.store.last_step.id))

    def saved(self):
        asyncio.run(self.actions.perform("save_file"))
        return self.club


def later_edits(club):
    club = clubs.remove_game(scored(club, "16", "0:1"), VM, game(club, "25"))
    return clubs.edit_event(scored(club, "24", "1:0"), VM, name="Meisterschaft")


@pytest.mark.parametrize(
    "removal",
    [
        (clubs.delete_person, ANNA),
        (clubs.merge_people, ADLER, ANNA),
        (clubs.remove_player, VM, "3"),
        (clubs.remove_round, VM, 3),
        (clubs.merge_players, LEAGUE, "1", "2"),
        (clubs.delete_event, LEAGUE),
    ],
    ids=lambda removal: removal[0].__name__,
)
def test_the_bin_restores_what_was_removed_and_reverts_nothing_else(removal):
    entry = (device := Device()).remove(*removal)
    device.edit(later_edits)
    elsewhere = device.saved()
    device.restore(entry)
    assert content(device.club) == content(later_edits(BASE))
    assert content(joined(elsewhere, device.club)) == content(device.club)
    assert not device.store.undo_log.bin
    device.undo()
    assert device.club == elsewhere
    device.restore(device.store.undo_log.bin[0].id)
    assert content(device.club) == content(later_edits(BASE))


def test_what_needs_something_that_went_later_waits_for_that():
    device = Device()
    round_ = device.remove(clubs.remove_round, VM, 1)
    player = device.remove(clubs.remove_player, VM, "3")
    event = device.remove(clubs.delete_event, VM)
    for entry, word in ((event, "deleted since"), (player, "removed since")):
        with pytest.raises(InputError, match=word):
            device.restore(round_)
        device.restore(entry)
    device.restore(round_)
    assert content(device.club) == content(BASE)


def test_a_restored_game_does_not_replace_one_that_was_played_in_its_place():
    entry = (device := Device()).remove(clubs.remove_round, VM, 1)
    device.edit(clubs.add_game, VM, Game("1", "2", "1:0", 1))
    with pytest.raises(InputError, match="taken the place"):
        device.restore(entry)


def test_a_restored_event_follows_a_merger():
    entry = (device := Device()).remove(clubs.delete_event, LEAGUE)
    device.edit(clubs.merge_people, ADLER, ANNA)
    device.restore(entry)
    assert ANNA not in device.club.people and len(device.club.events_of(ADLER)) == 2


@pytest.mark.parametrize("removal", [(without_person, ANNA), (clubs.merge_people, ADLER, ANNA)])
def test_an_entry_from_the_bin_of_version_1_reverts_no_later_result(removal):
    entry = (device := Device()).remove(*removal)
    rows = json.loads(device.backend.aside["club"][entry])
    del rows[AFTER]
    device.backend.aside["club"][entry] = json.dumps(rows)
    device.edit(scored, "16", "0:1")
    device.restore(entry)
    assert device.club.events == scored(BASE, "16", "0:1").events
    assert device.club.people[ANNA] == BASE.people[ANNA] and not device.club.survivors


@pytest.mark.parametrize("seed", range(15))
def test_an_undone_edit_does_not_come_back_from_a_file_that_has_it(seed):
    (device := Device()).edit(lambda club: edited(club, seed, 1)[0])
    elsewhere = device.saved()
    device.undo()
    assert device.club == BASE
    assert content(joined(device.club, elsewhere)) == content(BASE)
    assert content(joined(elsewhere, device.club)) == content(BASE)


def test_an_edit_that_was_undone_at_once_leaves_no_history():
    (device := Device()).edit(scored, "16", "0:1")
    device.undo()
    assert device.club.history == BASE.history
    assert joined(device.club, theirs := scored(BASE, "16", "0:1")) == theirs


def test_undoing_a_join_takes_nothing_from_the_other_device():
    theirs = later_edits(BASE)
    (device := Device()).edit(joined, theirs, is_foreign=True)
    device.saved()
    device.undo()
    assert device.club == BASE and joined(theirs, device.club) == theirs


def test_a_join_that_brings_only_history_is_stored():
    theirs = scored(wrong := scored(BASE, "16", "0:1"), "16", "1:0")
    (device := Device()).edit(joined, theirs)
    device.reload()
    assert joined(device.club, wrong) == BASE


@pytest.mark.parametrize(
    "removal", [(clubs.delete_event, LEAGUE), (clubs.remove_player, LEAGUE, "1")]
)
def test_lent_ratings_stay_lent_through_the_bin(removal):
    club = clubs.edit_player(BASE, LEAGUE, "1", dwz=None, dwz_unknown=True)
    helper = Device(lent := joined(clubs.Club(), clubs.excerpt(club, LEAGUE, TODAY)))
    helper.restore(helper.remove(*removal))
    assert content(helper.club) == content(lent)
    assert content(joined(club, helper.club)) == content(club)
