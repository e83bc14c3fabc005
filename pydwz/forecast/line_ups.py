"""Whom each team is likely to field, and how strong that makes it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from pydwz.club.matches import Match
from pydwz.dwz.arrays import NOBODY, Floats, Ints
from pydwz.forecast.form import Form, FormModel, Played, estimate
from pydwz.forecast.strengths import Strengths
from pydwz.game_model import BLACK, UNKNOWN_COLOUR, WHITE

# Assumptions for a team that has not played yet: the sample of real games has no squads.
ABSENCE = 0.25
SQUAD_SPREAD = 50
# The level of a league without any rating, which decides how many games are drawn.
UNKNOWN_LEAGUE = 1800


@dataclass(frozen=True)
class LineUps:
    """Seats as line-ups × boards, `NOBODY` on an empty board, with the team of each line-up.

    `ages` count the team's later matches, and `opening` marks the league's first round.
    """

    seats: Ints
    teams: Ints
    ages: Ints
    opening: Ints

    def weights(self, model: FormModel) -> Floats:
        return np.asarray(model.recency**self.ages * model.opening**self.opening, np.float64)


@dataclass(frozen=True)
class TeamStrengths:
    """`boards` is each team's expected strength by board, `form` included.

    `spreads` is the doubt about a team that lasts all season. `players` are with their own form.
    """

    boards: Floats
    spreads: Floats
    players: Form
    form: Floats


def home_colour(has_white: bool | None) -> int:
    return UNKNOWN_COLOUR if has_white is None else WHITE if has_white else BLACK


def so_far(
    matches: Sequence[Match], teams: dict[str, int], seats: dict[str, int], boards: int
) -> tuple[LineUps, Played]:
    """The line-ups and the games of the matches, which are in the order of their rounds.

    A line-up counts once it has played, so that entering a plan does not change its odds.
    """
    fielded, owners, opening, games = [], [], [], []
    for match in matches:
        if not (match.finished or any(board.game.played for board in match.boards)):
            continue
        home, away = teams[match.fixture.home], teams[match.fixture.away]
        sides = [[NOBODY] * boards, [NOBODY] * boards]
        for number, board in enumerate(match.boards):
            pair = [seats[id_] if id_ else NOBODY for id_ in (board.home, board.away)]
            if number < boards:
                sides[0][number], sides[1][number] = pair
            if board.game.played and board.home_score:
                colour = home_colour(board.home_has_white)
                games.append((*pair, board.home_score.halves, colour, home, away))
        for team, side in zip((home, away), sides, strict=True):
            if max(side) != NOBODY:
                fielded.append(side)
                owners.append(team)
                opening.append(match.fixture.round == 1)
    later = [0] * len(teams)
    ages = []
    for team in reversed(owners):
        ages.append(later[team])
        later[team] += 1
    columns = np.array(games, np.intp).reshape(-1, 6).T
    line_ups = LineUps(
        np.array(fielded, np.intp).reshape(-1, boards),
        *(np.array(values, np.intp) for values in (owners, ages[::-1], opening)),
    )
    return line_ups, Played(columns[:2], columns[2], columns[3], columns[4:])


def team_strengths(
    line_ups: LineUps,
    played: Played,
    squads: Sequence[Ints],
    averages: Floats,
    rated: Strengths,
    model: FormModel,
) -> TeamStrengths:
    """A team's stated average, where it is not 0, counts like one more line-up."""
    count, boards = len(squads), line_ups.seats.shape[1]
    priors = np.full(count, float(model.team_spread))
    players, form = estimate(rated.ratings, rated.spreads(model), priors, played)
    weights = line_ups.weights(model)[:, None] * (line_ups.seats != NOBODY)

    def by_team(values: Floats) -> Floats:
        sums = np.zeros((count, boards))
        np.add.at(sums, line_ups.teams, values)
        return sums

    seen = by_team(weights)
    shares = weights / np.maximum(seen, 1e-12)[line_ups.teams]
    ratings = by_team(shares * rated.ratings[line_ups.seats])
    for team, squad in enumerate(squads):
        if len(squad) and not seen[team].all():
            guess = _from_squad(rated.ratings[squad], boards)
            ratings[team] = np.where(seen[team] > 0, ratings[team], guess)
    is_stated, is_whole = averages > 0, ratings.all(axis=1)
    by_board = ratings[is_whole].mean(axis=0) if is_whole.any() else np.zeros(boards)
    stated = averages[:, None] + by_board - by_board.mean()
    ratings = np.where(is_stated[:, None], (seen * ratings + stated) / (seen + 1), ratings)
    known = ratings > 0
    average = (
        ratings.sum(axis=0) / known.sum(axis=0)
        if known.any(axis=0).all()
        else np.full(boards, ratings[known].mean() if known.any() else UNKNOWN_LEAGUE)
    )
    matches = np.bincount(line_ups.teams, minlength=count)
    pull = (model.pull + model.early_pull / np.maximum(matches, 2))[:, None]
    expected = np.where(known, ratings + pull * (average - ratings), average)
    expected += by_team(shares * players.mean[line_ups.seats]) + form.mean[:, None]

    unseen = np.where(known.any(axis=1), SQUAD_SPREAD, model.unknown_spread)
    unseen = np.where(is_stated, model.average_spread, unseen) * (matches == 0)
    # The errors of players' form average out over the boards and over a changing line-up.
    of_players = np.zeros(len(rated.ratings))
    np.add.at(of_players, line_ups.seats, shares / boards)
    own = by_team(shares / boards * (of_players * players.spread**2)[line_ups.seats]).sum(axis=1)
    spreads = np.sqrt(form.spread**2 + own + model.drift**2 + unseen**2)
    strengths = Form(rated.ratings + players.mean, players.spread)
    return TeamStrengths(expected, spreads, strengths, form.mean)


def _from_squad(ratings: Floats, boards: int) -> Floats:
    """Each board's expected rating if the best play who are not absent."""
    ranked = np.sort(ratings)[::-1]
    expected = np.empty(boards)
    for board in range(boards):
        candidates = ranked[min(board, len(ranked) - 1) :][: 4 * boards]
        chances = [comb(board + gone, gone) * ABSENCE**gone for gone in range(len(candidates))]
        expected[board] = np.average(candidates, weights=chances)
    return expected
