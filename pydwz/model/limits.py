"""The ranges that values must lie in, and what to call each in a message."""

from __future__ import annotations

from pydwz.text import InputError, Text

RATINGS = range(1, 3501)
# Of a team's DWZ. A lower one lacks a digit.
AVERAGES = range(500, RATINGS.stop)
INDEXES = range(1, 2001)
BIRTH_YEARS = range(1880, 2101)
EVENT_YEARS = range(1990, 2101)
ELO_KS = range(1, 101)
ROUNDS = range(1, 1001)
BOARDS = range(1, 10_001)
LEGS = range(1, 101)
MAX_PLAYERS = 20_000
MAX_GAMES_PER_PLAYER = 500


def check_range(value: int | None, allowed: range, what: Text, field: str, owner: str = "") -> None:
    """Raise an `InputError` that names `what` unless the value is absent or allowed."""
    if value is None or (type(value) is int and value in allowed):
        return
    prefix = f"{owner}: " if owner else ""
    low, high = allowed[0], allowed[-1]
    raise InputError(
        Text(
            f"{prefix}{what.de} muss eine ganze Zahl von {low} bis {high} sein, nicht {value!r}.",
            f"{prefix}{what.en} must be a whole number from {low} to {high}, not {value!r}.",
        ),
        field,
    )


DWZ = Text("Die DWZ", "The DWZ")
ELO = Text("Die Elo", "The Elo")
INDEX = Text("Der Index", "The index")
BIRTH_YEAR = Text("Das Geburtsjahr", "The year of birth")
RATING = Text("Die Wertungszahl", "The rating")
ELO_K = Text("Der K-Faktor", "The K factor")
ROUND = Text("Die Runde", "The round")
BOARD = Text("Das Brett", "The board")
LEG = Text("Der Durchgang", "The leg")
NO_END = Text("Das Turnierende fehlt.", "The event's end date is missing.")
END_YEAR = Text("Das Jahr des Turnierendes", "The year the event ends")
