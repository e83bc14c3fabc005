"""Pairing a cup (K.-o.-System). A round's boards or fixtures are its places in the bracket."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydwz.club import knockout
from pydwz.club.matches import Match, matches, usual_size
from pydwz.club.schedule import check_team_names
from pydwz.model import Fixture, Game, Tournament
from pydwz.text import refusal

Pair = tuple[str | None, str | None]


@dataclass(frozen=True)
class CupTie:
    """One place in the bracket, with its replays. A bye has no `second`.

    Players have `games`, and teams `matches`.
    """

    round: int
    first: str
    second: str | None
    games: tuple[Game, ...]
    winner: str | None
    matches: tuple[Match, ...] = ()

    @property
    def level(self) -> bool:
        """Whether it needs a replay or a decider."""
        is_over = all(game.result for game in self.games) and all(m.finished for m in self.matches)
        return self.winner is None and is_over

    @property
    def tried(self) -> bool:
        return any(game.tried for game in self.games) or any(m.tried for m in self.matches)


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
    """Of teams, if the event has matches. The Berliner Wertung decides one that ends level."""
    if found := matches(tournament):
        meetings, entrants = knockout.of_matches(found), [team.name for team in tournament.teams()]
        byes: set[str | None] = {match.fixture.home for match in found if not match.fixture.away}
        places = [
            CupTie(f.round or 0, f.home, f.away or None, (), None, (match,))
            for match in found
            for f in (match.fixture,)
        ]
    else:
        meetings, entrants = knockout.of_games(tournament.games), list(tournament.by_id)
        byes = knockout.with_byes(tournament.games)
        games = sorted(tournament.games, key=lambda g: (g.round or 0, g.leg or 0, g.board or 0))
        places = [
            CupTie(g.round or 0, g.white or g.black or "", g.white and g.black, (g,), None)
            for g in games
        ]
    stages = knockout.stages(meetings, entrants, byes)
    decided = {frozenset((tie.first, tie.second)): tie for tie in knockout.ties(meetings)}
    rounds: dict[int, list[CupTie]] = {}
    for tie in _with_replays(places):
        onward = [side for side in (tie.first, tie.second) if side and stages[side] > tie.round]
        if len(onward) == 1:
            winner: str | None = onward[0]
        elif tie.second:
            winner = decided[frozenset((tie.first, tie.second))].winner
        else:
            continue  # Programs go on listing those who are out, as not paired.
        rounds.setdefault(tie.round, []).append(replace(tie, winner=winner))
    return Bracket(rounds, tuple(id_ for id_, stage in stages.items() if stage == float("inf")))


def _with_replays(places: Sequence[CupTie]) -> list[CupTie]:
    ties: dict[frozenset[str | int], CupTie] = {}
    for place in places:
        key = frozenset((place.first, place.second or place.round))
        if tie := ties.get(key):
            place = replace(tie, games=tie.games + place.games, matches=tie.matches + place.matches)
        ties[key] = place
    return list(ties.values())


def next_round(tournament: Tournament, teams: Sequence[str] = ()) -> Tournament:
    """The event with one more round, or its first.

    The players' order is the seeding, and the first get the byes: shuffle them for a draw by lot.
    So it is with the `teams` that begin a team cup. Later, neighbours in the bracket meet, and
    White, or the home match, goes to the one who had it less often.
    """
    if any(game.tried for game in tournament.games):
        raise refusal(
            "Ein Ergebnis ist nur ausprobiert. Trage erst das wirkliche ein.",
            "A result is only tried out. Enter the real one first.",
        )
    so_far = bracket(tournament)
    last = max(so_far.rounds, default=0)
    found = matches(tournament)
    if teams and (found or tournament.games):
        raise refusal("Der Pokal ist schon ausgelost.", "The cup is drawn already.", "teams")
    if not found and (teams or (tournament.plan.boards and not tournament.games)):
        check_team_names(teams)
        teams = list(dict.fromkeys([*teams, *(team.name for team in tournament.teams())]))
        so_far = Bracket({}, tuple(teams))
    names = {player.id: player.label for player in tournament.players}
    names = {team.name: team.name for team in tournament.teams()} if found else names
    ties = [tie for ties in so_far.rounds.values() for tie in ties]
    if waiting := [f"{names[t.first]} – {names[t.second or '']}" for t in ties if not t.winner]:
        raise refusal(
            f"Noch ohne Sieger: {'; '.join(waiting)}.", f"No winner yet: {'; '.join(waiting)}."
        )
    if so_far.champion:
        raise refusal("Der Pokal ist entschieden.", "The cup is decided.")
    if len(so_far.remaining) < 2:
        raise refusal("Ein Pokal braucht zwei Teilnehmer.", "A cup needs two entrants.", "players")

    remaining = set(so_far.remaining)
    winners = [t.winner for t in so_far.rounds.get(last, ()) if t.winner in remaining]
    entrants: list[str | None] = list(dict.fromkeys([*winners, *so_far.remaining]))
    seeds = seeding(len(entrants))
    if len(winners) != len(seeds):
        entrants = [entrants[seed - 1] if seed <= len(entrants) else None for seed in seeds]
    if found or teams:
        return replace(
            tournament, fixtures=(*tournament.fixtures, *_fixtures(tournament, entrants))
        )
    round_ = max((game.round or 0 for game in tournament.games), default=0) + 1
    pairs = _pairs(entrants, [(g.white, g.black) for g in tournament.games if g.played])
    games = (
        Game(white, black, None if black else "+:-", round_, board=board)
        for board, (white, black) in enumerate(pairs, 1)
    )
    return replace(tournament, games=(*tournament.games, *games))


def _pairs(entrants: Sequence[str | None], earlier: Sequence[Pair]) -> list[Pair]:
    firsts = Counter(first for first, _ in earlier)
    firsts.subtract(second for _, second in earlier)
    pairs = []
    for place, (upper, lower) in enumerate(zip(entrants[::2], entrants[1::2], strict=True), 1):
        is_turned = lower and (firsts[upper], place % 2 == 0) > (firsts[lower], False)
        pairs.append((lower, upper) if is_turned else (upper, lower))
    return pairs


def _fixtures(tournament: Tournament, entrants: Sequence[str | None]) -> list[Fixture]:
    """A bye is won on every board."""
    found = matches(tournament)
    round_ = max((match.fixture.round or 0 for match in found), default=0) + 1
    boards = tournament.plan.boards or usual_size([match.size for match in found]) or 1
    pairs = _pairs(entrants, [(m.fixture.home, m.fixture.away) for m in found if m.fixture.away])
    return [
        Fixture(home or "", away or "", round_, score=None if away else (2 * boards, 0))
        for home, away in pairs
    ]


def replay(tournament: Tournament, player: str) -> Tournament:
    """One more game in the player's level tie, with colours reversed. It is rated.

    For a team it is one more match, at the other's home.
    """
    return _with_further(tournament, player, is_won=False)


def decide(tournament: Tournament, winner: str) -> Tournament:
    """Settle a level tie by blitz or by lot. It is kept as +:-, which is never rated.

    For teams it is kept as a match of 1:0 without boards.
    """
    return _with_further(tournament, winner, is_won=True)


def _with_further(tournament: Tournament, side: str, is_won: bool) -> Tournament:
    ties = (tie for ties in bracket(tournament).rounds.values() for tie in ties)
    tie = next((t for t in ties if t.level and not t.tried and side in (t.first, t.second)), None)
    if tie is None:
        raise refusal(
            "Diese Paarung steht nicht unentschieden.",
            "This player has no tie that is level.",
            "player",
        )
    if tie.matches:
        # Boards belong to a match by its teams and round, so two of one round would share them.
        old = tie.matches[-1].fixture
        score = ((2, 0) if old.away == side else (0, 2)) if is_won else None
        fixture = Fixture(old.away, old.home, (old.round or 0) + 1, score=score)
        return replace(tournament, fixtures=(*tournament.fixtures, fixture))
    last = tie.games[-1]
    result = ("+:-" if last.black == side else "-:+") if is_won else None
    game = Game(
        last.black, last.white, result, last.round, board=last.board, leg=len(tie.games) + 1
    )
    return replace(tournament, games=(*tournament.games, game))
