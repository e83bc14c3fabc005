"""What the preview shows of an update."""

import re
from dataclasses import replace

from pydwz.club import change_event
from pydwz.club.storage.documents import dumps
from pydwz.club.storage.excerpt import excerpt
from tests.ui.club.tab import TODAY, Tab, in_a_loop

HEADER = "Runde;Weiß;Schwarz;Ergebnis\n"
FIRST = f"Stadtpokal 2026\n{HEADER}1;Adler, Anna;Dorn, Dora;1-0\n1;Brandt, Ben;Celik, Cem;1-0"
SECOND = f"{HEADER}2;Adler, Anna;Brandt, Ben;0-1\n2;Dorn, Dora;Celik, Cem;0-1"


@in_a_loop
async def test_an_untitled_round_is_headed_by_the_event_that_it_updates():
    tab = await Tab.on()
    await tab.take(FIRST)
    await tab.paste(SECOND, into=tab.event.id)
    assert "<h2>Stadtpokal 2026</h2>" in tab.html()


@in_a_loop
async def test_no_difference_is_shown_that_presumes_an_answer():
    tab = await Tab.on()
    await tab.take(FIRST)
    await tab.paste(SECOND.replace("Brandt", "Brand"), into=tab.event.id)
    assert "New games" not in tab.html()
    (question,) = tab.item.open
    await tab.choose(question.key, next(iter(question.choices)))
    assert "New games: 2" in tab.html()


async def with_a_copy_that(change_here, change_there):
    """The preview of an event that went to a second volunteer, and comes back."""
    tab = await Tab.on()
    await tab.take(FIRST)
    sent = excerpt(change_event(tab.club, tab.event.id, change_there), tab.event.id, TODAY)
    await tab.edit(lambda club: change_event(club, tab.event.id, change_here), None)
    await tab.pick(**{"event.json": dumps(sent)})
    return tab, sent


def scoring(*results):
    def change(told):
        games = (replace(g, result=r) for g, r in zip(told.games, results, strict=True))
        return replace(told, games=tuple(games))

    return change


@in_a_loop
async def test_an_open_conflict_hides_no_other_difference():
    tab, _ = await with_a_copy_that(scoring("0:1", "1:0"), scoring("½:½", "0:1"))
    html = tab.html()
    assert len(tab.item.open) == 1
    assert "1 question to go" in html
    assert not re.search('type="radio"[^>]* checked', html)
    assert "Changed results: 1" in html
    assert not re.search("Stadtpokal 2026[^<]* · ", html)


@in_a_loop
async def test_a_copy_says_what_it_holds_and_what_joining_does():
    tab, sent = await with_a_copy_that(scoring("1:0", "1:0"), scoring("1:0", None))
    assert "Players: 4, games played: 1" in tab.html()
    assert "what is newer here stays" in tab.html()
    stranger = await Tab.on()
    await stranger.pick(**{"event.json": dumps(sent)})
    assert "<h2>Stadtpokal 2026</h2>" in stranger.html()
    assert "new to this device" in stranger.html()
