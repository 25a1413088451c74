"""A course, from and to its tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from quickplay_sim.domain import typed
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.course import Course, Source
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import HoleAverages, HoleScores
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.conditions import CONDITIONS, read_conditions
from quickplay_sim.files.reading.course_parts import CourseTables
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS, read_hole_cards
from quickplay_sim.files.reading.holes import (
    HOLES,
    HoleRow,
    hole_rows,
    holes_on_cards,
    remark_on_doubts,
    tee_pick,
    tees,
    title_of,
    unit_in_doubt,
    wrong_sums,
)
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks, guessed_columns
from quickplay_sim.files.reading.reader import read_table
from quickplay_sim.files.reading.scores.counts import HOLES_TO_BUILD, has_counts, read_average, read_hole_scores
from quickplay_sim.files.reading.sheets import Sheet
from quickplay_sim.files.reading.table import Table

FITTED_TO = Form("sources", ("part", "source", "fingerprint"))
COURSE_KINDS = frozenset(form.name for form in (HOLES, HOLE_CARDS, CONDITIONS, FITTED_TO))
_UNREAD_PAR = 4  # stands in for a faulty par in a draft, so that the rest of the hole is still checked


@dataclass(frozen=True)
class CourseDraft:
    """What could be read of a course. It makes a `Course` only if nothing was wrong."""

    name: str
    holes: tuple[Hole, ...]
    conditions: ConditionsTable | None
    sources: tuple[Source, ...]
    cards_file: str | None
    rows: Sequence[HoleRow]
    title: str

    def course(self) -> Course:
        conditions = self.conditions or ConditionsTable()
        return Course(self.name, self.holes, conditions, self.sources, self.cards_file, own_title=self.title)


def _conditions(part: Path | Sheet | None, log: Log) -> ConditionsTable | None:
    if part is None:
        return ConditionsTable()
    return log.faults.gather(lambda: read_conditions(read_table(part, CONDITIONS, log=log, title="conditions")))


def _sources(part: Path | Sheet | None, log: Log) -> tuple[Source, ...]:
    table = None if part is None else log.faults.gather(lambda: read_table(part, FITTED_TO, log=log, title="fittedto"))
    return tuple(Source(*map(row.text, FITTED_TO.required)) for row in table.rows) if table else ()


def _card_tables(tables: CourseTables, log: Log) -> list[Table]:
    """None of them if any cannot be read, since its holes would then be reported as missing."""
    reads = (partial(read_table, part, HOLE_CARDS, log=log, title="quickplay") for part in tables.cards)
    read = list(map(log.faults.gather, reads))
    return list(filter(None, read)) if all(read) else []


def _holes(tables: CourseTables, form: Form, log: Log, picks: Picks) -> list[HoleRow]:
    table = read_table(tables.parts["holes"], form, log=log, picks=picks, title="holes")
    if "fittedto" in tables.parts:  # a built course keeps the counts that it was fitted to
        for place in table.other_places:
            meaning = HOLES_TO_BUILD.meaning(table.header[place])
            if meaning and meaning.column in (*CLASSES, "triples", "average"):
                table.account.expected.add(place)
    faults, rows = len(log.faults), hole_rows(table)
    if form is HOLES and len(log.faults) == faults:
        remark_on_doubts(table, rows)
    return rows


def _cards_file(tables: CourseTables) -> str | None:
    if len(tables.cards) != 1:
        return None
    (part,) = tables.cards
    return part.file if isinstance(part, Sheet) else str(part)


def draft_course(
    tables: CourseTables, log: Log, picks: Picks = NO_PICKS, *, cards: bool = True, form: Form = HOLES
) -> CourseDraft:
    """All that is wrong goes to the log. `form` is that of the holes table."""
    for unused in tables.unused:
        log.pass_over(unused)
    if "holes" in tables.parts:
        rows = log.faults.gather(partial(_holes, tables, form, log, picks)) or []
        unnumbered = log.faults.in_column("hole")
        card_tables = _card_tables(tables, log) if cards else []
    else:
        card_tables = _card_tables(tables, log)
        rows = log.faults.gather(partial(holes_on_cards, card_tables)) or []
        unnumbered = log.faults.in_column("hole")
    holes = [each.hole or Hole(each.number, _UNREAD_PAR) for each in rows]
    conditions = _conditions(tables.parts.get("conditions"), log)
    if cards and card_tables:
        pars = {} if unnumbered else {each.number: each.hole.par if each.hole else None for each in rows}
        by_hole = read_hole_cards(card_tables, pars, conditions)
        holes = [replace(hole, card=by_hole.get(hole.number)) for hole in holes]
    sources = _sources(tables.parts.get("fittedto"), log)
    title = title_of(rows[0].row.table, from_any_text=form is not HOLES) if rows and "holes" in tables.parts else ""
    return CourseDraft(tables.name, tuple(holes), conditions, sources, _cards_file(tables), rows, title)


def read_course(tables: CourseTables, log: Log, picks: Picks = NO_PICKS, *, cards: bool = True) -> Course:
    draft = draft_course(tables, log, picks, cards=cards)
    log.faults.raise_any()
    return draft.course()


def _require_lengths(table: Table, rows: Sequence[HoleRow]) -> None:
    column = "metres" if table.has("metres") else "yards"
    if table.has(column):
        for each in rows:
            if typed.is_nothing(each.row.text(column)):
                each.row.fault(f"hole {each.number} has no {column}", column)
    elif places := tees(table):
        cause = f"the yards stand under several tees ({listed(table.header[place] for place in places)}): choose one"
        table.fault(cause, [tee_pick(table, places[0])])
    else:
        way_out = guessed_columns(table.form, table.header, ["yards"], table.rows[0].cells)
        table.fault("no column yards: every hole needs its yards or metres", way_out)


def _refuse_doubts(table: Table, rows: Sequence[HoleRow], *, has_figures: bool) -> None:
    """Where figures say how the holes play, their lengths change little but the print."""
    for row, column, what in wrong_sums(table, rows):
        row.fault(what, column, [Pick("where", f"{table.title('hole')}!", row.text("hole"))])
    if (picks := unit_in_doubt(table)) and not has_figures:
        table.fault(f"nothing says whether {picks[0].heading} is in yards or metres: choose one", picks[:1])
    elif picks:
        table.remark(Code.READ_AS, theirs=picks[0].heading, ours="yards", otherwise=picks[1])


def _figures(table: Table, rows: Sequence[HoleRow], to_design: bool) -> HoleScores | HoleAverages | None:
    if has_counts(table):
        return read_hole_scores(table, rows)
    table.ignore("triples")
    table.ignore("worse")
    if all(map(typed.is_nothing, table.values("average"))):
        return None
    if not to_design and any(typed.is_nothing(each.row.text("average")) for each in rows):
        table.ignore("average", "not given for every hole")
        return None
    return HoleAverages(table.origin, tuple(read_average(row, hole.par) if hole else None for _, hole, row in rows))


def read_course_to_build(
    tables: CourseTables, log: Log, picks: Picks, *, to_design: bool = False
) -> tuple[Course, HoleScores | HoleAverages | None]:
    """Holes, and any counts or averages beside them. A design needs no yards where it has those."""
    draft, figures = draft_course(tables, log, picks, cards=False, form=HOLES_TO_BUILD), None
    if draft.rows:
        table = draft.rows[0].row.table
        figures = log.faults.gather(partial(_figures, table, draft.rows, to_design))
        if not (to_design and figures) or (tees(table) and not (table.has("yards") or table.has("metres"))):
            _require_lengths(table, draft.rows)
        if not log.faults:
            _refuse_doubts(table, draft.rows, has_figures=figures is not None)
    log.faults.raise_any()
    return draft.course(), figures
