"""Forecast a running tournament or league: the chance of each place, and the new ratings."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from pydwz.club.kind import kind_of
from pydwz.commands import one_event
from pydwz.forecast.forecaster import RUNS, forecast
from pydwz.forecast.result import Chance, Forecast
from pydwz.formats.export import printable
from pydwz.model import Plan, System, TieBreak
from pydwz.text import ENGLISH


def configure(parser: argparse.ArgumentParser) -> None:
    one_event.configure(parser)
    add = parser.add_argument
    add("--runs", type=int, default=RUNS, help=f"how often to play the rest (default: {RUNS})")
    add("--seed", type=int, default=1, help="the same seed gives the same figures (default: 1)")
    add("--system", choices=list(map(str, System)), help="if the games so far do not tell")
    add(
        "--rounds",
        type=int,
        help="of the event: a Swiss is played to its end (default: the file's)",
    )
    add(
        "--average",
        type=_average,
        action="append",
        default=[],
        metavar="TEAM=DWZ",
        help="a team's average DWZ; may be repeated",
    )
    add("--legs", type=int, help="how often all play all (default: as so far)")
    add("--boards", type=int, help="of a match (default: as so far)")
    add(
        "--points",
        type=_points,
        metavar="W,D,L",
        help="for a game, or a match (default: the file's, or as usual)",
    )
    add("--tie-breaks", type=_words, metavar="A,B", help=f"some of {', '.join(TieBreak)}")
    add("--up", type=_count, metavar="N", help="the places that are promoted")
    add("--down", type=_count, metavar="N", help="the places that are relegated")
    add("--json", action="store_true", help="print the teams and players as JSON")


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.upper().replace(",", " ").split())


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from 0')
    return int(text)


def _average(text: str) -> tuple[str, int]:
    team, _, average = text.rpartition("=")
    if not team.strip():
        raise argparse.ArgumentTypeError(f'"{text}" is not like "SC Aach 1=1850"')
    return team.strip(), _count(average.strip())


def _points(text: str) -> tuple[int, ...]:
    return tuple(map(_count, _words(text.replace("/", ","))))


def run(arguments: argparse.Namespace) -> None:
    _, found = one_event.read(arguments)
    scoring = "match_points" if kind_of(found.tournament).teams else "game_points"
    rules = Plan(
        arguments.system,
        arguments.tie_breaks,
        **{scoring: arguments.points},
        **{name: getattr(arguments, name) for name in ("boards", "rounds", "legs", "up", "down")},
    )
    options = {name: getattr(arguments, name) for name in ("runs", "seed")}
    averages = dict(arguments.average)
    result = forecast(found.tournament, date.today(), rules, averages=averages, **options)
    plan = result.tournament.plan
    promoted, relegated = plan.up or 0, plan.down or 0
    if arguments.json:
        document = _document(result, promoted, relegated) | {
            "seed": arguments.seed,
            "problems": list(map(str, (*found.problems, *result.problems, *_unrated(result)))),
            "set_aside": [item.record() for item in found.set_aside],
        }
        print(json.dumps(document))
        return
    up = ((placing.name, placing.top(promoted)) for placing in result.placings)
    down = ((placing.name, placing.bottom(relegated)) for placing in result.placings[::-1])
    lines = [*_naming("Promoted", up), *_naming("Relegated", down), *map(str, found.problems)]
    if not (kind := kind_of(result.tournament)).certain and not kind.teams:
        lines.insert(0, "The games so far fit more than one system: --system says which.")
    if kind.system is System.SWISS and not (kind.teams or plan.rounds):
        lines.insert(0, "With --rounds, a Swiss is played to its end.")
    print(result, *map(printable, (*lines, *one_event.set_aside(found.set_aside))), sep="\n")


def _unrated(result: Forecast) -> Iterator[str]:
    teams = (team.name for team in result.tournament.teams() if team.players)
    if counts := [f"{team} {n}" for team in teams if (n := result.unrated_matches[team])]:
        yield (
            "Matches that are not in the new DWZ, since opponents or boards' results are unknown: "
            f"{', '.join(counts)}."
        )


def _naming(fate: str, chances: Iterable[tuple[str, Chance]]) -> Iterator[str]:
    if named := [f"{name} {chance.written(ENGLISH)}" for name, chance in chances if chance.value]:
        yield f"{fate}: {', '.join(named)}"


def _document(result: Forecast, up: int, down: int) -> dict[str, Any]:
    placings = {
        placing.id: {
            "name": placing.name,
            "place": placing.place,
            "points": placing.points,
            "expected_points": placing.expected_points,
            "final_points": placing.final_points,
            "places": placing.places,
            "best": placing.best,
            "worst": placing.worst,
        }
        | ({"up": placing.top(up).value} if up else {})
        | ({"down": placing.bottom(down).value} if down else {})
        | ({"unrated_matches": result.unrated_matches[placing.id]} if result.is_league else {})
        for placing in result.placings
    }
    players = [
        {"id": player.id, "name": player.label, "old": player.dwz, "new": result.new[player.id]}
        | ({} if result.is_league else placings.get(player.id, {}))
        for player in result.tournament.players
    ]
    return {
        "name": result.tournament.name,
        "runs": result.runs,
        "further_rounds": result.further_rounds,
        "tie_breaks": result.tie_breaks,
        "teams": list(placings.values()) if result.is_league else [],
        "players": players,
    }
