"""Round robins of players and of teams, by the Berger tables (FIDE Handbook C.05, Annex 1)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from pydwz.club.matches import matches
from pydwz.model import Fixture, Game, Tournament, check_range
from pydwz.model.plan import COUNTS
from pydwz.text import Text, refusal

ENTRANTS = range(2, 101)


class Pairing(NamedTuple):
    """`first` has White, or plays at home."""

    first: str
    second: str
    round: int | None


def berger(entrants: int, legs: int = 1) -> list[list[tuple[int, int]]]:
    """Each round's pairs of numbers, White first. With an odd number, one rests in each round.

    Before a return leg the last two rounds change places, as the handbook recommends, so that
    nobody has the same colour three times running. A leg of three rounds has only one before
    those two, so there the change also alters how the leg begins, and every other leg goes without.

    >>> berger(4)
    [[(1, 4), (2, 3)], [(4, 3), (1, 2)], [(2, 4), (3, 1)]]
    """
    check_range(entrants, ENTRANTS, Text("Die Teilnehmerzahl", "The number of entrants"), "players")
    check_range(legs, *COUNTS["legs"], "legs")
    last = entrants + entrants % 2
    circle = last - 1
    table = []
    for round_ in range(circle):
        pivot = round_ * last // 2 % circle
        top = (last, pivot + 1) if round_ % 2 else (pivot + 1, last)
        others = [((pivot + n) % circle + 1, (pivot - n) % circle + 1) for n in range(1, last // 2)]
        table.append([top, *others] if last == entrants else others)
    rounds = []
    for leg in range(legs):
        is_changed = legs > 1 and leg % 2 == 0 if circle == 3 else leg < legs - 1
        order = [*table[:-2], *table[:-3:-1]] if is_changed else table
        rounds += [[(b, a) if leg % 2 else (a, b) for a, b in pairs] for pairs in order]
    return rounds


def berger_order(
    entrants: Sequence[str], pairings: Sequence[Pairing], colours: bool = True
) -> list[str] | None:
    """The entrants in an order in which the Berger tables give these pairings, if there is one.

    It is their own if that will do. Without `colours`, any table that turns a circle fits.
    """
    if len(entrants) not in ENTRANTS:
        return None
    table = berger(len(entrants))
    meets: dict[tuple[int | None, int], tuple[int, bool]] = {}
    for round_, pairs in enumerate(table, 1):
        for white, black in pairs:
            meets[round_, white], meets[round_, black] = (black, True), (white, False)
    games: dict[str, list[tuple[int | None, str, bool]]] = {entrant: [] for entrant in entrants}
    for first, second, number in pairings:
        games[first].append((number, second, True))
        games[second].append((number, first, False))

    def spread(known: dict[str, int], start: str, number: int) -> dict[str, int] | None:
        """One number settles those of all whom his games lead to."""
        numbers, waiting = {**known, start: number}, [start]
        for own in waiting:
            for round_, other, is_first in games[own]:
                theirs, is_white = meets.get((round_, numbers[own]), (0, False))
                if other not in numbers:
                    waiting.append(other)
                if not theirs or numbers.setdefault(other, theirs) != theirs:
                    return None
                if colours and is_white != is_first:
                    return None
        return numbers if len(set(numbers.values())) == len(numbers) else None

    own = {entrant: number for number, entrant in enumerate(entrants, 1)}
    if all(meets.get((p.round, own[p.first]), (0,))[0] == own[p.second] for p in pairings):
        return list(entrants)
    busiest, *others = sorted(entrants, key=lambda entrant: -len(games[entrant]))
    for number in own.values():
        numbers = spread({}, busiest, number)
        for entrant in others:
            if numbers and entrant not in numbers:
                numbers = next(
                    filter(None, (spread(numbers, entrant, n) for n in own.values())), {}
                )
        if numbers:
            return sorted(numbers, key=numbers.__getitem__)
    return None


def round_robin(tournament: Tournament, legs: int = 1) -> Tournament:
    """The event with every game that its players still owe each other, as pending games.

    The players' order gives their numbers. Call it again after adding a late entrant or a leg:
    games with a result or a date, and rounds that have begun, stay as they are.
    """
    games, gone = tournament.games, set(tournament.plan.withdrawn)
    paired = [g for g in games if g.white and g.black]
    decided = (game for game in paired if not game.is_open)
    begun = {g.round for g in decided if g.contested or gone.isdisjoint((g.white, g.black))}
    known = [Pairing(g.white or "", g.black or "", g.round) for g in paired]
    fixed = [bool(g.date or g.round in begun) for g in paired]
    ids = [player.id for player in tournament.players]
    stays, added = _complete(ids, known, fixed, legs)
    kept = [game for game, stay in zip(paired, stays, strict=True) if stay]
    kept += [_forfeited(Game(white, black, round=round_), gone) for white, black, round_ in added]
    # A bye gives way to a game against a late entrant, unless it earned points.
    busy = {(game.round, side) for game in kept for side in (game.white, game.black)}
    kept += [
        game
        for game in games
        if not (game.white and game.black)
        and (
            (game.round, game.white or game.black) not in busy
            or any(score and score.halves for score in game.scores)
        )
    ]
    return replace(tournament, games=tuple(sorted(kept, key=lambda game: game.round or 0)))


def league(tournament: Tournament, teams: Sequence[str] = (), legs: int = 1) -> Tournament:
    """Like `round_robin`, for the fixtures of `teams` and of those that the event has already."""
    check_team_names(teams)
    boards = {match.fixture: match.boards for match in matches(tournament) if match.fixture.away}
    names = _numbered([team.name for team in tournament.teams()], list(boards))
    names = list(teams if set(names) <= set(teams) else dict.fromkeys([*names, *teams]))
    begun = {fixture.round for fixture, games in boards.items() if games or fixture.score}
    known = [Pairing(f.home, f.away, f.round) for f in boards]
    stays, added = _complete(names, known, [bool(f.date or f.round in begun) for f in boards], legs)
    kept = [fixture for fixture, stay in zip(boards, stays, strict=True) if stay]
    kept += [Fixture(*pairing) for pairing in added]
    return replace(tournament, fixtures=tuple(sorted(kept, key=lambda f: f.round or 0)))


def check_team_names(teams: Sequence[str]) -> None:
    if len(set(teams)) < len(teams) or not all(name.strip() for name in teams):
        raise refusal(
            "Jede Mannschaft braucht einen eigenen Namen.",
            "Every team needs its own name.",
            "teams",
        )


def _numbered(teams: list[str], fixtures: list[Fixture]) -> list[str]:
    """The order of the draw, which round 1 shows: the first meets the last, or rests."""
    opening = [fixture for fixture in fixtures if fixture.round == 1]
    paired = [*(f.home for f in opening), *(f.away for f in reversed(opening))]
    return list(dict.fromkeys([*(team for team in teams if team not in paired), *paired]))


def _complete(
    entrants: Sequence[str], known: list[Pairing], fixed: list[bool], legs: int
) -> tuple[list[bool], list[Pairing]]:
    """Which of the known pairings stay, and those to add."""
    played = [pairing for pairing, stay in zip(known, fixed, strict=True) if stay]
    entrants = berger_order(entrants, played) or entrants
    table = [
        Pairing(entrants[first - 1], entrants[second - 1], round_)
        for round_, pairs in enumerate(berger(len(entrants), legs), 1)
        for first, second in pairs
    ]
    foreseen = set(table)
    slots = {(frozenset(pairing[:2]), pairing.round) for pairing in table}
    if len(known) == len(table) and _each_pair(known) == _each_pair(table):
        return [True] * len(known), []
    stays = [stay or pairing in foreseen for pairing, stay in zip(known, fixed, strict=True)]
    kept = [pairing for pairing, stay in zip(known, stays, strict=True) if stay]
    on_plan = all(p.round is None or (frozenset(p[:2]), p.round) in slots for p in kept)
    if not on_plan:
        stays = fixed
        kept = [pairing for pairing, stay in zip(known, stays, strict=True) if stay]

    met: defaultdict[frozenset[str], list[Pairing]] = defaultdict(list)
    for pairing in sorted(kept, key=lambda pairing: pairing.round or 0):
        met[frozenset(pairing[:2])].append(pairing)
    busy = {(pairing.round, side) for pairing in kept for side in pairing[:2]}
    taken = {(frozenset(pairing[:2]), pairing.round) for pairing in kept}
    length = (table[-1].round or 0) // legs
    added = []
    for first, second, round_ in table:
        pair = frozenset((first, second))
        earlier = met[pair]
        leg = ((round_ or 1) - 1) // length
        if on_plan and all(pairing.round for pairing in earlier):
            if (pair, round_) in taken:
                continue
        elif len(earlier) > leg:
            continue
        if earlier:
            second, first, _ = earlier[-1]
        if not on_plan:
            start = (earlier[-1].round or 0) + 1 if earlier else 1
            round_ = next(r for r in count(start) if not busy & {(r, first), (r, second)})
            busy |= {(round_, first), (round_, second)}
        earlier.append(Pairing(first, second, round_))
        added.append(earlier[-1])
    return stays, added


def _each_pair(pairings: list[Pairing]) -> list[list[str]]:
    return sorted(sorted(pairing[:2]) for pairing in pairings)


def withdraw(tournament: Tournament, player: str) -> Tournament:
    """The player loses his open games by forfeit, and owes no more. What he played is rated."""
    if all(known.id != player for known in tournament.players):
        raise unknown_player(player)
    plan = replace(tournament.plan, withdrawn=(*tournament.plan.withdrawn, player))
    games = (_forfeited(game, {player}) for game in tournament.games)
    return replace(tournament, games=tuple(games), plan=plan)


def _forfeited(game: Game, gone: set[str]) -> Game:
    if not game.is_open or gone.isdisjoint((game.white, game.black)):
        return game
    result = ":".join("-" if side in gone else "+" for side in (game.white, game.black))
    return replace(game, result=result, tried=False)


def played_under_half(tournament: Tournament, player: str) -> bool:
    """Whether a round robin usually annuls his results when he withdraws."""
    own = [g for g in tournament.games if g.white and g.black and player in (g.white, g.black)]
    return 2 * sum(game.played and not game.tried for game in own) < len(own)


def unknown_player(player: str) -> ValueError:
    return refusal(
        f"{player} spielt in diesem Turnier nicht mit.", f"{player} is not in this event.", "player"
    )
