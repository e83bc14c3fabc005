"""Swiss-Manager's own files: TUNX, TURX, and TUMX and TUTX for teams."""

from __future__ import annotations

import struct
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date

from pydwz.formats import pace
from pydwz.formats.matches import with_matches
from pydwz.formats.reading import Reading, check_games, check_players, within
from pydwz.model import BIRTH_YEARS, EVENT_YEARS, Game, Plan, Player, System, Tournament
from pydwz.notation import cells, names
from pydwz.notation.account import Reason, SetAside
from pydwz.notation.values import plain
from pydwz.text import InputError, Text, refusal

NATIONAL = "RtgN"
_CONFIGURATION, _SCHEDULE, _PLAYERS, _GAMES, _DIRECTORY = 0x95, 0xA3, 0xA5, 0xB3, 0xD3
_NAME, _TIME_CONTROL = 0, 14
_NOBODY = (0, 0xFFFE, 0xFFFF)
_RESULTS = {0: None, 1: "1:0", 2: "½:½", 3: "0:1", 4: "+:-", 5: "-:+", 6: "-:-"}
_BYE = 9
_GAME_SIZE = 21


class _Cursor:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    def take(self, size: int) -> bytes:
        self.at += size
        if self.at > len(self.data):
            raise _damaged()
        return self.data[self.at - size : self.at]

    def strings(self, count: int) -> list[str]:
        raw = (self.take(2 * int.from_bytes(self.take(2), "little")) for _ in range(count))
        return [plain(text.decode("utf-16-le", "replace")).strip() if text else "" for text in raw]

    def enter(self, section: int, at: int | None = None) -> None:
        """`at` is where the directory has the section: just where the one before must end."""
        if at not in (None, self.at) or self.take(4) != bytes((section, 0xFF, 0x89, 0x44)):
            raise _damaged()


def read(data: bytes) -> Reading:
    directory = _Cursor(data, max(len(data) - 36, 0))
    directory.enter(_DIRECTORY)
    schedule_at, players_at, games_at, after_games = struct.unpack("<4I", directory.take(16))
    file = _Cursor(data, 108)
    header = file.strings(132)
    file.enter(_CONFIGURATION)
    kind, count, rounds, start, end = struct.unpack("<11xH6xH2xH46xII", file.take(79))
    check_players(count)

    file.at = schedule_at
    file.enter(_SCHEDULE)
    schedule = []
    for _ in range(rounds):
        file.strings(16)
        schedule.append(struct.unpack_from("<I2xH", file.take(76)))
    check_games(sum(boards for _, boards in schedule))
    file.enter(_PLAYERS, players_at)
    cards = [(file.strings(18), file.take(134)) for _ in range(count)]
    everyone = [_player(number, *card) for number, card in enumerate(cards, 1)]
    players = [player for player in everyone if not names.is_bye(player.name)]
    set_aside = [
        SetAside(Text(f"Nr. {p.id}", f"No. {p.id}"), p.name, Reason.BYE)
        for p in everyone
        if names.is_bye(p.name)
    ]
    file.enter(_GAMES, games_at)
    games, problems = _games(file, schedule, count, {player.id: player for player in players})
    if file.at != after_games:
        raise _damaged()

    line_up: list[str] = []
    if kind in (2, 3):
        seats = {
            str(n): struct.unpack_from("<HH", card, 52) for n, (_, card) in enumerate(cards, 1)
        }
        players = _in_teams(players, {id_: team for id_, (team, _) in seats.items()})
        line_up = sorted(seats, key=seats.__getitem__)
        problems.append(
            Text(
                "Mannschaftsdateien von Swiss-Manager sind nicht an echten Dateien erprobt. "
                "Bitte vergleiche die Ergebnisse mit der Tabelle.",
                "Swiss-Manager's team files are untried on real files. "
                "Please compare the results with the table.",
            )
        )
    event = Tournament(
        tuple(players),
        tuple(games),
        _day(end),
        header[_NAME],
        rating_label=NATIONAL if any(player.rating for player in players) else "",
        start=_day(start),
        time_control=header[_TIME_CONTROL],
        pace=pace.of(header[_TIME_CONTROL], header[_NAME]),
        plan=Plan(
            System.ROUND_ROBIN if kind in (1, 3) else System.SWISS,
            rounds=rounds or None,
            end_stated=bool(_day(end)),
        ),
    )
    return Reading(with_matches(event, line_up), tuple(problems), set_aside=tuple(set_aside))


def _player(number: int, texts: list[str], card: bytes) -> Player:
    """The national rating is a DWZ only in a German event, so it stays unlabelled."""
    name, year = names.name_and_year(f"{texts[0]},{texts[1]}")
    elo, national, birthday, fide_id = struct.unpack_from("<HH2xI6xI", card, 32)
    born = birthday // 10_000
    try:
        return Player(
            id=str(number),
            name=name,
            born=born if born in BIRTH_YEARS and born != 1900 else year,
            elo=elo or None,
            rating=national or None,
            dwz_unknown=True,
            club=texts[9],
            dsb_id=cells.identifier(texts[5]) if texts[10] == "GER" else "",
            fide_id=str(fide_id or ""),
        )
    except InputError as error:
        raise within(f"#{number}", error) from None


def _games(
    file: _Cursor, schedule: list[tuple[int, ...]], count: int, players: dict[str, Player]
) -> tuple[list[Game], list[Text]]:
    games, problems = [], []
    for round_, (day, boards) in enumerate(schedule, 1):
        seated: set[str] = set()
        for _ in range(boards):
            *numbers, code = struct.unpack_from("<HHB", file.take(_GAME_SIZE))
            if any(number > count and number not in _NOBODY for number in numbers):
                raise _damaged()
            white, black = (str(n) if str(n) in players else None for n in numbers)
            if white and black:
                for id_ in (white, black):
                    if id_ in seated:
                        raise _twice(players[id_], round_)
                    seated.add(id_)
                if code not in _RESULTS:
                    problems.append(_unexplained(players[white], players[black], round_, code))
                games.append(Game(white, black, _RESULTS.get(code), round_, date=_day(day)))
            elif alone := white or black:
                won = (1, 4, _BYE) if white else (3, 5, _BYE)
                if code == 2 or code in won:
                    result = "½:-" if code == 2 else "+:-"
                    games.append(Game(alone, None, result, round_, date=_day(day)))
    return games, problems


def _in_teams(players: list[Player], numbers: dict[str, int]) -> list[Player]:
    """The layout of the teams' own records is not known: a team goes by its players' club."""
    clubs: dict[int, set[str]] = defaultdict(set)
    for player in players:
        clubs[numbers[player.id]].add(player.club)
    named = {n: min(own) if len(own) == 1 else "" for n, own in clubs.items() if n}
    uses = Counter(named.values())
    teams = {
        n: club if club and uses[club] == 1 else f"{club or 'Team'} ({n})"
        for n, club in named.items()
    }
    return [replace(player, team=teams.get(numbers[player.id], "")) for player in players]


def _day(number: int) -> date | None:
    with suppress(ValueError):
        if number // 10_000 in EVENT_YEARS:
            return date(number // 10_000, number // 100 % 100, number % 100)
    return None


def _unexplained(white: Player, black: Player, round_: int, code: int) -> Text:
    pair = f"{white.label} – {black.label}"
    return Text(
        f"Runde {round_}: {pair} hat den unbekannten Ergebniscode {code} und wird nicht gewertet.",
        f"Round {round_}: {pair} has the unknown result code {code} and is not rated.",
    )


def _twice(player: Player, round_: int) -> InputError:
    return refusal(
        f"{player.label} ist in Runde {round_} zweimal gepaart.",
        f"{player.label} is paired twice in round {round_}.",
    )


def _damaged() -> InputError:
    return refusal(
        "Die Swiss-Manager-Datei ist unvollständig oder hat einen unbekannten Aufbau. "
        "Exportiere das Turnier in Swiss-Manager als TRF.",
        "The Swiss-Manager file is incomplete or has an unknown layout. "
        "Export the event from Swiss-Manager as TRF.",
    )
