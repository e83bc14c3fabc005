"""Starting an event by hand, with its schedule, or from the example."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from pydwz.club import Club, Event, add_event, change_event, edit_event
from pydwz.model import BOARDS, Player, Tournament
from pydwz.notation.values import read_date, read_number
from pydwz.text import InputError, Text, refusal
from pydwz.ui.kit.actions import action
from pydwz.ui.tournament.navigation import NEW_EVENT, Navigation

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
        await self.recall_form()
        self.state.creating = True
        self.page.go("view=tournament&new=1")
        self.page.focus("new-name")

    @action
    async def cancel_event(self) -> None:
        await self._keep_form(None)
        self.open_event("")

    @action
    async def choose_system(self, value: str, fields: Mapping[str, Any] | None = None) -> None:
        self.state.system = value
        await self.note_typing({**(fields or {}), "system": value})

    @action
    async def note_typing(self, fields: Mapping[str, Any]) -> None:
        if self.state.creating:
            await self._keep_form(dict(fields))

    async def _keep_form(self, fields: Mapping[str, Any] | None) -> None:
        await (await self.unsent_store()).change(lambda _: {NEW_EVENT: fields})

    @action
    async def create_event(self, fields: Mapping[str, Any]) -> None:
        start, end = (read_date(fields.get(name, ""), name) for name in ("start", "end"))
        day, look_up = end or self.state.today, await self.looking_up()

        def create(club: Club) -> tuple[Club, str]:
            make = _of_teams if fields["system"] in ("league", "matches") else _of_players
            club, event = make(club, fields, day)
            rated = fields.get("rated", True)
            details = {"name": fields.get("name", ""), "start": start, "end": end, "rated": rated}
            return look_up(edit_event(club, event, **details), event), event

        await self._add(create, Text("Turnier angelegt", "Event created"), "rounds")
        await self._keep_form(None)
        self._name_doubtful_ratings(day)

    def _name_doubtful_ratings(self, end: date) -> None:
        from pydwz.ui.tournament.typed import like_years

        event = self.state.shown
        if doubtful := like_years(event.tournament.players if event else (), end):
            read = self.say("Als DWZ gelesen, nicht als Jahrgang", "Read as a DWZ, not as a year")
            self.page.notify(f"{read}: {', '.join(f'{p.name} {p.dwz}' for p in doubtful)}")

    @action
    async def show_example(self) -> None:
        from pydwz import formats

        # Its players are linked to nobody, so they join neither the people nor their chain.
        example = Event("example", formats.read(EXAMPLE).tournament, settings={"example": True})
        label = Text("Beispiel angelegt", "Example created")
        await self._add(lambda club: (club.having(example), example.id), label)

    async def _add(
        self, create: Callable[[Club], tuple[Club, str]], label: Text, tab: str = ""
    ) -> None:
        event = ""

        def edit(club: Club) -> Club:
            nonlocal event
            club, event = create(club)
            return club

        await self.edit(edit, label)
        self.open_event(event, tab)


def _of_players(club: Club, fields: Mapping[str, Any], end: date) -> tuple[Club, str]:
    from random import shuffle

    from pydwz.club.cup import next_round
    from pydwz.club.schedule import round_robin
    from pydwz.ui.tournament.typed import read_entrants

    picked: Sequence[str] = fields.get("people", ())
    entrants: list[tuple[str | None, dict[str, Any]]] = [
        (None, typed) for typed in read_entrants(fields.get("names", ""), end)
    ]
    entrants += [(id_, {"name": club.person(id_).name, "dwz_unknown": True}) for id_ in picked]
    if len(entrants) < 2:
        raise refusal("Nenne mindestens zwei Spieler.", "Name at least two players.", "names")
    _check_once([typed for _, typed in entrants], len(picked))
    if fields.get("by_lot"):
        shuffle(entrants)
    players = tuple(Player(str(n), **typed) for n, (_, typed) in enumerate(entrants, 1))
    people = {str(n): person for n, (person, _) in enumerate(entrants, 1) if person}
    system = fields["system"]
    settings = {"regulations": {"system": system}}
    club, event = add_event(club, Tournament(players), people=people, settings=settings)
    schedules: dict[str, Callable[[Tournament], Tournament]] = {
        "round-robin": lambda tournament: round_robin(tournament, int(fields.get("legs", 1))),
        "cup": next_round,
        "swiss": lambda tournament: tournament,
    }
    try:
        return change_event(club, event, schedules[system]), event
    except InputError as error:
        raise InputError(error.text, "names") from None


def _check_once(entrants: list[dict[str, Any]], picked: int) -> None:
    from pydwz.notation.names import name_key

    typed = {name_key(e["name"]) for e in entrants[: len(entrants) - picked] if not e["born"]}
    for name in (entrant["name"] for entrant in entrants[len(entrants) - picked :]):
        if name_key(name) in typed:
            raise refusal(
                f"{name} ist getippt und auch ausgewählt.",
                f"{name} is both typed and picked.",
                "names",
            )


def _of_teams(club: Club, fields: Mapping[str, Any], end: date) -> tuple[Club, str]:
    from pydwz.club.schedule import league
    from pydwz.ui.tournament.typed import read_teams

    boards = read_number(fields.get("boards", ""), BOARDS, BOARD_COUNT, "boards")
    if not boards:
        raise refusal("Die Brettzahl fehlt.", "The number of boards is missing.", "boards")
    tournament = Tournament(())
    if fields["system"] == "league":
        try:
            tournament = league(tournament, read_teams(fields["teams"]), int(fields.get("legs", 1)))
        except InputError as error:
            raise InputError(error.text, "teams") from None
    settings = {"regulations": {"system": "round-robin", "boards": boards}}
    return add_event(club, replace(tournament, name=fields.get("name", "")), settings=settings)
