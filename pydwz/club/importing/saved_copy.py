"""Another copy of a club, joined with the record: what is shown of that, and what is asked."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from pydwz.club.importing.copy_words import Words, change_of, in_both
from pydwz.club.importing.rival_rounds import RivalRound, is_of_pairing, rival_round
from pydwz.club.importing.strangers import under_our_ids
from pydwz.club.importing.whole_event import replacing_lists
from pydwz.club.record import Club
from pydwz.club.storage.copies import BOTH, joined
from pydwz.club.storage.excerpt import is_excerpt, later_lender, loans, with_starts_from
from pydwz.club.storage.facts import ITEM, Key, Part
from pydwz.club.storage.history import EVENT, PERSON, digest
from pydwz.club.storage.join import OURS, THEIRS, Divergence
from pydwz.matching.questions import OPEN, Change, Choices
from pydwz.text import Text

CONFLICTS = "conflicts"
_SIDES = {"ours": OURS, "theirs": THEIRS, "both": BOTH}
_LENT = Text(
    "Zahlen vor dem Turnier, aus früheren Turnieren des Absenders",
    "Ratings before the event, from the sender's earlier events",
)
_ALL_AT_ONCE = {
    "each": Text("Einzeln entscheiden", "Decide one by one"),
    "ours": Text("Überall gilt dieses Gerät", "This device holds everywhere"),
    "theirs": Text("Überall gilt die Datei", "The file holds everywhere"),
}


def with_copy(club: Club, copy: Club, choices: Choices, today: date) -> Club:
    """The later version of each fact stands. Where both copies changed one, that is a question."""
    aligned = under_our_ids(club, copy, choices, today)
    dialogue, first = _Dialogue([club, aligned], choices), len(choices.questions)
    both, mergers = joined(club, aligned, dialogue.decide, dialogue.choose)
    if (count := len(choices.questions) - first) > 1:
        text = Text(f"Widersprüche: {count}", f"Conflicts: {count}")
        choices.questions.insert(first, choices.question(CONFLICTS, text, _ALL_AT_ONCE, "each"))
    _tell_people(club, both, mergers, choices)
    for id_ in aligned.events.keys() & both.events.keys():
        if is_excerpt(aligned, id_) and (id_ not in club.events or is_excerpt(club, id_)):
            both = with_starts_from(both, later_lender(club, aligned, id_), id_, today)
            if id_ in club.events and loans(both, id_) != loans(club, id_):
                choices.tell(f"lent:{id_}", Change.RATING, _LENT)
    return _without_replaced_lists(both, club, aligned, choices)


def _tell_people(before: Club, after: Club, merged: dict[str, str], choices: Choices) -> None:
    for id_, person in after.people.items():
        if id_ not in before.people and id_ not in merged.values():
            choices.tell(f"person:{id_}", Change.NEW_PERSON, Text(person.name, person.name))
    for id_, person in before.people.items():
        if not (id_ in after.people or id_ in merged or person.is_cared_for):
            choices.tell(f"person:{id_}", Change.REMOVED, Text(person.name, person.name))
    for other, kept in merged.items():
        if other in before.people and kept in after.people:
            names = (
                f"{before.people[other].name} = {before.people.get(kept, after.people[kept]).name}"
            )
            choices.tell(f"merged:{other}", Change.RENAMED, Text(names, names))


def _without_replaced_lists(club: Club, ours: Club, theirs: Club, choices: Choices) -> Club:
    """A whole event that one copy has takes the place of own lists that only the other has."""
    for whole, lists in ((theirs, ours), (ours, theirs)):
        apart = (e for id_, e in lists.events.items() if id_ not in whole.events and e.owner)
        owners = {event.people.get(event.owner or "", "") for event in apart}
        events = {e.id: None for owner in sorted(owners) for e in whole.events_of(owner)}
        for id_ in events:
            event = club.events.get(id_) if id_ not in lists.events else None
            if event and not event.partial and (people := owners & event.player_of.keys()):
                club = replacing_lists(club, id_, choices.within(id_), sorted(people))
    return club


class _Dialogue:
    def __init__(self, clubs: list[Club], choices: Choices) -> None:
        self.clubs, self.choices = clubs, choices
        everywhere = choices.answers.get(choices.prefix + CONFLICTS)
        self.default = everywhere if everywhere in ("ours", "theirs") else OPEN
        self._rounds: dict[tuple[str, int], int] = {}

    def decide(self, divergence: Divergence) -> int:
        subject, path, values, later = divergence
        key = _key(subject, path, [type(value) is Part or value for value in values])
        if later is None and not path and self._was_replaced(subject, values.index(None)):
            # It gives way again after the join, where the preview counts its games.
            return 1 - values.index(None)
        if later is None and is_of_pairing(path):
            event = subject.removeprefix(EVENT)
            if rival := rival_round(self.clubs, event, (path[0], path[0])):
                return self._whose_round(rival)
        if later is None:
            return self._conflict(key, divergence)
        is_person = subject.startswith(PERSON)
        is_new_person = is_person and not path and later == THEIRS and values[OURS] is None
        if is_new_person or (path and path[-1][-3:-1] == ("merged", ITEM)):
            return later
        change = change_of(divergence) if later == THEIRS else Change.OUTDATED
        text = in_both(self.clubs, subject, lambda words: _difference(words, divergence))
        return THEIRS if self.choices.takes(key, change, text, default=later == THEIRS) else OURS

    def _was_replaced(self, subject: str, side: int) -> bool:
        """Whether it is an own list whose place a whole event has taken in that copy alone."""
        club, other = self.clubs[side], self.clubs[1 - side]
        own = other.events.get(subject.removeprefix(EVENT))
        if not own or (owner := own.people.get(own.owner or "", "")) not in club.people:
            return False
        wholes = (e for e in club.events_of(owner) if not (e.partial or e.id in other.events))
        both = club.having(own)
        return any(
            own.id not in replacing_lists(both, e.id, Choices(), [owner]).events for e in wholes
        )

    def choose(self, event: str, facts: Part, games: tuple[Key, Key], played: int | None) -> int:
        if rival := rival_round(self.clubs, event, games):
            if (side := self._whose_round(rival)) == OURS:
                self.choices.hide([_key(EVENT + event, (games[THEIRS],), [None, True])])
            return side
        key = _key(event, games)

        def named(side: int) -> Text:
            game = games[side]
            return in_both(self.clubs, EVENT + event, lambda words: words.game(game, facts[game]))

        if played is not None:
            if played == THEIRS:
                self.choices.tell(key, Change.DROPPED_GAME, named(OURS))
            return played
        label = in_both(self.clubs, EVENT + event, lambda words: words.fact(()))
        text = Text(f"{label.de}: Welche Partie gilt?", f"{label.en}: which game stands?")
        return self._ask(key, text, named(OURS), named(THEIRS), both=Text("Beide", "Both"))

    def _whose_round(self, rival: RivalRound) -> int:
        if (place := (rival.event, rival.number)) not in self._rounds:
            ours, theirs = rival.described(OURS), rival.described(THEIRS)
            self._rounds[place] = self._ask(_key(*place), rival.question, ours, theirs)
        return self._rounds[place]

    def _conflict(self, key: str, divergence: Divergence) -> int:
        subject, path, values, _ = divergence
        part = next((value for value in values if type(value) is Part), None)

        def shown(value: object) -> Text:
            if part is not None:
                return Text("gelöscht", "deleted") if value is None else Text("behalten", "kept")
            return in_both(self.clubs, subject, lambda words: words.value(path, value))

        fact = in_both(self.clubs, subject, lambda words: words.fact(path, part))
        text = Text(f"{fact.de}: Was gilt?", f"{fact.en}: which holds?")
        if part is not None:
            text = Text(
                f"{fact.de} ist in der einen Kopie gelöscht und in der anderen geändert. Was gilt?",
                f"{fact.en} is deleted in one copy and changed in the other. Which holds?",
            )
        ours, theirs = map(shown, values)
        if ours == theirs:
            ours, theirs = (
                Text(f"{t.de} ({n})", f"{t.en} ({n})") for n, t in enumerate((ours, theirs), 1)
            )
        return self._ask(key, text, ours, theirs)

    def _ask(self, key: str, text: Text, ours: Text, theirs: Text, **more: Text) -> int:
        offered = {
            "ours": Text(f"Wie hier: {ours.de}", f"as here: {ours.en}"),
            "theirs": Text(f"Wie erhalten: {theirs.de}", f"as received: {theirs.en}"),
        }
        question = self.choices.question(key, text, offered | more, self.default)
        self.choices.questions.append(replace(question, needs_answer=True))
        return _SIDES.get(question.chosen, OURS)


def _key(*asked: object) -> str:
    return digest(*asked, digits=9).replace("-", "x").replace("_", "y")


def _difference(words: Words, divergence: Divergence) -> str:
    _, path, values, _ = divergence
    if Part in map(type, values):
        return words.fact(path, values[OURS] or values[THEIRS])
    return f"{words.fact(path)}: {' → '.join(words.value(path, value) for value in values)}"
