"""The teams' matches of a merge, which are matched as games are."""

from __future__ import annotations

from dataclasses import replace

from pydwz.matching.facts import Facts, filled, told_of
from pydwz.matching.games import MOVED, as_told, match_games, matches_as_games, pair_of, round_slots
from pydwz.matching.questions import Change
from pydwz.model import Fixture, Game, Tournament
from pydwz.text import Text


def with_fixtures(
    own: Tournament, base: Tournament, told: Tournament, games: list[Game], facts: Facts
) -> tuple[tuple[Fixture, ...], list[Game]]:
    """The merged fixtures, and the games with the round and day of their matches."""
    if not told.fixtures:
        return own.fixtures, games
    ours, theirs = matches_as_games(own), matches_as_games(told)
    earlier = ours if base is own else matches_as_games(base)
    based = {at: base.fixtures[twin] for at, twin in as_told(ours, earlier).items()}
    found = match_games(theirs, ours, set(range(len(ours))) - based.keys())
    found.doubtful.pop(MOVED, None)
    twins, removed = found.possible(), match_games(theirs, earlier).sure
    fixtures, moved = dict(enumerate(own.fixtures)), {}
    for place, new in enumerate(told.fixtures):
        label = Text(*2 * [f"{new.home} – {new.away}"])
        key = f"{new.home}:{new.away}:{new.round or new.date}"
        if (at := twins.get(place)) is None:
            if facts.takes(f"fixture:{key}", Change.DETAIL, label, place in removed):
                fixtures[len(ours) + place] = new
            continue
        old, is_open = fixtures[at], not ours[at].result
        if new.home != old.home and (at in based or not is_open):
            new = replace(new, home=old.home, away=old.away, score=new.score and new.score[::-1])
            label = Text(*2 * [f"{new.home} – {new.away}"])
        if is_open and (at not in based or theirs[place].result):
            # It is played when and where it is told to be, so that cannot be declined.
            fixtures[at] = filled(new, old)
            for name in ("home", "round", "date", "score") if facts.newer else ():
                if (was := getattr(old, name)) != (now := getattr(fixtures[at], name)):
                    text = told_of(name, label, was, now)
                    facts.choices.tell(f"{name}:{key}", Change.DETAIL, text)
        elif is_open or theirs[place].result:
            fixtures[at] = facts.merged(old, based.get(at), new, (key, label))
        else:
            fixtures[at] = filled(old, new)
        for telling in (old, new):
            moved[pair_of(ours[at]), telling.round, telling.date] = fixtures[at]
    booked = {slot for match in theirs for slot in round_slots(match)}
    for at in set(range(len(ours))) - set(twins.values()):
        if not ours[at].result and not booked.isdisjoint(round_slots(ours[at])):
            fixtures[at] = replace(fixtures[at], round=None, date=None)

    def with_its_match(game: Game) -> Game:
        match = moved.get((frozenset((game.white_team, game.black_team)), game.round, game.date))
        return replace(game, round=match.round, date=match.date) if match else game

    in_order = sorted(fixtures.values(), key=lambda match: (match.round is None, match.round))
    is_same = list(fixtures.values()) == list(own.fixtures)
    merged = own.fixtures if is_same else tuple(dict.fromkeys(in_order))
    return merged, list(map(with_its_match, games))
