"""What saved games share: one JSON file with its own copy of every card, and a checksum."""

import contextlib
import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from quickplay_sim.domain import limits
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Fault, InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.files.confinement import require_readable_here
from quickplay_sim.files.reading.course import read_course
from quickplay_sim.files.reading.course_parts import CourseTables
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.golfers import read_golfers
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.sheets import Sheet, read_bytes
from quickplay_sim.files.writing.cards import course_grids, golfers_grid_to_save
from quickplay_sim.files.writing.files import save_files, unwritable
from quickplay_sim.files.writing.formats import Grid, csv_text
from quickplay_sim.files.writing.output import Output

T = TypeVar("T")
Content = dict[str, Any]
_PREFIX = "quickplay-sim "
_RESUMED_AS = {"event": "tournament", "season": "season", "sitting": "betting game"}


class Format(NamedTuple):
    kind: str  # one of _RESUMED_AS
    version: int  # that is written. Every earlier one is read too.


def _checksum(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def save(form: Format, content: Content, out: Output) -> None:
    heading = {"format": _PREFIX + form.kind, "format_version": form.version, "checksum": _checksum(content)}
    data = json.dumps(heading | {form.kind: content}).encode()
    if len(data) > limits.EVENT_BYTES:
        raise unwritable(out.path, f"it would be over the limit of {limits.EVENT_BYTES >> 20:,} MB that we read")
    save_files({out.path: data}, force=out.force, seen=out)


def kind_of(path: Path) -> str | None:
    """By the start of a file, and so of a damaged one too."""
    require_readable_here(path)
    with contextlib.suppress(OSError), path.open("rb") as stream:
        start = stream.read(200)
        return next((kind for kind in _RESUMED_AS if f'"{_PREFIX}{kind}"'.encode() in start), None)
    return None


def load(form: Format, path: Path, read: Callable[[Content, str], T]) -> T:
    data, kind = read_bytes(path, limits.EVENT_BYTES), form.kind
    try:
        saved = json.loads(data)
        if saved["format"] != _PREFIX + kind:
            other = _RESUMED_AS.get(str(saved["format"]).removeprefix(_PREFIX))
            cause = f"is not a saved {kind}" + (f": resume it as a {other}" if other else "")
        elif saved["format_version"] not in range(1, form.version + 1):
            cause = (
                f"is a saved {kind} of format version {saved['format_version']}, and this release reads up to "
                f"{form.version}: upgrade quickplay-sim"
            )
        elif saved["checksum"] != _checksum(saved[kind]):
            cause = f"the saved {kind} is damaged: its contents do not match its checksum"
        else:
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
