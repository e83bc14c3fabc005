"""Are the gaps right? The calibration of real events, with a margin that allows for their players.

A player who is better than his rating is so in all his games. So games that share a player are not
independent, and the variance is summed by player (the sandwich estimate for paired data).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import isnan, nan, sqrt
from typing import TYPE_CHECKING

import numpy as np

from pydwz.dwz import curve
from pydwz.dwz.arrays import Floats, Ints
from pydwz.dwz.scale import scale_on
from pydwz.model import Player, Tournament
from pydwz.notation.names import name_words
from pydwz.sim.analysis.calibration import Fit, pull
from pydwz.sim.analysis.measures import student
from pydwz.text import ENGLISH, GERMAN, Language, Text

if TYPE_CHECKING:
    from pydwz.formats import Reading

FEWEST_GAMES = 20
BANDS = (0, 50, 100, 150, 200, 300, 400, 600)
# A wider margin cannot tell the old scale's 0.71 from 1.
TELLING_MARGIN = 0.25
LEFT_OUT = {
    "unplayed": Text("Nicht gespielt oder ohne Ergebnis", "Not played, or with no result"),
    "unrated": Text("Ein Spieler ohne DWZ", "A player has no DWZ"),
}


@dataclass(frozen=True)
class Band:
    """The favourites' mean score at gaps from `low` to below `high`, and its 95 % margin."""

    low: int
    high: int | None
    games: int
    gap: float
    expected: float
    scored: float
    margin: float


@dataclass(frozen=True)
class Measured:
    """An event, and how many of its games count. `end` is an ISO date, or empty."""

    name: str
    end: str
    games: int


@dataclass(frozen=True)
class Calibration:
    """`factor` is c, and `margin` half its 95 % interval. Both are NaN for too few games."""

    factor: float
    margin: float
    games: int
    players: int
    bands: tuple[Band, ...]
    left_out: dict[str, int]
    problems: tuple[Text, ...]
    events: tuple[Measured, ...]

    @property
    def interval(self) -> tuple[float, float]:
        return self.factor - self.margin, self.factor + self.margin

    @property
    def sentence(self) -> Text:
        return Text(self._sentence(GERMAN), self._sentence(ENGLISH))

    def _sentence(self, say: Language) -> str:
        if isnan(self.factor):
            return say(
                f"Hier lässt sich nichts messen: Es braucht mindestens {FEWEST_GAMES} Partien "
                "zwischen Spielern verschiedener DWZ, und auch Punkte der Schwächeren.",
                f"These games measure nothing: it takes at least {FEWEST_GAMES} between players of "
                "different DWZ, and some points for the weaker ones.",
            )
        low, high = self.interval
        if high < 1:
            finding = say("Die Abstände sind zu groß", "The gaps are too wide")
        elif low > 1:
            finding = say("Die Abstände sind zu klein", "The gaps are too narrow")
        elif self.margin > TELLING_MARGIN:
            finding = say("Für ein Urteil sind es zu wenige Partien", "Too few games to tell")
        else:
            finding = say("Die Abstände passen zu den Ergebnissen", "The gaps fit the results")
        shown, least, most = (say.number(100 * each) for each in (self.factor, low, high))
        return finding + say(
            f": Von 100 Punkten Vorsprung zeigen sich am Brett {shown} ({least} bis {most}).",
            f": of a lead of 100 points, {shown} show at the board ({least} to {most}).",
        )


def _person(player: Player, event: int) -> object:
    """Namesakes count as one, which can only widen the margin."""
    return tuple(sorted(name_words(player.name))) or player.dsb_id or (event, player.id)


def _variance(residuals: Floats, pairs: Ints, if_independent: float) -> float:
    """Of their sum; at least that of independent games, since few players understate it."""
    by_player = np.bincount(pairs.ravel(), np.repeat(residuals, 2))
    meetings = np.sort(pairs, axis=1).astype(np.int64) @ np.array([len(by_player), 1])
    by_pair = np.bincount(np.unique(meetings, return_inverse=True)[1], residuals)
    shared = float(np.square(by_player).sum() - np.square(by_pair).sum())
    return max(shared, float(np.square(residuals).sum()), if_independent)


def _score_variance(expected: Floats) -> Floats:
    return np.asarray(expected * (1 - expected) - curve.outcome_chances(expected)[1] / 4)


def _factor(gap: Floats, score: Floats, pairs: Ints) -> tuple[float, float]:
    """c and its standard error."""
    if np.count_nonzero(gap) < FEWEST_GAMES:
        return nan, nan
    gaps, which = np.unique(np.concatenate((gap, -gap)), return_inverse=True)
    points = np.bincount(which, np.concatenate((score, 1 - score))).astype(np.float64)
    if isnan(factor := float(Fit(gaps).factor(points[None])[0])):
        return nan, nan
    won, lost = pull(gap, factor), pull(-gap, factor)
    expected = curve.expectation(factor * gap)
    independent = float((np.square(won - lost) * _score_variance(expected)).sum())
    variance = _variance(score * won + (1 - score) * lost, pairs, independent)
    return factor, sqrt(variance) / float(-(won * lost).sum())


def _bands(gap: Floats, score: Floats, pairs: Ints, quantile: float) -> Iterable[Band]:
    band, expected = np.searchsorted(BANDS, gap, "right") - 1, curve.expectation(gap)
    for number, (low, high) in enumerate(zip(BANDS, (*BANDS[1:], None), strict=True)):
        if games := int(np.count_nonzero(inside := band == number)):
            surplus = (score - expected)[inside]
            independent = float(_score_variance(expected[inside]).sum())
            error = sqrt(_variance(surplus - surplus.mean(), pairs[inside], independent)) / games
            means = (float(values[inside].mean()) for values in (gap, expected, score))
            yield Band(low, high, games, next(means), next(means), next(means), quantile * error)


def calibrate(tournaments: Iterable[Tournament]) -> Calibration:
    """Over all games played between two players with a DWZ, each as it was before the event."""
    people: dict[object, int] = {}
    rows: list[tuple[int, int, int, int]] = []
    left_out: Counter[str] = Counter()
    scales, events = set(), []
    for event, tournament in enumerate(tournaments):
        scales |= {scale_on(tournament.end)} if tournament.end else set()
        rated = {
            player.id: (player.dwz, people.setdefault(_person(player, event), len(people)))
            for player in tournament.players
            if player.dwz and not player.computer
        }
        earlier = len(rows)
        for game in tournament.games:
            own, other = game.scores
            if (
                not (own and other and game.played and own.played and other.played)
                or own.halves + other.halves != 2
            ):
                left_out["unplayed"] += 1
            elif (white := rated.get(game.white or "")) and (black := rated.get(game.black or "")):
                lead = white[0] - black[0]
                rows.append((abs(lead), (own if lead >= 0 else other).halves, white[1], black[1]))
            else:
                left_out["unrated"] += 1
        events.append(Measured(tournament.name, str(tournament.end or ""), len(rows) - earlier))
    table = np.array(rows, np.intp).reshape(-1, 4)
    gap, score, pairs = table[:, 0].astype(np.float64), table[:, 1] / 2, table[:, 2:]
    players = len(set(pairs.ravel().tolist()))
    quantile = student(max(players - 1, 1))
    factor, error = _factor(gap, score, pairs)
    mixed = Text(
        "Die Turniere liegen teils vor, teils nach der Anhebung: c mischt zwei Skalen.",
        "Some events are from before the uplift and some from after: c mixes two scales.",
    )
    bands = tuple(_bands(gap, score, pairs, quantile))
    problems = (mixed,) * (len(scales) > 1)
    return Calibration(
        factor, quantile * error, len(rows), players, bands, dict(left_out), problems, (*events,)
    )


def calibrate_read(events: Sequence[Reading], rating_as_dwz: bool = False) -> Calibration:
    """Of events as they were read from files, without the rapid and blitz ones."""
    from pydwz.formats import settle

    tournaments = [
        replace(event.tournament, name=event.tournament.name or event.source)
        for event in events
        if not event.tournament.pace
    ]
    problems = [*dict.fromkeys(problem for event in events for problem in event.problems)]
    if quick := len(events) - len(tournaments):
        problems.append(
            Text(
                f"Schnell- und Blitzturniere, die nicht zählen: {quick}.",
                f"Rapid or blitz events, left out: {quick}.",
            )
        )
    if rating_as_dwz:
        tournaments = [settle.rating_as_dwz(t) if settle.open_column(t) else t for t in tournaments]
    if any(player.dwz_unknown for event in tournaments for player in event.players):
        problems.append(
            Text(
                "Manche DWZ sind unbekannt. Gib eine Spielerliste dazu.",
                "Some DWZ are not known. Add a player list.",
            )
        )
    found = calibrate(tournaments)
    return replace(found, problems=(*problems, *found.problems))
