"""The drift simulator: clubs and federations over decades, rated like real tournaments.

The club follows dwz-demo by Sebastian Hanisch; see docs/simulation.md.
"""

from pydwz.sim.comparison import difference, without_each_rule
from pydwz.sim.entry_control import entry_errors
from pydwz.sim.measures import Estimate
from pydwz.sim.result import Result
from pydwz.sim.scenario import RULE_SETS, Federation, Scenario
from pydwz.sim.simulation import Simulation, simulate

__all__ = [
    "RULE_SETS",
    "Estimate",
    "Federation",
    "Result",
    "Scenario",
    "Simulation",
    "difference",
    "entry_errors",
    "simulate",
    "without_each_rule",
]
