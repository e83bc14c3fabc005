"""Several files or tables of one event become one tournament."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from itertools import count

from pydwz.formats.reading import Import, Kind, Reading, check_games, check_players, naming
from pydwz.model import Game, Player, Tournament
from pydwz.notation import names
from pydwz.text import InputError, Text, refusal

_DETAILS = [field.name for field in fields(Player) if field.name not in ("id", "dwz_unknown")]
_RENAMED = Text(
    "Über die Startnummer zugeordnet, obwohl der Name abweicht",
    "Matched by start number although the name differs",
)
_OTHER_DWZ = Text(
    "Die Dateien nennen verschiedene DWZ; es gilt die erste",
    "The files give different DWZ; the first is used",
)
_APART = Text(
    "Mehrere Tabellen ohne gemeinsame Spieler werden nebeneinander gewertet.",
    "Several tables with no player in common are rated side by side.",
)


def combine(readings: Iterable[Reading]) -> Import:
    """Players are joined by id, start number or name. A game told twice counts once."""
    first, *others = sorted(readings, key=lambda reading: reading.kind)
    cards = [reading for reading in (first, *others) if reading.kind is Kind.CARD]
    if cards and others:
        raise refusal(
            "Die Karte eines Spielers lässt sich nicht mit weiteren Tabellen verbinden. "
            "Nimm sie allein, oder nimm die Fortschrittstabelle des Turniers.",
            "One player's card cannot be combined with other tables. "
            "Use it alone, or use the event's progress table.",
        )
    if not others:
        card = first.tournament.players[0].id if cards else None
        return Import(first.tournament, first.problems, card=card)
    event = _Event(first.tournament)
    for reading in (first, *others):
        event.add(reading)
    return event.finished()


class _Event:
    def __init__(self, first: Tournament) -> None:
        self.name, self.end, self.match = first.name, first.end, first.match
        self.rating_label = first.rating_label
        self.players: dict[str, Player] = {}
        self.known: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self.games: list[Game] = []
        self.meetings: dict[frozenset[str | None], list[int]] = defaultdict(list)
        self.busy: dict[tuple[str | None, int], Game] = {}
        self.problems: list[Text] = []
        self.remarks: dict[Text, dict[str, Player]] = defaultdict(dict)
        self.spare_ids = (str(number) for number in count(1) if str(number) not in self.players)

    def finished(self) -> Import:
        games = tuple(sorted(self.games, key=lambda game: game.round or 0))
        players = tuple(self.players.values())
        event = Tournament(players, games, self.end, self.name, self.match, self.rating_label)
        remarks = (naming(text, list(named.values())) for text, named in self.remarks.items())
        return Import(event, tuple(dict.fromkeys((*self.problems, *remarks))))

    def add(self, reading: Reading) -> None:
        part = reading.tournament
        self.name, self.rating_label = (
            self.name or part.name,
            self.rating_label or part.rating_label,
        )
        self.end = max(filter(None, (self.end, part.end)), default=None)
        self.problems += reading.problems
        ids = self._matches(reading)
        if self.games and not ids and reading.kind is Kind.EVENT:
            self.problems.append(_APART)
        for player in part.players:
            if player.id in ids:
                player = self._merged(self.players[ids[player.id]], player)
            else:
                ids[player.id] = next(self.spare_ids) if player.id in self.players else player.id
                player = replace(player, id=ids[player.id])
            self.players[player.id] = player
            for key in _keys(player):
                self.known[key][player.id] = None
        check_players(len(self.players))
        games = [
            replace(game, white=ids.get(game.white or ""), black=ids.get(game.black or ""))
            for game in part.games
        ]
        self._add_games(games, has_colours=reading.kind is Kind.PAIRINGS)

    def _matches(self, reading: Reading) -> dict[str, str]:
        """Our ids for those of the reading's players whom we know already."""
        players = reading.tournament.players
        ids = {player.id: known for player in players if (known := self._match(player))}
        claims = Counter(ids.values())
        for player in players:
            if claims[ids.get(player.id, "")] > 1 and ids[player.id] != player.id:
                raise _namesakes(player)
        same_numbers = sum(theirs == ours and ours.isdigit() for theirs, ours in ids.items())
        if reading.kind is Kind.PAIRINGS and 2 * same_numbers > len(players):
            for player in players:
                if player.id not in ids and player.id in self.players and not claims[player.id]:
                    ids[player.id] = player.id
                    self.remarks[_RENAMED][player.id] = player
        return ids

    def _match(self, player: Player) -> str | None:
        for key in _keys(player):
            candidates = [self.players[id_] for id_ in self.known.get(key, ())]
            if key[0] == "stem":
                candidates = [known for known in candidates if _share_a_cut_name(known, player)]
            elif key[0].endswith("_id"):
                words = set(names.name_words(player.name))
                candidates = [c for c in candidates if words & set(names.name_words(c.name))]
            candidates = [known for known in candidates if not _differ(known, player)]
            for detail in ("team", "club", "id"):
                own = getattr(player, detail)
                same = [known for known in candidates if own and getattr(known, detail) == own]
                candidates = same or candidates
            if len(candidates) > 1:
                raise _namesakes(player)
            if candidates:
                return candidates[0].id
        return None

    def _merged(self, known: Player, player: Player) -> Player:
        gaps = {name: getattr(player, name) for name in _DETAILS if not getattr(known, name)}
        if names.is_cut_from(known.name, player.name):
            gaps["name"] = player.name
        if known.dwz and player.dwz != known.dwz:
            gaps.pop("index", None)
            gaps.pop("uplifted", None)
            if player.dwz and not known.uplifted:
                self.remarks[_OTHER_DWZ][known.id] = known
        return replace(known, **gaps, dwz_unknown=known.dwz_unknown and player.dwz_unknown)

    def _add_games(self, games: list[Game], has_colours: bool) -> None:
        matched: set[int] = set()
        new = []
        for game in games:
            earlier = self.meetings[frozenset((game.white, game.black))]
            twins = [
                at
                for at in earlier
                if at not in matched and _same(self.games[at], game, has_colours)
            ]
            if not twins:
                self._check_free(game)
                new.append(game)
                continue
            at = next(
                (at for at in twins if self.games[at].result == _seen_from(self.games[at], game)),
                twins[0],
            )
            matched.add(at)
            self.games[at] = self._updated(self.games[at], game)
        for game in new:
            self.meetings[frozenset((game.white, game.black))].append(len(self.games))
            self.games.append(game)
            if game.round and game.white and game.black and game.result and not game.tried:
                self.busy[game.white, game.round] = self.busy[game.black, game.round] = game
        check_games(len(self.games))

    def _updated(self, known: Game, game: Game) -> Game:
        result = _seen_from(known, game)
        known = replace(known, round=known.round or game.round)
        if result is None or game.tried or None in (known.white, known.black):
            return known
        if known.result is None or known.tried:
            return replace(known, result=result, unplayed=game.unplayed, tried=False)
        # A PGN shows a forfeit as 1-0, where a table has +:-.
        same_points = known.result.translate(_AS_PLAYED) == result.translate(_AS_PLAYED)
        if same_points and (known.unplayed or game.unplayed):
            return replace(known, unplayed=True)
        if known.result != result:
            raise self._contradiction(known, game)
        return known

    def _check_free(self, game: Game) -> None:
        for side in (game.white, game.black):
            other = self.busy.get((side, game.round or 0))
            if other and {other.white, other.black} != {game.white, game.black}:
                raise self._contradiction(other, game)

    def _contradiction(self, known: Game, game: Game) -> InputError:
        one, other = (
            " – ".join(self.players[id_].label for id_ in (told.white, told.black) if id_)
            + f" {told.result or ''}".rstrip()
            for told in (known, game)
        )
        de, en = (
            (f" in Runde {known.round}", f" in round {known.round}") if known.round else ("", "")
        )
        return refusal(
            f"Die Tabellen widersprechen sich{de}: „{one}“ und „{other}“. "
            "Gehören sie zum selben Turnier?",
            f'The tables contradict each other{en}: "{one}" and "{other}". '
            "Are they of the same event?",
        )


_AS_PLAYED = str.maketrans("+-", "10")


def _keys(player: Player) -> Iterator[tuple[str, str]]:
    keys = {
        "dsb_id": player.dsb_id,
        "fide_id": player.fide_id,
        "name": names.name_key(player.name) or f"#{player.id}",
        "stem": names.name_stem(player.name),
    }
    return ((kind, key) for kind, key in keys.items() if key)


def _share_a_cut_name(one: Player, other: Player) -> bool:
    is_cut = names.is_cut_from(one.name, other.name) or names.is_cut_from(other.name, one.name)
    shorter = min(len(player.name.replace(", ", ",")) for player in (one, other))
    return is_cut and (one.id == other.id or shorter in (15, 16))


def _differ(one: Player, other: Player) -> bool:
    """Whether two of one name are different people. A club's teams share their reserves."""
    clubs = [player.team.rstrip("0123456789IVX. ") for player in (one, other)]
    if all(clubs) and clubs[0] != clubs[1] and one.dwz != other.dwz:
        return True
    details = ((getattr(one, name), getattr(other, name)) for name in ("born", "fide_id"))
    return any(own and theirs and own != theirs for own, theirs in details)


def _same(known: Game, game: Game, has_colours: bool) -> bool:
    """Whether two games of one pair are the same. Without rounds, a return match swaps sides."""
    if known.round and game.round:
        return known.round == game.round
    return not has_colours or bool(known.round or game.round) or known.white == game.white


def _seen_from(known: Game, game: Game) -> str | None:
    is_swapped = game.result is not None and known.white != game.white
    return game.result[::-1] if game.result and is_swapped else game.result


def _namesakes(player: Player) -> InputError:
    return refusal(
        f"„{player.label}“ passt zu mehreren Spielern. Nimm Tabellen mit Startnummern.",
        f'"{player.label}" fits several players. Use tables with start numbers.',
    )
