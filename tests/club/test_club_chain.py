"""Which rating each event starts from. 1600-20 that beats 1750 gives 1620; K is 28."""

import random
from dataclasses import replace
from datetime import date

import pytest

from pydwz import club as clubs
from pydwz import dwz
from pydwz.calculator import calculate
from pydwz.club import Club, Figure, Origin
from pydwz.difference import Official
from pydwz.model import Game, Plan, Player, Tournament
from pydwz.text import InputError
from tests.club import random_club
from tests.club.clubs import TODAY, course, duel, now


@pytest.fixture
def won():
    return duel(None, "2026-10-01", "1:0", 1750, dwz=1600, index=20)[0]


@pytest.mark.parametrize(
    ("told", "start", "origin"),
    [
        ({}, 1620, Origin.CHAIN),
        ({"dwz": None}, 1620, Origin.CHAIN),
        ({"dwz": 1600, "index": 20}, 1620, Origin.CHAIN),
        ({"dwz": 1655}, 1655, Origin.ELSEWHERE),
    ],
)
def test_a_missing_or_stale_dwz_gives_way_to_the_chain(won, told, start, origin):
    club, id_ = duel(won, "2026-11-01", against=start, **told)
    assert course(club).events[id_].origin is origin
    assert now(club) == (start, 22)
    assert any("elsewhere" in text.en for text in course(club).problems) == (start == 1655)


def test_an_official_figure_overrides_both_from_its_date(won):
    mia = course(won).person.id
    club, _ = duel(won, "2026-11-01", against=1630, dwz=1655)
    assert now(clubs.set_figure(club, mia, Figure(1630, 25, day=date(2026, 10, 20)))) == (1630, 26)
    later = clubs.set_figure(club, mia, Figure(1700, 25, day=date(2026, 11, 2)))
    assert course(later).rated[1].before.dwz == 1655
    assert now(later) == (1700, 25)


def test_a_pinned_dwz_overrides_the_chain(won):
    club, id_ = duel(won, "2026-11-01", dwz=1600, index=20)
    assert now(clubs.pin(club, id_, "1")) == (1600, 21)


@pytest.mark.parametrize("told", [{}, {"dwz": 2063}, {"dwz": 2080}])
def test_the_uplift_comes_once(told):
    club, _ = duel(None, "2026-06-07", dwz=2063, index=14)
    assert now(club) == (2080, 16)  # as in the DSB's portal
    club, _ = duel(club, "2026-06-08", against=2080, **told)
    assert now(duel(club, "2026-09-01", against=2080, **told)[0]) == (2080, 18)


def test_a_stale_dwz_is_known_after_the_uplift_too():
    club, _ = duel(None, "2026-05-01", "1:0", dwz=1500, index=20)
    club, id_ = duel(club, "2026-09-01", dwz=1720)  # 0.64 · 1500 + 760
    assert course(club).events[id_].origin is Origin.CHAIN


def test_carried_games_add_up_to_a_first_dwz():
    club = Club()
    for day in range(1, 6):
        club, _ = duel(club, f"2026-10-0{day}", against=1500, dwz=None)
        assert (course(club).missing and course(club).missing.games) == (5 - day or None)
    assert (now(club), course(club).games) == ((1540, 1), 5)  # 1500 + 0.08 · 500


def test_unknown_is_not_none():
    club, _ = duel(None, "2026-10-01", against=1500)
    mia = course(club)
    assert (mia.now.known, mia.now.carried, mia.missing) == (False, (), None)
    assert "not known" in mia.problems[-1].en


def test_an_event_that_cannot_be_rated_says_why_and_blocks_nothing(won):
    club, bad = duel(won, "2026-10-10", "1:0", against=900)
    club, _ = duel(club, "2026-11-01", against=1620)
    assert "old scale" in str(club.ratings(TODAY).events[bad].error)
    assert now(club) == (1620, 22)
    assert any("Not rated" in text.en for text in course(club).problems)


def postponing(club, played, **fields):
    """Mia has beaten 1770 on that day, which its reader took as the end. One game is still owed."""
    players = Player("1", "Mia", dwz_unknown=True), Player("2", dwz=1770), Player("3", dwz=1500)
    games = Game("1", "2", "1:0", date=played), Game("1", "3")
    return clubs.add_event(club, Tournament(players, games, played, **fields))


def test_a_running_event_with_no_stated_end_comes_last(won):
    club, league = postponing(won, date(2026, 9, 1))
    club, coming = duel(club, "2027-05-01", against=1620)
    rated = club.ratings(TODAY).events
    assert list(rated)[1:] == [coming, league] and rated[league].end == TODAY
    assert now(club) == (1640, 23) and course(club).result(league).new == 1640
    assert "No end: today assumed." in rated[league].record()["problems"]


def test_the_next_event_does_not_start_from_a_running_one(won):
    club, _ = postponing(won, date(2026, 9, 1))
    assert (now(club)[0], course(club).next_entry().dwz) == (1640, 1620)


def test_it_takes_its_place_once_it_has_ended_or_been_rated(won):
    club, league = postponing(won, date(2026, 9, 1))
    stated = postponing(won, date(2026, 9, 1), plan=Plan(end_stated=True))[0]
    finished = clubs.edit_game(club, league, club.events[league].tournament.games[1], result="+:-")
    rated = clubs.set_official(club, course(club).person.id, league, Figure(1600), TODAY)
    for each in (stated, finished, rated):
        assert next(iter(each.ratings(TODAY).events.values())).end == date(2026, 9, 1)


def test_one_that_owes_a_game_since_may_keeps_the_old_rules_until_it_goes_on(won):
    club, league = postponing(won, date(2026, 5, 1))
    assert club.ratings(TODAY).events[league].end == date(2026, 5, 1)
    owed = club.events[league].tournament.games[1]
    club = clubs.edit_game(club, league, owed, date=date(2026, 12, 20))
    club = clubs.set_scale(club, league, dwz.Scale.OLD)
    result = course(club).result(league)
    # 0.64 · 1770 + 760 is 1893, against whom 1620 expects 0.167.
    assert (result.lines[0].rating, result.new) == (1893, 1643) and now(club)[0] == 1643


def test_an_unrated_event_changes_nothing(won):
    club, blitz = duel(won, "2026-11-01", "1:0", dwz=1900)
    club = clubs.edit_event(club, blitz, rated=False)
    assert (now(club), len(course(club).events)) == ((1620, 21), 2)


def test_an_event_from_before_june_leaves_the_starting_dwz_alone():
    club, _ = clubs.add_person(Club(), "Mia", Figure(1784, 21), born=1980)
    club, _ = duel(club, "2026-05-01", dwz=1500, index=18)
    club, _ = duel(club, "2026-10-01", against=1784)
    assert [step.before.dwz for step in course(club).rated] == [1500, 1784]
    assert now(club) == (1784, 22)


@pytest.mark.parametrize(
    ("typed", "uplifted", "today"),
    [
        (Figure(1724), True, (1724, 20)),
        (Figure(1506), False, (1724, 20)),  # 0.64 · 1506 + 760
        (Figure(1500), None, (1720, 20)),
        (Figure(1720), None, (1720, 20)),
        (Figure(1700, 19), None, (1848, 20)),
        (Figure(1050), None, (1432, 20)),
        (Figure(2200), None, (2200, 20)),
    ],
)
def test_a_dwz_typed_for_a_may_event_is_uplifted_once(typed, uplifted, today):
    club, may = duel(None, "2026-05-01", dwz=1500, index=18)
    club = clubs.set_official(club, course(club).person.id, may, typed, TODAY, uplifted)
    assert now(club) == today
    assert course(club).official.dwz == today[0]


@pytest.mark.parametrize("typed", [Figure(1724), Figure(1506), Figure(1724, 20), Figure(2200, 20)])
def test_nearness_does_not_decide_the_scale_of_a_typed_dwz(typed):
    club, may = duel(None, "2026-05-01", dwz=1500, index=18)
    with pytest.raises(InputError, match="uplifted already") as asked:
        clubs.set_official(club, course(club).person.id, may, typed, TODAY)
    assert asked.value.field == "uplifted"


def test_an_old_scale_figure_is_refused_after_the_uplift(won):
    with pytest.raises(InputError, match="old scale"):
        clubs.set_official(won, course(won).person.id, *won.events, Figure(950), TODAY)


def test_the_elo_list_in_force_at_the_start_holds():
    def five(club, opponent, result, start, end):
        players = (
            Player("0", "Mia", elo=1600, elo_k=40, dwz_unknown=True),
            *(Player(str(n), elo=opponent, dwz_unknown=True) for n in range(1, 6)),
        )
        games = tuple(Game("0", player.id, result) for player in players[1:])
        event = Tournament(players, games, end, start=start)
        return clubs.add_event(club, event, elo_rated=True)[0]

    club = five(Club(), 1800, "1:0", date(2026, 10, 16), date(2026, 10, 18))
    assert course(club).elo.elo == 1752
    both = five(club, 1700, "½:½", date(2026, 10, 31), date(2026, 11, 2))
    assert course(both).elo.elo == 1780
    assert course(both).entry(course(both).rated[1].event).elo.elo == 1600
    # From 1752, each draw costs 2.8.
    assert course(five(club, 1700, "½:½", date(2026, 11, 1), date(2026, 11, 2))).elo.elo == 1738


def test_the_calculator_opens_on_any_event_and_on_the_next(won):
    mia, (id_,) = course(won), won.events
    assert calculate(mia.entry(id_)).new == 1620
    assert (mia.next_entry().dwz, mia.next_entry().index, mia.next_entry().born) == (1620, 21, 1980)
    assert mia.next_entry(date(2026, 9, 1)).dwz == 1600


def test_the_official_figure_is_explained(won):
    mia, (id_,) = course(won).person.id, won.events
    assert course(won).difference(id_) is None
    club = clubs.set_official(won, mia, id_, Figure(1629), TODAY)
    club = clubs.set_sheet(club, mia, id_, Official(old=1610))
    assert [(p.cause.name, p.points) for p in course(club).difference(id_).parts] == [("START", 9)]


def odd(rng, player):
    """Every kind of player that the rules treat apart."""
    oddities = [
        {"dwz": None, "index": None, "elo": 1700},
        {"dwz": None, "index": None, "dwz_unknown": True},
        {"dwz": 2450, "elo": 2500},
        {"computer": True},
        {"non_member": True},
        {"index": None},
    ]
    return replace(player, **rng.choice(oddities)) if rng.random() < 0.2 else player


@pytest.mark.parametrize("seed", range(6))
def test_the_chain_gives_what_evaluating_each_event_gives(seed):
    rng, club = random.Random(seed), random_club.random_club(40, 14, 250, seed)
    for event in club.events.values():
        players = tuple(odd(rng, player) for player in event.tournament.players)
        games = event.tournament.games[: rng.choice([8, 20])]
        club = clubs.edit_event(club, event.id, players=players, games=games, match=seed == 5)
    club.ratings(random_club.TODAY)
    club = clubs.edit_game(club, "e0", club.events["e0"].tournament.games[0], result="-:+")
    ratings = club.ratings(random_club.TODAY)
    for rated in ratings.events.values():
        for id_, result in dwz.evaluate(rated.tournament).players.items():
            if not result.player.non_member and not result.player.computer:
                ours = ratings.course(id_).events[rated.event.id].ours
                assert (ours.dwz, ours.index) == (result.new, result.index)
                assert ours.dwz or not ours.known or ours.carried == result.carried
    anew = clubs.loads(clubs.dumps(club))
    assert anew.records(random_club.TODAY) == club.records(random_club.TODAY)
