"""What two copies differ in, in a user's words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from pydwz.club.record import Club
from pydwz.club.storage.facts import FIGURE, ITEM, PLAYER, TEAM, Key, Part
from pydwz.club.storage.history import EVENT, HEAD
from pydwz.club.storage.identities import FIXTURE, GAME, identified
from pydwz.club.storage.join import Divergence
from pydwz.matching.questions import Change
from pydwz.model import Fixture, Game, System, TieBreak
from pydwz.model.labels import FIELDS
from pydwz.notation.values import shortened, write_rating
from pydwz.text import ENGLISH, GERMAN, Language, Text

_SILENT = {"tournament", "plan", "settings", "listed", ""}
_CHANGES = {
    "result": Change.RESULT,
    "score": Change.RESULT,
    "name": Change.RENAMED,
    "dwz": Change.RATING,
    "index": Change.RATING,
    "elo": Change.RATING,
    "official": Change.OFFICIAL,
    FIGURE: Change.OFFICIAL,
}
_NEW = {EVENT: Change.NEW_EVENT, GAME: Change.NEW_GAME, FIXTURE: Change.NEW_GAME}


def change_of(divergence: Divergence) -> Change:
    """What taking the other copy's value would be."""
    subject, path, (ours, theirs), _ = divergence
    kind = path[-1][0] if path else EVENT if subject.startswith(EVENT) else PLAYER
    if type(ours) is Part:
        return Change.REMOVED
    if type(theirs) is Part:
        return _NEW.get(kind, Change.NEW_PLAYER)
    is_new_result = ours is None and _CHANGES.get(kind) is Change.RESULT
    return Change.NEW_GAME if is_new_result else _CHANGES.get(kind, Change.DETAIL)


class Words:
    """For one person or event in one language. Names are looked up in both copies."""

    def __init__(self, clubs: Sequence[Club], subject: str, say: Language) -> None:
        self.clubs, self.subject, self.say = clubs, subject, say
        self.id = subject.partition("/")[2]
        self.events = [club.events[self.id] for club in clubs if self.id in club.events]

    def fact(self, path: Sequence[Key], part: Part | None = None) -> str:
        """Where it stands. `part` has the facts of a game that is itself meant."""
        owners = {(PLAYER, event.owner) for event in self.events}
        words = (self._key(key, part) for key in path if key not in owners or len(path) == 1)
        return " · ".join(filter(None, (self._subject(), *words)))

    def game(self, key: Key, part: Part | None = None) -> str:
        """White or the home team first, as on the event's page."""
        named = self._player if key[0] == GAME else self._team
        item = self._item(key)
        sides = (named(id_) or self._nobody(item) for id_ in key[1:3][:: self._step(key)])
        round_ = part.get(("round",)) if part else item and item.round
        is_absence = isinstance(item, Game) and item.is_absence
        played = not is_absence and part and part.get(("result",))
        result = self.value((key, ("result",)), played) if played else ""
        where = f"{self.say('Runde', 'round')} {round_}: " if round_ else ""
        return f"{where}{' – '.join(sides)} {result}".strip()

    def pairing(self, game: Game) -> str:
        sides = game.white, game.black
        return " – ".join(self._player(id_) if id_ else self._nobody(game) for id_ in sides)

    def _nobody(self, item: Game | Fixture | None) -> str:
        if isinstance(item, Game) and item.board and not item.result:
            return "N. N."
        is_absence = isinstance(item, Game) and item.is_absence
        return self.say("fehlt", "absent") if is_absence else self.say("spielfrei", "bye")

    def _item(self, key: Key) -> Game | Fixture | None:
        held = (club for club in self.clubs if self.id in club.events)
        items = (identified(c.events[self.id], c.history_of(self.subject).aliases) for c in held)
        return next((each[key] for each in items if key in each), None)

    def _step(self, key: Key) -> int:
        item = self._item(key)
        first = (item.white or "") if isinstance(item, Game) else item and item.home
        return -1 if first == key[2] else 1

    def _key(self, key: Key, part: Part | None = None) -> str:
        if key[0] == PLAYER:
            return self._player(key[1])
        if key[0] in (GAME, FIXTURE):
            return self.game(key, part)
        if key[0] == "entrant":
            return self._person(key[1])
        if key[0] == FIGURE and not key[1]:
            return f"{self.say('Start', 'start')} {self._word(key[-1])}"
        names = key[:1] if key[0] in ("order of", TEAM) else key[:-2] if ITEM in key else key
        return " ".join(self._word(name) for name in names if name not in _SILENT)

    def value(self, path: Sequence[Key], value: Any) -> str:
        key = path[-1]
        name = key[-3] if ITEM in key else key[-1]
        match value:
            case None if name == "rated":
                return self.value(path, True)
            case None if key == ("dwz",):
                return self.say("unbekannt", "unknown")
            case dict() if name == "sheet":
                new = value.get("new")
                return self.say("liegt vor", "is there") + (f" ({new})" if new else "")
            case None:
                return "–"
            case bool():
                return self.say("ja", "yes") if value else self.say("nein", "no")
            case (_, player) if key[0] == "entrant":
                named = (e.players[player].label for e in self.events if player in e.players)
                return next(named)
            case list() if key[0] == "order of":
                return "; ".join(map(self._key, value))
            case [result, *marks] if name == "result":
                return (result or "")[:: self._step(path[0])] + self.say(
                    " kampflos", " unplayed"
                ) * bool(marks)
            case list() if name == "score":
                return ":".join(map(self.say.points, value[:: self._step(path[0])]))
            case list() if name in ("game_points", "match_points"):
                return "-".join(self.say.points(round(2 * points)) for points in value)
            case {"name": str(group)} if name == "prizes":
                return group
            case list() if name == "tie_breaks":
                return ", ".join(self.say.text(TieBreak(each).label) for each in value) or "–"
            case list() if name in ("carried", "history"):
                return f"{len(value)} ({shortened(self._plain(value))})"
            case str() if name == "system":
                return self.say.text(System(value).label)
            case str() if name == "declined":
                return self._identity(value)
            case str() if name in ("person", "merged"):
                return self._person(value)
            case str() if name in ("white", "annulled", "withdrawn"):
                return self._player(value)
            case str() if name == "home":
                return self._team(value)
            case 0 if name == "dwz":
                return self.say("keine", "none")
            case {"dwz": rating}:
                old = f" ({self._word('old_scale')})" * ("old_scale" in value)
                return write_rating(rating, value.get("index")) + old
            case {"unrated": True}:
                return self.say("keine", "none")
        return self._plain(value)

    def _plain(self, value: Any) -> str:
        if isinstance(value, dict | list):
            items = value.values() if isinstance(value, dict) else value
            return " ".join(self._plain(item) for item in items if item not in (None, ""))
        with suppress(ValueError):
            if isinstance(value, str) and value[4:5] == "-":
                return self.say.date(date.fromisoformat(value))
        return str(value)

    def _word(self, name: str) -> str:
        if name in FIELDS:
            return self.say.text(FIELDS[name])
        return self._plain(self._player(name))

    def _subject(self) -> str:
        if self.subject == HEAD:
            return self.say("Verein", "Club")
        if not self.subject.startswith(EVENT):
            return self._person(self.id)
        event = self.events[0]
        label, end = self.say.text(event.label), event.tournament.name and event.tournament.end
        owner = f"{self._player(event.owner)} · " if event.owner else ""
        return f"{owner}{label} ({self.say.date(end)})" if end else owner + label

    def _person(self, id_: str, other: str = "?") -> str:
        ids = id_, *(club.survivors.get(id_, id_) for club in self.clubs)
        return next((c.people[i].name for i in ids for c in self.clubs if i in c.people), other)

    def _identity(self, answer: str) -> str:
        """A person or a list's row that he is not, or after "=" the row that he is."""
        if answer.startswith("="):
            return self.say("in der Spielerliste gewählt", "picked in the player list")
        other = self._person(answer, self.say("der ähnliche Eintrag", "the like entry"))
        return f"{self.say('nicht', 'not')} {other}"

    def _player(self, id_: str) -> str:
        for event in (event for event in self.events if id_ in event.players):
            player = event.players[id_]
            if id_ in event.people:
                return self._person(event.people[id_])
            rating = player.dwz or player.elo or ""
            return player.name or f"{self.say('Gegner', 'opponent')} {rating}".strip()
        return id_

    def _team(self, first: str) -> str:
        renamed = (club.history_of(self.subject).aliases.teams for club in self.clubs)
        return next((name for teams in renamed for name in teams if teams[name] == first), first)


def in_both(clubs: Sequence[Club], subject: str, words: Callable[[Words], str]) -> Text:
    """`words` makes a sentence from a `Words`."""
    return Text(*(words(Words(clubs, subject, say)) for say in (GERMAN, ENGLISH)))
