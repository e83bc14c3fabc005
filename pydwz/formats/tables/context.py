"""What the lines above a table say: its event's title, and the round and match of its games."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from pydwz.formats import pace
from pydwz.formats.tables.table import Line, Table, Title
from pydwz.notation import cells, titles
from pydwz.notation.captions import Caption, read_caption

LINES_ABOVE = 12
_NEAR = 6
_START = ("turnierbeginn", "beginn", "start")
_END = ("turnierende", "ende", "end", "end date")
_NAME = ("turnier", "turniername", "bezeichnung", "tournament", "event")


def put_in_context(tables: Iterable[Table]) -> None:
    """A title and a round hold until the next. A round also ends with its event or its sheet."""
    title, held, is_first = Title(), Caption(), True
    for table in tables:
        table.title = _title(table, title, is_first)
        is_same = titles.without_group(table.title.name) == titles.without_group(title.name)
        table.held = held = held if is_same and not table.begins_sheet else Caption()
        table.captions = _captions(table.above)
        for line in table.captions:
            held = held.then(read_caption(line.text))
        for line in () if table.has("evaluated") else table.rows:
            held = held.then(caption_of(line)) if line.is_caption else held
        title, is_first = table.title, is_first and not table.is_understood


def caption_of(line: Line) -> Caption:
    """For a line among a table's rows, where a remark on the round before is no heading."""
    return Caption() if titles.is_prose(line.text) else read_caption(line.text)


def _captions(above: list[Line]) -> list[Line]:
    """A lone date, or a round in a sentence, counts only just above the table."""
    found = []
    has_heading = False
    for at, line in enumerate(lines := _without_menus(above)):
        caption, is_near = read_caption(line.text), at >= len(lines) - _NEAR
        if titles.is_prose(line.text):
            counts = is_near and not has_heading
        else:
            counts = is_near or caption.begins_stage or caption.is_match
            # Two bare names further up are as likely a page's title.
            if caption.teams and not (caption.is_match or caption.round):
                counts = line is above[-1]
            has_heading = has_heading or caption.begins_stage
        if counts and caption != Caption():
            found.append(line)
    return found


def _without_menus(lines: list[Line]) -> list[Line]:
    """Links to "Runde 1", "Runde 2", "Runde 3" head nothing."""
    numbered = [(at, line, titles.round_in(line.text)) for at, line in enumerate(lines)]
    runs = (list(run) for _, run in groupby(numbered, lambda each: each[2] and each[2] - each[0]))
    return [line for run in runs for _, line, number in run if not number or len(run) < 3]


def _title(table: Table, before: Title, is_first: bool) -> Title:
    """A table stands under the title of the one before it, unless it has its own."""
    lines = [line for line in table.above if line.is_heading or line in table.above[-LINES_ABOVE:]]
    named = [
        (name, line)
        for line in lines
        if (line.is_caption or titles.names_an_event(line.text))
        and (text := _before_the_match(line.text, table))
        and not re.match(r"[^:]{1,20}: ?\S|Spielberichtsbogen", text.replace("abelle:", ""))
        and (name := titles.name_in(text))
    ]
    group = next((name for name, _ in reversed(named) if titles.names_a_group(name)), "")
    named = [(name, line) for name, line in named if name != group]
    named = [entry for entry in named if entry[1].is_heading] or named
    events = [entry for entry in named if titles.names_an_event(entry[0])]
    if not events and (
        (is_first and not before.name) or (table.has("game") and not table.has("board"))
    ):
        events = named
    title = before
    if events and events[-1][0] != before.name:
        name, line = events[-1]
        is_of_a_round = titles.round_in(line.text)
        start, end = (None, None) if is_of_a_round else titles.dates_in(line.text)
        below = (other.text for other in lines[lines.index(line) :] if titles.name_in(other.text))
        title = Title(name, start, end, pace.of("", " ".join(below)))
    if group:
        base = titles.without_group(title.name)
        title = replace(title, name=f"{base}, {group}" if base else group)
    for line in lines:
        start, end = titles.dates_in(line.text)
        if start and end and start != end and not titles.round_in(line.text):
            title = replace(title, start=start, end=end)
    return _with_facts(title, table.facts)


def _before_the_match(line: str, table: Table) -> str:
    """In "Kreisliga, 1. Runde: Ulm 2 - Au 1" only the league is the same in every round."""
    caption = read_caption(line)
    if not (caption.teams and (caption.is_match or "home" in table.sides)):
        return line
    start = line.partition(caption.teams[0])[0]
    return start if titles.names_an_event(start) else ""


def _with_facts(title: Title, facts: dict[str, str]) -> Title:
    def fact(*labels: str) -> str:
        return next((facts[label] for label in labels if label in facts), "")

    control = fact("bedenkzeit", "time control")[:100]
    return Title(
        fact(*_NAME)[:100] or title.name,
        cells.day(fact(*_START)) or title.start,
        cells.day(fact(*_END)) or title.end,
        pace.of(control, fact(*_NAME)) or title.pace,
        control or title.time_control,
    )
