"""Importing files and pastes, through the actions."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from pydwz import club
from pydwz.text import ENGLISH, GERMAN, InputError
from pydwz.ui.club.collection import PLAYER_LIST
from pydwz.ui.kit.actions import File
from pydwz.ui.kit.store import MemoryBackend
from tests.formats import event_files
from tests.ui.club.tab import TODAY, Tab, in_a_loop

SHARED = Path(__file__).parents[4] / "shared"
CROSS = """Meisterschaft, 2.-4.10.2026
Nr;Name;DWZ;Jahrgang;1;2;3;4
1;Adler, Anna;1750-30;1980;*;0;1;1
2;Brand, Ben;1600-20;1981;1;*;½;0
3;Celik, Cem;1650-19;1982;0;½;*;1
4;Dorn, Dora;1500-15;1983;0;1;0;*"""
DUEL = "Nr;Name;{};1;2\n1;Adler, Anna;1750;*;0\n2;Brandt, Ben;1600;1;*"
NAMES = "Nr;Name;1;2\n1;Adler, Anna;*;0\n2;Brandt, Ben;1;*"
LIST = "Name;DWZ;Index;Jahrgang\nAdler, Anna;1750;30;1980\nBrandt, Ben;1600;20;1980\nZorn;1900;9;"
UNKNOWN = "Eins;Zwei;Drei;Vier;Fünf\nAdler;Brandt;1750;1600;0:1\nCelik;Dorn;1500;1400;1:0"
ROLES = ("white", "black", "white_dwz", "black_dwz", "result")


@in_a_loop
async def test_nothing_changes_before_the_preview_is_accepted_and_it_is_accepted_once():
    tab = await Tab.on()
    await tab.paste(CROSS)
    assert not tab.store.documents
    assert ("focus", "import-preview") in tab.page.orders
    assert "Players: 4, games played: 6" in tab.html()
    shown = tab.state.importing.id
    await tab.accept()
    assert tab.opened == (tab.event.id, None)
    await tab.paste(DUEL.format("DWZ"))
    await tab.do("import_apply", pending=shown, fields={})
    assert len(tab.club.events) == 1
    await tab.paste(CROSS)
    assert "Nothing new" in tab.html()
    step = tab.store.last_step
    await tab.accept()
    assert tab.store.last_step == step


@in_a_loop
async def test_a_corrected_source_updates_its_players_and_results():
    tab = await Tab.on()
    await tab.take(CROSS)
    corrected = CROSS.replace("Brand,", "Brandt,").replace("1982", "1992").replace("1500-", "1510-")
    await tab.paste(corrected.replace(";1;*;½;0", ";1;*;1;0").replace(";0;½;*", ";0;0;*"))
    assert "Brand, Ben → Brandt, Ben" in tab.html()
    assert "Changed results: 1" in tab.html()
    await tab.accept()
    assert len(tab.club.people) == len(tab.event.players) == 4
    assert tab.person("Celik, Cem").born == 1992
    assert tab.event.players["4"].dwz == 1510
    assert "½:½" not in {game.result for game in tab.event.tournament.games}


@in_a_loop
async def test_an_own_edit_stays_unless_the_source_is_ticked():
    tab = await Tab.on()
    await tab.take(CROSS)
    await tab.edit(lambda ours: club.edit_player(ours, tab.event.id, "4", dwz=1555), None)
    await tab.paste(CROSS.replace("1500-", "1510-"))
    (conflict,) = tab.item.differences
    assert "You entered something else" in tab.html()
    assert tab.state.importing.preview.result.event(tab.event.id).players["4"].dwz == 1555
    await tab.choose(conflict.key, True)
    await tab.accept()
    assert tab.event.players["4"].dwz == 1510


@pytest.mark.parametrize(
    "other",
    [
        CROSS.replace("Meisterschaft", "Blitz").replace(";½;0", ";1;0").replace(";0;½", ";0;0"),
        '[Event "Fern"]\n[White "Xaver, X"]\n[Black "Yilmaz, Y"]\n[Result "1-0"]\n\n1. e4 1-0',
        "Name;DWZ\nAdler, Anna;1750\nDorn, Dora;1500",
    ],
)
@in_a_loop
async def test_blitz_a_stranger_or_an_attendance_list_leaves_the_event_alone(other):
    tab = await Tab.on()
    await tab.take(CROSS)
    event, rating = tab.event, tab.now("Brand, Ben")
    await tab.take(other)
    assert tab.club.events[event.id] == event
    assert tab.now("Brand, Ben") == rating


@in_a_loop
async def test_the_list_and_the_end_give_one_rating_in_any_order():
    first, second = await Tab.on(), await Tab.on()
    await first.take(LIST)
    await first.take(NAMES, {"1:end": "2026-12-01", "1:title": "Duell"})
    await second.take(NAMES)
    await second.take(LIST)
    await second.edit(
        lambda ours: club.edit_event(ours, second.event.id, end=date(2026, 12, 1)), None
    )
    assert first.event.tournament.name == "Duell"
    assert first.now("Brandt, Ben") == second.now("Brandt, Ben") == (1620, 21)


@in_a_loop
async def test_the_list_stays_on_the_device_and_out_of_the_file():
    backend = MemoryBackend()
    await (await Tab.on(backend)).take(LIST)
    tab = await Tab.on(backend)
    assert f"list of {ENGLISH.date(TODAY)}, entries: 3" in tab.html("offer")
    await tab.take(NAMES)
    assert tab.now("Brandt, Ben") == (1620, 21)
    assert "Zorn" not in tab.saved_file()[1]
    assert "device" not in tab.saved_file()[1]
    await tab.paste("Name;DWZ\nAdler, Anna;1750")
    assert not tab.state.importing.keeps_list
    await tab.do("import_remove_list")
    assert tab.state.kept_list is None
    assert await tab.store.side_document(PLAYER_LIST) is None


@in_a_loop
async def test_the_kept_list_fills_in_typed_names():
    tab = await Tab.on()
    await tab.take(LIST)
    typed = club.Incoming.read(NAMES).readings[0].tournament
    await tab.edit(lambda ours: club.add_event(ours, typed)[0], None)
    assert "Look in the kept list" in tab.html("ratings", tab.event.id)
    await tab.do("import_from_list", event=tab.event.id)
    assert tab.now("Brandt, Ben") == (1620, 21)
    assert not tab.html("ratings", tab.event.id).strip()


@in_a_loop
async def test_an_import_looks_up_people_who_were_added_since_the_list_came():
    tab = await Tab.on()
    await tab.take(LIST)
    await tab.edit(lambda ours: club.add_person(ours, "Brandt, Ben")[0], None)
    await tab.take(NAMES)
    assert tab.now("Brandt, Ben") == (1620, 21)


@in_a_loop
async def test_a_second_tap_settles_no_further_doubt():
    tab = await Tab.on()
    await tab.take(NAMES)
    await tab.take(LIST + "\nAdler, Anna;1400;3;2001\nBrandt, Ben;1300;4;2002")
    first, second = tab.state.doubts_about(tab.event.id)
    assert first.key in tab.html("doubts")
    fields = {first.key: next(iter(first.choices)), second.key: ""}
    await tab.do("import_settle_doubts", fields=fields)
    await tab.do("import_settle_doubts", fields=fields)
    with pytest.raises(InputError, match="Choose an answer"):
        await tab.do("import_settle_doubts", fields={second.key: ""})
    assert tab.state.doubts_about() == [second]


@in_a_loop
async def test_columns_are_assigned_once_for_a_header_and_can_be_assigned_anew():
    tab = await Tab.on()
    await tab.paste(UNKNOWN)
    assert "Adler · Celik" in tab.html()
    key = tab.state.importing.question.key
    await tab.do("import_columns", key=key, fields={f"column-{n}": "name" for n in range(5)})
    assert tab.state.importing.question.key == key
    await tab.do("import_columns", key=key, fields={f"column-{n}": r for n, r in enumerate(ROLES)})
    await tab.accept()
    assert [player.dwz for player in tab.event.tournament.players] == [1750, 1600, 1500, 1400]
    await tab.paste(UNKNOWN.replace("Adler", "Ernst"))
    assert tab.item.read.tournament.players[0].name == "Ernst"
    await tab.do("import_ask_again")
    assert tab.state.importing.question.key == key


@in_a_loop
async def test_a_refused_paste_keeps_its_text_as_text():
    tab = await Tab.on()
    await tab.paste(CROSS.replace("1600-20", "<b>16oo"))
    assert tab.state.importing.error
    assert "4;Dorn, Dora" in tab.html()
    assert not tab.store.documents


@in_a_loop
async def test_a_preview_follows_another_tab():
    backend = MemoryBackend()
    one, other = await Tab.on(backend), await Tab.on(backend)
    await one.paste(CROSS)
    await other.take(CROSS)
    await one.accept()
    assert one.opened == (other.event.id, None) == (one.event.id, None)


@in_a_loop
async def test_a_newer_copy_of_the_saved_file_makes_no_second_mia():
    phone, laptop = await Tab.on(), await Tab.on()
    for end, games in ("2026-10-01", "1500g,1400r"), ("2026-11-01", "1300g,1200v,1250r"):
        await phone.offer(dwz="1300-5", born="2015", end=end, games=games)
        await phone.accept({"1:name": "Mia"})
        await laptop.pick(saved=phone.saved_file()[1])
        await laptop.accept()
    assert laptop.club == phone.club
    assert laptop.opened == (None, laptop.person("Mia").id)
    assert len(laptop.club.events) == 2


@pytest.mark.parametrize(
    ("answer", "new", "asks"), [("dwz", 1620, ""), ("elo", None, "only the Elo")]
)
@in_a_loop
async def test_what_an_unlabelled_column_holds(answer, new, asks):
    tab = await Tab.on()
    await tab.take(DUEL.format("TWZ"))
    assert 'Is "TWZ" the DWZ?' in tab.html("ratings", tab.event.id)
    await tab.do("import_settle_ratings", event=tab.event.id, answer=answer)
    assert tab.now("Brandt, Ben")[0] == new
    after = tab.html("ratings", tab.event.id).strip()
    assert asks in after if asks else not after


@in_a_loop
async def test_having_no_dwz_is_said_only_of_those_whom_nobody_knows():
    tab = await Tab.on()
    await tab.take(NAMES, {"1:end": "2026-12-01"})
    await tab.take("Name;DWZ\nAdler, Anna;1750")
    assert "download-dwz-daten" in tab.html("ratings", tab.event.id)
    await tab.do("import_settle_ratings", event=tab.event.id, answer="none")
    starts = tab.state.ratings.events[tab.event.id].tournament.players
    assert [(player.dwz, player.dwz_unknown) for player in starts] == [(1750, False), (None, False)]


@in_a_loop
async def test_the_uplift_is_offered():
    tab = await Tab.on()
    await tab.paste(DUEL.format("DWZ").replace("1600", "950"))
    await tab.choose(tab.state.importing.preview.open_questions[0].key, "later")
    await tab.accept()
    assert "before the uplift?" in tab.html("ratings", tab.event.id)
    assert 'data-action="go_to_details"' in tab.html("ratings", tab.event.id)
    await tab.do("import_settle_ratings", event=tab.event.id, answer="low")
    rated = tab.state.ratings.events[tab.event.id].tournament
    assert [player.dwz for player in rated.players] == [1750, 1350]


@in_a_loop
async def test_files_are_added_one_by_one_and_a_folders_hidden_ones_passed_over():
    event = replace(event_files.swiss(), name="")
    tables = event_files.participants(event), event_files.pairing_list(event, 1)
    people, pairings = (event_files.delimited(table).encode() for table in tables)
    tab = await Tab.on()
    await tab.pick(**{"open/people": people, "open/.DS_Store": b"\0\0\0\1Bud1"})
    await tab.do("import_more", files=[File("round", pairings)])
    with pytest.raises(InputError):
        await tab.do("import_more", files=[File("scan.pdf", b"%PDF-1.4")])
    assert ".DS_Store" not in tab.html()
    await tab.accept()
    assert len(tab.event.players) == 9
    assert sum(game.played for game in tab.event.tournament.games) > 0


@in_a_loop
async def test_a_card_pasted_on_a_persons_page_is_his():
    tab = await Tab.on()
    await tab.edit(lambda ours: club.add_person(ours, "Mia")[0], None)
    card = (
        "Name: Müller, Mia\nDWZ: 1600-20\nRunde;Gegner;DWZ;Ergebnis\n1;Adler;1750;1\n2;Dorn;1500;0"
    )
    await tab.paste(card, person=tab.person("Mia").id)
    await tab.accept()
    assert tab.opened == (tab.event.id, tab.person("Mia").id)
    assert len(tab.club.people) == 1


@pytest.mark.skipif(not SHARED.is_dir(), reason="The samples are not part of the repository.")
@pytest.mark.parametrize("say", [GERMAN, ENGLISH])
@in_a_loop
async def test_every_sample_gives_a_preview_a_question_or_a_cause(say):
    for path in (*SHARED.glob("cases/inputs/*.*"), *SHARED.glob("samples/*.*")):
        tab = await Tab.on(say=say)
        await tab.pick(**{path.name: path.read_bytes()})
        while (shown := tab.state.importing).question and not shown.error:
            choice = next(iter(shown.question.choices))
            await tab.do("import_reply", key=shown.question.key, choice=choice)
        if not shown.preview:
            assert say.text(shown.error) in tab.html(), path
            continue
        await tab.accept()
        assert tab.store.documents, path
        for event in tab.club.events:
            tab.html("ratings", event)


@in_a_loop
async def test_a_refused_import_leaves_the_kept_list_alone():
    tab = await Tab.on()
    await tab.take(LIST)
    await tab.pick(event=NAMES, members="Name;DWZ;Index\nEck, Eva;1300;4\nFalk, Fee;1400;4")
    assert not tab.state.importing.keeps_list
    await tab.do("import_keep_list", value=True)
    with pytest.raises(InputError, match="year"):
        await tab.accept({"1:end": "0026-12-01"})
    assert "entries: 3" in tab.html("offer")
    await tab.accept({"1:end": "2026-12-01"})
    assert "entries: 2" in tab.html("offer")
    await tab.do("import_restore_list", rows=tab.state.former_list["rows"])
    assert "entries: 3" in tab.html("offer")


@in_a_loop
async def test_untitled_rounds_become_one_event_at_the_first_question():
    head, files = "Runde;Weiß;DWZ;Schwarz;DWZ;Ergebnis", {}
    for round_, rival in enumerate(("Brandt, Ben", "Celik, Cem", "Dorn, Dora"), 1):
        files[f"{round_}.csv"] = f"{head}\n{round_};Adler, Anna;1750;{rival};1600;1:0".encode()
    tab = await Tab.on()
    await tab.pick(**files)
    html = tab.html()
    assert html.count('data-testid="import-question"') == 1
    assert html.index("It is all one event") < html.index("Add a file")
    await tab.do("import_reply", key="event", choice="all")
    assert "It is all one event" not in tab.html()
    await tab.accept()
    assert len(tab.event.tournament.games) == 3
