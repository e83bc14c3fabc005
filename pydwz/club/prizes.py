"""Prize groups by rating and age, and the best gain."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydwz.club.ranking import places_by
from pydwz.club.standings import Standing, Standings, starting_rating
from pydwz.model import END_YEAR, EVENT_YEARS, RATING, RATINGS, Player, check_range
from pydwz.text import Text, refusal

if TYPE_CHECKING:
    from pydwz.dwz import Evaluation, PlayerResult

AGE = Text("Das Alter", "The age")
UNKNOWN = {
    "born": Text("Geburtsjahr nicht bekannt", "year of birth not known"),
    "rating": Text("Wertungszahl nicht bekannt", "rating not known"),
    "year": Text("Turnierende nicht bekannt", "the event's end is not known"),
}


@dataclass(frozen=True)
class PrizeGroup:
    """Who may win a prize. All bounds are inclusive, and a group without any is open to all.

    Age is the year less the year of birth, so `max_age=14` is U14 and `min_age=60` is 60+.
    `unrated` admits players without a rating to a group that has rating bounds.
    `basis` "start" is the source's tournament rating (TWZ), else the DWZ, else the Elo.
    """

    name: str = ""
    min_rating: int | None = None
    max_rating: int | None = None
    min_age: int | None = None
    max_age: int | None = None
    unrated: bool = False
    basis: Literal["dwz", "elo", "start"] = "dwz"
    prizes: int = 1

    def __post_init__(self) -> None:
        check_range(self.min_rating, RATINGS, RATING, "min_rating")
        check_range(self.max_rating, RATINGS, RATING, "max_rating")
        check_range(self.min_age, range(1, 121), AGE, "min_age")
        check_range(self.max_age, range(1, 121), AGE, "max_age")
        count = Text("Die Zahl der Preise", "The number of prizes")
        check_range(self.prizes or 0, range(1, 1001), count, "prizes")
        for low, high, field in (
            (self.min_rating, self.max_rating, "max_rating"),
            (self.min_age, self.max_age, "max_age"),
        ):
            if low and high and low > high:
                raise refusal(
                    f"Die Obergrenze {high} liegt unter der Untergrenze {low}.",
                    f"The upper bound {high} is below the lower bound {low}.",
                    field,
                )
        if self.basis not in ("dwz", "elo", "start"):
            raise refusal(
                "Die Grundlage ist dwz, elo oder start.", "The basis is dwz, elo or start.", "basis"
            )

    @property
    def label(self) -> Text:
        if self.name:
            return Text(self.name, self.name)
        parts = []
        if self.min_age:
            parts.append((f"Ü{self.min_age}", f"{self.min_age}+"))
        if self.max_age:
            parts.append((f"U{self.max_age}",) * 2)
        de, en = {"dwz": ("DWZ",) * 2, "elo": ("Elo",) * 2, "start": ("TWZ", "Rating")}[self.basis]
        low, high = self.min_rating, self.max_rating
        if low and high:
            parts.append((f"{de} {low}–{high}", f"{en} {low}–{high}"))
        elif low:
            parts.append((f"{de} ab {low}", f"{en} from {low}"))
        elif high:
            parts.append((f"{de} bis {high}", f"{en} up to {high}"))
        return Text(*map(", ".join, zip(*parts or [("Gesamt", "Overall")], strict=True)))

    def admits(self, player: Player, year: int | None) -> bool | Text:
        """Whether the player belongs, or why that cannot be told."""
        doubt = None
        if self.min_age or self.max_age:
            if year is None or player.born is None:
                doubt = UNKNOWN["born" if year else "year"]
            elif not _within(year - player.born, self.min_age, self.max_age):
                return False
        if self.min_rating or self.max_rating:
            ratings = {"dwz": player.dwz, "elo": player.elo, "start": starting_rating(player)}
            if rating := ratings[self.basis]:
                if not _within(rating, self.min_rating, self.max_rating):
                    return False
            elif player.dwz_unknown and self.basis != "elo":
                doubt = doubt or UNKNOWN["rating"]
            elif not self.unrated:
                return False
        return doubt or True

    def record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> PrizeGroup:
        try:
            return cls(**record)
        except TypeError as error:
            raise refusal(
                f"Die Preisgruppe ist beschädigt ({error}).",
                f"The prize group is damaged ({error}).",
            ) from None


def _within(value: int, low: int | None, high: int | None) -> bool:
    return (low is None or low <= value) and (high is None or value <= high)


class Contender(NamedTuple):
    standing: Standing
    place: int
    shared: bool
    wins_prize: bool


@dataclass(frozen=True)
class PrizeList:
    """`doubts` are those who may belong. It is `certain` if none of them would win a prize."""

    group: PrizeGroup
    rows: tuple[Contender, ...]
    doubts: tuple[tuple[Standing, Text], ...]
    certain: bool

    def records(self) -> list[dict[str, Any]]:
        """The group's players, and then the doubtful ones, who have no place."""
        lines: list[tuple[Standing, int | None, bool, str | None]] = [
            (row.standing, row.place, row.wins_prize, None) for row in self.rows
        ]
        lines += [(standing, None, False, str(doubt)) for standing, doubt in self.doubts]
        return [
            {
                "group": str(self.group.label),
                "place": place,
                "id": standing.player.id,
                "name": standing.player.label,
                "points": standing.points,
                "overall": standing.place,
                "prize": prize,
                "doubt": doubt,
            }
            for standing, place, prize, doubt in lines
        ]


def prize_lists(
    standings: Standings,
    groups: Sequence[PrizeGroup],
    year: int | None = None,
    one_each: bool = False,
) -> list[PrizeList]:
    """Each group in the order of the standings. Ages are those of `year`, or of the event's end.

    With `one_each`, the winners of a group are left out of the groups that follow it.
    """
    check_range(year, EVENT_YEARS, END_YEAR, "year")
    end = standings.tournament.end
    year = year or (end.year if end else None)
    field = {row.player.id: row for row in standings.rows if row.place}
    lists: list[PrizeList] = []
    for group in groups:
        verdicts = {id_: group.admits(row.player, year) for id_, row in field.items()}
        members = {id_: -(field[id_].place or 0) for id_, v in verdicts.items() if v is True}
        rows = [
            Contender(field[i], n, tied, n <= group.prizes) for i, n, tied in places_by(members)
        ]
        doubts = [(field[id_], v) for id_, v in verdicts.items() if isinstance(v, Text)]
        winners = [row.standing for row in rows if row.wins_prize]
        last = (winners[-1].place or 0) if len(winners) >= group.prizes else len(standings.rows)
        certain = all((standing.place or 0) > last for standing, _ in doubts)
        if one_each:
            certain = certain and all(earlier.certain for earlier in lists)
            for winner in winners:
                del field[winner.player.id]
        lists.append(PrizeList(group, tuple(rows), tuple(doubts), certain))
    return lists


class Gain(NamedTuple):
    result: PlayerResult
    place: int
    shared: bool


@dataclass(frozen=True)
class Gains:
    rows: tuple[Gain, ...]

    def records(self) -> list[dict[str, Any]]:
        return [
            {
                "place": place,
                "id": result.player.id,
                "name": result.player.label,
                "old": result.old,
                "new": result.new,
                "change": result.change,
                "games": result.games,
                "assumed": ", ".join(result.assumed),
            }
            for result, place, _ in self.rows
        ]


def best_gains(evaluation: Evaluation, min_games: int = 1) -> Gains:
    """Those whose DWZ rose, the largest gain first. A first DWZ is no gain."""
    results = evaluation.players
    changes = {
        id_: result.change
        for id_, result in results.items()
        if (result.change or 0) > 0 and not result.from_elo and result.games >= min_games
    }
    return Gains(tuple(Gain(results[id_], n, tied) for id_, n, tied in places_by(changes)))
