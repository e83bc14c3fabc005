"""FIDE's Tournament Report File: TRF16, TRFx, TRF25 and TRF26.

The `gacrux` package reads these too, but in time that grows with the square of the games.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from pydwz.formats import sides
from pydwz.formats.reading import Reading, check_players, within
from pydwz.formats.sides import Side
from pydwz.model import Player, Score, Tournament
from pydwz.notation import cells, names
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

_SCORES = {
    **dict.fromkeys("1W", Score.WIN),
    **dict.fromkeys("=½DH", Score.DRAW),
    **dict.fromkeys("0L", Score.LOSS),
    **dict.fromkeys("+FU", Score.FORFEIT_WIN),
    **dict.fromkeys("-Z", Score.FORFEIT_LOSS),
    **dict.fromkeys(" *?", None),
}
_UNDER_ONE_MOVE = "WDLH"
# Where a team's name stands, and where its players' numbers begin.
_TEAM_LINES = {"013": (slice(4, 36), 36), "310": (slice(8, 40), 73)}


def read(text: str) -> Reading:
    lines: dict[str, list[str]] = defaultdict(list)
    for line in text.split("\n"):
        line = line.lstrip(" ")
        lines[line[:3].upper()].append(line)
    check_players(len(lines["001"]))
    end, problems = _end(lines)
    teams = {
        cells.whole(number): line[name].strip()
        for code, (name, first) in _TEAM_LINES.items()
        for line in lines[code]
        for number in line[first:].split()
    }
    national = {cells.whole(line[4:8]): line for line in lines["GER"]}
    players = []
    told: list[Side] = []
    for line in lines["001"]:
        try:
            number = cells.whole(line[4:8])
            if not number or line[47:48].strip() or line[52:53].strip():
                raise _misaligned()
            player = Player(
                id=str(number),
                name=names.person(line[14:47]),
                elo=cells.rating(line[48:52]),
                fide_id=cells.identifier(line[57:68]),
                born=cells.birth_year(line[69:79].strip(), end.year if end else None),
                team=teams.get(number, ""),
                dwz_unknown=not national,
            )
            if german := national.get(number):
                dwz, dsb_id = cells.rating(german[48:52]), cells.identifier(german[57:68])
                born = player.born or cells.birth_year(german[69:79].strip())
                player = replace(player, dwz=dwz, dsb_id=dsb_id, born=born)
            told += _sides(player.id, line[89:])
        except InputError as error:
            raise within(shortened(line[:47]), error) from None
        players.append(player)
    real, games, remarks = sides.join(players, told)
    name = lines["012"][0][4:].strip() if lines["012"] else ""
    return Reading(Tournament(real, games, end, name), problems + remarks)


def _sides(player: str, rounds: str) -> Iterator[Side]:
    for round_, at in enumerate(range(0, len(rounds.rstrip()), 10), 1):
        cell = rounds[at : at + 10].upper().ljust(10)
        opponent, colour, sign = cells.whole(cell[2:6]), cell[7], cell[9]
        if (
            (cell[:2] + cell[6] + cell[8]).strip()
            or colour not in "WBS- "
            or sign not in _SCORES
            or (opponent is None and cell[2:6].strip())
        ):
            raise _misaligned(round_)
        against = str(opponent) if opponent else None
        yield Side(
            player, against, _SCORES[sign], round_, colour in "BS", 0, sign in _UNDER_ONE_MOVE
        )


def _misaligned(round_: int = 0) -> InputError:
    de, en = (f" (Runde {round_})", f" (round {round_})") if round_ else ("", "")
    return refusal(
        f"Die Zeile hat nicht die festen Spalten und Zeichen einer TRF-Datei{de}.",
        f"The line does not have the fixed columns and signs of a TRF file{en}.",
    )


def _end(lines: dict[str, list[str]]) -> tuple[date | None, tuple[Text, ...]]:
    """The end date. 02/10/2010 is the 2nd of October unless the start date rules that out."""
    begun, written = (lines[code][0][4:].strip() if lines[code] else "" for code in ("042", "052"))
    if re.fullmatch(r"\d\d/\d\d/\d\d", written):
        written = f"20{written}"
    if (end := cells.day(written)) or not written:
        return end, ()
    shown = shortened(written)
    if (end := cells.day(written.replace("/", "."))) is None:
        de, en = f"„{shown}“ ist kein lesbares Enddatum.", f'The end date "{shown}" is unreadable.'
        return None, (Text(de, en),)
    if (start := cells.day(begun)) and start.day > 12:
        is_day_first = begun.startswith(str(start.day))
        return (end if is_day_first else date(end.year, end.day, end.month)), ()
    de = f"Das Enddatum {shown} wurde als {end:%d.%m.%Y} gelesen, mit dem Tag zuerst."
    return end, (Text(de, f"The end date {shown} was read as {end}, with the day first."),)
