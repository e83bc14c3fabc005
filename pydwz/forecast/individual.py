"""The rest of an event of individual players."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

import numpy as np

from pydwz.club.owed import owed
from pydwz.club.standings import standings
from pydwz.dwz.arrays import Floats, Ints
from pydwz.forecast.draws import Draws
from pydwz.forecast.form import Form, FormModel, Played, estimate
from pydwz.forecast.open_matches import Fixed, impossible, number_of
from pydwz.forecast.places import FIGURES, Season, Side, followed
from pydwz.forecast.prospect import (
    Entrant,
    OpenContest,
    OpenGames,
    Prospect,
    Race,
    check_entrants,
    check_open,
    in_halves,
    reach_of,
)
from pydwz.forecast.strengths import colour_of, strengths
from pydwz.game_model import GAMES
from pydwz.model import Fixture, Game, Score, System, TieBreak, Tournament

HALVES = (0, 1, 2)
_WISHES: dict[str | float, int] = {"loss": 0, "draw": 1, "win": 2, 0: 0, 0.5: 1, 1: 2}
# The standings' figures in the units of `places`, which counts half points.
_UNITS = {TieBreak.SONNEBORN_BERGER: 4} | {t: 2 for t in TieBreak if t.startswith("BH")}


class Individuals:
    """An event of players, with the pairings that a round robin still owes."""

    def __init__(self, event: Tournament, end: date) -> None:
        check_entrants(len(event.players))
        self.table = standings(event)
        self._system = self.table.kind.system
        self._event = event
        self._rows = [row for row in self.table.rows if row.place]
        self._numbers = {row.player.id: number for number, row in enumerate(self._rows)}
        self.rated = strengths(event, end)
        self._problems = list(self.rated.problems)

        taking_part = {None, *self._numbers}
        games = [game for game in event.games if {game.white, game.black} <= taking_part]
        self._finished = [game for game in games if game.result]
        self._open = [game for game in games if game.white and game.black and not game.result]
        self._listed = len(self._open)
        due = owed(event)
        check_open(self._listed + due.unlisted_count)
        colours = not any(game.colours_unknown for game in games)
        for white, black, known in due.unlisted():
            self._open.append(Game(white, black, colours_unknown=not (known and colours)))
        self._problems += reach_of(due)

    def _strengths(self, model: FormModel) -> Form:
        ratings = self.rated.ratings
        stretched = ratings + (model.stretch - 1) * (ratings - ratings.mean())
        games = [game for game in self._event.games if game.played]
        halves = [score.halves for game in games if (score := game.scores[0])]
        played = Played(
            _sides(games, self.rated.seats),
            np.array(halves, np.intp),
            _colours(games),
            np.empty((2, 0), np.intp),
        )
        form, _ = estimate(stretched, self.rated.spreads(model), np.empty(0), played)
        return Form(stretched + form.mean, form.spread)

    def prospect(self, model: FormModel, fixed: Fixed) -> Prospect:
        fixtures = [Fixture(g.white or "", g.black or "", g.round, g.date) for g in self._open]
        decided = {}
        for fixture, wish in fixed.items():
            if wish not in _WISHES:
                raise impossible(fixture, wish)
            decided[number_of(fixture, fixtures)] = _WISHES[wish]
        players = self._strengths(model)
        seats, colours = _sides(self._open, self.rated.seats), _colours(self._open)
        games = OpenGames(
            lambda _, runs: seats[..., None].repeat(runs, axis=2), colours, players, decided
        )
        entrants = tuple(
            Entrant(row.player.id, row.player.label, row.place or 0, row.points)
            for row in self._rows
            if self._system is not System.CUP
        )
        if not self._open:
            return Prospect(entrants, (), games, tuple(self._problems))

        white, black = players.mean[seats][..., None]

        def chances_at(forms: Floats) -> Floats:
            chances = GAMES.chances(white + forms / 2, black - forms / 2, colours[:, None])
            for game, halves in decided.items():
                chances[:, game] = np.equal(HALVES, halves)[:, None]
            return chances

        sides = _sides(self._open, self._numbers)
        spreads = players.spread[[self.rated.seats[id_] for id_ in self._numbers]]
        draws = Draws(sides, spreads, chances_at)
        inferred = (number >= self._listed for number in range(len(self._open)))
        contests = tuple(map(OpenContest, fixtures, *draws.chances[::-1].tolist(), inferred))
        season = self._season(sides)
        race = Race(season, draws, self._offsets(season)) if entrants else None
        return Prospect(entrants, contests, games, tuple(self._problems), race)

    def _season(self, sides: Ints) -> Season:
        numbers, plan = self._numbers, self._event.plan
        finished = [
            Side(numbers[own], numbers.get(other or ""), earned, earned)
            for game in self._finished
            for own, other, score in zip(
                (game.white, game.black), (game.black, game.white), game.scores, strict=True
            )
            if own and score and (earned := in_halves([plan.points_for(score, not other)]))
        ]
        pairs = sides.T.tolist()
        worth = in_halves(map(plan.points_for, (Score.LOSS, Score.DRAW, Score.WIN)))
        first = [Side(white, black, worth, worth) for white, black in pairs]
        second = [Side(black, white, worth[::-1], worth[::-1]) for white, black in pairs]
        penalties = [in_halves((row.penalty, 0)) for row in self._rows]
        return Season(len(numbers), finished, first + second, worth[-1], penalties)

    def _offsets(self, season: Season) -> dict[TieBreak, Ints]:
        """What the standings add to the plain figures for byes and forfeits, if all is drawn.

        That also gives the figures that no result moves, such as the opponents' average.
        """
        drawn = (replace(game, result="½:½") for game in self._open)
        plan = replace(self._event.plan, system=self._system)
        event = replace(self._event, games=(*self._finished, *drawn), plan=plan)
        rows = {row.player.id: row.figures for row in standings(event).rows}
        tables = season.tables(np.ones((len(self._open), 1), np.uint8))
        offsets = {}
        for column, tie_break in enumerate(followed(self.table.tie_breaks)):
            full = [_UNITS.get(tie_break, 1) * (rows[id_][column] or 0) for id_ in self._numbers]
            plain = FIGURES[tie_break](tables)[:, 0] if tie_break in FIGURES else 0
            offsets[tie_break] = np.rint(full).astype(np.intp) - plain
        return offsets


def _sides(games: list[Game], numbers: dict[str, int]) -> Ints:
    pairs = [(numbers[game.white or ""], numbers[game.black or ""]) for game in games]
    return np.array(pairs, np.intp).reshape(-1, 2).T


def _colours(games: list[Game]) -> Ints:
    return np.array(list(map(colour_of, games)), np.intp)
