"""How the simulator's templates write measured figures."""

from __future__ import annotations

from functools import partial

from markupsafe import Markup

from pydwz.sim import Estimate, difference
from pydwz.sim.analysis import report
from pydwz.sim.analysis.facts import against_facts
from pydwz.sim.analysis.points_balance import ITEMS
from pydwz.sim.analysis.retelling import retold
from pydwz.sim.model.job import rules_name
from pydwz.sim.model.population import CENTRE
from pydwz.sim.model.scenario import Federation
from pydwz.sim.model.settings import shown
from pydwz.sim.studies import assumptions
from pydwz.text import Language, Text
from pydwz.ui.kit.templates import render
from pydwz.ui.simulator.curve import curve
from pydwz.ui.simulator.presets import PRESETS, chosen

TITLES = {
    "settings": Text("Einstellungen ändern", "Change the settings"),
    "reality": Text("Passt das zur Wirklichkeit?", "Does it match the real scale?"),
    "charts": Text("Mehr Diagramme", "More charts"),
    "gains": Text("Was trägt jede Regel bei?", "What does each rule contribute?"),
    "weigh": Text("Beiträge berechnen", "Work out the contributions"),
    "measures": Text("Alle Messwerte und CSV", "All measures and CSV"),
    "guide": Text("Kurz erklärt", "In short"),
}


def figure_and_margin(estimate: Estimate, say: Language, name: str = "drift") -> tuple[str, str]:
    decimals = int(name == "drift" and abs(estimate.mean) < 10)
    margin = report.margin(estimate, name, say, decimals)
    return report.figure(estimate.mean, name, say, decimals), margin


def with_margin(estimate: Estimate, say: Language, name: str = "drift") -> str:
    return " ".join(figure_and_margin(estimate, say, name)).strip().replace(" ", "\u00a0")


def variation_in_words(variation: str, say: Language) -> str:
    """One of `assumptions.VARIATIONS`, such as "pair_by=strength"."""
    settings, words = Federation().settings, []
    for key, value in (word.split("=") for word in variation.split()):
        setting = settings[key]
        words.append(f"{say.text(setting.label)}: {shown(setting, setting.read(key, value), say)}")
    return ", ".join(words) or say("Vorgabe", "Default")


def render_part(name: str, say: Language, **values: object) -> Markup:
    """One of the simulator's templates, with the means to write its figures."""
    return render(
        f"simulator/{name}.html",
        say,
        estimate=Estimate.of,
        difference=difference,
        report=report,
        figure_and_margin=partial(figure_and_margin, say=say),
        with_margin=partial(with_margin, say=say),
        rules_name=rules_name,
        centre=CENTRE,
        **values,
    )


def render_result(name: str, say: Language, **values: object) -> Markup:
    """A template of a model's tab. Only the site has `choices`, a `next_step` and `links`."""
    site = {"choices": "", "next_step": "", "links": None}
    return render_part(
        name,
        say,
        retold=retold,
        curve=curve,
        against_facts=against_facts,
        assumptions=assumptions,
        variation_in_words=partial(variation_in_words, say=say),
        items=ITEMS,
        presets=PRESETS,
        chosen=chosen,
        **site | values,
    )
