"""A course's hole cards: editing them, and seeing at once what that does."""

from typing import Any

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.api.bench import Answer, Bench
from quickplay_sim.app import forms, settings
from quickplay_sim.app.desk import desk
from quickplay_sim.app.history import DONE, UNDONE, Change
from quickplay_sim.app.shelf import Opened
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.edits import locked_readings, toggled
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.tables.shipped import DEFAULT_COURSE
from quickplay_sim.views import bench as bench_view
from quickplay_sim.views import mend as mend_view

screen = Blueprint("course", __name__)


def opened_course() -> Opened[Course]:
    return desk().shelf.course(settings.last_opened("course", DEFAULT_COURSE))


def settings_of(opened: Opened[Course]) -> dict[str, Any]:
    return desk().folder.notes("course", opened.name) | {"golfers": settings.usual_golfers(opened)}


def _hole(course: Course) -> Hole:
    number = forms.whole("hole")
    return course.holes[0] if number is None else course.hole(number)


def _bench(opened: Opened[Course]) -> Bench:
    chosen = settings_of(opened)
    return settings.bench_of(opened.cards, desk().shelf.golfers(chosen["golfers"]), chosen)


def _answer(opened: Opened[Course]) -> Answer:
    """Settings that no longer work must not shut the cards away."""
    try:
        with desk().solving:
            return _bench(opened).answer
    except InputError as error:
        return Answer(refusal=error)


@screen.get("/course")
def show() -> str:
    own, opened = desk(), opened_course()
    hole, answer, chosen = _hole(opened.cards), _answer(opened), settings_of(opened)
    own.folder.note("last", "", course=opened.name)
    return render_template(
        "course.html",
        opened=opened,
        hole=hole,
        place=opened.cards.holes.index(hole),
        every_reading=forms.ticked("every"),
        answer=answer,
        view=bench_view,
        chosen=chosen,
        locks=chosen.get("locks", []),
        locked=locked_readings(chosen.get("locks", []), hole),
        moves=own.shelf.can_move(opened),
        choices=settings.choices(),
    )


def _saved(opened: Opened[Course], course: Course, change: Change) -> forms.Reply:
    if course == opened.cards:
        return forms.redraw("That changes nothing.")
    before, now = _answer(opened).field, desk().shelf.save(opened, forms.seen(), course, change)
    desk().catalog.edited(now.name)
    said = f"Saved {change.words}" + (f", in a copy named {now.cards.name}." if now.name != opened.name else ".")
    if before and (after := _answer(now).field):
        said += f" {bench_view.what_moved(course, before, after, change.hole)}"
    return forms.redraw(said, "course.show", course=now.name)


@screen.post("/course/edit")
def edit() -> forms.Reply:
    opened = opened_course()
    if forms.seen() != opened.version:
        raise desk().folder.stale(opened.name)
    number, readings, cell = _hole(opened.cards).number, forms.text("readings"), forms.text("cell")
    if not (readings and cell):
        raise InputError("a cell cannot be empty: write a score such as 4" if readings else "say which readings")
    edits = [f"{number}:{column}:{readings}={cell}" for column in forms.text("column")]
    try:
        course = opened.cards.with_cells(edits)
    except InputError as error:
        raise InputError(error.cause) from None  # the page shows the place
    return _saved(opened, course, Change(f"{cell} on {readings} under {listed(forms.text('column'))}", number))


@screen.post("/course/<any(undo, redo):way>")
def move(way: str) -> forms.Reply:
    opened = opened_course()
    if not opened.in_place:
        raise InputError(f"there is nothing to {way}")
    change = desk().shelf.move(opened.name, forms.seen(), UNDONE if way == "undo" else DONE)
    there = {"hole": change.hole} if change.hole else {}
    return forms.redraw(f"{'Undid' if way == 'undo' else 'Redid'} {change.words}.", "course.show", **there)


@screen.post("/course/settings")
def choose() -> forms.Reply:
    own, opened = desk(), opened_course()
    chosen = settings.from_form() | {"golfers": forms.text("golfers")}
    with own.solving:
        settings.bench_of(opened.cards, own.shelf.golfers(chosen["golfers"]), chosen)
    own.folder.note("course", opened.name, **chosen)
    return forms.redraw("The settings are in use.")


@screen.post("/course/lock")
def lock() -> forms.Reply:
    """It puts a lock on, or takes it off."""
    opened = opened_course()
    hole, locks = _hole(opened.cards), settings_of(opened).get("locks", [])
    place = f"{hole.number}:{forms.text('column')}:{forms.text('readings')}" if forms.text("column") else hole.number
    locks, is_on = toggled(locks, str(place))
    desk().folder.note("course", opened.name, locks=locks)
    what = f"{forms.text('readings')} under {forms.text('column')}" if forms.text("column") else f"hole {hole.number}"
    return forms.redraw(f"Calibrating will keep {what}." if is_on else f"Calibrating may change {what}.")


@screen.get("/course/why")
def why() -> str:
    opened = opened_course()
    with desk().solving:
        result = _bench(opened).mended([_hole(opened.cards).number])
    return render_template("parts/why.html", result=result, view=mend_view)


@screen.post("/course/mend")
def mend() -> forms.Reply:
    opened = opened_course()
    number = None if "all" in request.form else _hole(opened.cards).number
    with desk().solving:
        result = _bench(opened).mended([number] if number else [])
    words = f"the edits that mend {f'hole {number}' if number else counted(len(result.mended), 'hole')}"
    return _saved(opened, result.course, Change(words, number))


@screen.post("/course/copy")
def copy() -> forms.Reply:
    own = desk()
    with forms.at("name"):
        path = own.folder.new(forms.text("name"))
    return forms.go("course.show", course=own.shelf.copy(opened_course(), path).name)


@screen.get("/course/export")
def export() -> Response:
    course = opened_course().cards
    return forms.download(course.name, ".xlsx", lambda path: qp.export(path, course=course))


@screen.get("/course/print")
def print_cards() -> Response:
    opened = opened_course()
    golfers, parts = desk().shelf.golfers(settings_of(opened)["golfers"]).cards, forms.texts("only")
    paper = forms.text("paper") or "letter"
    return forms.download(
        opened.cards.name, ".pdf", lambda path: qp.print_cards(path, opened.cards, golfers, only=parts, paper=paper)
    )
