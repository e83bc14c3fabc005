"""Events in a few signs. `AB1:0@2` is a game of round 2, `~3` on day 3, `?` without colours."""

import re
from datetime import date, timedelta

from pydwz.matching.merge import Merge
from pydwz.matching.questions import Choices
from pydwz.model import Game, Player, Tournament

NAMES = dict(
    zip(
        "ABCDEFGH",
        ("Adler", "Brandt", "Celik", "Dorn", "Ebert", "Fuchs", "Gans", "Hase"),
        strict=True,
    )
)
_GAME = re.compile(r"(\w)(\w)([10½+-]:[10½+-])?(?:@(\d+))?(?:~(\d+))?(?:/(\d))?(\?)?")


def day(number):
    return date(2026, 9, 1) + timedelta(int(number)) if number else None


def games(text):
    found = []
    for word in text.split():
        white, black, result, round_, when, leg, unknown = _GAME.fullmatch(word).groups()
        white, black = (side.strip("_") or None for side in (white, black))
        round_, leg = round_ and int(round_), leg and int(leg)
        found.append(
            Game(
                white, black, result, round_, date=day(when), leg=leg, colours_unknown=bool(unknown)
            )
        )
    return tuple(found)


def event(text="", name="", days=(0, 0), more="", **fields):
    """A field that is named by a player's letter holds what is special about him."""
    played = games(text)
    ids = sorted({*more, *(side for game in played for side in (game.white, game.black) if side)})
    players = tuple(Player(**{"id": id_, "name": NAMES[id_]} | fields.pop(id_, {})) for id_ in ids)
    return Tournament(players, played, day(days[1]), name, start=day(days[0]), **fields)


def merged(own, told, base=None, newer=True, owner=None, **answers):
    """The event and the choices. Unless a `base` is given, a source has told all of `own`."""
    choices = Choices(answers)
    merge = Merge(own, base or own, choices, lambda player, taken: f"+{player.id}", newer, owner)
    return merge.of(told).event, choices


def shown(choices):
    """Each difference, with a ! before a conflict and in brackets where it is not taken."""
    marked = ((f"{'!' * each.conflict}{each.text}", each.taken) for each in choices.differences)
    return [text if taken else f"({text})" for text, taken in marked]


def asked(choices):
    return [question.key.partition("-")[0] for question in choices.open]
