"""An owner's shot-by-shot game on paper: how to play it, and a chart for each spot."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import Kind
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.shots import HOLED, TEE, ShotRow, readings_text
from quickplay_sim.domain.text import grouped, span_text
from quickplay_sim.games.shots.own.rules import dice_for, rank, shared_throws
from quickplay_sim.views.pdf.fonts import BOLD, PLAIN
from quickplay_sim.views.pdf.paper import HEADING, WIDTH, Box, Paper, text_height

SHARED = "Shared spots"
ACROSS = 3  # charts side by side
GAP = 9
CHART_WIDTH = (WIDTH - GAP * (ACROSS - 1)) / ACROSS
TALLEST = 660  # a longer chart runs on to another
READING_WIDTH = 54
THROWS_WIDTH = 46
PENALTY_WIDTH = 18
SIZE = 8
PADDING = 2
_DICE = {1: "one die", 2: "two dice", 3: "three dice"}
_KINDS = {Kind.GROUND: "course", Kind.WIND: "wind", Kind.ROUGH: "rough"}
_RULES = (
    "This is the game in the course's own shots table. QP ratings play no part.",
    f'1. The ball starts on the spot "{TEE}". Look for a spot under its hole first, and then under "{SHARED}".',
    "2. For each stroke, throw two dice for a roll from 11 to 66. Find the golfer's reading for that roll, in the "
    "column (W, I or P) beside the spot's name.",
    "3. The spot's line for that reading says where the ball goes. A number such as +1 after it is penalty strokes.",
    "4. Lines under a pale band count only while that condition is in effect, or for an I reading that ends in that "
    "mark. Where several lines count for a reading, take the one that is furthest down the chart.",
    "5. Where a line says to throw again, read those dice in order as one number, so that a 2 and then a 5 are 25. "
    "That throw is not a stroke.",
    f'6. Play on until the ball is "{HOLED}". A ball that is not holed in {limits.STROKES} strokes scores '
    f"{limits.STROKES}.",
)

Spots = dict[str, list[ShotRow]]


class Line(NamedTuple):
    """This is a line of a spot's chart. One that has a shade is a heading, whose text starts at the edge."""

    text: str
    readings: str = ""
    corner: str = ""  # a penalty, or the spot's column
    shade: float | None = None
    throws: str = ""  # those of a shared throw that give this line

    @property
    def font(self) -> str:
        return PLAIN if self.shade is None else BOLD

    @property
    def indent(self) -> int:
        if self.shade is not None:
            return PADDING
        return READING_WIDTH + THROWS_WIDTH if self.throws else READING_WIDTH

    @property
    def width(self) -> float:
        return CHART_WIDTH - self.indent - PENALTY_WIDTH

    @property
    def height(self) -> float:
        # Taller text is made smaller, so that a title, a band and a line always fit on one page.
        return min(text_height(self.text, self.width, SIZE, self.font) + PADDING, TALLEST / 3)


def _in_playing_order(spots: Spots) -> Spots:
    """Put the tee first, then the spots that one stroke can reach, and so on. Equals stay as they were typed."""
    strokes = {TEE: 0}
    reached = [TEE]
    for spot in reached:
        for row in spots.get(spot, ()):
            if row.to not in strokes:
                strokes[row.to] = strokes[spot] + 1
                reached.append(row.to)
    return {spot: spots[spot] for spot in sorted(spots, key=lambda spot: strokes.get(spot, len(reached)))}


def _band(course: Course, letter: str, mark: str) -> Line:
    names = " or ".join(f"{row.name} {_KINDS[row.kind]}" for row in course.conditions.rows if row.letter == letter)
    parts = [f"{names} ({letter})"] if letter else []
    if mark:
        parts.append(f"I reading ends in {mark}")
    return Line(", and ".join(parts), shade=0.93)


def _penalty(row: ShotRow) -> str:
    return f"+{row.penalty}" if row.penalty else ""


def _outcomes(rows: Sequence[ShotRow]) -> Iterator[Line]:
    """Yield the lines of the rows that have one letter and mark, from the lowest reading up."""
    edges = sorted({edge for row in rows for edge in (row.low, row.high + 1)})
    sharing: list[list[ShotRow]] = [[] for _ in edges]  # the rows from each edge to the next
    for row in rows:
        for place in range(bisect_left(edges, row.low), bisect_left(edges, row.high + 1)):
            sharing[place].append(row)
    for (low, beyond), some in zip(pairwise(edges), sharing):
        readings = readings_text(low, beyond - 1)
        if len(some) == 1:
            yield Line(some[0].to, readings, _penalty(some[0]))
        elif some:
            yield Line(f"Throw {_DICE[dice_for(some)]}:", readings)
            for row, throws in zip(some, shared_throws(some)):
                first = int("".join(map(str, throws[0])))
                last = int("".join(map(str, throws[-1])))
                yield Line(row.to, corner=_penalty(row), throws=span_text(first, last))


def _lines(course: Course, rows: Sequence[ShotRow]) -> Iterator[Line]:
    """Yield a spot's lines, with each part below those that it wins over."""
    letters = course.conditions.letters
    ranked = sorted(rows, key=lambda row: (row.mark, rank(row, letters)))
    for (letter, mark), part in grouped(ranked, lambda row: (row.letter, row.mark)).items():
        if letter or mark:
            yield _band(course, letter, mark)
        yield from _outcomes(part)


def _charts(course: Course, spot: str, rows: Sequence[ShotRow]) -> Iterator[list[Line]]:
    """Yield a spot's chart, in several pieces if it is too long for a page."""
    title = Line(spot, corner=COLUMNS[rows[0].column], shade=0.82)
    chart = [title]
    height = title.height
    band: list[Line] = []
    for line in _lines(course, rows):
        if line.shade is not None:
            band = [line]
        if height + line.height > TALLEST:
            yield [*chart, Line("(continued)")]
            chart = [title._replace(text=f"{spot}, continued"), *(each for each in band if each is not line)]
            height = sum(each.height for each in chart)
        chart.append(line)
        height += line.height
    yield chart


def _draw(paper: Paper, chart: Sequence[Line], left: float, top: float) -> None:
    for line in chart:
        box = Box(left, top, CHART_WIDTH, line.height)
        if line.shade is not None:
            paper.shade(box, line.shade)
        elif line.readings:
            paper.rule(box)
        middle = top - box.height / 2
        if line.readings:
            paper.centred(line.readings, left + READING_WIDTH / 2, middle, SIZE - 0.5, BOLD)
        if line.throws:
            paper.text(line.throws, box._replace(left=left + READING_WIDTH, width=THROWS_WIDTH), SIZE - 1)
        paper.text(line.text, box._replace(left=left + line.indent, width=line.width), SIZE, line.font)
        if line.corner:
            paper.centred(line.corner, left + CHART_WIDTH - PENALTY_WIDTH / 2, middle, SIZE, BOLD)
        top = box.bottom


def _section(paper: Paper, course: Course, title: str, spots: Spots) -> None:
    """Draw the charts in rows under a title, which is repeated on each page that they run on to."""
    charts = list(chain.from_iterable(_charts(course, spot, rows) for spot, rows in spots.items()))
    for start in range(0, len(charts), ACROSS):
        some = charts[start : start + ACROSS]
        height = round(max(sum(line.height for line in chart) for chart in some)) + GAP
        if not start or not paper.has_room(height):
            if not paper.has_room(HEADING + height):
                paper.new_page()
            paper.heading(f"{title}, continued" if start else title)
        box = paper.strip(height)
        for place, chart in enumerate(some):
            _draw(paper, chart, box.left + place * (CHART_WIDTH + GAP), box.top)


def print_own_game(paper: Paper, course: Course) -> None:
    paper.new_page("Shot-by-shot charts")
    paper.heading(f"Shot by shot: {course.title}")
    for rule in _RULES:
        paper.paragraph(rule)
    by_hole = grouped(course.shots, lambda row: row.hole)
    for hole in course.holes:
        if hole.number in by_hole:
            _section(paper, course, hole.title, _in_playing_order(grouped(by_hole[hole.number], lambda row: row.spot)))
        else:
            paper.heading(f"{hole.title}: shared spots only")
    if None in by_hole:
        paper.new_page(SHARED)  # so that it can lie beside any hole's page
        _section(paper, course, SHARED, _in_playing_order(grouped(by_hole[None], lambda row: row.spot)))
