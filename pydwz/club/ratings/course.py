"""One person's course through the record: his events, his ratings, and what is still missing."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from pydwz import difference
from pydwz.calculator import Entry, OwnGame, own_game
from pydwz.club.figure import Figure
from pydwz.club.person import Person
from pydwz.club.ratings.chain import Chain
from pydwz.club.ratings.rated_event import OPEN_SCALE
from pydwz.club.ratings.steps import RatingState, Step
from pydwz.difference import Difference, Official
from pydwz.dwz import REFORM, Basis, PlayerResult, rules_for, scale_on
from pydwz.dwz.event import lowest_dwz
from pydwz.dwz.records import Shortfall, whole
from pydwz.dwz.rules import HURDLE_GAMES, has_expired
from pydwz.elo import EloPlayer, EloRecord
from pydwz.model import Game, Player, Score, Tournament
from pydwz.text import Text

UNKNOWN = Text(
    "Die DWZ ist nicht bekannt. Trag sie ein oder nimm eine Spielerliste dazu.",
    "The DWZ is not known. Enter it, or add a player list.",
)


def own_games(tournament: Tournament, player: str) -> list[tuple[Game, Player, Score | None]]:
    """His games, each with the opponent and his own score. Byes are none."""
    return [
        (game, tournament.by_id[other], _unplayed(score) if game.unplayed and score else score)
        for game in tournament.games_of.get(player, ())
        for own, other, score in zip(
            (game.white, game.black), (game.black, game.white), game.scores, strict=True
        )
        if own == player and other
    ]


def _unplayed(score: Score) -> Score:
    return Score.FORFEIT_WIN if score.halves else Score.FORFEIT_LOSS


def moves(rated: Iterable[Step]) -> list[int]:
    """What each of these events brought, if it counted and he had a DWZ before it."""
    steps = (step for step in rated if step.games or step.official)
    return [s.after.dwz - s.before.dwz for s in steps if s.after.dwz and s.before.dwz]


@dataclass(frozen=True, eq=False, repr=False)
class Course:
    """`steps` are his events, official figures and the uplift, in order."""

    chain: Chain
    person: Person
    steps: tuple[Step, ...]

    @cached_property
    def events(self) -> dict[str, Step]:
        """The steps of his events, rated or not, by their ids."""
        return {step.event: step for step in self.steps if step.event}

    @cached_property
    def rated(self) -> list[Step]:
        events = self.chain.events
        return [step for step in self.steps if step.event and events[step.event].event.rated]

    @property
    def now(self) -> RatingState:
        """The provisional DWZ, after everything in the record."""
        return self.steps[-1].after if self.steps else RatingState(carried=self.person.carried)

    @property
    def old(self) -> int | None:
        """Before his first rated event."""
        return self.rated[0].before.dwz if self.rated else self.now.dwz

    @property
    def games(self) -> int:
        """Those that counted, or are carried."""
        return sum(step.games for step in self.steps)

    @property
    def change(self) -> int | None:
        """What his events brought. The uplift and games played elsewhere are not in it."""
        each = moves(self.rated)
        return sum(each) if each else None

    @property
    def ages(self) -> tuple[int, int] | None:
        """The two that he may have today, since only his year of birth is known."""
        if not self.person.born:
            return None
        reached = self.chain.today.year - self.person.born
        return max(reached - 1, 0), reached

    @cached_property
    def official(self) -> Figure | None:
        """The last official DWZ that we know of, uplifted if it was his at the uplift."""
        figure = None
        for step in self.steps:
            if step.official and step.official.dwz:
                figure = Figure(step.after.dwz, step.after.index, listed=step.official.listed)
                day = step.day if step.event else step.official.day
                figure = replace(figure, day=day, old_scale=step.official.old_scale)
            elif figure and step.is_uplift and figure.dwz == step.before.dwz:
                figure = Figure(step.after.dwz, step.after.index, day=step.day)
        # A list that lags behind all his events is no step.
        return figure or next((f for f in reversed(self.person.figures) if f.dwz), None)

    @property
    def official_is_old(self) -> bool:
        """Whether his last official DWZ is on another scale than the provisional one."""
        official = self.official
        return bool(official and official.since < REFORM <= self.chain.today and self.now.dwz)

    @cached_property
    def missing(self) -> Shortfall | None:
        """What he still needs for a first DWZ today."""
        now, today = self.now, self.chain.today
        if now.dwz or now.elo or not now.known:
            return None
        scores = [g.score for g in now.carried if not (g.end and has_expired(g.end, today))]
        shortfall = Shortfall.of(len(scores), int(2 * sum(scores)), rules_for(today))
        is_short = shortfall.games or shortfall.half_point or shortfall.dropped_point
        return shortfall if is_short else None

    @property
    def hurdle(self) -> tuple[int, int] | None:
        """The games that he has towards a first DWZ and those it takes, while some are missing."""
        lacking = self.missing.games if self.missing else 0
        return (HURDLE_GAMES - lacking, HURDLE_GAMES) if lacking else None

    @property
    def elo(self) -> EloPlayer | None:
        """The provisional Elo with the facts that decide K, if the record has any of it."""
        return self._wanted(self.chain.elo.track(self.person.id).now)

    def player(self, event: str) -> str:
        """His id in that event."""
        return self.chain.events[event].event.player_of[self.person.id]

    def result(self, event: str) -> PlayerResult | None:
        """With the steps, and in `lines` the opponents by name."""
        evaluation = self.chain.events[event].evaluation
        if evaluation is None:
            return None
        return evaluation.player(self.player(event), with_event_problems=True)

    def elo_result(self, event: str) -> EloRecord:
        return self.chain.events[event].elos[self.player(event)]

    def difference(self, event: str) -> Difference | None:
        """Why the official DWZ of that event is another, if there is one."""
        known, player = self.chain.events[event].event, self.player(event)
        official, result = known.sheets.get(player, Official()), self.result(event)
        if (figure := known.official.get(player)) and figure.dwz:
            official = replace(official, new=figure.dwz, new_index=figure.index)
        if result is None or result.player.dwz_unknown or official == Official():
            return None
        return difference.explain_result(result, self.events[event].day, official)

    def next_entry(self, end: date | None = None) -> Entry:
        """The calculator as he starts a further event that ends on that day, or today."""
        day = end or self.chain.today
        chain = self.chain.as_of(day) if day > self.chain.today else self.chain
        steps = chain.steps(self.person.id)
        # Started from a running event's result, the new one would count that event twice.
        last = {id_ for id_ in self.events if chain.comes_last(chain.events[id_].event)}
        earlier = [step.after for step in steps if step.day <= day and step.event not in last]
        later = (
            step.before for step in steps if step.event and scale_on(step.day) is scale_on(day)
        )
        state = earlier[-1] if earlier else next(later, RatingState(carried=self.person.carried))
        track = chain.elo.track(self.person.id)
        return replace(self._as_entry(state, track.in_force(day, Player("-"))), end=end)

    def entry(self, event: str) -> Entry:
        """The calculator on one of his events. Opponents stand at the DWZ that they counted at."""
        rated, player = self.chain.events[event], self.player(event)
        facts = self.chain.elo.start(rated.event, player)
        entry = self._as_entry(self.events[event].before, facts)
        result = None if rated.event.partial else self.result(event)
        lowest = lowest_dwz(rules_for(rated.end))
        counted = {
            id(line.game): max(whole(line.rating), lowest)
            for line in (result.lines if result else ())
            if line.rating and line.basis not in (Basis.DWZ, Basis.ELO)
        }
        games = []
        for game, opponent, score in own_games(rated.elos.tournament, player):
            is_left_out = opponent.computer or (opponent.dwz_unknown and not entry.elo_only)
            told = OwnGame(counted.get(id(game), opponent.dwz), opponent.elo, score)
            told = OwnGame(score=score) if is_left_out else told
            unpaired = rated.event.partial and own_game(opponent, score).unpaired
            games.append(replace(told, name=opponent.name, unpaired=unpaired))
        return replace(entry, end=None if rated.ends_today else rated.end, games=tuple(games))

    def _as_entry(self, state: RatingState, elo: EloPlayer | None = None) -> Entry:
        elo = elo and self._wanted(elo)
        elo_only = not state.known and elo is not None
        return Entry(
            state.dwz,
            state.index,
            self.person.born,
            None,
            (),
            state.carried,
            elo,
            elo_only,
        )

    def _wanted(self, elo: EloPlayer) -> EloPlayer | None:
        return elo if elo.elo or self.person.elo else None

    @cached_property
    def problems(self) -> tuple[Text, ...]:
        """What was assumed, left out or not rated, each with its event."""
        events: dict[Text, list[Text]] = {}
        for id_ in (step.event or "" for step in self.rated):
            rated, result = self.chain.events[id_], self.result(id_)
            said = [rated.remark(self.player(id_)), OPEN_SCALE if rated.scale_is_open else None]
            if rated.error:
                why = rated.error.text
                said.append(Text(f"Nicht gewertet. {why.de}", f"Not rated. {why.en}"))
            elif result and self.events[id_].before.known:
                outdated = result.shortfall and result.shortfall.text
                said += [problem for problem in result.problems if problem != outdated]
            for text in filter(None, said):
                events.setdefault(text, []).append(rated.event.label)
        problems = [_at(text, labels) for text, labels in events.items()]
        if self.missing:
            problems.append(self.missing.text)
        if not all(step.before.known for step in self.rated):
            problems.append(UNKNOWN)
        return tuple(problems)

    def figures(self) -> dict[str, Any]:
        """`new` and `index` are as after his last rated event; `now` also has what came later."""
        last = self.rated[-1].after if self.rated else self.now
        return {
            "id": self.person.id,
            "name": self.person.name,
            "old": self.old,
            "new": last.dwz,
            "index": last.index,
            "change": self.change,
            "games": self.games,
            "events": len(self.rated),
            "now": self.now.dwz,
            "official": self.official and self.official.dwz,
        }

    def record(self) -> dict[str, Any]:
        """What `pydwz club --json` prints of him."""
        problems = [problem.en for problem in self.problems]
        return self.figures() | {"elo": self.elo and self.elo.elo, "problems": problems}


def _at(text: Text, events: list[Text]) -> Text:
    more = " …" * (len(events) > 3)
    de, en = (", ".join(names) for names in zip(*((e.de, e.en) for e in events[:3]), strict=True))
    return Text(f"{de}{more}: {text.de}", f"{en}{more}: {text.en}")
