"""A `Roster` from whatever `pydwz.formats` reads: a club's list, the DSB's, an event's players."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pydwz.dwz.scale import LOWEST_DWZ, proves_old_scale
from pydwz.model import Player
from pydwz.sim.model.roster import Roster
from pydwz.text import Text, refusal

if TYPE_CHECKING:
    from pydwz.formats import Parts

NAMED_ROWS = 3
SCALES = {
    "new": Text("Tippfehler: ohne DWZ zählen", "Mistyped: count as having no DWZ"),
    "old": Text("Alte Liste: alle anheben", "An old list: uplift everybody"),
}


def _listed(parts: Parts) -> Iterator[Player]:
    # Imported here, so that the site fetches no readers with the simulator.
    from pydwz.formats.tables.players import player_in

    for listed in parts.lists:
        yield from (player_in(row, listed.columns, "listed") for row in listed.rows)
    for reading in parts.readings:
        yield from reading.tournament.players


def _passed_over(parts: Parts) -> Iterator[Text]:
    """A row with only a name cannot be told from a heading such as "Jugend"."""
    from pydwz.notation.account import Reason

    if places := [each.place for each in parts.set_aside if each.reason is Reason.TITLE]:
        named, more = places[:NAMED_ROWS], " …" * (len(places) > NAMED_ROWS)
        yield Text(
            f"Zeilen, die als Titel oder Text gelten und nicht zählen: {len(places)} "
            f"({'; '.join(place.de for place in named)}{more}). "
            "Ein Spieler braucht neben dem Namen eine weitere Angabe, etwa sein Geburtsjahr.",
            f"Rows that are taken as a title or text and do not count: {len(places)} "
            f"({'; '.join(place.en for place in named)}{more}). "
            "A player needs one more detail beside the name, such as the year of birth.",
        )


def _named(players: Sequence[Player]) -> str:
    named = "; ".join(f"{p.name or '?'} ({p.dwz})" for p in players[:NAMED_ROWS])
    return named + " …" * (len(players) > NAMED_ROWS)


def _on_one_scale(
    players: list[Player], answers: Mapping[str, str]
) -> tuple[list[Player], list[Text]]:
    """Many low ratings prove an old list. A few may as well be mistyped, so that is asked."""
    from pydwz.notation.account import answer_to, ask

    low = sorted((p for p in players if p.dwz and p.dwz < LOWEST_DWZ), key=lambda p: p.dwz or 0)
    if not low:
        return players, []
    named = _named(low)
    question = Text(
        f"Seit Juni 2026 liegt keine DWZ unter {LOWEST_DWZ}, hier aber: {named}. Ist das ein "
        "Tippfehler, oder ist die ganze Liste von vor der Anhebung?",
        f"Since June 2026 no DWZ is below {LOWEST_DWZ}, but here is: {named}. Is that mistyped, "
        "or is the whole list from before the uplift?",
    )
    if sum(proves_old_scale(p.dwz) for p in low) > NAMED_ROWS:
        scale = answer_to(answers, "scale", SCALES)
    else:
        scale = ask(answers, "scale", question, SCALES)
    if scale != "new":
        return players, [Text(f"Am niedrigsten: {named}.", f"The lowest: {named}.")]
    mended = [
        replace(p, dwz=None, index=None) if p.dwz and p.dwz < LOWEST_DWZ else p for p in players
    ]
    return mended, [
        Text(f"Als Tippfehler ohne DWZ gezählt: {named}.", f"Mistyped, so with no DWZ: {named}.")
    ]


def _from_events(parts: Parts) -> Iterator[Text]:
    if names := [each.tournament.name for each in parts.readings if each.tournament.games]:
        named = "".join(f": {name}" for name in names[:1] if name) + " …" * (len(names) > 1)
        yield Text(
            f"Die Teilnehmer eines Turniers zählen als Liste, seine Partien nicht{named}.",
            f"An event's players count as a list, and its games do not{named}.",
        )


def roster_of(parts: Parts, year: int, answers: Mapping[str, str] | None = None) -> Roster:
    """From what `formats.parse` found. The DSB lists each membership, so people may repeat.

    Raises a `QuestionError` if a few ratings would make the whole list an old one.
    """
    players = [player for player in _listed(parts) if not player.computer]
    if players and all(player.dwz_unknown for player in players):
        raise refusal(
            "Die Liste hat keine Spalte „DWZ“.", "The list has no column that is headed DWZ."
        )
    people = {
        p.dsb_id or ((p.name, p.born, p.dwz, p.index) if p.name else line): p
        for line, p in enumerate(players)
    }
    counted, lowest = _on_one_scale([*people.values()], answers or {})
    roster = Roster.of(counted, year)
    notes = [*parts.problems, *_from_events(parts), *_passed_over(parts), *roster.notes, *lowest]
    if repeats := len(players) - len(people):
        notes.append(
            Text(
                f"Zeilen, die einen Spieler wiederholen und nicht zählen: {repeats}.",
                f"Rows that repeat a player and do not count: {repeats}.",
            )
        )
    return replace(roster, notes=tuple(notes))
