"""The user's own lists and events, as the simulator needs them. Nothing here writes.

The readers and the club's record are imported only when asked for, to keep them out of the start.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from pydwz.dwz.scale import REFORM
from pydwz.sim.real_games import Calibration, calibrate, calibrate_read
from pydwz.text import Text, refusal
from pydwz.ui.kit.actions import File, sources_of
from pydwz.ui.kit.page import Page

if TYPE_CHECKING:
    from pydwz.formats import Parts
    from pydwz.notation.account import QuestionError
    from pydwz.ui.kit.store import Store

Answers = Mapping[str, str]
Reader = Callable[[Answers], "Parts"]
YES_OR_NO = {"dwz": Text("Ja, das ist die DWZ", "Yes, it is the DWZ"), "no": Text("Nein", "No")}


@dataclass(frozen=True)
class Handed:
    """A list or events, with the `answers` about them that are known so far."""

    read: Reader
    answers: Answers = field(default_factory=dict)

    def answered(self, key: str, choice: str) -> Handed:
        return Handed(self.read, {**self.answers, key: choice})


@dataclass(frozen=True)
class Pending:
    """What was handed in for a screen, and what it still asks."""

    handed: Handed
    screen: str
    question: QuestionError


async def club_store(page: Page) -> Store:
    await page.require("pydwz.ui.club")
    from pydwz.ui.club.collection import COLLECTION
    from pydwz.ui.kit.store import open_store

    return await open_store(COLLECTION)


async def dropped(page: Page, files: Sequence[File]) -> Handed:
    await page.require("pydwz.formats")
    from pydwz.formats import libraries, parse

    sources = sources_of(files)
    await page.require(*libraries(sources))
    return Handed(partial(parse, sources))


async def pasted(page: Page, text: str, html: str) -> Handed:
    await page.require("pydwz.formats")
    from pydwz.formats import Source, parse

    return Handed(partial(parse, [Source.of_paste(text, html)]))


async def kept_list(page: Page) -> Handed:
    store = await club_store(page)
    from pydwz.club.importing.player_list import DatedPlayerList
    from pydwz.formats import Parts
    from pydwz.ui.club.collection import PLAYER_LIST, rows_key

    note = store.documents.get(PLAYER_LIST)
    if not (note and (kept := await store.side_document(rows_key(note)))):
        raise refusal(
            "Auf diesem Gerät ist keine Spielerliste gespeichert.",
            "No player list is kept on this device.",
        )
    listing = DatedPlayerList.from_document(kept)
    # A later day states nothing: it may be no more than that of the import.
    stated = {"scale": "old"} if listing.day < REFORM or listing.old else {}
    return Handed(lambda _: Parts(lists=[*listing.lists]), stated)


def has_games(parts: Parts) -> bool:
    return any(each.tournament.games for each in parts.readings)


def calibration_of(parts: Parts, answers: Answers) -> Calibration:
    from pydwz.formats import events_of, settle
    from pydwz.notation.account import ask

    if not has_games(parts):
        raise refusal(
            "Darin stehen keine Partien. Gemessen wird an Turnieren mit Ergebnissen.",
            "That holds no games. It takes events with results to measure.",
        )
    events, as_dwz = events_of(parts, answers=answers), False
    if column := next(filter(None, (settle.open_column(e.tournament) for e in events)), None):
        words = Text(f"Steht unter „{column}“ die DWZ?", f"Does “{column}” hold the DWZ?")
        as_dwz = ask(answers, "rating_as", words, YES_OR_NO) == "dwz"
    return calibrate_read(events, as_dwz)


class StoredEvents:
    """The club's record at one moment. It is measured only if its screen is drawn."""

    def __init__(self, documents: Mapping[str, Any]) -> None:
        self._documents = dict(documents)

    @cached_property
    def calibration(self) -> Calibration:
        """With the ratings that the club's chain gives each player before each event."""
        from pydwz.ui.club.collection import club_in

        events = club_in(self._documents).ratings(date.today()).events.values()
        return calibrate(each.tournament for each in events if each.event.rated)
