"""How the simulator's templates name rules and write measured figures."""

from __future__ import annotations

from functools import partial

from markupsafe import Markup

from pydwz.sim import Estimate, Scenario, difference, job, report, verdict
from pydwz.sim.findings import Finding, findings
from pydwz.sim.population import CENTRE
from pydwz.text import Language
from pydwz.ui.kit.templates import render


def rules_name(scenario: Scenario, say: Language) -> str:
    return say.text(job.rules_name(scenario))


def _decimals(estimate: Estimate) -> int:
    return int(abs(estimate.mean) < 10)


def with_margin(estimate: Estimate, say: Language, name: str = "drift") -> str:
    decimals = _decimals(estimate) if name == "drift" else 0
    mean, margin = (
        report.figure(estimate.mean, name, say, decimals),
        report.margin(estimate, name, say, decimals),
    )
    return f"{mean} {margin}".strip().replace(" ", "\N{NO-BREAK SPACE}")


def shown_findings(question: str) -> list[Finding]:
    return [finding for finding in findings(question) if finding.headline]


def render_part(name: str, say: Language, **values: object) -> Markup:
    """One of the simulator's templates, with the means to write its figures."""
    return render(
        f"simulator/{name}.html",
        say,
        estimate=Estimate.of,
        difference=difference,
        report=report,
        verdict=verdict,
        decimals=_decimals,
        with_margin=partial(with_margin, say=say),
        rules_name=partial(rules_name, say=say),
        centre=CENTRE,
        **values,
    )
