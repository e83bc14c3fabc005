"""Who is who in a list of games, where a player is named anew in each of his rows."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import count

from pydwz.formats.reading import check_count, check_players
from pydwz.formats.tables.account import Account, key_for
from pydwz.formats.tables.table import Line
from pydwz.model import Player
from pydwz.notation.account import ask
from pydwz.notation.names import name_key
from pydwz.text import Text

# A rating may move this far between the rounds of a long event.
_DRIFT = 100
_MAX_NAMESAKES = 50
_RATINGS = ("dwz", "elo", "rating")
_GAPS = (*_RATINGS, "born", "club", "team", "dsb_id", "fide_id", "club_code", "member_no")
_TWO = Text("Zwei verschiedene Spieler", "Two different players")


class Roster:
    """One name is one player, unless a number, a team, the rating or the round says otherwise."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.players: dict[str, Player] = {}
        self.named: dict[tuple[int | None, str], list[str]] = defaultdict(list)
        self.first_row: dict[str, Line] = {}
        self.opponents: dict[tuple[str, int], str] = {}
        self.drifted: set[str] = set()
        self.spare_ids = (f"p{number}" for number in count(1))

    def enrol(
        self, told: Player, number: int | None, row: Line, round_: int | None, opponent: str
    ) -> str:
        """The id of the player whom the row means. `opponent` is the other side's name."""
        ids = self.named[number, name_key(told.name)]
        known = [self.players[id_] for id_ in ids if not _differ(self.players[id_], told)]
        player = None
        if known and told.name:
            player = self._among(known, told, row, round_ if not number else None, opponent)
        if player is None:
            is_free = number and str(number) not in self.players
            player = replace(told, id=str(number) if is_free else next(self.spare_ids))
            self.first_row[player.id] = row
            ids += [player.id] * bool(told.name)
            check_count(len(ids), _MAX_NAMESAKES, "Spieler gleichen Namens", "namesakes")
            check_players(len(self.players) + 1)
        self.players[player.id] = player
        if round_ and opponent:
            self.opponents[player.id, round_] = opponent
        return player.id

    def _among(
        self, known: list[Player], told: Player, row: Line, round_: int | None, opponent: str
    ) -> Player | None:
        def is_busy(player: Player) -> bool:
            return bool(opponent) and self.opponents.get((player.id, round_ or 0)) not in (
                None,
                opponent,
            )

        free = [player for player in known if not is_busy(player)]
        player = min(free or known, key=lambda player: _gap(player, told))
        gap = _gap(player, told)
        if not free:
            cause = Text(
                f"{told.name} spielt in Runde {round_} schon eine andere Partie.",
                f"{told.name} already plays another game in round {round_}.",
            )
            one = {"one": Text("Ein Spieler mit zwei Partien", "One player with two games")}
            if gap or self._ask(told, row, cause, one) == "two":
                return None
        elif gap and not (told.team and player.team):
            own, other = next(pair for pair in _ratings(player, told) if pair[0] != pair[1])
            first = self.first_row[player.id].place
            cause = Text(
                f"{told.name} hat hier {other}, aber {own} in {first.de}.",
                f"{told.name} has {other} here but {own} in {first.en}.",
            )
            choices = {
                "first": Text(f"Ein Spieler mit {own}", f"One player with {own}"),
                "last": Text(f"Ein Spieler mit {other}", f"One player with {other}"),
            }
            if gap <= _DRIFT:
                if player.id not in self.drifted:
                    self.drifted.add(player.id)
                    used = Text(f"{cause.de} Es gilt {own}.", f"{cause.en} {own} is used.")
                    self.account.remark(row, used)
            elif (answer := self._ask(told, row, cause, choices)) == "two":
                return None
            elif answer == "last":
                player, told = replace(told, id=player.id), player
        elif gap > 3 * _DRIFT and player.id not in self.drifted:
            self.drifted.add(player.id)
            own, other = next(pair for pair in _ratings(player, told) if pair[0] != pair[1])
            de, en = f"{told.name} hat hier {other}", f"{told.name} has {other} here"
            self.account.remark(row, Text(f"{de}; es gilt {own}.", f"{en}; {own} is used."))
        return _filled(player, told)

    def _ask(self, told: Player, row: Line, cause: Text, choices: dict[str, Text]) -> str:
        key = key_for("player", told.name, *choices)
        return ask(self.account.answers, key, row.error(cause).text, {**choices, "two": _TWO})


def _ratings(one: Player, other: Player) -> list[tuple[int, int]]:
    pairs = ((one.dwz, other.dwz), (one.elo, other.elo), (one.rating, other.rating))
    return [(own, theirs) for own, theirs in pairs if own and theirs]


def _gap(one: Player, other: Player) -> int:
    return max((abs(own - theirs) for own, theirs in _ratings(one, other)), default=0)


def _differ(one: Player, other: Player) -> bool:
    """A club's teams share their reserves, so only another club makes another player."""
    if one.team != other.team and one.team and other.team:
        clubs = {player.team.rstrip("0123456789IVX. ") for player in (one, other)}
        if _gap(one, other) > _DRIFT * (len(clubs) == 1):
            return True
        if len(clubs) > 1 and not _ratings(one, other):
            return True
    details = ((one.born, other.born), (one.fide_id, other.fide_id), (one.dsb_id, other.dsb_id))
    return any(own and theirs and own != theirs for own, theirs in details)


def _filled(known: Player, told: Player) -> Player:
    """What one row leaves blank, a later one may tell."""
    gaps = {name: v for name in _GAPS if (v := getattr(told, name)) and not getattr(known, name)}
    if told.index and not known.index and known.dwz in (None, told.dwz):
        gaps["index"] = told.index
    if known.dwz_unknown and not told.dwz_unknown:
        gaps["dwz_unknown"] = False
    return replace(known, **gaps) if gaps else known
