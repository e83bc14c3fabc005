"""The one way to handle what a user does: a method marked `@action`.

`data-action="rate"` calls the action of that name. A field acts on a change (with `data-live` on
every keystroke), a form on submit, `details` on opening and closing, and the rest on a click. A
double tap acts once, unless the element has `data-repeat`. An action gets the arguments it names:

| Argument | Is |
|---|---|
| `person` | `data-person` of the element or its form: text, or a number if annotated `int` |
| `value`, `field` | The control's value and name; a bool for a checkbox or `details` |
| A field's name, or `fields` | Text, a bool, or a list for checkboxes that have a `value` |
| `files` | Up to 5,000 `File`s, of 100 MB each and 300 MB in all |

Three need no element. `follow_link(keys)` runs before the first drawing and when the link changes.
`take_files(files)` gets what is dropped, and `take_paste(text, html)` a paste outside the fields
or into one with `data-paste`. The actions of `parts["name"]` are called as `name.action`.

An `InputError` leaves what was typed in place. Its message stands beside the `field` that it names,
or else beside what acted. Unsent typing is dropped when the `data-` attributes of its field or form
change, so it never goes to another person. Long work belongs in `page.spawn`.
"""

from __future__ import annotations

import inspect
import re
from asyncio import Lock
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import param

from pydwz.text import refusal
from pydwz.ui.kit.page import Page

if TYPE_CHECKING:
    from pydwz.formats import Source

# events.js does not even read larger files.
MAX_FILE_BYTES = 100_000_000

State = TypeVar("State", bound=param.Parameterized)
Method = TypeVar("Method", bound=Callable[..., object])


@dataclass(frozen=True)
class File:
    """`name` starts with the folder's, if a folder was dropped or picked."""

    name: str
    content: bytes | None

    @property
    def data(self) -> bytes:
        """The bytes, or an `InputError` if the file was too large or could not be read."""
        if self.content is None:
            limit = MAX_FILE_BYTES // 1_000_000
            raise refusal(
                f"„{self.name}“ ist keine lesbare Datei oder größer als {limit} MB.",
                f"“{self.name}” is not a readable file, or is larger than {limit} MB.",
            )
        return self.content


def sources_of(files: Sequence[File]) -> tuple[Source, ...]:
    """For the readers, once loaded. A folder's hidden files are the system's, not the user's."""
    from pydwz.formats import Source

    if not (shown := [f for f in files if not re.search(r"/(?:\.|~\$|__MACOSX)", f.name)]):
        raise refusal("Der Ordner ist leer.", "The folder is empty.")
    return tuple(Source(file.name, file.data, from_archive="/" in file.name) for file in shown)


def action(method: Method) -> Method:
    """Lets templates and widgets call a method, plain or async, by its name."""
    vars(method)["is_action"] = True
    return method


class Actions(Generic[State]):
    """Actions change `state` and draw nothing. They run one after the other."""

    def __init__(self, page: Page, state: State, in_turn_with: Actions[Any] | None = None) -> None:
        self.page, self.say, self.state = page, page.say, state
        # The actions of a part that loads later. Its markup names them as "part.action".
        self.parts: dict[str, Actions[Any]] = {}
        self._turn: Lock = in_turn_with._turn if in_turn_with else Lock()

    def offers(self, name: str) -> bool:
        return getattr(getattr(self, name, None), "is_action", False)

    async def perform(self, name: str, /, **given: Any) -> None:
        """Calls an action with those of the `given` values that it has a parameter for."""
        part, _, own = name.partition(".")
        if part in self.parts:
            await self.parts[part].perform(own, **given)
            return
        if not self.offers(name):
            raise LookupError(f"{type(self).__name__} has no @action {name}")
        method = getattr(self, name)
        async with self._turn:
            result = method(**_arguments(method, given))
            if isinstance(result, Awaitable):
                await result

    def bind(self, name: str, /, **fixed: Any) -> Callable[[param.parameterized.Event], None]:
        """A callback for a Panel widget. The action gets the widget's new value as `value`."""

        def perform(event: param.parameterized.Event) -> None:
            if not self.page.is_showing:
                self.page.spawn(self.perform(name, **{"value": event.new} | fixed))

        return perform


def _arguments(method: Callable[..., object], given: Mapping[str, Any]) -> dict[str, Any]:
    """A form's fields can be asked for one by one, or all together as `fields`."""
    wanted = inspect.signature(method).parameters
    known = {**given, **given.get("fields", {})}
    arguments = {name: known[name] for name in wanted if name in known}
    for name in arguments:
        if wanted[name].annotation in (int, "int"):
            arguments[name] = int(arguments[name])
    return arguments
