"""One of the user's files: how it is read, the choice of its columns and rows, and what it can be used for."""

import contextlib
import secrets

from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

import quickplay_sim as qp
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.folder import HIDDEN
from quickplay_sim.app.state import state
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.picks import SHEET, Picks
from quickplay_sim.files.reading.preview import Preview, as_cards, preview
from quickplay_sim.files.reading.sheets import is_folder, read_bytes
from quickplay_sim.files.saved import json_file
from quickplay_sim.files.shipped import DEFAULT_COURSE
from quickplay_sim.files.writing.files import check_writable, save_files
from quickplay_sim.files.writing.formats import csv_text
from quickplay_sim.views.errors import fault_text
from quickplay_sim.views.results import own_blocks
from quickplay_sim.views.terms import APP, COMMAND

screen = Blueprint("files", __name__)
# A report has its styles and pictures inside it, and no script.
REPORT_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox allow-downloads"
FAULTS_SHOWN = 30


@screen.get("/file")
def show() -> ResponseReturnValue:
    name = forms.text("file")
    path = state.folder.path(name)
    chosen = state.folder.picks(name)
    picks = Picks.of(**chosen)
    columns = Preview([], [], {})
    if not is_folder(path):
        if kind := json_file.kind_of(path):
            return redirect(url_for("golf.show" if kind in catalog.GOLF_GAMES else "betting.show", game=name))
        with contextlib.suppress(InputError):  # The faults say why.
            columns = preview(path, picks)
    read = qp.validate(file=path, **chosen)
    # A way out whose heading is only a placeholder cannot be offered as a button.
    ways_out = (fault.way_out for fault in read.faults if all(pick.heading != "HEADING" for pick in fault.way_out))
    return render_template(
        "file.html",
        name=name,
        read=read,
        account=own_blocks(read, APP)[0] if read.kind else None,
        faults=[fault_text(fault, APP, way_out=False) for fault in read.faults[:FAULTS_SHOWN]],
        way_out=next(filter(None, ways_out), ()),
        preview=columns,
        read_as={pick.heading: pick.value for pick in picks.columns},
        kept={pick.heading: pick.value for pick in picks.where},
        left_out=[pick for pick in picks if pick.leaves_out],
        sheet_heading=SHEET,
        flags=COMMAND.picks(list(picks)),
        last_course=settings.current_name("course", DEFAULT_COURSE),
        catalog=catalog,
        choices=settings.choices(),
    )


@screen.post("/file/picks")
def pick() -> forms.Reply:
    """Choose a file's columns and rows. With `more`, they are added to those already chosen."""
    folder = state.folder
    name = forms.text("file")
    path = folder.path(name)
    column = forms.texts("column")
    where = forms.texts("where")
    if forms.ticked("more"):
        column = [*folder.picks(name)["column"], *column]
        where = [*folder.picks(name)["where"], *where]
    picks = Picks.of(column, where)
    if not is_folder(path) and (cards := as_cards(path, picks)):
        copy = folder.unused_path(f"{path.stem} as cards", ".csv")
        save_files({copy: csv_text(cards).encode()}, force=False)
        return forms.go("files.show", file=folder.name_of(copy))
    folder.note("picks", name, column=column, where=where)
    return forms.redraw("The file has been read again.")


@screen.post("/file/check")
def check_against() -> forms.Reply:
    course = state.courses.open(forms.text("course")).name
    state.folder.note("course", course, against=forms.text("file"), golfers=forms.text("golfers"), field_strength=0.0)
    return forms.go("course.show", course=course)


@screen.post("/file/remove")
def remove() -> forms.Reply:
    """Move a file to the bin inside the folder."""
    name = forms.text("file")
    path = state.folder.path(name)
    if path == state.folder.root:
        raise InputError("that is the whole folder")
    binned = state.folder.root / HIDDEN / "bin" / secrets.token_hex(4) / path.name
    check_writable([binned], force=False)
    binned.parent.mkdir(parents=True)
    path.rename(binned)
    state.folder.note("picks", name, column=[], where=[])
    return forms.go("home.show")


@screen.get("/report")
def report() -> Response:
    page = read_bytes(state.folder.path(f"{forms.text('report')}/index.html"))
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": REPORT_POLICY})
