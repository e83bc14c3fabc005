"""A view that uses every part of the kit. The tests load it into the page's Python."""

import asyncio

import param

from pydwz.text import refusal
from pydwz.ui.kit.actions import Actions, action
from pydwz.ui.kit.view import View


class State(param.Parameterized):
    count = param.Integer()
    player = param.String()
    dwz = param.Integer(1500)
    person = param.Integer(1)
    people = param.List([1, 2, 3])
    heard = param.Parameter("")


class Sample(Actions):
    @action
    def follow_link(self, keys):
        self.state.player = keys.get("name", "")

    @action
    def count(self):
        self.state.count += 1

    @action
    def rename(self, value):
        self.state.player = value
        self.page.set_link({"name": value})

    @action
    def rate(self, value):
        if not value.strip().isdigit():
            raise refusal(f"„{value}“ ist keine DWZ.", "No rating")
        self.state.dwz = int(value)

    @action
    async def move(self, person: int, place, fields):
        await asyncio.sleep(0)
        if not place:
            raise refusal("Der Ort fehlt.", "No place", "place")
        self.state.heard = (person, *fields.values())

    @action
    def choose(self, person: int):
        self.state.person = person

    @action
    def remove(self, person: int):
        self.state.people = [each for each in self.state.people if each != person]

    @action
    def take_files(self, files):
        self.state.heard = sorted((file.name, file.data) for file in files)

    @action
    def take_paste(self, text, html):
        self.state.heard = (html, text)

    @action
    def download(self):
        self.page.download("ä.csv", "ä;1")

    @action
    def copy(self):
        self.page.copy("plain", "<b>rich</b>")

    @action
    def jump(self):
        self.page.focus("far")
        self.state.heard = "jumped"

    @action
    def refuse(self):
        raise refusal("So nicht", "Not so")

    @action
    async def crash(self):
        raise ZeroDivisionError


def chart(actions):
    import panel as pn

    from pydwz.ui.kit import colors
    from pydwz.ui.kit.chart import Chart
    from pydwz.ui.kit.panes import column

    chart = Chart(actions.say, "Verlauf", "Runde", "DWZ")
    chart.figure.line([0, 1], [0.5, 1], color=colors.ACCENT)
    chart.figure.varea([0, 1], [0.4, 0.6], [0.6, 1], color=colors.GAIN, alpha=0.2)
    chart.figure.vbar([2, 3], 0.5, [0.2, 0.4], color=[colors.LOSS, colors.THIRD], alpha=0.5)
    chart.describe("Es geht aufwärts.", [("DWZ", colors.ACCENT)])
    button = pn.widgets.Button(label="Plus", on_click=actions.bind("count"))
    name = pn.widgets.TextInput(label="Rufname")
    name.param.watch(actions.bind("rename"), "value")
    actions.page.watch(
        actions.state, lambda: name.param.update(value=actions.state.player), "player"
    )
    return column(chart.layout, button, name)


def create(page):
    return View("sample.html", Sample(page, page.kept(State)), slots={"chart": "sample:chart"})
