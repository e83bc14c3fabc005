"""Pair the next round of a Swiss by FIDE's Dutch rules."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace

from pydwz import formats
from pydwz.club.edits.games import untried
from pydwz.club.swiss.next_round import NoPairingError, PairedRound, listed, next_round
from pydwz.club.swiss.prediction import likely_absent
from pydwz.club.swiss.start_ranks import by_rating, likely_ranks, ranked
from pydwz.commands import inputs, one_event
from pydwz.commands.event_file import EventFile
from pydwz.formats.export import printable
from pydwz.model import Tournament
from pydwz.notation.names import name_key
from pydwz.text import refusal


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a tournament file, table or folder; - is stdin")
    add("--rounds", type=int, metavar="N", help="of the whole event (default: the file's)")
    add(
        "--absent",
        action="append",
        default=[],
        metavar="NAME",
        help="leave this player out; may be repeated",
    )
    add(
        "--ranks",
        choices=("listed", "rating"),
        help="the start ranks (default: the order that fits round 1)",
    )
    add("--black-first", action="store_true", help="the top player has Black in round 1")
    add("--rematches", action="store_true", help="allow them if there is no legal pairing")
    add("--json", action="store_true", help="print the round and its pairings as JSON")
    inputs.add_answer_option(parser)


def run(arguments: argparse.Namespace) -> None:
    sources = [source for name in arguments.files for source in inputs.sources(name)]
    answers = inputs.AnswerSheet(dict(arguments.answer))
    found = formats.read(*sources, answers=answers)
    problems = [*found.problems, *(inputs.unasked(k) for k in answers if k not in answers.asked)]
    told = untried(found.tournament)
    if arguments.ranks == "rating":
        ranks = by_rating(told.players)
    elif arguments.ranks or any(isinstance(source, EventFile) for source in sources):
        ranks = list(told.by_id)
    else:
        ranks = likely_ranks(told)
    event = ranked(told, ranks)
    if arguments.rounds is not None:
        event = replace(event, plan=replace(event.plan, rounds=arguments.rounds))
    absent = {_named(event, name) for name in arguments.absent}
    options = {"rematches": arguments.rematches, "top_has_white": not arguments.black_first}
    try:
        paired = next_round(event, absent, **options)
    except NoPairingError as error:
        raise refusal(error.text.de, f"{error} --rematches allows them.") from None
    notes = list(map(str, (*paired.remarks, *problems)))
    if not arguments.ranks and ranks != list(told.by_id):
        notes.append("The start ranks are inferred, and not the file's order: --ranks sets them.")
    if away := {g.white for g in event.games if g.round == paired.round and g.is_absence}:
        names = listed(player.label for player in event.players if player.id in away)
        notes.append(f"The file keeps out of this round: {names}.")
    if missed := listed(event.by_id[i].label for i in likely_absent(event) if i not in absent):
        notes.append(f"Paired, though they missed the last round (see --absent): {missed}.")
    if arguments.json:
        aside = [item.record() for item in found.set_aside]
        document = {"round": paired.round, "pairings": paired.records()}
        print(json.dumps(document | {"problems": notes, "set_aside": aside}))
    else:
        lines = (
            *_table(paired),
            *[""] * bool(notes),
            *notes,
            *one_event.set_aside(found.set_aside),
        )
        print(*map(printable, lines), sep="\n")


def _named(tournament: Tournament, name: str) -> str:
    """By his whole name in any order, by words of it that nobody else has, or by his id."""
    words = set(name_key(name).split())
    keys = {player.id: set(name_key(player.label).split()) for player in tournament.players}
    found = (
        [player.id for player in tournament.players if player.label == name]
        or [id_ for id_, key in keys.items() if words and words == key]
        or [id_ for id_, key in keys.items() if words and words < key]
        or [id_ for id_ in keys if id_ == name]
    )
    if len(found) == 1:
        return found[0]
    if not found:
        raise refusal(f"„{name}“ spielt nicht mit.", f'--absent: "{name}" is not in this event.')
    names = listed(f"{tournament.by_id[id_].label} (id {id_})" for id_ in found)
    raise refusal(f"„{name}“ ist mehrdeutig: {names}.", f'--absent: "{name}" may be {names}.')


def _table(paired: PairedRound) -> Iterator[str]:
    rows = paired.records()
    width = max(len(row["white"]) for row in rows)
    yield f"Round {paired.round}"
    for row in rows:
        yield f"{row['board'] or '':>3}  {row['white']:{width}} – {row['black'] or 'bye'}"
