"""Replaces our inputs by the official figures, in the order in which a rating is worked out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date

from pydwz.difference.dated import other_rules
from pydwz.difference.findings import Cause
from pydwz.difference.guesses import agrees, personal, single_games
from pydwz.difference.inputs import Change, Inputs, try_out
from pydwz.difference.official import Official, as_printed
from pydwz.difference.sheet import replace_games
from pydwz.dwz import PlayerResult, rules_for, uplift
from pydwz.dwz.coefficient import HIGHEST_INDEX
from pydwz.dwz.event import lowest_dwz
from pydwz.dwz.records import whole
from pydwz.dwz.rules import ELO_INDEX
from pydwz.text import ENGLISH, GERMAN, Text

Stage = Callable[[Inputs], Iterator[Change]]


class Replacement:
    """Each stage takes the inputs as the earlier ones left them."""

    def __init__(self, ours: PlayerResult, end: date, official: Official) -> None:
        self.ours, self.end, self.official = ours, end, official

    def changes(self, inputs: Inputs, switch_rules: bool = False) -> list[Change]:
        rules: Stage = self._switch if switch_rules else self._rules
        # A DWZ of the old scale has no place under the new rules, even for one step.
        first = [rules, self._start] if inputs.rules.floor else [self._start, rules]
        changes: list[Change] = []
        totals = self._games, self._points, self._expected, self._factor
        for stage in (*first, self._index, self._sheet, *totals):
            changes += stage(changes[-1].inputs if changes else inputs)
        return changes

    def _switch(self, inputs: Inputs) -> Iterator[Change]:
        if change := other_rules(inputs):
            yield change

    def _rules(self, inputs: Inputs) -> Iterator[Change]:
        official, rules = self.official, inputs.rules
        if official.end is None:
            ratings = (official.old, official.new, *(game.rating for game in official.sheet))
            if any(rating and rating < lowest_dwz(rules) for rating in ratings):
                yield from self._switch(inputs)
            return
        older = 0 if self.ours.player.born is None else official.end.year - self.end.year
        same_rules = rules_for(official.end).start == rules.start
        moved = inputs._replace(
            rules=rules if same_rules else rules_for(official.end), age=inputs.age + older
        )
        de, en = GERMAN.date(official.end), ENGLISH.date(official.end)
        if not same_rules:
            text = Text(
                f"Das Turnier endet am {de}, also gelten andere Regeln.",
                f"The event ends on {en}, so other rules apply.",
            )
            yield Change(moved, Cause.RULES, text)
        elif older:
            text = Text(
                f"Das Turnier endet am {de}, also ist das Alter {moved.age}.",
                f"The event ends on {en}, so the age is {moved.age}.",
            )
            yield Change(moved, Cause.AGE, text)

    def _start(self, inputs: Inputs) -> Iterator[Change]:
        ours, theirs = inputs.old, self.official.old
        if theirs is None and ours and self.official.index_before == 0:
            text = Text(
                f"Es ist eine Erst-DWZ; {ours} zählt nicht als alte DWZ.",
                f"It is a first DWZ; {ours} does not count as an old one.",
            )
            yield Change(inputs._replace(old=None), Cause.START, text)
        elif theirs and theirs != ours:
            de, en = (f" statt {ours}", f", not {ours}") if ours else ("", "")
            if ours and uplift(ours)[0] == theirs:
                de, en = f"{de}: die Anhebung vom 8. Juni 2026", f"{en}: the uplift of 8 June 2026"
            text = Text(f"Die alte DWZ ist {theirs}{de}.", f"The old DWZ is {theirs}{en}.")
            yield Change(inputs._replace(old=theirs), Cause.START, text)

    def _index(self, inputs: Inputs) -> Iterator[Change]:
        theirs, player = self.official.index_before, self.ours.player
        from_elo = self.ours.from_elo and player.dwz is None
        if not theirs or not inputs.old:
            return
        if from_elo and theirs == ELO_INDEX and inputs.k_index == inputs.rules.elo_k_index:
            return
        if min(theirs, HIGHEST_INDEX) != min(inputs.k_index, HIGHEST_INDEX):
            ours = ELO_INDEX if from_elo else player.index or f"{HIGHEST_INDEX}+"
            text = Text(
                f"Der alte Index ist {theirs} statt {ours}.",
                f"The old index is {theirs}, not {ours}.",
            )
            yield Change(inputs._replace(k_index=theirs), Cause.INDEX, text)

    def _sheet(self, inputs: Inputs) -> Iterator[Change]:
        if self.official.sheet:
            yield from replace_games(inputs, self.official)

    def _games(self, inputs: Inputs) -> Iterator[Change]:
        """Another number of games: the one game that the totals point to, or the totals."""
        official, ours = self.official, len(inputs.counted)
        if official.games in (None, ours):
            return
        if official.expected is None or not inputs.old:
            return
        changes = list(single_games(inputs))
        trials = zip(changes, try_out([change.inputs for change in changes]), strict=True)
        fitting = [change for change, trial in trials if agrees(trial, inputs, official)]
        if len(fitting) == 1:
            yield fitting[0]
        elif official.points is not None:
            halves, expected = round(2 * official.points), official.expected
            text = Text(
                f"Gewertete Partien: {official.games} statt {ours}, mit W = "
                f"{GERMAN.points(halves)} und We = {GERMAN.number(expected, 3)}.",
                f"Counted games: {official.games}, not {ours}, with W = "
                f"{ENGLISH.points(halves)} and We = {ENGLISH.number(expected, 3)}.",
            )
            totals = inputs._replace(n=official.games, halves=halves, expected=expected)
            yield Change(totals, Cause.GAMES, text)

    def _same_games(self, inputs: Inputs) -> bool:
        count = len(inputs.counted)
        return inputs.n is None and count > 0 and self.official.games in (None, count)

    def _points(self, inputs: Inputs) -> Iterator[Change]:
        points, games = self.official.points, inputs.counted
        ours = sum(game.halves or 0 for game in games)
        if points is None or not (inputs.old and self._same_games(inputs)):
            return
        # Without the number of games, fewer points may as well be a game that did not count.
        certain = self.official.games is not None or self.official.expected is not None
        if certain and (halves := round(2 * points)) != ours:
            text = Text(
                f"Punkte: {GERMAN.points(halves)} statt {GERMAN.points(ours)}.",
                f"Points: {ENGLISH.points(halves)}, not {ENGLISH.points(ours)}.",
            )
            yield Change(inputs._replace(halves=halves), Cause.RESULT, text)

    def _expected(self, inputs: Inputs) -> Iterator[Change]:
        official, games = self.official, inputs.counted
        if not self._same_games(inputs):
            return
        if inputs.old and (theirs := official.expected) is not None:
            replaced = inputs._replace(expected=theirs)
            before, after = try_out([inputs, replaced])
            decides = after.new == official.new != before.new
            if decides or not as_printed(before.expected, theirs):
                de, en = (
                    [say.number(value, 3) for value in (theirs, before.expected)]
                    for say in (GERMAN, ENGLISH)
                )
                text = Text(
                    f"Die Erwartung We ist {de[0]} statt {de[1]}: Es zählen andere Wertungszahlen.",
                    f"The expectation We is {en[0]}, not {en[1]}: other ratings were used.",
                )
                yield Change(replaced, Cause.OPPONENTS, text)
        elif official.average and not official.sheet:
            ours = whole(sum(game.rating or 0 for game in games) / len(games))
            if shift := official.average - ours:
                text = Text(
                    f"Der Gegnerschnitt ist {official.average} statt {ours}.",
                    f"The opponents' average is {official.average}, not {ours}.",
                )
                yield Change(inputs._replace(shift=shift), Cause.OPPONENTS, text)

    def _factor(self, inputs: Inputs) -> Iterator[Change]:
        theirs = self.official.factor
        if theirs is None or not inputs.old or (ours := try_out([inputs])[0].factor) == theirs:
            return
        name, decimals = inputs.rules.formula, int(inputs.rules.formula == "K")
        de = f"{name} ist {GERMAN.number(theirs, decimals)} statt {GERMAN.number(ours, decimals)}."
        en = f"{name} is {ENGLISH.number(theirs, decimals)}, not {ENGLISH.number(ours, decimals)}."
        index_known = bool(self.official.index_before)
        if reasons := personal(inputs, lambda trial, _: trial.factor == theirs, index_known):
            de += " Dazu passt: " + " Oder: ".join(reason.text.de for reason in reasons)
            en += " That would fit: " + " Or: ".join(reason.text.en for reason in reasons)
        yield Change(inputs._replace(factor=theirs), Cause.FACTOR, Text(de, en))
