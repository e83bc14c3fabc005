"""Who is who in two sources of one event. Beside `people`, the games tell.

| Evidence | Answer |
|---|---|
| The same person | He; but ask if the ratings are far apart and no game is the same |
| His games are those of one who is missing, and only the spelling differs | He |
| His games are those of one who is missing, under another name | Ask: corrected or replaced? |
| One of namesakes, with the same start number while nobody's has changed | He |
| The name, or a like name and rating, of one who is free in his rounds | Ask |
| Anything else | A further player |
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property, partial
from typing import NamedTuple

from pydwz.matching import people
from pydwz.matching.directory import keys_of, sought_under
from pydwz.matching.games import is_decided, is_placed, may_coincide, round_slots
from pydwz.matching.people import FIRST, LAST, MOST_OFFERED, Among, match_people
from pydwz.matching.questions import CORRECTION, NEW, SUBSTITUTE, Choices
from pydwz.matching.spelling import same_spelling
from pydwz.model import Game, Player, Tournament
from pydwz.model.renaming import renumbered, team_names, with_team_names
from pydwz.notation.account import key_for
from pydwz.notation.names import team_key
from pydwz.text import Text

FreeId = Callable[[Player, Collection[str]], str]


class Aligned(NamedTuple):
    """`told` is a source with our `ids`. `said` has the user's word on some of ours:
    `CORRECTION`, `SUBSTITUTE`, or whose rating holds.

    Of an own list the games are paired too, as `twins`, and it may be that it `replaces` the rest.
    """

    told: Tournament
    ids: Mapping[str, str]
    said: Mapping[str, str]
    twins: Mapping[int, int] | None = None
    replaces: bool = False


def with_free_ids(
    told: Tournament, ids: dict[str, str], own: Tournament, free_id: FreeId
) -> Tournament:
    """The source with our `ids`, which are completed for those whom we lack."""
    taken = {*own.by_id, *ids.values()}
    for player in told.players:
        if player.id not in ids:
            ids[player.id] = id_ = free_id(player, taken)
            taken.add(id_)
    return renumbered(told, ids)


class Entrants:
    """`ids` gives ours for the told players who are known. `base` is what earlier sources told."""

    def __init__(self, told: Tournament, own: Tournament, base: Tournament) -> None:
        self.told, self.own, self.base = told, own, base
        self.said: dict[str, str] = {}
        sought = {key for player in told.players for key in sought_under(player)}
        near = (player for player in own.players if not sought.isdisjoint(keys_of(player)))
        found = match_people(told.players, near, Among.ENTRANTS)
        self.ids, self._doubtful = found.sure, found.doubtful
        for player in self._left():
            same = own.by_id.get(player.id)
            if same and not (player.name or same.name or people.ids_differ(player, same)):
                self.ids[player.id] = player.id
        if base is not own and self._left():
            # The source still knows a player as he was before the user corrected or removed him.
            taken = set(self.ids.values())
            earlier = (player for player in base.players if player.id not in taken)
            self.ids |= match_people(self._left(), earlier, Among.ENTRANTS).sure
        self._taken = set(self.ids.values())

    def aligned(self, choices: Choices, leeway: int, free_id: FreeId) -> Aligned:
        """With each doubt asked about, and with our spelling of the teams."""
        for theirs, ours in list(self.ids.items()):
            player, known = self.told.by_id[theirs], self.own.by_id.get(ours)
            tellings = filter(None, (known, self.base.by_id.get(ours)))
            is_far = all(people.is_in_doubt(player, each, leeway) for each in tellings)
            if known and is_far and ours not in self._seats(player):
                del self.ids[theirs]
                self._taken.remove(ours)
                self._ask_who(player, [known], choices)
        keeps_numbers = all(a == b or a not in self.own.by_id for a, b in self.ids.items())
        undecided = [p for p in self._left() if not self._is_plain(p, keeps_numbers)]
        for player in undecided:
            seats, others = self._vacant(self._seats(player)), self._may_be(player)
            if seats and not any(same_spelling(player.name, known.name) for known in others):
                self._ask_how(player, seats[:MOST_OFFERED], choices)
            elif others:
                self._ask_who(player, others, choices)
        told = with_free_ids(self.told, self.ids, self.own, free_id)
        teams = _team_spellings(told, self.own, choices)
        return Aligned(with_team_names(told, teams), self.ids, self.said)

    def _left(self) -> list[Player]:
        return [player for player in self.told.players if player.id not in self.ids]

    def _vacant(self, ids: Collection[str]) -> list[Player]:
        return [self.own.by_id[id_] for id_ in ids if id_ not in self._taken]

    def _take(self, player: Player, known: Player) -> None:
        self.ids[player.id] = known.id
        self._taken.add(known.id)

    def _is_plain(self, player: Player, keeps_numbers: bool) -> bool:
        same = [k for k in self._vacant(self._seats(player)) if same_spelling(player.name, k.name)]
        if len(same) != 1 and keeps_numbers:
            numbered = (known for known in self._may_be(player) if known.id == player.id)
            same = [known for known in numbered if same_spelling(player.name, known.name)]
        if len(same) == 1:
            self._take(player, same[0])
        return len(same) == 1

    def _seats(self, player: Player) -> list[str]:
        """Those of ours who have played a game of his. Without round or date, its result tells."""
        seats = []
        for game, opponent in self._games_against_ours(player):
            for known in self.own.games_of.get(opponent, ()):
                if (
                    is_decided(known)
                    and may_coincide(known, game)
                    and _is_of_one_match(known, game)
                ):
                    id_ = _opponent(known, opponent)
                    is_same = _halves(known, id_) == _halves(game, player.id)
                    seats += [id_] * (is_same or (is_placed(known) and is_placed(game)))
        return [id_ for id_ in dict.fromkeys(seats) if self._is_free(id_, player)]

    def _games_against_ours(self, player: Player) -> Iterator[tuple[Game, str]]:
        for game in filter(is_decided, self.told.games_of.get(player.id, ())):
            if opponent := self.ids.get(_opponent(game, player.id)):
                yield game, opponent

    def _is_free(self, id_: str, player: Player) -> bool:
        """Whether ours has met no other opponent in one of the told player's rounds."""
        return all(
            self._opponents.get((round_, leg, id_), opponent) == opponent
            for game, opponent in self._games_against_ours(player)
            for round_, leg, _ in round_slots(game)
        )

    @cached_property
    def _opponents(self) -> dict[tuple[int, int, str], str]:
        games = filter(is_decided, self.own.games)
        return {slot: _opponent(game, slot[2]) for game in games for slot in round_slots(game)}

    def _may_be(self, player: Player) -> list[Player]:
        return [
            known
            for known in self._vacant(self._doubtful.get(player.id, ()))
            if self._is_free(known.id, player) and not people.play_for_two_clubs(player, known)
            if same_spelling(known.name, player.name) or not people.ratings_differ(player, known)
        ]

    def _ask_who(self, player: Player, others: list[Player], choices: Choices) -> None:
        question = people.which_player(player, others)
        choice = choices.ask(question.key, question.text, question.choices)
        if known := people.meant(choice, others):
            self._take(player, known)
            self.said[known.id] = LAST if choice == LAST else FIRST
        else:
            self._doubtful.pop(player.id, None)

    def _ask_how(self, player: Player, seats: list[Player], choices: Choices) -> None:
        offered: dict[str, Text] = {}
        meanings: dict[str, tuple[str, Player]] = {}
        for number, known in enumerate(seats, 1):
            for how, words in _renaming(known.label, player.label).items():
                key = how if number == 1 else f"{how}-{number}"
                offered[key], meanings[key] = words, (how, known)
        offered[NEW] = Text("Ein weiterer Spieler", "A further player")
        old = " / ".join(known.label for known in seats)
        text = Text(
            f"{player.label} hat hier die Partien von {old}.",
            f"{player.label} has the games of {old} here.",
        )
        choice = choices.ask(key_for("renamed", player.name, player.id), text, offered)
        if choice != NEW:
            how, known = meanings[choice or CORRECTION]
            self._take(player, known)
            self.said[known.id] = how


def _renaming(old: str, new: str) -> dict[str, Text]:
    return {
        CORRECTION: Text(
            f"Berichtigung: {old} heißt {new}, in allen Turnieren",
            f"A correction: {old} is called {new}, in all events",
        ),
        SUBSTITUTE: Text(
            f"Ersatz: {new} spielt hier statt {old}", f"A substitute: {new} plays here for {old}"
        ),
    }


def _team_spellings(told: Tournament, own: Tournament, choices: Choices) -> dict[str, str]:
    """Names that the source itself tells apart stay apart. `Ulm 2` may be `SC Ulm II`,
    and any name may be that of a missing team in whose place it plays.
    """
    theirs, known = team_names(told), team_names(own)
    ours = {team_key(name): name for name in sorted(known - theirs)}
    same = {name: new for name in sorted(theirs) if (new := ours.pop(team_key(name), ""))}
    played = cache(partial(_matches_of, own))
    for name in sorted(theirs - known - same.keys()):
        key, matches = team_key(name), _matches_of(told, name)
        like = {
            k: Text(n, n)
            for k, n in ours.items()
            if k.endswith(key) or key.endswith(k) or matches & played(n)
        }
        if like:
            text = Text(f"Welche Mannschaft ist {name}?", f"Which team is {name}?")
            offered = {**like, NEW: Text("Eine weitere", "A further one")}
            same[name] = ours.pop(choices.ask(key_for("team", name), text, offered), name)
    return same


def _matches_of(event: Tournament, team: str) -> set[tuple[int, str]]:
    """The rounds and opponents."""
    pairs = ((f.round, f.home, f.away) for f in event.fixtures if team in (f.home, f.away))
    return {(n, team_key(away if home == team else home)) for n, home, away in pairs if n}


def _is_of_one_match(one: Game, other: Game) -> bool:
    ours, theirs = ({team_key(g.white_team), team_key(g.black_team)} for g in (one, other))
    return ours == theirs or "" in ours | theirs


def _opponent(game: Game, id_: str) -> str:
    return (game.black if game.white == id_ else game.white) or ""


def _halves(game: Game, id_: str) -> int:
    score = game.scores[game.white != id_]
    return score.halves if score else 0
