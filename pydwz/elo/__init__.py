"""The FIDE standard rating (Elo), in plain Python and whole hundredths.

>>> from datetime import date
>>> from pydwz.model import Score
>>> rate(EloPlayer(1600, k=20), [(1700, Score.WIN)], end=date(2026, 12, 1)).new
1613
"""

from pydwz.elo.evaluation import EloEvaluation, evaluate, rate
from pydwz.elo.factor import EloPlayer
from pydwz.elo.record import EloGame, EloRecord, Reason, Status
from pydwz.elo.rules import RULE_SETS, EloRules, in_force_from, rules_on

__all__ = [
    "RULE_SETS",
    "EloEvaluation",
    "EloGame",
    "EloPlayer",
    "EloRecord",
    "EloRules",
    "Reason",
    "Status",
    "evaluate",
    "in_force_from",
    "rate",
    "rules_on",
]
