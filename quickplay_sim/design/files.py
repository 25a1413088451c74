"""Blank workbooks to type cards into, and cards written out again."""

from pathlib import Path

from quickplay_sim.domain import limits
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import InputError, require_one_of, require_whole
from quickplay_sim.domain.golfers import WORST_READING
from quickplay_sim.results import Written
from quickplay_sim.tables.conditions import conditions_grid, default_conditions
from quickplay_sim.tables.course import CourseLike, course_grids, load_course
from quickplay_sim.tables.golfers import GOLFER_CARDS, GolfersLike, golfers_grid, load_golfers
from quickplay_sim.tables.hole_cards import HOLE_CARDS
from quickplay_sim.tables.records import CONDITION_COLUMNS
from quickplay_sim.tables.saving import save_table, save_tables
from quickplay_sim.tables.shipped import PathLike
from quickplay_sim.tables.writing import Grid

BLANK_SCORECARDS = 200
_HELP = {
    "golfers": (
        "Type each golfer's name and QP rating on the first of their 36 rows, and the readings under W, I and P.",
        "An I reading may keep its letter, as in 17r.",
        "Cards left blank are ignored. For more golfers, copy a block of 36 rows.",
    ),
    "course": (
        "holes: type each hole's par, and its yards if you have them.",
        "quickplay: type a reading or a range (9 to 25), then its cells under W, I and P. Case matters: X5, x5, 4A, "
        "4b.",
        "Rows left blank are ignored. A row with no hole number belongs to the hole above.",
        "conditions: change this table to your course's own.",
    ),
    "scorecards": (
        "Type a row for each round: the golfer, the round's number, and the strokes on every hole.",
        "The other columns are optional. For a round played with no conditions, type None under course condition "
        "and wind.",
    ),
}


def _blank_sheets(kind: str, holes: int, golfers: int) -> dict[str, Grid]:
    numbers = range(1, holes + 1)
    if kind == "golfers":
        rows = [[None, None, roll, None, None, None] for _ in range(golfers) for roll in ROLLS]
        return {"golfers": [list(GOLFER_CARDS.required), *rows]}
    if kind == "scorecards":
        header = ["golfer", "round", *(f"h{number}" for number in numbers), "event", *CONDITION_COLUMNS]
        return {"scorecards": [header, *[[None] * len(header)] * BLANK_SCORECARDS]}
    lines = [[number, None, None, None, None] for number in numbers for _ in range(WORST_READING)]
    return {
        "holes": [["hole", "par", "yards"], *([number, None, None] for number in numbers)],
        "quickplay": [list(HOLE_CARDS.required), *lines],
        "conditions": conditions_grid(default_conditions()),
    }


def template(kind: str, out: PathLike, *, holes: int = 18, cards: int = 10, force: bool = False) -> Written:
    """Write a blank xlsx workbook for `golfers` (so many `cards`), a `course` or `scorecards`."""
    require_one_of("the kind of template", kind, tuple(_HELP))
    require_whole("holes", holes, 1, limits.HOLES)
    require_whole("cards", cards, 1, limits.GOLFERS)
    if Path(out).suffix.lower() != ".xlsx":
        raise InputError(f"a template is a workbook, so {out} must end in .xlsx")
    help_sheet: Grid = [["How to fill this in"], *([line] for line in _HELP[kind])]
    return Written(files=save_tables(Path(out), _blank_sheets(kind, holes, cards) | {"help": help_sheet}, force=force))


def export(
    out: PathLike, *, course: CourseLike | None = None, golfers: GolfersLike | None = None, force: bool = False
) -> Written:
    """Write a course, golfer cards or both: to an xlsx workbook, a folder of CSV files, or (golfers) one CSV file."""
    if course is None and golfers is None:
        raise InputError("name what to export, with --course, --golfers or both")
    about, grids, path = {}, {}, Path(out)
    if course is not None:
        if path.suffix.lower() == ".csv":
            raise InputError(f"a course is several tables, so {out} must be a folder or an .xlsx workbook")
        loaded = load_course(course)
        about["course"], grids = loaded.name, course_grids(loaded)
    if golfers is not None:
        cards = load_golfers(golfers)
        about["golfer_set"] = cards.name
        grids["golfers"] = grid = golfers_grid(cards)
        if path.suffix.lower() == ".csv":
            return Written(about=about, files=save_table(path, "golfers", grid, force=force))
    return Written(about=about, files=save_tables(path, grids, force=force))
