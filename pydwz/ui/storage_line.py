"""Python's end of the line to site/js/storage/storage.js.

It stands outside the kit because a call into the kit would download all of it.
"""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any

from pydwz.ui.worker import host

_numbers = count(1)
_unanswered: dict[int, asyncio.Future[dict[str, Any]]] = {}
followers: dict[str, Callable[[bool], Awaitable[None]]] = {}


async def ask(order: str, *given: object) -> dict[str, Any]:
    """The answer has a `result`, or the browser's name for an `error`."""
    number = next(_numbers)
    _unanswered[number] = asyncio.get_running_loop().create_future()
    host().post(json.dumps({"storage": order, "given": given, "number": number}))
    return await _unanswered[number]


def reply(message: dict[str, Any]) -> None:
    answer = _unanswered.pop(message["number"])
    if not answer.cancelled():
        answer.set_result(message)


async def changed(message: dict[str, Any]) -> None:
    """The page has news of a collection. With `returned`, the user comes back from another tab."""
    await followers[message["collection"]](message["returned"])
