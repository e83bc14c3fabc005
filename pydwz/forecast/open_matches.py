"""The matches still to be played, board by board, and the exact distribution of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from pydwz.club.matches import Board, Match
from pydwz.club.team_table import Outcome, outcome_of
from pydwz.dwz.arrays import NOBODY, Bools, Floats
from pydwz.forecast.form import FormModel
from pydwz.forecast.line_ups import TeamStrengths, home_colour
from pydwz.forecast.places import Stakes
from pydwz.game_model import GAMES, WHITE, total_chances
from pydwz.model import Fixture, Game
from pydwz.text import InputError, refusal

OUTCOMES: tuple[Outcome, ...] = ("win", "draw", "loss")
# Gauss–Hermite: three points stand for a normal distribution.
_POINTS, _WEIGHTS = np.array([-(3**0.5), 0, 3**0.5]), np.array([1, 4, 1]) / 6
_NO_POINTS = np.array([1.0, 0, 0])[:, None, None, None]

Fixed = Mapping[Fixture, Outcome | float]
Fielded = Mapping[Fixture, tuple[Sequence[str | None], Sequence[str | None]]]


def number_of(fixture: Fixture, fixtures: Sequence[Fixture]) -> int:
    if fixture not in fixtures:
        pair = f"{fixture.home} – {fixture.away}"
        raise refusal(f"{pair} ist nicht offen.", f"{pair} is not an open match or game.", "fixed")
    return fixtures.index(fixture)


def impossible(fixture: Fixture, wish: Outcome | float) -> InputError:
    pair = f"{fixture.home} – {fixture.away}"
    return refusal(
        f"So kann {pair} nicht mehr ausgehen: {wish}.",
        f"{pair} can no longer end like this: {wish}.",
        "fixed",
    )


def lined_up(
    match: Match, home: Sequence[str | None], away: Sequence[str | None], colours: Sequence[int]
) -> Match:
    """The match with these players on the boards that have no result. An empty board is lost."""
    if not len(home) == len(away) == match.size:
        raise refusal(
            f"Eine Aufstellung braucht {match.size} Bretter.",
            f"A line-up needs {match.size} boards.",
            "boards",
        )
    listed, boards = {board.number: board for board in match.boards}, []
    for number, (host, guest, colour) in enumerate(zip(home, away, colours, strict=False), 1):
        board = listed.get(number)
        if not (board and board.home_score):
            result = None if host and guest else f"{'+' if host else '-'}:{'+' if guest else '-'}"
            game = Game(match.fixture.home, match.fixture.away, result)
            white = board.home_has_white if board else colour == WHITE if colour else None
            ours, theirs = game.scores
            board = Board(number, game, host, guest, ours, theirs, white)
        boards.append(board)
    return replace(match, boards=tuple(boards))


def usual_colours(matches: Sequence[Match], boards: int) -> list[int]:
    """The home team's colour on each board, as in most matches so far."""
    seen: list[Counter[bool | None]] = [Counter({None: 0}) for _ in range(boards)]
    for match in matches:
        for counts, board in zip(seen, match.boards, strict=False):
            counts[board.home_has_white] += 1
    return [home_colour(counts.most_common(1)[0][0]) for counts in seen]


def _berlin_weights(match: Match) -> list[int]:
    """Of the boards that it lists, and then of the others."""
    listed = [board.number for board in match.boards]
    others = [number for number in range(1, match.size + 1) if number not in listed]
    return [max([match.size, *listed]) + 1 - number for number in (listed + others)[: match.size]]


class OpenMatches:
    """Arrays have the home and the away side along their first axis, if they have sides.

    A result is the home team's half points from the open boards. For each of them, `halves` has
    both teams' totals and `outcomes` their places in OUTCOMES. `berlin` is what each open board
    counts in the Berliner Wertung.
    """

    def __init__(
        self,
        matches: Sequence[Match],
        home_is_known: Sequence[bool],
        teams: Mapping[str, int],
        seats: Mapping[str, int],
        colours: Sequence[int],
        majority: bool,
    ) -> None:
        count, boards = len(matches), len(colours)
        self.matches = matches
        self.fixtures = [match.fixture for match in matches]
        pairs = [(teams[fixture.home], teams[fixture.away]) for fixture in self.fixtures]
        self.teams = np.array(pairs, np.intp).reshape(-1, 2).T
        self.at_home = np.array(home_is_known, np.intp)
        self.colours = self.at_home[:, None] * np.array(colours, np.intp)
        self.seats = np.full((2, count, boards), NOBODY, np.intp)
        self.is_open = np.arange(boards) < np.array([match.size for match in matches])[:, None]
        self.halves = np.zeros((2, count, 2 * boards + 1), np.intp)
        self.outcomes = np.zeros_like(self.halves)
        self.berlin = np.zeros((count, boards), np.intp)
        for number, match in enumerate(matches):
            for place, board in enumerate(match.boards):
                self.is_open[number, place] = board.home_score is None
                self.colours[number, place] = home_colour(board.home_has_white)
                pair = board.home, board.away
                self.seats[:, number, place] = [seats[id_] if id_ else NOBODY for id_ in pair]
            self.berlin[number, : match.size] = _berlin_weights(match)
            results = np.minimum(np.arange(2 * boards + 1), 2 * match.open_boards)
            home = int(2 * match.points[0]) + results
            away = int(2 * match.points[1]) + 2 * match.open_boards - results
            self.halves[:, number] = home, away
            for side, (own, theirs) in enumerate(((home, away), (away, home))):
                self.outcomes[side, number] = [
                    OUTCOMES.index(outcome_of(ours / 2, others / 2, match.size, majority))
                    for ours, others in zip(own.tolist(), theirs.tolist(), strict=True)
                ]
        self.berlin *= self.is_open

    def allowed(self, fixed: Fixed) -> Bools:
        """The results × matches that a what-if leaves. It is said from the home team's side."""
        allowed = np.ones(self.halves.shape[1:], np.bool_)
        for fixture, wish in fixed.items():
            number = number_of(fixture, self.fixtures)
            if wish in OUTCOMES:
                allowed[number] = self.outcomes[0, number] == OUTCOMES.index(wish)
            else:
                allowed[number] = [halves / 2 == wish for halves in self.halves[0, number]]
            if not allowed[number].any():
                raise impossible(fixture, wish)
        return allowed.T

    def stakes(self, worth: Sequence[float]) -> Stakes:
        most = 2 * self.is_open.sum(axis=1)
        outcomes = np.where(np.arange(self.halves.shape[2]) <= most[:, None], self.outcomes, -1)
        draws_from, wins_from = (
            (outcomes >= OUTCOMES.index(less)).sum(axis=2).ravel() for less in ("loss", "draw")
        )
        return Stakes(most, draws_from, wins_from, worth)

    def strengths(self, teams: TeamStrengths) -> Floats:
        """Sides × matches × boards: of the player who is named, or else of the one expected."""
        own = np.append(teams.players.mean, 0)[self.seats] + teams.form[self.teams, None]
        return np.where(self.seats != NOBODY, own, teams.boards[self.teams])

    def boards(self, teams: TeamStrengths, model: FormModel, leads: Floats) -> Iterator[Floats]:
        """Each board's chances × matches × the home team's leads in form × line-ups."""
        home, away = self.strengths(teams)
        unknown = (self.is_open & (self.seats == NOBODY)).any(axis=2).sum(axis=0)
        blur = model.line_up_spread * np.sqrt(unknown)
        lead = model.home * self.at_home[:, None] + leads
        half = (lead[..., None] + (blur[:, None] * _POINTS)[:, None]) / 2
        for place in range(home.shape[1]):
            at = slice(None), place, None, None
            chances = GAMES.chances(home[at] + half, away[at] - half, self.colours[at])
            yield np.where(self.is_open[at], chances, _NO_POINTS)

    def chances(self, teams: TeamStrengths, model: FormModel, leads: Floats) -> Floats:
        """Of results × matches × the home team's leads in form."""
        return over_line_ups(total_chances(self.boards(teams, model, leads)))

    def by_outcome(self, chances: Floats) -> list[list[float]]:
        """From results × matches: the home teams' chances of each of the OUTCOMES."""
        return [
            (chances.T * (self.outcomes[0] == outcome)).sum(axis=1).tolist()
            for outcome in range(len(OUTCOMES))
        ]


def over_line_ups(chances: Floats) -> Floats:
    return np.asarray(sum(chances[..., n] * weight for n, weight in enumerate(_WEIGHTS)))
