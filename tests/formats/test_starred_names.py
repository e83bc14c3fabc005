"""Markdown's stars around a name are no part of it, whatever parts the cells."""

import pytest

from pydwz import formats

GAMES = """Runde;Weiß;DWZ;Schwarz;DWZ;Ergebnis
1;{};1500;Brandt, Ben;1600;1:0
2;Brandt, Ben;1600;Adler, Mia;1500;0:1"""
CROSS = """Nr;Name;DWZ;1;2
1;{};1500;**;11
2;Brandt, Ben;1600;00;**"""


def with_commas(text):
    return "\n".join('"' + row.replace(";", '","') + '"' for row in text.split("\n"))


@pytest.mark.parametrize("name", ["**Adler, Mia**", "*Adler, Mia*", "**Adler**, Mia"])
@pytest.mark.parametrize("table", [GAMES, CROSS])
@pytest.mark.parametrize("between", [";", "\t", "|", "  ", ","])
def test_stars_make_no_second_player(name, table, between):
    text = table.format(name)
    text = with_commas(text) if between == "," else text.replace(";", between)
    event = formats.read(text).tournament
    assert [player.name for player in event.players] == ["Adler, Mia", "Brandt, Ben"]
    assert len(event.games) == 2


def test_the_star_of_a_year_of_birth_stays():
    event = formats.read(CROSS.format("**Adler, Mia** *2012")).tournament
    assert (event.players[0].name, event.players[0].born) == ("Adler, Mia", 2012)
