"""The user's `column` and `where`, and the settings of them that would get past a refusal."""

import difflib
import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from quickplay_sim.domain import given
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.text import fold, listed, quoted
from quickplay_sim.tables.forms import Form, header_key, is_headed
from quickplay_sim.tables.sheets import tidy
from quickplay_sim.tables.table import Row, Table
from quickplay_sim.tables.workbooks.cells import cell_text, column_place

SHEET = "sheet"  # `where` takes this as a column of a workbook
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]{1,15})?")


def _text(argument: str, value: object) -> str:
    if value is not None and not isinstance(value, str | int | float):
        raise given.refusal(f"each value in {argument}", "text or a number", value)
    return "" if value is None or value != value else tidy(cell_text(value))


def _parsed(argument: str, setting: object) -> Iterator[Pick]:
    if isinstance(setting, Mapping):
        for heading, values in given.pairs(argument, setting):
            for value in given.several(values) or [None]:
                yield Pick(argument, _text(argument, heading), _text(argument, value))
        return
    for text in given.names(f"each {argument}", setting):
        heading, sign, value = text.rpartition("=") if argument == "column" else text.partition("=")
        if not (sign and heading.strip()):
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
        """Each is a dict, or text with an equals sign, or a collection of such text."""
        columns = tuple(dict.fromkeys(_parsed("column", column)))
        for side in ([_loosely(pick.heading) for pick in columns], [header_key(pick.value) for pick in columns]):
            if len(set(side)) < len(side):
                said = listed(f"{pick.heading}={pick.value}" for pick in columns)
                raise InputError(f"each column can be read as only one of ours, and each of ours from one: {said}")
        return cls(columns, tuple(_parsed("where", where)))

    def __iter__(self) -> Iterator[Pick]:
        return iter((*self.columns, *self.where))

    def __bool__(self) -> bool:
        return bool(self.columns or self.where)

    def without_sheet(self) -> "Picks":
        return replace(self, where=tuple(pick for pick in self.where if header_key(pick.heading) != SHEET))

    def chosen(self, form: Form, header: Sequence[str]) -> dict[int, str]:
        """Our columns by place, for the picks that fit this header."""
        found = ((place_of(pick.heading, header), form.meaning(pick.value)) for pick in self.columns)
        return {place: meaning.column for place, meaning in found if place is not None and meaning}


NO_PICKS = Picks()


def _loosely(heading: str) -> str:
    return header_key(heading) or heading  # % has no letters


def place_of(heading: str, header: Sequence[str]) -> int | None:
    """By its heading, or else by its letter in a spreadsheet."""
    for spelling in (str, _loosely):
        if spelling(heading) in (titles := list(map(spelling, header))) and heading:
            return titles.index(spelling(heading))
    if re.fullmatch("[A-Z]{1,2}", heading) and column_place(heading) < len(header):
        return column_place(heading)
    return None


def _no_such_column(table: Table, pick: Pick) -> InputError:
    cause = f"there is no column {quoted(pick.heading)}: the columns are {listed(filter(None, table.header), 30)}"
    close = difflib.get_close_matches(pick.heading, table.header, n=1)
    return table.refusal(cause, [pick._replace(heading=title) for title in close], table.number)


def check_columns(table: Table, picks: Picks) -> None:
    for pick in picks.columns:
        if place_of(pick.heading, table.header) is None:
            if pick in picks.optional:
                continue
            raise _no_such_column(table, pick)
        if table.form.meaning(pick.value) is None and pick not in picks.optional:
            ours = listed(table.form.columns, 30)
            raise table.refusal(f"a table of {table.form.name} has no column {quoted(pick.value)}: ours are {ours}")
        table.account.picks.add(pick)


def _comparable(text: str) -> Hashable:
    return float(text) if _NUMBER.fullmatch(text) else name_key(text) or text


def _has_value(row: Row, place: int, column: str | None, wanted: set[Hashable]) -> bool:
    return _comparable(row.at(place)) in wanted or ("" in wanted and column in row.carried)


def keep_where(table: Table, picks: Picks) -> None:
    """Values for one column are alternatives, and a row must pass on every column."""
    by_place: dict[int, list[Pick]] = {}
    for pick in picks.where:
        ours = table.form.meaning(pick.heading)
        place = place_of(pick.heading, table.header)
        if place is None and ours:
            place = table.places.get(ours.column)
        if place is not None:
            by_place.setdefault(place, []).append(pick)
        elif pick not in picks.optional:
            raise _no_such_column(table, pick)
    for place, some in by_place.items():
        title, values = some[0].heading, list(dict.fromkeys(row.at(place) for row in table.rows))
        present = set(map(_comparable, values))
        for pick in some:
            if _comparable(pick.value) not in present:
                raise _no_such_value(table, pick, values)
        wanted = {_comparable(pick.value) for pick in some}
        test = partial(_has_value, place=place, column=table.account.used.get(place), wanted=wanted)
        table.keep(test, f"{title} is not {' or '.join(pick.value or 'blank' for pick in some)}")
        table.account.used.setdefault(place, "where")
        table.account.picks.update(some)


def _no_such_value(table: Table, pick: Pick, values: list[str]) -> InputError:
    close = [value for value in values if fold(pick.value) and fold(pick.value) in fold(value)]
    close += difflib.get_close_matches(pick.value, values[:5000], n=1)
    cause = (
        f"no row has {quoted(pick.value) if pick.value else 'a blank'} under {pick.heading}: "
        f"it holds {listed(value or 'a blank' for value in values)}"
    )
    return table.refusal(cause, [pick._replace(value=value) for value in close[:1]])


def where_first(table: Table, column: str) -> Pick:
    return Pick("where", table.title(column), table.values(column)[0])


def _likeliest(rows: Sequence[Row], place: int) -> str:
    """The value that stands for all rounds together, or else the first."""
    texts = dict.fromkeys(row.at(place) for row in rows)
    return next((text for text in texts if is_headed(text, "all(rounds)? total overall")), rows[0].at(place))


def telling_apart(table: Table, rows: Sequence[Row], key: Callable[[Row], Hashable]) -> list[Pick]:
    """Where rows repeat a key because the file holds several tables' worth: the picks that keep the first table.

    A column tells tables apart if it keeps one value for as long as the keys do not repeat, or takes turns, as
    the tees of each hole do. Nothing is returned if no choice of columns gets rid of the repeats.
    """

    def repeats(some: Sequence[Row]) -> int:
        return len(some) - len(set(map(key, some)))

    picks: list[Pick] = []
    keys = len(set(map(key, rows)))
    places = [*table.other_places, *(table.places[each] for each in ("course", "event", "year") if table.has(each))]
    while repeats(rows):
        values = {place: _likeliest(rows, place) for place in places}
        options = {place: [row for row in rows if row.at(place) == values[place]] for place in places}
        # A column of measurements also gets rid of repeats, by getting rid of nearly everything.
        useful = {
            place: kept
            for place, kept in options.items()
            if repeats(kept) < repeats(rows) and len(set(map(key, kept))) >= min(keys / 2, 9)
        }
        if not useful:
            return []
        place = min(useful, key=lambda place: (-len(set(map(key, useful[place]))), place))
        picks.append(Pick("where", table.header[place], values[place]))
        rows = useful[place]
    return picks


def guessed_columns(form: Form, header: Sequence[str], missing: Sequence[str], first_row: Sequence[str]) -> list[Pick]:
    """For each missing column, the unused heading that is likeliest to be it."""
    unused = [title for title in header if title and form.meaning(title) is None]
    below, picks = dict(zip(header, first_row)), []
    for column in (each for each in missing if not each[-1].isdigit()):  # h1 stands for many columns
        close = difflib.get_close_matches(header_key(column), list(map(header_key, unused)), n=1, cutoff=0.6)
        likely = [title for title in unused if header_key(title) in close]
        alike = [title for title in unused if below.get(title, "")[:1].isalpha() == (column == "golfer")]
        alike = [title for title in alike if column != "hole" or below.get(title) in ("1", "10")]
        if likely := likely or (alike if column == "golfer" or len(alike) == len(missing) == 1 else []):
            unused.remove(likely[0])
        picks.append(Pick("column", likely[0] if likely else "HEADING", column))
    if len(picks) > 1 and any(pick.heading == "HEADING" for pick in picks):
        return []  # it is more likely another kind of table
    return picks if any(title and form.meaning(title) is None for title in header) else []
