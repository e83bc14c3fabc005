"""What tells of one person: a calculator entry, a card or score sheet, or his history."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date

from pydwz.calculator import ME
from pydwz.club.edits.events import add_event
from pydwz.club.edits.games import untried
from pydwz.club.edits.own_start import keeping_starts, without_repeats
from pydwz.club.edits.people import typed_name
from pydwz.club.edits.recognition import as_last_seen, recognise
from pydwz.club.event import ASSUMED_END, Event
from pydwz.club.figure import Figure
from pydwz.club.importing.destination import dated, destination, placed
from pydwz.club.importing.incoming import Incoming
from pydwz.club.importing.last_day import later_end, with_last_day
from pydwz.club.importing.whole_event import (
    absorbed,
    completed,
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
from pydwz.formats.reading import History, HistoryRow, Reading
from pydwz.matching.people import NOBODY, described, years_differ
from pydwz.matching.questions import NEW, OPEN, Change, Choices, Question, changed
from pydwz.matching.sketch import Titles, compare_titles, title_words
from pydwz.matching.spelling import resembles
from pydwz.model import Player, Tournament
from pydwz.text import Text

UNNAMED = "Ich"
ENDS_TODAY = Text("Kein Turnierende: heute genommen.", "No end: today is taken.")


def whose(club: Club, player: Player, page: str, choices: Choices, today: date) -> tuple[Club, str]:
    """Asks "person"; a new one takes the answer to "name". The club with him, and his id.

    What is brought on a person's `page` is his, unless it names somebody else.
    """
    mine = [id_ for id_, person in club.people.items() if person.mine]
    if player.name:
        found = recognise(club, [player])
        likely = [*found.sure.values(), *found.doubtful.get(player.id, ())]
        certain = found.sure.get(player.id) or (OPEN if likely else NEW)
    else:
        likely = _by_figures(club, player, mine, today)
        certain = OPEN if likely[1:] else likely[0] if likely else NEW
    if page in club.people and not (player.name and certain in club.people):
        name = club.people[page].name
        certain = (
            page if not player.name or name == UNNAMED or resembles(name, player.name) else certain
        )
    picked = choices.answers.get(f"{choices.prefix}person", "")
    ids = (id_ for id_ in (certain, *likely, *mine, picked) if id_ in club.people)
    offered = {id_: described(as_last_seen(club, club.people[id_])) for id_ in ids}
    offered[NEW] = Text("Eine neue Person", "A new person")
    id_ = choices.ask("person", Text("Von wem ist das?", "Whose is this?"), offered, certain)
    if id_ == OPEN:
        return club, OPEN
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
    """Those of the user's own people whom the year of birth, and then the rating, leave."""

    def has_had_it(id_: str) -> bool:
        steps = club.ratings(today).course(id_).steps
        return any(player.dwz in (step.before.dwz, step.after.dwz) for step in steps)

    people = [
        id_ for id_ in mine if not years_differ(player, Player(id_, born=club.people[id_].born))
    ]
    if player.born:
        people = [id_ for id_ in people if club.people[id_].born] or people
    return (list(filter(has_had_it, people)) or people) if people[1:] and player.dwz else people


def with_card(
    club: Club, card: Reading, incoming: Incoming, choices: Choices, today: date
) -> tuple[Club, Question | None, str | None]:
    """The club with it, where it went, and that event's id."""
    told, elo = card.tournament, incoming.elo
    owner, before = told.players[0].id, club
    club, person = whose(club, told.players[0], incoming.person, choices, today)
    if person == OPEN:
        return before, None, None
    placement = placed(club, told, today, person, began_in=incoming.into, is_next=incoming.is_next)
    where = destination(club, placement, choices)
    if where.chosen != NEW and person not in getattr(
        club.events.get(where.chosen), "player_of", ()
    ):
        return before, where, None
    if elo and not club.people[person].elo:
        facts = replace(elo, elo=None, born=None)
        club = club.having(replace(club.people[person], elo=facts))
    is_entry = owner == ME and not told.players[0].name
    if is_entry and (where.chosen == NEW or club.events[where.chosen].partial):
        if continued := club.events.get(where.chosen):
            told = _with_last_day(told, continued, choices, today)
        told = without_repeats(club, person, told, continued, today)
    if where.chosen == NEW:
        settings = {}
        if told.end is None:
            choices.notes.append(ENDS_TODAY)
            settings[ASSUMED_END] = today.isoformat()
        told, links = replace(told, end=told.end or today), {owner: person}
        flags = {"rated": not told.pace, "elo_rated": elo is not None, "settings": settings}
        club, id_ = add_event(club, told, people=links, owner=owner, source=untried(told), **flags)
        ids: Mapping[str, str] = {owner: owner}
    elif (event := club.events[id_ := where.chosen]).partial:
        # The calculator's entry is the user's own, and newer than his edits.
        base = event.tournament if is_entry or not event.source else None
        echoes = list(_echoes(club, event, told.players[0], today)) if is_entry else []
        club, ids = updated(club, event, told, choices, base, is_entry and id_ == incoming.into)
        choices.hide(echoes)
        if not is_entry:
            club = with_last_day(before, club, id_, told, choices, today)
        club = keeping_starts(before, club)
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


def _with_last_day(told: Tournament, event: Event, choices: Choices, today: date) -> Tournament:
    """Further games were played since the stored end, or are only entered late."""
    end = event.tournament.end
    had, has = (sum(game.played for game in each.games) for each in (event.tournament, told))
    if not (end and end < today and told.end in (None, end) and has > had):
        return told
    later = later_end(end, told, choices, today)
    return replace(told, end=later) if later else told


def _echoes(club: Club, event: Event, me: Player, today: date) -> Iterator[str]:
    """The keys of differences where his list has a gap, and his entry only repeats the record."""
    stored = event.players[event.owner or ""]
    course = club.ratings(today).course(event.people[stored.id])
    if not stored.born and me.born == course.person.born:
        yield f"born:{stored.id}"
    if stored.dwz_unknown and not (me.dwz or course.events[event.id].before.dwz):
        yield f"dwz:{stored.id}"


def with_history(club: Club, history: History, page: str, choices: Choices, today: date) -> Club:
    """Rows go to the events that they tell of. Of the others only the last has a known time."""
    club, id_ = whose(club, Player("history", history.name), page, choices, today)
    if id_ == OPEN:
        return club
    person = replace(club.people[id_], history=history.rows)
    club, free = club.having(person), dict(club.ratings(today).course(id_).events)
    figures, unplaced = [], []
    for number, row in enumerate(history.rows):
        figure = Figure(row.figures.new, row.figures.new_index)
        if row.day:
            figures.append(replace(figure, day=row.day))
        elif event := _event_of(
            club,
            id_,
            row,
            {key: step.day for key, step in free.items()},
            choices.within(str(number)),
        ):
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


def _event_of(
    club: Club, person: str, row: HistoryRow, ends: dict[str, date], choices: Choices
) -> Event | None:
    """The only one of that year with the row's figure, else its title, else its score. Or ask."""
    told, title = row.figures, title_words(row.event)
    events = [club.events[id_] for id_, end in ends.items() if row.year in (None, end.year)]

    def has_figure(event: Event) -> bool:
        return (
            bool(told.new) and event.official.get(event.player_of[person], Figure()).dwz == told.new
        )

    def has_title(event: Event) -> bool:
        words = title_words(event.tournament.name)
        return bool(words and title) and compare_titles(words, title) is not Titles.OTHER

    def has_score(event: Event) -> bool:
        games = own_games(event.tournament, event.player_of[person])
        halves = [score.halves for _, _, score in games if score and score.played]
        return (told.games, told.points) == (len(halves), sum(halves) / 2)

    tests = has_figure, has_title, has_score
    events = [event for event in events if event.rated and any(test(event) for test in tests)]
    for test in tests:
        events = list(filter(test, events)) or events
    if not events[1:] and all(
        has_figure(e) or has_title(e) or not e.tournament.name for e in events
    ):
        return events[0] if events else None
    text = Text(f"Welches Turnier ist „{row.event}“?", f'Which event is "{row.event}"?')
    offered = {event.id: dated(event) for event in events} | {NOBODY: Text("Keines", "None")}
    return club.events.get(choices.ask("evaluation", text, offered))
