"""Small pieces of HTML that every result uses."""

from __future__ import annotations

from collections.abc import Iterable

from pydwz.dwz import PlayerResult
from pydwz.text import Language


def change(value: int | None, say: Language) -> str:
    if value is None:
        return ""
    tone = " gain" if value > 0 else " loss" if value < 0 else ""
    return f'<span class="change{tone}">{say.signed(value)}</span>'


def step(title: str, article: str, *paragraphs: str) -> str:
    """One item of `<ol class="steps">`."""
    cite = f" <cite>{article}</cite>" if article else ""
    body = "".join(f"<p>{text}</p>" for text in paragraphs if text)
    return f"<li><h4>{title}{cite}</h4>{body}</li>"


def facts(pairs: Iterable[tuple[str, object]]) -> str:
    """Labelled figures side by side. None shows as a dash."""
    cells = (
        f"<div><dt>{label}</dt><dd>{'–' if value is None else value}</dd></div>"
        for label, value in pairs
    )
    return f'<dl class="facts">{"".join(cells)}</dl>'


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table whose first column names the rows. The cells are HTML."""
    titles = "".join(f'<th scope="col">{title}</th>' if title else "<td></td>" for title in head)
    body = "".join(
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for first, *cells in rows
    )
    return f'<table class="figures"><thead><tr>{titles}</tr></thead><tbody>{body}</tbody></table>'


def dwz_facts(result: PlayerResult, say: Language) -> str:
    """W, We, K, the opponents' average and the performance."""
    rated = result.k is not None
    return facts(
        [
            (say("Punkte W", "Points W"), f"{say.points(result.halves)} / {result.games}"),
            (
                say("Erwartet We", "Expected We"),
                say.number(result.expected or 0, 3) if rated else None,
            ),
            ("K", say.number(result.k or 0, 1) if rated else None),
            (say("Gegner Ø", "Opponents Ø"), result.average),
            (say("Leistung", "Performance"), result.performance),
        ]
    )
