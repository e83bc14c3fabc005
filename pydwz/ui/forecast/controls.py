"""The forecast's settings as Panel widgets."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

import panel as pn

from pydwz.club.owed import owed
from pydwz.club.regulations import choices, tie_break_order
from pydwz.forecast.prospect import MAX_BOARDS
from pydwz.model import System
from pydwz.model.limits import ROUNDS
from pydwz.ui.forecast.actions import ForecastActions
from pydwz.ui.forecast.rendering import names_of
from pydwz.ui.kit.panes import column
from pydwz.ui.kit.widgets import button, describe, widget

MATCH_POINTS = ((2, 1, 0), (3, 1, 0), (3, 2, 1))
TIE_BREAKS_SHOWN, MOST_LEGS, FURTHER_ROUNDS = 3, 4, 15
_select = partial(widget, pn.widgets.Select)


def _offer(select: pn.widgets.Select, options: dict[str, Any], value: object) -> None:
    """A select without a choice is hidden."""
    if select.options != options or select.value != value:
        select.param.update(options=options, value=value)
    select.visible = len(options) > 1


def _numbers(numbers: Iterable[int]) -> dict[str, Any]:
    return {str(number): number for number in sorted(set(numbers))}


def focus(actions: ForecastActions) -> pn.widgets.Select:
    state = actions.state
    label = actions.say("Prognose für", "Forecast for")
    select = _select(label, actions.bind("speak_of"), css_classes=["forecast-focus"])

    def show() -> None:
        options: dict[str, Any] = {}
        names = names_of(state.plain) if state.plain else {}
        for id_ in sorted(state.entrants, key=lambda id_: (names[id_].casefold(), id_)):
            options[f"{names[id_]} ({id_})" if names[id_] in options else names[id_]] = id_
        _offer(select, options, state.focus or None)

    actions.page.watch(state, show, "question", "chosen", "mine", "members", "refusal")
    return select


def _rounds(actions: ForecastActions) -> pn.widgets.Select:
    """Of a Swiss of players, which the forecast plays to its end once they are known."""
    say, state = actions.say, actions.state
    label = say("Runden insgesamt", "Rounds in all")
    select = _select(
        label, actions.bind("regulate", name="rounds"), css_classes=["forecast-assumed"]
    )

    def show() -> None:
        question, kind = state.question, state.kind
        is_swiss = kind and kind.system is System.SWISS and not kind.teams
        if not (question and is_swiss) or state.is_asked_for_rounds:
            select.visible = False
            return
        stated, last = question.tournament.plan.rounds, owed(question.tournament).last_round
        counts = (n for n in (*range(last, last + FURTHER_ROUNDS + 1), stated or 0) if n in ROUNDS)
        _offer(select, {"?": None} | _numbers(counts), stated)
        note = ""
        if not stated:
            note = say(
                "Wie viele Runden hat das Turnier? Dann reicht die Prognose bis zum Ende.",
                "How many rounds has the event? Then the forecast reaches its end.",
            )
        elif state.plain and state.plain.further_rounds:
            note = say(
                "Die übrigen Runden sind nur näherungsweise gepaart.",
                "The pairing of the remaining rounds is approximate.",
            )
        describe(select, note)

    actions.page.watch(state, show, "question", "refusal", "is_asked_for_rounds")
    return select


def settings(actions: ForecastActions) -> tuple[pn.Column, pn.Column]:
    """What the headline's figures assume, and a fold with the table's other rules."""
    say, state, bind = actions.say, actions.state, actions.bind
    up = _select(say("Aufsteiger", "Promoted"), bind("regulate", name="up"))
    down = _select(say("Absteiger", "Relegated"), bind("regulate", name="down"))
    up.css_classes = down.css_classes = ["forecast-assumed"]
    points = _select(
        say("Mannschaftspunkte", "Match points"), bind("regulate", name="match_points")
    )
    boards = _select(say("Bretter", "Boards"), bind("regulate", name="boards"))
    system = _select(say("Turnierform", "System"), bind("regulate", name="system"))
    legs = _select(say("Durchgänge", "Legs"), bind("regulate", name="legs"))
    ties = [
        _select(say(f"{rank + 1}. Wertung", f"Tie-break {rank + 1}"), bind("break_ties", rank=rank))
        for rank in range(TIE_BREAKS_SHOWN)
    ]
    for select in ties:
        select.css_classes = ["forecast-tie-break"]

    def show() -> None:
        question, kind = state.question, state.kind
        if not question:
            return
        rules, as_so_far = question.tournament.plan, say("wie bisher", "as so far")
        is_league = bool(kind and kind.teams)
        teams = len(state.plain.placings) if state.plain and is_league else 0
        promoted, relegated = rules.places_up_and_down(teams)
        _offer(up, _numbers([*range(teams), promoted]), promoted)
        _offer(down, _numbers(range(teams - promoted + 1)), relegated)
        worth = rules.match_points or MATCH_POINTS[0]
        worths = (*MATCH_POINTS * is_league, worth)
        _offer(points, {"-".join(map(str, each)): each for each in worths}, worth)
        sizes = [*range(1, MAX_BOARDS + 1)] * is_league + [rules.boards or 0]
        _offer(boards, {as_so_far: None} | _numbers(filter(None, sizes)), rules.boards)
        _offer(system, {as_so_far: None} | {say.text(s.label): s for s in System}, rules.system)
        meet_again = not (state.plain and kind) or kind.system is System.ROUND_ROBIN
        counts = filter(None, [*range(1, MOST_LEGS + 1)] * meet_again + [rules.legs])
        _offer(legs, {as_so_far: None} | _numbers(counts), rules.legs)
        order = tie_break_order(kind, rules) if kind and state.plain else ()
        offered = (*choices(kind), *order) if kind and state.plain and state.plain.placings else ()
        for rank, select in enumerate(ties):
            options = {say.text(each.label): str(each) for each in offered if rank <= len(order)}
            chosen = str(order[rank]) if options and rank < len(order) else ""
            _offer(select, {say("Los", "Lots"): ""} | options, chosen)

    actions.page.watch(state, show, "question", "refusal")
    rules = _folded(actions, points, boards, system, legs, *ties)
    return column(up, down, _rounds(actions), classes="forecast-assumptions"), rules


def _folded(actions: ForecastActions, *selects: pn.widgets.Select) -> pn.Column:
    """It stands open while there is no forecast, since one of the rules may be the cause."""
    state, title = actions.state, actions.say("Regeln der Tabelle", "Rules of the table")
    handle = button(title, actions.bind("unfold_rules"), "forecast-handle")
    body = column(*selects, classes="forecast-settings")

    def show() -> None:
        body.visible = state.shows_rules or bool(state.refusal)
        describe(handle, aria_expanded=body.visible)

    actions.page.watch(state, show, "shows_rules", "refusal")
    return column(handle, body, classes="forecast-part")
