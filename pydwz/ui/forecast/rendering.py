"""The state as HTML, in two parts: above the settings, and below them."""

from __future__ import annotations

from functools import partial

from markupsafe import Markup

from pydwz.forecast.open_matches import OUTCOMES
from pydwz.forecast.prospect import OpenContest
from pydwz.forecast.result import Chance, Forecast
from pydwz.model import Fixture
from pydwz.text import Language
from pydwz.ui.forecast import figures, plans
from pydwz.ui.forecast.state import ForecastState
from pydwz.ui.kit.templates import render


def names_of(forecast: Forecast) -> dict[str, str]:
    if forecast.is_league:
        return {team.name: team.name for team in forecast.tournament.teams()}
    return {player.id: player.label for player in forecast.tournament.players}


def _title(fixture: Fixture, names: dict[str, str], say: Language) -> str:
    when = say(f"Runde {fixture.round}: ", f"Round {fixture.round}: ") if fixture.round else ""
    return f"{when}{names[fixture.home]} – {names[fixture.away]}"


def _ends(contest: OpenContest, names: dict[str, str], say: Language) -> dict[str, str]:
    """Those that an open match or game can be given."""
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


def chances(state: ForecastState, say: Language) -> Markup:
    """The sentence, the heat map, the what-ifs and the captain's match."""
    if not (state.shown and state.plain):
        return render("forecast/refusal.html", say, state=state)
    shown, focus, names = state.shown, state.focus, names_of(state.shown)
    before = state.plain if state.fixed or state.fielded else None
    spans = figures.fates(shown, say)
    table = figures.HeatMap(shown, spans, before, focus, state.all_rows)
    own = next((row for row in table.rows if row.id == focus), None)
    what_ifs = state.what_ifs
    titles = {str(n): _title(each.fixture, names, say) for n, each in enumerate(shown.contests)}
    plannable = [str(n) for n, each in state.own_contests.items() if plans.can_be_planned(each)]
    return render(
        "forecast/table.html",
        say,
        state=state,
        forecast=shown,
        names=names,
        titles=titles,
        ends=partial(_ends, names=names, say=say),
        table=table,
        own=own,
        sentence=own and figures.sentence(shown, own, spans, say),
        what_ifs=what_ifs,
        others={n: titles[n] for n in titles if shown.contests[int(n)].fixture not in what_ifs},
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
