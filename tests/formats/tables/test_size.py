"""Too many games are refused before they are read."""

import io

import openpyxl
import pytest

from pydwz import formats
from pydwz.formats.tables import reader
from pydwz.text import InputError

GAMES = "Weiß;Schwarz;Ergebnis\n"
PROGRESS = "Nr;Name;" + ";".join(map(str, range(1, 27))) + "\n"
TEXTS = {
    "games": (GAMES, "Adler;Brandt;1:0\n", 1),
    "pending": (GAMES, "Adler;Brandt;\n", 1),
    "no header": ("", "1;Adler;Brandt;1:0\n", 1),
    "lines": ("", "Adler - Brandt 1:0\n", 1),
    "html": ("<table><tr><th>Weiß<th>Schwarz<th>Erg.", "<tr><td>Adler<td>Brandt<td>1:0", 1),
    "progress": (PROGRESS, "1;Adler" + ";2w1" * 26 + "\n", 13),
}


class BegunError(Exception):
    pass


@pytest.fixture
def _no_work(monkeypatch):
    def begin(*_):
        raise BegunError

    monkeypatch.setattr(reader, "read_tables", begin)


@pytest.mark.usefixtures("_no_work")
@pytest.mark.parametrize("layout", TEXTS)
def test_text(layout):
    header, row, games = TEXTS[layout]
    with pytest.raises(InputError, match="Too many games"):
        formats.read(header + row * (260_000 // games))


@pytest.mark.usefixtures("_no_work")
@pytest.mark.parametrize(
    "text",
    [
        PROGRESS + TEXTS["progress"][1] * (250_000 // 13),
        PROGRESS + TEXTS["progress"][1] * 2000 + "-\n" * 150_000,
        "Name;DWZ\n" + "Adler;1600\n" * 260_000,
    ],
    ids=["at the limit", "lines below a table", "a list of players"],
)
def test_what_is_within_the_limit_is_read(text):
    with pytest.raises(BegunError):
        formats.read(text)


@pytest.mark.usefixtures("_no_work")
def test_a_workbook(monkeypatch):
    monkeypatch.setattr("pydwz.formats.reading.MAX_GAMES", 250)
    monkeypatch.setattr("pydwz.formats.tables.rows.workbooks._SAMPLE", 100)

    def book(games):
        made, file = openpyxl.Workbook(), io.BytesIO()
        for row in [("Weiß", "Schwarz", "Ergebnis")] + [("Adler", "Brandt", "1:0")] * games:
            made.active.append(row)
        listed = made.create_sheet()
        for row in [("Name", "DWZ")] + [("Adler", 1600)] * (600 - 2 * games):
            listed.append(row)
        made.save(file)
        return file.getvalue()

    with pytest.raises(InputError, match="Too many games"):
        formats.read(book(280))
    with pytest.raises(BegunError):
        formats.read(book(50))
