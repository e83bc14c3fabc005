"""Seeded seasons whose truth is known, the files that people write of them, and a truthful user.

`python -m tests.matching.seasons 200` prints how often each kind of source is asked about.
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import chain
from typing import NamedTuple

from pydwz.club import Club, Incoming, Preview, doubts, settle
from pydwz.club.schedule import berger
from pydwz.formats import Source
from pydwz.notation.account import topic

TODAY = date(2028, 1, 2)
NAMES = (
    *("Adler, Mia", "Brandt, Tom", "Brandt, Tim", "Celik, Cem", "Dorn, Uwe", "Ebert, Emil"),
    *("Fuchs, Finn", "Meier, Dana", "Nguyen, Lan", "Roth, Ida", "Schmidt, Jan", "Weiß, Zoë"),
)
RATINGS = {name: 1300 + 53 * number for number, name in enumerate(NAMES)}
TITLES = ("Vereinsmeisterschaft 2026", "Vereinspokal", "Herbst-Open", "Stadtmeisterschaft")
RESPELT = {"Meier, Dana": "Mayer, Dana", "Schmidt, Jan": "Schmitt, Jan", "Roth, Ida": "Rot, Ida"}
STRANGERS = ("Zeisig", "Specht", "Kauz", "Lerche")
ROUTES = ("turn", "into", "together")
RESULTS = ("1:0", "½:½", "0:1")


class Played(NamedTuple):
    round: int
    day: date
    white: str
    black: str
    result: str

    @property
    def fact(self):
        return min(
            (self.white, self.black, self.result), (self.black, self.white, self.result[::-1])
        )


class Style(NamedTuple):
    """What a club's files tell besides the games."""

    title: bool
    dates: bool
    rounds: bool


STYLES = [Style(t, d, r) for t in (True, False) for d in (True, False) for r in (True, False)]


@dataclass(frozen=True)
class File:
    """`fault` is what a later file corrects: a result, a spelling or a name."""

    event: int
    title: str
    games: tuple
    style: Style
    is_table: bool = False
    fault: str = ""
    name: str = ""

    @property
    def source(self):
        return Source(self.name, self._table() if self.is_table else self._list())

    def _list(self):
        rows = [("Runde", "Datum", "Weiß", "DWZ", "Schwarz", "DWZ", "Ergebnis")]
        for round_, day, white, black, result in self.games:
            sides = (cell for name in (white, black) for cell in (name, _rating(name)))
            rows.append((round_, f"{day:%d.%m.%Y}", *sides, result))
        shown = (self.style.rounds, self.style.dates, *[True] * 5)
        lines = (";".join(str(c) for c, on in zip(row, shown, strict=True) if on) for row in rows)
        return "\n".join((*[self.title] * self.style.title, *lines))

    def _table(self):
        names = sorted({name for game in self.games for name in (game.white, game.black)})
        points = {(g.white, g.black): g.result[0] for g in self.games}
        points |= {(g.black, g.white): g.result[-1] for g in self.games}
        days = f"{self.games[0].day:%d.%m.%Y} - {self.games[-1].day:%d.%m.%Y}"
        heading = ", ".join([self.title] * self.style.title + [days] * self.style.dates)
        lines = [heading, ";".join(("Nr;Name;DWZ", *map(str, range(1, len(names) + 1))))]
        for number, name in enumerate(names, 1):
            cells = ("*" if other == name else points.get((name, other), "") for other in names)
            lines.append(";".join((str(number), name, str(_rating(name)), *cells)))
        return "\n".join(lines).strip()


def _rating(name):
    return RATINGS.get(name) or RATINGS.get({v: k for k, v in RESPELT.items()}.get(name), 1234)


def season(rng):
    """Events of a dozen people: whole and partial round robins, some double, some side by side."""
    events = []
    for number in range(rng.randint(2, 4)):
        field = rng.sample(NAMES, rng.choice((4, 6, 6, 8)))
        table = berger(len(field), legs=rng.choice((1, 1, 2)) if len(field) == 4 else 1)
        first = date(2026, 7, 1) + timedelta(days=number, weeks=rng.randint(0, 12))
        events.append(
            tuple(
                Played(
                    n, first + timedelta(weeks=n), field[a - 1], field[b - 1], rng.choice(RESULTS)
                )
                for n, pairs in enumerate(table[: rng.choice((3, 5, 7))], 1)
                for a, b in pairs
            )
        )
    return events


def files_of(rng, number, games, style, faults=("result", "spelling", "name")):
    """In the order in which they come. Only a faulty one has to precede the others."""
    whole = File(number, TITLES[number], games, style)
    rounds = range(1, games[-1].round + 1)
    has_table = len({frozenset((g.white, g.black)) for g in games}) == len(games)
    ways = {
        "whole": [whole],
        "rounds": [replace(whole, games=tuple(g for g in games if g.round == n)) for n in rounds],
        "so far": [replace(whole, games=tuple(g for g in games if g.round <= n)) for n in rounds],
        "table": [replace(whole, is_table=has_table)],
    }
    files = [file for way in rng.sample(list(ways), rng.choice((1, 1, 2))) for file in ways[way]]
    files += rng.sample(files, rng.randint(0, 1))
    rng.shuffle(files)
    if fault := rng.choice(("", "", *faults)):
        files.insert(0, _faulty(rng, files[0], fault))
    return [replace(file, name=f"e{number}-{n}.csv") for n, file in enumerate(files)]


def _faulty(rng, file, fault):
    games = list(file.games)
    if fault == "result":
        at = rng.randrange(len(games))
        games[at] = games[at]._replace(result=RESULTS[RESULTS.index(games[at].result) - 1])
    else:
        names = (
            RESPELT if fault == "spelling" else {games[0].white: f"{STRANGERS[file.event]}, Quirin"}
        )
        games = [
            game._replace(
                white=names.get(game.white, game.white), black=names.get(game.black, game.black)
            )
            for game in games
        ]
    return replace(file, games=tuple(games), fault=fault)


def story(seed, style, **options):
    """A season's truth, and its files with the events interleaved."""
    rng = random.Random(seed)
    events = season(rng)
    queues = [files_of(rng, n, games, style, **options) for n, games in enumerate(events)]
    turns = [n for n, queue in enumerate(queues) for _ in queue]
    rng.shuffle(turns)
    return events, [queues[n].pop(0) for n in turns]


def _right(name):
    return {wrong: right for right, wrong in RESPELT.items()}.get(name, name)


def facts(event):
    names = {player.id: _right(player.name) for player in event.players}
    return sorted(
        Played(0, TODAY, names[g.white], names[g.black], g.result).fact
        for g in event.games
        if g.result
    )


def truth(events):
    return sorted(sorted(game.fact for game in games) for games in events)


def record(club):
    return sorted(facts(event.tournament) for event in club.events.values())


def distance(tournaments, events):
    """Results that the nearest true event lacks, and then games too many or too few in all."""
    ours, right = [facts(event) for event in tournaments], truth(events)
    untrue = sum(min(len(set(own) - set(games)) for games in right) for own in ours)
    have, owe = Counter(chain(*ours)), Counter(chain(*right))
    return untrue, (have - owe).total() + (owe - have).total()


class User:
    """He knows the season, and answers what is true. `asked` counts the questions by topic."""

    def __init__(self, events):
        self.events, self.asked, self.ids = events, Counter(), {}

    def settled(self, preview, files):
        while preview.open_questions:
            question = preview.open_questions[0]
            self.asked[topic(question.key)] += 1
            preview = preview.answered(question.key, self.choice(preview, question, files))
        for item in preview.items:
            self.ids[_number(item.read.source)] = item.event
        return preview

    def choice(self, preview, question, files):
        if topic(question.key) == "to":
            (item,) = (item for item in preview.items if item.destination == question)
            choice = self.ids.get(_number(item.read.source), "new")
            assert choice in question.choices, "The right event is not offered."
            return choice
        if topic(question.key) == "file":
            own = f" e{_number(question.text.en)}-"
            return next((key for key, text in question.choices.items() if own in text.en), "new")
        if topic(question.key) == "player":
            return "first"
        if topic(question.key) == "result":
            return "last" if self._begins_with_a_fault(question.text.en, files) else "first"

        def wrongness(choice):
            tried = preview.answered(question.key, choice)
            return distance((e.tournament for e in tried.draft.events.values()), self.events)

        return min(question.choices, key=wrongness)

    def _begins_with_a_fault(self, text, files):
        faulty = (file for file in files if file.fault == "result")
        return any(
            f"{a} – {b} {result}:" in text
            for file in faulty
            for game in set(file.games) - set(self.events[file.event])
            for a, b, result in (game[2:], (game.black, game.white, game.result[::-1]))
        )


def _number(text):
    return int(text[text.index("-") - 1])


def in_turn(events, files, in_their_event=False):
    user, club, answers = User(events), Club(), {}
    for file in files:
        into = user.ids.get(file.event, "") if in_their_event else ""
        preview = Preview(club, Incoming.read(file.source, into=into), TODAY)
        if in_their_event and not into:
            preview = preview.answered("1:to", "new")
        preview = user.settled(preview, [file])
        answers |= {f"{file.name}:{key}": choice for key, choice in preview.answers.items()}
        club = preview.result
    return _without_doubts(club), user.asked, answers


def _without_doubts(club):
    """Those about people can wait, and are answered last."""
    while open_ := doubts(club):
        name = _right(club.people[open_[0].key.split(":")[1]].name)
        same = (
            id_
            for id_ in open_[0].choices
            if id_ in club.people and _right(club.people[id_].name) == name
        )
        club = settle(club, open_[0].key, next(same, "nobody"))
    return club


def together(events, files):
    user, incoming = User(events), Incoming.read(*(file.source for file in files))
    return user.settled(Preview(Club(), incoming, TODAY), files).result, user.asked


def report(seeds):
    for style in STYLES:
        counts, wrong = Counter(), []
        for seed in range(seeds):
            events, files = story(seed, style, faults=("result", "spelling"))
            outcomes = in_turn(events, files), in_turn(events, files, True), together(events, files)
            counts["files"] += len(files)
            for route, (club, asked, *_) in zip(ROUTES, outcomes, strict=True):
                counts[route] += asked.total()
                wrong += [(route, seed)] * (record(club) != truth(events))
        rates = {route: round(counts[route] / counts["files"], 3) for route in ROUTES}
        print(style, counts["files"], "files; questions a file:", rates, "wrong:", wrong)


if __name__ == "__main__":
    report(int(sys.argv[1]))
