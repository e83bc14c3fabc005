"""Earlier builds, for testing that a browser which holds their data opens whole."""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
import warnings
from pathlib import Path

import pytest

from pydwz.bundle import cache
from tests.browser import harness

COMMIT = "7abac6013ccb81c55cfb08124f2c7c44388939e5"
# The last build that stores a club in format 1.
FIRST_CLUB = "1364516bf50298763fb853d095ae3686513a7095"
ROOT = Path(__file__).parents[2]
# By name, the texts that the release stores in `Upgrade.fill`. Natively: `MemoryBackend(RECORDED)`.
RECORDED = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
NO_HISTORY = "Commit {:.7} is not in this checkout (`git fetch --unshallow` gets it)."

WITH_RECORDS = """async (written) => {
    const done = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = indexedDB.open("pydwz", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    const database = await done(opening);
    const transaction = database.transaction("records", "readwrite");
    const committed = new Promise((resolve) => (transaction.oncomplete = resolve));
    const records = transaction.objectStore("records");
    for (const [name, text] of Object.entries(written)) {
        if (name.startsWith("pydwz-")) localStorage.setItem(name, text);
        else records.put(text, name);
    }
    const [names, texts] = await Promise.all([records.getAllKeys(), records.getAll()].map(done));
    await committed;
    database.close();
    return { ...localStorage, ...Object.fromEntries(names.map((name, i) => [name, texts[i]])) };
}"""


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout


def has_history(commit=COMMIT):
    try:
        git("cat-file", "-e", commit)
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def built(commit):
    """The folder of that commit's site, built by its own build."""

    def fill(draft):
        with tempfile.TemporaryDirectory() as source:
            with tarfile.open(fileobj=io.BytesIO(git("archive", commit))) as archive:
                archive.extraction_filter = getattr(tarfile, "data_filter", None)
                archive.extractall(source)
            subprocess.run([sys.executable, "build.py", draft / "site"], cwd=source, check=True)

    return cache.folder(f"release-{commit[:7]}", fill, f"Building {commit[:7]}") / "site"


class SwitchingHandler(harness.RecordingHandler):
    """Serves whichever `folder` the server has now."""

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        # The older build's files may be the newer ones by their dates.
        del self.headers["If-Modified-Since"]
        return super().translate_path(path)


class Upgrade:
    """One browser profile and one origin, whose host first has the release and then this build.

    upgrade.fill()
    page = upgrade.new("view=season")
    """

    def __init__(self, page, host, site):
        self.page, self.host, self.site = page, host, site

    def old(self, fragment="", commit=COMMIT):
        """The page, showing that build. Without history this skips the test, with a warning."""
        if not has_history(commit):
            reason = NO_HISTORY.format(commit)
            warnings.warn(f"{reason} A migration test did not run.", stacklevel=2)
            pytest.skip(reason)
        return self._open(built(commit), fragment)

    def new(self, fragment="", *, in_new_tab=False):
        """The page, showing this build. With `in_new_tab`, the release stays open beside it."""
        if in_new_tab:
            self.page = self.page.context.new_page()
        return self._open(self.site, fragment)

    def records(self, written=None):
        """Puts texts where the release keeps them, and returns all that are there, by name."""
        return self.page.evaluate(WITH_RECORDS, written or {})

    def fill(self):
        """Has the release store entries, a season and a tournament. Without history, RECORDED.

        The calculator has 1600-20, born 1980, beating 1750 on 1 December 2026 (1620). The season
        has that event as "Open" of "Papa". The tournament is the release's example.
        """
        if not has_history(COMMIT):
            words = f"{NO_HISTORY.format(COMMIT)} Its recorded storage stands in."
            warnings.warn(words, stacklevel=2)
            self.records(RECORDED)
            return
        page = self.old(harness.CALCULATION.replace("1980", "1979"))
        page.get_by_label("Geburtsjahr").fill("1980")
        page.get_by_test_id("new-rating").wait_for()
        page.locator("#to-season").click()
        page.locator("#offer-player").fill("Papa")
        page.locator("#offer-name").fill("Open")
        page.keyboard.press("Enter")
        page.get_by_test_id("season-dwz").wait_for()
        page.get_by_role("link", name="Turnier", exact=True).click()
        page.get_by_role("button", name="Beispiel").click()
        page.get_by_test_id("tournament-table").wait_for()
        harness.until_python_rests(page)

    def _open(self, folder, fragment):
        self.page.goto(f"{self.host.url}{harness.BLANK}")
        self.host.folder = folder
        self.page.goto(f"{self.host.url}index.html#{fragment}")
        return self.page
