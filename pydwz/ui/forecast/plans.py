"""The line-ups that a captain starts from, and their odds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from pydwz.club.matches import matches
from pydwz.forecast.captain import match_odds
from pydwz.forecast.open_matches import Fielded, usual_colours
from pydwz.forecast.prospect import OpenContest
from pydwz.game_model import WHITE
from pydwz.model import Player, Tournament
from pydwz.ui.forecast.state import LineUp, Plan, Question


def squad(event: Tournament, team: str) -> list[Player]:
    """The strongest first."""
    players = chain.from_iterable(each.players for each in event.teams() if each.name == team)
    return sorted(players, key=lambda player: -(player.dwz or player.elo or player.rating or 0))


def can_be_planned(contest: OpenContest) -> bool:
    return bool(contest.match and not contest.match.begun)


def first_plan(question: Question, contest: OpenContest, team: str, fielded: Fielded) -> Plan:
    fixture = contest.fixture
    at_home = fixture.home == team
    if sides := fielded.get(fixture):
        ours, theirs = map(tuple, sides if at_home else sides[::-1])
    else:
        opponent = fixture.away if at_home else fixture.home
        ours = _usual(question.tournament, contest, team, ())
        theirs = _usual(question.tournament, contest, opponent, ours)
    return with_odds(question, Plan(contest, at_home, theirs, (ours,)))


def carried_over(
    question: Question, contests: Iterable[OpenContest], plan: Plan | None
) -> Plan | None:
    """After a change to the event, for as long as its match and its players are still there."""
    known = {None, *(player.id for player in question.tournament.players)}
    if not (plan and known >= {*chain(plan.theirs, *plan.ours)}):
        return None
    for contest in filter(can_be_planned, contests):
        fits = contest.match and contest.match.size == len(plan.theirs)
        if contest.fixture == plan.contest.fixture and fits:
            return with_odds(question, replace(plan, contest=contest))
    return None


def _usual(event: Tournament, contest: OpenContest, team: str, taken: LineUp) -> LineUp:
    """The one named for this match, else the last one, filled up with the best of the squad."""
    named = {}
    for match in matches(event):
        fixture = match.fixture
        side = {b.number: b.home if fixture.home == team else b.away for b in match.boards}
        if team in (fixture.home, fixture.away) and any(side.values()):
            named = side
            if fixture == contest.fixture:
                break
    size = contest.match.size if contest.match else 0
    last = [id_ if (id_ := named.get(board)) not in taken else None for board in range(1, size + 1)]
    others = (player.id for player in squad(event, team) if player.id not in (*last, *taken))
    return tuple(id_ or next(others, None) for id_ in last)


def seated(line_up: LineUp, board: int, player: str) -> LineUp:
    """One who is fielded already changes boards with the one he replaces."""
    swapped = [line_up[board] if id_ == player else id_ for id_ in line_up]
    swapped[board] = player or None
    return tuple(swapped)


def with_odds(question: Question, plan: Plan) -> Plan:
    event, contest = question.tournament, plan.contest
    listed = [contest.match] if contest.match and contest.match.boards else matches(event)
    colour = 0 if contest.inferred else usual_colours(listed, 1)[0]
    odds = (
        match_odds(
            event,
            *plan.sides(number),
            question.today,
            home_starts_white=colour == WHITE if colour else None,
            majority=event.plan.majority,
        )
        for number in range(len(plan.ours))
    )
    return replace(plan, odds=tuple(odds))
