"""Nobody plays two games in one round: which pairings a new game ends, and which it may not."""

from __future__ import annotations

from collections.abc import Sequence

from pydwz.club.event import Event
from pydwz.model import Game
from pydwz.text import refusal


def check_free(event: Event, games: Sequence[Game], moved: Game) -> None:
    if taken := giving_way(event, games, moved):
        pair = " – ".join(event.players[i].label for i in (taken[0].white, taken[0].black) if i)
        raise refusal(
            f"In Runde {moved.round} ist schon {pair} angesetzt. Wird die Partie nur an einem "
            "anderen Tag gespielt, ändere ihr Datum.",
            f"Round {moved.round} already has {pair}. If the game is merely played on another "
            "day, change its date.",
            "round",
        )


def filling(games: list[Game], new: Game) -> list[Game]:
    """Without the pairing that `new` gives a round or a result, best one of its colours."""
    for pair in ((new.white, new.black), (new.black, new.white)) * bool(new.round or new.result):
        for place, game in enumerate(games):
            if (game.white, game.black) == pair and not (game.round or game.result):
                return [*games[:place], *games[place + 1 :]]
    return games


def making_way(event: Event, games: Sequence[Game], new: Game) -> list[Game]:
    ended = set(map(id, giving_way(event, games, new)))
    return [game for game in games if id(game) not in ended]


def giving_way(event: Event, games: Sequence[Game], new: Game) -> list[Game]:
    """The pairings and byes that `new` ends. Nobody plays two games in one round."""
    sides, ended = {new.white, new.black}, []
    for game in games:
        is_second_leg = sides == {game.white, game.black} and game.leg != new.leg
        busy = (sides & {game.white, game.black}) - {None}
        if not new.round or game.round != new.round or not busy or is_second_leg:
            continue
        if not gives_way(game):
            name = event.players[min(filter(None, busy))].label
            raise refusal(
                f"{name} hat in Runde {new.round} schon gespielt.",
                f"{name} has already played in round {new.round}.",
                "round",
            )
        ended.append(game)
    return ended


def gives_way(game: Game) -> bool:
    """Whether no result is final. A bye earns its point only by the pairing, so it gives way."""
    return game.result is None or game.tried or None in (game.white, game.black)
