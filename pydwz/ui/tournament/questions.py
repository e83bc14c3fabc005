"""What only the user can settle, each with the buttons that do."""

from __future__ import annotations

from html import escape

from pydwz import formats
from pydwz.dwz import OldScaleError
from pydwz.formats import Doubt, settle
from pydwz.formats.reading import naming
from pydwz.model import Player, Tournament
from pydwz.text import Language, Text
from pydwz.ui.retired.controls import button, file_picker
from pydwz.ui.tournament.desk import Desk
from pydwz.ui.tournament.markup import count, fold, items

DOUBTS_AT_ONCE = 5


def questions(desk: Desk, say: Language) -> str:
    parts = [_storage(desk, say), _card(desk.card, say) if desk.card else ""]
    if desk.work:
        dismiss = button("OK", "dismiss")
        parts += [
            _box(escape(say.text(desk.error)), "", dismiss, alert=True) if desk.error else "",
            _waiting(say) if desk.waiting else "",
        ]
        if not desk.shows_elo:
            parts += [_failure(desk, say), _doubts(desk.work.doubts, say), _unknown(desk, say)]
        parts.append(_notes(desk, say))
    return "".join(parts) and f'<div id="questions">{"".join(parts)}</div>'


def _box(title: str, body: str, *buttons: str, alert: bool = False) -> str:
    heading = f'<p role="alert">{title}</p>' if alert else f"<h3>{title}</h3>"
    actions = f'<div class="actions">{"".join(buttons)}</div>' if any(buttons) else ""
    return f'<div class="card question{" trouble" * alert}">{heading}{body}{actions}</div>'


def _storage(desk: Desk, say: Language) -> str:
    if desk.storage_trouble is None:
        return ""
    rescue = button(say("Gefundene Daten herunterladen", "Download what was found"), "rescue")
    return _box(say.text(desk.storage_trouble), "", rescue if desk.unreadable else "", alert=True)


def _waiting(say: Language) -> str:
    return _box(
        say("Gehört das zum offenen Turnier?", "Does this belong to the open event?"),
        "",
        button(say("Ja, hinzufügen", "Yes, add it"), "add", class_="primary"),
        button(say("Nein, neues Turnier", "No, new event"), "open"),
        button(say("Abbrechen", "Cancel"), "dismiss", class_="quiet"),
    )


def _column_title(column: str, say: Language) -> str:
    return escape(say(f"Ist „{column}“ die DWZ?", f"Is “{column}” the DWZ?"))


def _samples(event: Tournament, say: Language) -> str:
    unknown = [p for p in event.players if p.dwz_unknown and (p.rating or p.elo)][:2]
    shown = ", ".join(f"{escape(p.label)} <b>{p.rating or p.elo}</b>" for p in unknown)
    return say(f"Zum Beispiel: {shown}.", f"For example: {shown}.")


def _card(card: Tournament, say: Language) -> str:
    lead = say("Die Karte öffnet sich im Rechner.", "The card will open in the calculator.")
    return _box(
        _column_title(settle.open_column(card) or "", say),
        f"<p>{_samples(card, say)} {lead}</p>",
        button(say("Ja, DWZ", "Yes, DWZ"), "card", data_scale="dwz"),
        button(say("Nein, Elo", "No, Elo"), "card", data_scale="elo"),
        button(say("Abbrechen", "Cancel"), "dismiss", class_="quiet"),
    )


def _unknown(desk: Desk, say: Language) -> str:
    event = desk.event
    if not (unknown := [player for player in event.players if player.dwz_unknown]):
        return ""
    add_list = file_picker(say("DSB-Liste öffnen", "Open the DSB's list"), multiple=True)
    if len(unknown) == len(event.players):
        lead, none = say("Die Quelle nennt keine DWZ.", "The source names no DWZ."), ""
    else:
        words = Text("DWZ nicht bekannt, ihre Partien fehlen", "DWZ not known, games left out")
        lead = escape(say.text(naming(words, unknown, 4)))
        none = button(say("Sie haben keine DWZ", "They have no DWZ"), "answer", data_answer="none")
    if (column := settle.open_column(event)) is None:
        advice = say(
            "Die Spielerliste des DSB ergänzt sie. Oder tippe auf einen Namen und trage sie ein.",
            "The DSB's player list fills it in. Or tap a name and enter it.",
        )
        return _box(
            say("Es fehlt die DWZ", "The DWZ is missing"), f"<p>{lead} {advice}</p>", add_list, none
        )
    return _box(
        _column_title(column, say),
        f"<p>{lead} {_samples(event, say)}</p>",
        button(say("Ja, DWZ", "Yes, DWZ"), "answer", data_answer="dwz"),
        button(say("Nein, Elo", "No, Elo"), "answer", data_answer="elo"),
        none,
        add_list,
    )


def _failure(desk: Desk, say: Language) -> str:
    if (failure := desk.results.failure) is None:
        return ""
    text = escape(say.text(failure.text))
    if not isinstance(failure, OldScaleError):
        return _box(text, "", alert=True)
    advice = say(
        "War das Turnier vorher zu Ende, trage oben das Turnierende ein.",
        "If the event ended before then, enter its last day above.",
    )
    return _box(
        say("Sind das DWZ von vor der Anhebung?", "Are these DWZ from before the uplift?"),
        f"<p>{text} {advice}</p>",
        button(say("Ja, alle anheben", "Yes, uplift all"), "answer", data_answer="uplift"),
        button(say("Nur die unter 1100", "Only those below 1100"), "answer", data_answer="low"),
    )


def _described(player: Player) -> str:
    rating = player.dwz or player.rating or player.elo
    details = (player.born, player.club or player.club_code, rating)
    return " · ".join(str(detail) for detail in (player.label, *details) if detail)


def _doubts(doubts: tuple[Doubt, ...], say: Language) -> str:
    if not doubts:
        return ""
    groups = []
    for number, doubt in enumerate(doubts[:DOUBTS_AT_ONCE]):
        labels = [*map(_described, doubt.listed), say("Niemand davon", "None of these")]
        choices = "".join(
            button(label, "choose", data_doubt=number, data_choice=choice)
            for choice, label in enumerate(labels)
        )
        who = escape(_described(doubt.player))
        groups.append(
            f'<fieldset><legend>{who}</legend><div class="actions">{choices}</div></fieldset>'
        )
    left = count(len(doubts), say, "Zuordnung ist|Zuordnungen sind", "match is|matches are")
    title = say(
        f"Wer ist wer in der Liste? {left} unsicher", f"Who is who in the list? {left} doubtful"
    )
    return _box(title, "".join(groups))


def _notes(desk: Desk, say: Language) -> str:
    event, stored = desk.event, desk.work.notes if desk.work else ()
    if not event.games and "cross" not in desk.sight.unfolded:
        return _box(say.text(formats.NO_OPPONENTS), "", alert=True)
    if not (notes := [*stored, *settle.cautions(event)]):
        return ""
    lines = [escape(say.text(note)) for note in notes[:50]]
    done = button(say("Gelesen", "Got it"), "read-notes", class_="quiet") if stored else ""
    if len(notes) <= 2:
        return f'<div class="card question notes">{items(lines, len(lines), say)}{done}</div>'
    title = count(len(notes), say, "Hinweise zu den Daten", "notes on the data")
    folded = fold(desk, "notes", title, lambda: items(lines, len(lines), say) + done)
    return f'<div class="card question notes">{folded}</div>'
