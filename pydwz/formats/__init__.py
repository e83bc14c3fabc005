"""Tournaments from the files and tables that people have. The content tells the format."""

from typing import TYPE_CHECKING

from pydwz.lazy import lazy_names

if TYPE_CHECKING:
    from pydwz.formats.assembly import (
        NO_OPPONENTS,
        events_of,
        read,
        read_events,
        read_files,
    )
    from pydwz.formats.files import Source
    from pydwz.formats.parts import Parts
    from pydwz.formats.reading import Reading
    from pydwz.formats.sources import libraries, parse
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "assembly": (
                "NO_OPPONENTS",
                "events_of",
                "read",
                "read_events",
                "read_files",
            ),
            "files": ("Source",),
            "parts": ("Parts",),
            "reading": ("Reading",),
            "sources": ("libraries", "parse"),
        },
    )

__all__ = [
    "NO_OPPONENTS",
    "Parts",
    "Reading",
    "Source",
    "events_of",
    "libraries",
    "parse",
    "read",
    "read_events",
    "read_files",
]
