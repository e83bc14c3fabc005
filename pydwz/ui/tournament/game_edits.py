"""Results, games and rounds, and the schedules of round robins and cups."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pydwz import club as edits
from pydwz.club import Club
from pydwz.model import Game
from pydwz.model.limits import BOARD, BOARDS, ROUND, ROUNDS
from pydwz.notation.values import read_date, read_number
from pydwz.text import Text, refusal
from pydwz.ui.kit.actions import action
from pydwz.ui.tournament.event_edits import differing, with_regulations
from pydwz.ui.tournament.player_edits import PlayerEdits


class GameEdits(PlayerEdits):
    @action
    def score_by(self, scoring: str) -> None:
        self.state.param.update(scoring=scoring, opened="")

    @action
    async def set_result(self, game: str, result: str) -> None:
        await self._change_game(
            game, result, lambda c, e, g: edits.edit_game(c, e, g, result=result)
        )

    @action
    async def try_result(self, game: str, result: str) -> None:
        words = Text(f"{result} ausprobiert", f"{result} tried")
        await self._change_game(game, words, lambda c, e, g: edits.try_result(c, e, g, result))

    @action
    async def clear_tried(self) -> None:
        await self.change(Text("Versuche verworfen", "Tried results dropped"), edits.clear_tried)

    @action
    async def save_game(self, game: str, fields: Mapping[str, Any]) -> None:
        known = self._game(game)
        shown = vars(known) | {"result": None if known.tried else known.result}
        changed = differing(self._read_game(fields), shown)
        if "result" in changed:
            changed["unplayed"] = fields.get("unplayed", False)
        words = Text("geändert", "changed")
        await self._change_game(game, words, lambda c, e, g: edits.edit_game(c, e, g, **changed))
        self.state.param.update(opened="", round=changed.get("round", known.round) or 0)

    @action
    async def swap_colours(self, game: str) -> None:
        await self._change_game(
            game, Text("Farben getauscht", "colours swapped"), edits.swap_colours
        )
        self.state.opened = ""

    @action
    async def remove_game(self, game: str) -> None:
        # A second tap finds the row closed, and cannot reach a like game that took its key.
        if self.state.opened == game:
            await self._change_game(game, Text("gelöscht", "deleted"), edits.remove_game, True)
            self.state.opened = ""

    @action
    async def add_game(self, fields: Mapping[str, Any]) -> None:
        game = Game(**self._read_game(fields))
        if same := self.state.tables.rounds.get(game.round or 0):
            game = replace(game, date=game.date or same.day)
        label = self._about(game, Text("hinzugefügt", "added"))
        await self.change(label, lambda club, event: edits.add_game(club, event, game))
        self.state.round = game.round or 0
        self.page.focus("new-game-white")

    @action
    async def date_round(self, round: int, date: str) -> None:
        day = read_date(date, "date")
        label = Text(f"Datum der Runde {round} geändert", f"Date of round {round} changed")
        await self.change(label, lambda club, event: edits.date_round(club, event, round, day))

    @action
    async def remove_round(self, round: int) -> None:
        label = Text(f"Runde {round} gelöscht", f"Round {round} deleted")
        await self.change(label, lambda c, e: edits.remove_round(c, e, round), to_bin=True)
        self.state.unfolded = frozenset()
        self.show_tab("rounds")

    @action
    async def complete_schedule(self, legs: int) -> None:
        from pydwz.club.schedule import league, round_robin

        schedule = league if self.state.tables.kind.teams else round_robin

        def complete(club: Club, event: str) -> Club:
            club = edits.change_event(club, event, lambda known: schedule(known, legs=legs))
            return with_regulations(club, event, system="round-robin")

        await self.change(Text("Spielplan ergänzt", "Schedule completed"), complete, to_bin=True)
        self.show_tab("rounds")

    @action
    async def pair_cup_round(self) -> None:
        from pydwz.club.cup import next_round

        await self.change_tournament(Text("Nächste Runde gepaart", "Next round paired"), next_round)
        self.show_tab("rounds")

    @action
    async def replay_tie(self, player: str) -> None:
        from pydwz.club.cup import replay

        label = Text("Weitere Partie angesetzt", "Replay added")
        await self.change_tournament(label, lambda tournament: replay(tournament, player))

    @action
    async def decide_tie(self, player: str) -> None:
        from pydwz.club.cup import decide

        name = self._player(player).label
        label = Text(f"{name} kommt weiter", f"{name} goes through")
        await self.change_tournament(label, lambda tournament: decide(tournament, player))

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

    def _game(self, key: str) -> Game:
        from pydwz.ui.tournament.rounds import game_of

        return game_of(self.state.club.event(self.state.event).tournament, key)

    def _about(self, game: Game, what: Text | str) -> Text:
        names = self.state.tables.names
        pair = " – ".join(names[side] for side in (game.white, game.black) if side)
        de, en = (what, what) if isinstance(what, str) else (what.de, what.en)
        return Text(f"{pair}: {de}", f"{pair}: {en}")

    async def _change_game(
        self,
        key: str,
        what: Text | str,
        edit: Callable[[Club, str, Game], Club],
        to_bin: bool = False,
    ) -> None:
        from pydwz.ui.tournament.rounds import game_of

        def change(club: Club, event: str) -> Club:
            return edit(club, event, game_of(club.event(event).tournament, key))

        label = self._about(self._game(key), what)
        await self.change(label, change, to_bin)
        self.page.announce(self.say.text(label))
