"""The clubs to put the opening question to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pydwz.sim.model.job import Job
from pydwz.sim.model.presets import NO_CORRECTIONS
from pydwz.text import Text


@dataclass(frozen=True)
class Preset:
    title: Text
    sentence: Text
    keys: Mapping[str, str]


PRESETS = {
    "youth": Preset(
        Text("Jugend lernt", "Youth learns"),
        Text(
            "Jedes Jahr kommen Kinder dazu und werden schneller besser als ihre DWZ.",
            "Every year children join, and improve faster than their ratings.",
        ),
        {"gap": "350"},
    ),
    "unaided": Preset(
        Text("Ohne Korrekturen", "No corrections"),
        Text(
            "Derselbe Verein mit festem K und ohne jede Korrektur, auch ohne Mindest-DWZ.",
            "The same club with a fixed K and no correction at all, not even a minimum rating.",
        ),
        NO_CORRECTIONS,
    ),
    "reform": Preset(
        Text("Neu gegen alt", "New against old"),
        Text(
            "Dieselben Partien, gewertet nach den Regeln ab Juni 2026 und nach denen davor.",
            "The same games, rated by the rules from June 2026 and by those before.",
        ),
        {"gap": "350", "compare": "old"},
    ),
    "closed": Preset(
        Text("Unter sich", "Closed club"),
        Text(
            "Niemand kommt, geht oder lernt dazu. Die Zahlen müssten stehen bleiben.",
            "Nobody joins, leaves or learns. The ratings ought to stay put.",
        ),
        {"turnover": "0"},
    ),
    "weakest": Preset(
        Text("Schwache gehen", "The weak leave"),
        Text(
            "Wer hinten steht, hört auf und lässt seine verlorenen Punkte im Verein.",
            "Those at the bottom give up, and leave the points they lost in the club.",
        ),
        {"leavers": "weakest"},
    ),
    "trend": Preset(
        Text("Alle lernen", "All improve"),
        Text(
            "Alle werden jedes Jahr 3,5 Punkte stärker. In den Ergebnissen sieht das niemand.",
            "Everybody gains 3.5 points a year. No result can show that.",
        ),
        {"trend": "3.5"},
    ),
    "uplift": Preset(
        Text("Anhebung", "Uplift"),
        Text(
            "Nach 20 Saisons werden die Zahlen einmal angehoben, so wie im Juni 2026.",
            "After 20 seasons the ratings are raised once, as they were in June 2026.",
        ),
        {"gap": "350", "uplift_after": "20"},
    ),
    "anchor": Preset(
        Text("Anker", "Anchor"),
        Text(
            "Ein Spieler bleibt für immer genau 1500 stark. Was zeigt seine DWZ?",
            "One player stays at a strength of exactly 1500. What does his rating say?",
        ),
        {"gap": "350", "anchor_after": "2"},
    ),
}


def chosen(job: Job | None) -> str | None:
    """The preset that this job is, whatever its runs and seed."""
    plain = job and replace(job, runs=Job.runs, seed=Job.seed)
    return next((name for name, each in PRESETS.items() if Job.from_dict(each.keys) == plain), None)
