"""Finding a table in a sheet: its separator, its header or its layout, and which kind of table it is."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.layouts.grid import SheetGrid, SheetRow
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.sheets import SEPARATORS, SPACES, Sheet

HEADER_WITHIN = 50  # rows


@dataclass(frozen=True)
class FoundTable:
    """A found table is one whose header is known, and whose rows are yet to be read."""

    sheet: Sheet
    separator: str
    form: Form
    header_row: int
    header: tuple[str, ...]
    columns: dict[str, list[int]]  # the indexes that could be each of ours
    layout: str = ""  # empty for a plain table

    @property
    def missing(self) -> list[str]:
        return self.form.missing(self.columns)

    @property
    def required_found(self) -> int:
        return sum(column in self.columns for column in self.form.required)

    @property
    def is_meant(self) -> bool:
        """A header is meant as this kind of table if it has most of the columns."""
        return not self.missing or self.required_found > len(self.missing)

    def rows_below(self) -> Iterator[tuple[str, ...]]:
        return (cells for number, cells in self.sheet.rows(self.separator) if number > self.header_row)


def _first_rows(sheet: Sheet) -> Iterator[SheetGrid]:
    """Yield the top of a sheet as each separator splits it. Separators that split it alike are tried once."""
    seen = []
    for separator in SEPARATORS if isinstance(sheet.content, str) else [""]:
        rows = []
        with contextlib.suppress(InputError):  # the wrong separator can unbalance the quotes
            for row in itertools.islice(sheet.rows(separator), HEADER_WITHIN):
                rows.append(SheetRow(*row))
        if rows not in seen or separator == SPACES:
            seen.append(rows)
            yield SheetGrid(sheet, separator, rows)


def _as_form(grid: SheetGrid, header: SheetRow, form: Form, picks: Picks) -> FoundTable:
    chosen = picks.chosen(form, header.cells) if form.takes_picks else {}
    return FoundTable(grid.sheet, grid.separator, form, *header, form.candidates(header.cells, chosen))


def _in_a_layout(grid: SheetGrid, forms: Sequence[Form], picks: Picks) -> FoundTable | None:
    for form in forms:
        for layout, reshape in form.layouts.items():
            if reshaped := reshape(grid):
                found = _as_form(grid, SheetRow(reshaped.header_row, reshaped.header()), form, picks)
                if not found.missing:
                    return replace(found, layout=layout)
    return None


def _larger_form(whole: FoundTable, forms: Sequence[Form]) -> FoundTable | None:
    """Return a larger form if the header has most of its columns, so that mistyped counts do not pass for averages."""
    for form in forms[: forms.index(whole.form)]:
        larger = replace(whole, form=form, columns=form.candidates(whole.header, {}))
        if larger.required_found > 2 * len(whole.form.required):
            return larger
    return None


def _nearness(found: FoundTable) -> tuple[int, int]:
    return (found.required_found, -len(found.missing)) if found.columns and found.required_found else (0, 0)


def find_table(sheet: Sheet, forms: Sequence[Form], picks: Picks = NO_PICKS) -> FoundTable | None:
    """Return the first whole header of one of the forms; or else a layout; or else the row nearest to a header."""
    plain_forms = [form for form in forms if not form.only_in_layouts]
    grids = []
    incomplete = []
    for grid in _first_rows(sheet):
        grids.append(grid)
        for row, form in itertools.product(grid.rows, plain_forms):
            found = _as_form(grid, row, form, picks)
            if found.columns and not found.missing:
                repeats_a_column = any(len(found.columns.get(column, ())) > 1 for column in form.required)
                return (repeats_a_column and _in_a_layout(grid, forms, picks)) or _larger_form(found, forms) or found
            incomplete.append(found)
    for grid in grids:
        if in_layout := _in_a_layout(grid, forms, picks):
            return in_layout
    return max(incomplete, key=_nearness, default=None)


def find_whole_table(sheet: Sheet, forms: Sequence[Form], picks: Picks = NO_PICKS) -> FoundTable | None:
    found = find_table(sheet, forms, picks)
    return found if found and not found.missing else None


def find_in_each(sheets: list[Sheet], forms: Sequence[Form], picks: Picks, title: str = "") -> list[FoundTable]:
    return [found for sheet in picks.sheets_among(sheets, title) if (found := find_table(sheet, forms, picks))]


def holds(sheet: Sheet, *forms: Form) -> bool:
    found = find_table(sheet, forms)
    return found is not None and found.is_meant
