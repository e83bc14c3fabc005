"""Swiss-Manager's TUNX family."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import event_files as files
import pytest
from swissmanager_files import CODES, tunx

from pydwz import formats
from pydwz.formats import settle
from pydwz.model import Fixture, Game, Player, Tournament
from pydwz.text import InputError

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are absent")
EVENT = files.swiss()


@needs_samples
@pytest.mark.parametrize(
    ("name", "players", "played"),
    [("swiss.tunx", 25, 84), ("round-robin.turx", 9, 32), ("unfinished.tunx", 29, 50)],
)
def test_real_files(name, players, played):
    found = formats.read_files(SAMPLES / name)
    event = found.tournament
    assert (len(event.players), sum(game.played for game in event.games)) == (players, played)
    assert found.problems == ()
    if name == "swiss.tunx":
        first, game = event.players[0], event.games[0]
        assert (event.end, first.elo, first.rating) == (date(2026, 4, 2), 2306, 2289)
        assert (game.white, game.black, game.result) == ("1", "13", "½:½")


@pytest.mark.parametrize("seed", range(6))
def test_the_event_comes_back_and_the_national_rating_waits_for_a_word(seed):
    event = files.pending(files.swiss(8 + seed, 4, seed), from_round=3 + seed)
    read = formats.read(tunx(event)).tournament
    assert (files.outcomes(read), read.name, read.end) == (
        files.outcomes(event),
        event.name,
        event.end,
    )
    assert all(player.dwz_unknown for player in read.players)
    assert [(p.dwz, p.born) for p in settle.rating_as_dwz(read).players] == [
        (p.dwz, p.born) for p in event.players
    ]


def test_an_unexplained_result_is_named_and_not_rated():
    found = formats.read(tunx(EVENT, CODES | {"½:½": 15}))
    draws = [game for game in EVENT.games if game.result == "½:½"]
    assert sum(game.result is None for game in found.tournament.games) == len(draws) > 0
    assert ["code 15" in str(problem) for problem in found.problems] == [True] * len(draws)


def test_a_team_file_has_teams_and_boards():
    clubs = ("Ulm", "Ulm", "Aalen", "Aalen")
    players = tuple(Player(str(n), files.name(n), club=c, team=c) for n, c in enumerate(clubs, 1))
    games = Game("4", "2", "½:½", 1), Game("1", "3", "1:0", 1)
    read = formats.read(tunx(Tournament(players, games, files.END))).tournament
    assert {fixture: [g.board for g in games] for fixture, games in read.boards().items()} == {
        Fixture("Ulm", "Aalen", 1, files.END): [2, 1]
    }


@pytest.mark.parametrize("cut", [slice(-1), slice(2000), slice(20)])
def test_a_cut_file_names_the_export_to_use(cut):
    with pytest.raises(InputError, match=r"incomplete.*TRF"):
        formats.read(tunx(EVENT)[cut])


def test_nobody_plays_twice_in_a_round():
    with pytest.raises(InputError, match="Müller, Mia is paired twice in round 1"):
        games = Game("1", "2", "1:0", 1), Game("3", "1", "1:0", 1)
        formats.read(tunx(replace(EVENT, games=games)))
