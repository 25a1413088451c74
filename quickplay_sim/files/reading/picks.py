"""The user's `column` and `where`, which choose a file's sheets, columns and rows."""

import difflib
import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.errors import Fault, InputError, Pick
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.text import fold, listed, quoted
from quickplay_sim.files.reading.forms import Form, header_key
from quickplay_sim.files.reading.ratings.wording import figures_in, tee_name
from quickplay_sim.files.reading.sheets import Sheet, tidy
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import cell_text, column_letters

SHEET = "sheet"  # `where` takes this as a column of a workbook
ROW = "row"  # and this as a column of any table
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]{1,15})?")


def _text(argument: str, value: object) -> str:
    if value is not None and not isinstance(value, str | int | float):
        raise given.refusal(f"each value in {argument}", "text or a number", value)
    return "" if value is None or value != value else tidy(cell_text(value))  # only NaN differs from itself


def _parsed(argument: str, setting: object) -> Iterator[Pick]:
    if isinstance(setting, Mapping):
        for heading, values in given.pairs(argument, setting):
            for value in given.several(values) or [None]:
                yield Pick(argument, _text(argument, heading), _text(argument, value))
        return
    for text in given.names(f"each {argument}", setting):
        heading, sign, value = text.rpartition("=") if argument == "column" else text.partition("=")
        if not (sign and heading.strip(" !")):
            example = "THEIRS=OURS, as in blue=yards" if argument == "column" else "COLUMN=VALUE, as in year=2024"
            raise InputError(f"each {argument} is written {example}, not {quoted(text)}")
        yield Pick(argument, tidy(heading), tidy(value))


@dataclass(frozen=True)
class Picks:
    columns: tuple[Pick, ...] = ()
    where: tuple[Pick, ...] = ()
    optional: frozenset[Pick] = frozenset()  # those that may be meant for another table

    @classmethod
    def of(cls, column: object, where: object) -> "Picks":
        """Parse the two arguments. Each is a dict, or text with an equals sign, or a collection of such text."""
        columns = tuple(dict.fromkeys(_parsed("column", column)))
        theirs = [_heading_key(pick.heading) for pick in columns]
        ours = [header_key(pick.value) for pick in columns if pick.value]
        if len(set(theirs)) < len(theirs) or len(set(ours)) < len(ours):
            asked = listed(f"{pick.heading}={pick.value}" for pick in columns)
            raise InputError(f"each column can be read as only one of ours, and each of ours from one: {asked}")
        return cls(columns, tuple(_parsed("where", where)))

    def __iter__(self) -> Iterator[Pick]:
        return iter((*self.columns, *self.where))

    def __bool__(self) -> bool:
        return bool(self.columns or self.where)

    @property
    def of_sheets(self) -> list[Pick]:
        return [pick for pick in self.where if header_key(pick.title) == SHEET]

    def chosen(self, form: Form, header: Sequence[str]) -> dict[int, str]:
        """Return, by index, our names for the picked columns of a header. One that is left out has an empty name."""
        chosen = {}
        for pick in self.columns:
            index = index_of(pick.heading, header)
            if index is not None and (form.column_for(pick.value) or pick.leaves_out):
                chosen[index] = form.column_for(pick.value)
        return chosen

    def sheets_among(self, sheets: list[Sheet], title: str = "") -> list[Sheet]:
        """Return the sheets that the user chose; or else the one with this `title`; or else all of them."""
        asked = [pick for pick in self.of_sheets if sheets[0].in_workbook]
        for pick in asked:
            if all(fold(sheet.title) != fold(pick.value) for sheet in sheets):
                titles = listed(sheet.title for sheet in sheets)
                cause = f"there is no sheet {quoted(pick.value)}: the sheets are {titles}"
                raise InputError(Fault(cause, str(sheets[0].path)))
        unwanted = {fold(pick.value) for pick in asked if pick.leaves_out}
        sheets = [sheet for sheet in sheets if fold(sheet.title) not in unwanted]
        if not sheets:
            raise InputError("the sheets that are chosen leave none")
        if wanted := {fold(pick.value) for pick in asked if not pick.leaves_out}:
            return [sheet for sheet in sheets if fold(sheet.title) in wanted]
        return [sheet for sheet in sheets if title and header_key(sheet.title) == title] or sheets


NO_PICKS = Picks()


def _heading_key(heading: str) -> str:
    return header_key(heading) or heading  # % has no letters


def _names_rated_tees(heading: str, title: str) -> bool:
    """Return whether a heading is a title such as `White 70.5/124` without its figures."""
    key = header_key(heading)
    if not (key and header_key(title).startswith(key) and figures_in(title)):
        return False
    return key.startswith(header_key(tee_name(title)))


def index_of(heading: str, header: Sequence[str]) -> int | None:
    """Find a column by its exact heading, or by its heading's key, or by its tees' name, or by its letter."""
    for spelling in (str, _heading_key):
        titles = list(map(spelling, header))
        if heading and spelling(heading) in titles:
            return titles.index(spelling(heading))
    if len(rated := [index for index, title in enumerate(header) if _names_rated_tees(heading, title)]) == 1:
        return rated[0]
    lettered = range(len(header)) if re.fullmatch("[A-Z]{1,2}", heading) else ()
    return next((index for index in lettered if column_letters(index) == heading), None)


def _no_such_column(table: Table, pick: Pick) -> InputError:
    cause = f"there is no column {quoted(pick.title)}: the columns are {listed(filter(None, table.header), 30)}"
    close = difflib.get_close_matches(pick.title, table.header, n=1)
    way_out = [pick._replace(heading=pick.heading.replace(pick.title, title)) for title in close]
    return table.refusal(cause, way_out, table.header_row)


def _no_such_value(table: Table, pick: Pick, values: list[str]) -> InputError:
    close = [value for value in values if fold(pick.value) and fold(pick.value) in fold(value)]
    close += difflib.get_close_matches(pick.value, values[:5000], n=1)
    asked = quoted(pick.value) if pick.value else "a blank"
    cause = f"no row has {asked} under {pick.title}: it holds {listed(value or 'a blank' for value in values)}"
    return table.refusal(cause, [pick._replace(value=value) for value in close[:1]])


def check_columns(table: Table, picks: Picks) -> None:
    """Refuse a `column` that does not fit the table, and note those that do."""
    for pick in picks.columns:
        if (index := index_of(pick.heading, table.header)) is None:
            if pick in picks.optional:
                continue
            raise _no_such_column(table, pick)
        if pick.leaves_out:
            table.account.unwanted.add(index)
        elif not table.form.column_for(pick.value) and pick not in picks.optional:
            ours = listed(table.form.columns, 30)
            raise table.refusal(f"a table of {table.form.name} has no column {quoted(pick.value)}: ours are {ours}")
        table.account.picks.add(pick)


def _comparable(text: str) -> Hashable:
    return float(text) if _NUMBER.fullmatch(text) else name_key(text) or text


def _test_by_value(table: Table, index: int, picks: Sequence[Pick]) -> Callable[[Row], bool]:
    values = list(dict.fromkeys(row.at(index) for row in (*table.rows, *table.sums)))
    present = set(map(_comparable, values))
    for pick in picks:
        if _comparable(pick.value) not in present:
            raise _no_such_value(table, pick, values)
    wanted = {_comparable(pick.value) for pick in picks}
    column = table.account.used.setdefault(index, "where")
    return lambda row: _comparable(row.at(index)) in wanted or ("" in wanted and column in row.carried)


def _test_by_number(table: Table, picks: Sequence[Pick]) -> Callable[[Row], bool]:
    """Return a test for the rows that picks name by number. A round on several rows goes by any of them."""
    numbers = {number for row in (*table.rows, *table.sums) for number in row.numbers}
    named: set[int] = set()
    for pick in picks:
        first, last = typed.plain_span(pick.value, 1, limits.SHEET_CELLS)
        if not (found := {number for number in numbers if first <= number <= last}):
            raise table.refusal(f"row {pick.value} is not a row of the table's data")
        named |= found
    return lambda row: not named.isdisjoint(row.numbers)


def _choose_rows(table: Table, index: int | None, picks: Sequence[Pick]) -> None:
    """Apply picks that are all of one column, and that all keep rows or all leave them out."""
    is_named = _test_by_number(table, picks) if index is None else _test_by_value(table, index, picks)
    title = picks[0].title
    values = " or ".join(pick.value or "blank" for pick in picks)
    if picks[0].leaves_out:
        table.keep(lambda row: not is_named(row), "as asked" if title.lower() == ROW else f"{title} is {values}")
        table.sums = [row for row in table.sums if not is_named(row)]
    else:
        table.keep(is_named, f"{title} is not {values}")
    table.account.picks.update(picks)


def keep_where(table: Table, picks: Picks) -> None:
    """Keep the rows that `where` chooses. Values for one column are alternatives, and every column must pass."""
    groups: dict[tuple[int | None, bool], list[Pick]] = {}
    for pick in picks.where:
        index = index_of(pick.title, table.header)
        if index is None:
            index = table.indexes.get(table.form.column_for(pick.title))
        # Every table has row numbers, so where a call reads several tables they are taken as the scores'.
        is_by_number = header_key(pick.title) == ROW and (table.form.holds_rounds or pick not in picks.optional)
        if table.sheet.in_workbook and pick in picks.of_sheets:
            table.account.picks.add(pick)
        elif index is not None or is_by_number:
            groups.setdefault((index, pick.leaves_out), []).append(pick)
        elif pick not in picks.optional:
            raise _no_such_column(table, pick)
    # Row numbers go first, and then what is left out, so that the rows which they name are still there.
    for index, leaves_out in sorted(groups, key=lambda group: (group[0] is not None, not group[1])):
        _choose_rows(table, index, groups[index, leaves_out])
    if groups and not table.rows:
        raise table.refusal("the rows that are chosen leave none")


def where_first(table: Table, column: str) -> Pick:
    """Return the pick that keeps only the rows with a column's first value."""
    return Pick("where", table.title(column), table.values(column)[0])
