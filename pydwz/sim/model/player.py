"""One player and what he assumes of his next years, as a link or a command line states it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date, timedelta
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from pydwz.calculator import Entry, OwnGame
from pydwz.dwz import LOWEST_DWZ, REFORM
from pydwz.dwz.event import ASSUMED_AGE, Event, check_on
from pydwz.dwz.records import score_of
from pydwz.dwz.remarks import ASSUMPTIONS
from pydwz.model import EVENT_YEARS, MAX_GAMES_PER_PLAYER, CarriedGame
from pydwz.notation.carried import write_carried
from pydwz.notation.games import read_games
from pydwz.notation.link import from_link
from pydwz.notation.shorthand import write_shorthand
from pydwz.notation.values import read_date, read_rating, shortened, write_rating
from pydwz.sim.model.settings import SEED, Number
from pydwz.sim.model.strength import Suggestion, suggest
from pydwz.text import InputError, Text, refusal

EVENT_GAMES = 7
DAYS_A_SEASON = 365.25
STRONGEST = 3000
LIMITS = {
    "strength": Number(Text("Spielstärke", "Strength"), 100, STRONGEST, whole=True),
    "learning": Number(Text("Zuwachs je Jahr", "Learning a season"), -200, 500, whole=True),
    "games": Number(Text("Partien je Jahr", "Games a season"), 1, 200, whole=True),
    "seasons": Number(Text("Jahre", "Seasons"), 1, 20, whole=True),
    "target": Number(Text("Ziel", "Target"), LOWEST_DWZ, STRONGEST, whole=True),
    "runs": Number(Text("Läufe", "Runs"), 1, 100_000, whole=True),
    "seed": SEED,
}
MOST_GAMES = 100_000_000
# These mean what they mean in the calculator's link.
OF_THE_CALCULATOR = ("dwz", "index", "born", "carried")
BEFORE = Text("Die frühere DWZ", "The earlier DWZ")

_suggest = lru_cache(maxsize=4)(suggest)


class Outing(NamedTuple):
    """One event. He plays the `games` of that `season`, counted from 0, until `years` from now."""

    season: int
    games: range
    strength: float
    years: float
    end: date


@dataclass(frozen=True)
class PlayerScenario:
    """With a `dwz` of 0 he has none yet, and perhaps `carried` games.

    `recent` are his last games, and `before` is his DWZ before them, or 0 if he had none. Left at
    0, `strength` becomes what they suggest and `target` a round number ahead of him.
    """

    dwz: int = 0
    index: int | None = None
    born: int | None = None
    strength: int = 0
    learning: int = 0
    games: int = 21
    seasons: int = 3
    target: int = 0
    carried: tuple[CarriedGame, ...] = ()
    before: int | None = None
    recent: tuple[OwnGame, ...] = ()
    start: date = field(default_factory=lambda: max(date.today(), REFORM))
    runs: int = 4000
    seed: int = 1

    def __post_init__(self) -> None:
        self._check_player()
        self._check_recent()
        if not self.strength:
            self._settle("strength", self.suggestion.strength)
        if not self.target:
            level = self.dwz or max(self.strength, LOWEST_DWZ)
            self._settle("target", (level + 149) // 100 * 100)
        for key, limit in LIMITS.items():
            object.__setattr__(self, key, limit.read(key, getattr(self, key)))
        if self.runs * self.games * self.seasons > MOST_GAMES:
            most = MOST_GAMES // (self.games * self.seasons)
            raise refusal(
                f"Bei so vielen Partien und Jahren gehen höchstens {most} Läufe.",
                f"So many games and seasons allow at most {most} runs.",
                "runs",
            )

    def _settle(self, key: str, value: int) -> None:
        object.__setattr__(self, key, int(min(max(value, LIMITS[key].low), LIMITS[key].high)))

    def _check_player(self) -> None:
        if not REFORM <= self.start < date(EVENT_YEARS[-1] - int(LIMITS["seasons"].high), 1, 1):
            raise refusal(
                "Der Beginn (start) muss zwischen dem 8. Juni 2026 und 2079 liegen.",
                "The start must lie between 8 June 2026 and 2079.",
                "start",
            )
        if self.born and self.born > self.start.year:
            raise refusal(
                f"Das Geburtsjahr {self.born} liegt in der Zukunft.",
                f"The year of birth {self.born} lies in the future.",
                "born",
            )
        if self.dwz and self.carried:
            raise refusal(
                "Restpartien hat nur, wer noch keine DWZ hat.",
                "Only a player without a DWZ has carried games.",
                "carried",
            )
        self._as_event()

    def _check_recent(self) -> None:
        if len(self.recent) > MAX_GAMES_PER_PLAYER or not all(
            game.dwz and game.score and game.score.played for game in self.recent
        ):
            raise refusal(
                f"Als letzte Partien (recent) gehen bis zu {MAX_GAMES_PER_PLAYER} gespielte gegen "
                "Gegner mit DWZ, etwa 1750g,1620r.",
                f"The recent games are up to {MAX_GAMES_PER_PLAYER} played ones against opponents "
                "with a DWZ, such as 1750g,1620r.",
                "recent",
            )
        for key, dwz in (("before", self.before), *(("recent", g.dwz) for g in self.recent)):
            try:
                check_on(self.start, dwz or None)
            except InputError as error:
                raise InputError(error.text, key) from None

    def _as_event(self) -> Event:
        entry = Entry(self.dwz or None, self.index, self.born, self.start, carried=self.carried)
        return Event.of(entry.tournament(), None)

    @classmethod
    def from_dict(cls, values: Mapping[str, object]) -> PlayerScenario:
        """From the keys of a link or a command line."""
        keys = {key: str(value) for key, value in values.items() if key != "model"}
        _check_names(keys)
        own = from_link({key: keys[key] for key in OF_THE_CALCULATOR if key in keys})
        read: dict[str, Any] = {
            key: limit.read(key, keys[key]) for key, limit in LIMITS.items() if key in keys
        }
        read["carried"] = own.carried
        if own.dwz and keys.get("carried"):
            read["carried"] = from_link({"carried": keys["carried"]}).carried
        if keys.get("before", "").strip():
            read["before"] = read_rating(keys["before"], "before", BEFORE)[0] or 0
        if start := read_date(keys.get("start", ""), "start"):
            read["start"] = start
        try:
            read["recent"] = read_games(keys.get("recent", ""))
        except InputError as error:
            raise InputError(error.text, "recent") from None
        return cls(own.dwz or 0, own.index, own.born, **read)

    def link(self) -> dict[str, str]:
        """The keys that `from_dict` reads back to the same, but for the opponents' names."""
        keys = {
            "model": "player",
            "dwz": write_rating(self.dwz, self.index),
            "born": self.born,
            "carried": write_carried(self.carried) or None,
            "before": self.before,
            "recent": write_shorthand(self.recent) or None,
            **{key: getattr(self, key) for key in (*LIMITS, "start")},
        }
        return {key: str(value) for key, value in keys.items() if value is not None}

    @property
    def dwz_before_recent(self) -> int:
        return self.before if self.recent and self.before is not None else self.dwz

    @property
    def evidence(self) -> tuple[OwnGame, ...]:
        """The games that tell of his strength."""
        if self.recent or not self.carried:
            return self.recent
        return tuple(OwnGame(game.rating, score=score_of(game)) for game in self.still_carried())

    @property
    def suggestion(self) -> Suggestion:
        return _suggest(self.dwz_before_recent, self.evidence)

    @property
    def assumed(self) -> dict[str, Text]:
        missing = {"index": self.dwz and not self.index, "born": not self.born}
        return {key: words for key, words in ASSUMPTIONS.items() if missing[key]}

    def age(self, day: date) -> int:
        return day.year - self.born if self.born else ASSUMED_AGE

    def still_carried(self) -> list[CarriedGame]:
        """Those that count at the start, on its scale."""
        event = self._as_event()
        (player,) = event.players
        return [
            CarriedGame(event.carried_rating(game, player), game.score, game.end)
            for game in event.still_carried(player)
        ]

    def outings(self) -> list[Outing]:
        """Evenly spread. He has learnt what the time up to an event's beginning brings."""
        count = max((self.games + EVENT_GAMES // 2) // EVENT_GAMES, 1)
        found = []
        for number in range(count * self.seasons):
            season, place = divmod(number, count)
            games = range(self.games * place // count, self.games * (place + 1) // count)
            strength, years = self.strength + self.learning * number / count, (number + 1) / count
            end = self.start + timedelta(round(years * DAYS_A_SEASON))
            found.append(Outing(season, games, strength, years, end))
        return found


def _check_names(keys: Mapping[str, str]) -> None:
    known = [each.name for each in fields(PlayerScenario)]
    for key in keys:
        if key not in known:
            name, close = shortened(key), get_close_matches(key.lower(), known, 1)
            raise refusal(
                f"Die Einstellung „{name}“ gibt es mit model=player nicht."
                + "".join(f" Meinst du {each}?" for each in close),
                f"There is no setting “{name}” with model=player."
                + "".join(f" Did you mean {each}?" for each in close),
                key,
            )
    if not keys.get("dwz", "").strip():
        raise refusal(
            "Die DWZ fehlt. Wer noch keine hat, schreibt 0.",
            "The DWZ is missing: write dwz=1600-20, or dwz=0 for none yet.",
            "dwz",
        )
