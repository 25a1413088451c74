"""Cards typed in from paper. What is typed is kept as a draft, and reaches the cards' files only when it is whole."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, render_template, request

from quickplay_sim.api.paper import CoursePaper, GolferPaper, HolePaper, NewCoursePaper, Paper, Typed, require_read_back
from quickplay_sim.app import forms, settings
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.history import Change
from quickplay_sim.app.state import state
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers

screen = Blueprint("paper", __name__, url_prefix="/paper/<any(golfer, hole, course):kind>")
FAULTS_SHOWN = 3  # of the whole


@dataclass(frozen=True)
class Draft:
    """The boxes that have been typed over. They are among the notes of the cards that they belong to, if any."""

    paper: Paper[Any]
    opened: Opened[Any] | None
    owner: str
    key: str

    @property
    def typed(self) -> dict[str, str]:
        kept = state.folder.notes("paper", self.owner).get(self.key) or {}
        return {box: text for box, text in kept.items() if text != self.paper.boxes.get(box, text)}

    def rows(self, column: str) -> list[str]:
        return [box.removeprefix(f"{column}-") for box in self.paper.boxes if box.startswith(f"{column}-")]

    def keep(self, typed: dict[str, str]) -> None:
        state.folder.note("paper", self.owner, **{self.key: typed})

    def add_form(self) -> Typed:
        """Keep the boxes that the page sent, and return them all."""
        sent = {box: text for box, text in request.form.items() if box in self.paper.boxes}
        self.keep({box: text for box, text in (self.typed | sent).items() if text != self.paper.boxes[box]})
        return Typed(self.paper.boxes | self.typed)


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
        return Draft(CoursePaper(course.cards), course, course.name, "course")
    number = forms.whole("hole")
    return Draft(HolePaper(course.cards, number), course, course.name, f"hole {number or 'new'}")


@screen.get("")
def show(kind: str) -> str:
    draft = _draft(kind)
    boxes = draft.paper.boxes | draft.typed
    return render_template(f"paper/{kind}.html", kind=kind, draft=draft, opened=draft.opened, boxes=boxes)


def _marked(faults: dict[str, str], said: str = "") -> forms.Reply:
    sentences = {box: f"{cause[:1].upper()}{cause[1:]}." for box, cause in faults.items()}
    return {"shown": {"faults": sentences, "said": said}}


@screen.post("/keep")
def keep(kind: str) -> forms.Reply:
    """Keep what was typed, and mark its faults. A box that is still empty is no fault yet."""
    draft = _draft(kind)
    given = draft.add_form()
    try:
        draft.paper.read(given)
    except InputError:  # The whole is judged when it is saved.
        return _marked({})
    return _marked({box: cause for box, cause in given.faults.items() if given.text(box)})


@screen.post("/discard")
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


def _save_course(opened: Opened[Course] | None, course: Course, paper: Paper[Course]) -> forms.Reply:
    require_read_back(course)
    number = paper.hole.number if isinstance(paper, HolePaper | NewCoursePaper) else None
    change = Change(f"hole {number}" if number else "the scorecard and conditions", number)
    if opened:
        saved = state.courses.save(opened, forms.seen(), course, change)
    else:
        saved = state.courses.create(course, state.folder.unused_path(course.title))
    said = change.saved_text(saved.cards.name if opened and not opened.in_place else None)
    return forms.go("course.show", course=saved.name, hole=number) | {"said": said}


@screen.post("/save")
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
        reply = _save_course(draft.opened, cards, draft.paper)
    if given.faults:
        return _marked(given.faults, "Not saved yet: fill or mend what is marked. What you typed is kept.")
    draft.keep({})
    return reply
