"""The keys with which "Meine DWZ" starts from rated events. They hold no name."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from pydwz.calculator import OwnGame
from pydwz.dwz import LOWEST_DWZ, PlayerResult, Scale, scale_on, uplift
from pydwz.dwz.records import whole
from pydwz.game_model import on_todays_scale
from pydwz.model import MAX_GAMES_PER_PLAYER, RATINGS, CarriedGame
from pydwz.notation.carried import write_carried
from pydwz.notation.shorthand import write_shorthand
from pydwz.notation.values import write_rating


def standing_keys(
    dwz: int | None, index: int | None, born: int | None, carried: Sequence[CarriedGame]
) -> dict[str, str]:
    keys = {
        "dwz": write_rating(dwz, index) if dwz else "0",
        "born": str(born or ""),
        "carried": "" if dwz else write_carried(carried),
    }
    return {key: text for key, text in keys.items() if text}


def recent_keys(events: Sequence[tuple[PlayerResult, date]]) -> dict[str, str]:
    """The games that counted in these events, each with its end, and the DWZ before the first."""
    games = [
        OwnGame(_as_dwz(line.rating, end), score=line.score)
        for result, end in events
        for line in result.lines
        if line.rating and not line.left_out
    ]
    if not games:
        return {}
    first, end = events[0]
    before = _as_dwz(first.old, end) if first.old else 0
    return {"before": str(before), "recent": write_shorthand(games[-MAX_GAMES_PER_PLAYER:])}


def _as_dwz(rating: float, end: date) -> int:
    """An Elo or a newcomer's running value may lie outside the DWZ's range."""
    return min(max(on_todays_scale(whole(rating), end), LOWEST_DWZ), RATINGS[-1])


def future_keys(result: PlayerResult, end: date) -> dict[str, str]:
    """After the calculator's one event."""
    dwz, index = result.new, result.index
    if dwz and scale_on(end) is Scale.OLD:
        dwz, index = uplift(dwz, index)
    keys = standing_keys(dwz, index, result.player.born, result.carried)
    return keys | (recent_keys([(result, end)]) if dwz else {})
