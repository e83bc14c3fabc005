"""The simulator: clubs and federations over decades, and one player's next years.

The club follows dwz-demo by Sebastian Hanisch; see docs/simulation.md.
"""

from typing import TYPE_CHECKING

from pydwz.lazy import lazy_names

# One player's future starts without the drift models.
if TYPE_CHECKING:
    from pydwz.sim.analysis.comparison import difference, without_each_rule
    from pydwz.sim.analysis.future import Future, simulate_player
    from pydwz.sim.analysis.measures import Estimate
    from pydwz.sim.analysis.result import Result
    from pydwz.sim.model.player import PlayerScenario
    from pydwz.sim.model.scenario import RULE_SETS, Federation, Scenario
    from pydwz.sim.simulation import Simulation, simulate
    from pydwz.sim.studies.entry_control import entry_errors
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "analysis.comparison": ("difference", "without_each_rule"),
            "analysis.future": ("Future", "simulate_player"),
            "analysis.measures": ("Estimate",),
            "analysis.result": ("Result",),
            "model.player": ("PlayerScenario",),
            "model.scenario": ("RULE_SETS", "Federation", "Scenario"),
            "simulation": ("Simulation", "simulate"),
            "studies.entry_control": ("entry_errors",),
        },
    )

__all__ = [
    "RULE_SETS",
    "Estimate",
    "Federation",
    "Future",
    "PlayerScenario",
    "Result",
    "Scenario",
    "Simulation",
    "difference",
    "entry_errors",
    "simulate",
    "simulate_player",
    "without_each_rule",
]
