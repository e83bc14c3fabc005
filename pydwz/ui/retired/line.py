"""Messages from a view to the page, where views.js carries them out."""

from __future__ import annotations

import asyncio
import json
from itertools import count
from typing import Any

from pydwz.ui.worker import host

_numbers = count(1)
_unanswered: dict[int, asyncio.Future[Any]] = {}


class BrowserError(Exception):
    """The browser refused. The message is its name for the error, such as QuotaExceededError."""


async def ask(order: str, *arguments: object) -> Any:
    ticket = next(_numbers)
    answer = _unanswered[ticket] = asyncio.get_running_loop().create_future()
    try:
        host().post(json.dumps({"retired": order, "given": arguments, "ticket": ticket}))
        return await answer
    finally:
        del _unanswered[ticket]


def reply(message: dict[str, Any]) -> None:
    answer = _unanswered.get(message["ticket"])
    if answer is None or answer.done():
        return
    if "error" in message:
        answer.set_exception(BrowserError(message["error"]))
    else:
        answer.set_result(message.get("result"))
