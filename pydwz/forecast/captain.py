"""One match with both line-ups chosen: exact chances, and what each board risks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from pydwz import dwz
from pydwz.club.line_up import check_fielded
from pydwz.club.team_table import outcome_of
from pydwz.dwz.event import Event
from pydwz.forecast.line_ups import home_colour
from pydwz.forecast.open_matches import OUTCOMES
from pydwz.forecast.prospect import MAX_BOARDS
from pydwz.forecast.result import Chance
from pydwz.forecast.strengths import strengths
from pydwz.game_model import GAMES, total_chances
from pydwz.model import Game, Player, Tournament
from pydwz.model.result_table import Record, Tabular
from pydwz.text import ENGLISH, refusal

Risk = tuple[int | None, ...]


@dataclass(frozen=True)
class BoardOdds:
    """The chances are the home player's. A board that a team leaves empty is lost.

    A risk is what a win, a draw and a loss would change in the player's DWZ from this event, and
    has None where he would have no DWZ before or after.
    """

    number: int
    home: Player | None
    away: Player | None
    home_has_white: bool | None
    win: float
    draw: float
    loss: float
    home_risk: Risk
    away_risk: Risk

    @property
    def expected(self) -> float:
        return self.win + self.draw / 2

    @property
    def expected_away(self) -> float:
        """A board that both leave empty gives neither a point."""
        return 1 - self.expected if self.away else 0


@dataclass(frozen=True, repr=False)
class MatchOdds(Tabular):
    """From the home team's side. `scores` are its chances of 0, ½, 1, … board points."""

    boards: tuple[BoardOdds, ...]
    scores: tuple[float, ...]
    win: float
    draw: float
    loss: float

    @property
    def expected(self) -> float:
        return sum(board.expected for board in self.boards)

    @property
    def expected_away(self) -> float:
        return sum(board.expected_away for board in self.boards)

    def records(self) -> list[Record]:
        return [
            {
                "board": board.number,
                "home": board.home and board.home.label,
                "away": board.away and board.away.label,
                "win": board.win,
                "draw": board.draw,
                "loss": board.loss,
                **{f"home_{o}": r for o, r in zip(OUTCOMES, board.home_risk, strict=True)},
                **{f"away_{o}": r for o, r in zip(OUTCOMES, board.away_risk, strict=True)},
            }
            for board in self.boards
        ]

    @property
    def caption(self) -> str:
        win, draw, loss = (c.written(ENGLISH) for c in Chance.exact(self.win, self.draw, self.loss))
        chances = f"win {win}, draw {draw}, loss {loss}"
        return f"{self.expected:.1f} of {len(self.boards)} board points expected; {chances}"


def match_odds(
    event: Tournament,
    home: Sequence[str | None],
    away: Sequence[str | None],
    today: date | None = None,
    *,
    home_starts_white: bool | None = None,
    majority: bool = False,
) -> MatchOdds:
    """`home` and `away` are ids of the event's players, board by board. Colours alternate.

    The chances come from the ratings alone, and the boards are independent.
    """
    players = {player.id: player for player in event.players}
    _check_boards(home, away)
    check_fielded(event, [*home, *away])
    rated = strengths(event, Event.of(event, today).end)
    risks = _risks(event, [(h, a) for h, a in zip(home, away, strict=True) if h and a], today)
    boards = []
    for number, (host, guest) in enumerate(zip(home, away, strict=True), 1):
        white = None if home_starts_white is None else home_starts_white == (number % 2 == 1)
        chances = [0.0, 0.0, 1.0] if host else [1.0, 0.0, 0.0]
        if host and guest:
            own, other = (rated.ratings[rated.seats[id_]] for id_ in (host, guest))
            chances = GAMES.chances(own, other, home_colour(white)).tolist()
        pair = players.get(host or ""), players.get(guest or "")
        loss, draw, win = chances
        home_risk, away_risk = (risks.get(id_ or "", (None,) * 3) for id_ in (host, guest))
        boards.append(BoardOdds(number, *pair, white, win, draw, loss, home_risk, away_risk))
    scores = total_chances(np.array([b.loss, b.draw, b.win]) for b in boards).tolist()
    contested = sum(bool(board.home or board.away) for board in boards)
    totals = dict.fromkeys(OUTCOMES, 0.0)
    for halves, chance in enumerate(scores):
        totals[outcome_of(halves / 2, contested - halves / 2, len(boards), majority)] += chance
    return MatchOdds(tuple(boards), tuple(scores), *totals.values())


def _check_boards(home: Sequence[str | None], away: Sequence[str | None]) -> None:
    if not 0 < len(home) == len(away) <= MAX_BOARDS:
        raise refusal(
            f"Beide Mannschaften brauchen gleich viele Bretter, 1 bis {MAX_BOARDS}.",
            f"Both teams need the same number of boards, from 1 to {MAX_BOARDS}.",
            "boards",
        )


def _risks(event: Tournament, pairs: list[tuple[str, str]], today: date | None) -> dict[str, Risk]:
    endings = [
        replace(event, games=(*event.games, *(Game(*pair, result) for pair in pairs)))
        for result in ("1:0", "½:½", "0:1")
    ]
    now, *after = dwz.evaluate_many([event, *endings], today)
    risks = {}
    for pair in pairs:
        for id_, own in zip(pair, (after, after[::-1]), strict=True):
            before = now.player(id_).new
            ends = (evaluation.player(id_).new for evaluation in own)
            risks[id_] = tuple(new - before if new and before else None for new in ends)
    return risks
