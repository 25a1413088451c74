"""The JSON file of a saved game, which holds a checksum and its own copy of every card."""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from quickplay_sim.domain import limits
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.files.confinement import require_readable_here
from quickplay_sim.files.reading.course import read_course
from quickplay_sim.files.reading.course_tables import CourseTables
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.golfers import read_golfers
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.sheets import Sheet, read_bytes
from quickplay_sim.files.writing.cards import course_grids, golfers_grid_to_save
from quickplay_sim.files.writing.files import save_files, within_limit
from quickplay_sim.files.writing.formats import Grid, csv_text
from quickplay_sim.files.writing.output import Output

T = TypeVar("T")
Content = dict[str, Any]
_PREFIX = "quickplay-sim "
_VERSIONS = {"event": 3, "season": 3, "sitting": 2, "bet": 1}  # These are written, and every earlier one is read too.
_RESUMED_AS = {"event": "tournament", "season": "season", "sitting": "betting game", "bet": "bet, in the app"}


def _checksum(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def save(kind: str, content: Content, out: Output) -> None:
    heading = {"format": _PREFIX + kind, "format_version": _VERSIONS[kind], "checksum": _checksum(content)}
    data = json.dumps(heading | {kind: content}).encode()
    save_files({out.path: within_limit(out.path, data, limits.EVENT_BYTES)}, force=out.force, seen=out)


def kind_of(path: Path) -> str | None:
    """Return the kind of game that a file holds. Only its start is read, so a damaged file has a kind too."""
    require_readable_here(path)
    try:
        with path.open("rb") as stream:
            start = stream.read(200)
    except OSError:
        return None
    return next((kind for kind in _RESUMED_AS if f'"{_PREFIX}{kind}"'.encode() in start), None)


def _why_refused(kind: str, saved: Content) -> str | None:
    """Return why a file cannot be opened as this kind, or None if it can."""
    if saved["format"] != _PREFIX + kind:
        other = _RESUMED_AS.get(str(saved["format"]).removeprefix(_PREFIX))
        return f"is not a saved {kind}: resume it as a {other}" if other else f"is not a saved {kind}"
    newest = _VERSIONS[kind]
    if saved["format_version"] not in range(1, newest + 1):
        return (
            f"is a saved {kind} of format version {saved['format_version']}, and this release reads up to "
            f"{newest}: upgrade quickplay-sim"
        )
    if saved["checksum"] != _checksum(saved[kind]):
        return f"the saved {kind} is damaged: its contents do not match its checksum"
    return None


def load(kind: str, path: Path, read: Callable[[Content, str], T]) -> T:
    """Check a saved file, and return what `read` makes of its content and its name."""
    data = read_bytes(path, limits.EVENT_BYTES)
    try:
        saved = json.loads(data)
        cause = _why_refused(kind, saved)
        if cause is None:
            return read(saved[kind], str(path))
    except InputError:
        raise
    except json.JSONDecodeError as error:
        cause = f"is damaged, or is not a saved {kind}: it cannot be read beyond character {error.pos:,}"
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        cause = f"is damaged, or is not a saved {kind} ({type(error).__name__}: {error})"
    raise InputError(Fault(cause, str(path)))


def texts(grids: Mapping[str, Grid | None]) -> dict[str, str]:
    return {name: csv_text(grid) for name, grid in grids.items() if grid}


def sheet(name: str, text: str, file: str) -> Sheet:
    return Sheet(name, f"{file}, table {name}", text, exact=True)


def course_content(course: Course) -> Content:
    return {"name": course.name, "tables": texts(course_grids(course))}


def course_from(content: Content, file: str) -> Course:
    parts = {header_key(name): sheet(name, text, file) for name, text in content["tables"].items()}
    return read_course(CourseTables(content["name"], parts), Log())


def golfers_content(golfers: Golfers) -> Content:
    return {"name": golfers.name, "table": csv_text(golfers_grid_to_save(golfers))}


def golfers_from(content: Content, file: str) -> Golfers:
    return read_golfers(content["name"], [sheet("golfers", content["table"], file)], Log())
