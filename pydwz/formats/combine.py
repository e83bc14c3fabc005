"""Several files or tables of one event become one tournament."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from pydwz.formats.directory import Directory
from pydwz.formats.identity import Matches, Schedule, match_within_event
from pydwz.formats.ledger import Ledger
from pydwz.formats.matches import with_teams_spelled
from pydwz.formats.namesakes import (
    KEPT_APART,
    Passage,
    Remarks,
    merged,
    ratings_differ,
    whose_rating,
)
from pydwz.formats.reading import Import, Kind, PortalFigures, Reading, check_players
from pydwz.model import Fixture, Game, Player
from pydwz.notation.account import Answers, Reason, SetAside
from pydwz.notation.titles import without_group
from pydwz.notation.values import shortened
from pydwz.text import Text, refusal

_RENAMED = Text(
    "Über Partien oder Startnummer zugeordnet, obwohl Name oder Angaben abweichen",
    "Matched by games or start number although the name or the details differ",
)
_APART = Text(
    "Mehrere Tabellen ohne gemeinsame Spieler werden nebeneinander gewertet.",
    "Several tables with no player in common are rated side by side.",
)
_EARLIER = Text("einer früheren Tabelle", "an earlier table")
_AS_ONE = Text(
    "Zwei Tabellen haben gemeinsame Spieler, aber andere Partien, und werden als ein Turnier "
    "gewertet. Sind es zwei Turniere, werte jedes für sich.",
    "Two tables share players but have other games, and are rated as one event. "
    "If they are two events, rate each on its own.",
)


class Overlap(NamedTuple):
    """What a reading shares with an event: players, and games that agree or contradict."""

    matches: Matches
    agreed: int
    contradicted: int


def in_order(readings: Iterable[Reading]) -> list[Reading]:
    """The fuller first; pairings that have no result yet come last."""
    return sorted(
        readings,
        key=lambda r: (
            r.kind,
            r.kind is Kind.PAIRINGS and not any(g.result for g in r.tournament.games),
        ),
    )


def combine(readings: Iterable[Reading]) -> Import:
    """All the readings as one event, whatever their titles say."""
    first, *others = in_order(readings)
    if others and any(reading.kind is Kind.CARD for reading in (first, *others)):
        raise refusal(
            "Die Karte eines Spielers lässt sich nicht mit weiteren Tabellen verbinden. "
            "Nimm sie allein, oder nimm die Fortschrittstabelle des Turniers.",
            "One player's card cannot be combined with other tables. "
            "Use it alone, or use the event's progress table.",
        )
    if not others:
        return alone(first)
    event = Combination(first)
    for reading in others:
        event.add(reading)
    return event.finished()


def alone(reading: Reading) -> Import:
    event = reading.tournament
    card = event.players[0].id if reading.kind is Kind.CARD else None
    return Import(event, reading.problems, (), card, reading.set_aside, reading.printed)


class Combination:
    """An event while readings are added to it. The first one's players keep their ids.

    With `answers`, lists of games are asked about namesakes as the rows of one list are.
    """

    def __init__(self, first: Reading, answers: Answers | None = None) -> None:
        self._answers = answers
        self._teams: dict[str, str] = {}
        self.readings: list[Reading] = []
        self._known = Directory(one_event=True)
        self._schedule = Schedule()
        self._ledger = Ledger(lambda id_: self._known.people[id_].label)
        self._remarks = Remarks()
        self._problems: list[Text] = []
        self._set_aside: list[SetAside] = []
        self._printed: dict[str, PortalFigures] = {}
        # The players of each table that has games. A league's matches need share none.
        self._fields: list[set[str]] = []
        self._spare_ids = (str(n) for n in count(1) if str(n) not in self._known.people)
        self.add(first, Matches())

    def overlap(self, reading: Reading) -> Overlap:
        reading = self._in_our_spelling(reading)
        matches = self._matches(reading)
        games = _renumbered(reading, matches.sure)
        return Overlap(matches, *self._ledger.compare(games, reading.kind is Kind.PAIRINGS))

    def add(self, reading: Reading, matches: Matches | None = None) -> None:
        reading = self._in_our_spelling(reading)
        matches = matches or self._matches(reading)
        ids = {p.id: self._enrol(p, matches, reading) for p in reading.tournament.players}
        check_players(len(self._known.people))
        games = _renumbered(reading, ids)
        if games and not any(game.white_team for game in games):
            self._fields.append(set(ids.values()))
        repeats = self._ledger.add(games, reading.kind is Kind.PAIRINGS)
        repeated = set(map(id, repeats))
        for game in games:
            if id(game) not in repeated:
                self._schedule.add(game)
        if matches.sure and self._may_be_another(reading, len(repeats)):
            self._problems.append(_AS_ONE)
        self.readings.append(reading)
        self._problems += reading.problems
        self._set_aside += reading.set_aside
        self._printed = {
            ids[id_]: p for id_, p in reading.printed.items() if id_ in ids
        } | self._printed
        if repeats:
            self._report(reading, repeats)

    def finished(self) -> Import:
        if len(self.readings) == 1:
            return alone(self.readings[0])
        parts = [reading.tournament for reading in self.readings]
        texts = {
            name: next(filter(None, (getattr(part, name) for part in parts)), "")
            for name in ("name", "rating_label", "time_control", "pace")
        }
        if len({part.name for part in parts if part.games}) > 1:
            texts["name"] = without_group(texts["name"])
        tables = Counter(id_ for field in self._fields for id_ in field)
        is_apart = len(self._fields) > 1 and any(
            all(tables[id_] == 1 for id_ in field) for field in self._fields
        )
        games = self._ledger.games()
        event = replace(
            parts[0],
            players=tuple(self._known.people.values()),
            games=games,
            start=min(filter(None, (part.start for part in parts)), default=None),
            end=max(filter(None, (part.end for part in parts)), default=None),
            fixtures=_fixtures((f for part in parts for f in part.fixtures), games),
            **texts,  # type: ignore[arg-type]
        )
        problems = dict.fromkeys(
            (*self._problems, *self._ledger.problems, *self._remarks(), *[_APART] * is_apart)
        )
        return Import(event, tuple(problems), (), None, tuple(self._set_aside), self._printed)

    def _in_our_spelling(self, reading: Reading) -> Reading:
        return replace(reading, tournament=with_teams_spelled(reading.tournament, self._teams))

    def _may_be_another(self, reading: Reading, repeats: int) -> bool:
        """Whether a whole table is no version of an earlier one, and no title or leg joins them."""
        own = reading.tournament
        if reading.kind is not Kind.EVENT or any(game.leg for game in own.games):
            return False
        earlier = [part.tournament for part in self.readings]
        if own.name and any(own.name == part.name for part in earlier):
            return False
        most = max(sum(game.played for game in part.games) for part in earlier)
        return repeats < min(most, sum(game.played for game in own.games))

    def _matches(self, reading: Reading) -> Matches:
        """Nobody plays twice in a round: with another rating, he is a namesake."""
        matches = match_within_event(reading.tournament, self._known, self._schedule)
        suspects = {
            matches.sure[player.id]: player.id
            for player in reading.tournament.players
            if player.id in matches.sure
            and ratings_differ(player, self._known.people[matches.sure[player.id]])
            and not (player.dsb_id or player.fide_id)
        }
        if suspects and reading.kind is Kind.PAIRINGS:
            for game in _renumbered(reading, matches.sure):
                for side in suspects.keys() & {game.white, game.black}:
                    if game.result and any(
                        rival.game.result and not rival.game.tried
                        for rival in self._ledger.rivals(game, True, side)
                    ):
                        theirs = suspects.pop(side)
                        matches.doubtful[theirs] = (matches.sure.pop(theirs),)
        return matches

    def _whose_rating(self, known: Player, player: Player, reading: Reading) -> str:
        """A fuller table has the better rating, so only lists of games are in doubt."""
        if self._answers is None or self.readings[0].kind is not Kind.PAIRINGS:
            return "first"
        file = Passage(Text(reading.source, reading.source))
        return whose_rating(known, player, self._answers, file, _EARLIER)

    def _enrol(self, player: Player, matches: Matches, reading: Reading) -> str:
        id_ = matches.sure.get(player.id)
        choice = id_ and self._whose_rating(self._known.people[id_], player, reading)
        if id_ and choice != "two":
            known = self._known.people[id_]
            pair = (known, player) if choice == "first" else (replace(player, id=id_), known)
            self._known.add(merged(*pair, self._remarks if choice == "first" else Remarks()))
            if player.id in matches.by_games:
                self._remarks.add(_RENAMED, self._known.people[id_])
            return id_
        if player.id in matches.tied:
            raise refusal(
                f"„{player.label}“ passt zu mehreren Spielern. Nimm Tabellen mit Startnummern.",
                f'"{player.label}" fits several players. Use tables with start numbers.',
            )
        is_doubtful = player.id in matches.doubtful
        if player.id in self._known.people:
            player = replace(player, id=next(self._spare_ids))
        self._known.add(player)
        if is_doubtful:
            self._remarks.add(KEPT_APART, player)
        return player.id

    def _report(self, reading: Reading, repeats: list[Game]) -> None:
        name = reading.source or shortened(reading.tournament.name)
        de, en = (f"{name}, ", f"{name}, ") if name else ("", "")
        first = self._ledger.shown(repeats[0])
        place = Text(f"{de}Partien: {len(repeats)}", f"{en}games: {len(repeats)}")
        self._set_aside.append(SetAside(place, first + " …" * (len(repeats) > 1), Reason.REPEAT))
        # Without round and date, it may as well be a further game with the same result.
        if unsure := [game for game in repeats if game.result and not (game.round or game.date)]:
            shown = self._ledger.shown(unsure[0]) + " …" * (len(unsure) > 1)
            self._problems.append(
                Text(
                    f"Ohne Runde und Datum wiederholt und nur einmal gezählt: {shown}",
                    f"Repeated without round or date, and counted once: {shown}",
                )
            )


def _renumbered(reading: Reading, ids: Mapping[str, str]) -> list[Game]:
    """Its games with our ids. One whom we do not know gets an id that is nobody's."""
    ours = {p.id: ids.get(p.id, f"\0{p.id}") for p in reading.tournament.players}
    games = []
    for game in reading.tournament.games:
        white, black = ours.get(game.white or ""), ours.get(game.black or "")
        is_same = (white, black) == (game.white, game.black)
        games.append(game if is_same else replace(game, white=white, black=black))
    return games


def _fixtures(fixtures: Iterable[Fixture], games: Iterable[Game]) -> tuple[Fixture, ...]:
    """Of the tellings of one match, that which has its games' round and date."""
    played = {(frozenset((g.white_team, g.black_team)), g.round, g.date) for g in games}
    kept: dict[object, list[Fixture]] = {}
    for fixture in fixtures:
        teams = frozenset((fixture.home, fixture.away))
        key = (
            (teams, fixture.round) if fixture.round else (fixture.home, fixture.away, fixture.date)
        )
        tellings = kept.setdefault(key, [])
        if all(fixture.date != other.date for other in tellings):
            tellings.append(fixture)
    return tuple(
        fixture
        for tellings in kept.values()
        for fixture in [
            f for f in tellings if (frozenset((f.home, f.away)), f.round, f.date) in played
        ]
        or tellings[:1]
    )
