"""The line-ups that a captain starts from, their odds, and their way into the event."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from pydwz.club.event import gone
from pydwz.club.line_up import line_up
from pydwz.club.matches import Match, matches
from pydwz.club.owed import owed
from pydwz.forecast.captain import match_odds
from pydwz.forecast.line_ups import home_colour
from pydwz.forecast.open_matches import Fielded, usual_colours
from pydwz.forecast.prospect import OpenContest
from pydwz.game_model import WHITE
from pydwz.model import Player, Tournament
from pydwz.text import refusal
from pydwz.ui.forecast.state import LineUp, Plan, Question, can_be_planned


def squad(event: Tournament, team: str, *line_ups: LineUp) -> list[Player]:
    """The strongest first, with whoever else is in these line-ups."""
    own = (player.id for each in event.teams() if each.name == team for player in each.players)
    players = [event.by_id[id_] for id_ in dict.fromkeys(chain(own, *line_ups)) if id_]
    return sorted(players, key=lambda player: -(player.dwz or player.elo or player.rating or 0))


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


def seated(side: LineUp, board: int, player: str) -> LineUp:
    """One who is fielded already changes boards with the one he replaces."""
    swapped = [side[board] if id_ == player else id_ for id_ in side]
    swapped[board] = player or None
    return tuple(swapped)


def with_odds(question: Question, plan: Plan) -> Plan:
    event, contest = question.tournament, plan.contest
    colour = 0 if contest.inferred else _first_colour(event, contest.match)
    odds = (
        match_odds(
            event,
            *plan.sides(number),
            question.today,
            home_starts_white=colour == WHITE if colour else None,
            fixture=contest.fixture,
        )
        for number in range(len(plan.ours))
    )
    return replace(plan, odds=tuple(odds))


def _first_colour(event: Tournament, match: Match | None) -> int:
    """The home team's on board 1: as entered for this match, or else as in most."""
    if not (match and match.boards):
        return usual_colours(matches(event), 1)[0]
    first = match.boards[0]
    white = first.home_has_white
    return home_colour(white if white is None or first.number % 2 else not white)


def stored_sides(match: Match | None) -> tuple[LineUp, LineUp] | None:
    """The line-ups that the event has for it, the home team's first."""
    if not (match and match.boards):
        return None
    pairs = {board.number: (board.home, board.away) for board in match.boards}
    home, away = zip(*(pairs.get(n + 1, (None, None)) for n in range(match.size)), strict=True)
    return home, away


def with_line_up(event: Tournament, plan: Plan, number: int) -> Tournament:
    """A plan is no result: it awards no empty board, and leaves alone a match that has begun."""
    fixture, sides = plan.contest.fixture, plan.sides(number)
    match = next((each for each in matches(event) if each.fixture == fixture), None)
    teams = {fixture.home, fixture.away}
    if not (match or any(teams == {*pairing[:2]} for pairing in owed(event).unlisted())):
        raise gone()
    if match and match.begun:
        raise refusal(
            "Dieser Kampf hat schon Ergebnisse. Ändere seine Aufstellung in der Runde.",
            "This match has results already. Change its line-up in the round.",
        )
    if stored_sides(match) == sides:
        return event
    event = line_up(event, fixture, *sides, _first_colour(event, match) == WHITE, forfeits=False)
    sizes = (each.size for each in matches(event) if each.fixture == fixture)
    if plan.ends_empty and next(sizes) < len(plan.theirs):
        raise refusal(
            "Wie viele Bretter hat ein Kampf? Wähle das oben, sonst fallen die leeren weg.",
            "How many boards has a match? Choose that above, or the empty ones would be lost.",
            "forecast-boards",
        )
    return event
