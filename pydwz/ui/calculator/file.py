"""The calculator's entries as a file: the form as it is, mistakes and all."""

from __future__ import annotations

import json
from datetime import date
from typing import Any

from pydwz.model import MAX_GAMES_PER_PLAYER
from pydwz.text import Language, refusal

HEAD = {"format": "pydwz-calculator", "version": 1}
ROW: dict[str, Any] = {
    "dwz": str,
    "elo": str,
    "result": str,
    "end": str,
    "name": str,
    "lifted": str | bool,
    "answers": dict,
}


def _rows(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    kept = [{key: row[key] for key in ROW if key in row} for row in rows]
    if not all(isinstance(value, ROW[key]) for row in kept for key, value in row.items()):
        raise TypeError
    return kept


def _form(data: dict[str, Any]) -> dict[str, Any]:
    if not all(isinstance(text, str) for text in data["fields"].values()):
        raise TypeError
    tables = {name: _rows(data[name]) for name in ("rows", "earlier") if name in data}
    return {"fields": data["fields"], "rows": []} | tables


def saved_file(form: dict[str, Any], say: Language) -> tuple[str, str, str]:
    """Its name, content and media type."""
    text = json.dumps(HEAD | _form({"fields": {}} | form), ensure_ascii=False, indent=1)
    return f"pydwz-{say('rechner', 'calculator')}-{date.today()}.json", text, "application/json"


def read_entries(content: bytes) -> dict[str, Any]:
    try:
        data = json.loads(content)
        if data["format"] != HEAD["format"]:
            raise ValueError
        form = _form(data) if data["version"] == HEAD["version"] else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise refusal(
            "Das ist keine Datei, die der Rechner gesichert hat, oder sie ist beschädigt.",
            "This is not a file that the calculator has saved, or it is damaged.",
        ) from None
    if form is None:
        raise refusal(
            "Diese Datei stammt aus einer neueren Version. Lade die Seite neu.",
            "This file comes from a newer version. Reload the page.",
        )
    if len(form["rows"]) + len(form.get("earlier", ())) > (most := 10 * MAX_GAMES_PER_PLAYER):
        raise refusal(f"Die Datei hat über {most} Zeilen.", f"The file has over {most} rows.")
    return form
