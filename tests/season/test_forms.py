"""What the season's forms and the calculator's "add to season" do, without a browser."""

from datetime import date
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from pydwz.notation.link import from_link
from pydwz.season import Season, course, dumps, loads
from pydwz.text import InputError
from pydwz.ui.season import keys
from pydwz.ui.season.edits import Draft
from pydwz.ui.season.offer import Offer

TODAY = date(2027, 1, 2)
FAMILY = loads(Path(__file__).with_name("version_1.json").read_bytes()).season


def offer(season, link):
    fields = dict(parse_qsl(link.removeprefix("#")))
    made = Offer(from_link(fields), fields.get("from", ""))
    made.propose(season, TODAY)
    return made


def accepted(season, link, **fields):
    made = offer(season, link)
    made.fields |= fields
    result = made.applied(season)
    assert loads(dumps(result)) == (result, ())
    return result


def ratings(season, number=0):
    return [link.after.dwz for link in course(season.careers[number], TODAY)]


@pytest.fixture
def papa():
    return accepted(
        Season(), "dwz=1600-20&born=1980&end=2026-12-01&games=1750g,1500", player="Papa"
    )


def test_the_first_event_makes_a_player_on_the_scale_of_its_date(papa):
    assert ratings(papa) == [1620]
    old = accepted(Season(), "dwz=900-3&end=2026-03-01&games=900r", player="Mia")
    assert ratings(old) == [900, 1300]


def test_a_later_round_replaces_the_event_and_another_event_does_not(papa):
    assert ratings(accepted(papa, "dwz=1600-20&end=2026-12-02&games=1750g,1500k,1600r")) == [1620]
    assert ratings(accepted(papa, "dwz=1620-21&end=2026-12-01&games=1620v")) == [1620, 1606]


def test_an_opened_event_comes_back_to_its_place_unless_it_has_become_another(papa):
    career = papa.careers[0]
    link = keys.calculator_link(course(career)[0].entry, keys.event_key(career, 0))
    assert "Papa" not in link
    assert ratings(accepted(papa, link.replace("1750g", "1600v"))) == [1586]
    other = link.replace("1750g", "1620r").replace("12-01", "12-24")
    assert ratings(accepted(papa, other)) == [1620, 1620]


def test_a_differing_dwz_is_taken_only_on_request(papa):
    link = "dwz=1650-21&end=2026-12-24&games=1650r"
    assert offer(papa, link).preview(papa).contradicts
    assert ratings(accepted(papa, link)) == [1620, 1621]
    assert ratings(accepted(papa, link, adopt="1")) == [1650, 1650]


@pytest.mark.parametrize("end", ["2026-04-01", "2026-05-01", "2026-07-01", "2026-12-02"])
def test_the_calculators_figures_can_be_adopted_at_any_place(end):
    season = accepted(FAMILY, f"dwz=1555-9&born=1980&elo=1444&end={end}&games=1234r", adopt="1")
    (entry,) = (k.entry for k in course(season.careers[0]) if "1234" in str(k.entry.games))
    assert (entry.dwz, entry.index, entry.elo.elo) == (1555, 9, 1444)


def test_an_event_from_before_the_uplift_brings_its_own_start(papa):
    season = accepted(papa, "dwz=1313-18&end=2026-03-01&games=1313r")
    assert ratings(season) == [1313, 1600, 1620]


def test_what_the_season_lacks_is_filled_in_and_what_it_keeps_is_said():
    season = accepted(Season(), "dwz=1200-1&end=2026-11-01&games=1200k", player="Kim")
    season = accepted(season, "dwz=1200-1&born=2016&end=2026-12-01&games=1200g")
    assert ratings(season) == [1200, 1240]
    made = offer(season, "first=1&born=2015&carried=1500r&games=1300g")
    assert made.career(season) is None
    made.update(season, "who", made.fields | {"who": keys.career_key(season.careers[0])})
    assert len(made.preview(season).not_taken) == 2


def test_saving_a_form_unchanged_changes_nothing():
    for career in FAMILY.careers:
        key = keys.career_key(career)
        events = [("event", keys.event_key(career, n)) for n in range(len(career.events))]
        for kind, each in [("player", key), ("uplift", key), *events]:
            assert Draft.of(FAMILY, kind, each).applied(FAMILY) == FAMILY


@pytest.mark.parametrize(
    ("kind", "fields", "field"),
    [
        ("player", {"name": " "}, "name"),
        ("player", {"name": "Mia"}, "name"),
        ("player", {"name": "Kim", "dwz": "900"}, "dwz"),
        ("player", {"name": "Kim", "dwz": "1500", "carried": "1500r"}, "carried"),
        ("event", {"games": "1500g"}, "end"),
        ("event", {"end": "1.12.2026"}, "games"),
        ("event", {"end": "1.12.2026", "games": "1500x"}, "games"),
        ("event", {"end": "1.12.2026", "dwz": "900"}, "dwz"),
    ],
)
def test_bad_input_names_its_field(kind, fields, field):
    key = keys.career_key(FAMILY.careers[0]) if kind == "event" else ""
    with pytest.raises(InputError) as error:
        Draft(kind, key, fields).applied(FAMILY)
    assert error.value.field == field


def test_a_form_finds_its_event_after_another_tab_has_changed_the_list():
    career = FAMILY.careers[0]
    first, second = (Draft.of(FAMILY, "event", keys.event_key(career, n)) for n in (0, 1))
    shorter = first.deleted(FAMILY)
    assert second.deleted(shorter).careers[0].events == ()
    with pytest.raises(InputError, match="another tab"):
        first.deleted(shorter)
