"""The standings (Rangliste) of an event's players."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydwz.club import knockout
from pydwz.club.kind import EventKind, kind_of
from pydwz.club.ranking import rank
from pydwz.club.regulations import regulated, tie_break_order
from pydwz.club.tie_breaks import Encounter, Schedules, Values, less, unplayed_rule
from pydwz.model import Game, Plan, Player, Score, System, TieBreak, Tournament
from pydwz.text import Text

ROUNDS_UNKNOWN = Text(
    "Nicht jede Partie hat eine Runde. Wer weniger Partien hat, gilt für die Feinwertung als "
    "zurückgetreten.",
    "Not every game has a round. For the tie-breaks, those with fewer games count as withdrawn.",
)


@dataclass(frozen=True)
class Standing:
    """One player's line. `place` is None if his results are annulled.

    `figures` are his tie-breaks in the standings' order. Wins and losses include forfeits but no
    byes; `played` counts games over the board. His `penalty` has been taken off his `points`.
    """

    player: Player
    place: int | None
    shared: bool = False
    points: float = 0
    figures: tuple[float | None, ...] = ()
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    pending: int = 0
    penalty: float = 0


@dataclass(frozen=True)
class Standings:
    """`pending` and `tried` count the games that keep the standings from being final."""

    tournament: Tournament
    kind: EventKind
    tie_breaks: tuple[TieBreak, ...]
    rows: tuple[Standing, ...]
    pending: int
    tried: int
    problems: tuple[Text, ...]

    def records(self) -> list[dict[str, Any]]:
        return [
            {
                "place": row.place,
                "id": row.player.id,
                "name": row.player.label,
                "points": row.points,
                **dict(zip(map(str, self.tie_breaks), row.figures, strict=True)),
                "played": row.played,
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "pending": row.pending,
            }
            for row in self.rows
        ]


def starting_rating(player: Player) -> int | None:
    """The source's tournament rating (TWZ), else the DWZ, else the Elo."""
    return player.rating or player.dwz or player.elo


def standings(tournament: Tournament, regulations: Plan | None = None) -> Standings:
    """Players by points and tie-breaks, or in a cup by how far they came.

    In a team event this is the list of top scorers, which has no tie-breaks.
    """
    tournament = regulated(tournament, regulations)
    plan, kind = tournament.plan, kind_of(tournament)
    order = () if kind.teams else tie_break_order(kind, plan)
    players = {player.id: player for player in tournament.players}
    annulled = set() if kind.teams else players.keys() & plan.annulled
    games = [g for g in tournament.games if g.white not in annulled and g.black not in annulled]
    encounters = encounters_of([id_ for id_ in players if id_ not in annulled], games, plan)
    schedules = schedules_of(tournament, kind, encounters)
    penalties = {} if kind.teams else plan.penalties
    totals = less(schedules.points, penalties)
    first: Values = totals
    if kind.system is System.CUP and not kind.teams:
        first = knockout.stages(knockout.of_games(games), encounters, knockout.with_byes(games))
    places, problems = rank(schedules, first, order)
    if schedules.swiss and not schedules.numbered and order:
        problems.append(ROUNDS_UNKNOWN)

    rows = []
    for id_, (place, shared, figures) in places.items():
        results = Counter(e.halves for e in encounters[id_] if e.opponent)
        played = sum(e.played for e in encounters[id_])
        tally = played, results[2], results[1], results[0], results[None]
        row = players[id_], place, shared, float(totals[id_]), figures
        rows.append(Standing(*row, *tally, penalties.get(id_, 0)))
    blank = (None,) * len(order)
    rows += [Standing(p, None, figures=blank) for id_, p in players.items() if id_ in annulled]
    pending = sum(row.pending for row in rows) // 2
    tried = sum(game.tried for game in games)
    return Standings(tournament, kind, order, tuple(rows), pending, tried, tuple(problems))


def schedules_of(
    tournament: Tournament,
    kind: EventKind,
    encounters: dict[str, list[Encounter]],
    unpaired: Sequence[int] = (),
) -> Schedules:
    plan = tournament.plan
    return Schedules(
        encounters,
        swiss=kind.system is System.SWISS and not kind.teams,
        legs=kind.legs,
        unplayed=unplayed_rule(tournament),
        win=plan.points_for(Score.WIN),
        draw=plan.points_for(Score.DRAW),
        ratings={p.id: starting_rating(p) or plan.unrated_as for p in tournament.players},
        unpaired=unpaired,
        bye=plan.points_for(Score.FORFEIT_WIN, is_bye=True),
    )


def encounters_of(ids: list[str], games: list[Game], plan: Plan) -> dict[str, list[Encounter]]:
    encounters: dict[str, list[Encounter]] = {id_: [] for id_ in ids}
    for game in games:
        white, black = game.scores
        played = game.contested
        for own, other, score, is_black in (
            (game.white, game.black, white, False),
            (game.black, game.white, black, True),
        ):
            if own and (other or score):
                points = None if score is None else plan.points_for(score, is_bye=not other)
                colour = None if game.colours_unknown else is_black
                result = points, played, colour, score and score.halves
                encounters[own].append(Encounter(other, game.round, *result))
    return encounters
