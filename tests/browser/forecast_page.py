"""Puts an event into the browser's club, and opens its forecast."""

from pydwz.club import Club
from pydwz.club.edits.events import add_event
from pydwz.club.storage.documents import to_documents
from tests.browser import harness

STORE = """
from pydwz.ui.club.collection import COLLECTION
from pydwz.ui.kit.store import open_store
async def put():
    await (await open_store(COLLECTION)).change(lambda _: documents, None)
result = put()
"""
FORECAST = """
from time import perf_counter
from pydwz.club.storage.documents import from_documents
from pydwz.forecast import forecast
(event,) = from_documents(documents).events.values()
began = perf_counter()
made = forecast(event.tournament, runs=runs, seed=seed)
seconds = perf_counter() - began
result = {"seconds": seconds, "places": {each.id: each.places for each in made.placings}}
result["new"] = made.new if with_ratings else None
"""


def open_forecast(page, tournament, lang="de", **fields):
    club, event = add_event(Club(), tournament, **fields)
    harness.run_python(page, STORE, documents=to_documents(club))
    page.evaluate(
        "to => { location.hash = to }", f"view=tournament&event={event}&tab=forecast&lang={lang}"
    )
    page.get_by_test_id("forecast").wait_for()


def forecast_in(page, tournament, runs, seed=1, with_ratings=False):
    documents = to_documents(add_event(Club(), tournament)[0])
    names = {"runs": runs, "seed": seed, "with_ratings": with_ratings}
    return harness.run_python(page, FORECAST, documents=documents, **names)
