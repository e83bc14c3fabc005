"""From sources to events: parsed, told apart, and joined with the player lists."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from os import PathLike

from pydwz.formats import player_list
from pydwz.formats.files import Source
from pydwz.formats.parts import Parts
from pydwz.formats.reading import Kind, Reading
from pydwz.formats.sources import parse
from pydwz.formats.together import ALL, FILE, events_in, has_pairings
from pydwz.matching.facts import with_end
from pydwz.matching.questions import Choices
from pydwz.notation.account import Answers, Reason, SetAside, ask, topic
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

NO_OPPONENTS = Text(
    "Diese Liste nennt Spieler, aber keine Gegner. Kopiere die Fortschrittstabelle oder die "
    "Kreuztabelle, oder füge die Paarungslisten hinzu.",
    "This list names players but no opponents. Copy the progress table (Fortschrittstabelle) or "
    "the cross table (Kreuztabelle), or add the pairing lists.",
)


def read(
    *sources: Source | str | bytes, end: date | None = None, answers: Answers | None = None
) -> Reading:
    """One event from any number of files' bytes and pasted texts. `end` overrides their date.

    Raises `InputError`, with the cause in both languages, if they give no event, and
    `QuestionError` if they give several ("event") or one that is rapid or blitz ("pace").

    >>> table = "Nr;Name;DWZ;1;2\\n1;Adler;1850;*;½\\n2;Brandt;1700;½;*"
    >>> read(table).tournament.games[0].result
    '½:½'
    """
    answers = answers or {}
    parts, choices = _parsed(sources, answers), Choices(answers)
    found = events_in(parts.readings, choices, together=True)
    # A file that may belong to another counts as an event of its own, and so is asked about next.
    event = _chosen(found, answers)
    for question in choices.open:
        if topic(question.key) != FILE:
            raise question.refusal()
    return _completed(_of_rated_pace(event, answers), parts, end, answers)


def read_events(
    *sources: Source | str | bytes, end: date | None = None, answers: Answers | None = None
) -> list[Reading]:
    """Every event of the input. One that is rapid or blitz says so in its `pace`."""
    return events_of(_parsed(sources, answers or {}), end, answers)


def read_files(
    *paths: str | PathLike[str], end: date | None = None, answers: Answers | None = None
) -> Reading:
    """`read` for files and folders."""
    return read(*(s for path in paths for s in Source.of_path(path)), end=end, answers=answers)


def events_of(
    parts: Parts, end: date | None = None, answers: Answers | None = None
) -> list[Reading]:
    """`read_events` for what is parsed already. Lists alone give no event."""
    found = events_in(parts.readings, choices := Choices(answers or {}), together=True)
    for question in choices.open:
        raise question.refusal()
    return [_completed(event, parts, end, choices.answers) for event in found]


def as_source(given: Source | str | bytes) -> Source:
    return given if isinstance(given, Source) else Source("", given)


def _parsed(sources: Iterable[Source | str | bytes], answers: Answers) -> Parts:
    parts = parse(map(as_source, sources), answers)
    if parts.histories and not parts.readings:
        raise refusal(
            "Das ist die Karteikarte eines Spielers: Sie nennt Turniere, aber keine Partien. "
            "Nimm den Spielberichtsbogen des Turniers.",
            "This is a player's history (Karteikarte): it names events but no games. "
            "Use the event's score sheet (Spielberichtsbogen).",
        )
    if not (parts.readings or parts.lists):
        raise refusal(
            "Diese Liste nennt nur Vereine. Füge das Turnier und die spieler.csv hinzu.",
            "This list names only clubs. Add the event and spieler.csv.",
        )
    if all(reading.kind is Kind.PARTICIPANTS for reading in parts.readings):
        raise InputError(NO_OPPONENTS)
    return parts


def _chosen(found: list[Reading], answers: Answers) -> Reading:
    candidates = [event for event in found if has_pairings(event)] or found
    chosen = candidates[0]
    if len(candidates) > 1:
        choices = {str(n): _described(event) for n, event in enumerate(candidates, 1)}
        if not any(event.card for event in found):
            choices[ALL] = Text("alle als ein Turnier", "all as one event")
        question = Text("Hier stehen mehrere Turniere.", "There are several events here.")
        chosen = candidates[int(ask(answers, "event", question, choices)) - 1]
    others = (SetAside(_described(e), "", Reason.UNREAD) for e in found if e is not chosen)
    return replace(chosen, set_aside=(*chosen.set_aside, *others))


def _described(found: Reading) -> Text:
    event = found.tournament
    name = shortened(event.players[0].label if found.card else event.name or found.source)
    start, players, games = f"{name}, " * bool(name), len(event.players), len(event.games)
    return Text(
        f"{start}{players} Spieler, {games} Partien", f"{start}{players} players, {games} games"
    )


def _of_rated_pace(found: Reading, answers: Answers) -> Reading:
    """The answer clears the pace, so that a file saved from here is not asked about again."""
    event = found.tournament
    if not event.pace:
        return found
    de, en = ("Blitz", "blitz") if event.pace == "blitz" else ("Schnellschach", "rapid")
    sign = shortened(event.time_control or event.name)
    fact = Text(
        f"Das Turnier ist {de} („{sign}“); solche Partien zählen nicht für DWZ und Standard-Elo.",
        f'The event is {en} ("{sign}"); such games count for neither DWZ nor standard Elo.',
    )
    ask(answers, "pace", fact, {"rate": Text("trotzdem werten", "rate it all the same")})
    return replace(found, tournament=replace(event, pace=""), problems=(*found.problems, fact))


def _completed(event: Reading, parts: Parts, end: date | None, answers: Answers) -> Reading:
    """The end date is set first, since it decides whether a list's DWZ is older than the event."""
    event = replace(event, tournament=with_end(event.tournament, end))
    if parts.lists:
        event = player_list.joined(event, parts.lists, parts.clubs, answers)
    histories = (
        SetAside(Text("Karteikarte", "history"), history.name, Reason.DETAIL)
        for history in parts.histories
    )
    return replace(
        event,
        problems=tuple(dict.fromkeys((*parts.problems, *event.problems))),
        set_aside=tuple(dict.fromkeys((*parts.set_aside, *event.set_aside, *histories))),
    )
