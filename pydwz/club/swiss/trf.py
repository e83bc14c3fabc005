"""An event as FIDE's Tournament Report File (TRF26)."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date

from pydwz.club.edits.games import untried
from pydwz.club.kind import kind_of
from pydwz.club.standings import standings
from pydwz.club.swiss.cards import Cards, Entry, cards_of, first_colour, last_paired
from pydwz.formats.export import printable
from pydwz.model import Plan, Player, Score, System, Tournament
from pydwz.text import refusal

_TYPES = {
    System.SWISS: "FIDE_DUTCH",
    System.ROUND_ROBIN: "CUSTOM_ROUNDROBIN",
    System.CUP: "CUSTOM_KNOCKOUT",
}
_ABSENT = "0000 - Z"
_MOST_PLAYERS = 9999


def trf(tournament: Tournament) -> str:
    """The players' order gives the start ranks. Their DWZ are in national lines.

    A result that is only tried out is none. The file has names, years of birth and ids.
    """
    tournament = untried(tournament)
    cards, plan = cards_of(tournament), tournament.plan
    if len(cards) > _MOST_PLAYERS:
        raise refusal(
            f"Eine TRF-Datei fasst {_MOST_PLAYERS} Spieler.",
            f"A TRF file holds {_MOST_PLAYERS} players.",
        )
    numbers = {id_: number for number, id_ in enumerate(cards, 1)}
    places = {row.player.id: n for n, row in enumerate(standings(tournament).rows, 1)}
    last = last_paired(tournament)
    lines = list(_head(tournament, cards))
    for player in tournament.players:
        card = cards[player.id]
        # Programs leave out of the next round whoever has an entry there.
        has_left = player.id in (*plan.withdrawn, *plan.annulled) and last != plan.rounds
        rounds = range(1, max([last + has_left, *card]) + 1)
        missed = (_ABSENT if r <= last + has_left else "" for r in rounds)
        cells = "".join(
            f"  {_cell(card[r], numbers, r < last) if r in card else otherwise:8}"
            for r, otherwise in enumerate(missed, 1)
        )
        points = sum(_points(entry, plan, r < last) for r, entry in card.items())
        person = _person("001", numbers[player.id], player, player.elo, player.fide_id)
        lines.append(f"{person} {_figure(points)} {places[player.id]:4}{cells}")
    lines += (
        _person("GER", numbers[player.id], player, player.dwz, player.dsb_id).rstrip()
        for player in tournament.players
        if not player.dwz_unknown
    )
    # Round 999 says that the pairings do not depend on it.
    lines += (
        f"299{'':10}{_figure(-points)}  999 {numbers[id_]:4}"
        for id_, points in plan.penalties.items()
        if id_ in numbers
    )
    return "".join(f"{line}\r\n" for line in lines)


def _head(tournament: Tournament, cards: Cards) -> Iterator[str]:
    plan, days = tournament.plan, {g.round: g.date for g in reversed(tournament.games) if g.date}
    dates = (days.get(round_) for round_ in range(1, max(filter(None, days), default=0) + 1))
    system = kind_of(tournament).system
    facts = {
        "012": printable(tournament.name) or "-",
        "042": _day(tournament.start),
        "052": _day(tournament.stated_end),
        "062": len(cards),
        "122": printable(tournament.time_control),
        "132": days and " " * 85 + "".join(f"  {_day(day)[2:]:8}" for day in dates),
        "142": plan.rounds,
        "152": system is System.SWISS and (first_colour(cards) or "").upper(),
        "162": (plan.game_points or plan.bye_points is not None) and _scoring(plan),
        "172": not all(player.dwz_unknown for player in tournament.players) and "GER NIDOF",
        "192": _TYPES[system],
    }
    return (f"{code} {value}" for code, value in facts.items() if value)


def _day(day: date | None) -> str:
    return f"{day:%Y/%m/%d}" if day else ""


def _figure(points: float) -> str:
    return f"{points:4.1f}" if -10 < points < 100 else f"{points:4.0f}"


def _scoring(plan: Plan) -> str:
    scores = zip("WDL", (Score.WIN, Score.DRAW, Score.LOSS), strict=True)
    points = {sign: plan.points_for(score) for sign, score in scores}
    points |= {"A": 0, "P": plan.points_for(Score.WIN, is_bye=True)}
    return " " + "    ".join(sign + _figure(value) for sign, value in points.items())


def _person(code: str, number: int, player: Player, rating: int | None, id_: str) -> str:
    """An id that does not fit its eleven columns is left out, as a part would be another's."""
    id_ = id_ if len(id_) <= 11 and id_.isalnum() and (code != "001" or id_.isdecimal()) else ""
    name, born = printable(player.label), f"{player.born}/00/00" if player.born else ""
    return f"{code} {number:4}      {name:33.33} {rating or '':>4}     {id_:>11} {born:10}"


def _points(entry: Entry, plan: Plan, is_past: bool) -> float:
    """The format counts a postponed game as drawn."""
    score = entry.score or (Score.DRAW if is_past and entry.opponent else Score.FORFEIT_LOSS)
    return plan.points_for(score, is_bye=not entry.opponent)


def _cell(entry: Entry, numbers: dict[str, int], is_past: bool) -> str:
    game, halves = entry.game, entry.score.halves if entry.score else 0
    if not entry.opponent:
        return f"0000 - {'ZHU'[halves]}"
    if entry.score is None:
        sign = "?" if is_past else " "
    elif game.played and entry.score.played:
        sign = "0=1"[halves]
    else:
        sign = ("LDW" if game.contested else "-D+")[halves]
    return f"{numbers[entry.opponent]:4} {'w' if entry.has_white else 'b'} {sign}"
