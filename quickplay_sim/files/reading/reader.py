"""The one table reader: it chooses the sheet, names the columns, and keeps an account of what is not used."""

import difflib
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path

from quickplay_sim.domain.errors import Fault, InputError, Pick
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import fold, listed, quoted
from quickplay_sim.files.reading.encodings import has_lost_letters
from quickplay_sim.files.reading.finding import Found, find_table
from quickplay_sim.files.reading.forms import Form, header_key
from quickplay_sim.files.reading.layouts.plain import SheetGrid
from quickplay_sim.files.reading.log import Account, Log, Where
from quickplay_sim.files.reading.picks import NO_PICKS, SHEET, Picks, check_columns, guessed_columns, keep_where
from quickplay_sim.files.reading.sheets import Sheet, read_sheets
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import column_letters

HELP_SHEET = "help"  # of our templates
NAME_COLUMNS = ("golfer", "event", "course", "Condition")
_SUMS = ("total", "totals", "grandtotal")


def asked_sheets(sheets: list[Sheet], picks: Picks, title: str) -> list[Sheet]:
    asked = [pick for pick in picks.where if header_key(pick.title) == SHEET and sheets[0].in_workbook]
    for pick in asked:
        if all(fold(sheet.title) != fold(pick.value) for sheet in sheets):
            cause = f"there is no sheet {quoted(pick.value)}: the sheets are {listed(each.title for each in sheets)}"
            raise InputError(Fault(cause, str(sheets[0].path)))
    sheets = [
        sheet for sheet in sheets if fold(sheet.title) not in {fold(each.value) for each in asked if each.leaves_out}
    ]
    if not sheets:
        raise InputError("the sheets that are chosen leave none")
    if wanted := {fold(pick.value) for pick in asked if not pick.leaves_out}:
        return [sheet for sheet in sheets if fold(sheet.title) in wanted]
    return [sheet for sheet in sheets if title and header_key(sheet.title) == title] or sheets


def find_tables(source: Path | Sheet, forms: Sequence[Form], log: Log, picks: Picks, title: str = "") -> list[Found]:
    """Every sheet's table of these forms. A hidden sheet counts only if no other has one."""
    sheets = read_sheets(source)
    asked = asked_sheets(sheets, picks, title)
    headers = [found for sheet in asked if (found := find_table(sheet, forms, picks))]
    if not headers:
        is_frame = isinstance(source, Sheet) and source.labels is not None
        cause = "it has no columns" if is_frame else "the file is empty"
        raise InputError(Fault(cause, source.file if isinstance(source, Sheet) else str(source)))
    whole = [found for found in headers if not found.missing]
    if not whole:
        raise _lacking(max(headers, key=lambda found: found.required_found), forms)
    whole = [found for found in whole if not found.sheet.hidden] or whole
    used = {found.sheet.title for found in whole}
    for sheet in sheets:
        if sheet.title not in used and header_key(sheet.title) != HELP_SHEET:
            log.pass_over(sheet)
    return whole


def only_one(found: Sequence[Found]) -> Found:
    first = found[0]
    if len(found) > 1:
        cause = f"sheet {found[1].sheet.title} also holds {found[1].form.name}: put them on one sheet, or choose one"
        way_out = (Pick("where", SHEET, first.sheet.title),) if first.form.takes_picks else ()
        raise InputError(Fault(cause, first.sheet.file, way_out=way_out))
    return first


def guessed_ways_out(found: Found) -> list[Pick]:
    """For a header that lacks some columns."""
    if not (found.form.takes_picks and found.required_found):
        return []
    below = (cells for number, cells in found.sheet.rows(found.separator) if number > found.number)
    return guessed_columns(found.form, found.header, found.missing, next(below, ()))


def _lacking(found: Found, forms: Sequence[Form]) -> InputError:
    by_name = {form.name: form for form in reversed(forms)} | {found.form.name: found.form}
    needs = "; ".join(f"a table of {name} needs {', '.join(form.required)}" for name, form in reversed(by_name.items()))
    cause = f"no column {listed(found.missing)} in {quoted(', '.join(found.header))}: {needs}"
    return InputError(Fault(cause, found.sheet.file, found.number, way_out=tuple(guessed_ways_out(found))))


def _places(found: Found, header: Sequence[str], picks: Picks) -> dict[str, int]:
    form, places = found.form, {}
    for column, candidates in form.candidates(header, picks.chosen(form, header)).items():
        title = header[candidates[0]]
        if len(candidates) == 1:
            places[column] = candidates[0]
        elif column not in form.asides:
            way_out = (Pick("column", column_letters(candidates[0]), column),) if form.takes_picks else ()
            cause = f"two columns are headed {quoted(title)}"
            raise InputError(Fault(cause, found.sheet.file, found.number, way_out=way_out))
    return places


def _empty_table(found: Found, header: Sequence[str], log: Log, picks: Picks) -> Table:
    places = _places(found, header, picks)
    account = Account(
        Where.of(found.sheet),
        found.form.name,
        found.layout.name if found.layout else "",
        titles={place: title for place, title in enumerate(header) if title},
        used={place: column for column, place in sorted(places.items(), key=lambda pair: pair[1])},
        rows=set(),
    )
    log.accounts.append(account)
    return Table(found.form, found.sheet, log, account, found.number, tuple(header), places)


def _plain_table(found: Found, log: Log, picks: Picks) -> Table:
    table = _empty_table(found, found.header, log, picks)
    account, keys = table.account, list(map(header_key, found.header))
    for number, cells in found.sheet.rows(found.separator):
        if number < found.number:
            if not cells[0].startswith("sep="):  # that tells Excel the separator
                account.loose.append((number, ", ".join(filter(None, cells))))
        elif header_key(cells[0]) != keys[0] or list(map(header_key, cells)) != keys:  # or it is the header again
            table.rows.append(Row(table, number, cells))
    for row in table.rows:
        if beyond := next(filter(None, row.cells[len(keys) :]), None):
            row.fault(f"{quoted(beyond)} lies beyond the last column: put a cell that holds a comma in quotes")
    for place, title in enumerate(found.header):
        if not title and any(row.at(place) for row in table.rows):
            account.titles[place] = column_letters(place)
            account.why_ignored[place] = "no heading"
    account.rows.update(row.number for row in table.rows)
    _spread_merged_cells(table)
    _set_aside_the_sum(table)
    return table


def _spread_merged_cells(table: Table) -> None:
    merged = table.sheet.merged_across
    for row, (column, place) in itertools.product(table.rows if merged else (), table.places.items()):
        text = merged.get((row.number - 1, place), "").strip()
        if text and not row.at(place) and any(map(str.isdigit, text[:2])):  # a number or a cell, and not a label
            row.fill(column, text)


def _set_aside_the_sum(table: Table) -> None:
    """A spreadsheet's sum of the columns. A golfer named Total has more rows than one."""
    labels = [header_key(next(filter(None, row.cells))) for row in table.rows[-2:]]
    if labels and labels[-1] in _SUMS and labels.count(labels[-1]) == 1:
        table.sums.append(table.rows.pop())
        table.sums[-1].leave_out("a sum of the rows above")


def _reshaped_table(found: Found, log: Log, picks: Picks) -> Table:
    assert found.layout is not None
    plain = found.layout.reshape(SheetGrid(found.sheet, found.separator, list(found.sheet.rows(found.separator))))
    if plain is None:
        raise InputError(Fault(f"it starts as {found.layout.name}, and does not go on so", found.sheet.file))
    table = _empty_table(found, plain.header, log, picks)
    table.rows = [Row(table, line.rows[0], line.texts, line) for line in plain.lines]
    account = table.account
    account.column_noun = plain.column_noun
    account.expected.update(place for place in account.ignored if not any(row.at(place) for row in table.rows))
    account.loose = sorted((entry.row, entry.text) for entry in plain.unused)
    if plain.column_noun == "row":
        account.rows.update(row.entry(column).row for row in table.rows for column in table.places)
    else:
        account.rows.update(number for line in plain.lines for number in line.rows)
    for row, cause in plain.faults:
        log.faults.add(table.origin.fault(cause, row))
    for what in dict.fromkeys(what for _, what in plain.guesses):
        table.remark(Code.CAPTION_GUESSED, rows=[row for row, each in plain.guesses if each == what], what=what)
    return table


def _refuse_near_misses(table: Table) -> None:
    """A mistyped optional column would pass for an absent one."""
    absent = {header_key(column): column for column in table.form.optional if not table.has(column)}
    for title in (table.header[place] for place in table.other_places):
        if close := difflib.get_close_matches(header_key(title), absent, n=1, cutoff=0.88):
            cause = f"{quoted(title)} is close to {quoted(absent[close[0]])}: head it so, or as something else"
            way_out = (Pick("column", title, absent[close[0]]),) if table.form.takes_picks else ()
            table.log.faults.add(Fault(cause, table.file, table.number, way_out=way_out))


def _remark_on_text(table: Table) -> None:
    names: Iterable[str] = (name for column in NAME_COLUMNS for name in table.values(column))
    accented = [name for name in names if not name.isascii()]
    if table.sheet.guessed_encoding:
        table.remark(Code.ENCODING_GUESSED, encoding=table.sheet.guessed_encoding, names=accented)
    if damaged := list(filter(has_lost_letters, accented)):
        table.remark(Code.DAMAGED_TEXT, names=damaged)
    if table.sheet.hidden:
        table.remark(Code.HIDDEN_SHEET_USED)


def table_of(found: Found, log: Log, picks: Picks = NO_PICKS) -> Table:
    """Faults in its rows are gathered in the log; any other is raised."""
    if found.missing:
        raise _lacking(found, [found.form])
    table = (_reshaped_table if found.layout else _plain_table)(found, log, picks)
    if not table.rows:
        raise table.refusal("the table is empty: it has a header and no rows", row=table.number)
    check_columns(table, picks)
    _refuse_near_misses(table)
    if table.form.prepare:
        table.form.prepare(table)
    if table.sheet.in_workbook:
        table.account.picks.update(set(picks) - set(picks.without_sheet()))
        picks = picks.without_sheet()
    keep_where(table, picks)
    _remark_on_text(table)
    return table


def read_table(
    source: Path | Sheet, *forms: Form, log: Log | None = None, picks: Picks = NO_PICKS, title: str = ""
) -> Table:
    """The one table of these forms, from the sheet of this `title` if there is one."""
    log = log or Log()
    return table_of(only_one(find_tables(source, forms, log, picks, title)), log, picks)
