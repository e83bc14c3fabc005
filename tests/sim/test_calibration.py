"""The calibration against scipy, against real games, and its margin against repetition."""

import csv
import gzip
import json
from pathlib import Path

import numpy as np
import pytest
from scipy import optimize, stats

from pydwz.cli import main
from pydwz.model import Game, Player, Tournament
from pydwz.sim import Scenario, simulate, simulation
from pydwz.sim.real_games import calibrate

pytestmark = pytest.mark.filterwarnings("error")
LEAGUES = Path(__file__).parents[3] / "shared/samples/leagues.csv.gz"
NORMAL = stats.norm(scale=200 * 2**0.5)


def by_scipy(gap, score):
    def loss(c):
        return -(score * NORMAL.logcdf(c * gap) + (1 - score) * NORMAL.logsf(c * gap)).sum()

    return optimize.minimize_scalar(loss, bounds=(0, 3), options={"xatol": 1e-7}).x


def event(seed, factor, players, games, error=0):
    chance = np.random.default_rng(seed)
    rating = chance.integers(1300, 2100, players)
    strength = factor * rating + chance.normal(0, error, players)
    white = chance.integers(players, size=games)
    black = (white + chance.integers(1, players, games)) % players
    won = chance.random(games) < NORMAL.cdf(strength[white] - strength[black])
    tournament = Tournament(
        tuple(Player(str(n), dwz=int(dwz)) for n, dwz in enumerate(rating)),
        tuple(
            Game(str(w), str(b), "1:0" if s else "0:1")
            for w, b, s in zip(white, black, won, strict=True)
        ),
    )
    return tournament, rating[white] - rating[black], won * 1.0


@pytest.mark.parametrize("factor", [0.5, 1, 1.4])
def test_real_games_against_scipy(factor):
    tournament, gap, score = event(1, factor, 100, 600)
    found = calibrate([tournament])
    assert found.factor == pytest.approx(by_scipy(gap, score), abs=5e-4)
    assert sum(band.games for band in found.bands) == 600
    assert found.bands[-1].expected == pytest.approx(NORMAL.cdf(abs(gap[abs(gap) >= 600])).mean())


def test_simulated_games_against_scipy(monkeypatch):
    fields, rate = [], simulation.rate

    def watched(field, *rest):
        both = field.rated & field.rated[field.opponent]
        fields.append(((field.rating - field.rating[field.opponent])[both], field.halves[both] / 2))
        return rate(field, *rest)

    monkeypatch.setattr(simulation, "rate", watched)
    result = simulate(Scenario(players=400, gap=350, warmup=3, seasons=2), 1)
    gap, score = np.concatenate(fields[-2:], axis=1)
    assert result.seasons["calibration"][0, -1] == pytest.approx(by_scipy(gap, score), abs=0.005)
    assert result.seasons["median"][0, -1] == np.median(result.final_field.rating)


def test_the_margin_holds_when_misrated_players_play_often():
    found = [calibrate([event(seed, 1, 40, 800, error=150)[0]]) for seed in range(100)]
    truth = np.mean([each.factor for each in found])
    assert np.mean([abs(each.factor - truth) < each.margin for each in found]) >= 0.88


def test_no_games_give_no_figure():
    assert "measure nothing" in calibrate([]).sentence.en


@pytest.mark.skipif(not LEAGUES.exists(), reason="needs the sample of league games")
@pytest.mark.parametrize(("undone", "expected"), [(False, 1.04), (True, 0.71)])
def test_belgian_leagues(undone, expected):
    def player(id_, name, dwz):
        old = round((int(dwz) - 760) / 0.64) if undone and int(dwz) <= 2110 else int(dwz)
        return Player(id_, name, old)

    with gzip.open(LEAGUES, "rt", encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter=";"))[1:]
    found = calibrate(
        Tournament((player("w", *row[5:7]), player("b", *row[7:9])), (Game("w", "b", row[9]),))
        for row in rows
    )
    assert found.factor == pytest.approx(expected, abs=0.02)
    assert found.left_out == {"unplayed": 382}


def test_the_command(capsys, tmp_path):
    tournament, gap, score = event(2, 0.5, 300, 300)
    dwz = {p.id: p.dwz for p in tournament.players}
    rows = [
        f"{n};Weiss{n}, A;{dwz[g.white]};Schwarz{n}, B;{dwz[g.black]};{g.result}"
        for n, g in enumerate(tournament.games, 1)
    ]
    (file := tmp_path / "games.csv").write_text(
        "\n".join(["Brett;Weiß;DWZ;Schwarz;DWZ;Ergebnis", *rows]), "utf-8"
    )
    main(["calibrate", str(file), "--json"])
    assert json.loads(capsys.readouterr().out)["factor"] == pytest.approx(
        by_scipy(gap, score), abs=5e-4
    )
    main(["calibrate", str(file)])
    assert "The gaps are too wide" in capsys.readouterr().out
