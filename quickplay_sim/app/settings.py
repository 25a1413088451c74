"""What cards are tried with: golfers, a course, a reference and conditions. They are remembered in the folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from quickplay_sim.api.course_editor import CourseEditor, ReferenceChoice
from quickplay_sim.app import catalog, forms
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.folder import is_own
from quickplay_sim.app.state import desk
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import last_row_unreached
from quickplay_sim.files.reading.preview import for_scores
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS

Settings = Mapping[str, Any]


def from_form() -> dict[str, Any]:
    return forms.conditions_chosen() | {
        "against": forms.text("against"),
        "field_strength": forms.number("field_strength"),
        "independent": forms.ticked("independent"),
    }


def against_of(settings: Settings) -> ReferenceChoice:
    folder, name = desk().folder, settings.get("against")
    strength, independent = settings.get("field_strength", 0.0), bool(settings.get("independent"))
    if not name or name == GameName.SHOTS:
        return ReferenceChoice(name or None, field_strength=strength, independent=independent)
    picks = folder.picks(name)
    return ReferenceChoice(folder.path(name), for_scores(picks["column"]), picks["where"], strength, independent)


def bench_of(course: Course, golfers: Opened[Golfers], settings: Settings) -> CourseEditor:
    """Use it while holding `desk().solving`."""
    own, conditions, against = desk(), forms.conditions_of(settings), against_of(settings)
    scores = own.folder.version(settings["against"]) if isinstance(against.against, Path) else None
    key = (golfers.name, golfers.version, conditions, against, scores)
    known = own.benches.get(key)
    bench = known.with_course(course) if known else CourseEditor.of(course, golfers.cards, conditions, against)
    return own.benches.keep(key, bench)


def _suit(course: Course, golfers: Golfers) -> bool:
    return not (course.uncovered(golfers) or last_row_unreached(course.holes, golfers))


def usual_golfers(course: Opened[Course]) -> str:
    """For a course of the user's, their latest set that can play it."""
    own = desk()
    if chosen := own.folder.notes("course", course.name).get("golfers"):
        return chosen
    sets = catalog.of_kind(own.catalog.own(), catalog.GOLFERS) if is_own(course.name) else []
    for item in sorted(sets, key=lambda item: -item.changed):
        if _suit(course.cards, own.shelf.golfers(item.name).cards):
            return item.name
    return DEFAULT_GOLFERS


def usual_course(golfers: Opened[Golfers]) -> str:
    """For golfers of the user's, their latest course that those can play."""
    own = desk()
    if chosen := own.folder.notes("golfers", golfers.name).get("course"):
        return chosen
    courses = catalog.of_kind(own.catalog.own(), catalog.COURSES) if is_own(golfers.name) else []
    for item in sorted(courses, key=lambda item: -item.changed):
        course = own.shelf.course(item.name).cards
        if course.has_cards and _suit(course, golfers.cards):
            return item.name
    return DEFAULT_COURSE


def last_opened(topic: str, usual: str) -> str:
    """The course or golfers named in the address, or else those last shown."""
    folder = desk().folder
    if name := forms.text(topic):
        return name
    name = folder.notes("last", "").get(topic, usual)
    return name if not is_own(name) or (folder.root / name).exists() else usual


def choices() -> dict[str, Any]:
    """For the lists of a form."""
    own, shipped = desk().catalog.own(), catalog.shipped_items()
    kinds = {"courses": catalog.COURSES, "golfers": catalog.GOLFERS, "schedules": catalog.SCHEDULES}
    return {name: (catalog.of_kind(own, kind), catalog.of_kind(shipped, kind)) for name, kind in kinds.items()} | {
        "rounds": catalog.of_kind(own, catalog.ROUNDS),
        "references": catalog.of_kind(own, catalog.ROUNDS, catalog.BY_HOLE),
        "scorecards": catalog.of_kind(own, catalog.TO_DESIGN, catalog.COURSES),
        "entrants": catalog.of_kind(own, ("entrants",)),
        "prizes": catalog.of_kind(own, ("prizes",)),
    }
