"""An evaluation as a table for others to read: CSV, HTML and plain text, without years of birth."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape

from pydwz.dwz import Evaluation
from pydwz.elo import EloRecord
from pydwz.model import Tournament
from pydwz.text import Language

Cell = str | int | float | None


@dataclass(frozen=True)
class Column:
    heading: str
    is_text: bool = False
    decimals: int = 0
    signed: bool = False

    def show(self, cell: Cell, say: Language) -> str:
        if cell is None or isinstance(cell, str):
            return cell or ""
        return (say.signed if self.signed else say.number)(cell, self.decimals)


@dataclass(frozen=True)
class Report:
    """The table of everyone. The index has a column of its own, or Excel would see a date."""

    title: str
    columns: list[Column]
    rows: list[list[Cell]]
    footnote: str
    say: Language

    def csv(self) -> bytes:
        """For German Excel: UTF-8 with a byte-order mark, semicolons and decimal commas."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=";")
        writer.writerow(_inert(column.heading) for column in self.columns)
        for row in self.rows:
            writer.writerow(map(_for_excel, self.columns, row))
        return text.getvalue().encode("utf-8-sig")

    def html(self) -> str:
        """A plain table that takes the style of the page it is pasted into."""

        def line(tag: str, cells: Iterable[str]) -> str:
            aligned = (
                f'<{tag} style="text-align:{"left" if column.is_text else "right"}">'
                f"{escape(cell)}</{tag}>"
                for column, cell in zip(self.columns, cells, strict=True)
            )
            return f"<tr>{''.join(aligned)}</tr>\n"

        header, *rows = self._shown()
        return (
            f'<table class="pydwz">\n<caption>{escape(self.title)}</caption>\n'
            f"<thead>\n{line('th', header)}</thead>\n"
            f"<tbody>\n{''.join(line('td', row) for row in rows)}</tbody>\n</table>\n"
            f"<p>{escape(self.footnote)}</p>\n"
        )

    def text(self) -> str:
        rows = [[printable(cell) for cell in row] for row in self._shown()]
        widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
        lines = (
            "  ".join(
                cell.ljust(width) if column.is_text else cell.rjust(width)
                for column, cell, width in zip(self.columns, row, widths, strict=True)
            ).rstrip()
            for row in rows
        )
        return "\n".join((printable(self.title), "", *lines, "", self.footnote))

    def _shown(self) -> list[list[str]]:
        rows = (
            [column.show(cell, self.say) for column, cell in zip(self.columns, row, strict=True)]
            for row in self.rows
        )
        return [[column.heading for column in self.columns], *rows]


def report(
    evaluation: Evaluation,
    say: Language,
    elos: Mapping[str, EloRecord] | None = None,
    ids: Iterable[str] | None = None,
) -> Report:
    """Everyone's result, or that of the players with these `ids` in their order.

    Where nobody's DWZ is known but there are Elos, it is the Elo table.
    """
    event, everyone = evaluation.tournament, evaluation.players
    if elos and shows_elo(event):
        return _elo_report(evaluation, say, elos, list(everyone if ids is None else ids))
    results = [everyone[id_] for id_ in (everyone if ids is None else ids)]
    has_teams = any(player.team for player in event.players)
    has_elos = elos is not None and any(record.new for record in elos.values())
    columns = [
        Column("Name", is_text=True),
        *([Column(say("Mannschaft", "Team"), is_text=True)] if has_teams else []),
        Column(say("DWZ alt", "Old DWZ")),
        Column(say("DWZ neu", "New DWZ")),
        Column("Index"),
        Column(say("Differenz", "Change"), signed=True),
        Column(say("Partien", "Games")),
        Column("W", decimals=1),
        Column("We", decimals=3),
        Column("K", decimals=1),
        Column(say("Leistung", "Performance")),
    ]
    if has_elos:
        columns += [Column(say("Elo alt", "Old Elo")), Column(say("Elo neu", "New Elo"))]
    columns.append(Column(say("Hinweis", "Note"), is_text=True))
    tried = {id_ for game in event.games if game.tried for id_ in (game.white, game.black)}
    rows: list[list[Cell]] = []
    for result in results:
        player = result.player
        notes = [say.text(mark) for mark in result.marks]
        if result.assumed and result.games:
            words = {"index": say("Index", "index"), "born": say("Alter", "age")}
            notes.append(
                "/".join(map(words.__getitem__, result.assumed)) + say(" angenommen", " assumed")
            )
        if player.id in tried:
            notes.append(say("Ergebnis ausprobiert", "result tried out"))
        rows.append(
            [
                player.label,
                *([player.team] if has_teams else []),
                *(result.old, result.new, result.index, result.change, result.games),
                *(result.points, result.expected, result.k, result.performance),
                *((elos[player.id].old, elos[player.id].new) if elos and has_elos else ()),
                ", ".join(notes),
            ]
        )
    title = event.name or say("DWZ-Auswertung", "DWZ evaluation")
    return Report(title, columns, rows, _footnote(evaluation, say), say)


def shows_elo(event: Tournament) -> bool:
    people = [player for player in event.players if not player.computer]
    return all(p.dwz_unknown for p in people) and any(p.elo for p in people)


def _elo_report(
    evaluation: Evaluation, say: Language, elos: Mapping[str, EloRecord], ids: list[str]
) -> Report:
    event = evaluation.tournament
    has_teams = any(player.team for player in event.players)
    columns = [
        Column("Name", is_text=True),
        *([Column(say("Mannschaft", "Team"), is_text=True)] if has_teams else []),
        Column(say("Elo alt", "Old Elo")),
        Column(say("Elo neu", "New Elo")),
        Column(say("Differenz", "Change"), signed=True),
        Column(say("Partien", "Games")),
        Column("W", decimals=1),
        Column("We", decimals=2),
        Column("K"),
        Column(say("Leistung", "Performance")),
        Column(say("Hinweis", "Note"), is_text=True),
    ]
    tried = {id_ for game in event.games if game.tried for id_ in (game.white, game.black)}
    rows: list[list[Cell]] = []
    for id_ in ids:
        player, record = evaluation.players[id_].player, elos[id_]
        notes = [say.text(mark) for mark in record.marks]
        notes += [say("K angenommen", "K assumed")] * bool(record.k and not player.elo_k)
        notes += [say("Ergebnis ausprobiert", "result tried out")] * (id_ in tried)
        rows.append(
            [
                player.label,
                *([player.team] if has_teams else []),
                *(record.old, record.new, record.change, record.counted),
                *(record.points, record.expected, record.k, record.performance),
                ", ".join(notes),
            ]
        )
    title = event.name or say("Elo-Auswertung", "Elo evaluation")
    return Report(title, columns, rows, _footnote(evaluation, say), say)


def _footnote(evaluation: Evaluation, say: Language) -> str:
    end = say.date(evaluation.end)
    return say(
        f"Inoffiziell, mit pydwz nach den Regeln vom {end} berechnet. "
        "Verbindlich ist nur die offizielle Auswertung.",
        f"Unofficial, computed by pydwz under the rules in force on {end}. "
        "Only the official evaluation binds.",
    )


def printable(text: str) -> str:
    """Names must not steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _for_excel(column: Column, cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return _inert(cell or "")
    return f"{cell:.{column.decimals}f}".replace(".", ",")


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
