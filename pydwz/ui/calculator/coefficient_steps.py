"""How a player's K came about, under either rule set."""

from __future__ import annotations

from pydwz.dwz import Rules
from pydwz.dwz import coefficient as k
from pydwz.dwz.records import FollowUp, PlayerResult
from pydwz.text import Language
from pydwz.ui.calculator.markup import step


def coefficient_step(result: PlayerResult, steps: FollowUp, say: Language) -> str:
    old, rules = result.old or 0, result.rules
    age = say(f"Alter {steps.age}", f"age {steps.age}")
    if "born" in result.assumed:
        age = say("erwachsen (angenommen)", "adult (assumed)")
    index = str(steps.index) + say("+ (angenommen)", "+ (assumed)") * ("index" in result.assumed)
    if rules.formula == "E":
        if result.player.dwz is None:
            index += say(
                " (so rechnet E beim Start mit einer Elo, also höchstens 5 ohne Bremszuschlag)",
                " (as E takes it for a start from an Elo, so at most 5 without the brake)",
            )
        title = say("Entwicklungskoeffizient E", "Development coefficient E")
        return step(title, "", *_before_2026(result, steps, age, index, say))
    title = say("Entwicklungskoeffizient K", "Development coefficient K")
    base, b, a = say.number(steps.base), say.number(steps.factor, 3), say.number(steps.addend, 3)
    row = {
        k.JUNIOR_ROW: say(
            f"bis {k.JUNIOR_UP_TO} Jahre und unter {k.JUNIOR_ROW_BELOW}",
            f"up to {k.JUNIOR_UP_TO} years and below {k.JUNIOR_ROW_BELOW}",
        ),
        k.ADULT_ROW: say(
            f"über {k.JUNIOR_UP_TO} Jahre und unter {k.ADULT_ROW_BELOW}",
            f"over {k.JUNIOR_UP_TO} years and below {k.ADULT_ROW_BELOW}",
        ),
        k.STRONG_ROW: say("starke Spieler", "strong players"),
    }[steps.row]
    formula = f"{base} · {b if steps.factor != 1 else 1} + {a if steps.addend else 0}"
    capped = ""
    if steps.raw > rules.k_max:
        capped = f"{say.number(steps.raw, 1)}, {say('begrenzt auf', 'limited to')} "
    return step(
        title,
        say("3.5.1, Anhang 1.3", "3.5.1, appendix 1.3"),
        say(
            f"DWZ {old}, Index {index}, {age}: Die Tabelle nennt in der Zeile „{row}“ K0 = {base}.",
            f'DWZ {old}, index {index}, {age}: the table\'s row "{row}" gives K0 = {base}.',
        ),
        _bonus(old, steps, rules, say) if steps.on_target else _brake(old, steps, rules, say),
        f"K = K0 · b + a = {formula} = {capped}<b>{say.number(steps.value, 1)}</b>",
    )


def _bonus(old: int, steps: FollowUp, rules: Rules, say: Language) -> str:
    met = say("Die Erwartung ist erfüllt.", "The expectation was met.")
    if not steps.addend:
        return met + say(
            f" Den Erfolgsaufschlag a gibt es aber nur unter {k.ADULT_BONUS_BELOW}, "
            f"bis {k.YOUTH_UP_TO} Jahre unter {k.YOUTH_BONUS_BELOW}.",
            f" But the bonus a is only given below {k.ADULT_BONUS_BELOW}, "
            f"or below {k.YOUTH_BONUS_BELOW} up to the age of {k.YOUTH_UP_TO}.",
        )
    if steps.age > k.YOUTH_UP_TO:
        return met + say(
            f" Unter {k.ADULT_BONUS_BELOW} bringt das den Erfolgsaufschlag a = {rules.a:g}.",
            f" Below {k.ADULT_BONUS_BELOW} that earns the bonus a = {rules.a:g}.",
        )
    bonus = f"a = ({k.YOUTH_BONUS_BELOW} − {old}) / {rules.t:g} = {say.number(steps.addend, 3)}"
    return met + say(
        f" Bis {k.YOUTH_UP_TO} Jahre bringt das den Erfolgsaufschlag {bonus}.",
        f" Up to the age of {k.YOUTH_UP_TO} that earns the bonus {bonus}.",
    )


def _brake(old: int, steps: FollowUp, rules: Rules, say: Language) -> str:
    missed = say("Die Erwartung ist verfehlt.", "The expectation was missed.")
    if steps.factor == 1:
        return missed + say(
            f" Der Bremsfaktor b hilft aber nur unter {k.BRAKE_BELOW}.",
            f" But the brake b only helps below {k.BRAKE_BELOW}.",
        )
    brake = (
        f"b = ({old} + {rules.u:g}) / {k.BRAKE_BELOW + rules.u:g} = {say.number(steps.factor, 3)}"
    )
    return missed + say(
        f" Unter {k.BRAKE_BELOW} mildert der Bremsfaktor {brake} den Verlust.",
        f" Below {k.BRAKE_BELOW} the brake {brake} softens the loss.",
    )


def _before_2026(
    result: PlayerResult, steps: FollowUp, age: str, index: str, say: Language
) -> list[str]:
    factor, addend, e = say.number(steps.factor, 3), say.number(steps.addend, 3), round(steps.value)
    return [
        say(
            f"DWZ {result.old}, Index {index}, {age}: Der Alterswert J ist {steps.row}.",
            f"DWZ {result.old}, index {index}, {age}: the age value J is {steps.row}.",
        ),
        say(
            f"Der Beschleunigungsfaktor fB ist {factor} (unter 1 für Jugendliche, die die "
            f"Erwartung erfüllen), der Bremszuschlag SBr {addend} (für Verluste unter 1300).",
            f"The acceleration fB is {factor} (below 1 for youths who meet the expectation), "
            f"and the brake SBr is {addend} (for losses below 1300).",
        ),
        f"E = (({result.old} / 1000)⁴ + J) · fB + SBr = {say.number(steps.raw, 2)}. "
        + say(
            f"Gerundet und in seinen Grenzen gehalten ist E = <b>{e}</b>.",
            f"Rounded and held within its limits, E = <b>{e}</b>.",
        ),
        f"K = 800 / (E + n) = 800 / ({e} + {result.games}) = <b>{say.number(result.k or 0, 2)}</b>",
    ]
