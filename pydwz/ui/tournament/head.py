"""The top of the view: the invitation to bring an event, or the event's name and date."""

from __future__ import annotations

from html import escape

from pydwz.dwz import REFORM
from pydwz.text import Language
from pydwz.ui.retired import controls
from pydwz.ui.tournament.desk import Desk
from pydwz.ui.tournament.markup import count, field, paste_box


def head(desk: Desk, say: Language) -> str:
    return _event(desk, say) if desk.work else _invitation(desk, say)


def undo_button(desk: Desk, say: Language) -> str:
    label = say("Rückgängig", "Undo")
    return controls.button(label, "undo", id="undo", class_="quiet") if desk.history else ""


def _invitation(desk: Desk, say: Language) -> str:
    title = say("Ein ganzes Turnier auswerten", "Evaluate a whole tournament")
    lead = say(
        "Kopiere die Turniertabelle samt Kopfzeile, füge sie hier ein und tippe auf deinen Namen. "
        "Erst-DWZ und Sonderwertung deiner Gegner rechnen mit.",
        "Copy the event's table with its header row, paste it here and tap your name. "
        "Your opponents' first ratings and the Sonderwertung are taken into account.",
    )
    example = controls.button(say("Beispiel ansehen", "See an example"), "example", class_="quiet")
    kinds = {
        say("Tabellen", "Tables"): say(
            "Fortschritts- und Kreuztabellen oder Paarungslisten von Swiss-Chess und "
            "chess-results, Spielberichte aus nuLiga, der Spielberichtsbogen des DSB. "
            "Eine Rangliste genügt nicht: Sie nennt keine Gegner.",
            "Progress tables, cross tables or pairing lists from Swiss-Chess and chess-results, "
            "nuLiga match reports, the DSB's score sheet. "
            "A ranking list is not enough: it names no opponents.",
        ),
        say("Dateien", "Files"): say(
            "SWT, SWI, TUNX, TRF, PGN, DSB-XML, HTML, CSV, xlsx oder ein gespeichertes Turnier. "
            "Du kannst auch mehrere zugleich hierher ziehen.",
            "SWT, SWI, TUNX, TRF, PGN, DSB XML, HTML, CSV, xlsx or a saved event. "
            "You can also drop several here at once.",
        ),
        say("Spielerliste des DSB", "The DSB's player list"): say(
            "Als ZIP, CSV oder JSON ergänzt sie DWZ, Index und Geburtsjahr.",
            "As ZIP, CSV or JSON it fills in DWZ, index and year of birth.",
        ),
    }
    terms = "".join(f"<div><dt>{kind}</dt><dd>{text}</dd></div>" for kind, text in kinds.items())
    return (
        f'<div class="card invitation"><h2 id="event-title">{title}</h2><p>{lead} {example}</p>'
        + paste_box(desk, say, say("Tabelle einfügen", "Paste a table"))
        + (
            f'<p class="notice trouble" role="alert">{escape(say.text(desk.error))}</p>'
            if desk.error
            else ""
        )
        + '<div class="actions">'
        + controls.file_picker(say("Datei öffnen", "Open a file"), multiple=True, id="files")
        + controls.button(say("Selbst eintragen", "Type it in"), "blank")
        + undo_button(desk, say)
        + f'</div><dl class="terms kinds">{terms}</dl></div>'
    )


def _event(desk: Desk, say: Language) -> str:
    event, today = desk.event, desk.today()
    end, reform = event.end or today, say.date(REFORM)
    facts = [
        count(len(event.players), say, "Spieler", "player|players"),
        count(sum(game.played for game in event.games), say, "Partie|Partien", "game|games"),
        say(f"Regeln ab {reform}", f"rules from {reform}")
        if end >= REFORM
        else say(f"Regeln vor dem {reform}", f"rules before {reform}"),
    ]
    if desk.shows_elo:
        facts[-1] = "FIDE-Elo"
    date_field = field(
        desk,
        say,
        say("Turnierende", "Last day") + ("" if event.end else say(" (angenommen)", " (assumed)")),
        "end",
        event.end and say(f"{event.end:%d.%m.%Y}", str(event.end)),
        placeholder=say(f"{today:%d.%m.%Y}", str(today)),
        class_=None if event.end else "assumed",
        data_part="end",
    )
    return (
        '<div class="card event"><div class="title">'
        f'<h2 id="event-title">{escape(event.name) or say("Turnier", "Tournament")}</h2>'
        f'<p class="hint">{" · ".join(facts)}<span class="on-paper"> · {say.date(end)}</span></p>'
        f'</div>{date_field}<div class="actions">{undo_button(desk, say)}'
        + controls.button(say("Neues Turnier", "New event"), "close", id="close", class_="quiet")
        + "</div></div>"
    )
