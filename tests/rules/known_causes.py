"""Seeded entries that differ from the truth in one known way, and where the guesses rank it."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

from pydwz.calculator import OUTCOMES, Entry, OwnGame, calculate
from pydwz.difference import Official, explain_difference
from pydwz.model import Score

TODAY = date(2027, 1, 4)


def true_entry(chance):
    own = chance.randint(1300, 2100)
    ratings = [max(round(chance.gauss(own, 170)), 1100) for _ in range(chance.randint(4, 9))]
    games = []
    for rating in ratings:
        expected = 1 / (1 + 10 ** ((rating - own) / 400))
        (score,) = chance.choices(OUTCOMES, [0.75 * expected, 0.25, 0.75 * (1 - expected)])
        games.append(OwnGame(rating, score=score))
    end = TODAY - timedelta(chance.randint(5, 170))
    return Entry(own, chance.randint(1, 40), chance.randint(1950, 2016), end, tuple(games))


def first_game(entry, **changes):
    return replace(entry, games=(replace(entry.games[0], **changes), *entry.games[1:]))


def mistyped(rating, chance):
    while True:
        digits, place = list(str(rating)), chance.randrange(4)
        if chance.random() < 0.5:
            digits[place] = str(chance.randrange(10))
        elif place:
            digits[place - 1], digits[place] = digits[place], digits[place - 1]
        if 1100 <= (typed := int("".join(digits))) <= 2900:
            return typed


def disturbed(cause, truth, chance):
    """The truth, and what the user typed."""
    first, rest = truth.games[0], truth.games[1:]
    match cause:
        case "START":
            return truth, replace(truth, dwz=truth.dwz + round(chance.gauss(0, 30)))
        case "OPPONENTS":
            stale = (max(g.dwz + round(chance.gauss(-10, 40)), 1100) for g in truth.games)
            games = (replace(g, dwz=dwz) for g, dwz in zip(truth.games, stale, strict=True))
            return truth, replace(truth, games=tuple(games))
        case "OPPONENT":
            return truth, first_game(truth, dwz=mistyped(first.dwz, chance))
        case "RESULT":
            return truth, first_game(truth, score=chance.choice(OUTCOMES))
        case "NOT_COUNTED":
            return replace(truth, games=rest), truth
        case "GAMES":
            return truth, replace(truth, games=rest)
        case "COUNTED":
            return truth, first_game(truth, dwz=None)
        case "SPECIAL":
            typed = first_game(truth, score=Score.LOSS)
            return first_game(typed, dwz=first.dwz + chance.randint(301, 450)), typed
        case "INDEX":
            return replace(truth, index=chance.randint(1, 10)), replace(truth, index=None)
        case "AGE":
            return replace(truth, born=chance.randint(2002, 2016)), replace(truth, born=None)
        case "UPLIFT":
            return replace(truth, dwz=round(0.64 * truth.dwz + 760), index=truth.index + 1), truth
        case "RULES":
            return replace(truth, end=date(2026, 3, 1)), replace(truth, end=None)


CAUSES = ("START", "OPPONENTS", "OPPONENT", "RESULT", "NOT_COUNTED", "GAMES", "COUNTED")
CAUSES += ("SPECIAL", "INDEX", "AGE", "UPLIFT", "RULES")


def ranks(count, seed=0):
    """For each cause, its place among the guesses in `count` entries: from 1, or 99 if absent."""
    chance, found = random.Random(seed), defaultdict(list)
    for cause in CAUSES:
        while len(found[cause]) < count:
            truth, typed = disturbed(cause, true_entry(chance), chance)
            # Users give the year and index, or leave them out where they make no difference.
            if cause != "INDEX" and truth.index > 10 and chance.random() < 0.5:
                typed = replace(typed, index=None)
            if cause != "AGE" and truth.born < 2000 and chance.random() < 0.5:
                typed = replace(typed, born=None)
            typed = replace(typed, games=tuple(chance.sample(typed.games, len(typed.games))))
            difference = explain_difference(typed, Official(calculate(truth).new), TODAY)
            if difference.points:
                names = [guess.cause.name for guess in difference.guesses]
                found[cause].append(names.index(cause) + 1 if cause in names else 99)
    return found


def share(places, within):
    return sum(place <= within for place in places) / len(places)
