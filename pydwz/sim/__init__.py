"""The drift simulator: whole clubs over decades, rated by the same engine as a real tournament.

The model follows dwz-demo by Sebastian Hanisch; see docs/simulation.md.
"""

from pydwz.sim.comparison import difference, without_each_rule
from pydwz.sim.entry_control import entry_errors
from pydwz.sim.measures import Estimate
from pydwz.sim.result import Result
from pydwz.sim.scenario import RULE_SETS, Scenario
from pydwz.sim.simulation import Simulation, simulate

__all__ = [
    "RULE_SETS",
    "Estimate",
    "Result",
    "Scenario",
    "Simulation",
    "difference",
    "entry_errors",
    "simulate",
    "without_each_rule",
]
