"""A player's course: each event is evaluated from the result of the one before."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from pydwz.calculator import Entry, OwnGame, calculate, calculate_elo
from pydwz.dwz import REFORM, PlayerResult, uplift
from pydwz.elo import RULE_SETS, EloPlayer, EloRecord
from pydwz.season.model import MAX_EVENTS, Career, Event, Figure
from pydwz.text import InputError, Text

START_ON_NEW_SCALE = Text(
    "Dieses Turnier endete vor der Anhebung vom 8. Juni 2026, die Start-DWZ gilt aber als schon "
    "angehoben. Trag beim Start die DWZ von damals ein und setz den Haken für die alte Skala.",
    "This event ended before the uplift of 8 June 2026, but the starting DWZ is marked as already "
    "uplifted. Edit the start: enter the DWZ of that time and mark it as on the old scale.",
)
AFTER_A_GAP = Text(
    "Nicht berechnet, weil das Ergebnis davor fehlt.",
    "Not computed, as the result before it is missing.",
)


@dataclass(frozen=True)
class Link:
    """An event, by its `number` in the career, or the uplift, which has none.

    `entry` is what the calculator is asked, `ours` the player as we leave them, and `after` the
    same with the official figure put in. With an `error`, the DWZ in `ours` means nothing.
    FIDE rates by the month, so only a month's last event has an `elo`, for all its games.
    """

    day: date
    number: int | None
    entry: Entry
    ours: Entry
    official: Figure
    result: PlayerResult | None = None
    elo: EloRecord | None = None
    error: Text | None = None

    @property
    def after(self) -> Entry:
        return _with_figure(self.ours, self.official)

    @property
    def known(self) -> bool:
        """Whether the DWZ in `after` holds."""
        return self.error is None or self.official.dwz is not None


def course(career: Career, today: date | None = None) -> tuple[Link, ...]:
    """The links in order. Once `today` is past the uplift, it may also be the last link."""
    links: list[Link] = []
    player, known, old_scale = career.start, True, career.old_scale
    months = _elo_months(career.events)
    for number, event in enumerate([*career.events, None]):
        day = event.end if event else today
        if old_scale and day and day >= REFORM and (player.dwz or not known):
            links.append(_uplift(player, known, career.official_uplift))
            player, known = links[-1].after, links[-1].known
        if event is None:
            break
        error = None if known else AFTER_A_GAP
        if player.dwz and not old_scale and event.end < REFORM:
            error = START_ON_NEW_SCALE
        links.append(_rated(number, event, player, next(months), error))
        player, known, old_scale = links[-1].after, links[-1].known, event.end < REFORM
    return tuple(links)


def standing(career: Career, links: tuple[Link, ...]) -> Entry | None:
    """The player after these links of their course, or None if the last one failed."""
    if not links:
        return career.start
    return links[-1].after if links[-1].known else None


def _uplift(player: Entry, known: bool, official: Figure) -> Link:
    if not (known and player.dwz):
        return Link(REFORM, None, player, replace(player, index=None), official, error=AFTER_A_GAP)
    dwz, index = uplift(player.dwz, player.index)
    return Link(REFORM, None, player, replace(player, dwz=dwz, index=index), official)


# An edit leaves every link before it as it was.
_calculate = lru_cache(maxsize=2 * MAX_EVENTS)(calculate)


def _rated(
    number: int, event: Event, player: Entry, month: list[OwnGame] | None, error: Text | None
) -> Link:
    entry = replace(player, end=event.end, games=event.games)
    ours, result, elo = player, None, None
    if error is None and not player.elo_only:
        try:
            result = _calculate(entry)
            ours = replace(player, dwz=result.new, index=result.index, carried=result.carried)
        except InputError as refusal:
            error = refusal.text
    if error:
        ours = replace(ours, index=None)
    if month is not None and player.elo and player.elo.elo:
        elo = calculate_elo(replace(entry, games=tuple(month)))
    if elo:
        ours = replace(ours, elo=_elo_after(elo.player, elo.new, elo.counted))
    return Link(event.end, number, entry, ours, event.official, result, elo, error)


def _elo_months(events: tuple[Event, ...]) -> Iterator[list[OwnGame] | None]:
    """For each event, its month's games if it is the last of them or has an official Elo."""
    games: list[OwnGame] = []
    for event, following in zip(events, [*events[1:], None], strict=False):
        games += event.games
        same_month = following and following.end.replace(day=1) == event.end.replace(day=1)
        if same_month and not event.official.elo:
            yield None
        else:
            yield games
            games = []


def _elo_after(player: EloPlayer, elo: int | None, games: int = 0) -> EloPlayer:
    """With the facts that decide K brought up to date. A peak counts once it is left behind."""
    rules, peak = RULE_SETS[-1], player.elo or 0
    so_far = None if player.games_so_far is None else player.games_so_far + games
    player = replace(player, elo=elo, games_so_far=so_far)
    if peak < rules.junior_rating:
        return player
    top = bool(player.reached_2400) or peak >= rules.top_rating
    return replace(player, reached_2300=True, reached_2400=top)


def _with_figure(player: Entry, figure: Figure) -> Entry:
    if figure.dwz:
        first = player.dwz is None and not player.elo_only
        index = figure.index or (1 if first else player.index)
        player = replace(player, dwz=figure.dwz, index=index, carried=(), elo_only=False)
    elif figure.index and player.dwz:
        player = replace(player, index=figure.index)
    if figure.elo:
        facts = player.elo or EloPlayer(None, player.born)
        player = replace(player, elo=replace(facts, elo=figure.elo))
    return player
