"""The web server, which listens on the loopback address, and lets in only the user's own browser.

The secret is the first part of every path. A cookie would not do, since a browser sends it to every port of the host.
"""

import errno
import logging
import os
import secrets
import socket
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import create_server

from quickplay_sim.app.site import MOST_UPLOADED, make_site
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.writing.files import check_writable, unwritable

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8718
THREADS = 6
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = b"Refused. Open the address that `quickplay app` printed: it is new each time that the app starts.\n"


def _guarded(app: WSGIApplication, host: str, secret: str) -> WSGIApplication:
    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def with_headers(status: str, headers: list[tuple[str, str]], *more: object) -> object:
            return start_response(status, list((_HEADERS | dict(headers)).items()))

        given, _, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        is_own_page = environ.get("HTTP_HOST") == host and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")
        if not (is_own_page and secrets.compare_digest(given.encode(), secret.encode())):
            with_headers("403 Forbidden", [("Content-Type", "text/plain")])
            return [_REFUSAL]
        inner = environ | {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": f"/{rest}"}
        return app(inner, with_headers)  # type: ignore[arg-type]

    return guard


def _listen(port: int | None) -> socket.socket:
    """Listen on the port. If none is named, take the usual one, or else any that is free."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise InputError(f"port {port} {why}: choose another, or name none and a free one is found") from None


class Server:
    def __init__(self, folder: Path, port: int | None) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, and the app needs a folder")
        listener = _listen(port)
        check_writable([folder / secrets.token_hex(8)], force=True)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise unwritable(folder, error.strerror) from None
        secret = secrets.token_urlsafe(24)
        port = listener.getsockname()[1]
        host = LOOPBACK if port == 80 else f"{LOOPBACK}:{port}"  # A browser leaves out port 80.
        self.address = f"http://{host}/{secret}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A request that waits its turn is no news.
        self._server = create_server(
            _guarded(make_site(folder), host, secret),
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=2 * MOST_UPLOADED,  # A file just over the limit gets our own words.
            ident="quickplay",
        )

    def run(self) -> None:
        """Serve until the process is interrupted."""
        self._server.run()
