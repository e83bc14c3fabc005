"""Directing a Swiss, and asking for one's next opponent. The markup calls these `swiss.NAME`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from pydwz.club import Club
from pydwz.club.edits import swiss
from pydwz.club.edits.swiss import Attendance
from pydwz.club.swiss.cards import last_paired
from pydwz.club.swiss.next_round import PairedRound
from pydwz.text import InputError, Text, refusal
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.swiss.desk import Desk
from pydwz.ui.swiss.state import Question, SwissState

if TYPE_CHECKING:
    from pydwz.ui.events.player_edits import PlayerEdits


class SwissActions(Actions[SwissState]):
    def __init__(self, events: PlayerEdits) -> None:
        # A tick must not overtake the result that was tapped before it.
        super().__init__(events.page, events.page.kept(SwissState), in_turn_with=events)
        self.events, self._desk = events, Desk(events.state.tables)
        self.page.add_styles("swiss")

    @property
    def desk(self) -> Desk:
        if self._desk.tables is not (tables := self.events.state.tables):
            self._desk = Desk(tables)
        return self._desk

    def values(self) -> dict[str, Any]:
        self.state.turn_to(self.events.state.event)
        return {"swiss": self.desk, "swiss_state": self.state, "Attendance": Attendance}

    @action
    async def pair(self, round: int, confirmed: str = "") -> None:
        """`confirmed` names the answers so far: "postponed", "rematches", "listed", "proposed"."""
        await self.page.require("gacrux")
        answers, today = confirmed.split(), self.events.state.today
        paired: PairedRound | None = None

        def edit(club: Club, event: str) -> Club:
            nonlocal paired
            is_next = round == last_paired(club.event(event).tournament) + 1
            if is_next and "listed" not in answers:
                if (
                    ranks := swiss.proposed_ranks(club, event, today)
                ) and "proposed" not in answers:
                    raise refusal("Welche Startrangliste gilt?", "Which start ranks hold?", "ranks")
                club = swiss.set_start_ranks(club, event, ranks) if ranks else club
            club, paired = swiss.pair_swiss_round(
                club,
                event,
                round,
                postponed="postponed" in answers,
                rematches="rematches" in answers,
                top_has_white=self.state.top_has_white,
            )
            return club

        try:
            await self.events.change(Text(f"Runde {round} gepaart", f"Round {round} paired"), edit)
        except InputError as error:
            if error.field not in ("ranks", "postponed", "rematches"):
                raise InputError(error.text) from None
            return self._ask(Question(error.field, round, error.text, confirmed))
        if paired:
            self.state.remarks = round, paired.remarks
        return self._show_round(round)

    @action
    async def take_back(self, round: int, confirmed: str = "") -> None:
        label = Text(f"Runde {round} zurückgenommen", f"Round {round} taken back")
        edit = partial(swiss.take_back_round, round_=round, results=confirmed == "results")
        try:
            await self.events.change(label, edit, to_bin=bool(confirmed))
        except InputError as error:
            if error.field != "results":
                raise InputError(error.text) from None
            return self._ask(Question(error.field, round, error.text))
        return self._show_round(self.desk.last)

    @action
    async def end_after(self, round: int) -> None:
        label = Text(f"Ende nach Runde {round}", f"Ends after round {round}")
        await self.events.change(label, partial(swiss.end_after_round, round_=round))
        self._close_sheet()
        self.events.show_tab("table")

    @action
    def pair_by_hand(self) -> None:
        self._show_round(self.desk.last)
        self.events.unfold("add-game", True)
        self.page.focus("new-game-white")

    @action
    async def swap(self, round: int, one: str, other: str) -> None:
        if not one or not other or one == other:
            field = "other" if one else "one"
            raise refusal("Wähle zwei verschiedene Spieler.", "Pick two different players.", field)
        second = self.events.about_player(other, "getauscht", "swapped")
        label = self.events.about_player(one, f"und {second.de}", f"and {second.en}")
        edit = partial(swiss.swap_players, round_=round, one=one, other=other)
        await self.events.change(label, edit)
        self.state.remarks = 0, ()
        self._close_sheet()

    @action
    async def tick(self, round: int, player: str, value: bool) -> None:
        await self._attend(round, player, Attendance.HERE if value else Attendance.ABSENT)

    @action
    async def tick_all(self, round: int, here: int) -> None:
        """Byes on request stay."""

        def edit(club: Club, event: str) -> Club:
            states = swiss.attendance(club.event(event).tournament, round)
            ids = [i for i, state in states.items() if state is not Attendance.HALF_POINT_BYE]
            return swiss.set_present(club, event, round, ids if here else ())

        label = (
            Text("Alle sind da", "All are here") if here else Text("Keiner ist da", "None is here")
        )
        await self.events.change(label, edit)

    @action
    async def grant_bye(self, round: int, player: str, value: bool) -> None:
        without = Attendance.HERE if round > self.desk.last else Attendance.ABSENT
        await self._attend(round, player, Attendance.HALF_POINT_BYE if value else without)

    @action
    async def readmit(self, player: str) -> None:
        label = self.events.about_player(player, "spielt wieder mit", "is back in")
        await self.events.change(label, partial(swiss.readmit_entrant, player=player))

    @action
    async def add_member(self, person: str) -> None:
        if not person:
            raise refusal("Wähle jemanden aus.", "Pick somebody.", "person")
        name, today = self.events.state.club.person(person).name, self.events.state.today
        label = Text(f"{name} hinzugefügt", f"{name} added")
        await self.events.change(label, lambda c, e: swiss.add_entrant(c, e, today, person)[0])

    @action
    def open_entrant(self, player: str) -> None:
        self.state.opened = "" if self.state.opened == player else player

    @action
    def draw_colour(self, value: bool) -> None:
        self.state.top_has_white = value

    @action
    async def predict(self, player: str = "") -> None:
        """Without a player: the last one asked for, or the only one whom the user follows."""
        await self.page.require("gacrux")
        tables = self.desk.tables
        mine = [i for i, person in tables.event.people.items() if tables.club.person(person).mine]
        player = player or self.state.player or (mine[0] if len(mine) == 1 else "")
        self.state.param.update(player=player, query="")
        if self.events.state.sheet == "opponent":
            self.page.focus("opponent")
        self.events.open_sheet("opponent")

    @action
    def pick_another(self) -> None:
        self.state.player = ""
        self.page.focus("opponent-search")

    @action
    def search(self, value: str) -> None:
        self.state.query = value

    @action
    def expect(self, player: str, value: bool) -> None:
        """Whether he plays in the predicted round. The event itself does not change."""
        others = self.desk.left_out(self.state.absent) - {player}
        self.state.absent = {self.desk.last + 1: others if value else others | {player}}

    async def _attend(self, round_: int, player: str, state: Attendance) -> None:
        de, en = {
            Attendance.HERE: ("ist da", "is here"),
            Attendance.ABSENT: ("fehlt", "is absent"),
            Attendance.HALF_POINT_BYE: ("setzt mit ½ aus", "has a half-point bye"),
        }[state]
        label = self.events.about_player(player, f"{de} (Runde {round_})", f"{en} (round {round_})")
        edit = partial(swiss.set_attendance, round_=round_, player=player, state=state)
        await self.events.change(label, edit)

    def _ask(self, question: Question) -> None:
        self.state.question = question
        self.events.open_sheet("question")

    def _close_sheet(self) -> None:
        self.state.param.update(question=None, opened="")
        self.events.state.sheet = ""
        self.page.close_sheet()

    def _show_round(self, round_: int) -> None:
        self._close_sheet()
        self.events.show_round(round_)
        self.page.reveal("event-top")
