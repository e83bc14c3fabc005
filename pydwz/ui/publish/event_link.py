"""An event as a link for a second volunteer. docs/formats.md has the format."""

from __future__ import annotations

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.club.storage.documents import dumps
from pydwz.club.storage.excerpt import excerpt
from pydwz.model import Player
from pydwz.text import InputError, Text, refusal
from pydwz.ui.share import EVENT_LINK

VERSION = 1
# Characters. Mail programs and most messengers pass on this many; some fewer, which is noticed.
LONGEST_LINK = 16_000
MOST_UNPACKED = 2_000_000

_CUT_SHORT = Text(
    "Der Link ist unvollständig oder beschädigt. Manche Messenger kürzen lange Links. "
    "Lass dir das Turnier als Datei schicken.",
    "The link is incomplete or damaged. Some messengers cut long links short. "
    "Ask for the event as a file.",
)
_TOO_LONG = Text(
    "Für einen Link ist dieses Turnier zu groß. Die Datei enthält dasselbe.",
    "This event is too large for a link. The file holds the same.",
)


def packed(text: str) -> str:
    """It ends in a letter, since messengers leave punctuation at the end out of a link."""
    data = urlsafe_b64encode(zlib.compress(text.encode(errors="replace"), 9)).decode()
    # Two underscores would be italics there.
    return f"{VERSION}.{data.rstrip('=').replace('_', '.')}z"


def unpacked(payload: str) -> bytes:
    version, _, data = payload.partition(".")
    if data and re.fullmatch("[0-9]{1,3}", version) and int(version) > VERSION:
        raise refusal(
            "Dieser Link stammt von einem neueren pydwz. Lade die Seite neu.",
            "This link is from a newer pydwz. Reload the page.",
        )
    if version != str(VERSION) or not re.fullmatch(r"[A-Za-z0-9.-]+z", data):
        raise InputError(_CUT_SHORT)
    inflater = zlib.decompressobj()
    try:
        compressed = urlsafe_b64decode(data[:-1].replace(".", "_") + "==")
        content = inflater.decompress(compressed, MOST_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise InputError(_CUT_SHORT) from None
    if len(content) > MOST_UNPACKED:
        megabytes = MOST_UNPACKED // 1_000_000
        raise refusal(
            f"Der Link enthält mehr als {megabytes} MB. Lass dir eine Datei schicken.",
            f"The link holds more than {megabytes} MB. Ask for a file.",
        )
    if not inflater.eof:
        raise InputError(_CUT_SHORT)
    return content


@dataclass(frozen=True, eq=False)
class EventLink:
    """`address` is that of the pydwz which opens it."""

    club: Club
    event: str
    today: date
    address: str

    @cached_property
    def record(self) -> Club:
        return excerpt(self.club, self.event, self.today)

    @cached_property
    def text(self) -> str:
        return dumps(self.record)

    @cached_property
    def url(self) -> str:
        return f"{self.address}#view=tournament&{EVENT_LINK}={packed(self.text)}"

    @property
    def obstacle(self) -> Text | None:
        """Why only the file can travel."""
        is_large = len(self.text.encode(errors="replace")) > MOST_UNPACKED
        return _TOO_LONG if is_large or len(self.url) > LONGEST_LINK else None

    @property
    def unpublished(self) -> list[str]:
        return sorted(each.name for each in self.record.people.values() if each.unpublished)

    @property
    def holds(self) -> list[Text]:
        event, people = self.record.events[self.event], self.record.people.values()
        players, games = event.tournament.players, len(event.tournament.games)
        everybody: list[Person | Player] = [*people, *players]
        details = (
            (True, f"Namen ({len(players)})", f"Names ({len(players)})"),
            (True, f"Paarungen und Ergebnisse ({games})", f"Pairings and results ({games})"),
            (any(p.born for p in everybody), "Geburtsjahre", "Years of birth"),
            (
                any(p.dwz or p.elo or p.rating for p in players)
                or any(p.figures or p.elo for p in people),
                "Wertungszahlen, auch frühere",
                "Ratings, earlier ones too",
            ),
            (
                any(p.dsb_id or p.fide_id or p.member_no for p in everybody),
                "DSB-, FIDE- und Mitgliedsnummern",
                "DSB, FIDE and membership numbers",
            ),
            (
                any(p.club or p.club_code for p in everybody)
                or any(p.groups or p.member is not None for p in people),
                "Vereine, Mitgliedschaft und Gruppen",
                "Clubs, membership and groups",
            ),
            (
                any(p.history or p.carried for p in people) or any(p.carried for p in players),
                "Karteikarten und frühere Partien",
                "Rating histories and earlier games",
            ),
            (
                "report" in event.settings,
                "Die Angaben zum DSB-Bericht",
                "The details of the report to the DSB",
            ),
        )
        return [Text(de, en) for applies, de, en in details if applies]
