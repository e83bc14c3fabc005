"""The outlook as a Panel view. Its `params` are the calculator's link keys."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from html import escape

import panel as pn

from pydwz.notation.link import from_link
from pydwz.notation.values import read_rating
from pydwz.outlook import Outlook, outlooks
from pydwz.text import InputError, Text
from pydwz.ui.kit.bridge import SitePage
from pydwz.ui.kit.view import View as KitView
from pydwz.ui.outlook import charts, words
from pydwz.ui.retired import Event, Html, Page, controls

TARGET = Text("Das Ziel", "The target")


class OutlookView:
    """`page.memory` keeps the chosen scale, and under each scale's name its typed target."""

    def __init__(self, page: Page) -> None:
        self.page, self.say = page, page.say
        self.outlooks: list[Outlook] = []
        self.head, self.table, self.rounds_table, self.next_table = (Html() for _ in range(4))
        self.prospects = charts.Prospects(self.say)
        self.rounds = charts.Rounds(self.say)
        self.next_games = charts.NextGames(self.say)
        self.pending_part = pn.Column(self.prospects.chart.layout, self.table)
        self.rounds_part = pn.Column(self.rounds.chart.layout, self.rounds_table)
        self.next_part = pn.Column(self.next_games.chart.layout, self.next_table)
        self.layout = pn.Column(self.head, self.pending_part, self.rounds_part, self.next_part)
        page.on_params(self.take)
        page.on("scale", self.on_scale)
        page.on("target", self.on_target)
        self.take(page.keys)

    @property
    def outlook(self) -> Outlook:
        chosen = (each for each in self.outlooks if each.scale == self.page.memory.get("scale"))
        return next(chosen, self.outlooks[0])

    def take(self, keys: Mapping[str, str]) -> None:
        try:
            self.outlooks = outlooks(from_link(keys), date.today())
            if (obstacle := self.outlook.obstacle) is None:
                self.draw()
        except InputError as error:
            obstacle = error.text
        if obstacle:
            notice = f'<p class="notice">{escape(self.say.text(obstacle))}</p>'
            self.head.object = self.scales() + notice
            self.pending_part.visible = self.rounds_part.visible = self.next_part.visible = False

    def on_scale(self, event: Event) -> None:
        self.page.memory["scale"] = event.data["scale"]
        self.take(self.page.keys)

    def on_target(self, event: Event) -> None:
        self.page.memory[self.outlook.scale] = event.value
        self.draw_pending()

    def draw(self) -> None:
        outlook, say = self.outlook, self.say
        self.draw_pending()
        self.rounds_part.visible = any(each.new for each in outlook.rounds)
        if self.rounds_part.visible:
            self.rounds.draw(outlook)
            table = words.rounds_table(outlook, say)
            self.rounds_table.object = words.folded(table, self.rounds.title, say)
        self.next_part.visible = any(game.win or game.draw for game in outlook.next_games)
        if self.next_part.visible:
            self.next_games.draw(outlook)
            table = words.next_table(outlook, say)
            self.next_table.object = words.folded(table, self.next_games.title, say)

    def draw_pending(self) -> None:
        outlook, say = self.outlook, self.say
        self.pending_part.visible = bool(outlook.pending)
        if not outlook.pending:
            self.head.object = f"{self.scales()}<p>{words.nothing_pending(outlook, say)}</p>"
            return
        typed, target = self.page.memory.get(outlook.scale, ""), words.usual_target(outlook)
        try:
            target = read_rating(typed, "target", TARGET)[0] or target
            answer, invalid = words.goal(outlook, target, say), None
        except InputError as error:
            answer, invalid = say.text(error.text), "true"
        field = controls.field(
            say("Dein Ziel", "Your target"),
            "target",
            typed,
            "target",
            id=f"target-{outlook.scale}",
            data_live=True,
            inputmode="numeric",
            placeholder=outlook.old,
            aria_invalid=invalid,
        )
        self.head.object = (
            f"{self.scales()}<h3>{say('Was brauche ich?', 'What do I need?')}</h3>"
            f'<div class="goal">{field}'
            f'<p role="status" data-testid="goal">{escape(answer)}</p></div>'
        )
        self.prospects.draw(outlook, target)
        self.table.object = (
            f'<div data-testid="prospects">{words.prospects_table(outlook, target, say)}</div>'
            f'<p class="hint">{words.model(outlook, say)}</p>'
        )

    def scales(self) -> str:
        if len(self.outlooks) < 2:
            return ""
        buttons = "".join(
            controls.button(
                words.SCALES[each.scale],
                "scale",
                data_scale=each.scale,
                aria_pressed=str(each is self.outlook).lower(),
            )
            for each in self.outlooks
        )
        label = self.say("Ausblick für", "Outlook for")
        return f'<div id="scales" class="actions" role="group" aria-label="{label}">{buttons}</div>'


def create(site: SitePage) -> KitView:
    page = Page(site)
    return page.view(OutlookView(page).layout)
