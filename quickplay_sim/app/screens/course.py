"""A course's hole cards: editing them, and seeing at once what that does."""

import contextlib
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.api.course_editor import Answer, CourseEditor
from quickplay_sim.app import forms, settings
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.history import DONE, UNDONE, Change
from quickplay_sim.app.state import desk
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.edits import changes_locked_cells, locked_readings, toggled
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.files.shipped import DEFAULT_COURSE
from quickplay_sim.views import course_editor as bench_view
from quickplay_sim.views import mend as mend_view

screen = Blueprint("course", __name__)


def opened_course() -> Opened[Course]:
    return desk().shelf.course(settings.last_opened("course", DEFAULT_COURSE))


def settings_of(opened: Opened[Course]) -> dict[str, Any]:
    return desk().folder.notes("course", opened.name) | {"golfers": settings.usual_golfers(opened)}


def _hole(course: Course) -> Hole:
    number = forms.whole("hole")
    return course.holes[0] if number is None else course.hole(number)


def _bench(opened: Opened[Course], **instead: str) -> CourseEditor:
    chosen = settings_of(opened) | instead
    return settings.bench_of(opened.cards, desk().shelf.golfers(chosen["golfers"]), chosen)


def _answer(opened: Opened[Course]) -> Answer:
    """Settings that no longer work must not shut the cards away."""
    with desk().solving:
        try:
            return _bench(opened).answer
        except InputError as error:
            refusal = error
        with contextlib.suppress(InputError):  # it may be only the reference that has gone
            return replace(_bench(opened, against="").answer, check=None, refusal=refusal)
    return Answer(refusal=refusal)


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
    """One cell, or a block that was pasted."""
    opened = opened_course()
    if forms.seen() != opened.version:
        raise desk().folder.stale(opened.name)
    course, number, words = opened.cards, _hole(opened.cards).number, []
    typed = [map(str.strip, request.form.getlist(field)) for field in ("column", "readings", "cell")]
    for columns, readings, cell in zip(*typed):
        if not (readings and cell):
            raise InputError("a cell cannot be empty: write a score such as 4" if readings else "say which readings")
        try:
            course = course.with_cells([f"{number}:{column}:{readings}={cell}" for column in columns])
        except InputError as error:
            is_block = len(request.form.getlist("cell")) > 1  # or else the page shows the place
            raise InputError(f"on {readings} under {columns}, {error.cause}" if is_block else error.cause) from None
        words.append(f"{cell} on {readings} under {listed(columns)}")
    return _saved(opened, course, Change(words[0] if len(words) == 1 else f"{len(words)} pasted cells", number))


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


@screen.post("/course/unlock")
def unlock() -> forms.Reply:
    desk().folder.note("course", opened_course().name, locks=[])
    return forms.redraw("Nothing is locked now.")


def _locked_holes(opened: Opened[Course], mended: Course) -> list[int]:
    """Those where it would change something that is locked."""
    locks, pairs = settings_of(opened).get("locks", []), zip(opened.cards.holes, mended.holes)
    return [old.number for old, new in pairs if changes_locked_cells(locks, old, new)]


@screen.get("/course/why")
def why() -> str:
    opened = opened_course()
    with desk().solving:
        result = _bench(opened).mended([_hole(opened.cards).number])
    return render_template(
        "parts/why.html", result=result, locked=_locked_holes(opened, result.course), view=mend_view, bench=bench_view
    )


@screen.post("/course/mend")
def mend() -> forms.Reply:
    """One hole's edits are shown first, with a warning if they touch a lock. Mending them all keeps to the locks."""
    opened = opened_course()
    number = None if "all" in request.form else _hole(opened.cards).number
    with desk().solving:
        result = _bench(opened).mended([number] if number else [])
    if number:
        return _saved(opened, result.course, Change(f"the edits that mend hole {number}", number))
    kept = _locked_holes(opened, result.course)
    holes = tuple(opened.cards.hole(hole.number) if hole.number in kept else hole for hole in result.course.holes)
    course = opened.cards if holes == opened.cards.holes else replace(result.course, holes=holes)
    reply = _saved(opened, course, Change(f"the edits that mend {counted(len(result.mended) - len(kept), 'hole')}"))
    if kept:
        reply["said"] += f" Left alone, for their locks: hole {listed(kept)}."
    return reply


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
