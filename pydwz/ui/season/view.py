"""The season as a Panel view. A link with `add=1` and the calculator's keys offers that event."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import reduce

import panel as pn

from pydwz.notation.link import from_link
from pydwz.season import Career, Season, course, dumps, loads
from pydwz.text import InputError, Text
from pydwz.ui.kit.bridge import SitePage
from pydwz.ui.kit.view import View
from pydwz.ui.retired import Event, File, Html, Page
from pydwz.ui.season import cards, forms, keys, notices
from pydwz.ui.season.chart import Course
from pydwz.ui.season.edits import Draft
from pydwz.ui.season.offer import Offer
from pydwz.ui.season.store import Store
from pydwz.ui.season.unsent import Unsent

CHANGED = Text("Geändert.", "Changed.")
ADDED = Text("Hinzugefügt.", "Added.")
TAKEN = Text("Turnier übernommen.", "Event added.")
DELETED = Text("Gelöscht.", "Deleted.")
LOADED = Text("Datei geladen.", "File loaded.")
NOTHING_NEW = Text("Die Datei enthält nichts Neues.", "The file holds nothing new.")


@dataclass(frozen=True)
class Change:
    message: Text
    before: Season
    after: Season

    def undone(self, season: Season) -> Season:
        if season != self.after:
            raise InputError(keys.GONE)
        return self.before


@dataclass
class State:
    """All that outlives a change of language."""

    store: Store
    unsent: Unsent = field(default_factory=Unsent)
    chosen: str = ""
    draft: Draft | None = None
    offer: Offer | None = None
    change: Change | None = None
    problems: tuple[Text, ...] = ()
    everything: bool = False


class SeasonView:
    def __init__(self, page: Page) -> None:
        self.page, self.say = page, page.say
        self.state: State = page.memory.setdefault("state", State(Store(page.storage)))
        self.store = self.state.store
        self.store.storage = page.storage
        self.top, self.standing, self.links, self.files = (Html() for _ in range(4))
        self.course = Course(self.say)
        self.course.chart.layout.css_classes = ["chart", "card"]
        summary = pn.Column(self.standing, self.course.chart.layout)
        self.player = pn.Column(summary, self.links, css_classes=["side-by-side"])
        self.layout = pn.Column(self.top, self.player, self.files)
        for name in dir(self):
            if name.startswith("on_"):
                page.on(name.removeprefix("on_").replace("_", "-"), getattr(self, name))
        page.on_files(self.take_files)
        page.on_params(self.open)

    @property
    def career(self) -> Career | None:
        season = self.store.season
        return keys.find_career(season, self.state.chosen) or next(iter(season.careers), None)

    async def open(self, params: Mapping[str, str]) -> None:
        if await self.store.open():
            self.state.draft = None
        state, offered = self.state, self.state.offer
        state.draft = state.draft or await state.unsent.latest(self.page.storage, self.store.season)
        state.offer, state.chosen = None, params.get("player", state.chosen)
        if params.get("add"):
            try:
                state.offer = Offer(from_link(params), params.get("from", ""))
            except InputError as error:
                state.problems = (error.text,)
        if offer := state.offer:
            state.problems, state.change = (), None
            if offered and (offered.entry, offered.source) == (offer.entry, offer.source):
                state.offer = offered
            else:
                offer.propose(self.store.season, date.today())
                state.chosen = offer.fields["who"] or state.chosen
            self.page.focus("offer")
        self.draw()

    def draw(self) -> None:
        state, season, career, say = self.state, self.store.season, self.career, self.say
        draft, top = state.draft, notices.warnings(self.store, state.problems, say)
        if state.offer:
            top += f'<div class="card">{forms.offer_form(state.offer, season, say)}</div>'
        if career or not (state.offer or draft):
            top += cards.people(season, career, say)
        if state.change:
            top += notices.done(state.change.message, say)
        standing = listed = ""
        if career:
            links = course(career, date.today())
            standing = cards.standing_card(career, links, say)
            self.course.draw(career, links)
            listed = cards.course_card(career, links, draft, state.everything, say)
        if draft and '<form id="edit"' not in listed:
            top += f'<div class="card">{forms.editor(draft, say)}</div>'
        self.top.object, self.standing.object, self.links.object = top, standing, listed
        self.player.visible = career is not None
        self.files.object = notices.files(self.store, say)

    async def change(self, edit: Callable[[Season], Season], message: Text) -> None:
        """Applies and stores an edit, and turns to the player whom it touched."""
        before = await self.store.change(edit)
        after = self.store.season
        self.state.change, self.state.problems = Change(message, before, after), ()
        touched = next((c for c in after.careers if before.find(c.name) != c), None)
        self.choose(keys.career_key(touched) if touched else self.state.chosen)

    def choose(self, key: str) -> None:
        self.state.chosen = key
        if not self.state.offer:
            self.page.set_link({"player": key} if key else {})

    def settle(self, focus: str = "") -> None:
        """Draws, and tells screen readers where the player stands now."""
        self.draw()
        if career := self.career:
            self.page.announce(cards.headline(career, course(career, date.today()), self.say))
        if focus:
            self.page.focus(focus)

    def refuse(self, form: Draft | Offer, prefix: str, error: InputError) -> None:
        form.error = error
        self.draw()
        self.page.announce(self.say.text(error.text))
        self.page.focus(f"{prefix}-{error.field}")

    def on_choose(self, event: Event) -> None:
        self.state.everything = False
        if offer := self.state.offer:
            offer.update(self.store.season, "who", offer.fields | {"who": event.data["key"]})
        self.choose(event.data["key"])
        self.settle()

    def on_everything(self, event: Event) -> None:
        self.state.everything = True
        self.draw()

    def on_edit(self, event: Event) -> None:
        self.state.draft = self.state.unsent.open(
            self.store.season, event.data["kind"], event.data["key"]
        )
        self.state.change = None
        self.draw()
        self.page.focus("edit-dwz" if self.state.draft.kind == "uplift" else "edit-name")

    async def on_edit_change(self, event: Event) -> None:
        if draft := self.state.draft:
            draft.fields = dict(event.fields)
            await self.state.unsent.keep(self.page.storage, draft)

    async def close_draft(self) -> Draft | None:
        """Taken at once, so that a second click finds nothing to submit."""
        draft, self.state.draft = self.state.draft, None
        if draft:
            await self.state.unsent.drop(self.page.storage, draft)
        return draft

    async def on_edit_cancel(self, event: Event) -> None:
        await self.close_draft()
        self.settle("standing" if self.career else "add")

    async def on_edit_submit(self, event: Event) -> None:
        if draft := await self.close_draft():
            draft.fields = dict(event.fields)
            try:
                await self.change(draft.applied, ADDED if draft.is_new else CHANGED)
                self.settle("done")
            except InputError as error:
                self.state.draft = draft
                self.refuse(draft, "edit", error)
                await self.state.unsent.keep(self.page.storage, draft)

    async def on_delete(self, event: Event) -> None:
        if draft := await self.close_draft():
            try:
                await self.change(draft.deleted, DELETED)
            finally:
                self.settle("done")

    async def on_undo(self, event: Event) -> None:
        change, self.state.change = self.state.change, None
        if change:
            try:
                await self.change(change.undone, CHANGED)
            finally:
                self.state.change = None
                self.settle("standing" if self.career else "add")

    def on_offer_change(self, event: Event) -> None:
        if offer := self.state.offer:
            offer.update(self.store.season, event.name, dict(event.fields))
            self.state.chosen = offer.fields.get("who") or self.state.chosen
            self.draw()

    def on_offer_cancel(self, event: Event) -> None:
        self.state.offer = None
        self.choose(self.state.chosen)
        self.settle("standing" if self.career else "add")

    async def on_offer_submit(self, event: Event) -> None:
        offer, self.state.offer = self.state.offer, None
        if offer:
            offer.fields = dict(event.fields)
            try:
                await self.change(offer.applied, TAKEN)
                self.settle("done")
            except InputError as error:
                self.state.offer = offer
                self.refuse(offer, "offer", error)

    async def on_export(self, event: Event) -> None:
        name = f"pydwz-{self.say('saison', 'season')}-{date.today()}.json"
        self.page.download(name, dumps(await self.store.latest()), "application/json")
        self.draw()

    def on_rescue(self, event: Event) -> None:
        self.page.download("pydwz-original.txt", "\n".join(self.store.damaged))

    async def on_discard(self, event: Event) -> None:
        await self.store.discard_damaged()
        self.settle("standing" if self.career else "add")

    async def take_files(self, files: tuple[File, ...]) -> None:
        seasons: list[Season] = []
        problems: list[Text] = []
        for file in files:
            try:
                season, found = loads(file.data)
                seasons += [season] * bool(season.careers or not found)
            except InputError as error:
                found = (error.text,)
            problems += [Text(f"{file.name}: {t.de}", f"{file.name}: {t.en}") for t in found]
        if seasons:
            await self.change(lambda ours: reduce(Season.merged, seasons, ours), LOADED)
            if self.state.change and self.state.change.before == self.store.season:
                self.state.change = None
                self.page.notify(self.say.text(NOTHING_NEW))
        self.state.problems = tuple(problems)
        self.settle("problems" if problems else "done")


async def create(site: SitePage) -> View:
    page = Page(site)
    view = SeasonView(page)
    await view.open(page.keys)
    return page.view(view.layout)
