"""Rounds with a score on every hole."""

import re
import statistics
from collections.abc import Sequence

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import FEWEST_A_HOLE, Scorecards
from quickplay_sim.domain.text import listed, quoted, spans
from quickplay_sim.files.reading.forms import header_key, is_headed, numbered
from quickplay_sim.files.reading.layouts.scores_across import TITLE
from quickplay_sim.files.reading.scores import stated, teams
from quickplay_sim.files.reading.scores.forms import OCCASION, PAR_ROW
from quickplay_sim.files.reading.scores.occasions import Occasions, Use, is_playoff
from quickplay_sim.files.reading.scores.sums import check_sums
from quickplay_sim.files.reading.table import Row, Table


def _strokes(text: str) -> int:
    try:
        return typed.whole(text, 1, limits.STROKES)
    except InputError:
        raise InputError(f"{quoted(text)} is an impossible score: a hole takes 1 to {limits.STROKES}") from None


def _hole_numbers(table: Table, course: Course | None) -> list[int]:
    """Without the unused columns that pad a short course out to a longer one."""
    numbers = numbered(table.places, "h")
    rows = [row for row in table.rows if not is_playoff(row)]
    played = [number for number in numbers if not all(typed.is_no_score(row.text(f"h{number}")) for row in rows)]
    wanted = course.numbers if course and set(played) <= set(course.numbers) <= set(numbers) else played or numbers
    for number in numbers:
        if not wanted[0] <= number <= wanted[-1]:
            table.ignore(f"h{number}", "no scores")
    numbers = numbered(table.places, "h")
    if not 1 <= len(numbers) <= limits.HOLES:
        raise table.refusal(f"scorecards need a column for each hole, h1 to hN, up to the limit of {limits.HOLES}")
    if missing := set(range(numbers[0], numbers[-1])) - set(numbers):
        raise table.refusal(f"there is no column for hole {listed(spans(missing))}")
    return numbers


def _par_in(heading: str) -> str:
    """Of a hole headed as `1 (Par 4)`."""
    match = re.fullmatch(r"(?:h|hole)?[0-9]+par([0-9])", header_key(heading))
    return match[1] if match else ""


def _check_headings(table: Table, numbers: Sequence[int], course: Course | None) -> None:
    """A Par row counts if it is for any of the rounds that are kept."""
    naming = list(filter(table.has, (*OCCASION, "round")))
    kept = {column: {"", *table.values(column)} for column in naming}
    agreed = True
    for row in table.headings:
        label = row.text("golfer")
        if not all(row.text(column) in kept[column] for column in naming):
            row.leave_out("headings of rounds that are left out")
        elif not is_headed(label, PAR_ROW):
            row.leave_out(f"{label or 'a row'} is not a golfer's scores")
        elif agreed:
            agreed = stated.check_pars(row, [f"h{number}" for number in numbers], numbers, course)
    in_header = Row(table, table.number, tuple(_par_in(title) for title in table.header))
    agreed = agreed and stated.check_pars(in_header, [f"h{number}" for number in numbers], numbers, course)
    if numbered(table.places, "par"):
        columns = [f"par{number}" for number in numbers]
        for row in {tuple(map(row.text, columns)): row for row in reversed(table.rows)}.values():
            agreed = agreed and stated.check_pars(row, columns, numbers, course)


def _is_part_round(row: Row, columns: Sequence[str]) -> bool:
    """Marked so, or with a run of holes not played. A lone gap among the scores is more likely a slip."""
    texts = list(map(row.text, columns))
    gaps = [place for place, text in enumerate(texts) if typed.is_no_score(text)]
    if not gaps:
        return False
    if any(texts[place].strip("0.,") for place in gaps) or any(map(typed.is_withdrawal, row.cells)):
        return True
    runs = sum((place - 1) % len(texts) not in gaps for place in gaps)  # a round may start at any hole
    return runs <= 1 and len(gaps) > 1


def _holes_so_far(row: Row, columns: Sequence[str]) -> int:
    """Of a round that has scores from the first hole on, and then nothing. For any other it is 0."""
    texts = list(map(row.text, columns))
    played = next((place for place, text in enumerate(texts) if typed.is_no_score(text)), len(texts))
    is_blank = all(text.strip("0.,-–") == "" for text in texts[played:])
    return played if is_blank and not any(map(typed.is_withdrawal, row.cells)) else 0


def _check_totals(table: Table, played: Sequence[tuple[Row, Sequence[int]]], numbers: Sequence[int]) -> None:
    turn = 9 if len(numbers) <= 18 else len(numbers) // 2
    if len(numbers) <= 9 < numbers[0]:  # the back nine alone
        turn = 0
    for column, holes in (("Out", slice(turn)), ("In", slice(turn, None)), ("Total", slice(None))):
        if table.has(column):
            sums = [(row, sum(strokes[holes])) for row, strokes in played if strokes[holes]]
            surely = header_key(table.title(column)) in (column.lower(), "tot")
            check_sums(table, column, sums, of="holes", surely=surely)


def _require_strokes(table: Table, totals: Sequence[tuple[Row, int]], holes: int) -> None:
    """A few holes could hold anything."""
    if holes < teams.TELLING_HOLES or not totals:
        return
    stated.require_round_numbers(table, totals)
    usual = statistics.median_high(total for _, total in totals)
    if len(totals) > 1 and usual < FEWEST_A_HOLE * holes:
        raise table.refusal(f"a usual round here is {usual} for {holes} holes: give strokes, and not points or putts")


def _names_from_titles(table: Table, use: Use) -> None:
    """A lone title that is not the one golfer in play is something else, such as the course."""
    titles = table.values(TITLE)
    if use.golfers and len(use.golfers) == len(titles) == 1 and titles[0] not in use.golfers:
        table.ignore(TITLE, titles[0])
    for row in table.rows if table.has(TITLE) else ():
        row.fill("golfer", row.text("golfer") or row.text(TITLE))


def read_scorecards(table: Table, use: Use) -> Scorecards:
    _names_from_titles(table, use)
    numbers = _hole_numbers(table, use.course)
    stated.check_hole_numbers(table, numbers, use.course)
    _check_headings(table, numbers, use.course)
    stated.check_round_pars(table, use.course)
    columns, unfinished = [f"h{number}" for number in numbers], []
    teams.leave_out_other_rows(table, columns, use.golfers)
    occasions = Occasions(table, use)
    table.rows_may_go = True
    for row in table.rows:
        if is_playoff(row):
            holes = max((place for place, column in enumerate(columns, 1) if row.text(column)), default=1)
            occasions.add(row, [row.read(column, _strokes) for column in columns[:holes]])
        elif use.takes_parts and (holes := _holes_so_far(row, columns)):
            occasions.add(row, [row.read(column, _strokes) for column in columns[:holes]])
        elif _is_part_round(row, columns):
            begun = not all(typed.is_no_score(row.text(column)) for column in columns)
            row.leave_out("a part round" if begun else "no scores")
            unfinished.append((row.text("golfer"), row.number))
        else:
            occasions.add(row, [row.read(column, _strokes) for column in columns])
    played = [(row, card.strokes) for row, card in zip(occasions.rows, occasions.cards)]
    _require_strokes(
        table, [(row, sum(strokes)) for row, strokes in played if len(strokes) == len(numbers)], len(numbers)
    )
    _check_totals(table, played, numbers)
    return occasions.scorecards(len(numbers), unfinished)
