"""What was typed into the season's forms and neither saved nor cancelled."""

from __future__ import annotations

from contextlib import suppress

from pydwz.season import Season
from pydwz.text import InputError
from pydwz.ui.retired.storage import Storage, StorageError
from pydwz.ui.season.edits import Draft

KEY = "season-unsent"


class Unsent:
    """Each form's fields, the latest last. They outlive opening another form, and a reload.

    A storage that fails is not reported here: the season's own warning does that.
    """

    def __init__(self) -> None:
        self._fields: dict[str, dict[str, str]] = {}

    def open(self, season: Season, kind: str, key: str) -> Draft:
        draft = Draft.of(season, kind, key)
        draft.fields = self._fields.get(_name(draft), draft.fields)
        return draft

    async def latest(self, storage: Storage, season: Season) -> Draft | None:
        """The form that was being filled in when the page was last left."""
        with suppress(InputError, AttributeError, ValueError):
            stored = await storage.load(KEY)
            forms = stored.data.items() if stored else ()
            self._fields = {
                name: {key: str(text) for key, text in fields.items()} for name, fields in forms
            }
            for name in reversed(self._fields):
                kind, key = name.split(":")
                return self.open(season, kind, key)
        return None

    async def keep(self, storage: Storage, draft: Draft) -> None:
        self._fields.pop(_name(draft), None)
        self._fields[_name(draft)] = draft.fields
        await self._save(storage)

    async def drop(self, storage: Storage, draft: Draft) -> None:
        if self._fields.pop(_name(draft), None):
            await self._save(storage)

    async def _save(self, storage: Storage) -> None:
        with suppress(StorageError):
            await storage.save(KEY, self._fields)


def _name(draft: Draft) -> str:
    return f"{draft.kind}:{draft.key}"
