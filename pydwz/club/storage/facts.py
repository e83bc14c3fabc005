"""A person or an event taken apart into facts that can change one by one, and put together again.

Versions are digests of these keys and values, so both belong to the stored format.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from pydwz.club.event import Event
from pydwz.club.figure import Figure
from pydwz.club.person import Person
from pydwz.club.storage.codec import reader, stated, written
from pydwz.club.storage.identities import FIXTURE, GAME, Aliases, identified
from pydwz.model import Fixture, Game, Player
from pydwz.model.renaming import with_team_names

Key = tuple[str, ...]
PLAYER, TEAM, FIGURE, ITEM = "player", "team", "figure", "\0"
SOURCE, LINK, OWNER = ("source",), ("person",), ("owner",)
_SETS = {"merged", "declined", "maybe", "groups", "notes", "annulled", "withdrawn", "prizes"}
_WHOLE = {"elo", "sheet"}
_RESULT = ("result", "unplayed", "under_one_move")
_SIDES = ("white", "black", "white_team", "black_team", "colours_unknown")
_BY_PLAYER = {"person": "people", "official": "official", "sheet": "sheets"}

as_text = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=written).encode


class Part(dict[Key, Any]):
    """Facts that come and go together: a person, an event, or its entrant, game or fixture."""


def split(data: Mapping[str, Any], key: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in data.items():
        if type(value) is dict and name not in _WHOLE:
            yield from split(value, (*key, name))
        elif type(value) is list and name in _SETS:
            yield from (((*key, name, ITEM, as_text(item)), item) for item in value)
        elif value is not None:
            yield (*key, name), value


def assembled(facts: Mapping[Key, Any]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in facts.items():
        is_item = key[-2:-1] == (ITEM,)
        *above, name = key[:-2] if is_item else key
        inner = reduce(_inside, above, data)
        inner[name] = [*inner.get(name, ()), value] if is_item else value
    return data


def _inside(data: dict[str, Any], name: str) -> dict[str, Any]:
    if type(data.get(name)) is not dict:
        data[name] = {}
    inner: dict[str, Any] = data[name]
    return inner


def facts_of(value: Person | Event | None, aliases: Aliases) -> Part | None:
    if value is None:
        return None
    return person_facts(value) if isinstance(value, Person) else event_facts(value, aliases)


def person_facts(person: Person) -> Part:
    """The rows of a player list that may be his belong to this device alone."""
    facts = Part(split(stated(person, but=("id", "figures", "candidates"))))
    for figure in person.figures:
        key = FIGURE, str(figure.day or ""), "listed" * figure.listed
        facts.update(_figure_facts(key, figure))
    return facts


def _figure_facts(key: Key, figure: Figure) -> Iterator[tuple[Key, Any]]:
    if dwz := stated(figure, but=("elo", "day", "listed")):
        yield (*key, "dwz"), dwz
    if figure.elo:
        yield (*key, "elo"), figure.elo


def person_of(id_: str, facts: Part) -> Person:
    data = assembled(facts)
    figures = [
        _figure_data(figure) | {"day": day or None, "listed": bool(listed)}
        for day, kinds in data.pop(FIGURE, {}).items()
        for listed, figure in kinds.items()
    ]
    person: Person = reader(Person)(data | {"id": id_})
    return reduce(Person.with_figure, map(reader(Figure), figures), person)


def _figure_data(facts: dict[str, Any]) -> dict[str, Any]:
    return {**facts.get("dwz", {}), "elo": facts.get("elo")}


def event_facts(event: Event, aliases: Aliases, but: Event | None = None) -> Part:
    """Entrants and games that `but` has just so are left out, to spare an edit their cost."""
    tournament = with_team_names(event.tournament, aliases.teams)
    listed = ("id", "tournament", "source", "pinned", *_BY_PLAYER.values())
    facts = Part(split(stated(event, but=listed)))
    facts.update(split(stated(tournament, but=("players", "games", "fixtures")), ("tournament",)))
    facts.update(((TEAM, first), name) for name, first in aliases.teams.items())
    if event.source:
        facts[SOURCE] = event.source
    for player in tournament.players:
        if not (but and _entry(event, player.id) == _entry(but, player.id)):
            entrant = facts[PLAYER, player.id] = entrant_facts(event, player)
            for name, loan in (aliases.lent or {}).get(player.id, {}).items():
                if entrant.get((name,)) == loan.lent:
                    put(entrant, (name,), loan.own)
    others = identified(but, aliases) if but else {}
    for key, item in identified(event, aliases).items():
        if others.get(key) is not item:
            facts[key] = game_facts(item) if isinstance(item, Game) else _fixture_facts(item)
    return facts


def put(facts: Part, key: Key, value: Any) -> None:
    if value is None:
        facts.pop(key, None)
    else:
        facts[key] = value


def _entry(event: Event, id_: str) -> tuple[Any, ...]:
    told = event.players, event.people, event.official, event.sheets
    return id_ in event.pinned, *(each.get(id_) for each in told)


def entrant_facts(event: Event, player: Player) -> Part:
    """An unknown DWZ is no fact, and having none is the DWZ 0."""
    data = stated(player, but=("id", "dwz", "dwz_unknown"))
    data["dwz"] = player.dwz or (None if player.dwz_unknown else 0)
    data["person"] = event.people.get(player.id)
    data["pinned"] = player.id in event.pinned or None
    data["sheet"] = written(event.sheets.get(player.id))
    facts = Part(split(data))
    if figure := event.official.get(player.id):
        facts.update(_figure_facts(("official",), figure))
    return facts


def game_facts(game: Game) -> Part:
    """Scores and teams are in the order of the key's players, whatever their colours."""
    step = -1 if (game.white or "") > (game.black or "") else 1
    data = stated(game, but=(*_SIDES, *_RESULT, "tried"))
    data["named_first" if game.colours_unknown else "white"] = game.white or ""
    data["first_team"], data["second_team"] = (
        team or None for team in (game.white_team, game.black_team)[::step]
    )
    if game.result or game.unplayed:
        result = game.result and game.result[::step]
        marks = (name for name in _RESULT[1:] if getattr(game, name))
        data["tried" if game.tried else "result"] = [result, *marks]
    return Part(((name,), value) for name, value in data.items() if value is not None)


def game_of(key: Key, facts: Part) -> Game:
    """A final result ends one that is tried out, and known colours end unknown ones."""
    data = assembled(facts)
    named_first, tried = data.pop("named_first", key[1]), data.pop("tried", None)
    data["colours_unknown"] = "white" not in data
    data["tried"] = bool(tried) and "result" not in data
    step = 1 if data.get("white", named_first) == key[1] else -1
    white, black = (side or None for side in key[1:3][::step])
    teams = data.pop("first_team", ""), data.pop("second_team", "")
    data["white_team"], data["black_team"] = teams[::step]
    result, *marks = data.get("result") or tried or [None]
    head = [white, black, result and result[::step], data.get("round")]
    game: Game = reader(Game)([*head, data | dict.fromkeys(marks, True)])
    return game


def _fixture_facts(fixture: Fixture) -> Part:
    data = stated(fixture, but=("away",))
    if fixture.home > fixture.away and fixture.score:
        data["score"].reverse()
    return Part(split(data))


def fixture_of(key: Key, facts: Part) -> Fixture:
    data = assembled(facts)
    step = 1 if data.get("home", key[1]) == key[1] else -1
    data["home"], data["away"] = key[1:3][::step]
    data["score"] = data.get("score") and data["score"][::step]
    fixture: Fixture = reader(Fixture)(data)
    return fixture


def event_of(id_: str, facts: Part) -> tuple[Event, Aliases]:
    leaves = {key: value for key, value in facts.items() if type(value) is not Part}
    source, data = leaves.pop(SOURCE, None), assembled(leaves)
    # Two teams that got one name on two devices must stay two.
    renamed = {name: first for first, name in sorted(data.pop(TEAM, {}).items())}
    names, players = {first: name for name, first in renamed.items()}, []
    data |= {"id": id_, "pinned": [], **{field: {} for field in _BY_PLAYER.values()}}
    for (_, player), entrant in _parts(facts, PLAYER).items():
        own = assembled(entrant)
        if "official" in own:
            own["official"] = _figure_data(own["official"])
        for name in _BY_PLAYER.keys() & own.keys():
            data[_BY_PLAYER[name]][player] = own.pop(name)
        data["pinned"] += [player] * own.pop("pinned", False)
        dwz = own.get("dwz")
        index = own.get("index") if dwz else None
        players.append(own | {"id": player, "dwz": dwz or None, "index": index})
        players[-1]["dwz_unknown"] = dwz is None
    data["pinned"].sort()
    data["tournament"] = data.get("tournament", {}) | {"players": players}
    event: Event = reader(Event)(data)
    games = {key: game_of(key, part) for key, part in _parts(facts, GAME).items()}
    fixtures = {key: fixture_of(key, part) for key, part in _parts(facts, FIXTURE).items()}
    tournament = replace(
        event.tournament, games=tuple(games.values()), fixtures=tuple(fixtures.values())
    )
    aliases = Aliases.keeping(tournament, [*games, *fixtures], names)
    return replace(event, tournament=with_team_names(tournament, names), source=source), aliases


def _parts(facts: Part, kind: str) -> dict[Key, Part]:
    return {key: part for key, part in facts.items() if key[0] == kind and type(part) is Part}
