"""Rounds with a score on every hole."""

import re
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.records import FEWEST_A_HOLE, Scorecard, Scorecards
from quickplay_sim.domain.text import fold, quoted, skipped
from quickplay_sim.files.reading.forms import header_key, matches, numbered
from quickplay_sim.files.reading.holes import hole_number
from quickplay_sim.files.reading.layouts.filled_scorecards import TITLE
from quickplay_sim.files.reading.layouts.grid import Record, SheetCell
from quickplay_sim.files.reading.scores import checks, teams
from quickplay_sim.files.reading.scores.builder import ScorecardBuilder, ScoresFor, is_playoff, require_round_numbers
from quickplay_sim.files.reading.scores.days import day_of
from quickplay_sim.files.reading.scores.forms import HOLE_BY_HOLE, OCCASION, PAR_ROW, SCORECARDS
from quickplay_sim.files.reading.table import Row, Table


class _Round(NamedTuple):
    cells: dict[str, SheetCell]  # what its rows share
    holes: dict[int, Row]

    def add(self, hole: int, row: Row) -> None:
        """Add a hole's row, and any conditions on it, since they may stand on any one row of the round."""
        self.holes[hole] = row
        for column in filter(row.text, CONDITION_COLUMNS):
            if not (known := self.cells[column]).text:
                self.cells[column] = row.cell(column)
            elif known.text != row.text(column):
                row.fault(f"a round has one {column}, and row {known.row} gives this round another", column)

    def record(self, numbers: Sequence[int]) -> Record:
        rows = [row.number for row in self.holes.values()]
        cells = self.cells | {f"h{hole}": SheetCell("-", rows[0]) for hole in numbers}  # a dash is a hole not played
        for hole, row in self.holes.items():
            cells[f"h{hole}"] = row.cell("strokes")
            cells[f"par{hole}"] = row.cell("par")
        return Record(cells, rows)


def _rounds(table: Table, shared: Sequence[str]) -> list[_Round]:
    """Group rows into rounds. A hole that comes again starts another, so that a round given twice is seen."""
    naming = [column for column in shared if column not in CONDITION_COLUMNS]
    rounds = []
    latest: dict[tuple[str, ...], _Round] = {}
    for row in table.rows:
        if hole := row.read("hole", hole_number):
            key = tuple(fold(day_of(row.text(column)) if column == "date" else row.text(column)) for column in naming)
            if key not in latest or hole in latest[key].holes:
                latest[key] = _Round({column: row.cell(column) for column in shared}, {})
                rounds.append(latest[key])
            latest[key].add(hole, row)
    return rounds


def _from_hole_rows(table: Table) -> Table:
    """Reshape a row for each hole played, as apps and tours export them, into a row a round."""
    shared = [column for column in table.indexes if column not in ("hole", "strokes", "par")]
    rounds = _rounds(table, shared)
    numbers = sorted({hole for played in rounds for hole in played.holes})
    if len(numbers) > limits.HOLES or len(numbers) * len(rounds) > limits.SHEET_CELLS:
        raise table.refusal(f"the rounds span more than the limit of {limits.HOLES} holes or of a sheet's cells")
    families = ("h", "par") if table.has("par") else ("h",)
    header = [*shared, *(f"{family}{hole}" for family in families for hole in numbers)]
    return table.reshaped(SCORECARDS, header, (each.record(numbers) for each in rounds), "a row for each hole played")


def _strokes(text: str) -> int:
    try:
        return typed.whole(text, 1, limits.STROKES)
    except InputError:
        raise InputError(f"{quoted(text)} is an impossible score: a hole takes 1 to {limits.STROKES}") from None


def _hole_columns(table: Table, course: Course | None) -> dict[int, str]:
    """Return the columns of scores by hole, without the unused ones that pad a short course out to a longer one."""
    holes = numbered(table.indexes, "h")
    rows = [row for row in table.rows if not is_playoff(row)]
    played = [hole for hole, column in holes.items() if not all(typed.is_no_score(row.text(column)) for row in rows)]
    wanted = course.numbers if course and set(played) <= set(course.numbers) <= set(holes) else played or list(holes)
    for hole in list(holes):
        if not wanted[0] <= hole <= wanted[-1]:
            table.ignore(holes.pop(hole), "no scores")
    if not 1 <= len(holes) <= limits.HOLES:
        raise table.refusal(f"scorecards need a column for each hole, h1 to hN, up to the limit of {limits.HOLES}")
    if skipped(holes):
        raise table.refusal(f"there is no column for hole {skipped(holes)}")
    return holes


def _par_in(heading: str) -> str:
    """Return the par of a hole that is headed as `1 (Par 4)`."""
    match = re.fullmatch(r"(?:h|hole)?[0-9]+par([0-9])", header_key(heading))
    return match[1] if match else ""


def _check_pars(table: Table, holes: dict[int, str], course: Course | None) -> None:
    """Check the pars in Par rows of rounds that are kept, in the headings and in columns, up to the first fault."""
    kept = {column: {"", *table.values(column)} for column in (*OCCASION, "round")}
    sources = []
    for row in table.about_holes:
        if not all(row.text(column) in values for column, values in kept.items()):
            row.leave_out("headings of rounds that are left out")
        elif not matches(row.text("golfer"), PAR_ROW):
            row.leave_out(f"{row.text('golfer') or 'a row'} is not a golfer's scores")
        else:
            sources.append((row, holes))
    sources.append((Row(table, table.header_row, tuple(map(_par_in, table.header))), holes))
    if numbered(table.indexes, "par"):
        columns = {hole: f"par{hole}" for hole in holes}
        different = {row.texts(columns.values()): row for row in reversed(table.rows)}
        sources += ((row, columns) for row in different.values())
    for row, columns in sources:
        if not checks.check_pars(row, columns, course):
            break


def _is_part_round(row: Row, texts: Sequence[str]) -> bool:
    """Return whether a round is marked as given up, or has a run of holes not played. A lone gap is likelier a slip."""
    gaps = [index for index, text in enumerate(texts) if typed.is_no_score(text)]
    if gaps and (any(texts[index].strip("0.,") for index in gaps) or row.marks_withdrawal()):
        return True
    runs = sum((index - 1) % len(texts) not in gaps for index in gaps)  # a round may start at any hole
    return runs <= 1 and len(gaps) > 1


def _holes_played(row: Row, texts: Sequence[str], use: ScoresFor) -> int:
    """Return how many holes of a row to read, from the first on. A round that is to be left out has none."""
    if is_playoff(row):
        return max((count for count, text in enumerate(texts, 1) if text), default=1)
    if use.takes_parts and not row.marks_withdrawal():
        so_far = next((index for index, text in enumerate(texts) if typed.is_no_score(text)), len(texts))
        if so_far and not any(text.strip("0.,-–") for text in texts[so_far:]):
            return so_far
    return 0 if _is_part_round(row, texts) else len(texts)


def _check_totals(table: Table, cards: dict[Row, Scorecard], numbers: Sequence[int]) -> None:
    turn = 9 if len(numbers) <= 18 else len(numbers) // 2
    if len(numbers) <= 9 < numbers[0]:  # the back nine alone
        turn = 0
    for column, holes in (("Out", slice(turn)), ("In", slice(turn, None)), ("Total", slice(None))):
        if table.has(column):
            sums = {row: sum(card.strokes[holes]) for row, card in cards.items() if card.strokes[holes]}
            checks.check_sums(
                table, column, sums, of="holes", surely=matches(table.title(column), f"{column.lower()} tot")
            )


def _require_strokes(table: Table, cards: dict[Row, Scorecard], holes: int) -> None:
    """Refuse figures that are not strokes. A few holes could hold anything, so only nine or more are judged."""
    totals = {row: sum(card.strokes) for row, card in cards.items() if len(card.strokes) == holes}
    if holes >= teams.TELLING_HOLES and len(totals) > 1:
        require_round_numbers(table, totals)
        if (usual := statistics.median_high(totals.values())) < FEWEST_A_HOLE * holes:
            cause = f"a usual round here is {usual} for {holes} holes: give strokes, and not points or putts"
            raise table.refusal(cause)


def _take_names_from_titles(table: Table, golfers: Golfers | None) -> None:
    """Name cards by their titles. A lone title that is not the one golfer in play may be the course, and is ignored."""
    titles = table.values(TITLE)
    if golfers and len(golfers) == len(titles) == 1 and titles[0] not in golfers:
        table.ignore(TITLE, titles[0])
    elif titles:
        for row in table.rows:
            row.fill("golfer", row.text("golfer") or row.text(TITLE))


def read_scorecards(table: Table, use: ScoresFor) -> Scorecards:
    if table.form is HOLE_BY_HOLE:
        table = _from_hole_rows(table)
        table.log.faults.raise_any()
    _take_names_from_titles(table, use.golfers)
    holes = _hole_columns(table, use.course)
    columns = list(holes.values())
    checks.check_hole_numbers(table, list(holes), use.course)
    _check_pars(table, holes, use.course)
    checks.check_round_pars(table, use.course)
    teams.leave_out_other_rows(table, columns, use.golfers)
    builder = ScorecardBuilder(table, use.golfers)
    unfinished = []
    for row in table.rows:
        texts = row.texts(columns)
        if played := _holes_played(row, texts, use):
            builder.add(row, [row.read(column, _strokes) for column in columns[:played]])
        else:
            row.leave_out("no scores" if all(map(typed.is_no_score, texts)) else "a part round")
            unfinished.append((row.text("golfer"), row.number))
    _require_strokes(table, builder.cards, len(holes))
    _check_totals(table, builder.cards, list(holes))
    return builder.scorecards(len(holes), unfinished)
