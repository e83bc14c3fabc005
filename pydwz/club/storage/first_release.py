"""What release 0.1 saved, as a club: a tournament 1 or a season 1, from a file or the browser."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from datetime import date
from typing import Any

from pydwz.calculator import ME, Entry
from pydwz.club.edits.events import add_event
from pydwz.club.edits.games import untried
from pydwz.club.event import Event
from pydwz.club.figure import Figure
from pydwz.club.importing.saved_copy import CONFLICTS, with_copy
from pydwz.club.importing.strangers import COPY, OTHER_END, SAME
from pydwz.club.person import Candidate, Person, new_id
from pydwz.club.record import Club
from pydwz.club.storage import season_file
from pydwz.club.storage.season import Career, Season
from pydwz.dwz import LOWEST_DWZ, REFORM, uplift
from pydwz.matching.questions import NEW, Choices
from pydwz.model import Game, Player, Tournament
from pydwz.text import Text


def with_old_record(club: Club, name: str, data: Any, today: date) -> Club:
    """With the `data` of the browser's record "tournament" or "season", which may come again.

    Nobody can be asked, so what a tab of that release has just changed holds.
    """
    copy = from_stored_season(data) if name == "season" else from_stored_tournament(data)
    answers = {CONFLICTS: "theirs", COPY: SAME if name == "season" else NEW, OTHER_END: SAME}
    # Without marks, what is converted again has the versions that it had the first time.
    return with_copy(club, replace(copy, history={}), Choices(answers), today)


def from_tournament(tournament: Tournament, edited: bool = False) -> Club:
    """If it was `edited`, nobody knows where: so all of it counts as the user's own."""
    tournament = with_legs(tournament)
    source = None if edited else untried(tournament)
    has_elos = any(player.elo for player in tournament.players)
    return add_event(Club(), tournament, source=source, elo_rated=has_elos)[0]


def with_legs(tournament: Tournament) -> Tournament:
    """A cross table that was typed into release 0.1 has its second leg as round 2."""
    games = tournament.games
    second = Counter(side for game in games if game.round for side in (game.white, game.black))
    if not {game.round for game in games} <= {None, 2} or max(second.values(), default=0) < 2:
        return tournament

    def legged(game: Game) -> Game:
        return replace(game, round=None, leg=2) if game.round else game

    return replace(tournament, games=tuple(map(legged, games)))


def from_stored_tournament(data: dict[str, Any]) -> Club:
    """The `data` of the browser's record "tournament", with its notes and open doubts."""
    from pydwz.formats import saved

    def player(text: str) -> Player:
        return saved.loads(text).players[0]

    club = from_tournament(saved.loads(data["tournament"]), data["edited"])
    (event,) = club.events.values()
    shown = {"shown": {key: data[key] for key in ("scale", "cross") if key in data}}
    notes = tuple(Text(*note) for note in data["notes"])
    changed: list[Person | Event] = [replace(event, notes=notes, settings=shown)]
    for (doubted,), listed, choices in data["doubts"]:
        if person := event.people.get(player(doubted).id):
            rows = zip(map(player, listed), map(player, choices), strict=True)
            end = event.tournament.end or date.max
            candidates = tuple(Candidate(row, (_chosen(choice, end),)) for row, choice in rows)
            changed.append(replace(club.people[person], candidates=candidates))
    return club.having(*changed)


def _chosen(player: Player, end: date) -> Figure:
    unrated = player.dwz is None and not player.dwz_unknown
    old_scale = not player.uplifted and (end < REFORM or 0 < (player.dwz or 0) < LOWEST_DWZ)
    return Figure(player.dwz, player.index, player.elo, None, old_scale, unrated, listed=True)


def from_stored_season(text: str) -> Club:
    """The `data` of the browser's record "season". A damaged player is left out."""
    return from_season(season_file.loads(text).season)


def from_season(season: Season) -> Club:
    """Each player is one of "mine", and each event his own list of games."""
    people: dict[str, Person] = {}
    events: dict[str, Event] = {}
    for career in season.careers:
        person = _person(career, new_id(people, career.name, career.start.born))
        people[person.id] = person
        same_day: Counter[date] = Counter()
        has_elos = any(game.elo for told in career.events for game in told.games)
        for told in career.events:
            tournament = Entry(end=told.end, games=told.games).tournament()
            players = (Player(ME, dwz_unknown=True), *tournament.players[1:])
            tournament = replace(tournament, players=players, name=told.name)
            figure = Figure(told.official.dwz, told.official.index, told.official.elo)
            id_ = new_id((), person.id, told.end, same_day[told.end], told.name, told.games[:1])
            events[id_] = Event(
                id_,
                tournament,
                {ME: person.id},
                elo_rated=has_elos,
                owner=ME,
                source=tournament,
                official={ME: figure} if figure else {},
                order=same_day[told.end],
            )
            same_day[told.end] += 1
    return _with_official_uplifts(Club(people, events), season)


def _with_official_uplifts(club: Club, season: Season) -> Club:
    """The season kept such a figure, unseen and unused, for a player with nothing to uplift."""
    lifted = []
    for person, career in zip(club.people.values(), season.careers, strict=True):
        if not (told := career.official_uplift):
            continue
        steps = club.ratings(REFORM).course(person.id).steps
        played_before = any(event.end < REFORM for event in career.events)
        if any(step.is_uplift for step in steps) or (career.start.dwz and played_before):
            lifted.append(person.with_figure(Figure(told.dwz, told.index, told.elo, REFORM)))
    return club.having(*lifted)


def _person(career: Career, id_: str) -> Person:
    start = career.start
    facts = start.elo and replace(start.elo, elo=None, born=None)
    person = Person(id_, career.name, start.born, mine=True, carried=start.carried, elo=facts)
    unrated = start.dwz is None and not start.elo_only
    elo = start.elo.elo if start.elo else None
    old_scale = career.old_scale or _looks_old(career)
    told = (event.official.dwz for event in career.events if event.end < REFORM)
    if start.dwz and not old_scale and start.dwz in told:
        # The season took both as today's. Here an old figure that equals the start would date it.
        person = person.with_figure(Figure(start.dwz, start.index, day=REFORM))
    return person.with_figure(Figure(start.dwz, start.index, elo, None, old_scale, unrated))


def _looks_old(career: Career) -> bool:
    """A start that is not marked as old, but is as near to an official DWZ of then as of now.

    The season went on from that official figure. Here the start would hold from the uplift.
    """
    told = (event.official.dwz for event in career.events if event.end < REFORM)
    start, official = career.start.dwz, next(filter(None, told), None)
    if not (start and official) or start == official:
        return False
    return abs(start - official) <= abs(start - uplift(official)[0])
