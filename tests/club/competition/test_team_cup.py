"""Cups of teams are paired like those of players."""

import random
from dataclasses import replace

import pytest

from pydwz import club as clubs
from pydwz.club import cup
from pydwz.club.line_up import line_up
from pydwz.club.owed import owed
from pydwz.club.team_table import team_table
from pydwz.model import Plan, Player, System, Tournament
from pydwz.text import InputError

BLANK = Tournament((), plan=Plan(System.CUP, boards=4))


def scored(event, score):
    fixtures = (replace(f, score=f.score or score()) for f in event.fixtures)
    return replace(event, fixtures=tuple(fixtures))


def test_the_first_seeds_get_the_byes_and_who_was_away_plays_at_home():
    event = cup.next_round(BLANK, "ABCDEF")
    assert [f.home + f.away for f in event.fixtures] == ["A", "ED", "B", "FC"]
    with pytest.raises(InputError, match="No winner yet: E – D; F – C"):
        cup.next_round(event)
    with pytest.raises(InputError, match="drawn already"):
        cup.next_round(event, "AB")
    with pytest.raises(InputError, match="its own name"):
        cup.next_round(BLANK, "ABA")
    event = cup.next_round(scored(event, lambda: (3, 5)))
    assert [f.home + f.away for f in event.fixtures if f.round == 2] == ["DA", "CB"]


def test_the_berliner_wertung_decides_a_level_match():
    players = tuple(Player(f"{team}{n}", team=team) for team in "AB" for n in range(4))
    event = cup.next_round(replace(BLANK, players=players))
    ids = [player.id for player in players]
    event = line_up(event, event.fixtures[0], ids[:4], ids[4:])
    # The guests have White on boards 1 and 3, and so win board 1 and lose board 4.
    games = (replace(g, result="1:0" if g.board in (1, 4) else "½:½") for g in event.games)
    assert cup.bracket(replace(event, games=tuple(games))).champion == "B"


@pytest.mark.parametrize("count", range(2, 20))
def test_every_team_cup_finds_its_winner(count):
    rng = random.Random(count)
    event = cup.next_round(BLANK, [f"Team {n}" for n in range(count)])
    while True:
        event = scored(event, lambda: rng.choice([(5, 3), (2, 6), (4, 4)]))
        bracket = cup.bracket(event)
        ties = [tie for ties in bracket.rounds.values() for tie in ties]
        if bracket.champion:
            break
        level = [tie for tie in ties if tie.level]
        for tie in level:
            event = rng.choice([cup.replay, cup.decide])(event, tie.second)
        event = event if level else cup.next_round(event)
    assert sum(bool(tie.second) for tie in ties) == count - 1
    assert len(bracket.rounds) == (count - 1).bit_length()
    assert team_table(event).rows[0].team == bracket.champion
    assert owed(event).is_complete
    club, id_ = clubs.add_event(clubs.Club(), event)
    assert clubs.loads(clubs.dumps(club)).events[id_].tournament == event
