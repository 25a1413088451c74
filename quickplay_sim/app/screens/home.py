"""The home page: everything that can be opened, and the way in for a file."""

from pathlib import Path

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.app import catalog, forms
from quickplay_sim.app.state import state
from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.course_tables import is_course_table
from quickplay_sim.files.reading.sheets import SUFFIXES
from quickplay_sim.files.writing.files import save_files

screen = Blueprint("home", __name__)
ACCEPTED = (*SUFFIXES, ".json")
BEFORE_SHEET = " - "  # A spreadsheet saves a sheet as "WORKBOOK - SHEET.csv".


@screen.get("/")
def show() -> str:
    return render_template(
        "home.html",
        own=state.catalog.own(),
        catalog=catalog,
        accepted=ACCEPTED,
        most_bytes=limits.FILE_BYTES,
        limit=forms.UPLOAD_LIMIT,
    )


def _uploads() -> list[tuple[Path, bytes]]:
    """Return each file's name, without any folders, and its content."""
    uploads = []
    for file in request.files.getlist("files"):
        name = Path(Path((file.filename or "").replace("\\", "/")).name)
        data = file.read()
        if name.suffix.lower() not in ACCEPTED:
            raise InputError(Fault(f"is not a kind of file that we read: those end in {listed(ACCEPTED)}", name.name))
        if len(data) > limits.FILE_BYTES:
            raise InputError(Fault(f"the file is over the limit of {forms.UPLOAD_LIMIT}", name.name))
        uploads.append((name, data))
    if not uploads:
        raise InputError("choose a file")
    return uploads


def _sheet_of(name: Path) -> Path:
    return Path(name.name.rpartition(BEFORE_SHEET)[2])


@screen.post("/upload")
def upload() -> forms.Reply:
    """Add files, and replace none. A course's tables that come together get a folder of their own."""
    folder = state.folder
    uploads = _uploads()
    added = []
    course_tables = [(name, data) for name, data in uploads if is_course_table(_sheet_of(name).stem)]
    by_sheet = {_sheet_of(name): data for name, data in course_tables}
    if len(by_sheet) == len(course_tables) > 1:
        workbook = course_tables[0][0].stem.rpartition(BEFORE_SHEET)[0]
        path = folder.unused_path(workbook or "my course")
        save_files({path / sheet: data for sheet, data in by_sheet.items()}, force=False)
        added.append(path)
        uploads = [each for each in uploads if each not in course_tables]
    for name, data in uploads:
        path = folder.unused_path(name.stem, name.suffix.lower())
        save_files({path: data}, force=False)
        added.append(path)
        earlier = folder.picks(f"./{name}")  # A new version of a file is read as the old one was.
        if path.name != name.name and any(earlier.values()):
            folder.note("picks", folder.name_of(path), **earlier)
    if len(added) > 1:
        return forms.redraw(f"Added {listed(path.name for path in added)}.")
    return forms.go("files.show", file=folder.name_of(added[0]))


@screen.post("/paste")
def paste() -> forms.Reply:
    with forms.at("cells"):
        if not forms.text("cells"):
            raise InputError("paste some cells first")
    path = forms.new_path(".txt")
    save_files({path: request.form["cells"].encode()}, force=False)
    return forms.go("files.show", file=state.folder.name_of(path))


@screen.get("/template")
def template() -> Response:
    kind = forms.text("kind")
    return forms.download(f"blank {kind}", ".xlsx", lambda path: qp.template(kind, path))
