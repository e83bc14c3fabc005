"""The state as HTML, in two parts: above the settings, and below them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from pydwz.forecast.open_matches import OUTCOMES
from pydwz.forecast.prospect import OpenContest
from pydwz.forecast.result import Chance, Forecast
from pydwz.model import Fixture
from pydwz.text import Language
from pydwz.ui.forecast import figures, plans
from pydwz.ui.forecast.state import ForecastState
from pydwz.ui.kit.templates import render


class WhatIf(NamedTuple):
    """An open match or game. `options` are the ends that it can be given."""

    number: int
    title: str
    chances: str
    options: dict[str, str]
    chosen: str


def names_of(forecast: Forecast) -> dict[str, str]:
    if forecast.is_league:
        return {team.name: team.name for team in forecast.tournament.teams()}
    return {player.id: player.label for player in forecast.tournament.players}


def _title(fixture: Fixture, names: dict[str, str], say: Language) -> str:
    when = say(f"Runde {fixture.round}: ", f"Round {fixture.round}: ") if fixture.round else ""
    return f"{when}{names[fixture.home]} – {names[fixture.away]}"


def _options(contest: OpenContest, names: dict[str, str], say: Language) -> dict[str, str]:
    home, away = names[contest.fixture.home], names[contest.fixture.away]
    wins = say("gewinnt", "wins")
    words = f"{home} {wins}", say("Remis", "Draw"), f"{away} {wins}"
    possible = zip(OUTCOMES, words, (contest.win, contest.draw, contest.loss), strict=True)
    options = {"": say("offen", "open")} | {key: text for key, text, chance in possible if chance}
    if match := contest.match:
        hosts, guests = (int(2 * points) for points in match.points)
        for won in range(2 * match.open_boards, -1, -1):
            lost = 2 * match.open_boards - won
            score = f"{say.points(hosts + won)}:{say.points(guests + lost)}"
            options[str((hosts + won) / 2)] = score
    return options


def _what_ifs(state: ForecastState, names: dict[str, str], say: Language) -> Iterator[WhatIf]:
    """The focus's own first. Of pairings that cannot be told apart, only one can be fixed."""
    if not (state.plain and state.shown):
        return
    contests = state.plain.contests
    numbers = {contest.fixture: n for n, contest in reversed(list(enumerate(contests)))}
    own = [contest.fixture for contest in state.own_contests.values()]
    for fixture in dict.fromkeys((*own, *state.added, *state.fixed, *state.fielded)):
        number = numbers[fixture]
        now = (state.plain if fixture in state.fixed else state.shown).contests[number]
        win, draw, loss = (c.written(say) for c in Chance.exact(now.win, now.draw, now.loss))
        home, away = names[fixture.home], names[fixture.away]
        odds = f"{home} {win}, {say('Remis', 'draw')} {draw}, {away} {loss}"
        if fixture in state.fielded and fixture not in state.fixed:
            odds += say(" · mit deiner Aufstellung", " · with your line-up")
        options = _options(contests[number], names, say)
        chosen = str(state.fixed.get(fixture, ""))
        yield WhatIf(number, _title(fixture, names, say), odds, options, chosen)


def chances(state: ForecastState, say: Language) -> Markup:
    """The sentence, the heat map, the what-ifs and the captain's match."""
    if not (state.shown and state.plain):
        return render("forecast/refusal.html", say, state=state)
    shown, focus, names = state.shown, state.focus, names_of(state.shown)
    before = state.plain if state.fixed or state.fielded else None
    spans = figures.fates(shown, *state.settings.fates(len(shown.placings)), say)
    table = figures.heat_map(shown, spans, say, before, focus, state.all_rows)
    own = next((row for row in table.rows if row.placing.id == focus), None)
    what_ifs = list(_what_ifs(state, names, say))
    listed = {shown.contests[each.number].fixture for each in what_ifs}
    titles = {str(n): _title(each.fixture, names, say) for n, each in enumerate(shown.contests)}
    plannable = [str(n) for n, each in state.own_contests.items() if plans.can_be_planned(each)]
    return render(
        "forecast/table.html",
        say,
        state=state,
        forecast=shown,
        focus=focus,
        table=table,
        contenders=figures.contenders(table, state.plain, focus),
        own=own,
        sentence=own and figures.sentence(shown, own.placing, spans, say),
        what_ifs=what_ifs,
        others={n: titles[n] for n in titles if shown.contests[int(n)].fixture not in listed},
        plannable={n: titles[n] for n in plannable},
        squad=partial(plans.squad, shown.tournament),
        exact=Chance.exact,
    )


def players_and_notes(state: ForecastState, say: Language) -> Markup:
    """Prize groups, the new ratings, and what the forecast assumes."""
    if not (state.shown and state.plain):
        return Markup()
    shown, focus = state.shown, state.focus
    players = {player.id: player for player in shown.tournament.players}
    if shown.is_league:
        listed = plans.squad(shown.tournament, focus)
    else:
        ranked = enumerate([placing.id for placing in shown.placings] or players)
        first = len(players) if state.all_rows or not shown.placings else figures.FIRST_ROWS
        listed = [players[id_] for rank, id_ in ranked if rank < first or id_ == focus]
    prizes = [
        (
            now.group,
            [
                (players[id_].label, figures.figure(chance, before.chances[id_], say))
                for id_, chance in sorted(now.chances.items(), key=lambda item: -item[1].value)
                if chance.value >= 0.005 or id_ == focus
            ],
        )
        for now, before in zip(shown.prizes, state.plain.prizes, strict=True)
    ]
    return render(
        "forecast/notes.html", say, state=state, forecast=shown, players=listed, prizes=prizes
    )
