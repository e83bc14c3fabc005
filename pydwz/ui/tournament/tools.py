"""The foot of the view: ways out for the results, further files, and the event's settings."""

from __future__ import annotations

from pydwz.text import Language
from pydwz.ui.retired.controls import button, checkbox, file_picker
from pydwz.ui.tournament.desk import Desk
from pydwz.ui.tournament.edits import cross_cells
from pydwz.ui.tournament.markup import field, paste_box


def tools(desk: Desk, say: Language) -> str:
    cards = f'<div class="tools">{_output(desk, say)}{_input(desk, say)}</div>' if desk.work else ""
    return f'<div class="on-screen">{cards}{_erasing(desk, say)}</div>'


def _output(desk: Desk, say: Language) -> str:
    unrated = desk.results.dwz is None
    ways = {
        "csv": say("CSV für Excel", "CSV for Excel"),
        "html": say("Für die Vereinsseite kopieren", "Copy for a club site"),
        "print": say("Drucken", "Print"),
    }
    hint = say(
        "Die gespeicherte Datei enthält alles und lässt sich hier wieder öffnen. CSV, Kopie und "
        "Ausdruck folgen Suche und Sortierung und nennen keine Geburtsjahre.",
        "The saved file holds everything and opens here again. CSV, copy and printout follow the "
        "search and the order, and leave out years of birth.",
    )
    return (
        f'<div class="card"><h2>{say("Speichern und weitergeben", "Save and share")}</h2>'
        '<div class="actions">'
        + button(say("Turnier speichern", "Save the event"), "save", class_="primary")
        + "".join(button(label, action, disabled=unrated) for action, label in ways.items())
        + f'</div><p class="hint">{hint}</p></div>'
    )


def _input(desk: Desk, say: Language) -> str:
    event = desk.event
    cross = ""
    if cross_cells(event) is not None:
        is_open = str("cross" in desk.sight.unfolded).lower()
        cross = button(
            say("Kreuztabelle bearbeiten", "Edit the cross table"), "cross", aria_pressed=is_open
        )
    match = ""
    if len(event.players) == 2 or event.match:
        match = checkbox(
            say("Als Zweikampf werten", "Rate as a match"), "match", event.match, "match"
        )
    name = field(
        desk,
        say,
        say("Name des Turniers", "Name of the event"),
        "title",
        event.name,
        data_part="title",
    )
    return (
        f'<div class="card"><h2>{say("Ergänzen", "Add to it")}</h2>'
        + paste_box(
            desk, say, say("Nächste Runde oder weitere Tabelle", "Next round or another table")
        )
        + '<div class="actions">'
        + file_picker(
            say("Datei oder DSB-Liste öffnen", "Open a file or the DSB's list"),
            multiple=True,
            id="files",
        )
        + f'{cross}</div><div class="fields">{name}</div>{match}</div>'
    )


def _erasing(desk: Desk, say: Language) -> str:
    if "erase" not in desk.sight.unfolded:
        note = say(
            "Dein Turnier bleibt in diesem Browser gespeichert.",
            "Your event stays stored in this browser.",
        )
        ask = button(
            say("Alle Daten löschen", "Erase all data"), "ask-erase", id="erase", class_="quiet"
        )
        return f'<div class="actions erasing"><span class="hint">{note}</span>{ask}</div>'
    question = say(
        "Alles löschen, was pydwz in diesem Browser gespeichert hat, auch die Saison?",
        "Erase all that pydwz has stored in this browser, the season too?",
    )
    return (
        f'<div class="actions erasing"><span role="alert">{question}</span>'
        + button(say("Ja, alles löschen", "Yes, erase all"), "erase", class_="loss")
        + button(say("Abbrechen", "Cancel"), "ask-erase", id="erase")
        + "</div>"
    )
