"""A forecast as plain data and sentences. With places.html it needs neither Panel nor a page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from pydwz.forecast.prospect import ONLY_PAIRED
from pydwz.forecast.result import Chance, Forecast, Placing
from pydwz.text import Language

MOST_COLUMNS, FIRST_ROWS = 16, 24
# In a large field, a place that is less likely than this says too little to be the headline.
TELLING = 0.2
# Less than this in chance of a win over a loss is what colours and playing at home give.
SLIGHT_EDGE = 0.05
BAND_STARTS = (1, 2, 3, 4, 6, 11, 21, 51, 101, 201, 501)


class Span(NamedTuple):
    """Places from `first` to `last`, and what they mean."""

    first: int
    last: int
    title: str = ""

    @property
    def places(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


class Figure(NamedTuple):
    """A chance as written, and as it was without the what-ifs, if that reads differently."""

    written: str
    before: str = ""
    has_risen: bool = False


def figure(now: Chance, before: Chance, say: Language) -> Figure:
    written = now.written(say)
    # At the coarser of the two precisions, so that rounding alone shows no change.
    runs = min(now.runs, before.runs)
    if len({each._replace(runs=runs).written(say) for each in (before, now)}) == 1:
        return Figure(written)
    is_level = now.value == before.value
    has_risen = now.certain == bool(now.value) if is_level else now.value > before.value
    return Figure(written, before.written(say), has_risen)


def fates(forecast: Forecast, say: Language) -> list[Span]:
    """The places that matter: of promotion and relegation, or the first and the podium."""
    count, first = len(forecast.placings), Span(1, 1, say("Spitze", "First"))
    if not forecast.is_league:
        return [first, Span(1, 3, say("Podest", "Podium"))] if count > 3 else [first]
    up, down = forecast.tournament.plan.places_up_and_down(count)
    top = Span(1, up, say("Aufstieg", "Promotion")) if up else first
    return [top, Span(count - down + 1, count, say("Abstieg", "Relegation"))] if down else [top]


def is_level(forecast: Forecast) -> bool:
    """Whether neither table nor odds tell anybody apart, so that the runs differ only by luck."""
    if forecast.further_rounds or {placing.place for placing in forecast.placings} != {1}:
        return False
    edges = defaultdict(list)
    for contest in forecast.contests:
        edges[contest.fixture.home].append(contest.win - contest.loss)
        edges[contest.fixture.away].append(contest.loss - contest.win)
    return bool(edges) and all(abs(sum(own)) < SLIGHT_EDGE * len(own) for own in edges.values())


@dataclass(frozen=True)
class HeatMap:
    """`before` is the forecast without what-ifs. The `focus` has a row however few are shown."""

    forecast: Forecast
    fates: list[Span]
    before: Forecast | None = None
    focus: str = ""
    all_rows: bool = True

    @cached_property
    def columns(self) -> list[Span]:
        """A large field's places are taken in bands."""
        count = len(self.forecast.placings)
        every = range(1, count + 1)
        starts = every if count <= MOST_COLUMNS else [s for s in BAND_STARTS if s in every]
        return [Span(first, after - 1) for first, after in pairwise((*starts, count + 1))]

    @cached_property
    def rows(self) -> list[Placing]:
        placings = self.forecast.placings
        ranked = enumerate(sorted(placings, key=_name) if is_level(self.forecast) else placings)
        return [p for n, p in ranked if self.all_rows or n < FIRST_ROWS or p.id == self.focus]

    @property
    def contenders(self) -> list[Placing]:
        """A large field's rows without those who cannot reach the podium, whatever is supposed."""
        if self.forecast.is_league or len(self.forecast.placings) <= MOST_COLUMNS:
            return self.rows
        last = self.fates[-1].last
        return [p for p in self.rows if self._earlier[p.id].best <= last or p.id == self.focus]

    def cells(self, placing: Placing, say: Language) -> Iterator[tuple[str, str]]:
        """Each column's chance without its per cent sign, and its class, from h0 to h10."""
        for first, last, _ in self.columns:
            chance = placing.between(first, last)
            never = " never" if chance.certain and not chance.value else ""
            yield (
                chance.written(say).rstrip("%").strip(),
                f"h{round(10 * chance.value**0.5)}{never}",
            )

    def fate(self, placing: Placing, span: Span, say: Language) -> Figure:
        now, before = (each.between(*span[:2]) for each in (placing, self._earlier[placing.id]))
        return figure(now, before, say)

    @cached_property
    def _earlier(self) -> dict[str, Placing]:
        return {placing.id: placing for placing in (self.before or self.forecast).placings}


def _name(placing: Placing) -> str:
    return placing.name.casefold()


def favourite(forecast: Forecast) -> str:
    """Whom to speak of if the user has not said: where there is none, the first by name."""
    if not forecast.placings:
        return forecast.contests[0].fixture.home if forecast.contests else ""
    if is_level(forecast):
        return min(forecast.placings, key=_name).id
    return max(forecast.placings, key=lambda placing: placing.places[0]).id


def sentence(forecast: Forecast, placing: Placing, say: Language) -> str:
    """Where one team or player will end, or stand when the paired rounds are over."""
    if is_level(forecast):
        return say(
            "Noch gibt es keinen Favoriten: Alle haben etwa dieselben Chancen.",
            "There is no favourite yet: all have about the same chances.",
        )
    name, place = placing.name, 1 + placing.places.index(max(placing.places))
    when = say("am Ende", "at the end")
    if ONLY_PAIRED in forecast.problems:
        when = say("nach den gepaarten Runden", "after the paired rounds")
    if placing.best == placing.worst or not forecast.is_open:
        places = Span(placing.best, placing.worst).places
        return say(
            f"{name} steht {when} auf Platz {places}.", f"{name} is in place {places} {when}."
        )
    if len(placing.places) > MOST_COLUMNS and max(placing.places) < TELLING:
        so_far = list(accumulate(placing.places))
        first, last = (1 + sum(each < share for each in so_far) for share in (0.1, 0.9))
        chance = placing.between(first, last).written(say)
        return say(
            f"{name} steht {when} wohl zwischen Platz {first} und {last} ({chance}).",
            f"{name} will probably be between places {first} and {last} {when} ({chance}).",
        )
    chance = placing.between(place, place).written(say)
    return say(
        f"{name} steht {when} am ehesten auf Platz {place} ({chance}).",
        f"{name} is most likely to be in place {place} {when} ({chance}).",
    )
