"""The drift simulator: clubs and federations over decades, rated like real tournaments.

The club follows dwz-demo by Sebastian Hanisch; see docs/simulation.md.
"""

from pydwz.sim.analysis.comparison import difference, without_each_rule
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.result import Result
from pydwz.sim.model.scenario import RULE_SETS, Federation, Scenario
from pydwz.sim.simulation import Simulation, simulate
from pydwz.sim.studies.entry_control import entry_errors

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
