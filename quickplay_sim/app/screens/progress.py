"""The page of a long job: how far it is, and then what came of it."""

from flask import Blueprint, Response, render_template

from quickplay_sim.app import forms
from quickplay_sim.app.state import state
from quickplay_sim.domain.errors import InputError
from quickplay_sim.views.results import frame_csv, own_blocks
from quickplay_sim.views.terms import APP

screen = Blueprint("progress", __name__)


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
