"""Which files make one event, and what happens to a game that two of them tell."""

import random
from dataclasses import replace
from datetime import date

import event_files as files
import pytest
from swissmanager_files import tunx
from test_readers import zipped

from pydwz import formats
from pydwz.formats import Parts, pace, saved
from pydwz.formats.reading import Kind, PortalFigures, Reading
from pydwz.model import Game, Player, Tournament
from pydwz.notation.account import QuestionError, Reason

EVENT = files.swiss(10, 5)
OTHER = replace(files.swiss(10, 5, seed=2), players=EVENT.players, name="Pokal")
PLAYERS = tuple(Player(name[0], name, 1600) for name in ("Adler", "Brandt", "Conrad", "Dorn"))
SEPTEMBER, OCTOBER = date(2026, 9, 4), date(2026, 10, 9)


def fragment(*games, players=PLAYERS, kind=Kind.PAIRINGS, **facts):
    named = {id_ for game in games for id_ in (game.white, game.black)}
    field = tuple(player for player in players if player.id in named)
    return Reading(Tournament(field, games, **facts), kind=kind)


def joined(*readings, **answers):
    (found,) = formats.events_of(Parts(list(readings)), answers=answers)
    return found


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [
        ({"date": SEPTEMBER}, {"date": OCTOBER}, 2),
        ({"round": 1}, {"round": 2}, 2),
        ({"round": 1}, {"round": 1, "leg": 2}, 2),
        ({"round": 1}, {"round": 1, "date": OCTOBER}, 1),
        ({"date": SEPTEMBER}, {"date": SEPTEMBER}, 1),
        ({}, {}, 1),
    ],
)
def test_a_game_is_known_by_round_date_and_leg(first, second, games):
    found = joined(*(fragment(Game("A", "B", "1:0", **told)) for told in (first, second)))
    assert len(found.tournament.games) == games
    assert [item.reason for item in found.set_aside] == [Reason.REPEAT] * (2 - games)
    assert bool(found.problems) == (not first)


def test_one_round_on_two_days_is_asked_about():
    readings = [fragment(Game("A", "B", "1:0", 1, date=day)) for day in (SEPTEMBER, OCTOBER)]
    with pytest.raises(QuestionError, match="Where does #2 belong"):
        joined(*readings)
    assert len(formats.events_of(Parts(readings), answers={"file": "new"})) == 2
    assert len(joined(*readings, file="1").tournament.games) == 1


def test_a_cross_table_gets_its_colours_and_rounds_from_the_pairings():
    cross = fragment(Game("A", "B", "1:0", colours_unknown=True), kind=Kind.EVENT)
    assert joined(cross, fragment(Game("B", "A", "0:1", 3))).tournament.games == (
        Game("B", "A", "0:1", 3),
    )
    assert len(joined(cross, fragment(Game("B", "A", "0:1"))).tournament.games) == 1


@pytest.mark.parametrize("stale", [Game("A", "C", None, 1), Game("A", "C", "1:0", 1, tried=True)])
def test_a_round_paired_anew_drops_the_old_pairing_and_says_so(stale):
    found = joined(fragment(stale, kind=Kind.SAVED), fragment(Game("A", "B", "0:1", 1)))
    assert found.tournament.games == (Game("A", "B", "0:1", 1),)
    assert "Adler – Conrad" in str(found.problems[0])


def test_two_opponents_in_a_round_are_asked_about():
    first, game = fragment(Game("A", "B", "1:0", 1)), Game("A", "C", "1:0", 1)
    with pytest.raises(QuestionError, match="Conrad has the games of Brandt"):
        joined(first, fragment(game))
    with pytest.raises(QuestionError, match="another opponent in this round"):
        joined(first, fragment(game), renamed="new")
    for choice, opponents in (("first", "B"), ("last", "C"), ("both", "BC")):
        found = joined(first, fragment(game), renamed="new", round=choice)
        assert "".join(game.black for game in found.tournament.games) == opponents
    namesake = fragment(game, players=(replace(PLAYERS[0], dwz=1400), PLAYERS[2]))
    found = joined(first, namesake, player="two")
    assert [p.dwz for p in found.tournament.players if p.name == "Adler"] == [1600, 1400]


def test_printed_figures_follow_their_player():
    renumbered = tuple(replace(player, id=player.id.lower()) for player in PLAYERS)
    official = fragment(Game("a", "b", "1:0", 2), players=renumbered)
    official = replace(official, printed={"b": PortalFigures(new=1590)})
    assert joined(fragment(Game("A", "B", "1:0", 1)), official).printed == {
        "B": PortalFigures(new=1590)
    }


@pytest.mark.parametrize("seed", range(8))
def test_all_exports_of_an_event_in_any_order_are_that_event(seed):
    event = files.swiss(7 + seed, 4, seed)
    exports = [*files.every_format(event).values(), files.pgn(event), files.xml(event), tunx(event)]
    exports += [files.html(files.pairing_list(event, round_)) for round_ in (1, 2, 3, 4)]
    exports.append(files.html(files.pairing_list(files.pending(event, 1), 2)))
    chance = random.Random(seed)
    chosen = [*chance.sample(exports, 6), files.trf(event)]
    chance.shuffle(chosen)
    read = formats.read(*chosen).tournament
    assert len(read.players) == len(event.players)
    assert sum(game.played for game in read.games) == sum(game.played for game in event.games)
    assert sum(bool(game.black) for game in read.games) == len(files.outcomes(event))


def test_two_events_of_the_same_players_are_a_question():
    sources = files.trf(EVENT), files.swi(OTHER), files.dsb_list(EVENT)
    events = [found.tournament for found in formats.read_events(*sources)]
    assert list(map(files.outcomes, events)) == [files.outcomes(EVENT), files.outcomes(OTHER)]
    assert [event.players[0].index for event in events] == [3, 3]
    with pytest.raises(QuestionError) as asked:
        formats.read(*sources)
    assert (asked.value.key, list(asked.value.choices)) == ("event", ["1", "2", "all"])
    found = formats.read(*sources, answers={"event": "2"})
    assert found.tournament == events[1]
    assert (found.set_aside[-1].reason, found.set_aside[-1].place.en[:4]) == (Reason.UNREAD, "Open")
    with pytest.raises(QuestionError, match="another opponent in this round"):
        formats.read(*sources, answers={"event": "all", "games": "further", "result": "last"})


def test_one_result_that_differs_is_a_contradiction_and_no_second_event():
    game = next(game for game in EVENT.games if game.result == "1:0")
    games = tuple(replace(g, result="0:1") if g is game else g for g in EVENT.games)
    sources = files.trf(EVENT), files.trf(replace(EVENT, games=games))
    with pytest.raises(QuestionError, match=f"Round {game.round}: .* contradict each other"):
        formats.read(*sources)
    for choice, source in zip(("first", "last"), sources, strict=True):
        found = formats.read(*sources, answers={"result": choice})
        assert found.tournament.games == formats.read(source).tournament.games


@pytest.mark.parametrize(
    ("names", "events"),
    [
        (("Open, 1. Runde", "Open, 2. Runde"), 1),
        (("Gruppe A", "Gruppe B"), 1),
        (("Open", "Paarungsliste"), 1),
        (("Meisterschaft", "Pokal"), 2),
        (("Meisterschaft", "Meisterschaft Blitz"), 2),
        (("", "Blitz"), 2),
        (("Open 2025", "Open 2026"), 2),
    ],
)
def test_titles_tell_events_apart(names, events):
    games = Game("A", "B", "1:0", 1), Game("A", "C", "1:0", 2)
    readings = [fragment(game, name=name) for game, name in zip(games, names, strict=True)]
    assert len(formats.events_of(Parts(readings))) == events


def test_one_list_of_participants_serves_two_events():
    bare = tuple(replace(player, dwz=None, dwz_unknown=True) for player in PLAYERS)
    readings = [
        fragment(Game("A", "B", "1:0"), players=bare, kind=Kind.EVENT, name="Senioren"),
        fragment(Game("C", "D", "1:0"), players=bare, kind=Kind.EVENT, name="Jugend"),
        Reading(Tournament(PLAYERS), kind=Kind.PARTICIPANTS),
    ]
    found = formats.events_of(Parts(readings))
    assert [event.tournament.players for event in found] == [PLAYERS[:2], PLAYERS[2:]]


@pytest.mark.parametrize(
    ("control", "minutes"),
    [
        *(("600+5", 15), ("90+30", 120), ("3+2", 5), ("40/7200:3600", 180), ("1:30", 90)),
        *(("90 minutes plus 30 sec plus 30 min after 40 moves", 150), ("1,5 Std.", 90)),
        *(("100'x40mm + 50'x20mm + 30\" from move 1", 180), ("15 Min. + 10 Sek./Zug", 25)),
        *(("2h/40 Züge", 120), ("moves/time, increment", None), ("-", None), ("0", None)),
    ],
)
def test_time_controls(control, minutes):
    assert pace.minutes(control) == minutes


@pytest.mark.parametrize(
    "content",
    [
        files.trf(EVENT) + "222 600+5\n",
        files.trf(EVENT) + "122 15 min + 10 sec\n",
        files.xml(EVENT).replace("<endDate>", "<timecontrol>20 Minuten</timecontrol><endDate>"),
        files.swi(EVENT) + "\r\nZüge(1):    15 Min.      Züge(2):   ".encode("cp850"),
        files.swt(replace(EVENT, name="Schnellschach-Open")),
        tunx(replace(EVENT, time_control="12'+3''")),
        files.html(files.progress(EVENT), "Rapid 2026"),
        saved.dumps(replace(EVENT, pace="rapid")),
    ],
    ids=["trf26", "trf16", "xml", "swi", "swt", "tunx", "html", "saved"],
)
def test_a_rapid_event_is_not_rated_without_asking(content):
    assert [found.tournament.pace for found in formats.read_events(content)] == ["rapid"]
    with pytest.raises(QuestionError, match="pace=rate"):
        formats.read(content)
    found = formats.read(content, answers={"pace": "rate"})
    assert "rapid" in str(found.problems[-1])
    assert formats.read(saved.dumps(found.tournament)).tournament == found.tournament


def test_a_folder_and_its_zip_set_aside_by_name_what_holds_nothing(tmp_path):
    members = {f"paar-r{n}.html": files.html(files.pairing_list(EVENT, n)) for n in range(1, 6)}
    members["teil.html"] = files.html(files.participants(EVENT))
    members = {name: text.encode() for name, text in members.items()}
    members |= {"index.html": b"<p>Willkommen</p>", "logo.png": b"\x89PNG", "leer.txt": b""}
    members |= {"ausschreibung.pdf": b"%PDF-1.7", ".DS_Store": b"\0"}
    for name, content in members.items():
        (tmp_path / name).write_bytes(content)
    for found in (formats.read_files(tmp_path), formats.read(zipped(members))):
        assert files.outcomes(found.tournament) == files.outcomes(EVENT)
        assert {i.place.en: i.reason for i in found.set_aside if i.place.en in members} == {
            **dict.fromkeys(("index.html", "logo.png", "leer.txt"), Reason.NO_GAMES),
            "ausschreibung.pdf": Reason.UNREAD,
        }


def test_in_a_folder_a_table_of_unknown_layout_is_named_and_alone_it_is_asked_about():
    table = files.html([["Foo", "Bar", "Baz"], ["Ulm", "1850", "1:0"], ["Au", "1700", "0:1"]])
    found = formats.read(zipped({"open.trf": files.trf(EVENT), "mannrang.html": table}))
    assert "mannrang.html not read" in str(found.problems[0])
    with pytest.raises(QuestionError, match=r"mannrang\.html: .*ROLE") as asked:
        formats.read(formats.Source("mannrang.html", table))
    assert asked.value.header == ("Foo", "Bar", "Baz")


def test_a_card_is_part_of_an_event_that_has_all_its_games():
    games = Game("A", "B", "1:0", 1), Game("A", "C", "0:1", 2)
    card = replace(fragment(*games, kind=Kind.CARD), printed={"A": PortalFigures(expected=1.0)})
    found = joined(fragment(*games, kind=Kind.EVENT), card)
    assert (found.card, found.printed) == (None, card.printed)
    apart = formats.events_of(Parts([fragment(games[0], kind=Kind.EVENT), card]))
    assert [event.card for event in apart] == [None, "A"]


def test_dated_lists_and_an_alphabetical_one():
    header = "Datum;Weiß;DWZ;Schwarz;DWZ;Ergebnis\n"
    lists = (f"{header}{day};Adler;1600;Brandt;1750;1:0" for day in ("4.9.2026", "9.10.2026"))
    assert [game.date for game in formats.read(*lists).tournament.games] == [SEPTEMBER, OCTOBER]
    exports = [files.html(files.progress(EVENT, "TWZ"))]
    people = {player.id: player for player in EVENT.players}
    rows = [["Paarungsliste der 1. Runde (nach Alphabet)"]]
    rows.append(["TNr", "Teilnehmer", "Farbe", "Tisch", "", "TNr", "Teilnehmer", "TWZ"])
    for id_, ((other, is_white, _), *_) in files.rounds_of(EVENT).items():
        own = [id_, people[id_].name, "Weiß" if is_white else "Schwarz", "", "gegen"]
        rows.append([*own, other, people[other].name, str(people[other].dwz or "")])
    both = formats.read(files.html(rows), *exports)
    assert (both.tournament, both.problems) == (formats.read(*exports).tournament, ())
