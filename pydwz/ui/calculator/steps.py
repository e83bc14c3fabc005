"""How a rating came about, and its score sheet, for any player of any event."""

from __future__ import annotations

from markupsafe import Markup

from pydwz.dwz import coefficient, first_rating, records, remarks, rules, scale
from pydwz.model import RatingResult
from pydwz.text import Language
from pydwz.ui.kit.templates import render

# The templates quote the rules' own constants.
CONSTANTS = {
    "k": coefficient,
    "wo": rules,
    "initial": first_rating,
    "remarks": remarks,
    "reform": scale.REFORM,
}


def explain(result: RatingResult, say: Language) -> Markup:
    """Each step of the evaluation's record, with its article, as `<ol class="steps">`."""
    template = f"calculator/{result.system.lower()}_steps.html"
    return render(template, say, result=result, whole=records.whole, **CONSTANTS)


def score_sheet(result: RatingResult, say: Language) -> Markup:
    """The Spielberichtsbogen: each game's rating and P(D), or why it was left out."""
    return render("calculator/sheet.html", say, result=result, whole=records.whole)
