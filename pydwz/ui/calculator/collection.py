"""A collection of the calculator. site/js/calculator/entries.js drafts its documents."""

from __future__ import annotations

from functools import partial
from typing import Any

from pydwz.text import Language, Text
from pydwz.ui.kit.store import Changes, Collection, Documents, OldRecord, Store, open_store
from pydwz.ui.kit.store.messages import OVERWRITTEN, superseded

ENTRIES, WARNED, ASIDE = "entries", "warned", "aside "
ONLY_HERE = Text(
    "Deine Partien stehen nur in diesem Browser. Im Menü ⋮ sicherst du sie.",
    "Your games are only in this browser. The menu ⋮ saves them.",
)


def _summary(form: dict[str, Any]) -> Text:
    fields, games = form.get("fields", {}), len(form.get("rows", ()))
    ratings = [
        f"{name} {fields[name.lower()]}" for name in ("DWZ", "Elo") if fields.get(name.lower())
    ]
    de, en = ("1 Partie", "1 game") if games == 1 else (f"{games} Partien", f"{games} games")
    return Text(", ".join([*ratings, de]), ", ".join([*ratings, en]))


def _is_blank(form: dict[str, Any]) -> bool:
    return not (form.get("rows") or form.get("earlier") or any(form.get("fields", {}).values()))


def _describe(documents: Documents) -> Text | None:
    if _is_blank(form := documents.get(ENTRIES, {})):
        return None
    summary = _summary(form)
    return Text(f"Rechner ({summary.de})", f"calculator ({summary.en})")


def _from_version_1(collection: str, documents: Documents, old: OldRecord) -> Changes:
    """The page shows these without converting them. A tab's own come before those of any tab."""
    if old.name.removesuffix("#tab") != f"pydwz-{collection}":
        return {}
    form, present = old.data, documents.get(ENTRIES)
    if present is None or "version" in present:
        return {ENTRIES: form}
    return {f"{ASIDE}{old.name}": form}


def collection_named(name: str) -> Collection:
    converters = {"pydwz-calculator": partial(_from_version_1, name)}
    return Collection(name, converters=converters, describe=_describe)


async def sweep(store: Store) -> None:
    """Takes in the page's notes, and moves entries that were set aside into the bin."""
    await store.refresh()
    for key in sorted(key for key in store.documents if key.startswith(ASIDE)):
        form = dict(store.documents.get(key, {}))
        form.pop("kind", None)
        held = _describe({ENTRIES: form})
        label = superseded(OVERWRITTEN, held) if held else OVERWRITTEN
        await store.move_to_bin(key, {ENTRIES: form} if held else {}, label)


async def risk(store: Store, has_new_games: bool) -> Text | None:
    """A failure to store. Or else, once, that the browser has not promised to keep the games."""
    if store.trouble or store.persistent or not has_new_games or WARNED in store.documents:
        return store.trouble
    await store.change(lambda _: {WARNED: True})
    return ONLY_HERE


async def take_drafts(message: dict[str, Any]) -> str | None:
    """Opens the store, which from then on takes the drafts by itself. Returns a warning."""
    store = await open_store(collection_named(message["collection"]))
    await sweep(store)
    warning = await risk(store, message["hasNewGames"])
    return Language(message["lang"]).text(warning) if warning else None
