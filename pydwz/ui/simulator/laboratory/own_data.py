"""The user's own lists and events, as the simulator needs them. Nothing here writes.

The readers and the club's record are imported only when asked for, to keep them out of the start.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from pydwz.sim.model.player_lists import roster_of
from pydwz.sim.model.roster import Roster
from pydwz.sim.real_games import Calibration, calibrate
from pydwz.text import refusal
from pydwz.ui.kit.actions import File, sources_of
from pydwz.ui.kit.page import Page

if TYPE_CHECKING:
    from pydwz.ui.kit.store import Store


async def club_store(page: Page) -> Store:
    await page.require("pydwz.ui.club")
    from pydwz.ui.club.collection import COLLECTION
    from pydwz.ui.kit.store import open_store

    return await open_store(COLLECTION)


async def dropped_roster(page: Page, files: Sequence[File]) -> Roster:
    await page.require("pydwz.formats")
    from pydwz.formats import libraries, parse

    sources = sources_of(files)
    await page.require(*libraries(sources))
    return roster_of(parse(sources), date.today().year)


async def pasted_roster(page: Page, text: str, html: str) -> Roster:
    await page.require("pydwz.formats")
    from pydwz.formats import Source, parse

    return roster_of(parse([Source.of_paste(text, html)]), date.today().year)


async def kept_roster(page: Page) -> Roster:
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
    return roster_of(Parts(lists=[*DatedPlayerList.from_document(kept).lists]), date.today().year)


async def own_calibration(page: Page) -> Calibration:
    """With the ratings that the club's chain gives each player before each event."""
    store = await club_store(page)
    from pydwz.ui.club.collection import club_in

    events = club_in(store.documents).ratings(date.today()).events.values()
    if not (tournaments := [each.tournament for each in events if each.event.rated]):
        raise refusal(
            "Auf diesem Gerät ist noch kein Turnier mit DWZ-Wertung gespeichert.",
            "No DWZ-rated event is stored on this device yet.",
        )
    return calibrate(tournaments)
