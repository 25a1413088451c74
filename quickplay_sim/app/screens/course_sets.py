"""Checking a whole set of courses, and reporting on it."""

from typing import Any

from flask import Blueprint, render_template

import quickplay_sim as qp
from quickplay_sim.api.course_sets import ALL
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.folder import is_own
from quickplay_sim.app.jobs import Link, Outcome, Progress
from quickplay_sim.app.screens.jobs import cards_arguments, start_report
from quickplay_sim.app.state import state
from quickplay_sim.domain.errors import InputError

screen = Blueprint("course_sets", __name__)
BACK = Link("Choose other courses", "course_sets.show", {})


@screen.get("/set")
def show() -> str:
    # Several courses' scores repeat their holes. That is a fault in a file for one course, and is wanted here.
    scores = [item for item in state.catalog.own() if item.kind in (*catalog.ROUNDS, *catalog.BY_HOLE)]
    choices = settings.choices() | {"references": scores}
    return render_template("course_set.html", choices=choices, chosen=state.folder.notes("set", ""))


def _arguments() -> dict[str, Any]:
    """Return the form as `check` takes it, and remember it for next time."""
    names = forms.texts("courses")
    if not names:
        with forms.at("courses"):
            raise InputError("tick the courses of the set")
    chosen = settings.from_form() | {"golfers": forms.text("golfers"), "courses": names}
    courses = [state.courses.open(name).cards if is_own(name) else ALL for name in names]
    arguments = {"course": courses} | cards_arguments(chosen) | settings.reference_of(chosen)._asdict()
    state.folder.note("set", "", **chosen)
    return arguments


@screen.post("/set/check")
def check() -> forms.Reply:
    arguments = _arguments()

    def work(progress: Progress) -> Outcome:
        return Outcome("", BACK, qp.check(progress=progress, **arguments))

    return forms.start_job("Checking the set", BACK, work)


@screen.post("/set/report")
def report() -> forms.Reply:
    return start_report("the set", "set", BACK, _arguments())
