"""A saved event or season, as one page for its league."""

from pathlib import Path

from quickplay_sim.contests.events.event import Event
from quickplay_sim.contests.seasons.season import Season
from quickplay_sim.domain import given
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.results import Written
from quickplay_sim.files.saved.events import load_event
from quickplay_sim.files.saved.json_file import kind_of
from quickplay_sim.files.saved.seasons import load_season
from quickplay_sim.files.sources import PathLike, path_of
from quickplay_sim.files.writing.documents import check_replaceable, save_report
from quickplay_sim.files.writing.output import Output
from quickplay_sim.views.report.league import league_page


def _load(path: Path) -> Event | Season:
    kind = kind_of(path)
    if kind == "sitting":
        raise InputError(Fault("is a saved betting game, and only a saved event or season has a page", str(path)))
    try:
        return load_season(path) if kind == "season" else load_event(path)
    except InputError:
        if kind or not path.is_file():
            raise
        raise InputError(Fault("is not a saved event or season", str(path))) from None


def write_league_page(out: PathLike, resume: PathLike, *, title: str | None = None, force: bool = False) -> Written:
    """Write a saved event or season as it stands. `out` is an HTML file, or else a folder for `index.html`."""
    page = path_of("out", out)
    if page.suffix.lower() not in (".html", ".htm"):
        page /= "index.html"
    saved = path_of("resume", resume)
    title = "" if title is None else given.text("a title", title).strip()
    folder = Output.at(page.parent, force=given.truth("force", force))

    contest = _load(saved)
    try:
        is_the_saved_file = page.samefile(saved)
    except OSError:
        is_the_saved_file = False
    if is_the_saved_file:
        cause = "is the saved game that is read here, and cannot be written over: choose another name"
        raise InputError(Fault(cause, str(page)))
    check_replaceable([page], force=folder.force)
    files = save_report(folder, {page.name: league_page(contest, title)}, {page.name: {}})
    return Written(details=contest.about() | {"resumed": str(saved)}, files=files)
