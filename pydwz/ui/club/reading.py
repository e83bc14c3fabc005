"""From files or a paste to a preview, or to what must be asked first."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from functools import partial

from pydwz.club import Club, DatedPlayerList, Incoming, Preview
from pydwz.formats import Reading, Source, settle
from pydwz.formats.together import has_pairings
from pydwz.formats.unread import UnknownFormatError
from pydwz.notation.account import Answers, QuestionError, ask
from pydwz.text import InputError, Text, refusal
from pydwz.ui.club.pending import Pending


def read(
    pending: Pending, club: Club, today: date, kept: DatedPlayerList | None, recall: bool
) -> Pending:
    """With `recall`, a table's columns are as the user assigned them before."""
    blank = replace(pending, preview=None, question=None, error=None)
    try:
        incoming = _incoming(pending, {**(club.answers if recall else {}), **pending.answers})
        shown = blank.showing(preview := Preview(club, incoming, today, kept=kept))
    except QuestionError as question:
        return replace(blank, question=question)
    except InputError as error:
        # The last answer may be the mistake, so its question stays.
        return replace(blank, question=pending.question, error=error.text)
    return replace(shown, keeps_list=_is_to_keep(preview, pending))


def _is_to_keep(preview: Preview, pending: Pending) -> bool:
    """Neither a few pasted names nor an event's list of participants should push out the DSB's."""
    is_folder = any(source.from_archive for source in pending.sources)
    if not preview.listing or (is_folder and any(map(has_pairings, preview.incoming.readings))):
        return False
    editions = ([each.columns for each in of.lists] for of in (preview.listing, preview.kept) if of)
    return next(editions) == next(editions, None) or not preview.kept


def _incoming(pending: Pending, answers: Answers) -> Incoming:
    read = partial(Incoming.read, answers=answers, into=pending.into, person=pending.person)
    try:
        incoming = read(*pending.sources)
    except UnknownFormatError:
        if not pending.text or pending.sources[0].content == pending.text:
            raise
        incoming = read(Source("", pending.text), *pending.sources[1:])
    if not (incoming.readings or incoming.copies or incoming.lists or incoming.histories):
        raise refusal(
            "Diese Liste nennt nur Vereine. Wähle sie zusammen mit der spieler.csv.",
            "This list names only clubs. Pick it together with spieler.csv.",
        )
    return replace(incoming, readings=[_settled(found, answers) for found in incoming.readings])


def _settled(found: Reading, answers: Answers) -> Reading:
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
