"""What the scores of matches without boards tell of the teams' strengths."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pydwz.club.matches import Match
from pydwz.forecast.form import FormModel
from pydwz.forecast.line_ups import TeamStrengths
from pydwz.game_model import GAMES

PASSES = 20
# In standard deviations. A score beyond that, such as a forfeit's 8:0, counts as no more.
MOST_SURPRISE = 2.5
_NUDGES = np.array([-5.0, 5.0])[:, None, None]


def with_scores(
    teams: TeamStrengths, matches: Sequence[Match], numbers: Mapping[str, int], model: FormModel
) -> TeamStrengths:
    """Moves each team, within the doubt about it, to where the margins are most likely."""
    scored = [match for match in matches if match.by_score and any(match.points)]
    if not scored:
        return teams
    sides = np.array([(numbers[m.fixture.home], numbers[m.fixture.away]) for m in scored]).T
    points = np.array([match.points for match in scored]).T
    boards, count = points.sum(axis=0), len(numbers)
    shifts, doubts = np.zeros(count), teams.spreads**2
    left = doubts
    for _ in range(PASSES):
        home, away = (teams.boards + shifts[:, None])[sides]
        half = (model.home + _NUDGES) / 2
        _, draw, win = GAMES.chances(home + half, away - half)
        expected = win + draw / 2
        share = expected.mean(axis=2)
        slope = (share[1] - share[0]) / np.ptp(_NUDGES)
        variance = (win + draw / 4 - expected**2).mean(axis=(0, 2)) / boards
        # In rating points: by how much the score surprises, and how much it does by chance.
        noise = variance / slope**2 + 2 * model.line_up_spread**2
        surprise = (points[0] / boards - share.mean(axis=0)) / slope
        most = MOST_SURPRISE * np.sqrt(noise)
        pull = surprise.clip(-most, most) / noise
        pulled = np.bincount(sides[0], pull, count) - np.bincount(sides[1], pull, count)
        known = np.bincount(sides.T.ravel(), 1 / noise.repeat(2), count)
        # Opponents move at the same time, so a full step could overshoot.
        shifts += (doubts * pulled - shifts) / (1 + 1.5 * doubts * known)
        # A score tells less where little is known of the opponents.
        told = np.bincount(sides.ravel(), (1 / (noise + left[sides[::-1]])).ravel(), count)
        left = doubts / (1 + doubts * told)
    return replace(teams, boards=teams.boards + shifts[:, None], spreads=np.sqrt(left))
