"""The ticks of "leave out" that a store of version 1 kept on the device."""

import asyncio
from dataclasses import replace

from pydwz.club import Club, Person, to_documents
from pydwz.ui.club.collection import COLLECTION, PUBLISHING, club_in
from pydwz.ui.club.version_1 import upgraded
from pydwz.ui.kit.store import MemoryBackend, Store

PEOPLE = (
    Person("a", "Adler, Mia"),
    Person("b", "Brandt, Ben", merged=("benni",)),
    Person("c", "Celik, Can"),
    Person("d", "Dorn, Dana"),
)


def opened(ticks):
    choices = {"accent": "#14448c", "without": ticks}
    documents = to_documents(Club().having(*PEOPLE)) | {PUBLISHING: choices}
    return documents | upgraded(documents)


def hidden(documents):
    return sorted(p.name for p in club_in(documents).people.values() if p.unpublished)


def test_a_tick_finds_its_person_by_id_through_a_merger_and_by_name():
    documents = opened({"a": "Mia", "benni": "Benni", "former": "Celik, Can"})
    assert hidden(documents) == ["Adler, Mia", "Brandt, Ben", "Celik, Can"]
    assert len(club_in(documents).people) == len(PEOPLE)
    assert documents[PUBLISHING] == {"accent": "#14448c"}
    assert upgraded(documents) == {}


def test_the_tick_of_somebody_in_the_bin_is_kept_beside_his_place():
    documents = opened({"e": "Eck, Eva"})
    assert hidden(documents) == ["Eck, Eva"]
    assert "e" not in club_in(documents).people


def test_opening_a_store_of_version_1_moves_them():
    async def reopened():
        former = await Store(replace(COLLECTION, version=1), backend := MemoryBackend()).open()
        mia = {"id": "a", "name": "Adler, Mia"}
        await former.change(lambda _: {"person/a": mia, PUBLISHING: {"without": {"a": "Mia"}}})
        return (await Store(COLLECTION, backend).open()).documents

    assert hidden(asyncio.run(reopened())) == ["Adler, Mia"]


def test_a_store_without_choices_stays_as_it_is():
    assert upgraded(to_documents(Club().having(*PEOPLE))) == {}
