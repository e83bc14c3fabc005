"""Plays a league's open matches: whole for its table, and board by board for the new ratings."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pydwz.dwz.arrays import NOBODY, Bools, Ints
from pydwz.forecast.draws import Boards, MatchDraws, pick_by
from pydwz.forecast.form import FormModel
from pydwz.forecast.line_ups import TeamStrengths
from pydwz.forecast.open_matches import OpenMatches, over_line_ups
from pydwz.forecast.places import Finish, Results, Season
from pydwz.forecast.prospect import DrawnGames, Race
from pydwz.game_model import GAMES
from pydwz.model import TieBreak

_BY_BOARDS = TieBreak.BERLIN, TieBreak.BERLIN_OVERALL


@dataclass(frozen=True)
class LeagueTables:
    season: Season
    draws: MatchDraws
    matches: OpenMatches
    teams: TeamStrengths
    model: FormModel

    def race(self, possible: Bools) -> Race:
        season = self.season
        any_end = season.played(possible.argmax(axis=0).astype(np.int8)[:, None])
        applied = season.applied(season.contest(any_end))
        return Race(self._finish, season.slots, applied, *season.reach(possible))

    def _finish(self, random: np.random.Generator, runs: int) -> Finish:
        season, results = self.season, self.draws.draw(random, runs)
        early = next((n for n, t in enumerate(season.tie_breaks) if t in _BY_BOARDS), None)
        points, ranking = season.ranked(season.contest(season.played(results)), early)
        order = ranking.order
        runs_left, places = ranking.tied_runs()
        if early is not None and len(runs_left):
            # Only the few runs that come down to the Berliner Wertung need their boards.
            results = results.take(runs_left, axis=1)
            played = season.played(results, self._berlin(random, results, places))
            _, ranking = season.ranked(season.contest(played))
            ranking.draw_lots(random)
            order[runs_left] = ranking.order
        else:
            ranking.draw_lots(random)
        return Finish(points, order)

    @cached_property
    def _boards(self) -> Boards:
        chances = self.matches.boards(self.teams, self.model, np.zeros(1))
        return Boards(over_line_ups(np.array(list(chances)))[..., 0])

    def _berlin(self, random: np.random.Generator, results: Results, shared: Ints) -> Ints:
        """Sides × matches × runs, for those that matter to the teams' `shared` places."""
        home, away = shared[self.matches.teams]
        if TieBreak.BERLIN_OVERALL in self.season.tie_breaks:
            matters = (home > 0) | (away > 0)
        else:
            matters = (home > 0) & (home == away)
        match, run = matters.nonzero()
        weights = self.matches.berlin[match].T
        halves = self._boards.adding_up_to(random, match, results[match, run])
        berlin = np.zeros((2, *results.shape), np.int32)
        berlin[:, match, run] = (np.stack((halves, 2 - halves)) * weights).sum(axis=1)
        return berlin


@dataclass(frozen=True)
class LeagueGames:
    """A match ends with one of the results × matches that are `allowed`.

    `fielded(random, runs)` draws the seats, as sides × matches × boards × runs.
    """

    matches: OpenMatches
    teams: TeamStrengths
    model: FormModel
    allowed: Bools
    fielded: Callable[[np.random.Generator, int], Ints]

    def draw(self, random: np.random.Generator, runs: int) -> DrawnGames:
        matches, players, seats = self.matches, self.teams.players, self.fielded(random, runs)
        luck = random.standard_normal((len(players.mean), runs))
        # One more row, for the seat NOBODY.
        drawn = np.vstack((players.mean[:, None] + players.spread[:, None] * luck, np.zeros(runs)))
        expected = matches.strengths(self.teams)[..., None]
        home, away = np.where(seats == NOBODY, expected, drawn[seats, np.arange(runs)])
        half = self.model.home * matches.at_home[:, None, None] / 2
        chances = GAMES.chances(home + half, away - half, matches.colours[..., None])
        chances[:, ~matches.is_open] = np.array([1, 0, 0])[:, None, None]
        halves = pick_by(random, chances)
        if (fixed := ~self.allowed.all(axis=0)).any():
            size = matches.is_open.shape[1]
            boards = Boards(chances[:, fixed].transpose(2, 0, 1, 3).reshape(size, 3, -1))
            totals = boards.total_among(random, self.allowed[:, fixed].repeat(runs, axis=1))
            given = boards.adding_up_to(random, np.arange(len(totals)), totals)
            halves[fixed] = given.reshape(size, -1, runs).transpose(1, 0, 2)
        first, second = seats[:, matches.is_open].reshape(2, -1)
        run = np.arange(len(first)) % runs
        return DrawnGames(run, first, second, halves[matches.is_open].ravel())
