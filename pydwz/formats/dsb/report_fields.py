"""The fields of the DSB's report, as a tournament and its details fill them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date

from pydwz.formats.dsb.xml_report import COMPUTER
from pydwz.model import Player, Tournament
from pydwz.text import Text

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_PARTICLES = {"von", "vom", "van", "de", "der", "den", "zu", "zur", "ten", "ter", "di", "da", "el"}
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
    """The event's own, or those of its games if every game has one."""
    days = [game.date for game in tournament.games if game.played]
    known = [day for day in days if day] if all(days) else []
    return tournament.start or min(known, default=None), tournament.end or max(known, default=None)


def reported(tournament: Tournament) -> list[Player]:
    """A reserve who was never paired need not be reported, nor his year of birth be asked for."""
    paired = {side for g in tournament.games if g.white and g.black for side in (g.white, g.black)}
    return [player for player in tournament.players if player.id in paired or player.born]


def names_of(player: Player) -> tuple[str, str]:
    """Surname and forename. A single name stands for both, as the schema asks."""
    if player.computer:
        return COMPUTER, COMPUTER
    surname, _, rest = plain(player.name).strip(", ").partition(",")
    forename = rest.partition(",")[0].strip()
    if not rest:
        words = [word for word in surname.split() if word not in ("Dr.", "Prof.")]
        cut = next((n for n, word in enumerate(words) if n and word in _PARTICLES), -1)
        surname, forename = " ".join(words[cut:]), " ".join(words[:cut])
    return surname.strip(), forename or surname.strip()


def valid_id(player: Player, field: str) -> str:
    value: str = getattr(player, field)
    return value if re.fullmatch(IDS[field][0], value) else ""
