"""A published page holds no trace of somebody who is left out, and nobody's year of birth."""

import json
import random
import re
import unicodedata
from dataclasses import replace
from html import unescape
from pathlib import Path
from urllib.parse import unquote_plus

import pytest

from pydwz.calculator import Entry, OwnGame
from pydwz.cli import main
from pydwz.club import (
    Club,
    Person,
    add_event,
    add_own_event,
    add_person,
    add_player,
    change_event,
    delete_event,
    delete_person,
    dumps,
    edit_person,
    edit_player,
    loads,
    merge_people,
    rename_team,
    set_setting,
    split_person,
)
from pydwz.club.edits.people import told_apart
from pydwz.club.storage.version_1 import upgraded_event, upgraded_name
from pydwz.model import Game, Plan, Player, Score, Tournament
from pydwz.text import InputError
from pydwz.ui.publish.likeness import Mentions, NameIndex, may_be, parsed
from pydwz.ui.publish.options import Options
from pydwz.ui.publish.page import club_of, page
from pydwz.ui.publish.privacy import left_out, people_named, yearless
from tests.club.clubs import imported
from tests.forecast import made_up
from tests.ui.events.director import Director
from tests.ui.people.tabs import Tab
from tests.ui.publish.published import CALCULATOR, TODAY, all_play_all, named, swiss

CASES = Path(__file__).parent / "cases"
# The spellings of a surname and of a given name, and what must not be found of either.
SECRETS = [
    (("Müller", "Muller", "Mueller", "MÜLLER", "Müler"), ("Zoë", "Zoe"), r"mue?l+er|\bzoe"),
    (("Maier", "Meyer", "Mayer", "Meier"), ("Quirin", "Quirrin"), r"m[ae][iy]er|quir"),
    (("Weißkopf", "Weisskopf", "Weiskopf"), ("Xaver", "Xafer"), r"weis+kopf|xa[vf]er"),
    (("Şahin", "Sahin", "Shain"), ("Yağmur", "Yagmur"), r"sahin|shain|yagmur"),
    (("von Zitzewitz", "Zitzewitz", "Zitzewiz"), ("Thorsten", "Torsten"), r"zitzewi|th?orsten"),
    (("Wołek-Nowak", "Wolek-Nowak", "Wolek"), ("Łucja", "Lucja"), r"wo[lł]ek|nowak|ucja"),
]
NAMES = (
    *("{f}, {g}", "{g} {f}", "{g}, {f}", "{f} {g}", "{f}, {i}.", "{i}. {f}", "{f}"),
    *("{f},{g},Dr.", "{f}, {g} (2013)", "{f}, {g} Luise", "{f}-Lang, {g}", "{g} {j}."),
)
TEXTS = (
    *("Zweikampf {f} - Brandt", "{g}-{f}-Pokal", "{f}pokal", "Team {g}", "{g}s Turnier"),
    *("SV {f} {g} 2", "{g}{f}", "Open ({i}. {f})", "{f}_2026", "Team{f}", "{f}s Freunde"),
)


def searchable(html):
    text = unicodedata.normalize("NFKD", unquote_plus(unescape(html)).casefold())
    return "".join(c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))


def match(*names, title="Stichkampf"):
    players = tuple(Player(str(n), name, 1600 + n) for n, name in enumerate(names))
    return Tournament(players, (Game("0", "1", "1:0"),), TODAY, title)


def people(*names):
    return Club().having(*(Person(str(n), name) for n, name in enumerate(names)))


@pytest.mark.parametrize("seed", range(36))
def test_no_page_holds_a_trace_of_somebody_left_out(seed):
    rng = random.Random(seed)
    families, givens, traces = SECRETS[seed % len(SECRETS)]

    def spelt(forms):
        family, given = rng.choice(families), rng.choice(givens)
        text = rng.choice(forms).format(f=family, g=given, i=given[0], j=family.split()[-1][0])
        return unicodedata.normalize(rng.choice(("NFC", "NFD")), text)

    club, him = add_person(Club(name=spelt(TEXTS)), f"{families[0]}, {givens[0]}", born=2013)
    for told in (swiss(6, 2), all_play_all(4, until=2), named(made_up.team_league(4, 2, 2))):
        players = list(told.players)
        players[0] = replace(players[0], name=spelt(NAMES), born=None, dsb_id="", fide_id="")
        players[1] = replace(players[1], club=spelt(TEXTS))
        told = replace(told, players=tuple(players), name=spelt(TEXTS), time_control=spelt(TEXTS))
        club, event = add_event(club, told)
        club = set_setting(club, event, "prizes", [{"label": spelt(TEXTS), "age": 16}])
    for number, team in enumerate(told.teams()[:2]):
        club = rename_team(club, event, team.name, f"{spelt(TEXTS)} {'AB'[number]}")
    own = Entry(1700, 5, end=TODAY, games=(OwnGame(1500, score=Score.WIN),)).tournament()
    opponent = replace(own.players[1], name=spelt(NAMES))
    own = replace(own, players=(own.players[0], opponent), name=spelt(TEXTS))
    club, _ = add_own_event(club, club.event(event).people[players[2].id], own)

    options = Options(title=rng.choice(("", spelt(TEXTS))), calculator=CALCULATOR)
    options = replace(options, forecast=seed < 3)
    assert re.search(traces, searchable(page(club, TODAY, options)))
    club = loads(dumps(edit_person(club, him, unpublished=True)))
    options = replace(options, guests=True, initials=seed % 5 == 4)
    for which in ("", *club.events):
        html = searchable(page(club, TODAY, options, which))
        assert re.findall(f".{{0,30}}(?:{traces}).{{0,20}}", html) == []
        assert "(2013)" not in html
        assert options.initials or which or "celik, katharina" in html


@pytest.mark.parametrize(
    ("command", "files", "without", "traces"),
    [
        ("club", ["left-out-1.csv", "left-out-2.csv"], "Mia Müller", "Mia|M.ller"),
        ("club", ["name-in-title.csv"], "Mia Adler", "Mia|Adler"),
        ("rate", ["name-in-title.csv"], "Mia Adler", "Mia|Adler"),
        ("club", ["year-in-name.csv"], "Mia Adler", "Mia|Adler|2014"),
        ("club", ["year-in-name.csv"], "", "2014"),
        ("rate", ["year-in-name.csv"], "", "2014"),
    ],
)
def test_the_commands_leave_no_trace(command, files, without, traces, tmp_path):
    out, options = tmp_path / "page.html", ["--without", without] * bool(without)
    main([command, *(str(CASES / name) for name in files), "--page", str(out), *options])
    html = out.read_text(encoding="utf-8")
    assert re.search("Brandt, Tom|Claus, Eva", html)
    assert not re.search(traces, html)


def test_the_mark_travels_with_the_saved_file_and_the_command_says_who_else_is_hidden(
    tmp_path, capsys
):
    club, _ = add_person(club_of(match("Müller, M.", "Brandt, Tom"))[0], "Zoe", unpublished=True)
    club, _ = add_person(club, "Müller, Mia", unpublished=True)
    saved, out = tmp_path / "club.json", tmp_path / "page.html"
    saved.write_text(dumps(club), encoding="utf-8")
    main(["club", str(saved), "--page", str(out), "--guests", "--json"])
    assert not re.search("Müller|Zoe", out.read_text(encoding="utf-8"))
    printed = capsys.readouterr()
    assert "Müller, M., who may be Müller, Mia" in printed.err
    assert len(json.loads(printed.out)["people"]) == 4


def test_the_mark_reaches_a_device_that_has_edited_him_meanwhile():
    club, event = add_event(Club(), match("Roth, Mia", "Brandt, Tom"))
    mia, copy = club.event(event).people["0"], loads(dumps(club))
    here, there = edit_person(club, mia, unpublished=True), edit_person(copy, mia, name="Lang, Mia")
    for one, other in ((here, there), (there, here)):
        html = page(imported(one, dumps(other)), TODAY, Options())
        assert "Brandt" in html
        assert not re.search("Roth|Lang,|Mia", html)


def test_a_file_of_format_1_gives_the_year_and_publishes_none():
    people = [{"id": "a", "name": "Adler, Mia (2014)"}]
    club = loads(json.dumps({"format": "pydwz-club", "version": 1, "people": people}))
    assert (club.people["a"].name, club.people["a"].born) == ("Adler, Mia", 2014)
    assert "2014" not in page(club, TODAY, Options())


def test_the_mark_outlasts_a_merger_a_split_a_new_name_and_his_events():
    club, first = add_event(Club(), match("Roth, Mia", "Brandt, Tom", title="Roth gegen Brandt"))
    club, second = add_event(club, match("Kowalski, Mila", "Celik, Can", title="Pokal"))
    mia, mila = (club.event(event).people["0"] for event in (first, second))
    club = edit_person(club, mia, unpublished=True)
    assert delete_event(club, first).people[mia].unpublished
    club = edit_person(merge_people(club, mila, mia), mila, name="Lang, Emilia")
    assert not re.search("Roth|Mia|Kowalski|Emilia", page(club, TODAY, Options()))
    assert people_named(club, ["Mia Roth"]) == {mila}
    club, other = split_person(club, mila, [first])
    assert club.people[other].unpublished
    assert club.people[mila].unpublished


def test_the_name_that_a_file_had_is_hidden_after_its_correction():
    told = match("Roth, Mia", "Brandt, Tom", title="Roth gegen Brandt")
    club, event = add_event(Club(), told, source=told)
    club = edit_player(club, event, "0", name="Lang, Mia")
    html = page(club, TODAY, Options(without=people_named(club, ["Mia Lang"])))
    assert "N. N. gegen Brandt" in html


def test_a_deleted_person_is_not_in_his_events_title():
    club, event = club_of(match("Roth, Mia", "Brandt, Tom", title="Roth gegen Brandt"))
    club = delete_person(club, club.event(event).people["0"])
    assert "Roth" not in page(club, TODAY, Options())


def test_the_mark_outlasts_deleting_him_and_the_next_import():
    told = match("Roth, Mia", "Brandt, Tom")
    club, event = add_event(Club(), told, source=told)
    mia = club.event(event).people["0"]
    club = delete_person(edit_person(club, mia, unpublished=True, born=2014, club="SV X"), mia)
    assert (club.people[mia].born, club.people[mia].club, club.events_of(mia)) == (None, "", [])
    later, _ = add_event(club, match("Roth, Mia", "Celik, Can", title="Pokal"))
    html = page(later, TODAY, Options(guests=True))
    assert "Celik" in html and "Roth" not in html
    assert mia not in delete_person(club, mia).people


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("SC Adler II", "SC Adler II"),
        ("Pokal des Schachklub Adler", "Pokal des Schachklub Adler"),
        ("https://sc-adler.example/dwz", "https://sc-adler.example/dwz"),
        ("SC Adler, Mia", "SC N. N."),
        ("SC Mia", "SC N. N."),
        ("SC Ulm: Adler - Brandt", "SC Ulm: N. N. - Brandt"),
    ],
)
def test_a_club_that_is_called_like_her_keeps_its_name(text, shown):
    assert Mentions(["Adler, Mia"]).replaced(text, "N. N.") == shown


def test_relatives_and_strangers_keep_their_names():
    others = "Müller, Tom", "Müller-Lang, Eva", "Meier, Mia", "Müller, T.", "Müller, Pia", "#2"
    assert left_out(people("Müller, Mia", *others), {"0"}) == {"0": "0"}
    assert left_out(people("von der Heide, Mia", "von der Heide, Tom"), {"0"}) == {"0": "0"}


def test_the_index_finds_all_that_comparing_everybody_would():
    rng = random.Random(1)
    names = ["M. M.", "ZoeMüller", "Q. M."]
    for families, givens, _ in SECRETS * 12:
        f, g = rng.choice(families), rng.choice(givens)
        names.append(rng.choice(NAMES).format(f=f, g=g, i=g[0], j=f[0]))
    index = NameIndex(zip(names, names, strict=True))
    for name in names:
        assert index.like(name) == {other for other in names if may_be(parsed(name), parsed(other))}


def test_an_open_doubt_or_a_shared_id_hides_too():
    club = people("Roth, Mia", "Lang, Emilia", "Eck, Eva", "Falk, Fritz")
    club = edit_person(edit_person(club, "0", fide_id="246"), "1", fide_id="246")
    assert left_out(edit_person(club, "2", maybe=("0",)), {"0"}).keys() == {"0", "1", "2"}


def test_somebody_else_is_named_once_that_is_said_unless_he_is_a_namesake():
    club = people("Roth, Julia", "Roth, Julian", "Julia Rot")
    assert left_out(club, {"0"}).keys() == {"0", "1", "2"}
    club = told_apart(told_apart(club, "1", "0"), "2", "0")
    assert left_out(club, {"0"}).keys() == {"0", "2"}


@pytest.mark.parametrize(
    "text", ["Mannschaftspokal", "SC Nürnberg 2", "Miami Open", "Blitz von 2026", "Bergen"]
)
def test_words_that_only_contain_a_short_name_stay(text):
    assert Mentions(["Berg, Mia", "von Mann, T."]).replaced(text, "N. N.") == text


def test_teams_that_lose_their_names_stay_apart():
    club, event = club_of(told := named(made_up.team_league(4, 2, 2)))
    club, zoe = add_person(club, "Roth, Zoe", unpublished=True)
    for team, name in zip(told.teams(), ("Team Roth", "Team Zoe"), strict=False):
        club = rename_team(club, event, team.name, name)
    club = change_event(club, event, lambda t: replace(t, plan=Plan(penalties={"Team Zoe": 2})))
    shown = page(club, TODAY, Options(), event)
    whole = page(club.without(club.people[zoe]), TODAY, Options(), event)
    table = re.compile("<section id=table>.*?</section>", re.DOTALL)
    restored = shown.replace("Team N. N. (2)", "Team Zoe").replace("Team N. N.", "Team Roth")
    assert table.search(restored)[0] == table.search(whole)[0]


def test_an_address_with_his_name_is_refused():
    club = edit_person(people("Müller, Mia", "Brandt, Tom"), "0", unpublished=True)
    with pytest.raises(InputError) as refused:
        page(club, TODAY, Options(calculator="https://example.org/mia-m%C3%BCller/"))
    assert refused.value.field == "calculator"


def test_the_form_names_who_else_is_hidden_and_the_file_has_no_name_of_his():
    club, event = club_of(match("Roth, Julia", "Roth, Julian", title="Julia gegen alle"))
    julia, julian = club.event(event).people.values()
    tab = Tab().holding(club)
    tab.do("start_publishing")
    tab.do("leave_out", person=julia, value=True)
    assert "Roth, Julian könnte Roth, Julia sein." in tab.text
    tab.do("tell_apart", person=julian, other=julia)
    assert "könnte" not in tab.text
    tab.do("publish", event=event, fields={})
    assert "N-N-gegen-alle.html" in str(tab.page.orders[-1])


@pytest.mark.parametrize("tab", ["table", "ratings"])
def test_a_table_that_is_copied_for_the_site_does_not_name_him(tab):
    director = Director()
    director.create(names="Roth, Mia 1500\nRoth, Tom 1600\nEck, Eva 1700", name="Mias Pokal")
    director("leave_out", person=director.tables.event.people[director.id("Roth, Mia")], value=True)
    director("show_tab", tab=tab)
    director("export_html")
    copied = director.page.orders[-1][1]
    assert "Roth, Tom" in copied
    assert "Mia" not in copied


YEARS = ("{} (2014)", "{} 2014", "{} Jg. 2014", "{}, Jg 2014", "{} *2014", "{} [2014]", "{} '14")


@pytest.mark.parametrize("form", YEARS)
def test_a_typed_year_is_the_year_of_birth(form):
    name = form.format("Adler, Mia")
    club, event = club_of(match("Eck, Eva", "Brandt, Tom"))
    eva = club.event(event).people["0"]
    for typed in (
        add_person(club, name)[0],
        edit_person(club, eva, name=name),
        add_player(club, event, name=name)[0],
        edit_player(club, event, "0", name=name, born=None),
        club.having(upgraded_name(Person("stored", name))),
    ):
        assert [p.born for p in typed.people.values() if p.name == "Adler, Mia"] == [2014]


def test_an_event_of_format_1_has_the_names_that_its_file_gives_today():
    told = match("Adler, Mia (2014)", "Brandt, Tom")
    club, event = add_event(Club(), told, source=told)
    upgraded = upgraded_event(club.event(event))
    assert upgraded.source == upgraded.tournament
    assert upgraded.players["0"] == Player("0", "Adler, Mia", 1600, born=2014)


def test_two_years_of_birth_are_refused_and_a_year_tells_namesakes_apart():
    with pytest.raises(InputError, match="2014"):
        add_person(Club(), "Adler, Mia (2014)", born=2013)
    tab = Tab()
    tab.add("Adler, Mia", born="1980")
    tab.add("Adler, Mia (2014)", born="")
    with pytest.raises(InputError, match="here already"):
        tab.add("Adler, Mia (2014)", born="")


@pytest.mark.parametrize(
    "form", [*YEARS, "{} (14)", "{} (w, 3.5.2014)", "2014 {}", "{}2014", "{} (2014-05-03)"]
)
def test_a_stored_year_does_not_reach_the_page(form):
    name = form.format("Adler, Mia")
    club, event = club_of(match(name, "Brandt, Tom"))
    assert "14" not in yearless(name)
    for which in ("", event):
        html = page(club, TODAY, Options(), which)
        assert "Adler, Mia" in html
        assert not re.search(r"2014|Mia\W{0,8}14", html)


def test_a_title_keeps_its_own_year_and_loses_a_players():
    told = match("Adler, Mia (2014)", "Brandt, Tom", title="Adler (2014) - Brandt 2026")
    club, event = club_of(told)
    assert "<h1>Adler - Brandt 2026</h1>" in page(club, TODAY, Options(), event)
