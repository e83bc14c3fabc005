"""An imported report to the DSB leaves its UUID and details with the event, for corrections."""

from __future__ import annotations

from pydwz.club.edits.settings import set_setting
from pydwz.club.importing.incoming import Incoming
from pydwz.club.record import Club
from pydwz.formats.dsb.report_fields import Details
from pydwz.matching.questions import Choices
from pydwz.model import Tournament
from pydwz.notation.names import name_key
from pydwz.text import Text


def report_of(told: Tournament, incoming: Incoming, is_alone: bool) -> Details | None:
    """The head of the report that it came from."""
    reports = {
        report.details.uuid: report.details
        for report in reversed(incoming.reports)
        if is_alone or (name_key(report.name), report.end) == (name_key(told.name), told.end)
    }
    return next(iter(reports.values())) if len(reports) == 1 else None


def reported_as(club: Club, details: Details) -> list[str]:
    events = club.events.values()
    return [e.id for e in events if e.settings.get("report", {}).get("uuid") == details.uuid]


def with_report(club: Club, event: str, details: Details, choices: Choices) -> Club:
    kept = club.events[event].settings.get("report", {})
    if (old := kept.get("uuid", details.uuid)) != details.uuid:
        choices.notes.append(
            Text(
                f"Berichte an den DSB tragen nun die UUID {details.uuid} statt {old}.",
                f"Reports to the DSB now have the UUID {details.uuid} instead of {old}.",
            )
        )
    given = {name: value for name, value in vars(details).items() if value}
    return set_setting(club, event, "report", {**given, **kept, "uuid": details.uuid})
