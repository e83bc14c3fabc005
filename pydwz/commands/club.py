"""Rate a club's events in the order of their ends, each from the results before it."""

from __future__ import annotations

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import reduce
from pathlib import Path

from pydwz.club import Club, Incoming, Preview, doubts, dumps, settle
from pydwz.club.edits.membership import our_people
from pydwz.club.importing.last_day import with_listed_ends
from pydwz.club.importing.player_list import DatedPlayerList, as_list, days_of, with_listing
from pydwz.club.importing.preview import AS_LIST, concluded
from pydwz.club.importing.saved_copy import CONFLICTS
from pydwz.club.importing.scale import with_open_scales
from pydwz.club.ratings.export import people_report
from pydwz.commands import members, publishing
from pydwz.commands.inputs import AnswerSheet, unasked
from pydwz.commands.outputs import writing
from pydwz.formats import Source
from pydwz.formats.export import printable
from pydwz.formats.files import saved_kind
from pydwz.formats.player_list import PlayerList
from pydwz.matching.questions import Choices
from pydwz.notation.account import topic
from pydwz.notation.values import read_date
from pydwz.text import ENGLISH, InputError, Language, refusal

_MOST_ASKED = 20


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "events",
        nargs="+",
        type=Path,
        metavar="EVENT",
        help="a file, a folder with the files of one event, a saved club or a saved season",
    )
    add("--players", action="append", default=[], type=Path, metavar="LIST", help="a player list")
    add(
        "--list-date",
        metavar="DATE",
        help="the day of a list without dates (default: its title's, or today)",
    )
    add("--answer", action="append", default=[], metavar="KEY=CHOICE", help="answer a question")
    add("--save", type=Path, metavar="FILE", help="write the club, or update the one given")
    add("--csv", type=Path, metavar="FILE", help="write the people for German Excel")
    add("--lang", choices=("de", "en"), default="de", help="of what is written (default: de)")
    add("--json", action="store_true", help="print people and events as JSON")
    add("--guests", action="store_true", help="list guests too in --csv and --page")
    publishing.configure(parser)


def run(arguments: argparse.Namespace) -> None:
    publishing.check(arguments)
    today, given = date.today(), (*arguments.events, *arguments.players)
    with writing(
        arguments, "save", "csv", "page", inputs=given, club="save", updating=arguments.events
    ) as files:
        club, problems = _read(arguments, today)
        lines = _lines(arguments, club, problems, today)
        if arguments.page:
            files["page"] = publishing.content(arguments, club, today, guests=arguments.guests)
        if arguments.save:
            files["save"] = dumps(club).encode(errors="replace")
        if arguments.csv:
            listed = None if arguments.guests else our_people(club)
            files["csv"] = people_report(club, today, Language(arguments.lang), listed).csv()
    print("\n".join(lines))


def _read(arguments: argparse.Namespace, today: date) -> tuple[Club, list[str]]:
    answers = _answers(arguments.answer)
    list_day = read_date(arguments.list_date or "", "list-date")
    inputs = [(path, Source.of_path(path)) for path in arguments.events]
    # The saved club is what the files update, wherever it is named.
    inputs.sort(key=lambda given: not saved_kind(given[1][0].content))

    general = AnswerSheet(answers)
    player_lists = [_listing(path, list_day, general) for path in arguments.players]
    club, problems, lists = Club(), [], []
    joined, asked = club, set[str]()
    names = Counter(path.name for path in set(arguments.events))
    for path, sources in inputs:
        # A key is one word for the shell.
        prefix = re.sub(r"[^\w./+-]", "_", path.name if names[path.name] == 1 else str(path)) + ":"
        spellings = prefix, f"{path.name}:"
        given = {
            k.removeprefix(s): text
            for s in spellings
            for k, text in answers.items()
            if k.startswith(s)
        }
        own = AnswerSheet({**club.answers, **answers, **given})
        incoming = Incoming.read(*sources, answers=own, together=path.is_dir())
        if incoming.lists:
            lists.append(_dated(incoming.lists, list_day, incoming, own))
        preview = Preview(
            club, replace(incoming, lists=[]), today, own, list_day=list_day, more_to_come=True
        )
        # A list takes long to search, so only a doubt makes it complete the people this early.
        if player_lists and _has_doubtful_players(preview):
            preview = replace(preview, club=reduce(with_listing, player_lists, club))
        if preview.open_questions:
            raise _refusal(preview, prefix)
        lists += [preview.listing] if preview.listing else []
        problems += _remarks(preview, prefix)
        asked |= {start + key for key in own.asked for start in ("", *spellings)}
        club = preview.result
        joined = club if incoming.copies else joined
    club = concluded(Club(), joined, club, overall := Choices(general), today)
    _check_answered(overall)
    for listing in (*lists, *player_lists):
        club = with_listing(club, listing, choices=(choices := Choices(general)))
        _check_answered(choices)
        problems += map(str, choices.notes)
    club = with_listed_ends(joined, club, overall, today)
    _check_answered(overall)
    club = members.answered(with_open_scales(club, scales := Choices(general), today), general)
    problems += [f"Still open: {question}" for question in scales.open]
    for key, choice in answers.items():
        club = settle(club, key, choice)
        # A doubt about a person is gone once it is answered.
        if key not in asked | general.asked and not key.startswith(("who:", "listed:")):
            problems.append(str(unasked(key)))
    for doubt in doubts(club):
        problems.append(f"Taken as no: {doubt}")
    problems += members.remarks(club)

    if not club.people and any(map(len, lists)):
        problems.append(
            "The table is empty: a player list only gives figures to the people of events. "
            "Name an event or a saved club too."
        )
    return club, problems


def _has_doubtful_players(preview: Preview) -> bool:
    club = preview.draft
    ids = {item.event for item in preview.items}
    events = (event for id_, event in club.events.items() if id_ in ids)
    return any(club.people[id_].maybe for event in events for id_ in event.player_of)


def _lines(
    arguments: argparse.Namespace, club: Club, problems: list[str], today: date
) -> list[str]:
    ratings = club.ratings(today)
    people = [course.record() for course in ratings.courses()]
    events = [event.record() for event in ratings.events.values()]
    if arguments.json:
        return [json.dumps({"people": people, "events": events, "problems": problems})]
    for event in events:
        problems += [f"{event['name'] or event['end']}: {text}" for text in event["problems"]]
    # That an event has no end stands above, and not once more with all its players.
    endless = (e.evaluation for e in ratings.events.values() if e.event.rated and e.ends_today)
    said = tuple(problem.en for each in endless if each for problem in each.problems)
    concerned = defaultdict(list)
    for person in people:
        for text in person["problems"]:
            if not text.endswith(said):
                concerned[text].append(person["name"])
    problems += [f"{text} ({'; '.join(names)})" for text, names in concerned.items()]
    return [people_report(club, today, ENGLISH).text(), *(f"- {printable(p)}" for p in problems)]


def _refusal(preview: Preview, prefix: str) -> InputError:
    """With all that is open, as far as it does not hang on an earlier answer."""
    asked = preview.sorting.open[:1] or preview.open_questions
    for_all = (q for item in preview.items for q in item.questions if topic(q.key) == CONFLICTS)
    shown = [replace(q, key=prefix + q.key) for q in (*asked[:_MOST_ASKED], *for_all)]
    words = f"{prefix} {' '.join(map(str, shown))}"
    words += f' The key "{topic(asked[0].key)}" alone answers for all files.'
    return refusal(words, words)


def _answers(words: list[str]) -> dict[str, str]:
    if not all("=" in word for word in words):
        raise refusal("--answer braucht KEY=CHOICE.", "--answer takes KEY=CHOICE.")
    return {key: choice for key, _, choice in (word.rpartition("=") for word in words)}


def _listing(path: Path, day: date | None, answers: AnswerSheet) -> DatedPlayerList:
    incoming = Incoming.read(*Source.of_path(path), answers=answers)
    tables = (each for each in incoming.readings if not each.tournament.games)
    lists = (*incoming.lists, *map(as_list, tables))
    if not lists:
        raise refusal(f"{path}: Das ist keine Spielerliste.", f"{path}: This is no player list.")
    return _dated(lists, day, incoming, answers)


def _dated(
    lists: Sequence[PlayerList], day: date | None, incoming: Incoming, answers: AnswerSheet
) -> DatedPlayerList:
    days, choices = days_of(lists, day, date.today()), Choices(answers)
    listing = DatedPlayerList.asking(lists, days, incoming.clubs, choices)
    _check_answered(choices)
    return listing


def _check_answered(choices: Choices) -> None:
    for question in choices.open:
        raise question.refusal()


def _remarks(preview: Preview, prefix: str) -> list[str]:
    """Nothing is merged or held back in silence."""
    remarks = list(map(str, preview.incoming.problems))
    for item in preview.items:
        read = item.read.problems if item.read and item.destination else ()
        remarks += [str(note) for note in item.notes if note not in read or not item.event]
        where = item.destination
        if where and where.chosen in preview.club.events:
            counts = Counter(d.change.value.en.lower() for d in item.differences if d.taken)
            what = ", ".join(f"{name}: {count}" for name, count in counts.items()) or "nothing new"
            remarks.append(
                f"Taken as an update of {where.choices[where.chosen]} ({what}). "
                f"If it is another event: --answer {prefix}{where.key}=new."
            )
        elif where and where.chosen == AS_LIST and not where.answered:
            remarks.append(
                "No games, so taken as a player list. "
                f"If it is an event's start list: --answer {prefix}{where.key}=new."
            )
        for question in item.questions:
            is_plain = question.key.endswith((":members", ":person")) or question.chosen == "yes"
            if not (question.answered or is_plain):
                others = (key for key in question.choices if key != question.chosen)
                ways = " or ".join(f"--answer {prefix}{question.key}={key}" for key in others)
                chosen = question.choices[question.chosen]
                remarks.append(f"{question.text} Taken as: {chosen}. Otherwise: {ways}.")
        for difference in item.differences:
            if not difference.taken:
                way = f"--answer {prefix}{difference.key}=take"
                remarks.append(f"Not taken: {difference.text}. To take it: {way}.")
            elif difference.change.name == "REPLACED":
                remarks.append(f"Replaced by the whole event: {difference.text}.")
    return [f"{prefix} {remark}" for remark in remarks]
