"""From sources to events: parsed, told apart, and joined with the player lists."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from os import PathLike

from pydwz.formats import events, player_list
from pydwz.formats.combine import combine
from pydwz.formats.files import Source
from pydwz.formats.parts import Parts
from pydwz.formats.reading import Import, Kind, Reading
from pydwz.formats.sources import parse
from pydwz.model import Tournament
from pydwz.notation.account import Answers, Reason, SetAside, ask
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

NO_OPPONENTS = Text(
    "Diese Liste nennt Spieler, aber keine Gegner. Kopiere die Fortschrittstabelle oder die "
    "Kreuztabelle, oder füge die Paarungslisten hinzu.",
    "This list names players but no opponents. Copy the progress table (Fortschrittstabelle) or "
    "the cross table (Kreuztabelle), or add the pairing lists.",
)
_ALL = "all"


def read(
    *sources: Source | str | bytes, end: date | None = None, answers: Answers | None = None
) -> Import:
    """One event from any number of files' bytes and pasted texts. `end` overrides their date.

    Raises `InputError`, with the cause in both languages, if they give no event, and
    `QuestionError` if they give several ("event") or one that is rapid or blitz ("pace").

    >>> table = "Nr;Name;DWZ;1;2\\n1;Adler;1850;*;½\\n2;Brandt;1700;½;*"
    >>> read(table).tournament.games[0].result
    '½:½'
    """
    answers = answers or {}
    parts = _parsed(sources, answers)
    event = _chosen(_separated(parts, answers), answers)
    return _completed(_of_rated_pace(event, answers), parts, end)


def read_events(
    *sources: Source | str | bytes, end: date | None = None, answers: Answers | None = None
) -> list[Import]:
    """Every event of the input. One that is rapid or blitz says so in its `pace`."""
    return events_of(_parsed(sources, answers or {}), end, answers)


def read_files(
    *paths: str | PathLike[str], end: date | None = None, answers: Answers | None = None
) -> Import:
    """`read` for files and folders."""
    return read(*(s for path in paths for s in Source.of_path(path)), end=end, answers=answers)


def events_of(
    parts: Parts, end: date | None = None, answers: Answers | None = None
) -> list[Import]:
    """`read_events` for what is parsed already. Lists alone give no event."""
    return [_completed(event, parts, end) for event in _separated(parts, answers or {})]


def assemble(parts: Parts, onto: Tournament | None = None, end: date | None = None) -> Import:
    """All the parts as one event, with one that is open already if `onto` is given."""
    readings = [Reading(onto, kind=Kind.SAVED), *parts.readings] if onto else parts.readings
    if not readings:
        raise InputError(NO_OPPONENTS)
    return _completed(combine(map(events.with_pace, readings)), parts, end)


def _parsed(sources: Iterable[Source | str | bytes], answers: Answers) -> Parts:
    parts = parse((s if isinstance(s, Source) else Source("", s) for s in sources), answers)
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


def _separated(parts: Parts, answers: Answers) -> list[Import]:
    if answers.get("event") == _ALL and parts.readings:
        return [combine(map(events.with_pace, parts.readings))]
    return events.separate(parts.readings, answers)


def _chosen(found: list[Import], answers: Answers) -> Import:
    candidates = [event for event in found if event.tournament.games] or found
    chosen = candidates[0]
    if len(candidates) > 1:
        choices = {str(n): _described(event) for n, event in enumerate(candidates, 1)}
        if not any(event.card for event in found):
            choices[_ALL] = Text("alle als ein Turnier", "all as one event")
        question = Text("Hier stehen mehrere Turniere.", "There are several events here.")
        chosen = candidates[int(ask(answers, "event", question, choices)) - 1]
    others = (SetAside(_described(e), "", Reason.UNREAD) for e in found if e is not chosen)
    return replace(chosen, set_aside=(*chosen.set_aside, *others))


def _described(found: Import) -> Text:
    event = found.tournament
    name = shortened(event.players[0].label if found.card else event.name)
    start, players, games = f"{name}, " * bool(name), len(event.players), len(event.games)
    return Text(
        f"{start}{players} Spieler, {games} Partien", f"{start}{players} players, {games} games"
    )


def _of_rated_pace(found: Import, answers: Answers) -> Import:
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


def _completed(event: Import, parts: Parts, end: date | None) -> Import:
    """The end date is set first, since it decides whether a list's DWZ is older than the event."""
    if not event.tournament.players:
        raise refusal("Die Tabelle enthält keine Spieler.", "The table holds no players.")
    tournament = replace(event.tournament, end=end) if end else event.tournament
    joined = player_list.join(tournament, parts.lists, parts.clubs) if parts.lists else None
    problems = (*parts.problems, *event.problems, *(joined.problems if joined else ()))
    histories = (
        SetAside(Text("Karteikarte", "history"), history.name, Reason.DETAIL)
        for history in parts.histories
    )
    return replace(
        event,
        tournament=joined.tournament if joined else tournament,
        problems=tuple(dict.fromkeys(problems)),
        doubts=joined.doubts if joined else (),
        set_aside=tuple(dict.fromkeys((*parts.set_aside, *event.set_aside, *histories))),
    )
