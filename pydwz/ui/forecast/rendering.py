"""The state as HTML, in the parts between which the Panel widgets stand."""

from __future__ import annotations

from functools import partial
from typing import Any

from markupsafe import Markup

from pydwz.forecast.open_matches import OUTCOMES
from pydwz.forecast.prospect import MAX_BOARDS, ONLY_PAIRED, TEAMS_UNPAIRED, OpenContest
from pydwz.forecast.result import Chance, Forecast
from pydwz.model import Fixture
from pydwz.model.player import told_apart
from pydwz.text import Language
from pydwz.ui.forecast import figures, plans, substitutes
from pydwz.ui.forecast.state import ForecastState
from pydwz.ui.kit.templates import render


def names_of(forecast: Forecast) -> dict[str, str]:
    if forecast.is_league:
        return {team.name: team.name for team in forecast.tournament.teams()}
    return told_apart(forecast.tournament.players)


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


def parts(state: ForecastState, say: Language) -> tuple[Markup, Markup, Markup]:
    """The headline, the page's own content, and what stands beside or below that."""
    if not (state.shown and state.plain):
        return render("forecast/refusal.html", say, state=state), Markup(), Markup()
    shown, page = state.shown, state.shown_page
    before = state.plain if state.is_supposing else None
    table = figures.HeatMap(shown, figures.fates(shown, say), before, state.focus, state.all_rows)
    own = next((row for row in table.rows if row.id == state.focus), None)
    who = say("Mannschaft", "Team") if shown.is_league else say("Spieler", "Player")
    # Where the forecast stops short of the end, that stands beside its figures.
    reach = [each for each in (ONLY_PAIRED, TEAMS_UNPAIRED) if each in shown.problems]

    def draw(name: str, **values: object) -> Markup:
        shared = {"forecast": shown, "table": table, "own": own, "who": who, "exact": Chance.exact}
        return render(f"forecast/{name}.html", say, state=state, **shared, **values)

    sentence = own and figures.sentence(shown, own, say)
    lead = draw("lead", sentence=sentence, reach=reach, is_level=figures.is_level(shown))
    if page == "line-up":
        return lead, draw("match", **_planning(state)), Markup()
    if page == "what-if":
        return lead, draw("what_if", **_what_ifs(state, shown, say)), draw("table", reach=())
    return lead, draw("table", reach=reach), draw("notes", **_notes(state, shown, state.plain, say))


def _what_ifs(state: ForecastState, shown: Forecast, say: Language) -> dict[str, Any]:
    names, what_ifs = names_of(shown), state.what_ifs
    titles = {str(n): _title(each.fixture, names, say) for n, each in enumerate(shown.contests)}
    return {
        "names": names,
        "titles": titles,
        "ends": partial(_ends, names=names, say=say),
        "what_ifs": what_ifs,
        "others": {n: titles[n] for n in titles if shown.contests[int(n)].fixture not in what_ifs},
    }


def _planning(state: ForecastState) -> dict[str, Any]:
    plan, draft, stored = state.plan, state.draft, state.question
    assert plan and draft and stored
    ours = plans.squad(draft.tournament, plan.team, *plan.ours)
    is_size_open = plan.ends_empty and not stored.tournament.plan.boards
    return {
        "plan": plan,
        "our_squad": ours,
        "sizes": range(1, MAX_BOARDS + 1) if is_size_open else (),
        "their_squad": plans.squad(draft.tournament, plan.opponent, plan.theirs),
        "stored": plans.stored_sides(plan.contest.match),
        "available": partial(substitutes.available, state.club, stored.event, ours),
    }


def _notes(state: ForecastState, shown: Forecast, plain: Forecast, say: Language) -> dict[str, Any]:
    """Those whose new rating is listed, and the prize groups."""
    focus, players = state.focus, {player.id: player for player in shown.tournament.players}
    if shown.is_league:
        listed = plans.squad(shown.tournament, focus)
    else:
        ranked = enumerate([placing.id for placing in shown.placings] or players)
        first = len(players) if state.all_rows or not shown.placings else figures.FIRST_ROWS
        listed = [players[id_] for rank, id_ in ranked if rank < first or id_ == focus]
        listed.sort(key=lambda player: player.id != focus)
    prizes = [
        (
            now.group,
            [
                (players[id_].label, figures.figure(chance, before.chances[id_], say))
                for id_, chance in sorted(now.chances.items(), key=lambda item: -item[1].value)
                if (chance.value >= 0.005 or id_ == focus) and id_ in before.chances
            ],
        )
        for now, before in zip(shown.prizes, plain.prizes, strict=True)
    ]
    return {"players": listed, "prizes": prizes, "unrated": shown.unrated_matches[focus]}
