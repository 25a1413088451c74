"""Reading a course from its tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quickplay_sim.domain import typed
from quickplay_sim.domain.conditions import ConditionsTable
from quickplay_sim.domain.course import Course, Source
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.records import HoleAverages, HoleScores
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.conditions import CONDITIONS, read_conditions
from quickplay_sim.files.reading.course_tables import CourseTables, Part, why_unused
from quickplay_sim.files.reading.forms import Form
from quickplay_sim.files.reading.hole_cards import HOLE_CARDS, holes_on_cards, read_hole_cards
from quickplay_sim.files.reading.holes import HOLES, HoleRow, check_for_building, hole_rows, remark_on_doubts, title_of
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import NO_PICKS, Picks
from quickplay_sim.files.reading.ratings.reading import Ratings, is_for_ratings, read_ratings
from quickplay_sim.files.reading.reader import file_name, read_table
from quickplay_sim.files.reading.scores.hole_figures import (
    HOLES_TO_BUILD,
    are_to_par,
    has_counts,
    read_average,
    read_counts,
)
from quickplay_sim.files.reading.scores.round_average import round_average, take_round_averages
from quickplay_sim.files.reading.shots import SHOTS, read_shots
from quickplay_sim.files.reading.table import Table

FITTED_TO = Form("sources", ("part", "source", "fingerprint"))
COURSE_KINDS = frozenset(form.name for form in (HOLES, HOLE_CARDS, CONDITIONS, SHOTS, FITTED_TO))
_UNREAD_PAR = 4  # stands in for a faulty par in a draft, so that the rest of the hole is still checked


@dataclass(frozen=True)
class CourseDraft:
    """A draft is what could be read of a course. It makes a `Course` only if nothing was wrong."""

    name: str
    holes: tuple[Hole, ...]
    conditions: ConditionsTable | None
    sources: tuple[Source, ...]
    cards_file: str | None
    rows: Sequence[HoleRow]
    title: str
    ratings: Ratings

    def course(self) -> Course:
        conditions = self.conditions or ConditionsTable()
        about = {"own_title": self.title, **self.ratings._asdict()}
        return Course(self.name, self.holes, conditions, self.sources, self.cards_file, **about)


def _conditions(tables: CourseTables, log: Log) -> ConditionsTable | None:
    if "conditions" not in tables.parts:
        return ConditionsTable()
    return read_conditions(read_table(tables.parts["conditions"], CONDITIONS, log, title="conditions"))


def _sources(tables: CourseTables, log: Log) -> tuple[Source, ...]:
    if "fittedto" not in tables.parts:
        return ()
    table = read_table(tables.parts["fittedto"], FITTED_TO, log, title="fittedto")
    return tuple(Source(*row.texts(FITTED_TO.required)) for row in table.rows)


def _card_tables(tables: CourseTables, log: Log) -> list[Table]:
    """Return no tables if any one cannot be read, since its holes would then be reported as missing."""
    read = [log.faults.gather(read_table, part, HOLE_CARDS, log, title="quickplay") for part in tables.cards]
    return list(filter(None, read)) if all(read) else []


def read_holes(
    source: Part, form: Form, log: Log, picks: Picks, *, strict: bool = False, title: str = ""
) -> tuple[list[HoleRow], Ratings]:
    """Read a table of holes. A stroke index, rating or slope that is unsound is refused only if `strict`."""
    for_ratings = list(filter(is_for_ratings, picks))
    table = read_table(source, form, log, replace(picks, optional=picks.optional.union(for_ratings)), title)
    earlier_faults = len(log.faults)
    rows, ratings = read_ratings(table, hole_rows(table), for_ratings, strict=strict)
    if len(log.faults) == earlier_faults:
        for pick in set(for_ratings) - picks.optional - table.account.picks:
            table.fault(f"there is no column or figure {quoted(pick.heading)} to read as the {pick.value}")
        if form is not HOLES_TO_BUILD:
            remark_on_doubts(table, rows)
    return rows, ratings


def _holes(tables: CourseTables, form: Form, log: Log, picks: Picks) -> tuple[list[HoleRow], Ratings]:
    strict = form is not HOLES and not tables.cards  # a scorecard that is to be built on
    rows, ratings = read_holes(tables.parts["holes"], form, log, picks, strict=strict, title="holes")
    if rows and "fittedto" in tables.parts:  # a built course keeps the counts that it was fitted to
        table = rows[0].row.table
        for index, title in table.other_columns().items():
            if HOLES_TO_BUILD.column_for(title) in (*CLASSES, "triples", "average"):
                table.account.expected.add(index)
    return rows, ratings


def draft_course(
    tables: CourseTables, log: Log, picks: Picks = NO_PICKS, *, cards: bool = True, form: Form = HOLES
) -> CourseDraft:
    """Read as much of a course as can be read, and log all that is wrong. `form` is that of the holes table."""
    for unused in tables.unused:
        log.skip(unused, why_unused(unused))
    if "holes" in tables.parts:
        rows, ratings = log.faults.gather(_holes, tables, form, log, picks) or ([], Ratings())
        are_numbered = not log.faults.in_column("hole")
        card_tables = _card_tables(tables, log) if cards else []
        title = title_of(rows[0].row.table, from_any_text=form is not HOLES) if rows else ""
    else:
        card_tables = _card_tables(tables, log)
        rows = log.faults.gather(holes_on_cards, card_tables) or []
        are_numbered = not log.faults.in_column("hole")
        title = ""
        ratings = Ratings()
    holes = [each.hole or Hole(each.number, _UNREAD_PAR) for each in rows]
    conditions = log.faults.gather(_conditions, tables, log)
    if cards and card_tables:
        pars = {number: hole.par if hole else None for number, hole, _ in rows if are_numbered}
        by_hole = read_hole_cards(card_tables, pars, conditions)
        holes = [replace(hole, card=by_hole.get(hole.number)) for hole in holes]
    if "shots" in tables.parts:
        numbers = [hole.number for hole in holes] if holes and are_numbered else None
        shots = log.faults.gather(read_shots, tables.parts["shots"], log, numbers, conditions) or {}
        holes = [replace(hole, shots=shots.get(hole.number)) for hole in holes]
    sources = log.faults.gather(_sources, tables, log) or ()
    cards_file = file_name(tables.cards[0]) if len(tables.cards) == 1 else None
    return CourseDraft(tables.name, tuple(holes), conditions, sources, cards_file, rows, title, ratings)


def read_course(tables: CourseTables, log: Log, picks: Picks = NO_PICKS, *, cards: bool = True) -> Course:
    draft = draft_course(tables, log, picks, cards=cards)
    log.faults.raise_any()
    return draft.course()


def _figures(table: Table, rows: Sequence[HoleRow], to_design: bool) -> HoleScores | HoleAverages | None:
    if has_counts(table):
        return read_counts(table, rows)
    table.ignore("triples")
    table.ignore("worse")
    return read_averages(table, rows, to_design=to_design)


def read_averages(table: Table, rows: Sequence[HoleRow], *, to_design: bool) -> HoleAverages | None:
    """Read the holes' averages and the round's. Only a design can use those of some holes alone."""
    stated = take_round_averages(table, rows)
    if not stated and all(map(typed.is_nothing, table.values("average"))):
        return None
    is_partial = any(typed.is_nothing(each.row.text("average")) for each in rows)
    if is_partial and not (to_design or stated):
        table.ignore("average", "not given for every hole")
        return None
    averages = tuple(read_average(row, hole.par) if hole else None for _, hole, row in rows)
    if table.log.faults:
        return HoleAverages(table.origin, averages)
    total = round_average(table, stated, rows, averages, to_par=are_to_par(table))
    if is_partial and not to_design and any(averages):
        table.ignore("average", "not given for every hole, so only the round's is used")
        averages = (None,) * len(rows)
    return HoleAverages(table.origin, averages, total=total)


def read_course_to_build(
    tables: CourseTables, log: Log, picks: Picks, *, to_design: bool = False, needs_lengths: bool = True
) -> tuple[Course, HoleScores | HoleAverages | None]:
    """Read a course's holes, and any counts or averages beside them, or the one average of its round."""
    draft = draft_course(tables, log, picks, cards=False, form=HOLES_TO_BUILD)
    figures = None
    if draft.rows:
        table = draft.rows[0].row.table
        figures = log.faults.gather(_figures, table, draft.rows, to_design)
        needs_lengths &= not to_design or (figures is None and draft.ratings.rating is None)
        needs_lengths &= not (to_design and "shots" in tables.parts)  # the game says how each hole plays
        check_for_building(table, draft.rows, has_figures=figures is not None, needs_lengths=needs_lengths)
    log.faults.raise_any()
    return draft.course(), figures
