"""The preview shows the reading beside the source, where every column can be assigned."""

from pydwz import formats
from tests.ui.club.tab import Tab, in_a_loop

GAMES = (
    "Runde;Weiß;DWZ;Schwarz;DWZ;Ergebnis;PKZ;PKZ;Notiz\n"
    "1;<b>Adler;1750;Brandt;1600;1:0;10001;10002;gut\n2;Celik;1500;<b>Adler;1750;;10003;10001;"
)


def meanings(text, **answers):
    table, *_ = formats.parse([formats.Source("", text)], answers).tables
    return [column.meaning and column.meaning.en for column in table.columns], table


def test_each_column_says_what_it_became():
    named, table = meanings(GAMES)
    assert named == [
        *("Round", "Name (White)", "DWZ (White)", "Name (Black)", "DWZ (Black)", "Result"),
        *("DSB id (White)", "DSB id (Black)", None),
    ]
    assert table.pairings[0] == (1, "<b>Adler (1750)", "Brandt (1600)", "1:0")
    assert table.columns[3] == ("Schwarz", ("Brandt", "<b>Adler"), table.columns[3].meaning)


def test_other_layouts_say_so_too():
    progress = "Nr;Name;TWZ;1;Buchh\n1;Adler;1750;2w1;0\n2;Brandt;1600;1s0;1"
    assert meanings(progress)[0] == ["Start number", "Name", "Other rating", "Game", None]
    spread = "Nr;Name;Gegner 1;Erg 1;Gegner 2;Erg 2\n1;Adler;2;1;2;0\n2;Brandt;1;0;1;1"
    assert meanings(spread)[0][1:] == ["Name", "Opponent", "Result", "Opponent", "Result"]
    card = "Meine DWZ;Gegner DWZ;Ergebnis\n1600;1750;1"
    assert meanings(card)[0] == ["DWZ (own)", "DWZ (opponent)", "Result"]
    named, table = meanings("Heim;Gast;Ergebnis\nUlm;Au;7,5:0,5\nAu;Ulm;0:8")
    assert named == ["Team (home)", "Team (away)", "Result"]
    assert [pairing.result for pairing in table.pairings] == ["7½:½", "0:8"]


@in_a_loop
async def test_a_table_that_was_read_is_assigned_anew_and_keeps_the_rest():
    tab = await Tab.on()
    await tab.paste(GAMES)
    assert "<b>Adler (1750) – Brandt (1600)" in tab.html()
    assert "column-0" not in tab.html()
    key = meanings(GAMES)[1].key
    fields = {f"column-{n}": "elo" if n in (2, 4) else "keep" for n in range(9)}
    await tab.do("import_columns", key=key, fields=fields)
    await tab.do("import_open_columns", key=key)
    assert tab.html().count('value="elo" selected') == 2
    await tab.accept()
    adler = tab.event.tournament.players[0]
    assert (adler.dwz, adler.elo, adler.dsb_id) == (None, 1750, "10001")
    await tab.paste(GAMES.replace("Celik", "Dorn"))
    await tab.do("import_open_columns", key=key)
    assert tab.html().count('value="elo" selected') == 2


@in_a_loop
async def test_a_wrong_assignment_can_be_taken_back():
    tab = await Tab.on()
    await tab.paste(GAMES)
    fields = {f"column-{n}": {2: "ignore", 8: "white_dwz"}.get(n, "keep") for n in range(9)}
    await tab.do("import_columns", key=meanings(GAMES)[1].key, fields=fields)
    assert tab.state.importing.error
    assert "import_ask_again" in tab.html()
    await tab.do("import_ask_again")
    assert tab.state.importing.preview
