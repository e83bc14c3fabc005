"""The one store for all that a user types or imports. docs/architecture.md describes it."""

from pydwz.ui.kit.store.browser import open_store
from pydwz.ui.kit.store.ledger import Entry
from pydwz.ui.kit.store.memory import MemoryBackend
from pydwz.ui.kit.store.shelf import Changes, Documents, OldRecord, Shelf, differences
from pydwz.ui.kit.store.store import Store

__all__ = [
    "Changes",
    "Documents",
    "Entry",
    "MemoryBackend",
    "OldRecord",
    "Shelf",
    "Store",
    "differences",
    "open_store",
]
