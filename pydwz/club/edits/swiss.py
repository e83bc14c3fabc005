"""What a director does with a Swiss. Each returns a new club; see docs/competitions.md.

It is told in the record's own facts: start ranks are the players' order, and an absence is a
bye without a point. An edit names its round, so a repeated tap cannot reach the next one.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from enum import Enum
from typing import Any

from pydwz.club.edits.events import add_event, add_player, change_event, edit_event, move_player
from pydwz.club.edits.games import untried, with_schedule
from pydwz.club.edits.membership import with_typed_event
from pydwz.club.edits.plan import edit_plan
from pydwz.club.edits.settings import set_setting
from pydwz.club.event import Event
from pydwz.club.owed import with_withdrawal
from pydwz.club.record import Club
from pydwz.club.schedule import unknown_player
from pydwz.club.standings import starting_rating
from pydwz.club.swiss.cards import cards_of, last_paired, pair_of
from pydwz.club.swiss.next_round import PairedRound, listed, next_round
from pydwz.club.swiss.start_ranks import by_rating, likely_ranks, ranked
from pydwz.model import Game, Plan, Player, System, Tournament
from pydwz.text import refusal

# The setting of an event that has been paired by the order of its players.
_RANKED = "start_ranks"


class Attendance(Enum):
    """A player's part in a round that is yet to be paired. The value is his bye's result."""

    HERE = None
    ABSENT = "-:-"
    HALF_POINT_BYE = "½:-"


def create_swiss(
    club: Club, people: Sequence[str], today: date, *, rounds: int | None = None, **fields: Any
) -> tuple[Club, str]:
    """With a Swiss of these people, ranked by DWZ, and its id. `fields` are `edit_event`'s."""
    people = list(dict.fromkeys(people))
    seats = {str(number): person for number, person in enumerate(people, 1)}
    players = (Player(id_, club.person(p).name, dwz_unknown=True) for id_, p in seats.items())
    blank = Tournament(tuple(players), plan=Plan(System.SWISS, rounds=rounds))
    club, event = add_event(club, replace(blank, name=fields.get("name", "")), people=seats)
    club = with_typed_event(edit_event(club, event, **fields), event)
    return rank_by_rating(club, event, today), event


def rank_by_rating(club: Club, event: str, today: date) -> Club:
    """Start ranks by the ratings that the players start from. Later ratings do not move them."""
    return set_start_ranks(club, event, by_rating(_rated(club, event, today).players))


def set_start_ranks(club: Club, event: str, players: Sequence[str]) -> Club:
    if sorted(players) != sorted(club.event(event).players):
        raise refusal(
            "Die Startrangliste muss jeden Spieler genau einmal nennen.",
            "The start ranks must name every player exactly once.",
            "players",
        )
    return change_event(club, event, lambda tournament: ranked(tournament, players))


def has_start_ranks(event: Event) -> bool:
    """Whether its players' order is known to be that. A table may list them by place."""
    return bool(event.settings.get(_RANKED))


def proposed_ranks(club: Club, event: str, today: date) -> list[str] | None:
    """Until a round is paired here: an order that is likelier than the listed one, if any."""
    if has_start_ranks(club.event(event)):
        return None
    told = _rated(club, event, today)
    if last_paired(told):
        # A plan tells of a pairing program only if the file stated it, and not the user.
        source = club.event(event).source
        likely = likely_ranks(replace(told, plan=source.plan if source else Plan()))
    else:
        # The order of equals may be the director's own.
        likely = [p.id for p in sorted(told.players, key=lambda p: -(starting_rating(p) or 0))]
    return None if likely == list(told.by_id) else likely


def add_entrant(
    club: Club, event: str, today: date, /, person: str | None = None, **fields: Any
) -> tuple[Club, str]:
    """Like `add_player`, at the start rank that his rating gives him (C.04.2, 2.5).

    The rounds that he has missed give no points, unless `set_attendance` grants a half.
    """
    if person and (known := club.event(event).player_of.get(person)):
        return club, known
    club, id_ = add_player(club, event, person, **fields)
    return rank_entrants(club, event, [id_], today), id_


def rank_entrants(club: Club, event: str, late: Sequence[str], today: date) -> Club:
    """Each of these, who were added at the end, moves to the rank of his rating."""
    ratings = {p.id: starting_rating(p) or 0 for p in _rated(club, event, today).players}
    placed = [rating for id_, rating in ratings.items() if id_ not in late]
    for id_ in late:
        club = move_player(club, event, id_, sum(other >= ratings[id_] for other in placed))
        placed.append(ratings[id_])
    return club


def attendance(tournament: Tournament, round_: int) -> dict[str, Attendance]:
    """Of all who have not left, by start rank."""
    gone, found = {*tournament.plan.withdrawn, *tournament.plan.annulled}, {}
    is_paired = round_ <= last_paired(tournament)
    for id_, card in cards_of(tournament).items():
        if (entry := card.get(round_)) is None:
            found[id_] = Attendance.ABSENT if is_paired else Attendance.HERE
        elif entry.opponent or entry.is_allocated_bye:
            found[id_] = Attendance.HERE
        else:
            has_half = entry.score and entry.score.halves
            found[id_] = Attendance.HALF_POINT_BYE if has_half else Attendance.ABSENT
    return {id_: state for id_, state in found.items() if id_ not in gone}


def set_attendance(club: Club, event: str, round_: int, player: str, state: Attendance) -> Club:
    """For a round to come, or one that he missed. Whoever is paired loses by forfeit instead."""
    return _with_attendance(club, event, round_, {player: state})


def _with_attendance(club: Club, event: str, round_: int, wanted: Mapping[str, Attendance]) -> Club:
    tournament = club.event(event).tournament
    if round_ < 1:
        raise refusal("Das Turnier beginnt mit Runde 1.", "The event begins with round 1.", "round")
    if (rounds := tournament.plan.rounds) and round_ > rounds:
        raise refusal(
            f"Das Turnier endet mit Runde {rounds}.",
            f"The event ends with round {rounds}.",
            "round",
        )
    old, is_paired = attendance(tournament, round_), round_ <= last_paired(tournament)
    new = {player: state for player, state in wanted.items() if state is not old.get(player)}
    for player, state in new.items():
        if player not in tournament.by_id:
            raise unknown_player(player)
        name = tournament.by_id[player].label
        if player not in old:
            raise refusal(f"{name} ist zurückgetreten.", f"{name} has withdrawn.", "player")
        if is_paired and Attendance.HERE in (old[player], state):
            raise refusal(
                f"Runde {round_} ist schon gepaart. Nimm sie zurück, tausche {name} mit einem "
                "anderen Spieler oder trage ein kampfloses Ergebnis ein.",
                f"Round {round_} is paired already. Take it back, swap {name} with another player, "
                "or enter a forfeit.",
                "round",
            )
    games = [
        g for g in tournament.games if g.round != round_ or not new.keys() & {g.white, g.black}
    ]
    games += (Game(id_, None, state.value, round_) for id_, state in new.items() if state.value)
    return _with_games(club, event, games) if new else club


def set_present(club: Club, event: str, round_: int, players: Collection[str]) -> Club:
    """These are here and all others are not. Those others keep a half-point bye."""
    states = attendance(club.event(event).tournament, round_)
    away = {id_: Attendance.ABSENT for id_, state in states.items() if state is Attendance.HERE}
    return _with_attendance(club, event, round_, away | dict.fromkeys(players, Attendance.HERE))


def withdraw_entrant(club: Club, event: str, player: str) -> Club:
    """He forfeits his open games, loses the byes that he asked for, and is paired no more."""
    return change_event(club, event, lambda tournament: with_withdrawal(tournament, player))


def readmit_entrant(club: Club, event: str, player: str) -> Club:
    """He is paired again. What he has forfeited stays so."""
    withdrawn = {*club.event(event).tournament.plan.withdrawn} - {player}
    return edit_plan(club, event, withdrawn=withdrawn)


def awaited(tournament: Tournament) -> list[Game]:
    """The last round's open games. Those of earlier rounds are known to be postponed."""
    last, annulled = last_paired(tournament), set(tournament.plan.annulled)
    games = (game for game in tournament.games if game.round == last and game.is_open)
    return [game for game in games if annulled.isdisjoint((game.white, game.black))]


def pair_swiss_round(
    club: Club,
    event: str,
    round_: int,
    *,
    postponed: bool = False,
    rematches: bool = False,
    top_has_white: bool = True,
) -> tuple[Club, PairedRound | None]:
    """With that round, and its remarks. If it is paired already, nothing changes.

    `postponed` confirms that the `awaited` games will be played later. The other options are those
    of `next_round`. A refusal's `field` names the option that overcomes it.
    """
    tournament = untried(club.event(event).tournament)
    last = last_paired(tournament)
    if round_ <= last:
        return club, None
    if round_ > last + 1:
        raise refusal(
            f"Erst ist Runde {last + 1} zu paaren.", f"Round {last + 1} comes first.", "round"
        )
    if not postponed and (pairs := listed(pair_of(tournament, g) for g in awaited(tournament))):
        raise refusal(
            f"Noch ohne Ergebnis: {pairs}. Trage es ein oder paare mit verlegten Partien weiter.",
            f"No result yet: {pairs}. Enter it, or pair on with games postponed.",
            "postponed",
        )
    paired = next_round(tournament, rematches=rematches, top_has_white=top_has_white)
    club = set_setting(edit_plan(club, event, system=System.SWISS), event, _RANKED, True)
    return _with_games(club, event, (*club.event(event).tournament.games, *paired.games)), paired


def swap_players(club: Club, event: str, round_: int, one: str, other: str) -> Club:
    """Each takes the other's seat: his board and colour, his bye, or his absence.

    The two of one board change colours. No rule is checked: `rematches_in` tells what came of it.
    """
    tournament = club.event(event).tournament
    for id_ in {one, other} - tournament.by_id.keys():
        raise unknown_player(id_)
    seats: dict[str | None, str] = {one: other, other: one}
    games = []
    for game in tournament.games:
        if game.round == round_ and seats.keys() & {game.white, game.black} and one != other:
            if game.white and game.black and not game.is_open:
                pair = pair_of(tournament, game)
                raise refusal(
                    f"{pair} hat schon ein Ergebnis. Lösche es, bevor du tauschst.",
                    f"{pair} has a result already. Clear it before you swap.",
                    "player",
                )
            white, black = (seats.get(side, side) for side in (game.white, game.black))
            # A half point is granted to a player, not to a seat.
            result = game.result if _is_allocated(game) else Attendance.ABSENT.value
            result = None if game.is_open else result
            game = replace(game, white=white, black=black, result=result, tried=False)
        games.append(game)
    return _with_games(club, event, games)


def rematches_in(tournament: Tournament, round_: int) -> list[Game]:
    """The round's games of two who have played, or are to play, in an earlier one."""
    games = [game for game in tournament.games if game.contested or game.is_open]
    met = {frozenset((g.white, g.black)) for g in games if (g.round or 0) < round_}
    return [g for g in games if g.round == round_ and frozenset((g.white, g.black)) in met]


def take_back_round(club: Club, event: str, round_: int, *, results: bool = False) -> Club:
    """The last round is to be paired anew. Absences and byes on request stay.

    `results` confirms that those entered for it are to go too.
    """
    tournament = club.event(event).tournament
    if round_ < (last := last_paired(tournament)):
        raise refusal(f"Nimm erst Runde {last} zurück.", f"Take back round {last} first.", "round")
    own = [game for game in tournament.games if game.round == round_ == last]
    pairings = [game for game in own if game.white and game.black]
    decided = listed(pair_of(tournament, game) for game in pairings if not game.is_open)
    if decided and not results:
        raise refusal(
            f"Mit Runde {round_} gingen Ergebnisse verloren: {decided}.",
            f"Results would be lost with round {round_}: {decided}.",
            "results",
        )
    if round_ == last == 1:
        club = set_setting(club, event, _RANKED, None)
    gone = {*pairings, *filter(_is_allocated, own)}
    return _with_games(club, event, (game for game in tournament.games if game not in gone))


def end_after_round(club: Club, event: str, round_: int) -> Club:
    """Byes that were granted for later rounds lapse."""
    tournament = club.event(event).tournament
    if round_ < (last := last_paired(tournament)):
        raise refusal(f"Nimm erst Runde {last} zurück.", f"Take back round {last} first.", "round")
    club = edit_plan(club, event, rounds=round_)
    return _with_games(club, event, (g for g in tournament.games if (g.round or 0) <= round_))


def _is_allocated(game: Game) -> bool:
    return not (game.white and game.black) and any(s and s.halves == 2 for s in game.scores)


def _rated(club: Club, event: str, today: date) -> Tournament:
    return club.ratings(today).events[club.event(event).id].tournament


def _with_games(club: Club, event: str, games: Iterable[Game]) -> Club:
    in_order = sorted(
        games, key=lambda g: (g.round or 0, not (g.white and g.black), not _is_allocated(g))
    )
    return with_schedule(club, event, games=tuple(in_order))
