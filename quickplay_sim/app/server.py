"""The web server, which listens on the loopback address only."""

import errno
import logging
import os
import secrets
import socket
from pathlib import Path

from waitress import create_server

from quickplay_sim.app.guard import Guard
from quickplay_sim.app.site import MOST_UPLOADED, make_site
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.writing.files import check_writable, unwritable

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8718
THREADS = 6


def _listen(port: int | None) -> socket.socket:
    """Listen on the port. If none is named, take the usual one, or else any that is free."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise InputError(f"port {port} {why}: choose another, or name none and a free one is found") from None


def _make_folder(folder: Path) -> None:
    check_writable([folder / secrets.token_hex(8)], force=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error.strerror) from None


class Server:
    def __init__(self, folder: Path, port: int | None) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, and the app needs a folder")
        listener = _listen(port)
        _make_folder(folder)
        secret = secrets.token_urlsafe(24)
        port = listener.getsockname()[1]
        host = LOOPBACK if port == 80 else f"{LOOPBACK}:{port}"  # A browser leaves out port 80.
        self.address = f"http://{host}/{secret}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A request that waits its turn is no news.
        self._server = create_server(
            Guard(make_site(folder), host, secret),
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=2 * MOST_UPLOADED,  # A file just over the limit gets our own words.
            ident="quickplay",
        )

    def run(self) -> None:
        """Serve until the process is interrupted."""
        self._server.run()
