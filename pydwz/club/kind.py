"""What kind of event a tournament is, as its plan states or its games suggest."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pydwz.club import knockout
from pydwz.club.knockout import Meeting, Tie
from pydwz.club.matches import matches
from pydwz.club.schedule import Pairing, berger_order
from pydwz.model import System, Tournament

# Nobody plays a round robin with more, unless every pairing says so.
LARGEST_LIKELY_ROUND_ROBIN = 24
# The score gap of opponents, as a share of that of any two, below which pairings follow the table.
SWISS_GAP = 0.6


@dataclass(frozen=True)
class EventKind:
    """`legs` is how often a pair meets. It is not `certain` if the games allow another system."""

    system: System
    legs: int = 1
    teams: bool = False
    certain: bool = True

    @property
    def code(self) -> str:
        """The DSB's name for it, such as SR or TW."""
        letters = {System.ROUND_ROBIN: "R", System.SWISS: "W", System.CUP: "C"}
        return ("T" if self.teams else "S") + letters[self.system]


def kind_of(tournament: Tournament, system: System | None = None) -> EventKind:
    """`system`, and then the event's plan, go before what the games suggest."""
    plan, found = tournament.plan, matches(tournament)
    # A team event is one before it has its first match.
    teams = bool(found or (plan.boards and not tournament.games))
    if teams:
        entrants, meetings = [team.name for team in tournament.teams()], knockout.of_matches(found)
    else:
        entrants, meetings = [p.id for p in tournament.players], knockout.of_games(tournament.games)
    pairs = Counter((a, b) if a < b else (b, a) for a, b, *_ in meetings)
    system, certain = system or plan.system, True
    one_leg = len(entrants) - 1 + len(entrants) % 2
    if system is None:
        has_byes = any(g.result and not (g.white and g.black) for g in tournament.games)
        system, certain = _system(entrants, meetings, pairs, teams, has_byes)
        if system is not System.CUP and plan.rounds and plan.rounds < len(entrants) - 1:
            system, certain = System.SWISS, True
    counts = Counter(pairs.values())
    if system is System.ROUND_ROBIN:
        # One play-off makes no second leg; a whole round of return games does.
        legs = max((n for n in counts if counts[n] >= min(2, len(pairs))), default=1)
        legs = plan.legs or max(legs, (plan.rounds or 0) // one_leg if one_leg > 0 else 0)
    else:
        legs = min(counts, default=1)
    return EventKind(system, legs, teams, certain)


def _system(
    entrants: Sequence[str],
    meetings: Sequence[Meeting],
    pairs: Counter[tuple[str, str]],
    teams: bool,
    has_byes: bool,
) -> tuple[System, bool]:
    active = len({side for pair in pairs for side in pair})
    small = len(entrants) <= LARGEST_LIKELY_ROUND_ROBIN
    if pairs and len(pairs) == active * (active - 1) // 2:
        return System.ROUND_ROBIN, active > 2 or len(entrants) == 2
    rounds = {meeting.round for meeting in meetings}
    if None in rounds or not rounds:
        # A Swiss gives nearly everybody the same number of games, far fewer than opponents.
        games = sorted(Counter(side for pair in pairs for side in pair).values())
        level = bool(games) and games[-1] - games[len(games) // 4] <= 1
        swiss = not small or (level and not teams and 5 <= games[-1] <= 0.6 * active)
        return System.SWISS if swiss else System.ROUND_ROBIN, False
    if ties := _as_knockout(meetings):
        if _winners_meet(ties):
            return System.CUP, True
        if not teams and _has_bracket(ties):
            return System.CUP, False
    if len(rounds) >= active - 1 and small:
        return System.ROUND_ROBIN, True
    if not small:
        return System.SWISS, True
    pairings = [Pairing(*meeting[:3]) for meeting in meetings]
    numbered = berger_order(entrants, pairings)
    if numbered == list(entrants):
        return System.ROUND_ROBIN, len(rounds) > 2
    # In two rounds, or among six, a Swiss often fits some order of the players by chance.
    telling = len(rounds) > 2 and len(entrants) > 6
    circles = numbered or (len(rounds) > 2 and berger_order(entrants, pairings, colours=False))
    if circles and telling:
        return System.ROUND_ROBIN, bool(numbered) or len(rounds) > 3
    by_table = _follows_table(meetings, entrants)
    if teams:
        # One real league in eighty seems to follow its table for three rounds.
        is_swiss = by_table and len(rounds) > 3 and not circles
    else:
        is_swiss = by_table or has_byes or not circles or len(rounds) < 2
    return System.SWISS if is_swiss else System.ROUND_ROBIN, False


def _as_knockout(meetings: Sequence[Meeting]) -> list[Tie]:
    """The ties, if somebody plays on, but never a loser, and never both sides of a tie."""
    if len(meetings) > 8 * len({side for meeting in meetings for side in meeting[:2]}):
        return []
    found = knockout.ties(meetings)
    last = knockout.last_rounds(found)
    if found[0].round == found[-1].round or len(last) <= 4 <= len(found):
        return []
    for tie in found:
        onward = [side for side in (tie.first, tie.second) if last[side] > tie.round]
        if len(onward) == 2 or tie.loser in onward:
            return []
    goes_on = any(round_ > found[0].round for round_ in last.values())
    return found if goes_on and len(found) <= len(last) else []


def _winners_meet(ties: Sequence[Tie]) -> bool:
    """Whether twice or more both sides have come through a tie, and hardly a winner stops."""
    entered = _first_rounds(ties)
    meetings = sum(max(entered[tie.first], entered[tie.second]) < tie.round for tie in ties)
    last = knockout.last_rounds(ties)
    earlier = [tie for tie in ties if tie.round < ties[-1].round and not tie.for_third_place]
    stopped = sum(max(last[tie.first], last[tie.second]) == tie.round for tie in earlier)
    return meetings >= 2 and 4 * stopped <= len(earlier)


def _has_bracket(ties: Sequence[Tie]) -> bool:
    """One player's run of wins has a single tie in each round, and ever new opponents."""
    rounds = sorted({tie.round for tie in ties})
    return len(ties) > len(rounds) and max(_first_rounds(ties).values()) <= rounds[1]


def _first_rounds(ties: Sequence[Tie]) -> dict[str, int]:
    return {side: tie.round for tie in reversed(ties) for side in (tie.first, tie.second)}


def _follows_table(meetings: Sequence[Meeting], entrants: Sequence[str]) -> bool:
    by_round: defaultdict[int, list[Meeting]] = defaultdict(list)
    for meeting in meetings:
        by_round[meeting.round or 0].append(meeting)
    scores = dict.fromkeys(entrants, 0)
    gaps = by_chance = 0.0
    for _, paired in sorted(by_round.items()):
        spread = sum(abs(a - b) for a in scores.values() for b in scores.values())
        by_chance += len(paired) * spread / (len(scores) * (len(scores) - 1))
        gaps += sum(abs(scores[m.first] - scores[m.second]) for m in paired)
        for first, second, _, lead, _ in paired:
            if lead:
                scores[first] += 1 if lead > 0 else -1
                scores[second] -= 1 if lead > 0 else -1
    return gaps < SWISS_GAP * by_chance
