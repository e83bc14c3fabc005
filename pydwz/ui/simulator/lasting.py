"""Work that outlives its view, which a change of language or another tab builds anew."""

from __future__ import annotations

from pydwz.ui.kit.page import Page


class LastingPage(Page):
    """Never closed. What it has to tell goes to the newest page, in that one's language."""

    newest: Page

    def tell(self, order: str, *arguments: object) -> None:
        self.newest.tell(order, *arguments)


def lasting(page: Page) -> Page:
    """The page on which to `spawn` and `cancel` long work, and through which that work speaks.

    Every new view calls this. The work writes into kept state, which that view watches.
    """
    kept: Page = page.memory.setdefault(lasting, LastingPage(page.say))
    if isinstance(kept, LastingPage):
        kept.newest, kept.say = page, page.say
    return kept


def end_work_with(page: Page) -> None:
    """For a page that is never rebuilt, such as a server's session."""
    page.memory[lasting] = page
