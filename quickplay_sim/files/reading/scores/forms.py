"""The tables that hold rounds, and the rows of them that describe the holes."""

import itertools
from collections.abc import Collection
from dataclasses import replace

from quickplay_sim.domain import limits
from quickplay_sim.files.reading.forms import COURSE_HEADINGS, GOLFER_HEADINGS, HOLE_HEADINGS, Form, is_headed, numbered
from quickplay_sim.files.reading.layouts.nines import UNLABELLED_HOLES
from quickplay_sim.files.reading.layouts.scores_across import SCORES_ACROSS, TITLE
from quickplay_sim.files.reading.layouts.scores_down import SCORES_DOWN
from quickplay_sim.files.reading.layouts.unnamed_rounds import UNNAMED_ROUNDS
from quickplay_sim.files.reading.names import NAME_PARTS, join_names
from quickplay_sim.files.reading.table import Row, Table

CONDITION_COLUMNS = ("course condition", "wind", "rough")
OCCASION = ("course", "layout", "event", "year", "date")  # each may be given on its first row only
PAR_ROW = "(mens?|gents?)?pars?(mens?)?"
_OTHER_ROWS = (
    "(womens?|ladies)par par(womens?|ladies) y(ar)?ds yardage met(re|er)s distance length "
    "(mens?|womens?|ladies)?(handicap|hcp|hdcp|hcap|si|index|strokeindex) putts? fairways? gir fir net points "
    "(field|scoring)(average|avg) (best|better)ball (score)?topar"
)
_UNLESS_IN_A_ROUND = "average avg team(score)? skins match status"  # these could name a card
_STAMP = ("golfer_set", "conditions", "game", "seed")  # what our own CSV says of how it was made

_HEADINGS = {
    "golfer": GOLFER_HEADINGS,
    "round": "round(no|nr|num|number) rnd rd",
    "date": "(round|start|play)date dateplayed playedon datetime timestamp day week roundid",
    "event": "(event|tournament)name tournament competition tourney (event|tournament)id",
    "year": "season",
    "course": COURSE_HEADINGS,
    "layout": "layoutname",
    "course condition": "courseconditions ground",
    "wind": "windconditions?",
    "rough": "rough(type|conditions?)",
    **NAME_PARTS,
}
_SHARED = ("date", "year", "course", "layout", *NAME_PARTS)
_TOTAL_HEADINGS = "(total|round|gross)(strokes|score) strokes gross tot score"


def _describes_holes(row: Row, holes: list[str]) -> bool:
    if is_headed(row.text("golfer"), f"{PAR_ROW} {_OTHER_ROWS}"):
        return True
    if row.text("round") and row.line is None:
        return False
    if is_headed(row.text("golfer"), _UNLESS_IN_A_ROUND):
        return True
    numbers = [int(text) for text in map(row.text, holes) if text.isdecimal() and len(text) < 9]
    is_lengths = len(numbers) >= min(len(holes), 3) and min(numbers, default=0) > limits.STROKES
    return is_lengths or (len(numbers) >= 9 and len(set(numbers)) == len(numbers))  # a stroke index


def _prepare(table: Table) -> None:
    """Set the headings aside, and fill in what is given on its first row only."""
    join_names(table)
    titles = list(table.header)
    if _STAMP[0] in titles:
        table.account.expected.update(titles.index(title) for title in _STAMP if title in titles)
    holes = [f"h{number}" for number in numbered(table.places, "h")]
    rows, table.rows = table.rows, []
    for row in rows:
        (table.headings if holes and _describes_holes(row, holes) else table.rows).append(row)
    headings = {id(row) for row in table.headings}
    for column in filter(table.has, OCCASION):
        table.carry_down(column, (row for row in rows if id(row) not in headings or row.text(column)))
        for after, row in itertools.pairwise(reversed(rows)):  # a heading belongs to the rows below it
            if id(row) in headings and not row.text(column):
                row.fill(column, after.text(column))
    if not table.has(TITLE):
        table.carry_down("golfer")


def _has_golfer(found: Collection[str]) -> bool:
    return "golfer" in found or all(part in found for part in NAME_PARTS)


def _lacks_day(found: Collection[str]) -> list[str]:
    return [] if "round" in found or "date" in found else ["round"]


def _lacks_golfer(found: Collection[str]) -> list[str]:
    return [] if _has_golfer(found) else ["golfer"]


def _scorecards_lack(found: Collection[str]) -> list[str]:
    """One golfer's own log has no column of names."""
    holes = numbered(found, "h")
    is_a_log = len(holes) >= UNLABELLED_HOLES and not _lacks_day(found)
    return ([] if is_a_log else _lacks_golfer(found)) + _lacks_day(found) + ([] if holes else ["h1"])


SCORECARDS = Form(
    "scorecards",
    ("golfer", "round", "h1"),
    ("event", *CONDITION_COLUMNS),
    (*_SHARED, "Out", "In", "Total", "par"),
    headings=_HEADINGS | {"Out": "f9 front(9|nine)?", "In": "b9 back(9|nine)?", "Total": _TOTAL_HEADINGS},
    families={
        "h": "h# (?:h|hole)#(?:score|strokes|gross) (?:score|strokes)(?:h|hole)?# (?:h|hole)?#par[0-9]",
        "par": "(?:h|hole)#par par#",
    },
    lacks=_scorecards_lack,
    prepare=_prepare,
    takes_picks=True,
    holds_rounds=True,
)
PRINTED_SCORECARDS = replace(  # these need no round, and only a layout gives them
    SCORECARDS,
    lacks=lambda found: _lacks_golfer(found) + ([] if numbered(found, "h") else ["h1"]),
    asides=(*SCORECARDS.asides, TITLE),
    layouts=(SCORES_ACROSS, SCORES_DOWN),
    only_in_layouts=True,
)
HOLE_BY_HOLE = replace(
    SCORECARDS,
    required=("golfer", "round", "hole", "strokes"),
    asides=(*_SHARED, "par"),
    headings=_HEADINGS
    | {
        "hole": HOLE_HEADINGS,
        "strokes": "(hole|gross)?score gross shots total(strokes|score)",
        "par": "holepar parvalue",
    },
    families={},
    lacks=lambda found: (
        [column for column in ("hole", "strokes") if column not in found] + (_lacks_day(found) and _lacks_golfer(found))
    ),
)
ROUND_TOTALS = replace(
    SCORECARDS,
    name="round totals",
    required=("golfer", "round", "total"),
    asides=(*_SHARED, "par", "status"),
    headings=_HEADINGS | {"total": _TOTAL_HEADINGS, "par": "coursepar", "status": "position pos place finish"},
    families={},
    lacks=lambda found: _lacks_golfer(found) + _lacks_day(found) + ([] if "total" in found else ["total"]),
)
ROUND_COLUMNS = replace(
    ROUND_TOTALS,
    required=("golfer", "r1"),
    asides=(*ROUND_TOTALS.asides, "total", "thru"),
    layouts=(UNNAMED_ROUNDS,),
    families={"r": "r# (?:round|rnd|rd|day|week|wk)#(?:score)? #(?:st|nd|rd|th)(?:round|rd)?"},
    lacks=lambda found: _lacks_golfer(found) + ([] if numbered(found, "r") else ["r1"]),
)
