"""Finding a table in a sheet: its separator, its header or its layout, and which kind of table it is."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from quickplay_sim.domain.errors import InputError
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.layouts.plain import Layout, SheetGrid
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.sheets import Sheet

HEADER_WITHIN = 50  # rows


@dataclass(frozen=True)
class Found:
    sheet: Sheet
    separator: str
    form: Form
    number: int  # of the header's row
    header: tuple[str, ...]
    columns: dict[str, list[int]]  # the places that could be each of ours
    layout: Layout | None = None

    @property
    def missing(self) -> list[str]:
        return self.form.missing(self.columns)

    @property
    def is_meant(self) -> bool:
        """Whether it is meant as this kind of table, though a column or two may be wrong."""
        return not self.missing or self.required_found > len(self.missing)

    @property
    def required_found(self) -> int:
        return sum(column in self.columns for column in self.form.required)

    @property
    def repeats_a_column(self) -> bool:
        return any(len(self.columns.get(column, ())) > 1 for column in self.form.required)


def _first_rows(sheet: Sheet, separator: str) -> SheetGrid:
    rows: list[tuple[int, tuple[str, ...]]] = []
    try:
        for row in itertools.islice(sheet.rows(separator), HEADER_WITHIN):
            rows.append(row)  # one at a time, to keep those before an error
    except InputError:
        pass  # the wrong separator can unbalance the quotes
    return SheetGrid(sheet, separator, rows)


def _plain_headers(grid: SheetGrid, forms: Sequence[Form], picks: Picks) -> Iterator[Found]:
    for (number, cells), form in itertools.product(grid.rows, [form for form in forms if not form.only_in_layouts]):
        columns = form.candidates(cells, picks.chosen(form, cells) if form.takes_picks else {})
        yield Found(grid.sheet, grid.separator, form, number, cells, columns)


def _in_a_layout(grid: SheetGrid, forms: Sequence[Form], picks: Picks) -> Found | None:
    for form in forms:
        for layout in form.layouts:
            if plain := layout.reshape(grid):
                header = tuple(plain.header)
                columns = form.candidates(header, picks.chosen(form, header) if form.takes_picks else {})
                if not form.missing(columns):
                    return Found(grid.sheet, grid.separator, form, plain.number, header, columns, layout)
    return None


def find_table(sheet: Sheet, forms: Sequence[Form], picks: Picks = NO_PICKS) -> Found | None:
    """The first row that is a whole header of one of the forms; or else a layout; or else the nearest to a header."""
    grids, nearest = [], None
    for separator in sheet.separators:
        grids.append(_first_rows(sheet, separator))
        for found in _plain_headers(grids[-1], forms, picks):
            if not found.missing:
                return (found.repeats_a_column and _in_a_layout(grids[-1], forms, picks)) or _meant(found, forms)
            if nearest is None or _nearness(found) > _nearness(nearest):
                nearest = found
    return next(filter(None, (_in_a_layout(grid, forms, picks) for grid in grids)), nearest)


def _meant(whole: Found, forms: Sequence[Form]) -> Found:
    """A header with most of a larger form's columns is meant as that, as counts with one mistyped are not averages."""
    for form in forms[: forms.index(whole.form)]:
        larger = replace(whole, form=form, columns=form.candidates(whole.header, {}))
        if larger.required_found > 2 * len(whole.form.required):
            return larger
    return whole


def _nearness(found: Found) -> tuple[int, int]:
    return found.required_found, -len(found.missing) if found.required_found else 0


def holds(sheet: Sheet, *forms: Form) -> bool:
    found = find_table(sheet, forms)
    return found is not None and found.is_meant
