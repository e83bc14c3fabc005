"""Which games of two versions of an event are the same game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pydwz.formats.identity import same_sitting
from pydwz.model import Game, Player, Score, Tournament
from pydwz.notation.names import name_key

_AS_PLAYED = str.maketrans("+-", "10")
OwnSide = tuple[Game, Player, Score | None]


def final(game: Game) -> str | None:
    return None if game.tried else game.result


def seen_from(known: Game, game: Game) -> str | None:
    """The game's final result, with the sides in the order of the known one."""
    result = final(game)
    return result[::-1] if result and known.white != game.white else result


def agree(known: Game, game: Game) -> bool:
    """A PGN shows a forfeit as 1-0, where a table has +:-."""
    results = final(known) or "", seen_from(known, game) or ""
    return results[0].translate(_AS_PLAYED) == results[1].translate(_AS_PLAYED)


def match_games(
    new: Sequence[Game], old: Sequence[Game], any_round: bool = False
) -> dict[int, int]:
    """The place among the old games of each new one that is there, the surest first."""
    waiting: dict[frozenset[str | None], list[int]] = defaultdict(list)
    for place, game in enumerate(old):
        waiting[frozenset((game.white, game.black))].append(place)

    def fits(known: Game, game: Game) -> bool:
        if any_round or (known.round and known.round == game.round and known.leg == game.leg):
            return True
        # Without rounds, only the colours tell a return game from the first.
        has_colours = not (known.colours_unknown or game.colours_unknown)
        is_return = has_colours and known.white != game.white and not (known.round or game.round)
        return same_sitting(known, game) and not (is_return and not agree(known, game))

    tests: tuple[Callable[[Game, Game], bool], ...] = (
        lambda known, game: known == game,
        lambda known, game: fits(known, game) and known.white == game.white and agree(known, game),
        lambda known, game: fits(known, game) and agree(known, game),
        lambda known, game: fits(known, game) and known.white == game.white,
        fits,
        # A postponed game keeps its round or its colours, but not its date.
        lambda known, game: final(known) is None and known.white == game.white and not game.round,
    )
    found: dict[int, int] = {}
    for test in tests:
        for place, game in enumerate(new):
            if place not in found and (places := waiting.get(frozenset((game.white, game.black)))):
                twin = next((at for at in places if test(old[at], game)), None)
                if twin is not None:
                    places.remove(twin)
                    found[place] = twin
    return found


def renumbered(tournament: Tournament, ids: Mapping[str, str]) -> Tournament:
    if all(old == new for old, new in ids.items()):
        return tournament
    players = tuple(replace(player, id=ids[player.id]) for player in tournament.players)
    games = tuple(
        replace(game, white=game.white and ids[game.white], black=game.black and ids[game.black])
        for game in tournament.games
    )
    return replace(tournament, players=players, games=games)


def same_opponent(one: Player, other: Player) -> bool:
    """By name if both have one; a list from the calculator has ratings only."""
    if one.name and other.name:
        return name_key(one.name) == name_key(other.name)
    if one.dwz and other.dwz:
        return one.dwz == other.dwz
    if one.elo and other.elo:
        return one.elo == other.elo
    return one.dwz_unknown or other.dwz_unknown or not (one.dwz or other.dwz)


def is_telling(one: Player, other: Player) -> bool:
    """Whether a name or a rating says that they are the same, and not just nothing against it."""
    told = (one.name and other.name) or (one.dwz and other.dwz) or (one.elo and other.elo)
    return bool(told) and same_opponent(one, other)


def like_opponent(one: Player, other: Player) -> bool:
    """Whether one rating may be a correction of the other: a near one, a slip or a first."""
    own, theirs = (player.dwz or player.elo for player in (one, other))
    if same_opponent(one, other) or (one.name and other.name):
        return same_opponent(one, other)
    if not (own and theirs):
        return True
    return abs(own - theirs) <= 100 or sorted(str(own)) == sorted(str(theirs))


def same_score(one: OwnSide, other: OwnSide) -> bool:
    (game, _, score), (other_game, _, other_score) = one, other
    if score is None or other_score is None or game.tried or other_game.tried:
        return True
    return score is other_score or not (score.played or other_score.played)


def paired_sides(new: Sequence[OwnSide], old: Sequence[OwnSide]) -> tuple[dict[int, int], int]:
    """One player's games in two lists: the old place of each, and how many agree in full."""
    found: dict[int, int] = {}
    left = dict(enumerate(old))

    def pair(test: Callable[[OwnSide, OwnSide], bool], anywhere: bool) -> int:
        for place, side in enumerate(new):
            places = left if anywhere else left.keys() & {place}
            twin = next((at for at in places if place not in found and test(side, old[at])), None)
            if twin is not None:
                found[place] = twin
                del left[twin]
        return len(found)

    def is_same(one: OwnSide, other: OwnSide) -> bool:
        return same_opponent(one[1], other[1]) and same_score(one, other)

    pair(is_same, anywhere=False)
    agreed = pair(is_same, anywhere=True)
    pair(lambda a, b: same_opponent(a[1], b[1]), anywhere=False)
    pair(lambda a, b: like_opponent(a[1], b[1]) and same_score(a, b), anywhere=False)
    pair(lambda a, b: same_opponent(a[1], b[1]) and bool(a[1].name and b[1].name), anywhere=True)
    # A cross table has another order, and a file may have older ratings.
    pair(lambda a, b: like_opponent(a[1], b[1]) and same_score(a, b), anywhere=True)
    return found, agreed
