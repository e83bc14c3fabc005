"""A forecast as plain data and sentences. With places.html it needs neither Panel nor a page."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pydwz.forecast.prospect import ONLY_PAIRED
from pydwz.forecast.result import Chance, Forecast, Placing
from pydwz.text import Language

MOST_COLUMNS, FIRST_ROWS = 16, 24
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


class Cell(NamedTuple):
    """`digits` have no per cent sign. `heat` runs from 0 to 10."""

    digits: str
    heat: int
    is_impossible: bool


class Row(NamedTuple):
    placing: Placing
    cells: list[Cell]
    fates: list[Figure]


class HeatMap(NamedTuple):
    columns: list[Span]
    fates: list[Span]
    rows: list[Row]
    left_out: int


def figure(now: Chance, before: Chance | None, say: Language) -> Figure:
    written = now.written(say)
    # At the coarser of the two precisions, so that rounding alone shows no change.
    runs = min(now.runs, (before or now).runs)
    if not before or len({each._replace(runs=runs).written(say) for each in (before, now)}) == 1:
        return Figure(written)
    is_level = now.value == before.value
    has_risen = now.certain == bool(now.value) if is_level else now.value > before.value
    return Figure(written, before.written(say), has_risen)


def fates(forecast: Forecast, up: int, down: int, say: Language) -> list[Span]:
    """The places that matter: of promotion and relegation, or the first and the podium."""
    count, first = len(forecast.placings), Span(1, 1, say("Spitze", "First"))
    if not forecast.is_league:
        return [first, Span(1, 3, say("Podest", "Podium"))] if count > 3 else [first]
    top = Span(1, up, say("Aufstieg", "Promotion")) if up else first
    return [top, Span(count - down + 1, count, say("Abstieg", "Relegation"))] if down else [top]


def heat_map(
    forecast: Forecast,
    spans: list[Span],
    say: Language,
    before: Forecast | None = None,
    focus: str = "",
    all_rows: bool = True,
) -> HeatMap:
    """`before` is the forecast without what-ifs. A large field's places are taken in bands."""
    count = len(forecast.placings)
    starts = (
        range(1, count + 1) if count <= MOST_COLUMNS else [s for s in BAND_STARTS if s <= count]
    )
    columns = [Span(first, after - 1) for first, after in pairwise((*starts, count + 1))]
    earlier = {placing.id: placing for placing in before.placings} if before else {}

    def row(placing: Placing) -> Row:
        cells = [_cell(placing.between(span.first, span.last), say) for span in columns]
        old = earlier.get(placing.id)
        ends = [(placing.between(a, b), old.between(a, b) if old else None) for a, b, _ in spans]
        return Row(placing, cells, [figure(now, was, say) for now, was in ends])

    rows = [
        row(placing)
        for rank, placing in enumerate(forecast.placings)
        if all_rows or rank < FIRST_ROWS or placing.id == focus
    ]
    return HeatMap(columns, spans, rows, count - len(rows))


def contenders(table: HeatMap, plain: Forecast, focus: str) -> HeatMap:
    """A large field without those who cannot reach the podium, whatever is supposed."""
    if plain.is_league or len(plain.placings) <= MOST_COLUMNS:
        return table
    ids = {focus, *(each.id for each in plain.placings if each.best <= table.fates[-1].last)}
    return table._replace(rows=[row for row in table.rows if row.placing.id in ids])


def _cell(chance: Chance, say: Language) -> Cell:
    digits = chance.written(say).rstrip("%").strip()
    return Cell(digits, round(10 * chance.value**0.5), chance.certain and not chance.value)


def sentence(forecast: Forecast, placing: Placing, spans: Sequence[Span], say: Language) -> str:
    """Where one team or player will end, or stand when the paired rounds are over."""
    name, place = placing.name, 1 + placing.places.index(max(placing.places))
    when = say("am Ende", "at the end")
    if ONLY_PAIRED in forecast.problems:
        when = say("nach den gepaarten Runden", "after the paired rounds")
    if placing.best == placing.worst or not forecast.contests:
        places = Span(placing.best, placing.worst).places
        return say(
            f"{name} steht {when} auf Platz {places}.", f"{name} is in place {places} {when}."
        )
    chance = placing.between(place, place).written(say)
    opening = say(
        f"{name} steht {when} am ehesten auf Platz {place} ({chance}).",
        f"{name} is most likely to be in place {place} {when} ({chance}).",
    )
    news = (span for span in spans if forecast.is_league or span[:2] != (place, place))
    parts = [f"{span.title}: {placing.between(*span[:2]).written(say)}." for span in news]
    return " ".join((opening, *parts))
