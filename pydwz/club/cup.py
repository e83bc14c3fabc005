"""Pairing a cup (K.-o.-System). The boards of a round are its places in the bracket."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from pydwz.club import knockout
from pydwz.model import Game, Tournament
from pydwz.text import refusal


@dataclass(frozen=True)
class CupTie:
    """One place in the bracket, with its replays. A bye has no `second`."""

    round: int
    first: str
    second: str | None
    games: tuple[Game, ...]
    winner: str | None

    @property
    def level(self) -> bool:
        """Whether it needs a replay or a decider."""
        return self.winner is None and all(game.result for game in self.games)


@dataclass(frozen=True)
class Bracket:
    """The ties of each round so far, from the top. `remaining` are those still in the cup."""

    rounds: dict[int, list[CupTie]]
    remaining: tuple[str, ...]

    @property
    def champion(self) -> str | None:
        return self.remaining[0] if self.rounds and len(self.remaining) == 1 else None

    def records(self) -> list[dict[str, Any]]:
        return [
            {"round": t.round, "first": t.first, "second": t.second, "winner": t.winner}
            for ties in self.rounds.values()
            for t in ties
        ]


def seeding(size: int) -> list[int]:
    """The seeds from the top of a bracket, so that the best meet last.

    >>> seeding(8)
    [1, 8, 4, 5, 2, 7, 3, 6]
    """
    seeds = [1]
    while len(seeds) < size:
        seeds = [seed for high in seeds for seed in (high, 2 * len(seeds) + 1 - high)]
    return seeds


def bracket(tournament: Tournament) -> Bracket:
    meetings = knockout.of_games(tournament.games)
    ids = [player.id for player in tournament.players]
    stages = knockout.stages(meetings, ids, knockout.with_byes(tournament.games))
    decided = {frozenset((tie.first, tie.second)): tie for tie in knockout.ties(meetings)}
    grouped: dict[frozenset[str | int | None], list[Game]] = {}
    for game in sorted(tournament.games, key=lambda g: (g.round or 0, g.leg or 0, g.board or 0)):
        key = frozenset((game.white or game.round, game.black or game.round))
        grouped.setdefault(key, []).append(game)
    rounds: dict[int, list[CupTie]] = {}
    for games in grouped.values():
        first, *others = (side for side in (games[0].white, games[0].black) if side)
        round_, second, winner = games[0].round or 0, None, None
        if others:
            second = others[0]
            tie = decided[frozenset((first, second))]
            onward = [side for side in (first, second) if stages[side] > round_]
            winner = onward[0] if len(onward) == 1 else tie.winner
        elif stages[first] > round_:
            winner = first
        else:
            continue  # Programs go on listing those who are out, as not paired.
        rounds.setdefault(round_, []).append(CupTie(round_, first, second, tuple(games), winner))
    return Bracket(rounds, tuple(id_ for id_, stage in stages.items() if stage == float("inf")))


def next_round(tournament: Tournament) -> Tournament:
    """The event with one more round, or its first.

    The players' order is the seeding, and the first get the byes: shuffle them for a draw by lot.
    Later, neighbours in the bracket meet, and White goes to the one who had it less often.
    """
    if any(game.tried for game in tournament.games):
        raise refusal(
            "Ein Ergebnis ist nur ausprobiert. Trage erst das wirkliche ein.",
            "A result is only tried out. Enter the real one first.",
        )
    so_far = bracket(tournament)
    last = max(so_far.rounds, default=0)
    names = {player.id: player.label for player in tournament.players}
    ties = [tie for ties in so_far.rounds.values() for tie in ties]
    if waiting := [f"{names[t.first]} – {names[t.second or '']}" for t in ties if not t.winner]:
        raise refusal(
            f"Noch ohne Sieger: {'; '.join(waiting)}.", f"No winner yet: {'; '.join(waiting)}."
        )
    if so_far.champion:
        raise refusal("Der Pokal ist entschieden.", "The cup is decided.")
    if len(so_far.remaining) < 2:
        raise refusal("Ein Pokal braucht zwei Spieler.", "A cup needs two players.", "players")

    remaining = set(so_far.remaining)
    winners = [t.winner for t in so_far.rounds.get(last, ()) if t.winner in remaining]
    entrants: list[str | None] = list(dict.fromkeys([*winners, *so_far.remaining]))
    seeds = seeding(len(entrants))
    if len(winners) != len(seeds):
        entrants = [entrants[seed - 1] if seed <= len(entrants) else None for seed in seeds]
    whites = Counter(game.white for game in tournament.games if game.played)
    whites.subtract(game.black for game in tournament.games if game.played)
    round_ = max((game.round or 0 for game in tournament.games), default=0) + 1
    games = []
    for board, (upper, lower) in enumerate(zip(entrants[::2], entrants[1::2], strict=True), 1):
        if lower and (whites[upper], board % 2 == 0) > (whites[lower], False):
            upper, lower = lower, upper
        games.append(Game(upper, lower, None if lower else "+:-", round_, board=board))
    return replace(tournament, games=(*tournament.games, *games))


def replay(tournament: Tournament, player: str) -> Tournament:
    """One more game in the player's level tie, with colours reversed. It is rated."""
    return replace(tournament, games=(*tournament.games, _further_game(tournament, player)))


def decide(tournament: Tournament, winner: str) -> Tournament:
    """Settle a level tie by blitz or by lot. It is kept as +:-, which is never rated."""
    game = _further_game(tournament, winner)
    game = replace(game, result="+:-" if game.white == winner else "-:+")
    return replace(tournament, games=(*tournament.games, game))


def _further_game(tournament: Tournament, player: str) -> Game:
    for ties in bracket(tournament).rounds.values():
        for tie in ties:
            if tie.level and player in (tie.first, tie.second) and not tie.games[-1].tried:
                last = tie.games[-1]
                leg = len(tie.games) + 1
                return Game(last.black, last.white, None, last.round, board=last.board, leg=leg)
    raise refusal(
        "Diese Paarung steht nicht unentschieden.",
        "This player has no tie that is level.",
        "player",
    )
