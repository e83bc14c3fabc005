"""The official cases with their inputs disturbed: the difference must name each disturbance."""

import json
import random
from dataclasses import replace
from datetime import date

import pytest

from pydwz import dwz, formats
from pydwz.calculator import OUTCOMES, Entry, OwnGame, calculate
from pydwz.cli import main
from pydwz.difference import (
    Cause,
    Official,
    OfficialGame,
    entry_of,
    explain_difference,
    explain_result,
)
from pydwz.formats.reading import PortalFigures
from pydwz.model import CarriedGame, Score
from pydwz.text import InputError
from tests.rules.official_cases import END, OLD_END, load, portal_cases, printed_example, scores_for
from tests.rules.test_engine import random_event

SCORES = {1: Score.WIN, 0.5: Score.DRAW, 0: Score.LOSS}


def games_of(opponents, scores):
    return tuple(OwnGame(r, score=SCORES[s]) for r, s in zip(opponents, scores, strict=True))


def sheet_of(entry):
    return tuple(OfficialGame(game.dwz, game.score) for game in entry.games)


def with_game(entry, place, **changes):
    games = list(entry.games)
    games[place] = replace(games[place], **changes)
    return replace(entry, games=tuple(games))


def causes(found):
    return [item.cause.name for item in found]


CASE = portal_cases()["P1"]
P1 = Entry(2080, 16, 1986, date(2026, 7, 19), games_of(CASE["opponents"], CASE["scores"]))
TOTALS = Official(2121, 17, 2080, None, 25, 4.344, 6, 7, 1987)
SHEET = replace(TOTALS, sheet=sheet_of(P1))
EXTRA = P1.with_game(OwnGame(1700, score=Score.DRAW))


@pytest.mark.parametrize("official", [Official(), Official(2121), TOTALS, SHEET])
def test_the_right_inputs_leave_nothing_to_explain(official):
    found = explain_difference(P1, official)
    assert (found.official, found.points, found.parts, found.guesses) == (2121, 0, (), ())


@pytest.mark.parametrize(
    ("entry", "with_sheet", "game", "with_totals"),
    [
        (replace(P1, dwz=2063), "START", None, "START"),
        (replace(P1, index=3), "INDEX", None, "INDEX"),
        (replace(P1, born=2010), "FACTOR", None, "FACTOR"),
        (with_game(P1, 3, dwz=1900), "OPPONENT", 3, "OPPONENTS"),
        (with_game(P1, 4, score=Score.DRAW), "RESULT", 4, "RESULT"),
        (with_game(P1, 2, score=Score.FORFEIT_WIN), "COUNTED", 2, "COUNTED"),
        (with_game(P1, 6, score=None), "COUNTED", 6, "COUNTED"),
        (with_game(P1, 0, dwz=None), "COUNTED", 0, "GAMES"),
        (replace(P1, games=P1.games[:2] + P1.games[3:]), "COUNTED", None, "GAMES"),
        (EXTRA, "NOT_COUNTED", 7, "NOT_COUNTED"),
    ],
)
def test_one_disturbance_is_one_part(entry, with_sheet, game, with_totals):
    points = 2121 - calculate(entry).new
    (part,) = explain_difference(entry, SHEET).parts
    assert (part.cause.name, part.game, part.points) == (with_sheet, game, points) and points
    (part,) = explain_difference(entry, TOTALS).parts
    assert (part.cause.name, part.points) == (with_totals, points)


def test_each_part_is_the_step_between_two_calculations():
    steps = [P1, with_game(P1, 4, score=Score.WIN)]
    steps += [with_game(steps[-1], 1, dwz=1800)]
    steps += [replace(steps[-1], index=5), replace(steps[-1], index=5, dwz=2063)]
    found = explain_difference(steps[-1], SHEET)
    assert causes(found.parts) == ["START", "INDEX", "OPPONENT", "RESULT"]
    assert [part.new for part in found.parts] == [calculate(e).new for e in steps[-2::-1]]
    assert (
        found.parts[0].text.de == "Die alte DWZ ist 2080 statt 2063: die Anhebung vom 8. Juni 2026."
    )


def test_the_order_of_the_games_and_a_missing_new_figure_do_not_matter():
    turned = replace(with_game(P1, 0, dwz=1850), games=with_game(P1, 0, dwz=1850).games[::-1])
    found = explain_difference(turned, Official(sheet=sheet_of(P1)))
    assert (found.official, found.given, [part.game for part in found.parts]) == (2121, False, [6])


def test_a_k_names_the_age_it_belongs_to_and_a_rest_is_named():
    found = explain_difference(replace(P1, born=2010), replace(SHEET, new=2130))
    assert "The age is over 25" in found.parts[0].text.en
    assert (found.unexplained.points, found.guesses) == (9, ())


@pytest.mark.parametrize(
    ("entry", "cause", "game", "value"),
    [
        (replace(P1, dwz=2063, index=15), Cause.UPLIFT, None, 2080),
        (replace(P1, dwz=2150), Cause.START, None, 2080),
        (replace(P1, index=4), Cause.INDEX, None, 11),
        (replace(P1, born=2010), Cause.AGE, None, 40),
        (EXTRA, Cause.NOT_COUNTED, 7, None),
        (with_game(P1, 6, score=Score.FORFEIT_WIN), Cause.COUNTED, 6, 1944),
        (with_game(P1, 4, score=Score.WIN), Cause.RESULT, None, None),
    ],
)
def test_the_new_figure_alone_gives_the_cause_among_the_guesses(entry, cause, game, value):
    found = explain_difference(entry, Official(2121))
    assert causes(found.parts) == ["UNEXPLAINED"] and found.parts[0].points == found.points
    guess = next(guess for guess in found.guesses if guess.cause is cause)
    assert (guess.game, guess.value) == (game, value and pytest.approx(value, abs=1))


def test_opponents_who_moved_on_and_a_newcomer_are_guessed():
    stale = replace(P1, games=tuple(replace(game, dwz=game.dwz - 60) for game in P1.games))
    guesses = {g.cause: g for g in explain_difference(stale, Official(2121)).guesses}
    assert guesses[Cause.OPPONENTS].value == pytest.approx(60, abs=5)
    guesses = explain_difference(with_game(P1, 0, dwz=None), Official(2121, 17, 2080)).guesses
    guess = next(guess for guess in guesses if guess.cause is Cause.COUNTED)
    assert guess.value == pytest.approx(1806, abs=30) and "START" not in causes(guesses)


@pytest.mark.parametrize("case", load("official_pre2026")["with_opponents"])
def test_an_old_event_entered_with_todays_date(case):
    games = games_of(case["opponents"], scores_for(case["W"], len(case["opponents"])))
    entry = Entry(max(case["dwz"], 1100), case["index"], 2026 - case["age"], END, games)
    entry = replace(entry, games=tuple(replace(g, dwz=max(g.dwz, 1100)) for g in games))
    sheet = sheet_of(replace(entry, games=games))
    found = explain_difference(
        entry, Official(case["Rn"], old=case["dwz"], sheet=sheet, end=OLD_END)
    )
    assert found.parts[0].cause is Cause.RULES and not found.unexplained
    if entry.games == games and entry.dwz == case["dwz"] and found.points:
        assert explain_difference(entry, Official(case["Rn"]), END).guesses[0].cause is Cause.RULES


def test_published_histories_are_explained_by_their_totals():
    rows = [row for history in load("official_pre2026")["histories"] for row in history["rows"]]
    for old, index, age, points, games, expected, new in rows:
        entry = Entry(1500, None, 2026 - age, OLD_END, games_of([1500], [1]))
        printed = PortalFigures(old, index, new, points=points, games=games, expected=expected)
        assert not explain_difference(entry, Official.printed(printed)).unexplained, printed


def test_only_the_outcome_tells_that_the_factor_is_an_e():
    games = games_of([1432, 1806, 1808, 1877, 1772], [1, 1, 1, 0, 0])
    found = explain_difference(Entry(1896, 21, 1980, END, games), Official(1886, factor=28))
    assert causes(found.parts) == ["RULES"]


def test_a_games_expectation_reveals_the_sonderwertung():
    entry = Entry(1887, 44, 1980, END, games_of([2082], [0]))
    sheet = (OfficialGame(2082, Score.LOSS, expected=0.0151067),)
    (part,) = explain_difference(entry, Official(old=1887, sheet=sheet)).parts
    assert part.text.en == "Game 1: the opponent counts at 2500, not 2082."
    logistic = tuple(
        replace(game, expected=round(1 / (1 + 10 ** ((game.rating - 2080) / 400)), 3))
        for game in SHEET.sheet
    )
    assert explain_difference(P1, replace(SHEET, sheet=logistic)).parts == ()


@pytest.mark.parametrize(
    ("chances", "total"),
    [("0.834 0.320", 1.154), ("0.829 0.319", 1.148)],
    ids=["normal", "logistic"],
)
def test_the_portals_score_sheet_as_pasted(chances, total):
    weak, strong = chances.split()
    found = formats.read(
        "Turnierende: 19.07.2026\nSpielberichtsbogen Ida Amsel / DWZ 2080\n"
        "Runde\tGegner\tDWZ\tErgebnis\tWe\n"
        f"1\tBuchfink, Ole\t1806\t1\t{weak}\n2\tDohle, Pia\t2212\t0\t{strong}\n"
        f"3\tElster, Jo\t1900\t+\t\nΣ\t\t\t2\t{total}\n"
    )
    official = Official.in_event(found.tournament, found.card, found.printed)
    assert (official.points, official.expected) == (2, total)
    entry = replace(P1, games=games_of([1806, 2150], [1, 0]))
    (part,) = explain_difference(entry, official).parts
    assert part.text.en == "Game 2: the opponent counts at 2212, not 2150."


def test_a_first_dwz():
    games = games_of([1500, 1400, 1500, 1600, 1450], [1, 0, 0.5, 0, 1])
    whole = Entry(end=END, games=games)
    official = Official(calculate(whole).new, 1, sheet=sheet_of(whole))
    short = explain_difference(replace(whole, games=games[:4]), official)
    assert (short.ours, short.points, causes(short.parts)) == (None, None, ["COUNTED"])
    assert causes(explain_difference(replace(whole, dwz=1300), official).parts) == ["START"]
    carried = Entry(end=END, games=games[1:], carried=(CarriedGame(1500, 1),))
    assert explain_difference(carried, official).parts == ()
    guesses = explain_difference(replace(carried, carried=()), Official(official.new)).guesses
    assert "carried game counts: 1 against about 1" in guesses[0].text.en


def test_a_whole_event_against_the_printed_example():
    case, event = printed_example()
    event = replace(event, players=tuple(replace(p, name=p.id) for p in event.players))
    printed = {id_: PortalFigures(new=new) for id_, new in case["portal_arithmetic"]["Rn"].items()}
    stale = replace(
        event,
        players=tuple(replace(p, dwz=p.dwz - 90) if p.id == "B" else p for p in event.players),
    )
    for id_, result in dwz.evaluate(stale).players.items():
        official = Official.in_event(event, id_, printed)
        found = explain_result(result, END, official)
        assert found.official == printed[id_].new
        assert not found.unexplained
        if any(line.opponent and line.opponent.id == "B" for line in result.lines):
            assert any("(B): the opponent counts at 2100" in part.text.en for part in found.parts)
        # L's fictitious draw is against other newcomers' start values, which no entry holds.
        assert calculate(entry_of(event, id_)).new == printed[id_].new or id_ == "L"


def test_a_sheet_that_shows_old_ratings_leaves_the_sonderwertung_standing():
    _, event = printed_example()
    for result in dwz.evaluate(event).players.values():
        sheet = tuple(
            OfficialGame(x.opponent.dwz or x.opponent.elo, x.score) for x in result.lines if x.game
        )
        if result.old:
            official = Official(result.new, games=result.games, sheet=sheet)
            assert explain_result(result, END, official).parts == ()


def random_entry(chance, end):
    scores = [*OUTCOMES * 4, Score.FORFEIT_WIN, None]
    games = tuple(
        OwnGame(
            chance.choice([None, *chance.sample(range(1100, 2300), 7)]), None, chance.choice(scores)
        )
        for _ in range(chance.randint(0, 11))
    )
    own = chance.choice([None, *chance.sample(range(1100, 2300), 4)])
    return Entry(own, own and chance.randint(1, 14), chance.randint(1995, 2016), end, games)


@pytest.mark.parametrize("seed", range(4))
def test_parts_add_up_whatever_is_known(seed):
    chance = random.Random(seed)
    for _ in range(60):
        ours, truth = (random_entry(chance, chance.choice([END, OLD_END])) for _ in "ab")
        right = calculate(truth)
        if right.new is None or not right.games:
            continue
        steps = right.follow_up
        figures = {
            "new_index": right.index,
            "old": right.old,
            "factor": steps and steps.value,
            "expected": steps and round(right.expected, 3),
            "points": right.points,
            "games": right.games,
            "average": right.average,
            "sheet": sheet_of(truth),
            "end": truth.end,
        }
        assert not explain_difference(ours, Official(right.new, **figures)).unexplained
        some = {name: value for name, value in figures.items() if chance.random() < 0.5}
        for official in (Official(right.new, **figures), Official(right.new, **some)):
            found = explain_difference(ours, official)
            if found.ours:
                assert sum(part.points for part in found.parts) == right.new - calculate(ours).new
        for guess in explain_difference(ours, Official(right.new)).guesses:
            if guess.cause is Cause.NOT_COUNTED:
                assert calculate(with_game(ours, guess.game, score=None)).new == right.new
            elif field := {Cause.START: "dwz", Cause.INDEX: "index"}.get(guess.cause):
                assert calculate(replace(ours, **{field: guess.value})).new == right.new


@pytest.mark.parametrize("end", [END, OLD_END])
def test_nobody_differs_from_himself_in_a_whole_event(end):
    for seed in range(6):
        for result in dwz.evaluate(random_event(seed, end)).players.values():
            found = explain_result(result, end, Official(result.new))
            assert (found.parts, found.official) == ((), result.new)


@pytest.mark.parametrize(
    ("field", "text"),
    [
        *(("new", "x"), ("factor", "0"), ("factor", "nan"), ("expected", "4,3,4")),
        *(
            ("points", "1,3"),
            ("points", "-1"),
            ("games", "501"),
            ("sheet", "1500x"),
            ("end", "May"),
        ),
    ],
)
def test_bad_figures_name_their_field(field, text):
    with pytest.raises(InputError) as refused:
        Official.typed({field: text})
    assert refused.value.field == field


def test_the_command(capsys):
    words = ["calc", "--dwz", "1600-20", "--end", "2026-12-01", "1750g", "--official", "1629-21"]
    main([*words, "--official-old", "1610", "--json"])
    official = json.loads(capsys.readouterr().out)["official"]
    assert (official["difference"], official["parts"][0]["name"]) == (9, "start")
    main(words)
    assert "Guess: The old DWZ is 1610" in capsys.readouterr().out
    main(["calc", "--dwz", "1600-20", "1750g", "--official", "1624"])  # 800/23 · 0.702
    assert "Guess: The rules from before 8 June 2026 apply." in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main(["calc", "--elo", "1600", "1700g", "--official", "1613"])
