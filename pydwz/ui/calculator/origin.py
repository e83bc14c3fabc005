"""What a link from a person's page says of the record, and where the entry no longer fits it.

`since` is the day on which the link's DWZ arose, and that DWZ. site/js/calculator/calculator.js
keeps it while the user types.
"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date

from pydwz.calculator import Entry


def next_keys(entry: Entry, since: date | None) -> dict[str, str]:
    return {"since": f"{since}:{entry.dwz}"} if since and entry.dwz else {}


def later_dwz(entry: Entry | None, keys: Mapping[str, str]) -> date | None:
    """The day on which the entry's DWZ arose, if that is after the entry's end."""
    day, _, dwz = keys.get("since", "").partition(":")
    try:
        since = date.fromisoformat(day)
    except ValueError:
        return None
    return since if entry and entry.end and entry.end < since and str(entry.dwz) == dwz else None
