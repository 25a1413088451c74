"""Listening, on the loopback address only."""

import errno
import logging
import os
import secrets
import socket
from pathlib import Path

from waitress import create_server

from quickplay_sim.app.guard import Guard
from quickplay_sim.app.memory import share_one_pool
from quickplay_sim.app.site import MOST_UPLOADED, make_site
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.writing.files import check_writable, unwritable

LOOPBACK, USUAL_PORT = "127.0.0.1", 8718
THREADS = 6


def _bound(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise InputError(f"port {port} {why}: choose another, or name none and a free one is found") from None


def _listener(port: int | None) -> socket.socket:
    try:
        return _bound(USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        return _bound(0)


def _ready(folder: Path) -> None:
    check_writable([folder / secrets.token_hex(8)], force=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error.strerror) from None


class Server:
    def __init__(self, folder: Path, port: int | None) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, and the app needs a folder")
        listener, secret = _listener(port), secrets.token_urlsafe(24)
        _ready(folder)
        port = listener.getsockname()[1]
        host = LOOPBACK if port == 80 else f"{LOOPBACK}:{port}"  # as a browser writes it
        self.address = f"http://{host}/{secret}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a request that waits its turn is no news
        share_one_pool()
        self._server = create_server(
            Guard(make_site(folder), host, secret),
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=2 * MOST_UPLOADED,  # so that a file just over the limit gets our own words
            ident="quickplay",
        )

    def run(self) -> None:
        """Until it is interrupted."""
        self._server.run()
