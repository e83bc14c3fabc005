"""The rest of an event of individual players."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

import numpy as np

from pydwz.club.owed import owed
from pydwz.club.standings import encounters_of, schedules_of, standings, starting_rating
from pydwz.club.tie_breaks import Contest, Encounter
from pydwz.dwz.arrays import Ints
from pydwz.forecast.draws import GameDraws, game_chances, generator
from pydwz.forecast.form import Form, FormModel, Played, estimate
from pydwz.forecast.open_matches import Fixed, impossible, number_of
from pydwz.forecast.places import Finish, Results, Season, Stakes
from pydwz.forecast.prospect import (
    DrawnGames,
    Entrant,
    OpenContest,
    OpenGames,
    Prospect,
    Race,
    check_entrants,
    check_open,
    reach_of,
)
from pydwz.forecast.strengths import Strengths, colour_of, strengths
from pydwz.forecast.swiss import LaterRounds, Round, rounds_to_pair
from pydwz.model import Fixture, Game, Score, System, Tournament

_WISHES: dict[str | float, int] = {"loss": 0, "draw": 1, "win": 2, 0: 0, 0.5: 1, 1: 2}


def in_form(event: Tournament, system: System, rated: Strengths, model: FormModel) -> Form:
    """The strengths of an event's players after its games so far."""
    ratings, stretch = rated.ratings, model.stretch
    if system is System.SWISS:
        stretch = model.swiss.stretch
        field = (ratings[rated.rated] if rated.rated.any() else ratings).mean()
        ratings = np.where(rated.rated, ratings, field - model.swiss.unrated_below)
    stretched = ratings + (stretch - 1) * (ratings - ratings.mean())
    games = [game for game in event.games if game.played]
    halves = [score.halves for game in games if (score := game.scores[0])]
    played = Played(
        _sides(games, rated.seats),
        np.array(halves, np.intp),
        _colours(games),
        np.empty((2, 0), np.intp),
    )
    form, _ = estimate(stretched, rated.spreads(model), np.empty(0), played)
    return Form(stretched + form.mean, form.spread)


class Individuals:
    """An event of players, with what a round robin still owes and a Swiss has yet to pair."""

    def __init__(self, event: Tournament, end: date) -> None:
        check_entrants(len(event.players))
        self.table, self._event, due = standings(event), event, owed(event)
        self._rows = [row for row in self.table.rows if row.place]
        self._unpaired = rounds_to_pair(due) if len(self._rows) > 1 else range(0)
        self.rated = strengths(event, end)
        if self._unpaired:
            seats = self.rated.seats
            self._rows.sort(key=lambda r: (-(starting_rating(r.player) or 0), seats[r.player.id]))
        self._numbers = {row.player.id: number for number, row in enumerate(self._rows)}
        self._problems = list(self.rated.problems)

        taking_part = {None, *self._numbers}
        games = [game for game in event.games if {game.white, game.black} <= taking_part]
        self._finished = [game for game in games if game.result]
        self._open = [game for game in games if game.white and game.black and not game.result]
        self._listed = len(self._open)
        check_open(self._listed + due.unlisted_count)
        colours = not any(game.colours_unknown for game in games)
        for white, black, known in due.unlisted():
            self._open.append(Game(white, black, colours_unknown=not (known and colours)))
        if not self._unpaired:
            self._problems += reach_of(due)

    def prospect(self, model: FormModel, fixed: Fixed) -> Prospect:
        fixtures = [Fixture(g.white or "", g.black or "", g.round, g.date) for g in self._open]
        decided = {}
        for fixture, wish in fixed.items():
            if wish not in _WISHES:
                raise impossible(fixture, wish)
            decided[number_of(fixture, fixtures)] = _WISHES[wish]
        system = self.table.kind.system
        entrants = tuple(
            Entrant(row.player.id, row.player.label, row.place or 0, row.points)
            for row in self._rows
            if system is not System.CUP
        )
        if not (self._open or self._unpaired):
            return Prospect(entrants, (), None, tuple(self._problems))

        seats = np.array([self.rated.seats[id_] for id_ in self._numbers], np.intp)
        everybody = in_form(self._event, system, self.rated, model)
        players = Form(everybody.mean[seats], everybody.spread[seats])
        sides, colours = _sides(self._open, self._numbers), _colours(self._open)
        chances = game_chances(players, sides, colours)
        for game, halves in decided.items():
            chances[:, game] = np.arange(3) == halves
        inferred = (number >= self._listed for number in range(len(self._open)))
        contests = tuple(map(OpenContest, fixtures, *chances[::-1].tolist(), inferred))

        season, later, problems = self._season(), None, self._problems
        if self._unpaired:
            later = LaterRounds(season, self._event.plan, model.swiss)
            problems = problems + later.remarks([row.player for row in self._rows])
        runs = _Runs(season, later, GameDraws(players), sides, colours, decided, seats)
        count = len(self._open) + len(self._unpaired) * season.schedules.legs * len(seats) // 2
        race = Race(
            runs.finish,
            season.slots,
            season.applied(runs.play(generator(0, 0), 1)[0]),
            *season.reach(chances > 0, later.most_points if later else 0),
        )
        games, rounds = OpenGames(count, runs.games), len(self._unpaired)
        return Prospect(
            entrants, contests, games, tuple(problems), race if entrants else None, rounds
        )

    def _season(self) -> Season:
        plan, count = self._event.plan, len(self._open)
        encounters = encounters_of(list(self._numbers), self._finished, plan)
        for number, game in enumerate(self._open):
            pair = game.white or "", game.black or ""
            for side, (own, other) in enumerate((pair, pair[::-1])):
                black = None if game.colours_unknown else bool(side)
                encounter = Encounter(other, game.round, 0, True, black)
                encounters[own].append(encounter._replace(drawn=side * count + number))
        schedules = schedules_of(self._event, self.table.kind, encounters, self._unpaired)
        worth = list(map(plan.points_for, (Score.WIN, Score.DRAW, Score.LOSS)))
        stakes = Stakes(np.full(count, 2), np.full(2 * count, 1), np.full(2 * count, 2), worth)
        return Season(schedules, stakes, self.table.tie_breaks, plan.penalties)


@dataclass(frozen=True)
class _Runs:
    """`sides` and `colours` are those of the open games, of which some are `fixed`."""

    season: Season
    later: LaterRounds | None
    draws: GameDraws
    sides: Ints
    colours: Ints
    fixed: dict[int, int]
    seats: Ints

    def play(self, random: np.random.Generator, runs: int) -> tuple[Contest, Results, list[Round]]:
        strengths = self.draws.strengths(random, runs)
        first, second = strengths[self.sides]
        results = self.draws.play(random, first, second, self.colours[:, None])
        for game, halves in self.fixed.items():
            results[game] = halves
        played = self.season.played(results)
        if not self.later:
            return self.season.contest(played), results, []
        earned = played.points.sum(axis=0, dtype=played.points.dtype)
        later, rounds = self.later.play(random, self.draws, strengths, earned)
        return self.season.contest(*[played] * bool(len(results)), later), results, rounds

    def finish(self, random: np.random.Generator, runs: int) -> Finish:
        points, ranking = self.season.ranked(self.play(random, runs)[0])
        ranking.draw_lots(random)
        return Finish(points, ranking.order)

    def games(self, random: np.random.Generator, runs: int) -> DrawnGames:
        _, results, rounds = self.play(random, runs)
        size = len(self.seats)
        white, black = (self.sides[..., None] + np.arange(runs) * size).reshape(2, -1)
        parts = zip(Round(white, black, results.ravel()), *rounds, strict=True)
        white, black, halves = map(np.concatenate, parts)
        return DrawnGames(white // size, self.seats[white % size], self.seats[black % size], halves)


def _sides(games: list[Game], numbers: dict[str, int]) -> Ints:
    pairs = [(numbers[game.white or ""], numbers[game.black or ""]) for game in games]
    return np.array(pairs, np.intp).reshape(-1, 2).T


def _colours(games: list[Game]) -> Ints:
    return np.array(list(map(colour_of, games)), np.intp)
