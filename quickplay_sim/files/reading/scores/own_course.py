"""The pars, stroke index, rating and slope that the scorecards of a bet give for their own holes."""

from collections.abc import Mapping, Sequence

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import Course, rating_fault
from quickplay_sim.domain.holes import FULL_ROUND, Hole, stroke_index_faults
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.ratings import wording
from quickplay_sim.files.reading.scores.ratings import MOST_FOR_NINE, ignore_other_ratings, rating_and_slope
from quickplay_sim.files.reading.table import Row, Table

HoleFigures = tuple[Row, Mapping[int, str]]  # a row, and its column for each hole
MOST_RECEIVED = 3  # strokes on a hole


def _agreed(sources: Sequence[HoleFigures], what: str, highest: int) -> dict[int, int]:
    """Return each hole's figure, and log a fault where the rows disagree."""
    figures: dict[int, int] = {}
    for row, columns in sources:
        for hole, column in columns.items():
            figure = row.read_optional(column, typed.whole, 0, highest)
            if figure and figures.setdefault(hole, figure) != figure:
                row.fault(f"hole {hole}'s {what} is given as {figures[hole]} and as {figure}: a bet has one", column)
    return figures


def take_stroke_index_rows(table: Table, holes: Mapping[int, str]) -> list[Row]:
    """Remove and return the rows that give the stroke index. The women's is taken only if there is no other."""
    by_sex: dict[bool, list[Row]] = {False: [], True: []}
    for row in table.about_holes:
        heading = wording.heading_of(row.text("golfer"))
        numbers = [number for column in holes.values() if (number := row.whole(column))]
        is_strokes_received = max(numbers, default=0) <= MOST_RECEIVED and len(set(numbers)) < len(holes)
        if heading and heading.kinds == (wording.STROKE_INDEX,) and not is_strokes_received:
            by_sex[heading.sex == wording.WOMEN].append(row)
    rows = by_sex[False] or by_sex[True]
    table.about_holes = [row for row in table.about_holes if row not in rows]
    return rows


def read_stroke_index(sources: Sequence[HoleFigures], numbers: Sequence[int], course: Course | None) -> tuple[int, ...]:
    """Return the stroke index by hole, if it is given and is sound. It must not differ from the course's."""
    given = _agreed(sources, "stroke index", limits.HOLES)
    if not given:
        return ()
    row, columns = sources[0]
    how = f"{row.text('golfer')} is read as the stroke index, and " if wording.heading_of(row.text("golfer")) else ""
    faults = [(hole, how + why) for hole, why in stroke_index_faults({hole: given.get(hole) for hole in numbers})]
    if course and course.holes[0].stroke_index:  # which also serves the holes that are yet to be listed
        ours = {number: hole.stroke_index or 0 for number, hole in zip(numbers, course.holes)}
        cause = "hole {} has stroke index {} here, and {} on {}: are these scores from another course?"
        wrong = [hole for hole in given if given[hole] != ours[hole]]
        faults = [(hole, cause.format(hole, given[hole], ours[hole], course.name)) for hole in wrong]
        given = ours
    if faults:
        hole, cause = faults[0]
        row.fault(cause, columns[hole])
        return ()
    return tuple(given[number] for number in numbers)


def _for_the_holes(rating: float, holes: Sequence[Hole], table: Table) -> float:
    if 2 * len(holes) == FULL_ROUND and rating > MOST_FOR_NINE:
        rating /= 2
    if cause := rating_fault(rating, holes):
        raise table.refusal(cause)
    return rating


def of_own_tees(row: Row, course: Course | None) -> tuple[float | None, int | None]:
    """Return the rating and slope on a golfer's row, which need the pars to mean anything."""
    rating, slope = rating_and_slope(row)
    return (_for_the_holes(rating, course.holes, row.table), slope) if course and rating else (None, None)


def _rating_and_slope(table: Table, holes: Sequence[Hole], rows: Sequence[Row]) -> tuple[float | None, int | None]:
    """Return the figures in the rows' columns and labels and in the text around them, unless they differ."""
    ignore_other_ratings(table)
    pairs = [rating_and_slope(row) for row in rows]
    if len({rating_and_slope(row) for row in table.rows}) > 1 and all(rating_and_slope(row)[0] for row in table.rows):
        return None, None  # each golfer has their own tees
    ratings = {rating for rating, _ in pairs if rating}
    slopes = {slope for _, slope in pairs if slope}
    lines = [line for line in table.account.loose if wording.figures_in(line[1])]
    for text in (*(text for _, text in lines), *(row.text("golfer") for row in rows if row not in table.rows)):
        for figure in wording.figures_in(text):
            if figure.kind == wording.RATING:
                ratings.add(typed.decimal(figure.text, 0, 9999))
            else:
                slopes.add(typed.whole(figure.text, 0, 9999))
    if not (ratings or slopes):
        return None, None
    if len(ratings) != 1 or len(slopes) > 1:
        theirs = f"a card with the ratings and slopes {listed(sorted(ratings) + sorted(slopes))}"
        table.add_notice(Code.READ_AS, theirs=theirs, ours="unrated: give one of each, or columns of them")
        return None, None
    rating = _for_the_holes(ratings.pop(), holes, table)
    table.account.loose = [line for line in table.account.loose if line not in lines]
    return rating, min(slopes, default=None)


def read_own_course(
    table: Table, numbers: Sequence[int], sources: Sequence[HoleFigures], stroke_index: Sequence[int]
) -> Course | None:
    """Return the course, if the `sources` give every hole's par."""
    pars = _agreed(sources, "par", limits.PAR)
    if len(pars) < len(numbers):
        table.ignore("rating")
        table.ignore("slope")
        return None
    indexes = dict(zip(numbers, stroke_index))
    holes = tuple(Hole(number, pars[number], stroke_index=indexes.get(number)) for number in numbers)
    rating, slope = _rating_and_slope(table, holes, [*table.about_holes, *table.rows])
    return Course(table.origin.name, holes, rating=rating, slope=slope)
