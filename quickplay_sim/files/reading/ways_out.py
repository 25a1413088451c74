"""Guessing the `column` and `where` that would get a file past a refusal."""

import difflib
import itertools
import re
from collections.abc import Callable, Hashable, Mapping, Sequence

from quickplay_sim.domain.errors import Pick
from quickplay_sim.files.reading.forms import Form, header_key, matches
from quickplay_sim.files.reading.table import Row, Table

_UNKNOWN = "HEADING"  # stands for a heading that the user must supply


def _likeliest_value(rows: Sequence[Row], index: int) -> str:
    """Return the value in a column that stands for all rounds together, or else its first value."""
    texts = dict.fromkeys(row.at(index) for row in rows)
    return next((text for text in texts if matches(text, "all(rounds)? total overall")), rows[0].at(index))


def keeping_one_table(table: Table, key: Callable[[Row], Hashable]) -> list[Pick]:
    """Where rows repeat a key because a file holds several tables' worth, return the picks that keep the first.

    A column tells tables apart if it keeps one value for as long as the keys do not repeat, or takes turns, as
    the tees of each hole do. Nothing is returned if no choice of columns gets rid of the repeats.
    """
    picks = []
    rows = table.rows
    # A column of measurements also gets rid of repeats, by getting rid of nearly everything.
    fewest_keys = min(len(set(map(key, rows))) / 2, 9)
    while repeats := len(rows) - len(set(map(key, rows))):
        options = []
        for index, title in sorted(table.other_columns("course", "event", "year").items()):
            value = _likeliest_value(rows, index)
            kept = [row for row in rows if row.at(index) == value]
            keys = len(set(map(key, kept)))
            if len(kept) - keys < repeats and keys >= fewest_keys:
                options.append((keys, Pick("where", title, value), kept))
        if not options:
            return []
        _, pick, rows = max(options, key=lambda option: option[0])
        picks.append(pick)
    return picks


def naming_events(table: Table, key: Callable[[Row], Hashable]) -> list[Pick]:
    """Where rows repeat a key because the column of their events has an unknown heading, return the pick for it."""
    counts = {index: len({row.at(index) for row in table.rows}) for index in table.other_columns()}
    for index in sorted(counts, key=counts.__getitem__):
        tells_apart = len({(key(row), row.at(index)) for row in table.rows}) == len(table.rows)
        changes = sum(row.at(index) != below.at(index) for row, below in itertools.pairwise(table.rows))
        is_like_events = 2 * counts[index] <= len(table.rows) and (changes < counts[index] or counts[index] > 2)
        if tells_apart and is_like_events and not table.has("event"):
            return [Pick("column", table.header[index], "event")]
    return []


def _under_another_name(form: Form, below: Mapping[str, str], missing: str) -> Pick | None:
    """Return a pick for totals that are headed Round, or for a one-day event whose name does for its date."""
    ours = {title: form.column_for(title) for title in below if title}
    if missing == "total" and "date" in ours.values():
        for title, column in ours.items():
            if column == "round" and re.fullmatch("[0-9]{2,3}", below[title]):
                return Pick("column", title, "total")
    others = [title for title, column in ours.items() if column in ("", "event")]
    if missing == "round" and len(others) == 1 and below[others[0]][:1].isalpha():
        return Pick("column", others[0], "date")
    return None


def _could_start_with(column: str, text: str) -> bool:
    if column == "hole":
        return re.sub(r"\D", "", text) in ("1", "10")
    return text[:1].isalpha() == (column in ("golfer", "event", "course"))


def guessed_columns(form: Form, header: Sequence[str], missing: Sequence[str], first_row: Sequence[str]) -> list[Pick]:
    """Return, for each missing column, a pick of the unused heading that is likeliest to be it."""
    below = dict(zip(header, first_row))
    if len(missing) == 1 and (pick := _under_another_name(form, below, missing[0])):
        return [pick]
    if not (unused := [title for title in header if title and not form.column_for(title)]):
        return []
    picks = []
    for column in (each for each in missing if not each[-1].isdigit()):  # h1 stands for many columns
        close = difflib.get_close_matches(header_key(column), list(map(header_key, unused)), n=1, cutoff=0.6)
        fitting = [title for title in unused if _could_start_with(column, below.get(title, ""))]
        possible = [title for title in unused if title in fitting or not below.get(title)]
        likely = [title for title in possible if header_key(title) in close]
        if column == "golfer" or len(fitting) == len(missing) == 1:
            likely += fitting
        if likely:
            unused.remove(likely[0])
        picks.append(Pick("column", likely[0] if likely else _UNKNOWN, column))
    is_another_kind_of_table = len(picks) > 1 and any(pick.heading == _UNKNOWN for pick in picks)
    return [] if is_another_kind_of_table else picks


def supplying(table: Table, *missing: str) -> list[Pick]:
    """Return `guessed_columns` for a table that has been read."""
    table = table.original or table
    return guessed_columns(table.form, table.header, missing, table.rows[0].cells)
