"""Two descriptions under one name: whether they are one player, and what he then is."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import fields, replace
from typing import NamedTuple, Protocol

from pydwz.formats.directory import identifiers, rating_pairs
from pydwz.formats.reading import naming, within
from pydwz.model import Player
from pydwz.notation import names
from pydwz.notation.account import Answers, ask, key_for
from pydwz.text import InputError, Text

_DETAILS = [field.name for field in fields(Player) if field.name not in ("id", "dwz_unknown")]
_OTHER_DWZ = Text(
    "Es werden verschiedene DWZ genannt; es gilt die erste",
    "Different DWZ are given; the first is used",
)
_OTHER_RATING = Text(
    "Es werden verschiedene Elo oder TWZ genannt; es gilt die erste",
    "Different Elos or other ratings are given; the first is used",
)
KEPT_APART = Text(
    "Trotz gleichen oder ähnlichen Namens als eigene Person gezählt",
    "Counted as a person of their own despite a like name",
)
# A rating may move this far between the rounds of a long event.
DRIFT = 100
TWO_PLAYERS = {"two": Text("Zwei verschiedene Spieler", "Two different players")}


class Row(Protocol):
    """Where a player is described. `error` puts that before a cause."""

    @property
    def place(self) -> Text: ...

    def error(self, cause: Text) -> InputError: ...


class Passage(NamedTuple):
    """A `Row` that is no row of a table: a PGN's game, or a whole file."""

    place: Text

    def error(self, cause: Text) -> InputError:
        return within(self.place, InputError(cause))


class Remarks:
    """Each remark once, with the players whom it concerns."""

    def __init__(self) -> None:
        self._named: dict[Text, dict[str, Player]] = defaultdict(dict)

    def add(self, text: Text, player: Player) -> None:
        self._named[text][player.id] = player

    def __call__(self) -> tuple[Text, ...]:
        return tuple(naming(text, list(named.values())) for text, named in self._named.items())


def merged(known: Player, player: Player, remarks: Remarks) -> Player:
    """The known player with his gaps filled. An index belongs to its own DWZ alone."""
    gaps = {name: getattr(player, name) for name in _DETAILS if not getattr(known, name)}
    if names.is_cut_from(known.name, player.name):
        gaps["name"] = player.name
    if known.dwz and player.dwz != known.dwz:
        gaps.pop("index", None)
        gaps.pop("uplifted", None)
        gaps.pop("old_scale", None)
        if player.dwz and not known.uplifted:
            remarks.add(_OTHER_DWZ, known)
    others = (known.elo, player.elo), (known.rating, player.rating)
    if any(own and theirs and own != theirs for own, theirs in others):
        remarks.add(_OTHER_RATING, known)
    gaps["dwz_unknown"] = known.dwz_unknown and player.dwz_unknown
    changes = {name: value for name, value in gaps.items() if value != getattr(known, name)}
    return replace(known, **changes) if changes else known


def ratings_differ(one: Player, other: Player) -> bool:
    return any(own != theirs for own, theirs in rating_pairs(one, other))


def furthest_ratings(one: Player, other: Player) -> tuple[int, int]:
    return max(rating_pairs(one, other), key=lambda pair: abs(pair[0] - pair[1]), default=(0, 0))


def share_an_id(one: Player, other: Player) -> bool:
    return not set(identifiers(one)).isdisjoint(identifiers(other))


def whose_rating(known: Player, told: Player, answers: Answers, row: Row, first: Text) -> str:
    """`first` or `last` if they are one player with that rating, else `two`.

    Ratings further apart than they drift are a question, unless an id or the team says who it is.
    `first` is where the known player was described.
    """
    own, other = furthest_ratings(known, told)
    is_of_one_team = told.team and told.team == known.team
    if abs(own - other) <= DRIFT or is_of_one_team or share_an_id(known, told):
        return "first"
    cause = Text(
        f"{told.name} hat hier {other}, aber {own} in {first.de}.",
        f"{told.name} has {other} here but {own} in {first.en}.",
    )
    choices = {
        "first": Text(f"Ein Spieler mit {own}", f"One player with {own}"),
        "last": Text(f"Ein Spieler mit {other}", f"One player with {other}"),
    }
    key = key_for("player", told.name, *choices)
    return ask(answers, key, row.error(cause).text, choices | TWO_PLAYERS)
