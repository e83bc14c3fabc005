"""What the preview shows of an update."""

from tests.ui.club.tab import Tab, in_a_loop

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
