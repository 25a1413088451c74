"""What has been typed in from paper, and is not yet saved as cards."""

from dataclasses import dataclass
from typing import Any

from flask import request

from quickplay_sim.api.paper import CoursePaper, HolePaper, Paper, Typed
from quickplay_sim.app import forms
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.state import state
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.edits import locked_readings
from quickplay_sim.domain.errors import InputError


@dataclass(frozen=True)
class Draft:
    """The boxes that have been typed over. They are among the notes of the cards that they belong to, if any."""

    paper: Paper[Any]
    opened: Opened[Any] | None
    owner: str
    key: str

    @property
    def _kept(self) -> dict[str, str]:
        return state.folder.notes("paper", self.owner).get(self.key) or {}

    @property
    def typed(self) -> dict[str, str]:
        return {box: text for box, text in self._kept.items() if text != self.paper.boxes.get(box, text)}

    @property
    def boxes(self) -> dict[str, str]:
        return self.paper.boxes | self.typed

    @property
    def is_overtaken(self) -> bool:
        """Whether the cards have been edited since this draft of them was begun."""
        return bool(self.owner and self.opened and self._kept.get("version") != self.opened.version)

    def rows(self, column: str) -> list[str]:
        return [box.removeprefix(f"{column}-") for box in self.paper.boxes if box.startswith(f"{column}-")]

    def keep(self, typed: dict[str, str]) -> None:
        state.folder.note("paper", self.owner, **{self.key: typed})

    def add_form(self) -> Typed:
        """Keep the boxes that the page sent, and return them all."""
        sent = {box: text for box, text in request.form.items() if box in self.paper.boxes}
        kept = self.paper.to_keep(self.boxes | sent)
        begun_at = self._kept.get("version", "") if self.typed else forms.seen()
        self.keep(kept and kept | {"version": begun_at})
        return Typed(self.boxes)


def hole_draft(opened: Opened[Course], course: Course, number: int | None) -> Draft:
    return Draft(HolePaper(course, number), opened, opened.name, f"hole {number or 'new'}")


def course_draft(opened: Opened[Course]) -> Draft:
    return Draft(CoursePaper(opened.cards), opened, opened.name, "course")


def require_free_to_move(opened: Opened[Course], first: int) -> None:
    """Refuse to renumber the holes from this one on. Locks and drafts go by number, and would pass to other holes."""
    course = opened.cards
    locks = state.folder.notes("course", opened.name).get("locks", [])
    for hole in (each for each in course.holes if each.number >= first):
        if any(locked_readings(locks, hole).values()):
            raise InputError(f"hole {hole.number} has a lock: take that off first")
        if hole_draft(opened, course, hole.number).typed:
            raise InputError(f"hole {hole.number} has a half-done edit: save it or throw it away first")
    if course_draft(opened).typed or hole_draft(opened, course, None).typed:
        raise InputError("the scorecard or a new hole has a half-done edit: save it or throw it away first")
