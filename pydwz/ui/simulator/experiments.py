"""What is computed on request: each rule's contribution, and the published findings."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from itertools import groupby

from pydwz.sim import Estimate
from pydwz.sim.findings import MEASURES, QUESTIONS, Finding, findings
from pydwz.sim.settings import SETTINGS
from pydwz.text import Language, Text
from pydwz.ui.retired import controls
from pydwz.ui.simulator.verdict import progress, with_margin

ANSWERS = {
    "rules": Text(
        "Im geschlossenen Verein schaffen Aufschlag und Sonderwertung die meisten Punkte. Bei "
        "lernender Jugend gleicht schon der Aufschlag allein die Deflation aus.",
        "In a closed club, the bonus and the Sonderwertung make the most points. With learning "
        "youth, the bonus alone already offsets the deflation.",
    ),
    "balance": Text(
        "Ohne Gegenmaßnahmen bestimmt es die Richtung. Mit allen Regeln steigt die Skala in "
        "jedem dieser Vereine.",
        "Without countermeasures it decides the direction. With all the rules, the scale rises in "
        "every one of these clubs.",
    ),
    "uplift": Text(
        "Sie staucht die Abstände, doch nach fünf Saisons sind sie zurück. Vom höheren Niveau "
        "bleibt der größere Teil.",
        "It squeezes the gaps, but they are back within five seasons. Most of the higher level "
        "stays.",
    ),
    "anchor": Text(
        "Im Mittel ja: Je später er dazukommt, desto höher liegt er nach vier Saisons. Ein "
        "einzelner Anker schwankt aber um rund 50 Punkte.",
        "On average, yes: the later he joins, the higher he stands after four seasons. But a "
        "single anchor varies by some 50 points.",
    ),
    "entry": Text(
        "Bei schwachen Neulingen ja. Die Hürde lässt nur die Glücklichen durch, und niedrige "
        "Zahlen werden angehoben.",
        "For weak newcomers, yes. The hurdle lets only the lucky through, and low ratings are "
        "lifted.",
    ),
    "variant": Text(
        "Sie ändern die Größe der Drift, nicht ihre Richtung.",
        "They change the size of the drift, not its direction.",
    ),
    "numerics": Text(
        "Nein. Anders zu runden ändert die Drift kaum.",
        "No. Rounding differently hardly changes the drift.",
    ),
    "further": Text(
        "Die stärkste Gegenmaßnahme ist die Mindest-Erst-DWZ. Schon der Vorlauf hebt die Skala. "
        "Ein Lauf sagt wenig. Die Sonderwertung allein holt einen Zuwachs aller nicht auf, und "
        "keine Regel bemerkt ihn.",
        "The strongest countermeasure is the minimum first rating. The warm-up already lifts the "
        "scale. One run says little. The Sonderwertung alone does not make up for everybody's "
        "gain, and no rule notices that gain.",
    ),
}


def contributions(gains: Mapping[str, Estimate] | None, share: float | None, say: Language) -> str:
    """`gains` is None before the click, and `share` is None unless it is being computed."""
    title = say("Was trägt jede Regel bei?", "What does each rule contribute?")
    lead = say(
        "Jede Korrektur wird einmal weggelassen. Der Balken zeigt, wie viel Drift sie ausmacht. "
        "Weil die Regeln füreinander einspringen, ist die Summe nicht die ganze Drift.",
        "Each correction is left out in turn. The bar shows how much drift it accounts for. As "
        "the rules stand in for each other, the sum is not the whole drift.",
    )
    rows = ""
    longest = max((abs(gain.mean) for gain in (gains or {}).values() if gain.runs), default=0) or 1
    for key, gain in (gains or {}).items():
        width = 100 * abs(gain.mean) / longest if gain.runs else 0
        way = "down" if gain.mean < 0 else "up"
        bar = f'<rect class="{way}" width="{width:.1f}%" height="100%" rx="3"/>'
        rows += (
            f'<tr><th scope="row">{say.text(SETTINGS[key].label)}</th>'
            f'<td><svg aria-hidden="true">{bar}</svg></td><td>{with_margin(gain, say)}</td></tr>'
        )
    body = rows and f'<table class="figures sim-bars" data-testid="contributions">{rows}</table>'
    if share is not None:
        body += progress(share, "cancel-contributions", say)
    elif gains is None:
        label = say("Beiträge berechnen", "Work out the contributions")
        body = controls.button(label, "contributions", id="cancel-contributions", class_="primary")
    elif not gains:
        body = (
            f"<p>{say('Hier ist keine Korrektur eingeschaltet.', 'No correction is on here.')}</p>"
        )
    return f'<h2>{title}</h2><p class="hint">{lead}</p>{body}'


def shown_findings(question: str) -> list[Finding]:
    return [finding for finding in findings(question) if finding.headline]


def _row(finding: Finding, ours: Estimate | None, say: Language) -> str:
    name, cell = finding.measure, "·"
    if ours:
        agrees, (figure, margin) = finding.agrees(ours), finding.written(ours, say)
        words = say("stimmt überein", "agrees") if agrees else say("weicht ab", "differs")
        cell = (
            f"{figure} "
            f'<span class="{"gain" if agrees else "loss"}" role="img" aria-label="{words}">'
            f"{'✓' if agrees else '✗'}</span><small>{margin}</small>"
        )
    return (
        f'<tr><th scope="row">{escape(say.text(finding.case))}'
        f"<small>{escape(say.text(MEASURES[name]))}</small></th>"
        f"<td>{finding.reference(say)}</td><td>{cell}</td></tr>"
    )


def _answer(
    question: str, ours: Mapping[Finding, Estimate], share: float | None, say: Language
) -> str:
    wanted, tables = shown_findings(question), ""
    for group, members in groupby(wanted, lambda finding: finding.group):
        titles = (say.text(group), "dwz-demo", say("Hier", "Here"))
        head = "".join(f'<th scope="col">{title}</th>' for title in titles)
        rows = "".join(_row(finding, ours.get(finding), say) for finding in members)
        tables += (
            f'<table class="figures"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
        )
    if share is not None:
        action = progress(share, "cancel-findings", say)
    elif all(finding in ours for finding in wanted):
        count, total = sum(finding.agrees(ours[finding]) for finding in wanted), len(wanted)
        words = say(
            f"{count} von {total} Werten stimmen überein.", f"{count} of {total} figures agree."
        )
        action = f'<p data-testid="agreement"><b>{words}</b></p>'
    else:
        label = say("Hier nachrechnen", "Compute it here")
        action = controls.button(
            label, "findings", value=question, id=f"find-{question}", class_="primary"
        )
    answer = say.text(ANSWERS[question])
    return f'<p>{answer}</p>{action}<div class="sim-pair sim-findings">{tables}</div>'


def published(
    opened: set[str], ours: Mapping[Finding, Estimate], shares: Mapping[str, float], say: Language
) -> str:
    """Only the `opened` questions have their tables, which keeps the first drawing small."""
    lead = say(
        "Sebastian Hanisch hat mit seinem Programm dwz-demo Experimente mit je 60 Läufen "
        "veröffentlicht. Dein Gerät rechnet sie nach. Ein Haken heißt: gleich bis auf den Zufall. "
        "Werte in Klammern sind mit dwz-demo gemessen, aber nicht veröffentlicht.",
        "Sebastian Hanisch published experiments of 60 runs each with his program dwz-demo. Your "
        "device computes them afresh. A tick means: equal but for chance. Figures in brackets "
        "were measured with dwz-demo, but not published.",
    )
    questions = "".join(
        f'<details id="question-{name}" data-action="question" data-question="{name}">'
        f"<summary>{say.text(question)}</summary>"
        f"{_answer(name, ours, shares.get(name), say) if name in opened else ''}</details>"
        for name, question in QUESTIONS.items()
    )
    title = say("Befunde", "Findings")
    return f'<h2>{title}</h2><p class="hint">{lead}</p><div class="sim-chapters">{questions}</div>'
