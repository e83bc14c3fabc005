"""What the last build of club format 1 really stored in a browser opens whole."""

import json

from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.kit.store import MemoryBackend, Store
from tests.browser import first_club
from tests.ui.kit.store.browsers import in_loop


@in_loop
async def test_it_shows_the_same_and_its_undo_and_bin_work():
    recorded, backend = json.loads(first_club.RECORDING.read_bytes()), MemoryBackend()
    assert await backend.write(COLLECTION.name, 0, 0, recorded["rows"], recorded["aside"])
    assert await first_club.reopened(await Store(COLLECTION, backend).open()) == recorded["shown"]
