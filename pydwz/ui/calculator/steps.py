"""How a DWZ came about: each step of the evaluation's record, with its article."""

from __future__ import annotations

from collections import Counter

from pydwz.dwz import REFORM, Basis, PlayerResult
from pydwz.dwz.first_rating import OLD_UNCORRECTED_FROM, UNCORRECTED_FROM
from pydwz.dwz.records import FirstRating, FollowUp, whole
from pydwz.dwz.remarks import CARRIED_UNLIFTED, elo_for_dwz
from pydwz.dwz.rules import CARRY_YEARS, ELO_INDEX, HURDLE_GAMES, PERFORMANCE_GAMES, SPECIAL_SINCE
from pydwz.text import Language
from pydwz.ui.calculator.coefficient_steps import coefficient_step
from pydwz.ui.calculator.markup import step

LONGEST_SUM = 12


def explain(result: PlayerResult, say: Language) -> str:
    """The steps as `<ol class="steps">`, for any player of any event. No user's text is in it."""
    steps = [_start(result, say), _games(result, say)]
    if result.follow_up:
        steps += [
            _expectation(result, say),
            coefficient_step(result, result.follow_up, say),
            _new_rating(result, result.follow_up, say),
            _performance(result, say),
        ]
    elif result.first:
        steps += _first_rating(result, result.first, say)
    elif result.shortfall:
        steps.append(_no_rating_yet(result, say.text(result.shortfall.text), say))
    return f'<ol class="steps">{"".join(steps)}</ol>'


def _article(result: PlayerResult, number: str) -> str:
    """The numbers are those of the 2026 edition, and would mislead for the earlier one."""
    return number if result.rules.start >= REFORM else ""


def _start(result: PlayerResult, say: Language) -> str:
    day = say.date(REFORM)
    if result.rules.start >= REFORM:
        edition = say(
            f"Es gilt die Wertungsordnung vom {day}; auf sie verweisen die Nummern.",
            f"The rules (Wertungsordnung) of {day} apply; the numbers refer to them.",
        )
    else:
        edition = say(
            f"Das Turnier endet vor dem {day}, also gelten die alten Regeln und die alte Skala.",
            f"The event ends before {day}, so the old rules and the old scale apply.",
        )
    if result.from_elo and result.player.dwz:
        start = say.text(elo_for_dwz(result.player, result.rules))
    elif result.from_elo:
        start = say(
            f"Wer keine DWZ hat, aber eine Elo, beginnt mit ihr: R0 = {result.old}, "
            f"Index {ELO_INDEX}.",
            f"A player with an Elo and no DWZ starts from it: R0 = {result.old}, "
            f"index {ELO_INDEX}.",
        )
    elif result.old:
        start = say(f"Die alte DWZ ist R0 = {result.old}.", f"The old DWZ is R0 = {result.old}.")
    elif result.first or result.shortfall:
        start = say("Bisher gibt es keine DWZ.", "There is no DWZ so far.")
    else:
        start = " ".join(map(say.text, result.problems))
    article = _article(result, "2.2.4" if result.from_elo else "")
    return step(say("Ausgangslage", "Starting point"), article, f"{edition} {start}")


def _games(result: PlayerResult, say: Language) -> str:
    reasons = Counter(line.status for line in result.lines if line.left_out)
    listed = "; ".join(f"{count} × {say.text(status.value)}" for status, count in reasons.items())
    points, total = say.points(result.halves), len(result.lines)
    counted = say(
        f"Gewertete Partien: n = {result.games} von {total}. Punkte daraus: W = <b>{points}</b>.",
        f"Counted games: n = {result.games} of {total}. Points from them: W = <b>{points}</b>.",
    )
    if result.old and not result.games:
        counted = say(
            "Ohne gewertete Partie ändert sich nichts.", "With no counted game nothing changes."
        )
    left_out = f"{say('Nicht gewertet', 'Left out')}: {listed}." if listed else ""
    unlifted = say.text(CARRIED_UNLIFTED) if result.carried_unlifted else ""
    return step(say("Partien und Punkte", "Games and points"), "", counted, left_out, unlifted)


def _expectation(result: PlayerResult, say: Language) -> str:
    lines = [line for line in result.lines if line.expected is not None]
    chances = [say.number(line.expected or 0, 3) for line in lines[:LONGEST_SUM]]
    terms = " + ".join(chances + ["…"] * (len(lines) > LONGEST_SUM))
    opponent = whole(lines[0].rating or 0)
    gap = say.signed((result.old or 0) - opponent)
    strong = result.rules.elo_from or ""
    notes = {
        Basis.FIRST_DWZ: say(
            "Neulinge zählen mit der Erst-DWZ aus diesem Turnier.",
            "Newcomers count at their first DWZ from this event.",
        ),
        Basis.SPECIAL: say(
            "Ein Gegner mit Sonderwertung zählt mit seiner Turnierleistung.",
            "An opponent under the Sonderwertung counts at their performance.",
        ),
        Basis.ELO: say(
            f"Ein Gegner ohne DWZ{strong and f' oder ab DWZ {strong}'} zählt mit seiner Elo.",
            f"An opponent with no DWZ{strong and f', or one from {strong},'} counts at the Elo.",
        ),
    }
    return step(
        say("Erwartung", "Expectation"),
        _article(result, "3.3"),
        say(
            f"Aus dem Abstand D zum Gegner folgen nach der Normalverteilung die erwarteten Punkte "
            f"P(D). Gegen {opponent} ist D = {gap} und P(D) = {chances[0]}.",
            f"The gap D to the opponent gives the expected score P(D), by the normal curve. "
            f"Against {opponent}, D = {gap} and P(D) = {chances[0]}.",
        ),
        " ".join(note for basis, note in notes.items() if any(x.basis is basis for x in lines)),
        f"We = {f'{terms} = ' * (len(lines) > 1)}<b>{say.number(result.expected or 0, 3)}</b>",
    )


def _new_rating(result: PlayerResult, steps: FollowUp, say: Language) -> str:
    k = say.number(result.k or 0, 2 if result.rules.formula == "E" else 1)
    surplus = f"{say.points(result.halves)} − {say.number(result.expected or 0, 3)}"
    if steps.floored:
        outcome = say(
            f"Tiefer als <b>{result.new}</b> fällt keine DWZ.",
            f"No DWZ falls below <b>{result.new}</b>.",
        )
    else:
        outcome = say(f"Gerundet: <b>{result.new}</b>.", f"Rounded: <b>{result.new}</b>.")
    return step(
        say("Neue DWZ", "New DWZ"),
        _article(result, "3.5.2"),
        f"R0 + K · (W − We) = {result.old} + {k} · ({surplus}) = {say.number(steps.unrounded, 2)}",
        outcome + say(" Der Index steigt um 1.", " The index rises by 1."),
    )


def _fictitious_draw(opponent: float | None, say: Language) -> str:
    if opponent is None:
        return ""
    return say(
        f"Damit die Zahl endlich bleibt, kommt ein fiktives Remis gegen den Gegnerschnitt "
        f"{whole(opponent)} dazu.",
        f"To keep it finite, a fictitious draw against the opponents' average of "
        f"{whole(opponent)} is added.",
    )


def _performance(result: PlayerResult, say: Language) -> str:
    title, margin = say("Turnierleistung", "Performance"), result.rules.special_margin
    if result.performance is None:
        none = say(
            f"Eine Leistung gibt es erst ab {PERFORMANCE_GAMES} gewerteten Partien und einem "
            "halben Punkt.",
            f"A performance needs {PERFORMANCE_GAMES} counted games and half a point.",
        )
        return step(title, _article(result, "3.6.1"), none)
    special = say(
        f"Das sind über {margin} Punkte mehr als die alte DWZ. Es greift die Sonderwertung: Die "
        "Gegner rechnen mit dieser Leistung. An der eigenen DWZ ändert das nichts.",
        f"That is over {margin} points above the old DWZ, so the Sonderwertung applies: the "
        "opponents are rated against this performance. The player's own DWZ is unaffected.",
    )
    if not result.special:
        far_above = result.performance > (result.old or 0) + margin
        special = (far_above and result.rules.start < SPECIAL_SINCE) * say(
            f"Die Sonderwertung gibt es erst seit dem {say.date(SPECIAL_SINCE)}: Die Gegner "
            "rechnen mit der alten DWZ.",
            f"The Sonderwertung came only on {say.date(SPECIAL_SINCE)}: the opponents are rated "
            "against the old DWZ.",
        )
    return step(
        title,
        _article(result, "3.6.1–3.6.3" if result.special else "3.6.1, 3.6.2"),
        say(
            f"Bei DWZ <b>{result.performance}</b> wären genau diese Punkte zu erwarten gewesen.",
            f"At a DWZ of <b>{result.performance}</b>, exactly these points would be expected.",
        ),
        _fictitious_draw(result.performance_draw, say),
        special,
    )


def _correction(result: PlayerResult, say: Language) -> str:
    iterated, rules = result.performance or 0, result.rules
    r, top = (
        say.number(rules.r, 2),
        OLD_UNCORRECTED_FROM if rules.formula == "E" else UNCORRECTED_FROM,
    )
    if iterated >= top:
        return say(
            f"Ab {top} bleibt der Wert, wie er ist:", f"From {top} the value stands as it is:"
        )
    if rules.formula == "E":
        formula = f"700 + {iterated} / 8"
    elif iterated >= rules.lowest:
        formula = f"{iterated} + {r} · ({top} − {iterated})"
    else:
        formula = f"{rules.lowest} + 9 · {r} · {iterated} / 11"
    return say(
        f"Werte unter {top} werden angehoben: {formula} ergibt gerundet",
        f"Values below {top} are lifted: {formula} rounds to",
    )


def _first_rating(result: PlayerResult, first: FirstRating, say: Language) -> list[str]:
    stage = say("gegen Spieler mit DWZ", "against players with a DWZ")
    if first.stage == 2:
        stage = say(
            "erst zusammen mit den Partien gegen Neulinge der ersten Stufe",
            "only together with the games against newcomers of the first stage",
        )
    average, start = say.number(first.start_average, 1), say.number(first.start, 1)
    iterated = say.number(first.iterated, 1)
    return [
        step(
            say("Hürde", "Hurdle"),
            _article(result, "3.4"),
            say(
                f"Nötig sind {HURDLE_GAMES} Partien mit mindestens einem halben Punkt. "
                f"Das ist erreicht, {stage} (Stufe {first.stage}).",
                f"{HURDLE_GAMES} games with at least half a point are needed. "
                f"That is reached, {stage} (stage {first.stage}).",
            ),
        ),
        step(
            say("Iteration", "Iteration"),
            _article(result, say("Anhang 1.1", "appendix 1.1")),
            say(
                f"Gegnerschnitt {average} und Punkteanteil ergeben den Startwert {start}.",
                f"The opponents' average {average} and the share of points give {start} to start.",
            ),
            _fictitious_draw(first.fictitious_draw, say),
            say(
                "Der Wert wird verschoben, bis die erwarteten Punkte den erzielten gleichen. "
                f"Durchgänge: {first.passes}. Ergebnis: <b>{iterated}</b>.",
                "The value is moved until the expected points equal those scored. "
                f"Passes: {first.passes}. Result: <b>{iterated}</b>.",
            ),
            *(map(say.text, result.problems) if first.estimate else ()),
        ),
        step(
            say("Erst-DWZ", "First DWZ"),
            _article(result, say("Anhang 1.2.2", "appendix 1.2.2")),
            f"{_correction(result, say)} <b>{result.new}</b>. "
            + say("Der Index ist 1.", "The index is 1."),
        ),
    ]


def _no_rating_yet(result: PlayerResult, missing: str, say: Language) -> str:
    kept = say(
        f"Partien gegen Gegner mit DWZ bleiben {CARRY_YEARS} Jahre als Restpartien erhalten "
        f"und zählen beim nächsten Turnier mit. Jetzt sind es {len(result.carried)}.",
        f"Games against rated opponents are carried for {CARRY_YEARS} years and count in the "
        f"next event. There are now {len(result.carried)}.",
    )
    return step(say("Hürde", "Hurdle"), _article(result, "3.4, 3.4.2, 4.1.1"), missing, kept)
