"""Files, pastes, lists and calculator entries, taken into a record that has some already."""

import random
import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from pydwz import club as clubs
from pydwz.club import Change, Club, Figure, Incoming, Preview
from pydwz.club.person import Candidate
from pydwz.club.ratings.export import people_report
from pydwz.formats import Reading, saved
from pydwz.formats.reading import History, HistoryRow, Kind, PortalFigures
from pydwz.model import Game, Player, Tournament
from pydwz.notation.account import QuestionError
from pydwz.notation.link import from_link
from pydwz.text import GERMAN
from tests.club import random_club
from tests.club.clubs import (
    CROSS,
    TODAY,
    answered,
    course,
    entered,
    imported,
    now,
    only,
    previewed,
    table,
)

END = date(2026, 12, 1)
CORRECTED = CROSS.replace("1980;*;1;", "1980;*;½;").replace("1975;0;", "1975;½;")
BLITZ = """Nr;Name;DWZ;Jahrgang;1;2;3;4;5;6
1;Adler, Anna;1850-30;1980;*;0;1;1;0;1
2;Brand, Bernd;1700-20;1975;1;*;1;1;1;1
3;Celik, Cem;1650-12;2008;0;0;*;1;1;1
4;Dorn, Dana;1500-8;1990;0;0;0;*;1;0
5;Eich, Emil;1400-5;2012;1;0;0;0;*;1
6;Falk, Fiona;1300-4;2013;0;0;0;1;0;*
"""


@pytest.fixture
def club():
    return imported(Club(), CROSS, end=END)


def swiss(*games, name="Open", **fields):
    names = ("Adler, Anna", "Brand, Bernd", "Celik, Cem", "Dorn, Dana")
    players = tuple(Player(str(n), name, 1500, 20, 1980) for n, name in enumerate(names, 1))
    return saved.dumps(Tournament(players, games, name=name, **fields))


@pytest.mark.parametrize(
    ("source", "change"),
    [
        (CROSS.replace("Brand,", "Brandt,"), Change.RENAMED),
        (CROSS.replace("2012", "2002"), Change.DETAIL),
        (CROSS.replace("1700-20", "1770-20"), Change.RATING),
        (CORRECTED, Change.RESULT),
    ],
)
def test_a_corrected_source_gives_what_it_would_have_given_at_first(club, source, change):
    # Without a title, only all its results show that it is the same event.
    preview = answered(previewed(club, source), *[only(club).id] * (change is Change.RESULT))
    assert [difference.change for difference in preview.differences] == [change]
    assert (len(preview.result.people), len(preview.result.events)) == (6, 1)
    assert table(preview.result) == table(imported(Club(), source, end=END))
    assert previewed(preview.result, source).nothing_new


def test_an_own_edit_wins_until_the_user_says_otherwise(club):
    event = only(club)
    club = clubs.edit_game(club, event.id, event.tournament.games[0], result="0:1")
    preview = answered(previewed(club, CORRECTED), event.id)
    (conflict,) = preview.differences
    assert (conflict.conflict, conflict.taken) == (True, False)
    assert only(preview.result).tournament.games[0].result == "0:1"
    assert only(preview.answered(conflict.key, "take").result).tournament.games[0].result == "½:½"
    assert previewed(preview.result, CORRECTED).nothing_new


def test_what_the_user_removed_or_corrected_stays_so(club):
    id_ = only(club).id
    club = clubs.remove_player(club, id_, "6")
    club = clubs.remove_game(club, id_, only(club).tournament.games[0])
    club = clubs.edit_player(club, id_, "2", name="Zander, Zoe", dwz=1710)
    assert previewed(club, CROSS).nothing_new


def test_a_year_edited_in_the_view_does_not_block_the_next_round():
    first = Game("1", "2", "1:0", 1), Game("3", "4", "1:0", 1)
    club = imported(Club(), swiss(*first))
    club = clubs.edit_player(club, only(club).id, "2", born=2010)
    club = imported(club, swiss(Game("1", "3", "1:0", 2), Game("2", "4", "1:0", 2)))
    assert (len(only(club).players), len(only(club).tournament.games)) == (4, 4)
    assert course(club, "Brand").person.born == 2010


@pytest.mark.parametrize(
    "source",
    [
        BLITZ,
        '[Event "?"]\n[White "Fremd, Fritz"]\n[Black "Gast, Gerd"]\n[Result "1-0"]\n\n1. e4 1-0\n',
        '[Event "?"]\n[White "Adler, Anna"]\n[Black "Gast, Gerd"]\n[Result "1-0"]\n\n1. e4 1-0\n',
        "Nr;Name;Verein\n1;Adler, Anna;\n2;Dorn, Dana;\n3;Gast, Gerd;\n",
    ],
)
def test_another_table_leaves_the_event_as_it_is(club, source):
    assert (
        imported(club, source, answers={"to": "new"}).events[only(club).id].tournament
        == only(club).tournament
    )


def test_blitz_is_an_event_of_its_own_and_not_rated(club):
    preview = previewed(
        club, f"Blitzturnier\n{CROSS.replace('*;1;½', '*;0;½').replace('5;0;', '5;1;')}"
    )
    assert preview.items[0].destination.chosen == "new"
    assert len(preview.answered("1:to", only(club).id).result.events) == 1
    assert table(preview.result) == table(club)


def test_a_tried_result_ends_when_its_round_is_paired_anew():
    first = Game("1", "2", "½:½", 1), Game("3", "4", "½:½", 1)
    club = imported(Club(), swiss(*first, Game("1", "3", None, 2), Game("2", "4", None, 2)))
    id_ = only(club).id
    tried = clubs.try_result(club, id_, Game("1", "3", None, 2), "1:0")
    assert now(tried, "Adler") == (1516, 21)  # K 28 + 4, and half a point above
    assert now(imported(tried, swiss(*only(club).tournament.games)), "Adler") == (1516, 21)
    anew = Game("1", "4", None, 2), Game("2", "3", None, 2)
    for paired in (
        imported(tried, swiss(*first, *anew)),
        imported(tried, swiss(*anew)),
        clubs.pair_round(tried, id_, 2, anew),
        clubs.add_game(clubs.add_game(tried, id_, anew[0]), id_, anew[1]),
    ):
        assert set(only(paired).tournament.games) == {*first, *anew}
        assert now(paired, "Adler") == (1500, 21)


def test_an_older_copy_takes_no_games_away():
    games = Game("1", "2", "1:0", 1), Game("3", "4", "1:0", 1), Game("1", "3", "1:0", 2)
    club = imported(Club(), swiss(*games))
    assert only(imported(club, swiss(*games[:2]))).tournament.games == games


LIST = """Mgl-Nr;Spielername;Letzte Ausw.;DWZ;Geburtsjahr
1;Adler, Anna;{week}/2026;1860-31;1980
2;Brand, Bernd;30/2026;1700-20;1975
3;Zander, Zoe;30/2026;1400-3;2000
"""


@pytest.mark.parametrize(("week", "old", "today"), [(40, 1860, None), (50, 1850, 1860)])
def test_the_list_and_the_end_date_in_any_order(week, old, today):
    undated, members = imported(Club(), CROSS), LIST.format(week=week)
    id_ = only(undated).id
    listed = previewed(undated, members).answered("included", "no").result
    first = clubs.edit_event(listed, id_, end=END)
    second = imported(clubs.edit_event(undated, id_, end=END), members)
    kept = previewed(Club(), members).listing
    third = imported(
        Club(), CROSS, end=END, kept=clubs.DatedPlayerList.from_document(kept.to_document())
    )
    assert table(first) == table(second) == table(third)
    adler = course(first, "Adler")
    assert (adler.old, adler.now.dwz) == (old, today or adler.rated[0].ours.dwz)
    assert "Zander" not in clubs.dumps(first)
    assert previewed(first, members).nothing_new


def test_the_exported_csv_dropped_back_in_changes_no_rating():
    club = imported(Club(), CROSS.replace("1400-5", "1400"), end=END)
    csv = people_report(club, TODAY, GERMAN).csv()
    assert table(imported(club, csv)) == table(club)
    assert [c.now for c in imported(club, csv).ratings(TODAY).courses()] == [
        c.now for c in club.ratings(TODAY).courses()
    ]


@pytest.mark.parametrize("header", ["Name;DWZ;Jahrgang", "Spielername;DWZ;Geburtsjahr"])
def test_a_club_list_fills_in_typed_names(header):
    club, id_ = clubs.add_event(Club(), Tournament((), end=END))
    for name in ("Anna Adler", "Brand, Bernd"):
        club, _ = clubs.add_player(club, id_, name=name)
    club = clubs.add_game(club, id_, Game(*only(club).players, "1:0"))
    club = imported(club, f"{header}\nAdler, Anna;1600-20;1980\nBrand, Bernd;1750-9;1970\n")
    assert (now(club, "Anna"), len(club.events)) == ((1620, 21), 1)


def test_a_doubt_is_asked_once_and_a_double_tap_settles_one(club):
    other = BLITZ.replace("Adler, Anna", "Adler, A.").replace("Dorn, Dana", "Dorn, D.")
    preview = answered(previewed(club, other), "new")
    first, second = preview.doubts
    yes = next(iter(first.choices))
    assert preview.answered(first.key, yes).answered(first.key, yes).doubts == [second]
    club = clubs.settle(clubs.settle(preview.result, first.key, yes), first.key, yes)
    assert (clubs.doubts(club), len(club.people)) == ([second], 7)
    club = clubs.settle(club, second.key, "nobody")
    again = previewed(club, other, answers={"1:to": "new"})
    assert (again.doubts, len(again.result.people)) == ([], 7)


def test_a_doubt_between_two_names_tells_of_the_id_that_they_share():
    def event(name, opponent):
        players = Player("1", name, 1600, dsb_id="10123456"), Player("2", opponent, 1750)
        return saved.dumps(Tournament(players, (Game("1", "2", "1:0"),), END, opponent))

    club = imported(Club(), event("Adler, Mia", "Brand, Bernd"))
    (doubt,) = previewed(club, event("Zander, Ute", "Celik, Cem")).doubts
    assert next(iter(doubt.choices.values())).en == "Adler, Mia (DWZ 1600): the same id"


def test_a_doubt_about_a_list_is_asked_once_and_is_not_saved():
    members = "Mgl-Nr;Spielername;DWZ;Geburtsjahr\n1;Mia;1600-20;1980\n2;Mia;1300-3;1955\n"
    club = imported(clubs.add_person(Club(), "Mia")[0], members)
    (doubt,) = clubs.doubts(club)
    assert "1955" not in clubs.dumps(club)
    assert previewed(club, members).nothing_new
    none = clubs.settle(club, doubt.key, "nobody")
    assert previewed(none, members).nothing_new
    assert now(clubs.settle(club, doubt.key, next(iter(doubt.choices)))) == (1600, 20)


def test_namesakes_who_came_from_a_list_are_not_offered_twice():
    known = [clubs.Person(id_, "Roth, Uwe", dsb_id=id_) for id_ in ("10100201", "10100202")]
    club, rows = Club().having(*known), tuple(Candidate(person.player) for person in known)
    asked = clubs.Person("asked", "Roth, Uwe", maybe=tuple(club.people), candidates=rows)
    (who,) = clubs.doubts(club := club.having(asked))
    assert who.text.en == "Is Roth, Uwe here already?"
    (listed,) = clubs.doubts(clubs.settle(club, who.key, "nobody"))
    assert listed.text.en == "Who in the list is Roth, Uwe?"


MIA = {"dwz": "1500-6", "born": "2012"}


@pytest.mark.parametrize(
    ("before", "choices"),
    [
        ("1600v", ()),
        ("1600v og", ()),
        ("og", (0,)),
        ("1660v", (0, "replace")),
        ("1600v 1450g", (0,)),
    ],
)
def test_further_rounds_from_the_calculator_continue_the_event(before, choices):
    games = "og 1600v 1550r" if before == "og" else "1600v og 1550r"
    games = games.replace("og", "1540g") if "1450" in before else games
    club = entered(Club(), {"1:name": "Mia"}, **MIA, end="2026-11-01", games=before).result
    preview = answered(entered(club, {"end": "same"}, **MIA, games=games), *choices)
    assert only(preview.result).tournament.end == date(2026, 11, 1)
    whole = entered(Club(), {"1:name": "Mia"}, **MIA, end="2026-11-01", games=games).result
    assert table(preview.result) == table(whole)
    assert course(preview.result).entry(only(club).id).games == from_link({"games": games}).games
    assert entered(preview.result, **MIA, games=games).nothing_new


@pytest.mark.parametrize("games", ["1600g 1450v 1550r", "1600v 1450g 1550g"])
def test_a_return_round_with_some_of_the_same_results_is_asked_about(games):
    club = entered(Club(), **MIA, end="2026-11-01", games="1600v 1450g 1550r").result
    preview = entered(club, **MIA, end="2026-12-06", games=games)
    assert len(answered(preview, "new").result.events) == 2
    chosen = answered(preview, only(club).id).result
    assert course(chosen, "Ich").entry(only(chosen).id).games == from_link({"games": games}).games


def test_the_whole_event_takes_the_place_of_an_own_list_in_either_order(club):
    keys = {"dwz": "1400-5", "born": "2012", "end": "2026-12-01", "games": "1850v 1700v 1650g"}
    own = entered(Club(), {"1:name": "Emil Eich"}, **keys).result
    own = clubs.set_official(own, *own.people, *own.events, Figure(1444), TODAY)
    preview = previewed(own, CROSS)
    assert [difference.change for difference in preview.differences] == [Change.REPLACED]
    assert (only(preview.result).partial, now(preview.result, "Emil")) == (False, (1444, 6))
    assert only(preview.result).tournament.end == END
    mine = clubs.edit_person(club, course(club, "Eich").person.id, mine=True)
    assert entered(mine, **keys).nothing_new


def test_a_score_sheet_and_a_history_give_official_figures(club):
    opponents = [replace(p, index=None, born=None) for p in only(club).tournament.players[:4]]
    games = tuple(
        Game("me", p.id, r) for p, r in zip(opponents, ("0:1", "0:1", "1:0", "0:1"), strict=True)
    )
    card = Tournament((Player("me", "Emil Eich", 1400), *opponents), games, END)
    sheet = Reading(
        card, kind=Kind.CARD, printed={"me": PortalFigures(old=1400, new=1433, new_index=6)}
    )
    club = Preview(club, Incoming([sheet]), TODAY).result
    assert (now(club, "Eich"), len(club.events)) == ((1433, 6), 1)
    assert course(club, "Eich").difference(only(club).id).official == 1433

    rows = (
        HistoryRow("Umstufung", 2026, PortalFigures(new=1300, new_index=4), date(2026, 6, 8)),
        HistoryRow("VM", 2026, PortalFigures(new=1333, new_index=5, points=1.5, games=5)),
        HistoryRow("Open", 2026, PortalFigures(new=1377, new_index=6, points=4, games=7)),
    )
    incoming = Incoming(histories=[History("Falk, Fiona", rows)])
    club = Preview(club, incoming, TODAY).result
    assert (course(club, "Falk").rated[0].after.dwz, now(club, "Falk")) == (1333, (1377, 6))
    assert Preview(club, incoming, TODAY).nothing_new


def season(*events, dwz="1600-20"):
    start = f'"start": {{"dwz": "{dwz}", "born": "1980"}}'
    listed = ", ".join(f'{{"end": "2026-{end}", "games": "{games}"}}' for end, games in events)
    player = f'{{"name": "Mia", {start}, "events": [{listed}]}}'
    return f'{{"format": "pydwz-season", "version": 1, "players": [{player}]}}'


def test_a_newer_copy_of_a_season_makes_no_second_mia():
    copies = [
        season(("10-01", "1750g")),
        season(("10-01", "1750g 1600r")),
        season(("10-03", "1750r 1600r"), ("11-01", "1500g"), dwz="1610-20"),
    ]
    club = Club()
    for copy in copies:
        club = imported(club, copy, answers={"1:conflicts": "theirs", "copy": "same"})
        assert table(club) == table(imported(Club(), copy))
    for copy in copies:
        assert table(imported(club, copy)) == table(club)


def test_a_newer_copy_of_a_club_is_joined_and_an_older_changes_nothing(club):
    newer = answered(previewed(club, CORRECTED), 0).result
    newer = answered(previewed(newer, BLITZ), "new").result
    assert imported(club, clubs.dumps(newer)) == newer
    assert imported(newer, clubs.dumps(club)) == newer
    assert imported(Club(), clubs.dumps(newer).encode("utf-16")) == newer


def test_a_preview_applies_to_what_another_tab_has_made_of_the_record(club):
    preview = answered(previewed(club, CORRECTED), 0)
    other, mia = clubs.add_person(club, "Mia")
    assert preview.apply(other) == preview.result.having(other.people[mia])


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_imports_never_matters_and_twice_changes_nothing(seed):
    files = [saved.dumps(event) for event in random_club.random_tournaments(14, 8, 160, seed)]
    rng, tables = random.Random(seed), []
    for _ in range(3):
        club = Club()
        for file in rng.sample(files, len(files)):
            club = imported(club, file)
        tables.append(table(club, random_club.TODAY))
    expected = table(random_club.random_club(14, 8, 160, seed), random_club.TODAY)
    assert tables == [expected] * 3
    assert all(previewed(club, file).nothing_new for file in files)


@pytest.mark.parametrize(("end", "events"), [("2026-12-01", 1), ("2026-10-01", 2)])
def test_without_ratings_only_the_day_ties_an_own_list_to_an_event(end, events):
    own = entered(Club(), {"1:name": "Emil Eich"}, dwz="1400-5", end=end, games="1850v 1700v 1650g")
    nameless = CROSS.replace("DWZ", "TWZ")
    preview = previewed(own.result, re.sub(r"-\d+", "", nameless), end=END)
    assert len(answered(preview, *["new"] * (events - 1)).result.events) == events


def test_a_part_of_the_event_does_not_replace_a_longer_own_list():
    keys = {"dwz": "1500-20", "end": "2026-12-01", "games": "1500g 1700v 1650r"}
    own = entered(Club(), {"1:name": "Anna Adler"}, **keys).result
    preview = previewed(own, swiss(Game("1", "2", "1:0", 1), end=END))
    (question,) = preview.open_questions
    assert "3 games; the whole event has 1" in str(question)
    assert len(answered(preview, "new").result.events) == 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("name", ["", "Open"])
def test_an_event_that_comes_round_by_round_ends_as_one(seed, whole, name):
    (event,) = random_club.random_tournaments(12, 1, 30, seed)
    club, rng = Club(), random.Random(seed)
    for round_ in range(1, 6):
        games = tuple(g for g in event.games if g.round == round_ or (whole and g.round < round_))
        paired = tuple(replace(g, result=None) if g.round == round_ else g for g in games)
        for told in (paired, games):
            players = tuple(rng.sample(event.players, 12))
            source = saved.dumps(Tournament(players, told, name=name))
            preview = previewed(club, source, answers={"scale": "old"})
            is_first = round_ == 1 and told is paired
            club = answered(preview, *[0] * (not name and not is_first)).result
    assert only(club).tournament.games == event.games


def test_the_same_people_month_after_month_play_separate_events():
    events = random_club.random_tournaments(8, 12, 240)
    for name in ("", "Monatsturnier"):
        club = Club()
        for event in events:
            start = event.end - timedelta(days=2)
            club = imported(club, saved.dumps(replace(event, name=name, start=start)))
        assert len(club.events) == 12


@pytest.mark.parametrize("order", [(5, 4, 3, 2, 1), (1, 5, 3, 2, 4)])
def test_the_rounds_of_a_named_event_may_come_in_any_order(order):
    (event,) = random_club.random_tournaments(12, 1, 30)
    club = Club()
    for round_ in order:
        games = tuple(game for game in event.games if game.round == round_)
        day = date(2025, 9, 5 * round_)
        club = imported(club, saved.dumps(replace(event, games=games, end=day)))
    assert only(club).tournament == replace(event, end=date(2025, 9, 25))


SHORT_CARD = "Partien von Adler, Anna (DWZ 1850)\nGegner;DWZ;Ergebnis\nBrand, Bernd;1700;1\n"


@pytest.mark.parametrize("more", ["", "Celik, Cem;1650;½", "Celik, Cem;1650;½\nDorn, Dana;1500;1"])
@pytest.mark.parametrize("end", [date(2026, 7, 1), date(2025, 7, 1)])
def test_an_undated_card_gives_way_to_its_event_however_old(more, end):
    club = imported(imported(Club(), SHORT_CARD + more), CROSS, end=end)
    assert not only(club).partial
    assert now(club, "Adler") == now(imported(Club(), CROSS, end=end), "Adler")


def test_a_later_card_with_the_same_game_is_asked_about():
    preview = previewed(imported(Club(), SHORT_CARD, end=END), CROSS, end=date(2026, 7, 1))
    assert len(answered(preview, "new").result.events) == 2
    assert len(answered(preview, 0).result.events) == 1


@pytest.mark.parametrize("end", [None, END])
def test_a_list_of_those_present_adds_no_event_and_nobody(end):
    preview = previewed(Club(), "Nr;Name;Jahrgang\n1;Adler, Anna;1980\n2;Zander, Zoe;2012", end=end)
    assert preview.result == Club()
    assert len(preview.answered("1:to", "new").result.people) == 2


@pytest.mark.parametrize("letter", "SWs")
def test_a_card_with_one_letter_for_all_results_is_asked_about(letter):
    card = f"Gegner;DWZ;Ergebnis\nBrand, Bernd;1700;{letter}\nCelik, Cem;1650;{letter}"
    with pytest.raises(QuestionError, match="result-letter=win"):
        Incoming.read(card)
    for meaning, result in (("win", "1:0"), ("colour", None)):
        (read,) = Incoming.read(card, answers={"result-letter": meaning}).readings
        assert [game.result for game in read.tournament.games] == [result] * 2
