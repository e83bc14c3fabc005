"""An event's round, table and ratings as cards to share, with the figures of its screens."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from pydwz.club.cup import Bracket
from pydwz.club.matches import Match
from pydwz.model import Game, Score, TieBreak
from pydwz.text import Language, refusal
from pydwz.ui.events.rating_list import RatingRow, assumptions, ordered, rating_rows
from pydwz.ui.events.rounds import Round
from pydwz.ui.events.tables import EventTables
from pydwz.ui.publish.privacy import PublicNames, left_out, public_names
from pydwz.ui.share.content import Card, Pairing, Row

# Further tie-breaks would leave no room for the names.
TIE_BREAKS = 2


@dataclass(frozen=True, eq=False)
class Cards:
    tables: EventTables
    say: Language

    @cached_property
    def names(self) -> PublicNames:
        club = self.tables.club
        return public_names(club, left_out(club), self.tables.event)

    def _card(self, subtitle: str, *remarks: str) -> Card:
        say, tables = self.say, self.tables
        tried = say("Mit ausprobierten Ergebnissen", "With results that are only tried out")
        return Card(
            say.text(self.names.title),
            f"{subtitle} · {tried}" if tables.tried else subtitle,
            remarks=[*filter(None, remarks)],
        )

    def _name(self, player: str | None, nobody: str = "") -> str:
        return self.names.players[player] if player else nobody

    def _points(self, value: float) -> str:
        return "−" * (value < 0) + self.say.points(round(abs(2 * value)))

    def _penalty(self, value: float, unit: str) -> str:
        return f"{'+' * (value < 0)}{self._points(-value)} {unit}" if value else ""

    def _as_of(self) -> str:
        return f"{self.say('Stand', 'as of')} {self.say.date(self.tables.today)}"

    def round(self, number: int) -> Card:
        say, shown = self.say, self.tables.rounds.get(number)
        if not shown:
            raise refusal(
                "Diese Runde hat noch keine Paarungen.", "This round has no pairings yet."
            )
        title = say.text(shown.title) if number else say("Partien", "Games")
        rows = [line for match in shown.matches for line in self._match(match)]
        rows += [self._board(game, place, shown) for place, game in enumerate(shown.games, 1)]
        if (idle := self._idle(shown)) and all(match.fixture.away for match in shown.matches):
            rows.append(Pairing(idle, "", say("spielfrei", "bye"), is_match=bool(shown.matches)))
        day = f" · {say.date(shown.day)}" if shown.day else ""
        return replace(self._card(title + day), rows=rows)

    def _idle(self, shown: Round) -> str:
        tables = self.tables
        if not (idle := tables.bye(shown)):
            return ""
        if tables.kind.teams:
            return self.names.team(idle)
        paired = {side for game in shown.games for side in (game.white, game.black)}
        return self._name(next(id_ for id_ in tables.players if id_ not in paired))

    def _board(self, game: Game, place: int, shown: Round) -> Pairing:
        say, row = self.say, self._game(game, (game.white, game.black), game.scores)
        if not (game.white and game.black):
            return row
        if self.tables.bracket and (game.leg or 1) > 1 and not game.tried:
            is_game = game.played or not game.result
            further = say("Wiederholung", "replay") if is_game else say("Entscheid", "decider")
            return row._replace(note=further)
        if game.is_open and game.date and game.date != shown.day and not game.tried:
            row = row._replace(note=f"{say('am', 'on')} {say.date(game.date)}")
        return row._replace(lead=f"{game.board or place}.")

    def _match(self, match: Match) -> Iterator[Pairing]:
        say, fixture = self.say, match.fixture
        score = " : ".join(map(self._points, match.points)) if match.begun else ""
        if match.only_advances:
            score = ("+ : −" if match.points[0] else "− : +") if fixture.away else ""
        teams = map(self.names.team, (fixture.home, fixture.away or say("spielfrei", "bye")))
        yield Pairing(next(teams), score, next(teams), is_match=True)
        for board in match.boards:
            game, scores = board.game, (board.home_score, board.away_score)
            nobody = say("unbesetzt", "empty") if game.result else say("noch offen", "not named")
            row = self._game(game, (board.home, board.away), scores, nobody)
            yield row._replace(lead=f"{board.number}.")

    def _game(
        self,
        game: Game,
        sides: tuple[str | None, str | None],
        scores: tuple[Score | None, ...],
        nobody: str = "",
    ) -> Pairing:
        say = self.say
        if not nobody and game.is_absence:
            return Pairing(self._name(sides[0] or sides[1]), "", say("fehlt", "absent"))
        if not (nobody or all(sides)):
            score = scores[0 if sides[0] else 1]
            bye = say("Freilos", "bye") if self.tables.bracket else say("spielfrei", "bye")
            earned = "" if self.tables.bracket or not score else score.value.replace("-", "−")
            return Pairing(self._name(sides[0] or sides[1]), earned, bye)
        first, second = (self._name(side, nobody) for side in sides)
        if not (scores[0] and scores[1]):
            return Pairing(first, "", second)
        result = f"{scores[0].value} : {scores[1].value}".replace("-", "−")
        lead = scores[0].halves - scores[1].halves
        note = say("ohne Zug", "no move") if game.under_one_move else say("kampflos", "unplayed")
        note = say("Versuch", "tried") if game.tried else "" if game.played else note
        return Pairing(first, result, second, note=note, winner=int(lead < 0) if lead else None)

    def table(self) -> Card:
        say, tables = self.say, self.tables
        if not (tables.teams.rows if tables.kind.teams else tables.standings.rows):
            raise refusal("Es gibt noch keine Tabelle.", "There is no table yet.")
        is_open = tables.owed.open or (tables.bracket and not tables.bracket.champion)
        is_final = not (is_open or tables.event.running(tables.today))
        title = say("Endstand", "Final standings") if is_final else say("Tabelle", "Standings")
        card = self._card(title if is_final else f"{title} · {self._as_of()}")
        if tables.bracket:
            return self._cup(card, tables.bracket)
        return self._teams(card) if tables.kind.teams else self._players(card)

    def _cup(self, card: Card, bracket: Bracket) -> Card:
        """In a cup the places go by how far each came, and points would only puzzle."""
        say = self.say
        ties = (tie for ties in bracket.rounds.values() for tie in ties)
        rounds = self.tables.rounds
        reached = {
            side: rounds[tie.round].stage for tie in ties for side in (tie.first, tie.second)
        }

        def fate(player: str) -> str:
            if player == bracket.champion:
                return say("Pokalsieg", "winner")
            if player in bracket.remaining:
                return say("noch dabei", "still in")
            return f"{say('bis Runde', 'to round')} {reached[player]}" if player in reached else "–"

        if self.tables.kind.teams:
            places = [(r.team, self.names.team(r.team), r.place) for r in self.tables.teams.rows]
        else:
            table = self.tables.standings.rows
            places = [(r.player.id, self._name(r.player.id), r.place) for r in table]
        rows = [Row(name, [fate(side)], _place(place)) for side, name, place in places]
        return replace(card, rows=rows, main=-1)

    def _players(self, card: Card) -> Card:
        say, table = self.say, self.tables.standings
        shown = table.tie_breaks[:TIE_BREAKS]
        rows = []
        for row in table.rows:
            points, breaks = self._points(row.points), self._tie_breaks(shown, row.figures)
            games = say("Partie", "game") if row.played == 1 else say("Partien", "games")
            rows.append(
                Row(
                    self._name(row.player.id),
                    [str(row.played), points, *breaks],
                    _place(row.place),
                    self._penalty(row.penalty, say("Pkt.", "pts")),
                    words=f"{points} ({row.played} {games})",
                )
            )
        columns = [say("Partien", "Games"), say("Punkte", "Points")]
        return self._with_table(card, columns, shown, rows)

    def _teams(self, card: Card) -> Card:
        say, table = self.say, self.tables.teams
        others = [n for n, each in enumerate(table.tie_breaks) if each != "GP"][: TIE_BREAKS - 1]
        shown, boards = tuple(table.tie_breaks[n] for n in others), say("BP", "GP")
        rows = []
        for row in table.rows:
            points = self._points(row.match_points), self._points(row.board_points)
            breaks = self._tie_breaks(shown, tuple(row.figures[n] for n in others))
            rows.append(
                Row(
                    self.names.team(row.team),
                    [str(row.wins + row.draws + row.losses), *points, *breaks],
                    _place(row.place),
                    " ".join(map(self._penalty, row.penalty, ("MP", boards))).strip(),
                    words=f"{points[0]} MP, {points[1]} {boards}",
                )
            )
        legend = say(
            "MP: Mannschaftspunkte · BP: Brettpunkte", "MP: match points · GP: game points"
        )
        columns = [say("Kämpfe", "Matches"), "MP", boards]
        return self._with_table(replace(card, legend=legend), columns, shown, rows)

    def _tie_breaks(
        self, shown: tuple[TieBreak, ...], values: tuple[float | None, ...]
    ) -> list[str]:
        return [
            "–" if value is None else self.say.number(value, each.decimals)
            for each, value in zip(shown, values, strict=False)
        ]

    def _with_table(
        self, card: Card, columns: list[str], tie_breaks: tuple[TieBreak, ...], rows: list[Row]
    ) -> Card:
        words = {self.say.text(each.heading): self.say.text(each.label) for each in tie_breaks}
        legend = [
            card.legend,
            *(f"{short}: {long}" for short, long in words.items() if short != long),
        ]
        return replace(
            card,
            columns=[*columns, *words],
            main=1,
            rows=rows,
            legend=" · ".join(filter(None, legend)),
        )

    def ratings(self, system: str = "") -> Card:
        """The highest first. As on the published page, whoever is left out has no line."""
        say, tables = self.say, self.tables
        system = system if system in tables.systems else tables.systems[0]
        if tables.results(system) is None:
            raise tables.rated.error or refusal(
                "Dieses Turnier wird nicht gewertet.", "This event is not rated."
            )
        owner = tables.event.owner
        ids = [i for i in tables.players if owner in (None, i) and i not in self.names.hidden]
        rows = rating_rows(tables, system, ordered(tables, system, ids, "new", descending=True))
        card = self._card(
            f"{say('Vorläufige', 'Provisional')} {system} · {self._as_of()}",
            say(
                "Verbindlich ist nur die offizielle Auswertung.", "Only the official figure binds."
            ),
            say("Fehlende Angaben sind angenommen.", "Missing details are assumed.")
            * bool(assumptions(tables, system)),
        )
        columns = [say("alt", "old"), say("neu", "new")]
        return replace(
            card, columns=columns, main=1, rows=[self._rating(row, system) for row in rows]
        )

    def _rating(self, row: RatingRow, system: str) -> Row:
        result = row.result
        old = str(row.old or ("?" if row.player.dwz_unknown and system == "DWZ" else "–"))
        new = str((result and result.new) or "–")
        return Row(
            self._name(row.player.id),
            [old, new],
            note=", ".join(map(self.say.text, result.marks)) if result else "",
            change=result.change if result and result.counted else None,
            words=f"{old} → {new}" if row.old and old != new else new,
        )


def _place(place: int | None) -> str:
    return f"{place}." if place else "–"
