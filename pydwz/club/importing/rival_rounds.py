"""A round of a Swiss that two copies have each paired. It stands or falls as a whole."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydwz.club.importing.copy_words import Words, in_both
from pydwz.club.record import Club
from pydwz.club.storage.facts import Key
from pydwz.club.storage.history import EVENT, Path
from pydwz.club.storage.identities import GAME, identified
from pydwz.model import Game, System
from pydwz.text import Text

_MOST_NAMED = 3


class RivalRound(NamedTuple):
    """`games` are those of either copy, by their keys."""

    clubs: Sequence[Club]
    event: str
    number: int
    games: list[dict[Key, Game]]

    @property
    def question(self) -> Text:
        label = in_both(self.clubs, EVENT + self.event, lambda words: words.fact(()))
        return Text(
            f"{label.de}: Runde {self.number} ist verschieden gepaart. Was gilt?",
            f"{label.en}: round {self.number} is paired in two ways. Which holds?",
        )

    def described(self, side: int) -> Text:
        """What only that copy has, and how many results would go with it."""
        games, others = self.games[side], self.games[1 - side]
        own = [key for key in games if key not in others or _seat(games[key]) != _seat(others[key])]
        results = sum(games[key].played for key in own if key not in others)

        def worded(words: Words) -> str:
            named = "; ".join(words.pairing(games[key]) for key in own[:_MOST_NAMED])
            more = f" (+{len(own) - _MOST_NAMED})" * (len(own) > _MOST_NAMED)
            entered = f" · {words.say('Ergebnisse', 'results')}: {results}" * bool(results)
            return named + more + entered

        return in_both(self.clubs, EVENT + self.event, worded)


def _seat(game: Game) -> tuple[object, ...]:
    return game.white, game.board, None if game.white and game.black else game.result


def is_of_pairing(path: Path) -> bool:
    """Whether the fact is a game's colours or board, or what somebody without a game gets."""
    if len(path) != 2 or path[0][0] != GAME:
        return False
    return path[1] in (("white",), ("board",)) or (path[1] == ("result",) and not all(path[0][1:3]))


def rival_round(clubs: Sequence[Club], event: str, keys: Iterable[Key]) -> RivalRound | None:
    """That of these games, of which the first is in our copy and the second in the other."""
    if not all(event in club.events for club in clubs):
        return None
    events = [club.events[event] for club in clubs]
    if any(e.tournament.plan.system is not System.SWISS or e.tournament.fixtures for e in events):
        return None
    held = [
        identified(each, club.history_of(EVENT + event).aliases)
        for each, club in zip(events, clubs, strict=True)
    ]
    rounds = {own[key].round if key in own else None for own, key in zip(held, keys, strict=True)}
    if len(rounds) > 1 or not (number := rounds.pop()):
        return None
    games = [
        {key: g for key, g in each.items() if isinstance(g, Game) and g.round == number}
        for each in held
    ]
    are_paired = all(any(game.white and game.black for game in each.values()) for each in games)
    return RivalRound(clubs, event, number, games) if are_paired else None
