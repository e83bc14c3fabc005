"""The laboratory on what the club's views have stored."""

from itertools import combinations

import pytest

from pydwz.ui.simulator.laboratory import own_data
from tests.ui.club.tab import Tab, in_a_loop
from tests.ui.test_laboratory import SMALL, opened, rested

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
    await actions.perform("measure_gaps")
    state = await rested(actions)
    found = state.calibration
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
