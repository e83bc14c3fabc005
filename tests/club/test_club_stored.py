"""The club's file and documents, and what commit 7abac60 stored (see make_release_1.py)."""

import json
import random
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from pydwz import club as clubs
from pydwz.club import Club
from pydwz.club.storage import first_release, season_file
from pydwz.club.storage.documents import unread_problems
from pydwz.dwz import REFORM
from pydwz.formats import saved
from pydwz.text import InputError
from tests.club import random_club
from tests.club.clubs import CROSS, TODAY, course, imported, only

OLD = json.loads(Path(__file__).with_name("release_1.json").read_text())


@pytest.fixture(scope="module")
def rich():
    club = imported(
        first_release.from_stored_tournament(OLD["stored_tournament"]), OLD["season"], CROSS
    )
    event = next(event for event in club.events.values() if len(event.people) == 6)
    club = clubs.edit_game(club, event.id, event.tournament.games[3], result="-:-", date=TODAY)
    club = clubs.edit_player(club, event.id, "2", dwz=1710)
    club = clubs.set_setting(club, event.id, "prizes", ({"max_age": 14},))
    return clubs.remember(replace(club, name="SC Springer"), columns="name,dwz")


def through_json(documents):
    return json.loads(json.dumps(documents))


def test_file_and_documents_round_trip(rich):
    assert clubs.from_documents(through_json(clubs.to_documents(rich))) == rich
    without_list = rich.having(*(replace(p, candidates=()) for p in rich.people.values()))
    assert clubs.loads(clubs.dumps(rich)) == without_list != rich
    for seed in range(3):
        club = random_club.random_club(20, 5, 100, seed)
        assert clubs.loads(clubs.dumps(club)) == club


def test_an_edit_rewrites_one_document_and_the_rest_is_used_again():
    club = random_club.random_club(20, 5, 100)
    before = clubs.to_documents(club)
    after = clubs.to_documents(clubs.edit_event(club, "e1", name="Pokal"))
    assert [key for key in before if after[key] is not before[key]] == ["event/e1"]
    assert [key.partition("/")[0] for key in after.keys() - before.keys()] == ["history"]
    read = clubs.from_documents(through_json(after), like=club)
    assert [id_ for id_, event in read.events.items() if event is not club.events[id_]] == ["e1"]


def test_a_damaged_document_is_kept_and_named_and_the_rest_opens():
    documents = through_json(clubs.to_documents(random_club.random_club(20, 5, 100)))
    documents["event/e2"]["tournament"]["end"] = "soon"
    person = next(key for key in documents if key.startswith("person/"))
    documents[person]["shoe size"] = 44
    club = clubs.from_documents(documents)
    assert len(club.events) == 4
    assert clubs.to_documents(club) == documents
    assert '"soon" does not fit' in " ".join(map(str, unread_problems(club)))


def test_any_damage_to_the_file_gives_a_message_or_a_club_that_can_be_rated():
    club = imported(Club(), CROSS, Path("tests/club/first_release/season.json").read_bytes())
    rng, text, refused = random.Random(1), clubs.dumps(club), 0
    for _ in range(400):
        place = rng.randrange(len(text))
        filler = rng.choice(["", "0", "9", '"', "[]", "null", "-"])
        try:
            damaged = clubs.loads(text[:place] + filler + text[place + 1 :])
        except InputError:
            refused += 1
        else:
            assert len(damaged.records(TODAY)) >= 8
    assert 100 < refused < 400


def test_a_later_version_is_refused():
    with pytest.raises(InputError, match="format version 3"):
        clubs.loads('{"format": "pydwz-club", "version": 3}')


@pytest.mark.parametrize("stored", [False, True])
def test_a_tournament_of_release_1_opens_whole(stored):
    if stored:
        club = first_release.from_stored_tournament(OLD["stored_tournament"])
    else:
        club = imported(Club(), OLD["tournament"].encode())
    event, told = only(clubs.loads(clubs.dumps(club))), saved.loads(OLD["tournament"])
    games = tuple(replace(game, round=game.leg, leg=None) for game in event.tournament.games)
    assert replace(event.tournament, games=games) == told
    rated = club.ratings(TODAY).events[event.id]
    results = rated.evaluation.players.items()
    ours = {id_: [result.new, result.index, rated.elos[id_].new] for id_, result in results}
    assert ours == OLD["tournament_ratings"]


def test_the_notes_and_open_doubts_of_release_1_stay():
    club = first_release.from_stored_tournament(OLD["stored_tournament"])
    assert [note.de for note in only(club).notes] == ["Hinweis"]
    (doubt,) = clubs.doubts(club)
    sina = course(clubs.settle(club, doubt.key, list(doubt.choices)[1]), "Springer")
    assert (sina.rated[0].before[:2], sina.person.born) == ((1660, 3), 2010)


def figures(standing, elo):
    return [standing.dwz, standing.index, len(standing.carried), elo and elo.elo]


@pytest.mark.parametrize("stored", [False, True])
def test_a_season_of_release_1_opens_whole(stored):
    club = (
        first_release.from_stored_season(OLD["season"])
        if stored
        else imported(Club(), OLD["season"])
    )
    ratings = clubs.loads(clubs.dumps(club)).ratings(TODAY)
    ours = {each.person.name: figures(each.now, each.elo) for each in ratings.courses()}
    assert ours == {name: links[-1] for name, links in OLD["season_ratings"].items()}
    careers = {career.name: career for career in season_file.loads(OLD["season"]).season.careers}
    for each in ratings.courses():
        told = [(e.end, e.games) for e in careers[each.person.name].events]
        assert [(e.end, e.games) for e in map(each.entry, each.events)] == told


def test_each_step_of_a_season_has_the_dwz_of_release_1():
    club = first_release.from_stored_season(OLD["season"])
    for each in club.ratings(date(2027, 1, 2)).courses():
        steps = [step for step in each.steps if step.event or step.is_uplift]
        # The official figure for the uplift is a step of its own.
        official = {s.day: s.after for s in each.steps if s.official and s.official.day == REFORM}
        states = [s.after if s.event else official.get(s.day, s.after) for s in steps]
        expected = [link[:3] for link in OLD["season_ratings"][each.person.name]]
        assert [figures(state, None)[:3] for state in states] == expected, each.person.name


def test_the_browsers_old_records_join_the_club_once():
    records = {"tournament": OLD["stored_tournament"], "season": OLD["season"]}
    club = Club()
    for name, data in records.items():
        club = first_release.with_old_record(club, name, data, TODAY)
    assert (len(club.people), len(club.events), len(clubs.doubts(club))) == (25, 121, 1)
    for name, data in records.items():
        assert first_release.with_old_record(club, name, data, TODAY) == club
