"""The players of a source that describes both anew with each game: a list of games, or PGN.

| One name with | Is |
|---|---|
| Other ids or years of birth; other clubs' teams and another rating | Two players |
| Another start number | Two, unless it is in another round and the rating is the same |
| One id or one team, or ratings up to 100 apart | One, with the first rating |
| Ratings further apart | The question `player` |
| Two ratings in one round | Two, and a problem |
| Two opponents in one round | With one rating, one and a problem; with none, the question |
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import count
from typing import NamedTuple, Protocol

from pydwz.formats.reading import check_players, naming, within
from pydwz.matching import people
from pydwz.matching.directory import Directory, identifiers
from pydwz.matching.facts import completed
from pydwz.matching.people import DRIFT, LAST, MOST_OFFERED, TWO, ratings_differ
from pydwz.matching.spelling import resembles, same_spelling
from pydwz.model import Player
from pydwz.notation.account import Answers, QuestionError, ask, key_for
from pydwz.notation.names import name_key
from pydwz.text import InputError, Text

# The id of a description that has no start number.
UNNUMBERED = "?"
_KEPT_APART = Text(
    "Trotz gleichen Namens als eigene Person gezählt",
    "Counted as a person of their own despite the same name",
)


class Row(Protocol):
    """Where a player is described. `error` puts that before a cause."""

    @property
    def place(self) -> Text: ...

    def error(self, cause: Text) -> InputError: ...


class Passage(NamedTuple):
    """A `Row` that is no row of a table, such as a PGN's game."""

    place: Text

    def error(self, cause: Text) -> InputError:
        return within(self.place, InputError(cause))


class Roster:
    """One name is one player, unless a start number, the matcher or the round says otherwise."""

    def __init__(self, answers: Answers, id_prefix: str = "") -> None:
        self._answers = answers
        self._known = Directory()
        self._numbers: dict[str, set[str]] = defaultdict(set)
        self._places: dict[str, Text] = {}
        self._ids: dict[Player, list[str]] = {}
        self._opponents: dict[str, dict[Hashable, str]] = defaultdict(dict)
        self._problems: dict[tuple[str, str], Text] = {}
        self._met: dict[str, dict[Hashable, str]] = defaultdict(dict)
        # Who may be a misspelling of some others, until a round shows them at different boards.
        self._doubts: list[tuple[Player, list[Player], QuestionError]] = []
        spare = (f"{id_prefix}{number}" for number in count(1))
        self._spare_ids = (id_ for id_ in spare if id_ not in self._known.people)

    def players(self) -> tuple[Player, ...]:
        """Once all games are seated. It asks about like names that no round has told apart."""
        for told, others, question in self._doubts:
            if not all(self._are_two(self._ids[told][0], other.id) for other in others):
                raise question
        return tuple(self._known.people.values())

    def _are_two(self, one: str, other: str) -> bool:
        theirs = self._met[other]
        return any(theirs.get(sitting, met) != met for sitting, met in self._met[one].items())

    def problems(self) -> tuple[Text, ...]:
        return tuple(self._problems.values())

    def seat(
        self, white: Player | None, black: Player | None, sitting: Hashable | None, row: Row
    ) -> list[str | None]:
        """The ids of a game's players. `sitting` is its round, in which nobody plays twice."""
        ids: list[str | None] = []
        for told, opponent in ((white, black), (black, white)):
            against = name_key(opponent.name) if opponent and sitting else ""
            ids.append(self._enrol(told, sitting, against, ids, row) if told else None)
        return ids

    def _enrol(
        self,
        told: Player,
        sitting: Hashable | None,
        against: str,
        seated: list[str | None],
        row: Row,
    ) -> str:
        def is_busy(id_: str) -> bool:
            return bool(against) and self._opponents[id_].get(sitting, against) != against

        if not told.name:
            return self._add(told, row)
        same = self._ids.setdefault(told, [])
        if not same:
            known = self._find(told, lambda id_: is_busy(id_) or id_ in seated, bool(sitting), row)
            is_namesake = not known and told.id == UNNUMBERED and self._known.named(told)
            same.append(known.id if known else self._add(told, row))
            if is_namesake:
                self._remark(same[0], "apart", row, naming(_KEPT_APART, [told]))
            self._numbers[same[0]].add(told.id)
        id_ = next((id_ for id_ in same if not is_busy(id_)), same[0])
        may_be_two = told.id == UNNUMBERED or len(self._numbers[id_]) > 1
        if is_busy(id_) and may_be_two and self._is_second(id_, told, row):
            same.append(id_ := self._add(told, row))
            del same[:-MOST_OFFERED]
        if against:
            self._opponents[id_].setdefault(sitting, against)
        if sitting:
            # Each bye is a board of its own.
            self._met[id_].setdefault(sitting, against or f"\0{id_}")
        return id_

    def _find(
        self, told: Player, is_taken: Callable[[str], bool], has_round: bool, row: Row
    ) -> Player | None:
        """For a description that is new."""

        def fits(known: Player) -> bool:
            if people.ids_differ(told, known) or people.years_differ(told, known):
                return False
            if told.id in self._numbers[known.id]:
                is_namesake = is_taken(known.id) and ratings_differ(told, known)
                return not (is_namesake or people.play_for_two_clubs(told, known))
            # Start numbers change between rounds, when a latecomer is ranked in.
            return has_round and not is_taken(known.id) and not ratings_differ(told, known)

        numbered = self._known.under(identifiers(told), told)
        same = [known for known in numbered if people.has_his_id(told, known)]
        same = people.singled_out(told, same or list(filter(fits, self._known.named(told))))
        if is_named := bool(same):
            is_plain = len(same) == 1 and not people.is_in_doubt(told, same[0], DRIFT)
        else:
            like = (k for k in self._known.similar(told) if fits(k) and not is_taken(k.id))
            same, is_plain = [k for k in like if self._may_be_mistyped(told, k)], False
        if not same:
            return None
        choice = ""
        if not is_plain:
            question = people.which_player(told, same[:MOST_OFFERED], self._places[same[0].id])
            text = row.error(question.text).text
            try:
                choice = ask(self._answers, question.key, text, question.choices)
            except QuestionError as error:
                if is_named or not has_round:
                    raise
                self._doubts.append((told, same, error))
                return None
        if known := people.meant(choice, same):
            own, other = people.furthest_ratings(known, told)
            if is_plain and ratings_differ(known, told, DRIFT if told.team else 0):
                de = f"{told.name} hat hier {other}; es gilt {own}."
                en = f"{told.name} has {other} here; {own} is used."
                self._remark(known.id, "rating", row, Text(de, en))
            pair = (replace(told, id=known.id), known) if choice == LAST else (known, told)
            self._known.add(completed(*pair))
        return known

    def _may_be_mistyped(self, told: Player, known: Player) -> bool:
        if told.id not in self._numbers[known.id] or ratings_differ(told, known):
            return False
        if people.rating_pairs(told, known):
            return resembles(told.name, known.name)
        return same_spelling(told.name, known.name)

    def _is_second(self, id_: str, told: Player, row: Row) -> bool:
        """Whether another game in one round is a namesake's. The same rating speaks against it."""
        known = self._known.people[id_]
        cause = Text(
            f"{told.name} hat zwei Gegner in einer Runde.",
            f"{told.name} has two opponents in one round.",
        )
        if people.rating_pairs(known, told) or people.has_his_id(told, known):
            de, en = "Bitte prüfe, ob es Namensvettern sind.", "Please check for namesakes."
            self._remark(id_, "twice", row, Text(f"{cause.de} {de}", f"{cause.en} {en}"))
            return False
        choices = {
            "one": Text("Ein Spieler mit zwei Partien", "One player with two games"),
            TWO: Text("Zwei verschiedene Spieler", "Two different players"),
        }
        key = key_for("player", told.name, "one")
        return ask(self._answers, key, row.error(cause).text, choices) == TWO

    def _add(self, told: Player, row: Row) -> str:
        is_free = told.id != UNNUMBERED and told.id not in self._known.people
        player = replace(told, id=told.id if is_free else next(self._spare_ids))
        self._known.add(player)
        self._numbers[player.id].add(told.id)
        self._places[player.id] = row.place
        check_players(len(self._known.people))
        return player.id

    def _remark(self, id_: str, about: str, row: Row, cause: Text) -> None:
        self._problems.setdefault((id_, about), row.error(cause).text)
