"""Most formats list each game twice, once in each player's row. This joins and checks the two."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from pydwz.formats.reading import check_games, naming
from pydwz.model import RESULTS, Game, Player, Score
from pydwz.notation import results
from pydwz.notation.account import Reason, SetAside
from pydwz.notation.names import is_bye
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

_OTHER_POINTS = Text(
    "Die Punkte in der Datei passen nicht zu den Partien; gewertet werden die Partien",
    "The points in the file do not fit the games; the games are what is rated",
)


class Side(NamedTuple):
    """A game as one player's row tells it. `leg` tells apart games of one round or pair."""

    player: str
    opponent: str | None
    score: Score | None
    round: int | None = None
    black: bool = False
    leg: int = 0
    unplayed: bool = False
    day: date | None = None


def join(
    players: Sequence[Player], sides: Iterable[Side], one_sided: bool = True
) -> tuple[tuple[Player, ...], tuple[Game, ...], tuple[Text, ...]]:
    """The real players, their games, and remarks on results that are legal but rare.

    `one_sided` says that the format can rate a game for one side alone, as in `0:-`.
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
    has_legs = any(side.leg for side in told.values())
    games, remarks = [], []
    for side in told.values():
        if side.opponent is None or side.opponent in dummies:
            if side.score is not None and side.score.halves:
                won = Score.DRAW if side.score is Score.DRAW else Score.FORFEIT_WIN
                games.append(Game(side.player, None, f"{won.value}:-", side.round, date=side.day))
            continue
        other = told.get((side.opponent, side.round or side.player, side.leg))
        if other is None or other is side or other.opponent != side.player:
            raise _contradiction(side, other, names)
        if (side.black, side.player) > (other.black, other.player):
            continue
        result = None
        if side.score is not None and other.score is not None:
            result = results.joined(side.score, other.score)
        if result not in RESULTS and (side.score or other.score):
            raise _contradiction(side, other, names)
        unplayed = side.unplayed or other.unplayed
        if result not in (None, "1:0", "½:½", "0:1", "+:-", "-:+", "-:-"):
            is_mixed = side.score and other.score and side.score.played != other.score.played
            unplayed = unplayed or bool(is_mixed and not one_sided)
            remarks.append(_unusual(side, names, f"{result}", unplayed))
        games.append(
            Game(
                side.player,
                other.player,
                result,
                side.round,
                unplayed,
                date=side.day,
                leg=side.leg + 1 if has_legs else None,
                colours_unknown=side.black == other.black,
            )
        )
    games.sort(key=lambda game: game.round or 0)
    real = tuple(player for player in players if player.id not in dummies)
    return real, tuple(games), tuple(remarks)


def dummies_of(players: Iterable[Player]) -> tuple[SetAside, ...]:
    """The entries that `join` drops, since they only stand for a bye."""
    return tuple(
        SetAside(Text(f"Nr. {player.id}", f"row {player.id}"), player.name, Reason.BYE)
        for player in players
        if is_bye(player.name)
    )


def check_points(
    players: Iterable[Player],
    sides: Iterable[Side],
    printed: Mapping[str, float],
    worth: Sequence[float] = (0, 0.5, 1),
) -> tuple[Text, ...]:
    """A remark on those whose printed points are not those of their games.

    `worth` is what a loss, a draw and a win give. A bye may give anything up to a win.
    """
    if not any(printed.values()):
        return ()
    points: dict[str, float] = dict.fromkeys(printed, 0)
    byes: Counter[str] = Counter()
    real = {player.id: player for player in players}
    for side in sides:
        if side.opponent not in real:
            byes[side.player] += side.score is not None and side.score.halves > 0
        elif side.score and side.player in points and (side.score.played or side.score.halves):
            points[side.player] += worth[side.score.halves]
    off = [
        real[id_]
        for id_, stated in printed.items()
        if id_ in real and not -0.06 < stated - points[id_] < byes[id_] * worth[2] + 0.06
    ]
    return (naming(_OTHER_POINTS, off),) if off else ()


def check_number(stated: int | None, players: Sequence[Player]) -> tuple[Text, ...]:
    """A remark if the file counts more players than it lists."""
    if stated is None or stated <= len(players):
        return ()
    de = f"Die Datei nennt {stated} Spieler, enthält aber nur {len(players)}."
    return (Text(de, f"The file counts {stated} players but holds only {len(players)}."),)


def _unusual(side: Side, names: dict[str, str], result: str, unplayed: bool) -> Text:
    pair = f"{names[side.player]} – {names[side.opponent or '']} {result}"
    de, en = (f", Runde {side.round}", f", round {side.round}") if side.round else ("", "")
    rated = (
        (" Die Partie wird nicht gewertet.", " The game is not rated.") if unplayed else ("", "")
    )
    return Text(
        f"Ungewöhnliches Ergebnis, bitte prüfen: {pair} "
        f"(Nr. {side.player} und {side.opponent}{de}).{rated[0]}",
        f"Unusual result, please check: {pair} "
        f"(row {side.player} and row {side.opponent}{en}).{rated[1]}",
    )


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
