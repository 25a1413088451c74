"""Reading a course's holes, and their lengths in yards or metres."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, Hole, Layout
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import listed, skipped
from quickplay_sim.files.reading.forms import COURSE_HEADINGS, HOLE_HEADINGS, Form, header_key, matches
from quickplay_sim.files.reading.layouts.printed_scorecards import reshape_holes_across
from quickplay_sim.files.reading.ratings import wording
from quickplay_sim.files.reading.ratings.wording import RATING, SLOPE, STROKE_INDEX, TEE_NAMES, TEES
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.ways_out import keeping_one_table, supplying
from quickplay_sim.files.reading.workbooks.cells import is_broken

T = TypeVar("T")
RATINGS = (STROKE_INDEX, TEES, RATING, SLOPE)
HOLES = Form(
    "holes",
    required=("hole", "par"),
    optional=("yards", *LAYOUT_BOUNDS),
    extra=("metres", "course", *RATINGS),
    headings={
        "hole": f"{HOLE_HEADINGS} holes no number",
        "par": "parvalue holepar mens?par parmens?",
        "yards": "yardage yds yard (length|distance|hole)(in)?(yards|yardage|yds?) length distance",
        "metres": "meters? metre mtrs m (length|distance|hole)(in)?(m|met(re|er)s)",
        "course": COURSE_HEADINGS,
    },
    layouts={"holes across the top": reshape_holes_across},
    takes_picks=True,
)
LONGEST_TITLE = 70
_SUMS = {"out": slice(9), "in": slice(9, None), "total": slice(None), "totals": slice(None), "tot": slice(None)}
_AROUND_A_NUMBER = re.compile(r"^(?:hole|h|no\.?|#)[ _-]?(?=[0-9])|(?<=[0-9])(?:st|nd|rd|th)$", re.I)
_NOT_A_TITLE = re.compile(r"^(?:round|date|wind|rough|all|distances?|yards|met(?:re|er)s)\b|:", re.I)
YARDS_IN_A_METRE = 1 / 0.9144
UNITS = ("yards", "metres")
SHORTEST_TEE = 40  # a column of smaller numbers is not lengths
_TEE = re.compile(rf"{TEE_NAMES}|ladies|wom[ae]n|men|tees?|yards|yardage|yds|met(re|er)s")
_IN_METRES = re.compile(r"(?i:met(re|er)s)|\bm\b")  # a capital M marks the men's tees
_IN_YARDS = re.compile(r"yards|yardage|\byds?\b", re.I)
_NO_UNIT = "length distance"


class HoleRow(NamedTuple):
    number: int
    hole: Hole | None  # None if its par cannot be read
    row: Row


def unit_of(table: Table) -> str | None:
    return next(filter(table.has, UNITS), None)


def _likely_unit(table: Table, title: str) -> str:
    in_caption = any(re.search(r"\bmet(re|er)s\b", text, re.I) for _, text in table.account.loose)
    return "metres" if in_caption or _IN_METRES.search(title) else "yards"


def _holds_lengths(table: Table, index: int) -> bool:
    texts = (row.at(index) for row in table.rows)
    are_long = all(typed.is_number(text, 4) and int(text) >= SHORTEST_TEE for text in texts)
    return are_long and not wording.heading_of(table.header[index])


def tee_picks(table: Table) -> dict[int, Pick]:
    """Return, by index, a pick for each unused column that holds lengths under the name of a tee."""
    return {
        index: Pick("column", title, _likely_unit(table, title))
        for index, title in table.other_columns().items()
        if (_TEE.search(header_key(title)) or wording.figures_in(title)) and _holds_lengths(table, index)
    }


def tee_columns(table: Table) -> dict[int, str]:
    """Return, by index, the name of the tees in each column of lengths, used or not. A name may be empty."""
    ours = table.indexes.get(unit_of(table) or "")
    indexes = set(tee_picks(table))
    if ours is not None:
        unused = [index for index in table.account.ignored if len({row.at(index) for row in table.rows}) > 1]
        indexes |= {ours, *(index for index in unused if table.header[index] and _holds_lengths(table, index))}
    names = {}
    for index in sorted(indexes):
        title = table.header[index]
        is_of_tees = len(indexes) > 1 or _TEE.search(header_key(title)) or wording.figures_in(title)
        names[index] = wording.tee_name(title) if is_of_tees and table.form.column_for(title) not in UNITS else ""
    return names


def _choose_lengths(table: Table) -> None:
    """Leave the table with at most one column of lengths. Yards win over metres. With neither, a lone tee is taken."""
    chosen = table.picked("column")
    has_no_unit = table.has("yards") and matches(table.title("yards"), _NO_UNIT)
    if table.has("yards") and table.has("metres"):
        table.ignore("yards" if chosen & {"metres", "meters"} or has_no_unit else "metres")
    if unit := unit_of(table):
        is_guessed = not chosen and not matches(table.title(unit), f"{unit} yardage yds")
        if is_guessed and not all(text.isdecimal() for text in table.values(unit)):
            table.ignore(unit, "not whole numbers")
    if not unit_of(table) and len(tees := tee_picks(table)) == 1:
        index, pick = tees.popitem()
        table.use(index, pick.value)
    elif table.has("yards") and has_no_unit and "yards" not in chosen:
        index = table.indexes.pop("yards")
        table.use(index, _likely_unit(table, table.header[index]))


def unit_picks(table: Table) -> list[Pick]:
    """Return the two ways to read a column of lengths, if nothing says whether it is in yards or metres."""
    if not table.has("yards") or "yards" in table.picked("column") | table.picked("where"):
        return []
    title = table.title("yards")
    is_vague = matches(title, _NO_UNIT) or not table.form.column_for(title)
    if not is_vague or _IN_YARDS.search(title) or any(_IN_YARDS.search(text) for _, text in table.account.loose):
        return []
    return [Pick("column", title, unit) for unit in UNITS]


def _read_yards(row: Row) -> int | None:
    if metres := row.read_optional("metres", typed.decimal, 1, int(limits.YARDS / YARDS_IN_A_METRE)):
        return round(metres * YARDS_IN_A_METRE)
    return row.read_optional("yards", typed.whole, 1, limits.YARDS)


def _require_lengths(table: Table, rows: Sequence[HoleRow]) -> None:
    if unit := unit_of(table):
        for number, _, row in rows:
            if typed.is_nothing(row.text(unit)):
                row.fault(f"hole {number} has no {unit}", unit)
    elif tees := list(tee_picks(table).values()):
        table.fault(f"the yards stand under several tees ({listed(tee.heading for tee in tees)}): choose one", tees[:1])
    else:
        table.fault("no column yards: every hole needs its yards or metres", supplying(table, "yards"))


def hole_number(text: str) -> int:
    return typed.whole(_AROUND_A_NUMBER.sub("", text), 1, limits.HOLE_NUMBER)


def hole_row(row: Row, own_columns: Sequence[int] = ()) -> HoleRow | None:
    number = row.read("hole", hole_number)
    par = row.read("par", typed.whole, 1, limits.PAR)
    yards = _read_yards(row)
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


def summed_by(row: Row, holes: Sequence[T]) -> Sequence[T]:
    """Return the holes that a row of sums adds up. A lone nine may be called Out or In."""
    return holes[_SUMS.get(header_key(row.text("hole")), slice(0))] or (holes if len(holes) <= 9 else [])


def _wrong_sums(table: Table, holes: Sequence[HoleRow]) -> Iterator[tuple[Row, str, str]]:
    """Yield each row of sums that its holes do not add up to, with the column and what is wrong."""
    for row in table.sums:
        summed = summed_by(row, holes)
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
    for row, column, what in _wrong_sums(table, holes):
        table.add_notice(Code.SUMS_DISAGREE, rows=[row.cell(column).row], what=what)


def check_for_building(table: Table, rows: Sequence[HoleRow], *, has_figures: bool, needs_lengths: bool) -> None:
    """Refuse missing lengths, wrong sums and lengths with no unit.

    Where figures say how the holes play, the unit gets only a notice.
    """
    if needs_lengths or (tee_picks(table) and not unit_of(table)):
        _require_lengths(table, rows)
    if table.log.faults:
        return
    for row, column, what in _wrong_sums(table, rows):
        row.fault(what, column, [Pick("where", f"{table.title('hole')}!", row.text("hole"))])
    if has_figures:
        remark_on_doubts(table, [])
    elif picks := unit_picks(table):
        table.fault(f"nothing says whether {picks[0].heading} is in yards or metres: choose one", picks[:1])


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


def _as_text(row: Row) -> str:
    """Return a row as a line of text. Figures that stand under the tees' own columns get the tees' names."""
    label, *cells = [(index, text) for index, text in enumerate(row.cells) if text]
    are_numbers = all(text[0].isdigit() for _, text in cells)
    if are_numbers and [index for index, _ in cells] != [label[0] + 1]:
        titles = dict(enumerate(row.table.header))
        if all(_TEE.search(header_key(titles.get(index, ""))) for index, _ in cells):
            cells = [(index, f"{wording.tee_name(titles[index])} {text}".strip()) for index, text in cells]
    return ", ".join(text for _, text in (label, *cells))


def _is_text(row: Row) -> bool:
    """Return whether a row among the holes, such as `Slope,128`, gives figures of the whole course."""
    if row.record or _is_sum(row) or typed.parsed_or_none(hole_number, row.text("hole")):
        return False
    text = _as_text(row)
    return wording.has_figures(text) or bool(wording.heading_of(text) or wording.tees_in(text))


def hole_rows(table: Table) -> list[HoleRow]:
    """Read a table's holes, in playing order. Their stroke index is left for `read_ratings`."""
    for column in RATINGS:
        if header_key(column) not in table.picked("column"):  # the heading alone does not show that it is the course's
            table.ignore(column)
    for row in table.take_rows(_is_text):
        table.account.loose.append((row.number, _as_text(row)))
        table.account.rows.discard(row.number)
    rows = numbered_rows(table)
    _choose_lengths(table)
    if len(table.values("course")) > 1:  # several names are no title
        table.ignore("course")
    table.account.keeps_own_columns = True
    own_columns = _own_columns(table)
    read = {row: hole_row(row, own_columns) for row in table.rows}
    for row in filter(_is_sum, table.sums):  # these are checked, so they count as used
        if table.account.left_out.pop(row.number, None):
            table.account.rows.add(row.number)
    return list(filter(None, map(read.get, rows.values())))


def own_text(table: Table) -> list[tuple[int, str]]:
    """Return the text outside a table, by row. Where one of several scorecards is chosen, it is what is surely its."""
    account = table.account
    others = account.left_out.keys() - {row.number for row in table.rows}
    if not (account.is_transposed and others):
        return list(account.loose)
    ours = [cell.row for row in table.rows if row.record for cell in row.record.cells.values() if cell.row]
    first = min(ours) if min(others) < min(ours) else 0
    last = max(ours) if max(others) > max(ours) else math.inf
    return [(row, text) for row, text in account.loose if first <= row <= last]


def title_of(table: Table, *, from_any_text: bool) -> str:
    """Return the course's title, from its `course` column or else from the first line of text over a scorecard."""
    if len(names := table.values("course")) == 1 and not is_broken(names[0]):
        return names[0][: limits.NAME_LETTERS]
    above = [(row, text) for row, text in table.account.loose if row < table.header_row and text[:4] != "sep="]
    above = [(row, text) for row, text in above if not (wording.has_figures(text) or wording.heading_of(text))]
    if above and (from_any_text or table.account.layout):
        _, text = above[0]
        if text[0].isupper() and len(text) <= LONGEST_TITLE and not _NOT_A_TITLE.search(text):
            table.account.loose.remove(above[0])
            return text
    return ""
