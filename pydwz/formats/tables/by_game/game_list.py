"""The games and matches of one event, as its tables tell them row by row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from pydwz.formats.reading import Kind, Reading, check_games
from pydwz.formats.roster import Roster
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.table import Line, Title
from pydwz.model import Fixture, Game, Player
from pydwz.notation.account import Reason, ask, key_for
from pydwz.notation.captions import are_clubs, team_and_average
from pydwz.notation.names import is_bye, team_key
from pydwz.text import ENGLISH, GERMAN, InputError, Text, refusal

ONCE_OR_EACH = {
    "once": Text("Es ist dieselbe Partie", "It is the same game"),
    "each": Text("Es sind verschiedene Partien", "They are different games"),
}
_TWICE = Text(
    "Die beiden haben in dieser Runde schon eine Partie. Beide zählen; bitte prüfe das.",
    "The two have a game in this round already. Both count; please check.",
)


class GameList:
    """A game is its players, round, date and leg. Told twice, it counts once."""

    def __init__(self, title: Title, account: Account) -> None:
        self.title, self.account = title, account
        self.roster = Roster(account.answers, id_prefix="p")
        # The player that some cells tell of, since they come again in every round.
        self.told: dict[tuple[str, ...], Player] = {}
        self.rating_label = ""
        self.games: list[Game] = []
        self.rows: list[Line] = []
        self.meetings: dict[object, list[int]] = defaultdict(list)
        self.fixtures: dict[Fixture, None] = {}
        self.scores: dict[Fixture, tuple[tuple[float, float], Line]] = {}
        self.team_names: dict[str, str] = {}
        self.averages: dict[str, list[int]] = defaultdict(list)
        self.doubtful: list[int] = []
        # The places of two games that one pair has in one round.
        self.meeting_twice: list[tuple[int, int]] = []

    def add(self, game: Game, row: Line, when: str = "", is_mirrored: bool = False) -> None:
        """`when` is the row's own words for its round and date, which may be no numbers.

        `is_mirrored` says that the table may tell each game from both sides.
        """
        pair = frozenset((game.white, game.black))
        earlier = self.meetings[pair, game.round, game.date, game.leg, when]
        is_placed = bool(game.round or game.leg or (game.board and game.white_team))
        for at in earlier[-4:]:
            known = self.games[at]
            is_same_way = known.white == game.white
            is_same_board = game.white_team and game.round and known.board == game.board
            if not (is_same_way or is_same_board or (is_mirrored and game.colours_unknown)):
                continue
            result = game.result if is_same_way or not game.result else game.result[::-1]
            if not is_placed:
                if known.result == result and known.board == game.board:
                    self.doubtful.append(len(self.games))
                    break
            elif known.result == result or None in (known.result, result):
                self.games[at] = replace(known, result=known.result or result)
                if is_mirrored:
                    self.account.note(row, Reason.REPEAT)
                else:
                    self.account.repeat(row, self.rows[at])
                return
            elif known.board == game.board or not game.white_team:
                place = self.rows[at].place
                raise refusal(
                    f"Dieselbe Partie endet in {place.de} {known.result}, hier {result}.",
                    f"The same game ends {known.result} in {place.en} and {result} here.",
                )
        if earlier and game.round and not game.leg:
            self.games[earlier[0]] = replace(self.games[earlier[0]], leg=1)
            game = replace(game, leg=len(earlier) + 1)
            self.meeting_twice += [(earlier[0], len(self.games))] * all(pair)
        earlier.append(len(self.games))
        self.games.append(game)
        self.rows.append(row)
        check_games(len(self.games))

    def team(self, name: str) -> str:
        """A team's name as it was first spelled."""
        name = team_and_average(name)[0]
        return self.team_names.setdefault(team_key(name), name)

    def are_teams(self, *names: str) -> bool:
        """Whether these are known as teams, or are named like clubs."""
        real = [team_and_average(name)[0] for name in names if not is_bye(name)]
        return are_clubs(*real) or (
            bool(real) and all(team_key(n) in self.team_names for n in real)
        )

    def add_average(self, team: str, average: int | None) -> None:
        """That of its line-up in one match."""
        if average and not is_bye(team):
            self.averages[self.team(team)].append(average)

    def add_match(self, fixture: Fixture, score: tuple[float, float] | None, row: Line) -> None:
        self.fixtures[fixture] = None
        if score:
            self.scores[fixture] = score, row

    def reading(self, ranked: Mapping[str, int]) -> Reading:
        """`ranked` are the averages in a league's table, by `team_key`. Its matches' go first."""
        self._doubt_second_meetings()
        players = self.roster.players()
        event = self.title.event(players, self.games, self.rating_label, self.fixtures)
        if self.doubtful and self._counts_once():
            repeats = set(self.doubtful)
            games = tuple(game for at, game in enumerate(self.games) if at not in repeats)
            event = replace(event, games=games)
            for at in self.doubtful:
                self.account.note(self.rows[at], Reason.REPEAT)
        for fixture, boards in event.boards().items() if self.scores else ():
            if fixture in self.scores and any(game.result for game in boards):
                self._check_score(fixture, boards)
        event = replace(event, fixtures=tuple(map(self._scored, event.fixtures)))
        averages = {name: ranked.get(key) for key, name in self.team_names.items()}
        averages |= {team: round(sum(own) / len(own)) for team, own in self.averages.items()}
        if stated := {team: average for team, average in averages.items() if average}:
            event = replace(event, plan=replace(event.plan, averages=stated))
        problems, set_aside = self.account.close()
        return Reading(event, (*problems, *self.roster.problems()), Kind.PAIRINGS, set_aside)

    def _scored(self, fixture: Fixture) -> Fixture:
        if fixture not in self.scores:
            return fixture
        (home, away), row = self.scores[fixture]
        try:
            return replace(fixture, score=(round(2 * home), round(2 * away)))
        except InputError as error:
            raise row.error(error.text) from None

    def _doubt_second_meetings(self) -> None:
        """A row may have been typed again from the other side, unless most pairs meet twice."""
        if len(self.meeting_twice) > max(1, len(self.games) // 4):
            return
        for first, second in self.meeting_twice:
            known, game = self.games[first], self.games[second]
            if game.result and known.result == game.result[::-1] and not game.white_team:
                self.doubtful.append(second)
            else:
                self.account.remark(self.rows[second], _TWICE)

    def _counts_once(self) -> bool:
        rows = [self.rows[at] for at in self.doubtful]
        cause = Text(
            "Diese Partie steht schon weiter oben, und keine Runde unterscheidet die beiden.",
            "This game stands further up already, and no round tells the two apart.",
        )
        key = key_for("repeats", *(row.text for row in rows))
        return ask(self.account.answers, key, rows[0].error(cause).text, ONCE_OR_EACH) == "once"

    def _check_score(self, fixture: Fixture, games: list[Game]) -> None:
        printed, row = self.scores[fixture]
        points = dict.fromkeys((fixture.home, fixture.away), 0.0)
        for game in games:
            for team, score in zip((game.white_team, game.black_team), game.scores, strict=True):
                points[team] += score.halves / 2 if score else 0
        read = points[fixture.home], points[fixture.away]
        if read != printed:
            de, en = (
                [":".join(say.number(value, 1) for value in pair) for pair in (printed, read)]
                for say in (GERMAN, ENGLISH)
            )
            cause = Text(
                f"Der Kampf endet {de[0]}, die gelesenen Bretter ergeben aber {de[1]}.",
                f"The match ends {en[0]}, but the boards that were read give {en[1]}.",
            )
            self.account.remark(row, cause)
