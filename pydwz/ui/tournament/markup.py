"""Pieces of HTML that several parts of the view use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape

from pydwz.text import Language
from pydwz.ui.retired import controls
from pydwz.ui.tournament.desk import Desk

LONGEST_LIST = 100


def field(desk: Desk, say: Language, label: str, id_: str, value: object, **more: object) -> str:
    """A text field that keeps what was typed, and says why, if it was not taken."""
    error = ""
    if desk.rejected and desk.rejected.field == id_:
        value, error = desk.rejected.typed, say.text(desk.rejected.reason)
    value = "" if value is None else value
    return controls.field(label, id_, value, "edit", error=error, hint="", **more)


def fold(desk: Desk, key: str, title: str, content: Callable[[], str]) -> str:
    """A `<details>` whose content is made only while it is open."""
    is_open = key in desk.sight.unfolded
    return (
        f'<details id="fold-{key}" data-action="fold" data-key="{key}"{" open" * is_open}>'
        f"<summary>{title}</summary>{content() if is_open else ''}</details>"
    )


def items(lines: Sequence[str], total: int, say: Language, kind: str = "plain") -> str:
    """A list of lines of HTML that says so if it is only the start of `total`."""
    rest = total - len(lines)
    more = say(
        f"… und {rest} weitere. Die Suche in der Tabelle grenzt auch diese Liste ein.",
        f"… and {rest} more. The table's search narrows this list too.",
    )
    listed = "".join(f"<li>{line}</li>" for line in lines)
    return f'<ul class="{kind}">{listed}</ul>' + (f'<p class="hint">{more}</p>' if rest else "")


def trial(desk: Desk, say: Language, number: int, prefix: str, own: str | None = None) -> str:
    """A pending game with a button for each result, seen by White or by the player `own`."""
    game, names = desk.event.games[number], desk.results.names
    if own is None:
        title = f"{names[game.white]} – {names[game.black]}"
        choices = {"1:0": "1:0", "½:½": "½", "0:1": "0:1"}
    else:
        title = say("gegen ", "against ") + names[game.black if own == game.white else game.white]
        results = ["1:0", "½:½", "0:1"][:: 1 if own == game.white else -1]
        words = say("Sieg Remis Verlust", "Win Draw Loss").split()
        choices = dict(zip(results, words, strict=True))
    buttons = "".join(
        controls.button(
            label,
            "try",
            id=f"{prefix}-{number}-{place}",
            data_game=number,
            data_result=result,
            aria_pressed=str(game.result == result).lower(),
        )
        for place, (result, label) in enumerate(choices.items())
    )
    title = escape(f"{game.round}. {title}" if game.round else title)
    return f'<span>{title}</span><div role="group" aria-label="{title}">{buttons}</div>'


def paste_box(desk: Desk, say: Language, label: str) -> str:
    hint = say(
        "Hier lange tippen und „Einfügen“ wählen, oder Strg+V",
        "Long-press here and choose Paste, or press Ctrl+V",
    )
    read = controls.button(say("Auswerten", "Evaluate"), "read-draft", class_="primary")
    return (
        f'<label class="paste"><span>{label}</span><textarea id="paste" rows="3" data-paste '
        f'data-action="draft" data-live spellcheck="false" placeholder="{hint}">\n'
        f"{escape(desk.draft)}</textarea></label>{read if desk.draft.strip() else ''}"
    )


def count(number: int, say: Language, de: str, en: str) -> str:
    """`count(2, say, "Partie|Partien", "game|games")`."""
    return f"{number} {say(de, en).split('|')[-(number != 1)]}"
