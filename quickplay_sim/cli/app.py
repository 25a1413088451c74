"""The `app` command."""

import contextlib
import threading
import webbrowser
from pathlib import Path

import click

from quickplay_sim.domain.text import printable


@click.command("app")
@click.option(
    "--folder", default="~/quickplay-work", metavar="DIR", help="Where your work is kept. It is made if need be."
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def app(folder: str, port: int | None, no_browser: bool) -> None:
    """Edit cards and play at the table, in your browser."""
    from quickplay_sim.app.server import Server  # slow to import

    place = Path(folder).expanduser()
    server = Server(place, port)
    click.echo(server.address)
    click.echo(f"Your work is saved as you go, in {printable(str(place.resolve()))}. Ctrl+C stops the app.")
    if not no_browser:  # on a thread, since some browsers return only when they are closed
        threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run()


COMMANDS = (app,)
