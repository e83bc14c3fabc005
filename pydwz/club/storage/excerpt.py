"""One event as a record of its own, which rates it as the whole record does."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from pydwz.club.record import Club
from pydwz.club.storage.facts import PLAYER, Part, entrant_facts, event_facts, event_of, put
from pydwz.club.storage.history import EVENT, PERSON, filed_as
from pydwz.club.storage.identities import Loan

_START = ("dwz", "index", "carried", "uplifted", "old_scale")
_ELO = ("elo", "elo_k")
# Among the loans, in the place of a player and a field: how far the lender's record had come.
_LENDER, _PROGRESS = "", "progress"


def excerpt(club: Club, event: str, today: date) -> Club:
    """The event with its people and their history, so that it joins like any other copy."""
    known = club.event(event)
    people = {id_: club.people[id_] for id_ in known.player_of}
    merged = (other for person in people.values() for other in person.merged)
    subjects = EVENT + event, *(PERSON + id_ for id_ in (*people, *merged))
    history = {key: club.history[key] for key in map(filed_as, subjects) if key in club.history}
    return with_starts_from(Club(people, {event: known}, history=history), club, event, today)


def is_excerpt(club: Club, event: str) -> bool:
    return club.history_of(EVENT + event).aliases.lent is not None


def loans(club: Club, event: str) -> dict[str, Mapping[str, Loan]]:
    lent = club.history_of(EVENT + event).aliases.lent or {}
    return {player: loan for player, loan in lent.items() if player != _LENDER}


def later_lender(ours: Club, theirs: Club, event: str) -> Club:
    """Loans have no versions. An older link must not bring back those that a newer one replaced."""
    is_ahead = event in ours.events and _progress(ours, event) > _progress(theirs, event)
    return ours if is_ahead else theirs


def _progress(club: Club, event: str) -> int:
    """It grows with each edit, which leaves a mark, or replaces versions and perhaps a mark."""
    if (lent := club.history_of(EVENT + event).aliases.lent) is None:
        return sum(len(each.marks) + 2 * len(each.replaced) for each in club.history.values())
    progress = lent.get(_LENDER, {}).get(_PROGRESS, Loan()).lent
    return progress if isinstance(progress, int) else 0


def with_starts_from(club: Club, sender: Club, event: str, today: date) -> Club:
    """Lends the players the ratings that the sender's earlier events give them.

    The history does not see a loan, so it never goes back to the sender as an edit.
    """
    own, theirs = (
        event_facts(each.events[event], each.history_of(EVENT + event).aliases)
        for each in (club, sender)
    )
    club = _lending(club, event, own, {})
    starts = (each.ratings(today).events[event].elos.tournament for each in (club, sender))
    here, there = (
        {player.id: entrant_facts(club.events[event], player) for player in tournament.players}
        for tournament in starts
    )
    lending = {_LENDER: {_PROGRESS: Loan(lent=_progress(sender, event))}}
    for player in here.keys() & there.keys():
        entered, sent = own[PLAYER, player], theirs[PLAYER, player]
        for names in (_START, _ELO):
            if _differ(here[player], there[player], names) and not _differ(entered, sent, names):
                loan = {name: there[player].get((name,)) for name in names}
                loan |= {"pinned": True} if names is _START else {}
                lending.setdefault(player, {}).update(
                    (name, Loan(entered.get((name,)), lent))
                    for name, lent in loan.items()
                    if lent != entered.get((name,))
                )
    return _lending(club, event, own, dict(sorted(lending.items())))


def _differ(one: Part, other: Part, names: tuple[str, ...]) -> bool:
    return any(one.get((name,)) != other.get((name,)) for name in names)


def _lending(club: Club, event: str, own: Part, lending: dict[str, dict[str, Loan]]) -> Club:
    history, facts, value = club.history_of(EVENT + event), Part(own), club.events[event]
    for player in lending.keys() - {_LENDER}:
        facts[PLAYER, player] = Part(facts[PLAYER, player])
        for name, loan in lending[player].items():
            put(facts[PLAYER, player], (name,), loan.lent)
    if lending.keys() - {_LENDER} or loans(club, event):
        value = event_of(event, facts)[0]
    history = replace(history, aliases=replace(history.aliases, lent=lending))
    return replace(
        club,
        events={**club.events, event: value},
        history={**club.history, filed_as(EVENT + event): history},
    )
