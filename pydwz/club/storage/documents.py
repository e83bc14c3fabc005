"""The club as a file, and as documents for the store. docs/formats.md has the format."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydwz.club.event import Event
from pydwz.club.person import Person, person_from
from pydwz.club.record import Club
from pydwz.club.storage.codec import checked, reader, written
from pydwz.club.storage.history import EVENT, HEAD, PERSON, History
from pydwz.club.storage.version_1 import upgraded_event, upgraded_name, with_typed_starts_pinned
from pydwz.formats.reading import check_size, within
from pydwz.model import Tournament
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text, refusal

FORMAT, VERSION = "pydwz-club", 2
HISTORY = "history/"
_SHARED = ("players", "games")


def dumps(club: Club) -> str:
    """The text that `loads` turns back into the club, less any rows of a player list."""
    people = (replace(p, candidates=()) if p.candidates else p for p in club.people.values())
    document = {"format": FORMAT, "version": VERSION, **_head(club)}
    document["people"] = [_document(person) for person in people]
    document["events"] = [_document(event) for event in club.events.values()]
    if club.history:
        document["history"] = {key: _document(each) for key, each in club.history.items()}
    if club.unread:
        document["unread"] = dict(club.unread)
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"
    check_size(len(text.encode(errors="replace")))
    return text


def loads(content: str | bytes) -> Club:
    """Read a saved club. Raises `InputError` with the place of any damage."""
    check_size(len(content))
    try:
        document = json.loads(content.lstrip("\ufeff") if isinstance(content, str) else content)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise refusal(
            f"Die Vereinsdatei ist beschädigt (Zeile {line}).",
            f"The club file is damaged (line {line}).",
        ) from None
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise refusal("Das ist keine Vereinsdatei von pydwz.", "This is no pydwz club file.")
    if (version := shortened(document.pop("version", None))) not in ("1", str(VERSION)):
        raise refusal(
            f"Die Datei hat die Formatversion {version}; dieses pydwz liest bis Version {VERSION}.",
            f"The file has format version {version}; this pydwz reads up to version {VERSION}.",
        )
    people, events = (_values(document, name) for name in ("people", "events"))
    head = _read_head(document)
    club = _whole(replace(head, people=people, events=events))
    if version == "1":
        return replace(with_typed_starts_pinned(club), predates_history=True)
    return club


def to_documents(club: Club) -> dict[str, Any]:
    """One for each person, event and history. An unchanged one gives the same object again."""
    documents = dict(club.unread)
    if head := _head(club):
        documents[HEAD] = head
    documents |= {PERSON + id_: _document(person) for id_, person in club.people.items()}
    documents |= {HISTORY + key: _document(each) for key, each in club.history.items()}
    return documents | {EVENT + id_: _document(event) for id_, event in club.events.items()}


def from_documents(documents: Mapping[str, Any], like: Club | None = None) -> Club:
    """The club in the store. Values of `like` whose documents are unchanged are used again.

    What cannot be read stays in `unread`, and `unread_problems` says why.
    """
    head, like = Club(), like or Club()
    people: dict[str, Person] = {}
    events: dict[str, Event] = {}
    history: dict[str, History] = {}
    unread = {}
    for key, document in documents.items():
        try:
            if key == HEAD:
                head = _read_head(document)
            elif key.startswith(PERSON):
                people[key[len(PERSON) :]] = _value(key, document, like.people)
            elif key.startswith(EVENT):
                events[key[len(EVENT) :]] = _value(key, document, like.events)
            elif key.startswith(HISTORY):
                history[key[len(HISTORY) :]] = _value(key, document, like.history)
            else:
                unread[key] = document
        except InputError:
            unread[key] = document
    club = _whole(replace(head, people=people, events=events, history=history, unread=unread))
    return like if club == like and club.history == like.history else club


def values_in(documents: Mapping[str, Any]) -> dict[str, Person | Event | None]:
    """The people and events among any documents, by their keys."""
    keys = (key for key in documents if key.startswith((PERSON, EVENT)))
    return {key: documents[key] and _read(key, documents[key]) for key in keys}


def unread_problems(club: Club) -> list[Text]:
    problems = []
    for key, document in club.unread.items():
        try:
            if key.startswith((PERSON, EVENT, HISTORY)):
                _read(key, document)
        except InputError as error:
            problems.append(within(key, error).text)
    return problems


def _head(club: Club) -> dict[str, Any]:
    head: dict[str, Any] = written(Club(name=club.name, answers=club.answers))
    return head


def _read_head(document: object) -> Club:
    head: Club = reader(Club)(document)
    return head


def _document(value: Person | Event | History) -> Any:
    if "document" not in value.memo:
        if isinstance(value, Event) and value.source:
            document = written(replace(value, source=None)) | {"source": _source(value)}
        else:
            document = written(value)
        value.memo["document"] = document
    return value.memo["document"]


def _source(event: Event) -> dict[str, Any]:
    """Most of it is the event's own, and is told by its place there."""
    if event.source is None or event.source == event.tournament:
        return {}
    source: dict[str, Any] = written(replace(event.source, players=(), games=()))
    for part in _SHARED:
        places = {item: place for place, item in enumerate(getattr(event.tournament, part))}
        items = getattr(event.source, part)
        source[part] = [places[item] if item in places else written(item) for item in items]
    return source


def _read_event(document: Any) -> Event:
    source = checked(document, dict).get("source")
    event: Event = reader(Event)({key: data for key, data in document.items() if key != "source"})
    if source is None:
        return event
    if not checked(source, dict):
        return replace(event, source=event.tournament)
    whole = dict(source)
    for part in _SHARED:
        own = dict(enumerate(document["tournament"].get(part, ())))
        items = checked(source.get(part, []), list)
        whole[part] = [own.get(item) if type(item) is int else item for item in items]
    return replace(event, source=reader(Tournament)(whole))


def _value(key: str, document: Any, known: Mapping[str, Any]) -> Any:
    id_ = key.partition("/")[2]
    if (earlier := known.get(id_)) and _document(earlier) == document:
        earlier.memo["document"] = document
        return earlier
    value = _read(key, document)
    value.memo["document"] = document
    return value


def _read(key: str, document: Any) -> Any:
    if key.startswith(HISTORY):
        return reader(History)(document)
    id_ = key.partition("/")[2]
    value = reader(Person)(document) if key.startswith(PERSON) else _read_event(document)
    if value.id != id_ or ":" in id_:
        raise refusal(f"Die id {shortened(id_)} passt nicht.", f"The id {shortened(id_)} is wrong.")
    return upgraded_name(value) if isinstance(value, Person) else upgraded_event(value)


def _values(document: dict[str, Any], name: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    try:
        for item in checked(document.pop(name, []), list):
            id_ = checked(checked(item, dict).get("id"), str)
            if id_ in values:
                raise refusal(f"Die id {id_} kommt mehrfach vor.", f"The id {id_} is used twice.")
            values[id_] = _read((PERSON if name == "people" else EVENT) + id_, item)
    except InputError as error:
        raise within(f"{name}[{len(values)}]", error) from None
    return values


def _whole(club: Club) -> Club:
    """An event may come back from the bin without its people, who are then as it tells."""
    missing = {
        person: replace(person_from(event.players[player], ()), id=person)
        for event in club.events.values()
        for player, person in event.people.items()
        if person not in club.people
    }
    for id_, person in missing.items():
        if PERSON + id_ in club.unread:
            person.memo["document"] = club.unread[PERSON + id_]
    return replace(club, people={**club.people, **missing}) if missing else club
