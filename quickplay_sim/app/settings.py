"""What cards are tried with: golfers, a course, a reference and conditions. They are remembered in the folder."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from quickplay_sim.api.course_editor import CourseEditor, ReferenceChoice
from quickplay_sim.api.reading import course_for
from quickplay_sim.app import catalog, forms
from quickplay_sim.app.card_store import Opened
from quickplay_sim.app.folder import is_own
from quickplay_sim.app.state import state
from quickplay_sim.domain import typed
from quickplay_sim.domain.choices import GameName
from quickplay_sim.domain.conditions import KEYS, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.coverage import gaps, row_beyond
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.preview import for_scores
from quickplay_sim.files.reading.schedules import read_schedule
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, SEASON_GOLFERS, shipped

Settings = Mapping[str, Any]
FITTED_FOR = {"example-shots": "example"}  # the golfers of a shipped course that was not made for the tour


def from_form() -> dict[str, Any]:
    """Return the reference and the conditions that a form chose, as the folder's notes hold them."""
    with forms.at("field_strength"):
        field_strength = typed.decimal(forms.text("field_strength") or "0", -100, 100)
    texts = {key: forms.text(key) for key in (*KEYS, "against")}
    ticks = {key: forms.ticked(key) for key in ("no_conditions", "independent")}
    return {**texts, **ticks, "field_strength": field_strength}


def conditions_of(settings: Settings) -> Conditions:
    ground, wind, rough = (settings.get(key) or None for key in KEYS)
    with forms.at("no_conditions"):
        return Conditions(ground, wind, rough, off=bool(settings.get("no_conditions")))


def reference_of(settings: Settings) -> ReferenceChoice:
    name = settings.get("against")
    strength = settings.get("field_strength", 0.0)
    independent = bool(settings.get("independent"))
    if not name or name == GameName.SHOTS:
        return ReferenceChoice(name or None, field_strength=strength, independent=independent)
    picks = state.folder.picks(name)
    return ReferenceChoice(state.folder.path(name), for_scores(picks["column"]), picks["where"], strength, independent)


def editor_for(course: Course, golfers: Opened[Golfers], settings: Settings) -> CourseEditor:
    """Return an editor that reuses what was last solved under these settings. The caller must hold `state.solving`."""
    conditions = conditions_of(settings)
    reference = reference_of(settings)
    scores_version = state.folder.version(settings["against"]) if isinstance(reference.against, Path) else None
    key = (golfers.name, golfers.version, conditions, reference, scores_version)
    course = course_for(course, golfers.cards)
    known = state.editors.get(key)
    editor = known.with_course(course) if known else CourseEditor.of(course, golfers.cards, conditions, reference)
    state.editors[key] = editor
    return editor


def _suit_each_other(course: Course, golfers: Golfers) -> bool:
    course = course_for(course, golfers)
    return not (gaps(course.name, course.holes, golfers) or row_beyond(course.holes, golfers))


def _is_there(name: str) -> bool:
    return not is_own(name) or (state.folder.root / name).exists()


def _paired(topic: str, name: str, other: str, kind: str, default: str, suits: Callable[[str], bool]) -> dict[str, Any]:
    """Return some cards' settings, with the `other` cards that they are tried with.

    Until those are chosen, the user's cards get the latest that suit them. The first such pairing stays.
    """
    settings = state.folder.notes(topic, name)
    if settings.get(other):
        return settings
    found = settings.get("paired")
    nearest = default
    if not (found and _is_there(found)):
        found = default
        if is_own(name):
            latest = [item.name for item in catalog.latest_first(state.catalog.own(), kind)]
            found = next(filter(suits, [*latest, default]), None)
            nearest = [*latest, default][0]  # The page then says what is amiss with the user's own.
        state.folder.note(topic, name, paired=found)
    return settings | {other: found or nearest}


def for_course(course: Opened[Course]) -> dict[str, Any]:
    def suits(name: str) -> bool:
        return _suit_each_other(course.cards, state.golfers.open(name).cards)

    default = FITTED_FOR.get(course.name, DEFAULT_GOLFERS)
    return _paired("course", course.name, "golfers", catalog.GOLFERS, default, suits)


def for_golfers(golfers: Opened[Golfers]) -> dict[str, Any]:
    def suits(name: str) -> bool:
        course = state.courses.open(name).cards
        return course.has_cards and _suit_each_other(course, golfers.cards)

    return _paired("golfers", golfers.name, "course", catalog.COURSE, DEFAULT_COURSE, suits)


def golfers_for_schedule(name: str) -> str:
    """Return a shipped schedule's golfers, or else those that are paired with the first of the user's courses in it."""
    if is_own(name):
        with contextlib.suppress(InputError):
            path = state.folder.path(name)
            for event in read_schedule(path, None, Log(), Picks.of(**state.folder.picks(name))).events:
                if event.course.name not in shipped("courses"):
                    course = state.folder.name_of((path.parent / event.course.name).resolve())
                    return for_course(state.courses.open(course))["golfers"]
    return SEASON_GOLFERS.get(name, DEFAULT_GOLFERS)


def current_name(topic: str, default: str) -> str:
    """Return the "course" or "golfers" that the address names, or else those last shown."""
    if name := forms.text(topic):
        return name
    name = state.folder.notes("last", "").get(topic, default)
    return name if _is_there(name) else default


def current_course() -> Opened[Course]:
    """Return the course as its golfers play it, so that a shipped one shows club rows, and its copy keeps them."""
    opened = state.courses.open(current_name("course", DEFAULT_COURSE))
    if not is_own(opened.name):
        with contextlib.suppress(InputError):  # The page itself says what is wrong with the golfers.
            return replace(
                opened, cards=course_for(opened.cards, state.golfers.open(for_course(opened)["golfers"]).cards)
            )
    return opened


def current_golfers() -> Opened[Golfers]:
    return state.golfers.open(current_name("golfers", DEFAULT_GOLFERS))


def choices() -> dict[str, list[catalog.Item]]:
    """Return the items for each list that a form may have."""
    items = state.catalog.own() + catalog.shipped_items()
    own = [item for item in items if is_own(item.name)]
    return {
        "courses": catalog.of_kind(items, catalog.COURSE),
        "golfers": catalog.of_kind(items, catalog.GOLFERS),
        "schedules": catalog.of_kind(items, catalog.SCHEDULE),
        "rounds": catalog.of_kind(own, *catalog.ROUNDS),
        "references": catalog.of_kind(own, *catalog.ROUNDS, *catalog.BY_HOLE),
        "scorecards": catalog.of_kind(own, *catalog.TO_DESIGN, catalog.COURSE),
        "entrants": catalog.of_kind(own, "entrants"),
        "prizes": catalog.of_kind(own, "prizes"),
    }
