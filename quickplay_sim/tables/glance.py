"""A first look at a file's columns, for choosing among them and its rows."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from quickplay_sim.domain.errors import Pick
from quickplay_sim.tables.any_file import form_of
from quickplay_sim.tables.course import HOLES_TO_BUILD, draft_course
from quickplay_sim.tables.course_parts import course_tables
from quickplay_sim.tables.finding import find_table
from quickplay_sim.tables.holes import HOLES, tee_pick, tees
from quickplay_sim.tables.log import Log
from quickplay_sim.tables.picks import Picks
from quickplay_sim.tables.reader import asked_sheets
from quickplay_sim.tables.scores.loading import RECORDED
from quickplay_sim.tables.sheets import read_sheets
from quickplay_sim.tables.statistics import STATISTICS

ROWS_SEEN = 20_000


class Column(NamedTuple):
    heading: str
    values: list[str]  # each once


class Glance(NamedTuple):
    sheets: list[str]
    columns: list[Column]  # none if the table takes no choice of them
    likely: list[str]  # our columns, of the kind that it seems to be
    others: list[str]


def glance(path: Path, picks: Picks) -> Glance:
    sheets = read_sheets(path)
    titles = [sheet.title for sheet in sheets] if len(sheets) > 1 else []
    tables = filter(None, (form_of(sheet, picks) for sheet in asked_sheets(sheets, picks, "")))
    found = min(tables, key=lambda each: (bool(each.missing), each.sheet.hidden), default=None)
    if found is None or (found.is_meant and not found.form.takes_picks):
        return Glance(titles, [], [], [])
    if found.layout and found.form in RECORDED:  # with an unknown heading for par, holes pass for a golfer's scores
        holes = find_table(found.sheet, [HOLES], picks)
        found = holes if holes and holes.missing == ["par"] else found
    below = (cells for number, cells in found.sheet.rows(found.separator) if number > found.number)
    rows = [] if found.layout else list(itertools.islice(below, ROWS_SEEN))
    columns = [
        Column(heading, list(dict.fromkeys(row[place] for row in rows if place < len(row) and row[place])))
        for place, heading in enumerate(found.header)
        if heading
    ]
    likely = list(found.form.columns) if found.is_meant or found.form is HOLES else []
    every = dict.fromkeys(column for form in (*RECORDED, HOLES, STATISTICS) for column in form.columns)
    return Glance(titles, columns, likely, sorted((column for column in every if column not in likely), key=str.lower))


def for_scores(columns: Sequence[str]) -> tuple[str, ...]:
    """A scorecard's averages are read without its choice of tees."""
    return tuple(each for each in columns if not each.endswith(("=yards", "=metres")))


def tee_choices(scorecard: Path, picks: Picks) -> list[Pick]:
    """None, unless its lengths stand under several tees."""
    rows = draft_course(course_tables(scorecard), Log(), picks, cards=False, form=HOLES_TO_BUILD).rows
    if not rows or (table := rows[0].row.table).has("yards") or table.has("metres"):
        return []
    return [tee_pick(table, place) for place in tees(table)]
