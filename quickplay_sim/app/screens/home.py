"""Home: everything that can be opened, and the way in for a file."""

from pathlib import Path

from flask import Blueprint, Response, render_template, request

import quickplay_sim as qp
from quickplay_sim.app import catalog, forms
from quickplay_sim.app.state import desk
from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.course_parts import is_course_table
from quickplay_sim.files.reading.sheets import SUFFIXES
from quickplay_sim.files.writing.files import save_files

screen = Blueprint("home", __name__)
TAKEN = (*SUFFIXES, ".json")
EXPORTED = " - "  # a spreadsheet saves a sheet as "WORKBOOK - SHEET.csv"


@screen.get("/")
def show() -> str:
    own, shipped = desk().catalog.own(), catalog.shipped_items()
    games = catalog.of_kind(own, catalog.GOLF_GAMES, catalog.BETTING_GAMES)
    courses, golfers = catalog.of_kind(own, catalog.COURSES), catalog.of_kind(own, catalog.GOLFERS)
    return render_template(
        "home.html",
        games=sorted(games, key=lambda item: -item.changed),
        courses=courses,
        golfers=golfers,
        files=[item for item in own if item not in (*games, *courses, *golfers)],
        shipped_courses=sorted(catalog.of_kind(shipped, catalog.COURSES), key=lambda item: item.label),
        shipped_golfers=catalog.of_kind(shipped, catalog.GOLFERS),
        is_cut_short=len(own) == catalog.MOST_ITEMS,
        taken=",".join(TAKEN),
    )


def _uploads() -> list[tuple[Path, bytes]]:
    """Each file's own name, without any folders, and its content."""
    found = []
    for file in request.files.getlist("files"):
        name, data = Path((file.filename or "").replace("\\", "/").rpartition("/")[2]), file.read()
        if name.suffix.lower() not in TAKEN:
            raise InputError(Fault(f"is not a kind of file that we read: those end in {listed(TAKEN)}", name.name))
        if len(data) > limits.FILE_BYTES:
            raise InputError(Fault(f"the file is over the limit of {limits.FILE_BYTES >> 20} MB", name.name))
        found.append((name, data))
    if not found:
        raise InputError("choose a file")
    return found


def _sheet_of(name: Path) -> Path:
    return Path(name.name.rpartition(EXPORTED)[2])


@screen.post("/upload")
def upload() -> forms.Reply:
    """Nothing is ever replaced. A course's tables that come together get a folder of their own."""
    folder, files, paths = desk().folder, _uploads(), []
    parts = [(name, data) for name, data in files if is_course_table(_sheet_of(name).stem)]
    if 1 < len(parts) == len({_sheet_of(name) for name, _ in parts}):
        paths.append(folder.free(parts[0][0].stem.rpartition(EXPORTED)[0] or "my course"))
        save_files({paths[0] / _sheet_of(name): data for name, data in parts}, force=False)
        files = [file for file in files if file not in parts]
    for name, data in files:
        paths += save_files({folder.free(name.stem, name.suffix.lower()): data}, force=False)
        earlier = folder.picks(f"./{name}")  # a new version of a file is read as the old one was
        if paths[-1].name != name.name and any(earlier.values()):
            folder.note("picks", folder.name_of(paths[-1]), **earlier)
    if len(paths) > 1:
        return forms.redraw(f"Added {listed(path.name for path in paths)}.")
    return forms.go("files.show", file=folder.name_of(paths[0]))


@screen.post("/paste")
def paste() -> forms.Reply:
    folder = desk().folder
    with forms.at("cells"):
        if not forms.text("cells"):
            raise InputError("paste some cells first")
    with forms.at("name"):
        path = folder.new(forms.text("name"), ".txt")
    save_files({path: request.form["cells"].encode()}, force=False)
    return forms.go("files.show", file=folder.name_of(path))


@screen.get("/template")
def template() -> Response:
    kind = forms.text("kind")
    return forms.download(f"blank {kind}", ".xlsx", lambda path: qp.template(kind, path))
