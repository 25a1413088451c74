"""A course's hole cards: editing them, and seeing at once what that does."""

import contextlib
from dataclasses import replace

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.api.course_editor import CourseEditor, Figures
from quickplay_sim.api.paper import slips
from quickplay_sim.app import forms, settings
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.drafts import require_free_to_move
from quickplay_sim.app.history import Change
from quickplay_sim.app.state import state
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.edits import changes_locked_cells, locked_readings, toggled
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.views import course_editor as view
from quickplay_sim.views import mend as mend_view

screen = Blueprint("course", __name__)


def _hole(opened: Opened[Course]) -> Hole:
    number = forms.whole("hole")
    return opened.cards.holes[0] if number is None else opened.cards.hole(number)


def _locks(opened: Opened[Course]) -> list[str]:
    return state.folder.notes("course", opened.name).get("locks", [])


def _editor(opened: Opened[Course], **overrides: str) -> CourseEditor:
    chosen = settings.for_course(opened) | overrides
    return settings.editor_for(opened.cards, state.golfers.open(chosen["golfers"]), chosen)


def _figures(opened: Opened[Course]) -> Figures:
    """Return what can be shown of the cards. Settings that no longer work must not shut the cards away."""
    with state.solving:
        try:
            return _editor(opened).figures
        except InputError as error:
            refusal = error
        with contextlib.suppress(InputError):  # It may be only the reference that has gone.
            return replace(_editor(opened, against="").figures, check=None, refusal=refusal)
    return Figures(refusal=refusal)


@screen.get("/course")
def show() -> str:
    opened = settings.current_course()
    hole = _hole(opened)
    locks = _locks(opened)
    state.folder.note("last", "", course=opened.name)
    return render_template(
        "course.html",
        opened=opened,
        hole=hole,
        every_reading=forms.ticked("every"),
        figures=_figures(opened),
        view=view,
        chosen=settings.for_course(opened),
        locks=locks,
        locked=locked_readings(locks, hole),
        choices=settings.choices(),
    )


def _save(opened: Opened[Course], course: Course, change: Change) -> forms.Reply:
    if course == opened.cards:
        return forms.redraw("That changes nothing.")
    before = _figures(opened).field
    saved = state.courses.save(opened, forms.seen(), course, change)
    state.catalog.edited(saved.name)
    said = change.saved_text(None if opened.in_place else saved.cards.name)
    if before and (after := _figures(saved).field):
        said += f" {view.effect_text(course, before, after, change.hole)}"
    return forms.redraw(said, "course.show", course=saved.name)


@screen.post("/course/edit")
def edit() -> forms.Reply:
    """Set one cell, or a block that was pasted."""
    opened = settings.current_course()
    if forms.seen() != opened.version:
        raise state.folder.stale(opened.name)
    course = opened.cards
    number = _hole(opened).number
    edits = list(zip(*(map(str.strip, request.form.getlist(field)) for field in ("column", "readings", "cell"))))
    words = f"{len(edits)} pasted cells"
    for columns, readings, cell in edits:
        if not (readings and cell):
            raise InputError("a cell cannot be empty: write a score such as 4" if readings else "say which readings")
        try:
            course = course.with_cells([f"{number}:{column}:{readings}={cell}" for column in columns])
        except InputError as error:
            where = f"on {readings} under {columns}, " if len(edits) > 1 else ""  # The page points to a lone cell.
            raise InputError(where + error.cause) from None
        if len(edits) == 1:
            words = f"{cell} on {readings} under {listed(columns)}"
    return _save(opened, course, Change(words, number))


@screen.post("/course/<any(undo, redo):way>")
def move(way: str) -> forms.Reply:
    opened = settings.current_course()

    def allow(change: Change) -> None:
        if change.moves_from:
            require_free_to_move(opened, change.moves_from)

    change = state.courses.move(opened, forms.seen(), way, allow)
    number = change.hole or forms.whole("hole")
    numbers = settings.current_course().cards.numbers
    return forms.redraw(change.moved_text(way), "course.show", hole=number and min(number, numbers[-1]))


@screen.post("/course/settings")
def choose() -> forms.Reply:
    opened = settings.current_course()
    chosen = settings.from_form() | {"golfers": forms.text("golfers")}
    with state.solving:  # Making an editor refuses settings that cannot work.
        settings.editor_for(opened.cards, state.golfers.open(chosen["golfers"]), chosen)
    state.folder.note("course", opened.name, **chosen)
    return forms.redraw("The settings are in use.")


@screen.post("/course/lock")
def lock() -> forms.Reply:
    """Put a lock on a cell or a hole, or take it off."""
    opened = settings.current_course()
    place = str(_hole(opened).number)
    words = f"hole {place}"
    if column := forms.text("column"):
        place += f":{column}:{forms.text('readings')}"
        words = f"{forms.text('readings')} under {column}"
    locks, is_on = toggled(_locks(opened), place)
    state.folder.note("course", opened.name, locks=locks)
    return forms.redraw(f"Calibrating will keep {words}." if is_on else f"Calibrating may change {words}.")


@screen.post("/course/unlock")
def unlock() -> forms.Reply:
    state.folder.note("course", settings.current_course().name, locks=[])
    return forms.redraw("Nothing is locked now.")


def _locked_holes(opened: Opened[Course], mended: Course) -> list[int]:
    """Return the holes where mending would change something that is locked."""
    locks = _locks(opened)
    return [old.number for old, new in zip(opened.cards.holes, mended.holes) if changes_locked_cells(locks, old, new)]


@screen.get("/course/why")
def why() -> str:
    opened = settings.current_course()
    with state.solving:
        result = _editor(opened).mend([_hole(opened).number])
    locked = _locked_holes(opened, result.course)
    return render_template("parts/why.html", result=result, locked=locked, view=mend_view, grid=view.grid)


@screen.get("/course/slips")
def proofread() -> str:
    opened = settings.current_course()
    return render_template("parts/slips.html", slips=slips(opened.cards), course=opened.name)


@screen.post("/course/mend")
def mend() -> forms.Reply:
    """Mend one hole, whatever is locked, since the user has seen its edits and any warning."""
    opened = settings.current_course()
    number = _hole(opened).number
    with state.solving:
        result = _editor(opened).mend([number])
    return _save(opened, result.course, Change(f"the edits that mend hole {number}", number))


@screen.post("/course/mend-all")
def mend_all() -> forms.Reply:
    """Mend every flagged hole, except where that would change something that is locked."""
    opened = settings.current_course()
    with state.solving:
        result = _editor(opened).mend([])
    kept = _locked_holes(opened, result.course)
    holes = tuple(opened.cards.hole(hole.number) if hole.number in kept else hole for hole in result.course.holes)
    course = opened.cards if holes == opened.cards.holes else replace(result.course, holes=holes)
    reply = _save(opened, course, Change(f"the edits that mend {counted(len(result.mended) - len(kept), 'hole')}"))
    if kept:
        reply["said"] += f" Left alone, for their locks: hole {listed(kept)}."
    return reply


@screen.post("/course/copy")
def copy() -> forms.Reply:
    return forms.go("course.show", course=state.courses.copy(settings.current_course(), forms.new_path()).name)


@screen.get("/course/export")
def export() -> Response:
    course = settings.current_course().cards
    return forms.download(course.name, ".xlsx", lambda path: qp.export(path, course=course))


@screen.get("/course/print")
def print_cards() -> Response:
    opened = settings.current_course()
    golfers = state.golfers.open(settings.for_course(opened)["golfers"]).cards
    parts = forms.texts("only")
    if not parts:
        raise InputError("tick at least one part to print")
    paper = forms.text("paper") or "letter"
    return forms.download(
        opened.cards.name, ".pdf", lambda path: qp.print_cards(path, opened.cards, golfers, only=parts, paper=paper)
    )
