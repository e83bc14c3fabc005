"""One match with both line-ups chosen: exact chances, and what each board risks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from pydwz import dwz
from pydwz.club.kind import kind_of
from pydwz.club.line_up import check_fielded
from pydwz.club.matches import Match, matches
from pydwz.club.team_table import outcome_of
from pydwz.dwz.arrays import Floats
from pydwz.dwz.event import Event
from pydwz.forecast.draws import Leads, game_chances
from pydwz.forecast.form import FORM, FormModel
from pydwz.forecast.individual import in_form
from pydwz.forecast.league import League
from pydwz.forecast.line_ups import home_colour
from pydwz.forecast.open_matches import OUTCOMES, OpenMatches, lined_up, number_of, over_line_ups
from pydwz.forecast.prospect import MAX_BOARDS
from pydwz.forecast.result import Chance
from pydwz.forecast.strengths import strengths
from pydwz.game_model import WHITE, total_chances
from pydwz.model import Fixture, Game, Player, Tournament
from pydwz.model.result_table import Record, Tabular
from pydwz.text import ENGLISH, refusal

LineUp = Sequence[str | None]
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
    home: LineUp,
    away: LineUp,
    today: date | None = None,
    *,
    home_starts_white: bool | None = None,
    majority: bool = False,
    fixture: Fixture | None = None,
    averages: Mapping[str, int] | None = None,
    model: FormModel = FORM,
) -> MatchOdds:
    """`home` and `away` are ids of the event's players, board by board.

    In a league these are the chances that `forecast` gives the open match `fixture` with these
    line-ups. Unless it is named, it is the next one between the teams of these players.
    Colours are the league's usual ones, and otherwise alternate from `home_starts_white`.
    """
    _check_boards(home, away)
    check_fielded(event, [*home, *away])
    end, start = Event.of(event, today).end, home_colour(home_starts_white)
    colours = [start * (-1) ** board for board in range(len(home))]
    league = League(event, end, {}, averages or {}) if matches(event) else None
    if league and (fixture := fixture or _between(event, league, home, away)):
        colours, chances, scores = _in_league(league, fixture, home, away, colours, model)
    else:
        chances, scores = _of_players(event, end, home, away, colours, model)
    risks = _risks(event, [(h, a) for h, a in zip(home, away, strict=True) if h and a], today)
    boards = []
    for number, (host, guest, colour) in enumerate(zip(home, away, colours, strict=True), 1):
        pair = event.by_id.get(host or ""), event.by_id.get(guest or "")
        loss, draw, win = (
            chances[number - 1].tolist() if host and guest else (not host, 0, bool(host))
        )
        home_risk, away_risk = (risks.get(id_ or "", (None,) * 3) for id_ in (host, guest))
        white, odds = colour == WHITE if colour else None, (float(win), float(draw), float(loss))
        boards.append(BoardOdds(number, *pair, white, *odds, home_risk, away_risk))
    forfeits = 2 * sum(bool(board.home and not board.away) for board in boards)
    shares = ([0.0] * forfeits + scores.tolist())[: 2 * len(boards) + 1]
    contested = sum(bool(board.home or board.away) for board in boards)
    totals, majority = dict.fromkeys(OUTCOMES, 0.0), majority or event.plan.majority
    for halves, chance in enumerate(shares):
        totals[outcome_of(halves / 2, contested - halves / 2, len(boards), majority)] += chance
    return MatchOdds(tuple(boards), tuple(shares), *totals.values())


def _between(event: Tournament, league: League, home: LineUp, away: LineUp) -> Fixture | None:
    """A substitute may belong to several squads, so those that have most of the players count."""
    squads = {team.name: {player.id for player in team.players} for team in event.teams()}
    pair = []
    for side in (home, away):
        counts = {team: len(squads[team].intersection(side)) for team in league.teams}
        most = max(counts.values(), default=0)
        pair.append([team for team, count in counts.items() if count == most])
    listed = (f for f in league.open.fixtures if f.home in pair[0] and f.away in pair[1])
    friendly = (Fixture(one, other) for one in pair[0] for other in pair[1] if one != other)
    return next(listed, None) or next(friendly, None)


def _in_league(
    league: League,
    fixture: Fixture,
    home: LineUp,
    away: LineUp,
    colours: list[int],
    model: FormModel,
) -> tuple[list[int], Floats, Floats]:
    """The colours, each board's chances, and those of the half points from the contested boards."""
    listed, usual, at_home = league.open, league.colours, True
    if fixture in listed.fixtures or not {fixture.home, fixture.away} <= league.teams.keys():
        number = number_of(fixture, listed.fixtures)
        usual, at_home = listed.colours[number].tolist(), bool(listed.at_home[number])
    if len(usual) >= len(colours) and colours[0] in (0, usual[0]):
        colours = usual[: len(colours)]
    match = lined_up(Match(fixture, (), len(home)), home, away, colours)
    one = OpenMatches([match], [at_home], league.teams, league.rated.seats, colours, False)
    teams = league.strengths(model)
    teams = replace(teams, boards=np.zeros((len(teams.boards), len(home))))
    leads = Leads(one.teams, teams.spreads)
    boards = leads.average(over_line_ups(np.array(list(one.boards(teams, model, leads.points)))))
    return colours, boards[..., 0], leads.average(one.chances(teams, model, leads.points))[:, 0]


def _of_players(
    event: Tournament, end: date, home: LineUp, away: LineUp, colours: list[int], model: FormModel
) -> tuple[Floats, Floats]:
    rated = strengths(event, end)
    sides = np.array([[rated.seats.get(id_ or "", 0) for id_ in side] for side in (home, away)])
    players = in_form(event, kind_of(event).system, rated, model)
    boards = game_chances(players, sides, np.array(colours)).T
    boards[[not (host and guest) for host, guest in zip(home, away, strict=True)]] = 1, 0, 0
    return boards, total_chances(boards)


def _check_boards(home: LineUp, away: LineUp) -> None:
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
