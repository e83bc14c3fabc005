"""What happened to the scale and why, in one sentence for each stretch of a simulation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from pydwz.dwz.arrays import Floats
from pydwz.sim.analysis.measures import Estimate
from pydwz.sim.analysis.points_balance import MADE_BY_RULES
from pydwz.sim.analysis.result import Result
from pydwz.text import ENGLISH, GERMAN, Language, Text

# Each cause as the end of "..., above all because": where it raises ratings, and where it lowers.
_BECAUSE = {
    "bonus": [Text("der Erfolgsaufschlag Punkte schafft", "the success bonus makes points")] * 2,
    "brake": [Text("die Bremse Verluste dämpft", "the brake softens losses")] * 2,
    "special": [Text("die Sonderwertung Punkte schafft", "the Sonderwertung makes points")] * 2,
    "floor": [Text("die Untergrenze Verluste auffängt", "the floor stops losses")] * 2,
    "uplift": [Text("die Zahlen einmal angehoben wurden", "the ratings were raised once")] * 2,
    "learning": [
        Text(
            "Spieler schwächer werden, ohne dass Punkte verschwinden",
            "players weaken, and no points vanish with their strength",
        ),
        Text(
            "Spieler dazulernen und sich ihre Punkte von den anderen holen",
            "players improve and take their points from the others",
        ),
    ],
    "turnover": [
        Text(
            "Neue im Verhältnis zu ihrer Stärke mehr Punkte mitbringen, als Abgänge mitnehmen",
            "newcomers bring more points for their strength than leavers take",
        ),
        Text(
            "Abgänge im Verhältnis zu ihrer Stärke mehr Punkte mitnehmen, als Neue mitbringen",
            "leavers take more points for their strength than newcomers bring",
        ),
    ],
    "unequal_k": [
        Text("Sieger mehr gewinnen, als Verlierer verlieren", "winners gain more than losers lose"),
        Text("Verlierer mehr verlieren, als Sieger gewinnen", "losers lose more than winners gain"),
    ],
}
BALANCE_OR_CONTRIBUTION = Text(
    "Die Bilanz zählt alle Punkte, die eine Regel je ausgegeben hat. Viele davon sind mit ihren "
    "Spielern gegangen, und ohne die Regel sprängen andere ein. Deshalb ändert ihr Abschalten die "
    "Drift um weniger.",
    "The balance counts every point that a rule ever gave out. Many have left with their players, "
    "and without the rule others would step in. So switching it off changes the drift by less.",
)


@dataclass(frozen=True)
class Verdict:
    """`change` is that of mean rating minus mean strength, between the two `seasons`.

    `causes` are points per place, and add up to the change in the sum of rating minus strength.
    `cause` is the largest of them in the direction of the change, if that is beyond chance.
    """

    title: Text
    sentence: Text
    seasons: tuple[int, int]
    change: Estimate
    cause: str | None
    causes: dict[str, float]


def in_both(words: Callable[[Language], str]) -> Text:
    return Text(words(GERMAN), words(ENGLISH))


def _causes(result: Result, start: dict[str, Floats], end: dict[str, Floats]) -> dict[str, float]:
    """From the points balance and the measures at two moments."""

    def moved(value: Callable[[dict[str, Floats]], Floats]) -> float:
        return Estimate.of(value(end) - value(start)).mean / result.scenario.players

    def strength_gained(at: dict[str, Floats]) -> Floats:
        joined = at["entries"] - at["entry_error"] + at["departures"] + at["leave_error"]
        return np.asarray(at["rated"] * at["strength"] - joined)

    causes = {name: moved(itemgetter(name)) for name in (*MADE_BY_RULES, "uplift")}
    causes["learning"] = -moved(strength_gained)
    causes["turnover"] = moved(lambda at: at["entry_error"] - at["leave_error"])
    whole = moved(lambda at: at["rated"] * (at["rating"] - at["strength"]))
    return causes | {"unequal_k": whole - sum(causes.values())}


def _stretch(
    result: Result, seasons: tuple[int, int], start: dict[str, Floats], end: dict[str, Floats]
) -> Verdict:
    change = Estimate.of(end["rating"] - end["strength"] - (start["rating"] - start["strength"]))
    causes, count = _causes(result, start, end), seasons[1] - seasons[0]
    if not change.runs:
        title = Text("Zu wenige Spieler mit DWZ", "Too few rated players")
        return Verdict(title, in_both(lambda say: f"{say.text(title)}."), seasons, change, None, {})
    rising = change.mean > 0
    cause = max(causes, key=lambda name: causes[name] * change.mean)

    def sentence(say: Language) -> str:
        after = say(f"Nach {count} Saisons", f"After {count} seasons")
        after = say("Nach einer Saison", "After one season") if count == 1 else after
        if result.reformed:
            own = say(" mit den Regeln nach der Reform", " under the rules after the reform")
            old = say(" mit den alten Regeln", " under the old rules")
            after += old if seasons[1] == result.scenario.reform_after else own
        if change.runs > 1 and not change.sign:
            return say(
                f"{after} weicht die DWZ nicht mehr ab, als der Zufall erklärt.",
                f"{after}, ratings have moved no more than chance explains.",
            )
        size = say.number(abs(change.mean), int(abs(change.mean) < 10))
        way = say("mehr", "more") if rising else say("weniger", "less")
        because = say.text(_BECAUSE[cause][not rising])
        return say(
            f"{after} bringt dieselbe Stärke im Mittel {size} Punkte {way}, "
            f"vor allem weil {because}.",
            f"{after}, the same strength earns {size} points {way} on average, above all because "
            f"{because}.",
        )

    title = {
        1: Text("Inflation: Die Zahlen eilen voraus", "Inflation: ratings run ahead"),
        0: Text("Keine Drift zu erkennen", "No drift to be seen"),
        -1: Text("Deflation: Die Zahlen bleiben zurück", "Deflation: ratings fall behind"),
    }[change.sign]
    if change.runs == 1:
        title = Text("Ein einzelner Lauf sagt wenig", "A single run says little")
    return Verdict(
        title, in_both(sentence), seasons, change, cause if change.sign else None, causes
    )


def _uplift(result: Result, season: int) -> Verdict:
    summary = result.summary()
    jump, before, after = (
        summary[name] for name in ("reform_jump", "calibration_before", "calibration_after")
    )

    def sentence(say: Language) -> str:
        points = say.number(jump.mean) if jump.runs else "–"
        words = say(
            f"Die Anhebung bringt im Mittel {points} Punkte und staucht die Abstände",
            f"The uplift adds {points} points on average and narrows the gaps",
        )
        if not (before.runs and after.runs):
            return f"{words}."
        old, new = say.number(100 * before.mean), say.number(100 * after.mean)
        return words + say(
            f": Von 100 Punkten Vorsprung zeigten sich am Brett vorher {old}, danach {new}.",
            f": of a lead of 100 points, {old} showed at the board before, and {new} after.",
        )

    title = Text("Die Anhebung", "The uplift")
    return Verdict(
        title, in_both(sentence), (season, season), jump, "uplift", {"uplift": jump.mean}
    )


def story(result: Result) -> list[Verdict]:
    """With a reform: the old rules if it played any, the uplift, and what followed. Else one."""

    def measured(season: int) -> dict[str, Floats]:
        return {name: values[:, season] for name, values in result.seasons.items()}

    nothing = np.zeros(result.runs)
    start = measured(0) | dict.fromkeys(result.totals, nothing)
    end = measured(result.played) | result.totals
    if not result.reformed:
        return [_stretch(result, (0, result.played), start, end)]
    season = result.scenario.reform_after or 0
    before = measured(season) | result.reform_totals | {"uplift": nothing}
    lifted = result.after_uplift | result.reform_totals
    return [
        *([_stretch(result, (0, season), start, before)] if season else []),
        _uplift(result, season),
        _stretch(result, (season, result.played), lifted, end),
    ]
