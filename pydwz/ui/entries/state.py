"""A shelf of the calculator. site/js/calculator-entries.js jots its documents."""

from __future__ import annotations

from functools import partial
from typing import Any

from pydwz.text import Text
from pydwz.ui.kit.store import Changes, Documents, OldRecord, Shelf, Store, open_store

ENTRIES, ASIDE = "entries", "aside "
UNDO_STEPS = 30
KINDS = {
    "cleared": Text("Vor dem Leeren", "Before clearing"),
    "removed": Text("Vor dem Löschen einer Partie", "Before removing a game"),
    "paste": Text("Vor dem Einfügen", "Before pasting"),
    "changed": Text("Vor dem Ersetzen von Zahlen", "Before replacing ratings"),
    "replaced": Text("Vor dem Übernehmen eines Links", "Before taking over a link"),
    "tab": Text("Frühere Eingaben", "Earlier entries"),
    "link": Text("Änderungen an einem Link", "Changes to a link"),
}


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


def _from_version_1(shelf: str, documents: Documents, old: OldRecord) -> Changes:
    """The page shows these without converting them. A tab's own come before those of any tab."""
    if old.name.removesuffix("#tab") != f"pydwz-{shelf}":
        return {}
    form, present = old.data, documents.get(ENTRIES)
    if present is None or "version" in present:
        return {ENTRIES: form}
    return {f"{ASIDE}{old.name}": form | {"kind": "tab"}}


def shelf_named(name: str) -> Shelf:
    converters = {"pydwz-calculator": partial(_from_version_1, name)}
    return Shelf(name, converters=converters, describe=_describe)


def _within_undo(documents: Documents) -> set[str]:
    keys: set[str] = set()
    form = documents.get(ENTRIES, {})
    while (step := form.get("undo")) and len(keys) < UNDO_STEPS and step["key"] not in keys:
        keys.add(step["key"])
        form = documents.get(step["key"], {})
    return keys


async def sweep(store: Store) -> None:
    """Moves what was put aside into the bin, once undo no longer reaches it."""
    await store.refresh()
    past = {key for key in store.documents if key.startswith(ASIDE)} - _within_undo(store.documents)
    for key in sorted(past):
        form = dict(store.documents.get(key, {}))
        kind, summary = KINDS.get(form.pop("kind", ""), KINDS["tab"]), _summary(form)
        label = Text(f"{kind.de}: {summary.de}", f"{kind.en}: {summary.en}")
        await store.move_to_bin(
            key, {} if _is_blank(form) else {ENTRIES: form | {"undo": None}}, label
        )


async def file_away(shelf: str) -> None:
    """The page calls this when the typing has paused."""
    await sweep(await open_store(shelf_named(shelf)))
