"""The season's forms as HTML. Each change reaches Python, so a form outlives being redrawn."""

from __future__ import annotations

from html import escape

from pydwz.club.person import MAX_NAME
from pydwz.dwz import REFORM
from pydwz.season import Figure, Season
from pydwz.text import Language
from pydwz.ui.retired import controls
from pydwz.ui.season import keys
from pydwz.ui.season.addition import figure_of
from pydwz.ui.season.edits import Draft, rating_text
from pydwz.ui.season.offer import Offer


class Form:
    """Builds the fields of one form. `name` is its action and the prefix of its ids."""

    def __init__(self, name: str, state: Draft | Offer, say: Language) -> None:
        self.name, self.values, self.say = name, state.fields, say
        self.error = state.error

    def _error_of(self, key: str) -> str:
        if self.error is None or self.error.field != key:
            return ""
        text, self.error = self.say.text(self.error.text), None
        return text

    def field(self, label: str, key: str, hint: str = "", **more: object) -> str:
        value, error = self.values.get(key, ""), self._error_of(key)
        return controls.field(
            label, key, value, None, hint=hint, error=error, id=f"{self.name}-{key}", **more
        )

    def area(self, label: str, key: str, hint: str) -> str:
        id_, error = f"{self.name}-{key}", self._error_of(key)
        attributes = controls.attributes(
            id=id_,
            name=key,
            rows=2,
            spellcheck="false",
            autocapitalize="off",
            aria_describedby=f"{id_}-note",
            aria_invalid="true" if error else None,
        )
        return (
            f'<div class="field wide"><label for="{id_}"><span>{label}</span></label>'
            f"<textarea{attributes}>\n{escape(self.values.get(key, ''))}</textarea>"
            f'<small id="{id_}-note" class="{"error" if error else "hint"}">'
            f"{escape(error or hint)}</small></div>"
        )

    def tick(self, label: str, key: str) -> str:
        ticked = bool(self.values.get(key))
        return controls.checkbox(label, key, ticked, id=f"{self.name}-{key}", value=1)

    def whole(self, title: str, body: str, submit: str, more_buttons: str = "") -> str:
        """The form around its fields, with any error that none of them has shown."""
        name, error = self.name, self.say.text(self.error.text) if self.error else ""
        return (
            f'<form id="{name}" class="season-form" data-action="{name}-submit" novalidate>'
            f'<fieldset data-action="{name}-change"{" data-live" * (name == "edit")}>'
            f"<legend>{title}</legend>{body}</fieldset>"
            + (f'<p class="error">{escape(error)}</p>' if error else "")
            + f'<div class="actions"><button class="primary">{submit}</button>'
            + controls.button(self.say("Abbrechen", "Cancel"), f"{name}-cancel")
            + f"{more_buttons}</div></form>"
        )


def _row(*fields: str) -> str:
    return f'<div class="fields">{"".join(fields)}</div>'


def _event_fields(form: Form, say: Language) -> str:
    return _row(
        form.field(say("Turniername", "Event name"), "name", maxlength=MAX_NAME),
        form.field(say("Turnierende", "End date"), "end", type="date"),
    )


def _official_fields(form: Form, say: Language) -> str:
    hint = say(
        "Sobald die neue Zahl offiziell ist, trag sie hier ein. Mit ihr geht es dann weiter.",
        "Once the new rating is official, enter it here. The chain then goes on from it.",
    )
    fields = _row(
        form.field(say("Offizielle DWZ", "Official DWZ"), "dwz"),
        form.field(say("Offizielle Elo", "Official Elo"), "elo", inputmode="numeric"),
    )
    return f'{fields}<p class="hint">{hint}</p>'


def _player_fields(form: Form, say: Language) -> str:
    day = say.date(REFORM)
    folded = ("elo", "k", "carried")
    unfold = any(map(form.values.get, folded)) or (form.error and form.error.field in folded)
    main = _row(form.field("Name", "name", maxlength=MAX_NAME)) + _row(
        form.field(
            say("DWZ zu Beginn", "Starting DWZ"),
            "dwz",
            say("Etwa 1450-12. Leer: noch keine.", "Such as 1450-12. Empty: none yet."),
        ),
        form.field(say("Geburtsjahr", "Year of birth"), "born", inputmode="numeric"),
    )
    old_scale = say(
        f"Diese DWZ stammt aus der Zeit vor der Anhebung am {day} (alte Skala)",
        f"This DWZ is from before the uplift of {day} (old scale)",
    )
    more = _row(
        form.field(say("Elo zu Beginn", "Starting Elo"), "elo", inputmode="numeric"),
        form.field(say("K-Faktor der Elo", "Elo K factor"), "k", inputmode="numeric"),
    )
    more += form.tick(
        say("Ohne DWZ: die Elo als DWZ einsetzen", "With no DWZ: let the Elo stand in for it"),
        "first",
    )
    more += form.area(
        say("Restpartien", "Carried games"),
        "carried",
        say("Ein Turnier je Zeile: 2.11.2025 1500r 1400v", "One event a line: 2025-11-02 1500r"),
    )
    return (
        f"{main}{form.tick(old_scale, 'old_scale')}<details{' open' * bool(unfold)}>"
        f"<summary>{say('Elo und Restpartien', 'Elo and carried games')}</summary>{more}</details>"
    )


def editor(draft: Draft, say: Language) -> str:
    form = Form("edit", draft, say)
    delete = ""
    if draft.kind == "player":
        title, body = say("Spieler und Start", "Player and start"), _player_fields(form, say)
        delete = say("Spieler löschen", "Delete player")
    elif draft.kind == "uplift":
        title, body = say("Anhebung", "Uplift"), _official_fields(form, say)
    else:
        title, delete = say("Turnier", "Event"), say("Löschen", "Delete")
        hint = say(
            "Wie im Rechner: 1750g 1620r 1800v für gewonnen, remis, verloren. Mit Elo: 1750/1810g.",
            "As in the calculator: 1750g 1620r 1800v for won, drawn, lost. With Elo: 1750/1810g.",
        )
        if draft.scale == "elo":
            hint = say(
                "Elo der Gegner: 1750g 1620r 1800v für gewonnen, remis, verloren.",
                "The opponents' Elo: 1750g 1620r 1800v for won, drawn, lost.",
            )
        body = _event_fields(form, say) + _row(form.area(say("Partien", "Games"), "games", hint))
        body += _official_fields(form, say)
    deletable = delete and not draft.is_new
    button = controls.button(delete, "delete", class_="quiet delete") if deletable else ""
    return form.whole(title, body, say("Speichern", "Save"), button)


def _figures(figure: Figure | None, say: Language) -> str:
    figure = figure or Figure()
    named = (("DWZ", rating_text(figure.dwz, figure.index)), ("Elo", figure.elo))
    return ", ".join(f"{name} {value}" for name, value in named if value) or say("keine", "none")


def offer_form(offer: Offer, season: Season, say: Language) -> str:
    form, career = Form("offer", offer, say), offer.career(season)
    theirs, count = _figures(figure_of(offer.entry), say), len(offer.entry.games)
    body = '<p class="hint">{}</p>'.format(
        say(
            f"Aus dem Rechner: {count} Partie{'n' * (count != 1)}. Zahl davor: {theirs}.",
            f"From the calculator: {count} game{'s' * (count != 1)}. Rating before: {theirs}.",
        )
    )
    who = []
    if season.careers:
        people = {keys.career_key(each): each.name for each in season.careers}
        people[""] = say("Neuer Spieler", "New player")
        chosen = keys.career_key(career) if career else ""
        who.append(controls.select(say("Für", "For"), "who", people, chosen, id="offer-who"))
    if career is None:
        who.append(form.field(say("Spielername", "Player's name"), "player", maxlength=MAX_NAME))
    body += _row(*who) + _event_fields(form, say)
    if career and (number := offer.replaceable(season)) is not None:
        event = career.events[number]
        which = f"{keys.event_name(career, number, say)} ({say.date(event.end)})"
        body += form.tick(say(f"{which} damit ersetzen", f"Replace {which} with it"), "replace")
    addition = offer.preview(season)
    if addition and addition.differs:
        ours = _figures(addition.ours, say)
        label = say(
            f"{theirs} als offizielle Zahl vor diesem Turnier übernehmen (die Saison hat: {ours})",
            f"Take {theirs} as the official figure before this event (the season has: {ours})",
        )
        body += form.tick(label, "adopt")
    for remark in addition.not_taken if addition else ():
        body += f'<p class="notice">{say.text(remark)}</p>'
    title = say("Turnier in die Saison übernehmen", "Add this event to the season")
    return form.whole(title, body, say("Übernehmen", "Add"))
