"""The holes table, from and to a table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, Hole, Layout
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import listed, spans
from quickplay_sim.files.reading.forms import COURSE_HEADINGS, HOLE_HEADINGS, Form, header_key
from quickplay_sim.files.reading.layouts.holes_across import HOLES_ACROSS
from quickplay_sim.files.reading.picks import telling_apart
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import is_broken

YARDS_IN_A_METRE = 1 / 0.9144
HOLES = Form(
    "holes",
    ("hole", "par"),
    ("yards", *LAYOUT_BOUNDS),
    ("metres", "course"),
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
_SUMS = {"out": slice(9), "in": slice(9, None), "total": slice(None), "totals": slice(None), "tot": slice(None)}
_TEE = re.compile(
    r"black|blue|white|gold|red|yellow|green|silver|orange|purple|bronze|copper|tan|gr[ae]y|platinum|"
    r"champ|tournament|medal|back|middle|forward|member|senior|ladies|wom[ae]n|men|tees?|yards|yardage|yds|met(re|er)s"
)
_IN_METRES = re.compile(r"(?i:met(re|er)s)|\bm\b")  # a capital M marks the men's tees
_IN_YARDS = re.compile(r"yards|yardage|\byds?\b", re.I)
LONGEST_TITLE = 70
SHORTEST_TEE = 40  # a column of smaller numbers is not lengths


class HoleRow(NamedTuple):
    number: int
    hole: Hole | None  # None if its par cannot be read
    row: Row


def hole_number(text: str) -> int:
    return typed.whole(
        re.sub(r"(?i)^(?:hole|h|no\.?|#)[ _-]?(?=[0-9])|(?<=[0-9])(?:st|nd|rd|th)$", "", text), 1, limits.HOLE_NUMBER
    )


def tees(table: Table) -> list[int]:
    """The places of unused columns that hold lengths under the name of a tee."""

    def holds_lengths(place: int) -> bool:
        texts = [row.at(place) for row in table.rows]
        return all(text.isdecimal() and len(text) < 5 and int(text) >= SHORTEST_TEE for text in texts)

    return [
        place for place in table.other_places if _TEE.search(header_key(table.header[place])) and holds_lengths(place)
    ]


def tee_pick(table: Table, place: int) -> Pick:
    in_title = any(re.search(r"\bmet(re|er)s\b", text, re.I) for _, text in table.account.loose)
    return Pick(
        "column", table.header[place], "metres" if in_title or _IN_METRES.search(table.header[place]) else "yards"
    )


def _settle_lengths(table: Table) -> None:
    """Yards win over metres. With neither, a lone tee is taken."""
    chosen = {header_key(pick.value) for pick in table.account.picks if pick.argument == "column" and pick.value}
    if table.has("yards") and table.has("metres"):
        table.ignore("yards" if chosen & {"metres", "meters"} or _has_no_unit(table) else "metres")
    for column in filter(table.has, ("yards", "metres")):
        guessed = header_key(table.title(column)) not in (column, "yardage", "yds") and not chosen
        if guessed and not all(text.isdecimal() for text in table.values(column)):
            table.ignore(column, "not whole numbers")
    if not (table.has("yards") or table.has("metres")) and len(lone := tees(table)) == 1:
        table.use(lone[0], tee_pick(table, lone[0]).value)
    elif table.has("yards") and _has_no_unit(table) and not chosen & {"yards"}:
        place = table.places.pop("yards")
        table.use(place, tee_pick(table, place).value)


def unit_in_doubt(table: Table) -> list[Pick]:
    """The ways to read a column of lengths that nothing says are yards or metres, if it has one."""
    if not table.has("yards") or any(header_key(pick.value) == "yards" for pick in table.account.picks):
        return []
    said = [table.title("yards"), *(text for _, text in table.account.loose)]
    if not (_has_no_unit(table) or table.form.meaning(said[0]) is None) or any(map(_IN_YARDS.search, said)):
        return []
    return [Pick("column", said[0], unit) for unit in ("yards", "metres")]


def _has_no_unit(table: Table) -> bool:
    return header_key(table.title("yards")) in ("length", "distance")


def _length(row: Row) -> int | None:
    if metres := row.read_optional("metres", typed.decimal, 1, int(limits.YARDS / YARDS_IN_A_METRE)):
        return round(metres * YARDS_IN_A_METRE)
    return row.read_optional("yards", typed.whole, 1, limits.YARDS)


def _hole_row(row: Row, own_places: Sequence[int] = ()) -> HoleRow | None:
    number, par, yards = row.read("hole", hole_number), row.read("par", typed.whole, 1, limits.PAR), _length(row)
    numbers = {key: row.read_optional(key, typed.whole, *bounds) for key, bounds in LAYOUT_BOUNDS.items()}
    layout = Layout(**{key: value for key, value in numbers.items() if value is not None})
    extras = tuple((row.table.header[place], row.at(place)) for place in own_places)
    if number is None:
        return None
    return HoleRow(number, None if par is None else Hole(number, par, yards, layout, extras=extras), row)


def _own_places(table: Table) -> list[int]:
    """The user's own columns are kept with the course. A scorecard's other rows are not."""
    ours = {place for column, place in table.places.items() if column in HOLES.columns} | table.account.unwanted
    titles = {header_key(title): place for place, title in reversed(list(enumerate(table.header))) if place not in ours}
    taken = {header_key(column) for column in HOLES.required + HOLES.optional}
    return [] if table.account.layout else sorted(place for key, place in titles.items() if key and key not in taken)


def wrong_sums(table: Table, holes: Sequence[HoleRow]) -> Iterator[tuple[Row, str, str]]:
    """Each row of sums that its holes do not add up to, with the column and what is wrong."""
    for row in table.sums:
        summed = holes[_SUMS.get(header_key(row.text("hole")), slice(0))] or (holes if len(holes) <= 9 else [])
        for column in filter(table.has, ("par", "yards", "metres")):
            texts = [each.row.text(column) for each in summed]
            stated = re.sub(r"[, ']", "", row.text(column))
            if texts and all(map(str.isdecimal, [stated, *texts])) and stated != str(total := sum(map(int, texts))):
                what = f"{row.text('hole')} has {stated} under {table.title(column)}, and its holes add up to {total}"
                yield row, column, what


def remark_on_doubts(table: Table, holes: Sequence[HoleRow]) -> None:
    """For a course that is played as it is stored. One that is to be built on is refused for these."""
    if picks := unit_in_doubt(table):
        table.remark(Code.READ_AS, theirs=picks[0].heading, ours="yards", otherwise=picks[1])
    for row, column, what in wrong_sums(table, holes):
        table.remark(Code.SUMS_DISAGREE, rows=[row.entry(column).row], what=what)


def numbered_rows(table: Table) -> dict[int, Row]:
    """By hole, in playing order. The rows of sums are set aside."""
    table.sums += [row for row in table.rows if header_key(row.text("hole")) in _SUMS]
    table.rows = [row for row in table.rows if header_key(row.text("hole")) not in _SUMS]
    if way_out := telling_apart(table, table.rows, lambda row: row.text("hole")):
        raise table.refusal("holes are repeated, as in a file of several courses, rounds or tees", way_out)
    if not 1 <= len(table.rows) <= limits.HOLES:
        raise table.refusal(f"{len(table.rows):,} holes are outside the limit of 1 to {limits.HOLES}")
    rows: dict[int, Row] = {}
    for row in table.rows:
        if (number := row.read("hole", hole_number)) and (first := rows.setdefault(number, row)) is not row:
            row.fault(f"hole {number} is repeated: it is also in row {first.number}", "hole")
    if len(rows) == len(table.rows) and (missing := set(range(min(rows), max(rows))) - set(rows)):
        table.fault(f"hole {listed(spans(missing))} is missing")
    return dict(sorted(rows.items()))


def hole_rows(table: Table) -> list[HoleRow]:
    """In playing order."""
    rows = numbered_rows(table)
    _settle_lengths(table)
    if len(table.values("course")) > 1:  # so it is no title
        table.ignore("course")
    table.account.keeps_own_columns = True
    own_places = _own_places(table)
    read = {id(row): _hole_row(row, own_places) for row in table.rows}
    holes = list(filter(None, (read[id(row)] for row in rows.values())))
    for row in table.sums:
        if header_key(row.text("hole")) in _SUMS and row.number in table.account.left_out:
            del table.account.left_out[row.number]
            table.account.rows.add(row.number)
    return holes


def title_of(table: Table, *, from_any_text: bool) -> str:
    """From its `course` column, or else from the first line of text over a scorecard."""
    if len(names := table.values("course")) == 1 and not is_broken(names[0]):
        return names[0][: limits.NAME_LETTERS]
    above = [(row, text) for row, text in table.account.loose if row < table.number]
    if above and (from_any_text or table.account.layout) and is_like_a_title(above[0][1]):
        table.account.loose.remove(above[0])
        return above[0][1]
    return ""


def is_like_a_title(text: str) -> bool:
    is_a_note = re.search(r"(?i)^(?:round|date|wind|rough|all|distances?|yards|met(?:re|er)s)\b|:", text)
    return text[0].isupper() and len(text) <= LONGEST_TITLE and not is_a_note


def holes_on_cards(tables: Sequence[Table]) -> list[HoleRow]:
    """In playing order, from tables of hole cards that give each hole's par, as a printed card's title does."""
    firsts: dict[str, Row] = {}
    for row in (row for table in tables for row in table.rows if row.text("hole")):
        firsts.setdefault(row.text("hole"), row)
    if unsaid := [text for text, row in firsts.items() if not row.text("par")]:
        cause = f"the course has no holes table, and the card of hole {listed(unsaid)} gives no par"
        raise firsts[unsaid[0]].table.refusal(f'{cause}: add the table, or title each card as "Hole 5, par 4"')
    holes = {each.number: each for each in map(_hole_row, firsts.values()) if each}
    if holes and (missing := set(range(min(holes), max(holes))) - set(holes)):
        tables[0].fault(f"there is no card for hole {listed(spans(missing))}")
    return [holes[number] for number in sorted(holes)]
