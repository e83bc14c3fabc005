"""A few low ratings do not make a list an old one unasked."""

import json

import pytest

from pydwz.cli import main


@pytest.fixture
def simulate_from(tmp_path, capsys):
    def run(low, *more):
        rows = [f"P{n}, A;{1200 + 3 * n};1980" for n in range(30)]
        rows += [f"Tipp{n}, Tom;{dwz};1990" for n, dwz in enumerate(low)]
        (file := tmp_path / "club.csv").write_text("\n".join(["Name;DWZ;Geburtsjahr", *rows]))
        main(["simulate", "seasons=1", "--runs=1", "--json", "--from", str(file), *more])
        record = json.loads(capsys.readouterr().out)
        return record["scenario"], " ".join(record["problems"])

    return run


@pytest.mark.parametrize("low", [[175], [750], [175, 180, 190, 200, 950]])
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
    scenario, problems = simulate_from([175, 700, 800, 900, 1000])
    assert scenario["reform_after"] == 0
    assert "Tipp0, Tom (175)" in problems
