"""The games of one event as several tables tell them. A game told twice counts once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pydwz.formats.identity import same_sitting
from pydwz.formats.reading import check_games
from pydwz.model import Game
from pydwz.text import InputError, Text, refusal

_AS_PLAYED = str.maketrans("+-", "10")


@dataclass
class Entry:
    """`is_fragment`: it came from a table that tells only some games, such as one round's."""

    game: Game
    is_fragment: bool
    is_dropped: bool = False


class Ledger:
    """A game is known by its pair, round, date and leg. `label` gives the name for an id."""

    def __init__(self, label: Callable[[str], str]) -> None:
        self.problems: list[Text] = []
        self._label = label
        self._entries: list[Entry] = []
        self._meetings: dict[frozenset[str | None], list[Entry]] = defaultdict(list)
        self._rounds: dict[tuple[str | None, int | None], list[Entry]] = defaultdict(list)

    def games(self) -> tuple[Game, ...]:
        games = [entry.game for entry in self._entries if not entry.is_dropped]
        if all(game.date for game in games):
            games.sort(key=lambda game: game.date or 0)
        return tuple(sorted(games, key=lambda game: game.round or 0))

    def compare(self, games: Sequence[Game], is_fragment: bool) -> tuple[int, int]:
        """How many of these games we know with the same result, and how many we contradict."""
        agreed = contradicted = 0
        for game, twin in self._twins(games, is_fragment):
            if not _is_decided(game):
                continue
            if twin is None:
                contradicted += any(_is_decided(e.game) for e in self.rivals(game, is_fragment))
            elif _is_decided(twin.game):
                is_same = _same_points(twin.game, game)
                agreed, contradicted = agreed + is_same, contradicted + (not is_same)
        return agreed, contradicted

    def add(self, games: Sequence[Game], is_fragment: bool) -> list[Game]:
        """Returns the repeats. Raises `InputError` where two tables contradict each other."""
        new, repeats = [], []
        for game, twin in self._twins(games, is_fragment):
            if twin:
                had_round = twin.game.round
                if game.white and game.black and (twin.game.result or not game.result):
                    repeats += [game] * (not twin.game.tried)
                twin.game = self._updated(twin.game, game)
                if not had_round:
                    self._book(twin)
            elif self._makes_room(game, is_fragment):
                new.append(Entry(game, is_fragment))
        for entry in new:
            self._meetings[frozenset((entry.game.white, entry.game.black))].append(entry)
            self._book(entry)
        self._entries += new
        check_games(len(self._entries))
        return repeats

    def rivals(self, game: Game, is_fragment: bool, side: str | None = None) -> list[Entry]:
        """The games in which one of its players meets someone else at the same time."""
        if not (game.round and game.white and game.black):
            return []
        return [
            entry
            for id_ in ((side,) if side else (game.white, game.black))
            for entry in self._rounds.get((id_, game.round), ())
            if not entry.is_dropped
            and {entry.game.white, entry.game.black} != {game.white, game.black}
            and _at_one_time(entry, game, is_fragment)
        ]

    def _book(self, entry: Entry) -> None:
        game = entry.game
        if game.round and game.white and game.black:
            self._rounds[game.white, game.round].append(entry)
            self._rounds[game.black, game.round].append(entry)

    def _twins(
        self, games: Iterable[Game], is_fragment: bool
    ) -> Iterator[tuple[Game, Entry | None]]:
        matched: set[int] = set()
        for game in games:
            twins = [
                entry
                for entry in self._meetings.get(frozenset((game.white, game.black)), ())
                if id(entry) not in matched and _is_twin(entry, game, is_fragment)
            ]
            twin = max(twins, key=lambda entry: _likeness(entry.game, game), default=None)
            matched.add(id(twin))
            yield game, twin

    def _makes_room(self, game: Game, is_fragment: bool) -> bool:
        """Nobody plays twice in a round, so a pairing without a result gives way."""
        rivals = self.rivals(game, is_fragment)
        for rival in rivals:
            if _is_decided(rival.game):
                if _is_decided(game):
                    raise self._contradiction(rival.game, game)
                self._report_outdated(game)
                return False
        for rival in rivals:
            rival.is_dropped = True
            self._report_outdated(rival.game)
        return True

    def _updated(self, known: Game, game: Game) -> Game:
        # A pairing without a result may be a draft, or of the pair's next game.
        if _is_decided(known) and not _is_decided(game):
            return known
        if known.colours_unknown and not game.colours_unknown:
            known = replace(_facing(known, game), colours_unknown=False)
        game = _facing(game, known)
        details = ("round", "date", "leg", "board", "white_team", "black_team")
        gaps = {n: getattr(game, n) for n in details if getattr(game, n) and not getattr(known, n)}
        known = replace(known, **gaps) if gaps else known
        if not _is_decided(game):
            return known
        if not _is_decided(known):
            day = game.date or known.date
            return replace(known, result=game.result, unplayed=game.unplayed, tried=False, date=day)
        # A PGN shows a forfeit as 1-0, where a table has +:-.
        if _same_points(known, game) and (known.unplayed or game.unplayed):
            return replace(known, unplayed=True)
        if known.result != game.result:
            raise self._contradiction(known, game)
        return known

    def shown(self, game: Game) -> str:
        pair = " – ".join(self._label(id_) for id_ in (game.white, game.black) if id_)
        return f"{pair} {game.result or ''}".rstrip()

    def _report_outdated(self, game: Game) -> None:
        self.problems.append(
            Text(
                f"Runde {game.round} ist anders gepaart; „{self.shown(game)}“ entfällt.",
                f'Round {game.round} is paired otherwise; "{self.shown(game)}" is dropped.',
            )
        )

    def _contradiction(self, known: Game, game: Game) -> InputError:
        one, other = self.shown(known), self.shown(game)
        de, en = (
            (f" in Runde {known.round}", f" in round {known.round}") if known.round else ("", "")
        )
        return refusal(
            f"Die Tabellen widersprechen sich{de}: „{one}“ und „{other}“. "
            "Gehören sie zum selben Turnier?",
            f'The tables contradict each other{en}: "{one}" and "{other}". '
            "Are they of the same event?",
        )


def _is_decided(game: Game) -> bool:
    return bool(game.result and game.white and game.black and not game.tried)


def _at_one_time(entry: Entry, game: Game, is_fragment: bool) -> bool:
    """A whole event's round keeps a game that was put off. Between fragments the date counts."""
    known = entry.game
    if not same_sitting(known, game):
        return False
    if not (entry.is_fragment and is_fragment):
        return True
    is_other_day = known.date and game.date and known.date != game.date
    is_other_leg = (known.leg or 1) != (game.leg or 1)
    return not (is_other_leg or (is_other_day and _is_decided(known) and _is_decided(game)))


def _is_twin(entry: Entry, game: Game, is_fragment: bool) -> bool:
    known = entry.game
    if entry.is_dropped or not _at_one_time(entry, game, is_fragment):
        return False
    if known.white == game.white or None in (game.white, game.black):
        return True
    # With no round to go by, the return game is the one with the sides swapped.
    if known.round or game.round:
        return True
    has_colours = not (known.colours_unknown or game.colours_unknown)
    if known.date and game.date:
        return not has_colours
    if known.white_team and game.white_team:
        return False
    return not (is_fragment and (has_colours or entry.is_fragment))


def _likeness(known: Game, game: Game) -> tuple[bool, bool]:
    return _same_points(known, game), known.white == game.white


def _same_points(known: Game, game: Game) -> bool:
    own, theirs = ((told.result or "").translate(_AS_PLAYED) for told in (known, game))
    return own == (theirs if known.white == game.white else theirs[::-1])


def _facing(game: Game, like: Game) -> Game:
    """The game with its sides in the other's order."""
    if game.white == like.white:
        return game
    return replace(
        game,
        white=game.black,
        black=game.white,
        result=game.result and game.result[::-1],
        white_team=game.black_team,
        black_team=game.white_team,
    )
