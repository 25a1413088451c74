"""Reading a course's holes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, Hole, Layout
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.forms import COURSE_HEADINGS, HOLE_HEADINGS, Form, header_key
from quickplay_sim.files.reading.layouts.holes_across import HOLES_ACROSS
from quickplay_sim.files.reading.lengths import UNITS, choose_lengths, read_yards, unit_picks
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.values import skipped
from quickplay_sim.files.reading.ways_out import keeping_one_table
from quickplay_sim.files.reading.workbooks.cells import is_broken

HOLES = Form(
    "holes",
    required=("hole", "par"),
    optional=("yards", *LAYOUT_BOUNDS),
    extra=("metres", "course"),
    headings={
        "hole": f"{HOLE_HEADINGS} holes no number",
        "par": "parvalue holepar mens?par parmens?",
        "yards": "yardage yds yard (length|distance|hole)(in)?(yards|yardage|yds?) length distance",
        "metres": "meters? metre mtrs m (length|distance|hole)(in)?(m|met(re|er)s)",
        "course": COURSE_HEADINGS,
    },
    layouts=(HOLES_ACROSS,),
    takes_picks=True,
)
LONGEST_TITLE = 70
_SUMS = {"out": slice(9), "in": slice(9, None), "total": slice(None), "totals": slice(None), "tot": slice(None)}
_AROUND_A_NUMBER = re.compile(r"^(?:hole|h|no\.?|#)[ _-]?(?=[0-9])|(?<=[0-9])(?:st|nd|rd|th)$", re.I)
_NOT_A_TITLE = re.compile(r"^(?:round|date|wind|rough|all|distances?|yards|met(?:re|er)s)\b|:", re.I)


class HoleRow(NamedTuple):
    number: int
    hole: Hole | None  # None if its par cannot be read
    row: Row


def hole_number(text: str) -> int:
    return typed.whole(_AROUND_A_NUMBER.sub("", text), 1, limits.HOLE_NUMBER)


def _hole_row(row: Row, own_columns: Sequence[int] = ()) -> HoleRow | None:
    number = row.read("hole", hole_number)
    par = row.read("par", typed.whole, 1, limits.PAR)
    yards = read_yards(row)
    numbers = {key: row.read_optional(key, typed.whole, *bounds) for key, bounds in LAYOUT_BOUNDS.items()}
    layout = Layout(**{key: value for key, value in numbers.items() if value is not None})
    extras = tuple((row.table.header[index], row.at(index)) for index in own_columns)
    if number is None:
        return None
    return HoleRow(number, None if par is None else Hole(number, par, yards, layout, extras=extras), row)


def _own_columns(table: Table) -> list[int]:
    """Return the indexes of the user's own columns, which are kept with the course. A scorecard's rows are not."""
    ours = {index for column, index in table.indexes.items() if column in HOLES.columns} | table.account.unwanted
    taken = {"", *map(header_key, HOLES.required + HOLES.optional)}
    own: dict[str, int] = {}
    for index, key in enumerate(map(header_key, table.header)):
        if index not in ours and key not in taken:
            own.setdefault(key, index)
    return [] if table.account.layout else list(own.values())


def _is_sum(row: Row) -> bool:
    return header_key(row.text("hole")) in _SUMS


def wrong_sums(table: Table, holes: Sequence[HoleRow]) -> Iterator[tuple[Row, str, str]]:
    """Yield each row of sums that its holes do not add up to, with the column and what is wrong."""
    for row in table.sums:
        summed = holes[_SUMS.get(header_key(row.text("hole")), slice(0))] or (holes if len(holes) <= 9 else [])
        for column in filter(table.has, ("par", *UNITS)):
            texts = [each.row.text(column) for each in summed]
            stated = re.sub(r"[, ']", "", row.text(column))
            if texts and all(map(str.isdecimal, [stated, *texts])) and stated != str(total := sum(map(int, texts))):
                what = f"{row.text('hole')} has {stated} under {table.title(column)}, and its holes add up to {total}"
                yield row, column, what


def remark_on_doubts(table: Table, holes: Sequence[HoleRow]) -> None:
    """Give notice of lengths with no unit and of wrong sums. A course that is to be built on is refused for these."""
    if picks := unit_picks(table):
        table.add_notice(Code.READ_AS, theirs=picks[0].heading, ours="yards", otherwise=picks[1])
    for row, column, what in wrong_sums(table, holes):
        table.add_notice(Code.SUMS_DISAGREE, rows=[row.cell(column).row], what=what)


def numbered_rows(table: Table) -> dict[int, Row]:
    """Return the rows by hole, in playing order. Rows of sums are set aside."""
    table.sums += table.take_rows(_is_sum)
    if way_out := keeping_one_table(table, lambda row: row.text("hole")):
        raise table.refusal("holes are repeated, as in a file of several courses, rounds or tees", way_out)
    if not 1 <= len(table.rows) <= limits.HOLES:
        raise table.refusal(f"{len(table.rows):,} holes are outside the limit of 1 to {limits.HOLES}")
    rows: dict[int, Row] = {}
    for row in table.rows:
        if (number := row.read("hole", hole_number)) and (first := rows.setdefault(number, row)) is not row:
            row.fault(f"hole {number} is repeated: it is also in row {first.number}", "hole")
    if len(rows) == len(table.rows) and skipped(rows):
        table.fault(f"hole {skipped(rows)} is missing")
    return dict(sorted(rows.items()))


def hole_rows(table: Table) -> list[HoleRow]:
    """Read a table's holes, in playing order."""
    rows = numbered_rows(table)
    choose_lengths(table)
    if len(table.values("course")) > 1:  # several names are no title
        table.ignore("course")
    table.account.keeps_own_columns = True
    own_columns = _own_columns(table)
    read = {row: _hole_row(row, own_columns) for row in table.rows}
    for row in filter(_is_sum, table.sums):  # these are checked, so they count as used
        if table.account.left_out.pop(row.number, None):
            table.account.rows.add(row.number)
    return list(filter(None, map(read.get, rows.values())))


def title_of(table: Table, *, from_any_text: bool) -> str:
    """Return the course's title, from its `course` column or else from the first line of text over a scorecard."""
    if len(names := table.values("course")) == 1 and not is_broken(names[0]):
        return names[0][: limits.NAME_LETTERS]
    above = [(row, text) for row, text in table.account.loose if row < table.header_row]
    if above and (from_any_text or table.account.layout):
        _, text = above[0]
        if text[0].isupper() and len(text) <= LONGEST_TITLE and not _NOT_A_TITLE.search(text):
            table.account.loose.remove(above[0])
            return text
    return ""


def holes_on_cards(tables: Sequence[Table]) -> list[HoleRow]:
    """Read the holes, in playing order, from hole cards that give each hole's par, as a printed card's title does."""
    firsts: dict[str, Row] = {}
    for row in (row for table in tables for row in table.rows if row.text("hole")):
        firsts.setdefault(row.text("hole"), row)
    if no_par := [text for text, row in firsts.items() if not row.text("par")]:
        cause = f"the course has no holes table, and the card of hole {listed(no_par)} gives no par"
        raise firsts[no_par[0]].table.refusal(f'{cause}: add the table, or title each card as "Hole 5, par 4"')
    holes = {each.number: each for each in map(_hole_row, firsts.values()) if each}
    if skipped(holes):
        tables[0].fault(f"there is no card for hole {skipped(holes)}")
    return [holes[number] for number in sorted(holes)]
