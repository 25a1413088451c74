"""Rounds with a score on every hole."""

import itertools
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.records import FEWEST_A_HOLE, PICKED_UP, Scorecard, Scorecards
from quickplay_sim.domain.text import fold, skipped
from quickplay_sim.files.reading.forms import matches, numbered
from quickplay_sim.files.reading.holes import hole_number
from quickplay_sim.files.reading.layouts.filled_scorecards import TITLE
from quickplay_sim.files.reading.layouts.grid import Record, SheetCell
from quickplay_sim.files.reading.scores import checks, nines, teams
from quickplay_sim.files.reading.scores.builder import ScorecardBuilder, ScoresFor, is_playoff, require_round_numbers
from quickplay_sim.files.reading.scores.days import day_of
from quickplay_sim.files.reading.scores.forms import OCCASION, PAR_ROW, SCORECARDS
from quickplay_sim.files.reading.scores.one_golfer import name_the_golfer
from quickplay_sim.files.reading.scores.pars import Pars, par_in, shared_pars
from quickplay_sim.files.reading.scores.ratings import FIGURES
from quickplay_sim.files.reading.scores.strokes import holes_played, is_mark, mark_of, strokes_on, was_played
from quickplay_sim.files.reading.scores.totals import says_withdrew
from quickplay_sim.files.reading.table import Row, Table


class _Round(NamedTuple):
    cells: dict[str, SheetCell]  # what its rows share
    holes: dict[int, Row]

    def add(self, hole: int, row: Row) -> None:
        """Add a hole's row, and any conditions or figures on it, since they may stand on any one row of the round."""
        self.holes[hole] = row
        for column in filter(row.text, (*CONDITION_COLUMNS, *FIGURES)):
            if not (known := self.cells[column]).text:
                self.cells[column] = row.cell(column)
            elif known.text != row.text(column):
                row.fault(f"a round has one {column}, and row {known.row} gives this round another", column)

    def record(self, numbers: Sequence[int], not_played: str) -> Record:
        rows = [row.number for row in self.holes.values()]
        cells = self.cells | {f"h{hole}": SheetCell(not_played, rows[0]) for hole in numbers}
        for hole, row in self.holes.items():
            cells[f"h{hole}"] = row.cell("strokes")
            cells[f"par{hole}"] = row.cell("par")
            cells[f"si{hole}"] = row.cell("stroke index")
        return Record(cells, rows)


def _rounds(table: Table, shared: Sequence[str]) -> list[_Round]:
    """Group rows into rounds. A hole that comes again starts another, so that a round given twice is seen."""
    naming = [column for column in shared if column not in (*CONDITION_COLUMNS, *FIGURES)]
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


def _ignore_stroke_indexes(table: Table) -> None:
    """Ignore handicaps that change from hole to hole, which are the holes' and not the golfer's."""
    texts = [row.text("handicap") for row in table.rows if row.text("handicap")]
    if 2 * sum(text != below for text, below in itertools.pairwise(texts)) > len(texts) >= len(table.rows):
        table.ignore("handicap", "a hole's, and not a golfer's")


def from_hole_rows(table: Table, use: ScoresFor) -> Table:
    """Reshape a row for each hole played, as apps and tours export them, into a row a round."""
    if use.builds_golfers:
        _ignore_stroke_indexes(table)
    shared = [column for column in table.indexes if column not in ("hole", "strokes", "par", "stroke index")]
    rounds = _rounds(table, shared)
    numbers = sorted({hole for played in rounds for hole in played.holes})
    if use.settles_a_bet:
        numbers = list(dict.fromkeys(hole for played in rounds for hole in played.holes))  # in the order of play
        if use.course and set(numbers) < set(use.course.numbers):
            numbers = use.course.numbers
    if len(numbers) > limits.HOLES or len(numbers) * len(rounds) > limits.SHEET_CELLS:
        raise table.refusal(f"the rounds span more than the limit of {limits.HOLES} holes or of a sheet's cells")
    families = ["h", *(family for family, column in (("par", "par"), ("si", "stroke index")) if table.has(column))]
    header = [*shared, *(f"{family}{hole}" for family in families for hole in numbers)]
    not_played = "" if use.takes_pick_ups else "-"  # a dash among scores would be a pick-up
    records = (each.record(numbers, not_played) for each in rounds)
    return table.reshaped(SCORECARDS, header, records, "a row for each hole played")


def _hole_columns(table: Table, use: ScoresFor) -> dict[int, str]:
    """Return the columns of scores by hole, without the unused ones that pad a short course out to a longer one."""
    holes = numbered(table.indexes, "h")
    rows = [row for row in table.rows if not is_playoff(row)]
    played = [hole for hole, column in holes.items() if any(was_played(row.text(column), use) for row in rows)]
    course = use.course
    if use.takes_parts and not course:
        marked = {hole for hole, column in holes.items() if any(is_mark(row.text(column)) for row in rows)}
        played = sorted({*played, *marked})
    wanted = course.numbers if course and set(played) <= set(course.numbers) <= set(holes) else played or list(holes)
    for hole in list(holes):
        if not wanted[0] <= hole <= wanted[-1]:
            table.ignore(holes.pop(hole), "no scores")
    require_each_hole(table, holes)
    return holes


def require_each_hole(table: Table, holes: dict[int, str]) -> None:
    if not 1 <= len(holes) <= limits.HOLES:
        raise table.refusal(f"scorecards need a column for each hole, h1 to hN, up to the limit of {limits.HOLES}")
    if skipped(holes):
        raise table.refusal(f"there is no column for hole {skipped(holes)}")


def leave_out_other_headings(table: Table) -> None:
    kept = {column: {"", *table.values(column)} for column in (*OCCASION, "round")}
    for row in list(table.about_holes):
        if not all(row.text(column) in values for column, values in kept.items()):
            row.leave_out("headings of rounds that are left out")
            table.about_holes.remove(row)


def in_own_columns(table: Table, holes: dict[int, str], family: str) -> list[tuple[Row, dict[int, str]]]:
    """Return one row for each different set of figures in columns such as par1 and par2."""
    columns = {hole: f"{family}{hole}" for hole in holes}
    rows = table.rows if numbered(table.indexes, family) else []
    different = {row.texts(columns.values()): row for row in reversed(rows)}
    return [(row, columns) for row in different.values()]


def check_all_pars(table: Table, holes: dict[int, str], course: Course | None) -> list[tuple[Row, dict[int, str]]]:
    """Check the pars in Par rows, in the headings and in columns, up to the first fault. Return where they stand."""
    sources = []
    for row in table.about_holes:
        if not matches(row.text("golfer"), PAR_ROW):
            row.leave_out(f"{row.text('golfer') or 'a row'} is not a golfer's scores")
        else:
            sources.append((row, holes))
    sources.append((Row(table, table.header_row, tuple(map(par_in, table.header))), holes))
    sources += in_own_columns(table, holes, "par")
    for row, columns in sources:
        if not checks.check_pars(row, columns, course):
            break
    return sources


def check_totals(
    table: Table, cards: dict[Row, Scorecard], numbers: Sequence[int], played: Mapping[Row, Sequence[int]]
) -> None:
    turn = 9 if len(numbers) <= 18 else len(numbers) // 2
    if len(numbers) <= 9 < numbers[0]:  # the back nine alone
        turn = 0
    placed = {row: (0,) * numbers.index(played[row][0]) + card.strokes for row, card in cards.items() if played[row]}
    for column, holes in (("Out", slice(turn)), ("In", slice(turn, None)), ("Total", slice(None))):
        if table.has(column):
            sums = {row: sum(own[holes]) for row, own in placed.items() if 0 < max(own[holes], default=0) < PICKED_UP}
            checks.check_sums(
                table, column, sums, of="holes", surely=matches(table.title(column), f"{column.lower()} tot")
            )


def require_strokes(table: Table, cards: dict[Row, Scorecard], holes: int) -> None:
    """Refuse figures that are not strokes. A few holes could hold anything, so only nine or more are judged."""
    totals = {row: sum(card.strokes) for row, card in cards.items() if len(card.strokes) == holes}
    if holes >= teams.TELLING_HOLES and len(totals) > 1:
        require_round_numbers(table, totals)
        if (usual := statistics.median_high(totals.values())) < FEWEST_A_HOLE * holes:
            cause = f"a usual round here is {usual} for {holes} holes: give strokes, and not points or putts"
            raise table.refusal(cause)


def take_names_from_titles(table: Table, golfers: Golfers | None) -> None:
    """Name cards by their titles. A lone title that is not the one golfer in play may be the course, and is ignored."""
    titles = table.values(TITLE)
    if golfers and len(golfers) == len(titles) == 1 and titles[0] not in golfers:
        table.ignore(TITLE, titles[0])
    elif titles:
        for row in table.rows:
            row.fill("golfer", row.text("golfer") or row.text(TITLE))


def _describe(builder: ScorecardBuilder, played: Mapping[Row, Sequence[int]]) -> tuple[int, ...]:
    """Give the cards what golfers are built from, given the numbers of each row's holes. Return any pars of all."""
    table_pars = Pars(builder.table)
    pars = {row: table_pars.of(row, played[row]) for row in builder.cards}
    for row, card in builder.cards.items():
        numbers = played[row]
        first = nines.first_hole(row) if (numbers[0], len(numbers)) == (1, 9) else numbers[0]
        builder.cards[row] = replace(card, **builder.description(row, len(numbers), first, sum(pars[row]) or None))
    return shared_pars(builder.cards, pars)


def read_scorecards(table: Table, use: ScoresFor) -> Scorecards:
    take_names_from_titles(table, use.golfers)
    withdrawn = set()
    if use.builds_golfers:
        name_the_golfer(table)
        notes = table.other_columns()
        withdrawn = {row.number for row in table.rows if says_withdrew(row, notes)}
    if "hole" in table.form.required:
        table = from_hole_rows(table, use)
        table.log.faults.raise_any()
    holes = _hole_columns(table, use)
    numbers = list(holes)
    columns = list(holes.values())
    checks.check_hole_numbers(table, numbers, use.course)
    leave_out_other_headings(table)
    check_all_pars(table, holes, use.course)
    checks.check_round_pars(table, use.course)
    teams.leave_out_other_rows(table, columns, use.golfers)
    builder = ScorecardBuilder(table, use)
    unfinished = []
    played: dict[Row, list[int]] = {}
    for row in table.rows:
        texts = row.texts(columns)
        mark = mark_of(row, texts, use)
        count = holes_played(row, texts, use)
        if mark and not all(was_played(text, use) for text in texts):
            played[row] = []
        elif count:
            played[row] = numbers[:count]
        elif use.builds_golfers and withdrawn.isdisjoint(row.numbers) and (nine := nines.nine_played(texts)):
            played[row] = numbers[nine]
        else:
            row.leave_out("no scores" if all(map(typed.is_no_score, texts)) else "a part round")
            may_be_a_note = table.account.layout and not any(texts) and use.golfers  # as under a printed card
            if not may_be_a_note or row.text("golfer") in (use.golfers or ()):
                unfinished.append((row.text("golfer"), row.number))
            continue
        builder.add(row, [strokes_on(row, hole, use) for hole in played[row]], mark)
    for length in dict.fromkeys((len(holes), 9) if use.builds_golfers else (len(holes),)):
        require_strokes(table, builder.cards, length)
    check_totals(table, builder.cards, numbers, played)
    if not use.builds_golfers:
        return builder.scorecards(len(holes), unfinished)
    pars = _describe(builder, played)
    has_both_nines = len({card.first_hole for card in builder.cards.values()}) > 1
    return replace(builder.scorecards(18 if has_both_nines else len(holes), unfinished), pars=pars)
