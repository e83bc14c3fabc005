"""The table of a team event: match points, then board points and the other tie-breaks."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydwz.club import knockout
from pydwz.club.kind import EventKind, kind_of
from pydwz.club.matches import Match, matches, usual_size
from pydwz.club.ranking import rank
from pydwz.club.regulations import regulated, tie_break_order
from pydwz.club.tie_breaks import Encounter, Schedules, Values, less, unplayed_rule
from pydwz.model import Plan, System, TieBreak, Tournament
from pydwz.model.plan import MATCH_POINTS
from pydwz.text import ENGLISH, GERMAN, Text

Outcome = Literal["win", "draw", "loss"]
_OUTCOMES: tuple[Outcome, ...] = ("win", "draw", "loss")


@dataclass(frozen=True)
class TeamResult:
    """A match as one team sees it. It has no `outcome` until it is finished."""

    match: Match
    opponent: str | None
    at_home: bool
    points: float
    conceded: float
    outcome: Outcome | None


@dataclass(frozen=True)
class TeamStanding:
    """One team's line. An `unfinished` match adds its board points so far, but no match points.

    `penalty` has the match points and the board points that have been taken off.
    """

    team: str
    place: int | None
    shared: bool = False
    match_points: float = 0
    board_points: float = 0
    figures: tuple[float | None, ...] = ()
    wins: int = 0
    draws: int = 0
    losses: int = 0
    unfinished: int = 0
    results: tuple[TeamResult, ...] = ()
    penalty: tuple[float, float] = (0, 0)

    def against(self, team: str) -> list[TeamResult]:
        """The cell of the teams' cross table, one result a leg."""
        return [result for result in self.results if result.opponent == team]


@dataclass(frozen=True)
class TeamTable:
    kind: EventKind
    tie_breaks: tuple[TieBreak, ...]
    rows: tuple[TeamStanding, ...]
    matches: tuple[Match, ...]
    problems: tuple[Text, ...]

    def records(self) -> list[dict[str, Any]]:
        return [
            {
                "place": row.place,
                "team": row.team,
                "match_points": row.match_points,
                "board_points": row.board_points,
                **dict(zip(map(str, self.tie_breaks), row.figures, strict=True)),
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "unfinished": row.unfinished,
            }
            for row in self.rows
        ]


def team_table(tournament: Tournament, regulations: Plan | None = None) -> TeamTable:
    tournament = regulated(tournament, regulations)
    plan, found = tournament.plan, matches(tournament)
    names = [team.name for team in tournament.teams()]
    kind = replace(kind_of(tournament), teams=True)
    order = tie_break_order(kind, plan)
    annulled = set(plan.annulled)
    counted = [m for m in found if not annulled & {m.fixture.home, m.fixture.away}]
    size = plan.boards or usual_size(
        [m.size if m.by_score else len(m.boards) for m in found if m.fixture.away]
    )

    results: dict[str, list[TeamResult]] = {name: [] for name in names if name not in annulled}
    for match in (match for match in counted if not match.only_advances):
        results[match.fixture.home].append(_result(match, True, size, plan.majority))
        if match.fixture.away:
            results[match.fixture.away].append(_result(match, False, size, plan.majority))
    encounters = {name: [encounter_of(r, plan) for r in own] for name, own in results.items()}
    schedules = team_schedules(tournament, kind, encounters, size)
    totals = less(schedules.points, plan.penalties)
    first: Values = totals
    if kind.system is System.CUP:
        first = knockout.stages(knockout.of_matches(counted), results)
    places, problems = rank(schedules, first, order)

    rows = []
    for name, (place, shared, figures) in places.items():
        tally = Counter(result.outcome for result in results[name] if result.match.begun)
        penalty = plan.penalties.get(name, 0), plan.board_penalties.get(name, 0)
        points = totals[name], sum(result.points for result in results[name]) - penalty[1]
        counts = tally["win"], tally["draw"], tally["loss"], tally[None]
        rows.append(
            TeamStanding(
                name, place, shared, *points, figures, *counts, tuple(results[name]), penalty
            )
        )
    blank = (None,) * len(order)
    rows += [TeamStanding(name, None, figures=blank) for name in names if name in annulled]
    problems += _cautions(tournament, found, size)
    if schedules.swiss and (absent := _missed_a_round(schedules)):
        problems.append(
            Text(
                "Eine Runde ohne Kampf bringt hier keine Punkte. Prüfe, ob ein Freilos fehlt: "
                f"{absent}.",
                f"A round without a match earns nothing here. Check for a missing bye: {absent}.",
            )
        )
    return TeamTable(kind, order, tuple(rows), tuple(found), tuple(problems))


def outcome_of(own: float, theirs: float, boards: int, majority: bool) -> Outcome:
    """Of a finished match. Where neither team came, nobody has drawn."""
    to_beat = boards / 2 if majority else theirs
    return "win" if own > to_beat else "draw" if own == to_beat > 0 else "loss"


def _result(match: Match, at_home: bool, size: int, majority: bool) -> TeamResult:
    own, theirs = match.points if at_home else match.points[::-1]
    opponent = (match.fixture.away if at_home else match.fixture.home) or None
    by_size = majority or opponent is None
    outcome = outcome_of(own, theirs, max(size, match.size), by_size) if match.finished else None
    return TeamResult(match, opponent, at_home, own, theirs, outcome)


def team_schedules(
    tournament: Tournament, kind: EventKind, encounters: dict[str, list[Encounter]], boards: int
) -> Schedules:
    win, draw, _ = tournament.plan.match_points or MATCH_POINTS
    return Schedules(
        encounters,
        swiss=kind.system is System.SWISS,
        legs=kind.legs,
        unplayed=unplayed_rule(tournament),
        win=win,
        draw=draw,
        board_penalties=tournament.plan.board_penalties,
        boards=boards,
    )


def encounter_of(result: TeamResult, plan: Plan) -> Encounter:
    match = result.match
    worth = dict(zip(_OUTCOMES, plan.match_points or MATCH_POINTS, strict=True))
    contested = any(board.game.contested for board in match.boards) or (
        match.by_score and result.opponent is not None
    )
    return Encounter(
        result.opponent,
        match.fixture.round,
        None if result.outcome is None else worth[result.outcome],
        played=match.finished and contested,
        board_points=result.points,
        berlin=match.berlin[not result.at_home] if match.berlin else None,
        halves=None if result.outcome is None else 2 - _OUTCOMES.index(result.outcome),
    )


def _missed_a_round(schedules: Schedules) -> str:
    """Files keep a team's bye apart from the games, so it is easily lost."""
    rounds = set(schedules.rounds)
    return ", ".join(
        team for team, own in schedules.encounters.items() if rounds - {e.round for e in own}
    )


def _cautions(tournament: Tournament, found: list[Match], size: int) -> list[Text]:
    cautions = []
    for match in found:
        pair = f"{match.fixture.home} – {match.fixture.away}"
        if match.begun and not match.finished:
            cautions.append(
                Text(
                    f"{pair} ist nicht beendet (offene Bretter: {match.open_boards}). Die "
                    "Brettpunkte zählen schon, die Mannschaftspunkte noch nicht.",
                    f"{pair} is not finished (open boards: {match.open_boards}). Its board "
                    "points count already, its match points not yet.",
                )
            )
        elif (score := match.fixture.score) and match.points != (score[0] / 2, score[1] / 2):
            de, en = (":".join(map(say.points, score)) for say in (GERMAN, ENGLISH))
            cautions.append(
                Text(
                    f"{pair} ist mit {de} gemeldet. Es zählt die andere Summe der Bretter.",
                    f"{pair} is reported as {en}. Its boards count, and they add up differently.",
                )
            )
        elif match.finished and match.fixture.away and match.size < size and not match.by_score:
            cautions.append(
                Text(
                    f"{pair} hat nur {match.size} von {size} Brettern und zählt als beendet.",
                    f"{pair} has only {match.size} of {size} boards and counts as finished.",
                )
            )
    seated = {id(board.game) for match in found for board in match.boards}
    if loose := sum(bool(g.white and g.black) and id(g) not in seated for g in tournament.games):
        cautions.append(
            Text(
                f"Partien, die zu keinem Kampf gehören und nicht zählen: {loose}.",
                f"Games that belong to no match and do not count: {loose}.",
            )
        )
    return cautions
