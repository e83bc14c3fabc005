"""An event in its place in the chain, and what to say of the ratings that it starts from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Protocol

from pydwz import dwz, elo
from pydwz.club.event import Event
from pydwz.club.person import DETAILS, Person
from pydwz.club.ratings.batch import Entrants, prepared
from pydwz.club.ratings.elo_chain import EloChain
from pydwz.club.ratings.scales import Finding, Ground, entered
from pydwz.club.ratings.steps import Origin, RatingState
from pydwz.matching.membership import MEMBERSHIP, is_other_membership
from pydwz.model import Player, Tournament
from pydwz.text import InputError, Text

OPEN_SCALE = Text(
    "Ob die DWZ im Turnier von vor der Anhebung vom 8. Juni 2026 sind, ist offen. Gerechnet ist, "
    "als wären sie schon angehoben.",
    "Whether the event's DWZ are from before the uplift of 8 June 2026 is open. They are taken as "
    "uplifted already.",
)


class Surroundings(Protocol):
    """What an event needs of its chain."""

    @property
    def people(self) -> Mapping[str, Person]: ...
    @property
    def elo(self) -> EloChain: ...


@dataclass(frozen=True, eq=False, repr=False)
class RatedEvent:
    """An event in its place in the chain. The steps are worked out when first asked for."""

    chain: Surroundings
    event: Event
    entrants: Entrants
    origins: Sequence[Origin]
    finding: Finding
    error: InputError | None = None

    @property
    def end(self) -> date:
        return self.entrants.end

    @property
    def ends_today(self) -> bool:
        """Whether that is only assumed."""
        return self.event.tournament.end != self.end

    @cached_property
    def tournament(self) -> Tournament:
        """With the people's names, and the DWZ, index and carried games that they start from."""
        people, links = self.chain.people, self.event.people
        players = self.event.tournament.players
        names = [people[links[p.id]].name if p.id in links else p.name for p in players]
        return prepared(self.event, self.entrants, names)

    @cached_property
    def evaluation(self) -> dwz.Evaluation | None:
        """None if the event is not rated, or has an `error`."""
        if self.error or not self.event.rated:
            return None
        return dwz.evaluate(self.tournament, today=self.end)

    @cached_property
    def elos(self) -> elo.EloEvaluation:
        """From the list in force at its start. It goes on only if the event is `elo_rated`."""
        return self.chain.elo.evaluation(self.event)

    @cached_property
    def origin(self) -> dict[str, Origin]:
        """Where each player's DWZ was taken."""
        return dict(zip(self.event.players, self.origins, strict=True))

    def remark(self, player: str) -> Text | None:
        """What to say of a start that the user may not expect."""
        told, start = self.event.players[player].dwz, self._starts[player].dwz
        origin = self.origin[player]
        if origin is Origin.ELSEWHERE:
            return Text(
                f"Start mit DWZ {start} aus dem Turnier: Dazwischen wurde wohl anderswo gespielt.",
                f"Starts from the event's DWZ {start}: there seem to be games played elsewhere.",
            )
        if origin is Origin.LATER:
            return Text(
                "Die Start-DWZ ist eine spätere Angabe und kann damals eine andere gewesen sein.",
                "The starting DWZ was told later, and may have been another then.",
            )
        if told and self._told[player].dwz != start:
            why = origin.value
            return Text(
                f"Das Turnier nennt DWZ {told}; gerechnet ist mit {start} ({why.de}).",
                f"The event gives DWZ {told}; {start} is used ({why.en}).",
            )
        index, ours = self._told[player].index, self._starts[player].index
        if self.event.partial and index and index != ours:
            return Text(
                f"Eingetragen ist Index {index}; gerechnet ist mit {ours} ({origin.value.de}).",
                f"The index was entered as {index}; {ours} is used ({origin.value.en}).",
            )
        return None

    @property
    def scale_is_open(self) -> bool:
        return self.finding.ground is Ground.OPEN

    @cached_property
    def _told(self) -> dict[str, Player]:
        """The players as the event has them, on the scale of its end."""
        rows = entered(self.event, self.finding.scale, dwz.scale_on(self.end))[0]
        return {player.id: player for player, _ in rows}

    @cached_property
    def _starts(self) -> dict[str, RatingState]:
        return dict(zip(self.event.players, self.entrants.states, strict=True))

    def with_details(self) -> Tournament:
        """With all that the record knows of its people, ids included."""
        people = {player: self.chain.people[id_] for player, id_ in self.event.people.items()}
        players = tuple(
            _detailed(player, people[player.id]) if player.id in people else player
            for player in self.tournament.players
        )
        return replace(self.tournament, players=players)

    def record(self) -> dict[str, Any]:
        event, tournament = self.event, self.event.tournament
        problems = [self.error.text] if self.error else []
        problems += [OPEN_SCALE] * self.scale_is_open
        if event.rated and self.ends_today:
            problems.append(Text("Kein Turnierende: heute angenommen.", "No end: today assumed."))
        return {
            "id": event.id,
            "name": tournament.name,
            "start": tournament.start and tournament.start.isoformat(),
            "end": self.end.isoformat(),
            "rated": event.rated,
            "partial": event.partial,
            "players": len(tournament.players),
            "played": sum(game.played for game in tournament.games),
            "problems": [problem.en for problem in (*problems, *event.notes)],
        }


def _detailed(player: Player, person: Person) -> Player:
    """He stays with the club that he played for."""
    own = MEMBERSHIP if is_other_membership(person, player) else ()
    return replace(player, **{d: v for d in DETAILS if d not in own and (v := getattr(person, d))})
