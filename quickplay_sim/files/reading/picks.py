"""The user's `column` and `where`, and the settings of them that would get past a refusal."""

import difflib
import itertools
import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from quickplay_sim.domain import given, limits, typed
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.text import fold, listed, quoted
from quickplay_sim.files.reading.forms import Form, header_key, is_headed
from quickplay_sim.files.reading.sheets import tidy
from quickplay_sim.files.reading.table import Row, Table
from quickplay_sim.files.reading.workbooks.cells import cell_text, column_place

SHEET = "sheet"  # `where` takes this as a column of a workbook
ROW = "row"  # and this as a column of any table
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
        """Each is a dict, or text with an equals sign, or a collection of such text."""
        columns = tuple(dict.fromkeys(_parsed("column", column)))
        for side in (
            [_loosely(pick.heading) for pick in columns],
            [header_key(pick.value) for pick in columns if pick.value],
        ):
            if len(set(side)) < len(side):
                said = listed(f"{pick.heading}={pick.value}" for pick in columns)
                raise InputError(f"each column can be read as only one of ours, and each of ours from one: {said}")
        return cls(columns, tuple(_parsed("where", where)))

    def __iter__(self) -> Iterator[Pick]:
        return iter((*self.columns, *self.where))

    def __bool__(self) -> bool:
        return bool(self.columns or self.where)

    def without_sheet(self) -> "Picks":
        return replace(self, where=tuple(pick for pick in self.where if header_key(pick.title) != SHEET))

    def chosen(self, form: Form, header: Sequence[str]) -> dict[int, str]:
        """Our columns by place, for the picks that fit this header. One that is to be left out has no name."""
        chosen = {}
        for pick in self.columns:
            place, meaning = place_of(pick.heading, header), form.meaning(pick.value)
            if place is not None and (meaning or pick.leaves_out):
                chosen[place] = meaning.column if meaning else ""
        return chosen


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
    cause = f"there is no column {quoted(pick.title)}: the columns are {listed(filter(None, table.header), 30)}"
    close = difflib.get_close_matches(pick.title, table.header, n=1)
    way_out = [pick._replace(heading=pick.heading.replace(pick.title, title)) for title in close]
    return table.refusal(cause, way_out, table.number)


def check_columns(table: Table, picks: Picks) -> None:
    for pick in picks.columns:
        if (place := place_of(pick.heading, table.header)) is None:
            if pick in picks.optional:
                continue
            raise _no_such_column(table, pick)
        if pick.leaves_out:
            table.account.unwanted.add(place)
        elif table.form.meaning(pick.value) is None and pick not in picks.optional:
            ours = listed(table.form.columns, 30)
            raise table.refusal(f"a table of {table.form.name} has no column {quoted(pick.value)}: ours are {ours}")
        table.account.picks.add(pick)


def _comparable(text: str) -> Hashable:
    return float(text) if _NUMBER.fullmatch(text) else name_key(text) or text


def _has_value(row: Row, place: int, column: str | None, wanted: set[Hashable]) -> bool:
    return _comparable(row.at(place)) in wanted or ("" in wanted and column in row.carried)


def _choose_by_value(table: Table, place: int, picks: Sequence[Pick]) -> None:
    values = list(dict.fromkeys(row.at(place) for row in (*table.rows, *table.sums)))
    present = set(map(_comparable, values))
    for pick in picks:
        if _comparable(pick.value) not in present:
            raise _no_such_value(table, pick, values)
    wanted = {_comparable(pick.value) for pick in picks}
    _choose(table, picks, partial(_has_value, place=place, column=table.account.used.get(place), wanted=wanted))
    table.account.used.setdefault(place, "where")


def _choose_by_number(table: Table, picks: Sequence[Pick]) -> None:
    """A round that stands on several rows goes by any of them."""
    numbers = {number for row in (*table.rows, *table.sums) for number in row.numbers}
    named: set[int] = set()
    for pick in picks:
        first, last = typed.plain_span(pick.value, 1, limits.SHEET_CELLS)
        if not (found := {number for number in numbers if first <= number <= last}):
            raise table.refusal(f"row {pick.value} is not a row of the table's data")
        named |= found
    _choose(table, picks, lambda row: not named.isdisjoint(row.numbers))


def _choose(table: Table, picks: Sequence[Pick], is_named: Callable[[Row], bool]) -> None:
    """The picks are all of one column, and all keep rows or all leave them out."""
    title, values = picks[0].title, " or ".join(pick.value or "blank" for pick in picks)
    if picks[0].leaves_out:
        table.keep(lambda row: not is_named(row), "as asked" if title.lower() == ROW else f"{title} is {values}")
        table.sums = [row for row in table.sums if not is_named(row)]
    else:
        table.keep(is_named, f"{title} is not {values}")
    table.account.picks.update(picks)


def keep_where(table: Table, picks: Picks) -> None:
    """Values for one column are alternatives, and a row must pass on every column."""
    groups: dict[tuple[int | None, bool], list[Pick]] = {}
    for pick in picks.where:
        ours = table.form.meaning(pick.title)
        place = place_of(pick.title, table.header)
        if place is None and ours:
            place = table.places.get(ours.column)
        # Rows are numbered in every table, so of several tables they are the scores'.
        is_by_number = header_key(pick.title) == ROW and (table.form.holds_rounds or pick not in picks.optional)
        if place is not None or is_by_number:
            groups.setdefault((place, pick.leaves_out), []).append(pick)
        elif pick not in picks.optional:
            raise _no_such_column(table, pick)
    for (place, _), some in sorted(groups.items(), key=lambda group: (group[0][0] is not None, not group[0][1])):
        if place is None:
            _choose_by_number(table, some)
        else:
            _choose_by_value(table, place, some)
    if groups and not table.rows:
        raise table.refusal("the rows that are chosen leave none")


def _no_such_value(table: Table, pick: Pick, values: list[str]) -> InputError:
    close = [value for value in values if fold(pick.value) and fold(pick.value) in fold(value)]
    close += difflib.get_close_matches(pick.value, values[:5000], n=1)
    cause = (
        f"no row has {quoted(pick.value) if pick.value else 'a blank'} under {pick.title}: "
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


def _could_hold(column: str, text: str) -> bool:
    """Whether one of our columns could have this in its first row."""
    if column == "hole":
        return re.sub(r"\D", "", text) in ("1", "10")
    return text[:1].isalpha() == (column in ("golfer", "event", "course"))


def naming_events(table: Table, key: Callable[[Row], Hashable]) -> list[Pick]:
    """Where rows repeat a key because a column that names their events is not known: the pick that reads it so."""
    counts = {place: len({row.at(place) for row in table.rows}) for place in table.other_places}
    for place in sorted(counts, key=counts.__getitem__):
        apart = {(key(row), row.at(place)) for row in table.rows}
        changes = sum(row.at(place) != below.at(place) for row, below in itertools.pairwise(table.rows))
        is_like_events = 2 * counts[place] <= len(table.rows) and (changes < counts[place] or counts[place] > 2)
        if len(apart) == len(table.rows) and is_like_events and not table.has("event"):
            return [Pick("column", table.header[place], "event")]
    return []


def _under_another_name(form: Form, below: Mapping[str, str], missing: str) -> Pick | None:
    """Totals may be headed Round, and the name of a one-day event does for its date."""
    ours = {title: meaning.column if (meaning := form.meaning(title)) else "" for title in below if title}
    if missing == "total" and "date" in ours.values():
        for title, column in ours.items():
            if column == "round" and re.fullmatch("[0-9]{2,3}", below[title]):
                return Pick("column", title, "total")
    others = [title for title, column in ours.items() if column in ("", "event")]
    if missing == "round" and len(others) == 1 and below[others[0]][:1].isalpha():
        return Pick("column", others[0], "date")
    return None


def guessed_columns(form: Form, header: Sequence[str], missing: Sequence[str], first_row: Sequence[str]) -> list[Pick]:
    """For each missing column, the unused heading that is likeliest to be it."""
    unused = [title for title in header if title and form.meaning(title) is None]
    below, picks = dict(zip(header, first_row)), []
    if len(missing) == 1 and (pick := _under_another_name(form, below, missing[0])):
        return [pick]
    for column in (each for each in missing if not each[-1].isdigit()):  # h1 stands for many columns
        close = difflib.get_close_matches(header_key(column), list(map(header_key, unused)), n=1, cutoff=0.6)
        alike = [title for title in unused if _could_hold(column, below.get(title, ""))]
        likely = [title for title in unused if header_key(title) in close and (title in alike or not below.get(title))]
        if likely := likely or (alike if column == "golfer" or len(alike) == len(missing) == 1 else []):
            unused.remove(likely[0])
        picks.append(Pick("column", likely[0] if likely else "HEADING", column))
    if len(picks) > 1 and any(pick.heading == "HEADING" for pick in picks):
        return []  # it is more likely another kind of table
    return picks if any(title and form.meaning(title) is None for title in header) else []
