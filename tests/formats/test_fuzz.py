"""Any bytes give an evaluation or a clear error."""

import random
import re
from contextlib import suppress

import event_files as files
import pytest
from swissmanager_files import tunx
from test_readers import zipped
from test_tables import CARD, MATCH_REPORT, SCORE_SHEET

from pydwz import dwz, elo, formats
from pydwz.formats import export, saved
from pydwz.text import GERMAN, InputError

EVENT = files.swiss(5, 3)
TEXTS = {
    "saved": saved.dumps(EVENT),
    "pgn": files.pgn(EVENT),
    "xml": files.xml(EVENT),
    "card": CARD,
    "sheet": SCORE_SHEET,
    "report": MATCH_REPORT.format(day=1, home="Ulm", guest="Aalen", a="A", b="B", result="1:0"),
    "pairings": files.collapsed(files.pairing_list(EVENT, 1)),
    "participants": files.aligned(files.participants(EVENT)),
    "members": '{"spieler": [{"nachname": "Müller", "vorname": "Mia", "dwz": 1500}]}',
}
SEEDS = {
    **files.every_format(EVENT),
    **{name: text.encode() for name, text in TEXTS.items()},
    "list": files.dsb_list(EVENT),
    "tunx": tunx(EVENT),
    "clubs": b"ZPS,LV,Verband,Vereinname\n12345,1,120,SC Au\n",
    "zip": zipped({"a.trf": files.trf(EVENT)}),
}
PIECES = [
    *(bytes([sign]) for sign in b'\0\xff\n\t ;,"<>[]{}-+01/.:'),
    *(
        b"9" * 5000,
        b"99999",
        b"null",
        b"[]",
        b"1e999",
        b"NaN",
        b"true",
        b"<td colspan=999>",
        b"<![x",
    ),
    *(b"\\ud800", b"Name", b"DWZ", b"Ergebnis", b"Gegner", b"Nachname", b"Runde", b"Nr", b""),
    *("½".encode(), "²".encode(), "٣".encode(), b"&#99999999999;"),
]


def mutated(data, rng):
    for _ in range(rng.choice((1, 1, 2, 6))):
        if rng.random() < 0.5:
            tokens = re.split(rb"(\w+)", data)
            tokens[rng.randrange(len(tokens))] = rng.choice(rng.choice((PIECES, tokens)))
            data = b"".join(tokens)
        elif data:
            at = rng.choice([at for at in rng.choices(range(len(data)), k=60) if data[at]] or [0])
            piece = rng.choice((rng.choice(PIECES), rng.randbytes(1)))
            data = data[:at] + piece + data[at + rng.choice((0, 1, len(piece), 40, len(data))) :]
    return data


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files(name, rounds=120):
    rng = random.Random(name)
    refusals = []
    for _ in range(rounds):
        data = mutated(SEEDS[name], rng)
        company = [SEEDS["event.swt"]] * (rng.random() < 0.3 or name in ("list", "members"))
        with suppress(InputError):
            formats.libraries([formats.Source(name, data)])
        try:
            event = formats.read(data, *company).tournament
            evaluation = dwz.evaluate(event, today=files.END)
        except InputError as error:
            refusals.append(error.text)
            continue
        assert formats.read(saved.dumps(event).encode()).tournament == event
        assert export.report(evaluation, GERMAN, elo.evaluate(event, today=files.END)).csv()
    assert refusals
    assert all(text.de and 0 < len(text.en) < 500 for text in refusals)


@pytest.mark.parametrize(
    "piece",
    ["<a ", "<table><td>", "<!--", "[", " ", "\n", '"', "1 ", "Name ", "Nr;Name\n", "{", "9"],
)
@pytest.mark.parametrize("start", ["", "<table>", "Nr Name DWZ 1 2 3\n", '[Event "a"]\n'])
def test_monotonous_input_ends(start, piece):
    with pytest.raises(InputError):
        formats.read(start + piece * 30_000)
