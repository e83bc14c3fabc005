"""What the DSB's report still lacks, and what to check in it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from pydwz.formats.dsb.report_fields import (
    IDS,
    Details,
    abandoned,
    dates_of,
    elos_at_end,
    games_are_dated,
    names_of,
    plain,
    reported,
    rounds_of,
    time_control_of,
)
from pydwz.formats.reading import naming
from pydwz.matching.directory import identifiers
from pydwz.model import Game, Player, Tournament
from pydwz.text import InputError, Text

MAX_ROUND = 999
UUID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_KIND = re.compile(r"[ST][RWC](-H)?")


class Finding(NamedTuple):
    """`field` is an attribute of the details or the tournament, or else of the `player` (an id)
    or of the `game` (an index)."""

    field: str
    text: Text
    player: str | None = None
    game: int | None = None


class IncompleteReportError(InputError):
    def __init__(self, findings: list[Finding]) -> None:
        de, en = ([getattr(f.text, language) for f in findings] for language in ("de", "en"))
        super().__init__(
            Text(
                " ".join(["Der Bericht ist unvollständig.", *de]),
                " ".join(["The report is incomplete.", *en]),
            )
        )
        self.findings = findings


def missing(tournament: Tournament, details: Details, today: date | None = None) -> list[Finding]:
    """Everything that keeps the report from being written. No game was played after `today`."""
    start, end = dates_of(tournament)
    needs = (
        ("uuid", UUID.fullmatch(details.uuid), "Die UUID des Turniers", "The event's UUID"),
        ("name", plain(tournament.name), "Der Turniername", "The event's name"),
        ("kind", _KIND.fullmatch(details.kind), "Die Turnierart", "The kind of event"),
        (
            "time_control",
            time_control_of(tournament, details),
            "Die Bedenkzeit",
            "The time control",
        ),
        ("start", start, "Der Tag der ersten Partie", "The day of the first game"),
        ("end", end, "Der Tag der letzten Partie", "The day of the last game"),
        ("location", plain(details.location), "Der Ort", "The location"),
        (
            "games",
            any(g.played for g in tournament.games),
            "Eine gespielte Partie",
            "A played game",
        ),
    )
    found = [
        Finding(field, Text(f"{de} fehlt.", f"{en} is missing."))
        for field, given, de, en in needs
        if not given
    ]
    if start and end and start > end:
        text = Text("Der Beginn liegt nach dem Ende.", "The start is after the end.")
        found.append(Finding("start", text))
    if end and today and end > today:
        text = Text(
            f"Die letzte Partie kann nicht am {end:%d.%m.%Y} gespielt sein: Der Tag kommt erst.",
            f"The last game cannot have been played on {end}: that day is still to come.",
        )
        found.append(Finding("date" if games_are_dated(tournament) else "end", text))
    for player in reported(tournament):
        for field, given, de, en in (
            ("name", all(names_of(player)), "der Name", "name"),
            ("born", player.born, "das Geburtsjahr", "year of birth"),
        ):
            if not given and not player.computer:
                text = Text(f"{player.label}: {de} fehlt.", f"{player.label}: no {en}.")
                found.append(Finding(field, text, player.id))
    names = {player.id: player.label for player in tournament.players}
    unreported = set(abandoned(tournament))
    for index, game in enumerate(tournament.games):
        pair = " – ".join(names[side] for side in (game.white, game.black) if side)
        for field, de, en in () if game in unreported else _faults(game):
            found.append(Finding(field, Text(f"{pair}: {de}.", f"{pair}: {en}."), game=index))
    return found


def _faults(game: Game) -> Iterator[tuple[str, str, str]]:
    if game.tried:
        yield "result", "das Ergebnis ist nur ausprobiert", "the result is only tried out"
    elif game.result is None and game.white and game.black:
        yield "result", "das Ergebnis fehlt", "no result"
    if (game.round or 0) > MAX_ROUND:
        yield "round", f"die Runde liegt über {MAX_ROUND}", f"the round is above {MAX_ROUND}"


def remarks(tournament: Tournament, elos: Mapping[str, int] | None = None) -> list[Finding]:
    """What the report says otherwise than the tournament does, or cannot say."""
    found = [*_omissions(tournament, elos or {}), *_on_dates(tournament), *_doubles(tournament)]

    def add(field: str, de: str, en: str, player: Player | None = None) -> None:
        about = f"{player.label}: " if player else ""
        found.append(Finding(field, Text(about + de, about + en), player.id if player else None))

    for player in reported(tournament):
        surname, forename = names_of(player)
        if "," not in player.name and surname != forename:
            de, en = f"Als Nachname gilt „{surname}“.", f'The surname is taken to be "{surname}".'
            add("name", de, en, player)
        for field, (pattern, what) in IDS.items():
            if (value := getattr(player, field)) and not re.fullmatch(pattern, value):
                de, en = "ist ungültig und entfällt.", "is not valid and is left out."
                add(field, f"{what.de} {de}", f"{what.en} {en}", player)
    games = [game for game in tournament.games if game.result]
    if any(game.round is None for game in games):
        de = "Partien ohne Runde erhalten eine, in der beide frei sind. Die DWZ bleibt gleich."
        add("round", de, "Games without a round get one in which both are free. No DWZ changes.")
    if any(game.colours_unknown and game.played for game in games):
        de = "Wo die Farben nicht bekannt sind, steht der Erstgenannte bei Weiß."
        add("games", de, "Where the colours are not known, the first named stands as White.")
    if any(game.unplayed and "½" in (game.result or "") for game in games):
        de = "Ein kampfloses Remis steht als -:-, damit es nicht gewertet wird."
        add("games", de, "An unplayed draw stands as -:-, so that it is not rated.")
    if tournament.match:
        de = "Der Bericht hat kein Feld für einen Zweikampf. Sag es dem Wertungsreferenten."
        add("match", de, "The report has no field for a match of two. Tell the rating officer.")
    if tournament.pace:
        de = "Das ist ein Schnell- oder Blitzturnier. Prüfe, ob die Bedenkzeit für die DWZ reicht."
        add("pace", de, "This is a rapid or blitz event. Check that it may be rated for the DWZ.")
    return found


def _omissions(tournament: Tournament, elos: Mapping[str, int]) -> Iterator[Finding]:
    players, known = reported(tournament), elos_at_end(tournament, elos)
    ids = {player.id for player in players}
    paired = {side for g in tournament.games if g.white and g.black for side in (g.white, g.black)}
    if games := abandoned(tournament):
        by_id = tournament.by_id
        pairs = [" – ".join(by_id[s].label for s in (g.white, g.black) if s) for g in games]
        shown = "; ".join(pairs[:10]) + " …" * (len(pairs) > 10)
        de, en = "Ohne Ergebnis, daher nicht im Bericht", "No result, so not in the report"
        yield Finding(
            "result", Text(f"{de} ({len(pairs)}): {shown}", f"{en} ({len(pairs)}): {shown}")
        )
    if (last := rounds_of(tournament)) and (planned := tournament.plan.rounds or 0) > last:
        de = f"Geplant sind {planned} Runden, gemeldet werden {last}."
        yield Finding("round", Text(de, f"{planned} rounds are planned, and {last} are reported."))
    for field, people, de, en in (
        (
            "players",
            [p for p in tournament.players if p.id in paired and p.id not in ids],
            "Nie gespielt und ohne Jahrgang oder Namen, daher nicht im Bericht",
            "Never played and without a year of birth or a name, so not in the report",
        ),
        (
            "club_code",
            [p for p in players if not (p.computer or (p.club_code and p.member_no))],
            "Ohne Vereinskennziffer oder Mitgliedsnummer (sie stehen in der DSB-Spielerliste)",
            "Without a club code or member number (the DSB's player list has both)",
        ),
        (
            "elo",
            [p for p in players if p.elo and not p.computer and p.id not in known],
            "Die Elo im Monat der letzten Partie ist unbekannt und entfällt, wie vom DSB verlangt",
            "The Elo in the last game's month is not known, and is left out as the DSB asks",
        ),
    ):
        if people:
            yield Finding(field, naming(Text(de, en), people, most=10 if field == "players" else 3))


def _on_dates(tournament: Tournament) -> Iterator[Finding]:
    start, end = dates_of(tournament)
    for field, day, own, de, en in (
        ("start", start, tournament.start, "ersten", "first"),
        ("end", end, tournament.end, "letzten", "last"),
    ):
        if day and own and day != own:
            text = Text(
                f"Gemeldet wird der Tag der {de} Partie, {day:%d.%m.%Y}, nicht der {own:%d.%m.%Y}.",
                f"The day of the {en} game is reported, {day}, and not {own}.",
            )
            yield Finding(field, text)


def _doubles(tournament: Tournament) -> Iterator[Finding]:
    """The schema wants each person once."""
    bearers = defaultdict(list)
    for player in reported(tournament):
        for key in identifiers(player):
            bearers[key].append(player)
    text = Text("Dieselbe ID, vielleicht eine Person", "The same id, and maybe one person")
    for people in dict.fromkeys(tuple(each) for each in bearers.values() if each[1:]):
        yield Finding("players", naming(text, people))
