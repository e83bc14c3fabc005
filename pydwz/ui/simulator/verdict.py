"""The answer in plain words. What counts as a drift is decided by the measured error."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from pydwz.sim import Estimate, Result, Scenario, difference, report
from pydwz.sim.ledger import ITEMS
from pydwz.sim.population import CENTRE
from pydwz.sim.settings import RULE_SET
from pydwz.text import InputError, Language
from pydwz.ui.calculator.markup import table
from pydwz.ui.retired import controls


def rules_name(scenario: Scenario, say: Language) -> str:
    name = scenario.rule_set
    return say.text(RULE_SET.options[name]) if name else say("Deine Regeln", "Your rules")


def _decimals(estimate: Estimate) -> int:
    return int(abs(estimate.mean) < 10)


def with_margin(estimate: Estimate, say: Language, name: str = "drift") -> str:
    decimals = _decimals(estimate) if name == "drift" else 0
    mean, margin = (
        report.figure(estimate.mean, name, say, decimals),
        report.margin(estimate, name, say, decimals),
    )
    return f"{mean} {margin}".strip().replace(" ", "\N{NO-BREAK SPACE}")


def headline(drift: Estimate, say: Language) -> str:
    if not drift.runs:
        return say("Zu wenige Spieler mit DWZ", "Too few rated players")
    if drift.runs == 1:
        return say("Ein einzelner Lauf sagt wenig", "A single run says little")
    return {
        1: say("Inflation: Die Zahlen eilen voraus", "Inflation: ratings run ahead"),
        0: say("Keine Drift zu erkennen", "No drift to be seen"),
        -1: say("Deflation: Die Zahlen bleiben zurück", "Deflation: ratings fall behind"),
    }[drift.sign]


def _meaning(result: Result, drift: Estimate, say: Language) -> str:
    if drift.runs == 1:
        return say(
            "Ob das Zufall ist, zeigen erst mehrere Läufe.",
            "It takes several runs to tell this from chance.",
        )
    seasons, size = result.scenario.seasons, say.number(abs(drift.mean), _decimals(drift))
    after = say(f"Nach {seasons} Saisons", f"After {seasons} seasons")
    if seasons == 1:
        after = say("Nach einer Saison", "After one season")
    way = say("höhere", "higher") if drift.mean > 0 else say("niedrigere", "lower")
    finding = say(
        f"{after} bringt dieselbe Spielstärke im Mittel eine um {size} Punkte {way} DWZ.",
        f"{after}, the same strength earns a rating {size} points {way} on average.",
    )
    if not drift.sign:
        finding = say(
            f"{after} ist die Abweichung nicht größer, als der Zufall erklärt.",
            f"{after}, the deviation is no larger than chance explains.",
        )
    margin = report.margin(drift, "drift", say, _decimals(drift)).replace(" ", "\N{NO-BREAK SPACE}")
    spread = say.number(drift.sd, int(drift.sd < 10))
    return finding + say(
        f" Gemessen an {drift.runs} Vereinen, auf {margin} genau (95 %). Ein einzelner Verein "
        f"weicht typisch um {spread} davon ab.",
        f" Measured on {drift.runs} clubs, to within {margin} (95 %). A single club is typically "
        f"{spread} off that.",
    )


def _events(result: Result, say: Language) -> str:
    """What the anchor read and what the uplift did."""
    summary, sentences = result.summary(), []
    if (reading := summary.get("anchor_reading")) and reading.runs:
        rating = say.number(CENTRE + reading.mean)
        sentences.append(
            say(
                f"Der Anker ist 1500 stark und hat nach vier Saisons im Mittel DWZ {rating}.",
                f"The anchor, of strength 1500, is rated {rating} on average after four seasons.",
            )
        )
    if (jump := summary.get("uplift_jump")) and jump.runs:
        points = say.signed(jump.mean)
        sentences.append(
            say(
                f"Die Anhebung bringt bei Stärke 1500 auf einen Schlag {points}.",
                f"At a strength of 1500, the uplift brings {points} at a stroke.",
            )
        )
    return "".join(f"<p>{sentence}</p>" for sentence in sentences)


def _side_by_side(scenarios: Sequence[Scenario], cells: Sequence[str], say: Language) -> str:
    names = [*(rules_name(each, say) for each in scenarios), say("Unterschied", "Difference")]
    return table((say("Regeln", "Rules"), "Drift"), zip(names, cells, strict=True))


def _comparison(result: Result, other: Result, say: Language) -> str:
    gap, scenario = difference(result, other), result.scenario
    cells = [with_margin(Estimate.of(each.drift), say) for each in (result, other)]
    cells.append(f"<b>{with_margin(gap, say)}</b>")
    remarks = [say("Beide werten dieselben Partien.", "Both rate the same games.")]
    if scenario.leavers == "weakest" and scenario.departures:
        remarks = [
            say(
                "Wer geht, hängt hier von der DWZ ab. Die Partien sind deshalb nicht dieselben.",
                "Who leaves depends on ratings here, so the games are not the same.",
            )
        ]
    if gap.sign:
        remarks.append(say("Der Unterschied ist kein Zufall.", "The difference is not chance."))
    elif gap.runs > 1:
        remarks.append(say("Ein Unterschied ist nicht zu erkennen.", "No difference can be seen."))
    figures = _side_by_side((scenario, other.scenario), cells, say)
    return f'{figures}<p class="hint">{" ".join(remarks)}</p>'


def _figure(drift: Estimate, say: Language, final: bool) -> str:
    # The hyphen, unlike a true minus sign, lets scripts read the number.
    number = report.figure(drift.mean, "drift", say).replace("−", "-")
    testid = "drift" if final and drift.runs else None
    return (
        f'<p class="sim-number"><span{controls.attributes(data_testid=testid)}>{number}</span> '
        f"<small>{say('Punkte Drift', 'points of drift')}</small></p>"
    )


def finished(results: Sequence[Result], say: Language) -> str:
    result, drift = results[0], Estimate.of(results[0].drift)
    parts = [f"<h2>{headline(drift, say)}</h2>"]
    if drift.runs:
        parts += [_figure(drift, say, final=True), f"<p>{_meaning(result, drift, say)}</p>"]
        parts.append(_events(result, say))
        parts += [_comparison(result, other, say) for other in results[1:]]
    problems = dict.fromkeys(problem for each in results for problem in report.problems(each))
    parts += [f'<p class="notice">{say.text(problem)}</p>' for problem in problems]
    caveat = say(
        "Das gilt im Modell. Über die echte DWZ sagt es nichts.",
        "This holds in the model. It says nothing of the real scale.",
    )
    return "".join(parts) + f'<p class="hint">{caveat}</p>'


def announcement(result: Result, say: Language) -> str:
    drift = Estimate.of(result.drift)
    return f"{headline(drift, say)}. " + (_meaning(result, drift, say) if drift.runs else "")


def progress(share: float, action: str, say: Language) -> str:
    return (
        f'<div class="sim-progress"><progress value="{share:.3f}" '
        f'aria-label="{say("Fortschritt", "Progress")}"></progress>'
        f"{controls.button(say('Abbrechen', 'Cancel'), action, id=action)}</div>"
    )


def running(
    scenarios: Sequence[Scenario], share: float, so_far: Sequence[Result], say: Language
) -> str:
    title = say("Die Vereine spielen sich ein …", "The clubs are warming up …")
    drifts = [Estimate(0, 0, 0)] * len(scenarios)
    if so_far:
        season, seasons = min(each.played for each in so_far), scenarios[0].seasons
        title = say(f"Saison {season} von {seasons}", f"Season {season} of {seasons}")
        drifts = [Estimate.of(each.drifts[:, season]) for each in so_far]
    figures = _figure(drifts[0], say, final=False) + progress(share, "cancel", say)
    if len(scenarios) > 1:
        own, other = (drift.mean for drift in drifts)
        cells = [report.figure(mean, "drift", say) for mean in (own, other, own - other)]
        figures += _side_by_side(scenarios, cells, say)
    return f'<h2>{title}</h2><div class="sim-pending">{figures}</div>'


def cancelled(say: Language) -> str:
    text = say(
        "Der Lauf ist unvollständig, deshalb gibt es kein Ergebnis.",
        "The run is incomplete, so there is no result.",
    )
    again = controls.button(
        say("Neu starten", "Start again"), "restart", id="cancel", class_="primary"
    )
    return f"<h2>{say('Abgebrochen', 'Cancelled')}</h2><p>{text}</p>{again}"


def refused(error: InputError, say: Language) -> str:
    return (
        f"<h2>{say('So geht es nicht', 'That cannot be run')}</h2>"
        f'<p class="notice" data-testid="refusal">{escape(say.text(error.text))}</p>'
        + controls.button(say("Zurücksetzen", "Reset"), "preset", value="youth")
    )


def details(result: Result, say: Language) -> str:
    """Every measure and the whole balance, which are also the charts' text alternative."""
    measures = [
        (say.text(report.LABELS[name]), with_margin(found, say, name))
        for name, found in result.summary().items()
    ]
    balance = [
        (say.text(ITEMS[name]), with_margin(found, say))
        for name, found in result.balance_per_player().items()
        if found.mean
    ]
    total = Estimate.of(result.points_gained / result.scenario.players)
    balance.append((say("Summe", "Total"), f"<b>{with_margin(total, say)}</b>"))
    mean = say("Mittel (95 %)", "Mean (95 %)")
    tables = table((say("Messwert", "Measure"), mean), measures)
    tables += table((say("Punktebilanz je Platz", "Points balance per place"), mean), balance)
    summary = say("Alle Messwerte", "All measures")
    return f'<details><summary>{summary}</summary><div class="sim-pair">{tables}</div></details>'
