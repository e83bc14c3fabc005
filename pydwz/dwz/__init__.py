"""The DWZ rules of the Deutscher Schachbund, from and before 8 June 2026."""

from pydwz.dwz.evaluation import Evaluation, evaluate, evaluate_many
from pydwz.dwz.event import OldScaleError
from pydwz.dwz.records import Basis, Line, PlayerResult, Status
from pydwz.dwz.rules import (
    RULES_2026,
    RULES_BEFORE_2016,
    RULES_BEFORE_2026,
    Rules,
    rules_for,
)
from pydwz.dwz.scale import LOWEST_DWZ, REFORM, Scale, scale_on, uplift
from pydwz.dwz.solver import PORTAL, PRINTED_TABLE, Arithmetic

__all__ = [
    "LOWEST_DWZ",
    "PORTAL",
    "PRINTED_TABLE",
    "REFORM",
    "RULES_2026",
    "RULES_BEFORE_2016",
    "RULES_BEFORE_2026",
    "Arithmetic",
    "Basis",
    "Evaluation",
    "Line",
    "OldScaleError",
    "PlayerResult",
    "Rules",
    "Scale",
    "Status",
    "evaluate",
    "evaluate_many",
    "rules_for",
    "scale_on",
    "uplift",
]
