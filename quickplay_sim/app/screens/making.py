"""The long jobs on cards: calibrating, designing, building golfers and reporting."""

from typing import Any

from flask import Blueprint, render_template

import quickplay_sim as qp
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.folder import Stale
from quickplay_sim.app.history import Change
from quickplay_sim.app.jobs import Link, Outcome, Progress
from quickplay_sim.app.screens.course import opened_course, settings_of
from quickplay_sim.app.state import desk
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.preview import for_scores, tee_choices
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS

screen = Blueprint("making", __name__)


def _as_for_check(chosen: dict[str, Any]) -> dict[str, Any]:
    against = settings.against_of(chosen)
    return {
        "golfers": desk().shelf.golfers(chosen["golfers"]).cards,
        "conditions": forms.conditions_of(chosen),
        "against": against.against,
        "independent": against.independent,
        "column": against.column,
        "where": against.where,
        "field_strength": against.field_strength,
    }


@screen.post("/calibrate")
def calibrate() -> forms.Reply:
    shelf, opened = desk().shelf, opened_course()
    if forms.seen() != opened.version:
        raise desk().folder.stale(opened.name)
    chosen = settings_of(opened)
    asked = {"lock": chosen.get("locks", []), "rows": forms.whole("rows"), "fresh": forms.ticked("fresh")}
    asked |= _as_for_check(chosen) | {"best": forms.text("best") or None}

    def work(progress: Progress) -> Outcome:
        result, change = qp.calibrate(opened.cards, progress=progress, **asked), Change("the calibration")
        progress(1, 1)
        try:
            now, why = shelf.save(opened, opened.version, result.course, change), ""
        except Stale:
            copy, why = shelf.copy(opened), f"{opened.cards.name} was changed meanwhile, and is left as it is. "
            now = shelf.save(copy, copy.version, result.course, change)
        said = f"{why}The new cards are saved in {now.cards.name}. Undo brings back the old ones."
        return Outcome(said, Link("See the cards", "course.show", {"course": now.name}), result)

    back = Link("Back to the course", "course.show", {"course": opened.name})
    return forms.watch(desk().jobs.start(f"Calibrating {opened.cards.title}", back, work))


@screen.post("/write-report")
def report() -> forms.Reply:
    folder, opened = desk().folder, opened_course()
    chosen, path = settings_of(opened), folder.free(f"{opened.cards.name} report")
    asked: dict[str, Any] = _as_for_check(chosen) | {"independent": bool(chosen.get("independent"))}

    def work(progress: Progress) -> Outcome:
        qp.write_report(path, opened.cards, progress=progress, **asked)
        link = Link("Read the report", "files.report", {"report": folder.name_of(path)})
        return Outcome(f"It is index.html in {path.name}: one file, which can be sent alone.", link)

    back = Link("Back to the course", "course.show", {"course": opened.name})
    return forms.watch(desk().jobs.start(f"Reporting on {opened.cards.title}", back, work))


@screen.get("/design")
def design_form() -> str:
    choices = settings.choices()
    latest = max(choices["golfers"][0], key=lambda item: item.changed, default=None)
    golfers = latest.name if latest else DEFAULT_GOLFERS
    newest = max(choices["scorecards"], key=lambda item: (item.kind != "course", item.changed), default=None)
    name, folder = forms.text("scorecard") or (newest.name if newest else ""), desk().folder
    tees = tee_choices(folder.path(name), Picks.of(**folder.picks(name))) if name else []
    like, is_course = forms.text("like"), name in (item.name for item in choices["courses"][0])
    lettered = desk().shelf.course(like or (name if is_course else DEFAULT_COURSE)).cards  # whose conditions it gets
    return render_template(
        "design.html", scorecard=name, tees=tees, golfers=golfers, like=like, lettered=lettered, choices=choices
    )


@screen.post("/design")
def design() -> forms.Reply:
    own, name, golfers = desk(), forms.text("scorecard"), forms.text("golfers")
    with forms.at("scorecard"):
        if not name:
            raise InputError("drop or paste a scorecard on the home page first")
        scorecard = own.folder.path(name)
    with forms.at("name"):
        path = own.folder.new(forms.text("name")) if forms.text("name") else own.folder.free(scorecard.stem)
    chosen = settings.from_form() | {"golfers": golfers}
    asked: dict[str, Any] = {
        "golfers": own.shelf.golfers(golfers).cards,
        "conditions": forms.conditions_of(chosen),
        "field_strength": chosen["field_strength"],
        "like": own.shelf.course(forms.text("like")).cards if forms.text("like") else None,
        "rows": forms.whole("rows"),
        "best": forms.text("best") or None,
        "paper": forms.text("paper") or "letter",
        **own.folder.picks(name),
    }
    asked["column"] += tuple(forms.texts("tees"))
    as_scores = qp.validate(file=scorecard, column=for_scores(asked["column"]), where=asked["where"])
    has_figures = as_scores.kind in catalog.BY_HOLE

    def work(progress: Progress) -> Outcome:
        result, course = qp.design(scorecard, out=path, progress=progress, **asked), own.folder.name_of(path)
        own.folder.note("course", course, **chosen | {"against": name if has_figures else ""})
        return Outcome(
            f"The course is saved in {path.name}.", Link("See the cards", "course.show", {"course": course}), result
        )

    return forms.watch(
        own.jobs.start(f"Designing {path.name}", Link("Back", "making.design_form", {"scorecard": name}), work)
    )


@screen.post("/build-golfers")
def build_golfers() -> forms.Reply:
    own, name = desk(), forms.text("file")
    source, least = own.folder.path(name), forms.whole("least_rounds")
    with forms.at("name"):
        path = own.folder.new(forms.text("name"), ".csv")
    asked: dict[str, Any] = {**own.folder.picks(name), **({} if least is None else {"least_rounds": least})}

    def work(progress: Progress) -> Outcome:
        result = qp.build_golfers(source, **asked)
        progress(1, 1)
        qp.export(path, golfers=result.cards)
        link = Link("See the golfers", "golfers.show", {"golfers": own.folder.name_of(path)})
        return Outcome(f"The cards are saved in {path.name}.", link, result)

    return forms.watch(own.jobs.start(f"Building {path.stem}", Link("Back", "files.show", {"file": name}), work))
