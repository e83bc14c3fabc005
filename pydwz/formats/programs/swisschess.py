"""Swiss-Chess's own file (SWT) and its rating report (SWI).

The SWT offsets are those documented by the Zugzwang project (fnogatz/SWT-structure-files).
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from pydwz.formats import pace, sides
from pydwz.formats.matches import with_matches
from pydwz.formats.reading import Reading, check_games, check_players, within
from pydwz.formats.sides import Side
from pydwz.model import ROUNDS, Plan, Player, Score, System, Tournament
from pydwz.notation import cells, names, results
from pydwz.notation.account import Reason, SetAside, line
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

PAIRING_SIZE = 19
_SCORES = (None, Score.LOSS, Score.DRAW, Score.WIN)
_FORFEIT, _NOT_FIELDED = 2, 3
_BLACK = (3, 4)
_SWT_SYSTEMS = {0: System.SWISS, 1: System.ROUND_ROBIN, 2: System.CUP}
_SWI_SYSTEMS = {"S": System.SWISS, "R": System.ROUND_ROBIN, "K": System.CUP}
_SWI_RULER = re.compile(r"^ *ttt\. +rrr +nnn.*$", re.MULTILINE | re.IGNORECASE)
_SWI_USED = re.compile(r" *(?:[EM][A-Z] +\d|Datum\(|Z\S{1,2}ge\()")
_SWI_ROW = re.compile(r"[ \d]{3}\d\. [ \d]{3} .{120}")


def _word(data: bytes, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 2], "little")


def _text(data: bytes, offset: int, length: int) -> str:
    return data[offset : offset + length].partition(b"\0")[0].decode("cp1252", "replace").strip()


def read_swt(data: bytes) -> Reading:
    rounds, count, version = _word(data, 1), _word(data, 7), _word(data, 609)
    start, card_size = (13384, 655) if version >= 800 else (3894, 292)
    is_team_event = bool(data[606])
    teams, slots = _layout(data, start, card_size)
    first_card = start + (count + teams) * slots * PAIRING_SIZE
    # A pairing's ninth byte is its colour, or 0 if there is none.
    colours = data[start + 8 : start + count * slots * PAIRING_SIZE : PAIRING_SIZE]
    check_games((len(colours) - colours.count(0)) // 2)
    cards = [data[at : at + card_size] for at in range(first_card, len(data), card_size)]
    team_names = {n: _text(card, 0, 32) for n, card in enumerate(cards[count:], 1) if is_team_event}
    end = cells.day(_text(data, 1076, 20))
    players = [_swt_player(card, team_names, end) for card in cards[:count]]

    used = min(slots, rounds * max(data[600], 1))
    legs = 2 if data[597] == 2 and not is_team_event else 1
    told = [
        side
        for row, player in enumerate(players)
        for slot in range(used)
        for at in [start + (row * slots + slot) * PAIRING_SIZE]
        for side in _swt_sides(player.id, slot + 1, data[at : at + PAIRING_SIZE], legs)
    ]
    real, games, problems = sides.join(players, told)
    if version >= 800:
        printed = {p.id: card[292] / 2 for p, card in zip(players, cards, strict=False)}
        problems += sides.check_points(real, told, printed)
    if legs == 2 or version < 800:
        problems += (
            Text(
                "SWT-Dateien vor Version 8 und solche mit zwei Partien je Runde sind nicht an "
                "echten Dateien erprobt. Bitte vergleiche die Ergebnisse mit der Tabelle.",
                "SWT files before version 8, and those with two games a round, are untried on "
                "real files. Please compare the results with the table.",
            ),
        )
    plan = Plan(_SWT_SYSTEMS.get(data[596]), rounds=min(used or rounds, ROUNDS[-1]))
    start_day = cells.day(_text(data, 1055, 20))
    event = Tournament(real, games, end, _text(data, 245, 60), start=start_day, plan=plan)
    seats = {p.id: _word(card, 203) for p, card in zip(players, cards, strict=False)}
    line_up = sorted(seats, key=seats.__getitem__) if all(seats[p.id] for p in real) else []
    return Reading(with_matches(event, line_up), problems, set_aside=sides.dummies_of(players))


def _layout(data: bytes, start: int, card_size: int) -> tuple[int, int]:
    """The number of team cards and of pairings per card, which only the file's size tells."""
    rounds, count, stated = _word(data, 1), _word(data, 7), _word(data, 1332)
    check_players(count)
    planned = rounds * max(data[600], 1)
    for teams in (stated, 0, 1):
        cards = count + teams
        slots, rest = divmod(len(data) - start - cards * card_size, cards * PAIRING_SIZE)
        unpaired = slots == 0 and _word(data, 5) == 0
        if rest == 0 and (unpaired or rounds <= slots <= planned + 1):
            return teams, slots
    raise refusal(
        "Die SWT-Datei ist unvollständig oder hat einen unbekannten Aufbau. "
        "Exportiere das Turnier in Swiss-Chess als SWI.",
        "The SWT file is incomplete or has an unknown layout. "
        "Export the event from Swiss-Chess as SWI.",
    )


def _swt_player(card: bytes, teams: dict[int, str], end: date | None) -> Player:
    name, year = names.name_and_year(_text(card, 0, 32))
    try:
        return Player(
            id=str(_word(card, 217)),
            name=name,
            club=_text(card, 33, 32),
            team=teams.get(_word(card, 201), ""),
            elo=cells.rating(_text(card, 70, 4)),
            dwz=cells.rating(_text(card, 75, 4)),
            born=cells.birth_year(_text(card, 128, 10), end.year if end else None) or year,
            club_code=cells.identifier(_text(card, 153, 5)),
            member_no=cells.identifier(_text(card, 159, 4)),
            fide_id=cells.identifier(_text(card, 324, 12)),
            dsb_id=cells.identifier(_text(card, 337, 12)),
        )
    except InputError as error:
        raise within(name, error) from None


def _swt_sides(player: str, round_: int, pairing: bytes, legs: int) -> Iterator[Side]:
    colour, opponent, status = pairing[8], _word(pairing, 9), pairing[15] & 3
    if not colour:
        return
    for leg in range(legs):
        score = _SCORES[pairing[11] >> 2 * leg & 3]
        unplayed = status in (_FORFEIT, _NOT_FIELDED)
        if unplayed and score is not None:
            score = results.forfeited(score)
        yield Side(
            player,
            str(opponent) if opponent else None,
            score,
            round_,
            black=(colour in _BLACK) != bool(leg),
            leg=leg,
            unplayed=unplayed and score is Score.DRAW,
        )


def read_swi(text: str) -> Reading:
    head, body = ([*_SWI_RULER.split(text, maxsplit=1), ""])[:2]
    table, _, footer = body.partition("\n###")
    start, end = (cells.day(_swi_fact(rf"Datum\({mark}\)", footer)) for mark in "SE")
    control = " + ".join(filter(None, (_swi_fact(rf"Z\S{{1,2}}ge\({n}\)", footer) for n in "123")))
    summary = re.search(r"^ *([EM])([A-Z]) +(\d{1,5}) +\d+", head, re.MULTILINE)
    is_team_event = bool(summary and summary[1] == "M")
    rows = [row for row in table.split("\n") if row.strip()]
    check_players(len(rows))
    check_games(sum(len(row[135::6].replace(" ", "")) for row in rows) // 2)
    players = []
    told: list[Side] = []
    for row in rows:
        try:
            player = _swi_player(row, end)
            told += _swi_sides(player.id, row[134:])
        except InputError as error:
            raise within(shortened(row[:42]), error) from None
        players.append(replace(player, team=player.club) if is_team_event else player)
    real, games, problems = sides.join(players, told)
    if summary:
        problems += sides.check_number(int(summary[3]), players)
    first = head.count("\n") + table.count("\n") + 2
    around = [
        *((n, row, Reason.TITLE) for n, row in enumerate(head.split("\n"), 1)),
        *((n, row, Reason.DETAIL) for n, row in enumerate(footer.split("\n"), first)),
    ]
    for number, row, _ in around:
        if _SWI_ROW.match(row):
            raise refusal(
                f"Zeile {number}: „{shortened(row)}“ steht außerhalb der Tabelle.",
                f'Line {number}: "{shortened(row)}" stands outside the table.',
            )
    set_aside = [
        SetAside(line(number), shortened(row), reason)
        for number, row, reason in around
        if row.strip() and not _SWI_USED.match(row)
    ]
    name = head.strip().partition("\n")[0].strip()
    event = Tournament(
        real,
        games,
        end,
        name,
        start=start,
        time_control=control,
        pace=pace.of(control, name),
        plan=Plan(_SWI_SYSTEMS.get(summary[2]) if summary else None),
    )
    return Reading(
        with_matches(event), problems, set_aside=(*set_aside, *sides.dummies_of(players))
    )


def _swi_fact(label: str, footer: str) -> str:
    """Several facts share a line, each behind a label such as `Datum(E):`."""
    found = re.search(rf"{label}:(.{{0,80}}?)(?=\S{{1,9}}\(\w\):|$)", footer, re.I | re.M)
    return found[1].strip() if found else ""


def _swi_player(row: str, end: date | None) -> Player:
    number = cells.whole(row[:4])
    if number is None or row[4:5] != ".":
        raise refusal(
            "Die Zeile hat nicht die festen Spalten einer SWI-Datei.",
            "The line does not have the fixed columns of an SWI file.",
        )
    name, year = names.name_and_year(row[10:42])
    return Player(
        id=str(number),
        name=name,
        club=row[43:75].strip(),
        fide_id=cells.identifier(row[80:90]),
        dsb_id=cells.identifier(row[91:101]),
        born=cells.birth_year(row[102:110].strip(), end.year if end else None) or year,
        elo=cells.rating(row[111:115]),
        dwz=cells.rating(row[116:120]),
        club_code=cells.identifier(row[122:127]),
        member_no=cells.identifier(row[128:132]),
    )


def _swi_sides(player: str, rounds: str) -> Iterator[Side]:
    for round_, at in enumerate(range(0, len(rounds), 6), 1):
        cell = rounds[at : at + 6].ljust(6)
        score, colour, opponent = results.score(cell[0]), cell[1].upper(), cells.whole(cell[2:5])
        if (
            (score is None and cell[0] not in " :")
            or colour not in "WBS: "
            or (opponent is None and cell[2:5].strip())
            or cell[5] != " "
        ):
            raise refusal(
                f"„{cell.strip()}“ in Runde {round_} ist keine Partie wie „1W 12“.",
                f'"{cell.strip()}" in round {round_} is not a game such as "1W 12".',
            )
        if colour == ":" and score is not None:
            score = results.forfeited(score)
        unplayed = colour == ":" and score is Score.DRAW
        against = str(opponent) if opponent else None
        yield Side(player, against, score, round_, colour in "BS", unplayed=unplayed)
