"""The forms for a person's own list of games, and for what was published about his event."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from operator import attrgetter
from typing import Any

from pydwz.calculator import Entry, OwnGame, own_game
from pydwz.club.edits.events import add_own_event, edit_event, edit_player, free_id, pin
from pydwz.club.edits.figures import set_official, set_sheet
from pydwz.club.edits.people import typed_name
from pydwz.club.edits.start_scale import has_old_start, unmarked_start, with_old_starts
from pydwz.club.event import Event, gone
from pydwz.club.figure import Figure
from pydwz.club.ratings.course import own_games
from pydwz.club.record import Club
from pydwz.difference import Official
from pydwz.dwz.event import check_on
from pydwz.dwz.scale import stated_scale, stating
from pydwz.matching.own_lists import as_forfeited
from pydwz.model import NO_END, Game, Player, Score, Tournament
from pydwz.notation.games import read_games
from pydwz.notation.link import check_entry
from pydwz.notation.shorthand import Scale, write_shorthand
from pydwz.notation.values import read_date, read_rating
from pydwz.text import InputError, Text, refusal
from pydwz.ui.difference.state import official_of
from pydwz.ui.people import forms
from pydwz.ui.people.forms import Fields, Form, Kind, figure_fields, rating_text, typed_figure

SHEET_FIELDS = ("old", "factor", "expected", "sheet")
UPLIFTED = {"": None, "yes": True, "no": False}


def _his(club: Club, person: str, event: str) -> tuple[Event, str]:
    if person not in (known := club.event(event)).player_of:
        raise gone()
    return known, known.player_of[person]


def _scale(club: Club, id_: str) -> Scale:
    """A single rating in a list of games is an Elo only for a person who has nothing else."""
    person = club.person(id_)
    has_dwz = any(figure.dwz or figure.unrated for figure in person.figures) or any(
        event.players[player := event.player_of[id_]].dwz
        or event.official.get(player, Figure()).dwz
        for event in club.events_of(id_)
    )
    return "elo" if not has_dwz and any(figure.elo for figure in person.figures) else "dwz"


def _games(games: list[tuple[Game, Player, Score | None]]) -> list[OwnGame]:
    return [own_game(other, score) for _, other, score in games]


def _event_fields(club: Club, person: str, key: str) -> Fields:
    start = unmarked_start(club, person)
    about_him = {"scale": (scale := _scale(club, person)), "start": start and start.dwz}
    if not key:
        return about_him
    event, player = _his(club, person, key)
    owner, games = event.players[player], _games(own_games(event.tournament, player))
    return figure_fields(event.official.get(player)) | {
        **about_him,
        "name": event.tournament.name,
        "end": str(event.tournament.end or ""),
        "games": write_shorthand(games, scale).replace(",", " "),
        "before": rating_text(owner.dwz, owner.index),
    }


def _counterparts(typed: Sequence[OwnGame], known: Sequence[OwnGame]) -> dict[int, int]:
    """The place that each game had: as it is, with another result, or else corrected in place."""
    places: dict[int, int] = {}
    left = dict(enumerate(known))
    for key in (attrgetter("dwz", "elo", "score"), attrgetter("dwz", "elo")):
        for place, game in enumerate(typed):
            same = [at for at, other in left.items() if key(other) == key(game)]
            if same and place not in places:
                places[place] = place if place in same else same[0]
                del left[places[place]]
    return {at: at for at in left if at < len(typed) and len(typed) >= len(known)} | places


def _with_games(event: Event, entry: Entry) -> Tournament:
    """Opponents keep their ids, by which copies are joined, and their names and scales."""
    owner, fresh = event.players[event.owner or ""], entry.to_keep()
    known = own_games(event.tournament, owner.id)
    places = _counterparts(entry.games, _games(known))
    scales = {other.dwz: stated_scale(other) for _, other, _ in known}
    players, games = {owner.id: owner}, []
    for place, (typed, game) in enumerate(zip(fresh.players[1:], fresh.games, strict=True)):
        other = stating(typed, scales.get(typed.dwz))
        if place in places:
            _, was, score = known[places[place]]
            other, game = replace(other, id=was.id, name=was.name), as_forfeited(game, score)
        if place not in places or players.get(other.id, other) != other:
            id_ = free_id(event, {*event.players, *players}, rating=other.dwz or other.elo)
            other = replace(other, id=id_)
        players[other.id] = other
        games.append(replace(game, white=owner.id, black=other.id))
    return replace(event.tournament, players=tuple(players.values()), games=tuple(games))


def _refuse_twin(club: Club, person: str, new: Tournament) -> None:
    games = own_games(new, new.players[0].id)
    for event in club.events_of(person):
        told = event.tournament
        is_same = games and told.end == new.end and new.name in ("", told.name)
        if is_same and _games(own_games(told, event.player_of[person])) == _games(games):
            raise refusal(
                "Dieses Turnier steht schon hier. Ein zweites braucht einen anderen Namen.",
                "This event is here already. A second one needs another name.",
                "name",
            )


def _is_old_start(form: Form, question: Text) -> bool:
    if not form["old_start"]:
        raise InputError(question, "old_start")
    return bool(form["old_start"] == "yes")


def _event_saved(club: Club, form: Form, today: date) -> tuple[Club, str]:
    if not (end := read_date(form["end"], "end")):
        raise InputError(NO_END, "end")
    if end.year > today.year + 1 and "end" in form.edited:
        raise refusal(f"{end.year} liegt weit in der Zukunft.", f"{end.year} is far off.", "end")
    entry = Entry(end=end, games=read_games(form["games"], form.stored["scale"]))
    check_entry(replace(entry, elo_only=form.stored["scale"] == "elo"), today)
    figure, (before, index) = typed_figure(form), read_rating(form["before"], "before")
    if not (entry.games or figure):
        words = "Trag die Partien oder die offizielle Zahl ein."
        raise refusal(words, "Enter the games or the official figure.", "games")
    players = club.event(form.key).tournament.players if form.key else ()
    known_old = {player.dwz for player in players if player.old_scale}
    for name, ratings in (("before", [before]), ("games", [game.dwz for game in entry.games])):
        try:
            check_on(end, min({*filter(None, ratings)} - known_old, default=None))
        except InputError as error:
            raise InputError(error.text, name) from None
    id_, edited, has_elos = form.key, form.edited, any(game.elo for game in entry.games)
    earlier, ask = club, partial(_is_old_start, form)
    if not id_:
        tournament = replace(entry.to_keep(), name=typed_name(form["name"]))
        _refuse_twin(club, form.person, tournament)
        club, id_ = add_own_event(club, form.person, tournament, elo_rated=has_elos)
    event, player = _his(club, form.person, id_)
    if form.key and "games" in edited:
        if not event.partial:
            raise gone()
        people, elo_rated = {player: form.person}, event.elo_rated or has_elos
        tournament = _with_games(event, entry)
        club = club.having(
            replace(event, tournament=tournament, people=people, elo_rated=elo_rated)
        )
    told: dict[str, Any] = {"name": form["name"], "end": end}
    club = edit_event(club, id_, **{name: told[name] for name in edited & told.keys()})
    if "before" in edited:
        club = edit_player(club, id_, player, dwz=before, index=index, dwz_unknown=not before)
        club = pin(club, id_, player, bool(before))
    if form["old_start"] == "yes" or has_old_start(earlier, club, form.person, today, ask):
        club = with_old_starts(club, [form.person], today)
    if edited & {"dwz", "elo", "uplifted"}:
        club = set_official(club, form.person, id_, figure, today, UPLIFTED[form["uplifted"]])
    return club, form.person


def _official_fields(club: Club, person: str, key: str) -> Fields:
    event, player = _his(club, person, key)
    sheet = event.sheets.get(player, Official())
    return figure_fields(event.official.get(player)) | {
        "old": rating_text(sheet.old, sheet.old_index),
        "factor": f"{sheet.factor:g}" if sheet.factor else "",
        "expected": f"{sheet.expected:g}" if sheet.expected else "",
    }


def _official_saved(club: Club, form: Form, today: date) -> tuple[Club, str]:
    event, player = _his(club, form.person, form.key)
    figure, edited = typed_figure(form), form.edited
    if edited & {*SHEET_FIELDS, "forget"}:
        is_fresh = form["forget"] or form["sheet"].strip()
        typed = {name: form[name] for name in SHEET_FIELDS if name in edited or not is_fresh}
        sheet = official_of(typed, today)
        if not is_fresh and (kept := event.sheets.get(player)):
            told = sheet or Official()
            sheet = replace(kept, old=told.old, old_index=told.old_index)
            sheet = replace(sheet, factor=told.factor, expected=told.expected)
        club = set_sheet(club, form.person, form.key, sheet)
        if sheet and sheet.new and is_fresh and "dwz" not in edited:
            figure = replace(figure, dwz=sheet.new, index=sheet.new_index)
            return set_official(club, form.person, form.key, figure, today, False), form.person
    if edited & {"dwz", "elo", "uplifted"}:
        uplifted = UPLIFTED[form["uplifted"]]
        club = set_official(club, form.person, form.key, figure, today, uplifted)
    return club, form.person


KINDS = forms.PERSON_KINDS | {
    "event": Kind(_event_fields, _event_saved, Text("Turnier gespeichert", "event saved")),
    "official": Kind(_official_fields, _official_saved, forms.FIGURE_SAVED),
}
