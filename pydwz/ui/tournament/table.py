"""The table of everyone. A phone shows old, new and change; the rest unfolds with the player."""

from __future__ import annotations

from html import escape

from pydwz.text import Language
from pydwz.ui.calculator.markup import change
from pydwz.ui.retired import controls
from pydwz.ui.tournament import rows
from pydwz.ui.tournament.desk import PAGE, Desk
from pydwz.ui.tournament.player import player_card

SORTS = ("name", "old", "new", "change", "points", "expected", "k", "performance")
FIGURES = SORTS[4:]


def table(desk: Desk, say: Language) -> str:
    if not desk.work:
        return ""
    seats, event = rows.ordered(desk), desk.event
    shown = [rows.row(desk, seat) for seat in seats[: desk.sight.rows]]
    games = (event.games[number] for number in desk.results.open_games)
    tried = {id_ for game in games if game.tried for id_ in (game.white, game.black)}
    body = "".join(_line(desk, say, row, row.player.id in tried) for row in shown)
    scale = "Elo" if desk.shows_elo else "DWZ"
    return (
        f'<div class="card">{_filters(desk, say)}'
        '<table class="everyone" data-testid="tournament-table">'
        f'<caption class="visually-hidden">{say(f"{scale} aller Spieler", f"Everyone’s {scale}")}'
        f"</caption><thead><tr>{_headings(desk, say)}</tr></thead><tbody>{body}</tbody></table>"
        f"{_foot(desk, say, shown, len(seats))}</div>"
    )


def _filters(desk: Desk, say: Language) -> str:
    sight = desk.sight
    label = say("Name oder Verein suchen", "Find a name or club")
    parts = [controls.field(label, "search", sight.query, "search", type="search", data_live=True)]
    if teams := sorted({player.team for player in desk.event.players} - {""}):
        options = {"": say("Alle", "All")} | {team: team for team in teams}
        parts.append(
            controls.select(say("Mannschaft", "Team"), "team", options, sight.team, "team")
        )
    parts.append(_order(desk, say))
    if desk.results.has_elos:
        buttons = "".join(
            controls.button(name, "scale", data_scale=name.lower(), aria_pressed=str(on).lower())
            for name, on in (("DWZ", not desk.shows_elo), ("Elo", desk.shows_elo))
        )
        label = say("Wertung", "Rating")
        parts.append(f'<div class="switch" role="group" aria-label="{label}">{buttons}</div>')
    return f'<div class="fields filters">{"".join(parts)}</div>'


def _order(desk: Desk, say: Language) -> str:
    """A phone has no room for all headings, so it picks the order from a list."""
    labels = say(
        "Tabelle|Name|Alt|Neu|Differenz|Punkte W|Erwartet We|K|Leistung",
        "Table|Name|Old|New|Change|Points W|Expected We|K|Performance",
    )
    options = dict(zip(("", *SORTS), labels.split("|"), strict=True))
    choice = controls.select(say("Sortierung", "Order"), "order", options, desk.sight.sort, "order")
    return f'<div class="narrow">{choice}</div>'


def _width(desk: Desk, key: str) -> str:
    """Of the figures, a phone shows only the one that the table is sorted by."""
    return ' class="wide"' if key in FIGURES and key != desk.sight.sort else ""


def _headings(desk: Desk, say: Language) -> str:
    sight, scale = desk.sight, "Elo" if desk.shows_elo else "DWZ"
    prefix = f'<span class="wide">{scale} </span>'
    labels = ["Name", prefix + say("alt", "old"), prefix + say("neu", "new")]
    spoken = f'<span class="visually-hidden">{say("Differenz", "Change")}</span>'
    labels += [f'<span aria-hidden="true">±</span>{spoken}']
    labels += ["W", "We", "K", say("Lstg.", "Perf.")]
    order = "descending" if sight.descending else "ascending"
    cells = []
    for key, label in zip(SORTS, labels, strict=True):
        cell = _width(desk, key) + controls.attributes(aria_sort=key == sight.sort and order)
        button = controls.attributes(
            type="button", id=f"sort-{key}", data_action="sort", data_key=key
        )
        cells.append(f'<th scope="col"{cell}><button{button}>{label}</button></th>')
    typed = ["K" if desk.shows_elo else "Index", say("Jahrgang", "Born")]
    return "".join(cells) + "".join(f'<th scope="col" class="wide typed">{t}</th>' for t in typed)


def _line(desk: Desk, say: Language, row: rows.Row, is_tried: bool) -> str:
    seat, player, record = row
    name, is_open = escape(player.label), seat == desk.sight.seat
    assumed = record.assumed if record and record.counted else ()
    badges = "".join(
        f' <span class="badge">{say.text(mark)}</span>'
        for mark in (record.marks if record else ())
        if desk.shows_elo or desk.results.knows_a_dwz
    )
    if is_tried:
        badges += f' <span class="badge tried">{say("ausprobiert", "tried out")}</span>'
    if club := player.team or player.club:
        badges += f"<small>{escape(club)}</small>"
    old, new, moved = player.dwz, "–", ""
    figures = ["", "", "", ""]
    if record:
        games = record.counted
        old, new, moved = record.old, str(record.new or "–"), change(record.change, say)
        figures = [
            f"{say.points(record.halves)}/{games}" if games else "",
            say.number(record.expected, 2) if games and record.expected is not None else "",
            "" if record.k is None else say.number(record.k, 0 if desk.shows_elo else 1),
            str(record.performance or ""),
        ]
    if assumed:
        new += f'<abbr title="{say("beruht auf einer Annahme", "rests on an assumption")}">*</abbr>'
    own = ("k", player.elo_k, player.elo) if desk.shows_elo else ("index", player.index, player.dwz)
    inputs = (
        _input(desk, say, row, *own[:2], assumed) if own[2] else "",
        _input(desk, say, row, "born", player.born, assumed),
    )
    line = (
        f'<tr id="row-{seat}" data-action="player" data-seat="{seat}"{" class=opened" * is_open}>'
        f'<th scope="row"><button type="button" id="name-{seat}" '
        f'aria-expanded="{str(is_open).lower()}">{name}</button>{badges}</th>'
        f'<td>{old or "–"}</td><td class="new">{new}</td><td>{moved}</td>'
        + "".join(
            f"<td{_width(desk, key)}>{cell}</td>"
            for key, cell in zip(FIGURES, figures, strict=True)
        )
        + "".join(f'<td class="wide typed">{control}</td>' for control in inputs)
        + "</tr>"
    )
    if not is_open:
        return line
    card = player_card(desk, say, seat)
    return f'{line}<tr id="card-{seat}" class="player"><td colspan="10">{card}</td></tr>'


def _input(
    desk: Desk, say: Language, row: rows.Row, field: str, value: object, assumed: tuple[str, ...]
) -> str:
    id_, more = f"cell-{field}-{row.seat}", ""
    label = {"index": "Index", "k": "K", "born": say("Jahrgang", "Year of birth")}[field]
    if field in assumed:
        guess = {"index": "11+", "born": say("ab 26", "26+")}.get(field) or (
            row.record and row.record.k
        )
        more = f' class="assumed" placeholder="{guess}"'
    if desk.rejected and desk.rejected.field == id_:
        value, more = escape(desk.rejected.typed), ' aria-invalid="true"'
    return (
        f'<input id="{id_}" name="{id_}" value="{value or ""}" inputmode="numeric" '
        f'autocomplete="off" data-action="edit" data-part="{field}" data-seat="{row.seat}" '
        f'aria-label="{label}: {escape(row.player.label)}"{more}>'
    )


def _foot(desk: Desk, say: Language, shown: list[rows.Row], found: int) -> str:
    parts = []
    if not found:
        parts.append(f"<p>{say('Niemand gefunden.', 'Nobody found.')}</p>")
    if found > len(shown):
        step = min(found - len(shown), 4 * PAGE)
        parts.append(
            f'<div class="actions more"><span>{len(shown)} {say("von", "of")} {found}</span>'
            + controls.button(say(f"{step} weitere zeigen", f"Show {step} more"), "more", id="more")
            + "</div>"
        )
    if any(r.record and r.record.counted and r.record.assumed for r in shown):
        note = say(
            "* Index (11+) oder Alter (ab 26) ist angenommen. "
            "Bei Kindern kann das 100 Punkte ausmachen.",
            "* The index (11+) or the age (26+) is assumed. For a child that can make 100 points.",
        )
        note = say("* K ist angenommen.", "* K is assumed.") if desk.shows_elo else note
        advice = say(
            "Tippe auf einen Namen, um es einzutragen, oder öffne die Spielerliste des DSB.",
            "Tap a name to enter it, or open the DSB's player list.",
        )
        parts.append(f'<p class="hint">{note} <span class="on-screen">{advice}</span></p>')
    return "".join(parts)
