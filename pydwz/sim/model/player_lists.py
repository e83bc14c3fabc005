"""A `Roster` from whatever `pydwz.formats` reads: a club's list, the DSB's, an event's players."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pydwz.dwz.scale import LOWEST_DWZ, Scale, converted, stated_scale, stating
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
    """Each on the scale that his file states. A new event may well carry stale ratings."""
    # Imported here, so that the site fetches no readers with the simulator.
    from pydwz.formats.settle import dated_scale
    from pydwz.formats.tables.players import player_in

    for listed in parts.lists:
        is_dated = any(map(listed.week, listed.rows))
        scale = Scale.NEW if listed.is_on_new_scale else Scale.OLD if is_dated else None
        yield from (stating(player_in(row, listed.columns, "listed"), scale) for row in listed.rows)
    for event in (reading.tournament for reading in parts.readings):
        scale = Scale.OLD if dated_scale(event) is Scale.OLD else None
        yield from (stating(player, stated_scale(player) or scale) for player in event.players)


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


def _too_low(player: Player) -> bool:
    return 0 < (player.dwz or 0) < LOWEST_DWZ


def _lowest(players: Sequence[Player]) -> str:
    low = sorted(filter(_too_low, players), key=lambda player: player.dwz or 0)
    named = "; ".join(f"{p.name or '?'} ({p.dwz})" for p in low[:NAMED_ROWS])
    return named + f" … ({len(low)})" * (len(low) > NAMED_ROWS)


def _with_scales(players: list[Player], answers: Mapping[str, str]) -> list[Player]:
    """Where no file states the scale, it is the new one, unless a DWZ speaks against that."""
    from pydwz.notation.account import answer_to, ask

    scale = Scale(answer_to(answers, "scale", SCALES) or Scale.NEW)
    if named := _lowest([player for player in players if not stated_scale(player)]):
        question = Text(
            f"Seit Juni 2026 liegt keine DWZ unter {LOWEST_DWZ}, hier aber: {named}. Ist das ein "
            "Tippfehler, oder ist die ganze Liste von vor der Anhebung?",
            f"Since June 2026 no DWZ is below {LOWEST_DWZ}, but here is: {named}. Is that "
            "mistyped, or is the whole list from before the uplift?",
        )
        scale = Scale(ask(answers, "scale", question, SCALES))
    return [player if stated_scale(player) else stating(player, scale) for player in players]


def _on_one_scale(players: list[Player], year: int) -> Roster:
    """On the old scale only if all are."""
    notes = []
    if not any(player.uplifted for player in players):
        roster = Roster.of(players, year, old_scale=True)
        if named := _lowest(players):
            notes.append(Text(f"Am niedrigsten: {named}.", f"The lowest: {named}."))
        return replace(roster, notes=(*roster.notes, *notes))
    if old := sum(player.old_scale for player in players):
        notes.append(
            Text(
                f"Spieler mit einer DWZ von vor der Anhebung, die angehoben wurden: {old}.",
                f"Players with a DWZ from before the uplift, who were uplifted: {old}.",
            )
        )
    players = [converted(player, Scale.NEW) for player in players]
    if named := _lowest(players):
        notes.append(
            Text(
                f"Als Tippfehler ohne DWZ gezählt: {named}.", f"Mistyped, so with no DWZ: {named}."
            )
        )
    roster = Roster.of(
        (replace(p, dwz=None, index=None) if _too_low(p) else p for p in players), year
    )
    return replace(roster, notes=(*roster.notes, *notes))


def _from_events(parts: Parts) -> Iterator[Text]:
    if names := [each.tournament.name for each in parts.readings if each.tournament.games]:
        named = "".join(f": {name}" for name in names[:1] if name) + " …" * (len(names) > 1)
        yield Text(
            f"Die Teilnehmer eines Turniers zählen als Liste, seine Partien nicht{named}.",
            f"An event's players count as a list, and its games do not{named}.",
        )


def roster_of(parts: Parts, year: int, answers: Mapping[str, str] | None = None) -> Roster:
    """From what `formats.parse` found. The DSB lists each membership, so people may repeat.

    Raises a `QuestionError` if a DWZ is too low for today, and no file states its scale.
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
    roster = _on_one_scale(_with_scales([*people.values()], answers or {}), year)
    notes = [*_from_events(parts), *roster.notes, *_passed_over(parts)]
    if repeats := len(players) - len(people):
        notes.append(
            Text(
                f"Zeilen, die einen Spieler wiederholen und nicht zählen: {repeats}.",
                f"Rows that repeat a player and do not count: {repeats}.",
            )
        )
    # The readers may remark on every row, and would bury the rest.
    return replace(roster, notes=(*notes, *parts.problems))
