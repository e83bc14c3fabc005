"""An imported report to the DSB leaves its UUID and details with the event, for corrections."""

from __future__ import annotations

from pydwz.club.edits.events import set_setting
from pydwz.club.importing.incoming import Incoming
from pydwz.club.record import Club
from pydwz.formats import Import
from pydwz.matching.questions import Choices
from pydwz.notation.names import name_key
from pydwz.text import Text


def with_report(
    club: Club, event: str | None, found: Import, incoming: Incoming, choices: Choices
) -> Club:
    told, is_alone = found.tournament, len(incoming.events) == 1
    reports = [
        report
        for report in incoming.reports
        if is_alone or (name_key(report.name), report.end) == (name_key(told.name), told.end)
    ]
    uuids = {report.details.uuid for report in reports}
    if event is None or event not in club.events or len(uuids) != 1:
        return club
    kept, details = club.events[event].settings.get("report", {}), reports[0].details
    if (old := kept.get("uuid", details.uuid)) != details.uuid:
        choices.notes.append(
            Text(
                f"Berichte an den DSB tragen nun die UUID {details.uuid} statt {old}.",
                f"Reports to the DSB now have the UUID {details.uuid} instead of {old}.",
            )
        )
    given = {name: value for name, value in vars(details).items() if value}
    return set_setting(club, event, "report", {**given, **kept, "uuid": details.uuid})
