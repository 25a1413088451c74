"""A first look at a file's columns, for choosing among them and its rows."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.domain.conditions import CONDITION_COLUMNS
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.any_file import identify
from quickplay_sim.files.reading.course import HOLES_TO_BUILD, draft_course
from quickplay_sim.files.reading.course_tables import course_tables
from quickplay_sim.files.reading.finding import FoundTable, find_table
from quickplay_sim.files.reading.forms import NAME_PARTS
from quickplay_sim.files.reading.golfers import GOLFER_CARDS
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS
from quickplay_sim.files.reading.holes import HOLES, RATINGS, UNITS, tee_picks, unit_of, unit_picks
from quickplay_sim.files.reading.indexes import HANDICAP_HEADINGS
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks, index_of
from quickplay_sim.files.reading.scores.forms import RECORDED
from quickplay_sim.files.reading.sheets import read_sheets
from quickplay_sim.files.reading.statistics import STATISTICS
from quickplay_sim.files.reading.yearbooks import YEARBOOK

ROWS_SEEN = 20_000
_CARDS = (GOLFER_CARDS, HOLE_CARDS)
_ONLY_ON_CARDS = {column for form in _CARDS for column in form.required} - {"golfer", "hole"}


class PreviewColumn(NamedTuple):
    heading: str
    values: list[str]  # each once


class Preview(NamedTuple):
    sheets: list[str]
    columns: list[PreviewColumn]  # none if there is nothing to choose
    ours: dict[str, list[str]]  # the columns that they may be read as, by kind of table


def _main_table(path: Path, picks: Picks) -> FoundTable | None:
    tables = filter(None, (identify(sheet, picks) for sheet in picks.sheets_among(read_sheets(path))))
    found = min(tables, key=lambda each: (bool(each.missing), each.sheet.hidden), default=None)
    if found and found.layout and found.form in RECORDED:  # with an unknown heading for par, holes pass for scores
        holes = find_table(found.sheet, [HOLES], picks)
        return holes if holes and holes.missing == ["par"] else found
    return found


def _our_columns(found: FoundTable) -> dict[str, list[str]]:
    """Return all the columns of the kind of table that was found, and the main ones of every other kind."""
    ours = {} if found.missing else {found.form.name: list(found.form.columns)}
    also = {HOLES.name: (*UNITS, *RATINGS), YEARBOOK.name: ("average", "sg_total", "rounds")}
    for form in (*_CARDS, HOLES, *RECORDED, STATISTICS, YEARBOOK):
        ours[form.name] = list(dict.fromkeys([*ours.get(form.name, ()), *form.required, *also.get(form.name, ())]))
    of_a_round = ["event", "date", "year", "course", "rating", "slope", "handicap", *CONDITION_COLUMNS, *NAME_PARTS]
    return ours | {"about a round": of_a_round}


def preview(path: Path, picks: Picks) -> Preview:
    sheets = read_sheets(path)
    titles = [sheet.title for sheet in sheets] if len(sheets) > 1 else []
    found = _main_table(path, picks)
    if found is None or not (found.form.takes_picks or found.missing):
        return Preview(titles, [], {})
    rows = [] if found.layout else list(itertools.islice(found.rows_below(), ROWS_SEEN))
    columns = [
        PreviewColumn(heading, list(dict.fromkeys(row[index] for row in rows if index < len(row) and row[index])))
        for index, heading in enumerate(found.header)
        if heading
    ]
    return Preview(titles, columns, _our_columns(found))


def as_cards(path: Path, picks: Picks) -> list[list[str]] | None:
    """If the picks make cards of a table, return its rows under our headings, since cards take no picks."""
    found = _main_table(path, Picks(where=picks.where)) if picks.columns else None
    if found is None:
        return None
    has_card_columns = found.form in _CARDS and not set(COLUMNS) <= set(found.missing)  # or it is any list of names
    if not (has_card_columns or any(pick.value in _ONLY_ON_CARDS for pick in picks.columns)):
        return None
    if any(pick not in picks.of_sheets for pick in picks.where):
        raise InputError("cards are read whole, so keep all their rows")
    header = list(found.header)
    for pick in picks.columns:
        if (index := index_of(pick.heading, found.header)) is None:
            raise InputError(f"there is no column {quoted(pick.heading)}")
        header[index] = pick.value
    return [header, *map(list, found.rows_below())]


def for_scores(columns: Sequence[str]) -> tuple[str, ...]:
    """Return settings of `column` without those for tees, ratings and handicaps, which a check does not need."""
    return tuple(each for each in columns if each.rpartition("=")[2] not in (*UNITS, *RATINGS, *HANDICAP_HEADINGS))


def tee_choices(scorecard: Path, picks: Picks) -> list[Pick]:
    """Return the ways to read a scorecard's lengths, if they stand under several tees or have no unit."""
    rows = draft_course(course_tables(scorecard), Log(), picks, cards=False, form=HOLES_TO_BUILD).rows
    if not rows:
        return []
    table = rows[0].row.table
    return unit_picks(table) if unit_of(table) else list(tee_picks(table).values())
