"""Reading what a page sent, and replying to it.

A form is posted with its page's query, and with the version of the file that the page shows. The reply tells the page
to go to another, or to redraw its changed parts.
"""

import contextlib
import io
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import humanize
from flask import Response, g, request, send_file, url_for

from quickplay_sim.app.folder import HIDDEN, safe_name
from quickplay_sim.app.jobs import Link, Outcome, Progress
from quickplay_sim.app.state import G, SavedGames, state
from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.notices import Code
from quickplay_sim.views.notices import message
from quickplay_sim.views.terms import APP

Reply = dict[str, Any]
LARGEST_NUMBER = 10**9  # Each call has its own bounds, and says so.
UPLOAD_LIMIT = humanize.naturalsize(limits.FILE_BYTES, binary=True, format="%.0f")


@contextlib.contextmanager
def at(field: str, index: int = 0) -> Iterator[None]:
    """Show any refusal from this block beside a field. `index` says which, where several have that name."""
    g.field = field, index
    yield
    g.field = None


def text(field: str) -> str:
    """Return a field of the form, or else of the page's address."""
    return request.form.get(field, request.args.get(field, "")).strip()


def texts(field: str) -> list[str]:
    return [each.strip() for each in request.values.getlist(field) if each.strip()]


def ticked(field: str) -> bool:
    return bool(text(field))


def whole(field: str) -> int | None:
    with at(field):
        return typed.whole(text(field), 0, LARGEST_NUMBER) if text(field) else None


def seen() -> str:
    """Return the version of the file that the page was drawn from."""
    return text("version")


def new_path(suffix: str = "", default_title: str = "") -> Path:
    """Return the path for the name that was typed. With a default title, the name may be left empty."""
    if default_title and not text("name"):
        return state.folder.unused_path(default_title, suffix)
    with at("name"):
        return state.folder.chosen_path(text("name"), suffix)


def go(endpoint: str, **query: Any) -> Reply:
    return {"go": url_for(endpoint, **query)}


def start_job(title: str, back: Link, work: Callable[[Progress], Outcome]) -> Reply:
    return go("jobs.show", job=state.jobs.start(title, back, work).number)


def redraw(said: str = "", endpoint: str | None = None, **changes: Any) -> Reply:
    """Have the page redrawn, with a line of status. With an `endpoint`, its address gets these changes to its query."""
    query: dict[str, Any] = request.args.to_dict() | changes
    return {"said": said, "address": endpoint and url_for(endpoint, **query)}


def play(games: SavedGames[G], step: Callable[[G], G], said: str = "") -> Reply:
    """Take a step in the page's game."""
    games.change(text("game"), seen(), step)
    return redraw(said)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


@contextlib.contextmanager
def scratch(name: str) -> Iterator[Path]:
    """Give a path inside the folder, for a file that lasts as long as the block."""
    hidden = state.folder.root / HIDDEN
    hidden.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=hidden) as folder:
        yield Path(folder) / name


def download_csv(title: str, text: str) -> Response:
    return download(title, ".csv", lambda path: path.write_bytes(text.encode()))


def download(title: str, suffix: str, write: Callable[[Path], object]) -> Response:
    """Send the file that `write` makes, for the browser to keep."""
    with scratch(f"{safe_name(title)}{suffix}") as path:
        notices = getattr(write(path), "notices", ())
        response = send_file(io.BytesIO(path.read_bytes()), as_attachment=True, download_name=path.name)
    warnings = " ".join(message(each, APP) for each in notices if each.code == Code.MISSING_FONT)
    response.headers.update({"X-Name": quote(path.name), "X-Warnings": quote(warnings)})
    return response
