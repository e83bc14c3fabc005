"""One player's own list of games, whose opponents may have no more than a rating.

| Evidence | Is it that event of his? |
|---|---|
| The entry began with "next event" | No, unless it is that very list. Ask if it repeats it |
| It has all the list's games, or is a list that this one continues; no title or end differs | Yes |
| Another title and another end | No |
| A game in common, the same title, or the same end | Ask |
| A list from the same rating, and one of the two has no end | Ask |
| Anything else | No |
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from pydwz.matching.entrants import Aligned, FreeId, with_free_ids
from pydwz.matching.events import Verdict
from pydwz.matching.questions import Choices
from pydwz.matching.sketch import Titles, compare_titles
from pydwz.matching.spelling import same_spelling
from pydwz.model import Game, Player, Score, Tournament
from pydwz.text import Text

ADD, REPLACE = "add", "replace"


class Side(NamedTuple):
    """One of his games. `score` is None while it has no final result."""

    place: int
    opponent: Player
    score: Score | None


class OwnGames(NamedTuple):
    """His games in an event. `end` is None unless somebody has stated it."""

    sides: Sequence[Side]
    title: frozenset[str]
    end: date | None
    is_list: bool


def sides_of(event: Tournament, player: str) -> list[Side]:
    return [
        Side(place, event.by_id[other], None if game.tried else score)
        for place, game in enumerate(event.games)
        if player in (game.white, game.black)
        for other, score in zip((game.black, game.white), game.scores, strict=True)
        if other and other != player
    ]


def same_list(
    told: OwnGames, known: OwnGames, same_start: Callable[[], bool], is_next: bool = False
) -> Verdict:
    """`same_start` says whether he begins both from one rating. `is_next`: it is his next event."""
    titles = compare_titles(told.title, known.title)
    are_dated = bool(told.end and known.end)
    ends_differ = are_dated and told.end != known.end
    if ends_differ and titles is Titles.OTHER:
        return Verdict.OTHER
    twins = _paired(told.sides, known.sides, _is_same_game)
    is_telling = any(
        _is_telling(told.sides[p].opponent, known.sides[at].opponent) for p, at in twins.items()
    )
    is_vouched = titles is Titles.SAME or (are_dated and not ends_differ)
    is_held = len(twins) == len(told.sides)
    goes_on = known.is_list and all(twins.get(at) == at for at in range(len(known.sides)))
    is_titled_otherwise = titles is Titles.OTHER and known.is_list
    is_proven = (is_vouched and (twins or known.is_list)) or is_telling
    fits = (is_held or goes_on) and not (ends_differ or is_titled_otherwise)
    is_retyped = fits and goes_on and is_telling
    # A game that is not yet paired fits any other, and so is no game in common.
    shares = any(
        not (_is_blank(told.sides[p]) or _is_blank(known.sides[at])) for p, at in twins.items()
    )
    if is_next and not (is_retyped and is_held and same_start()):
        return Verdict.ASK if is_retyped or (shares and same_start()) else Verdict.OTHER
    if fits and is_proven and (is_vouched or same_start()):
        return Verdict.SAME
    may_go_on = known.is_list and not are_dated and titles is Titles.OPEN
    return Verdict.ASK if shares or is_vouched or (may_go_on and same_start()) else Verdict.OTHER


def as_update(
    told: Tournament, own: Tournament, owner: str, choices: Choices, free_id: FreeId, is_edit: bool
) -> Aligned:
    """A new version has each known game, or corrects it in its place. Else the user says."""
    new, old = sides_of(told, told.players[0].id), sides_of(own, owner)
    twins = _paired(new, old, _is_same_game, _is_same_opponent)
    lacking, extra = set(range(len(old))) - set(twins.values()), set(range(len(new))) - twins.keys()
    how = ""
    if lacking and extra and not (twins and lacking <= extra):
        text = Text(
            f"Bisherige Partien, die hier fehlen: {len(lacking)}. Was gilt?",
            f"Earlier games that are missing here: {len(lacking)}. Which holds?",
        )
        offered = {
            ADD: Text(
                "Es sind weitere Runden: alle behalten", "These are further rounds: keep all"
            ),
            REPLACE: Text(
                "Die Liste ist berichtigt: ersetzen", "The list is corrected: replace them"
            ),
        }
        how = choices.ask("games", text, offered) or ADD
    if how == ADD:
        twins, last = {}, max(game.round or 0 for game in own.games)
        if all(game.round == n for n, game in enumerate(told.games, 1)):
            games = (replace(game, round=last + n) for n, game in enumerate(told.games, 1))
            told = replace(told, games=tuple(games))
    else:
        twins |= {place: place for place in lacking & extra}
    ids = {told.players[0].id: owner}
    named = {player.name: player.id for player in own.players if player.name}
    pairs = [(new[place].opponent.id, old[at].opponent.id) for place, at in twins.items()]
    for theirs, ours in (*pairs, *((p.id, named[p.name]) for p in told.players if p.name in named)):
        if ours not in ids.values():
            ids.setdefault(theirs, ours)
    if is_edit:
        scores = {new[place].place: old[at].score for place, at in twins.items()}
        games = (as_forfeited(game, scores.get(place)) for place, game in enumerate(told.games))
        told = replace(told, games=tuple(games))
    told = with_free_ids(told, ids, own, free_id)
    places = {
        new[place].place: old[at].place
        for place, at in twins.items()
        if ids[new[place].opponent.id] == old[at].opponent.id
    }
    return Aligned(told, ids, {}, places, how == REPLACE if how else is_edit)


def as_forfeited(typed: Game, known: Score | None) -> Game:
    """A typed forfeit does not say who came. One that we know he has lost stays so."""
    is_lost = typed.result == "+:-" and known is Score.FORFEIT_LOSS
    return replace(typed, result="-:+") if is_lost else typed


def _paired(
    new: Sequence[Side], old: Sequence[Side], *tests: Callable[[Side, Side], bool]
) -> dict[int, int]:
    """By each test in turn: first in the same place, then anywhere, as in a cross table."""
    twins: dict[int, int] = {}
    left = dict(enumerate(old))
    for test in tests:
        for anywhere in (False, True):
            for place, side in enumerate(new):
                places = () if place in twins else left if anywhere else left.keys() & {place}
                if (at := next((at for at in places if test(side, old[at])), None)) is not None:
                    twins[place] = at
                    del left[at]
    return twins


def _is_same_game(one: Side, other: Side) -> bool:
    own, theirs = one.score, other.score
    is_same = not (own and theirs) or own is theirs or not (own.played or theirs.played)
    return is_same and _may_be(one.opponent, other.opponent)


def _is_blank(side: Side) -> bool:
    other = side.opponent
    return other.dwz_unknown and not (side.score or other.name or _ratings(other))


def _is_same_opponent(one: Side, other: Side) -> bool:
    """A rating names him only in the same place: elsewhere it may be the return game."""
    is_named = one.opponent.name and other.opponent.name
    return bool(is_named or one.place == other.place) and _may_be(one.opponent, other.opponent)


def _is_telling(one: Player, other: Player) -> bool:
    """Whether a name or a rating says that they are the same, and not just nothing against it."""
    if one.name and other.name:
        return same_spelling(one.name, other.name)
    if one.dwz and other.dwz:
        return one.dwz == other.dwz
    return not _ratings(one).isdisjoint(_ratings(other))


def _may_be(one: Player, other: Player) -> bool:
    if one.name and other.name:
        return _is_telling(one, other)
    is_unknown = any(player.dwz_unknown and not _ratings(player) for player in (one, other))
    return is_unknown or _is_telling(one, other) or not (_ratings(one) or _ratings(other))


def _ratings(player: Player) -> set[int]:
    return set(filter(None, (player.dwz, player.elo, player.rating)))
