"""What the DSB's report of an event is written from."""

from __future__ import annotations

from dataclasses import fields, replace

from pydwz.formats.dsb_report import Details, Finding, missing, remarks
from pydwz.ui.events.tables import EventTables


def details_of(tables: EventTables) -> Details:
    kept = tables.event.settings.get("report", {})
    details = Details(**{field.name: str(kept.get(field.name, "")) for field in fields(Details)})
    kind = tables.kind
    # An imported report's own kind may say more than the games do, as SW-H does.
    stays = details.kind and (details.kind.startswith(kind.code) or not kind.certain)
    return details if stays else replace(details, kind=kind.code)


def findings(tables: EventTables) -> tuple[list[Finding], list[Finding]]:
    """What is missing, and what to check. The UUID is drawn when the report is first written."""
    tournament = tables.rated.with_details()
    lacking = [each for each in missing(tournament, details_of(tables)) if each.field != "uuid"]
    return lacking, remarks(tournament)
