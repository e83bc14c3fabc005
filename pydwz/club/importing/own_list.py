"""What tells of one person: a calculator entry, a card or score sheet, or his history."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from pydwz.calculator import Entry
from pydwz.club.edits.events import add_event
from pydwz.club.edits.games import untried
from pydwz.club.edits.own_start import without_repeats
from pydwz.club.edits.people import typed_name
from pydwz.club.edits.recognition import as_player, described, recognise
from pydwz.club.event import Event
from pydwz.club.figure import Figure
from pydwz.club.importing.destination import ASSUMED_END, own_events
from pydwz.club.importing.whole_event import (
    NEW,
    SKIP,
    absorbed,
    completed,
    destination,
    shown,
    updated,
    with_official,
    with_printed,
)
from pydwz.club.person import person_from
from pydwz.club.ratings.course import own_games
from pydwz.club.record import Club
from pydwz.difference import Official
from pydwz.dwz import REFORM
from pydwz.elo import EloPlayer
from pydwz.formats.reading import History, HistoryRow, Import
from pydwz.matching.questions import Change, Choices, Question, changed
from pydwz.model import Player
from pydwz.notation.names import name_key
from pydwz.text import Text

UNNAMED = "Ich"
ENDS_TODAY = Text("Kein Turnierende: heute genommen.", "No end: today is taken.")


def of_entry(entry: Entry, event_name: str = "") -> Import:
    """The calculator's entry as a card. The facts that decide the Elo's K go with the person."""
    tournament = entry.tournament()
    me = replace(tournament.players[0], dwz_unknown=entry.elo_only)
    players = (me, *tournament.players[1:])
    return Import(replace(tournament, players=players, name=typed_name(event_name)), card=me.id)


def whose(club: Club, player: Player, choices: Choices, today: date) -> tuple[Club, str]:
    """Asks "person"; a new one takes the answer to "name". The club with him, and his id."""
    mine = [id_ for id_, person in club.people.items() if person.mine]
    if player.name:
        found = recognise(club, [player])
        default = found.sure.get(player.id, NEW)
        likely = [*found.sure.values(), *found.doubtful.get(player.id, ())]
    else:
        likely = _by_figures(club, player, mine, today)
        default = likely[0] if likely else NEW
    picked = [answer] if (answer := choices.answers.get(f"{choices.prefix}person", "")) else []
    ids = (id_ for id_ in (*likely, *mine, *picked) if id_ in club.people)
    offered = {id_: described(as_player(club, club.people[id_])) for id_ in ids}
    offered[NEW] = Text("Eine neue Person", "A new person")
    id_ = choices.ask("person", Text("Von wem ist das?", "Whose is this?"), offered, default)
    if id_ == NEW:
        name = (
            typed_name(choices.answers.get(f"{choices.prefix}name", "")) or player.name or UNNAMED
        )
        person = replace(person_from(replace(player, name=name), club.taken_ids), mine=True)
        return club.having(person), person.id
    person = club.people[id_]
    if player.born and person.born not in (None, player.born):
        choices.notes.append(
            Text(
                f"Hier steht Jahrgang {player.born}; {person.name} bleibt bei {person.born}.",
                f"This says born in {player.born}; {person.name} stays at {person.born}.",
            )
        )
    return club.having(person.completed(player)), id_


def _by_figures(club: Club, player: Player, mine: list[str], today: date) -> list[str]:
    """The year of birth must not differ, and a rating that he has had is a hint."""

    def fit(id_: str) -> tuple[bool, bool]:
        steps = club.ratings(today).course(id_).steps
        had = {standing.dwz for step in steps for standing in (step.before, step.after)}
        return player.born is not None and club.people[id_].born == player.born, player.dwz in had

    possible = [id_ for id_ in mine if len({club.people[id_].born, player.born} - {None}) < 2]
    return sorted(possible, key=fit, reverse=True)


def with_card(
    club: Club, card: Import, elo: EloPlayer | None, choices: Choices, today: date
) -> tuple[Club, Question, str | None]:
    """The club with it, where it went, and that event's id."""
    owner, told = card.card or "", card.tournament
    told = replace(told, players=tuple(sorted(told.players, key=lambda p: p.id != owner)))
    before, (club, person) = club, whose(club, told.players[0], choices, today)
    where = destination(club, own_events(club, person, told, today), choices, today)
    his = {NEW, SKIP, *(event.id for event in club.events_of(person))}
    where = replace(where, choices={k: text for k, text in where.choices.items() if k in his})
    if where.chosen not in his - {SKIP}:
        return before, where, None
    if elo and not club.people[person].elo:
        facts = replace(elo, elo=None, born=None)
        club = club.having(replace(club.people[person], elo=facts))
    if not told.players[0].name and (where.chosen == NEW or club.events[where.chosen].partial):
        told = without_repeats(club, person, told, club.events.get(where.chosen), today)
    if where.chosen == NEW:
        settings = {}
        if told.end is None:
            choices.notes.append(ENDS_TODAY)
            settings[ASSUMED_END] = today.isoformat()
        told, links = replace(told, end=told.end or today), {owner: person}
        flags = {"rated": not told.pace, "elo_rated": elo is not None, "settings": settings}
        club, id_ = add_event(club, told, people=links, owner=owner, source=untried(told), **flags)
        ids = {owner: owner}
    elif (event := club.events[id_ := where.chosen]).partial:
        club, ids = updated(club, event, told, choices, base=event.tournament)
        club = club.having(replace(club.events[id_], elo_rated=event.elo_rated or elo is not None))
    else:
        ids = {owner: event.player_of[person]}
        if (more := len(own_games(told, owner)) - len(own_games(event.tournament, ids[owner]))) > 0:
            choices.notes.append(
                Text(
                    f"Partien, die im ganzen Turnier fehlen und dort einzutragen sind: {more}.",
                    f"Games that the whole event lacks, and that are to be entered there: {more}.",
                )
            )
        own = Event("", told, owner=owner, elo_rated=elo is not None)
        club = club.having(absorbed(event, ids[owner], own))
    return (
        with_printed(club, id_, told, card.printed, {owner: ids[owner]}, choices, today),
        where,
        id_,
    )


def with_history(club: Club, history: History, choices: Choices, today: date) -> Club:
    """Rows go to the events that they tell of. Of the others only the last has a known time."""
    club, id_ = whose(club, Player("history", history.name), choices, today)
    person = replace(club.people[id_], history=history.rows)
    club, free = club.having(person), dict(club.ratings(today).course(id_).events)
    figures, unplaced = [], []
    for number, row in enumerate(history.rows):
        figure = Figure(row.figures.new, row.figures.new_index)
        if row.day:
            figures.append(replace(figure, day=row.day))
        elif event := _event_of(club, id_, row, {key: step.day for key, step in free.items()}):
            del free[event.id]
            player = event.player_of[id_]
            sheet = completed(Official.printed(row.figures), event.sheets.get(player))
            club = club.having(replace(event, sheets={**event.sheets, player: sheet}))
            club = with_official(club, event.id, {player: figure}, choices.within(str(number)))
        elif row is history.rows[-1]:
            is_old = row.year is not None and row.year < REFORM.year
            day = date((row.year or 0) + 1, 1, 1) if is_old else today
            figures.append(replace(figure, day=day, listed=True))
        else:
            unplaced.append(row)
    for figure in filter(None, figures):
        if figure not in (replace(had, day=figure.day) for had in person.figures):
            text = changed(person.name, None, shown(figure))
            if choices.takes(f"figure:{figure.day}", Change.OFFICIAL, text):
                person = person.with_figure(figure)
    if unplaced:
        choices.notes.append(
            Text(
                f"Auswertungen ohne Turnier hier, nur zum Nachlesen behalten: {len(unplaced)}.",
                f"Evaluations without an event here, kept only to be read: {len(unplaced)}.",
            )
        )
    return club.having(person)


def _event_of(club: Club, person: str, row: HistoryRow, ends: dict[str, date]) -> Event | None:
    """The one of that year that has most of the row's name, score and figure."""
    scored, words, told = [], set(name_key(row.event).split()), row.figures
    for id_, end in ends.items():
        event = club.events[id_]
        if not event.rated or row.year not in (None, end.year):
            continue
        player = event.player_of[person]
        scores = [s for _, _, s in own_games(event.tournament, player) if s and s.played]
        name = set(name_key(event.tournament.name).split())
        is_named = bool(name) and (name <= words or words <= name)
        is_scored = (told.games, told.points) == (len(scores), sum(s.halves for s in scores) / 2)
        is_known = player in event.official and event.official[player].dwz == told.new
        scored.append((is_named + is_scored + is_known, id_))
    scored.sort(reverse=True)
    if not scored or not scored[0][0] or (len(scored) > 1 and scored[0][0] == scored[1][0]):
        return None
    return club.events[scored[0][1]]
