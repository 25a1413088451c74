"""The user's files: the home page that lists and takes them, and the page that says how one is read."""

import contextlib
import secrets
from pathlib import Path

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import quickplay_sim as qp
from quickplay_sim.app import catalog, forms, settings, uploads
from quickplay_sim.app.folder import HIDDEN
from quickplay_sim.app.state import state
from quickplay_sim.app.uploads import Upload
from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.picks import SHEET, Picks
from quickplay_sim.files.reading.preview import Preview, as_cards, preview
from quickplay_sim.files.reading.sheets import SUFFIXES, is_folder, read_bytes, table_files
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
ACCEPTED = (*SUFFIXES, ".json")
COURSE_TABLES = {"hole cards": "quickplay", "conditions": "conditions", "shots": "shots"}  # names, by kind


@screen.get("/")
def home() -> str:
    return render_template("home.html", accepted=ACCEPTED, most_bytes=limits.FILE_BYTES, limit=forms.UPLOAD_LIMIT)


def _uploads() -> list[Upload]:
    """Return each file's name, without any folders, and its content."""
    files = []
    for file in request.files.getlist("files"):
        name = Path(Path((file.filename or "").replace("\\", "/")).name)
        data = file.read()
        if name.suffix.lower() not in ACCEPTED:
            raise InputError(Fault(f"is not a kind of file that we read: those end in {listed(ACCEPTED)}", name.name))
        if len(data) > limits.FILE_BYTES:
            raise InputError(Fault(f"the file is over the limit of {forms.UPLOAD_LIMIT}", name.name))
        files.append(Upload(name, data))
    if not files:
        raise InputError("choose a file")
    return files


def _add(files: list[Upload]) -> forms.Reply:
    added = uploads.add(state.folder, files)
    if len(added) > 1:
        return forms.redraw(f"Added {listed(path.name for path in added)}.")
    (path,) = added
    if is_folder(path) and len(tables := table_files(path)) == 1:
        (path,) = tables
    return forms.go("files.show", file=state.folder.name_of(path))


@screen.post("/upload")
def upload() -> forms.Reply:
    return _add(_uploads())


@screen.post("/paste")
def paste() -> forms.Reply:
    with forms.at("cells"):
        if not forms.text("cells"):
            raise InputError("paste some cells first")
    return _add([Upload(Path(forms.new_path(".txt").name), request.form["cells"].encode())])


@screen.get("/template")
def template() -> Response:
    kind = forms.text("kind")
    return forms.download(f"blank {kind}", ".xlsx", lambda path: qp.template(kind, path))


def _courses_without(table: str) -> list[catalog.Item]:
    """Return the user's courses that are folders, and lack this table."""
    courses = {item: state.folder.path(item.name) for item in state.catalog.own() if item.kind == catalog.COURSE}
    return [item for item, path in courses.items() if is_folder(path) and table not in uploads.tables_in(path)]


@screen.get("/file")
def show() -> ResponseReturnValue:
    name = forms.text("file")
    path = state.folder.path(name)
    chosen = state.folder.picks(name)
    picks = Picks.of(**chosen)
    columns = Preview([], [], {})
    if not is_folder(path):
        if kind := json_file.kind_of(path):
            screens = {catalog.BETTING_GAME: "betting.show", catalog.BET: "bets.show"}
            return redirect(url_for(screens.get(kind, "golf.show"), game=name))
        if path.suffix.lower() == ".json":
            raise InputError(Fault("is not a game that we saved, or has been edited since", path.name))
        with contextlib.suppress(InputError):  # The faults say why.
            columns = preview(path, picks)
    read = qp.validate(file=path, **chosen)
    if read.kind == "shots":
        columns = columns._replace(columns=[])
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
        choices=settings.choices(),
        lacking=_courses_without(COURSE_TABLES[read.kind]) if read.kind in COURSE_TABLES else None,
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


@screen.post("/file/join")
def join() -> forms.Reply:
    """Copy a lone table into a course that lacks it. One that would spoil a sound course is refused."""
    path = state.folder.path(forms.text("file"))
    name = forms.text("course")
    table = COURSE_TABLES.get(qp.validate(file=path).kind or "")
    with forms.at("course"):
        if not table or name not in (item.name for item in _courses_without(table)):
            raise InputError("that course cannot take this table: it may have one already")
        course = state.folder.path(name)
        if qp.validate(file=course).valid and (faults := qp.validate(course, file=path).faults):
            raise InputError(*faults)
    save_files({course / f"{table}{path.suffix}": read_bytes(path)}, force=False)
    return forms.go("files.show", file=name)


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
    inside = [item.name for item in state.catalog.own() if item.name.startswith(f"{name}/")]
    path.rename(binned)
    for each in (name, *inside):
        state.folder.forget(each)
    return forms.go("files.home")


@screen.get("/report")
def report() -> ResponseReturnValue:
    index = state.folder.path(f"{forms.text('report')}/index.html")
    return redirect(url_for("files.report_page", page=index.relative_to(state.folder.root).with_suffix("").as_posix()))


@screen.get("/report/<path:page>.html")
def report_page(page: str) -> Response:
    """Serve a report's page at its own path, so that the links between a set's pages lead to each other."""
    content = read_bytes(state.folder.path(f"./{page}.html"))
    return Response(content, mimetype="text/html", headers={"Content-Security-Policy": REPORT_POLICY})
