"""Counts of each hole's scores, as tours publish them."""

import re
import statistics
from collections.abc import Collection, Sequence
from dataclasses import replace

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain import typed
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import MOST_BEYOND_TRIPLE, HoleScores
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.files.reading.holes import HOLES, HoleRow
from quickplay_sim.files.reading.picks import guessed_columns
from quickplay_sim.files.reading.table import Row, Table

NEEDED = CLASSES[:-1]  # with no `worse`, the doubles are double bogeys or worse
_RARE = ("eagles", "doubles", "triples", "worse")  # tables leave these blank for none
UNEVEN = 0.1  # a hole whose count of scores is out by this share, and by FEW or more, is doubted
FEW = 5
AVERAGE_ALLOWED = 0.015  # beyond its rounding. Tours leave the worst scores out of their counts.
_OR_WORSE = "(plus|or(worse|more|higher))?"

HOLE_SCORES = replace(
    HOLES,
    name="hole scores",
    required=(*HOLES.required, *NEEDED),
    asides=(*HOLES.asides, "triples", "worse", "average"),
    seconds={"par": "pars"},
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
HOLES_TO_BUILD = replace(HOLE_SCORES, name=HOLES.name, required=HOLES.required, asides=(*HOLE_SCORES.asides, *NEEDED))


def _count(row: Row, column: str) -> int | None:
    if row.text(column) in ("-", "–", "—") or (column in _RARE and not row.text(column)):
        return 0
    return row.read(column, typed.whole, 0, 10**8)


def _average_or_even(text: str) -> float:
    return 0.0 if text == "E" else typed.decimal(text, -999, 999)


def _are_to_par(table: Table) -> bool:
    """Whether the averages are all written as +0.12 and the like."""
    texts = [typed.in_ascii(text) for text in table.values("average") if not typed.is_nothing(text)]
    are_small = all(re.fullmatch(r"[-+][01]?[.,]?[0-9]*|0?[.,][0-9]*|0|E|1[.,][0-4][0-9]*", text) for text in texts)
    return are_small and (len(texts) > 1 or any(text[0] in "-+" for text in texts))


def read_average(row: Row, par: int, *, needed: bool = False) -> float | None:
    """One that is surely a slip is refused: no hole averages an eagle, or over twice its par."""
    average = (row.read if needed else row.read_optional)("average", _average_or_even)
    if average is None:
        return None
    if abs(average) < 2 and _are_to_par(row.table):
        average += par
    lowest, highest = max(par - 2, 1), 2 * par + 2
    if not lowest < average <= highest:
        cause = f"no card could give an average of {quoted(row.text('average'))} on a par {par}"
        row.fault(f"{cause}: it must be over {lowest}, and {highest} at most", "average")
        return None
    return average


def _rounding(rows: Sequence[HoleRow]) -> float:
    """Of the averages: half a unit in the last place that any of them shows."""
    places = max(len(each.row.text("average").replace(",", ".").partition(".")[2]) for each in rows)
    return 0.5 * 10.0 ** -max(places, 1)


def _with_worse(counts: Sequence[int], par: int, average: float | None, rounding: float) -> tuple[int, ...]:
    """Part double bogeys or worse, as the average says. Each further stroke is taken as rarer by the same factor."""
    played, doubles = sum(counts), counts[-2]
    counted = sum(count * (par + to_par) for to_par, count in enumerate(counts, -2))
    beyond = 0.0 if average is None else average * played - counted  # strokes
    if not doubles or beyond < max(rounding * played, 0.5):
        return tuple(counts)
    worse = max(round(doubles * beyond / (doubles + beyond)), 1)
    worse = min(max(worse, -int(-beyond // (1 + MOST_BEYOND_TRIPLE))), doubles)
    return (*counts[:-2], doubles - worse, worse)


def _check_counts(table: Table, rows: Sequence[HoleRow], scores: HoleScores) -> None:
    """A mistyped count shows against the hole's average, or else in its number of scores."""
    by_strokes, uneven = scores.by_strokes(), []
    played = by_strokes.sum(axis=1)
    usual, means = round(statistics.median(played)), dist.mean(by_strokes / played[:, None])
    for (number, _, row), count, mean, average in zip(rows, played, means, scores.averages):
        if average is None and abs(count - usual) >= max(UNEVEN * usual, FEW):
            uneven.append((row, f"hole {number} has {round(count):,} scores, where {usual:,} is usual"))
        elif average is not None and abs(mean - average) > _rounding(rows) + max(AVERAGE_ALLOWED, 1 / count):
            cause = f"hole {number} averages {mean:.3f} by its counts, and {average:g} as stated"
            row.fault(cause, "average", [Pick("column", table.title("average"), "")])
    if len(uneven) == 1 and len(rows) > 2:
        row, cause = uneven[0]
        row.fault(f"{cause}: correct the count, or confirm it with the hole's average in a column headed average")
    elif uneven:  # as where some golfers play only nine
        table.remark(Code.ODD_COUNTS, rows=[row.entry("pars").row for row, _ in uneven], usual=usual)


def read_hole_scores(table: Table, rows: Sequence[HoleRow]) -> HoleScores:
    holes, counts, averages, faults = [], [], [], len(table.log.faults)
    for number, hole, row in rows:
        read = [_count(row, column) for column in CLASSES]
        if read == [0] * len(CLASSES):
            row.fault(f"hole {number} has no scores")
        for column, count, to_par in zip(CLASSES, read, (-2, -1)):
            if count and hole and hole.par + to_par < 1:
                row.fault(f"{column} are an impossible score on a par {hole.par}", column)
        if hole:
            holes.append(hole)
            *better, worse = (count or 0 for count in read)
            counts.append((*better, worse + (_count(row, "triples") or 0)))
            averages.append(read_average(row, hole.par))
    if rows and not any(each[-1] for each in counts):
        parts = zip(counts, holes, averages)
        counts = [_with_worse(each, hole.par, average, _rounding(rows)) for each, hole, average in parts]
    scores = HoleScores(table.origin, tuple(holes), tuple(counts), tuple(averages))
    if rows and len(holes) == len(rows) and len(table.log.faults) == faults:
        _check_counts(table, rows, scores)
    return scores


def has_counts(table: Table) -> bool:
    """For a holes table, where they are optional. It must have them all or none."""
    missing: Collection[str] = [column for column in NEEDED if not table.has(column)]
    if 0 < len(missing) < len(NEEDED):
        way_out = guessed_columns(table.form, table.header, list(missing), table.rows[0].cells)
        raise table.refusal(f"no column {listed(missing)}: counts need {', '.join(NEEDED)}", way_out)
    return not missing
