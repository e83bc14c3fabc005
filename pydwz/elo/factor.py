"""The development coefficient K (8.3.3), and the facts about a player that decide it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from pydwz.elo.rules import EloRules
from pydwz.model import BIRTH_YEAR, BIRTH_YEARS, ELO, ELO_K, ELO_KS, RATINGS, check_range
from pydwz.text import Text

GAME_COUNTS = range(100_001)
GAME_COUNT = Text("Die Zahl der bisherigen Partien", "The number of games so far")


@dataclass(frozen=True)
class EloPlayer:
    """A player as before the event. `elo=None` is unrated; any other None is "not told".

    A stated `k` makes the other facts needless.
    """

    elo: int | None
    born: int | None = None
    k: int | None = None
    reached_2400: bool | None = None
    reached_2300: bool | None = None
    games_so_far: int | None = None

    def __post_init__(self) -> None:
        check_range(self.elo, RATINGS, ELO, "elo")
        check_range(self.born, BIRTH_YEARS, BIRTH_YEAR, "born")
        check_range(self.k, ELO_KS, ELO_K, "k")
        check_range(self.games_so_far, GAME_COUNTS, GAME_COUNT, "games_so_far")


class Basis(Enum):
    """Which line of 8.3.3 gave K."""

    STATED = auto()
    TOP = auto()
    JUNIOR = auto()
    NEWCOMER = auto()
    STANDARD = auto()


class Assumption(Enum):
    """A fact that was not told and on which K depends."""

    NEVER_2400 = Text("nie Elo 2400 erreicht", "never rated 2400")
    NEVER_2300 = Text("nie Elo 2300 erreicht", "never rated 2300")
    ADULT = Text("älter als 18", "older than 18")
    EXPERIENCED = Text("schon 30 Elo-Partien gespielt", "30 rated games already played")


@dataclass(frozen=True)
class Factor:
    """`listed` is K as FIDE's list shows it; `used` is lower if there are very many games."""

    listed: int
    used: int
    basis: Basis
    assumed: tuple[Assumption, ...]


def factor(player: EloPlayer, elo: int, year: int, games: int, rules: EloRules) -> Factor:
    """K for so many counted games in one month of that year."""
    assumed: list[Assumption] = []
    listed, basis = _listed(player, elo, year, rules, assumed)
    used = min(listed, rules.k_times_games_limit // games) if games else listed
    return Factor(listed, used, basis, tuple(assumed))


def _listed(
    player: EloPlayer, elo: int, year: int, rules: EloRules, assumed: list[Assumption]
) -> tuple[int, Basis]:
    if player.k is not None:
        return player.k, Basis.STATED
    if elo >= rules.top_rating or player.reached_2400:
        return rules.k_top, Basis.TOP
    if player.reached_2400 is None and player.reached_2300 is not False:
        assumed.append(Assumption.NEVER_2400)

    newcomer = player.games_so_far is not None and player.games_so_far < rules.newcomer_games
    if elo < rules.junior_rating and not player.reached_2300:
        if player.born is None:
            if not newcomer:
                assumed.append(Assumption.ADULT)
        elif year - player.born <= rules.junior_age:
            if player.reached_2300 is None:
                assumed[:] = [Assumption.NEVER_2300]
            return rules.k_fast, Basis.JUNIOR
    if newcomer:
        return rules.k_fast, Basis.NEWCOMER
    if player.games_so_far is None:
        assumed.append(Assumption.EXPERIENCED)
    return rules.k_standard, Basis.STANDARD
