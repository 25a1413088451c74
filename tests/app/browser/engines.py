"""Debian's Firefox and WebKitGTK, which Playwright cannot drive. Both take WebDriver's commands."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from http.client import HTTPConnection

import pytest

PATIENCE = 60  # seconds
ENTER = "\ue007"
FIREFOX_SETTINGS = {
    "marionette.port": 0,
    "network.dns.disabled": True,  # The app's address needs no name, and Firefox's own services all do.
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def once(ask):
    """Return the first true answer."""
    end = time.monotonic() + PATIENCE
    while time.monotonic() < end:
        with contextlib.suppress(ConnectionRefusedError, FileNotFoundError):
            if answer := ask():
                return answer
        time.sleep(0.05)
    raise TimeoutError


@contextlib.contextmanager
def running(command, home):
    """Run a program and all that it starts, with a home of its own and no proxy."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "NO_AT_BRIDGE": "1"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Engine:
    """`send` takes a command's name in Marionette, its path in WebDriver, and its arguments."""

    def __init__(self, send):
        self.send = send

    def run(self, script, *arguments):
        return self.send("ExecuteScript", "execute/sync", {"script": script, "args": arguments})

    def open(self, address):
        self.send("Navigate", "url", {"url": address})
        self.settle()

    def settle(self):
        once(lambda: self.run("return !document.querySelector('[data-busy]')"))

    def _act(self, device, actions):
        self.send("PerformActions", "actions", {"actions": [{"type": device, "id": device, "actions": actions}]})
        self.settle()

    def click(self, selector, times=1):
        x, y = self.run(
            """const control = document.querySelector(arguments[0]);
            control.scrollIntoView({block: "center"});
            const {x, y, width, height} = control.getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round);""",
            selector,
        )
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press * times])

    def type(self, keys):
        self._act("key", [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")])


@contextlib.contextmanager
def firefox(home):
    if not shutil.which("firefox-esr"):
        pytest.skip("firefox-esr is not on the PATH")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_SETTINGS.items())
    (home / "user.js").write_text("".join(lines))
    with running(["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home], home):
        port = int(once((home / "MarionetteActivePort").read_text))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as line, line.makefile("rb") as replies:

            def receive():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def send(name, _, arguments):
                message = json.dumps([0, 1, f"WebDriver:{name}", arguments])
                line.sendall(f"{len(message)}:{message}".encode())
                *_, error, result = receive()
                assert not error, error
                return (result or {}).get("value")

            receive()  # its greeting
            send("NewSession", "", {})
            yield Engine(send)


@contextlib.contextmanager
def webkit(home):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("WebKitWebDriver and xvfb-run are not both on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def post(path, arguments):
        with contextlib.closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("POST", path, json.dumps(arguments))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], home):
        session = once(lambda: post("/session", {"capabilities": {}}))["sessionId"]
        yield Engine(lambda _, path, arguments: post(f"/session/{session}/{path}", arguments))
