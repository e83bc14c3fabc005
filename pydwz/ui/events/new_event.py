"""Starting an event by hand, with its schedule, or from the example."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from os import urandom
from random import shuffle
from typing import Any

from pydwz import formats
from pydwz.club import Club, Event, add_event, change_event, edit_event
from pydwz.club.edits.membership import with_typed_event
from pydwz.model import BOARDS, Plan, Player, System, Tournament
from pydwz.model.plan import COUNTS
from pydwz.notation.names import name_key
from pydwz.notation.values import read_date, read_number
from pydwz.text import InputError, Text, refusal
from pydwz.ui.events.navigation import NEW_EVENT, Navigation
from pydwz.ui.kit.actions import action

EXAMPLE = """Beispiel-Open
Nr.;Teilnehmer;DWZ;Jahrgang;1;2;3;4;5;6
1;König, Karla;2105-64;1979;8w1;7s1;6w0;5s1;4w½;3s
2;Turm, Timo;1968-41;1991;7w1;6s½;5w1;4s½;3w1;8s1
3;Dame, Dora;1874-23;2004;6w0;5s1;4w1;8s1;2s0;1w
4;Läufer, Lars;1790-88;1958;5w1;8w1;3s0;2w½;1s½;7w1
5;Springer, Sina;1655;;4s0;3w0;2s0;1w0;8s+;6w0
6;Bauer, Ben;1420-4;2014;3s1;2w½;1s1;7w1;7s½;5s1
7;Rochade, Rita;;2012;2s0;1w0;8w1;6s0;6w½;4s0
8;Patt, Paul;1310-12;1966;1s0;4s0;7s0;3w0;5w-;2w0
"""
BOARD_COUNT = Text("Die Brettzahl", "The number of boards")


class NewEvent(Navigation):
    @action
    async def start_event(self) -> None:
        await self.open_form()
        self.page.go("view=tournament&new=1")
        self.page.focus("new-name")

    @action
    async def cancel_event(self) -> None:
        await self._keep_form(None)
        self.open_event("")

    @action
    async def note_typing(self, system: str, fields: Mapping[str, Any]) -> None:
        if self.state.form is not None:
            picked = fields.get("people", ())
            self.state.form = {**self.state.form, "system": system, "people": picked}
            await self._keep_form(dict(fields))

    @action
    async def pick_group(self, fields: Mapping[str, Any], group: str = "") -> None:
        """Ticks its people, or all members. If they are all ticked, it unticks them."""
        people, picked = self.state.club.people.values(), {*fields.get("people", ())}
        ids = {p.id for p in people if (group in p.groups if group else p.is_member)}
        self.state.form = {
            **fields,
            "people": sorted(picked - ids if ids <= picked else picked | ids),
        }
        await self._keep_form(self.state.form)

    async def _keep_form(self, fields: Mapping[str, Any] | None) -> None:
        await (await self.unsent_store()).change(lambda _: {NEW_EVENT: fields})

    @action
    async def create_event(self, fields: Mapping[str, Any]) -> None:
        from pydwz.ui.events.typed import like_years

        days = {name: read_date(fields.get(name, ""), name) for name in ("start", "end")}
        end, look_up, event = days["end"] or self.state.today, await self.looking_up(), ""

        def create(club: Club) -> Club:
            nonlocal event
            club, event = _with_event(club, fields, end)
            name, rated = fields.get("name", ""), fields.get("rated", True)
            club = look_up(edit_event(club, event, name=name, rated=rated, **days), event)
            return with_typed_event(_seeded(club, event, fields, self.state.today), event)

        title = fields.get("name", "").strip()
        label = Text(f"{title or 'Turnier'} angelegt", f"{title or 'Event'} created")
        await self.edit(create, label)
        self.open_event(event, "rounds")
        await self._keep_form(None)
        shown = self.state.shown
        if shown and (doubtful := like_years(shown.tournament.players, end)):
            read = self.say("Als DWZ gelesen, nicht als Jahrgang", "Read as a DWZ, not as a year")
            self.page.notify(f"{read}: {', '.join(f'{p.name} {p.dwz}' for p in doubtful)}")

    @action
    async def show_example(self) -> None:
        # Its players are linked to nobody, so they join neither the people nor their chain.
        told = replace(formats.read(EXAMPLE).tournament, plan=Plan(System.SWISS, rounds=6))
        event = Event("example", told, settings={"example": True})
        label = Text("Beispiel angelegt", "Example created")
        await self.edit(lambda club: club.having(event), label)
        self.open_event(event.id)


def _with_event(club: Club, fields: Mapping[str, Any], end: date) -> tuple[Club, str]:
    from pydwz.club.cup import next_round
    from pydwz.club.schedule import league, round_robin
    from pydwz.ui.events.typed import read_teams

    system, legs = fields["system"], int(fields.get("legs", 1))
    if system in ("league", "team-cup", "matches"):
        if not (boards := read_number(fields.get("boards", ""), BOARDS, BOARD_COUNT, "boards")):
            raise refusal("Die Brettzahl fehlt.", "The number of boards is missing.", "boards")
        entrants, plan = (
            [],
            Plan(System.CUP if system == "team-cup" else System.ROUND_ROBIN, boards=boards),
        )
    else:
        entrants, plan = _entrants(club, fields, end), Plan(system)
    if system in ("league", "round-robin"):
        plan = replace(plan, legs=legs)
    if system == "swiss":
        rounds = read_number(fields.get("rounds", ""), *COUNTS["rounds"], "rounds")
        plan = replace(plan, rounds=rounds)
    players = tuple(Player(str(n), **typed) for n, (_, typed) in enumerate(entrants, 1))
    people = {str(n): person for n, (person, _) in enumerate(entrants, 1) if person}
    tournament = Tournament(players, plan=plan)
    try:
        if system == "league":
            tournament = league(tournament, read_teams(fields["teams"]), legs)
        elif system == "round-robin":
            tournament = round_robin(tournament, legs)
        elif system == "team-cup":
            teams = list(read_teams(fields["teams"]))
            if fields.get("by_lot"):
                shuffle(teams)
            tournament = next_round(tournament, teams)
    except InputError as error:
        raise InputError(error.text, "teams" if plan.boards else "names") from None
    return add_event(club, tournament, mark=urandom(8), people=people)


def _seeded(club: Club, event: str, fields: Mapping[str, Any], today: date) -> Club:
    """A typed list is a cup's seeding, but ticks have no order: then the ratings decide."""
    from pydwz.club.cup import next_round

    is_cup = fields["system"] == "cup"
    has_no_order = fields.get("people") and not fields.get("by_lot")
    if fields["system"] == "swiss" or (is_cup and has_no_order):
        from pydwz.club.edits.swiss import rank_by_rating

        club = rank_by_rating(club, event, today)
    return change_event(club, event, next_round) if is_cup else club


def _entrants(club: Club, fields: Mapping[str, Any], end: date) -> list[tuple[str, dict[str, Any]]]:
    """In the order of their numbers: the id of a picked person, and the player's fields."""
    from pydwz.ui.events.typed import read_entrants

    entrants = [
        ("", typed)
        for typed in read_entrants(fields.get("names", ""), end, lone=fields.get("lone", ""))
    ]
    typed_names = {name_key(typed["name"]) for _, typed in entrants if not typed["born"]}
    for id_ in fields.get("people", ()):
        if name_key(name := club.person(id_).name) in typed_names:
            raise refusal(
                f"{name} ist getippt und auch ausgewählt.",
                f"{name} is both typed and picked.",
                "names",
            )
        entrants.append((id_, {"name": name, "dwz_unknown": True}))
    if len(entrants) < 2:
        raise refusal("Nenne mindestens zwei Spieler.", "Name at least two players.", "names")
    if fields.get("by_lot"):
        shuffle(entrants)
    return entrants
