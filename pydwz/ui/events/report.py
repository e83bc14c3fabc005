"""What the DSB's report of an event is written from."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any

from pydwz.formats.dsb.report_fields import dates_of, games_are_dated
from pydwz.formats.dsb_report import Details, Finding, missing, remarks, write
from pydwz.ui.events.tables import EventTables

HYBRID = "-H"


def details_of(tables: EventTables) -> Details:
    kept = tables.event.settings.get("report", {})
    details = Details(**{field.name: str(kept.get(field.name, "")) for field in fields(Details)})
    kind = tables.kind
    # An imported report's own kind may say more than the games do.
    code = kind.code if kind.certain else details.kind.removesuffix(HYBRID) or kind.code
    return replace(details, kind=code + HYBRID * details.kind.endswith(HYBRID))


def lacking(tables: EventTables) -> list[Finding]:
    """The UUID is drawn when the form is first sent."""
    found = missing(tables.rated.with_details(), details_of(tables), tables.today)
    return [each for each in found if each.field != "uuid"]


def content(tables: EventTables) -> bytes:
    return write(tables.rated.with_details(), details_of(tables), _listed_elos(tables))


def values(tables: EventTables) -> dict[str, Any]:
    tournament = tables.rated.with_details()
    return {
        "details": details_of(tables),
        "lacking": lacking(tables),
        "remarks": remarks(tournament, _listed_elos(tables)),
        "played_days": dates_of(tournament) if games_are_dated(tournament) else None,
    }


def _listed_elos(tables: EventTables) -> dict[str, int]:
    """The official ones of the last game's month. One typed for a later day may be the next."""
    end, people = dates_of(tables.tournament)[1], tables.rated.chain.people
    return {
        player: figure.elo
        for player, person in tables.event.people.items()
        for figure in people[person].figures
        if figure.elo and figure.day and end
        if figure.day.replace(day=1) == end.replace(day=1) and (figure.listed or figure.day <= end)
    }
