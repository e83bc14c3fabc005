"""How plausible a guess is: how often its cause occurs, times the share of such cases that would
give exactly the official figure. The frequencies are estimates, and serve only to sort.
"""

from __future__ import annotations

from math import exp, sqrt

from pydwz.difference.findings import Cause
from pydwz.difference.inputs import Change, Inputs
from pydwz.dwz.coefficient import HIGHEST_INDEX, YOUTH_UP_TO

# Among events whose official figure is another, the share in which …
OTHER_START = 0.2  # another event came in between
OPPONENTS_MOVED = 0.2
MISTYPED = 0.1
OTHER_RESULT = NOT_COUNTED = FURTHER_GAME = SPECIAL = 0.06
CARRIED_GAME = 0.3  # a first DWZ rests on a game that was not entered
NEWCOMER_COUNTS = 0.4  # an opponent who was entered as unrated got a first DWZ
LEFT_OUT_COUNTS = 0.1  # a game that was entered as forfeited or pending was played
OTHER_RULES = UPLIFT = 0.2  # where the end date allows it
# … what we assumed for want of an entry is wrong, and in which the user's own word is.
ASSUMED_WRONG, STATED_WRONG = 0.4, 0.01

# The mean distance, in rating points, of …
START_SPREAD = 25  # the official old DWZ from the one that was entered
OPPONENT_SPREAD = 150  # an opponent from the player
ONE_OPPONENT_MOVES = 40  # an opponent's official rating from the one that was entered
SPECIAL_SPREAD = 80  # a performance from the least that earns a Sonderwertung


def density(distance: float, spread: float) -> float:
    """The share of cases at this very distance, where `spread` is the mean one to either side."""
    return exp(-abs(distance) / spread) / (2 * spread)


def shift_spread(games: int) -> float:
    return ONE_OPPONENT_MOVES / sqrt(games or 1)


def of_single_game(change: Change, inputs: Inputs) -> float:
    games = len(inputs.counted)
    if change.cause is Cause.COUNTED:
        is_pending = inputs.games[change.game or 0].halves is None
        return LEFT_OUT_COUNTS / (3 if is_pending else 1)
    return NOT_COUNTED / games if change.cause is Cause.NOT_COUNTED else OTHER_RESULT / (2 * games)


def of_index(assumed: tuple[str, ...]) -> float:
    """Of each one other than ours."""
    return (ASSUMED_WRONG if "index" in assumed else STATED_WRONG) / (HIGHEST_INDEX - 1)


def of_age(age: int, assumed: tuple[str, ...]) -> float:
    """Of each group other than ours. Of the young, most are youths and few are juniors."""
    share = 0.8 if age == YOUTH_UP_TO else 0.2
    return share * (ASSUMED_WRONG if "born" in assumed else STATED_WRONG)
