"""A player's probable next opponent, from an event that somebody else pairs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from pydwz import dwz
from pydwz.club.schedule import unknown_player
from pydwz.club.swiss.cards import cards_of, last_paired
from pydwz.club.swiss.next_round import PairedRound, listed, next_round, present
from pydwz.club.swiss.start_ranks import likely_ranks, ranked
from pydwz.model import Game, Player, Tournament
from pydwz.text import InputError, Text, refusal

PREDICTION = Text(
    "Eine Vorhersage nach den FIDE-Regeln (holländisches System). Es gilt, was aushängt.",
    "A prediction by FIDE's rules (Dutch system). What the arbiter posts is what holds.",
)
_GUESSED_RANKS = Text(
    "Die Startrangliste ist aus den Wertungszahlen und der ersten Runde erschlossen.",
    "The start ranks are inferred from the ratings and the first round.",
)
_LISTED_RANKS = Text(
    "Die Reihenfolge der Spielerliste gilt als Startrangliste.",
    "The listed order is taken as the start ranks.",
)


class Stake(NamedTuple):
    """The DWZ after the event so far, and after one more game. None where there is none."""

    now: int | None
    win: int | None
    draw: int | None
    loss: int | None


@dataclass(frozen=True)
class NextOpponent:
    """For the bye there is no `opponent`, colour or `stake`.

    If the event `is_paired` already, this is no prediction. `assumptions` include the rating's.
    """

    round: int
    opponent: Player | None
    has_white: bool | None
    board: int | None
    stake: Stake | None
    is_paired: bool
    assumptions: tuple[Text, ...]


def likely_absent(tournament: Tournament) -> list[str]:
    """Those who missed the last round without asking for a bye, or lost it by forfeit."""
    last, cards = last_paired(tournament), cards_of(tournament)

    def has_missed(id_: str) -> bool:
        if not (entry := cards[id_].get(last)):
            return True
        if entry.game.contested or entry.game.is_open:
            return False
        return not (entry.score and entry.score.halves)

    # Whoever is listed without a game after round 1 has mostly entered late.
    return [id_ for id_ in present(tournament) if last > 1 and has_missed(id_)]


def predicted_round(
    tournament: Tournament, absent: Collection[str] | None = None, *, ranks: Sequence[str] = ()
) -> PairedRound:
    """With all that it assumes as `remarks`. Unless told who is `absent`, it is `likely_absent`.

    Unless told the start `ranks`, they are `likely_ranks`.
    """
    absent = likely_absent(tournament) if absent is None else absent
    ranks = list(ranks) or likely_ranks(tournament)
    paired = next_round(ranked(tournament, ranks), absent)
    playing = set(present(tournament)).difference(absent)
    away = listed(player.label for player in tournament.players if player.id not in playing)
    de, en = (f", außer: {away}", f", except: {away}") if away else ("", "")
    remarks = [PREDICTION, Text(f"Alle spielen mit{de}.", f"Everybody plays{en}.")]
    remarks.append(_LISTED_RANKS if ranks == list(tournament.by_id) else _GUESSED_RANKS)
    if paired.round == 1:
        remarks.append(
            Text(
                "Die Farben der ersten Runde werden gelost.", "Round 1's colours are drawn by lot."
            )
        )
    return replace(paired, remarks=(*remarks, *paired.remarks))


def next_opponent(
    tournament: Tournament,
    player: str,
    today: date,
    absent: Collection[str] | None = None,
    *,
    ranks: Sequence[str] = (),
) -> NextOpponent:
    """His open game of the last round, or else the one that he will probably get.

    A result that is tried out counts, so he can ask whom he would meet after a win.
    """
    if player not in tournament.by_id:
        raise unknown_player(player)
    entry = cards_of(tournament)[player].get(last_paired(tournament))
    if is_paired := bool(entry and entry.opponent and not entry.score):
        assert entry
        game, assumptions = entry.game, []
    else:
        # He would not ask if he had gone home.
        away = {*(likely_absent(tournament) if absent is None else absent)} - {player}
        paired = predicted_round(tournament, away, ranks=ranks)
        own = [game for game in paired.games if player in (game.white, game.black)]
        if not own:
            name = tournament.by_id[player].label
            raise refusal(
                f"{name} fehlt in Runde {paired.round}: abgemeldet oder zurückgetreten.",
                f"{name} is not paired in round {paired.round}: excused or withdrawn.",
                "player",
            )
        game, assumptions = own[0], list(paired.remarks)
    opponent = tournament.by_id.get((game.black if game.white == player else game.white) or "")
    stake = has_white = None
    if opponent:
        has_white = None if game.colours_unknown else game.white == player
        try:
            stake, doubts = _stake(tournament, game, player, today)
        except InputError as error:
            doubts = (error.text,)
        assumptions += doubts
    return NextOpponent(
        game.round or 0, opponent, has_white, game.board, stake, is_paired, tuple(assumptions)
    )


def _stake(
    tournament: Tournament, game: Game, player: str, today: date
) -> tuple[Stake, tuple[Text, ...]]:
    others = tuple(other for other in tournament.games if other is not game)
    results = ("1:0", "½:½", "0:1")[:: 1 if game.white == player else -1]
    outcomes = [others, *((*others, replace(game, result=result)) for result in results)]
    events = [replace(tournament, games=games) for games in outcomes]
    now, *after = (each.players[player] for each in dwz.evaluate_many(events, today))
    return Stake(now.new or now.old, *(each.new or each.old for each in after)), after[1].problems
