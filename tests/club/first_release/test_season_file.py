"""The season file. season.json must open whole in every release."""

import json
import random
from datetime import date
from pathlib import Path

import pytest

from pydwz import club as clubs
from pydwz.club.storage.first_release import from_season
from pydwz.club.storage.season_file import loads
from pydwz.text import InputError

TEXT = Path(__file__).with_name("season.json").read_text("utf-8")
TODAY = date(2027, 1, 2)


def test_version_1_opens_whole():
    season, problems = loads(TEXT)
    assert not problems
    ratings = from_season(season).ratings(TODAY)
    ends = {each.person.name: each for each in ratings.courses()}
    assert (ends["Jörg"].now[:2], ends["Mia"].now[:2]) == ((2081, 17), (1662, 1))
    assert ends["Jörg"].elo.elo == 1614
    for player in json.loads(TEXT)["players"]:
        events = [ratings.events[id_].tournament for id_ in ends[player["name"]].events]
        told = [(event.get("name", ""), event["end"]) for event in player["events"]]
        assert [(event.name, str(event.end)) for event in events] == told


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_as_editors_save_it(encoding):
    assert loads(TEXT.replace("\n", "\r\n").encode(encoding)) == loads(TEXT)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT[:200], "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        ("[" * 100_000, "damaged"),
        ("[]", "no pydwz season"),
        ('{"format": "pydwz", "version": 1}', "no pydwz season"),
        (TEXT.replace('"version": 1', '"version": 2'), "format version 2"),
        (TEXT.replace('"players"', '"player"'), '"player" is unknown'),
        (" " * 20_000_001, "larger than 20 MB"),
    ],
    ids=range(8),
)
def test_what_is_no_season_is_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        loads(content)


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ('"2026-12-01"', '"2026-13-01"', "Player Jörg: event 2: "),
        ("2081r", "2081x", '"x" is neither'),
        ('"dwz": 2081', '"dwz": "soon"', '"soon" is not one'),
        ('"old_scale": true', '"old_scale": "no"', "wrong kind"),
        ('"old_scale"', '"oldscale"', '"oldscale" is unknown'),
    ],
)
def test_a_damaged_player_is_named_and_the_others_open(good, bad, message):
    season, (problem,) = loads(TEXT.replace(good, bad))
    assert [career.name for career in season.careers] == ["Mia"]
    assert message in str(problem)


def test_any_damage_gives_a_message_or_a_season_that_can_be_shown_and_saved():
    rng = random.Random(1)
    for _ in range(500):
        place = rng.randrange(len(TEXT))
        text = TEXT[:place] + rng.choice(["", "0", "9", '"', "[]", "null", "-"]) + TEXT[place + 1 :]
        try:
            season, problems = loads(text)
        except InputError:
            continue
        assert len(season.careers) + len(problems) >= 2
        club = from_season(season)
        assert clubs.loads(clubs.dumps(club)) == club
        events = sum(len(each.events) for each in club.ratings(TODAY).courses())
        assert events == sum(len(career.events) for career in season.careers)


def test_the_file_as_people_edit_it():
    edited = TEXT.replace('"dwz": 2063, "index": 15', '"dwz": "2063 - 15"')
    edited = edited.replace('"Mia"', '" Mia\\n"').replace('"1980"', "1980")
    assert loads(edited.replace("2026-10-04", "4.10.2026")) == loads(TEXT)
