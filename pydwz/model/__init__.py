"""Players, games and tournaments: frozen values that are checked when they are made."""

from pydwz.model.game import RESULTS, Game, Score
from pydwz.model.limits import (
    BIRTH_YEAR,
    BIRTH_YEARS,
    BOARDS,
    DWZ,
    ELO,
    ELO_K,
    ELO_KS,
    END_YEAR,
    EVENT_YEARS,
    INDEX,
    INDEXES,
    MAX_GAMES_PER_PLAYER,
    MAX_PLAYERS,
    NO_END,
    RATING,
    RATINGS,
    ROUND,
    ROUNDS,
    check_range,
)
from pydwz.model.plan import Plan, System
from pydwz.model.player import CarriedGame, Player
from pydwz.model.result import EventResult, RatingResult, SheetLine
from pydwz.model.result_table import Tabular
from pydwz.model.team import Fixture, Team
from pydwz.model.tie_break import TieBreak, Unplayed
from pydwz.model.tournament import Tournament

__all__ = [
    "BIRTH_YEAR",
    "BIRTH_YEARS",
    "BOARDS",
    "DWZ",
    "ELO",
    "ELO_K",
    "ELO_KS",
    "END_YEAR",
    "EVENT_YEARS",
    "INDEX",
    "INDEXES",
    "MAX_GAMES_PER_PLAYER",
    "MAX_PLAYERS",
    "NO_END",
    "RATING",
    "RATINGS",
    "RESULTS",
    "ROUND",
    "ROUNDS",
    "CarriedGame",
    "EventResult",
    "Fixture",
    "Game",
    "Plan",
    "Player",
    "RatingResult",
    "Score",
    "SheetLine",
    "System",
    "Tabular",
    "Team",
    "TieBreak",
    "Tournament",
    "Unplayed",
    "check_range",
]
