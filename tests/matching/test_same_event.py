"""Each row of the table of evidence for "is it the same event?"."""

import random
from dataclasses import replace

import pytest

from pydwz.matching.events import Verdict, has_all_games, place, same_event
from pydwz.matching.marks import marks, sought_marks
from pydwz.matching.sketch import Sketch, title_words
from pydwz.model import Fixture, Tournament
from tests.matching.made import day, event

SAME, ASK, OTHER = Verdict.SAME, Verdict.ASK, Verdict.OTHER
FIRST, SECOND, REPAIRED = "AB1:0@1 CD0:1@1", "AC1:0@2 BD½:½@2", "AD1:0@1 BC1:0@1"
BOTH, TABLE = f"{FIRST} {SECOND}", "AB1:0? AC1:0? BC½:½?"
DATED, LATER = "AB1:0@1~1 CD0:1@1~1", "AD1:0@1~9 BC1:0@1~9"


def league(*matches, name="Liga"):
    return Tournament(
        (), name=name, fixtures=tuple(Fixture(*m[:3], day(m[3]), (5, 3)) for m in matches)
    )


CASES = {
    "a further round under the title": (
        event(SECOND, "Open, 2. Runde"),
        event(FIRST, "Open"),
        SAME,
    ),
    "a corrected result under the title": (event("AB0:1@1", "Open"), event(FIRST, "Open"), SAME),
    "a name that is another": (
        event(FIRST, "Open", B={"name": "Zorn"}),
        event(FIRST, "Open"),
        SAME,
    ),
    "a round paired otherwise": (event(REPAIRED, "Open"), event(FIRST, "Open"), ASK),
    "a known player as another opponent": (
        event("AC1:0@1", "Open"),
        event("AB1:0@1", "Open", more="C"),
        ASK,
    ),
    "the old opponent still there": (
        event("AC1:0@1", "Open", more="B"),
        event("AB1:0@1", "Open"),
        ASK,
    ),
    "pairings are no evidence against it": (
        event(REPAIRED, "Open"),
        event("AB@1 CD@1", "Open"),
        SAME,
    ),
    "a round on another day": (event("AB1:0@1~9 CD0:1@1~9", "Open"), event(DATED, "Open"), ASK),
    "the next event of that name": (event(LATER, "Open"), event(DATED, "Open"), OTHER),
    "a return leg that counts from 1": (
        event("BA1:0@1~9 DC1:0@1~9", "Open"),
        event(DATED, "Open"),
        ASK,
    ),
    "the next one, by its end": (
        event(REPAIRED, "Open", (0, 9)),
        event(FIRST, "Open", (0, 1)),
        OTHER,
    ),
    "a later end, and a game in common": (
        event("AB1:0@1 CE1:0@1", "Open", (0, 9), "D"),
        event(FIRST, "Open", (0, 1)),
        ASK,
    ),
    "the same end, paired otherwise": (
        event(REPAIRED, "Open", (0, 9)),
        event(FIRST, "Open", (0, 9)),
        ASK,
    ),
    "all its games are there": (event(FIRST), event(BOTH, "Open"), SAME),
    "its pairings are there": (event("AB@1 CD@1"), event(BOTH), SAME),
    "by their dates": (event("AB1:0~1"), event(DATED), SAME),
    "but in other colours": (event("BA0:1@1"), event(BOTH), ASK),
    "but on another day": (event("AB1:0@1~2"), event("AB1:0@1~1 CD1:0@1~3"), ASK),
    "but with another result": (event("AB0:1@1"), event(BOTH), ASK),
    "but in no round": (event("AB1:0 CD0:1"), event(FIRST), ASK),
    "but in another season": (event(FIRST, days=(8, 9)), event(FIRST, days=(1, 2)), ASK),
    "more games than it has": (event(BOTH), event(FIRST), ASK),
    "a further round without a title": (event(SECOND), event(FIRST, "Open"), ASK),
    "the same table, respelt": (event(TABLE, B={"name": "Brand"}), event(TABLE), SAME),
    "a part of a table": (event("AB1:0?"), event(TABLE), ASK),
    "a table that has grown": (event(TABLE, "Open"), event("AB1:0?", "Open"), SAME),
    "a table with another result": (event("AB0:1? AC1:0?", "Open"), event(TABLE, "Open"), ASK),
    "a table of the same days": (
        event("AB0:1?", "Open", (0, 3)),
        event(TABLE, "Open", (0, 3)),
        SAME,
    ),
    "a table from the same start": (
        event("AB0:1?", "Open", (1, 5)),
        event(TABLE, "Open", (1, 3)),
        SAME,
    ),
    "a later table of others too": (
        event("AB1:0? AD1:0?", "Open", (8, 9)),
        event(TABLE, "Open", (1, 3)),
        OTHER,
    ),
    "a later table of the same": (event(TABLE, "Open", (8, 9)), event(TABLE, "Open", (1, 3)), ASK),
    "the second leg's table": (
        event("AB0:1/2?", "Open", (8, 9)),
        event(TABLE, "Open", (1, 3)),
        SAME,
    ),
    "another title": (event(SECOND, "Pokal"), event(FIRST, "Open"), OTHER),
    "another title over its games": (event(FIRST, "Pokal"), event(BOTH, "Open"), ASK),
    "another title over more games": (event(BOTH, "Pokal"), event(FIRST, "Open"), ASK),
    "another title, one game of a day": (
        event("AB1:0~1 EF1:0~1", "Pokal"),
        event(DATED, "Open"),
        ASK,
    ),
    "another title, the same days": (
        event("AB1:0@1 CD1:0@1", "Pokal", (1, 3)),
        event(FIRST, "Open", (1, 3)),
        ASK,
    ),
    "another title, a game by chance": (
        event("AB1:0@1~2 EF1:0@1~2", "Pokal"),
        event(FIRST, "Open", (1, 3)),
        OTHER,
    ),
    "six results by chance": (
        event(TABLE, "Pokal", (2, 3)),
        event(f"{TABLE} AD1:0?", "Open", (1, 9)),
        OTHER,
    ),
    "a title that adds to it": (event(SECOND, "Open Ulm"), event(FIRST, "Open"), ASK),
    "a new title, paired otherwise": (event(REPAIRED, "Open"), event(FIRST), OTHER),
    "no titles, paired otherwise": (event(REPAIRED), event(FIRST), ASK),
    "another group": (event(SECOND, "Open Gruppe B"), event(FIRST, "Open Gruppe A"), OTHER),
    "the same group": (event(SECOND, "Open Gruppe A"), event(FIRST, "Open Gruppe A"), SAME),
    "a group that one omits": (event(SECOND, "Open Gruppe A"), event(FIRST, "Open"), SAME),
    "an earlier event of that name": (event(DATED, "Open"), event(LATER, "Open"), OTHER),
    "a title that it adds to, on other days": (
        event("AC1:0@2~9", "Open Ulm"),
        event(DATED, "Open"),
        ASK,
    ),
    "the return leg's table": (
        event("AB0:1? AC1:0?", "Open", (8, 9)),
        event(TABLE, "Open", (1, 3)),
        ASK,
    ),
    "a table's games in other days": (event(TABLE, days=(2, 3)), event(TABLE, days=(1, 3)), ASK),
    "a table's games in the same days": (
        event(TABLE, "Open", (1, 3)),
        event(TABLE, days=(1, 3)),
        SAME,
    ),
    "a table's games in no days": (event(TABLE), event(TABLE, days=(1, 3)), SAME),
    "games in no round against rounds": (event("AB1:0 CD0:1", more="E"), event(FIRST), ASK),
    "its games in another round": (event("AB1:0@2"), event(BOTH), ASK),
    "its games in rounds that it lacks": (event(FIRST), event("AB1:0 CD0:1"), ASK),
    "a round against a date": (event("AB1:0@1"), event("AB1:0~1"), ASK),
    "a date against a round": (event("AB1:0~1"), event("AB1:0@1"), ASK),
    "another title, and nothing played": (event(FIRST, "Pokal"), event("AD@1", "Open"), OTHER),
    "another title, undated, a game by chance": (
        event("AB1:0@1 CE1:0@1", "Pokal"),
        event(FIRST, "Open"),
        OTHER,
    ),
    "another title, the same days, no game": (
        event(REPAIRED, "Pokal", (1, 3)),
        event(FIRST, "Open", (1, 3)),
        OTHER,
    ),
    "another title, another result that day": (
        event("AB0:1~1", "Pokal", (1, 2)),
        event(DATED, "Open"),
        OTHER,
    ),
    "one end only, paired otherwise": (event(REPAIRED, "Open", (0, 9)), event(FIRST, "Open"), ASK),
    "a new title, a game in common": (
        event("AB1:0@1 CE1:0@1", "Open", more="D"),
        event(FIRST),
        ASK,
    ),
    "an empty event of no name": (event(FIRST, "Open"), event(""), OTHER),
    "a league against single players": (league(("Au", "Ulm", 1, 1)), event(FIRST, "Liga"), ASK),
    "single players against a league": (event(FIRST, "Liga"), league(("Au", "Ulm", 1, 1)), ASK),
    "a league's round paired otherwise": (
        league(("Au", "Ulm", 1, 1), ("Ort", "Zell", 1, 1)),
        league(("Au", "Zell", 1, 1), ("Ort", "Ulm", 1, 1)),
        ASK,
    ),
    "a team in common and no title": (
        league(("Au", "Ulm", 2, 9), name=""),
        league(("Au", "Zell", 1, 1)),
        ASK,
    ),
    "a title, and blitz without one": (event(SECOND, "Open"), event(FIRST, pace="blitz"), OTHER),
    "blitz with its games and more": (event(BOTH, pace="blitz"), event(FIRST, "Open"), OTHER),
    "a result for a pairing": (event("AB0:1?", "Open"), event("AB?", "Open"), SAME),
    "blitz": (event(FIRST, pace="blitz"), event(BOTH, "Open"), OTHER),
    "blitz with just these games": (event(FIRST, pace="blitz"), event(FIRST, "Open"), ASK),
    "a pace that one table omits": (
        event(SECOND, "Open"),
        event(FIRST, "Open", pace="rapid"),
        SAME,
    ),
    "two paces": (event(SECOND, "Open", pace="blitz"), event(FIRST, "Open", pace="rapid"), OTHER),
    "perhaps more of the blitz": (event(SECOND), event(FIRST, pace="blitz"), ASK),
    "nobody in common": (event("EF1:0@2"), event(FIRST), OTHER),
    "nobody in common but the title": (event("EF1:0@2", "Open"), event(FIRST, "Open"), ASK),
    "an event that is still empty": (event(FIRST, "Open"), event("", "Open"), SAME),
    "a surname in common": (event("AE1:0@2", A={"name": "Adler, Mia"}), event(FIRST), ASK),
    "another match of the round": (
        league(("Au", "Ulm", 1, 1)),
        league(("Ort", "Zell", 1, 1)),
        SAME,
    ),
    "other teams on another day": (league(("Au", "Ulm", 1, 9)), league(("Ort", "Zell", 1, 1)), ASK),
    "a team in common": (league(("Au II", "Ulm", 2, 9)), league(("Au 2", "Zell", 1, 1)), SAME),
    "a further round after half a year": (event("AC1:0@2~302", "Open"), event(DATED, "Open"), SAME),
    "a further round in another season": (event("AC1:0@2~303", "Open"), event(DATED, "Open"), ASK),
    "a further round of an earlier one": (event(DATED, "Open"), event("AC1:0@2~303", "Open"), ASK),
    "next season's first round": (event("AB1:0@1~366", "Open"), event(DATED, "Open"), OTHER),
    "two results of four corrected": (
        event(f"AB0:1@1 CD1:0@1 {SECOND}", "Open"),
        event(BOTH, "Open"),
        SAME,
    ),
    "most results differ": (event("AB0:1@1 CD1:0@1 AC1:0@2", "Open"), event(BOTH, "Open"), ASK),
    "a table with one other player": (event("AB1:0? AD1:0?", "Open"), event(TABLE, "Open"), SAME),
    "a table with two others": (event("AD1:0? AE1:0?", "Open"), event(TABLE, "Open"), ASK),
    "a table with two more": (event(f"{TABLE} DE1:0?", "Open"), event(TABLE, "Open"), SAME),
    "a table with two fewer": (event(TABLE, "Open"), event(f"{TABLE} DE1:0?", "Open"), SAME),
    "a list of two others": (event("AD1:0 AE1:0", "Open"), event("AB1:0 AC1:0", "Open"), SAME),
    "a title cut short": (
        event("AC1:0@2~9", "VM 2026"),
        event(DATED, "Vereinsmeisterschaft 2026"),
        ASK,
    ),
    "a title mistyped": (event(SECOND, "Pokahl"), event(FIRST, "Pokal"), ASK),
    "a title that only begins alike": (
        event(SECOND, "Vereinspokal"),
        event(FIRST, "Vereinsblitz"),
        OTHER,
    ),
    "a like word beside another": (event(SECOND, "Pokal"), event(FIRST, "Pokahl Ulm"), OTHER),
    "a season written out": (event(SECOND, "Liga 2026/2027"), event(FIRST, "Liga 2026/27"), SAME),
    "a group that the other omits": (event(SECOND, "Open"), event(FIRST, "Open Gruppe A"), SAME),
    "a pairing beside rounds": (event("AB0:1@1 AD", "Open"), event(FIRST, "Open"), SAME),
    "another title, a result by chance": (
        event("AB1:0 EF1:0", "Pokal"),
        event("AB1:0 CD1:0", "Open"),
        OTHER,
    ),
    "last year's start list": (event("", "Open", (1, 1), "AB"), event(LATER, "Open"), ASK),
    "the same start list": (event(more="AB"), event(more="AB"), SAME),
    "an empty event of another name": (event(FIRST, "Open"), event("", "Open Ulm"), OTHER),
    "a table's games against rounds": (event("AB1:0?"), event("AB1:0@1"), ASK),
    "a list's games against a table's dates": (event("AB1:0"), event("AB1:0~1"), ASK),
    "another title, and a result without its round": (
        event("AB1:0?", "Open"),
        event("AB1:0@1", "Pokal"),
        OTHER,
    ),
    "another title, and one game of the same day": (
        event("AB1:0~1 AC1:0~2", "Open"),
        event("AB1:0~1 BC1:0~3", "Pokal"),
        ASK,
    ),
    "its start list": (event("", "Open", more="AB"), event(FIRST, "Open"), SAME),
    "next year's start list": (event("", "Open", (9, 9), "AB"), event(DATED, "Open"), ASK),
}
TOGETHER = {
    "a further round": (event(SECOND), event(FIRST), SAME),
    "a round paired otherwise": (event(REPAIRED), event(FIRST), ASK),
    "another result": (event("AB0:1@1"), event(TABLE), ASK),
    "two tables without a game in common": (event("AD1:0?"), event(TABLE), ASK),
    "a table that has grown": (event(TABLE), event("AB1:0?"), SAME),
    "more of a blitz": (event(SECOND), event(FIRST, pace="blitz"), ASK),
    "groups": (event("EF1:0?", "Gruppe B"), event(FIRST, "Open, Gruppe A"), SAME),
    "strangers under one title": (event("EF1:0?", "Open"), event(FIRST, "Open"), SAME),
    "strangers in two like tables": (event("EF1:0?"), event(TABLE), SAME),
    "strangers in a table and a list": (event("EF1:0?"), event(FIRST), OTHER),
    "strangers under a title and none": (event("EF1:0@1"), event(FIRST, "Open"), OTHER),
    "blitz for a titled list": (
        event(FIRST, "Open", pace="blitz"),
        event(more="AB", pace="blitz"),
        SAME,
    ),
    "a list of other players": (event(more="EF"), event(FIRST, "Open"), SAME),
    "games for a list of others": (event(FIRST, "Open"), event(more="EF"), SAME),
    "blitz for a list of its players": (event(FIRST, pace="blitz"), event(more="AB"), SAME),
    "a titled list of its players": (
        event("", "Open", more="AB"),
        event(FIRST, pace="blitz"),
        SAME,
    ),
    "strangers under none and a title": (event("EF1:0@1", "Open"), event(FIRST), OTHER),
    "a list of its players": (event(more="AB"), event(FIRST, "Open", pace="blitz"), SAME),
    "matches of other teams": (
        league(("Au", "Ulm", 2, 9), name=""),
        league(("Ort", "Zell", 1, 1)),
        SAME,
    ),
}


@pytest.mark.parametrize(
    ("together", "case"), [*((False, c) for c in CASES), *((True, c) for c in TOGETHER)]
)
def test_the_evidence(together, case):
    told, known, verdict = (TOGETHER if together else CASES)[case]
    assert same_event(Sketch(told), Sketch(known), together) is verdict
    found = place(Sketch(told), {"it": [Sketch(known)]}, together=["it"] * together)
    assert found.event == {SAME: "it", ASK: "", OTHER: "new"}[verdict]
    assert together or verdict is OTHER or {*sought_marks(Sketch(told))} & {*marks(Sketch(known))}


@pytest.mark.parametrize("seed", range(3))
def test_the_marks_find_every_event_that_is_not_another(seed):
    rng = random.Random(seed)

    def sketch():
        pairs = ("".join(rng.sample("ABCDE", 2)) for _ in range(rng.randrange(3)))
        parts = ("1:0", "1:0", ""), ("@1", "@2", ""), ("~1", "~2", "", "")
        words = (pair + "".join(map(rng.choice, parts)) for pair in pairs)
        title = rng.choice(("", "Open", "Open Ulm", "Pokal", "Pokahl", "Liga", "Ulm"))
        return Sketch(event(" ".join(words), title, rng.choice(((0, 0), (1, 2), (0, 2), (3, 4)))))

    sketches = [sketch() for _ in range(60)]
    for told in sketches:
        sought = set(sought_marks(told))
        missed = [known for known in sketches if sought.isdisjoint(marks(known))]
        assert {same_event(told, known) for known in missed} <= {OTHER}


def placed(told, began_in="", file="", **known):
    return place(Sketch(told), {id_: [Sketch(e)] for id_, e in known.items()}, began_in, file=file)


def test_an_import_belongs_to_the_event_in_which_it_began():
    known = {"open": event(FIRST, "Open"), "cup": event("AD1:0@1", "Pokal")}
    assert placed(event("EF1:0@7"), "cup", **known).event == "cup"
    for against in (event(SECOND, "Liga"), event(SECOND, pace="blitz"), event(FIRST)):
        assert placed(against, "cup", **known)[0] == ""
        assert placed(against, "cup", **known).likely[0] == "cup"


def test_another_season_is_asked_about_even_there():
    assert placed(event("AC1:0@2~366"), "it", it=event(DATED, "Open")) == ("", ["it"])


def test_it_stays_in_its_event_although_another_has_its_games_too():
    assert (
        placed(event(FIRST), "cup", open=event(FIRST, "Open"), cup=event(BOTH, "Pokal")).event
        == "cup"
    )


@pytest.mark.parametrize(
    ("card", "has"), [("AB1:0@1", True), ("AB0:1@1", False), ("AB1:0@2", False), ("AB@1", False)]
)
def test_a_card_is_part_of_an_event_that_has_its_results(card, has):
    assert has_all_games(Sketch(event(BOTH)), Sketch(event(card))) is has


def test_a_report_that_is_headed_by_its_match_has_no_other_title():
    report = league(("SC Au", "SV Ulm", 2, 9), name="SC Au - SV Ulm")
    assert placed(report, "it", it=league(("SC Au", "Zell", 1, 1))).event == "it"


def test_two_events_that_both_fit_are_asked_about_and_the_files_name_orders_them():
    known = {"open": event(FIRST, "Open"), "cup": event(FIRST, "Pokal")}
    assert placed(event(FIRST), file="pokal-1.csv", **known) == ("", ["cup", "open"])
    assert placed(event(SECOND), file="open.csv", **known) == ("", ["open", "cup"])


def test_an_event_is_known_as_its_source_told_it_too():
    source = event(FIRST, "Open")
    versions = [Sketch(replace(source, name="Unser Turnier")), Sketch(source)]
    assert place(Sketch(event(SECOND, "Open")), {"it": versions}).event == "it"


@pytest.mark.parametrize(
    "name",
    [
        *("Open 2026, Runde 3", "3. Spieltag Open 2026", "Open 2026 - Round 3 on 2026/10/03"),
        *("Open 2026 am 24.01.", "Open 2026: Stand nach 5 Runden", "Rangliste der Open 2026"),
    ],
)
def test_words_for_the_table_are_no_part_of_the_title(name):
    assert title_words(name) == {"open", "2026"}


def test_a_number_or_a_month_is_part_of_it_but_a_year_alone_is_none():
    names = "Kreisliga 1", "Kreisliga 2", "Blitz Januar", "Blitz Februar"
    assert len(set(map(title_words, names))) == 4
    assert not title_words("Paarungsliste 2026")
