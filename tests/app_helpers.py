"""The app, as a whole process and as a tab that needs no browser."""

import contextlib
import html
import io
import re
import subprocess
import sys
from urllib.parse import urlencode, urlsplit

from jinja2 import BytecodeCache

from quickplay_sim.app.site import make_site

PATIENCE = 120  # seconds


@contextlib.contextmanager
def running_app(folder, *flags):
    """Its address and its process, which is killed at the end with no warning."""
    command = [sys.executable, "-m", "quickplay_sim", "app", "--folder", folder, "--no-browser", *map(str, flags)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.kill()


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


class Compiled(BytecodeCache, dict):
    """The templates, for every site of a run."""

    def load_bytecode(self, bucket):
        bucket.code = self.get(bucket.checksum)

    def dump_bytecode(self, bucket):
        self[bucket.checksum] = bucket.code


COMPILED = Compiled()


class Tab:
    """It does what the pages' script does: posts with the page's query and version, and then draws again."""

    def __init__(self, folder=None, *, beside=None):
        self.site = beside.site if beside else make_site(folder)
        self.site.testing, self.site.jinja_env.bytecode_cache = True, COMPILED
        self.client, self.address, self.page = self.site.test_client(), "/", ""

    def open(self, address, **query):
        self.address = f"{address}?{urlencode(query)}" if query else address
        response = self.client.get(self.address, follow_redirects=True)
        self.page, self.status = response.text, response.status_code
        if own := re.search(r'data-address="([^"]+)"', self.page):
            self.address = html.unescape(own[1])
        return self

    def get(self, path, **query):
        return self.client.get(f"{path}?{urlsplit(self.address).query}&{urlencode(query)}")

    @property
    def text(self):
        return words(self.page)

    def part(self, name):
        """Its words, and those that follow as far as the next part."""
        return words(
            "<" + re.search(rf'id="{name}" data-part(.*?)(<\w+ id="[\w-]+" data-part|</main>)', self.page, re.S)[1]
        )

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

    @property
    def job(self):
        return self.site.extensions["desk"].jobs[int(self.address.rpartition("=")[2])]

    def wait(self):
        assert self.job.ended.wait(PATIENCE)
        return self.open(self.address)
