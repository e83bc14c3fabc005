"""A reform's story in a player's words. Each claim is made only where the result bears it out."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pydwz.sim.analysis.groups import groups
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.result import Result
from pydwz.sim.analysis.verdict import Verdict, in_both, story
from pydwz.sim.model.job import rule_set_in_effect, rules_name
from pydwz.text import Language, Text

JUNIORS = "15–20"
_SINCE = {
    1: Text("Nach der Reform steigt die DWZ von selbst", "After the reform, ratings inflate"),
    0: Text("Nach der Reform ist keine Drift zu erkennen", "After the reform, no drift shows"),
    -1: Text("Nach der Reform sinkt die DWZ", "After the reform, ratings sink"),
}
_SLOWER = Text(
    "Die DWZ sinkt auch nach der Reform, aber langsamer",
    "Ratings still sink after the reform, but more slowly",
)


@dataclass(frozen=True)
class Retelling:
    """Without a reform there is one step, and the headline is its title."""

    headline: Text
    steps: list[Verdict]


def retold(result: Result) -> Retelling:
    chapters = story(result)
    if not result.reformed:
        return Retelling(chapters[0].title, chapters)
    *before, lifted, since = chapters
    slows = bool(before) and _slows(before[0], since)
    headline = _SLOWER if slows else _SINCE[since.change.sign]

    def afterwards(say: Language) -> str:
        words = _rates(before[0], since, say) if slows else say.text(since.sentence)
        return words + _juniors(result, say)

    title = Text("Danach: die neuen Regeln", "Then: the new rules")
    if rule_set_in_effect(result.scenario) != "all":
        name = rules_name(result.scenario)
        title = Text(f"Danach: {name.de}", f"Then: {name.en}")
    steps = [
        *(_old_rules(result, each) for each in before),
        replace(lifted, title=Text("Juni 2026: die Anhebung", "June 2026: the uplift")),
        replace(since, title=title, sentence=in_both(afterwards)),
    ]
    return Retelling(headline if since.change.runs > 1 else since.title, steps)


def _years(stretch: Verdict) -> int:
    return stretch.seasons[1] - stretch.seasons[0]


def _slows(old: Verdict, new: Verdict) -> bool:
    """Both sink, and the margins of their yearly losses do not overlap."""
    at_most = (new.change.margin - new.change.mean) / _years(new)
    at_least = (-old.change.margin - old.change.mean) / _years(old)
    return old.change.sign == new.change.sign == -1 and at_most < at_least


def _old_rules(result: Result, old: Verdict) -> Verdict:
    def by_juniors(say: Language) -> str:
        years, points = _years(old), say.number(-old.change.mean)
        return say(
            "Jugendliche werden schneller besser als ihre DWZ und holen sich die Punkte von den "
            f"anderen. Nach {years} Jahren bringt dieselbe Spielstärke {points} Punkte weniger.",
            "Juniors improve faster than their ratings, and take the points from the others. "
            f"After {years} years the same strength earns {points} points less.",
        )

    by_learning = old.cause == "learning" and old.change.sign < 0 and _years(old) > 1
    if by_learning and _mostly_juniors_learn(result):
        old = replace(old, sentence=in_both(by_juniors))
    return replace(old, title=Text("Vorher: die alten Regeln", "Before: the old rules"))


def _mostly_juniors_learn(result: Result) -> bool:
    scenario, values = result.scenario, result.scenario.values()
    children = values.get("child_share", 1)
    adults = (1 - children) * values.get("adult_lag", 0)
    return bool(scenario.gap and scenario.trend <= 0 and children > adults)


def _rates(old: Verdict, new: Verdict, say: Language) -> str:
    was, now = (-each.change.mean / _years(each) for each in (old, new))
    before, after = (say.number(rate, int(was - now < 2 or now < 2)) for rate in (was, now))
    return say(
        f"Jetzt gehen noch {after} Punkte im Jahr verloren statt {before}.",
        f"Now {after} points a year are lost, down from {before}.",
    )


def _juniors(result: Result, say: Language) -> str:
    def error(moment: str) -> Estimate | None:
        found = groups(result.groups[moment], "age") if moment in result.groups else []
        return next((g.against_average for g in found if g.label == JUNIORS), None)

    before, end = error("before"), error("end")
    if not (before and end and before.sign == end.sign == -1):
        return ""
    was, now = say.number(-before.mean), say.number(-end.mean)
    return say(
        f" Jugendliche von 15 bis 20 bleiben gegen den Schnitt {now} Punkte unterbewertet, vorher "
        f"waren es {was}.",
        f" Juniors of 15 to 20 remain {now} points underrated against the average; before, it was "
        f"{was}.",
    )
