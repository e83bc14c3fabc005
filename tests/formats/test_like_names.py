"""Two like names with one rating are two people once a round has both."""

import pytest

import pydwz
from pydwz.notation.account import QuestionError

HEAD = "Runde;Weiß;DWZ;Schwarz;DWZ;Ergebnis\n"
FIRST, SECOND = "Meier, Jan;1800", "Meyer, Jan;1800"


@pytest.mark.parametrize(
    "rows",
    [
        f"1;{FIRST};spielfrei;;+:-\n1;{SECOND};Adler;1500;1:0",
        f"1;{FIRST};Adler;1500;1:0\n1;{SECOND};spielfrei;;+:-",
        f"1;{FIRST};spielfrei;;½:-\n1;{SECOND};spielfrei;;½:-\n1;Adler;1500;Zorn;1400;1:0",
        f"1;{FIRST};Adler;1500;1:0\n2;{SECOND};Adler;1500;1:0\n2;Zorn;1400;{FIRST};1:0",
        f"1;{FIRST};Adler;1500;1:0\n2;{SECOND};Adler;1500;1:0\n3;{SECOND};{FIRST};1:0",
    ],
)
def test_any_round_tells_them_apart(rows):
    names = {player.name for player in pydwz.read(HEAD + rows).tournament.players}
    assert {"Meier, Jan", "Meyer, Jan"} <= names


def test_without_such_a_round_it_is_asked_and_the_answer_holds():
    text = f"{HEAD}1;{FIRST};Adler;1500;1:0\n2;{SECOND};Zorn;1400;1:0"
    with pytest.raises(QuestionError) as asked:
        pydwz.read(text)
    for choice, count in (("first", 3), ("two", 4)):
        assert len(pydwz.read(text, answers={asked.value.key: choice}).tournament.players) == count
