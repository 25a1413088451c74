"""The screens put together, with what all their pages and refusals share."""

import contextlib
import time
from pathlib import Path
from typing import Any

from flask import Flask, g, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from quickplay_sim.app.catalog import shipped_items
from quickplay_sim.app.folder import Stale
from quickplay_sim.app.screens import betting, course, files, golf, golfers, home, making, new_golf, progress
from quickplay_sim.app.state import AppState, desk
from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import KEYS, KINDS
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import counted, printable
from quickplay_sim.files.confinement import confined_to
from quickplay_sim.version import VERSION
from quickplay_sim.views.blocks import formatted, to_par
from quickplay_sim.views.errors import error_text, system_failure_text
from quickplay_sim.views.notices import message
from quickplay_sim.views.terms import APP

MOST_UPLOADED = limits.FILE_BYTES + 2**16  # with room for the form around it


def _sentences(error: InputError) -> list[str]:
    """A cause begins with a capital, unless it begins with the name of a file or of shipped cards."""
    lines = desk().folder.shortened(error_text(error, APP)).splitlines()
    names = [path.name for path in desk().folder.root.iterdir()] + [item.name for item in shipped_items()]
    if not error.faults[0].file and not lines[0].startswith(tuple(names)):
        lines[0] = lines[0][:1].upper() + lines[0][1:]
    return [line if line.endswith((".", "?")) else f"{line}." for line in lines]


def _refused(error: InputError, status: int = 400) -> ResponseReturnValue:
    """A form's refusal is an ordinary answer, which the page shows where it was typed."""
    if request.method == "POST":
        reply = {"refused": _sentences(error), "field": g.get("field"), "stale": isinstance(error, Stale)}
        return reply, 200 if status == 400 else status
    if request.headers.get("X-Part"):
        return render_template("parts/refusal.html", error=error)
    return render_template("refused.html", error=error), status


def _failed(error: OSError | MemoryError) -> ResponseReturnValue:
    return _refused(InputError(system_failure_text(error)))


def _not_served(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        cause = f"that is over the limit of {limits.FILE_BYTES >> 20} MB at a time"
    elif error.code == 500:
        cause = "this went wrong through a fault of ours, and your files are as they were. The terminal has more"
    else:
        cause = "the app has no such page"
    return _refused(InputError(cause), error.code or 500)


def _as_text(value: Any) -> Any:
    """Whatever a page shows, before it is escaped."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def make_site(folder: Path) -> Flask:
    site = Flask(__name__)
    site.extensions["desk"] = own = AppState(folder)
    site.config.update(MAX_CONTENT_LENGTH=MOST_UPLOADED, MAX_FORM_MEMORY_SIZE=MOST_UPLOADED)
    site.jinja_options = {
        "finalize": _as_text,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    site.jinja_env.globals.update(
        version=VERSION, desk=own, file_bytes=limits.FILE_BYTES, condition_kinds=list(zip(KEYS, KINDS))
    )
    site.jinja_env.filters.update(
        counted=counted,
        day=lambda seconds: time.strftime("%d %B %Y, %H:%M", time.localtime(seconds)).lstrip("0"),
        figure=formatted,
        to_par=to_par,
        sentence=lambda text: f"{text[:1].upper()}{text[1:]}.",
        sentences=_sentences,
        shortened=own.folder.shortened,
        worded=lambda notice: own.folder.shortened(message(notice, APP)),
    )
    for screen in (home, files, course, making, golfers, new_golf, golf, betting, progress):
        site.register_blueprint(screen.screen)

    @site.before_request
    def stay_in_the_folder() -> None:
        g.confinement = contextlib.ExitStack()
        g.confinement.enter_context(confined_to(own.folder.root))

    @site.teardown_request
    def leave_it(error: BaseException | None) -> None:
        g.pop("confinement", contextlib.ExitStack()).close()

    site.register_error_handler(InputError, _refused)
    site.register_error_handler(OSError, _failed)
    site.register_error_handler(MemoryError, _failed)
    site.register_error_handler(HTTPException, _not_served)
    return site
