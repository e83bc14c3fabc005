"""Which readings tell of one event, and which of another."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pydwz.formats import pace
from pydwz.formats.combine import Combination, Overlap, alone, in_order
from pydwz.formats.identity import Matches
from pydwz.formats.reading import MAX_FILES, Import, Kind, Reading, check_count
from pydwz.notation.account import Answers
from pydwz.notation.names import name_words

_A_SEASON = 330
_PART = re.compile(r"\b(?:gruppe|group|staffel) \w{1,4}\b|\b\w-gruppe\b", re.IGNORECASE)
# What a title says about its table, and not about the event.
_OF_TABLES = re.compile(
    r"\d{1,2}(?:st|nd|rd|th)?|\w*(?:runden?|liste|tabelle|stand|spieltag|durchgang)|paarung\w*"
    r"|rounds?|rd|legs?|pairings?|results?|ergebniss?e?|teilnehmer|partien|spiele|games|players"
    r"|(?:cross)?table|cross|progress|standings|rank(?:ing)?|starting|final|board|list|sortiert"
    r"|(?:tabelle|sheet|blatt)\d+|alphabet|spielernummer|nach|der|die|von|vom|am|after|on|at|of|the"
    r"|januar|februar|maerz|april|mai|juni|juli|august|september|oktober|november|dezember"
)


def separate(readings: Sequence[Reading], answers: Answers) -> list[Import]:
    """Each event with all that tells of it. A card that says more is an event of its own."""
    readings = in_order(map(with_pace, readings))
    cards = [reading for reading in readings if reading.kind is Kind.CARD]
    tables = [reading for reading in readings if reading.kind is not Kind.CARD]
    if len(readings) == 1:
        return [alone(readings[0])]
    events: list[Combination] = []
    for reading in tables:
        overlaps = [(event, event.overlap(reading)) for event in events if _may_fit(reading, event)]
        if not reading.tournament.games and _fill_several(reading, overlaps):
            continue
        fitting = [pair for pair in overlaps if _belongs(reading, *pair)]
        if fitting:
            event, overlap = max(fitting, key=lambda pair: _closeness(reading, *pair))
            event.add(reading, overlap.matches)
        else:
            events.append(Combination(reading, answers))
            check_count(len(events), MAX_FILES, "Turniere", "events")
    own = [alone(card) for card in cards if not any(_absorbs(event, card) for event in events)]
    return [*(event.finished() for event in events), *own]


def with_pace(reading: Reading) -> Reading:
    """A table says in its title that it is blitz. A saved file has a field for that."""
    event = reading.tournament
    if reading.kind is Kind.SAVED or event.pace:
        return reading
    found = pace.of(event.time_control, event.name)
    return replace(reading, tournament=replace(event, pace=found)) if found else reading


def _absorbs(event: Combination, card: Reading) -> bool:
    """Add a card if the event has all its games already."""
    matches, agreed, _ = event.overlap(card)
    told = card.tournament
    if len(matches.sure) < len(told.players) or not agreed:
        return False
    if agreed < sum(bool(game.result and game.white and game.black) for game in told.games):
        return False
    event.add(card, matches)
    return True


def _fill_several(reading: Reading, overlaps: list[tuple[Combination, Overlap]]) -> bool:
    """A list of participants that serves several events gives each the players that it has."""
    sharing = [(event, overlap.matches) for event, overlap in overlaps if overlap.matches.sure]
    if len(sharing) < 2 or any(_titles(reading, event) == "same" for event, _ in sharing):
        return False
    for event, matches in sharing:
        own = tuple(player for player in reading.tournament.players if player.id in matches.sure)
        part = replace(reading.tournament, players=own, name="", pace="", time_control="")
        event.add(replace(reading, tournament=part), Matches(matches.sure))
    return True


def _may_fit(reading: Reading, event: Combination) -> bool:
    """Spares comparing the games of each of a PGN's many events with those of every other."""
    own, first = reading.tournament, event.readings[0].tournament
    if reading.kind > Kind.EVENT or not (own.games and first.games):
        return True
    is_later = own.start and first.end and own.start > first.end
    is_earlier = own.end and first.start and own.end < first.start
    can_agree = len(own.games) > 2 and not (len(event.readings) == 1 and (is_later or is_earlier))
    return can_agree or _titles(reading, event) != "other"


def _belongs(reading: Reading, event: Combination, overlap: Overlap) -> bool:
    matches, agreed, contradicted = overlap
    own, titles = reading.tournament, _titles(reading, event)
    known = [earlier.tournament for earlier in event.readings]
    is_fragment = reading.kind > Kind.EVENT
    if agreed > 2 and agreed >= 4 * contradicted:
        return True
    if not (own.games and any(part.games for part in known)):
        return bool(matches.sure) or titles != "other"
    paces = {part.pace for part in known if part.games}
    if own.pace not in paces and (own.pace or _title(own.name) or not is_fragment):
        return bool(agreed and not contradicted and titles != "other")
    ends = [part.end for part in known if part.end]
    if not agreed and own.end and ends and abs((own.end - min(ends)).days) > _A_SEASON:
        return False
    is_league = any(p.team for p in own.players) and any(p.team for p in known[0].players)
    if titles == "other":
        # A league's reports are each headed by their match.
        return is_fragment and is_league and not contradicted
    if not (matches.sure or is_league or titles == "same" or _PART.search(own.name)):
        return _are_alike(reading, event.readings[0])
    # Where they do belong together, adding the reading names the contradiction.
    return is_fragment or contradicted < 2


def _are_alike(one: Reading, other: Reading) -> bool:
    """With no player in common, only tables of one make pass for the groups of an event."""
    has_titles = {bool(_title(reading.tournament.name)) for reading in (one, other)}
    return one.kind == other.kind and len(has_titles) == 1


def _closeness(reading: Reading, event: Combination, overlap: Overlap) -> tuple[int, ...]:
    is_same = _titles(reading, event) == "same"
    return is_same, overlap.agreed - 2 * overlap.contradicted, len(overlap.matches.sure)


def _titles(reading: Reading, event: Combination) -> str:
    """Whether they name the "same" event or an "other", or leave it "open"."""
    own = _title(reading.tournament.name)
    known = {_title(part.tournament.name) for part in event.readings if part.tournament.games}
    known = (known or {_title(event.readings[0].tournament.name)}) - {frozenset()}
    if not own or not known:
        return "open"
    return "same" if own in known else "open" if any(own < t or t < own for t in known) else "other"


@lru_cache(maxsize=2 * MAX_FILES)
def _title(name: str) -> frozenset[str]:
    """The words that name the event. A year alone names none."""
    words = [w for w in name_words(_PART.sub("", name[:200])) if not _OF_TABLES.fullmatch(w)]
    return frozenset(() if all(word.isdigit() for word in words) else words)
