"""A list is an old one if its file or the user says so, however many ratings are low."""

import json

import pytest

from pydwz.cli import main
from pydwz.formats import Source, parse
from pydwz.sim.model.player_lists import roster_of


@pytest.fixture
def simulate_from(tmp_path, capsys):
    def run(low, *more, week=""):
        rows = [f"P{n}, A;{1200 + 3 * n};1980" for n in range(30)]
        rows += [f"Tipp{n}, Tom;{dwz};1990" for n, dwz in enumerate(low)]
        lines = ["Name;DWZ;Geburtsjahr", *rows]
        if week:
            lines = [f"{lines[0]};Letzte-Auswertung", *(f"{row};{week}" for row in rows)]
        (file := tmp_path / "club.csv").write_text("\n".join(lines))
        main(["simulate", "seasons=1", "--runs=1", "--json", "--from", str(file), *more])
        record = json.loads(capsys.readouterr().out)
        return record["scenario"], " ".join(record["problems"])

    return run


@pytest.mark.parametrize("low", [[175], [750], [175, 180, 190, 200, 950], [700, 800, 900, 1000]])
def test_the_row_is_named_and_the_scale_asked(simulate_from, capsys, low):
    with pytest.raises(SystemExit):
        simulate_from(low)
    asked = capsys.readouterr().err
    assert f"Tipp0, Tom ({low[0]})" in asked
    assert "--answer scale=new" in asked and "--answer scale=old" in asked


def test_a_mistyped_rating_counts_as_none(simulate_from):
    scenario, problems = simulate_from([175], "--answer=scale=new")
    assert (scenario["players"], scenario["reform_after"]) == (31, None)
    assert "Tipp0, Tom (175)" in problems and "1 player with no DWZ" in problems


def test_an_old_list_is_uplifted(simulate_from):
    assert simulate_from([750], "--answer=scale=old")[0]["reform_after"] == 0
    scenario, problems = simulate_from([175, 700, 800, 900, 1000], "--answer=scale=old")
    assert scenario["reform_after"] == 0
    assert "Tipp0, Tom (175)" in problems
    scenario, problems = simulate_from([], "--answer=scale=old")
    assert scenario["reform_after"] == 0 and "from before the uplift" in problems


@pytest.mark.parametrize("low", [[], [750], [700, 800, 900, 1000]])
@pytest.mark.parametrize(("week", "reform"), [("202615", 0), ("202640", None)])
def test_the_weeks_of_evaluation_state_the_scale(simulate_from, low, week, reform):
    scenario, problems = simulate_from(low, week=week)
    assert scenario["reform_after"] == reform
    assert ("Tipp0, Tom" in problems) == bool(low)


def test_of_two_lists_only_the_old_one_is_uplifted():
    def listed(prefix, week):
        rows = "".join(f"{prefix}{n}, A;1400;1980;{week}\n" for n in range(10))
        return Source(f"{prefix}.csv", f"Name;DWZ;Geburtsjahr;Letzte-Auswertung\n{rows}".encode())

    roster = roster_of(parse([listed("P", 202615), listed("Q", 202640)]), 2027)
    # Anhang 4: 0.64 × 1400 + 760.
    assert roster.spread_over(20)[0].tolist() == [1400] * 10 + [1656] * 10
    assert not roster.old_scale and "uplifted: 10" in roster.notes[-1].en


def test_a_typo_is_not_given_as_the_reason_why_a_dated_list_is_old(simulate_from):
    _, problems = simulate_from([175], week="202540")
    assert "The list is from before the uplift." in problems and "Tipp0, Tom (175)" in problems
    assert "below 1100" not in problems
