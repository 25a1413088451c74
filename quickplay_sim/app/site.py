"""The screens put together, with what all their pages and refusals share."""

import time
from pathlib import Path
from typing import Any

from flask import Flask, Response, g, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from quickplay_sim.app import catalog
from quickplay_sim.app.folder import Stale, is_own
from quickplay_sim.app.forms import UPLOAD_LIMIT, sentence
from quickplay_sim.app.screens import bets, betting, course, course_sets, files, golf, golfers, handicaps, jobs, paper
from quickplay_sim.app.state import AppState, state
from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import KEYS, KINDS
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted, printable
from quickplay_sim.files.confinement import confined_to
from quickplay_sim.version import VERSION
from quickplay_sim.views.blocks import formatted, to_par
from quickplay_sim.views.cards import course_figures, handicap_text, has_stroke_index, hole_title
from quickplay_sim.views.errors import error_text, system_failure_text
from quickplay_sim.views.notices import message
from quickplay_sim.views.terms import APP

MOST_UPLOADED = limits.FILE_BYTES + 2**16  # There is room for the form around the file.
MOST_FIELDS = 30_000  # in a form. A pasted cell takes three, and the largest card has 3,000 cells.
# Python asks the system for a file's type, and Windows may say that a script is plain text.
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def _sentences(error: InputError) -> list[str]:
    """Word an error. It begins with a capital, unless it begins with the name of a file or of shipped cards."""
    lines = state.folder.shortened(error_text(error, APP)).splitlines()
    names = [path.name for path in state.folder.root.iterdir()] + [item.name for item in catalog.shipped_items()]
    if not error.faults[0].file and not lines[0].startswith(tuple(names)):
        lines[0] = lines[0][:1].upper() + lines[0][1:]
    return [line if line.endswith((".", "?")) else f"{line}." for line in lines]


def _refused(error: InputError, status: int | None = None) -> ResponseReturnValue:
    """Answer a refused request. For a form or a part that is an ordinary reply, which the page shows in place."""
    if request.method == "POST":
        return {"refused": _sentences(error), "field": g.get("field"), "stale": isinstance(error, Stale)}, status or 200
    if request.headers.get("X-Part"):
        return render_template("parts/refusal.html", error=error)
    return render_template("refused.html", error=error), status or 400


def _not_served(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge) and (request.content_length or 0) <= MOST_UPLOADED:
        cause = f"that is over the limit of {MOST_FIELDS:,} fields or files, or {MOST_FIELDS // 3:,} cells, at a time"
    elif isinstance(error, RequestEntityTooLarge):
        cause = f"that is over the limit of {UPLOAD_LIMIT} at a time"
    elif error.code == 500:
        cause = "this went wrong through a fault of ours, and your files are as they were. The terminal has more"
    else:
        cause = "the app has no such page"
    return _refused(InputError(cause), error.code or 500)


def _with_its_type(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code == 200:
        response.mimetype = STATIC_TYPES[Path(request.path).suffix]
    return response


def _printable(value: Any) -> Any:
    """Make whatever a page shows printable, before it is escaped."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def make_site(folder: Path) -> Flask:
    app_state = AppState(folder)
    site = Flask(__name__)
    site.extensions["state"] = app_state
    site.wsgi_app = confined_to(app_state.folder.root)(site.wsgi_app)  # type: ignore[method-assign]
    site.config.update(MAX_CONTENT_LENGTH=MOST_UPLOADED, MAX_FORM_MEMORY_SIZE=MOST_UPLOADED, MAX_FORM_PARTS=MOST_FIELDS)
    site.jinja_options = {
        "finalize": _printable,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    site.jinja_env.globals.update(
        version=VERSION, state=app_state, catalog=catalog, condition_kinds=list(zip(KEYS, KINDS))
    )
    site.jinja_env.tests["own"] = lambda item: is_own(item.name)
    site.jinja_env.tests["with_stroke_index"] = has_stroke_index
    site.jinja_env.filters.update(
        counted=counted,
        course_figures=course_figures,
        handicap=handicap_text,
        hole_title=hole_title,
        day=lambda seconds: time.strftime("%d %B %Y, %H:%M", time.localtime(seconds)).lstrip("0"),
        figure=formatted,
        label=app_state.folder.label,
        to_par=to_par,
        sentence=sentence,
        sentences=_sentences,
        shortened=app_state.folder.shortened,
        worded=lambda notice: app_state.folder.shortened(message(notice, APP)),
    )
    for screen in (files, course, course_sets, jobs, golfers, handicaps, paper, golf, betting, bets):
        site.register_blueprint(screen.screen)
    site.after_request(_with_its_type)
    site.register_error_handler(InputError, _refused)
    site.register_error_handler(HTTPException, _not_served)
    for failure in (OSError, MemoryError):
        site.register_error_handler(failure, lambda error: _refused(InputError(system_failure_text(error))))
    return site
