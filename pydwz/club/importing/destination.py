"""Which event of the record a source tells of, if any."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from pydwz.club.edits.games import untried
from pydwz.club.edits.recognition import recognise
from pydwz.club.event import Event
from pydwz.club.importing.match_games import (
    agree,
    final,
    is_telling,
    match_games,
    paired_sides,
    renumbered,
    same_score,
)
from pydwz.club.ratings.course import own_games
from pydwz.club.record import Club
from pydwz.formats.identity import match_versions
from pydwz.model import Tournament
from pydwz.notation.names import name_key

# A longer break usually splits an event.
BREAK = timedelta(weeks=8)
WEEKEND = timedelta(days=2)
SEASON = timedelta(weeks=44)
_MOST_COMPARED = 40
# The setting that holds the day which stood in for an own list's end.
ASSUMED_END = "assumed_end"


class Fit(NamedTuple):
    """`likely` makes an event the default. The greatest fit comes first among the choices."""

    likely: bool
    agreed: int
    shared: int
    end: date
    event: str


def whole_events(club: Club, new: Tournament, today: date) -> list[Fit]:
    """The events that share players or the name with a whole event, or a part of one."""
    found = recognise(club, [player for player in new.players if player.name])
    people = [*found.sure.values(), *(ids[0] for ids in found.doubtful.values())]
    shared = Counter(event.id for person in people for event in club.events_of(person))
    events = [
        event
        for event in club.events.values()
        if not event.partial
        and (shared[event.id] or _same_name(new, event.tournament) or not event.people)
    ]

    def promise(event: Event) -> tuple[bool, float, bool]:
        told = event.tournament
        share = shared[event.id] / max(len(told.players), len(new.players))
        return bool(_same_name(new, told)) or told.end == new.end, share, event.running(today)

    events.sort(key=promise, reverse=True)
    fits = (
        _fit(event, new, today)
        if place < _MOST_COMPARED and _may_be(event, new, shared[event.id])
        else Fit(False, 0, shared[event.id], event.tournament.end or today, event.id)
        for place, event in enumerate(events)
    )
    return sorted(fits, reverse=True)


def _may_be(event: Event, new: Tournament, shared: int) -> bool:
    size = min(len(event.players), len(new.players))
    return 2 * shared >= size or not event.people or bool(_same_name(new, event.tournament))


def _same_name(one: Tournament, other: Tournament) -> bool | None:
    """None if either has no name. One may add to the other, as "Open, Runde 3" does."""
    own, theirs = (set(name_key(event.name).split()) for event in (one, other))
    if not own or not theirs:
        return None
    extra = {word for word in own ^ theirs if not word.isdigit()}
    is_part = own <= theirs or theirs <= own
    return own == theirs or (is_part and bool(extra) and extra <= {"runde", "round", "rd", "nach"})


def _fit(event: Event, new: Tournament, today: date) -> Fit:
    own = event.tournament
    if event.source == untried(new):
        return Fit(True, len(new.games) + 1, len(new.players), own.end or today, event.id)
    sure = match_versions(new, own).sure
    ids = {player.id: sure.get(player.id, f"new {player.id}") for player in new.players}
    games = renumbered(new, ids).games
    same = match_games(games, own.games)
    pairs = [(own.games[twin], games[place]) for place, twin in same.items()]
    decided = [agree(*pair) for pair in pairs if final(pair[0]) and final(pair[1])]
    agreed, played = sum(decided), [game for game in own.games if final(game)]
    busy = {(g.round, side) for g in played for side in (g.white, g.black) if g.round and side}
    clashes = sum(
        not busy.isdisjoint(((game.round, game.white), (game.round, game.black)))
        for place, game in enumerate(games)
        if place not in same
    )
    differing = len(decided) - agreed + clashes

    name, most = _same_name(new, own), 2 * len(sure) > min(len(new.players), len(own.players))
    gap = abs(new.end - own.end) if new.end and own.end else timedelta()
    if new.pace != own.pace and (new.pace or new.name) and event.rated == bool(new.pace):
        likely = agreed >= 5 and not differing
    elif agreed or differing:
        is_all = agreed == len(played) and not differing
        if name is False or gap:
            likely = (agreed >= 5 and 10 * differing <= agreed) or (is_all and name is not False)
            likely = likely and gap < SEASON and (agreed >= 3 or len(games) > agreed)
        elif name and new.end and own.end:
            likely = agreed >= differing
        else:
            likely = agreed > differing and differing <= max(1, agreed // 4)
    elif not games:
        is_evaluation = len(sure) == len(new.players) == len(own.players)
        likely = most and name is not False and (event.running(today) or is_evaluation or not gap)
    else:
        # Nothing to compare: it must be another round, or fill in a schedule.
        rounds, had = ({game.round or 0 for game in told} for told in (games, own.games))
        goes_on = any(had) and all(rounds) and (bool(name) or min(rounds) <= max(had) + 2)
        goes_on = goes_on and (rounds != {1} or 1 not in had or bool(same) or not played)
        is_due = event.running(today) or gap <= BREAK
        if name:
            likely = gap < SEASON and (goes_on or bool(own.fixtures or not gap))
        else:
            fills = 2 * len(same) > len(games) > 1 or not own.games
            likely = most and is_due and name is None and (goes_on or fills)
    return Fit(likely, agreed, len(sure), own.end or today, event.id)


def own_events(club: Club, person: str, new: Tournament, today: date) -> list[Fit]:
    """His events, for a list of his own games in which he is the first player."""
    if person not in club.people:
        return []
    steps = club.ratings(today).course(person).events
    fits = []
    for event in club.events_of(person):
        step, player, told = steps[event.id], event.player_of[person], new.players[0].dwz
        starts = step.before.dwz, event.players[player].dwz or step.before.dwz
        is_later = told is not None and told not in starts and told == step.after.dwz
        agreed = same_games(new, new.players[0].id, event, player, told in starts)
        if is_later and agreed and abs((new.end or today) - step.day) <= BREAK:
            # He opened the calculator for the next event, and typed this one with further rounds.
            is_later = not len(own_games(event.tournament, player)) == agreed < len(new.games)
        fits.append(Fit(bool(agreed) and not is_later, agreed, 1, step.day, event.id))
    return sorted(fits, reverse=True)


def same_games(new: Tournament, owner: str, event: Event, player: str, same_start: bool) -> int:
    """How many games of his list are his in that event, or 0 if it is rather another event."""
    told, known = own_games(new, owner), own_games(event.tournament, player)
    found, agreed = paired_sides(told, known)
    due, end = min(len(told), len(known)), event.tournament.end
    gap = abs(new.end - end) if new.end and end else timedelta()
    if not due:
        return int(event.partial and not gap and _same_name(new, event.tournament) is not False)
    if len(found) < due - due // 4 or gap > SEASON:
        return 0
    if event.partial and _same_name(new, event.tournament) is False and (gap or agreed < due):
        return 0
    other_results = sum(not same_score(told[place], known[twin]) for place, twin in found.items())
    is_dated = bool(new.end and end)
    # The same opponents with other results, on another day, are the return round.
    if other_results > (0 if gap or (due < 3 and not is_dated) else max(1, due // 4)):
        return 0
    if gap and len(told) == len(known) and not same_start:
        return 0
    if due < 3 and (gap > BREAK or (agreed < due and not same_start and not is_dated)):
        return 0
    if event.partial:
        return len(found) if due - agreed <= max(1, due // 3) else 0
    telling = sum(is_telling(told[place][1], known[twin][1]) for place, twin in found.items())
    return len(found) if 2 * telling > due or (is_dated and gap <= WEEKEND) else 0


def superseded(
    club: Club, event: Event, people: Collection[str]
) -> Iterator[tuple[str, Event, bool]]:
    """These people's own lists of what is now here as a whole event, and if that is sure."""
    end = event.tournament.end or date.max
    for person in people:
        player = event.player_of[person]
        fits = [
            (_list_fit(own, event, player), -abs((own.tournament.end or date.max) - end), own)
            for own in club.events_of(person)
            if own.partial and own.player_of[person] == own.owner and own.rated == event.rated
        ]
        if fits := [fit for fit in fits if fit[0][1]]:
            (is_sure, _), _, own = max(fits, key=lambda fit: fit[:2])
            yield player, own, is_sure


def _list_fit(own: Event, event: Event, player: str) -> tuple[bool, int]:
    """Whether it is sure, and the games in common. A list may bear the day it was entered."""
    told, owner, end = own.tournament, own.owner or "", event.tournament.end
    if agreed := same_games(told, owner, event, player, True):
        return True, agreed
    if not (told.end and end and told.end > end):
        return False, 0
    starts = {own.players[owner].dwz, event.players[player].dwz} - {None}
    is_sure = own.settings.get(ASSUMED_END) == told.end.isoformat() and len(starts) < 2
    return is_sure, same_games(replace(told, end=None), owner, event, player, True)
