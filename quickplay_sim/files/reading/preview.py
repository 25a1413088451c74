"""A first look at a file's columns, for choosing among them and its rows."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.any_file import form_of
from quickplay_sim.files.reading.course import HOLES_TO_BUILD, draft_course
from quickplay_sim.files.reading.course_parts import course_tables
from quickplay_sim.files.reading.finding import Found, find_table
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.reading.holes import HOLES, tee_pick, tees, unit_in_doubt
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks, place_of
from quickplay_sim.files.reading.reader import asked_sheets
from quickplay_sim.files.reading.scores.loading import RECORDED
from quickplay_sim.files.reading.sheets import read_sheets
from quickplay_sim.files.reading.statistics import STATISTICS

ROWS_SEEN = 20_000
_CARDS = (GOLFER_CARDS, HOLE_CARDS)
_ONLY_ON_CARDS = {column for form in _CARDS for column in form.required} - {"golfer", "hole"}
_OF_A_ROUND = ("event", "date", "year", "course", "course condition", "wind", "rough", "first name", "last name")


class Column(NamedTuple):
    heading: str
    values: list[str]  # each once


class Preview(NamedTuple):
    sheets: list[str]
    columns: list[Column]  # none if there is nothing to choose
    ours: dict[str, list[str]]  # the columns that they may be read as, by kind of table


def _found(path: Path, picks: Picks) -> Found | None:
    tables = filter(None, (form_of(sheet, picks) for sheet in asked_sheets(read_sheets(path), picks, "")))
    found = min(tables, key=lambda each: (bool(each.missing), each.sheet.hidden), default=None)
    if found and found.layout and found.form in RECORDED:  # with an unknown heading for par, holes pass for scores
        holes = find_table(found.sheet, [HOLES], picks)
        return holes if holes and holes.missing == ["par"] else found
    return found


def _our_columns(found: Found) -> dict[str, list[str]]:
    """The main ones of each kind, and all of the kind that it is."""
    ours: dict[str, list[str]] = {} if found.missing else {found.form.name: list(found.form.columns)}
    for form in (*_CARDS, HOLES, *RECORDED, STATISTICS):
        more = ("yards", "metres") if form is HOLES else ()
        ours[form.name] = list(dict.fromkeys([*ours.get(form.name, ()), *form.required, *more]))
    return ours | {"about a round": list(_OF_A_ROUND)}


def preview(path: Path, picks: Picks) -> Preview:
    sheets, found = read_sheets(path), _found(path, picks)
    titles = [sheet.title for sheet in sheets] if len(sheets) > 1 else []
    if found is None or not (found.form.takes_picks or found.missing):
        return Preview(titles, [], {})
    below = (cells for number, cells in found.sheet.rows(found.separator) if number > found.number)
    rows = [] if found.layout else list(itertools.islice(below, ROWS_SEEN))
    columns = [
        Column(heading, list(dict.fromkeys(row[place] for row in rows if place < len(row) and row[place])))
        for place, heading in enumerate(found.header)
        if heading
    ]
    return Preview(titles, columns, _our_columns(found))


def as_cards(path: Path, picks: Picks) -> list[list[str]] | None:
    """Cards are read by their own headings. So if the choices make cards of a table, this is it with those headings."""
    found = _found(path, Picks(where=picks.where)) if picks.columns else None
    if found is None or not (found.form in _CARDS or any(pick.value in _ONLY_ON_CARDS for pick in picks.columns)):
        return None
    if picks.without_sheet().where:
        raise InputError("cards are read whole, so keep all their rows")
    header = list(found.header)
    for pick in picks.columns:
        if (place := place_of(pick.heading, found.header)) is None:
            raise InputError(f"there is no column {quoted(pick.heading)}")
        header[place] = pick.value
    rows = found.sheet.rows(found.separator)
    return [header, *(list(cells) for number, cells in rows if number > found.number)]


def for_scores(columns: Sequence[str]) -> tuple[str, ...]:
    """A scorecard's averages are read without its choice of tees."""
    return tuple(each for each in columns if not each.endswith(("=yards", "=metres")))


def tee_choices(scorecard: Path, picks: Picks) -> list[Pick]:
    """None, unless its lengths stand under several tees, or have no unit."""
    rows = draft_course(course_tables(scorecard), Log(), picks, cards=False, form=HOLES_TO_BUILD).rows
    if not rows:
        return []
    if (table := rows[0].row.table).has("yards") or table.has("metres"):
        return unit_in_doubt(table)
    return [tee_pick(table, place) for place in tees(table)]
