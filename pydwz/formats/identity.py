"""Who is who: the one matcher for files, player lists and the club's record.

Ids decide; then the name, with year of birth, club or rating. Within one event the games tell too.
`match_people` and `match_versions` are the entry points. Time grows with the number of players,
however many share a name.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import islice

from pydwz.formats.directory import MAX_CANDIDATES, Directory, Evidence, ids_differ
from pydwz.model import Game, Player, Score, Tournament
from pydwz.notation import names

_PASSES = 4
_MAX_RIVALS = 50


@dataclass
class Matches:
    """By the id of each player who was looked for. Whoever is in neither mapping is new.

    `sure` gives the known player's id, and never one id to two players.
    `doubtful` gives the ids of those whom he may be, the likeliest first.
    `tied` are the doubtful whom nothing speaks against, but who have rivals.
    `by_games` are the sure who were recognised by their games or start number alone.
    """

    sure: dict[str, str] = field(default_factory=dict)
    doubtful: dict[str, tuple[str, ...]] = field(default_factory=dict)
    tied: set[str] = field(default_factory=set)
    by_games: set[str] = field(default_factory=set)


def match_people(players: Iterable[Player], known: Iterable[Player] | Directory) -> Matches:
    """Find the players of one event among people known from elsewhere.

    >>> known = [Player("a", "Adler, Mia", born=2012), Player("b", "Adler, Mia", born=1960)]
    >>> match_people([Player("1", "Mia Adler", born=1960)], known).sure
    {'1': 'b'}
    >>> match_people([Player("1", "Mia Adler")], known).doubtful
    {'1': ('a', 'b')}
    """
    directory = known if isinstance(known, Directory) else Directory(known)
    found = {player.id: directory.find(player) for player in players}
    claims = Counter((ids[0], evidence) for ids, evidence in found.values() if ids)
    matches = Matches()
    for id_, (ids, evidence) in found.items():
        if not ids:
            continue
        rivals = sum(claims[ids[0], other] for other in Evidence if other >= evidence) - 1
        if evidence > Evidence.TIED and not rivals:
            matches.sure[id_] = ids[0]
        else:
            matches.doubtful[id_] = ids
            if evidence >= Evidence.TIED:
                matches.tied.add(id_)
    return matches


def match_versions(new: Tournament, old: Tournament) -> Matches:
    """Find the players of an event in an earlier version, or another table, of the same event.

    Whoever has the same games as before is the same player, whatever else was corrected.
    """
    return match_within_event(new, Directory(old.players, one_event=True), Schedule(old.games))


def match_within_event(new: Tournament, known: Directory, before: Schedule) -> Matches:
    """`match_versions` for a caller that keeps its index while it adds table after table."""
    matches = match_people(new.players, known)
    for player in new.players:
        if not player.name and player.id not in matches.sure:
            same = known.people.get(player.id)
            if same and not same.name and not ids_differ(player, same):
                matches.sure[player.id] = player.id
    if len(matches.sure) == len(new.players):
        return matches
    now = Schedule(new.games)
    for _ in range(_PASSES):
        if not _match_by_games(new.players, now, known, before, matches):
            break
    _match_by_number(new.players, now, known, before, matches)
    taken = set(matches.sure.values())
    left = {
        id_: tuple(other for other in ids if other not in taken)
        for id_, ids in matches.doubtful.items()
        if id_ not in matches.sure
    }
    matches.doubtful = {id_: ids for id_, ids in left.items() if ids}
    matches.tied &= matches.doubtful.keys()
    return matches


class Schedule:
    """Each player's games, with the opponent and his own score."""

    def __init__(self, games: Iterable[Game] = ()) -> None:
        self._games: dict[str, list[tuple[str, Score | None, Game]]] = defaultdict(list)
        for game in games:
            self.add(game)

    def add(self, game: Game) -> None:
        if game.white and game.black:
            white, black = (None, None) if game.tried else game.scores
            self._games[game.white].append((game.black, white, game))
            self._games[game.black].append((game.white, black, game))

    def of(self, id_: str) -> Sequence[tuple[str, Score | None, Game]]:
        return self._games.get(id_, ())


def same_sitting(one: Game, other: Game) -> bool:
    """Whether nothing in leg and round tells two games apart, or for want of rounds the date."""
    if one.leg and other.leg and one.leg != other.leg:
        return False
    if one.round and other.round:
        return one.round == other.round
    return not (one.date and other.date) or one.date == other.date


def _match_by_games(
    players: Sequence[Player], now: Schedule, known: Directory, before: Schedule, matches: Matches
) -> bool:
    """Match those whose games against recognised opponents agree. Returns whether any did."""
    taken = set(matches.sure.values())
    vacant: dict[str, list[tuple[str, Game]]] = {}
    proposals: dict[str, list[str]] = defaultdict(list)
    for player in players:
        if player.id in matches.sure:
            continue
        own = [(matches.sure[o], s, game) for o, s, game in now.of(player.id) if o in matches.sure]
        votes: Counter[str] = Counter()
        for opponent, _, game in own:
            if opponent not in vacant:
                vacant[opponent] = [(o, met) for o, _, met in before.of(opponent) if o not in taken]
            rivals = (id_ for id_, met in vacant[opponent] if same_sitting(game, met))
            votes.update(islice(rivals, _MAX_RIVALS))
        sure, likely = [], []
        for id_, _ in votes.most_common(MAX_CANDIDATES):
            theirs = [entry for entry in before.of(id_) if entry[0] in taken]
            agreed, due = _agreed(own, theirs), min(len(own), len(theirs))
            if 2 * agreed <= due:
                continue
            alike = are_alike(player, known.people[id_])
            # One game says little, and neither does an opponent's name without a result.
            decided = min(sum(s is not None for _, s, _ in games) for games in (own, theirs))
            if alike or (agreed == due and decided > 1):
                sure.append((agreed == due, alike, agreed, id_))
            elif agreed == due and decided:
                likely.append(id_)
        sure.sort(reverse=True)
        if len(sure) == 1 or (sure and sure[0][:3] != sure[1][:3]):
            proposals[sure[0][3]].append(player.id)
        elif ids := (*(entry[3] for entry in sure), *likely):
            matches.doubtful.setdefault(player.id, ids)
    for id_, claimants in proposals.items():
        if len(claimants) == 1:
            matches.sure[claimants[0]] = id_
            matches.by_games.add(claimants[0])
        else:
            for claimant in claimants:
                matches.doubtful.setdefault(claimant, (id_,))
    return any(len(claimants) == 1 for claimants in proposals.values())


def _agreed(
    own: Sequence[tuple[str, Score | None, Game]], theirs: Sequence[tuple[str, Score | None, Game]]
) -> int:
    unmatched = defaultdict(list)
    for opponent, score, game in theirs:
        unmatched[opponent].append((score, game))
    agreed = 0
    for opponent, score, game in own:
        for at, (other, met) in enumerate(unmatched[opponent]):
            if same_sitting(game, met) and (not score or not other or score.halves == other.halves):
                del unmatched[opponent][at]
                agreed += 1
                break
    return agreed


def _match_by_number(
    players: Sequence[Player], now: Schedule, known: Directory, before: Schedule, matches: Matches
) -> None:
    """Where games do not tell, the same start number settles a like name or one of namesakes."""
    taken = set(matches.sure.values())
    moved = sum(theirs != ours for theirs, ours in matches.sure.items())
    if 2 * moved > len(matches.sure):
        return
    for player in players:
        same = known.people.get(player.id)
        if player.id in matches.sure or player.id in taken or not same or ids_differ(player, same):
            continue
        is_candidate = player.id in matches.doubtful.get(player.id, ())
        if (is_candidate or player.id in matches.tied) and are_alike(player, same):
            rounds = dict(_opponents(before, player.id))
            if all(
                rounds.get(round_) in (None, matches.sure.get(opponent, opponent))
                for round_, opponent in _opponents(now, player.id)
            ):
                matches.sure[player.id] = player.id
                matches.by_games.add(player.id)


def _opponents(schedule: Schedule, id_: str) -> Iterator[tuple[int, str]]:
    """Nobody plays twice in a round."""
    return ((game.round, other) for other, score, game in schedule.of(id_) if game.round and score)


def are_alike(one: Player, other: Player) -> bool:
    """Whether one name may be a correction or a shorter form of the other. Max is not Mia."""
    fewer, more = sorted((names.name_words(player.name)[:6] for player in (one, other)), key=len)
    for word in sorted(fewer, key=len, reverse=True):
        like = [
            full
            for full in more
            if full.startswith(word)
            or word.startswith(full)
            or SequenceMatcher(None, word[:30], full[:30]).ratio() >= 0.75
        ]
        if not like:
            return False
        more.remove(word if word in like else like[0])
    return bool(fewer)
