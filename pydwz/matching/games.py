"""Is it the same game? Both are of one pair in one event; `RULES` is the table of evidence.

| Evidence | Answer |
|---|---|
| The same result and colours, and nothing in round, leg or date against it | The same |
| The same round, unless both were played on different days | The same |
| The known one has no result | The same, also in another round; unless a source had other colours |
| Another result on the same day, in a cross table, or among the same pairings | A correction |
| No round tells them apart, but the sides or the result differ | Ask |
| The same result in another round, in a source that repeats other games | Ask |
| Anything else | A further game |
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pydwz.model import Game, Tournament
from pydwz.text import Text

_AS_PLAYED = str.maketrans("+-", "10")
Pair = frozenset[str | None]


def pair_of(game: Game) -> Pair:
    return frozenset((game.white, game.black))


def final(game: Game) -> str | None:
    return None if game.tried else game.result


def is_decided(game: Game) -> bool:
    return bool(game.white and game.black and final(game))


def turned(game: Game) -> Game:
    return replace(
        game,
        white=game.black,
        black=game.white,
        result=game.result and game.result[::-1],
        white_team=game.black_team,
        black_team=game.white_team,
    )


def seen_from(known: Game, game: Game) -> str | None:
    """The game's final result, with the sides in the order of the known one."""
    result = final(game)
    return result[::-1] if result and known.white != game.white else result


def agree(known: Game, game: Game) -> bool:
    """A PGN shows a forfeit as 1-0, where a table has +:-."""
    own, told = final(known) or "", seen_from(known, game) or ""
    return own.translate(_AS_PLAYED) == told.translate(_AS_PLAYED)


def mostly_differ(agreements: Sequence[bool]) -> bool:
    """Whether more results differ than a correction explains. That only ever raises a question."""
    return agreements.count(False) > max(1, agreements.count(True))


def is_swapped(known: Game, game: Game) -> bool:
    return known.white != game.white and not (known.colours_unknown or game.colours_unknown)


def days_differ(known: Game, game: Game) -> bool:
    return bool(known.date and game.date and known.date != game.date)


def is_placed(game: Game) -> bool:
    return bool(game.round or game.date)


def is_of_cross_table(game: Game) -> bool:
    """Such a table tells all that the pair has played so far."""
    return game.colours_unknown and not (is_placed(game) or game.white_team)


def same_leg(known: Game, game: Game) -> bool:
    """A list counts the rounds on where a cross table has a second leg."""
    has_none, has_one = sorted((known, game), key=lambda each: each.leg or 0)
    is_any = not has_none.leg and is_placed(has_none) and not has_one.round
    return (known.leg or 1) == (game.leg or 1) or is_any


def may_coincide(known: Game, game: Game) -> bool:
    """Whether nothing in leg and round tells two games apart; else the date; else the home team."""
    is_apart = known.round != game.round if known.round and game.round else days_differ(known, game)
    has_teams = known.white_team and game.white_team and not (is_placed(known) or is_placed(game))
    is_return_match = has_teams and known.white != game.white
    return not (is_apart or is_return_match) and same_leg(known, game)


def share_a_round(known: Game, game: Game) -> bool:
    return bool(known.round) and known.round == game.round and same_leg(known, game)


def round_slots(game: Game) -> set[tuple[int, int, str]]:
    """Nobody plays two games in a round."""
    sides = (game.white, game.black) if game.round else ()
    return {(game.round or 0, game.leg or 1, side) for side in sides if side}


def matches_as_games(event: Tournament) -> list[Game]:
    """Its fixtures, to be matched as games are. One with boards or a score has been played."""
    boards = event.boards()
    return [
        Game(
            f.home,
            f.away if f.away != f.home else None,
            "½:½" if f.score or boards[f] else None,
            f.round,
            date=f.date,
            white_team=f.home,
            black_team=f.away,
        )
        for f in event.fixtures
    ]


class Case(NamedTuple):
    """A known game and a told one of the same pair.

    `is_draft`: no source has told the known one. `overlaps`: the source repeats other games.
    `is_version`: it has just the pairings that the event has.
    """

    known: Game
    told: Game
    is_draft: bool
    overlaps: bool
    is_version: bool


def _is_unchanged(c: Case) -> bool:
    is_same = agree(c.known, c.told) and not is_swapped(c.known, c.told)
    return is_same and may_coincide(c.known, c.told)


def _is_of_one_round(c: Case) -> bool:
    is_replayed = days_differ(c.known, c.told) and is_decided(c.known) and is_decided(c.told)
    return share_a_round(c.known, c.told) and not is_replayed


def _one_is_open(c: Case) -> bool:
    is_open = not (is_decided(c.known) and is_decided(c.told))
    return is_open and may_coincide(c.known, c.told) and not is_swapped(c.known, c.told)


def _is_owed(c: Case) -> bool:
    return None not in pair_of(c.known) and not final(c.known) and same_leg(c.known, c.told)


def _is_corrected(c: Case) -> bool:
    is_same_day = c.known.date is not None and c.known.date == c.told.date
    is_retold = is_same_day or c.is_version or is_of_cross_table(c.told)
    return is_retold and may_coincide(c.known, c.told) and not is_swapped(c.known, c.told)


def _may_have_moved(c: Case) -> bool:
    is_same = is_decided(c.told) and agree(c.known, c.told) and not is_swapped(c.known, c.told)
    return is_same and c.overlaps and same_leg(c.known, c.told)


SWAPPED = Text("mit vertauschten Seiten", "with the sides swapped")
OTHERWISE = Text("mit anderem Ergebnis oder Tag", "with another result or day")
MOVED = Text(
    "in einer anderen Runde oder an einem anderen Tag", "in another round or on another day"
)
# The first row that fits decides. With a text, the user is asked; if none fits, it is a new game.
RULES: tuple[tuple[Callable[[Case], bool], Text | None], ...] = (
    (_is_unchanged, None),
    (_is_of_one_round, None),
    (_one_is_open, None),
    (lambda c: _is_owed(c) and not is_swapped(c.known, c.told), None),
    (lambda c: _is_owed(c) and (c.is_draft or not c.known.round), None),
    (_is_corrected, None),
    (lambda c: may_coincide(c.known, c.told) and not is_swapped(c.known, c.told), OTHERWISE),
    (lambda c: may_coincide(c.known, c.told), SWAPPED),
    (_may_have_moved, MOVED),
)


@dataclass
class Twins:
    """By the place of each told game, that of the known one: those for `sure`, and in doubt."""

    sure: dict[int, int] = field(default_factory=dict)
    doubtful: dict[Text, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))

    def possible(self) -> dict[int, int]:
        return {p: at for found in (self.sure, *self.doubtful.values()) for p, at in found.items()}


def match_games(told: Sequence[Game], known: Sequence[Game], drafts: Collection[int] = ()) -> Twins:
    """`drafts` are the places of known pairings that no source has told."""
    waiting = _places_by_pair(known, told)
    left = {place: game for place, game in enumerate(told) if pair_of(game) in waiting}
    is_version = len(told) == len(known) and _pairings(told) == _pairings(known)
    twins, overlaps = Twins(), False
    for fits, doubt in RULES:
        for place, game in list(left.items()):
            for at in (places := waiting[pair_of(game)]):
                if fits(Case(known[at], game, at in drafts, overlaps, is_version)):
                    (twins.doubtful[doubt] if doubt else twins.sure)[place] = at
                    overlaps = overlaps or (not doubt and is_decided(known[at]))
                    places.remove(at)
                    del left[place]
                    break
    return twins


def as_told(own: Sequence[Game], base: Sequence[Game]) -> dict[int, int]:
    """By the place of each of our games, where its source had it."""
    return {at: at for at in range(len(own))} if own == base else match_games(own, base).possible()


def _places_by_pair(known: Iterable[Game], told: Iterable[Game]) -> dict[Pair, list[int]]:
    """Of those pairs alone that are told, as a small file may meet a large event."""
    sides = _pairings(told)
    sides |= {(black, white) for white, black in sides}
    places: dict[Pair, list[int]] = {}
    for place, game in enumerate(known):
        if (game.white, game.black) in sides:
            places.setdefault(pair_of(game), []).append(place)
    return places


def _pairings(games: Iterable[Game]) -> set[tuple[str | None, str | None]]:
    return {(game.white, game.black) for game in games}
