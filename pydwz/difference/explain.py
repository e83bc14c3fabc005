"""Gives each replaced input its points, and names what remains."""

from __future__ import annotations

from datetime import date

from pydwz import dwz
from pydwz.calculator import Entry, OwnGame, calculate
from pydwz.difference.dated import Period
from pydwz.difference.figures import Replacement
from pydwz.difference.findings import Cause, Difference, Part
from pydwz.difference.guesses import guesses
from pydwz.difference.inputs import Change, Inputs, try_out
from pydwz.difference.official import Official
from pydwz.difference.sheet import trusted
from pydwz.dwz import Basis, Line, PlayerResult, Status
from pydwz.dwz.event import lowest_dwz
from pydwz.dwz.records import whole
from pydwz.elo import EloPlayer
from pydwz.model import Score, Tournament
from pydwz.text import Text, refusal

REST = Text(
    "Das erklären die offiziellen Angaben nicht.", "The official figures do not explain this."
)


def explain_difference(entry: Entry, official: Official, today: date | None = None) -> Difference:
    """For the calculator. `today` stands in for a missing end date."""
    # An event that ends today has no official figure yet, so that date is as good as none.
    end, end_assumed = entry.end or today or date.max, entry.end in (None, today)
    return explain_result(calculate(entry, today), end, official, end_assumed)


def explain_result(
    ours: PlayerResult, end: date, official: Official, end_assumed: bool = False
) -> Difference:
    """For one player of an evaluated event that ended on `end`. Opponents are named.

    With `end_assumed`, it may have ended on any earlier day.
    """
    if ours.player.dwz_unknown or ours.player.computer:
        raise refusal(
            "Ohne bekannte alte DWZ gibt es keine eigene Zahl zum Vergleich.",
            "Without a known old DWZ there is no figure of ours to compare.",
            "dwz",
        )
    official = trusted(official)
    start, replacement = Inputs.of(ours, end), Replacement(ours, end, official)
    changes = replacement.changes(start)
    ratings = _ratings(start, changes)
    if official.new not in (None, ratings[-1]) and official.factor and not official.end:
        # The portal prints K and E in one column, so only the outcome tells the rule set.
        switched = replacement.changes(start, switch_rules=True)
        if (others := _ratings(start, switched))[-1] == official.new:
            changes, ratings = switched, others

    steps = [(c.cause, c.text, new, c.game) for c, new in zip(changes, ratings[1:], strict=True)]
    reached = ratings[-1] if steps else ours.new
    open_ = official.new not in (None, reached)
    if open_:
        steps.append((Cause.UNEXPLAINED, REST, official.new, None))
    parts, last = [], ours.new
    for cause, text, new, game in steps:
        parts.append(Part(cause, text, 0 if new is None or last is None else new - last, new, game))
        last = last if new is None else new
    inputs = changes[-1].inputs if changes else start
    period = Period.of(end, end_assumed, official)
    found = guesses(inputs, official, reached, ours.assumed, period) if open_ else ()
    return Difference(ours.new, official.new or reached, bool(official.new), tuple(parts), found)


def _ratings(start: Inputs, changes: list[Change]) -> list[int | None]:
    return [trial.new for trial in try_out([start, *(change.inputs for change in changes)])]


def entry_of(tournament: Tournament, id_: str, today: date | None = None) -> Entry:
    """One player's games, with each opponent at the whole rating that counted in the event.

    Against a Sonderwertung or among newcomers, the entry can come out a few points off the event;
    `explain_result` does not.
    """
    evaluation = dwz.evaluate(tournament, today)
    result = evaluation.player(id_)
    player, lowest = result.player, lowest_dwz(result.rules)
    games = tuple(_own_game(line, lowest) for line in result.lines if line.game)
    elo = EloPlayer(player.elo, player.born, player.elo_k) if result.from_elo else None
    return Entry(player.dwz, player.index, player.born, evaluation.end, games, player.carried, elo)


def _own_game(line: Line, lowest: int) -> OwnGame:
    if line.rating is None:
        score = line.score
        if line.status is Status.UNPLAYED and score:
            score = Score.FORFEIT_WIN if score is Score.WIN else Score.FORFEIT_LOSS
        known = line.opponent and line.status in (Status.PENDING, Status.FORFEIT, Status.UNPLAYED)
        return OwnGame(line.opponent.dwz if line.opponent and known else None, score=score)
    rating = max(whole(line.rating), 1)
    # A newcomer's running value may lie below the lowest DWZ; as an Elo it counts all the same.
    if line.basis is Basis.ELO or rating < lowest:
        return OwnGame(elo=rating, score=line.score)
    return OwnGame(rating, score=line.score)
