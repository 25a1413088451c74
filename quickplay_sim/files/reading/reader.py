"""The one table reader: it chooses the sheet, names the columns, and keeps an account of what is not used."""

import difflib
import itertools
from collections.abc import Sequence
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError, Pick
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import listed, quoted
from quickplay_sim.files.reading.encodings import LOST_LETTER
from quickplay_sim.files.reading.finding import FoundTable, find_in_each
from quickplay_sim.files.reading.forms import Form, header_key
from quickplay_sim.files.reading.layouts.grid import SheetGrid, SheetRow
from quickplay_sim.files.reading.log import Account, Location, Log
from quickplay_sim.files.reading.picks import NO_PICKS, SHEET, Picks, check_columns, keep_where
from quickplay_sim.files.reading.sheets import Sheet, read_sheets
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.ways_out import guessed_columns
from quickplay_sim.files.reading.workbooks.cells import column_letters

HELP_SHEET = "help"  # of our templates
_NAME_COLUMNS = ("golfer", "event", "course", "Condition")
_SUM_LABELS = ("total", "totals", "grandtotal")


def find_tables(
    source: Path | Sheet, forms: Sequence[Form], log: Log, picks: Picks, title: str = ""
) -> list[FoundTable]:
    """Return every sheet's table of these forms. A hidden sheet counts only if no other has one."""
    sheets = read_sheets(source)
    headers = find_in_each(sheets, forms, picks, title)
    if not headers:
        is_frame = isinstance(source, Sheet) and source.labels is not None
        raise InputError(Fault("it has no columns" if is_frame else "the file is empty", file_name(source)))
    whole = [found for found in headers if not found.missing]
    if not whole:
        raise _missing_columns(max(headers, key=lambda found: found.required_found), forms)
    whole = [found for found in whole if not found.sheet.hidden] or whole
    used = {found.sheet.title for found in whole}
    for sheet in sheets:
        if sheet.title not in used and header_key(sheet.title) != HELP_SHEET:
            log.skip(sheet)
    return whole


def file_name(source: Path | Sheet) -> str:
    return source.file if isinstance(source, Sheet) else str(source)


def only_one(found: Sequence[FoundTable]) -> FoundTable:
    first, *others = found
    if others:
        cause = f"sheet {others[0].sheet.title} also holds {others[0].form.name}: put them on one sheet, or choose one"
        way_out = (Pick("where", SHEET, first.sheet.title),) if first.form.takes_picks else ()
        raise InputError(Fault(cause, first.sheet.file, way_out=way_out))
    return first


def completing_picks(found: FoundTable) -> list[Pick]:
    """Return the picks that are likeliest to supply the columns that a header lacks."""
    if not (found.form.takes_picks and found.required_found):
        return []
    return guessed_columns(found.form, found.header, found.missing, next(found.rows_below(), ()))


def _missing_columns(found: FoundTable, forms: Sequence[Form]) -> InputError:
    by_name = {form.name: form for form in reversed(forms)} | {found.form.name: found.form}
    needs = "; ".join(f"a table of {name} needs {', '.join(form.required)}" for name, form in reversed(by_name.items()))
    cause = f"no column {listed(found.missing)} in {quoted(', '.join(found.header))}: {needs}"
    return InputError(Fault(cause, found.sheet.file, found.header_row, way_out=tuple(completing_picks(found))))


def _empty_table(found: FoundTable, header: tuple[str, ...], log: Log, picks: Picks) -> Table:
    form = found.form
    titles = {index: title for index, title in enumerate(header) if title}
    account = Account(Location.of(found.sheet), form.name, found.layout, titles, {})
    table = Table(form, found.sheet, log, account, found.header_row, header, {})
    for column, (first, *others) in form.candidates(header, picks.chosen(form, header)).items():
        if not others:
            table.use(first, column)
        elif column not in form.extra:
            way_out = [Pick("column", column_letters(first), column)] if form.takes_picks else []
            raise table.refusal(f"two columns are headed {quoted(header[first])}", way_out, found.header_row)
    log.accounts.append(account)
    return table


def _plain_table(found: FoundTable, log: Log, picks: Picks) -> Table:
    table = _empty_table(found, found.header, log, picks)
    keys = list(map(header_key, found.header))
    for number, cells in found.sheet.rows(found.separator):
        if number < found.header_row:
            if not cells[0].startswith("sep="):  # that line tells Excel the separator
                table.account.loose.append((number, ", ".join(filter(None, cells))))
        elif header_key(cells[0]) != keys[0] or list(map(header_key, cells)) != keys:  # a repeated header is no row
            table.rows.append(Row(table, number, cells))
    table.account.rows.update(row.number for row in table.rows)
    _check_cells_with_no_heading(table)
    _spread_merged_cells(table)
    _set_aside_the_sum(table)
    return table


def _check_cells_with_no_heading(table: Table) -> None:
    for row in table.rows:
        if beyond := next(filter(None, row.cells[len(table.header) :]), None):
            row.fault(f"{quoted(beyond)} lies beyond the last column: put a cell that holds a comma in quotes")
    for index, title in enumerate(table.header):
        if not title and any(row.at(index) for row in table.rows):
            table.account.titles[index] = column_letters(index)
            table.account.why_ignored[index] = "no heading"


def _spread_merged_cells(table: Table) -> None:
    if merged := table.sheet.merged_across:
        for row, (column, index) in itertools.product(table.rows, table.indexes.items()):
            text = merged.get((row.number - 1, index), "").strip()
            if not row.at(index) and any(map(str.isdigit, text[:2])):  # a number or a card's cell, and not a label
                row.fill(column, text)


def _set_aside_the_sum(table: Table) -> None:
    """Leave out a last row named Total, unless the row above shows that it is a golfer's name."""
    labels = [header_key(next(filter(None, row.cells))) for row in table.rows[-2:]]
    if labels and labels[-1] in _SUM_LABELS and labels.count(labels[-1]) == 1:
        table.sums.append(table.rows.pop())
        table.sums[-1].leave_out("a sum of the rows above")


def _reshaped_table(found: FoundTable, log: Log, picks: Picks) -> Table:
    rows = [SheetRow(*row) for row in found.sheet.rows(found.separator)]
    reshaped = found.form.layouts[found.layout](SheetGrid(found.sheet, found.separator, rows))
    if reshaped is None:
        raise InputError(Fault(f"it starts as {found.layout}, and does not go on so", found.sheet.file))
    table = _empty_table(found, reshaped.header(), log, picks)
    table.add_records(reshaped.records)
    account = table.account
    account.is_transposed = reshaped.is_transposed
    account.expected.update(index for index in account.ignored if not any(row.at(index) for row in table.rows))
    account.loose = sorted((cell.row, cell.text) for cell in reshaped.unused)
    if reshaped.is_transposed:
        account.rows.update(row.cell(column).row for row in table.rows for column in table.indexes)
    else:
        account.rows.update(number for row in table.rows for number in row.numbers)
    for number, cause in reshaped.faults:
        log.faults.add(table.origin.fault(cause, number))
    for what, numbers in reshaped.guesses.items():
        table.add_notice(Code.CAPTION_GUESSED, rows=numbers, what=what)
    return table


def _refuse_near_misses(table: Table) -> None:
    """Refuse a mistyped optional column, which would otherwise pass for an absent one."""
    absent = {header_key(column): column for column in table.form.optional if not table.has(column)}
    for title in table.other_columns().values():
        for key in difflib.get_close_matches(header_key(title), absent, n=1, cutoff=0.88):
            cause = f"{quoted(title)} is close to {quoted(absent[key])}: head it so, or as something else"
            table.fault(cause, [Pick("column", title, absent[key])] if table.form.takes_picks else [], table.header_row)


def _remark_on_text(table: Table) -> None:
    accented = [name for column in _NAME_COLUMNS for name in table.values(column) if not name.isascii()]
    if table.sheet.guessed_encoding:
        table.add_notice(Code.ENCODING_GUESSED, encoding=table.sheet.guessed_encoding, names=accented)
    if damaged := list(filter(LOST_LETTER.search, accented)):
        table.add_notice(Code.DAMAGED_TEXT, names=damaged)
    if table.sheet.hidden:
        table.add_notice(Code.HIDDEN_SHEET_USED)


def table_of(found: FoundTable, log: Log, picks: Picks = NO_PICKS) -> Table:
    """Read a table's rows. Faults in them go to the log, and any other fault is raised."""
    if found.missing:
        raise _missing_columns(found, [found.form])
    table = _reshaped_table(found, log, picks) if found.layout else _plain_table(found, log, picks)
    if not table.rows:
        raise table.refusal("the table is empty: it has a header and no rows", row=table.header_row)
    check_columns(table, picks)
    _refuse_near_misses(table)
    if table.form.prepare:
        table.form.prepare(table)
    keep_where(table, picks)
    _remark_on_text(table)
    return table


def read_table(
    source: Path | Sheet, form: Form, log: Log | None = None, picks: Picks = NO_PICKS, title: str = ""
) -> Table:
    """Read the one table of this form, from the sheet with this `title` if there is one."""
    log = log or Log()
    return table_of(only_one(find_tables(source, [form], log, picks, title)), log, picks)
