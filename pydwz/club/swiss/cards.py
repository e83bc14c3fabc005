"""Each player's pairing card (Paarungskarte): what gacrux pairs from, and what a TRF line holds."""

from __future__ import annotations

from typing import NamedTuple

from pydwz.club.matches import matches
from pydwz.model import Game, Score, Tournament
from pydwz.text import refusal


class Entry(NamedTuple):
    """One round on a card. `score` is None while the game is open."""

    game: Game
    opponent: str | None
    has_white: bool
    score: Score | None

    @property
    def is_allocated_bye(self) -> bool:
        """Whether it is the bye that the pairing gives, and not one on request."""
        return self.opponent is None and self.score is not None and self.score.halves == 2


Cards = dict[str, dict[int, Entry]]


def cards_of(tournament: Tournament) -> Cards:
    """By player, in the order of the start ranks, and by round."""
    if matches(tournament):
        raise refusal(
            "Das geht nur mit Einzelturnieren, nicht mit Mannschaften.",
            "This works for events of individuals only, not for teams.",
        )
    cards: Cards = {player.id: {} for player in tournament.players}
    for game in tournament.games:
        if not game.round:
            raise refusal(
                f"{pair_of(tournament, game)} hat keine Runde. Jede Partie braucht eine.",
                f"{pair_of(tournament, game)} has no round. Every game needs one.",
                "round",
            )
        white, black = game.scores
        for own, entry in (
            (game.white, Entry(game, game.black, True, white)),
            (game.black, Entry(game, game.white, False, black)),
        ):
            if own and cards[own].setdefault(game.round, entry) is not entry:
                name = tournament.by_id[own].label
                raise refusal(
                    f"{name} steht zweimal in Runde {game.round}.",
                    f"{name} is in round {game.round} twice.",
                    "round",
                )
    return cards


def last_paired(tournament: Tournament) -> int:
    """0 before the first round. A bye on request does not begin a round."""
    return max((g.round or 0 for g in tournament.games if g.white and g.black), default=0)


def first_colour(cards: Cards) -> str | None:
    """The initial colour, "w" or "b": that of the best start rank who was paired in round 1."""
    opening = (card[1] for card in cards.values() if 1 in card and card[1].opponent)
    return next(("w" if entry.has_white else "b" for entry in opening), None)


def pair_of(tournament: Tournament, game: Game) -> str:
    return " – ".join(tournament.by_id[side].label for side in (game.white, game.black) if side)
