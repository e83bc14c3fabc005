import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from pydwz.club.prizes import PrizeGroup
from pydwz.club.regulations import choices
from pydwz.club.standings import standings
from pydwz.forecast import Forecaster, forecast, individual
from pydwz.forecast.draws import generator
from pydwz.forecast.form import FORM, RATINGS_ONLY
from pydwz.forecast.individual import Individuals
from pydwz.forecast.prospect import ONLY_PAIRED
from pydwz.forecast.swiss_pairing import pair
from pydwz.model import Fixture, Game, Plan, Player, Tournament
from pydwz.text import InputError
from tests.club import random_events
from tests.forecast import real_swiss
from tests.forecast.made_up import END, RESULTS, running_swiss, swiss
from tests.forecast.real_leagues import ranked_probability_score


def boards_of(points, met=(), absent=(), had_bye=()):
    size = len(points)
    known = np.zeros((size, size), bool)
    for one, other in met:
        known[one, other] = known[other, one] = True
    present, free = (np.isin(np.arange(size), some)[None] for some in (absent, had_bye))
    boards, _, byes = pair(np.array([points]), ~present, free, lambda _, a, b: known[a, b])
    return sorted(map(tuple, boards.T.tolist())), byes.tolist()


def test_a_score_group_plays_its_upper_half_against_its_lower():
    assert boards_of([0] * 6) == ([(0, 3), (1, 4), (2, 5)], [])
    assert boards_of([2, 0] * 4) == ([(0, 4), (1, 5), (2, 6), (3, 7)], [])


def test_the_last_of_an_odd_group_plays_the_first_of_the_next():
    assert boards_of([2, 0, 2, 0, 2, 0]) == ([(0, 2), (3, 5), (4, 1)], [])


def test_the_bye_goes_to_the_last_who_is_there_and_has_had_none():
    assert boards_of([0] * 6, absent=[5], had_bye=[4]) == ([(0, 2), (1, 4)], [3])


def test_those_who_have_met_change_partners():
    assert boards_of([0] * 4, met=[(0, 2)])[0] == [(0, 3), (1, 2)]
    assert boards_of([4, 4, 2, 0], met=[(0, 1)])[0] == [(0, 2), (1, 3)]


def drawn_games(event, runs, model=RATINGS_ONLY):
    return Individuals(event, END).prospect(model, {}).games.draw(generator(1, 1), runs)


@pytest.mark.parametrize(("players", "played", "rounds"), [(16, 2, 7), (41, 0, 9), (100, 3, 9)])
def test_hardly_anybody_meets_twice_or_keeps_a_colour(players, played, rounds):
    event = running_swiss(players, played, rounds)
    seats = {player.id: seat for seat, player in enumerate(event.players)}
    earlier = [(seats[g.white], seats[g.black]) for g in event.games if g.black]
    drawn, rematches, uneven = drawn_games(event, 50), 0, 0
    for run in range(50):
        later = list(
            zip(drawn.first[drawn.run == run], drawn.second[drawn.run == run], strict=True)
        )
        assert len(later) == players // 2 * (rounds - played)
        met = Counter(map(frozenset, earlier + later))
        rematches += sum(met[frozenset(game)] > 1 for game in later)
        whites = Counter(white for white, _ in earlier + later)
        uneven += sum(abs(whites[seat] - rounds / 2) > 1.5 for seat in range(players))
    assert rematches < 0.01 * len(drawn.run) and uneven < 0.02 * 50 * players


@pytest.mark.parametrize("seed", range(40))
def test_a_run_is_ranked_as_the_table_ranks_its_games(seed, monkeypatch):
    chance = random.Random(seed)
    event = random_events.swiss(seed, chance.randint(9, 20), 3)
    games = [
        replace(g, result=None) if g.black and chance.random() < 0.1 else g for g in event.games
    ]
    games.append(Game("2", None, "½:-", 5))
    order = chance.sample(choices(standings(event, Plan("swiss")).kind), 4)
    points = chance.choice([None, (3, 1, 0), (3, 2, 1)])
    plan = Plan("swiss", order, rounds=6, game_points=points, bye_points=chance.choice([None, 0.5]))
    event = replace(event, games=tuple(games), plan=replace(plan, penalties={"1": 1}))
    seen, play = [], individual._Runs.play
    monkeypatch.setattr(
        individual._Runs, "play", lambda *given: seen.append(play(*given)) or seen[-1]
    )
    leaving = replace(FORM, swiss=replace(FORM.swiss, leaving=(0.1, 0.1)))
    prospect = Individuals(event, END).prospect(leaving, {})
    finish, ids = prospect.race.finish(generator(seed, 0), 5), [e.id for e in prospect.entrants]
    contest, results, rounds = seen[-1]
    for run in range(5):
        ends = iter(results[:, run])
        played = [g if g.result else replace(g, result=RESULTS[2 - next(ends)]) for g in games]
        for number, round_ in enumerate(rounds):
            played += [
                Game(ids[white % len(ids)], ids[black % len(ids)], RESULTS[2 - halves], 4 + number)
                for white, black, halves in zip(*round_, strict=True)
                if white // len(ids) == run
            ]
        later = contest.parts[-1]
        byes = (later.listed & ~later.stayed_away & ~later.played)[..., run]
        played += [
            Game(ids[own], None, "+:-", 4 + slot) for slot, own in np.argwhere(byes).tolist()
        ]
        rows = {row.player.id: row for row in standings(replace(event, games=tuple(played))).rows}
        assert [2 * rows[id_].points for id_ in ids] == finish.points[:, run].tolist()
        places = [rows[ids[entrant]].place for entrant in finish.order[run]]
        assert places == sorted(places)


@pytest.mark.parametrize("seed", range(25))
def test_every_place_is_taken_once_and_lies_within_reach(seed):
    chance = random.Random(seed)
    played = chance.randint(0, 4)
    event = running_swiss(chance.randint(2, 30), played, played + chance.randint(1, 5), seed)
    if seed % 5 == 0:
        event = replace(event, games=tuple(replace(game, round=None) for game in event.games))
    if seed % 4 == 0:
        event = replace(event, plan=replace(event.plan, annulled=("P1",), withdrawn=("P2",)))
    result = forecast(event, runs=300, groups=[PrizeGroup(prizes=1)])
    assert result.further_rounds == event.plan.rounds - played or seed % 5 == 0
    places = np.array([placing.places for placing in result.placings])
    assert places.sum(axis=0) == pytest.approx(1) and places.sum(axis=1) == pytest.approx(1)
    for placing in result.placings:
        assert sum(placing.places[placing.best - 1 : placing.worst]) == pytest.approx(1)
        assert result.prizes[0].chances[placing.id].value == pytest.approx(placing.places[0])
        assert placing.points <= placing.final_points[0] <= placing.final_points[2]
    assert result.is_open and ONLY_PAIRED not in result.problems and str(result)


def gains(event, **options):
    placings = forecast(event, runs=2000, **options).placings
    return {placing.id: placing.expected_points - placing.points for placing in placings}


def test_every_further_game_gives_a_point_and_moves_the_new_dwz():
    event = running_swiss(20, 3, 7)
    assert sum(gains(event, model=RATINGS_ONLY).values()) == pytest.approx(4 * 10)
    assert all(low < high for low, _, high in forecast(event, runs=300).new.values())


def test_a_swiss_of_double_rounds_plays_each_pairing_twice():
    event = running_swiss(12, 2, 5)
    returns = (replace(g, white=g.black, black=g.white, leg=2) for g in event.games)
    event = replace(event, games=(*event.games, *returns))
    assert sum(gains(event, model=RATINGS_ONLY).values()) == pytest.approx(3 * 6 * 2)


def test_the_withdrawn_earn_nothing_and_a_bye_on_request_its_half_point():
    event = running_swiss(20, 3, 4)
    games = (*event.games, Game("P2", None, "½:-", 4))
    found = gains(replace(event, games=games, plan=replace(event.plan, withdrawn=("P1",))))
    assert (found["P1"], found["P2"]) == (0, 0.5)


def without(event, player, round_):
    return replace(
        event,
        games=tuple(
            g for g in event.games if g.round != round_ or player not in (g.white, g.black)
        ),
    )


def test_one_who_missed_the_latest_round_has_probably_left_and_is_named():
    event = without(running_swiss(20, 3, 7), "P1", 3)
    assert 0 < gains(event)["P1"] < 0.4
    assert any(
        "left" in str(each) and "P1" in str(each) for each in forecast(event, runs=1).problems
    )
    for player in ("P3", "P4", "P5", "P6"):
        event = without(event, player, 2)
    assert gains(event)["P1"] > 0.6


def test_a_round_that_is_entered_in_part_is_paired_for_the_others():
    event = running_swiss(20, 4, 5)
    event = replace(event, games=event.games[:32])
    assert sum(gains(event, model=RATINGS_ONLY).values()) == pytest.approx(8 + 10)
    assert "Round 4 is entered only in part" in str(forecast(event, runs=1).problems[-1])


def test_a_fixed_game_counts_for_the_later_rounds():
    event = replace(swiss(20, 3), plan=Plan("swiss", rounds=5))
    game = event.games[-1]
    won, lost = (
        gains(event, fixed={Fixture(game.white, game.black, 3): end})[game.white]
        for end in ("win", "loss")
    )
    assert 0.5 < won - lost < 1


def test_an_unrated_player_starts_below_the_field():
    people = (*(Player(str(n), dwz=1800) for n in range(9)), Player("new"))
    event = Tournament(people, end=END, plan=Plan("swiss", rounds=3))
    assert forecast(event, runs=2000).placings[-1].id == "new"


def test_steps_end_where_one_call_does():
    event = running_swiss(200, 3, 9)
    forecaster = Forecaster(event, runs=700)
    assert forecaster.result().runs < 700
    while not forecaster.done:
        forecaster.advance()
    assert forecaster.result().placings == forecast(event, runs=700).placings


def test_a_wrong_number_of_rounds_is_named():
    with pytest.raises(InputError, match="rounds"):
        forecast(running_swiss(20, 3, 500))
    assert "given as 2" in str(forecast(running_swiss(20, 3, 2)).problems[-1])


@pytest.mark.skipif(not real_swiss.SAMPLE.exists(), reason="the real events are not here")
def test_real_events_are_forecast_better_than_by_random_pairings():
    scores = []
    for event in real_swiss.events():
        so_far, truth = real_swiss.cut(event, 3)
        chances = {p.id: p.places for p in forecast(so_far, runs=1000).placings}
        scores.append(ranked_probability_score(chances, truth))
    assert np.mean(scores) <= 0.073


def test_one_player_alone_has_no_rounds_to_come():
    event = running_swiss(2, played=0, rounds=3)
    alone = replace(event, plan=replace(event.plan, annulled=[event.players[0].id]))
    assert not forecast(alone, runs=10).is_open
