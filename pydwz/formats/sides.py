"""Most formats list each game twice, once in each player's row. This joins and checks the two."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydwz.formats.reading import check_games
from pydwz.model import RESULTS, Game, Player, Score
from pydwz.notation import results
from pydwz.notation.names import is_bye
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal


class Side(NamedTuple):
    """A game as one player's row tells it. `leg` tells apart games of one round or pair."""

    player: str
    opponent: str | None
    score: Score | None
    round: int | None = None
    black: bool = False
    leg: int = 0
    unplayed: bool = False


def join(
    players: Sequence[Player], sides: Iterable[Side]
) -> tuple[tuple[Player, ...], tuple[Game, ...], tuple[Text, ...]]:
    """The real players, their games, and remarks on results that are legal but rare.

    Raises an `InputError` that names both rows if they contradict each other.
    """
    names: dict[str, str] = {}
    for player in players:
        if player.id in names:
            raise refusal(
                f"Die Nummer {player.id} kommt zweimal vor: {names[player.id]} und {player.name}.",
                f"Number {player.id} is used twice: {names[player.id]} and {player.name}.",
            )
        names[player.id] = player.name
    dummies = {player.id for player in players if is_bye(player.name)}
    told = {_slot(side): side for side in sides if side.player not in dummies}
    check_games(len(told) // 2)
    games, remarks = [], []
    for side in told.values():
        if side.opponent is None or side.opponent in dummies:
            if side.score is not None and side.score.halves:
                won = Score.DRAW if side.score is Score.DRAW else Score.FORFEIT_WIN
                games.append(Game(side.player, None, f"{won.value}:-", side.round))
            continue
        other = told.get(_slot(side._replace(player=side.opponent, opponent=side.player)))
        if other is None or other is side or other.opponent != side.player:
            raise _contradiction(side, other, names)
        if (side.black, side.player) > (other.black, other.player):
            continue
        result = None
        if side.score is not None and other.score is not None:
            result = results.joined(side.score, other.score)
        if result not in RESULTS and (side.score or other.score):
            raise _contradiction(side, other, names)
        if result not in (None, "1:0", "½:½", "0:1", "+:-", "-:+", "-:-"):
            pair = f"{names[side.player]} – {names[other.player]}"
            remarks.append(
                Text(
                    f"Ungewöhnliches Ergebnis, bitte prüfen: {pair} {result}.",
                    f"Unusual result, please check: {pair} {result}.",
                )
            )
        unplayed = side.unplayed or other.unplayed
        games.append(Game(side.player, other.player, result, side.round, unplayed))
    games.sort(key=lambda game: game.round or 0)
    real = tuple(player for player in players if player.id not in dummies)
    return real, tuple(games), tuple(remarks)


def _slot(side: Side) -> tuple[str, int | str | None, int]:
    return side.player, side.round or side.opponent, side.leg


def _contradiction(side: Side, other: Side | None, names: dict[str, str]) -> InputError:
    def row(id_: str | None) -> Text:
        name = f" ({shortened(names[id_])})" if id_ in names else ""
        return Text(f"Nr. {id_}{name}", f"row {id_}{name}")

    def entry(told: Side | None) -> Text:
        if told is None or told.opponent is None:
            return Text("keine solche Partie", "no such game")
        if told.score is None:
            return Text(
                f"kein Ergebnis gegen {told.opponent}", f"no result against {told.opponent}"
            )
        sign = told.score.value
        return Text(f"„{sign}“ gegen {told.opponent}", f'"{sign}" against {told.opponent}')

    own, theirs = row(side.player), row(side.opponent)
    de, en = (f" in Runde {side.round}", f" in round {side.round}") if side.round else ("", "")
    if side.opponent not in names:
        return refusal(
            f"{own.de} spielt{de} gegen {theirs.de}, aber diese Zeile fehlt. "
            "Kopiere die ganze Tabelle.",
            f"The opponent of {own.en}{en} is {theirs.en}, which is missing. Copy the whole table.",
        )
    if other is side:
        return refusal(
            f"Widerspruch{de}: {own.de} spielt gegen sich selbst.",
            f"Contradiction{en}: {own.en} is its own opponent.",
        )
    return refusal(
        f"Widerspruch{de}: {own.de} hat {entry(side).de}, aber {theirs.de} hat {entry(other).de}.",
        f"Contradiction{en}: {own.en} has {entry(side).en}, but {theirs.en} has {entry(other).en}.",
    )
