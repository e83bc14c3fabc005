"""Markup for native controls with proper labels. All text is escaped.

Further keywords become attributes: `data_row=3` is `data-row="3"`, `class_="primary"` a class;
True gives a bare attribute, and False or None none.
"""

from __future__ import annotations

from collections.abc import Mapping
from html import escape


def attributes(**values: object) -> str:
    named = ((name.rstrip("_").replace("_", "-"), value) for name, value in values.items())
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in named
        if value is not None and value is not False
    )


def _label(text: str, control_id: object) -> str:
    return f"<label{attributes(for_=control_id)}><span>{escape(text)}</span></label>"


def button(label: str, action: str, **more: object) -> str:
    return f'<button type="button"{attributes(data_action=action, **more)}>{escape(label)}</button>'


def field(
    label: str,
    name: str,
    value: object = "",
    action: str | None = None,
    *,
    hint: str = "",
    error: str = "",
    **more: object,
) -> str:
    """A text input, unless `type` says otherwise. `error` marks it and replaces `hint`."""
    note = error or hint
    own = {"id": name, "autocomplete": "off", "aria_invalid": "true" if error else None} | more
    note_id = f"{own['id']}-note"
    control = attributes(
        name=name,
        value=value,
        data_action=action,
        aria_describedby=note_id if note else None,
        **own,
    )
    below = attributes(id=note_id, class_="error" if error else "hint")
    return (
        f'<div class="field">{_label(label, own["id"])}'
        f"<input{control}>{note and f'<small{below}>{escape(note)}</small>'}</div>"
    )


def select(
    label: str,
    name: str,
    options: Mapping[str, str],
    value: str,
    action: str | None = None,
    **more: object,
) -> str:
    """`options` maps each value to its label."""
    own = {"id": name} | more
    choices = "".join(
        f"<option{attributes(value=key, selected=key == value)}>{escape(text)}</option>"
        for key, text in options.items()
    )
    return (
        f'<div class="field">{_label(label, own["id"])}'
        f"<select{attributes(name=name, data_action=action, **own)}>{choices}</select></div>"
    )


def checkbox(
    label: str, name: str, checked: bool, action: str | None = None, **more: object
) -> str:
    control = attributes(name=name, checked=checked, data_action=action, **{"id": name} | more)
    return f'<label class="check"><input type="checkbox"{control}> {escape(label)}</label>'


def file_picker(label: str, action: str = "take_files", **more: object) -> str:
    """Looks like a button. Without `action`, the files go to `Page.on_files`."""
    control = attributes(data_action=action, **more)
    return f'<label class="button file-picker">{escape(label)}<input type="file"{control}></label>'
