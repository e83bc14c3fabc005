"""One player's view: their games as a small tournament, and what-ifs on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from pydwz import dwz, elo
from pydwz.dwz import PlayerResult, Rules, Scale, scale_on
from pydwz.dwz.club_formula import club_rating, logistic_expectation
from pydwz.dwz.records import whole
from pydwz.dwz.rules import rules_on_scale
from pydwz.elo import EloPlayer, EloRecord
from pydwz.model import MAX_GAMES_PER_PLAYER, CarriedGame, Game, Player, Score, Tournament
from pydwz.text import InputError, Text

ME = "me"
OUTCOMES = (Score.WIN, Score.DRAW, Score.LOSS)
RESULTS = {
    Score.WIN: "1:0",
    Score.DRAW: "½:½",
    Score.LOSS: "0:1",
    Score.FORFEIT_WIN: "+:-",
    Score.FORFEIT_LOSS: "-:+",
    None: None,
}


@dataclass(frozen=True)
class OwnGame:
    """The opponent's ratings, None if unrated, and the own score, None while pending.

    A pending game is `unpaired` while its opponent is not yet known.
    """

    dwz: int | None = None
    elo: int | None = None
    score: Score | None = None
    name: str = ""
    unpaired: bool = False


@dataclass(frozen=True)
class Entry:
    """What a player tells the calculator. Without `dwz`, a first DWZ is sought.

    `elo` asks for the Elo too, and `elo_only` for nothing else. An Elo stands in for a missing
    DWZ (2.2.4), the player's as well as an opponent's.
    """

    dwz: int | None = None
    index: int | None = None
    born: int | None = None
    end: date | None = None
    games: tuple[OwnGame, ...] = ()
    carried: tuple[CarriedGame, ...] = ()
    elo: EloPlayer | None = None
    elo_only: bool = False

    @property
    def size(self) -> int:
        return len(self.games) + len(self.carried)

    def with_game(self, game: OwnGame) -> Entry:
        return replace(self, games=(*self.games, game))

    def tournament(self) -> Tournament:
        """Opponents are numbered from 1, and play nobody else."""
        if self.size > MAX_GAMES_PER_PLAYER:
            raise InputError(
                Text(
                    f"Höchstens {MAX_GAMES_PER_PLAYER} Partien sind möglich.",
                    f"At most {MAX_GAMES_PER_PLAYER} games are possible.",
                ),
                "games",
            )
        own_elo = self.elo.elo if self.elo else None
        me = Player(ME, "", self.dwz, self.index, self.born, own_elo, self.carried)
        pairings = [_pairing(number, game) for number, game in enumerate(self.games, 1)]
        opponents = (opponent for opponent, _ in pairings)
        return Tournament((me, *opponents), tuple(game for _, game in pairings), self.end)

    def to_keep(self) -> Tournament:
        """As a club keeps it: of an opponent who is not yet paired, the DWZ is unknown."""
        event = self.tournament()
        me, *others = event.players
        pairs = zip(others, self.games, strict=True)
        opponents = (replace(p, dwz_unknown=True) if game.unpaired else p for p, game in pairs)
        return replace(event, players=(me, *opponents))


def own_game(opponent: Player, score: Score | None) -> OwnGame:
    """A game of an own list, as it was before `Entry.to_keep`."""
    unpaired = opponent.dwz_unknown and not (score or opponent.elo or opponent.rating)
    return OwnGame(opponent.dwz, opponent.elo, score, unpaired=unpaired)


# What-ifs and keystrokes repeat nearly all games, and checking them again is most of the work.
@lru_cache(maxsize=4 * MAX_GAMES_PER_PLAYER)
def _pairing(number: int, game: OwnGame) -> tuple[Player, Game]:
    opponent = Player(str(number), game.name, dwz=game.dwz, elo=game.elo)
    return opponent, Game(ME, opponent.id, RESULTS[game.score], number)


def calculate_many(
    entries: Sequence[Entry], today: date | None = None, rules: Rules | None = None
) -> list[PlayerResult]:
    """Like `calculate` for each, in one batch."""
    evaluations = dwz.evaluate_many([entry.tournament() for entry in entries], today, rules)
    return [evaluation.player(ME, with_event_problems=True) for evaluation in evaluations]


def calculate(entry: Entry, today: date | None = None, rules: Rules | None = None) -> PlayerResult:
    """The new DWZ with its steps. `today` stands in for a missing end date.

    >>> calculate(Entry(1600, 20, 1980, date(2026, 12, 1), (OwnGame(1750, score=Score.WIN),))).new
    1620
    """
    return calculate_many([entry], today, rules)[0]


def calculate_elo(entry: Entry, today: date | None = None) -> EloRecord | None:
    """The new Elo from the same games, or None if the entry does not ask for it."""
    if entry.elo is None:
        return None
    games = [(game.elo, game.score) for game in entry.games]
    return elo.rate(replace(entry.elo, born=entry.born), games, end=entry.end, today=today)


def likely_opponent(entry: Entry) -> OwnGame:
    """The first pending opponent, or else the average one, or else an equal."""
    for game in entry.games:
        if game.score is None and (game.dwz or game.elo):
            return game
    return _average_opponent(entry)


def _average_opponent(entry: Entry) -> OwnGame:
    games = [game for game in entry.games if game.score is None or game.score.played]

    def average(ratings: list[int | None], own: int | None) -> int | None:
        known = [rating for rating in ratings if rating]
        return whole(sum(known) / len(known)) if known else own

    own_elo = entry.elo.elo if entry.elo else None
    dwz_average = average([game.dwz or game.elo for game in games], entry.dwz)
    return OwnGame(dwz_average, average([game.elo for game in games], own_elo))


def paired(entry: Entry) -> Entry:
    """The entry with the average opponent, or else an equal, for each who is not yet known."""
    if not any(game.unpaired for game in entry.games):
        return entry
    usual = _average_opponent(entry)
    games = (replace(g, dwz=usual.dwz, elo=usual.elo) if g.unpaired else g for g in entry.games)
    return replace(entry, games=tuple(games))


def after_next_game(entry: Entry, opponent: OwnGame) -> list[Entry]:
    """The entry after a further win, draw and loss against that opponent."""
    return [entry.with_game(OwnGame(opponent.dwz, opponent.elo, score)) for score in OUTCOMES]


@dataclass(frozen=True)
class Comparison:
    """The same games under old and new rules, and by the formula of club pages (follow-ups only).

    The ratings are the same too, unless one is below 1100: then `new` had all of them `uplifted`.
    """

    old: PlayerResult
    new: PlayerResult
    club: int | None
    uplifted: bool


def uplifted(entry: Entry) -> Entry:
    """The entry with every DWZ taken to the new scale.

    An event on the new scale uplifts its carried games itself, by their dates.
    """
    if entry.end and scale_on(entry.end) is Scale.OLD:
        carried = (replace(game, rating=dwz.uplift(game.rating)[0]) for game in entry.carried)
        entry = replace(entry, carried=tuple(carried))
    own, index = dwz.uplift(entry.dwz, entry.index) if entry.dwz else (None, None)
    games = tuple(replace(game, dwz=game.dwz and dwz.uplift(game.dwz)[0]) for game in entry.games)
    return replace(entry, dwz=own, index=index, games=games)


def compare(entry: Entry, today: date | None = None) -> Comparison:
    entry = replace(entry, end=entry.end or today)
    old_rules, new_rules = (rules_on_scale(scale, entry.end or date.max) for scale in Scale)
    old = calculate(entry, today, old_rules)
    try:
        new, lifted = calculate(entry, today, new_rules), False
    except dwz.OldScaleError:
        new, lifted = calculate(uplifted(entry), today, new_rules), True
    club = None
    if old.old and old.follow_up:
        opponents = [line.rating for line in old.lines if line.rating is not None]
        expected = logistic_expectation(old.old, opponents)
        club = club_rating(old.old, old.follow_up.age, old.games, old.points, expected)
    return Comparison(old, new, club, lifted)
