"""The club under the names that the public may see. The page is made from this copy alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date
from difflib import get_close_matches
from typing import NamedTuple

from pydwz.club.event import Event
from pydwz.club.person import Person
from pydwz.club.record import Club
from pydwz.model import Player
from pydwz.notation.names import name_and_year, name_key, name_words, team_key
from pydwz.text import Text, refusal
from pydwz.ui.publish.likeness import Mentions, NameIndex, parsed

NOBODY = "N. N."
# Also where it is too uncertain to be taken for his year of birth.
_YEAR = (
    r"(?i:\b(?:jg|jahrg|jahrgang|geb|geboren|born)\b\.?:?\s*|[*'’`´]\s*)(?:\d\d?\.){0,2}\d\d(?:\d\d)?(?!\d)"
    r"|(?<!\d)(?:\d\d?\.){0,2}(?:19|20)\d\d(?:-\d\d-\d\d)?(?!\d)|(?<=[(\[])\d\d(?=[)\]])"
)


def initials(name: str) -> str:
    """
    >>> initials("Müller-Lang, Dr. Eva Marie"), initials("Ben Brandt (2014)")
    ('E. M. M. L.', 'B. B.')
    """
    family, _, given = name.partition(",")
    words = re.findall(r"[^\W\d_][^\s,.-]*", f"{given} {family}")
    return " ".join(f"{word[0].upper()}." for word in words if name_words(word)) or "?"


def yearless(name: str) -> str:
    """
    >>> yearless("Adler (Jg. 2014), Mia"), yearless("Adler, Mia (w, 3.5.2014)"), yearless("Eck 2")
    ('Adler, Mia', 'Adler, Mia (w)', 'Eck 2')
    """
    bare = name_and_year(name)[0]
    return _tidied(cut) or NOBODY if (cut := re.sub(_YEAR, "", bare)) != bare else bare


def _tidied(text: str) -> str:
    text = re.sub(r"[(\[][\s,;/]*[)\]]|[\s,;/]+(?=[)\]])|(?<=[(\[])[\s,;/]+", "", text)
    return " ".join(text.split()).replace(" ,", ",").strip(" ,;/-")


def people_named(club: Club, names: Iterable[str]) -> frozenset[str]:
    """A slip must not publish somebody who was to be left out, so each name has to be found."""
    found: set[str] = set()
    ids: dict[str, set[str]] = {}
    for person in club.people.values():
        for spelling in _spellings(club, person):
            ids.setdefault(name_key(spelling), set()).add(person.id)
    for name in names:
        if (key := name_key(yearless(name))) in ids:
            found |= ids[key]
            continue
        near = [club.people[min(ids[each])].name for each in get_close_matches(key, ids, 1)]
        raise refusal(
            f"Niemand heißt „{name}“. "
            + (f"Meinst du „{near[0]}“?" if near else "Gib den ganzen Namen an."),
            f'Nobody is called "{name}". '
            + (f'Do you mean "{near[0]}"?' if near else "Give the whole name."),
        )
    return frozenset(found)


def left_out(club: Club, chosen: Collection[str] = ()) -> dict[str, str]:
    """The ids of all who are not named, each with that of the person whom he may be, or his own."""
    marked = [p for p in club.people.values() if p.unpublished or p.id in chosen]
    hidden = {person.id: person.id for person in marked}
    people = club.people.values() if marked else ()
    index = NameIndex((p.id, name) for p in people for name in _spellings(club, p))
    links = {person.id: _links(person) for person in people}
    for person in marked:
        like = {id_ for name in _spellings(club, person) for id_ in index.like(name)}
        like |= {id_ for id_, own in links.items() if not own.isdisjoint(links[person.id])}
        for other in map(club.person, sorted(like - hidden.keys())):
            is_other = person.id in other.declined or other.id in person.declined
            if not is_other or are_namesakes(person, other):
                hidden[other.id] = person.id
    return hidden


def are_namesakes(one: Person, other: Person) -> bool:
    """To a reader they are one person, whatever the record knows."""
    return parsed(yearless(one.name)).sounds == parsed(yearless(other.name)).sounds


def _links(person: Person) -> set[tuple[str, str]]:
    """What he has in common with somebody who may be he under quite another name."""
    ids = [("dsb", person.dsb_id), ("fide", person.fide_id)]
    ids += [("person", id_) for id_ in (person.id, *person.maybe)]
    return {(kind, id_) for kind, id_ in ids if id_}


def _spellings(club: Club, person: Person) -> set[str]:
    """His events still have the names from before a merger or a correction."""
    told = (event.players[event.player_of[person.id]].name for event in club.events_of(person.id))
    return {yearless(name) for name in {person.name, *told} if name}


def mentions_of(club: Club, hidden: Collection[str]) -> Mentions:
    return Mentions(_all_names(club, hidden))


def _all_names(club: Club, hidden: Collection[str]) -> set[str]:
    names = {name for id_ in hidden for name in _spellings(club, club.people[id_])}
    for id_ in hidden:
        for event in club.events_of(id_):
            if event.source and (read := event.source.by_id.get(event.player_of[id_])):
                names.add(yearless(read.name))
    return names


class PublicNames(NamedTuple):
    """What the public reads for one event. `players` and `hidden` go by the players' ids."""

    title: Text
    players: dict[str, str]
    teams: dict[str, str]
    hidden: set[str]

    def team(self, name: str) -> str:
        return self.teams.get(name, name)


def public_names(club: Club, hidden: Collection[str], event: Event) -> PublicNames:
    public, teams = _Disguise(club, hidden, as_initials=False).event(event)
    players = {player.id: player.label for player in public.tournament.players}
    unnamed = {player for player, person in event.people.items() if person in hidden}
    return PublicNames(public.label, players, teams, unnamed)


def public_club(club: Club, hidden: Collection[str], as_initials: bool, today: date) -> Club:
    """Ratings stay as they are, except that results which are only tried out are open again."""
    disguise = _Disguise(club, hidden, as_initials)
    people = (replace(person, name=disguise.names[id_]) for id_, person in club.people.items())
    # Events of one day are rated in the order of their titles, which may be others now.
    chain = enumerate(rated.event for rated in club.ratings(today).events.values())
    events = (replace(disguise.event(event)[0], order=place) for place, event in chain)
    return Club({p.id: p for p in people}, {e.id: e for e in events})


class _Disguise:
    def __init__(self, club: Club, hidden: Collection[str], as_initials: bool) -> None:
        self.as_initials, self.secret = as_initials, _all_names(club, hidden)
        self.mentions = Mentions(self.secret)
        self.names = {
            id_: NOBODY if id_ in hidden else yearless(person.name)
            for id_, person in club.people.items()
        }
        if as_initials:
            seen = Counter([NOBODY])
            for person in sorted(club.people.values(), key=lambda person: name_key(person.name)):
                if person.id not in hidden:
                    seen[name := initials(self.names[person.id])] += 1
                    self.names[person.id] = name + f" ({seen[name]})" * (seen[name] > 1)
        else:
            self._number_namesakes(club)

    def _number_namesakes(self, club: Club) -> None:
        """Those who meet in an event, since their years of birth may not tell them apart."""
        bearers: dict[str, list[str]] = {}
        for id_ in sorted(self.names):
            bearers.setdefault(self.names[id_], []).append(id_)
        for name, ids in bearers.items():
            if len(ids) > 1 and name != NOBODY:
                events = [event.id for id_ in ids for event in club.events_of(id_)]
                if len(set(events)) < len(events):
                    self.names |= {id_: f"{name} ({n})" for n, id_ in enumerate(ids[1:], 2)}

    def event(self, event: Event) -> tuple[Event, dict[str, str]]:
        """With the new names of the teams that needed one."""
        deleted = {player.name for player in event.players.values() if _is_deleted(event, player)}
        mentions = Mentions(self.secret | deleted) if deleted else self.mentions
        teams = _public_teams([team.name for team in event.tournament.teams()], mentions)
        names = [self._name(event, *seat) for seat in event.linked_players]
        return _public_event(event, names, teams, mentions), teams

    def _name(self, event: Event, player: Player, person: str) -> str:
        if person:
            return self.names[person]
        # An opponent in somebody's own list is no person of the record, and may be half a name.
        if _is_deleted(event, player) or not player.name or self.mentions.are_in(player.name):
            return NOBODY
        return initials(yearless(player.name)) if self.as_initials else yearless(player.name)


def _is_deleted(event: Event, player: Player) -> bool:
    """He is no longer in the record, and so cannot be chosen to be left out."""
    is_nobody = event.partial or player.computer or "example" in event.settings
    return not (player.id in event.people or is_nobody)


def _public_event(
    event: Event, names: list[str], teams: dict[str, str], mentions: Mentions
) -> Event:
    told = event.tournament

    def team(name: str) -> str:
        return teams.get(name, name)

    players = tuple(
        replace(
            player,
            name=name,
            team=team(player.team),
            club="" if name == NOBODY else mentions.replaced(player.club, NOBODY),
        )
        for player, name in zip(told.players, names, strict=True)
    )
    games = tuple(replace(g, result=None, tried=False) if g.tried else g for g in told.games)
    if teams:
        games = tuple(
            replace(g, white_team=team(g.white_team), black_team=team(g.black_team)) for g in games
        )
    tournament = replace(
        told,
        name=mentions.replaced(_without_births(told.name, told.players), NOBODY),
        players=players,
        games=games,
        fixtures=tuple(replace(f, home=team(f.home), away=team(f.away)) for f in told.fixtures),
        plan=told.plan.renamed(teams),
    )
    return replace(event, tournament=tournament)


def _without_births(title: str, players: Iterable[Player]) -> str:
    """Of "Adler (2014) - Brandt, Pokal 2026", only the year that follows its player's name."""

    def kept(found: re.Match[str]) -> str:
        years = (p.born or name_and_year(p.name)[1] for p in players if _has_word(p, found[1]))
        digits = re.findall(r"\d+", found[2])[-1]
        return found[1] if any(str(year).endswith(digits) for year in years) else found[0]

    return re.sub(rf"([^\W\d_]+)(,?\s*[(\[]?(?:{_YEAR})[)\]]?)", kept, title)


def _has_word(player: Player, word: str) -> bool:
    return not set(name_words(word)).isdisjoint(name_words(player.name))


def _public_teams(teams: list[str], mentions: Mentions) -> dict[str, str]:
    """New names for those that hold a hidden one. No two teams become one."""
    taken, renamed = set(map(team_key, teams)), {}
    for team in filter(mentions.are_in, teams):
        name = bare = mentions.replaced(team, NOBODY)
        count = 1
        while team_key(name) in taken:
            name = f"{bare} ({(count := count + 1)})"
        taken.add(team_key(name))
        renamed[team] = name
    return renamed
