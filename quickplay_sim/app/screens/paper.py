"""Cards typed in from paper. What is typed is kept as a draft, and reaches the cards' files only when it is whole."""

from flask import Blueprint, render_template

from quickplay_sim.api.paper import (
    GolferPaper,
    HolePaper,
    NewCoursePaper,
    Typed,
    require_read_back,
    without_golfer,
    without_hole,
)
from quickplay_sim.app import forms, settings
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.drafts import Draft, course_draft, hole_draft, require_free_to_move
from quickplay_sim.app.history import Change
from quickplay_sim.app.state import state
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers

screen = Blueprint("paper", __name__, url_prefix="/paper")
KIND = "/<any(golfer, hole, course):kind>"
FAULTS_SHOWN = 3  # of the whole


def _draft(kind: str) -> Draft:
    if kind == "golfer":
        golfers = settings.current_golfers() if forms.text("golfers") else None
        paper = GolferPaper(golfers.cards if golfers else None, forms.text("golfer"))
        if golfers and paper.card:
            return Draft(paper, golfers, golfers.name, f"golfer {paper.card.name}")
        return Draft(paper, golfers, "", "golfer")  # A new golfer's draft goes with them to any set.
    if kind == "course" and not forms.text("course"):
        return Draft(NewCoursePaper(), None, "", "course")
    course = settings.current_course()
    if kind == "course":
        return course_draft(course)
    number = course.cards.numbers[0] if forms.text("hole") == "first" else forms.whole("hole")
    return hole_draft(course, course.cards, number)


@screen.get(KIND)
def show(kind: str) -> str:
    draft = _draft(kind)
    return render_template(f"paper/{kind}.html", kind=kind, draft=draft, opened=draft.opened, boxes=draft.boxes)


def _marked(faults: dict[str, str], said: str = "") -> forms.Reply:
    sentences = {box: forms.sentence(cause) for box, cause in faults.items()}
    return {"shown": {"faults": sentences, "said": said}}


@screen.post(f"{KIND}/keep")
def keep(kind: str) -> forms.Reply:
    """Keep what was typed, and mark its faults. A box that is still empty is no fault yet."""
    draft = _draft(kind)
    given = draft.add_form()
    try:
        draft.paper.read(given)
    except InputError:  # The whole is judged when it is saved.
        return _marked({})
    return _marked({box: cause for box, cause in given.faults.items() if given.text(box)})


@screen.post(f"{KIND}/discard")
def discard(kind: str) -> forms.Reply:
    _draft(kind).keep({})
    return forms.redraw("What you typed here is thrown away.")


def _save_golfer(opened: Opened[Golfers] | None, golfers: Golfers, given: Typed) -> forms.Reply:
    name = given.text("name")
    change = Change(f"the card of {name}")
    require_read_back(golfers.select(name))
    if opened:
        settings.for_golfers(opened)  # A copy keeps the pairing.
        saved = state.golfers.save(opened, forms.seen(), golfers, change)
    else:
        path = given.optional("set", state.folder.chosen_path, ".csv")
        if given.faults:
            return {}
        saved = state.golfers.create(golfers, path or state.folder.unused_path("my golfers", ".csv"))
    said = change.saved_text(saved.cards.name if opened and not opened.in_place else None)
    return forms.go("golfers.card", golfers=saved.name, golfer=name) | {"said": said}


def _save_course(opened: Opened[Course] | None, course: Course, change: Change) -> forms.Reply:
    require_read_back(course)
    if opened:
        saved = state.courses.save(opened, forms.seen(), course, change)
        if not course.has_cards:  # Cards that are half typed go with the course to its copy.
            state.folder.note("paper", saved.name, **state.folder.notes("paper", opened.name) | {"course": {}})
    else:
        saved = state.courses.create(course, state.folder.unused_path(course.title))
    said = change.saved_text(saved.cards.name if opened and not opened.in_place else None)
    return forms.go("course.show", course=saved.name, hole=change.hole) | {"said": said}


def _save_first_cards(opened: Opened[Course], course: Course, number: int) -> forms.Reply:
    """A course has every hole's card or none, so each stays a draft until the last is typed."""
    for other in sorted(course.numbers, key=lambda each: each <= number):
        draft = hole_draft(opened, course, other)
        with_card = draft.paper.read(Typed(draft.boxes))
        if with_card is None:
            said = f"Hole {number} is kept. Now type hole {other}."
            return forms.go("paper.show", kind="hole", course=opened.name, hole=other) | {"said": said}
        course = with_card
    reply = _save_course(opened, course, Change("the hole cards"))
    for each in course.numbers:
        hole_draft(opened, course, each).keep({})
    return reply


@screen.post(f"{KIND}/save")
def save(kind: str) -> forms.Reply:
    draft = _draft(kind)
    if draft.opened and forms.seen() != draft.opened.version:
        raise state.folder.stale(draft.opened.name)
    given = draft.add_form()
    reply = {}
    try:
        cards = draft.paper.read(given)
    except InputError as error:
        raise InputError(*dict.fromkeys(fault.cause for fault in error.faults[:FAULTS_SHOWN])) from None
    if draft.opened and cards and not draft.typed:
        return _marked({}, "Nothing here has been changed.")
    if isinstance(cards, Golfers):
        reply = _save_golfer(draft.opened, cards, given)
    elif cards:
        paper = draft.paper
        if draft.opened and isinstance(paper, HolePaper) and paper.has_card and not paper.course.has_cards:
            return _save_first_cards(draft.opened, cards, paper.hole.number)
        number = paper.hole.number if isinstance(paper, HolePaper | NewCoursePaper) else None
        is_added = isinstance(paper, HolePaper) and paper.is_new
        words = f"hole {number}" if number else "the scorecard and conditions"
        change = Change(words, number, moves_from=number if is_added else None)
        reply = _save_course(draft.opened, cards, change)
    if given.faults:
        return _marked(given.faults, "Not saved yet: fill or mend what is marked. What you typed is kept.")
    draft.keep({})
    return reply


@screen.post("/golfer/remove")
def remove_golfer() -> forms.Reply:
    opened = settings.current_golfers()
    name = forms.text("golfer")
    change = Change(f"the removal of {opened.cards[name].name}")
    settings.for_golfers(opened)  # A copy keeps the pairing.
    saved = state.golfers.save(opened, forms.seen(), without_golfer(opened.cards, name), change)
    said = change.saved_text(None if opened.in_place else saved.cards.name)
    return forms.go("golfers.show", golfers=saved.name) | {"said": said}


@screen.post("/hole/remove")
def remove_hole() -> forms.Reply:
    opened = settings.current_course()
    course = opened.cards
    number = course.hole(forms.whole("hole") or 0).number
    require_free_to_move(opened, number)
    change = Change(f"the removal of hole {number}", min(number, course.numbers[-1] - 1), moves_from=number)
    return _save_course(opened, without_hole(course, number), change)
