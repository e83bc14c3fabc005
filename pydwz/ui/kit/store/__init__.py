"""The one store for all that a user types or imports. It imports no Panel.

A `Collection` names JSON documents with one undo and one bin. Unsent forms get one of their own.

    store = await open_store(Collection("notes", describe=count_notes))
    stop = store.watch(redraw)  # after each change, from any tab
    await store.change(lambda documents: {"mia": {"dwz": 950}, "ben": None}, Text("Neu", "New"))
    await store.undo(store.last_step.id)

None removes a document. For a whole record, return the `differences` of its documents before and
after: that leaves alone any document that the record could not read.

Typing never waits for the database: `saveDraft` in site/js/storage/storage.js writes a note to
localStorage, which the store takes in after a pause and before any other change.

Each text that release 0.1 stored is converted once, and left in place. Erasing everything starts a
new epoch and reloads every tab, and a store of an earlier epoch refuses all writes.

In a test, `await Store(collection, MemoryBackend()).open()`. Two on one backend are two tabs.
"""

from pydwz.ui.kit.store.browser import open_store
from pydwz.ui.kit.store.collection import Changes, Collection, Documents, OldRecord, differences
from pydwz.ui.kit.store.memory import MemoryBackend
from pydwz.ui.kit.store.store import Store
from pydwz.ui.kit.store.undo_log import Entry

__all__ = [
    "Changes",
    "Collection",
    "Documents",
    "Entry",
    "MemoryBackend",
    "OldRecord",
    "Store",
    "differences",
    "open_store",
]
