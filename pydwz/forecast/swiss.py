"""The rounds of a Swiss that are not paired yet: who still comes, whom he meets, who wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pydwz.club.owed import Owed
from pydwz.club.tie_breaks import Encounter, Slots
from pydwz.dwz.arrays import Bools, Floats, Ints
from pydwz.forecast.draws import GameDraws, copies, luck
from pydwz.forecast.form import SwissModel
from pydwz.forecast.places import Season
from pydwz.forecast.swiss_pairing import pair
from pydwz.formats.reading import check_count, naming
from pydwz.model import Plan, Player, System
from pydwz.text import Text

MAX_UNPAIRED = 50
# The model's chance of a return counts like so many absences in the event itself.
_PRIOR = 4
# One number tells a player's round: his opponent, then his half points, and these marks.
_HALVES, _BLACK, _BYE = 1 << 10, 1 << 12, 1 << 13
GONE = Text(
    "Zuletzt nicht angetreten, deshalb als wahrscheinlich ausgestiegen angenommen",
    "Did not play the latest round, and so taken to have probably left",
)


def rounds_to_pair(due: Owed) -> range:
    """If the plan says how many rounds there are. One that most are still missing from counts."""
    event = due.tournament
    if due.kind.system is not System.SWISS or not event.plan.rounds:
        return range(0)
    games = Counter(side for pairing in due.listed for side in pairing[:2])
    last = due.last_round
    if not all(pairing.round for pairing in due.listed):
        last = max(last, max(games.values()) // due.kind.legs)
    else:
        boards = Counter(pairing.round for pairing in due.listed)
        last -= 2 * boards[last] < boards[last - 1] and last <= event.plan.rounds
    rounds = range(last + 1, event.plan.rounds + 1)
    legs = due.kind.legs
    check_count(
        len(rounds) * legs, MAX_UNPAIRED, "Runden für eine Prognose", "rounds for a forecast"
    )
    return rounds


class Round(NamedTuple):
    """Its games in all runs: the cells of runs × players, and White's half points."""

    white: Ints
    black: Ints
    halves: Ints


class LaterRounds:
    """The season's entrants are in the order of their seeding.

    Whoever has an entry for one of these rounds, such as a bye on request, is not paired in it.
    """

    def __init__(self, season: Season, plan: Plan, model: SwissModel) -> None:
        self._season, schedules = season, season.schedules
        self._rounds, self._legs = schedules.unpaired, schedules.legs
        everybody = list(schedules.encounters.values())
        numbers = {id_: number for number, id_ in enumerate(schedules.encounters)}
        self._met = np.zeros((len(numbers), len(numbers)), np.bool_)
        for number, own in enumerate(everybody):
            self._met[number, [numbers[e.opponent] for e in own if e.opponent and e.played]] = True
        self._begun = {e.round for own in everybody for e in own if e.opponent}
        self._lean = np.array(list(map(_lean, everybody)), np.int8)
        self._had_bye = np.array([any(map(_is_free_point, own)) for own in everybody])
        self._worth = season.worth[::-1]
        self._bye = round(2 * schedules.bye)

        self._free = np.array(
            [[all(e.round != round_ for e in own) for own in everybody] for round_ in self._rounds]
        )
        settled = season.settled
        self._points = [
            (settled.points * (settled.turn < round_)).sum(axis=0, dtype=settled.points.dtype)
            for round_ in self._rounds
        ]
        withdrawn = np.array([id_ in plan.withdrawn for id_ in numbers])
        self._back = ~withdrawn * self._chances_of_coming(model)
        self._doubtful = (~withdrawn & (self._back < 0.5)).nonzero()[0].tolist()
        leader = self._points[0].max()
        leaving = np.where(2 * self._points[0][:, 0] < leader, *model.leaving)
        staying = self._back * (1 - leaving) ** np.arange(1, len(self._rounds) + 1)[:, None]
        self._staying = (staying * self._free * (1 << 15)).astype(np.uint16)
        most = max(self._worth[-1], self._bye) * self._legs
        self.most_points: Ints = most * (self._free & ~withdrawn).sum(axis=0)

    def _chances_of_coming(self, model: SwissModel) -> Floats:
        """By the latest round. A bye that earns points is no sign of leaving."""
        schedules, first = self._season.schedules, self._rounds[0]
        chances = np.ones(len(schedules.encounters))
        # In a club's event that takes months, people miss a round and come back.
        returns = [came for turns in schedules.turns for came in _returns(turns, first)]
        after_absence = (sum(returns) + _PRIOR * model.after_absence) / (len(returns) + _PRIOR)
        for number, turns in enumerate(schedules.turns):
            last = max((turn for turn, _ in turns if turn < first), default=None)
            latest = [e for turn, e in turns if turn == last or turn >= first]
            if latest and not any(e.played or e.halves for e in latest):
                was_paired = any(e.opponent for e in latest)
                chances[number] = model.after_forfeit if was_paired else after_absence
        return chances

    def remarks(self, players: Sequence[Player]) -> list[Text]:
        count, gone = len(self._rounds), [players[number] for number in self._doubtful]
        paired = Text(
            f"Noch nicht gepaarte Runden: {count}. Jeder Lauf paart sie näherungsweise nach dem "
            "Schweizer System.",
            f"Rounds yet to be paired: {count}. Each run pairs them roughly as a Swiss does.",
        )
        remarks = [paired, naming(GONE, gone)] if gone else [paired]
        if begun := [round_ for round_ in self._rounds if round_ in self._begun]:
            remarks.append(
                Text(
                    f"Runde {begun[0]} ist nur zum Teil eingetragen. Die Übrigen paart jeder Lauf.",
                    f"Round {begun[0]} is entered only in part. Each run pairs the others.",
                )
            )
        return remarks

    def play(
        self, random: np.random.Generator, games: GameDraws, strengths: Ints, earned: Ints
    ) -> tuple[Slots, list[Round]]:
        """`strengths`, and the half points `earned` in the open games, are players × runs."""
        size, runs = strengths.shape
        own = copies(np.arange(size, dtype=np.int16), runs).ravel()
        entries = copies(own, len(self._rounds) * self._legs)
        strengths, earned = strengths.T.ravel(), np.ascontiguousarray(earned.T)
        lean, had_bye = copies(self._lean, runs).ravel(), copies(self._had_bye, runs)
        fate, rounds = luck(random, runs, size) >> 1, list[Round]()
        opponents: list[Ints] = []

        def have_met(starts: Ints, players: Ints, others: Ints) -> Bools:
            met, cells = self._met.take(players * np.int32(size) + others), starts + players
            for earlier in opponents:
                met |= earlier.take(cells, mode="clip") == others
            return met

        for round_, settled, staying in zip(self._rounds, self._points, self._staying, strict=True):
            boards, starts, byes = pair(earned + settled[:, 0], fate < staying, had_bye, have_met)
            had_bye.flat[byes] = True
            players = _by_colour(boards, lean.take(boards + starts, mode="clip"), round_)
            for entry in entries[len(rounds) :][: self._legs]:
                white, black = players[0] + starts, players[1] + starts
                halves = games.play(random, strengths.take(white), strengths.take(black))
                rounds.append(Round(white, black, halves))
                won = halves * np.int16(_HALVES)
                entry[white], entry[black] = (
                    players[1] + won,
                    players[0] + _BLACK + 2 * _HALVES - won,
                )
                entry[byes] += _BYE
                opponent = entry & (_HALVES - 1)
                played, is_black = opponent != own, (entry & _BLACK) > 0
                earned += self._earned(entry, played).reshape(runs, size)
                lean = _leaning(lean, played.view(np.int8) - 2 * is_black.view(np.int8))
                players = players[::-1]
            opponents.append(opponent)

        came = np.ascontiguousarray(fate.T) < self._staying.repeat(self._legs, axis=0)[..., None]
        by_player = np.ascontiguousarray(entries.reshape(-1, runs, size).transpose(0, 2, 1))
        return self._slots(by_player, came), rounds

    def _earned(self, entries: Ints, played: Bools) -> Ints:
        loss, draw, win, bye = map(self._season.schedules.integer, (*self._worth, self._bye))
        halves = entries & (3 * _HALVES)
        points = (halves > 0) * (draw - loss) + (halves > _HALVES) * (win - draw)
        points += (entries >= _BYE) * bye
        return np.asarray(points + played * loss if loss else points)

    def _slots(self, entries: Ints, came: Bools) -> Slots:
        listed = self._free.repeat(self._legs, axis=0)[..., None]
        turn = np.repeat(self._rounds, self._legs).astype(np.int16)[:, None, None]
        opponent = entries & (_HALVES - 1)
        played = opponent != np.arange(opponent.shape[1], dtype=np.int16)[:, None]
        points = self._earned(entries, played)
        berlin = np.zeros(listed.shape, points.dtype)
        marks = listed, listed, played, listed & ~came, (entries & _BLACK) > 0
        return Slots(opponent, turn, points, points, berlin, *marks)


def _returns(turns: list[tuple[int, Encounter]], before: int) -> list[bool]:
    """For each time that a player began to miss rounds, before the latest: whether he came back."""
    ordered = sorted((turn, bool(e.opponent or e.halves)) for turn, e in turns if turn < before)
    came = [is_there for _, is_there in ordered]
    return [any(came[n:]) for n in range(1, len(came) - 1) if came[n - 1] and not came[n]]


def _is_free_point(encounter: Encounter) -> bool:
    return encounter.halves == 2 and not encounter.played


def _leaning(lean: Ints, colour: Ints) -> Ints:
    """How much a player is due Black: twice his surplus of Whites, and 1 if he had White last."""
    surplus = (lean >> 1) + colour
    had_white = (colour > 0) | ((colour == 0) & (lean & 1 > 0))
    return np.asarray(2 * surplus + had_white.view(np.int8))


def _lean(encounters: list[Encounter]) -> int:
    """See `_leaning`."""
    played = sorted((e for e in encounters if e.played), key=lambda e: e.round or 0)
    colours = [-1 if e.black else 1 for e in played if e.black is not None]
    return 2 * max(min(sum(colours), 2), -2) + (colours[-1:] == [1])


def _by_colour(boards: Ints, lean: Ints, round_: int) -> tuple[Ints, Ints]:
    """White goes to him who is more due it. Of two alike, the higher ranked gets his due."""
    first, second = lean
    is_due_black = first > 0
    if round_ == 1:
        is_due_black[1::2] = True
    turned = (first > second) | ((first == second) & is_due_black)
    shift = (boards[1] - boards[0]) * turned
    return boards[0] + shift, boards[1] - shift
