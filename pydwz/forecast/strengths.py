"""An event's players and games as arrays, with a strength for everybody."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from statistics import median

import numpy as np

from pydwz.dwz.arrays import Bools, Floats
from pydwz.dwz.scale import Scale, converted, scale_on, stated_scale, stating
from pydwz.forecast.form import UNRATED_SPREAD, FormModel
from pydwz.formats.reading import naming
from pydwz.game_model import UNKNOWN_COLOUR, WHITE, on_todays_scale
from pydwz.model import Game, Player, Tournament
from pydwz.text import Text

UNKNOWN_FIELD = 1500
GUESSED = Text(
    "Ohne Wertungszahl, deshalb aus den Gegnern und den Ergebnissen geschätzt",
    "Without a rating, so estimated from opponents and results",
)


@dataclass(frozen=True)
class Strengths:
    """`seats` give each id its place in the arrays. Those not `rated` have a guess."""

    seats: dict[str, int]
    ratings: Floats
    rated: Bools
    problems: tuple[Text, ...]

    def spreads(self, model: FormModel) -> Floats:
        """How far each player's strength may be from that figure."""
        return np.where(self.rated, model.spreads(self.ratings), UNRATED_SPREAD)


def rating_of(player: Player, end: date) -> int | None:
    """On today's scale: the DWZ, else the Elo, else the source's unnamed rating."""
    if player.dwz:
        own = stated_scale(player) or scale_on(end)
        return converted(stating(player, own), Scale.NEW).dwz
    return player.elo or (player.rating and on_todays_scale(player.rating, end))


def colour_of(game: Game) -> int:
    """That of the side called `white`."""
    return UNKNOWN_COLOUR if game.colours_unknown else WHITE


def strengths(event: Tournament, end: date) -> Strengths:
    """An unrated player starts from the median of his opponents, or else of the field."""
    known = {p.id: rating for p in event.players if (rating := rating_of(p, end))}
    met = defaultdict(list)
    for game in event.games:
        for own, other in ((game.white, game.black), (game.black, game.white)):
            if own not in known and other in known:
                met[own].append(known[other])
    field = median(known.values()) if known else UNKNOWN_FIELD
    ratings = np.array(
        [known.get(p.id) or median(met.get(p.id, [field])) for p in event.players], np.float64
    )
    rated = np.array([p.id in known for p in event.players], np.bool_)
    unrated = [p for p in event.players if p.id not in known]
    return Strengths(
        {player.id: seat for seat, player in enumerate(event.players)},
        ratings,
        rated,
        (naming(GUESSED, unrated),) if unrated else (),
    )
