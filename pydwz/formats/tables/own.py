"""A table that was pasted into the calculator, as one player's games."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from pydwz.calculator import OwnGame
from pydwz.formats.reading import Kind, Reading
from pydwz.formats.tables import reader
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.table import Line, is_rating
from pydwz.model import Player, Score
from pydwz.notation.account import Answers
from pydwz.notation.lines import Paste, Unread
from pydwz.notation.shorthand import Scale
from pydwz.text import InputError, refusal


def read_own(text: str, scale: Scale, answers: Answers) -> tuple[Paste, Unread] | None:
    """None if the text holds no table."""
    account = Account(answers, is_lenient=True)
    try:
        parts = reader.read_tables(_upright(reader.rows_of(text)), account)
    except InputError as error:
        error.field = "games"
        raise
    if not (parts.readings or parts.lists or parts.histories):
        return None
    games: list[OwnGame] = []
    owners = [_owner(reading) for reading in parts.readings]
    if not owners or None in owners or len({owner.name for owner in owners if owner} - {""}) > 1:
        raise refusal(
            "Das sind nicht die Partien eines Spielers. Kopiere deinen Spielberichtsbogen, oder "
            "öffne die Tabelle unter „Turnier“.",
            "These are not one player's games. Copy your score sheet, or open the table as a "
            "tournament.",
            "games",
        )
    for reading, owner in zip(parts.readings, filter(None, owners), strict=True):
        players = {player.id: player for player in reading.tournament.players}
        for game in reading.tournament.games:
            if game.white and game.black:
                is_black = game.black == owner.id
                opponent = _on(scale, players[game.white if is_black else game.black])
                score = game.scores[is_black]
                score = Score.FORFEIT_WIN if score and not score.played else score
                games.append(OwnGame(opponent.dwz, opponent.elo, score, opponent.name))
    first = owners[0]
    is_named = first and (first.name or first.dwz or first.elo or first.rating)
    set_aside = (*(e for reading in parts.readings for e in reading.set_aside), *parts.set_aside)
    end = max(filter(None, (reading.tournament.end for reading in parts.readings)), default=None)
    owner_ = _on(scale, first) if first and is_named else None
    return Paste(tuple(games), set_aside, owner_, end), account.unread


def _owner(reading: Reading) -> Player | None:
    """A card's owner, or the only one who plays in every game of a list."""
    event = reading.tournament
    if reading.kind is Kind.CARD:
        return event.players[0]
    played = Counter(side for game in event.games for side in (game.white, game.black))
    always = [player for player in event.players if played[player.id] == len(event.games)]
    return always[0] if len(always) == 1 and event.games else None


def _on(scale: Scale, player: Player) -> Player:
    """A rating that does not say what it is, is on the calculator's scale."""
    if not player.rating or player.dwz or (scale == "elo" and player.elo):
        return player
    if scale == "elo":
        return replace(player, elo=player.rating)
    return replace(player, dwz=player.rating, dwz_unknown=False)


def _upright(rows: list[Line]) -> list[Line]:
    """A row of ratings above a row of results, turned into columns."""
    if len(rows) != 2 or any(map(is_rating, rows[1])) or sum(map(is_rating, rows[0])) < 2:
        return rows
    if len(rows[0]) != len(rows[1]):
        return rows
    return [rows[0].holding(pair) for pair in zip(*rows, strict=True) if any(pair)]
