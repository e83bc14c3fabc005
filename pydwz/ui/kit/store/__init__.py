"""The one store for all that a user types or imports. docs/architecture.md describes it."""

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
