"""Whom the view can start from: the calculator's entry, and the people whom the user follows."""

from __future__ import annotations

from collections.abc import AsyncIterator
from datetime import date
from typing import NamedTuple

from pydwz.ui.calculator.collection import ENTRIES, collection_named
from pydwz.ui.calculator.form import Form
from pydwz.ui.calculator.future_link import future_keys
from pydwz.ui.calculator.state import read
from pydwz.ui.future.state import Offer
from pydwz.ui.kit.page import Page
from pydwz.ui.kit.store import Store, open_store


class Stores(NamedTuple):
    """Tests pass stores on a `MemoryBackend`."""

    calculator: Store
    club: Store


async def offers(page: Page, stores: Stores | None) -> AsyncIterator[Offer]:
    store = stores.calculator if stores else await open_store(collection_named("calculator"))
    await store.refresh()
    stored = store.documents.get(ENTRIES, {})
    form = Form(
        fields=stored.get("fields", {}),
        rows=stored.get("rows", []),
        earlier=stored.get("earlier", []),
        pasted=None,
    )
    if (entry := read(form, date.today())).dwz:
        yield Offer("", future_keys(entry.dwz[0], entry.end))

    # The club's code is large, and a link that names its player needs none of it.
    await page.require("pydwz.ui.club")
    from pydwz.ui.club.collection import COLLECTION, club_in
    from pydwz.ui.club.future_link import future_keys_of

    club = club_in((stores.club if stores else await open_store(COLLECTION)).documents)
    people = [person for person in club.people.values() if person.mine or len(club.people) == 1]
    for person in sorted(people, key=lambda person: person.name.casefold()):
        if (course := club.ratings(date.today()).course(person.id)).now.known:
            yield Offer(person.name, future_keys_of(course))
