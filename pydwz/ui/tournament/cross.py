"""A small event typed into a cross table."""

from __future__ import annotations

from html import escape

from pydwz.model import Player
from pydwz.text import Language
from pydwz.ui.retired import controls
from pydwz.ui.tournament.desk import Desk
from pydwz.ui.tournament.edits import LEGS, MAX_CROSS_PLAYERS, cross_cells
from pydwz.ui.tournament.markup import field

CHOICES = {"": "", "1:0": "1", "½:½": "½", "0:1": "0", "+:-": "+", "-:+": "−", "-:-": "−:−"}


def cross(desk: Desk, say: Language) -> str:
    if "cross" not in desk.sight.unfolded or (cells := cross_cells(desk.event)) is None:
        return ""
    players, leg = desk.event.players, desk.sight.leg
    entries = "".join(_entry(desk, say, seat, player) for seat, player in enumerate(players))
    add = controls.button(
        say("Spieler hinzufügen", "Add a player"),
        "newcomer",
        id="newcomer",
        disabled=len(players) >= MAX_CROSS_PLAYERS,
    )
    legs = "".join(
        controls.button(label, "leg", data_leg=number, aria_pressed=str(number == leg).lower())
        for number, label in zip(
            LEGS, say("Hinrunde|Rückrunde", "First leg|Return leg").split("|"), strict=True
        )
    )
    numbers = "".join(f'<th scope="col">{seat + 1}</th>' for seat in range(len(players)))
    lines = "".join(
        f'<tr><th scope="row">{seat + 1} {escape(own.name)}</th>'
        + "".join(
            _cell(say, seat, own, place, other, cells.get((own.id, other.id, leg), ""))
            for place, other in enumerate(players)
        )
        + "</tr>"
        for seat, own in enumerate(players)
    )
    hint = say(
        "Das Ergebnis gilt für die Zeile; das des Gegners ergänzt sich. + und − sind kampflos.",
        "A result is that of the row's player; the opponent's follows. + and − are forfeits.",
    )
    return (
        f'<div class="card cross on-screen"><div><h2>{say("Spieler", "Players")}</h2>'
        f'<ol class="entries">{entries}</ol>{add}</div><div><h2>{say("Ergebnisse", "Results")}</h2>'
        f'<div class="switch">{legs}</div><div class="grid"><table>'
        f"<thead><tr><td></td>{numbers}</tr></thead><tbody>{lines}</tbody></table></div>"
        f'<p class="hint">{hint}</p></div></div>'
    )


def _entry(desk: Desk, say: Language, seat: int, player: Player) -> str:
    rating = f"{player.dwz}-{player.index}" if player.dwz and player.index else player.dwz
    specs = {
        "name": ("Name", player.name, {}),
        "dwz": (
            "DWZ-Index",
            rating,
            {"placeholder": "?" if player.dwz_unknown else say("keine", "none")},
        ),
        "born": (say("Jahrgang", "Born"), player.born, {"inputmode": "numeric"}),
    }
    fields = "".join(
        field(desk, say, label, f"entry-{key}-{seat}", value, data_part=key, data_seat=seat, **more)
        for key, (label, value, more) in specs.items()
    )
    label = say(f"Spieler {seat + 1} entfernen", f"Remove player {seat + 1}")
    remove = controls.button("×", "remove", data_seat=seat, aria_label=label, class_="quiet")
    return f"<li>{fields}{remove}</li>"


def _cell(say: Language, seat: int, own: Player, place: int, other: Player, result: str) -> str:
    if seat == place:
        return '<td class="diagonal"></td>'
    options = "".join(
        f'<option value="{value}"{" selected" * (value == result)}>{label}</option>'
        for value, label in (
            {result: result} | CHOICES if result not in CHOICES else CHOICES
        ).items()
    )
    label = escape(f"{own.label} {say('gegen', 'against')} {other.label}")
    return (
        f'<td><select id="cross-{seat}-{place}" data-action="cell" data-seat="{seat}" '
        f'data-other="{place}" aria-label="{label}">{options}</select></td>'
    )
