"""What a correction takes over from the DSB report that it corrects."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple
from xml.etree import ElementTree

from pydwz.formats.dsb.report_fields import Details
from pydwz.formats.dsb.report_findings import UUID
from pydwz.notation import cells, names


class EarlierReport(NamedTuple):
    details: Details
    name: str
    start: date | None
    end: date | None
    people: set[str]


def earlier_report(content: bytes | str) -> EarlierReport | None:
    """None unless it is a report with a UUID. Its `people` are keys of names."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    # Entities can unfold to any size. Without its zero bytes, UTF-16 shows them too.
    if b"<!ENTITY" in data.replace(b"\0", b""):
        return None
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError):
        return None
    if (event := root.find("{*}tournament")) is None:
        return None

    def text(tag: str) -> str:
        return event.findtext(f"{{*}}{tag}", "").strip()

    if not UUID.fullmatch(text("tournamentUUID")):
        return None
    tags = "tournamentUUID", "tournamentType", "timecontrol", "location", "url", "notes", "ageClass"
    days = cells.day(text("startDate")), cells.day(text("endDate"))
    people = {
        names.name_key(" ".join({part.text or "" for part in player if part.tag.endswith("name")}))
        for player in root.iterfind(".//{*}player")
    }
    return EarlierReport(Details(*map(text, tags)), text("label"), *days, people)
