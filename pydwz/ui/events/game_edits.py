"""Results, games and rounds, and the schedules of round robins and cups."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pydwz import club as edits
from pydwz.club import Club
from pydwz.club.edits.plan import edit_plan
from pydwz.club.edits.round_slots import giving_way
from pydwz.model import Game
from pydwz.model.limits import BOARD, BOARDS, ROUND, ROUNDS
from pydwz.notation.values import read_date, read_number
from pydwz.text import Text, refusal
from pydwz.ui.events.navigation import differing
from pydwz.ui.events.player_edits import PlayerEdits
from pydwz.ui.events.rounds import game_of
from pydwz.ui.kit.actions import action


class GameEdits(PlayerEdits):
    @action
    async def set_result(self, game: str, result: str) -> None:
        """`result` has White's score first. An empty one opens the game again."""
        state = self.state
        if state.tables.event.running(state.today):
            state.scored |= {game}
        known = game_of(state.tables.tournament, game)
        if (known.result or "") != result or known.tried or known.unplayed:
            words = self._as_read(known, result)
            edit = partial(edits.edit_game, result=result or None)
            await self._change_game(game, words or "wieder offen", words or "open again", edit)
        if state.opened == game:
            state.opened = ""

    @action
    async def try_result(self, game: str, result: str) -> None:
        words = self._as_read(game_of(self.state.tables.tournament, game), result)
        edit = partial(edits.try_result, result=result)
        await self._change_game(game, f"{words} ausprobiert", f"{words} tried", edit)

    @action
    async def clear_tried(self) -> None:
        await self.change(Text("Versuche verworfen", "Tried results dropped"), edits.clear_tried)

    @action
    async def save_game(self, game: str, fields: Mapping[str, Any]) -> None:
        known, typed = game_of(self.state.tables.tournament, game), self._read_game(fields)
        changed = differing(typed, vars(known) | {"result": None if known.tried else known.result})
        if "result" in changed:
            changed["unplayed"] = typed["unplayed"]
        is_moved = known.is_open and [*changed] == ["date"]
        said = Text("verlegt", "moved") if is_moved else Text("geändert", "changed")
        said, ended = self._replacing(said, replace(known, **changed), known)
        await self._change_game(game, said.de, said.en, partial(edits.edit_game, **changed), ended)
        self.state.opened = ""
        if "round" in changed:
            self.show_round(typed["round"] or 0)

    @action
    async def swap_colours(self, game: str) -> None:
        await self._change_game(game, "Farben getauscht", "colours swapped", edits.swap_colours)
        self.state.opened = ""

    @action
    async def remove_game(self, game: str) -> None:
        # A second tap finds the row closed, and cannot reach a like game that took its key.
        if self.state.opened == game:
            await self._change_game(game, "gelöscht", "deleted", edits.remove_game, to_bin=True)
            self.state.opened = ""

    @action
    async def add_game(self, fields: Mapping[str, Any]) -> None:
        game = Game(**self._read_game(fields))
        if same := self.state.tables.rounds.get(game.round or 0):
            game = replace(game, date=game.date or same.day)
        label, ended = self._replacing(self._about(game, "hinzugefügt", "added"), game)
        await self.change(label, partial(edits.add_game, game=game), to_bin=ended)
        self.state.round = game.round or 0
        self.page.focus("new-game-white")

    @action
    async def date_round(self, round: int, date: str, was: str | None = None) -> None:
        """`was` is the date of the pairings that move, and empty for those without one."""
        day, moved = read_date(date, "date"), [] if was is None else [read_date(was, "date")]
        label = Text(f"Datum der Runde {round} geändert", f"Date of round {round} changed")
        await self.change(label, partial(edits.date_round, round_=round, day=day, moved=moved))

    @action
    async def remove_round(self, round: int) -> None:
        label = Text(f"Runde {round} gelöscht", f"Round {round} deleted")
        await self.change(label, partial(edits.remove_round, round_=round), to_bin=True)
        self.state.unfolded = frozenset()
        self.show_current_round()

    @action
    async def complete_schedule(self, legs: int) -> None:
        from pydwz.club.owed import with_all_listed
        from pydwz.club.schedule import league, round_robin

        pair = partial(league if self.state.tables.kind.teams else round_robin, legs=legs)

        def complete(club: Club, event: str) -> Club:
            club = edit_plan(club, event, system="round-robin", legs=legs)
            # An imported event has an organiser, whose rounds we cannot know.
            is_ours = club.event(event).source is None
            return edits.change_event(club, event, pair if is_ours else with_all_listed)

        await self.change(Text("Spielplan ergänzt", "Schedule completed"), complete, to_bin=True)
        self.show_current_round()

    @action
    async def pair_cup_round(self) -> None:
        from pydwz.club.cup import next_round

        await self.change_tournament(Text("Nächste Runde gepaart", "Next round paired"), next_round)
        self.show_current_round()

    @action
    async def replay_tie(self, player: str) -> None:
        from pydwz.club.cup import replay

        has_teams = self.state.tables.kind.teams
        de = "Weiterer Kampf angesetzt" if has_teams else "Weitere Partie angesetzt"
        await self.change_tournament(Text(de, "Replay added"), partial(replay, player=player))
        self._show_further_match()

    @action
    async def decide_tie(self, player: str) -> None:
        from pydwz.club.cup import decide

        name = self.state.tables.side_name(player)
        label = Text(f"{name} kommt weiter", f"{name} goes through")
        await self.change_tournament(label, partial(decide, winner=player))
        self._show_further_match()

    def _show_further_match(self) -> None:
        """Unlike a player's further game, it has the next round's number."""
        if self.state.tables.kind.teams:
            self.show_round(max(self.state.tables.rounds))

    def _read_game(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        white, black = (self.player_named(fields[side], side) for side in ("white", "black"))
        if white == black:
            raise refusal(
                "Wähle zwei verschiedene Spieler.", "Pick two different players.", "black"
            )
        return {
            "white": white,
            "black": black,
            "result": fields.get("result") or None,
            "round": read_number(fields.get("round", ""), ROUNDS, ROUND, "round"),
            "board": read_number(fields.get("board", ""), BOARDS, BOARD, "board"),
            "date": read_date(fields.get("date", ""), "date"),
            "unplayed": fields.get("unplayed", False),
        }

    def _replacing(self, label: Text, new: Game, old: Game | None = None) -> tuple[Text, bool]:
        """The label with the pairings and byes that give way, and whether there are any."""
        tables = self.state.tables
        if old and {old.white, old.black} == {new.white, new.black}:
            return label, False
        ended = giving_way(tables.event, [g for g in tables.tournament.games if g is not old], new)
        if not ended:
            return label, False
        pairs = [[tables.names[id_] for id_ in (g.white, g.black) if id_] for g in ended]
        de, en = (
            "; ".join(" – ".join([*pair, bye][:2]) for pair in pairs)
            for bye in ("spielfrei", "bye")
        )
        return Text(f"{label.de}, statt {de}", f"{label.en}, in place of {en}"), True

    def _as_read(self, game: Game, result: str) -> str:
        return (result[::-1] if self.state.tables.is_turned(game) else result).replace("-", "−")

    def _about(self, game: Game, de: str, en: str) -> Text:
        """Short enough for the band, and in the order of the game's row."""
        tables = self.state.tables
        sides = (game.black, game.white) if tables.is_turned(game) else (game.white, game.black)
        pair = " – ".join(tables.short_name(id_) for id_ in sides if id_)
        return Text(f"{pair} {de}", f"{pair} {en}")

    async def _change_game(
        self, key: str, de: str, en: str, edit: Callable[..., Club], to_bin: bool = False
    ) -> None:
        """`edit` takes the club, the event's id and the game as it is stored now."""
        label = self._about(game_of(self.state.tables.tournament, key), de, en)
        await self.change(
            label, lambda c, e: edit(c, e, game_of(c.event(e).tournament, key)), to_bin
        )
        self.page.announce(self.say.text(label))
