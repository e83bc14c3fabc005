"""What a view says about the documents that it keeps."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydwz.text import Text

# JSON data by key. Keys that begin with "!" are the store's own.
Documents = Mapping[str, Any]
# The documents to write, with None for each that is to be removed.
Changes = Mapping[str, Any]
Edit = Callable[[Documents], Changes]


def differences(before: Documents, after: Documents) -> Changes:
    """The changes that turn one into the other."""
    removed = dict.fromkeys(before.keys() - after.keys())
    return removed | {
        key: document
        for key, document in after.items()
        if (old := before.get(key)) is not document and old != document
    }


@dataclass(frozen=True)
class OldRecord:
    """What release 0.1 keeps in the browser under one name.

    By `name`, `data` is: `tournament`, the tournament view's work; `season`, the text of a
    season 1; `season-unsent`, the fields of unsent forms; `pydwz-calculator`, calculator entries 1.

    An embed's entries have its fragment after the name. A tab's own entries have `#tab` at the
    end, if they differ from the latest of any tab. `again` is true if an earlier text of this
    name has been converted: a tab of the old release has written since.
    """

    name: str
    text: str
    again: bool = False

    @property
    def data(self) -> Any:
        record = json.loads(self.text)
        if record["version"] != 1:
            raise ValueError(f"{self.name} has version {record['version']}")
        return record if self.name.startswith("pydwz-") else record["data"]


@dataclass(frozen=True)
class Collection:
    """Documents that are read together and share one undo and one bin.

    `converters` take old records, by their name up to any `#`. They may raise anything.
    `describe` says what documents hold, for erasing and for drafts that go into the bin. None
    means nothing worth keeping.

    `upgrade` changes what an earlier `version` of the collection has stored. `take_back` gets the
    documents, and those of a change as they were before and (if known) after it. It gives what
    reverts that change alone, or raises `InputError`. Without it, they go back as they were.
    """

    name: str
    version: int = 1
    converters: Mapping[str, Callable[[Documents, OldRecord], Changes]] = field(
        default_factory=dict
    )
    describe: Callable[[Documents], Text | None] = lambda documents: None
    upgrade: Edit = lambda documents: {}
    take_back: Callable[[Documents, Changes, Changes | None], Changes] | None = None
