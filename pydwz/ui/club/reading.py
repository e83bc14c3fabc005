"""From files or a paste to a preview, or to what must be asked first."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from pydwz.club import Club, DatedPlayerList, Incoming, Preview
from pydwz.club.importing.own_list import UNNAMED
from pydwz.club.importing.whole_event import NEW
from pydwz.formats import Import, settle
from pydwz.formats.unread import UnknownFormatError
from pydwz.notation.account import Answers, QuestionError, ask
from pydwz.notation.names import name_key
from pydwz.text import InputError, Text, refusal
from pydwz.ui.club.pending import Pending


def read(
    pending: Pending, club: Club, today: date, kept: DatedPlayerList | None, recall: bool
) -> Pending:
    """With `recall`, a table's columns are as the user assigned them before."""
    remembered = club.answers if recall else {}
    blank = replace(pending, preview=None, question=None, error=None)
    is_folder = any(source.from_archive for source in pending.sources)
    try:
        # In a folder, a table that is not understood is passed over without a question.
        incoming = _incoming(pending, {**(remembered if is_folder else {}), **pending.answers})
        preview = _for_person(Preview(club, incoming, today, kept=kept), pending.person)
        shown = blank.showing(preview)
    except QuestionError as question:
        asked = replace(blank, question=question)
        if question.key in remembered and question.key not in pending.answers:
            answers = {**pending.answers, question.key: remembered[question.key]}
            return read(replace(asked, answers=answers), club, today, kept, recall)
        return asked
    except InputError as error:
        # The last answer may be the mistake, so its question stays.
        return replace(blank, question=pending.question, error=error.text)
    # Neither a few pasted names nor an event's list of participants should push out the DSB's.
    size = len(preview.listing or ())
    events = (found.tournament for found in incoming.events if found.tournament.games)
    is_events_own = is_folder and size <= 3 * sum(len(event.players) for event in events)
    return replace(shown, keeps_list=not is_events_own and 2 * size > len(kept or ()))


def _incoming(pending: Pending, answers: Answers) -> Incoming:
    try:
        incoming = Incoming.read(*pending.sources, answers=answers)
    except UnknownFormatError:
        if not pending.text or pending.sources[0].content == pending.text:
            raise
        incoming = Incoming.read(pending.text, *pending.sources[1:], answers=answers)
    parts = incoming.parts
    if not (incoming.events or incoming.copies or parts.lists or parts.histories):
        raise refusal(
            "Diese Liste nennt nur Vereine. Wähle sie zusammen mit der spieler.csv.",
            "This list names only clubs. Pick it together with spieler.csv.",
        )
    return replace(incoming, events=tuple(_settled(found, answers) for found in incoming.events))


def _settled(found: Import, answers: Answers) -> Import:
    """A whole event's page asks this later. A card's opponents are nobody whom a list finds."""
    card = found.tournament
    others = replace(card, players=tuple(p for p in card.players if p.id != found.card), games=())
    if not found.card or (column := settle.open_column(others)) in (None, "Elo"):
        return found
    text = Text(f"Ist „{column}“ die DWZ?", f'Is "{column}" the DWZ?')
    choices = {"dwz": Text("Ja, DWZ", "Yes, DWZ"), "elo": Text("Nein, Elo", "No, Elo")}
    is_dwz = ask(answers, f"rating-{column}", text, choices) == "dwz"
    settled = settle.rating_as_dwz(card) if is_dwz else settle.rating_as_elo(card)
    return replace(found, tournament=settled)


def _for_person(preview: Preview, id_: str) -> Preview:
    """What is brought on a person's page is his, unless it names somebody else."""
    if not (person := preview.club.people.get(id_)):
        return preview
    words, answers = set(name_key(person.name).split()), {}
    for item in preview.items:
        for question in (each for each in item.questions if each.key.endswith(":person")):
            told = set(name_key(item.named).split())
            may_be = question.chosen == NEW and (words <= told or person.name == UNNAMED)
            if may_be or not told:
                answers[question.key] = id_
    return replace(preview, answers=answers) if answers else preview
