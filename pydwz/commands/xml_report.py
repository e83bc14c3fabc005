"""The options of `pydwz rate` that write the DSB's report."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path
from uuid import uuid4

from pydwz.formats import Reading, Source, dsb_report
from pydwz.formats.dsb.earlier_report import EarlierReport, earlier_report
from pydwz.formats.dsb.report_fields import dates_of, games_are_dated
from pydwz.model import System, Tournament
from pydwz.notation.names import name_key
from pydwz.text import Text, refusal

_SHOWN_NAMES = 10
HOW_TO_GIVE = {
    "name": "--name",
    "time_control": "--timecontrol",
    "start": "--start",
    "end": "--end",
    "location": "--location",
}


def configure(parser: argparse.ArgumentParser, day: Callable[[str], date | None]) -> None:
    add = parser.add_argument_group("the DSB's report").add_argument
    add("--xml", type=Path, metavar="FILE", help="write it; a correction keeps the event's UUID")
    add("--timecontrol", metavar="TEXT", help="the time control, in words")
    add("--location", metavar="TEXT", help="the venue, or a league's region")
    add("--name", metavar="TEXT", help="the event's name (default: the file's)")
    add("--start", type=day, metavar="DATE", help="the first game's day, if games have no dates")
    add("--age-class", metavar="TEXT", help="such as U12: the DSB checks the time control by it")
    add("--hybrid", action="store_true", help="played online under supervision")
    add("--system", choices=list(map(str, System)), help="default: what the games suggest")


def check(arguments: argparse.Namespace) -> None:
    for option in ("timecontrol", "location", "name", "start", "system", "age-class", "hybrid"):
        if getattr(arguments, option.replace("-", "_")) and not arguments.xml:
            raise refusal(f"--{option} gilt nur mit --xml.", f"--{option} needs --xml.")


def content(
    arguments: argparse.Namespace, found: Reading, sources: Iterable[Source]
) -> tuple[bytes, list[str]]:
    """The report, and what the user should check in it."""
    # The club's package would add a quarter to the start of every `pydwz rate`.
    from pydwz.club.kind import kind_of

    earlier = next(filter(None, (earlier_report(source.content) for source in sources)), None)
    tournament, undated = found.tournament, found.elos_from_list
    tournament = replace(
        tournament,
        players=tuple(replace(p, elo=None) if p.id in undated else p for p in tournament.players),
        name=arguments.name or tournament.name,
        start=arguments.start or tournament.start or (earlier.start if earlier else None),
    )
    earlier = earlier or _overwritten(arguments.xml, tournament)
    known = earlier.details if earlier else dsb_report.Details(str(uuid4()))
    if earlier:
        name, start = tournament.name or earlier.name, tournament.start or earlier.start
        tournament = replace(tournament, name=name, start=start)
    kind = kind_of(tournament, System(arguments.system) if arguments.system else None)
    code = kind.code if arguments.system else known.kind.removesuffix("-H") or kind.code
    details = replace(
        known,
        kind=code + "-H" * (arguments.hybrid or known.kind.endswith("-H")),
        age_class=arguments.age_class or known.age_class,
        time_control=arguments.timecontrol or known.time_control,
        location=arguments.location or known.location,
    )
    if findings := dsb_report.missing(tournament, details, date.today()):
        raise dsb_report.IncompleteReportError([_with_option(finding) for finding in findings])
    remarks = _abridged(dsb_report.remarks(tournament))
    if undated:
        remarks.append("An Elo from a player list is left out, as the list's month is not known.")
    if not games_are_dated(tournament):
        start, end = dates_of(tournament)
        remarks.append(
            f"The first game is taken to be played on {start} and the last on {end}. "
            "If either was moved, give the actual day with --start or --end."
        )
    if not kind.certain and not known.kind:
        remarks.append(f'The system is taken to be "{kind.system}". --system says otherwise.')
    return dsb_report.write(tournament, details), [f"In the report: {remark}" for remark in remarks]


def _abridged(findings: list[dsb_report.Finding]) -> list[str]:
    """In some programs' files, no name has a comma."""
    rest = [finding for finding in findings if finding.field == "name"][_SHOWN_NAMES:]
    remarks = [str(finding.text) for finding in findings if finding not in rest]
    return remarks + [f"{len(rest)} more names without a comma are split alike."] * bool(rest)


def _overwritten(path: Path, tournament: Tournament) -> EarlierReport | None:
    earlier = earlier_report(Source.of_file(path).content) if path.is_file() else None
    if earlier is None:
        return None
    # Under the UUID of another event, the report would pass for a correction of that one.
    facts = zip((tournament.name, *dates_of(tournament)), earlier[1:4], strict=True)
    same = [ours == theirs for ours, theirs in facts if ours and theirs]
    people = {name_key(player.name) for player in tournament.players}
    strangers = 2 * len(people & earlier.people) < min(len(people), len(earlier.people))
    if strangers or same.count(False) > same.count(True):
        raise refusal(
            f"{path} ist der Bericht eines anderen Turniers.",
            f'{path} is the report of another event, "{earlier.name}" ending {earlier.end}. '
            "Choose another file, or delete that one.",
        )
    return earlier


def _with_option(finding: dsb_report.Finding) -> dsb_report.Finding:
    if finding.player or finding.field not in HOW_TO_GIVE:
        return finding
    english = f"{finding.text.en.removesuffix('.')} ({HOW_TO_GIVE[finding.field]})."
    return finding._replace(text=Text(finding.text.de, english))
