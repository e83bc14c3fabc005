"""The default story's result. The site's build computes it, so that no phone has to."""

from __future__ import annotations

from pathlib import Path

from pydwz.sim import Result, simulate
from pydwz.sim.model.job import Job
from pydwz.sim.model.presets import STORY
from pydwz.sim.work import Task, result_from_json, result_to_json

FILE = Path(__file__).with_suffix(".json")


def computed() -> str:
    """What `FILE` holds in the site. Elsewhere there is none, and the story runs like any job."""
    job = Job.from_dict(STORY)
    return result_to_json(simulate(job.scenario, job.runs, job.seed))


def stored(job: Job) -> list[Result]:
    if job != Job.from_dict(STORY) or not FILE.exists():
        return []
    return [result_from_json(Task(job.scenario, range(job.runs), job.seed), FILE.read_text())]
