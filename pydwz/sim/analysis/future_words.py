"""One player's future in sentences, for the page and the command line."""

from __future__ import annotations

from typing import NamedTuple

from pydwz.dwz import LOWEST_DWZ
from pydwz.sim.analysis.future import Arrival, Future, Range
from pydwz.sim.model.player import PlayerScenario
from pydwz.sim.model.strength import USUAL, Score, score_among_equals
from pydwz.text import Language, Text

# Nobody counts further in months.
MOST_MONTHS = 48
WHOSE = Text(
    "Stärke, Lernen und Partien sind deine Annahme. Von uns sind nur die Regeln und das Glück.",
    "Strength, learning and games are your assumption. Only the rules and the luck are ours.",
)


class Answer(NamedTuple):
    sentence: str
    detail: str


def span(months: int, say: Language) -> str:
    """As it stands after "nach" or "in".

    >>> [span(months, Language("de")) for months in (1, 12, 20, 36, 80)]
    ['einem Monat', 'einem Jahr', '20 Monaten', '3 Jahren', '7 Jahren']
    """
    years, rest = divmod(months, 12) if months < MOST_MONTHS else ((months + 6) // 12, 0)
    if years and not rest:
        return (
            say("einem Jahr", "a year") if years == 1 else say(f"{years} Jahren", f"{years} years")
        )
    if months <= 1:
        return say("einem Monat", "a month")
    return say(f"{months} Monaten", f"{months} months")


def of_100(share: float, say: Language) -> str:
    """Never rounds what happened to none, or what failed to all."""
    if 0 < share < 0.005:
        return say("weniger als 1 von 100", "fewer than 1 of 100")
    if 0.995 <= share < 1:
        return say("mehr als 99 von 100", "more than 99 of 100")
    return f"{100 * share:.0f} {say('von', 'of')} 100"


def _between(spread: Range, say: Language) -> str:
    if spread.low == spread.high:
        return say(f"bei {spread.low}", f"at {spread.low}")
    return say(
        f"zwischen {spread.low} und {spread.high}", f"between {spread.low} and {spread.high}"
    )


def _horizon(future: Future, say: Language) -> str:
    return span(12 * future.scenario.seasons, say)


def _when(future: Future, arrival: Arrival, say: Language) -> str:
    """Of something that most runs reach."""
    low, high = arrival.low or 0, arrival.high
    if high is None:
        missed, horizon = of_100(1 - arrival.share, say), _horizon(future, say)
        soon = span(low, say)
        lucky = say(f"Mit Glück nach {soon}. ", f"With luck after {soon}. ")
        return lucky * (soon != span(arrival.middle or 0, say)) + say(
            f"In {missed} Fällen fehlt sie nach {horizon} noch.",
            f"In {missed} cases not within {horizon}.",
        )
    earliest, latest = span(low, say), span(high, say)
    if earliest == latest:
        return say(
            "So ist es in mindestens 8 von 10 Fällen.", "So it is in at least 8 of 10 cases."
        )
    if high < MOST_MONTHS:
        earliest, latest = str(low), say(f"{high} Monaten", f"{high} months")
    return say(
        f"In 8 von 10 Fällen nach {earliest} bis {latest}.",
        f"In 8 of 10 cases after {earliest} to {latest}.",
    )


def reaching(future: Future, say: Language) -> Answer:
    """When do I reach the target?"""
    target, arrival, horizon = future.scenario.target, future.target, _horizon(future, say)
    if future.scenario.dwz >= target:
        held = of_100(future.held, say)
        return Answer(
            say(f"Die {target} hast du schon erreicht.", f"You have already reached {target}."),
            say(
                f"Nach {horizon} stehst du in {held} Fällen dort oder höher.",
                f"After {horizon} you are there or higher in {held} cases.",
            ),
        )
    if arrival.middle is not None:
        after = span(arrival.middle, say)
        return Answer(
            say(
                f"Die {target} erreichst du nach etwa {after}.",
                f"You reach {target} after about {after}.",
            ),
            _when(future, arrival, say),
        )
    share, hardly = of_100(arrival.share, say), arrival.share < USUAL[0]
    detail = say(f"Es gelingt in {share} Fällen.", f"It happens in {share} cases.")
    if end := future.fan[-1]:
        detail += say(" Meist endest du ", " You mostly end ") + f"{_between(end, say)}."
    sentence = say(
        f"Die {target} erreichst du in {horizon} {'kaum' if hardly else 'eher nicht'}.",
        f"You {'will hardly' if hardly else 'probably won’t'} reach {target} within {horizon}.",
    )
    return Answer(sentence, detail)


def _first_at_the_latest(arrival: Arrival, say: Language) -> str:
    if arrival.high is None:
        missed = of_100(1 - arrival.share, say)
        return say(f"In {missed} Fällen bleibt sie aus.", f"In {missed} cases it does not come.")
    latest = span(arrival.high, say)
    return say(
        f"Fast immer ist sie nach {latest} da.", f"It is nearly always there after {latest}."
    )


def first_dwz(future: Future, say: Language) -> Answer:
    """When does the first DWZ come, and where?"""
    arrival, where = future.first, future.first_dwz
    if arrival.middle is None or where is None:
        share, horizon = of_100(arrival.share, say), _horizon(future, say)
        return Answer(
            say(
                f"Die erste DWZ kommt in {horizon} eher nicht.",
                f"The first DWZ probably won’t come within {horizon}.",
            ),
            say(
                f"Es gelingt in {share} Fällen. Nötig sind 5 Partien und ein halber Punkt.",
                f"It happens in {share} cases. It takes 5 games and half a point.",
            ),
        )
    after, usual = span(arrival.middle, say), _between(where, say)
    # The next event may be tomorrow, though the model spreads them over the year.
    at_once = float((future.ratings[1] > 0).mean())
    if at_once >= 0.5:
        when, share = say("im nächsten Turnier", "at the next event"), of_100(at_once, say)
        odds = say(f"Es klappt gleich in {share} Fällen.", f"It comes at once in {share} cases.")
    else:
        when = say(f"nach etwa {after}", f"after about {after}")
        odds = _first_at_the_latest(arrival, say)
    return Answer(
        say(f"Erste DWZ {when}, um {where.middle}.", f"A first DWZ {when}, near {where.middle}."),
        say(f"Meist liegt sie {usual}. {odds}", f"It mostly lies {usual}. {odds}"),
    )


def _yardstick(steady: Future, say: Language) -> str:
    horizon, games = _horizon(steady, say), steady.scenario.games
    return say(f"{horizon} mit je {games} Partien", f"{horizon} of {games} games each")


def exactness(steady: Future, say: Language) -> Answer:
    """How exact is my DWZ? `steady` is the future at a constant strength."""
    strength, horizon = steady.scenario.strength, _yardstick(steady, say)
    if not (end := steady.fan[-1]):
        return Answer(
            say("Dafür kommt die erste DWZ zu spät.", "The first DWZ comes too late to tell."), ""
        )
    margin, usual = 5 * round((end.high - end.low) / 10), _between(end, say)
    sentence = say(f"Auf etwa ±{margin} Punkte.", f"To about ±{margin} points.")
    if end.low == LOWEST_DWZ:
        sentence = say(
            f"Hier sagt sie wenig, denn unter {LOWEST_DWZ} fällt keine DWZ.",
            f"Here it says little, since no DWZ falls below {LOWEST_DWZ}.",
        )
    return Answer(
        sentence,
        say(
            f"Wer immer genau wie {strength} spielt, steht nach {horizon} in 8 von 10 Fällen "
            f"{usual}.",
            f"One who always plays exactly like {strength} stands {usual} after {horizon}, "
            "in 8 of 10 cases.",
        ),
    )


def usual_fall(steady: Future, say: Language) -> str:
    falls, horizon = Range.of(steady.falls), _yardstick(steady, say)
    return say(
        f"Auch wer gleich stark bleibt, hat Tiefs. In {horizon} kostet das größte etwa "
        f"{falls.middle} Punkte, in 1 von 10 Fällen {falls.high} oder mehr.",
        f"Dips come even at a constant strength. Within {horizon} the deepest costs about "
        f"{falls.middle} points, and {falls.high} or more in 1 of 10 cases.",
    )


def recent_score(scenario: PlayerScenario) -> Score | None:
    dwz = scenario.dwz_before_recent
    return score_among_equals(dwz, scenario.recent) if dwz and scenario.recent else None


def recent_results(score: Score, say: Language) -> Answer:
    """Where his last games lie among those of an equal."""
    is_below = score.halves <= score.expected
    if score.is_usual:
        verdict = say("liegen im üblichen Rahmen", "are within the usual range")
    elif is_below:
        verdict = say("sind ungewöhnlich schwach", "are unusually weak")
    else:
        verdict = say("sind ungewöhnlich stark", "are unusually strong")
    points, expected = say.points(score.halves), say.number(score.expected / 2, 1)
    share = of_100(score.rarity, say)
    side = (
        say("So wenig oder weniger", "that or less")
        if is_below
        else say("So viel oder mehr", "that or more")
    )
    return Answer(
        say(f"Deine letzten Ergebnisse {verdict}.", f"Your recent results {verdict}."),
        say(
            f"{points} aus {score.games}, erwartet waren {expected}. {side} holt in {share} "
            f"Fällen, wer genau wie {score.dwz} spielt.",
            f"{points} of {score.games}, where {expected} were expected. One who plays exactly "
            f"like {score.dwz} scores {side} in {share} cases.",
        ),
    )


def dip(scenario: PlayerScenario, steady: Future, say: Language) -> Answer | None:
    """Is the fall from his earlier DWZ normal?"""
    fall = (scenario.before or 0) - scenario.dwz
    # Recent games that end higher may still hold a dip.
    if not (scenario.before and scenario.dwz) or (fall <= 0 and scenario.recent):
        return None
    if fall <= 0:
        return Answer(
            say("Das ist kein Tief.", "This is no dip."),
            say(
                f"Deine DWZ liegt nicht unter den {scenario.before} von davor.",
                f"Your DWZ is not below the earlier {scenario.before}.",
            ),
        )
    often = float((steady.falls >= fall).mean())
    share, horizon = of_100(often, say), _yardstick(steady, say)
    points = say("1 Punkt", "1 point") if fall == 1 else say(f"{fall} Punkten", f"{fall} points")
    verdict = (
        say("normal", "normal")
        if often >= USUAL[0]
        else say("selten nur Pech", "seldom just bad luck")
    )
    sentence = say(f"Ein Tief von {points} ist {verdict}.", f"A dip of {points} is {verdict}.")
    # Beside the verdict on these very games, it would read as a contradiction.
    if often >= USUAL[0] and (score := recent_score(scenario)) and not score.is_usual:
        sentence = say(
            f"Auf lange Sicht ist ein Tief von {points} trotzdem normal.",
            f"In the long run a dip of {points} is normal all the same.",
        )
    return Answer(
        sentence,
        say(
            f"Wer gleich stark bleibt, erlebt es in {horizon} in {share} Fällen.",
            f"At a constant strength it occurs within {horizon} in {share} cases.",
        ),
    )


def suggestion(scenario: PlayerScenario, say: Language) -> str:
    """Where the suggested strength comes from."""
    found, games = scenario.suggestion, len(scenario.evidence)
    if not games:
        if scenario.dwz:
            return say(
                "Ohne Partien schlagen wir deine DWZ als Stärke vor.",
                "Without games we suggest your DWZ as your strength.",
            )
        return say(
            f"Ohne DWZ und Partien können wir die Stärke nur raten: {found.strength}.",
            f"With no DWZ and no games we can only guess the strength: {found.strength}.",
        )
    source = (
        say("Deine letzte Partie spricht", "Your last game suggests")
        if games == 1
        else say(f"Deine letzten {games} Partien sprechen", f"Your last {games} games suggest")
    )
    anchor = (
        say("deine DWZ davor", "your DWZ before")
        if scenario.dwz_before_recent
        else say("der Schnitt der Gegner", "the opponents' average")
    )
    return say(
        f"{source} für eine Stärke um {found.strength} ({found.low} bis {found.high}). In "
        f"Ergebnissen steckt viel Glück, darum zählt {anchor} ({found.centre}) mit.",
        f"{source} a strength near {found.strength} ({found.low} to {found.high}). Results hold "
        f"much luck, so {anchor} ({found.centre}) counts too.",
    )


def headline(future: Future, say: Language) -> Answer:
    return (reaching if future.scenario.dwz else first_dwz)(future, say)
