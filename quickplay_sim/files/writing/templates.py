"""Blank workbooks to type cards and scores into."""

from quickplay_sim.domain.choices import TemplateKind
from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import WORST_READING
from quickplay_sim.files.reading.conditions import default_conditions
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.reading.holes import RATINGS
from quickplay_sim.files.writing.cards import conditions_grid
from quickplay_sim.files.writing.formats import Grid

BLANK_SCORECARDS = 200
_HELP = {
    TemplateKind.GOLFERS: (
        "Type each golfer's name and QP rating on the first of their 36 rows, and the readings under W, I and P.",
        "An I reading may keep its letter, as in 17r.",
        "Cards left blank are ignored. For more golfers, copy a block of 36 rows.",
    ),
    TemplateKind.COURSE: (
        "holes: type each hole's par, and its yards and stroke index if you have them.",
        "The tees' name, and their course rating and slope, are optional. They go on the first row.",
        "quickplay: type a reading or a range (9 to 25), then its cells under W, I and P. Case matters: X5, x5, 4A, "
        "4b.",
        "Rows left blank are ignored. A row with no hole number belongs to the hole above.",
        "conditions: change this table to your course's own.",
    ),
    TemplateKind.SCORECARDS: (
        "Type a row for each round: the golfer, the round's number, and the strokes on every hole.",
        "The other columns are optional. For a round played with no conditions, type None under course condition "
        "and wind.",
    ),
}


def _blank_sheets(kind: TemplateKind, holes: int, golfers: int) -> dict[str, Grid]:
    numbers = range(1, holes + 1)
    if kind is TemplateKind.GOLFERS:
        card = [[None, None, roll, None, None, None] for roll in ROLLS]
        return {"golfers": [list(GOLFER_CARDS.required), *card * golfers]}
    if kind is TemplateKind.SCORECARDS:
        header = ["golfer", "round", *(f"h{number}" for number in numbers), "event", *CONDITION_COLUMNS]
        blank = [None] * len(header)
        return {"scorecards": [header, *[blank] * BLANK_SCORECARDS]}
    header = ["hole", "par", "yards", *RATINGS]
    lines = [[number, None, None, None, None] for number in numbers for _ in range(WORST_READING)]
    return {
        "holes": [header, *([number, *[None] * (len(header) - 1)] for number in numbers)],
        "quickplay": [list(HOLE_CARDS.required), *lines],
        "conditions": conditions_grid(default_conditions()),
    }


def template_grids(kind: TemplateKind, holes: int, golfers: int) -> dict[str, Grid]:
    """Return a template's sheets by title, with its help last."""
    help_sheet: Grid = [["How to fill this in"], *([line] for line in _HELP[kind])]
    return _blank_sheets(kind, holes, golfers) | {"help": help_sheet}
