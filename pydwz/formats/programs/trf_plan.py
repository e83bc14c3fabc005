"""What a TRF file states of the event's plan: system, rounds, scoring, tie-breaks and penalties."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydwz.model import Plan, Score, System, TieBreak, Tournament
from pydwz.notation import cells
from pydwz.notation.values import shortened
from pydwz.text import InputError, Text

CODES = ("092", "142", "162", "192", "202", "212", "299", "362", "XXR", "XXS")
SCORES = {
    **dict.fromkeys("1W", Score.WIN),
    **dict.fromkeys("=½DH", Score.DRAW),
    **dict.fromkeys("0L", Score.LOSS),
    **dict.fromkeys("+FU", Score.FORFEIT_WIN),
    **dict.fromkeys("-Z", Score.FORFEIT_LOSS),
    **dict.fromkeys(" *?", None),
}
# By a player's id and a round: whether he had an opponent, and the sign of his result.
Signs = Mapping[tuple[str, int], tuple[bool, str]]

_SYSTEMS = {
    "ROUND.?ROBIN|BERGER": System.ROUND_ROBIN,
    "KNOCK.?OUT": System.CUP,
    "SWISS|DUTCH|DUBOV|BURSTEIN|FIDE_TEAM": System.SWISS,
}
_WORTH = re.compile(r"\b[WT]?([WDLPA]|PAB)[ =]{1,3}(\d{1,2}(?:\.\d+)?)", re.ASCII)
_NUMBER = re.compile(r"[-+]?\d*\.?\d+", re.ASCII)
_OF_PLAYERS: dict[str, str] = {t: t for t in TieBreak if t.exists_for(teams=False)}
# FIDE has several Sonneborn-Berger scores of teams, and ours is its EMGSB.
_OF_TEAMS: dict[str, str] = {t: t for t in TieBreak if not t.traits.only and t != "SB"}
_OF_TEAMS |= {"EDE": "DE", "EMGSB": "SB", "MPVGP": "GP", "GPTS": "GP"}
_SAME_SIGNS = str.maketrans("1=½0", "WDDL")


class PlanReader:
    """What the table cannot follow is left out of `plan`, and named in `problems`."""

    def __init__(self, event: Tournament, lines: dict[str, list[str]], signs: Signs) -> None:
        self._event, self._lines, self._signs = event, lines, signs
        self._has_teams = bool(event.fixtures)
        self.plan = Plan()
        self.problems: list[Text] = []
        self._system()
        self._scoring()
        self._tie_breaks()
        self._penalties()

    def _text(self, *codes: str) -> str:
        return " ".join(row[4:].strip() for code in codes for row in self._lines[code]).upper()

    def _state(self, row: str, **items: Any) -> None:
        try:
            self.plan = replace(self.plan, **items)
        except InputError:
            self._pass_over(row)

    def _pass_over(self, row: str) -> None:
        shown = shortened(" ".join(row.split()))
        de = f"Die Tabelle folgt der Zeile „{shown}“ nicht. Die Wertungszahlen berührt das nicht."
        en = f'The table does not follow the line "{shown}". Ratings are not affected.'
        self.problems.append(Text(de, en))

    def _system(self) -> None:
        for row in (*self._lines["XXR"], *self._lines["142"]):
            self._state(row, rounds=cells.whole(row[4:].strip()) or None)
        words = self._text("192") or self._text("092")
        system = next((s for names, s in _SYSTEMS.items() if re.search(names, words)), None)
        self._state(words, system=system)
        if system is System.ROUND_ROBIN and (legs := re.search(r"DOUBLE|_G(\d+)", words)):
            self._state(f"192 {words}", legs=int(legs[1][:3]) if legs[1] else 2)

    def _scoring(self) -> None:
        self._worth = worth = self._points("XXS", "162")
        row, games = f"162 {self._text('XXS', '162')}", _three(worth, (1, 0.5, 0))
        if self._has_teams and games != (1, 0.5, 0):
            self._pass_over(row)
        elif worth and not self._has_teams:
            self._state(row, game_points=games, bye_points=worth.get("P"))
        if matches := self._points("362"):
            self._state(self._lines["362"][0], match_points=_three(matches, (2, 1, 0)))

    def _points(self, *codes: str) -> dict[str, float]:
        return {sign[0]: float(points) for sign, points in _WORTH.findall(self._text(*codes))}

    @property
    def game_worth(self) -> tuple[float, ...]:
        """Of a loss, a draw and a win, as the file's own totals count them."""
        return _three(self._worth, (1, 0.5, 0))[::-1]

    def _tie_breaks(self) -> None:
        """Up to the first that we lack: to go on after it would order the tied wrongly."""
        if not (codes := (self._text("212") or self._text("202")).replace(",", " ").split()):
            return
        known = _OF_TEAMS if self._has_teams else _OF_PLAYERS
        order: list[TieBreak] = []
        if codes[0] in ("PTS", "MPTS"):
            codes = codes[1:]
        elif self._text("212"):
            self._pass_over(self._lines["212"][0])
            return
        for code in codes:
            if (ours := known.get(code.replace(":MP", "").replace("/", "-"))) is None:
                self.problems.append(_lacking(shortened(code), is_first=not order))
                break
            order.append(TieBreak(ours))
        self.plan = replace(self.plan, tie_breaks=tuple(order) or (None if codes else ()))

    def _penalties(self) -> None:
        """Line 299 gives points outright, or in the place of those that a result usually earns."""
        ids = {cells.whole(player.id): player.id for player in self._event.players}
        if self._has_teams:
            ids = {cells.whole(row[4:7].strip()): row[8:40].strip() for row in self._lines["310"]}
        # What a sign is worth, for an entrant and in a round. "" and 0 stand for all.
        worth = {(sign, "", 0): self._worth["A"] for sign in "-Z" if "A" in self._worth}
        worth |= {(sign, "", 0): self.plan.points_for(Score.WIN) for sign in "F+W"}
        for row in self._lines["299"]:
            sign, round_ = row[4:5].strip().upper(), cells.whole(row[19:22].strip()) or 0
            named = [ids.get(cells.whole(n), "") for n in row[23:].split() if n.strip("0")]
            figures = [cell.strip() or "0" for cell in (row[7:11], row[13:17])]
            is_known = all(named) and (SCORES.get(sign) if sign else named)
            is_aligned = not (row[5:7] + row[11:13] + row[17:19]).strip()
            if not (is_known and is_aligned and all(map(_NUMBER.fullmatch, figures))):
                self._pass_over(row)
                continue
            match, game = map(float, figures)
            if sign and not self._has_teams:
                worth |= {(sign, id_, round_): game for id_ in named or [""]}
            elif sign and not (named and round_):
                self._pass_over(row)
            else:
                for id_ in named:
                    earned = self._earned(id_, round_, sign) if sign else (0, 0)
                    self._take_off(row, id_, earned[0] - match, earned[1] - game)
        if not self._has_teams:
            for id_, points in self._overpaid(worth).items():
                self._take_off(f"162, 299: {id_}", id_, 0, points)

    def _earned(self, team: str, round_: int, sign: str) -> tuple[float, float]:
        halves = sum(
            score.halves
            for game in self._event.games
            if game.round == round_
            for side, score in zip((game.white_team, game.black_team), game.scores, strict=True)
            if score and side == team
        )
        outcome = 2 - (SCORES[sign] or Score.LOSS).halves
        return (self.plan.match_points or (2, 1, 0))[outcome], halves / 2

    def _overpaid(self, worth: Mapping[tuple[str, str, int], float]) -> dict[str, float]:
        """By how much the plan's scoring gives each player more than the file does."""
        over: dict[str, float] = defaultdict(float)
        for (id_, round_), (has_opponent, sign) in self._signs.items():
            if score := SCORES[sign]:
                ours = self.plan.points_for(score, not has_opponent)
                ours *= has_opponent or score.halves > 0
                kind = sign.translate(_SAME_SIGNS)
                keys = ((kind, who, when) for who in (id_, "") for when in (round_, 0))
                over[id_] += ours - next((worth[key] for key in keys if key in worth), ours)
        return {id_: points for id_, points in over.items() if points and id_ in self._event.by_id}

    def _take_off(self, row: str, id_: str, match: float, game: float) -> None:
        taken = {"penalties": game}
        if self._has_teams:
            taken = {"penalties": match, "board_penalties": game}
        old = vars(self.plan)
        self._state(row, **{n: {**old[n], id_: old[n].get(id_, 0) + taken[n]} for n in taken})


def _lacking(code: str, is_first: bool) -> Text:
    de, en = "Ab ihr werden Plätze geteilt.", "From there on, places are shared."
    if is_first:
        de, en = "Die üblichen sind angenommen.", "The usual ones are assumed."
    return Text(
        f"Die Feinwertung {code} kennt pydwz nicht. {de}", f"pydwz lacks the tie-break {code}. {en}"
    )


def _three(stated: Mapping[str, float], usual: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(stated.get(sign, points) for sign, points in zip("WDL", usual, strict=True))
