"""An entry as the keys of a calculator link, which are also the form's fields and the options."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from itertools import zip_longest
from typing import Any

from pydwz.calculator import Entry, OwnGame
from pydwz.dwz.event import check_carried
from pydwz.elo import RULE_SETS, EloPlayer
from pydwz.elo.factor import GAME_COUNT, GAME_COUNTS
from pydwz.elo.rules import rules_on
from pydwz.model import BIRTH_YEAR, BIRTH_YEARS, ELO, ELO_K, ELO_KS, INDEX, INDEXES, RATINGS
from pydwz.notation.carried import check_earlier, read_carried, write_carried
from pydwz.notation.games import read_games
from pydwz.notation.shorthand import Scale, write_shorthand
from pydwz.notation.values import read_date, read_number, read_rating, write_rating
from pydwz.text import InputError, Text, refusal

LOWEST_ELO_EVER = 1000
PEAKS = range(RATINGS.stop)
TOP, JUNIOR = RULE_SETS[-1].top_rating, RULE_SETS[-1].junior_rating


class YearAsIndexError(InputError):
    """The index and the year of birth stand side by side, and nobody has 1880 evaluations."""


def _read_index(text: str) -> int | None:
    digits = text.strip().removesuffix("+")
    if len(digits) == 4 and digits.isdecimal() and int(digits) in BIRTH_YEARS:
        de = f"{digits} sieht wie ein Jahr aus. Der Index steht hinter der DWZ: 1600-20."
        en = f"{digits} looks like a year. The index stands behind the DWZ: 1600-20."
        raise YearAsIndexError(Text(de, en), "index")
    return read_number(digits, INDEXES, INDEX, "index")


READERS: dict[str, Callable[[str], Any]] = {
    "dwz": lambda text: read_rating(text, "dwz"),
    "index": _read_index,
    "born": lambda text: read_number(text, BIRTH_YEARS, BIRTH_YEAR, "born"),
    "end": lambda text: read_date(text, "end"),
    "carried": read_carried,
    "elo": lambda text: read_rating(text, "elo", ELO)[0],
    "k": lambda text: read_number(text, ELO_KS, ELO_K, "k"),
    "peak": lambda text: read_number(text, PEAKS, ELO, "peak"),
    "played": lambda text: read_number(text, GAME_COUNTS, GAME_COUNT, "played"),
}


def _has_no_dwz_yet(keys: Mapping[str, str]) -> bool:
    return keys.get("first", "") not in ("", "0")


def read_player(keys: Mapping[str, str], games: tuple[OwnGame, ...]) -> Entry:
    """The entry with these games. Raises an `ExceptionGroup` with an `InputError` per bad field."""
    first = _has_no_dwz_yet(keys)
    values, errors = {}, []
    for key, read in READERS.items():
        try:
            values[key] = read("" if first and key in ("dwz", "index") else keys.get(key, ""))
        except InputError as error:
            errors.append(error)
    if errors:
        raise ExceptionGroup("bad fields", errors)

    (dwz, index), peak = values["dwz"], values["peak"]
    elo = None
    if keys.get("elo", "").strip():
        top, junior = (None, None) if peak is None else (peak >= TOP, peak >= JUNIOR)
        elo = EloPlayer(values["elo"], values["born"], values["k"], top, junior, values["played"])
    return Entry(
        dwz=dwz,
        index=dwz and (index or values["index"]),
        born=values["born"],
        end=values["end"],
        games=games,
        carried=() if dwz else values["carried"],
        elo=elo,
        elo_only=scale_of(keys) == "elo",
    )


def scale_of(keys: Mapping[str, str]) -> Scale:
    """What a single rating in the list of games is: an Elo if only an own Elo is given."""
    wants_dwz = keys.get("dwz", "").strip() or _has_no_dwz_yet(keys)
    return "elo" if keys.get("elo", "").strip() and not wants_dwz else "dwz"


def from_link(keys: Mapping[str, str], *answers: tuple[str, str]) -> Entry:
    """Read a link's keys; others than the calculator's are ignored. Raises `InputError`.

    >>> to_link(from_link({"dwz": "1600 - 20", "end": "1.12.2026", "games": "1750 1, 1500 0"}))
    {'dwz': '1600-20', 'end': '2026-12-01', 'games': '1750g,1500v'}
    """
    games = read_games(keys.get("games", ""), scale_of(keys), *answers)
    try:
        return read_player(keys, named(games, keys.get("names", "")))
    except ExceptionGroup as group:
        raise group.exceptions[0] from None


def read_name(text: str) -> str:
    """An opponent's name, without the sign that parts the names in a link."""
    return " ".join(text.replace(";", ",").split())


def named(games: tuple[OwnGame, ...], names: str) -> tuple[OwnGame, ...]:
    """`Adler;;Celik` names the first and the third opponent."""
    listed = list(map(read_name, names.rstrip("; ").split(";"))) if names.strip("; ") else []
    if len(listed) > len(games):
        raise refusal(
            "Der Link nennt mehr Namen als Partien.", "The link has more names than games.", "names"
        )
    pairs = zip_longest(games, listed)
    return tuple(replace(game, name=name) if name else game for game, name in pairs)


def missing_digit(rating: int, field: str) -> InputError:
    return refusal(f"Fehlt bei {rating} eine Ziffer?", f"Is {rating} missing a digit?", field)


def check_elo(elo: int | None, end: date, stands_in: bool) -> None:
    """Refuses a slip that would be counted. An Elo `stands_in` where there is no DWZ (2.2.4)."""
    if elo and elo < LOWEST_ELO_EVER:
        raise missing_digit(elo, "elo")
    if elo and stands_in and (rules := rules_on(end)) and elo < rules.floor:
        raise refusal(
            f"{elo} ist keine Elo, sie beginnt bei {rules.floor}. Ist es eine DWZ?",
            f"{elo} is no Elo, which starts at {rules.floor}. Is it a DWZ?",
            "elo",
        )


def check_entry(entry: Entry, today: date) -> None:
    """What only the event's end shows to be wrong."""
    end, own = entry.end or today, OwnGame(entry.dwz, entry.elo.elo if entry.elo else None)
    for game in (own, *entry.games):
        check_elo(game.elo, end, stands_in=not (game.dwz or entry.elo_only))
    for carried in entry.carried:
        check_earlier(carried.end, end)
        check_carried(carried)


def to_link(entry: Entry) -> dict[str, str]:
    """The keys that `from_link` reads back to the same entry."""
    keys: dict[str, object] = {
        "dwz": entry.dwz and write_rating(entry.dwz, entry.index),
        "first": 1 if entry.dwz is None and not entry.elo_only else None,
        "born": entry.born,
        "end": entry.end,
        "carried": write_carried(entry.carried) or None,
    }
    if elo := entry.elo:
        peak = TOP if elo.reached_2400 else JUNIOR if elo.reached_2300 else 0
        keys |= {"elo": elo.elo or 0, "k": elo.k, "played": elo.games_so_far}
        keys["peak"] = None if elo.reached_2400 is None else peak
    keys["games"] = write_shorthand(entry.games, "elo" if entry.elo_only else "dwz") or None
    keys["names"] = ";".join(read_name(game.name) for game in entry.games).rstrip(";") or None
    return {key: str(value) for key, value in keys.items() if value is not None}
