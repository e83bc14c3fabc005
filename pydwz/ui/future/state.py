"""All that the view shows."""

from __future__ import annotations

from typing import NamedTuple

import param

from pydwz.sim.analysis.future import Future
from pydwz.sim.model.player import PlayerScenario
from pydwz.text import Text


class Offer(NamedTuple):
    """Somebody to start from. The calculator's entry has no `name`."""

    name: str
    keys: dict[str, str]


class State(param.Parameterized):
    # As it was opened, which places the sliders.
    opened: PlayerScenario | None = param.Parameter()  # type: ignore[assignment]
    # As they have changed it since. No parameter: a step is drawn once, together with its answer.
    scenario: PlayerScenario | None = None
    # These follow the scenario, first with few runs. The second is at a constant strength.
    future: Future | None = param.Parameter()  # type: ignore[assignment]
    steady: Future | None = param.Parameter()  # type: ignore[assignment]

    offers: tuple[Offer, ...] = param.Parameter(())  # type: ignore[assignment]
    # Why a link could not be opened, and its keys, to be mended in the form.
    refusal: Text | None = param.Parameter()  # type: ignore[assignment]
    refused: dict[str, str] = param.Parameter({})  # type: ignore[assignment]
