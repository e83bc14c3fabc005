"""What the season says of storage and files."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from pydwz.text import Language, Text
from pydwz.ui.retired import controls
from pydwz.ui.season.store import Store


def _notice(id_: str, text: str, buttons: str = "") -> str:
    return (
        f'<div id="{id_}" class="card warning" role="alert"><p>{escape(text)}</p>'
        + (buttons and f'<div class="actions">{buttons}</div>')
        + "</div>"
    )


def _sentences(texts: Iterable[Text], say: Language) -> str:
    return " ".join(map(say.text, texts))


def warnings(store: Store, problems: Iterable[Text], say: Language) -> str:
    """Each stays for as long as its cause. `problems` are those of the last file or link."""
    html = ""
    if store.trouble:
        lead = say("Änderungen werden nicht gespeichert.", "Changes are not being saved.")
        export = controls.button(say("Als Datei sichern", "Save as a file"), "export")
        html += _notice("trouble", f"{lead} {say.text(store.trouble)}", export)
    if store.damaged:
        lead = say(
            "Die gespeicherte Saison ließ sich nicht ganz lesen. Das Original bleibt erhalten, "
            "bis du es verwirfst.",
            "The stored season could not be read in full. The original is kept until you "
            "discard it.",
        )
        buttons = controls.button(say("Original herunterladen", "Download the original"), "rescue")
        buttons += controls.button(say("Verwerfen", "Discard"), "discard", class_="quiet delete")
        html += _notice("damaged", f"{lead} {_sentences(store.problems, say)}", buttons)
    if text := _sentences(problems, say):
        html += _notice("problems", f"{say('Nicht übernommen:', 'Not taken in:')} {text}")
    return html


def done(message: Text, say: Language) -> str:
    undo = controls.button(say("Rückgängig", "Undo"), "undo", class_="quiet")
    return f'<p id="done" class="done"><span>{escape(say.text(message))}</span>{undo}</p>'


def files(store: Store, say: Language) -> str:
    hint = say(
        "Die Saison liegt nur in diesem Browser, und Browser räumen manchmal auf. Sichere sie ab "
        "und zu als Datei. Beim Laden wird nur ergänzt, nie überschrieben.",
        "The season is kept in this browser only, and browsers sometimes clear their storage. "
        "Save it as a file now and then. Loading a file adds to it and overwrites nothing.",
    )
    export = controls.button(
        say("Als Datei sichern", "Save as a file"), "export", disabled=not store.season.careers
    )
    picker = controls.file_picker(say("Datei laden", "Load a file"), multiple=True)
    return (
        f'<div class="card"><div class="actions">{export}{picker}</div>'
        f'<p class="hint">{hint}</p></div>'
    )
