"""FIDE's Tournament Report File: TRF16, TRFx, TRF25 and TRF26.

The `gacrux` package reads these too, but in time that grows with the square of the games.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from pydwz.formats import pace, sides
from pydwz.formats.matches import with_matches
from pydwz.formats.programs import trf_teams
from pydwz.formats.programs.trf_plan import CODES, SCORES, PlanReader, Signs
from pydwz.formats.reading import Reading, check_games, check_players, within
from pydwz.formats.sides import Side
from pydwz.model import Game, Player, Tournament
from pydwz.notation import cells, names
from pydwz.notation.account import Reason, SetAside, line
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

_UNDER_ONE_MOVE = "WDL"
# Where a team's name stands, and where its players' numbers begin.
_TEAM_LINES = {"013": (slice(4, 36), 36), "310": (slice(8, 40), 73)}
_USED = {"001", "GER", "012", "042", "052", "062", "122", "132", "222", "XXZ", *_TEAM_LINES, *CODES}
_ABOUT_TEAMS = {"801", "802"}
_CODE = re.compile(r"(?:\d{3}|[A-Z]{3})(?: |$)")
_PERSON = re.compile(r"(?!###)\S{0,4} {0,4}\d{1,4} .{36,42} \d{3,4}\b")
_GAME = re.compile(r"\d [wbWB] [10=½+-](?: |$)")
_POINTS = re.compile(r"\d+(?:[.,]\d+)?", re.ASCII)


def read(text: str) -> Reading:
    lines, set_aside = _sorted(text)
    check_players(len(lines["001"]))
    colours = "".join(row[96::10] for row in lines["001"]).upper()
    check_games(sum(map(colours.count, "WBS")) // 2)
    start, end, problems = _dates(lines)
    teams = {
        str(cells.whole(number)): row[name].strip()
        for code, (name, first) in _TEAM_LINES.items()
        for row in lines[code]
        for number in row[first:].split()
    }
    national = _national(lines["GER"])
    days = _round_days(lines, start, end)
    players, printed, signs = [], {}, {}
    told: list[Side] = []
    for row in lines["001"]:
        try:
            player = _player(row, teams, national, end)
            for side, sign in _sides(player.id, row[89:], days):
                told.append(side)
                signs[player.id, side.round or 0] = side.opponent is not None, sign
        except InputError as error:
            raise within(shortened(row[:47]), error) from None
        players.append(player)
        if _POINTS.fullmatch(points := row[80:84].strip()):
            printed[player.id] = float(points.replace(",", "."))
    real, games, remarks = sides.join(players, told, one_sided=False)
    if strays := national.keys() - {player.id for player in players}:
        raise refusal(
            f"Zur GER-Zeile mit der Nummer {min(strays)} fehlt die Zeile 001.",
            f"The GER line with number {min(strays)} has no line 001.",
        )
    problems += remarks
    problems += sides.check_number(cells.whole(_fact(lines, "062").partition(" ")[0]), players)
    name, control = _fact(lines, "012"), _fact(lines, "222") or _fact(lines, "122")
    games = tuple(_marked(game, signs) if game.unplayed else game for game in games)
    if not teams:
        games += _absences(real, games, signs, lines["XXZ"])
    event = Tournament(
        real, games, end, name, start=start, time_control=control, pace=pace.of(control, name)
    )
    set_aside += sides.dummies_of(players)
    event = trf_teams.with_unplayed(with_matches(event, list(teams)), lines)
    stated = PlanReader(event, lines, signs)
    plan = replace(stated.plan, end_stated=end in days.values())
    # Programs differ in whether the printed points have the penalties taken off.
    printed = {id_: points for id_, points in printed.items() if id_ not in plan.penalties}
    problems += (*sides.check_points(real, told, printed, stated.game_worth), *stated.problems)
    return Reading(replace(event, plan=plan), problems, set_aside=tuple(set_aside))


def _absences(
    players: Sequence[Player], games: Sequence[Game], signs: Signs, xxz: Sequence[str]
) -> tuple[Game, ...]:
    """Whom the file keeps out of rounds that are yet to be paired. Earlier ones need no mark."""
    last = max((game.round or 0 for game in games if game.white and game.black), default=0)
    away = [key for key, (has_opponent, sign) in signs.items() if sign in "Z-" and not has_opponent]
    numbers = (str(int(number)) for row in xxz for number in re.findall("[0-9]{1,4}", row))
    away += ((id_, last + 1) for id_ in numbers)
    ids, taken = {player.id for player in players}, {(game.white, game.round) for game in games}
    return tuple(
        Game(id_, None, "-:-", round_)
        for id_, round_ in dict.fromkeys(away)
        if round_ > last and id_ in ids and (id_, round_) not in taken
    )


def _marked(game: Game, signs: Signs) -> Game:
    both = (signs[side or "", game.round or 0][1] for side in (game.white, game.black))
    return replace(game, under_one_move=all(sign in f"{_UNDER_ONE_MOVE}1=½0" for sign in both))


def _sorted(text: str) -> tuple[dict[str, list[str]], list[SetAside]]:
    """The lines by their code, and those that say nothing about the rating."""
    lines: dict[str, list[str]] = defaultdict(list)
    set_aside = []
    has_teams = "\n310 " in text
    for number, row in enumerate(text.split("\n"), 1):
        row = row.lstrip(" ")
        # A ruler of digits begins with 012 too.
        code = row[:4].upper() if row[3:4].isdigit() else row[:3].upper()
        if code in _USED or (has_teams and code in trf_teams.CODES):
            lines[code].append(_in_columns(row) if code in ("001", "GER") else row)
        elif code not in _ABOUT_TEAMS and code != "###" and _GAME.search(row):
            raise refusal(
                f"Zeile {number}: „{shortened(row)}“ enthält Partien, beginnt aber nicht mit 001.",
                f'Line {number}: "{shortened(row)}" holds games but does not begin with 001.',
            )
        elif _PERSON.match(row) and not _CODE.match(row):
            raise within(line(number), _misaligned())
        elif row.strip():
            reason = Reason.DETAIL if _CODE.match(row) else Reason.TITLE
            set_aside.append(SetAside(line(number), shortened(row[:200]), reason))
    if len(set(lines["012"])) > 1:
        raise refusal(
            "Die TRF-Datei enthält mehrere Turniere (Zeilen 012). Speichere jedes für sich.",
            "The TRF file holds several events (lines 012). Save each on its own.",
        )
    return lines, set_aside


def _in_columns(row: str) -> str:
    """Some programs pad a name to its width in bytes, which moves what follows an umlaut."""
    if row.isascii():
        return row
    raw = row.encode(errors="replace")
    padded = raw[:47].decode(errors="ignore").ljust(47) + raw[47:].decode(errors="ignore")
    return padded if _fits(padded) and not _fits(row) else row


def _fits(row: str) -> bool:
    """Whether the gaps are empty, and rating and points end where their columns do."""
    gaps = row[47:48] + row[52:53] + row[79:80] + row[84:85] + row[90::10] + row[95::10]
    numbers = (row[48:52].ljust(4), row[80:84].ljust(4))
    if gaps.strip() or re.search(r"  \d", row[14:47]):
        return False
    return all(cell.isspace() or cell[3] != " " for cell in numbers)


def _fact(lines: dict[str, list[str]], code: str) -> str:
    return lines[code][0][4:].strip() if lines[code] else ""


def _national(rows: list[str]) -> dict[str, str]:
    national: dict[str, str] = {}
    for row in rows:
        number = cells.whole(row[4:8])
        is_cut = len(row.rstrip()) < 52 and (row[48:].strip() or not row[8:].strip())
        if not number or is_cut or row[47:48].strip() or row[52:53].strip():
            raise within(shortened(row[:53]), _misaligned())
        if national.setdefault(str(number), row)[48:52] != row[48:52]:
            raise refusal(
                f"Nr. {number} hat zwei GER-Zeilen mit verschiedener DWZ.",
                f"Number {number} has two GER lines with different DWZ.",
            )
    return national


def _player(row: str, teams: dict[str, str], national: dict[str, str], end: date | None) -> Player:
    number = cells.whole(row[4:8])
    if not number or row[47:48].strip() or row[52:53].strip():
        raise _misaligned()
    german = national.get(str(number), "")
    name, year = names.name_and_year(row[14:47])
    return Player(
        id=str(number),
        name=name,
        dwz=cells.rating(german[48:52]),
        elo=cells.rating(row[48:52]),
        dsb_id=cells.identifier(german[57:68]),
        fide_id=cells.identifier(row[57:68]),
        born=cells.birth_year(row[69:79].strip(), end.year if end else None)
        or cells.birth_year(german[69:79].strip())
        or year,
        team=teams.get(str(number), ""),
        dwz_unknown=not national,
    )


def _round_days(
    lines: dict[str, list[str]], start: date | None, end: date | None
) -> dict[int, date]:
    """Line 132 has YY/MM/DD above each round. Some programs write other orders: those are left."""
    row = lines["132"][0] if lines["132"] else ""
    days = [cells.day(f"20{row[at : at + 8]}") for at in range(91, len(row.rstrip()), 10)]
    if start and end and all(start <= day <= end for day in days if day):
        return {round_: day for round_, day in enumerate(days, 1) if day}
    return {}


def _sides(player: str, rounds: str, days: dict[int, date]) -> Iterator[tuple[Side, str]]:
    for round_, at in enumerate(range(0, len(rounds.rstrip()), 10), 1):
        cell = rounds[at : at + 10].upper().ljust(10)
        opponent, colour, sign = cells.whole(cell[2:6]), cell[7], cell[9]
        if (
            (cell[:2] + cell[6] + cell[8]).strip()
            or colour not in "WBS- "
            or sign not in SCORES
            or (opponent is None and cell[2:6].strip())
        ):
            raise _misaligned(round_)
        against = str(opponent) if opponent else None
        unplayed, day = sign in f"{_UNDER_ONE_MOVE}H", days.get(round_)
        yield Side(player, against, SCORES[sign], round_, colour in "BS", 0, unplayed, day), sign


def _misaligned(round_: int = 0) -> InputError:
    de, en = (f" (Runde {round_})", f" (round {round_})") if round_ else ("", "")
    return refusal(
        f"Die Zeile hat nicht die festen Spalten und Zeichen einer TRF-Datei{de}.",
        f"The line does not have the fixed columns and signs of a TRF file{en}.",
    )


def _dates(lines: dict[str, list[str]]) -> tuple[date | None, date | None, tuple[Text, ...]]:
    """Start and end. 02/10/2010 is the 2nd of October unless the other date rules that out."""
    begun, ended = (
        f"20{text}" if re.fullmatch(r"\d\d/\d\d/\d\d", text) else text
        for text in (_fact(lines, "042"), _fact(lines, "052"))
    )
    start, end = cells.day(begun), cells.day(ended)
    telling = [
        text.startswith(str(day.day))
        for text, day in ((begun, start), (ended, end))
        if day and day.day > 12
    ]

    def settled(text: str) -> date | None:
        day = cells.day(text.replace("/", "."))
        return (
            day if not day or all(telling) or day.day > 12 else date(day.year, day.day, day.month)
        )

    start, shown = start or settled(begun), shortened(ended)
    problems: tuple[Text, ...] = ()
    if ended and not end:
        if (end := settled(ended)) is None:
            de = f"„{shown}“ ist kein lesbares Enddatum."
            problems = (Text(de, f'The end date "{shown}" is unreadable.'),)
        elif not telling:
            de = f"Das Enddatum {shown} wurde als {end:%d.%m.%Y} gelesen, mit dem Tag zuerst."
            problems = (Text(de, f"The end date {shown} was read as {end}, with the day first."),)
    return (None if start and end and start > end else start), end, problems
