"""Readings that were opened together, as events: each is new, or an update like any other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count

from pydwz.formats import pace
from pydwz.formats.reading import MAX_FILES, Kind, Reading, check_count, check_games, naming
from pydwz.matching.directory import Key
from pydwz.matching.entrants import Entrants
from pydwz.matching.events import has_all_games, place
from pydwz.matching.marks import marks, sought_marks
from pydwz.matching.merge import Merge, Merged
from pydwz.matching.people import DRIFT, DRIFT_AND_UPLIFT, ratings_differ
from pydwz.matching.questions import NEW, Choices
from pydwz.matching.sketch import Sketch
from pydwz.matching.spelling import is_short_for
from pydwz.model import Player, Tournament
from pydwz.notation.account import Reason, SetAside
from pydwz.notation.names import name_key
from pydwz.notation.values import shortened
from pydwz.text import Text, refusal

# The answer to "event" that makes one of all, and the topic of the question where a file belongs.
ALL, FILE = "all", "file"
_RENAMED = Text(
    "Über die Partien zugeordnet, obwohl der Name abweicht",
    "Matched by games although the name differs",
)
_OTHER_RATING = Text(
    "Es werden verschiedene Wertungszahlen genannt; es gilt die erste",
    "Different ratings are given; the first is used",
)
_APART = Text(
    "Mehrere Tabellen ohne gemeinsame Spieler werden nebeneinander gewertet.",
    "Several tables with no player in common are rated side by side.",
)


def has_pairings(reading: Reading) -> bool:
    return bool(reading.tournament.games or reading.tournament.fixtures)


def events_in(readings: Iterable[Reading], choices: Choices, together: bool) -> list[Reading]:
    """`together`: the user gave them as files of one event, as the tables of one file always are.

    The fuller come first, and pairings without a result last. A card that says more stays alone.
    """
    readings = sorted(map(_with_pace, readings), key=lambda r: (r.kind, _is_unplayed(r)))
    if not all(reading.tournament.players or has_pairings(reading) for reading in readings):
        raise refusal("Die Tabelle enthält keine Spieler.", "The table holds no players.")
    if len(readings) == 1:
        return readings
    events = _Events(choices, together)
    for number, reading in enumerate(readings, 1):
        if not reading.card:
            events.take(str(number), reading)
    cards = [reading for reading in readings if reading.card and not events.absorbs(reading)]
    return [*events.finished(), *cards]


def _is_unplayed(reading: Reading) -> bool:
    return reading.kind is Kind.PAIRINGS and not any(g.result for g in reading.tournament.games)


def _are_lists_of_two_days(one: Reading, other: Reading) -> bool:
    """Their ratings may be on two scales. A start list names its event's date, and is one."""
    has_event = (has_pairings(r) or r.tournament.start or r.tournament.end for r in (one, other))
    return one.day != other.day and not any(has_event)


def _with_pace(reading: Reading) -> Reading:
    """A table says in its title that it is blitz. A saved file has a field for that."""
    event = reading.tournament
    if reading.kind is Kind.SAVED or event.pace:
        return reading
    return replace(reading, tournament=replace(event, pace=pace.of(event.time_control, event.name)))


class _Events:
    """Each is known by the number of its first reading."""

    def __init__(self, choices: Choices, together: bool) -> None:
        self._choices, self._together = choices, together
        self._readings: dict[str, Reading] = {}
        self._sketches: dict[str, Sketch] = {}
        self._marked: dict[Key, set[str]] = defaultdict(set)
        self._files: dict[str, set[str]] = defaultdict(set)
        self._remarks: dict[tuple[str, Text], dict[str, Player]] = defaultdict(dict)

    def take(self, number: str, reading: Reading) -> None:
        sketch = Sketch(reading.tournament)
        ids = sorted({id_ for mark in sought_marks(sketch) for id_ in self._marked[mark]}, key=int)
        ids = [id_ for id_ in ids if not _are_lists_of_two_days(self._readings[id_], reading)]
        together = {
            id_
            for id_ in ids
            if self._together
            or reading.source in self._files[id_]
            or not (has_pairings(reading) and has_pairings(self._readings[id_]))
        }
        if self._choices.answers.get("event") == ALL:
            id_, likely = next(iter(self._readings), NEW), list[str]()
        else:
            near = {id_: [self._sketches[id_]] for id_ in ids}
            id_, likely = place(sketch, near, together=together, file=reading.source)
        if not id_ and not has_pairings(reading):
            for id_ in likely:
                self._add(id_, _those_in(self._readings[id_].tournament, reading))
        elif (id_ := id_ or self._ask(number, reading, likely)) in self._readings:
            self._add(id_, reading)
        else:
            self._keep(number, reading, reading)
            check_count(len(self._readings), MAX_FILES, "Turniere", "events")

    def absorbs(self, card: Reading) -> bool:
        sketch = Sketch(card.tournament)
        found = [id_ for id_, known in self._sketches.items() if has_all_games(known, sketch)]
        if len(found) == 1:
            self._add(found[0], card)
        return len(found) == 1

    def finished(self) -> Iterator[Reading]:
        for id_, event in self._readings.items():
            named = ((text, self._remarks[id_, text]) for text in (_RENAMED, _OTHER_RATING))
            remarks = (naming(text, list(who.values())) for text, who in named if who)
            yield replace(event, problems=tuple(dict.fromkeys((*event.problems, *remarks))))

    def _ask(self, number: str, reading: Reading, likely: list[str]) -> str:
        name = _label(reading, number)
        offered = {
            id_: Text(f"Gehört zu {other}", f"Belongs to {other}")
            for id_ in likely
            if (other := _label(self._readings[id_], id_))
        }
        offered[NEW] = Text("Ist ein anderes Turnier", "Is another event")
        text = Text(f"Wohin gehört {name}?", f"Where does {name} belong?")
        return self._choices.ask(f"{FILE}-{number}", text, offered)

    def _keep(self, id_: str, event: Reading, part: Reading) -> None:
        self._readings[id_], self._sketches[id_] = event, Sketch(event.tournament)
        self._files[id_].add(part.source)
        for mark in marks(Sketch(part.tournament)):
            self._marked[mark].add(id_)

    def _add(self, id_: str, reading: Reading) -> None:
        known, choices = self._readings[id_], replace(self._choices, notes=[])
        own = known.tournament
        # A fuller table has the better rating, so only lists of games are as strict as one list is.
        leeway = DRIFT if known.kind is Kind.PAIRINGS else DRIFT_AND_UPLIFT
        merge = Merge(own, own, choices, _free_id, newer=False, leeway=leeway)
        merged = merge.of(reading.tournament)
        check_games(len(merged.event.games))
        told, ids = merged.source.told, merged.source.ids
        self._remark(id_, own, merged)
        has_both = own.games and told.games and not merged.event.fixtures
        if has_both and own.by_id.keys().isdisjoint(told.by_id):
            choices.notes.append(_APART)
        repeats = _repeats(reading, merged, choices.notes)
        printed = {ids[p]: figures for p, figures in reading.printed.items() if p in ids}
        event = replace(
            known,
            tournament=merged.event,
            problems=(*known.problems, *reading.problems, *choices.notes),
            set_aside=(*known.set_aside, *reading.set_aside, *repeats),
            printed={**printed, **known.printed},
        )
        self._keep(id_, event, reading)

    def _remark(self, id_: str, own: Tournament, merged: Merged) -> None:
        for told in merged.source.told.players:
            if (known := own.by_id.get(told.id)) and told.id not in merged.source.said:
                if ratings_differ(known, told) and not known.uplifted:
                    self._remarks[id_, _OTHER_RATING][known.id] = known
                short, full = sorted((known.name, told.name), key=len)
                if short and name_key(short) != name_key(full) and not is_short_for(short, full):
                    self._remarks[id_, _RENAMED][known.id] = known


def _label(reading: Reading, number: str) -> str:
    return shortened(reading.source or reading.tournament.name or f"#{number}")


def _free_id(player: Player, taken: Collection[str]) -> str:
    spare = (str(number) for number in count(len(taken) + 1))
    return player.id if player.id not in taken else next(id_ for id_ in spare if id_ not in taken)


def _those_in(event: Tournament, listed: Reading) -> Reading:
    """A list of participants that serves several events gives each the players that it has."""
    found = Entrants(listed.tournament, event, event).ids
    players = tuple(player for player in listed.tournament.players if player.id in found)
    return replace(
        listed, tournament=Tournament(players, rating_label=listed.tournament.rating_label)
    )


def _repeats(reading: Reading, merged: Merged, notes: list[Text]) -> list[SetAside]:
    if not (repeats := merged.repeats):
        return []
    first, name = repeats[0], reading.source or shortened(reading.tournament.name)
    pair = " – ".join(
        merged.source.told.by_id[id_].label for id_ in (first.white, first.black) if id_
    )
    shown, start = f"{pair} {first.result}{' …' * (len(repeats) > 1)}", name and f"{name}, "
    if not (first.round or first.date):
        notes.append(
            Text(
                f"Ohne Runde und Datum wiederholt und nur einmal gezählt: {shown}",
                f"Repeated without round or date, and counted once: {shown}",
            )
        )
    place = Text(f"{start}Partien: {len(repeats)}", f"{start}games: {len(repeats)}")
    return [SetAside(place, shown, Reason.REPEAT)]
