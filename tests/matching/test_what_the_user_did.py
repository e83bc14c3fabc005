"""An import or entry that began in an event belongs to it, and a correction is not a substitute."""

from dataclasses import replace
from datetime import date

import pytest

from pydwz import club as clubs
from pydwz import formats
from pydwz.club import Club, Incoming, Preview
from pydwz.club.edits.events import substitute_player
from pydwz.formats.reading import History, HistoryRow, PortalFigures
from pydwz.notation.link import from_link
from pydwz.text import InputError
from tests.club.clubs import CROSS, TODAY, answered, course, entered, imported, only, previewed
from tests.club.leagues import league
from tests.formats import event_files
from tests.ui.club.tab import Tab, in_a_loop
from tests.ui.events.director import Director

MIA, END = {"dwz": "1500-6", "born": "2012"}, "2026-10-03"


def with_list(games, title="", **keys):
    incoming = Incoming.of_entry(from_link({**MIA, "end": END, "games": games, **keys}), title)
    return Preview(Club(), incoming, TODAY, {"1:name": "Mia"}).result


def from_person(club, into="", title="", **keys):
    entry = from_link(MIA | keys)
    return Preview(club, Incoming.of_entry(entry, title, *club.people, into), TODAY)


def games_in(club):
    event = only(club)
    return course(club).entry(event.id).games


def games_of(text):
    return from_link({"games": text}).games


@pytest.mark.parametrize("first", ["1470g", "1420g"])
def test_the_next_event_leaves_a_finished_one_alone(first):
    club = with_list("1420g 1600v 1550g")
    after = from_person(club, dwz=str(course(club).now.dwz), games=first).result
    assert len(after.events) == 2 and only(club) in after.events.values()


@pytest.mark.parametrize(
    ("games", "choices", "result"),
    [
        ("1420g 1600v 1550r 1500g", (), "1420g 1600v 1550r 1500g"),
        ("1420g 1610v 1550r", (), "1420g 1610v 1550r"),
        ("1420r 1600g", (), "1420r 1600g"),
        ("1600v", (), "1600v"),
        ("1550r 1500g", ("add",), "1420g 1600v 1550r 1500g"),
        ("1550r", ("replace",), "1550r"),
        ("1600v 1550r", ("replace",), "1600v 1550r"),
        ("1600v 1550r", ("add",), "1420g 1600v 1600v 1550r"),
        ("1600g 1420v", ("add",), "1420g 1600v 1600g 1420v"),
    ],
)
def test_an_entry_that_was_opened_from_an_event_goes_back_into_it(games, choices, result):
    club = with_list("1420g 1600v")
    club = clubs.edit_event(club, only(club).id, end=date(2026, 10, 4))
    after = answered(
        from_person(club, only(club).id, games=games, end="2026-10-24"), *choices
    ).result
    assert (games_in(after), only(after).tournament.end) == (games_of(result), date(2026, 10, 24))


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ({"games": "1420g 1600v 1550r"}, "same"),
        ({"games": "1420g"}, "same"),
        ({"games": "1420g 1600v 1550r", "dwz": "1510-7", "end": END}, "same"),
        ({"games": "1420g 1600v 1550r", "dwz": "1510-7", "title": "Open"}, "same"),
        ({"games": "1420g 1600v 1550r", "dwz": "1510-7"}, "ask"),
        ({"games": "1420g 1600v 1550r", "end": "2026-10-24"}, "ask"),
        ({"games": "1420g 1600v 1550r", "title": "Pokal"}, "ask"),
        ({"games": "1600v 1420g 1550r"}, "ask"),
        ({"games": "1470g"}, "ask"),
        ({"games": "1470g", "dwz": "1510-7", "end": END}, "ask"),
        ({"games": "1470g", "end": "2026-10-24", "title": "Open"}, "ask"),
        ({"games": "1470g", "dwz": "1510-7"}, "new"),
        ({"games": "1470g", "title": "Pokal"}, "new"),
        ({"games": "1420v 1600g", "end": "2026-10-24"}, "new"),
        ({"games": "1420g 1600v", "end": "2026-10-24", "title": "Pokal"}, "new"),
    ],
)
def test_an_entry_that_began_nowhere(keys, verdict):
    club, keys = with_list("1420g 1600v", "Open"), dict(keys)
    title = keys.pop("title", "")
    preview = Preview(club, Incoming.of_entry(from_link(MIA | keys), title), TODAY)
    assert preview.items[0].destination.chosen == {"same": only(club).id, "ask": ""}.get(
        verdict, "new"
    )
    if verdict == "same":
        assert len(games_in(preview.answered("1:end", "same").result)) >= 2


def test_of_two_children_whom_nothing_tells_apart_it_is_asked_whose_it_is():
    club = with_list("1420g")
    club = answered(
        entered(
            club, {"1:person": "new", "1:name": "Ben"}, dwz="1200-2", born="2012", games="1300g"
        )
    ).result
    people = {person.name: id_ for id_, person in club.people.items()}
    for dwz, person in (("1200-2", people["Ben"]), ("1500-6", people["Mia"]), ("1700-9", None)):
        assert entered(club, dwz=dwz, games="1900g").items[0].person == person
    assert entered(club, dwz="1700-9", games="1900g").open_questions[0].key == "1:person"


def test_a_row_of_a_history_that_fits_two_events_is_asked_about():
    club = with_list("1420g", "Ulm")
    club = from_person(club, title="Au", games="1470g", end="2026-11-01").result
    rows = [
        HistoryRow(name, 2026, PortalFigures(new=1520, points=1, games=1)) for name in ("VM", "Ulm")
    ]
    previews = [Preview(club, Incoming(histories=[History("Mia", (row,))]), TODAY) for row in rows]
    for preview in (answered(previews[0], 0), answered(previews[1])):
        assert [e.tournament.name for e in preview.result.events.values() if e.official] == ["Ulm"]


@in_a_loop
async def test_a_report_from_a_leagues_own_page_goes_into_it():
    tab = await Tab.on()
    await tab.take(league())
    assert f'data-into="{tab.event.id}"' in tab.html("offer", None, tab.event.id)
    report = "Brett;SF Aalen;DWZ;Zell;DWZ;Ergebnis\n1;Roth, Ida;1500;Zorn, Uwe;1600;1:0"
    games = len(tab.event.tournament.games)
    await tab.paste(report, into=tab.event.id)
    await tab.choose("1:end", "same")
    await tab.accept()
    assert len(tab.event.tournament.games) == games + 1


def test_a_report_to_the_dsb_is_known_by_its_uuid():
    event, uuid = (
        event_files.swiss(),
        "<tournamentUUID>0f8fad5b-d9cb-469f-a165-70867728950e</tournamentUUID>",
    )
    reports = (
        event_files.xml(each).replace("<endDate>", f"{uuid}<endDate>")
        for each in (event, replace(event_files.swiss(seed=2), name="Pokal"))
    )
    club = imported(Club(), next(reports))
    assert previewed(club, next(reports)).items[0].destination.chosen == only(club).id


def two_events():
    club = imported(Club(), f"Meisterschaft\n{CROSS}", end=date(2026, 10, 1))
    id_ = only(club).id
    club = imported(club, "Pokal\nNr;Name;DWZ;1;2\n1;Brand, Bernd;1700;*;1\n2;Roth;1500;0;*")
    return clubs.edit_player(club, id_, "2", elo=1777), id_


@pytest.mark.parametrize(
    ("choice", "cups", "elo"),
    [("correction", "Zander, Zoe", 1777), ("substitute", "Brand, Bernd", None)],
)
def test_a_correction_holds_everywhere_and_a_substitute_in_that_event(choice, cups, elo):
    club, id_ = two_events()
    source = f"Meisterschaft\n{CROSS.replace('Brand, Bernd', 'Zander, Zoe')}"
    after = answered(previewed(club, source), choice).result
    event, cup = after.events.values()
    assert after.people[event.people["2"]].name == "Zander, Zoe"
    assert (after.people[cup.people["1"]].name, event.players["2"].elo) == (cups, elo)
    assert previewed(after, source).nothing_new and id_ == event.id


@pytest.mark.parametrize(("choice", "people"), [("correction", 4), ("substitute", 5)])
def test_typing_over_a_player_asks_which_it_is(choice, people):
    (director := Director()).create()
    director.create()
    director.state.param.update(tab="ratings", opened="1")
    with pytest.raises(InputError, match="correction, or a substitute"):
        director("save_player", player="1", fields={"name": "Zander, Zoe"})
    assert 'value="substitute"' in director.view.html()
    director("save_player", player="1", fields={"name": "Zander, Zoe", "renaming": choice})
    names = {person.name for person in director.state.club.people.values()}
    assert (len(names), director.tables.names["1"]) == (people, "Zander, Zoe")
    director("save_player", player="1", fields={"name": "Zander, Zoë"})


LIST = (
    "Name;DWZ;Index;Jahrgang\nBrandt, Ben;1600;20;1980\n"
    + "Koch, Ben;1500;9;2010\nBrandt, Bea;1400;3;2011"
)


@pytest.mark.parametrize("name", ["Brand, Ben", "Prandt, Ben"])
def test_a_like_name_with_the_lists_year_and_dwz_is_asked_about(name):
    table = f"Nr;Name;DWZ;Jahrgang;1;2\n1;{name};1600;1980;*;1\n2;Roth;1500;1990;0;*"
    preview = previewed(Club(), table, kept=previewed(Club(), LIST).listing)
    (doubt,) = preview.doubts
    assert list(map(str, doubt.choices.values())) == [
        "Brandt, Ben (1980, DWZ 1600)",
        "None of them",
    ]


@in_a_loop
async def test_the_kept_list_can_be_searched():
    tab = await Tab.on()
    await tab.take(LIST)
    await tab.edit(lambda club: clubs.add_person(club, "Papa")[0], None)
    papa = tab.person("Papa").id
    await tab.do("import_search_list", words="brandt be", person=papa)
    assert "DWZ 1400-3" in tab.html("offer", papa) and "Koch" not in tab.html("offer", papa)
    assert "Brandt" not in tab.html("offer")
    for row in ("0", "1"):
        await tab.do("import_take_row", words="brandt be", row=row)
    assert (tab.now("Papa"), tab.person("Papa").born) == ((1600, 20), 1980)
    await tab.do("import_search_list", words="koch")
    await tab.do("import_take_row", words="koch", row="0")
    assert tab.now("Koch, Ben") == (1500, 9)
    await tab.do("import_search_list", words="Zorn")
    assert "Nobody was found" in tab.html("offer")


PAIRINGS = "Runde {}\nTisch;TNr;Weiß;DWZ;TNr;Schwarz;DWZ;Ergebnis\n{}\n"
FIRST = PAIRINGS.format(1, "1;1;Adler;1800;3;Celik;1600;1:0\n2;4;Dorn;1500;2;Brandt;1700;0:1")
SECOND = PAIRINGS.format(2, "1;3;Brandt;1700;1;Adler;1800;1:0\n2;2;Spät;1750;4;Celik;1600;1:0")
PARTICIPANTS = "Nr;Name;DWZ\n1;Adler;1800\n2;Spät;1750\n3;Brandt;1700\n4;Celik;1600\n5;Dorn;1500"


@pytest.mark.parametrize(
    "sources", [[FIRST + SECOND], [FIRST, SECOND], [PARTICIPANTS, FIRST + SECOND]]
)
def test_start_numbers_may_change_when_a_latecomer_is_ranked_in(sources):
    event = formats.read(*sources).tournament
    games = {player.name: len(event.games_of[player.id]) for player in event.players}
    assert (len(event.players), games) == (
        5,
        {"Adler": 2, "Brandt": 2, "Celik": 2, "Dorn": 1, "Spät": 1},
    )


def test_two_numbers_in_one_round_are_namesakes():
    event = formats.read(FIRST.replace("Dorn;1500", "Adler;1800")).tournament
    assert [player.name for player in event.players].count("Adler") == 2


def test_of_two_events_that_come_at_once_not_both_go_into_the_open_one():
    club = imported(Club(), league())
    tables = (f"Nr;Name;DWZ;1;2\n1;Roth;1700;*;1\n2;{name};1500;0;*" for name in ("Zorn", "Kauz"))
    preview = Preview(club, Incoming.read(*tables, into=only(club).id), TODAY)
    assert len(answered(preview, "new").result.events) == 3


def test_a_whole_event_that_is_brought_to_an_own_list_is_asked_to_replace_it():
    club = with_list("1420g")
    table = "Nr;Name;DWZ;1;2\n1;Mia;1500;*;1\n2;Roth;1433;0;*"
    assert len(imported(club, table).events) == 2
    for preview in (
        Preview(club, Incoming.read(table, into=only(club).id), TODAY),
        previewed(club, table, answers={"1:to": only(club).id}),
    ):
        assert not only(answered(preview, 0).result).partial


def test_a_league_from_one_page_takes_a_report_and_the_page_again():
    page = "Liga\nRunde;Datum;Heim;Gast;Ergebnis\n1;04.10.2026;SC Ulm II;SV Au;4,5:3,5\n"
    page += "2;01.11.2026;SV Au;SF Zell;"
    report = "Brett;SC Ulm 2;DWZ;SV Au;DWZ;Ergebnis\n1;Roth, Ida;1500;Zorn, Uwe;1600;1:0"
    club = imported(Club(), page)
    club = Preview(club, Incoming.read(report, into=only(club).id), TODAY).result
    assert [len(games) for games in only(club).tournament.boards().values()] == [1, 0]
    assert previewed(club, page).nothing_new


def test_a_source_that_comes_to_know_a_typed_substitute_completes_him():
    club = imported(Club(), f"VM\n{CROSS}")
    club = substitute_player(club, only(club).id, "2", name="Zander, Zoe")
    assert previewed(club, f"VM\n{CROSS}").nothing_new
    club = imported(
        club, "VM\n" + CROSS.replace("Brand, Bernd;1700-20;1975", "Zander, Zoe;1555;1999")
    )
    assert (course(club, "Zander").old, course(club, "Zander").person.born) == (1555, 1999)


def with_a_bare_list():
    """It names neither her DWZ nor her year of birth, which the record has."""
    card = "Datum;Gegner;DWZ;Ergebnis\n1.9.2026;Roth, Anna;1420;1"
    club = Preview(Club(), Incoming.read(card), TODAY, {"1:name": "Mia"}).result
    return club.having(replace(course(club).person, born=2012))


def own_details(preview):
    texts = (each.text.en.partition(", ")[2] for each in preview.differences)
    return [text for text in texts if text.startswith(("DWZ", "year"))]


@pytest.mark.parametrize(
    ("keys", "news"),
    [
        ({"dwz": ""}, []),
        ({"dwz": "1300"}, ["DWZ: ? → 1300"]),
        ({"dwz": "", "born": "2013"}, ["year of birth: – → 2013"]),
    ],
)
def test_an_entry_that_repeats_the_record_shows_no_own_details(keys, news):
    club = with_a_bare_list()
    assert own_details(from_person(club, only(club).id, games="1420g 1200v", **keys)) == news


def test_an_entry_that_takes_away_a_dwz_or_corrects_the_year_shows_it():
    club = with_list("1420g")
    person = course(club).person
    club = club.having(replace(person, born=2013))
    preview = from_person(club, only(club).id, games="1420g", dwz="", born="2013")
    assert own_details(preview) == ["DWZ: 1500-6 → –", "year of birth: 2012 → 2013"]
