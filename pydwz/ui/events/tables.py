"""All that an event's page shows, as the plain data that the macros of tables.html take."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import chain

from pydwz.club import Club, Event, RatedEvent, knockout
from pydwz.club.cup import Bracket, bracket
from pydwz.club.game_tables import GameTable, game_table
from pydwz.club.kind import EventKind
from pydwz.club.owed import Owed, awaits_a_game, owed
from pydwz.club.prizes import Gains, PrizeGroup, PrizeList, best_gains, prize_lists
from pydwz.club.regulations import tie_break_order
from pydwz.club.standings import Standings, standings
from pydwz.club.team_table import TeamTable, team_table
from pydwz.model import EventResult, Game, Plan, Player, System, TieBreak, Tournament
from pydwz.model.player import told_apart
from pydwz.ui.events.rounds import Round, game_keys, rounds_of, tonights_round


@dataclass(frozen=True, eq=False)
class EventTables:
    """Each table is worked out when it is first shown."""

    club: Club
    event: Event
    today: date
    may_name_years: bool = False

    @cached_property
    def rated(self) -> RatedEvent:
        return self.club.ratings(self.today).events[self.event.id]

    @cached_property
    def tournament(self) -> Tournament:
        """With the people's names, and the ratings that they start from.

        In an own list, a nameless opponent is numbered by his game: his id tells a reader nothing.
        """
        told, owner = self.rated.tournament, self.event.owner
        if owner is None:
            return told
        met = dict.fromkeys(g.black if g.white == owner else g.white for g in told.games)
        names = {id_: f"N. N. {number}" for number, id_ in enumerate(met, 1)}
        players = (replace(p, name=p.name or names.get(p.id, "")) for p in told.players)
        return replace(told, players=tuple(players))

    @cached_property
    def players(self) -> dict[str, Player]:
        return {player.id: player for player in self.tournament.players}

    @cached_property
    def names(self) -> dict[str, str]:
        if self.may_name_years:
            return told_apart(self.tournament.players)
        return {id_: player.label for id_, player in self.players.items()}

    @cached_property
    def systems(self) -> list[str]:
        """The ratings that there is a table of, the usual one first."""
        people = [player for player in self.tournament.players if not player.computer]
        if not (self.event.rated and any(player.elo for player in people)):
            return ["DWZ"]
        unknown = sum(player.dwz_unknown for player in people)
        if unknown == len(people):
            return ["Elo"]
        # The record may know a DWZ for a few of those whom a file gives only an Elo.
        return ["Elo", "DWZ"] if 2 * unknown > len(people) else ["DWZ", "Elo"]

    def results(self, system: str) -> EventResult | None:
        """None if the event is not rated, or cannot be."""
        return self.rated.elos if system == "Elo" else self.rated.evaluation

    @cached_property
    def tried(self) -> int:
        return sum(game.tried for game in self.tournament.games)

    @cached_property
    def owed(self) -> Owed:
        return owed(self.tournament)

    @property
    def stated_end(self) -> date | None:
        return self.event.tournament.stated_end

    @property
    def may_go_on(self) -> bool:
        return not self.event.partial and (not self.stated_end or self.event.running(self.today))

    @property
    def can_be_ended(self) -> bool:
        """Whether it runs only for want of a stated end."""
        is_awaited = awaits_a_game(self.tournament)
        return self.event.running(self.today) and not (self.stated_end or is_awaited)

    @property
    def kind(self) -> EventKind:
        return self.owed.kind

    @property
    def regulations(self) -> Plan:
        return self.tournament.plan

    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]:
        return tie_break_order(self.kind, self.regulations)

    @cached_property
    def standings(self) -> Standings:
        return standings(self.tournament)

    @cached_property
    def games(self) -> GameTable:
        return game_table(self.standings)

    @cached_property
    def teams(self) -> TeamTable:
        return team_table(self.tournament)

    @cached_property
    def bracket(self) -> Bracket | None:
        return bracket(self.tournament) if self.kind.system is System.CUP else None

    @property
    def is_swiss(self) -> bool:
        """Whether it is one that pydwz can pair: of individuals, with all their games."""
        return self.kind.system is System.SWISS and not (self.kind.teams or self.event.partial)

    def side_name(self, side: str) -> str:
        """Of a player, or in a team event of a team."""
        return side if self.kind.teams else self.names.get(side, side)

    @cached_property
    def rounds(self) -> dict[int, Round]:
        return rounds_of(self.tournament, self.teams.matches if self.kind.teams else ())

    @cached_property
    def tonight(self) -> int:
        return tonights_round(self.rounds, self.owed.current_round, self.today)

    @property
    def overturned(self) -> list[knockout.Tie]:
        """In a cup paired here, the ties whose loser plays on, as after a late correction."""
        if self.event.source or not self.bracket:
            return []
        if self.kind.teams:
            met = knockout.of_matches(match for match in self.teams.matches if not match.tried)
        else:
            met = knockout.of_games(game for game in self.tournament.games if not game.tried)
        ties = knockout.ties(met)
        last = knockout.last_rounds(ties)
        return [tie for tie in ties if tie.loser and last.get(tie.loser, 0) > tie.round]

    def is_turned(self, game: Game) -> bool:
        """Whether its row names Black first, as a match does where the home player has Black."""
        matches = self.teams.matches if self.kind.teams else ()
        return any(b.game is game and b.home != game.white for m in matches for b in m.boards)

    def short_name(self, player: str) -> str:
        """His family name, unless somebody else here has it too."""
        family = self.names[player].partition(", ")[0]
        bearers = sum(name.partition(", ")[0] == family for name in self.names.values())
        return family if bearers == 1 else self.names[player]

    def bye(self, round_: Round) -> str | None:
        """The one player or team whom this round of a round robin leaves out."""
        if self.kind.teams:
            names = {row.team: row.team for row in self.teams.rows}
            pairs = [(match.fixture.home, match.fixture.away) for match in round_.matches]
        else:
            names, pairs = self.names, [(g.white or "", g.black or "") for g in round_.games]
        idle = names.keys() - chain(*pairs)
        is_bye = self.kind.system is System.ROUND_ROBIN and round_.number and len(idle) == 1
        return names[idle.pop()] if is_bye else None

    def round_to_fill(self, shown: Round | None) -> int:
        """The round of a game or a match that is added. A bye belongs to the one just entered."""
        if shown is None:
            return 1
        paired = {side for game in shown.games for side in (game.white, game.black)}
        idle = len({*self.owed.entrants} - paired) if not self.kind.teams else 0
        has_room = idle > (self.kind.system is not System.SWISS)
        stays = shown.is_open or has_room or shown.number != self.owed.last_round
        return shown.number and shown.number + (not stays)

    def open_games(self, player: str) -> list[Game]:
        games = (game for game in self.tournament.games if player in (game.white, game.black))
        return [game for game in games if game.is_open]

    @cached_property
    def _keys(self) -> dict[int, str]:
        return {}

    def key(self, game: Game) -> str:
        """Round by round, since keying all games would slow each tap in a large event."""
        if id(game) not in self._keys:
            of_round = game_keys(g for g in self.tournament.games if g.round == game.round)
            self._keys.update({id(each): key for key, each in of_round.items()})
        return self._keys[id(game)]

    @cached_property
    def prizes(self) -> list[PrizeList]:
        one_each = bool(self.event.settings.get("one_prize_each"))
        groups = [PrizeGroup.from_record(each) for each in self.event.settings.get("prizes", ())]
        return prize_lists(self.standings, groups, self.rated.end.year, one_each)

    @cached_property
    def gains(self) -> Gains:
        return best_gains(self.rated.evaluation) if self.rated.evaluation else Gains(())
