"""spieler.txt, the DSB's player list for DOS programs. It has bars, and no header."""

from __future__ import annotations

from pydwz.formats.parts import Parts
from pydwz.formats.tables import reader
from pydwz.formats.tables.account import Account
from pydwz.formats.tables.rows import grid
from pydwz.formats.tables.table import SuppliedHeader
from pydwz.notation.account import Answers

_HEADER = (
    *("ID", "ZPS", "Mgl-Nr", "Status", "Spielername", "Geschlecht", "Spielberechtigung"),
    *("Geburtsjahr", "Letzte Auswertung", "DWZ", "FIDE-Elo", "FIDE-Titel", "FIDE-ID", "FIDE-Land"),
)


def read(text: str, answers: Answers) -> Parts:
    return reader.read_tables(
        [SuppliedHeader(_HEADER, 1), *grid.split(text, "|")], Account(answers)
    )
