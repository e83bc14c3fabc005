"""An event's forecast, by the rules that are stored with it and without any what-if."""

from __future__ import annotations

from typing import NamedTuple

from pydwz.forecast.forecaster import forecast
from pydwz.forecast.result import Forecast
from pydwz.text import Language
from pydwz.ui.forecast import figures
from pydwz.ui.forecast.state import SETTING, Settings
from pydwz.ui.tournament.tables import EventTables

RUNS = 10_000


class Chances(NamedTuple):
    forecast: Forecast
    table: figures.HeatMap


def chances(tables: EventTables, say: Language) -> Chances | None:
    """None if nothing is open, or there are no places, as in a cup."""
    settings = Settings.from_record(tables.event.settings.get(SETTING, {}))
    legs = settings.legs or None
    result = forecast(tables.tournament, tables.today, tables.regulations, runs=RUNS, legs=legs)
    if not (result.contests and result.placings):
        return None
    spans = figures.fates(result, *settings.fates(len(result.placings)), say)
    return Chances(result, figures.HeatMap(result, spans))
