"""Who is a member: asked once, remembered, and never in an import's way."""

import json

import pytest

from pydwz.cli import main
from pydwz.club import Club, Person, add_event, add_person, dumps, edit_person, loads, merge_people
from pydwz.club.edits.membership import club_of_team, offered, our_people, with_only, with_ours
from pydwz.club.edits.people import groups_of, set_group, split_person
from pydwz.model import Player, Tournament
from pydwz.text import InputError
from tests.club.clubs import TODAY, entered, imported, table
from tests.club.leagues import ULM, league, singles

OURS = {"ours": "sculm"}
CUP = singles("Vereinspokal", "01.11.2026", ("Adler, Mia", "Igel, Ina"))


def names(club, is_member=True):
    return sorted(person.name for person in club.people.values() if person.is_member is is_member)


def id_of(club, name):
    return next(id_ for id_, person in club.people.items() if person.name.startswith(name))


def labels(club):
    return [circle.label.de for circle in offered(club)]


def test_unanswered_the_import_goes_through_and_nobody_is_hidden():
    club = imported(Club(), league())
    assert len(names(club, None)) == len(our_people(club)) == 8
    assert labels(club) == ["SC Ulm", "SF Aalen", "TSV Biberach"]
    assert table(club) == table(imported(Club(), league(), answers=OURS))


def test_all_teams_of_our_club_are_members_and_the_next_event_asks_nothing():
    club = loads(dumps(imported(Club(), league(), answers=OURS)))
    assert (names(club), len(names(club, False))) == (ULM, 4)
    squads = {"SC-Ulm 3": ("Jung, Jan", "Kern, Kai"), "SK Neu": ("Lang, Lea", "Maus, Max")}
    club = imported(club, league("Kreisklasse", "08.11.2026", **squads))
    assert names(club) == [*ULM, "Jung, Jan", "Kern, Kai"]
    assert offered(club) == names(club, None) == []


def test_a_league_without_a_known_club_of_ours_is_asked_about():
    club = imported(Club(), league(), answers=OURS)
    squads = {"SG Ulm/Neu": ("Jung, Jan", "Kern, Kai"), "SF Aalen 2": ("Lang, Lea", "Maus, Max")}
    club = imported(club, league("Kreisklasse", "08.11.2026", **squads))
    assert "SG Ulm/Neu" in labels(club)
    assert names(club, None) == ["Jung, Jan", "Kern, Kai"]
    assert [person.name for person in our_people(club) if person.name not in ULM] == []


@pytest.mark.parametrize(("answer", "is_member"), [("all", True), ("none", False)])
def test_the_next_round_of_an_event_follows_its_answer(answer, is_member):
    club = imported(Club(), CUP, answers={"ours": answer})
    rounds = ("Adler, Mia", "Igel, Ina"), ("Adler, Mia", "Jung, Jan")
    club = imported(club, singles("Vereinspokal", "01.11.2026", *rounds))
    assert names(club, is_member) == ["Adler, Mia", "Igel, Ina", "Jung, Jan"]
    assert offered(club) == []


def test_the_order_of_an_open_and_an_own_event_does_not_matter():
    open_ = singles("Stadtopen", "01.09.2026", ("Adler, Mia", "Zorn, Zoe"))
    files = [(open_, "none"), (CUP, "all")]
    for order in (files, files[::-1]):
        club = Club()
        for file, answer in order:
            club = imported(club, file, answers={"ours": answer})
        assert (names(club), names(club, False)) == (["Adler, Mia", "Igel, Ina"], ["Zorn, Zoe"])


def test_what_was_said_of_a_person_outweighs_his_team():
    club = imported(Club(), league())
    club = edit_person(club, id_of(club, "Adler"), member=False)
    club = with_ours(edit_person(club, id_of(club, "Eck"), member=True), ["SC Ulm"])
    assert names(club) == [*ULM[1:], "Eck, Eva"]
    assert names(with_only(club, ["tsvbiberach"])) == ["Eck, Eva", "Gans, Gerd", "Hase, Hanna"]


def test_naming_only_the_own_event_does_not_disown_its_club():
    players = tuple(Player(name, name, club="SC Ulm") for name in ULM[:2])
    club = with_ours(add_event(Club(), Tournament(players, end=TODAY))[0], ["all"])
    club = imported(club, league(), answers={"to": "new"})
    assert labels(club)[0] == "SC Ulm"
    assert names(club, False) == []


def test_a_record_that_states_nothing_is_settled_in_one_step():
    club = imported(imported(Club(), league()), CUP).having(Person("typed", "Otto, Ole"))
    cup = next(circle.key for circle in offered(club) if circle.label.de == "Vereinspokal")
    club = with_ours(club, ["sculm", cup])
    assert names(club) == [*ULM, "Igel, Ina", "Otto, Ole"]
    assert offered(club) == names(club, None) == []


def test_an_answer_from_another_device_settles_this_ones_events():
    squads = {"SC Ulm 3": ("Jung, Jan", "Kern, Kai"), "SK Neu": ("Lang, Lea", "Maus, Max")}
    here = imported(Club(), league("Kreisklasse", "08.11.2026", **squads))
    club = imported(here, dumps(imported(Club(), league(), answers=OURS)))
    assert names(club) == [*ULM, "Jung, Jan", "Kern, Kai"]
    assert offered(club) == []


def test_somebody_who_returns_unstated_is_asked_about_and_our_club_stays_ours():
    club = imported(Club(), league(), answers=OURS)
    club = edit_person(club, id_of(club, "Adler"), plays_for_us=None)
    assert sorted(person.name for person in our_people(club)) == ULM
    assert offered(club)
    assert names(with_ours(club, ["none"])) == ULM


def test_a_slip_in_the_answer_makes_nobody_a_guest():
    with pytest.raises(InputError, match="SC Ulmm"):
        with_ours(imported(Club(), league()), ["SC Ulmm"])


def test_typed_people_and_those_of_the_own_list_are_members():
    club = imported(add_person(Club(), "Otto, Ole")[0], league())
    listed = "Name;DWZ\nAdler, Mia;1700\nZorn, Zoe;1400"
    club = imported(club, listed, answers={"1:members": "yes", "2:members": "yes"})
    assert names(club) == ["Adler, Mia", "Otto, Ole", "Zorn, Zoe"]


def test_ones_own_games_raise_no_question():
    club = entered(Club(), dwz="1200-4", end="2026-12-01", games="1300g").result
    assert [person.is_member for person in club.people.values()] == [True]
    assert offered(club) == []


def test_a_merger_keeps_membership_and_groups_and_a_split_follows_the_events():
    club = imported(Club(), league(), answers=OURS)
    club = imported(
        club, singles("Open", "01.11.2026", ("Zorn, Zoe", "Igel, Ina")), answers={"ours": "none"}
    )
    zoe, mia = id_of(club, "Zorn"), id_of(club, "Adler")
    (open_,) = club.events_of(zoe)
    club = merge_people(set_group(set_group(club, zoe, "U12"), mia, "Kader"), zoe, mia)
    assert (club.people[zoe].is_member, club.people[zoe].groups) == (True, ("Kader", "U12"))
    club, other = split_person(club, zoe, [open_.id])
    assert club.people[other].is_member is False


def test_a_group_has_one_spelling_and_ends_with_its_last_person():
    club = Club().having(Person("a", "Adler"), Person("b", "Brandt"))
    club = set_group(set_group(club, "a", " Jugend "), "b", "jugend")
    assert groups_of(loads(dumps(club))) == ["Jugend"]
    assert groups_of(set_group(set_group(club, "a", "JUGEND", False), "b", "Jugend", False)) == []


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("SC Ulm", "SC Ulm 2. Mannschaft", True),
        ("SV Ulm 1846 IV", "SV Ulm 1846 e.V.", True),
        ("Schalke 04", "Schalke 04 12", True),
        ("SC 98", "SC 46", False),
        ("SC Ulm", "SF Ulm", False),
    ],
)
def test_a_teams_number_is_no_part_of_its_club(one, other, is_same):
    assert (club_of_team(one)[0] == club_of_team(other)[0]) == is_same


def test_the_command_prints_the_question_and_remembers_its_answer(tmp_path, capsys):
    file, saved, csv, page = (tmp_path / name for name in ("l.csv", "c.json", "p.csv", "p.html"))
    file.write_text(league(), encoding="utf-8")

    def run(*words):
        main(["club", *map(str, words), "--json", "--csv", str(csv), "--page", str(page)])
        printed = json.loads(capsys.readouterr().out)
        assert len(printed["people"]) == 8
        html = page.read_text(encoding="utf-8")
        assert "Eck, Eva" in html
        assert (b"Eck, Eva" in csv.read_bytes()) == ("<summary>Eck, Eva" in html)
        return " ".join(printed["problems"]), html.count("<details id=p")

    remarks, listed = run(file, "--save", saved)
    assert "--answer ours=KEY,KEY: sculm (SC Ulm: 4)" in remarks
    assert listed == 8
    for words in (
        [file, "--answer", "ours=SC Ulm"],
        [saved, "--answer", "ours=sculm", "--save", saved],
        [saved, file],
    ):
        remarks, listed = run(*words)
        assert "ours" not in remarks
        assert listed == 4
    assert run(saved, "--guests")[1] == 8
