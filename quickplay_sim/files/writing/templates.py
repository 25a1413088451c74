"""Workbooks to type cards, a game or scores into."""

import itertools

from quickplay_sim.domain.choices import TemplateKind
from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.golfers import WORST_READING
from quickplay_sim.files.reading.conditions import default_conditions
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.reading.holes import RATINGS
from quickplay_sim.files.reading.shots import SHOTS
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
    TemplateKind.SHOTS: (
        "This is a small game of our own, which plays as it stands. Type yours over it.",
        "holes: a row for each hole, with its par. Yards are optional.",
        "shots: a row for each outcome. A ball starts on the spot tee and ends at holed. Other spots have any names.",
        "A stroke is one throw, read on the golfer's card in the spot's column (W, I or P). The row for that reading "
        "says where the ball goes, and penalty adds strokes.",
        "A reading is a number or a range: 7, 9 to 25, up to 8, or 26+. Each spot needs every reading on the cards.",
        "A row with a spot and no hole serves every hole that has no rows of its own for that spot.",
        "Rows with the same readings share a further throw by chance, such as 1/6 and 5/6. The chances add to 1.",
        "A row with a letter replaces the plain rows for its readings while that condition is in effect. One with a "
        "mark (p, t, r, m, s or d) does so for an I reading that ends in it.",
        "conditions: change this table to your course's own.",
    ),
    TemplateKind.SCORECARDS: (
        "Type a row for each round: the golfer, the round's number, and the strokes on every hole.",
        "The other columns are optional. For a round played with no conditions, type None under course condition "
        "and wind.",
    ),
}


# Each row has the columns of a shots table from `spot` on.
_PAR_4 = """
tee, W, up to 22, fairway
tee, W, 23 to 34, rough
tee, W, 35+, rough, , 5/6
tee, W, 35+, tee, 1, 1/6
tee, W, 17 to 22, rough, , , c
fairway, I, up to 8, close
fairway, I, 9 to 28, green
fairway, I, 29+, bunker
rough, I, up to 3, close
rough, I, 4 to 20, green
rough, I, 21+, bunker
"""
_PAR_3 = """
tee, I, up to 6, close
tee, I, 7 to 25, green
tee, I, 26+, bunker
"""
_SHARED = """
bunker, I, up to 24, close
bunker, I, 25+, green
green, P, up to 4, holed
green, P, 5 to 30, tap-in
green, P, 31+, close
close, P, up to 22, holed
close, P, 23+, tap-in
tap-in, P, any, holed
"""


def _shot_rows(hole: int | None, text: str) -> Grid:
    rows = [[hole, *map(str.strip, line.split(","))] for line in text.strip().splitlines()]
    return [[*row, *[None] * (len(SHOTS.columns) - len(row))] for row in rows]


def _small_game(numbers: range) -> dict[str, Grid]:
    """Return a game whose holes are a par 4 and a par 3 by turns."""
    holes: Grid = [["hole", "par", "yards"]]
    shots: Grid = [list(SHOTS.columns)]
    for number, (par, text) in zip(numbers, itertools.cycle([(4, _PAR_4), (3, _PAR_3)])):
        holes.append([number, par, None])
        shots += _shot_rows(number, text)
    shots += _shot_rows(None, _SHARED)
    return {"holes": holes, "shots": shots, "conditions": conditions_grid(default_conditions())}


def _sheets(kind: TemplateKind, holes: int, golfers: int) -> dict[str, Grid]:
    numbers = range(1, holes + 1)
    if kind is TemplateKind.SHOTS:
        return _small_game(numbers)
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
    return _sheets(kind, holes, golfers) | {"help": help_sheet}
