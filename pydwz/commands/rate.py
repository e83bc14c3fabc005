"""Evaluate a whole tournament. The files of one event combine; content tells their format."""

from __future__ import annotations

import argparse
import json
import sys
from datetime import date
from pathlib import Path
from typing import Any

from pydwz import dwz, elo, formats
from pydwz.commands import one_event, publishing, xml_report
from pydwz.commands.event_file import EventFile
from pydwz.commands.outputs import writing
from pydwz.formats import export, saved, settle
from pydwz.model import Tournament
from pydwz.text import ENGLISH, Language, refusal


def configure(parser: argparse.ArgumentParser) -> None:
    one_event.configure(parser)
    add = parser.add_argument
    add("--json", action="store_true", help="print the players' records as JSON")
    add("--save", type=Path, metavar="FILE", help="write the tournament as pydwz JSON")
    add("--csv", type=Path, metavar="FILE", help="write the table for German Excel")
    add("--html", type=Path, metavar="FILE", help="write the table for a club's site")
    add("--lang", choices=("de", "en"), default="de", help="of what is written (default: de)")
    xml_report.configure(parser, one_event.day)
    publishing.configure(parser)


def run(arguments: argparse.Namespace) -> None:
    publishing.check(arguments)
    xml_report.check(arguments)
    with writing(arguments, "save", "csv", "html", "xml", "page", inputs=arguments.files) as files:
        printed = _rate(arguments, files)
    print(printed)


def _rate(arguments: argparse.Namespace, files: dict[str, bytes]) -> str:
    sources, found = one_event.read(arguments)
    tournament, today = found.tournament, date.today()
    evaluation = dwz.evaluate(tournament, today=today)
    has_elos = any(player.elo for player in tournament.players)
    elos = elo.evaluate(tournament, today=today) if has_elos else None
    # On one player's card the opponents' other games are missing.
    ids = [found.card] if found.card else list(evaluation.players)
    problems = _problems(found, evaluation, ids)
    unpublished = [name for s in sources if isinstance(s, EventFile) for name in s.unpublished]
    if unpublished and arguments.html:
        raise refusal(
            "--html nennt alle, aber nicht alle dürfen veröffentlicht werden. Nimm --page.",
            "--html names everybody, but some are never to be published. Use --page.",
        )
    if arguments.page:
        from pydwz.ui.publish.page import club_of

        arguments.without = [*arguments.without, *unpublished]
        club, event = club_of(tournament, found.card or None)
        files["page"] = publishing.content(arguments, club, today, event)
    if arguments.xml:
        files["xml"], remarks = xml_report.content(arguments, found, sources)
        problems += remarks
    if arguments.save:
        files["save"] = saved.dumps(tournament).encode(errors="replace")
    if arguments.csv or arguments.html:
        report = export.report(evaluation, Language(arguments.lang), elos, ids)
        if arguments.csv:
            files["csv"] = report.csv()
        if arguments.html:
            files["html"] = report.html().encode(errors="replace")
    if arguments.json:
        document = {
            "name": tournament.name,
            "end": evaluation.end.isoformat(),
            "players": [_record(evaluation.players[id_], elos) for id_ in ids],
            "played": evaluation.played,
            "problems": problems,
            "set_aside": [item.record() for item in found.set_aside],
        }
        return json.dumps(document)
    lines = [export.report(evaluation, ENGLISH, elos, ids).text()]
    lines += [f"- {export.printable(problem)}" for problem in problems]
    lines += map(export.printable, one_event.set_aside(found.set_aside))
    encoding = sys.stdout.encoding or "utf-8"
    return "\n".join(lines).replace("−", "-").encode(encoding, "replace").decode(encoding)


def _record(result: dwz.PlayerResult, elos: elo.EloEvaluation | None) -> dict[str, Any]:
    player = result.player
    record = {"id": player.id, "name": player.name, **result.record(), "special": result.special}
    if elos:
        record["elo"] = elos[player.id].record()
    return record


def _problems(found: formats.Reading, evaluation: dwz.Evaluation, ids: list[str]) -> list[str]:
    tournament = evaluation.tournament
    problems = []
    if unknown := sum(player.dwz_unknown for player in tournament.players):
        ways = ["add the DSB's player list as a further FILE"]
        if column := settle.open_column(tournament):
            ways.insert(0, f'if the column "{column}" holds the DWZ, pass --rating-as dwz')
            ways += ["if it holds the Elo, --rating-as elo"] * (column != "Elo")
        ways.append("if these players have no DWZ, pass --no-dwz")
        problems.append(
            f"The DWZ of {unknown} of {len(tournament.players)} players is not known, so they get "
            f"no new one and games against them are left out. To settle it: {'; '.join(ways)}."
        )
    problems += [f"{problem} Give it with --end." for problem in evaluation.problems]
    problems += _open_end(tournament, date.today())
    problems += map(str, (*found.problems, *settle.cautions(tournament)))
    problems += [f"Doubtful match, not used. {doubt}" for doubt in found.doubts]
    results = [evaluation.players[id_] for id_ in ids]
    for name, what in (("index", "index (11+)"), ("born", "age (adult)")):
        if count := sum(name in result.assumed for result in results if result.games):
            problems.append(
                f"The {what} is assumed for {count} of {len(ids)} players. "
                "The DSB's player list, as a further FILE, has it."
            )
    if tried := sum(game.tried for game in tournament.games):
        problems.append(f"Results that are only tried out: {tried}.")
    if pending := sum(g.result is None and bool(g.white and g.black) for g in tournament.games):
        problems.append(f"Games without a result yet, left out: {pending}.")
    names = {player.id: player.label for player in tournament.players}
    problems += [
        f"Left out as a likely forfeit: {names[game.white]} – {names[game.black]} {game.result}."
        for game in tournament.games
        if game.unplayed and game.white and game.black
    ]
    return problems


def _open_end(tournament: Tournament, today: date) -> list[str]:
    """Where it matters that the last game's day has stood in for the end."""
    end = tournament.end
    if not end or tournament.stated_end or end > today:
        return []
    from pydwz.club.owed import is_running

    matters = end.year != today.year and dwz.rules_for(end) == dwz.rules_for(today)
    text = (
        f"Games are still owed. The ages are those of the last game's day, {end}, while "
        '"pydwz club" and --page count the event as ending today. Give its end with --end.'
    )
    return [text] if matters and is_running(tournament, today) else []
