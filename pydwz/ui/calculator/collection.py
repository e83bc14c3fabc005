"""A collection of the calculator. site/js/calculator/entries.js drafts its documents."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any

from pydwz.text import InputError, Language, Text
from pydwz.ui.calculator.file import saved_file
from pydwz.ui.kit.store import Changes, Collection, Documents, OldRecord, Store, open_store
from pydwz.ui.kit.templates import macros

ENTRIES, ASIDE = "entries", "aside "
# For each kind of step, its name and that of what it leaves in the bin. Some cannot be undone.
KINDS: dict[str, tuple[Text | None, Text]] = {
    "cleared": (Text("Geleert", "Cleared"), Text("Vor dem Leeren", "Before clearing")),
    "removed": (
        Text("Partie gelöscht", "Game removed"),
        Text("Vor dem Löschen einer Partie", "Before removing a game"),
    ),
    "paste": (Text("Eingefügt", "Pasted"), Text("Vor dem Einfügen", "Before pasting")),
    "changed": (
        Text("Zahlen ersetzt", "Ratings replaced"),
        Text("Vor dem Ersetzen von Zahlen", "Before replacing ratings"),
    ),
    "replaced": (
        Text("Link übernommen", "Link taken over"),
        Text("Vor dem Übernehmen eines Links", "Before taking over a link"),
    ),
    "tab": (None, Text("Frühere Eingaben", "Earlier entries")),
    "link": (None, Text("Änderungen an einem Link", "Changes to a link")),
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


def _labels(kind: str, before: dict[str, Any]) -> tuple[Text | None, Text | None]:
    if kind == "spelled":
        return None, None
    (label, past), summary = KINDS.get(kind, KINDS["tab"]), _summary(before)
    if _is_blank(before):
        return label, None
    return label, Text(f"{past.de}: {summary.de}", f"{past.en}: {summary.en}")


def _from_version_1(collection: str, documents: Documents, old: OldRecord) -> Changes:
    """The page shows these without converting them. A tab's own come before those of any tab."""
    if old.name.removesuffix("#tab") != f"pydwz-{collection}":
        return {}
    form, present = old.data, documents.get(ENTRIES)
    if present is None or "version" in present:
        return {ENTRIES: form}
    return {f"{ASIDE}{old.name}": form | {"kind": "tab"}}


def collection_named(name: str) -> Collection:
    converters = {"pydwz-calculator": partial(_from_version_1, name)}
    return Collection(name, converters=converters, describe=_describe, labels=_labels)


async def sweep(store: Store) -> None:
    """Takes in the page's notes, and moves entries that were set aside into the bin."""
    await store.refresh()
    for key in sorted(key for key in store.documents if key.startswith(ASIDE)):
        form = dict(store.documents.get(key, {}))
        label = _labels(form.pop("kind", ""), form)[1]
        await store.move_to_bin(key, {ENTRIES: form} if label else {}, label or KINDS["tab"][1])


async def keep(message: dict[str, str]) -> dict[str, object]:
    """Stores the drafts of a `collection`, and takes back the step that `undo` names.

    Returns the `step` that can be undone next, a `warning` if the browser may not keep the
    entries, after an undo the `entries`, and for `save` their `file`.
    """
    store = await open_store(collection_named(message["collection"]))
    say, file = Language(message["lang"]), None
    # After an erasure, or if another tab has gone on. The page then shows what is stored.
    with suppress(InputError):
        await (store.undo(message["undo"]) if "undo" in message else sweep(store))
        if "save" in message:
            file = saved_file(store.documents.get(ENTRIES, {}), say)
            await store.mark_saved(store.undo_log.edits)
    step, is_safe = store.last_step, store.persistent and not store.trouble
    return {
        "step": step and {"id": step.id, "isPaste": step.label == KINDS["paste"][0]},
        "warning": "" if is_safe else macros("kit/persistent.html", say).persistence(store),
        "entries": store.documents.get(ENTRIES) if "undo" in message else None,
        "file": file,
    }
