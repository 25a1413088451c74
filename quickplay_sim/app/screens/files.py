"""One of the user's files: how it is read, the choice of its columns and rows, and what it can be used for."""

import contextlib
import secrets

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import quickplay_sim as qp
from quickplay_sim.app import catalog, forms, settings
from quickplay_sim.app.folder import HIDDEN
from quickplay_sim.app.state import desk
from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.picks import SHEET, Picks
from quickplay_sim.files.reading.preview import Preview, as_cards, preview
from quickplay_sim.files.reading.sheets import is_folder, read_bytes
from quickplay_sim.files.saved import json_file as saved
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
    folder, name = desk().folder, forms.text("file")
    path, chosen = folder.path(name), folder.picks(name)
    if not is_folder(path) and (kind := saved.kind_of(path)):
        return redirect(url_for("golf.show" if kind in catalog.GOLF_GAMES else "betting.show", game=name))
    picks, looked = Picks.of(chosen["column"], chosen["where"]), Preview([], [], {})
    read = qp.validate(file=path, column=chosen["column"], where=chosen["where"])
    if not is_folder(path):
        with contextlib.suppress(InputError):  # the faults say why
            looked = preview(path, picks)
    ways_out = (fault.way_out for fault in read.faults if all(pick.heading != "HEADING" for pick in fault.way_out))
    return render_template(
        "file.html",
        name=name,
        read=read,
        account=own_blocks(read, APP)[0] if read.kind else None,
        faults=[fault_text(fault, APP, way_out=False) for fault in read.faults[:FAULTS_SHOWN]],
        way_out=next(filter(None, ways_out), ()),
        preview=looked,
        read_as={pick.heading: pick.value for pick in picks.columns},
        kept={pick.heading: pick.value for pick in picks.where},
        left_out=[pick for pick in picks if pick.leaves_out],
        sheet_heading=SHEET,
        flags=COMMAND.picks(list(picks)),
        last_course=settings.last_opened("course", DEFAULT_COURSE),
        catalog=catalog,
        choices=settings.choices(),
    )


@screen.post("/file/picks")
def pick() -> forms.Reply:
    """Each is sent as the calls take it. `more` adds them to those already chosen."""
    folder, name = desk().folder, request.args.get("file", "")
    path = folder.path(name)
    chosen = {argument: forms.texts(argument) for argument in ("column", "where")}
    if forms.ticked("more"):
        chosen = {argument: [*folder.picks(name)[argument], *some] for argument, some in chosen.items()}
    picks = Picks.of(chosen["column"], chosen["where"])
    if not is_folder(path) and (cards := as_cards(path, picks)):
        (copy,) = save_files({folder.free(f"{path.stem} as cards", ".csv"): csv_text(cards).encode()}, force=False)
        return forms.go("files.show", file=folder.name_of(copy))
    folder.note("picks", name, **chosen)
    return forms.redraw("The file has been read again.")


@screen.post("/file/check")
def check_against() -> forms.Reply:
    own, course, name = desk(), forms.text("course"), request.args.get("file", "")
    own.shelf.course(course)
    own.folder.note("course", course, against=name, golfers=forms.text("golfers"), field_strength=0.0)
    return forms.go("course.show", course=course)


@screen.post("/file/remove")
def remove() -> forms.Reply:
    """It is only moved, to a bin inside the folder."""
    folder, name = desk().folder, forms.text("file")
    if (path := folder.path(name)) == folder.root:
        raise InputError("that is the whole folder")
    check_writable([kept := folder.root / HIDDEN / "bin" / secrets.token_hex(4) / path.name], force=False)
    kept.parent.mkdir(parents=True)
    path.rename(kept)
    folder.note("picks", name, column=[], where=[])
    return forms.go("home.show")


@screen.get("/report")
def report() -> Response:
    page = read_bytes(desk().folder.path(f"{forms.text('report')}/index.html"))
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": REPORT_POLICY})
