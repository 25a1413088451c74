"""The page of a long job, and the jobs on cards: calibrating, reporting, designing and building golfers."""

from pathlib import Path
from typing import Any

from flask import Blueprint, Response, render_template

import quickplay_sim as qp
from quickplay_sim.api.arguments import Running, output_at
from quickplay_sim.api.course_sets import read_set
from quickplay_sim.api.report import write_pages
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.folder import Stale, is_own
from quickplay_sim.app.history import Change
from quickplay_sim.app.jobs import Link, Outcome, Progress
from quickplay_sim.app.state import state
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.preview import for_scores, tee_choices
from quickplay_sim.files.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS
from quickplay_sim.views.results import frame_csv, own_blocks
from quickplay_sim.views.terms import APP

screen = Blueprint("jobs", __name__)


@screen.get("/job")
def show() -> str:
    job = state.jobs[forms.whole("job") or 0]
    has_ended = job.ended.is_set()
    result = job.outcome.result if has_ended and job.outcome else None
    blocks = own_blocks(result, APP) if result else []
    return render_template("job.html", job=job, has_ended=has_ended, blocks=blocks)


@screen.get("/job/table")
def table() -> Response:
    job = state.jobs[forms.whole("job") or 0]
    if not (job.outcome and job.outcome.result):
        raise InputError("that job has no table")
    return forms.download_csv(job.title, frame_csv(job.outcome.result.to_frame()))


@screen.post("/job/cancel")
def cancel() -> forms.Reply:
    state.jobs[forms.whole("job") or 0].cancelling.set()
    return forms.redraw()


def cards_arguments(chosen: settings.Settings) -> dict[str, Any]:
    return {"golfers": state.golfers.open(chosen["golfers"]).cards, "conditions": settings.conditions_of(chosen)}


def _course_link(words: str, name: str) -> Link:
    return Link(words, "course.show", {"course": name})


@screen.post("/calibrate")
def calibrate() -> forms.Reply:
    courses = state.courses
    opened = settings.current_course()
    if forms.seen() != opened.version:
        raise state.folder.stale(opened.name)
    chosen = settings.for_course(opened)
    arguments = cards_arguments(chosen) | settings.reference_of(chosen)._asdict()
    arguments |= {
        "lock": chosen.get("locks", []),
        "rows": forms.whole("rows"),
        "fresh": forms.ticked("fresh"),
        "best": forms.text("best") or None,
    }

    def work(progress: Progress) -> Outcome:
        result = qp.calibrate(opened.cards, progress=progress, **arguments)
        progress(1, 1)  # This is the last chance to cancel.
        change = Change("the calibration")
        said = ""
        try:
            saved = courses.save(opened, opened.version, result.course, change)
        except Stale:
            copy = courses.copy(opened)
            saved = courses.save(copy, copy.version, result.course, change)
            said = f"{opened.cards.name} was changed meanwhile, and is left as it is. "
        said += f"The new cards are saved in {saved.cards.name}. Undo brings back the old ones."
        return Outcome(said, _course_link("See the cards", saved.name), result)

    back = _course_link("Back to the course", opened.name)
    return forms.start_job(f"Calibrating {opened.cards.title}", back, work)


def start_report(title: str, name: str, back: Link, arguments: dict[str, Any]) -> forms.Reply:
    """Begin the report on a course or a set. The arguments are as `check` takes them."""
    path = state.folder.unused_path(f"{name} report")
    link = Link("Read the report", "files.report", {"report": state.folder.name_of(path)})

    def work(progress: Progress) -> Outcome:
        courses = read_set(golfer=None, playable=False, **arguments)
        write_pages(output_at("out", path, False), courses, Running.of(None, None, None, None), progress, APP)
        if len(courses) > 1:
            return Outcome(f"It is the folder {path.name}, and begins at index.html. Send the whole folder.", link)
        return Outcome(f"It is index.html in {path.name}: one file, which can be sent alone.", link)

    return forms.start_job(f"Reporting on {title}", back, work)


@screen.post("/write-report")
def report() -> forms.Reply:
    opened = settings.current_course()
    chosen = settings.for_course(opened)
    arguments = {"course": opened.cards} | cards_arguments(chosen) | settings.reference_of(chosen)._asdict()
    back = _course_link("Back to the course", opened.name)
    return start_report(opened.cards.title, opened.cards.name, back, arguments)


@screen.get("/design")
def design_form() -> str:
    """Show the form, with the user's latest scorecard and golfers chosen."""
    choices = settings.choices()
    golfers = [item.name for item in catalog.latest_first(choices["golfers"], catalog.GOLFERS) if is_own(item.name)]
    latest = max(choices["scorecards"], key=lambda item: (item.kind != catalog.COURSE, item.changed), default=None)
    name = forms.text("scorecard") or (latest.name if latest else "")
    is_course = name in (item.name for item in choices["courses"])
    conditions_from = forms.text("like") or (name if is_course else DEFAULT_COURSE)
    shipped_courses = [item for item in choices["courses"] if not is_own(item.name)]
    return render_template(
        "design.html",
        scorecard=name,
        scorecards=choices["scorecards"] + shipped_courses,
        tees=tee_choices(state.folder.path(name), Picks.of(**state.folder.picks(name))) if is_own(name) else [],
        golfers=golfers[0] if golfers else DEFAULT_GOLFERS,
        like=forms.text("like"),
        conditions_from=state.courses.open(conditions_from).cards,
        choices=choices,
    )


@screen.post("/design")
def design() -> forms.Reply:
    folder = state.folder
    name = forms.text("scorecard")
    with forms.at("scorecard"):
        if not name:
            raise InputError("drop or paste a scorecard on the home page first")
        scorecard = folder.source(name, "courses")
    path = forms.new_path(default_title=Path(scorecard).stem if is_own(name) else f"my {name}")
    picks = folder.picks(name)
    against = ""
    if is_own(name):
        as_scores = qp.validate(file=scorecard, column=for_scores(picks["column"]), where=picks["where"])
        against = name if as_scores.kind in catalog.BY_HOLE else ""
    chosen = settings.from_form() | {"golfers": forms.text("golfers"), "against": against}
    arguments = cards_arguments(chosen)
    arguments |= {
        "field_strength": chosen["field_strength"],
        "like": state.courses.open(forms.text("like")).cards if forms.text("like") else None,
        "rows": forms.whole("rows"),
        "best": forms.text("best") or None,
        "paper": forms.text("paper") or "letter",
        "column": (*picks["column"], *forms.texts("tees")),
        "where": picks["where"],
    }

    def work(progress: Progress) -> Outcome:
        result = qp.design(scorecard, out=path, progress=progress, **arguments)
        course = folder.name_of(path)
        folder.note("course", course, **chosen)
        return Outcome(f"The course is saved in {path.name}.", _course_link("See the cards", course), result)

    back = Link("Back", "jobs.design_form", {"scorecard": name})
    return forms.start_job(f"Designing {path.name}", back, work)


@screen.post("/build-golfers")
def build_golfers() -> forms.Reply:
    name = forms.text("file")
    source = state.folder.path(name)
    arguments: dict[str, Any] = dict(state.folder.picks(name))
    if forms.text("least_rounds"):
        arguments["least_rounds"] = forms.whole("least_rounds")
    if forms.text("made_on"):
        arguments["course"] = state.courses.open(forms.text("made_on")).cards
    path = forms.new_path(".csv")
    link = Link("See the golfers", "golfers.show", {"golfers": state.folder.name_of(path)})

    def work(progress: Progress) -> Outcome:
        result = qp.build_golfers(source, **arguments)
        progress(1, 1)  # This is the last chance to cancel.
        qp.export(path, golfers=result.cards)
        return Outcome(f"The cards are saved in {path.name}.", link, result)

    return forms.start_job(f"Building {path.stem}", Link("Back", "files.show", {"file": name}), work)
