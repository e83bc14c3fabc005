"""Is it the same person?

| Evidence | Answer |
|---|---|
| The same id, under a name that has something in common | He |
| Another id | Somebody else |
| The same name, nothing against it, and the only one or singled out by a detail | He |
| The name as a pairing list cuts it, and the only one | He, unless among strangers |
| The same name otherwise, a like name, or his forename with the same year and DWZ | Ask |
| Anything else | Somebody else |
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum

from pydwz.matching.directory import SCANNED, TELLING, Directory, identifiers
from pydwz.matching.spelling import resembles
from pydwz.model import Player
from pydwz.notation import names
from pydwz.notation.account import Question, key_for
from pydwz.text import Text

MOST_OFFERED = 12
# The same name is asked about all the same if its ratings have moved further than `DRIFT`. Unless
# both stand in one list, the uplift of up to 400 may lie between them too.
DRIFT = 100
DRIFT_AND_UPLIFT = DRIFT + 400
FIRST, LAST, TWO = "first", "last", "two"
NOBODY, NONE_OF_THEM = "nobody", Text("Niemand davon", "None of them")
_EARLIER = Text("einer früheren Tabelle", "an earlier table")
_CUT_LENGTHS = 15, 16


class Among(Enum):
    """Who the known people are. Most `STRANGERS`, as in the DSB's list, are nobody in question."""

    ENTRANTS = "entrants"
    ACQUAINTANCES = "acquaintances"
    STRANGERS = "strangers"


class _Evidence(IntEnum):
    DOUBT = 0
    CUT_NAME = 1
    NAME = 2
    ID = 3


@dataclass
class Matches:
    """By the id of each player who was looked for. Whoever is in neither mapping is new.

    `sure` gives the known player's id, and never one id to two players.
    `doubtful` gives the ids of those whom he may be, the likeliest first.
    """

    sure: dict[str, str] = field(default_factory=dict)
    doubtful: dict[str, tuple[str, ...]] = field(default_factory=dict)


def match_people(
    players: Iterable[Player],
    known: Iterable[Player] | Directory,
    among: Among = Among.ACQUAINTANCES,
) -> Matches:
    """Find the players of one source among known people. Two who claim one are both in doubt.

    >>> known = [Player("a", "Adler, Mia", born=2012), Player("b", "Adler, Mia", born=1960)]
    >>> match_people([Player("1", "Mia Adler", born=1960)], known).sure
    {'1': 'b'}
    >>> match_people([Player("1", "Mia Adler")], known).doubtful
    {'1': ('a', 'b')}
    """
    directory = known if isinstance(known, Directory) else Directory(known)
    found = {player.id: _find(player, directory, among) for player in players}
    claims = Counter((people[0].id, evidence) for people, evidence in found.values() if people)
    matches = Matches()
    for id_, (people, evidence) in found.items():
        ids = tuple(dict.fromkeys(person.id for person in people))[:MOST_OFFERED]
        if evidence and sum(claims[ids[0], e] for e in _Evidence if e >= evidence) == 1:
            matches.sure[id_] = ids[0]
        elif ids:
            matches.doubtful[id_] = ids
    return matches


def _find(player: Player, directory: Directory, among: Among) -> tuple[list[Player], _Evidence]:
    numbered = directory.under(identifiers(player), player)
    confirmed = singled_out(player, [known for known in numbered if has_his_id(player, known)])
    if len(confirmed) == 1:
        return confirmed, _Evidence.ID
    crowd = directory.named(player)
    namesakes = [known for known in crowd if not ids_differ(player, known)]
    fitting = singled_out(player, [k for k in namesakes if not _speaks_against(player, k, among)])
    if len(fitting) == 1 and len(crowd) <= SCANNED:
        return fitting, _Evidence.NAME
    similar = [k for k in (() if crowd else directory.similar(player)) if _is_like(player, k)]
    cut = [k for k in similar if _is_cut(player, k) and not _speaks_against(player, k, among)]
    if len(cut) == 1 and among is not Among.STRANGERS:
        return cut, _Evidence.CUT_NAME
    return [*confirmed, *fitting, *cut, *namesakes, *similar, *numbered], _Evidence.DOUBT


def singled_out(player: Player, people: list[Player]) -> list[Player]:
    for detail in TELLING:
        if own := getattr(player, detail):
            people = [known for known in people if getattr(known, detail) == own] or people
    return people


def has_his_id(player: Player, known: Player) -> bool:
    """An id may be mistyped, and member numbers are given out again: so the name has a say."""
    kinds = {key[0] for key in set(identifiers(player)).intersection(identifiers(known))}
    if kinds - {"member"}:
        shared = set(names.name_words(player.name)) & set(names.name_words(known.name))
        return bool(shared) or not player.name or resembles(player.name, known.name)
    return bool(kinds) and resembles(player.name, known.name) and not ids_differ(player, known)


def ids_differ(one: Player, other: Player) -> bool:
    if one.fide_id and other.fide_id and one.fide_id != other.fide_id:
        return True
    # An old PKZ and a new NU id say nothing about each other.
    ids = one.dsb_id, other.dsb_id
    return all(ids) and ids[0] != ids[1] and ids[0].isdigit() == ids[1].isdigit()


def years_differ(one: Player, other: Player) -> bool:
    return bool(one.born and other.born and one.born != other.born)


def play_for_two_clubs(one: Player, other: Player) -> bool:
    """A club's teams share their reserves, and the same rating follows one who has moved."""
    clubs = [player.team.rstrip("0123456789IVX. ") for player in (one, other)]
    return all(clubs) and clubs[0] != clubs[1] and all(a != b for a, b in rating_pairs(one, other))


def _is_like(player: Player, known: Player) -> bool:
    if ids_differ(player, known) or years_differ(player, known):
        return False
    has_his_figures = (
        player.born and player.dwz and (known.born, known.dwz) == (player.born, player.dwz)
    )
    return bool(has_his_figures) or resembles(player.name, known.name)


def _speaks_against(player: Player, known: Player, among: Among) -> bool:
    own, theirs = (set(names.name_words(p.name.partition(",")[0])) for p in (player, known))
    if own.isdisjoint(theirs):
        return True
    if among is Among.ENTRANTS:
        return years_differ(player, known) or play_for_two_clubs(player, known)
    rating = player.dwz or player.rating or player.elo
    gaps = [abs(rating - r) for r in (known.dwz, known.elo, known.rating) if rating and r]
    return years_differ(player, known) or min(gaps, default=0) > DRIFT_AND_UPLIFT


def _is_cut(one: Player, other: Player) -> bool:
    """Swiss-Chess's pairing lists cut names to 16 signs."""
    short, full = sorted((one.name, other.name), key=len)
    return names.is_cut_from(short, full) and len(short.replace(", ", ",")) in _CUT_LENGTHS


def rating_pairs(one: Player, other: Player) -> list[tuple[int, int]]:
    """The ratings of one kind that both have, the DWZ first."""
    pairs = (one.dwz, other.dwz), (one.elo, other.elo), (one.rating, other.rating)
    return [(own, theirs) for own, theirs in pairs if own and theirs]


def furthest_ratings(one: Player, other: Player) -> tuple[int, int]:
    return max(rating_pairs(one, other), key=lambda pair: abs(pair[0] - pair[1]), default=(0, 0))


def ratings_differ(one: Player, other: Player, by_more_than: int = 0) -> bool:
    own, theirs = furthest_ratings(one, other)
    return abs(own - theirs) > by_more_than


def is_in_doubt(told: Player, known: Player, leeway: int) -> bool:
    """Whether only the name says that two entrants are one, while their ratings are far apart."""
    is_vouched_for = (told.team and told.team == known.team) or has_his_id(told, known)
    return ratings_differ(told, known, leeway) and not is_vouched_for


def which_player(told: Player, known: Sequence[Player], place: Text = _EARLIER) -> Question:
    """`FIRST` or a number from 2 names a known one; `LAST` is the first with the told rating."""
    own, other = furthest_ratings(known[0], told)
    if len(known) == 1 and own != other:
        text = Text(
            f"{told.label} hat hier {other}, aber {own} in {place.de}.",
            f"{told.label} has {other} here but {own} in {place.en}.",
        )
        choices = {
            FIRST: Text(f"Ein Spieler mit {own}", f"One player with {own}"),
            LAST: Text(f"Ein Spieler mit {other}", f"One player with {other}"),
        }
    else:
        who = described(told)
        text = Text(f"Wer im Turnier ist {who}?", f"Who in the event is {who}?")
        choices = {FIRST if n == 1 else str(n): described(each) for n, each in enumerate(known, 1)}
    choices[TWO] = Text("Ein weiterer Spieler", "A further player")
    number = told.id if len(known) > 1 else ""
    return Question(key_for("player", told.name, number, *choices), text, choices)


def meant(choice: str, known: Sequence[Player]) -> Player | None:
    """Whom an answer to `which_player` names."""
    return None if choice == TWO else known[int(choice) - 1 if choice.isdigit() else 0]


def described(player: Player) -> Text:
    details = player.born, player.club or player.club_code, player.dwz and f"DWZ {player.dwz}"
    told = ", ".join(str(detail) for detail in details if detail)
    words = f"{player.label} ({told})" if told else player.label
    return Text(words, words)
