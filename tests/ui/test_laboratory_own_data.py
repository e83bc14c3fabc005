"""The laboratory on what the club's views have stored."""

from itertools import combinations

import pytest

from pydwz.ui.kit.actions import File
from pydwz.ui.simulator.laboratory import own_data
from tests.ui.club.tab import Tab, in_a_loop
from tests.ui.test_laboratory import SMALL, opened, rested
from tests.ui.test_simulator_view import html_of

NAMES = "Adler Brand Celik Dorn Ernst Falk Graf Hahn Imhof Jung Kern Lenz".split()  # noqa: SIM905
DWZ = {name: 1400 + 50 * place for place, name in enumerate(NAMES)}
LIST = "Name;DWZ;Index;Jahrgang\n" + "".join(f"{n}, A;{DWZ[n]};20;1980\n" for n in NAMES)
# All draws but the favourites' wins from a lead of 300.
GAMES = "Meisterschaft, 2.-4.10.2026\nWeiß;DWZ;Schwarz;DWZ;Ergebnis\n" + "".join(
    f"{a}, A;{DWZ[a]};{b}, A;{DWZ[b]};{'0:1' if DWZ[b] - DWZ[a] >= 300 else '½:½'}\n"
    for a, b in combinations(NAMES, 2)
)


@pytest.fixture
def club_tab(monkeypatch):
    async def open_tab():
        tab = await Tab.on()

        async def club_store(_):
            return tab.store

        monkeypatch.setattr(own_data, "club_store", club_store)
        return tab

    return open_tab


@in_a_loop
async def test_the_kept_list_starts_a_federation_until_it_is_removed(club_tab):
    tab, actions = await club_tab(), await opened(SMALL)
    await tab.take(LIST)
    await actions.perform("take_kept_list")
    state = await rested(actions)
    ratings, indexes, _ = actions.form.job.scenario.start.spread_over(12).tolist()
    assert (ratings, indexes) == ([*DWZ.values()], [11] * 12)
    assert actions.page.keys["start"] == "list"
    await tab.do("import_remove_list")
    await actions.perform("take_kept_list")
    assert "No player list is kept" in actions.part("list")
    assert actions.form.job.scenario.start == state.roster


@in_a_loop
async def test_the_gaps_are_measured_on_stored_events_which_stay_as_they_are(club_tab):
    tab, actions = await club_tab(), await opened(SMALL)
    await tab.take(GAMES)
    before = dict(tab.store.documents)
    await actions.perform("follow_store")
    state = await rested(actions)
    found = state.stored.calibration
    assert (found.games, found.players) == (66, 12)
    assert [(band.low, band.games, band.scored) for band in found.bands] == [
        (50, 11, 0.5),
        (100, 10, 0.5),
        (150, 9, 0.5),
        (200, 15, 0.5),
        (300, 11, 1),
        (400, 10, 1),
    ]
    assert "Games: 66" in actions.part("gaps")
    assert tab.store.documents == before


@in_a_loop
async def test_the_gaps_follow_an_import_and_name_their_events(club_tab):
    tab, lab = await club_tab(), await opened({"page": "lab", "ask": "gaps"})
    await lab.perform("follow_store")
    assert "No DWZ-rated event" in lab.html()
    await tab.take(GAMES)
    assert "Games: 66" in lab.html() and "Meisterschaft" in lab.html()


@pytest.mark.parametrize("keys", [SMALL, {"page": "lab"}, {"page": "lab", "ask": "gaps"}])
@in_a_loop
async def test_a_dropped_event_is_measured_and_is_no_player_list(keys):
    lab = await opened(keys)
    await lab.perform("take_files", files=[File("m.csv", GAMES.encode())])
    state = await rested(lab)
    assert (state.roster, state.notes, lab.page.keys["ask"]) == (None, {}, "gaps")
    assert "Games: 66" in lab.html() and "From your file, not stored" in lab.html()


@in_a_loop
async def test_a_list_among_the_gaps_is_refused_and_an_event_among_the_lists_is_named():
    lab = await opened({"page": "lab", "ask": "gaps"})
    await lab.perform("take_paste", text=LIST)
    assert "holds no games" in lab.html() and not lab.state.roster
    await lab.perform("open", screen="list")
    await lab.perform("take_paste", text=GAMES)
    assert "its games do not: Meisterschaft" in (await rested(lab)).roster.notes[0].en


@in_a_loop
async def test_an_unclear_rating_column_is_asked_about():
    lab = await opened({"page": "lab", "ask": "gaps"})
    await lab.perform("take_paste", text=GAMES.replace("DWZ", "TWZ"))
    assert "Does “TWZ” hold the DWZ?" in lab.html()
    await lab.perform("answer", key="rating_as", choice="dwz")
    assert "Games: 66" in lab.html()


@in_a_loop
async def test_an_import_takes_the_place_of_a_file_that_was_measured_before(club_tab):
    tab, lab = await club_tab(), await opened({"page": "lab", "ask": "gaps"})
    await lab.perform("take_paste", text=GAMES.replace("Meisterschaft", "Pokal"))
    await lab.perform("follow_store")
    assert "Pokal" in lab.html()
    await tab.take(GAMES)
    assert "Meisterschaft" in lab.html() and "Pokal" not in lab.html()


@in_a_loop
async def test_a_list_pasted_twice_folds_its_repeats_away_behind_what_was_assumed():
    lab = await opened({"page": "lab", "ask": "list"})
    await lab.perform("take_paste", text=2 * LIST.replace(";1980", ";"))
    assert len((await rested(lab)).roster) == 12
    for html in (lab.part("list"), html_of(lab._host)):
        shown, _, folded = html.partition("<details")
        assert "12 players with no year of birth" in shown
        assert shown.count("counts once") < 5 and html.count("counts once") == 12
        assert f"Further notes ({folded.count('counts once')})" in folded
