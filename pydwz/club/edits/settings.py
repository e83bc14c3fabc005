"""What is kept with an event besides its facts."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from pydwz.club.record import Club


def set_setting(club: Club, event: str, name: str, value: Any) -> Club:
    """Keep JSON data with an event, or with None remove it."""
    known = club.event(event)
    settings = {**known.settings, name: json.loads(json.dumps(value))}
    settings = {name: value for name, value in settings.items() if value is not None}
    return club.having(replace(known, settings=settings))
