"""The fields of the DSB's report, as a tournament and its details fill them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from pydwz.formats.dsb.xml_report import COMPUTER
from pydwz.model import Game, Player, Tournament
from pydwz.text import Text

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_PARTICLES = {"von", "vom", "van", "de", "der", "den", "zu", "zur", "ten", "ter", "di", "da", "el"}
_TITLES = ("Dr.", "Prof.")
IDS = {
    "club_code": (r"[A-Za-z0-9]{5}", Text("Die Vereinskennziffer", "The club code")),
    "member_no": (r"0*[1-9][0-9]{0,4}", Text("Die Mitgliedsnummer", "The member number")),
    "fide_id": (r"0*[1-9][0-9]{0,13}", Text("Die FIDE-ID", "The FIDE id")),
}


@dataclass(frozen=True)
class Details:
    """What the report needs besides the tournament.

    The `uuid` names the event to the DSB: draw it once, and pass the same for every correction.
    `kind` is the DSB's code, such as SR or TW. `time_control` goes before the tournament's own.
    """

    uuid: str = ""
    kind: str = ""
    time_control: str = ""
    location: str = ""
    url: str = ""
    notes: str = ""
    age_class: str = ""


def plain(text: str) -> str:
    return " ".join(_NOT_IN_XML.sub(" ", text).split())


def time_control_of(tournament: Tournament, details: Details) -> str:
    return plain(details.time_control) or plain(tournament.time_control)


def dates_of(tournament: Tournament) -> tuple[date | None, date | None]:
    """The days of the first and last game played. The event's stand in for games without one."""
    days = [game.date for game in tournament.games if game.played and game.date]
    if games_are_dated(tournament):
        return min(days), max(days)
    start, end = tournament.start, tournament.end
    return start and min([start, *days]), end and max([end, *days])


def games_are_dated(tournament: Tournament) -> bool:
    return {bool(game.date) for game in tournament.games if game.played} == {True}


def elos_at_end(tournament: Tournament, listed: Mapping[str, int]) -> dict[str, int]:
    """FIDE's list holds for a month, so the Elo at the start is known to last only within one.

    `listed` is from the list of the last game's month. Where the two disagree, neither is known.
    """
    start, end = dates_of(tournament)
    days = [day for day in (tournament.start, start, end) if day]
    lasts = len({day.replace(day=1) for day in days}) == 1
    known = {}
    for player in tournament.players:
        told = set(filter(None, (player.elo if lasts else None, listed.get(player.id))))
        if len(told) == 1 and not player.computer:
            known[player.id] = told.pop()
    return known


def who_played(tournament: Tournament) -> set[str | None]:
    return {side for game in tournament.games if game.played for side in (game.white, game.black)}


def abandoned(tournament: Tournament) -> list[Game]:
    """The pairings without a result of those who never played or have left. None is reported."""
    played, gone = who_played(tournament), {*tournament.plan.withdrawn, *tournament.plan.annulled}
    return [
        game
        for game in tournament.games
        if game.result is None and game.white and game.black
        if not {game.white, game.black} <= played
        or gone & {game.white, game.black, game.white_team, game.black_team}
    ]


def reported(tournament: Tournament) -> list[Player]:
    """Who never played may be left out, so neither his name nor his year of birth is asked for."""
    played = who_played(tournament)
    return [p for p in tournament.players if p.id in played or (p.born and all(names_of(p)))]


def rounds_of(tournament: Tournament) -> int:
    """The last round with a result."""
    return max((game.round or 0 for game in tournament.games if game.result), default=0)


def names_of(player: Player) -> tuple[str, str]:
    """Surname and forename. A single name stands for both, as the schema asks."""
    if player.computer:
        return COMPUTER, COMPUTER
    name = " ".join(word for word in plain(player.name).split() if word not in _TITLES)
    surname, _, rest = name.strip(", ").partition(",")
    forename = rest.partition(",")[0].strip()
    if not rest:
        words = surname.split()
        cut = next((n for n, word in enumerate(words) if n and word in _PARTICLES), -1)
        surname, forename = " ".join(words[cut:]), " ".join(words[:cut])
    return surname.strip(), forename or surname.strip()


def valid_id(player: Player, field: str) -> str:
    """A member number says nothing without its club's code."""
    if field == "member_no" and not valid_id(player, "club_code"):
        return ""
    value: str = getattr(player, field)
    return value if re.fullmatch(IDS[field][0], value) else ""
