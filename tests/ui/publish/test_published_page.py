"""What the page holds, and what it must not."""

import cProfile
import json
import re
from dataclasses import replace
from html import unescape
from urllib.parse import parse_qsl

import pytest

from pydwz import dwz
from pydwz.calculator import Entry, OwnGame, calculate
from pydwz.cli import main
from pydwz.club import add_person, delete_person, merge_people
from pydwz.club.edits.events import add_own_event
from pydwz.club.edits.settings import set_setting
from pydwz.formats import saved
from pydwz.model import Game, Player, Score, Tournament
from pydwz.notation.link import from_link
from pydwz.text import ENGLISH, InputError
from pydwz.ui.events.tables import EventTables
from pydwz.ui.publish.compact import short_names
from pydwz.ui.publish.content import PublicEvent
from pydwz.ui.publish.options import Options
from pydwz.ui.publish.page import club_of, page
from pydwz.ui.publish.privacy import initials, people_named
from tests.forecast import made_up
from tests.ui.events.director import Director
from tests.ui.people.tabs import Tab
from tests.ui.publish.published import (
    CALCULATOR,
    TODAY,
    all_play_all,
    event_page,
    named,
    shared,
    swiss,
    with_sequel,
)

EVENTS = {
    "round robin": lambda: all_play_all(8, until=5),
    "swiss": lambda: swiss(12, 4),
    "league": lambda: named(made_up.team_league(4, 2, 2)),
}


def both_pages(club, event, **options):
    options = Options(calculator=CALCULATOR, forecast=True, **options)
    return page(club, TODAY, options, event), page(with_sequel(club, event), TODAY, options)


def body(html):
    return html.partition("<body>")[2].partition("<script")[0]


def duel(born):
    players = Player("a", "Adler, Mia", 1600, 20, born), Player("b", "Brandt, Ben", 1750, 30, 1970)
    return Tournament(players, (Game("a", "b", "1:0"),), TODAY, "Stichkampf")


def links(html):
    found = re.findall(rf'<a href="{CALCULATOR}#([^"]*)" target=_blank>', html)
    return [dict(parse_qsl(unescape(fragment))) for fragment in found]


@pytest.mark.parametrize("event", [all_play_all(30), all_play_all(30, until=28), swiss(30, 9)])
def test_thirty_players_take_under_100_kb(event):
    html = event_page(event, forecast=True, accent="14448c")
    assert html.startswith("<!DOCTYPE html")
    assert len(links(html)) == 30
    assert len(html.encode()) < 100_000
    assert len(page(club_of(event)[0], TODAY, Options(calculator=CALCULATOR)).encode()) < 100_000


@pytest.mark.parametrize("has_rounds", [True, False])
def test_the_size_grows_as_the_event_does(has_rounds):
    def size(count):
        event = swiss(count, 3)
        games = [replace(game, round=game.round if has_rounds else None) for game in event.games]
        return len(event_page(replace(event, games=tuple(games))))

    assert size(160) < 4 * size(40)


@pytest.mark.parametrize("kind", EVENTS)
def test_it_holds_no_year_of_birth_and_no_id(kind):
    club, event = club_of(EVENTS[kind]())
    club = set_setting(club, event, "prizes", [{"label": "U16", "age": 16}])
    people = club.people.values()
    secrets = {event, "born=", "U16", "Alter", "Jugend"}
    secrets |= {each for person in people for each in (person.id, person.dsb_id, person.fide_id)}
    # With other years of the same age classes it is the very same page.
    older = club_of(
        replace(
            told := club.event(event).tournament,
            players=tuple(replace(p, born=p.born + 1) for p in told.players),
        )
    )
    for html, other in zip(both_pages(club, event), both_pages(*older), strict=True):
        assert [secret for secret in secrets if secret in body(html)] == []
        assert html == other
        assert ">K<" not in html


def test_a_players_id_is_no_stand_in_for_his_name():
    players = Player("NU4100001", dwz=1600), Player("NU4100002", dwz=1700)
    assert "NU41" not in event_page(Tournament(players, (Game("NU4100001", "NU4100002", "1:0"),)))


@pytest.mark.parametrize("kind", EVENTS)
def test_those_left_out_are_nowhere_and_the_rest_is_unchanged(kind):
    told = EVENTS[kind]()
    first = replace(told.players[0], name="Zumbusch, Xaver", club="SV Geheim")
    club, event = club_of(replace(told, players=(first, *told.players[1:])))
    other = club.event(event).people[told.players[1].id]
    own = Entry(1700, 5, end=TODAY, games=(OwnGame(1500, score=Score.WIN),)).tournament()
    own = replace(own, players=(own.players[0], replace(own.players[1], name="X. Zumbusch")))
    club, _ = add_own_event(club, other, own)
    without = people_named(club, ["xaver zumbusch"])
    for whole, html in zip(
        both_pages(club, event), both_pages(club, event, without=without), strict=True
    ):
        assert "Zumbusch" in whole
        assert not re.search("Zumbusch|Xaver|Geheim", html)
        assert "N. N." in html
        assert html.count("<details id=p") == whole.count("<details id=p") - 1
        assert all(link in links(whole) for link in links(html))


def test_initials_leave_no_name_and_tell_people_apart():
    assert initials("Müller-Lang, Dr. Eva Marie") == "E. M. M. L."
    assert initials("Ben Brandt (2014)") == "B. B."
    told = all_play_all(8, until=5)
    twin = replace(told.players[1], name="Max Albers")
    club, event = club_of(replace(told, players=(told.players[0], twin, *told.players[2:])))
    words = {word for person in club.people.values() for word in re.findall(r"\w+", person.name)}
    for html in both_pages(club, event, initials=True):
        assert not words.intersection(re.findall(r"\w+", body(html)))
        assert "<summary>M. A.<" in html
        assert "<summary>M. A. (2)<" in html


def test_a_link_gives_the_pages_figure_once_the_year_of_birth_is_added():
    # We is 0.298. K is 28 for the adult, and 32 + 400/30 for the child.
    for born, new in ((1980, 1620), (2014, 1632)):
        html = event_page(duel(born))
        assert f"<td>1600<td><b>{new}</b>" in html
        assert "Trag im Rechner dein Geburtsjahr ein" in html
        assert {"dwz": "1600-20", "end": "2026-12-01", "games": "1750g"} in links(html)

    event = swiss(12, 5)
    results = sorted(dwz.evaluate(event).players.values(), key=lambda result: -result.new)
    for result, keys in zip(results, links(event_page(event)), strict=True):
        own = from_link(keys | {"born": str(result.player.born)}).tournament()
        assert dwz.evaluate(own).players[own.players[0].id].new == result.new


def test_a_link_that_gives_another_figure_says_so():
    # Five games give the Sonderwertung, whose unrounded value no link can hold.
    beaten = [Player(f"o{n}", f"Opfer {n}", 1500 + 7 * n, 30, 1970) for n in range(5)]
    games = tuple(Game("s", each.id, "1:0") for each in beaten)
    said = 0
    for rating in range(1500, 1560):
        victim = Player("v", "Vogel, Vera", rating + 400, 1, 1970)
        field = Player("s", "Stern, Sina", 1400, 30, 1970), victim, *beaten
        event = Tournament(field, (*games, Game("s", "v", "½:½"), Game("s", "v", "1:0")), TODAY)
        club, id_ = club_of(event)
        tables = EventTables(club, club.events[id_], TODAY)
        sheet = PublicEvent(tables, set(), Options(calculator=CALCULATOR)).sheet("v")
        there = calculate(from_link(dict(parse_qsl(sheet.link.partition("#")[2])))).new
        assert sheet.figure_there == (None if there == sheet.result.new else there)
        if sheet.figure_there:
            said += f"Dort ergibt sich {there}" in event_page(event)
    assert said


def test_no_link_leads_to_a_rating_that_the_page_does_not_show():
    with_dwz = duel(1980)
    elo_only = Player("c", "Celik, Can", elo=1800, dwz_unknown=True)
    games = (*with_dwz.games, Game("c", "a", "1:0"))
    html = event_page(replace(with_dwz, players=(*with_dwz.players, elo_only), games=games))
    assert sorted(keys["dwz"] for keys in links(html)) == ["1600-20", "1750-30"]

    field = replace(with_dwz.players[0], elo=1700), elo_only, replace(elo_only, id="b", name="Dorn")
    html = event_page(replace(with_dwz, players=field, games=games))
    assert "Vorläufige Elo" in html and [keys.get("dwz") for keys in links(html)] == [None, None]

    newcomer = replace(with_dwz.players[0], dwz=None, index=None)
    match = replace(
        with_dwz, players=(newcomer, with_dwz.players[1]), games=games[:1] * 5, match=True
    )
    assert not any("first" in keys for keys in links(event_page(match)))


def test_a_players_course_runs_from_his_old_rating_to_his_new():
    # K is 28 and each We 0.298: 1600 + 28 * 0.702, and 1600 + 28 * (1 - 0.596).
    event = duel(1980)
    other = replace(event.players[1], id="c", name="Celik, Can")
    games = (*event.games, Game("a", "c", "0:1"))
    html = event_page(replace(event, players=(*event.players, other), games=games))
    assert "Verlauf: 1600, 1620, 1611<" in html


def test_without_an_address_there_are_no_links_to_other_pages():
    html = event_page(duel(1980), calculator="", say=ENGLISH)
    assert re.findall(r'(?:href|src)="?([^#" >][^" >]*)', html) == ["data:,"]
    assert '<html lang="en">' in html
    assert "year of birth" not in html


def test_users_text_stays_text():
    evil = '</title></style><script>alert("1")</script> class="" </td>'
    told = all_play_all(4, until=2)
    players = (replace(told.players[0], name=evil, club=evil), *told.players[1:])
    for html in both_pages(*club_of(replace(told, players=players, name=evil)), title=evil):
        assert html.count("<script") == html.count("</style>") == 1
        assert unescape(re.search("<h1>(.*?)</h1>", html)[1]) == evil


@pytest.mark.parametrize(
    "options", [{"accent": "red;}"}, {"calculator": "javascript:1"}, {"calculator": "/pydwz/"}]
)
def test_a_bad_colour_or_address_is_refused(options):
    with pytest.raises(InputError):
        Options(**options)


def test_a_result_that_is_only_tried_is_not_published():
    event = duel(1980)
    html = event_page(replace(event, games=(replace(event.games[0], tried=True),)))
    assert "1620" not in html
    assert "Offene Partien: 1" in html


@pytest.mark.parametrize("command", ["rate", "club"])
def test_the_commands_write_the_page_and_spare_their_input(command, tmp_path, capsys):
    source, out = tmp_path / "vm.json", tmp_path / "vm.html"
    source.write_text(saved.dumps(duel(2014)), encoding="utf-8")
    given = [command, str(source)]
    for wrong, why in (
        (["--page", str(source)], "overwrite the input"),
        (["--page", str(out), "--csv", str(out)], "the same file"),
        (["--page", str(out), "--without", "Brand"], 'Nobody is called "Brand"'),
        (["--csv", str(out), "--initials"], "only to --page"),
    ):
        with pytest.raises(SystemExit):
            main([*given, *wrong])
        assert why in capsys.readouterr().err
        assert not out.exists()
    assert not main([*given, "--page", str(out), "--without", "Ben Brandt", "--lang", "en"])
    html = out.read_text(encoding="utf-8")
    assert "<b>1632</b>" in html
    assert "Standings" in html or "Events" in html
    assert "Brandt" not in html
    assert json.loads(source.read_bytes())


def test_the_form_remembers_its_choices_also_for_those_of_other_events():
    director = Director()
    director.create()
    first, ben = director.state.event, director.tables.event.people[director.id("Brandt")]
    fields = {"accent": "#14448c", "lang": "en", "initials": False}
    director("leave_out", person=ben, value=True)
    director("publish", event=first, fields=fields)
    assert "Brandt" not in shared(director)["content"]

    again = Director(director.backend)
    again.create(names="Eck, Eva 1500\nFalk, Fritz 1600", name="Pokal")
    again("publish", event=again.state.event, fields={"without": []})
    again("follow_link", keys={})
    form = again("start_publishing")
    assert re.search(rf'<input[^>]* checked[^>]* value="{ben}"', form)
    assert 'value="#14448c"' in form
    again("publish", event="", fields={"title": "SV Muster"})
    html = shared(again)["content"]
    assert all(words in html for words in ("SV Muster", "Adler", "Falk", "Provisional DWZ"))
    assert "Brandt" not in html


def test_a_deleted_person_is_not_named():
    club, event = club_of(duel(1980))
    club = delete_person(club, club.event(event).people["b"])
    for which in (event, ""):
        html = page(club, TODAY, Options(), which)
        assert "Adler" in html
        assert "Brandt" not in html


def test_a_tick_holds_at_once_and_outlasts_a_merger_until_it_is_removed():
    tab = Tab().holding(add_person(club_of(duel(1980))[0], "Benni")[0])
    ids = {person.name: id_ for id_, person in tab.state.club.people.items()}
    tab.do("leave_out", person=ids["Benni"], value=True)
    tab.holding(merge_people(tab.state.club, ids["Brandt, Ben"], ids["Benni"]))
    assert [p.name for p in tab.state.publishable() if p.unpublished] == ["Brandt, Ben"]
    tab.do("leave_out", person=ids["Brandt, Ben"], value=False)
    assert not any(person.unpublished for person in tab.state.publishable())


def test_the_example_is_not_among_the_clubs_events():
    (director := Director())("show_example")
    director.create()
    html = page(director.state.club, TODAY, Options(calculator=CALCULATOR))
    assert "Adler" in html
    assert "Beispiel-Open" not in html


DOUBLE_NAMES = [
    f"{first}-{second}"
    for first in ("Müller", "Schulze", "Hoffmann", "Schneider", "Zimmermann", "Krüger")
    for second in ("Schäfer", "Wegener", "Lüdenscheidt", "Rosenberger", "Eisenhauer")
]
SINGLE_NAMES = [
    first + second
    for first in ("Rosen", "Eisen", "Schön", "Weiden", "Falken", "von Hohen")
    for second in ("berger", "bach", "stein", "hauer", "feld")
]


@pytest.mark.parametrize(
    ("names", "in_a_sheet"),
    [
        ([f"{family}, Maximiliane" for family in SINGLE_NAMES], "Rosenberger"),
        ([f"{family}, Maximiliane" for family in DOUBLE_NAMES], "Müller-S."),
        ([f"Maximiliane {family}" for family in DOUBLE_NAMES], "M. Müller-S."),
        (
            [f"{f}, {g}" for f in DOUBLE_NAMES[:10] for g in ("Maximiliane", "Magdalena", "Eva")],
            "Müller-S., Max.",
        ),
    ],
)
def test_thirty_long_names_take_under_100_kb_too(names, in_a_sheet):
    told = all_play_all(30, until=28)
    players = tuple(replace(p, name=name) for p, name in zip(told.players, names, strict=True))
    html = event_page(replace(told, players=players), forecast=True, accent="14448c")
    assert f"<summary>{names[0]}<" in html
    assert f". {in_a_sheet}<" in html
    whole = page(club_of(replace(told, players=players))[0], TODAY, Options(calculator=CALCULATOR))
    assert len(whole.encode()) < 100_000
    assert len(html.encode()) < 100_000


def test_a_short_name_is_nobody_elses():
    names = ["Adler, Mia", "Adler, Max", "Adler, Ben", "Eva Eck", "Emil Eck", "N. N.", "M. A. (2)"]
    names += ["Falk, Jan", "Falk, Janina"]
    assert short_names([*names, "N. N."]) == {n: n for n in names} | {"Adler, Ben": "Adler, B."}


@pytest.mark.parametrize("of_the_club", [False, True])
def test_the_work_grows_as_the_event_does(of_the_club):
    def steps(count):
        club, event = club_of(swiss(count, 3))
        with cProfile.Profile() as profile:
            page(club, TODAY, Options(calculator=CALCULATOR), "" if of_the_club else event)
        return sum(entry.callcount for entry in profile.getstats())

    steps(4)
    assert steps(160) < 4.2 * steps(40)


def test_a_misspelt_name_is_refused_with_the_nearest():
    with pytest.raises(InputError) as refused:
        people_named(club_of(duel(1980))[0], ["Ben Brand"])
    assert "Meinst du „Brandt, Ben“?" in refused.value.text.de


def test_an_event_of_unknown_ratings_has_its_tables_only():
    told = duel(1980)
    players = tuple(Player(p.id, p.name, dwz_unknown=True) for p in told.players)
    html = event_page(replace(told, players=players))
    assert re.findall("<h2>(.*?)</h2>", html) == ["Tabelle", "Kreuztabelle"]


def test_a_league_opens_at_its_latest_results():
    html = event_page(EVENTS["league"](), forecast=True)
    assert re.findall("<details class=round open><summary>(.*?)<", html) == ["Runde 2"]
    assert "Aus 100.000 Läufen" in html


@pytest.mark.parametrize(
    ("address", "offered"),
    [(CALCULATOR, CALCULATOR), ("http://localhost:8000/", ""), ("http://127.0.0.1:8000/", "")],
)
def test_the_form_offers_no_address_that_readers_cannot_reach(address, offered, monkeypatch):
    monkeypatch.setattr("pydwz.ui.worker.site_address", lambda: address)
    assert Director().state.publishing_choices["calculator"] == offered
