"""The games of a merge. The event, its base and the source share their ids."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import comb

from pydwz.matching.facts import Facts, filled
from pydwz.matching.games import (
    OTHERWISE,
    agree,
    as_told,
    days_differ,
    final,
    is_decided,
    is_of_cross_table,
    is_placed,
    match_games,
    mostly_differ,
    pair_of,
    round_slots,
    turned,
)
from pydwz.matching.people import FIRST, LAST
from pydwz.matching.questions import Change, changed
from pydwz.model import Game, System, Tournament
from pydwz.notation.account import key_for
from pydwz.text import Text

SAME, FURTHER, BOTH, DROP, STAY = "same", "further", "both", "drop", "stay"
_OF_RESULT = ("result", "unplayed", "under_one_move", "tried")
_NO_DETAILS = ("white", "black", "colours_unknown", *_OF_RESULT)


class GameMerge:
    """After `take` or `take_list`, `games` gives the result."""

    def __init__(
        self, own: Tournament, base: Tournament, told: Tournament, facts: Facts, owner: str | None
    ) -> None:
        self.own, self.told, self.facts, self.owner = own, told, facts, owner
        self.choices, self.base = facts.choices, base
        self.repeats: list[Game] = []
        self.is_whole = False
        self._games = dict(enumerate(own.games))
        self._based = {at: base.games[was] for at, was in as_told(own.games, base.games).items()}
        # What an earlier source told, and the event lacks, was removed by the user.
        self._removed = () if base.games == own.games else match_games(told.games, base.games).sure

    def games(self) -> list[Game]:
        games = list(self._games.values())
        if games == list(self.own.games):
            return games
        if all(game.date for game in games):
            games.sort(key=lambda game: game.date or 0)
        if all(game.round for game in games if final(game)):
            games.sort(key=lambda game: (game.round is None, game.round))
        return games

    def take(self) -> None:
        own, told = self.own.games, self.told.games
        found = match_games(told, own, self._games.keys() - self._based.keys())
        twins = found.sure
        retold = [
            place
            for place, at in twins.items()
            if is_decided(own[at]) and is_decided(told[place]) and not is_placed(told[place])
        ]
        if mostly_differ([agree(own[twins[place]], told[place]) for place in retold]):
            found.doubtful[OTHERWISE] |= {place: twins.pop(place) for place in retold}
        for how, pairs in found.doubtful.items():
            if self._are_the_same(how, [told[place] for place in pairs]):
                twins |= pairs
        lacking = sorted(self._games.keys() - twins.values())
        self.is_whole = not any(is_decided(own[at]) for at in lacking) and any(
            is_decided(own[at]) for at in twins.values()
        )
        outdated = self._make_room(twins, lacking)
        if self.facts.newer:
            self._drop_missing(twins, sorted(self._games.keys() & self._based.keys() & {*lacking}))
        self._lay_over(twins, outdated)

    def take_list(self, twins: Mapping[int, int], replaces: bool) -> None:
        """One player's games, which are paired already."""
        self.is_whole = True
        for at in sorted(self._games.keys() - twins.values()):
            if twins or replaces:
                self._drop(at, default=replaces)
        self._lay_over(twins, ())

    def _lay_over(self, twins: Mapping[int, int], outdated: Collection[int]) -> None:
        for place, game in enumerate(self.told.games):
            if place in outdated:
                continue
            if (at := twins.get(place)) is not None:
                known = self._games[at]
                self.repeats += [game] * (is_decided(known) and is_decided(game))
                self._games[at] = self._game(known, self._based.get(at), game)
            elif self.facts.takes(
                f"new:{place}", Change.NEW_GAME, self.described(game), place in self._removed
            ):
                self._games[len(self.own.games) + place] = game

    def _ask(
        self, topic: str, games: Sequence[Game], text: Text, choices: Mapping[str, Text]
    ) -> str:
        first, more = self.described(games[0]), f" (+{len(games) - 1})" * (len(games) > 1)
        key = key_for(topic, *(repr(game) for game in games))
        text = Text(f"{first.de}{more}: {text.de}", f"{first.en}{more}: {text.en}")
        return self.choices.ask(key, text, choices)

    def _are_the_same(self, how: Text, games: Sequence[Game]) -> bool:
        text = Text(f"Das steht schon da, {how.de}.", f"This is there already, {how.en}.")
        choices = {
            SAME: Text("Es sind dieselben Partien", "They are the same games"),
            FURTHER: Text("Es sind weitere Partien", "They are further games"),
        }
        return self._ask("games", games, text, choices) != FURTHER

    def _make_room(self, twins: Mapping[int, int], lacking: Iterable[int]) -> set[int]:
        """Nobody plays twice in a round, nor two on a board. Returns the told that give way."""
        own, told, newer = self.own.games, self.told.games, self.facts.newer
        booked = defaultdict(list)
        rounds = {game.round for game in told if game.round}
        for at in (at for at in lacking if own[at].round in rounds):
            for slot in round_slots(own[at]) if is_decided(own[at]) else _places(own[at]):
                booked[slot].append(at)
        outdated, displaced, clashes = set(), set(), dict[int, set[int]]()
        for place, game in enumerate(told):
            rivals = {at for slot in _places(game) for at in booked.get(slot, ())}
            played = {at for at in rivals if is_decided(own[at])}
            if place in twins and is_decided(own[twins[place]]):
                continue
            has_result = played or (not newer and any(final(own[at]) for at in rivals))
            if has_result and not is_decided(game):
                outdated.add(place)
                self._note_outdated(game)
                continue
            displaced |= rivals - played
            clashes |= {place: played} if played else {}
        is_plain = newer and not any(
            days_differ(own[at], told[p]) for p in clashes for at in clashes[p]
        )
        choice = self._whose_round([told[p] for p in clashes]) if clashes and not is_plain else LAST
        for place, played in clashes.items() if choice != BOTH else ():
            for at in played if choice == LAST else ():
                self._drop(at, is_asked=not is_plain)
            if not played.isdisjoint(self._games):
                outdated.add(place)
        if displaced:
            self._displace(sorted(displaced))
        return outdated

    def _displace(self, pairings: Iterable[int]) -> None:
        """In a round robin the two still have to meet, so they only lose their round."""
        own, system = self.own.games, self.own.plan.system
        pairs = {pair for pair in map(pair_of, own) if None not in pair}
        is_full = system is None and len(pairs) == comb(len(self.own.players), 2) > 1
        for at in pairings:
            game, is_single = own[at], None in pair_of(own[at])
            if is_single and game.white_team and not game.result:
                del self._games[at]
            elif (is_full or system is System.ROUND_ROBIN) and not (is_single or game.white_team):
                self._games[at] = replace(game, round=None, date=None)
            else:
                self._drop(at)
                if not self.facts.newer:
                    self._note_outdated(game)

    def _whose_round(self, games: Sequence[Game]) -> str:
        text = Text(
            "Einer der beiden hat in dieser Runde schon einen anderen Gegner.",
            "One of the two has another opponent in this round already.",
        )
        choices = {
            FIRST: Text("Die früheren Partien gelten", "The earlier games hold"),
            LAST: Text("Diese gelten", "These hold"),
            BOTH: Text("Alle wurden gespielt", "All were played"),
        }
        return self._ask("round", games, text, choices)

    def _note_outdated(self, game: Game) -> None:
        shown = self.described(game)
        de, en = "Anders gepaart, und entfällt", "Paired otherwise, and dropped"
        self.choices.notes.append(Text(f"{de}: {shown.de}.", f"{en}: {shown.en}."))

    def _drop_missing(self, twins: Mapping[int, int], lacking: Sequence[int]) -> None:
        """A game that the source lacks is mostly not its business, unless it retells that round."""
        own, told = self.own.games, self.told
        retold = {own[at].round or own[at].date for at in twins.values() if is_decided(own[at])}
        has_table = any(map(is_of_cross_table, told.games))
        is_older_table = has_table and len(twins) == len(told.games)
        missed = [
            at
            for at in lacking
            if own[at].played and not pair_of(own[at]).isdisjoint(told.by_id)
            if (when := own[at].round or own[at].date) in retold and (when or is_older_table)
        ]
        if missed:
            text = Text("Das fehlt in dieser Quelle.", "This source lacks that.")
            choices = {
                STAY: Text(
                    "Behalten: Sie ist älter oder unvollständig", "Keep: it is older or partial"
                ),
                DROP: Text("Entfernen: Sie ist berichtigt", "Remove: it is corrected"),
            }
            if self._ask("missing", [own[at] for at in missed], text, choices) == DROP:
                for at in missed:
                    self._drop(at, is_asked=True)

    def _drop(self, at: int, default: bool = True, is_asked: bool = False) -> None:
        if at in self._games:
            game = self._games[at]
            key = f"drop:{game.round}:{game.white}:{game.black}:{game.result}"
            is_edited = is_decided(game) and at not in self._based and not is_asked
            text = self.described(game)
            if self.facts.takes(key, Change.DROPPED_GAME, text, is_edited, default):
                del self._games[at]

    def _game(self, own: Game, base: Game | None, told: Game) -> Game:
        if own == told or (is_decided(own) and not final(told)):
            return own
        key = f"{own.round}:{own.leg}:{own.white}:{own.black}:{own.result}"
        if told.white != own.white:
            is_own_choice = base is not None and base.white != own.white
            may_turn = self.facts.newer or own.colours_unknown or not final(own)
            learns_colours = may_turn and not (told.colours_unknown or is_own_choice)
            own, told = (turned(own), told) if learns_colours else (own, turned(told))
        base = turned(base) if base and base.white != own.white else base
        own = replace(own, colours_unknown=own.colours_unknown and told.colours_unknown)
        label = self.described(replace(own, result=None))
        if final(own):
            own = self.facts.merged(own, base, told, (key, label), _NO_DETAILS, quietly=True)
        else:
            # A pairing is played when and where it is told to have been.
            outcome = {name: getattr(own, name) for name in (*_OF_RESULT, "colours_unknown")}
            own = filled(replace(told, **outcome), own, but=_NO_DETAILS)
        # Only a table can tell that a PGN's 1-0 was a forfeit; the reverse is no news.
        is_unplayed = own.unplayed or told.unplayed
        is_changed = not agree(own, told) or (own.result != told.result and not is_unplayed)
        if final(told) and (is_changed or (own.played and not told.played)):
            if not self._takes_result(key, own, base, told, is_changed):
                return own
        elif own.result is not None:
            return own
        return replace(own, **{name: getattr(told, name) for name in _OF_RESULT})

    def _takes_result(
        self, key: str, own: Game, base: Game | None, told: Game, is_changed: bool
    ) -> bool:
        if self.facts.newer:
            change = Change.RESULT if final(own) else Change.NEW_GAME
            text = changed(self.described(replace(own, result=None)), final(own), told.result)
            return self.choices.takes(
                f"result:{key}", change, text, final(own) != (base and final(base))
            )
        if not (final(own) and is_changed):
            return True
        text = Text(
            f"Die Tabellen widersprechen sich, hier steht {told.result}.",
            f"The tables contradict each other: this one has {told.result}.",
        )
        choices = {FIRST: Text(*2 * [f"{own.result}"]), LAST: Text(*2 * [f"{told.result}"])}
        return self._ask("result", [own], text, choices) == LAST

    def described(self, game: Game) -> Text:
        sides = (self._label(side) for side in (game.white, game.black) if side)
        words = f"{' – '.join(filter(None, sides))} {game.result or ''}".strip()
        if not game.round:
            return Text(words, words)
        return Text(f"Runde {game.round}: {words}", f"Round {game.round}: {words}")

    def _label(self, id_: str) -> str:
        player = self.own.by_id.get(id_) or self.told.by_id[id_]
        if player.name or not self.owner:
            return player.label
        return "" if id_ == self.owner else str(player.dwz or player.elo or "?")


def _places(game: Game) -> set[tuple[int, int, str]]:
    """Its players' slots in the round, and its board in a match."""
    teams = sorted((game.white_team, game.black_team))
    if not (game.board and all(teams)):
        return round_slots(game)
    return round_slots(game) | {(game.round or 0, game.leg or 1, repr((*teams, game.board)))}
