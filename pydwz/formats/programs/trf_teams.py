"""What TRF25 tells of teams apart from the games: byes (240, 320) and forfeited matches (330)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pydwz.model import ROUNDS, Fixture, Game, Tournament
from pydwz.notation import cells
from pydwz.notation.values import shortened
from pydwz.text import refusal

CODES = ("240", "320", "330")
_BYES = {"F": "+:-", "H": "½:-", "Z": None}
_FORFEITS = {"+-": "+:-", "10": "+:-", "-+": "-:+", "01": "-:+", "--": "-:-", "00": "-:-"}


class _Unplayed(NamedTuple):
    """`result` is that of each board. A bye has no `away`."""

    round: int
    home: str
    away: str
    result: str | None


def with_unplayed(event: Tournament, lines: dict[str, list[str]]) -> Tournament:
    """Give each such match its boards, in place of what the players' own lines say of them."""
    sizes = Counter(map(len, event.boards().values()))
    squads = {
        row[8:40].strip(): [str(cells.whole(number)) for number in row[73:].split()]
        for row in lines["310"]
    }
    if not (sizes and squads):
        return event
    size = max(sizes)
    teams = {player.id: player.team for player in event.players}
    alone: dict[tuple[int | None, str], list[Game]] = defaultdict(list)
    for game in event.games:
        if game.white and not (game.black or game.black_team):
            alone[game.round, teams[game.white]].append(game)
    busy = {(f.round, team) for f in event.fixtures for team in (f.home, f.away)}
    replaced: set[Game] = set()
    games, fixtures = [], []
    for round_, home, away, result in _unplayed(lines, size):
        if not result or not busy.isdisjoint(((round_, home), (round_, away))):
            continue
        busy.update((round_, team) for team in (home, away) if team)
        present, absent = (away, home) if result == "-:+" else (home, away)
        own = alone[round_, present]
        replaced.update(own)
        fielded = dict.fromkeys((*(game.white for game in own), *squads[present]))
        board = Game(
            "?",
            None,
            result[::-1] if result == "-:+" else result,
            round_,
            white_team=present,
            black_team=absent,
        )
        games += [replace(board, white=id_) for id_ in fielded if id_ in teams][:size]
        fixtures += [Fixture(home, away, round_)] * bool(away)
    kept = (game for game in event.games if game not in replaced)
    return replace(
        event,
        games=tuple(sorted((*kept, *games), key=lambda game: game.round or 0)),
        fixtures=tuple(sorted((*event.fixtures, *fixtures), key=lambda f: f.round or 0)),
    )


def _unplayed(lines: dict[str, list[str]], size: int) -> Iterator[_Unplayed]:
    names = {cells.whole(row[4:7].strip()): row[8:40].strip() for row in lines["310"]}

    def match(row: str, round_: str, numbers: list[str], result: str | None) -> _Unplayed:
        number, teams = cells.whole(round_), [names.get(cells.whole(n), "") for n in numbers]
        if not (number and number in ROUNDS and teams and all(teams)) or result == "":
            raise refusal(
                f"„{shortened(row)}“ nennt keine bekannte Runde, Mannschaft oder Wertung.",
                f'"{shortened(row)}" names no known round, team or result.',
            )
        return _Unplayed(number, teams[0], "".join(teams[1:]), result)

    for row in lines["330"]:
        yield match(row, row[7:10], [row[11:14], row[15:18]], _FORFEITS.get(row[4:6], ""))
    for row in lines["240"]:
        for team in row[9:].split():
            yield match(row, row[6:9], [team], _BYES.get(row[4:5].upper(), ""))
    # The bye that the pairing gives: its match and board points, then a team for each round.
    for row in lines["320"]:
        points = row[9:13].strip()
        is_draw = points in (f"{size / 2:g}", f"{size / 2:.1f}")
        result = None if cells.whole(points) == 0 else _BYES["H" if is_draw else "F"]
        for round_, at in enumerate(range(14, len(row), 4), 1):
            if cells.whole(team := row[at : at + 3]):
                yield match(row, str(round_), [team], result)
