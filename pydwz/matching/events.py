"""Is it the same event? `RULES` is the table of evidence, and `place` applies it to all events.

| Evidence | Answer |
|---|---|
| Another title, group or pace | New. Ask if one has all the other's games, or one of the same day |
| Nobody in common | New. Under one title ask, unless it is empty or a league's further match |
| All its games are there, with the same round or date and result | The same |
| The same rounds, or another cross table, on other days | New, unless it may be the return leg |
| Somebody has another opponent in a round | Ask; new if only it has a title, and no game agrees |
| A whole half of a calendar year lies between them | Ask |
| The same title | The same. Ask if the results differ too much and the days do not agree |
| Given as files of one event, and no result differs | The same |
| Anything else | Ask |

"Runde 3" or "Rangliste" is no part of a title. One that only adds to another ("Open", "Open Ulm"),
or may be it mistyped or cut short, counts as missing.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from datetime import date
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from pydwz.matching.games import (
    agree,
    days_differ,
    is_decided,
    is_placed,
    is_swapped,
    may_coincide,
    mostly_differ,
    pair_of,
)
from pydwz.matching.questions import NEW, OPEN
from pydwz.matching.sketch import Sketch, Titles, compare_titles, title_words
from pydwz.model import Game


class Verdict(IntEnum):
    OTHER = 0
    ASK = 1
    SAME = 2


class Evidence:
    """Of a told source and a known event. `together`: the user gave both as files of one event."""

    def __init__(self, told: Sketch, known: Sketch, together: bool) -> None:
        self.told, self.known, self.together = told, known, together
        self.titles = _titles(told, known, together)
        self.are_apart = told.first > known.last or known.first > told.last
        self.are_strangers = not (told.surnames & known.surnames or told.teams & known.teams)
        self.are_seasons_apart = _half_year(max(told.first, known.first)) > 1 + _half_year(
            min(told.last, known.last)
        )
        self.same_days = (told.first, told.last) == (known.first, known.last)
        self.are_dated = date.max not in (told.last, known.last)
        self.is_titled = self.titles is Titles.SAME
        self.are_leagues = bool(told.teams and known.teams)

    def _is_there(self, game: Game, other: Sketch) -> bool:
        """With the same round or date and result. Where neither has any, the events' days tell."""
        return not self.are_apart and any(
            self._is_simultaneous(twin, game) and (agree(twin, game) or not is_decided(game))
            for twin in other.meetings(game)
        )

    def _is_simultaneous(self, twin: Game, game: Game) -> bool:
        if not may_coincide(twin, game) or days_differ(twin, game) or is_swapped(twin, game):
            return False
        if is_placed(twin) or is_placed(game):
            return bool((twin.round and game.round) or (twin.date and game.date))
        return self.same_days or not self.are_dated

    @cached_property
    def is_held(self) -> bool:
        """All that the source tells is in the event."""
        games = self.told.games
        return bool(games) and all(self._is_there(game, self.known) for game in games)

    @cached_property
    def is_covered(self) -> bool:
        """All results of the event are in the source."""
        games = self.known.decided
        return bool(games) and all(self._is_there(game, self.told) for game in games)

    def is_repeated(self) -> bool:
        """A few results without round or date may be there by chance, unless they are all."""
        return self.is_held and (self.is_covered or all(map(is_placed, self.told.games)))

    def shares_a_dated_game(self) -> bool:
        if self.same_days and self.are_dated:
            return any(self._is_there(game, self.known) for game in self.told.decided)
        return any(
            twin.date == game.date and agree(twin, game)
            for game in self.told.decided
            for twin in (self.known.meetings(game) if game.date else ())
        )

    @cached_property
    def outcomes(self) -> list[bool]:
        """For the told results whose pair has one at what may be the same time: do they agree?"""
        return [
            any(agree(twin, game) for twin in twins)
            for game in self.told.decided
            if (
                twins := [
                    t for t in self.known.meetings(game) if is_decided(t) and may_coincide(t, game)
                ]
            )
        ]

    @cached_property
    def clashes(self) -> bool:
        """Somebody has another opponent in one round, and it is not just another name."""
        return any(
            days_differ(rival, game)
            or not (pair_of(game) - pair_of(rival)).isdisjoint(self.known.entrants)
            or not (pair_of(rival) - pair_of(game)).isdisjoint(self.told.entrants)
            for game in self.told.decided
            for rival in self.known.rivals(game)
        )

    def are_tables(self) -> bool:
        """Two cross tables of one leg."""
        return not self.told.table_legs.isdisjoint(self.known.table_legs)

    def is_played_again(self) -> bool:
        """The same rounds on other days, and neither a return leg nor the same under a new date."""
        if not (self.clashes or self.are_tables()):
            return False
        if not self.are_apart:
            return self.are_dated and self.told.last != self.known.last and self._is_unrelated()
        told, known = self.told.decided, self.known
        is_return_leg = all(
            any(is_swapped(twin, game) or twin.colours_unknown for twin in known.meetings(game))
            for game in told
        )
        is_redated = all(any(agree(twin, game) for twin in known.meetings(game)) for game in told)
        return self.are_seasons_apart or not (is_return_leg or is_redated)

    def _is_unrelated(self) -> bool:
        return self.clashes and True not in self.outcomes

    def is_titled_anew(self) -> bool:
        return bool(self.told.title) and not self.known.title and self._is_unrelated()

    def is_unproven(self) -> bool:
        """Without rounds, a title does not tell a correction from the next event of that name."""
        told, known = self.told, self.known
        if not told.games:
            return self.are_apart
        if told.first == known.first != date.min or (self.same_days and self.are_dated):
            return False
        if all(is_placed(g) or not is_decided(g) for g in (*told.event.games, *known.event.games)):
            return mostly_differ(self.outcomes)
        exchanged = min(len(told.entrants - known.entrants), len(known.entrants - told.entrants))
        return False in self.outcomes or (self.are_tables() and (self.are_apart or exchanged > 1))

    def fits_as_a_part(self) -> bool:
        if not (self.told.has_games and self.known.has_games):
            return True
        adds_games = not (self.are_tables() or self.known.event.pace)
        return False not in self.outcomes and (adds_games or True in self.outcomes)

    def are_groups(self) -> bool:
        told, known = self.told, self.known
        are_alike = not (told.title or known.title) and told.table_legs == known.table_legs
        is_bare = are_alike or not (told.has_games and known.has_games)
        return self.is_titled or self.are_leagues or bool(told.group) or is_bare


def _half_year(day: date) -> int:
    """No event rests for a whole one, whether its season begins in summer or in January."""
    return 2 * day.year + (day.month > 6)


def _is_retitled(e: Evidence) -> bool:
    if e.told.event.pace != e.known.event.pace:
        return e.is_held and e.is_covered
    return e.is_held or e.is_covered or e.shares_a_dated_game()


# The first row that fits decides; if none does, the user is asked.
RULES: tuple[tuple[Callable[[Evidence], object], Verdict], ...] = (
    (lambda e: e.titles is Titles.OTHER and _is_retitled(e), Verdict.ASK),
    (lambda e: e.titles is Titles.OTHER, Verdict.OTHER),
    (lambda e: e.are_strangers and e.together and e.are_groups(), Verdict.SAME),
    (lambda e: e.are_strangers and not e.is_titled, Verdict.OTHER),
    (lambda e: not e.known.entrants, Verdict.SAME),
    (lambda e: e.are_strangers and e.are_leagues and not e.are_apart, Verdict.SAME),
    (lambda e: e.are_strangers, Verdict.ASK),
    (Evidence.is_repeated, Verdict.SAME),
    (Evidence.is_played_again, Verdict.OTHER),
    (Evidence.is_titled_anew, Verdict.OTHER),
    (lambda e: e.clashes or e.are_seasons_apart, Verdict.ASK),
    (lambda e: e.is_titled and not e.is_unproven(), Verdict.SAME),
    (lambda e: e.together and e.fits_as_a_part(), Verdict.SAME),
)


def same_event(told: Sketch, known: Sketch, together: bool = False) -> Verdict:
    if told.event == known.event:
        return Verdict.SAME
    evidence = Evidence(told, known, together)
    return next((verdict for fits, verdict in RULES if fits(evidence)), Verdict.ASK)


def has_all_games(known: Sketch, card: Sketch) -> bool:
    """For one player's card that was opened with the event."""
    games = card.decided
    return bool(games) and all(
        any(agree(twin, game) and may_coincide(twin, game) for twin in known.meetings(game))
        for game in games
    )


def _titles(told: Sketch, known: Sketch, together: bool) -> Titles:
    """Another group is another title, and so is another pace."""
    titles, paces = compare_titles(told.title, known.title), (told.event.pace, known.event.pace)
    if told.group and known.group and told.group != known.group and not together:
        return Titles.OTHER
    if paces[0] == paces[1] or not (told.event.games and known.event.games):
        return titles
    is_stated = all(paces) or (titles is not Titles.SAME and (paces[0] or told.title))
    return Titles.OTHER if is_stated else titles


class Placement(NamedTuple):
    """`event` is an id, `NEW`, or `OPEN` if the user must choose: a `likely` one, or new."""

    event: str
    likely: list[str]

    @classmethod
    def of(cls, verdicts: Mapping[str, Verdict]) -> Placement:
        """The likeliest come first in `verdicts`."""
        same = [id_ for id_, verdict in verdicts.items() if verdict is Verdict.SAME]
        likely = [*same, *(id_ for id_, verdict in verdicts.items() if verdict is Verdict.ASK)]
        return cls(same[0] if len(same) == 1 else OPEN if likely else NEW, likely)


def place(
    told: Sketch,
    known: Mapping[str, Sequence[Sketch]],
    began_in: str = "",
    together: Container[str] = (),
    file: str = "",
) -> Placement:
    """Among events that each have their versions: as they are, and as their sources told them.

    The user gave it `together` with the files of some of them.
    """
    verdicts: dict[str, Verdict] = {}
    for id_, versions in known.items():
        if verdict := max(same_event(told, version, id_ in together) for version in versions):
            verdicts[id_] = verdict
    if began_in in known:
        is_elsewhere = (
            verdicts.get(began_in) is not Verdict.SAME and Verdict.SAME in verdicts.values()
        )
        evidence = (Evidence(told, version, False) for version in known[began_in])
        is_other = all(e.titles is Titles.OTHER or e.are_seasons_apart for e in evidence)
        others = [id_ for id_ in verdicts if id_ != began_in]
        return Placement(OPEN if is_other or is_elsewhere else began_in, [began_in, *others])
    words = title_words(file.rpartition(".")[0]) | told.title

    def likeness(id_: str) -> tuple[int, int]:
        return len(words & known[id_][0].title), len(told.surnames & known[id_][0].surnames)

    return Placement.of(
        {id_: verdicts[id_] for id_ in sorted(verdicts, key=likeness, reverse=True)}
    )
