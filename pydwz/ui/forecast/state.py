"""All that the forecast shows. Only the event's plan, and whom it speaks of, are stored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

import param

from pydwz.club.kind import EventKind
from pydwz.club.prizes import PrizeGroup
from pydwz.club.record import Club
from pydwz.forecast.captain import MatchOdds
from pydwz.forecast.forecaster import Forecaster
from pydwz.forecast.new_ratings import Range
from pydwz.forecast.open_matches import Fielded, Fixed
from pydwz.forecast.prospect import OpenContest
from pydwz.forecast.result import Forecast
from pydwz.matching import questions
from pydwz.model import Fixture, Tournament
from pydwz.text import Text
from pydwz.ui.forecast.substitutes import Substitute

SETTING, THEIRS = "forecast", "theirs"
LineUp = tuple[str | None, ...]


@dataclass(frozen=True)
class Question:
    """All of the record that a forecast's figures depend on."""

    event: str
    tournament: Tournament
    today: date
    groups: tuple[PrizeGroup, ...]
    one_each: bool

    @classmethod
    def of(cls, club: Club, event: str, today: date) -> Question:
        stored = club.event(event).settings
        return cls(
            event,
            club.ratings(today).events[event].tournament,
            today,
            tuple(map(PrizeGroup.from_record, stored.get("prizes", ()))),
            bool(stored.get("one_prize_each")),
        )

    def forecaster(self, **what_ifs: Any) -> Forecaster:
        prizes: dict[str, Any] = {"groups": self.groups, "one_each": self.one_each}
        return Forecaster(self.tournament, self.today, **prizes, **what_ifs)


@dataclass(frozen=True)
class Plan:
    """A captain's match: the opponents' line-up, and one or two of his own with their odds."""

    contest: OpenContest
    at_home: bool
    theirs: LineUp
    ours: tuple[LineUp, ...]
    odds: tuple[MatchOdds, ...] = ()

    @property
    def team(self) -> str:
        return self.contest.fixture.home if self.at_home else self.contest.fixture.away

    @property
    def opponent(self) -> str:
        return self.contest.fixture.away if self.at_home else self.contest.fixture.home

    @property
    def has_odds(self) -> bool:
        """An empty board of the opponents is not known yet, and has not been given up."""
        return all(self.theirs) and any(map(any, self.ours))

    @property
    def ends_empty(self) -> bool:
        """Whether a line-up's last board has nobody, and so does not tell the number of boards."""
        return not (self.theirs[-1] or all(ours[-1] for ours in self.ours))

    def team_of(self, side: str) -> str:
        return self.opponent if side == THEIRS else self.team

    def sides(self, number: int) -> tuple[LineUp, LineUp]:
        """The home team's line-up and the guests'."""
        return (
            (self.ours[number], self.theirs) if self.at_home else (self.theirs, self.ours[number])
        )


class Seat(NamedTuple):
    """A place in a plan. `question` asks who the substitute is that was typed for it."""

    side: str
    board: int
    question: questions.Question | None = None


def can_be_planned(contest: OpenContest) -> bool:
    return bool(contest.match and not contest.match.begun)


class ForecastState(param.Parameterized):
    club: Club = param.Parameter()  # type: ignore[assignment]
    question: Question | None = param.Parameter()  # type: ignore[assignment]
    # The same with the `substitutes`, who are in no record until a line-up with them is stored.
    draft: Question | None = param.Parameter()  # type: ignore[assignment]
    substitutes: tuple[Substitute, ...] = param.Parameter(())  # type: ignore[assignment]
    # The one for which the form for a substitute is open.
    seat: Seat | None = param.Parameter()  # type: ignore[assignment]
    page: str = param.String("chances")  # type: ignore[assignment]
    shows_rules: bool = param.Boolean()  # type: ignore[assignment]
    # The team or player whom the user has chosen to hear of.
    chosen: str = param.String()  # type: ignore[assignment]
    # The followed players and the club's members, by their ids in the event.
    mine: tuple[str, ...] = param.Parameter(())  # type: ignore[assignment]
    members: frozenset[str] = param.Parameter(frozenset())  # type: ignore[assignment]
    is_rated: bool = param.Boolean(True)  # type: ignore[assignment]
    kind: EventKind | None = param.Parameter()  # type: ignore[assignment]
    # Whether the event's page asks for the number of rounds, just above the forecast.
    is_asked_for_rounds: bool = param.Boolean()  # type: ignore[assignment]
    refusal: Text | None = param.Parameter()  # type: ignore[assignment]
    # Without any what-if, and with those that are set.
    plain: Forecast | None = param.Parameter()  # type: ignore[assignment]
    shown: Forecast | None = param.Parameter()  # type: ignore[assignment]
    new: Mapping[str, Range] | None = param.Parameter()  # type: ignore[assignment]
    # As of the first runs, so that refining does not change whom the page speaks of.
    favourite: str = param.String()  # type: ignore[assignment]
    refining: bool = param.Boolean()  # type: ignore[assignment]
    fixed: Fixed = param.Parameter({})  # type: ignore[assignment]
    fielded: Fielded = param.Parameter({})  # type: ignore[assignment]
    # Other people's matches that the user has put among the what-ifs.
    added: tuple[Fixture, ...] = param.Parameter(())  # type: ignore[assignment]
    plan: Plan | None = param.Parameter()  # type: ignore[assignment]
    all_rows: bool = param.Boolean()  # type: ignore[assignment]

    @property
    def entrants(self) -> list[str]:
        """The ids of those whom the forecast can speak of."""
        placings, contests = (self.plain.placings, self.plain.contests) if self.plain else ((), ())
        sides = (side for c in contests for side in (c.fixture.home, c.fixture.away))
        return [placing.id for placing in placings] or [*dict.fromkeys(sides)]

    @property
    def focus(self) -> str:
        """The chosen team or player, else the user's or his club's own, else the favourite."""
        if not self.plain:
            return ""
        own, ids = list(self.mine), self.entrants
        if self.plain.is_league:
            teams = self.plain.tournament.teams() if own or self.members else []
            own, ours = (
                [team.name for team in teams if any(p.id in players for p in team.players)]
                for players in (self.mine, self.members)
            )
            own += ours if len(ours) == 1 else []
        return next((id_ for id_ in (self.chosen, *own) if id_ in ids), self.favourite)

    @property
    def own_contests(self) -> dict[int, OpenContest]:
        """The open matches or games of the focus, by their numbers among all."""
        focus, contests = self.focus, self.plain.contests if self.plain else ()
        return {n: c for n, c in enumerate(contests) if focus in (c.fixture.home, c.fixture.away)}

    @property
    def plannable(self) -> dict[int, OpenContest]:
        return {n: contest for n, contest in self.own_contests.items() if can_be_planned(contest)}

    @property
    def pages(self) -> list[str]:
        is_open = self.plain and self.plain.contests
        offered = {"chances": True, "what-if": is_open, "line-up": self.plannable}
        return [page for page, has_content in offered.items() if has_content]

    @property
    def shown_page(self) -> str:
        has_content = self.plan if self.page == "line-up" else self.page in self.pages
        return self.page if has_content else "chances"

    @property
    def is_supposing(self) -> bool:
        return bool(self.fixed or self.fielded)

    @property
    def what_ifs(self) -> dict[Fixture, int]:
        """The pairings on offer, the focus's first. Of those that are alike, one can be fixed."""
        fixtures = [contest.fixture for contest in self.plain.contests] if self.plain else []
        own = [contest.fixture for contest in self.own_contests.values()]
        return {f: fixtures.index(f) for f in (*own, *self.added, *self.fixed, *self.fielded)}

    @property
    def used_line_up(self) -> int | None:
        """Which of the plan's own line-ups the table's chances assume."""
        if not (plan := self.plan):
            return None
        sides = self.fielded.get(plan.contest.fixture)
        return next((n for n in range(len(plan.ours)) if plan.sides(n) == sides), None)
