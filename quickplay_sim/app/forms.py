"""Reading what a page sent, and answering it.

A form is posted with its page's own query, and the version of the file that the page shows. The answer sends the
browser to another page, or has it draw this one again.
"""

import contextlib
import io
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Response, g, request, send_file, url_for

from quickplay_sim.app.folder import HIDDEN, fit_name
from quickplay_sim.app.jobs import Job
from quickplay_sim.app.state import desk
from quickplay_sim.domain import typed
from quickplay_sim.domain.conditions import KEYS, Conditions
from quickplay_sim.domain.notices import Code
from quickplay_sim.views.notices import message
from quickplay_sim.views.terms import APP

Reply = dict[str, Any]
LARGEST = 10**9  # each call has its own bounds, and says so


@contextlib.contextmanager
def at(field: str, place: int = 0) -> Iterator[None]:
    """A refusal in here is shown beside that field: the one at `place`, where several have its name."""
    g.field = field, place
    yield
    g.field = None


def text(field: str) -> str:
    """From the form, or else from the page's address."""
    return request.form.get(field, request.args.get(field, "")).strip()


def texts(field: str) -> list[str]:
    return [each.strip() for each in request.values.getlist(field) if each.strip()]


def ticked(field: str) -> bool:
    return bool(text(field))


def whole(field: str) -> int | None:
    with at(field):
        return typed.whole(text(field), 0, LARGEST) if text(field) else None


def number(field: str) -> float:
    with at(field):
        return typed.decimal(text(field) or "0", -100, 100)


def seen() -> str:
    return text("version")


def conditions_chosen() -> dict[str, Any]:
    """As notes hold them."""
    return {key: text(key) for key in KEYS} | {"no_conditions": ticked("no_conditions")}


def conditions_of(chosen: Mapping[str, Any]) -> Conditions:
    ground, wind, rough = (chosen.get(key) or None for key in KEYS)
    with at("no_conditions"):
        return Conditions(ground, wind, rough, off=bool(chosen.get("no_conditions")))


def go(endpoint: str, **query: Any) -> Reply:
    return {"go": url_for(endpoint, **query)}


def watch(job: Job) -> Reply:
    return go("progress.show", job=job.number)


def redraw(said: str = "", endpoint: str | None = None, **changes: Any) -> Reply:
    """With an `endpoint`, the page's address gets these changes to its query."""
    query: dict[str, Any] = {**request.args.to_dict(), **changes}
    return {"said": said, "address": endpoint and url_for(endpoint, **query)}


def download_csv(title: str, text: str) -> Response:
    return download(title, ".csv", lambda path: path.write_bytes(text.encode()))


def download(title: str, suffix: str, write: Callable[[Path], object]) -> Response:
    """What a call writes, as a file for the browser to keep."""
    scratch = desk().folder.root / HIDDEN
    scratch.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=scratch) as place:
        written = write(path := Path(place) / f"{fit_name(title)}{suffix}")
        response = send_file(io.BytesIO(path.read_bytes()), as_attachment=True, download_name=path.name)
    warnings = " ".join(
        message(each, APP) for each in getattr(written, "notices", ()) if each.code == Code.MISSING_FONT
    )
    response.headers.update({"X-Name": quote(path.name), "X-Warnings": quote(warnings)})
    return response
