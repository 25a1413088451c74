"""The tables that hold rounds, and the rows of them that describe the holes."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.files.reading import forms
from quickplay_sim.files.reading.forms import NAME_PARTS, Form, matches, numbered
from quickplay_sim.files.reading.indexes import HANDICAP_HEADINGS, INDEX_HEADINGS
from quickplay_sim.files.reading.layouts.filled_scorecards import TITLE, reshape_scores_across, reshape_scores_down
from quickplay_sim.files.reading.layouts.printed_scorecards import UNLABELLED_HOLES
from quickplay_sim.files.reading.layouts.unnamed_rounds import reshape_bare_totals, reshape_unnamed_rounds
from quickplay_sim.files.reading.scores.hole_figures import HOLE_AVERAGES, HOLE_SCORES
from quickplay_sim.files.reading.table import Row, Table

OCCASION = ("course", "layout", "event", "year", "date")  # each may be given on its first row only
PAR_ROW = "(mens?|gents?)?pars?(mens?)?"
_OTHER_ROWS = (
    "(womens?|ladies)par par(womens?|ladies) y(ar)?ds yardage met(re|er)s distance length "
    "(mens?|womens?|ladies)?(handicap|hcp|hdcp|hcap|si|index|strokeindex) putts? fairways? gir fir net points "
    "(field|scoring)(average|avg) (best|better)ball (score)?topar"
)
_UNLESS_IN_A_ROUND = "average avg team(score)? skins match status"  # these could name a card
_STAMP = ("golfer_set", "conditions", "game", "seed")  # what our own CSV says of how it was made
_PRINTED_LAYOUTS = {"holes across the top": reshape_scores_across, "holes down the side": reshape_scores_down}

_HEADINGS = {
    "golfer": forms.GOLFER_HEADINGS,
    "round": "round(no|nr|num|number) rnd rd",
    "date": "(round|start|play)date dateplayed playedon datetime timestamp day week roundid",
    "event": f"{forms.EVENT_HEADINGS} tourney (event|tournament)id",
    "year": "season",
    "course": forms.COURSE_HEADINGS,
    "layout": "layoutname",
    "course condition": "courseconditions ground",
    "wind": "windconditions?",
    "rough": "rough(type|conditions?)",
    **NAME_PARTS,
}
_EXTRA = ("date", "year", "course", "layout", *NAME_PARTS)
_TOTAL_HEADINGS = "(total|round|gross)(strokes|score) strokes gross tot score"


def _describes_holes(row: Row, holes: Collection[str]) -> bool:
    if matches(row.text("golfer"), f"{PAR_ROW} {_OTHER_ROWS}"):
        return True
    if row.text("round") and row.record is None:
        return False
    numbers = [int(text) for text in row.texts(holes) if typed.is_number(text, 8)]
    is_lengths = len(numbers) >= min(len(holes), 3) and min(numbers, default=0) > limits.STROKES
    is_stroke_index = len(numbers) >= 9 and len(set(numbers)) == len(numbers)
    return is_lengths or is_stroke_index or matches(row.text("golfer"), _UNLESS_IN_A_ROUND)


def _prepare(table: Table) -> None:
    """Set aside the rows that describe the holes, and fill in what is given on its first row only."""
    table.join_names()
    if _STAMP[0] in table.header:
        table.account.expected.update(table.header.index(title) for title in _STAMP if title in table.header)
    rows = table.rows
    if holes := numbered(table.indexes, "h").values():
        table.about_holes = table.take_rows(lambda row: _describes_holes(row, holes))
    about_holes = set(table.about_holes)
    for column in filter(table.has, OCCASION):
        table.carry_down(column, (row for row in rows if row not in about_holes or row.text(column)))
        for below, row in itertools.pairwise(reversed(rows)):  # a Par row belongs to the rows below it
            if row in about_holes and not row.text(column):
                row.fill(column, below.text(column))
    if not table.has(TITLE):
        table.carry_down("golfer")


def _waive_for_a_log(missing: list[str], found: Collection[str]) -> list[str]:
    """Let one golfer's own log go without a column of names."""
    return [] if missing == ["golfer"] and len(numbered(found, "h")) >= UNLABELLED_HOLES else missing


def _waive_round(missing: list[str], found: Collection[str]) -> list[str]:
    return [column for column in missing if column != "round"]


def _waive_round_or_golfer(missing: list[str], found: Collection[str]) -> list[str]:
    """Let holes that are listed one by one go without their round or their golfer, but not without both."""
    others = [column for column in missing if column not in ("golfer", "round")]
    return [*others, "golfer"] if "golfer" in missing and "round" in missing else others


SCORECARDS = Form(
    "scorecards",
    required=("golfer", "round", "h1"),
    optional=("event", *CONDITION_COLUMNS),
    extra=(*_EXTRA, "Out", "In", "Total", "par"),
    headings=_HEADINGS | {"Out": "f9 front(9|nine)?", "In": "b9 back(9|nine)?", "Total": _TOTAL_HEADINGS},
    families={
        "h": "h# (?:h|hole)#(?:score|strokes|gross) (?:score|strokes)(?:h|hole)?# (?:h|hole)?#par[0-9]",
        "par": "(?:h|hole)#par par#",
    },
    substitutes={"golfer": NAME_PARTS, "round": ["date"]},
    waive=_waive_for_a_log,
    prepare=_prepare,
    takes_picks=True,
    holds_rounds=True,
)
PRINTED_SCORECARDS = replace(
    SCORECARDS,
    extra=(*SCORECARDS.extra, TITLE),
    waive=_waive_round,
    layouts=_PRINTED_LAYOUTS,
    only_in_layouts=True,
)
HOLE_BY_HOLE = replace(
    SCORECARDS,
    required=("golfer", "round", "hole", "strokes"),
    extra=(*_EXTRA, "par"),
    headings={
        **_HEADINGS,
        "hole": forms.HOLE_HEADINGS,
        "strokes": "(hole|gross)?score gross shots total(strokes|score)",
        "par": "holepar parvalue",
    },
    families={},
    waive=_waive_round_or_golfer,
)
ROUND_TOTALS = replace(
    SCORECARDS,
    name="round totals",
    required=("golfer", "round", "total"),
    extra=(*_EXTRA, "par", "status"),
    headings=_HEADINGS | {"total": _TOTAL_HEADINGS, "par": "coursepar", "status": "position pos place finish"},
    families={},
    waive=None,
)
ROUND_COLUMNS = replace(
    ROUND_TOTALS,
    required=("golfer", "r1"),
    extra=(*ROUND_TOTALS.extra, "total", "thru"),
    families={"r": "r# (?:round|rnd|rd|day|week|wk)#(?:score)? #(?:st|nd|rd|th)(?:round|rd)?"},
    layouts={"a column a round": reshape_unnamed_rounds},
)
# A header that would do for two of these is taken as the first.
RECORDED = (SCORECARDS, HOLE_SCORES, HOLE_BY_HOLE, HOLE_AVERAGES, ROUND_COLUMNS, ROUND_TOTALS, PRINTED_SCORECARDS)

_RATING_HEADINGS = {
    "rating": "(course|tee|usga|scratch)rating cr (course)?ratingslope(rating)? crs(lope|r) sss",
    "slope": "(course|tee)?slope(rating)? sr slope(cr|courserating)",
}
_BUILDING_HEADINGS = {
    "golfer": f"{forms.GOLFER_HEADINGS} member(name)?",
    "date": f"{_HEADINGS['date']} played(at)? (score|teetime)date",
    "course": f"{forms.COURSE_HEADINGS} course(played|(and)?tees?) facility(name)?",
    "tees": "tees?(name|box|set|colou?r|played)? markers",
    **_RATING_HEADINGS,
    **INDEX_HEADINGS,
}
_BUILDING_TOTALS = {
    "total": f"{_TOTAL_HEADINGS} grosstotal (gross|my|final)?scores? adj(usted)?(gross)?(score)? ags",
    "holes": "(no|num|number)?(of)?(played)?holes(played|completed)? h918 918holes 9or18(holes)?",
}


def _with_columns(form: Form, headings: Mapping[str, str]) -> Form:
    extra = dict.fromkeys((*form.extra, *(column for column in headings if column not in form.required)))
    return replace(form, extra=tuple(extra), headings={**form.headings, **headings})


def _for_building(form: Form, headings: Mapping[str, str] | None = None) -> Form:
    """Return a form with the columns that are read only for building golfers."""
    return _with_columns(form, {**_BUILDING_HEADINGS, **(headings or {})})


def _waive_names_and_days(missing: list[str], found: Collection[str]) -> list[str]:
    is_a_few_holes = 0 < len(numbered(found, "h")) < UNLABELLED_HOLES
    return missing if is_a_few_holes else [column for column in missing if column not in ("golfer", "round")]


RESULT_TOTALS = _for_building(ROUND_TOTALS, _BUILDING_TOTALS)
_BY_HOLE = (_for_building(SCORECARDS), _for_building(HOLE_BY_HOLE))
RESULTS = (*_BY_HOLE, _for_building(ROUND_COLUMNS), RESULT_TOTALS, _for_building(PRINTED_SCORECARDS))
# One person's rounds need no names, and neither they nor one day's rounds need days.
BARE_RESULTS = (
    *(replace(form, waive=_waive_names_and_days) for form in _BY_HOLE),
    replace(RESULT_TOTALS, waive=_waive_names_and_days, layouts={"a column of totals": reshape_bare_totals}),
)


def _for_play(form: Form) -> Form:
    if form.only_in_layouts:
        layouts = {name: partial(each, keeps_everyone=True) for name, each in _PRINTED_LAYOUTS.items()}
        form = replace(form, layouts=layouts)
    return _with_columns(form, HANDICAP_HEADINGS)


def _for_a_bet(form: Form) -> Form:
    headings = _RATING_HEADINGS | {"team": "side pair(ing)? team(name|no|number)"}
    if "hole" in form.required:
        return _with_columns(form, headings | {"stroke index": "si strokeidx hole(handicap|hcp|index|si)"})
    return _with_columns(form, headings) if "h1" in form.required else form


WITH_HANDICAPS = tuple(_for_play(form) if form.holds_rounds else form for form in RECORDED)
FOR_A_BET = tuple(_for_a_bet(form) if form.holds_rounds else form for form in WITH_HANDICAPS)
ONE_ROUND = tuple(replace(form, waive=_waive_round) for form in FOR_A_BET if form.holds_rounds)
