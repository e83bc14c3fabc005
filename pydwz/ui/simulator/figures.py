"""How the simulator's templates write measured figures."""

from __future__ import annotations

from functools import partial

from markupsafe import Markup

from pydwz.sim import Estimate, difference
from pydwz.sim.analysis import report, verdict
from pydwz.sim.model.job import rules_name
from pydwz.sim.model.population import CENTRE
from pydwz.text import Language
from pydwz.ui.kit.templates import render


def figure_and_margin(estimate: Estimate, say: Language, name: str = "drift") -> tuple[str, str]:
    decimals = int(name == "drift" and abs(estimate.mean) < 10)
    margin = report.margin(estimate, name, say, decimals)
    return report.figure(estimate.mean, name, say, decimals), margin


def with_margin(estimate: Estimate, say: Language, name: str = "drift") -> str:
    return " ".join(figure_and_margin(estimate, say, name)).strip().replace(" ", "\u00a0")


def render_part(name: str, say: Language, **values: object) -> Markup:
    """One of the simulator's templates, with the means to write its figures."""
    return render(
        f"simulator/{name}.html",
        say,
        estimate=Estimate.of,
        difference=difference,
        report=report,
        verdict=verdict,
        figure_and_margin=partial(figure_and_margin, say=say),
        with_margin=partial(with_margin, say=say),
        rules_name=rules_name,
        centre=CENTRE,
        **values,
    )
