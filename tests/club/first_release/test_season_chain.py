"""A season in the club's chain. Draws against equals leave a rating alone, so sums are plain."""

from dataclasses import replace
from datetime import date

import pytest

from pydwz.club.storage.first_release import from_season
from pydwz.club.storage.season import Career, Event, Figure, Season
from pydwz.dwz import OldScaleError
from pydwz.notation.games import read_games
from pydwz.notation.link import from_link
from pydwz.text import InputError

TODAY = date(2027, 1, 2)


def event(end, games, **official):
    return Event(date.fromisoformat(end), read_games(games), official=Figure(**official))


def career(dwz, *events, old_scale=False, **keys):
    return Career("Mia", from_link({"dwz": dwz, "born": "1980"} | keys), old_scale, events)


def course(player, today=TODAY):
    (only,) = from_season(Season((player,))).ratings(today).courses()
    return only


def steps(player, today=TODAY):
    return [step for step in course(player, today).steps if step.event or step.is_uplift]


def figures(player, today=TODAY):
    return [step.after[:2] for step in steps(player, today)]


def elos(player):
    whole = course(player)
    return [whole.elo_result(id_) for id_ in whole.events]


def test_each_event_starts_from_the_one_before_in_the_order_of_dates():
    player = career("1600-20", event("2026-12-09", "1620v"), event("2026-12-01", "1750g"))
    assert figures(player) == [(1620, 21), (1606, 22)]  # K 28 and half a point short


def test_an_unknown_index_stays_unknown():
    assert figures(career("1600", event("2026-12-01", "1750g"))) == [(1620, None)]


def test_the_uplift_comes_once_where_the_chain_crosses_it():
    events = (
        event("2026-06-07", "2063r"),
        event("2026-06-08", "2080r"),
        event("2026-09-01", "2080r"),
    )
    player = career("2063-14", *events, old_scale=True)
    # 2063-15 became 2080-16 in the DSB's portal.
    assert figures(player) == [(2063, 15), (2080, 16), (2080, 17), (2080, 18)]
    assert [step.is_uplift for step in steps(player)] == [False, True, False, False]


def test_the_uplift_at_either_end_of_the_chain():
    assert figures(career("900-3", old_scale=True)) == [(1300, 4)]
    assert figures(career("900-3", old_scale=True), date(2026, 6, 7)) == []
    late = event("2026-07-01", "1300r")
    assert figures(career("900-3", late, old_scale=True)) == [(1300, 4), (1300, 5)]
    assert figures(career("1300-4", late)) == [(1300, 5)]


def test_a_first_dwz_is_uplifted_only_if_it_is_older_than_the_uplift():
    assert figures(career("", event("2026-05-01", "1500r " * 5))) == [(1500, 1), (1720, 2)]
    events = event("2026-05-01", "1500r " * 3), event("2026-07-01", "1500r " * 2)
    assert figures(career("", *events)) == [(None, None), (1662, 1)]  # 3 × 1720: 1633 + 0.08 · 367


@pytest.mark.parametrize(("end", "dwz"), [("2028-07-01", 1540), ("2028-07-02", None)])
def test_carried_games_expire_after_two_years(end, dwz):
    last = steps(career("", event("2026-07-01", "1500r " * 3), event(end, "1500r " * 2)))[-1]
    assert (last.after.dwz, len(last.after.carried)) == (dwz, 0 if dwz else 2)


def test_an_official_figure_replaces_ours_and_ours_is_kept_beside_it():
    player = career("1600-20", event("2026-12-01", "1750g", dwz=1622), event("2026-12-09", "1622r"))
    assert figures(player) == [(1622, 21), (1622, 22)]
    assert steps(player)[0].ours.dwz == 1620


def test_an_official_figure_before_the_uplift_is_uplifted_and_the_uplifts_own_is_not():
    player = career("2000-14", event("2026-05-01", "2000r", dwz=2063), old_scale=True)
    assert figures(player) == [(2063, 15), (2080, 16)]
    assert course(replace(player, official_uplift=Figure(2081, 17))).now[:2] == (2081, 17)


def test_an_official_first_dwz_uses_up_the_carried_games():
    (step,) = steps(career("", event("2026-07-01", "1500r og", dwz=1400)))
    assert (step.after.dwz, step.after.index, step.after.carried) == (1400, 1, ())


def test_an_event_that_fails_is_named_and_the_chain_goes_on():
    events = (
        event("2026-07-01", "900g"),
        event("2026-08-01", "1600r"),
        event("2026-09-01", "1600r", dwz=1650, index=23),
        event("2026-10-01", "1650r"),
    )
    whole = course(career("1600-20", *events))
    assert "old scale" in str(whole.problems[0])
    assert whole.now[:2] == (1650, 24)


def test_an_official_figure_for_an_event_that_fails_counts_in_the_index():
    assert figures(career("1600-5", event("2026-07-01", "900g", dwz=1603))) == [(1603, 6)]


def test_a_master_does_not_start_each_event_from_his_first_elo():
    events = event("2025-03-01", "2300/2300v " * 5), event("2025-06-01", "2300/2300r")
    first, second, _ = figures(career("2500-30", *events, old_scale=True, elo="2520"))
    assert second[0] < first[0] < 2500


def test_a_new_scale_start_is_never_uplifted_again():
    assert course(career("1784-21", event("2026-05-01", "1600r"))).now[:2] == (1784, 21)


def test_old_scale_figures_are_refused_after_the_uplift():
    with pytest.raises(OldScaleError):
        career("900")
    with pytest.raises(OldScaleError):
        event("2026-07-01", "", dwz=900)


def test_elo_is_rated_by_the_month():
    # Each draw brings 2.8. One by one that would round to 9; the month's sum rounds to 8.
    events = [event(f"2026-12-0{day}", "o/1700r") for day in (1, 2, 3)]
    player = career("", *events, event("2027-01-01", "o/1608g"), elo="1600", k="20")
    assert elos(player)[-1].old == 1608
    assert (course(player).elo.elo, course(player).now.dwz) == (1618, None)


def test_k_remembers_a_peak_and_counts_the_games():
    events = event("2026-10-01", "o/2400v"), event("2026-11-01", "o/2395v")
    assert [record.k for record in elos(career("", *events, elo="2400"))] == [10, 10]
    assert [record.k for record in elos(career("", *events, elo="2000", played="29"))] == [40, 20]


def test_names_are_unique():
    with pytest.raises(InputError, match="taken"):
        Season((career("1600"), career("1700")))
