"""The next round of a Swiss: who is paired, with whom, and what that rests on."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pydwz.club.schedule import unknown_player
from pydwz.club.swiss import dutch
from pydwz.club.swiss.cards import Cards, cards_of, first_colour, last_paired, pair_of
from pydwz.model import Game, System, Tournament
from pydwz.text import InputError, Text, refusal

BYE = "+:-"
# gacrux documents its weights for no more.
MOST_PLAYERS, MOST_ROUNDS = 1000, 99
_NAMED = 6


class NoPairingError(InputError):
    """The rules allow no pairing. With `rematches` there always is one."""

    def __init__(self, round_: int) -> None:
        de = (
            f"Runde {round_} lässt sich nicht regelgerecht paaren: Jemand bekäme denselben Gegner "
            "oder spielfrei noch einmal, oder zu oft dieselbe Farbe. Erlaube Wiederholungen, paare "
            f"von Hand oder beende das Turnier nach Runde {round_ - 1}."
        )
        en = (
            f"Round {round_} has no legal pairing: somebody would get the same opponent or the bye "
            "again, or one colour too often. Allow rematches, pair by hand, or end the event after "
            f"round {round_ - 1}."
        )
        super().__init__(Text(de, en), "rematches")


@dataclass(frozen=True)
class PairedRound:
    """`games` are the boards from the top, and then the bye. `remarks` say what was assumed."""

    tournament: Tournament
    round: int
    games: tuple[Game, ...]
    remarks: tuple[Text, ...]

    def records(self) -> list[dict[str, Any]]:
        names = {player.id: player.label for player in self.tournament.players}
        return [
            {"board": g.board, "white": names[g.white or ""], "black": names.get(g.black or "")}
            for g in self.games
        ]


def present(tournament: Tournament) -> list[str]:
    """Who will be paired next: all who have not left, and have no bye or absence in that round."""
    round_, plan = last_paired(tournament) + 1, tournament.plan
    away = {side for g in tournament.games if g.round == round_ for side in (g.white, g.black)}
    away.update(plan.withdrawn, plan.annulled)
    return [player.id for player in tournament.players if player.id not in away]


def next_round(
    tournament: Tournament,
    absent: Collection[str] = (),
    *,
    rematches: bool = False,
    top_has_white: bool = True,
) -> PairedRound:
    """By the Dutch rules, with the players' order as their start ranks. It changes nothing.

    `top_has_white` is the lot for round 1. With `rematches`, a field that has no legal pairing is
    paired as if its earliest rounds had given only points, and raises no `NoPairingError`.
    """
    cards, plan, round_ = cards_of(tournament), tournament.plan, last_paired(tournament) + 1
    for id_ in set(absent) - cards.keys():
        raise unknown_player(id_)
    playing = set(present(tournament)).difference(absent)
    _check(tournament, round_, len(playing))
    colour = first_colour(cards) or ("w" if top_has_white else "b")
    for since in range(1, round_ + 1 if rematches else 2):
        if boards := dutch.boards(cards, plan, round_, playing, colour, since):
            break
    else:
        raise NoPairingError(round_)
    games = tuple(
        Game(*_as_return_game(white, black, cards), None, round_, board=number)
        if black
        else Game(white, None, BYE, round_)
        for number, (white, black) in enumerate(boards, 1)
    )
    remarks = [*_assumed(tournament)]
    if since > 1:
        remarks += _exceptions(tournament, cards, games, since)
    return PairedRound(tournament, round_, games, tuple(remarks))


def _check(tournament: Tournament, round_: int, playing: int) -> None:
    plan = tournament.plan
    if plan.system not in (None, System.SWISS):
        raise refusal(
            f"Das Turnier ist kein Schweizer System (Turnierart: {plan.system.label.de}).",
            f"The event is a {plan.system.label.en}, not a Swiss.",
            "system",
        )
    if plan.rounds and round_ > plan.rounds:
        raise refusal(
            f"Die letzte Runde ({plan.rounds}) ist gepaart. Für mehr erhöhe die Rundenzahl.",
            f"The last round ({plan.rounds}) is paired. For another, raise the number of rounds.",
            "rounds",
        )
    if playing < 2:
        raise refusal(
            f"Für Runde {round_} sind weniger als zwei Spieler da.",
            f"Fewer than two players are here for round {round_}.",
            "players",
        )
    if len(tournament.players) > MOST_PLAYERS or round_ > MOST_ROUNDS:
        raise refusal(
            f"Gepaart werden höchstens {MOST_PLAYERS} Spieler und {MOST_ROUNDS} Runden.",
            f"At most {MOST_PLAYERS} players and {MOST_ROUNDS} rounds can be paired.",
            "players",
        )


def _meetings(one: str, other: str, cards: Cards) -> list[Game]:
    entries = (entry for _, entry in sorted(cards[one].items()) if entry.opponent == other)
    return [entry.game for entry in entries if entry.game.contested or entry.game.is_open]


def _as_return_game(white: str, black: str, cards: Cards) -> tuple[str, str]:
    met = _meetings(white, black, cards)
    return (black, white) if met and met[-1].white == white else (white, black)


def _assumed(tournament: Tournament) -> Iterator[Text]:
    plan = tournament.plan
    if pending := [g for g in tournament.games if g.is_open and not g.tried]:
        pairs = listed(pair_of(tournament, game) for game in pending)
        yield Text(
            f"Offene Partien zählen für die Paarung als remis: {pairs}.",
            f"Open games count as drawn for the pairing: {pairs}.",
        )
    if any(game.tried for game in tournament.games):
        yield Text("Ausprobierte Ergebnisse zählen mit.", "Results that are tried out count.")
    if any(game.colours_unknown and game.contested for game in tournament.games):
        yield Text(
            "Nicht alle Farben sind bekannt. Dort gilt der Erstgenannte als Weiß.",
            "Not all colours are known. There, the player named first is taken as White.",
        )
    if not plan.rounds and last_paired(tournament):
        yield Text(
            "Die Rundenzahl fehlt. Angenommen: Dies ist nicht die letzte Runde.",
            "The number of rounds is not stated. Assumed: this is not the last round.",
        )
    if plan.penalties or plan.annulled:
        yield Text(
            "Gepaart ist nach den erspielten Punkten, ohne Abzüge und Annullierungen.",
            "The pairing goes by the points scored, without penalties and annulments.",
        )


def _exceptions(
    tournament: Tournament, cards: Cards, games: Iterable[Game], since: int
) -> Iterator[Text]:
    yield Text(
        f"Nicht nach den FIDE-Regeln: Gegner, Farben und spielfrei zählen erst ab Runde {since}.",
        f"Not by FIDE's rules: opponents, colours and byes count only from round {since} on.",
    )
    again = [g for g in games if g.white and g.black and _meetings(g.white, g.black, cards)]
    if pairs := listed(pair_of(tournament, game) for game in again):
        yield Text(f"Noch einmal gegeneinander: {pairs}.", f"They meet again: {pairs}.")


def listed(names: Iterable[str]) -> str:
    """The first few, and how many there are in all."""
    names = list(names)
    return "; ".join(names[:_NAMED]) + f"; … ({len(names)})" * (len(names) > _NAMED)
