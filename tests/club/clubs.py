"""Small clubs for the tests. A draw between equals leaves a rating, so most sums are plain."""

from datetime import date

from pydwz.club import Club, Incoming, Preview, add_event
from pydwz.model import Game, Player, Tournament
from pydwz.notation.link import from_link

TODAY = date(2027, 1, 2)
CROSS = """Nr;Name;DWZ;Jahrgang;1;2;3;4;5;6
1;Adler, Anna;1850-30;1980;*;1;½;1;1;1
2;Brand, Bernd;1700-20;1975;0;*;1;½;1;0
3;Celik, Cem;1650-12;2008;½;0;*;1;0;1
4;Dorn, Dana;1500-8;1990;0;½;0;*;1;½
5;Eich, Emil;1400-5;2012;0;0;1;0;*;1
6;Falk, Fiona;1300-4;2013;0;1;0;½;0;*
"""


def previewed(club, *sources, end=None, **options):
    return Preview(club, Incoming.read(*sources, end=end), TODAY, **options)


def answered(preview, *choices):
    """With one choice for each open question, in their order. There must be no others."""
    for choice in choices:
        question = preview.open_questions[0]
        key = list(question.choices)[choice] if isinstance(choice, int) else choice
        assert key in question.choices, question
        preview = preview.answered(question.key, key)
    assert not preview.open_questions, preview.open_questions[0]
    return preview


def imported(club, *sources, **options):
    return previewed(club, *sources, **options).result


def entered(club, answers=None, **keys):
    """The preview of a calculator's entry."""
    return Preview(club, Incoming.of_entry(from_link(keys)), TODAY, answers or {})


def duel(club, end, result="½:½", against=None, **mia):
    """Mia, an adult, against a nameless opponent; and the event's id."""
    player = Player("1", "Mia", **({"born": 1980, "dwz_unknown": "dwz" not in mia} | mia))
    players = player, Player("2", dwz=against or player.dwz)
    end = date.fromisoformat(end)
    return add_event(club or Club(), Tournament(players, (Game("1", "2", result),), end))


def course(club, name="Mia"):
    (person,) = (person for person in club.people.values() if person.name.startswith(name))
    return club.ratings(TODAY).course(person.id)


def now(club, name="Mia"):
    return course(club, name).now[:2]


def only(club):
    (event,) = club.events.values()
    return event


def table(club, today=TODAY):
    return [(row["name"], row["old"], row["new"], row["index"]) for row in club.records(today)]
