"""JSON: a saved tournament, or a club's members from the DSB."""

from __future__ import annotations

import json
from typing import Any

from pydwz.formats import saved
from pydwz.formats.parts import Parts
from pydwz.formats.reading import Reading
from pydwz.notation.account import Answers
from pydwz.notation.values import plain, shortened
from pydwz.text import InputError, Text, refusal

_HEADINGS = {
    **{key: key for key in ("id", "nachname", "vorname", "geburtsjahr", "dwz", "fideId", "elo")},
    "mitgliedsnummer": "Mgl-Nr",
    "vkz": "ZPS",
    "dwzIndex": "Index",
    "letzteAuswertung": "Letzte Auswertung",
}


def read(text: str, answers: Answers) -> Reading | Parts:
    """A saved tournament, or the members as a player list."""
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise _damaged(error) from None
    except (ValueError, RecursionError):
        raise refusal(
            "Die JSON-Datei ist beschädigt: zu tief verschachtelt oder mit zu langer Zahl.",
            "The JSON file is damaged: it is nested too deeply or has too long a number.",
        ) from None
    if isinstance(document, dict) and document.get("format") == "pydwz":
        return saved.read(document)
    if isinstance(document, dict) and str(document.get("format")).startswith("pydwz-"):
        raise refusal(
            "Das ist eine gespeicherte Saison oder ein Verein, kein einzelnes Turnier. "
            "Öffne die Datei unter „Turniere“ oder mit „pydwz club“.",
            "This is a saved season or club, not one event. "
            'Open it under "Events" or with "pydwz club".',
        )
    members: Any = document.get("spieler") if isinstance(document, dict) else document
    if not isinstance(members, list) or not all(
        isinstance(m, dict) and "nachname" in m for m in members
    ):
        raise refusal(
            'Die JSON-Datei ist weder ein gespeichertes Turnier ("format": "pydwz") '
            "noch eine Spielerliste des DSB.",
            'The JSON file is neither a saved tournament ("format": "pydwz") '
            "nor a player list of the DSB.",
        )
    keys = [key for key in _HEADINGS if any(key in member for member in members)]
    rows = [[_cell(member.get(key)) for key in keys] for member in members]
    from pydwz.formats.tables import reader

    return reader.read_rows([[_HEADINGS[key] for key in keys], *rows], answers)


def _cell(value: object) -> str:
    return "" if value is None else plain(str(value).encode(errors="replace").decode()).strip()


def _damaged(error: json.JSONDecodeError) -> InputError:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        cause = Text("Sie bricht vor dem Ende ab", "It breaks off before its end")
    elif not before:
        cause = Text("Vor der ersten Klammer steht Text", "There is text before the first bracket")
    elif error.msg == "Extra data":
        cause = Text("Nach der letzten Klammer steht Text", "There is text after the last bracket")
    elif "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        cause = Text("Ein Komma ist zu viel", "There is a comma too many")
    elif rest[0] in "'„“”\u2018\u2019":
        cause = Text('Anführungszeichen müssen gerade sein (")', 'Quotes must be straight (")')
    elif "','" in error.msg:
        cause = Text("Ein Komma oder eine Klammer fehlt", "A comma or a bracket is missing")
    else:
        cause = Text(f"„{shortened(rest)}“ passt nicht", f'"{shortened(rest)}" does not fit')
    return refusal(
        f"Die JSON-Datei ist beschädigt. {cause.de} (Zeile {error.lineno}, Spalte {error.colno}).",
        f"The JSON file is damaged. {cause.en} (line {error.lineno}, column {error.colno}).",
    )
