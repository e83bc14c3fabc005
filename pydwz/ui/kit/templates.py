"""The one source of HTML: autoescaping Jinja templates, named by their path below pydwz/ui/.

An unknown name fails. None writes nothing, and a `Text` its words in the page's language, as does
`say("ja", "yes")`; `german` serves longer prose. The filters are `number`, `signed`, `percent`,
`points` (of halves), `date` and `text`. controls.html and screen.html have the shared macros.
"""

from __future__ import annotations

import marshal
import os.path
import re
from collections.abc import Callable, MutableMapping
from functools import cache
from typing import Any

from jinja2 import (
    Environment,
    FileSystemLoader,
    StrictUndefined,
    Template,
    pass_context,
    pass_environment,
)
from jinja2.runtime import Context
from markupsafe import Markup, escape

from pydwz.text import Language, Text

# pathlib would add to the calculator's start.
FOLDER = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120
NOTHING = "–"


class UnindentedEnvironment(Environment):
    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """The formatter's indentation would only lengthen each drawing.

        A line with nothing but a statement writes nothing. Any other ends in white space.
        """
        lines = "\n".join(filter(None, map(str.lstrip, source.splitlines())))
        lines = re.sub(r'\n(?=[a-z-]+=")', " ", lines)
        return re.sub(r"(?m)^(\{[%#](?:(?![%#]\})[\s\S])*?)-?([%#]\})\n", r"\1-\2", lines)


class CompiledLoader(FileSystemLoader):
    """The browser has no template's text, only the code that the build made of it."""

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        with open(f"{FOLDER}/{name}c", "rb") as file:  # noqa: PTH123
            return Template.from_code(environment, marshal.load(file), globals or {})


def attributes(values: dict[str, object]) -> Markup:
    """`data_row=3` is `data-row="3"`; True gives a bare attribute, and False or None none."""
    named = ((escape(name.replace("_", "-")), value) for name, value in values.items())
    return Markup(
        "".join(
            f" {name}" if value is True else f' {name}="{escape(value)}"'
            for name, value in named
            if value is not None and value is not False
        )
    )


def _or_dash(write: Callable[..., str]) -> Callable[..., str]:
    # Jinja works out other filters on constants while compiling, in whichever language it has.
    @pass_context
    def written(_: Context, value: object, *options: object) -> str:
        return NOTHING if value is None else write(value, *options)

    return written


@cache
def environment(say: Language) -> Environment:
    @pass_environment
    def finalize(_: Environment, value: object) -> object:
        return say.text(value) if isinstance(value, Text) else "" if value is None else value

    compiled = os.path.exists(f"{FOLDER}/kit/controls.htmlc")  # noqa: PTH110
    made = UnindentedEnvironment(
        loader=(CompiledLoader if compiled else FileSystemLoader)(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=finalize,
        auto_reload=False,
    )
    made.globals.update(say=say, german=say.code != "en")
    made.filters.update(
        attributes=attributes,
        number=_or_dash(say.number),
        signed=_or_dash(say.signed),
        points=_or_dash(say.points),
        date=_or_dash(say.date),
        text=_or_dash(say.text),
        percent=_or_dash(
            lambda share, digits=0: say.number(100 * share, digits) + say("\u00a0%", "%")
        ),
    )
    return made


def render(name: str, say: Language, /, **values: object) -> Markup:
    """The whole template, as in `render("simulator/view.html", say, state=state)`."""
    return Markup(environment(say).get_template(name).render(values))


def macros(name: str, say: Language) -> Any:
    """A template's macros as functions: `macros("kit/controls.html", say).change(-8)`."""
    return environment(say).get_template(name).module
