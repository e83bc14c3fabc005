"""What the rest of a tournament or a league will bring, by a model fitted to real games."""

from pydwz.forecast.captain import match_odds
from pydwz.forecast.forecaster import Forecaster, forecast

__all__ = ["Forecaster", "forecast", "match_odds"]
