"""What stands in each row of games, beside what was typed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import NotRequired, TypedDict

from pydwz.calculator import OwnGame
from pydwz.dwz import Basis, Line, Status
from pydwz.dwz.rules import has_expired
from pydwz.elo import EloGame
from pydwz.model import RatingResult
from pydwz.notation.carried import EarlierGame
from pydwz.text import Language
from pydwz.ui.calculator.form import UNPAIRED
from pydwz.ui.calculator.state import State


class Note(TypedDict):
    """`remark` is short and stands below the rating; `why` is for the opened row."""

    remark: str
    points: str
    why: str
    outcomes: NotRequired[list[str]]


NOTHING = Note(remark="", points="", why="")


def _reason(status: Status, say: Language) -> str:
    left_out = status not in (Status.COUNTED, Status.CARRIED, Status.PENDING)
    return say("zählt nicht: ", "left out: ") * left_out + say.text(status.value)


def _why(line: Line | None, game: EloGame | None, say: Language) -> list[str]:
    notes = []
    if line and line.expected is not None:
        basis = say(" (nach Elo)", " (by Elo)") if line.basis is Basis.ELO else ""
        expected = say.number(line.expected, 3)
        notes.append(f"{expected} {say('Punkte erwartet', 'points expected')}{basis}")
    elif line:
        notes.append(_reason(line.status, say))
    if game and game.counted and game.expected is not None:
        notes.append(f"Elo: {say.number(game.expected / 100, 2)} {say('erwartet', 'expected')}")
    elif game and (line is None or (game.score and game.score.played)):
        notes.append(f"Elo: {say.text(game.reason.value)}")
    return notes


def _standing(game: OwnGame, counts: bool, is_elo: bool, say: Language) -> str:
    if game.score is None and (game.unpaired or game.dwz or game.elo):
        return "" if game.name else say("noch offen", "to be played")
    if game.score and not game.score.played:
        return say("kampflos", "forfeit")
    return "" if counts else say("ohne ", "no ") + ("Elo" if is_elo else "DWZ")


def _outcomes(series: Sequence[RatingResult], say: Language) -> list[str]:
    """What a win, a draw and a loss add to the headline, or the first rating that they give."""
    before = series[0].new or series[0].old
    return [
        "" if not then.new else say.signed(then.new - before) if before else str(then.new)
        for then in series[1:]
    ]


def _as_next_game(note: Note, game: OwnGame, state: State, say: Language) -> Note:
    series: Sequence[RatingResult] = state.dwz or state.elo
    remark, why = note["remark"], [note["why"]]
    if game.unpaired:
        rating = game.dwz if state.dwz else game.elo
        remark = say(f"etwa {rating}", f"about {rating}")
        why = [say(f"Gegner noch offen: {rating} angenommen", f"Not paired yet: {rating} assumed")]
    if state.dwz and state.elo and game.elo and any(elos := _outcomes(state.elo, say)):
        why.append(f"Elo: {' / '.join(each or '–' for each in elos)}")
    ks = [say.number(each.k, each.k_decimals) for each in series if each.k]
    if len(ks) == len(series) and len(set(ks)) > 1:
        why.append(f"K {ks[0]} → {' / '.join(ks[1:])}")
    return Note(remark=remark, points="", why=" · ".join(why), outcomes=_outcomes(series, say))


def game_notes(state: State, points: Sequence[int | None], say: Language) -> list[Note]:
    """`points` are those of each game for the headline's rating."""
    lines = state.dwz[0].lines if state.dwz else None
    elos = state.elo[0].games if state.elo else None

    def note(number: int, game: OwnGame, typed: str) -> Note:
        if not (lines or elos):
            return NOTHING | {"remark": game.name}
        line, elo, won = lines[number] if lines else None, elos and elos[number], points[number]
        counts = not line.left_out if line else bool(elo and elo.counted)
        standing = _standing(game, counts, line is None, say)
        if typed == UNPAIRED and game.score and game.score.played:
            standing = say("Zahl fehlt noch", "rating missing")
        made = Note(
            remark=" · ".join(filter(None, (standing, game.name))),
            points="" if won is None else say.signed(won),
            why=" · ".join(_why(line, elo or None, say)),
        )
        if state.next_game and state.next_game[0] == number:
            return _as_next_game(made, state.next_game[1], state, say)
        return made

    starts = accumulate(map(len, state.games), initial=0)
    return [
        note(number, games[0], row["dwz"]) if len(games) == 1 else NOTHING
        for number, games, row in zip(starts, state.games, state.form["rows"], strict=False)
    ]


def earlier_notes(state: State, say: Language) -> list[Note]:
    def note(each: EarlierGame) -> Note:
        status = Status.EXPIRED if each.end and has_expired(each.end, state.end) else each.obstacle
        why = _reason(status, say) if status else ""
        if state.dwz[0].old:
            why = say("zählt nur für eine erste DWZ", "counts only towards a first DWZ")
        return Note(remark=why and say("zählt nicht", "left out"), points="", why=why)

    return [note(row[0]) if len(row) == 1 and state.dwz else NOTHING for row in state.earlier]
