"""Writes the report that is uploaded to the DSB (DSB_DWZ_TournamentReport 2.5)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from xml.etree import ElementTree

from pydwz.formats.dsb.report_fields import (
    Details,
    dates_of,
    elos_at_end,
    names_of,
    plain,
    reported,
    rounds_of,
    time_control_of,
    valid_id,
)
from pydwz.formats.dsb.report_findings import Finding, IncompleteReportError, missing, remarks
from pydwz.model import Game, Tournament

__all__ = ["Details", "Finding", "IncompleteReportError", "missing", "remarks", "write"]

NAMESPACE = "http://www.schachbund.de/XMLSchema"


def write(tournament: Tournament, details: Details, elos: Mapping[str, int] | None = None) -> bytes:
    """The same input gives the same bytes. Raises `IncompleteReportError` with all that lacks.

    `elos` are the players' Elo in the month of the last game, by id.
    """
    if findings := missing(tournament, details):
        raise IncompleteReportError(findings)
    players = reported(tournament)
    numbers = {player.id: number for number, player in enumerate(players, 1)}
    games = _with_rounds(tournament, numbers)
    start, end = dates_of(tournament)
    final_elos = elos_at_end(tournament, elos or {})
    root = ElementTree.Element("DSB_DWZ_TournamentReport", xmlns=NAMESPACE, version="2.5")
    _add(
        root,
        "tournament",
        tournamentUUID=details.uuid,
        label=tournament.name,
        tournamentType=details.kind,
        timecontrol=time_control_of(tournament, details),
        rounds=max(rounds_of(tournament), *(game.round or 1 for game in games)),
        startDate=start,
        endDate=end,
        location=details.location,
        url=details.url,
        notes=details.notes,
        ageClass=details.age_class,
    )
    people = ElementTree.SubElement(root, "players")
    for player in players:
        surname, forename = names_of(player)
        _add(
            people,
            "player",
            tournamentPlayerNumber=numbers[player.id],
            dsbId=player.dsb_id,
            surname=surname,
            forename=forename,
            # The schema wants a year even of a computer.
            dobYear=player.born or (end and end.year),
            vkz=valid_id(player, "club_code"),
            numberClubMember=valid_id(player, "member_no"),
            club=player.club,
            fideId=valid_id(player, "fide_id"),
            fideRating=final_elos.get(player.id),
        )
    computers = {player.id for player in players if player.computer}
    pairings = ElementTree.SubElement(root, "games")
    for game in games:
        sides: dict[str, object] = {}
        for colour, side in (("White", game.white), ("Black", game.black)):
            tag = f"tournamentPlayerNumber{colour}" if side else f"none{colour}Player"
            sides[tag] = numbers[side] if side else "true"
        white, black = ("-", "-") if computers & {game.white, game.black} else _points(game)
        # Outside the days of play, a forfeit's or a bye's date is only the one that was scheduled.
        is_actual = start and end and game.date and start <= game.date <= end
        when = {"round": game.round, "date": game.date if is_actual else None}
        _add(pairings, "game", **when, **sides, pointWhite=white, pointBlack=black)
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"


def _add(parent: ElementTree.Element, tag: str, **fields: object) -> None:
    element = ElementTree.SubElement(parent, tag)
    for name, value in fields.items():
        if text := plain(str(value or "")):
            ElementTree.SubElement(element, name).text = text


def _points(game: Game) -> list[str]:
    signs = (game.result or "").split(":")
    if game.unplayed:
        return ["+" if sign in "1+" else "-" for sign in signs]
    return [sign.replace("½", "0.5") for sign in signs]


def _with_rounds(tournament: Tournament, numbers: dict[str, int]) -> list[Game]:
    """The games to report. One without a round gets the first in which both players are free."""
    games = [
        game
        for game in tournament.games
        if game.result and all(side in numbers for side in (game.white, game.black) if side)
    ]
    busy: defaultdict[str | None, set[int | None]] = defaultdict(set)
    for game in games:
        busy[game.white].add(game.round)
        busy[game.black].add(game.round)
    circle = len(numbers) - 1 + len(numbers) % 2

    def berger_order(game: Game) -> tuple[int, int]:
        # Taken in this order, a full round robin needs no more rounds than it had.
        low, high = sorted(numbers.get(side or "", circle + 1) for side in (game.white, game.black))
        return game.leg or 0, (low + (low if high > circle else high) - 2) % circle

    numbered = [game for game in games if game.round]
    for game in sorted((game for game in games if not game.round), key=berger_order):
        own = [busy[side] for side in (game.white, game.black) if side]
        round_ = next(n for n in count(1) if all(n not in rounds for rounds in own))
        for rounds in own:
            rounds.add(round_)
        numbered.append(replace(game, round=round_))
    return sorted(numbered, key=lambda game: game.round or 0)
