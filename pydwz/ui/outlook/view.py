"""The outlook: sentences and tables at once, and its charts when Panel has loaded."""

from __future__ import annotations

from pydwz.ui.kit.page import Page
from pydwz.ui.kit.view import View
from pydwz.ui.outlook import words
from pydwz.ui.outlook.actions import OutlookActions
from pydwz.ui.outlook.state import State


def create(page: Page) -> View:
    return View(
        "outlook/view.html",
        OutlookActions(page, page.kept(State)),
        lambda _: {"words": words},
        {name: f"pydwz.ui.outlook.charts:{name}" for name in ("prospects", "rounds", "next_games")},
    )
