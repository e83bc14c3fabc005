"""What a link from a person's page says of the record, and where the entry no longer fits it.

`had` is a stored event's end and the number of its results. `since` is the day on which the link's
DWZ arose, and that DWZ. site/js/calculator/calculator.js keeps both while the user types.
"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from pydwz.calculator import Entry


class Misfit(NamedTuple):
    """An end that further rounds may have passed, and the day after the end that gave the DWZ."""

    kept_end: date | None = None
    dwz_since: date | None = None


def event_keys(entry: Entry) -> dict[str, str]:
    return {"had": f"{entry.end}:{_results(entry)}"} if entry.end else {}


def next_keys(entry: Entry, since: date | None) -> dict[str, str]:
    return {"since": f"{since}:{entry.dwz}"} if since and entry.dwz else {}


def misfit(entry: Entry | None, keys: Mapping[str, str], today: date) -> Misfit:
    if not (entry and entry.end):
        return Misfit()
    (end, results), (since, dwz) = _read(keys.get("had", "")), _read(keys.get("since", ""))
    has_gone_on = end == entry.end and entry.end < today and _results(entry) > results
    is_caught_up = since and entry.end < since and entry.dwz == dwz
    return Misfit(end if has_gone_on else None, since if is_caught_up else None)


def _results(entry: Entry) -> int:
    return sum(game.score is not None for game in entry.games)


def _read(text: str) -> tuple[date | None, int]:
    day, _, number = text.partition(":")
    try:
        return date.fromisoformat(day), int(number)
    except ValueError:
        return None, 0
