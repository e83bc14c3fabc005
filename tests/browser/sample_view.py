"""A view that uses every part of the Panel kit. The tests load it into the page's Python."""

from html import escape

import panel as pn
from bokeh.models import ColumnDataSource

from pydwz.text import InputError, Text
from pydwz.ui.panel_kit import Chart, Html, StorageError, colors, controls


class Sample:
    def __init__(self, page):
        self.page = page
        self.name = page.params.get("name", "")
        self.heard = ""
        self.controls = Html()
        self.source = ColumnDataSource({"x": [0, 1], "y": [0.5, 1], "label": ["null", "eins"]})
        self.chart = Chart(page.say, "Verlauf", "Runde", "DWZ")
        line = self.chart.figure.line("x", "y", source=self.source, color=colors.ACCENT)
        self.chart.figure.varea([0, 1], [0.4, 0.6], [0.6, 1], color=colors.GAIN, alpha=0.2)
        self.chart.figure.vbar(
            [2, 3], 0.5, [0.2, 0.4], color=[colors.LOSS, colors.THIRD], alpha=0.5
        )
        self.chart.hover(line, "@label", mode="vline")
        self.chart.describe("Es geht aufwärts.", [("DWZ", colors.ACCENT)])
        for action in ("count", "name", "form", "save", "load", "refuse", "crash"):
            page.on(action, getattr(self, f"on_{action}"))
        page.on("download", lambda event: page.download("ä.csv", "ä;1"))
        page.on("copy", lambda event: page.copy("plain", "<b>rich</b>"))
        page.on_files(lambda files: self.draw([(file.name, file.data) for file in files]))
        page.on_paste(lambda paste: self.draw((paste.html, paste.text)))
        self.draw()

    def draw(self, heard=""):
        count = self.page.memory.get("count", 0)
        actions = ("save", "load", "refuse", "crash", "download", "copy")
        self.controls.object = (
            "<p>One more line</p>" * count
            + controls.button(self.page.say("Zählen", "Count"), "count")
            + controls.field("Name", "name", self.name, "name", data_live=True)
            + f'<form data-action="form">{controls.field("Ort", "place")}</form>'
            + "<details><summary>Mehr</summary>Text</details>"
            + controls.file_picker("Datei", multiple=True)
            + "".join(controls.button(action, action) for action in actions)
            + f'<p data-testid="state">{count} {escape(self.name)}</p>'
            + f'<p data-testid="heard">{escape(str(heard))}</p>'
        )

    def on_count(self, event):
        count = self.page.memory["count"] = self.page.memory.get("count", 0) + 1
        self.source.stream({"x": [count + 1], "y": [count / 3], "label": [str(count)]})
        self.draw()

    def on_name(self, event):
        self.name = event.value
        self.page.set_link({"name": self.name})
        self.draw()

    def on_form(self, event):
        self.draw(event.fields)

    async def on_save(self, event):
        await self.page.storage.save("sample", "x" * 8_000_000)
        self.draw("saved")

    async def on_load(self, event):
        try:
            stored = await self.page.storage.load("sample")
            self.draw(stored and (stored.version, len(stored.data)))
        except StorageError as error:
            self.draw(error)

    def on_refuse(self, event):
        raise InputError(Text("So nicht", "Not so"))

    async def on_crash(self, event):
        raise ZeroDivisionError


def create(page):
    sample = Sample(page)
    return pn.Column(pn.Column(sample.controls, css_classes=["card"]), sample.chart.layout)
