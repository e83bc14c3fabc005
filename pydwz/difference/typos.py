"""One opponent's rating with a wrong digit, or with two neighbouring digits swapped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from pydwz.difference import plausibility
from pydwz.difference.findings import Cause
from pydwz.difference.inputs import Change, Inputs
from pydwz.dwz.event import lowest_dwz
from pydwz.text import Text

HIGHEST_MEANT = 2900
SHARE_SWAPPED = 0.4


def _meant(typed: int) -> dict[int, float]:
    """What may have been meant, each with the share of typing errors that turn it into `typed`."""
    digits, shares = str(typed), defaultdict[int, float](float)
    for place in range(len(digits)):
        before, digit, after = digits[:place], digits[place], digits[place + 1 :]
        for other in "0123456789":
            shares[int(before + other + after)] += (1 - SHARE_SWAPPED) / (9 * len(digits))
        if after:
            shares[int(before + after[0] + digit + after[1:])] += SHARE_SWAPPED / (len(digits) - 1)
    return shares


def typos(inputs: Inputs, usual: int, rises: bool) -> Iterator[Change]:
    """Each that moves the rating the right way. Those that bring an outlier back weigh most."""
    lowest, games = lowest_dwz(inputs.rules), len(inputs.counted)
    for place, game in enumerate(inputs.games):
        if not (game.counted and (typed := game.rating)) or game.listed:
            continue
        label, as_typed = inputs.label(place), _likelihood(typed - usual)
        for meant, share in _meant(typed).items():
            if typed < meant <= HIGHEST_MEANT if rises else lowest <= meant < typed:
                text = Text(
                    f"Ein Gegner ist vertippt, etwa in {label.de}: {meant} statt {typed}.",
                    f"An opponent is mistyped, such as in {label.en.replace('Game', 'game', 1)}: "
                    f"{meant}, not {typed}.",
                )
                odds = _likelihood(meant - usual) / as_typed
                weight = plausibility.MISTYPED / games * share * odds
                changed = inputs.with_game(place, game._replace(rating=meant))
                yield Change(changed, Cause.OPPONENT, text, place, meant, weight)


def _likelihood(distance: int) -> float:
    return plausibility.density(distance, plausibility.OPPONENT_SPREAD)
