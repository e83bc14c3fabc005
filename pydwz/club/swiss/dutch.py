"""The one door to FIDE's gacrux, which is imported when the first round is paired."""

from __future__ import annotations

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from pydwz.club.swiss.cards import Cards, Entry
from pydwz.model import Plan, Score

# White and Black, or a player and None for the bye.
Board = tuple[str, str | None]
_OPTIONS = {"experimental": [], "verbose": 0}


def boards(
    cards: Cards, plan: Plan, round_: int, present: Collection[str], colour: str, since: int = 1
) -> list[Board] | None:
    """The round's boards from the top, or None if the rules allow no pairing.

    Of the rounds before `since` only the points count: not opponents, colours or byes.
    """
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    ids = list(cards)
    numbers = {id_: number for number, id_ in enumerate(ids, 1)}
    # gacrux's own reader of TRF is quadratic, so it gets what that reader would make.
    event = {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": plan.rounds or round_ + 1,
        "currentRound": round_ - 1,
        "topColor": colour,
        "scoreSystem": {"game": _scoring(plan)},
        "competitors": [
            {
                "cid": number,
                "rank": number,
                "random": number,
                "present": id_ in present,
                "adjust": [_as_points(e, plan) for r, e in cards[id_].items() if r < since],
            }
            for id_, number in numbers.items()
        ],
        "gameList": [
            _game(id_, entry, numbers)
            for id_, card in cards.items()
            for number, entry in card.items()
            if since <= number < round_ and (entry.has_white or not entry.opponent)
        ],
    }
    try:
        brackets = pairing_dutch(event, round_, _OPTIONS).compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    pairs = sorted((p["board"], p["w"], p["b"]) for bracket in brackets for p in bracket["pairs"])
    return [(ids[white - 1], ids[black - 1] if black else None) for _, white, black in pairs]


def _scoring(plan: Plan) -> dict[str, Decimal]:
    scores = {"W": Score.WIN, "D": Score.DRAW, "L": Score.LOSS, "Z": Score.FORFEIT_LOSS}
    points = {sign: plan.points_for(score) for sign, score in scores.items()}
    points["P"] = plan.points_for(Score.WIN, is_bye=True)
    return {sign: Decimal(value) for sign, value in points.items()}


def _score(entry: Entry) -> Score:
    """A game without a result counts as drawn (C.04.2, 3.1)."""
    return entry.score or (Score.DRAW if entry.opponent else Score.FORFEIT_LOSS)


def _as_points(entry: Entry, plan: Plan) -> dict[str, Any]:
    points = plan.points_for(_score(entry), is_bye=not entry.opponent)
    return {"round": 0, "pairing": True, "points": Decimal(points)}


def _game(id_: str, entry: Entry, numbers: dict[str, int]) -> dict[str, Any]:
    game, score = entry.game, _score(entry)
    is_played = game.contested or game.is_open or entry.is_allocated_bye

    def side(player: str, score: Score) -> dict[str, Any]:
        sign = "P" if entry.is_allocated_bye else ("LDW" if is_played else "ZDW")[score.halves]
        return {"cid": numbers[player], "result": sign}

    return {
        "round": game.round,
        "played": is_played,
        "white": side(id_, score),
        "black": side(entry.opponent, game.scores[1] or score) if entry.opponent else None,
    }
