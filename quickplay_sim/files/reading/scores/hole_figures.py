"""Figures for each hole, as a course or a tour publishes them: counts of its scores, or its average."""

import math
import re
import statistics
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import MOST_BEYOND_TRIPLE, HoleAverages, HoleScores
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.files.reading.holes import HOLES, RATINGS, HoleRow, hole_rows, numbered_rows
from quickplay_sim.files.reading.layouts.printed_scorecards import reshape_holes_across
from quickplay_sim.files.reading.scores.checks import check_hole_numbers, keep_one_course, wrong_par
from quickplay_sim.files.reading.scores.round_average import rounding_of
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.ways_out import supplying

NEEDED = CLASSES[:-1]  # with no `worse`, the doubles are double bogeys or worse
UNEVEN = 0.1  # a hole whose count of scores is out by this share, and by FEW or more, is doubted
FEW = 5
AVERAGE_ALLOWED = 0.015  # beyond its rounding, since tours leave the worst scores out of their counts
_RARE = ("eagles", "doubles", "triples", "worse")  # tables leave these blank for none
_ANY_PAR = 4  # for a table with no pars that is read for no course
# An average under Total alone must not make golfers' scores pass for a table of averages.
_BY_HOLE_ONLY = dict.fromkeys(HOLES.layouts, partial(reshape_holes_across, with_sums=False))
_OR_WORSE = "(plus|or(worse|more|higher))?"

HOLE_SCORES = replace(
    HOLES,
    name="hole scores",
    required=(*HOLES.required, *NEEDED),
    extra=("metres", "course", "triples", "worse", "average"),
    repeats={"par": "pars"},
    layouts=_BY_HOLE_ONLY,
    headings={
        **HOLES.headings,
        "eagles": "eagle eagles?orbetter egl",
        "birdies": "birdie birds?",
        "bogeys": "bogey bogies?",
        "doubles": f"(double|dbl|d)(bogeys?|bogies?){_OR_WORSE} (doubles?|dbls?){_OR_WORSE}",
        "triples": f"triple(s|bogeys?|bogies?)?{_OR_WORSE}",
        "worse": "others?",
        "average": "(scoring|stroke|score|field|hole)(average|avg) (average|avg)(score|strokes)? mean(score)?",
    },
)
HOLES_TO_BUILD = replace(
    HOLE_SCORES,
    name=HOLES.name,
    required=HOLES.required,
    layouts=HOLES.layouts,
    extra=(*HOLE_SCORES.extra, *RATINGS, *NEEDED),
)
HOLES_WITH_AN_AVERAGE = replace(
    HOLES, extra=(*HOLES.extra, "average"), headings={**HOLES.headings, "average": HOLE_SCORES.headings["average"]}
)
HOLE_AVERAGES = replace(
    HOLES,
    name="hole averages",
    required=("hole", "average"),
    optional=("rounds",),
    extra=("par", "course"),
    layouts=_BY_HOLE_ONLY,
    headings={column: HOLE_SCORES.headings[column] for column in ("hole", "par", "course", "average")}
    | {"rounds": "(total|no|num|numberof)rounds roundsplayed"},
)


def are_to_par(table: Table) -> bool:
    """Return whether the averages are all written as +0.12 and the like."""
    texts = [typed.in_ascii(text) for text in table.values("average") if not typed.is_nothing(text)]
    are_small = all(re.fullmatch(r"[-+][01]?[.,]?[0-9]*|0?[.,][0-9]*|0|E|1[.,][0-4][0-9]*", text) for text in texts)
    return are_small and (len(texts) > 1 or any(text[0] in "-+" for text in texts))


def read_average(row: Row, par: int, *, needed: bool = False) -> float | None:
    """Read a hole's average in strokes. No hole averages an eagle, or far over twice its par, so that is a fault."""
    read = row.read if needed else row.read_optional
    average = read("average", lambda text: 0.0 if text == "E" else typed.decimal(text, -999, 999))
    if average is None:
        return None
    if abs(average) < 2 and are_to_par(row.table):
        average += par
    lowest = max(par - 2, 1)
    highest = 2 * par + 2
    if not lowest < average <= highest:
        cause = f"no card could give an average of {quoted(row.text('average'))} on a par {par}"
        row.fault(f"{cause}: it must be over {lowest}, and {highest} at most", "average")
        return None
    return average


def _has_only_a_total(table: Table) -> bool:
    return not table.values("average") and any(row.text("average") for row in table.sums)


def _hole_averages(table: Table, course: Course | None) -> HoleAverages:
    rows = numbered_rows(table)
    if _has_only_a_total(table):
        cause = "only the round has an average, which cannot judge holes: give each hole's, or design a course from it"
        raise table.refusal(cause, row=table.sums[-1].number)
    table.log.faults.raise_any()
    check_hole_numbers(table, list(rows), course)
    averages = []
    pars_agree = True
    for index, (number, row) in enumerate(rows.items()):
        par = row.read_optional("par", typed.whole, 1, limits.PAR)
        if course and pars_agree and par not in (None, course.holes[index].par):
            row.fault(wrong_par(number, par, course.holes[index].par, course), "par")
            pars_agree = False
        averages.append(read_average(row, course.holes[index].par if course else par or _ANY_PAR, needed=True))
    if not table.values("rounds"):
        return HoleAverages(table.origin, tuple(averages))
    table.carry_down("rounds")  # one figure on the first row stands for every hole
    rounds = tuple(row.read("rounds", typed.whole, 1, 10**8) or 1 for row in rows.values())
    return HoleAverages(table.origin, tuple(averages), rounds)


def _count(row: Row, column: str) -> int | None:
    if row.text(column) in ("-", "–", "—") or (column in _RARE and not row.text(column)):
        return 0
    return row.read(column, typed.whole, 0, 10**8)


def _with_worse(counts: Sequence[int], par: int, average: float | None, rounding: float) -> tuple[int, ...]:
    """Split double bogeys or worse as the average says, taking each further stroke as rarer by the same factor."""
    *better, doubles, _ = counts
    counted = sum(count * (par + to_par) for to_par, count in enumerate(counts, -2))
    beyond = 0.0 if average is None else average * sum(counts) - counted  # strokes
    if not doubles or beyond < max(rounding * sum(counts), 0.5):
        return tuple(counts)
    worse = max(round(doubles * beyond / (doubles + beyond)), math.ceil(beyond / (1 + MOST_BEYOND_TRIPLE)))
    return (*better, max(doubles - worse, 0), min(worse, doubles))


def _check_counts(table: Table, rows: Sequence[HoleRow], scores: HoleScores, rounding: float) -> None:
    """Look for a mistyped count, which shows against the hole's average or else in its number of scores."""
    by_strokes = scores.by_strokes()
    played = by_strokes.sum(axis=1)
    usual = round(statistics.median(played))
    means = dist.mean(by_strokes / played[:, None])
    uneven = {}
    for (number, _, row), count, mean, average in zip(rows, played, means, scores.averages):
        if average is None and abs(count - usual) >= max(UNEVEN * usual, FEW):
            uneven[row] = f"hole {number} has {round(count):,} scores, where {usual:,} is usual"
        elif average is not None and abs(mean - average) > rounding + max(AVERAGE_ALLOWED, 1 / count):
            cause = f"hole {number} averages {mean:.3f} by its counts, and {average:g} as stated"
            row.fault(cause, "average", table.leaving_out("average"))
    if len(uneven) == 1 and len(rows) > 2:
        row, cause = uneven.popitem()
        row.fault(f"{cause}: correct the count, or confirm it with the hole's average in a column headed average")
    elif uneven:  # as where some golfers play only nine
        table.add_notice(Code.ODD_COUNTS, rows=[row.cell("pars").row for row in uneven], usual=usual)


def read_counts(table: Table, rows: Sequence[HoleRow]) -> HoleScores:
    earlier_faults = len(table.log.faults)
    if _has_only_a_total(table):
        table.ignore("average", "the counts give the round's")
    holes = tuple(each.hole for each in rows if each.hole)
    counts = []
    averages = []
    for number, hole, row in rows:
        read = [_count(row, column) for column in CLASSES]
        if set(read) == {0}:
            row.fault(f"hole {number} has no scores")
        if hole:
            for column, count, to_par in zip(CLASSES, read, (-2, -1)):
                if count and hole.par + to_par < 1:
                    row.fault(f"{column} are an impossible score on a par {hole.par}", column)
            *better, worse = (count or 0 for count in read)
            counts.append((*better, worse + (_count(row, "triples") or 0)))
            averages.append(read_average(row, hole.par))
    rounding = rounding_of([each.row.text("average") for each in rows])
    if not any(each[-1] for each in counts):
        counts = [_with_worse(each, hole.par, mean, rounding) for each, hole, mean in zip(counts, holes, averages)]
    scores = HoleScores(table.origin, holes, tuple(counts), tuple(averages))
    if rows and len(holes) == len(rows) and len(table.log.faults) == earlier_faults:
        _check_counts(table, rows, scores, rounding)
    return scores


def _hole_scores(table: Table, course: Course | None) -> HoleScores:
    rows = hole_rows(table)
    if rows and not table.log.faults.in_column("hole"):
        check_hole_numbers(table, [each.number for each in rows], course)
    scores = read_counts(table, rows)
    if course and not table.log.faults:
        for ours, theirs, (number, _, row) in zip(course.holes, scores.holes, rows):
            if ours.par != theirs.par:
                row.fault(wrong_par(number, theirs.par, ours.par, course), "par")
                break
    return scores


def read_hole_figures(table: Table, course: Course | None) -> HoleScores | HoleAverages:
    keep_one_course(table, course)
    return _hole_scores(table, course) if table.form is HOLE_SCORES else _hole_averages(table, course)


def has_counts(table: Table) -> bool:
    """Return whether a holes table has counts. It must have all their columns or none."""
    missing = [column for column in NEEDED if not table.has(column)]
    if 0 < len(missing) < len(NEEDED):
        raise table.refusal(f"no column {listed(missing)}: counts need {', '.join(NEEDED)}", supplying(table, *missing))
    return not missing
