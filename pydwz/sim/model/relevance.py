"""What kind of thing each setting is, and which have no effect in a scenario."""

from __future__ import annotations

from collections.abc import Iterator

from pydwz.sim.model.scenario import RULE_KEYS, Federation, Scenario
from pydwz.sim.model.settings import CLUB_ONLY, FEDERATION_ONLY
from pydwz.text import Text

KINDS = {
    "experiment": Text("Versuchsaufbau", "Experiment"),
    "assumption": Text("Annahme", "Assumption"),
    "fitted": Text("An den echten Median angepasst", "Fitted to the real median"),
    "rule": Text("Regel", "Rule"),
}
EXPERIMENT = ("model", "runs", "seed", "players", "warmup", "seasons")
EVENTS = ("uplift_after", "anchor_after", "reform_after")


def kind(key: str) -> str:
    """One of `KINDS`."""
    if key in (*RULE_KEYS, "rules", "compare"):
        return "rule"
    if key in (*EXPERIMENT, *EVENTS):
        return "experiment"
    return "fitted" if key == "peak" else "assumption"


def idle(scenario: Scenario) -> dict[str, Text]:
    """The settings that change nothing here, the other model's too, each with the reason."""
    found: dict[str, Text] = {}
    model = _federation(scenario) if isinstance(scenario, Federation) else _club(scenario)
    for keys, de, en in (*model, *_rules(scenario)):
        for key in keys.split():
            found.setdefault(key, Text(de, en))
    return found


Reasons = Iterator[tuple[str, str, str]]
_NO_LAG = "Niemand hat einen Rückstand.", "Nobody has a lag."


def _club(club: Scenario) -> Reasons:
    yield " ".join(FEDERATION_ONLY), "Das gibt es nur im Verband.", "Only the federation has it."
    if not club.departures:
        yield "leavers gap catch_up", "Niemand kommt oder geht.", "Nobody joins or leaves."
        yield "first_lift_r first_floor r", "Alle haben schon eine DWZ.", "All are rated already."
    if not club.gap:
        yield "catch_up", *_NO_LAG
    if club.schedule == "everyone":
        yield "team_rounds", "Es gibt keine Liga.", "There is no league."


def _federation(federation: Federation) -> Reasons:
    yield " ".join(CLUB_ONLY), "Das gibt es nur im Verein.", "Only the club has it."
    if not federation.gap:
        yield "catch_up adult_lag", *_NO_LAG
    if federation.child_share == 1:
        yield "adult_lag", "Es kommen nur Kinder.", "Only children join."
    if not federation.decline:
        yield "decline_from", "Niemand lässt nach.", "Nobody declines."
    if not federation.opens:
        yield "rounds field_size", "Es gibt kein Open.", "There is no Swiss event."
    if not federation.leagues:
        yield "team_rounds", "Es gibt keine Liga.", "There is no league."
    if federation.game_model == "fitted":
        yield "draw_rate", "Das Partiemodell bestimmt die Remis.", "The game model sets the draws."


def _rules(scenario: Scenario) -> Reasons:
    if scenario.reform_after is not None and not scenario.reforms:
        yield " ".join(RULE_KEYS), "Die Reform kommt nicht mehr.", "The reform is never reached."
    if scenario.edition == "old":
        keys = "first_lift_r floor r t u a k_max lowest"
        yield keys, "Die alten Regeln kennen das nicht.", "The old rules do not have it."
    if scenario.fixed_k is not None:
        yield "bonus_a brake_b t u a k_max", "K ist fest.", "K is fixed."
    off = "Die Regel dazu ist aus.", "Its rule is switched off."
    switched = {"bonus_a": "t a", "brake_b": "u", "first_lift_r": "r", "special": "special_margin"}
    yield from ((keys, *off) for switch, keys in switched.items() if not getattr(scenario, switch))
    if not (scenario.floor or scenario.first_floor):
        yield "lowest", *off
