"""The app, as a whole process and as a tab that needs no browser."""

import contextlib
import html
import io
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from jinja2 import BytecodeCache

from quickplay_sim.app.site import make_site

PATIENCE = 120  # seconds


class RunningApp(NamedTuple):
    address: str
    process: subprocess.Popen
    folder: Path


@contextlib.contextmanager
def running_app(folder):
    """Run the app on a free port, and kill it at the end with no warning."""
    command = [sys.executable, "-m", "quickplay_sim", "app", "--folder", folder, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield RunningApp(process.stdout.readline().strip(), process, folder)
        finally:
            process.kill()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


class Compiled(BytecodeCache, dict):
    """The compiled templates, which every site of a run shares."""

    def load_bytecode(self, bucket):
        bucket.code = self.get(bucket.checksum)

    def dump_bytecode(self, bucket):
        self[bucket.checksum] = bucket.code


COMPILED = Compiled()


class Tab:
    """A tab does what the pages' script does: it posts with the page's query and version, and then redraws."""

    def __init__(self, folder=None, *, beside=None):
        self.site = beside.site if beside else make_site(folder)
        self.site.testing = True
        self.site.jinja_env.bytecode_cache = COMPILED
        self.client = self.site.test_client()
        self.address = "/"
        self.page = 'data-version=""'

    def open(self, address, **query):
        self.address = f"{address}?{urlencode(query)}" if query else address
        response = self.client.get(self.address, follow_redirects=True)
        self.page = response.text
        self.status = response.status_code
        if own := re.search(r'data-address="([^"]+)"', self.page):
            self.address = html.unescape(own[1])
        return self

    def get(self, path, **query):
        return self.client.get(f"{path}?{urlsplit(self.address).query}&{urlencode(query)}")

    @property
    def text(self):
        return words(self.page)

    def part(self, name):
        """Return a part's words, and those that follow as far as the next part."""
        found = re.search(rf'id="{name}" data-part(.*?)(<\w+ id="[\w-]+" data-part|</main>)', self.page, re.S)
        return words(f"<{found[1]}")

    def send(self, path, **form):
        version = re.search(r'data-version="(\w*)"', self.page)[1]
        reply = self.client.post(f"{path}?{urlsplit(self.address).query}", data=form | {"version": version}).json
        if reply.get("stale") or not (reply.get("refused") or reply.get("shown")):
            self.open(reply.get("go") or reply.get("address") or self.address)
        return reply

    def do(self, path, **form):
        reply = self.send(path, **form)
        assert "refused" not in reply, reply
        assert self.status == 200, self.text
        return reply

    def refusal(self, path, **form):
        return " ".join(self.send(path, **form)["refused"])

    def edit(self, column, readings, cell):
        return self.do("/course/edit", column=column, readings=readings, cell=cell)["said"]

    def upload(self, **files):
        return self.open("/").send("/upload", files=[(io.BytesIO(data), name) for name, data in files.items()])

    def wait(self):
        """Wait for the job that the page shows to end, and draw the page again."""
        job = self.site.extensions["state"].jobs[int(self.address.rpartition("=")[2])]
        assert job.ended.wait(PATIENCE)
        return self.open(self.address)
