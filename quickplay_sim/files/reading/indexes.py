"""Columns of handicaps: which of them holds indexes, and what its signs mean."""

import re

from quickplay_sim.domain import typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.handicaps import WORST_INDEX, Basis, Handicap, parse_index
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.forms import header_key
from quickplay_sim.files.reading.table import Row, Table

_HANDICAP = "(handicap|hcp|hdcp|hcap|hdcap|hc)"
_NOW = "(current|new|latest|whs|ghin|usga|ga|player)?"
# The first of these that a table has is the one to read. Beside an index, a plain Handicap is for one course.
INDEX_HEADINGS = {
    "handicap index": f"{_NOW}{_HANDICAP}(index|idx) {_NOW}(hi|hcpi) exact{_HANDICAP}? {_HANDICAP}exact "
    f"{_NOW}(index|idx)(value)? whs",
    "handicap": f"{_NOW}{_HANDICAP}s?",
    "course handicap": f"(course|crs){_HANDICAP} ch (playing|play|daily){_HANDICAP} ph",
}
# Net play tells a playing handicap from a course handicap, since it has had its allowance.
HANDICAP_HEADINGS = INDEX_HEADINGS | {
    "course handicap": f"(course|crs){_HANDICAP} ch",
    "playing handicap": f"(playing|play|daily){_HANDICAP} ph (strokes|shots)(received|recd|given) {_HANDICAP}strokes",
}
MOST_STROKES = 99  # that a course or playing handicap can be
_NO_INDEX = ("nh", "wd", "nohandicap", "pending", "tbc", "tbd")
_MARK = re.compile(r"(?<=[0-9]) ?[MRc*]$")  # modified, reduced, or kept up in competitions


def has_no_index(text: str) -> bool:
    return typed.is_nothing(text) or fold(text) in _NO_INDEX


def index_in(text: str) -> float:
    return parse_index(_MARK.sub("", text))


def _counts_the_rows(table: Table, column: str) -> bool:
    """Return whether a column only numbers the rows, as one that pandas heads `index` does."""
    numbers = [row.text(column) for row in table.rows]
    if table.title(column).lower() != "index" or not all(map(str.isdecimal, numbers)):
        return False
    is_in_turn = any(numbers == [str(first + place) for place in range(len(numbers))] for first in (0, 1))
    return table.indexes[column] == 0 or (is_in_turn and len(numbers) > 2)


def _best_first(table: Table) -> list[str]:
    """Return a table's columns of handicaps. One that the user chose comes first."""
    if table.has("handicap index") and _counts_the_rows(table, "handicap index"):
        table.ignore("handicap index", "it numbers the rows")
    present = [column for column in HANDICAP_HEADINGS if table.has(column)]
    return sorted(present, key=lambda column: header_key(column) not in table.picked("column"))


def choose_handicaps(table: Table) -> str:
    """Keep the best of a table's columns of handicaps, as `handicap`. Return which it was, if there is any."""
    if not (present := _best_first(table)):
        return ""
    best, *others = present
    for column in others:
        table.ignore(column, f"{table.title(best)} is used")
    table.use(table.indexes.pop(best), "handicap")
    restore_plus_signs(table, "handicap")
    return best


def restore_plus_signs(table: Table, column: str) -> None:
    """Give back the plus to each number that a workbook stores without it, and shows with it."""
    for row in table.rows if table.sheet.plus_signs else ():
        cell = row.cell(column)
        if (cell.row - 1, cell.column) in table.sheet.plus_signs:
            row.fill(column, f"+{cell.text}")


def check_signs(table: Table) -> None:
    """Refuse handicaps whose signs cannot all mean better than scratch, and remark on those that may not."""
    texts = [typed.in_ascii(row.text("handicap")) for row in table.rows]
    figures = [text for text in texts if re.search("[1-9]", text)]
    signs = {text[0] if text[0] in "+-" else "" for text in figures}
    title = table.title("handicap")
    how = "write 12.4 for an ordinary handicap, and +2 for one that is better than scratch"
    if signs >= {"+", "-"} and "" not in signs:
        raise table.refusal(f"{title} has both plus and minus signs, and either could mean better than scratch: {how}")
    if len(figures) > 1 and signs in ({"+"}, {"-"}):
        try:
            for text in figures:
                index_in(text)
        except InputError as error:
            raise table.refusal(f"every figure under {title} has a sign, and {error.cause}: {how}") from None
        table.add_notice(Code.READ_AS, theirs=f"every figure under {title}", ours="better than scratch, by its sign")


def choose_for_play(table: Table, net: bool) -> None:
    """Keep the column that `handicap_in` reads. Gross play keeps none, and says how the best could be used."""
    for column in HANDICAP_HEADINGS:
        if not table.values(column):
            table.ignore(column)
    if net and (best := choose_handicaps(table)):
        table.account.used[table.indexes["handicap"]] = best
        check_signs(table)
    elif present := _best_first(table):
        table.add_notice(Code.HANDICAPS_NOT_USED, column=table.title(present[0]))
        table.account.expected.add(table.indexes[present[0]])
        for column in present:
            table.ignore(column)


def _handicap(text: str, basis: Basis) -> Handicap:
    may_be_high = basis is not Basis.INDEX and text[0].isdecimal()
    if may_be_high and (strokes := typed.parsed_or_none(typed.decimal, text, WORST_INDEX, MOST_STROKES)):
        return Handicap(strokes, basis)
    return Handicap(index_in(text), basis)


def handicap_in(row: Row) -> Handicap | None:
    if has_no_index(row.text("handicap")):
        return None
    used = row.table.account.used.values()
    return row.read("handicap", _handicap, next((basis for basis in Basis if basis.value in used), Basis.INDEX))


def read_handicaps(table: Table, net: bool) -> dict[Row, Handicap]:
    """Return the handicap of each row that has one, in a form that has HANDICAP_HEADINGS. Gross play reads none."""
    choose_for_play(table, net)
    return {row: handicap for row in table.rows if (handicap := handicap_in(row))}
