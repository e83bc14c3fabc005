"""What the user can change about games, rounds and fixtures. Each returns a new club.

A game is named by its value, not its place, so a repeated tap cannot reach the next one.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from pydwz.club.edits.events import with_tournament
from pydwz.club.edits.people import typed_name
from pydwz.club.edits.round_slots import check_free, filling, gives_way, making_way
from pydwz.club.event import gone
from pydwz.club.record import Club
from pydwz.matching.games import turned
from pydwz.model import Fixture, Game, Tournament
from pydwz.model.renaming import with_team_names
from pydwz.text import refusal


def untried(tournament: Tournament) -> Tournament:
    if not any(game.tried for game in tournament.games):
        return tournament
    games = (replace(g, result=None, tried=False) if g.tried else g for g in tournament.games)
    return replace(tournament, games=tuple(games))


def add_game(club: Club, event: str, game: Game) -> Club:
    """It ends any pending or tried game that one of the two has in that round.

    If the two owe a game that has no round, this is that game.
    """
    known = club.event(event)
    games = filling(making_way(known, known.tournament.games, game), game)
    place = sum((other.round or 0) <= (game.round or 0) for other in games) if game.round else None
    games.insert(len(games) if place is None else place, game)
    return with_schedule(club, event, games=tuple(games))


def edit_game(club: Club, event: str, game: Game, **fields: Any) -> Club:
    """Change fields of `Game`. A result is final, and other players end a tried one.

    Other players take the place of their open pairings in that round. A move removes no pairing.
    """
    known = club.event(event)
    place, games = _place(known.tournament.games, game), known.tournament.games
    if "result" in fields:
        fields = {"tried": False, "unplayed": False, "under_one_move": False} | fields
    if "white" in fields or "black" in fields:
        fields = {"colours_unknown": False} | fields
    new = replace(game, **fields)
    before, after = list(games[:place]), list(games[place + 1 :])
    is_other_pair = {new.white, new.black} != {game.white, game.black}
    if is_other_pair and new.tried:
        new = replace(new, result=None, tried=False)
    if (new.round, new.leg) != (game.round, game.leg):
        check_free(known, [*before, *after], new)
    elif is_other_pair:
        before, after = making_way(known, before, new), making_way(known, after, new)
    return with_schedule(club, event, games=(*before, new, *after))


def swap_colours(club: Club, event: str, game: Game) -> Club:
    """Each keeps his score and his team."""
    fields = vars(turned(game)) | {"colours_unknown": False}
    return edit_game(club, event, game, **fields)


def remove_game(club: Club, event: str, game: Game) -> Club:
    games = club.event(event).tournament.games
    place = _place(games, game)
    return with_schedule(club, event, games=(*games[:place], *games[place + 1 :]))


def try_result(club: Club, event: str, game: Game, result: str | None) -> Club:
    """Try a result for a pending game, or with None take it back."""
    if game.result is not None and not game.tried:
        raise refusal("Diese Partie hat schon ein Ergebnis.", "This game has a result.", "result")
    return edit_game(club, event, game, result=result, tried=result is not None)


def clear_tried(club: Club, event: str) -> Club:
    return with_schedule(club, event, games=untried(club.event(event).tournament).games)


def pair_round(club: Club, event: str, round_: int, games: Iterable[Game]) -> Club:
    """These pairings in the place of the round's open ones. Played games stay."""
    known = club.event(event)
    kept = [game for game in known.tournament.games if game.round != round_ or not gives_way(game)]
    for game in games:
        game = replace(game, round=round_)
        kept = [*filling(making_way(known, kept, game), game), game]
    return with_schedule(club, event, games=tuple(sorted(kept, key=lambda game: game.round or 0)))


def round_days(pairings: Iterable[Game | Fixture]) -> dict[int, date | None]:
    """The commonest date in each round.

    Games are mostly put off, so of equals it is none, or the first not before an earlier round's.
    """
    counted: defaultdict[int, Counter[date | None]] = defaultdict(Counter)
    for each in pairings:
        counted[each.round or 0][each.date] += 1
    days, since = {}, date.min
    for number, counts in sorted(counted.items()):
        ranks = {day: (-n, (day or since) < since, day or date.min) for day, n in counts.items()}
        days[number] = min(ranks, key=ranks.__getitem__)
        since = (number and days[number]) or since
    return days


def date_round(
    club: Club, event: str, round_: int, day: date | None, moved: Collection[date | None] = ()
) -> Club:
    """Its games and fixtures whose date is among `moved` get this one.

    Without `moved`, those that have no date do, or else all if they share one.
    """
    tournament = club.event(event).tournament
    pairings: list[Game | Fixture] = [*tournament.games, *tournament.fixtures]
    days = {each.date for each in pairings if each.round == round_}
    if not moved:
        moved = {None} if None in days else days
        if len(moved) > 1:
            raise refusal(
                "Die Runde hat mehrere Termine. Sage, welcher sich ändert.",
                "The round has several dates. Say which one changes.",
                "date",
            )

    def dated(items: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(
            replace(item, date=day) if item.round == round_ and item.date in moved else item
            for item in items
        )

    games, fixtures = dated(tournament.games), dated(tournament.fixtures)
    return with_schedule(club, event, games=games, fixtures=fixtures)


def remove_round(club: Club, event: str, round_: int) -> Club:
    """Later rounds keep their numbers."""
    tournament = club.event(event).tournament
    games = tuple(game for game in tournament.games if game.round != round_)
    fixtures = tuple(fixture for fixture in tournament.fixtures if fixture.round != round_)
    return with_schedule(club, event, games=games, fixtures=fixtures)


def add_fixture(club: Club, event: str, fixture: Fixture) -> Club:
    """If the two owe a match that has no round, this is that match."""
    tournament = club.event(event).tournament
    _check_fixture(fixture, tournament.fixtures)
    boards, fixtures = tournament.boards(), list(tournament.fixtures)
    for owed in (Fixture(fixture.home, fixture.away), Fixture(fixture.away, fixture.home)):
        if (fixture.round or fixture.date or fixture.score) and boards.get(owed) == []:
            fixtures.remove(owed)
            break
    return with_schedule(club, event, fixtures=(*fixtures, fixture))


def edit_fixture(club: Club, event: str, fixture: Fixture, **fields: Any) -> Club:
    """Change fields of `Fixture`. Its boards follow."""
    tournament = club.event(event).tournament
    place, new = _place(tournament.fixtures, fixture), replace(fixture, **fields)
    before, after = tournament.fixtures[:place], tournament.fixtures[place + 1 :]
    _check_fixture(new, (*before, *after))
    is_swap = {new.home, new.away} == {fixture.home, fixture.away}
    if is_swap and new.home != fixture.home and new.score and "score" not in fields:
        new = replace(new, score=new.score[::-1])
    teams = {} if is_swap else {fixture.home: new.home, fixture.away: new.away}
    boards = set(map(id, tournament.boards()[fixture]))
    games = tuple(
        replace(_for_teams(game, teams), round=new.round, date=new.date)
        if id(game) in boards
        else game
        for game in tournament.games
    )
    return with_schedule(club, event, games=games, fixtures=(*before, new, *after))


def remove_fixture(club: Club, event: str, fixture: Fixture) -> Club:
    """With its boards."""
    tournament = club.event(event).tournament
    _place(tournament.fixtures, fixture)
    boards = set(map(id, tournament.boards()[fixture]))
    games = tuple(game for game in tournament.games if id(game) not in boards)
    fixtures = tuple(other for other in tournament.fixtures if other != fixture)
    return with_schedule(club, event, games=games, fixtures=fixtures)


def rename_team(club: Club, event: str, old: str, new: str) -> Club:
    if not (name := typed_name(new)):
        raise refusal("Der Name fehlt.", "The name is missing.", "name")
    known = club.event(event)
    renamed = with_team_names(known.tournament, {old: name})
    for fixture in renamed.fixtures:
        if fixture.away:
            _check_fixture(fixture, ())
    if known.settings.get("forecast") == {"focus": old}:
        known = replace(known, settings={**known.settings, "forecast": {"focus": name}})
    return with_tournament(club, known, renamed)


def with_schedule(club: Club, event: str, **fields: Any) -> Club:
    """An end that is only the last game's day follows the games, and a stated one stays stated."""
    known = club.event(event)
    old, new = known.tournament, replace(known.tournament, **fields)
    if old.stated_end:
        new = new if new.stated_end else replace(new, plan=replace(new.plan, end_stated=True))
    elif old.end or _tells_its_end(new):
        new = replace(new, end=new.last_day or old.end)
        if new.has_outgrown_its_end and not old.has_outgrown_its_end:
            new = replace(new, end=None)
    return with_tournament(club, known, new)


def _tells_its_end(tournament: Tournament) -> bool:
    from pydwz.club.owed import owed

    if not (tournament.last_day and all(game.date for game in tournament.games if game.played)):
        return False
    due = owed(tournament)
    return bool(due.last_day) and due.is_complete


def _for_teams(game: Game, teams: dict[str, str]) -> Game:
    white, black = (teams.get(team, team) for team in (game.white_team, game.black_team))
    return replace(game, white_team=white, black_team=black)


def _check_fixture(fixture: Fixture, others: Sequence[Fixture]) -> None:
    if fixture.home == fixture.away or not (fixture.home and fixture.away):
        raise refusal(
            "Ein Kampf braucht zwei verschiedene Mannschaften.",
            "A match needs two different teams.",
            "away",
        )
    if any(replace(other, score=fixture.score) == fixture for other in others):
        raise refusal("Diesen Kampf gibt es schon.", "This match exists already.", "round")


def _place(items: Sequence[Any], item: object) -> int:
    if item not in items:
        raise gone()
    return items.index(item)
