"""The app as a whole process, edited over HTTP as its page does it."""

import itertools
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import psutil

import quickplay_sim as qp

ROOT = Path(__file__).parent.parent


class Editor:
    """A user who edits a copy of Pinehurst, for the whole of tour-2024, against the shot-by-shot game."""

    def __init__(self, address: str, process: int) -> None:
        self.address = address
        self.process = psutil.Process(process)
        self.count = itertools.count()
        self.open = build_opener(ProxyHandler({})).open
        self.version = self._draw(1)

    def _draw(self, hole: int) -> str:
        page = self.open(f"{self.address}course?course=./mine&hole={hole}").read().decode()
        if "Difference" not in page:
            sys.exit("The page has no figures.")
        return re.search(r'data-version="(\w+)"', page)[1]

    def edit(self) -> None:
        """Save an edit, and fetch the page. No edit gives cards that an earlier one gave."""
        place, index = divmod(next(self.count), 18)
        hole = index + 1
        form = {"column": "WIP"[place % 3], "readings": 1 + place // 3 % 36, "cell": "x19", "version": self.version}
        reply = json.load(self.open(f"{self.address}course/edit?course=./mine&hole={hole}", urlencode(form).encode()))
        if "refused" in reply:
            sys.exit(str(reply))
        self.version = self._draw(hole)

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@contextmanager
def editor() -> Iterator[Editor]:
    with tempfile.TemporaryDirectory() as folder:
        qp.export(f"{folder}/mine", course="pinehurst")
        command = [sys.executable, "-m", "quickplay_sim", "app", "--folder", folder, "--no-browser", "--port", "0"]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as app:
            try:
                yield Editor(app.stdout.readline().strip(), app.pid)
            finally:
                app.terminate()
