"""From an event to the calculator, as the fragment of a link."""

from __future__ import annotations

from urllib.parse import urlencode

from pydwz.calculator import Entry, OwnGame
from pydwz.dwz import PlayerResult, Status
from pydwz.dwz.records import whole
from pydwz.elo import EloPlayer
from pydwz.model import Tournament
from pydwz.notation.link import to_link


def card_link(card: Tournament, as_elo: bool = False) -> str:
    """A player's card, whose owner is the first player and has White throughout."""
    owner, *others = card.players
    opponents = {player.id: player for player in others}
    games = tuple(
        OwnGame(opponent.dwz, opponent.elo, game.scores[0])
        for game in card.games
        if (opponent := opponents.get(game.black or ""))
    )
    elo = EloPlayer(owner.elo, owner.born) if as_elo or (owner.elo and owner.dwz) else None
    keys = to_link(Entry(owner.dwz, owner.index, owner.born, card.end, games, (), elo, as_elo))
    # A card that does not show the owner's rating does not say that he has none.
    keys.pop("first", None)
    return urlencode(keys, safe=",/")


def player_link(result: PlayerResult, event: Tournament) -> str:
    """A rated player's games, with the opponents at the ratings with which they counted."""
    games = []
    for line in result.lines:
        if line.rating is not None:
            games.append(OwnGame(whole(line.rating), score=line.score))
        elif line.status is Status.PENDING and line.opponent:
            games.append(OwnGame(line.opponent.dwz))
    player = result.player
    entry = Entry(player.dwz, player.index, player.born, event.end, tuple(games))
    return urlencode(to_link(entry), safe=",/")
